//! The files that a program reads, found from the paths that its source spells out.
//!
//! Running it would be exact, but a program is exported because it is too much for us to run.

use super::*;

/// On a line with one of these, a string is meant as a path to read.
const READS: [&str; 7] =
    ["textFile", "wholeTextFiles", "read", "load", "fromFile", "open", "textFileStream"];
/// After one of these it is a path to write, and Spark wants nothing there.
const WRITES: [&str; 5] = ["saveAs", ".write", "save(", "checkpoint(", "setCheckpointDir("];

/// Gives the files by path, and a sentence for each path that cannot come along.
pub fn collect(
    source: &str,
    named: &[String],
    disk: &(dyn FileSystem + 'static),
) -> Result<(BTreeMap<String, Bytes>, Vec<String>), String> {
    let (mut paths, mut needs) = (Vec::new(), Vec::new());
    for path in named {
        let found = disk.input_files(path).ok().filter(|_| is_inside(path));
        paths.extend(
            found.ok_or(format!("{path} is no file or folder below the working directory"))?,
        );
    }
    let is_written = |before: &str| WRITES.iter().any(|call| before.contains(call));
    let outputs: Vec<_> = literals(source).filter(|it| is_written(it.0)).map(|it| it.1).collect();
    for (before, literal) in literals(source) {
        let is_read = words(before).any(|word| READS.contains(&word));
        let is_output =
            |path: &&str| outputs.iter().any(|it| path.split('/').next() == Some(it) || path == it);
        for path in literal.split(',').filter(|path| !is_output(path)) {
            let pattern = with_wildcards(path);
            let looks_like_a_path = pattern.contains(char::is_alphanumeric)
                && (is_read || pattern.contains(['/', '.']) || disk.is_file(&pattern));
            match disk.input_files(&pattern) {
                _ if !looks_like_a_path => {}
                Ok(found) if is_inside(&pattern) => paths.extend(found),
                _ if is_read && path.contains(['/', '.']) => {
                    needs.push(format!("The data at {path:?}, which is not in this folder."));
                }
                _ => {}
            }
        }
    }
    let mut files = BTreeMap::new();
    while let Some(path) = paths.pop() {
        if !disk.is_file(&path) {
            paths.extend(disk.input_files(&path).unwrap_or_default());
            continue;
        }
        let bytes = disk.read(&path).map_err(|error| format!("cannot read {path}: {error}"))?;
        files.insert(path.trim_start_matches("./").to_owned(), bytes);
    }
    needs.dedup();
    Ok((files, needs))
}

/// Whether the path stays below the working directory.
fn is_inside(path: &str) -> bool {
    !path.starts_with('/') && !path.contains([':', '\\']) && path.split('/').all(|it| it != "..")
}

/// Each string, after what comes before it on its line. Comments have none.
fn literals(source: &str) -> impl Iterator<Item = (&str, &str)> {
    source.lines().flat_map(|line| {
        let mut from = 0;
        std::iter::from_fn(move || {
            let start = from + line[from..].find(['"', '\''])?;
            let between = &line[from..start];
            let length = line[start + 1..].find(&line[start..=start])?;
            from = start + length + 2;
            let is_comment = between.contains('#') || between.contains("//");
            (!is_comment).then(|| (&line[..start], &line[start + 1..from - 1]))
        })
    })
}

/// `day-$n.csv`, `day-${n}.csv` and `day-{n}.csv` all stand for `day-*.csv`.
fn with_wildcards(path: &str) -> String {
    let (mut pattern, mut rest) = (String::new(), path);
    while let Some((before, field)) = rest.find(['$', '{']).map(|at| rest.split_at(at)) {
        pattern = pattern + before + "*";
        rest = match field.trim_start_matches('$').strip_prefix('{') {
            Some(inside) => inside.split_once('}').map_or("", |(_, after)| after),
            None => field[1..].trim_start_matches(|it: char| it.is_alphanumeric() || it == '_'),
        };
    }
    pattern + rest
}

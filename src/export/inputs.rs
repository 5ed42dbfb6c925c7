//! The files that a program reads.
//!
//! Those that a run has read are certain. But a program may be exported because it is too much for
//! us to run, and then the paths that its source spells out in full are all that there is to go by.

use super::*;

/// On a line with one of these, a string is meant as a path to read.
const READS: [&str; 7] =
    ["textFile", "wholeTextFiles", "read", "load", "fromFile", "open", "textFileStream"];
/// After one of these it is a path to write, and Spark wants nothing there.
const WRITES: [&str; 5] = ["saveAs", ".write", "save(", "checkpoint(", "setCheckpointDir("];

const MOST_NAMED: usize = 10;
const UNFINISHED: &str = "Any data or module whose path the program works out as it goes, \
    since rddscope has not run it to its end.";

/// Gives the files by path, and a sentence for each path that cannot come along.
pub fn collect(
    source: &str,
    request: &ExportRequest,
    disk: &Files,
) -> Result<(BTreeMap<String, Bytes>, Vec<String>), String> {
    let elsewhere = |path: &str| format!("The data at {path:?}, which is not in this folder.");
    let (mut paths, outside): (Vec<_>, Vec<_>) =
        data_read(source, request, disk).into_iter().partition(|path| is_inside(path));
    let mut needs: Vec<_> = outside.iter().take(MOST_NAMED).map(|path| elsewhere(path)).collect();
    if outside.len() > MOST_NAMED {
        needs.push(format!(
            "{} more files that are not in this folder.",
            outside.len() - MOST_NAMED
        ));
    }
    for path in &request.data {
        let found = disk.input_files(path).ok().filter(|_| is_inside(path));
        paths.extend(
            found.ok_or(format!("{path} is no file or folder below the working directory"))?,
        );
    }
    for path in project::py_files(request) {
        match disk.input_files(path) {
            Ok(found) if is_inside(path) => paths.extend(found),
            _ => needs.push(format!("The modules at {path:?}, which are not in this folder.")),
        }
    }
    if !request.reading.is_complete {
        let given = request.arguments.iter().filter(|it| is_inside(it) && disk.is_file(it));
        paths.extend(given.cloned());
        for (path, is_read) in spelled_paths(source, disk) {
            match disk.input_files(path) {
                Ok(found) if is_inside(path) => paths.extend(found),
                _ if is_read && !needs.contains(&elsewhere(path)) => needs.push(elsewhere(path)),
                _ => {}
            }
        }
        needs.push(UNFINISHED.into());
    }
    let mut files = BTreeMap::new();
    while let Some(path) = paths.pop() {
        if disk.list(&path).is_some() {
            paths.extend(disk.input_files(&path).unwrap_or_default());
            continue;
        }
        let bytes = disk.read(&path).map_err(|error| format!("cannot read {path}: {error}"))?;
        files.insert(project::tidy(&path), bytes);
    }
    Ok((files, needs))
}

/// What the run read, without the modules that it imported.
fn data_read(source: &str, request: &ExportRequest, disk: &Files) -> Vec<String> {
    let modules = request.files.iter().map(|file| file.path.as_str());
    let modules: Vec<_> =
        modules.chain(project::py_files(request)).map(|path| disk.canonical(path)).collect();
    let here = format!("{}/", disk.canonical(".").trim_end_matches('/'));
    let portable = |path: &String| {
        // A path that starts from the script's own is absolute, and yet moves with the folder.
        let moves = source.contains("__file__") && !source.contains(path.as_str());
        let below = disk.canonical(path).strip_prefix(&here).map(str::to_owned);
        below.filter(|_| moves && path.starts_with('/')).unwrap_or_else(|| path.clone())
    };
    let paths = request.reading.paths.iter();
    paths.filter(|path| !modules.contains(&disk.canonical(path))).map(portable).collect()
}

/// The files that a program may read, going by its text.
pub fn files_named_in(source: &str, disk: &Files) -> Vec<String> {
    let paths = spelled_paths(source, disk).into_iter();
    paths.flat_map(|(path, _)| disk.input_files(path).unwrap_or_default()).collect()
}

/// The strings that may be paths to read, each with whether it clearly is one.
fn spelled_paths<'a>(source: &'a str, disk: &Files) -> Vec<(&'a str, bool)> {
    let is_written = |before: &str| WRITES.iter().any(|call| before.contains(call));
    let outputs: Vec<_> = literals(source).filter(|it| is_written(it.0)).map(|it| it.1).collect();
    let is_output =
        |path: &str| outputs.iter().any(|it| path.split('/').next() == Some(it) || path == *it);
    let mut paths = Vec::new();
    for (before, literal) in literals(source) {
        let follows_read = words(before).any(|word| READS.contains(&word));
        for path in literal.split(',').filter(|it| it.contains(char::is_alphanumeric)) {
            let has_marks = path.contains(['/', '.']);
            if (follows_read || has_marks || disk.is_file(path)) && !is_output(path) {
                paths.push((path, follows_read && has_marks));
            }
        }
    }
    paths
}

/// Whether the path stays below the working directory.
pub fn is_inside(path: &str) -> bool {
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

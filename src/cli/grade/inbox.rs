//! The files to mark: those that are named, and those below the folders that are named.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::cli::arguments::Grade;
use crate::cli::inspect::printable;
use crate::cli::records::is_same_file;
use crate::lesson::{Submission, Unreadable};

pub struct Entry {
    pub path: PathBuf,
    /// A link in a student's folder could lead to any file of the teacher's, and a pipe never ends.
    is_plain_file: bool,
}

/// A folder's come in the order of their names. It fails if the marks could not be written.
pub fn list(arguments: &Grade) -> Result<Vec<Entry>, String> {
    let mut entries = Vec::new();
    for path in &arguments.submissions {
        let cannot = |error| format!("cannot read {}: {error}", path.display());
        match fs::metadata(path).map_err(cannot)? {
            found if found.is_dir() => add_folder(path, arguments, &mut entries).map_err(cannot)?,
            found => entries.push(Entry { path: path.clone(), is_plain_file: found.is_file() }),
        }
    }
    if entries.is_empty() {
        eprintln!("warning: found nothing to mark");
    }
    for (flag, out) in outputs(arguments) {
        let mut inputs = entries.iter().map(|entry| &entry.path).chain([&arguments.lesson]);
        if let Some(input) = inputs.find(|input| is_same_file(input, out)) {
            return Err(format!("{flag} would overwrite {}: choose another file", input.display()));
        } else if out.is_dir() || !out.with_file_name(".").is_dir() {
            return Err(format!("{flag} {} is no file in a folder that exists", out.display()));
        }
    }
    match (&arguments.csv, &arguments.gradescope) {
        (Some(csv), Some(json)) if is_same_file(csv, json) => {
            Err("--csv and --gradescope name the same file".into())
        }
        _ => Ok(entries),
    }
}

fn outputs(arguments: &Grade) -> impl Iterator<Item = (&str, &Path)> {
    let flags = [("--csv", &arguments.csv), ("--gradescope", &arguments.gradescope)];
    flags.into_iter().filter_map(|(flag, path)| Some((flag, path.as_deref()?)))
}

fn add_folder(folder: &Path, arguments: &Grade, entries: &mut Vec<Entry>) -> io::Result<()> {
    let mut found = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    found.sort_by_key(fs::DirEntry::file_name);
    for entry in found {
        let (path, kind) = (entry.path(), entry.file_type()?);
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') || ["__MACOSX", "__pycache__"].contains(&name.as_str()) {
            continue;
        }
        let is_ours = is_same_file(&path, &arguments.lesson)
            || outputs(arguments).any(|(_, out)| is_same_file(&path, out));
        if kind.is_dir() {
            if add_folder(&path, arguments, entries).is_err() {
                entries.push(Entry { path, is_plain_file: false });
            }
        } else if Submission::is_named(&name) && !(is_ours && name == "results.json") {
            entries.push(Entry { path, is_plain_file: kind.is_file() });
        } else if !is_ours {
            let path = printable(&path.display().to_string());
            eprintln!("{path}: note: not marked, since it is no script, notebook or submission");
        }
    }
    Ok(())
}

impl Entry {
    pub fn read(&self) -> Result<Submission, Unreadable> {
        if !self.is_plain_file {
            return Err(Unreadable::CannotOpen("it is no plain file".into()));
        }
        let mut bytes = Vec::new();
        File::open(&self.path)
            .and_then(|file| file.take(Submission::MOST_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| Unreadable::CannotOpen(error.to_string()))?;
        let name = self.path.file_name().unwrap_or_default();
        Submission::read(&name.to_string_lossy(), &bytes)
    }

    /// A file beside it that the program imports. It cannot be lent, since it may be another student's.
    pub fn module_beside(&self, submission: &Submission) -> Option<String> {
        submission.code.lines().find_map(|line| {
            let mut words = line.split([' ', ',', '.']).filter(|word| !word.is_empty());
            words.next().filter(|word| ["import", "from"].contains(word))?;
            let name = format!("{}.py", words.next()?);
            let is_lacking = submission.files.is_empty() && name != submission.path;
            (is_lacking && !name.contains(['/', '\\']) && self.path.with_file_name(&name).is_file())
                .then_some(name)
        })
    }
}

//! A teacher's lesson file: reading it, naming a place in it, and `rddscope student-copy`.

use std::fs;
use std::path::Path;

use super::arguments::StudentCopy;
use super::inspect::printable;
use super::records::is_same_file;
use super::standard_output::StandardOutput;
use super::words::say;
use crate::lesson::{Mistake, students_copy};

pub fn read(path: &Path) -> Result<String, String> {
    let bytes =
        fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    String::from_utf8(bytes).map_err(|_| format!("{} is not text in UTF-8", path.display()))
}

pub fn show(path: &Path, mistake: &Mistake) {
    tell(path, mistake.line, &format!("error: {}", mistake.flaw.in_words(&say)));
}

/// In the form that editors jump to.
pub fn tell(path: &Path, line: Option<usize>, text: &str) {
    let line = line.map(|line| format!(":{line}")).unwrap_or_default();
    eprintln!("{}{line}: {}", path.display(), printable(text));
}

/// Whether the copy was written, or else what is wrong with the call.
pub fn student_copy(arguments: &StudentCopy) -> Result<bool, String> {
    let path = &arguments.lesson;
    let Ok(copy) = students_copy(&read(path)?).inspect_err(|it| show(path, it)) else {
        return Ok(false);
    };
    match &arguments.out {
        Some(out) if is_same_file(out, path) => Err(format!(
            "--out {} would overwrite your own copy: choose another file",
            out.display()
        )),
        Some(out) => fs::write(out, copy)
            .map(|()| true)
            .map_err(|error| format!("cannot write {}: {error}", out.display())),
        None => {
            let mut output = StandardOutput::default();
            output.print(&copy);
            Ok(output.finish())
        }
    }
}

//! A teacher's lesson file: `rddscope check`, and `rddscope student-copy`.

use std::fs;
use std::path::Path;
use std::rc::Rc;

use super::arguments::{Check, StudentCopy};
use super::inspect::{files_at, printable};
use super::records::is_same_file;
use super::sandbox::Sandbox;
use super::standard_output::StandardOutput;
use super::words::say;
use crate::lesson::{Cutoff, Lesson, Mistake, Ran, students_copy};
use crate::trace::{Language, RunSpec, event_log};

pub fn read(path: &Path) -> Result<String, String> {
    let bytes =
        fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    String::from_utf8(bytes).map_err(|_| format!("{} is not text in UTF-8", path.display()))
}

/// In the form that editors jump to. `language` is the only one in which it is a mistake.
pub fn show(path: &Path, mistake: &Mistake, language: Option<Language>) {
    let line = mistake.line.map(|line| format!(":{line}")).unwrap_or_default();
    let only = language.map(|it| format!("[{}] ", it.name())).unwrap_or_default();
    eprintln!("{}{line}: error: {only}{}", path.display(), printable(&mistake.flaw.in_words(&say)));
}

/// Whether the lesson is without a mistake, or else what is wrong with the call.
pub fn check(arguments: &Check) -> Result<bool, String> {
    let (path, file) = (&arguments.lesson, read(&arguments.lesson)?);
    let mut sandbox = Sandbox::new(arguments.limits.terms());
    let mut failure = None;
    let mut run = |spec: &RunSpec| {
        sandbox.run(spec).unwrap_or_else(|error| {
            failure = Some(error);
            Ran { cutoff: Some(Cutoff::Crash), ..Ran::default() }
        })
    };
    let (mut lessons, mut found) = (Vec::new(), Vec::new());
    for language in Language::ALL {
        let (lesson, mut mistakes) = match Lesson::parse_despite_mistakes(&file, language, None) {
            Ok((lesson, mistakes)) => (Rc::new(lesson), mistakes),
            Err(mistake) => {
                show(path, &mistake, None);
                return Ok(false);
            }
        };
        if lesson.language != language {
            continue;
        }
        // After a mistake in the header, the run is not the one that was meant.
        let is_in_header = |it: &Mistake| it.line < first_section(&file);
        if !mistakes.iter().any(is_in_header) {
            let has_all_goals = mistakes.is_empty();
            match &lesson.log {
                Some(log) => mistakes.extend(in_log(&lesson, log, path)),
                None => mistakes.extend(lesson.mistakes_in_runs(&mut run)),
            }
            if has_all_goals {
                mistakes.extend(lesson.mistakes_in_goals(&mut run));
            }
        }
        mistakes.extend(lesson.passed_over.iter().cloned());
        found.extend(mistakes.into_iter().map(|mistake| (mistake, language)));
        lessons.push(lesson);
    }
    failure.map_or(Ok(()), Err)?;

    found.sort_by_key(|(mistake, _)| mistake.line);
    for (index, (mistake, language)) in found.iter().enumerate() {
        let is_same = |(other, _): &&(Mistake, Language)| other == mistake;
        let is_in_all = found.iter().filter(is_same).count() >= lessons.len();
        if !found[..index].iter().any(|it| is_same(&it)) {
            show(path, mistake, Some(*language).filter(|_| !is_in_all));
        }
    }
    for lesson in lessons.iter().filter(|it| !it.goals.is_empty() && it.solution.is_none()) {
        let language = lesson.language.name();
        eprintln!(
            "{}: note: without `=== {language} solution`, nothing shows that the goals can be met",
            path.display()
        );
    }
    let mut output = StandardOutput::default();
    if found.is_empty() {
        output.print(&format!("{}: no mistakes\n", path.display()));
    }
    Ok(output.finish() && found.is_empty())
}

fn first_section(file: &str) -> Option<usize> {
    file.lines().position(|line| line.starts_with("=== ")).map(|index| index + 1)
}

/// A log's address is relative to the page, which is beside a lesson or one folder above it.
fn in_log(lesson: &Lesson, address: &str, path: &Path) -> Vec<Mistake> {
    let open = |folder: &str| {
        let files = files_at(&path.with_file_name(folder).join(address)).ok()?;
        event_log::open(&files, &|_| {}).ok()
    };
    let Some(opened) = open(".").or_else(|| open("..")) else {
        let log = printable(address);
        eprintln!("{}: note: cannot open {log}, so no figure is checked", path.display());
        return Vec::new();
    };
    lesson.mistakes_in(&opened.timeline, None)
}

/// Whether the copy was written, or else what is wrong with the call.
pub fn student_copy(arguments: &StudentCopy) -> Result<bool, String> {
    let path = &arguments.lesson;
    let Ok(copy) = students_copy(&read(path)?).inspect_err(|it| show(path, it, None)) else {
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

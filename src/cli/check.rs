//! `rddscope check`: every mistake in a lesson's file, at its line.

use std::path::Path;
use std::rc::Rc;

use super::arguments::Check;
use super::inspect::files_at;
use super::lesson_file::{read, show, tell};
use super::operator_names::unknown_operators;
use super::sandbox::Sandbox;
use super::standard_output::StandardOutput;
use super::words::say;
use crate::lesson::{Cutoff, Judge, Lesson, Mistake, Ran, Run, Submission, sections};
use crate::trace::snapshot::Timeline;
use crate::trace::{Language, RunSpec, event_log};

/// A mistake, or a note about something that works but is probably not meant.
#[derive(PartialEq)]
struct Remark {
    line: Option<usize>,
    is_mistake: bool,
    text: String,
}

/// Whether the lesson is without a mistake, or else what is wrong with the call.
pub fn check(arguments: &Check) -> Result<bool, String> {
    let (path, file) = (&arguments.lesson, read(&arguments.lesson)?);
    let (mut sandbox, mut failure) = (Sandbox::new(arguments.limits.terms()), Ok(()));
    let mut run = |spec: &RunSpec| {
        sandbox.run(spec).unwrap_or_else(|error| {
            failure = Err(error);
            Ran { cutoff: Some(Cutoff::Crash), ..Ran::default() }
        })
    };
    let first_section = sections::split(&file).get(1).map(|section| section.name.number);
    let mut by_language = Vec::new();
    for language in Language::ALL {
        let parsed = Lesson::parse_despite_mistakes(&file, language, None);
        let Ok((lesson, mistakes)) = parsed.inspect_err(|it| show(path, it)) else {
            return Ok(false);
        };
        if lesson.language != language {
            continue;
        }
        let lesson = Rc::new(lesson);
        let mut remarks = Vec::from_iter(mistakes.iter().chain(&lesson.passed_over).map(mistake));
        remarks.extend(unknown_operators(&lesson).iter().map(mistake));
        // After a mistake in the header, the run would not be the one that was meant.
        if mistakes.iter().all(|it| it.line.is_some() && it.line >= first_section) {
            remarks.extend(on_cards(&lesson, path, &mut run));
        }
        if mistakes.is_empty() {
            remarks.extend(on_goals(&lesson, &mut run));
        }
        by_language.push((language, remarks));
    }
    failure?;

    let is_sound = report(path, &by_language);
    let mut output = StandardOutput::default();
    if is_sound {
        output.print(&format!("{}: no mistakes\n", path.display()));
    }
    Ok(output.finish() && is_sound)
}

fn on_cards(lesson: &Lesson, path: &Path, run: Run) -> Vec<Remark> {
    let mut remarks = Vec::new();
    let (timeline, mistakes) = match &lesson.log {
        Some(address) => {
            let Some(log) = open_log(address, path) else {
                return vec![note(None, format!("cannot open {address}, so no figure is checked"))];
            };
            let mistakes = lesson.mistakes_in(&log, None);
            (log.into(), mistakes)
        }
        None => {
            let own = lesson.run(run);
            let mistakes = lesson.mistakes_in_runs(&own, run);
            let failure = own.failure_other_than(lesson.error.as_deref());
            if let Some(failure) = failure.filter(|_| mistakes.is_empty()) {
                let text = format!("the students start from an error. {}", failure.in_words(&say));
                remarks.push(note(lesson.code_line, text));
            }
            (own.timeline, mistakes)
        }
    };
    remarks.extend(mistakes.iter().map(mistake));
    let spoilers = lesson.spoilers(&timeline);
    remarks.extend(spoilers.iter().map(|it| note(it.line, it.flaw.in_words(&say))));
    remarks
}

fn on_goals(lesson: &Rc<Lesson>, run: Run) -> Vec<Remark> {
    let mut remarks = Vec::from_iter(lesson.mistakes_in_goals(run).iter().map(mistake));
    let nothing = Submission { language: lesson.language, ..Submission::default() };
    for (goal, verdict) in lesson.goals.iter().zip(Judge::new(lesson.clone(), &nothing).finish(run))
    {
        if verdict.shortfall.is_none() {
            let text = "an empty program meets this goal; check its output here too";
            remarks.push(note(Some(goal.line), text.into()));
        }
    }
    if !lesson.goals.is_empty() && lesson.solution.is_none() {
        remarks
            .push(note(None, "with no solution, nothing shows that the goals can be met".into()));
    }
    remarks
}

/// A log's address is relative to the page, which is beside a lesson or one folder above it.
fn open_log(address: &str, lesson: &Path) -> Option<Timeline> {
    [".", ".."].into_iter().find_map(|folder| {
        let files = files_at(&lesson.with_file_name(folder).join(address)).ok()?;
        Some(event_log::open(&files, &|_| {}).ok()?.timeline)
    })
}

fn mistake(mistake: &Mistake) -> Remark {
    Remark { line: mistake.line, is_mistake: true, text: mistake.flaw.in_words(&say) }
}

fn note(line: Option<usize>, text: String) -> Remark {
    Remark { line, is_mistake: false, text }
}

/// Shows each remark once, with its language unless it holds in all. Gives whether none is a mistake.
fn report(path: &Path, by_language: &[(Language, Vec<Remark>)]) -> bool {
    let mut all = Vec::<(&Remark, Language)>::new();
    for (language, remarks) in by_language {
        for remark in remarks {
            if all.iter().all(|(known, _)| *known != remark) {
                all.push((remark, *language));
            }
        }
    }
    all.sort_by_key(|(remark, _)| remark.line);
    for &(remark, language) in &all {
        let is_in_all = by_language.iter().all(|(_, remarks)| remarks.contains(remark));
        let only = if is_in_all { String::new() } else { format!("[{}] ", language.name()) };
        let label = if remark.is_mistake { "error" } else { "note" };
        tell(path, remark.line, &format!("{label}: {only}{}", remark.text));
    }
    all.iter().all(|(remark, _)| !remark.is_mistake)
}

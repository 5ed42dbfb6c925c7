//! `rddscope grade`: a mark for each submission, from running it in a sandbox of its own.

mod inbox;

use std::fs;
use std::num::NonZero;
use std::path::Path;
use std::rc::Rc;
use std::thread::available_parallelism;
use std::time::{Duration, Instant};

use super::arguments::Grade;
use super::inspect::printable;
use super::lesson_file;
use super::operator_names::unknown_operators;
use super::sandbox::{Sandbox, Terms, wait_for_news};
use super::standard_output::StandardOutput;
use super::words::say;
use crate::lesson::{
    Cutoff, Judge, Lesson, Mark, RUNS_OF_PATIENCE, Ran, Replay, Unreadable, marks,
};
use crate::link::Link;
use crate::trace::Language;
use inbox::Entry;

/// A program that has run out of time will probably do so for each goal. It gets this part of the limit.
const PART_AFTER_A_TIMEOUT: u32 = 5;

/// A submission whose goals are being judged.
struct Desk {
    /// Its place among the marks.
    index: usize,
    judge: Judge,
    sandbox: Sandbox,
    since: Instant,
    /// For one run.
    limit: Duration,
}

/// Whether the marks were written, or else what is wrong with the call.
pub fn grade(arguments: &Grade) -> Result<bool, String> {
    let entries = inbox::list(arguments)?;
    let Some(lessons) = lessons_in(&arguments.lesson)? else { return Ok(false) };
    let marks = mark_all(&entries, &lessons, arguments)?;

    let mut output = StandardOutput::default();
    let link = |it: &Replay, caption| Link::of_failure(it, caption).address(&arguments.site);
    match &arguments.csv {
        Some(path) => write(path, marks::csv(&marks, &say, &link))?,
        None if arguments.gradescope.is_none() => output.print(&marks::csv(&marks, &say, &link)),
        None => {}
    }
    if let Some(path) = &arguments.gradescope {
        let [lesson, _] = lessons;
        let not_one = unread(String::new(), lesson, Unreadable::NotOne(marks.len()));
        let mark = if let [only] = &marks[..] { only } else { &not_one };
        if marks.len() != 1 {
            eprintln!("warning: --gradescope is for one student's file, so its score is 0");
        }
        write(path, marks::gradescope(mark, &say))?;
    }
    Ok(output.finish())
}

/// As it reads in each language. None if it has a mistake, which has then been shown.
fn lessons_in(path: &Path) -> Result<Option<[Rc<Lesson>; 2]>, String> {
    let file = lesson_file::read(path)?;
    let lessons = Language::ALL.map(|language| {
        let lesson = Lesson::parse(&file, language, None)?;
        let slip = lesson.passed_over.first().cloned().or(unknown_operators(&lesson).pop());
        slip.map_or(Ok(Rc::new(lesson)), Err)
    });
    match lessons {
        [Ok(scala), Ok(python)] if scala.goals.is_empty() && python.goals.is_empty() => {
            lesson_file::tell(path, None, "error: the lesson has no `=== goal` to mark");
        }
        [Ok(scala), Ok(python)] => return Ok(Some([scala, python])),
        [Err(mistake), _] | [_, Err(mistake)] => lesson_file::show(path, &mistake),
    }
    Ok(None)
}

/// One thread serves all the desks. The work is done in their sandboxes, side by side.
fn mark_all(
    entries: &[Entry],
    lessons: &[Rc<Lesson>; 2],
    arguments: &Grade,
) -> Result<Vec<Mark>, String> {
    let most_desks = arguments.jobs.or(available_parallelism().ok()).map_or(1, NonZero::get);
    let (mut marks, mut desks, mut done) = (Vec::new(), Vec::<Desk>::new(), 0);
    let mut announce = |mark: &Mark| {
        done += 1;
        let remark = mark.remark(&say).map(|it| format!(". {it}")).unwrap_or_default();
        let result = format!("{}: {} of {}{remark}", mark.submission, mark.passed(), mark.total());
        eprintln!("[{done}/{}] {}", entries.len(), printable(&result));
    };
    while marks.len() < entries.len() || !desks.is_empty() {
        if let Some(entry) = entries.get(marks.len()).filter(|_| desks.len() < most_desks) {
            let (mark, judge) = open(entry, lessons);
            match judge.filter(|judge| judge.wanted().is_some()) {
                Some(judge) => desks.push(Desk::new(marks.len(), judge, arguments.limits.terms())?),
                None => announce(&mark),
            }
            marks.push(mark);
            continue;
        }
        wait_for_news();
        for desk in &mut desks {
            desk.work()?;
        }
        for desk in desks.extract_if(.., |desk| desk.judge.wanted().is_none()) {
            let mut verdicts = desk.judge.verdicts().to_vec();
            // The whole traces of a class could fill the memory.
            verdicts.iter_mut().for_each(|verdict| verdict.replay.forget_later_steps());
            marks[desk.index].verdicts = Ok(verdicts);
            announce(&marks[desk.index]);
        }
    }
    Ok(marks)
}

/// Its mark so far, and its judge if it can be read.
fn open(entry: &Entry, [scala, python]: &[Rc<Lesson>; 2]) -> (Mark, Option<Judge>) {
    let path = entry.path.display().to_string();
    let submission = match entry.read() {
        Ok(submission) => submission,
        Err(unreadable) => return (unread(path, scala.clone(), unreadable), None),
    };
    if let Some(module) = entry.module_beside(&submission) {
        let note = format!(
            "{path}: note: it imports {module}, but each file is marked alone. \
             Download submission, in the page, puts a program's files into one"
        );
        eprintln!("{}", printable(&note));
    }
    let lesson = if submission.language == Language::Python { python } else { scala };
    let judge = Judge::new(lesson.clone(), &submission);
    let mark = Mark {
        submission: path,
        student: submission.student,
        lesson: lesson.clone(),
        handed_in_for: submission.lesson,
        verdicts: Ok(Vec::new()),
    };
    (mark, Some(judge))
}

fn unread(submission: String, lesson: Rc<Lesson>, why: Unreadable) -> Mark {
    let (student, handed_in_for) = Default::default();
    Mark { submission, student, lesson, handed_in_for, verdicts: Err(why) }
}

impl Desk {
    fn new(index: usize, judge: Judge, terms: Terms) -> Result<Self, String> {
        let (sandbox, limit) = (Sandbox::new(terms), terms.time);
        let mut desk = Self { index, judge, sandbox, since: Instant::now(), limit };
        desk.start_next_run()?;
        Ok(desk)
    }

    fn work(&mut self) -> Result<(), String> {
        let Some(ran) = self.sandbox.poll()? else { return Ok(()) };
        if ran.cutoff == Some(Cutoff::Time) {
            self.sandbox.terms.time = self.limit / PART_AFTER_A_TIMEOUT;
        }
        self.judge.take(ran);
        self.start_next_run()
    }

    fn start_next_run(&mut self) -> Result<(), String> {
        while let Some(spec) = self.judge.wanted() {
            if self.since.elapsed() < RUNS_OF_PATIENCE * self.limit {
                return self.sandbox.start(spec);
            }
            self.judge.take(Ran { cutoff: Some(Cutoff::Time), ..Ran::default() });
        }
        Ok(())
    }
}

fn write(path: &Path, content: String) -> Result<(), String> {
    fs::write(path, content).map_err(|error| format!("cannot write {}: {error}", path.display()))
}

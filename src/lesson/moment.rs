//! A moment names an event, such as the end of a job, because a step number would be wrong as
//! soon as the learner edits the program.

use std::fmt;
use std::str::FromStr;

use super::*;
use crate::trace::{Event, ExecutorLoss, Happening, LossCause, Step, StreamEvent, TaskOutcome};

type Steps<'a> = &'a [Rc<Step>];

/// Finds the steps at which the subject with this number starts and ends.
type Finder = fn(Steps, u32) -> [Option<usize>; 2];

/// What `before`, `during` and `after` can be followed by.
const SUBJECTS: &[(&str, Finder)] = &[
    ("job", |steps, id| {
        let start = |event: &Event| matches!(event, Event::JobStarted(job) if job.id == id);
        let end = |event: &Event| matches!(event, Event::JobEnded { job, .. } if *job == id);
        [nth(steps, 0, start), nth(steps, 0, end)]
    }),
    ("stage", |steps, id| {
        let start =
            |event: &_| matches!(event, Event::StageSubmitted { stage, .. } if *stage == id);
        let end = |event: &_| matches!(event, Event::StageCompleted { stage, .. } if *stage == id);
        [nth(steps, 0, start), nth(steps, 0, end)]
    }),
    ("task", |steps, id| {
        let start = |event: &Event| matches!(event, Event::TaskStarted(task) if task.id == id);
        let end = |event: &Event| matches!(event, Event::TaskEnded { task, .. } if *task == id);
        [nth(steps, 0, start), nth(steps, 0, end)]
    }),
    ("rdd", |steps, id| {
        [nth(steps, 0, |event| matches!(event, Event::RddCreated(rdd) if rdd.id == id)); 2]
    }),
    ("batch", |steps, number| {
        use {Event::Streaming, StreamEvent::*};
        let submitted = |event: &Event| matches!(event, Streaming(BatchSubmitted { .. }));
        let start = number.checked_sub(1).and_then(|n| nth(steps, n, submitted));
        let end = start.and_then(|start| match steps[start].event {
            Streaming(BatchSubmitted { time, jobs: 1.., .. }) => nth(
                steps,
                0,
                |it| matches!(it, Streaming(BatchCompleted { time: t, .. }) if *t == time),
            ),
            _ => Some(start),
        });
        [start, end]
    }),
    ("fault", |steps, n| [nth(steps, n, is_fault); 2]),
    ("failure", |steps, n| [nth(steps, n, is_failure); 2]),
    ("skip", |steps, n| [nth(steps, n, |event| matches!(event, Event::StageSkipped { .. })); 2]),
    ("fetch", |steps, n| [nth(steps, n, |event| matches!(event, Event::TaskFetched { .. })); 2]),
    ("wait", |steps, n| [nth(steps, n, |event| matches!(event, Event::LocalityWait { .. })); 2]),
    ("straggler", |steps, n| {
        [nth(steps, n, |event| matches!(event, Event::TaskSpeculatable { .. })); 2]
    }),
    ("timeout", |steps, n| [nth(steps, n, is_timeout); 2]),
    ("rollback", |steps, n| {
        [nth(steps, n, |event| matches!(event, Event::StagesRolledBack { .. })); 2]
    }),
    ("commit", |steps, n| [nth(steps, n, Event::is_commit_point); 2]),
    ("crash", |steps, n| {
        [nth(steps, n, |it| it.in_database() == Some(&Happening::DriverCrashed)); 2]
    }),
    ("statement", |steps, n| {
        [nth(steps, n, |it| matches!(it.in_database(), Some(Happening::Statement { .. }))); 2]
    }),
    ("write", |steps, n| {
        let start = |it: &Event| matches!(it.in_database(), Some(Happening::WriteStarted { .. }));
        let end = |it: &Event| matches!(it.in_database(), Some(Happening::WriteEnded { .. }));
        [nth(steps, n, start), nth(steps, n, end)]
    }),
    ("checkpoint", |steps, n| {
        [nth(steps, n, |event| matches!(event, Event::LineageTruncated { .. })); 2]
    }),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    Start,
    End,
    Before(&'static str, u32),
    During(&'static str, u32),
    After(&'static str, u32),
}

impl Moment {
    /// None if the run has not come to it.
    pub fn step(self, steps: Steps) -> Option<usize> {
        let span = |name, number| {
            let subject = SUBJECTS.iter().find(|(subject, _)| *subject == name);
            subject.map_or([None; 2], |(_, find)| find(steps, number))
        };
        match self {
            Self::Start => steps.first().map(|_| 0),
            Self::End => nth(steps, 0, |event| matches!(event, Event::ApplicationEnded { .. })),
            Self::Before(subject, number) => span(subject, number)[0]?.checked_sub(1),
            Self::During(subject, number) => span(subject, number)[0],
            Self::After(subject, number) => span(subject, number)[1],
        }
    }

    /// Splits a sentence that ends with a moment.
    pub(super) fn ending<'a>(words: &'a [&'a str]) -> Option<(&'a [&'a str], Self)> {
        let (rest, moment) = words.split_at(words.len().checked_sub(3)?);
        Some((rest, moment.join(" ").parse().ok()?))
    }
}

impl FromStr for Moment {
    type Err = Flaw;

    fn from_str(sentence: &str) -> Result<Self, Flaw> {
        let unknown = || Flaw::UnknownMoment { moment: sentence.into() };
        let words = sentence.to_ascii_lowercase();
        match words.split_whitespace().collect::<Vec<_>>()[..] {
            ["start"] | ["at", "the", "start"] => Ok(Self::Start),
            ["end"] | ["at", "the", "end"] => Ok(Self::End),
            [when, subject, id] => {
                let (subject, _) =
                    SUBJECTS.iter().find(|(name, _)| *name == subject).ok_or_else(unknown)?;
                match when {
                    "before" => Ok(Self::Before(subject, number(id)?)),
                    "during" => Ok(Self::During(subject, number(id)?)),
                    "after" => Ok(Self::After(subject, number(id)?)),
                    _ => Err(unknown()),
                }
            }
            _ => Err(unknown()),
        }
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Start => write!(formatter, "start"),
            Self::End => write!(formatter, "end"),
            Self::Before(subject, number) => write!(formatter, "before {subject} {number}"),
            Self::During(subject, number) => write!(formatter, "during {subject} {number}"),
            Self::After(subject, number) => write!(formatter, "after {subject} {number}"),
        }
    }
}

/// The step of the event that is number `n`, from 0, among those that are `wanted`.
fn nth(steps: Steps, n: u32, wanted: impl Fn(&Event) -> bool) -> Option<usize> {
    (0..steps.len()).filter(|&index| wanted(&steps[index].event)).nth(n as usize)
}

fn is_fault(event: &Event) -> bool {
    matches!(
        event,
        Event::ExecutorLost(ExecutorLoss { cause: LossCause::Removed | LossCause::Crashed, .. })
            | Event::ExecutorSilent { .. }
            | Event::ExecutorAdded { .. }
            | Event::ExecutorSlowed { .. }
            | Event::BlockLost { .. }
            | Event::TaskSabotaged { .. }
            | Event::Cleaned { .. }
    )
}

fn is_timeout(event: &Event) -> bool {
    matches!(event, Event::ExecutorLost(ExecutorLoss { cause: LossCause::TimedOut(_), .. }))
}

fn is_failure(event: &Event) -> bool {
    matches!(event, Event::TaskEnded { outcome, .. } if !matches!(outcome, TaskOutcome::Success(_)))
}

//! What was found in place of what a goal asks for.

use super::check::Work;
use super::*;
use crate::trace::SourceFiles;

#[derive(Clone, Debug, PartialEq)]
pub enum Shortfall {
    Error {
        message: String,
        line: Option<u32>,
    },
    CutOff(Cutoff),
    /// A job waits for ever, since no executor is left.
    Starved,
    /// The run never comes to the moment of one of the goal's faults.
    NeverStruck(Moment),
    /// `found` is None if the run has no such thing.
    Measure {
        measure: String,
        found: Option<String>,
        wanted: String,
    },
    Output(Difference),
    NotSaved {
        path: String,
    },
    Saved {
        path: String,
        difference: Difference,
    },
    Uses {
        operator: String,
        line: u32,
    },
    Lacks {
        operators: Vec<String>,
    },
    Breaks(Box<Trial>),
    SlowRecovery {
        trial: Box<Trial>,
        unit: Work,
        most: u64,
    },
}

impl Shortfall {
    pub fn in_words(&self, say: Say) -> String {
        let number = |line: &u32| ("number", SourceFiles::line_within_file(*line).to_string());
        match self {
            Self::Error { message, line: Some(line) } => {
                say("goal-error-at", &[number(line), ("message", message.clone())])
            }
            Self::Error { message, .. } => say("goal-error", &[("message", message.clone())]),
            Self::CutOff(Cutoff::Time) => say("goal-out-of-time", &[]),
            Self::CutOff(Cutoff::Memory) => say("goal-out-of-memory", &[]),
            Self::CutOff(Cutoff::TooLong) => say("goal-too-long", &[]),
            Self::CutOff(Cutoff::Crash) => say("goal-crash", &[]),
            Self::Starved => say("goal-starved", &[]),
            Self::NeverStruck(at) => say("goal-never-struck", &[("moment", at.to_string())]),
            Self::Measure { measure, found, wanted } => {
                let (measure, wanted) = (("measure", measure.clone()), ("wanted", wanted.clone()));
                match found.clone() {
                    Some(found) => say("goal-measure", &[measure, wanted, ("found", found)]),
                    None => say("goal-measure-absent", &[measure, wanted]),
                }
            }
            Self::Output(it) => say("goal-output", &[("difference", it.in_words(say))]),
            Self::NotSaved { path } => say("goal-not-saved", &[("path", path.clone())]),
            Self::Saved { path, difference } => say(
                "goal-saved",
                &[("path", path.clone()), ("difference", difference.in_words(say))],
            ),
            Self::Uses { operator, line } => {
                say("goal-uses", &[("operator", operator.clone()), number(line)])
            }
            Self::Lacks { operators } => say("goal-lacks", &[("operators", operators.join(" / "))]),
            Self::Breaks(trial) => trial.in_words(say),
            Self::SlowRecovery { trial, unit, most } => {
                let values = [("trial", trial.cost_in_words(say)), ("most", most.to_string())];
                match unit {
                    Work::Tasks => say("goal-recovery-tasks", &values),
                    Work::Partitions => say("goal-recovery-partitions", &values),
                }
            }
        }
    }
}

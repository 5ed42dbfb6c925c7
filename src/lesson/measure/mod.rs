//! A measure is a phrase, such as `tasks in job 1`, whose value is read from a run's trace.
//! It judges the learner's predictions and programs, and checks the figures in a lesson's text.

mod counts;
mod printed;
mod rdd;
mod streams;
mod tidb;

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use super::*;
use crate::trace::snapshot::{Snapshot, Timeline};
use crate::trace::{PartitionIndex, RddId, Step};

type Reader = fn(&[&str], &Run) -> Option<Value>;

/// Each knows some phrases, and gives None for the others. It must know them in an empty run too.
const READERS: &[Reader] = &[
    // One reader to a line.
    counts::read,
    rdd::read,
    printed::read,
    tidb::read,
    streams::read,
];

/// A run, up to the moment that is measured.
pub struct Run<'a> {
    pub steps: &'a [Rc<Step>],
    pub state: &'a Snapshot,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Count(u64),
    Text(String),
    YesOrNo(bool),
    Partitions(RddId, BTreeSet<PartitionIndex>),
    /// The run lacks what the phrase is about: the learner has edited it away.
    Absent,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Measure {
    /// It is about the lesson's second run.
    pub compared: bool,
    form: Form,
    phrase: String,
    moment: Option<Moment>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Plain,
    Which,
    Whether,
}

impl Measure {
    pub fn read(&self, timeline: &Timeline) -> Value {
        self.read_at(timeline, usize::MAX)
    }

    /// A step at which the value turns to one that is `wanted`, as it must be at the end. Most
    /// measures only grow, and for those it is the first.
    pub fn first_step(
        &self,
        timeline: &Timeline,
        wanted: impl Fn(&Value) -> bool,
    ) -> Option<usize> {
        let steps = Vec::from_iter(0..timeline.steps().len());
        steps.get(steps.partition_point(|&step| !wanted(&self.read_at(timeline, step)))).copied()
    }

    /// As far as can be told without a run.
    pub fn is_a_count(&self) -> bool {
        matches!(self.in_empty_run(), Some(Value::Count(_))) && self.form == Form::Plain
    }

    /// What it would be if the run had got no further than `step`.
    pub fn read_at(&self, timeline: &Timeline, step: usize) -> Value {
        let steps = timeline.steps();
        let steps = steps.get(..=step.min(steps.len())).unwrap_or(steps);
        let last = self.moment.map_or(steps.len().checked_sub(1), |moment| moment.step(steps));
        let Some(last) = last else { return Value::Absent };
        let run = Run { steps: &steps[..=last], state: &timeline.snapshot_at(last) };
        match (self.form, self.ask_readers(&run).unwrap_or(Value::Absent)) {
            (Form::Plain, Value::Partitions(_, found)) => Value::count(found.len()),
            (Form::Whether, Value::Partitions(_, found)) => Value::YesOrNo(!found.is_empty()),
            (Form::Whether, Value::Count(count)) => Value::YesOrNo(count > 0),
            (_, value) => value,
        }
    }

    fn in_empty_run(&self) -> Option<Value> {
        self.ask_readers(&Run { steps: &[], state: &Snapshot::default() })
    }

    fn ask_readers(&self, run: &Run) -> Option<Value> {
        let words: Vec<_> = self.phrase.split(' ').collect();
        READERS.iter().find_map(|read| read(&words, run))
    }
}

impl FromStr for Measure {
    type Err = Flaw;

    fn from_str(sentence: &str) -> Result<Self, Flaw> {
        let words: Vec<_> = sentence.split_whitespace().collect();
        let (form, words) = match &words[..] {
            ["which", rest @ ..] => (Form::Which, rest),
            ["whether", rest @ ..] => (Form::Whether, rest),
            all => (Form::Plain, all),
        };
        let compared = words.first() == Some(&"compared");
        let words = &words[usize::from(compared)..];
        let (words, moment) = Moment::ending(words).map_or((words, None), |(w, m)| (w, Some(m)));
        let measure = Self { compared, form, phrase: words.join(" "), moment };
        let known = measure.in_empty_run();
        known.map(|_| measure).ok_or_else(|| Flaw::UnknownMeasure { measure: sentence.into() })
    }
}

impl Value {
    pub fn count(count: usize) -> Self {
        Self::Count(count as u64)
    }

    /// Whether an answer says this, however it is typed.
    pub fn agrees_with(&self, answer: &str) -> bool {
        spelling::is_same_answer(&self.to_string(), answer)
    }
}

/// As a lesson file writes it.
impl fmt::Display for Measure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let form = match self.form {
            Form::Plain => "",
            Form::Which => "which ",
            Form::Whether => "whether ",
        };
        let compared = if self.compared { "compared " } else { "" };
        write!(formatter, "{form}{compared}{}", self.phrase)?;
        self.moment.map_or(Ok(()), |moment| write!(formatter, " {moment}"))
    }
}

/// As a lesson file writes it.
impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Count(count) => count.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
            Self::YesOrNo(yes) => formatter.write_str(if *yes { "yes" } else { "no" }),
            Self::Partitions(_, found) if found.is_empty() => formatter.write_str("none"),
            Self::Partitions(_, found) => {
                found.iter().map(u32::to_string).collect::<Vec<_>>().join(" ").fmt(formatter)
            }
            Self::Absent => formatter.write_str("(absent)"),
        }
    }
}

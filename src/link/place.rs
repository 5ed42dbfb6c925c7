//! Where in a run a link's fault strikes, or its page rests.
//!
//! A step's number changes when a later engine adds an event before it. "The step after task 3 has
//! ended" does not, so new links say that.

use std::rc::Rc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::lesson::{LessonFault, Moment};
use crate::trace::{Event, Fault, PlannedFault, Step};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Place {
    Step(u32),
    Moment {
        #[serde(serialize_with = "write_moment", deserialize_with = "read_moment")]
        at: Moment,
        /// How many steps after it.
        later: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlacedFault {
    pub step: Place,
    pub fault: Fault,
}

impl Place {
    /// None if the run has not come to its moment.
    pub fn step(self, steps: &[Rc<Step>]) -> Option<usize> {
        match self {
            Self::Step(step) => Some(step as usize),
            Self::Moment { at, later } => Some(at.step(steps)?.saturating_add(later as usize)),
        }
    }

    /// The same step, by the last moment up to it.
    pub(super) fn anchored(self, steps: &[Rc<Step>]) -> Self {
        let Self::Step(step) = self else { return self };
        let anchor = |index: usize| {
            let at =
                moment_of(&steps.get(index)?.event).filter(|it| it.step(steps) == Some(index))?;
            Some(Self::Moment { at, later: step - index as u32 })
        };
        (0..=step as usize).rev().find_map(anchor).unwrap_or(self)
    }
}

impl PlacedFault {
    /// Its step in a trace, once that holds its moment. It strikes after those that are `planned`.
    pub fn plan(&self, steps: &[Rc<Step>], planned: &[PlannedFault]) -> Option<PlannedFault> {
        let earliest = planned.last().map_or(0, |last| last.step.saturating_add(1));
        let step = u32::try_from(self.step.step(steps)?).ok()?;
        Some(PlannedFault { step: earliest.max(step), fault: self.fault })
    }
}

impl From<PlannedFault> for PlacedFault {
    fn from(PlannedFault { step, fault }: PlannedFault) -> Self {
        Self { step: Place::Step(step), fault }
    }
}

impl From<&LessonFault> for PlacedFault {
    fn from(fault: &LessonFault) -> Self {
        Self { step: Place::Moment { at: fault.moment, later: 0 }, fault: fault.fault }
    }
}

/// A stage's second attempt and a console line's end have the name of an earlier step.
fn moment_of(event: &Event) -> Option<Moment> {
    Some(match event {
        Event::RddCreated(rdd) => Moment::After("rdd", rdd.id),
        Event::JobStarted(job) => Moment::During("job", job.id),
        Event::JobEnded { job, .. } => Moment::After("job", *job),
        Event::StageSubmitted { stage, .. } => Moment::During("stage", *stage),
        Event::StageCompleted { stage, .. } => Moment::After("stage", *stage),
        Event::TaskStarted(task) => Moment::During("task", task.id),
        Event::TaskEnded { task, .. } => Moment::After("task", *task),
        Event::ApplicationEnded { .. } => Moment::End,
        _ => return None,
    })
}

fn write_moment<S: Serializer>(moment: &Moment, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(moment)
}

fn read_moment<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Moment, D::Error> {
    let sentence = String::deserialize(deserializer)?;
    sentence.parse().map_err(|_| serde::de::Error::custom("unknown moment"))
}

//! Where the page goes once a run has got there, when the run's end would hide what is to be seen.

use super::Session;
use crate::link::Place;
use crate::trace::Event;

#[derive(Clone, Copy)]
pub(super) enum Landing {
    /// The first job of the last console line, which is then played.
    TypedJob,
    /// The end of the batch with this number.
    Batch(u32),
    /// The step of the lesson's card.
    Card,
    /// What a link's sender saw. A link of an early version has no card.
    Link { step: Option<Place>, has_card: bool, compares_adaptive: bool },
}

impl Session {
    /// Goes there if the run has reached it.
    pub(super) fn land(&mut self) -> Option<()> {
        let landing = self.incoming.landing.filter(|_| !self.timeline.steps().is_empty())?;
        let step = match landing {
            Landing::TypedJob => self.typed_job()?,
            Landing::Batch(number) => {
                let batches = &self.timeline.latest().streams.batches;
                batches.iter().rfind(|batch| batch.number == u64::from(number))?.completion?.step
            }
            Landing::Card => self.ending.as_ref().map(|_| self.step_of_card())?,
            Landing::Link { compares_adaptive: true, .. } if self.ending.is_none() => return None,
            Landing::Link { step, .. } => self.linked_step(step)?,
        };
        self.pause_at(step);
        self.playing = matches!(landing, Landing::TypedJob);
        if let Landing::Link { step, has_card, compares_adaptive } = landing {
            if !has_card && step.is_some() {
                self.follow_step(self.step);
            }
            if compares_adaptive {
                self.compare_adaptive();
            }
        }
        Some(())
    }

    fn typed_job(&self) -> Option<usize> {
        let mut lines_begun = 0;
        for (index, step) in self.timeline.steps().iter().enumerate() {
            match step.event {
                Event::ConsoleInput { .. } => lines_begun += 1,
                Event::JobStarted(_) if lines_begun == self.spec.console.len() => {
                    return Some(index);
                }
                _ => {}
            }
        }
        None
    }
}

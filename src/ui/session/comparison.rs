//! The run that the one on screen is compared with: the lesson's second, or one that was pinned.

use std::rc::Rc;

use super::Session;
use crate::trace::snapshot::Timeline;

#[derive(Clone, Debug, PartialEq)]
pub struct ComparedRun {
    /// The lesson's names for the run on screen and for this one.
    pub labels: Option<[String; 2]>,
    pub source: String,
    pub timeline: Rc<Timeline>,
}

impl ComparedRun {
    pub fn of(session: &Session) -> Self {
        Self {
            labels: None,
            source: session.spec.source.clone(),
            timeline: session.timeline.clone(),
        }
    }
}

impl Session {
    pub fn comparison(&self) -> Option<ComparedRun> {
        let of_lesson = || {
            let labels = self.program.lesson.as_ref()?.compared.as_ref()?.labels.clone();
            Some(ComparedRun { labels: Some(labels), ..self.second_run.clone()? })
        };
        self.pinned.clone().or_else(of_lesson)
    }
}

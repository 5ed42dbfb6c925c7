//! Keeping what the learner has done in a lesson, and where to resume.

use super::App;
use crate::ui::course::progress::{Place, Progress};

impl App {
    pub(super) fn save_progress(&self) {
        let session = &self.session;
        let Some(lesson) = session.program.lesson.as_ref().filter(|_| !self.embedded) else {
            return;
        };
        Progress::update(|progress| {
            session.add_progress(progress.of(lesson));
            if self.follows_course {
                let card = session.deck.card;
                progress.place = Some(Place { lesson: lesson.address.clone(), card });
                if lesson.languages.len() > 1 {
                    progress.language = lesson.language;
                }
            }
        });
    }

    /// The learner has turned to a draft, so that is what the next visit opens.
    pub(super) fn leave_course(&mut self) {
        self.follows_course = false;
        if Progress::load().place.is_some() {
            Progress::update(|progress| progress.place = None);
        }
    }
}

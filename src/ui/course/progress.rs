//! How far the learner has come, as the browser stores it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::*;
use crate::ui::storage;

const KEY: &str = "progress";
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    version: u32,
    /// The one that lessons open in, unless their address names another.
    pub language: Language,
    /// By address.
    pub lessons: BTreeMap<String, Record>,
    /// Where the learner was last, unless they have worked on a draft since.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub lesson: String,
    pub card: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The learner has turned to the last card, and has answered every question.
    pub finished: bool,
    /// For each question, by its place among the lesson's: whether the latest prediction was right.
    pub answers: BTreeMap<usize, bool>,
}

impl Progress {
    pub fn load() -> Self {
        storage::get(KEY).and_then(|stored| Self::parse(&stored)).unwrap_or_default()
    }

    /// Reads anew each time, so that two tabs add up. What a later release wrote is left alone.
    pub fn update(change: impl FnOnce(&mut Self)) {
        let stored = storage::get(KEY).map(|stored| Self::parse(&stored));
        let Some(mut progress) = stored.unwrap_or_else(|| Some(Self::default())) else { return };
        change(&mut progress);
        storage::set(KEY, &serde_json::to_string(&progress).unwrap_or_default());
    }

    /// True the first time that it is asked in this browser.
    pub fn begin() -> bool {
        let is_first = storage::get(KEY).is_none();
        Self::update(|_| {});
        is_first
    }

    pub fn forget() {
        storage::remove(KEY);
    }

    pub fn of(&mut self, lesson: &Lesson) -> &mut Record {
        self.lessons.entry(lesson.address.clone()).or_default()
    }

    fn parse(stored: &str) -> Option<Self> {
        serde_json::from_str(stored).ok().filter(|progress: &Self| progress.version == VERSION)
    }
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            version: VERSION,
            language: Language::default(),
            lessons: BTreeMap::new(),
            place: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FROZEN: &str = include_str!("../../../tests/fixtures/progress-1.json");

    #[test]
    fn progress_of_version_1_is_read_and_a_later_one_is_not_guessed_at() {
        let progress = Progress::parse(FROZEN).unwrap();
        let record = Record { finished: true, answers: [(0, true), (1, false)].into() };
        assert_eq!((progress.language, &progress.lessons["stages"]), (Language::Python, &record));
        assert_eq!(Progress::parse(&FROZEN.replace("\"version\":1", "\"version\":2")), None);
    }
}

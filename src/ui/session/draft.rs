//! The learner's own work, as the browser stores it.
//!
//! The first edit to a lesson or a link makes a new draft, so opening one never overwrites another.
//! So does an edit to a draft that another tab has changed meanwhile.

use serde::{Deserialize, Serialize};

use super::Program;
use crate::link::{StoredProgram, VERSION};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    version: u32,
    /// Milliseconds since 1970.
    pub edited: u64,
    #[serde(flatten)]
    program: StoredProgram,
}

/// Drafts with their ids, the latest edited first.
pub type Drafts = Vec<(String, Draft)>;

/// The draft that a tab's edits go to.
pub struct OpenDraft {
    pub id: String,
    /// As this tab last read or stored it.
    pub known: Draft,
}

impl OpenDraft {
    pub fn among(drafts: Drafts, wanted: &str) -> Option<OpenDraft> {
        drafts.into_iter().find(|(id, _)| id == wanted).map(|(id, known)| OpenDraft { id, known })
    }
}

/// Where a tab can store its program without overwriting what it has not seen. `stored` gives what
/// the store has under an id.
pub fn id_to_store_under(
    open: Option<&OpenDraft>,
    now: u64,
    stored: impl Fn(&str) -> Option<String>,
) -> String {
    if let Some(OpenDraft { id, known }) = open
        && stored(id).is_none_or(|text| Draft::parse(&text).as_ref() == Some(known))
    {
        return id.clone();
    }
    let mut id = now;
    while stored(&id.to_string()).is_some() {
        id += 1;
    }
    id.to_string()
}

impl Draft {
    pub fn new(program: &Program, edited: u64) -> Self {
        Self { version: VERSION, edited, program: program.stored() }
    }

    /// None for what a later release wrote; that is left in the store as it is.
    pub fn parse(stored: &str) -> Option<Self> {
        let mut draft: Self = serde_json::from_str(stored).ok()?;
        draft.program.upgrade_from(draft.version);
        (1..=VERSION).contains(&draft.version).then_some(Self { version: VERSION, ..draft })
    }

    pub fn program(&self) -> Program {
        self.program.clone().into()
    }

    /// The address of the lesson that it was made from.
    pub fn lesson(&self) -> Option<&str> {
        self.program.lesson.as_deref()
    }

    /// The path of its file, or else its first line.
    pub fn title(&self) -> Option<&str> {
        let StoredProgram { path, code, .. } = &self.program;
        path.lines().chain(code.lines()).map(str::trim).find(|line| !line.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::{frozen_project, old_settings};
    use super::*;

    const FROZEN: &str = include_str!("../../../tests/fixtures/draft-1.json");

    #[test]
    fn a_draft_of_version_1_opens() {
        let program = Draft::parse(FROZEN).unwrap().program();
        assert_eq!(program.code, "val n = 1\nprintln(\"é\")");
        assert_eq!(program.lesson.unwrap().id, "stages");
        assert_eq!((program.cluster.executors, program.cluster.storage_memory), (3, Some(500)));
        assert_eq!(program.conf, old_settings());
    }

    #[test]
    fn a_draft_of_version_2_opens_whole() {
        let draft = Draft::parse(include_str!("../../../tests/fixtures/draft-2.json")).unwrap();
        assert_eq!(draft.program(), frozen_project());
        assert_eq!(Draft::parse(&serde_json::to_string(&draft).unwrap()), Some(draft));
    }

    #[test]
    fn a_draft_of_version_3_keeps_the_data_of_its_link() {
        let draft = Draft::parse(include_str!("../../../tests/fixtures/draft-3.json")).unwrap();
        let paths: Vec<_> = draft.program().data.into_iter().map(|file| file.path).collect();
        assert_eq!(paths, ["words.txt", "raw.bin"]);
        assert_eq!(Draft::parse(&serde_json::to_string(&draft).unwrap()), Some(draft));
    }

    #[test]
    fn old_settings_that_the_learner_has_removed_stay_away() {
        let program = Program { conf: Vec::new(), ..Draft::parse(FROZEN).unwrap().program() };
        let stored = serde_json::to_string(&Draft::new(&program, 0)).unwrap();
        assert_eq!(Draft::parse(&stored).unwrap().program(), program);
    }

    #[test]
    fn a_tab_never_overwrites_what_another_has_stored() {
        let open = OpenDraft { id: "7".into(), known: Draft::parse(FROZEN).unwrap() };
        let id = |open, seventh: Option<&str>| {
            id_to_store_under(open, 7, |id| seventh.filter(|_| id == "7").map(String::from))
        };
        assert_eq!(id(Some(&open), Some(FROZEN)), "7");
        assert_eq!(id(Some(&open), None), "7");
        assert_eq!(id(Some(&open), Some(&FROZEN.replace("n = 1", "n = 2"))), "8");
        assert_eq!(id(Some(&open), Some("of a later release")), "8");
        assert_eq!(id(None, Some(FROZEN)), "8");
    }

    #[test]
    fn a_draft_of_a_later_version_is_not_guessed_at() {
        assert_eq!(Draft::parse(&FROZEN.replace("\"version\":1", "\"version\":4")), None);
    }
}

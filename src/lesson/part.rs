//! What each section of a lesson's file is, by its name, and who may see it.

use super::sections::{self, Section};
use super::*;
use crate::trace::nearest;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Part<'a> {
    Card,
    Labels,
    Input,
    Program(Language),
    ComparedProgram(Language),
    /// Without a language, it is in that of the lesson's first program.
    Solution(Option<Language>),
    File {
        name: &'a str,
        is_teachers: bool,
    },
    Goal {
        is_teachers: bool,
    },
    Hint,
}

const NAMES: [&str; 17] = [
    "text",
    "note",
    "question",
    "compared",
    "input",
    "scala",
    "python",
    "scala compared",
    "python compared",
    "solution",
    "scala solution",
    "python solution",
    "file",
    "teacher file",
    "goal",
    "teacher goal",
    "hint",
];

impl<'a> Part<'a> {
    pub(super) fn named(name: &'a str) -> Option<Self> {
        let lowered = name.to_ascii_lowercase();
        let words: Vec<_> = lowered.split_whitespace().collect();
        let after_file = || name[lowered.find("file").unwrap_or(0) + "file".len()..].trim();
        Some(match words[..] {
            ["text" | "note" | "question"] => Self::Card,
            ["compared"] => Self::Labels,
            ["input"] => Self::Input,
            ["hint"] => Self::Hint,
            ["goal"] => Self::Goal { is_teachers: false },
            ["teacher", "goal"] => Self::Goal { is_teachers: true },
            ["file", _, ..] => Self::File { name: after_file(), is_teachers: false },
            ["teacher", "file", _, ..] => Self::File { name: after_file(), is_teachers: true },
            ["solution"] => Self::Solution(None),
            [language, "solution"] | ["solution", language] => {
                Self::Solution(Some(Language::named(language)?))
            }
            [language, "compared"] => Self::ComparedProgram(Language::named(language)?),
            [language] => Self::Program(Language::named(language)?),
            _ => return None,
        })
    }

    /// What a file of that version makes of the section, or why it makes nothing of it.
    pub(super) fn of(section: &Section<'a>, version: u32) -> Result<Self, Flaw> {
        let name = section.name.text;
        match Self::named(name) {
            Some(Self::Solution(_) | Self::File { .. } | Self::Goal { .. } | Self::Hint)
                if version < 3 =>
            {
                Err(Flaw::SectionNeedsVersion { name: name.into(), version: 3 })
            }
            Some(part) => Ok(part),
            None if section.is("file") || section.is("teacher file") => Err(Flaw::FileWithoutName),
            None => {
                let first_word = name.split(' ').next().unwrap_or(name);
                let meant = nearest(name, NAMES).or_else(|| nearest(first_word, NAMES));
                Err(Flaw::UnknownSection { name: name.into(), meant })
            }
        }
    }

    fn is_teachers(self) -> bool {
        use Part::*;
        matches!(self, Solution(_) | File { is_teachers: true, .. } | Goal { is_teachers: true })
    }
}

/// A line such as `== goal` or `===goal` would pass for a part of the section before it.
pub(super) fn miswritten_starts(section: &Section) -> Vec<Mistake> {
    let mut lines = section.lines.clone();
    lines.retain(|line| {
        let name = line.text.trim().trim_matches('=').trim();
        line.text.trim_start().starts_with("==") && Part::named(name).is_some()
    });
    lines.iter().map(|line| line.blame(Flaw::MiswrittenStart)).collect()
}

/// The file without its solutions and without the teacher's goals and data. A file with a mistake
/// is refused, since a misspelt section could be any of those.
pub fn students_copy(file: &str) -> Result<String, Mistake> {
    for language in Language::ALL {
        if let Some(mistake) = Lesson::parse(file, language, None)?.passed_over.into_iter().next() {
            return Err(mistake);
        }
    }
    let mut copy = String::new();
    for (index, section) in sections::split(file).into_iter().enumerate() {
        if Part::named(section.name.text).is_some_and(Part::is_teachers) {
            continue;
        }
        if index > 0 {
            copy.extend(["=== ", section.name.text, "\n"]);
        }
        copy.extend(section.lines.iter().flat_map(|line| [line.text, "\n"]));
    }
    Ok(copy)
}

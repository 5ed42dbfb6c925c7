//! The operator reference: for each operator, its kind, a sentence and a small example.

use std::cmp::Reverse;

use super::*;
use crate::lesson::narrow;
use crate::lesson::sections::{self, Section};

const FILE: &str = "reference/operators.txt";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Operator {
    pub name: String,
    pub language: Language,
    pub kind: Kind,
    /// In the Markdown subset of [`markdown`].
    pub text: String,
    pub example: String,
    /// What else it is looked for under, in any human language.
    pub words: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    Source,
    Narrow,
    Wide,
    Action,
    Stream,
    #[default]
    Other,
}

/// Those that `language` has, in the order of the file. Empty until that has been fetched.
pub fn all(language: Language) -> Vec<Operator> {
    let (file, translation) = (files::read(FILE), locale::read("operators.txt"));
    let (file, translation) = (file.unwrap_or_default(), translation.unwrap_or_default());
    let translation = sections::split(&translation);
    let read = |section: &Section| {
        let mut operator = Operator::parse(section, language);
        if let Some(translated) = translation.iter().find(|other| other.is(&operator.name)) {
            operator.text = Operator::parse(translated, language).text;
        }
        operator
    };
    sections::split(&file).iter().map(read).filter(|found| !found.example.is_empty()).collect()
}

/// Those that mention every word of `query`: first by name, then by their words, then by their text.
pub fn search<'a>(operators: &'a [Operator], query: &str) -> Vec<&'a Operator> {
    let query = without_code(&narrow(query)).to_lowercase().replace('_', "");
    let asked: Vec<_> =
        query.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let mentions = |operator: &&Operator| {
        let Operator { name, kind, text, words, .. } = operator;
        let known = format!("{name} {} {text} {}", kind.name(), words.join(" ")).to_lowercase();
        // Chinese has no spaces, so what is asked may be a phrase around one of the words.
        asked.iter().all(|part| known.contains(part) || words.iter().any(|it| part.contains(it)))
    };
    let mut found: Vec<_> = operators.iter().filter(mentions).collect();
    let whole = asked.concat();
    found.sort_by_key(|Operator { name, words, .. }| {
        let name = name.to_lowercase();
        let within = words.iter().filter(|word| whole.contains(*word)).map(String::len).max();
        (name != whole, !name.starts_with(&whole), !name.contains(&whole), Reverse(within))
    });
    found
}

/// The name in a call, such as `pairs.reduceByKey(_ + _)`. Anything else stays as it is.
fn without_code(query: &str) -> &str {
    let call = query.split(['(', '{', '[']).next().unwrap_or_default();
    call.rsplit('.').find(|part| !part.trim().is_empty()).unwrap_or(query)
}

impl Operator {
    fn parse(section: &Section, language: Language) -> Self {
        let mut operator = Self { name: section.name.text.to_owned(), language, ..Self::default() };
        let (mut text, mut example) = (Vec::new(), Vec::new());
        for line in section.lines_in(language) {
            match line.text.split_once(": ") {
                Some(("kind", kind)) => operator.kind = Kind::named(kind),
                Some(("words", words)) => {
                    operator.words = words.split_whitespace().map(String::from).collect();
                }
                Some((name, code)) if name == language.name() => example.push(code),
                Some((name, _)) if Language::named(name).is_some() => {}
                _ => text.push(line),
            }
        }
        Self { text: sections::join(&text), example: example.join("\n"), ..operator }
    }
}

impl Kind {
    fn named(name: &str) -> Self {
        match name.trim() {
            "source" => Self::Source,
            "narrow" => Self::Narrow,
            "wide" => Self::Wide,
            "action" => Self::Action,
            "stream" => Self::Stream,
            _ => Self::Other,
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Source => text!("operator-source"),
            Self::Narrow => text!("operator-narrow"),
            Self::Wide => text!("operator-wide"),
            Self::Action => text!("operator-action"),
            Self::Stream => text!("operator-stream"),
            Self::Other => text!("operator-other"),
        }
    }
}

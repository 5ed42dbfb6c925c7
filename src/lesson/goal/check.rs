//! The checks that a goal can make, and the sentences that stand for them.

use super::comparison::{Comparison, Relation};
use super::lines::Lines;
use super::*;
use crate::lesson::measure::Measure;

#[derive(Clone, Debug, PartialEq)]
pub enum Check {
    /// `shuffles <= 1`
    Measure(Measure, Comparison),
    /// `output`, `saved out in any order`
    Lines(Lines),
    /// `uses reduceByKey or foldByKey`: one of them at least.
    Uses(Vec<String>),
    /// `avoids groupByKey, collect`: every one of them.
    Avoids(Vec<String>),
    /// `no fault changes the answer`
    Survives,
    /// `worst recovery <= 4`
    Recovery { unit: Work, most: u64 },
}

/// What a recovery is counted in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Work {
    Tasks,
    Partitions,
}

impl Check {
    /// `expected` is what stands below the goal's line `---`.
    pub fn parse(sentence: &str, expected: &[Line], language: Language) -> Result<Self, Flaw> {
        let unknown = || Flaw::UnknownCheck { check: sentence.into() };
        if let Some((subject, comparison)) = Comparison::split(sentence, language) {
            return Self::comparing(subject, comparison)?.ok_or_else(unknown);
        }
        let words: Vec<_> = sentence.split_whitespace().collect();
        let (words, in_any_order) = match &words[..] {
            [rest @ .., "in", "any", "order"] => (rest, true),
            all => (all, false),
        };
        let lines = |saved| {
            let expected = sections::join(expected);
            let check = Self::Lines(Lines { saved, in_any_order, expected: expected.clone() });
            (!expected.is_empty()).then_some(check).ok_or(Flaw::Missing { name: "---" })
        };
        match words {
            ["output"] => lines(None),
            ["saved", path @ ..] if !path.is_empty() => lines(Some(path.join(" "))),
            ["no", "fault", "changes", "the", "answer" | "output"] => Ok(Self::Survives),
            ["uses" | "require" | "requires", names @ ..] => {
                operators(names, &["or"]).map(Self::Uses).ok_or_else(unknown)
            }
            ["avoids" | "forbid" | "forbids", names @ ..] => {
                operators(names, &["and", "or"]).map(Self::Avoids).ok_or_else(unknown)
            }
            _ => Err(unknown()),
        }
    }

    fn comparing(subject: &str, comparison: Comparison) -> Result<Option<Self>, Flaw> {
        let recovery = |unit| Some(Self::Recovery { unit, most: comparison.upper_bound()? });
        Ok(match subject.split_whitespace().collect::<Vec<_>>()[..] {
            ["worst", "recovery"] | ["worst", "recovery", "in", "tasks"] => recovery(Work::Tasks),
            ["worst", "recovery", "in", "partitions"] => recovery(Work::Partitions),
            ["output"] if comparison.relation == Relation::Equal => {
                let expected = comparison.figure;
                Some(Self::Lines(Lines { saved: None, in_any_order: false, expected }))
            }
            _ => {
                let measure: Measure = subject.parse()?;
                comparison.must_suit(&measure)?;
                (!measure.compared).then_some(Self::Measure(measure, comparison))
            }
        })
    }

    pub fn takes_lines(&self) -> bool {
        matches!(self, Self::Lines(_))
    }
}

/// Names, as in `reduceByKey`, `.map()` or `++`, with commas or `links` between them.
fn operators(words: &[&str], links: &[&str]) -> Option<Vec<String>> {
    let mut list = words.join(" ");
    links.iter().for_each(|link| list = list.replace(&format!(" {link} "), ","));
    let names = list.split(',').map(|name| name.trim_matches([' ', '`', '.', '(', ')']));
    let names: Vec<_> = names.filter(|name| !name.is_empty()).map(str::to_owned).collect();
    (!names.is_empty() && names.iter().all(|name| !name.contains(' '))).then_some(names)
}

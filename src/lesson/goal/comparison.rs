//! A measure against a figure: the `<= 1` of `shuffles <= 1`.

use std::cmp::{Ordering, Reverse};
use std::fmt;

use super::*;
use crate::lesson::measure::{Measure, Value};
use crate::lesson::spelling;
use crate::trace::snapshot::Timeline;

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub relation: Relation,
    pub figure: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
    Contains,
}

/// The first of each relation is the one to show.
const SIGNS: [(&str, Relation); 11] = [
    ("<=", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("!=", Relation::Unequal),
    ("<", Relation::Less),
    (">", Relation::More),
    ("=", Relation::Equal),
    ("==", Relation::Equal),
    ("≤", Relation::AtMost),
    ("≥", Relation::AtLeast),
    ("≠", Relation::Unequal),
    (" contains ", Relation::Contains),
];

impl Comparison {
    /// Splits a sentence at its first sign.
    pub fn split(sentence: &str, language: Language) -> Option<(&str, Self)> {
        let places = SIGNS.iter().filter_map(|sign| Some((sentence.find(sign.0)?, sign)));
        let (at, &(sign, relation)) =
            places.min_by_key(|(at, sign)| (*at, Reverse(sign.0.len())))?;
        let figure = card::figure_in(&sentence[at + sign.len()..], language);
        (!figure.is_empty()).then(|| (sentence[..at].trim(), Self { relation, figure }))
    }

    /// Refuses what no program could ever meet, such as `shuffles <= one`.
    pub fn must_suit(&self, measure: &Measure) -> Result<(), Flaw> {
        use Relation::*;
        let is_ordering = matches!(self.relation, Less | AtMost | More | AtLeast);
        match (is_ordering || measure.is_a_count(), spelling::number(&self.figure)) {
            (true, None) => Err(Flaw::NotANumber { word: self.figure.clone() }),
            _ => Ok(()),
        }
    }

    pub fn upper_bound(&self) -> Option<u64> {
        let figure: u64 = self.figure.parse().ok()?;
        match self.relation {
            Relation::AtMost => Some(figure),
            Relation::Less => figure.checked_sub(1),
            _ => None,
        }
    }

    pub fn holds_for(&self, value: &Value) -> bool {
        let found = value.to_string();
        let order = || spelling::compare_numbers(&found, &self.figure);
        let is_equal = || match value {
            Value::Text(text) => spelling::is_same_output(text, &self.figure),
            _ => value.agrees_with(&self.figure),
        };
        match self.relation {
            _ if *value == Value::Absent => false,
            Relation::Equal => is_equal(),
            Relation::Unequal => !is_equal(),
            Relation::Less => order().is_some_and(Ordering::is_lt),
            Relation::AtMost => order().is_some_and(Ordering::is_le),
            Relation::More => order().is_some_and(Ordering::is_gt),
            Relation::AtLeast => order().is_some_and(Ordering::is_ge),
            Relation::Contains => found.contains(&self.figure),
        }
    }

    /// The step at which a count went too far, or else at which the measure came to be `found`.
    pub fn step_of_failure(
        &self,
        measure: &Measure,
        found: &Value,
        timeline: &Timeline,
    ) -> Option<usize> {
        let is_too_high = |value: &Value| {
            let order = spelling::compare_numbers(&value.to_string(), &self.figure);
            matches!(value, Value::Count(_))
                && order >= Some(Ordering::Equal)
                && !self.holds_for(value)
        };
        let step = match is_too_high(found) {
            true => measure.first_step(timeline, is_too_high),
            false => measure.first_step(timeline, |value| value == found),
        };
        // What has been so from the start has no step of its own.
        step.filter(|step| *step > 0)
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let sign = SIGNS.iter().find(|(_, relation)| *relation == self.relation);
        write!(formatter, "{} {}", sign.map_or("", |(sign, _)| sign.trim()), self.figure)
    }
}

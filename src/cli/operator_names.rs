//! The operators that a goal can forbid. A misspelt one would let everybody pass, and no run shows that.

use crate::lesson::{Flaw, Lesson, Mistake};
use crate::trace::nearest;

const API: [&str; 2] =
    [include_str!("../api/scala/real_names.txt"), include_str!("../api/python/real_names.txt")];

/// The ones that a teacher is likely to name.
const OF_PLANS: [&str; 8] = [
    "BroadcastExchange",
    "BroadcastHashJoin",
    "BroadcastNestedLoopJoin",
    "CartesianProduct",
    "Exchange",
    "HashAggregate",
    "ShuffledHashJoin",
    "SortMergeJoin",
];

pub fn unknown_operators(lesson: &Lesson) -> Vec<Mistake> {
    let members = || API.iter().flat_map(|list| list.lines()).filter_map(|it| it.split_once('\t'));
    let known = || members().flat_map(|(_, names)| names.split(' ')).chain(OF_PLANS);
    let mistake = |(line, name): &(usize, String)| {
        if known().any(|known| known.eq_ignore_ascii_case(name)) {
            return None;
        }
        let meant = match name.starts_with(char::is_uppercase) {
            // Plans have other operators too.
            true => Some(nearest(name, OF_PLANS)?),
            false => nearest(name, known()),
        };
        Some(Mistake {
            line: Some(*line),
            flaw: Flaw::UnknownOperator { name: name.clone(), meant },
        })
    };
    lesson.goals.iter().flat_map(|goal| &goal.forbidden).filter_map(mistake).collect()
}

//! `output` is all that the driver printed, and `printed LABEL` the rest of the last line that it
//! printed starting with the label.

use super::*;
use crate::trace::Event;

pub fn read(words: &[&str], run: &Run) -> Option<Value> {
    let prints = run.steps.iter().filter_map(|step| match &step.event {
        Event::Printed { text, .. } => Some(text.as_str()),
        _ => None,
    });
    let label = match words {
        ["output"] => return Some(Value::Text(prints.collect::<String>().trim().into())),
        ["printed", label @ ..] => label.join(" "),
        _ => return None,
    };
    let output: String = prints.collect();
    let rests = || output.lines().rev().filter_map(|line| line.strip_prefix(&label));
    // A line `total 7` is meant rather than a later `totals 3 4`.
    let is_whole = |rest: &&str| !rest.starts_with(|it: char| it.is_alphabetic() || it == '_');
    let rest = rests().find(is_whole).or_else(|| rests().next()).map(str::trim);
    let value = rest.map(|rest| rest.strip_prefix([':', '=', '：']).unwrap_or(rest).trim());
    Some(value.map_or(Value::Absent, |value| Value::Text(value.into())))
}

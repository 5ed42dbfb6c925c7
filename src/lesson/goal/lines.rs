//! What a program printed or saved, against the lines that are expected.

use super::*;
use crate::lesson::spelling::{is_same_output, shortened, without_spacing};
use crate::trace::{Event, file_name};

#[derive(Clone, Debug, PartialEq)]
pub struct Lines {
    /// The file or directory that is meant. None for what the driver prints.
    pub saved: Option<String>,
    pub in_any_order: bool,
    pub expected: String,
}

/// The first line in which two texts differ. One of them may lack it.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// From 1, in the text that was found.
    pub line: usize,
    pub found: Option<String>,
    pub wanted: Option<String>,
}

impl Lines {
    /// How the run falls short, and the step that shows it.
    pub fn judge(&self, ran: &Ran) -> Option<(Shortfall, Option<usize>)> {
        let Some(path) = &self.saved else {
            let difference = self.difference(&ran.output())?;
            let step = ran.step_that_prints(difference.line);
            return Some((Shortfall::Output(difference), step));
        };
        let Some(text) = text_saved_at(path, ran) else {
            return Some((Shortfall::NotSaved { path: path.clone() }, None));
        };
        let difference = self.difference(&text)?;
        let mut steps = ran.timeline.steps().iter();
        let step = steps.rposition(|step| match &step.event {
            Event::FilesSaved { directory, .. } => plain(directory) == plain(path),
            _ => false,
        });
        Some((Shortfall::Saved { path: path.clone(), difference }, step))
    }

    /// Empty lines count on neither side.
    fn difference(&self, found: &str) -> Option<Difference> {
        let (mut found, mut wanted) = (filled_lines(found), filled_lines(&self.expected));
        if !self.in_any_order {
            return Difference::between(&found, &wanted, is_same_output);
        }
        found.sort_by_cached_key(|(_, text)| without_spacing(text));
        wanted.sort_by_cached_key(|(_, text)| without_spacing(text));
        let mut difference = Difference::between(&found, &wanted, is_same_output)?;
        // Sorted lines do not stand for each other. The one that sorts first has no partner.
        if let (Some(found), Some(wanted)) = (&difference.found, &difference.wanted) {
            match without_spacing(found) < without_spacing(wanted) {
                true => difference.wanted = None,
                false => difference.found = None,
            }
        }
        Some(difference)
    }
}

impl Difference {
    pub fn of_texts(found: &str, wanted: &str) -> Option<Self> {
        Self::between(&filled_lines(found), &filled_lines(wanted), |a, b| a == b)
    }

    fn between(
        found: &[(usize, &str)],
        wanted: &[(usize, &str)],
        is_same: fn(&str, &str) -> bool,
    ) -> Option<Self> {
        let at = found.iter().zip(wanted).take_while(|(a, b)| is_same(a.1, b.1)).count();
        let after_last = found.iter().map(|(number, _)| number + 1).max().unwrap_or(1);
        let text = |lines: &[(usize, &str)]| lines.get(at).map(|(_, text)| shortened(text));
        let line = found.get(at).map_or(after_last, |(number, _)| *number);
        (at < found.len().max(wanted.len())).then(|| Self {
            line,
            found: text(found),
            wanted: text(wanted),
        })
    }

    pub fn in_words(&self, say: Say) -> String {
        let line = ("number", self.line.to_string());
        match (self.found.clone(), self.wanted.clone()) {
            (Some(found), Some(wanted)) => {
                say("goal-line-differs", &[line, ("found", found), ("wanted", wanted)])
            }
            (Some(found), None) => say("goal-line-extra", &[line, ("found", found)]),
            (None, wanted) => say("goal-line-missing", &[("wanted", wanted.unwrap_or_default())]),
        }
    }
}

fn filled_lines(text: &str) -> Vec<(usize, &str)> {
    (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).collect()
}

fn plain(path: &str) -> &str {
    path.trim_start_matches("./").trim_matches('/')
}

/// The file at that path, or the files below it in the order of their names.
fn text_saved_at(path: &str, ran: &Ran) -> Option<String> {
    let is_there = |file: &str| {
        let rest = plain(file).strip_prefix(plain(path));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    let mut files: Vec<_> = ran.saved.iter().filter(|(file, _)| is_there(file)).collect();
    files.sort();
    let data = files.iter().filter(|(file, _)| !file_name(file).starts_with(['.', '_']));
    let texts: Vec<_> = data.map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect();
    let lines: Vec<_> = texts.iter().flat_map(|text| text.lines()).collect();
    (!files.is_empty()).then(|| lines.join("\n"))
}

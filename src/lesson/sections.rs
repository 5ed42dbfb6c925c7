//! The outline that lessons, their translations and the operator reference share: a header, then
//! sections that each start at a line `=== NAME`.

use super::{Flaw, Mistake};
use crate::trace::{Language, nearest};

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

pub struct Section<'a> {
    pub name: Line<'a>,
    pub lines: Vec<Line<'a>>,
}

/// The header comes first, as a section with an empty name.
pub fn split(file: &str) -> Vec<Section<'_>> {
    let mut sections = vec![Section { name: Line { number: 1, text: "" }, lines: Vec::new() }];
    for (text, number) in file.trim_start_matches('\u{feff}').lines().zip(1..) {
        if let Some(name) = text.strip_prefix("=== ") {
            sections.push(Section { name: Line { number, text: name.trim() }, lines: Vec::new() });
        } else if let Some(section) = sections.last_mut() {
            section.lines.push(Line { number, text });
        }
    }
    sections
}

impl<'a> Section<'a> {
    pub fn is(&self, name: &str) -> bool {
        self.name.text.eq_ignore_ascii_case(name)
    }

    pub fn is_blank(&self) -> bool {
        self.lines.iter().all(Line::is_blank)
    }

    /// Its lines, less those that start with another language's mark, such as `[python]`.
    pub fn lines_in(&self, language: Language) -> Vec<Line<'a>> {
        let kept = self.lines.iter().filter_map(|&line| {
            let mark = line.text.strip_prefix('[').and_then(|rest| rest.split_once(']'));
            let marked = mark.filter(|(_, rest)| !rest.starts_with('('));
            match marked.and_then(|(name, rest)| Some((Language::named(name)?, rest))) {
                Some((only, rest)) => {
                    (only == language).then(|| Line { text: rest.trim(), ..line })
                }
                None => Some(line),
            }
        });
        kept.collect()
    }
}

impl<'a> Line<'a> {
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// The two sides of `name: value`, the name in lower case.
    pub fn field(&self) -> Option<(String, &'a str)> {
        let (name, value) = self.text.split_once(':')?;
        Some((name.trim().to_ascii_lowercase(), value.trim()))
    }

    /// Whether it starts, in lower case as a sentence would not, with one of these fields misspelt.
    pub fn is_nearly_one_of<'b>(&self, fields: impl IntoIterator<Item = &'b str>) -> bool {
        self.field().is_some_and(|(name, _)| {
            self.text.trim_start().starts_with(&name) && nearest(&name, fields).is_some()
        })
    }

    pub fn blame(&self, flaw: Flaw) -> Mistake {
        flaw.at(self.number)
    }
}

/// Without the blank lines at either end.
pub fn join(lines: &[Line]) -> String {
    let lines = lines.iter().skip_while(|line| line.is_blank()).map(|line| line.text.trim_end());
    lines.collect::<Vec<_>>().join("\n").trim_end().to_owned()
}

/// What stands above the first line `---`, and what stands below it.
pub fn at_rule<'a, 'b>(lines: &'b [Line<'a>]) -> (&'b [Line<'a>], &'b [Line<'a>]) {
    match lines.iter().position(|line| line.text.trim() == "---") {
        Some(index) => (&lines[..index], &lines[index + 1..]),
        None => (lines, &[]),
    }
}

/// A section as a data file, in which a tab at the end of a line matters. `\===` stands for `===`.
pub fn data(section: &Section) -> String {
    let end = section.lines.iter().rposition(|line| !line.is_blank()).map_or(0, |last| last + 1);
    let lines = section.lines[..end].iter().skip_while(|line| line.is_blank()).map(|it| it.text);
    let lines =
        lines.map(|it| it.strip_prefix('\\').filter(|it| it.starts_with("==")).unwrap_or(it));
    lines.flat_map(|line| [line, "\n"]).collect()
}

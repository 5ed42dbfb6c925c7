//! A notebook: cells of code and of Markdown, kept as one text.
//!
//! The text is the one that Databricks exports. A first line says that it is a notebook, a rule
//! stands between two cells, and a cell that is not in the notebook's language is commented out:
//!
//! ```text
//! # Databricks notebook source
//! # MAGIC %md
//! # MAGIC Count the **rows**.
//!
//! # COMMAND ----------
//!
//! spark.range(5).count()
//! ```
//!
//! A Jupyter file is turned into the same text when it is opened (`jupyter`). So the editor, links
//! and line numbers treat a notebook as any other program. `libraries/notebook` runs one.

pub mod jupyter;
#[cfg(test)]
mod tests;

use crate::trace::Language;

const DATABRICKS: &str = "Databricks notebook source";
const JUPYTER: &str = "Jupyter notebook source";
const RULE: &str = "COMMAND ----------";
const MAGIC: &str = "MAGIC";
/// Databricks keeps a cell's title in a comment that starts so.
const TITLE: &str = "DBTITLE ";
const MARKDOWN: [&str; 3] = ["%md", "%md-sandbox", "%%markdown"];

/// Whether a file holds code, as a script or as a notebook, and not data.
pub fn is_source(path: &str) -> bool {
    Language::of_file(path).is_some() || jupyter::is_named(path)
}

pub struct Notebook<'a> {
    pub cells: Vec<Cell<'a>>,
}

pub struct Cell<'a> {
    /// The line before it: the notebook's first line or a rule, or else 0.
    pub opening_line: u32,
    /// That of `lines[0]`, counted from 1 in the whole text.
    pub first_line: u32,
    /// Without their `MAGIC` comments, the cell's title and empty lines at either end.
    pub lines: Vec<&'a str>,
}

impl<'a> Notebook<'a> {
    /// None if the text is an ordinary program.
    pub fn parse(text: &'a str) -> Option<Notebook<'a>> {
        let lines = || text.trim_start_matches('\u{feff}').lines().zip(1..);
        let (first, number) = lines().find(|(line, _)| !line.trim().is_empty())?;
        let is_header = |it: &str| it.starts_with(DATABRICKS) || it.starts_with(JUPYTER);
        let is_magic = |it: &str| it.strip_prefix(MAGIC).is_some_and(|it| it.starts_with(" %"));
        let mut opening_line = if comment(first).is_some_and(is_header) {
            number
        } else {
            // Cells that were copied without the first line must not pass for comments.
            lines().any(|(line, _)| comment(line).is_some_and(is_magic)).then_some(0)?
        };
        let (mut cells, mut body) = (Vec::new(), Vec::new());
        for (line, number) in lines().skip(opening_line as usize) {
            if comment(line).map(str::trim_end) == Some(RULE) {
                cells.push(Cell::new(opening_line, &std::mem::take(&mut body)));
                opening_line = number;
            } else {
                body.push(line);
            }
        }
        cells.push(Cell::new(opening_line, &body));
        Some(Notebook { cells })
    }

    /// The text of a file that holds a notebook in either form. The page has converted its own already.
    pub fn text_in(content: String) -> Option<String> {
        match Notebook::parse(&content) {
            Some(_) => Some(content),
            None => jupyter::read(&content).ok().map(|(_, text)| text),
        }
    }

    /// The lines of all the cells that are not Markdown.
    pub fn code(&self) -> impl Iterator<Item = &'a str> {
        let is_code = |cell: &&Cell| !MARKDOWN.contains(&cell.first_word().0);
        self.cells.iter().filter(is_code).flat_map(|cell| cell.lines.iter().copied())
    }

    /// The cell that holds a line of the text, and the line's place in it. Both count from 1.
    pub fn locate(&self, line: u32) -> (usize, u32) {
        let number = self.cells.partition_point(|cell| cell.opening_line <= line).max(1);
        (number, line.saturating_sub(self.cells[number - 1].first_line) + 1)
    }
}

impl<'a> Cell<'a> {
    fn new(opening_line: u32, body: &[&'a str]) -> Cell<'a> {
        let is_title = |line: &str| comment(line).is_some_and(|it| it.starts_with(TITLE));
        let uncommented = |line: &'a str| match comment(line).and_then(|it| it.strip_prefix(MAGIC))
        {
            Some("") => "",
            rest => rest.and_then(|it| it.strip_prefix(' ')).unwrap_or(line),
        };
        let is_blank = |line: &&&'a str| uncommented(line).trim().is_empty();
        let skipped = body.iter().take_while(|it| is_blank(it) || is_title(it)).count();
        let body = &body[skipped..];
        let body = &body[..body.len() - body.iter().rev().take_while(is_blank).count()];
        // In a cell of code, `# MAGIC NUMBER` is the learner's own comment.
        let is_magic =
            body.first().is_some_and(|it| uncommented(it).trim().starts_with(['%', '!']));
        let is_hidden = |line: &str| is_magic || looks_like_rule(line);
        let lines = body.iter().map(|&line| if is_hidden(line) { uncommented(line) } else { line });
        Cell { opening_line, first_line: opening_line + 1 + skipped as u32, lines: lines.collect() }
    }

    /// The first word, and what follows it on its line.
    pub fn first_word(&self) -> (&'a str, &'a str) {
        let line = self.lines.first().map_or("", |line| line.trim_start());
        line.split_once(char::is_whitespace).unwrap_or((line, ""))
    }

    /// None for a cell of code.
    pub fn markdown(&self) -> Option<String> {
        let (magic, rest) = self.first_word();
        let first = Some(rest).filter(|it| !it.is_empty());
        let lines = first.into_iter().chain(self.lines.iter().skip(1).copied());
        MARKDOWN.contains(&magic).then(|| lines.collect::<Vec<_>>().join("\n"))
    }
}

/// Such a line of a cell's code stands behind one more `MAGIC` in the text, so that it starts no cell.
fn looks_like_rule(mut line: &str) -> bool {
    while let Some(rest) = comment(line).and_then(|it| it.strip_prefix(MAGIC)?.strip_prefix(' ')) {
        line = rest;
    }
    comment(line).map(str::trim_end) == Some(RULE)
}

/// What a line says, if it is a comment of either language.
fn comment(line: &str) -> Option<&str> {
    Language::ALL.iter().find_map(|language| line.strip_prefix(language.comment()))
}

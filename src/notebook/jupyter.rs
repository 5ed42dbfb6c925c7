//! Jupyter's `.ipynb` files, to and from a notebook's text. Stored outputs are not read: a run
//! makes its own.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{JUPYTER, MAGIC, Notebook, RULE, looks_like_rule};
use crate::trace::Language;

#[derive(Debug, PartialEq)]
pub enum Refusal {
    /// With what the JSON parser says, which includes the place.
    Broken(String),
    NoCells,
    /// The kernel's language.
    Language(String),
}

#[derive(Deserialize)]
#[serde(expecting = "a notebook")]
struct File {
    cells: Option<Vec<Cell>>,
    /// Version 3 of the format has its cells in here.
    #[serde(default)]
    worksheets: Vec<File>,
    #[serde(default)]
    metadata: Value,
}

#[derive(Deserialize)]
#[serde(expecting = "a cell")]
struct Cell {
    cell_type: CellType,
    #[serde(alias = "input")]
    source: Source,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum CellType {
    Code,
    Markdown,
    Raw,
    Heading,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a cell's source is neither a text nor a list of lines")]
enum Source {
    Text(String),
    Lines(Vec<String>),
}

pub fn is_named(path: &str) -> bool {
    path.to_ascii_lowercase().ends_with(".ipynb")
}

/// Gives the notebook's language and text.
pub fn read(json: &str) -> Result<(Language, String), Refusal> {
    let file = serde_json::from_str(json.trim_start_matches('\u{feff}'));
    let File { cells, worksheets, metadata } =
        file.map_err(|error| Refusal::Broken(error.to_string()))?;
    let lists = cells.into_iter().chain(worksheets.into_iter().filter_map(|it| it.cells));
    let cells: Vec<Cell> = lists.flatten().collect();
    if cells.is_empty() {
        return Err(Refusal::NoCells);
    }
    let language = language(&metadata)?;
    let comment = language.comment();
    let texts: Vec<_> = cells.into_iter().map(|cell| cell.text(comment)).collect();
    let body = texts.join(&format!("\n\n{comment}{RULE}\n\n"));
    Ok((language, format!("{comment}{JUPYTER}\n{body}\n")))
}

fn language(metadata: &Value) -> Result<Language, Refusal> {
    let places = [
        "/application~1vnd.databricks.v1+notebook/language",
        "/kernelspec/language",
        "/language_info/name",
    ];
    let mut names = places.iter().filter_map(|place| metadata.pointer(place)?.as_str());
    let name = names.find(|name| !name.is_empty()).unwrap_or("python");
    // A kernel may call itself `python3`, `scala212` or `pyspark`.
    match name.to_lowercase().trim_end_matches(|it: char| !it.is_alphabetic()) {
        "python" | "ipython" | "pyspark" => Ok(Language::Python),
        "scala" => Ok(Language::Scala),
        _ => Err(Refusal::Language(name.to_owned())),
    }
}

impl Cell {
    fn text(self, comment: &str) -> String {
        let source = match self.source {
            Source::Text(text) => text,
            Source::Lines(lines) => lines.concat(),
        };
        let lines = source.trim_end().lines();
        let lines: Vec<String> = if self.cell_type == CellType::Code {
            let hidden = |line: &str| format!("{comment}{MAGIC} {line}");
            lines
                .map(|line| if looks_like_rule(line) { hidden(line) } else { line.into() })
                .collect()
        } else {
            let space = |line: &str| if line.is_empty() { "" } else { " " };
            let lines = ["%md"].into_iter().chain(lines);
            lines.map(|line| format!("{comment}{MAGIC}{}{line}", space(line))).collect()
        };
        lines.join("\n")
    }
}

/// A file of version 4 of the format.
pub fn write(notebook: &Notebook, language: Language) -> String {
    let cell = |cell: &super::Cell| match cell.markdown() {
        Some(text) => json!({"cell_type": "markdown", "metadata": {}, "source": text}),
        None => json!({
            "cell_type": "code", "metadata": {}, "source": cell.lines.join("\n"),
            "execution_count": null, "outputs": [],
        }),
    };
    let file = json!({
        "cells": notebook.cells.iter().map(cell).collect::<Vec<_>>(),
        "metadata": {"language_info": {"name": language.name()}},
        "nbformat": 4,
        "nbformat_minor": 4,
    });
    format!("{file:#}\n")
}

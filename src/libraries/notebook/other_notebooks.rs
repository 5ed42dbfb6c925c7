//! `%run`: the cells of another notebook take the command's place, so they share its variables.

use super::commands::refusal;
use super::{Part, Parts, Read};
use crate::lang::script::CellCode;
use crate::notebook::{Notebook, jupyter};
use crate::trace::{Language, SourceFiles, file_name};

/// Notebooks that each run the next one twice would have no end in practice.
const MOST_RUNS: usize = 100;

pub struct OtherNotebooks<'a> {
    language: Language,
    read: Read<'a>,
    /// The main notebook, then each that the one before it is running.
    running: Vec<String>,
    sources: SourceFiles,
    runs: usize,
}

impl<'a> OtherNotebooks<'a> {
    pub fn new(language: Language, main: &str, read: Read<'a>) -> Self {
        let running = vec![resolved(main)];
        OtherNotebooks { language, read, running, sources: SourceFiles::default(), runs: 0 }
    }

    /// A `%run` that cannot be carried out is refused when the run gets there.
    pub fn bring_in(&mut self, parts: Vec<Part>) -> Vec<CellCode> {
        let mut all = Vec::new();
        for Part { code, runs } in parts {
            match runs.map(|arguments| self.run(&arguments)) {
                None => all.push(code),
                Some(Ok(cells)) => all.extend(cells),
                Some(Err(case)) => {
                    let text = refusal(&format!("The magic command %run {case}"));
                    all.push(CellCode { text, ..code });
                }
            }
        }
        all
    }

    fn run(&mut self, arguments: &str) -> Result<Vec<CellCode>, String> {
        let written = path_in(arguments).ok_or("with anything but one path")?;
        let (path, content) = self
            .find(written)
            .ok_or_else(|| format!("of {written}, which is not among the run's files,"))?;
        let text = Notebook::text_in(content).unwrap_or_default();
        let is_same_language = match jupyter::is_named(&path) {
            true => text.starts_with(self.language.comment()),
            false => Language::of_file(&path) == Some(self.language),
        };
        let notebook = Notebook::parse(&text).filter(|_| is_same_language);
        let notebook = notebook
            .ok_or_else(|| format!("of {path}, which is no notebook in this one's language,"))?;
        if self.running.contains(&path) {
            return Err(format!("of {path}, which thereby runs itself,"));
        }
        self.runs += 1;
        if self.runs > MOST_RUNS {
            return Err(format!("more than {MOST_RUNS} times"));
        }
        let first_line = match self.sources.paths().iter().position(|it| *it == path) {
            Some(index) => SourceFiles::number(index, 1),
            None => self
                .sources
                .add(&path, &text)
                .map_err(|_| format!("of {path}, which is too long,"))?,
        };
        let mut parts = Parts::of_all(&notebook, self.language);
        for Part { code, .. } in &mut parts {
            (code.file, code.echo) = (Some(path.clone()), false);
            code.first_line += first_line - 1;
        }
        self.running.push(path);
        let cells = self.bring_in(parts);
        self.running.pop();
        Ok(cells)
    }

    /// A path starts from the notebook that has it. Databricks leaves the extension out.
    fn find(&self, written: &str) -> Option<(String, String)> {
        let here = self.running.last()?;
        let folder = here.strip_suffix(file_name(here)).filter(|_| !written.starts_with('/'));
        let path = resolved(&format!("{}{written}", folder.unwrap_or_default()));
        let own = format!(".{}", self.language.extension());
        let mut paths = ["", &own, ".ipynb"].into_iter().map(|end| format!("{path}{end}"));
        paths.find_map(|path| (self.read)(&path).map(|content| (path, content)))
    }
}

fn path_in(arguments: &str) -> Option<&str> {
    let inside = |quote: char| {
        arguments.strip_prefix(quote)?.strip_suffix(quote).filter(|it| !it.contains(quote))
    };
    let is_bare = !arguments.is_empty() && !arguments.contains([' ', '$', '{']);
    inside('"').or(inside('\'')).or(is_bare.then_some(arguments))
}

/// Without `.`, and with `..` only at its start.
fn resolved(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "." => {}
            ".." if parts.last().is_some_and(|it| !matches!(*it, "" | "..")) => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

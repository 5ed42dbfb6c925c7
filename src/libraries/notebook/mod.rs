//! Running a notebook: its cells become plain code, in parts that are compiled one by one.
//!
//! A magic command becomes a call of `NotebookSupport`, on the same line. So `%sql SELECT 1` is
//! `NotebookSupport.sql("SELECT 1")`. The export runs the same parts on real Spark.

mod commands;
mod other_notebooks;
mod python_lines;
mod sql_cell;
#[cfg(test)]
mod tests;

use crate::api::Library;
use crate::lang::script::{CellCode, sources};
use crate::notebook::{Cell, Notebook};
use crate::trace::Language;
use commands::{call_for, literal, refusal};
use other_notebooks::OtherNotebooks;

pub const LIBRARY: Library = Library {
    scala: sources!("src/libraries/notebook/scala"),
    python: sources!("src/libraries/notebook/python"),
    register: |_| {},
    extensions: Vec::new,
};

/// The names that a notebook has and a script has not.
const PYTHON_NAMES: [&str; 6] =
    ["display", "displayHTML", "dbutils", "table", "udf", "get_ipython"];
const SCALA_NAMES: &str =
    "display, displayHTML, dbutils, table, sqlContext, NotebookSparkSession, Displayable";

/// Gives the text of a file of the project.
pub type Read<'a> = &'a dyn Fn(&str) -> Option<String>;

/// The code of the notebook at `path`, in order. Empty if the source is an ordinary program.
pub fn parts(source: &str, language: Language, path: &str, read: Read) -> Vec<CellCode> {
    let Some(notebook) = Notebook::parse(source) else { return Vec::new() };
    OtherNotebooks::new(language, path, read).bring_in(Parts::of_all(&notebook, language))
}

/// The same code as one script, with the Markdown in comments. None for an ordinary program.
pub fn as_script(source: &str, language: Language, path: &str, read: Read) -> Option<String> {
    let (notebook, comment) = (Notebook::parse(source)?, language.comment());
    let mut others = OtherNotebooks::new(language, path, read);
    let mut script = prelude(&notebook, language) + "\n";
    for (cell, number) in notebook.cells.iter().zip(1..) {
        script += &format!("\n{comment}Cell {number}\n");
        let mut parts = Parts { notebook: &notebook, language, inputs: Vec::new() };
        match cell.markdown() {
            Some(text) => script.extend(text.lines().flat_map(|line| [comment, line, "\n"])),
            None => parts.cell(cell),
        }
        for CellCode { text, .. } in others.bring_in(parts.inputs) {
            // A cell may be indented as a whole.
            let margin = &text[..text.len() - text.trim_start_matches([' ', '\t']).len()];
            script
                .extend(text.lines().flat_map(|it| [it.strip_prefix(margin).unwrap_or(it), "\n"]));
        }
    }
    Some(script)
}

/// One line. Python's defines only what is mentioned, since all that it defines is compiled.
fn prelude(notebook: &Notebook, language: Language) -> String {
    if language == Language::Scala {
        return format!("import NotebookSupport.{{{SCALA_NAMES}}}");
    }
    let is_mentioned = |name: &&str| notebook.code().any(|line| commands::mentions(line, name));
    let mentioned = PYTHON_NAMES.into_iter().filter(is_mentioned);
    let definitions = mentioned.map(|name| format!("{name} = NotebookSupport.{name}"));
    let has_method = notebook.code().any(|line| line.contains(".display("));
    let method = has_method.then(|| "NotebookSupport.add_display_method()".into());
    definitions.chain(method).collect::<Vec<_>>().join("; ")
}

struct Part {
    code: CellCode,
    /// What follows `%run`, if the part is that command.
    runs: Option<String>,
}

struct Parts<'a> {
    notebook: &'a Notebook<'a>,
    language: Language,
    inputs: Vec<Part>,
}

impl Parts<'_> {
    fn of_all(notebook: &Notebook, language: Language) -> Vec<Part> {
        let mut parts = Parts { notebook, language, inputs: Vec::new() };
        parts.add(notebook.cells[0].opening_line.max(1), prelude(notebook, language));
        for cell in notebook.cells.iter().filter(|cell| cell.markdown().is_none()) {
            parts.cell(cell);
        }
        parts.inputs
    }

    /// Adds code that the learner did not write.
    fn add(&mut self, first_line: u32, text: String) {
        self.push(first_line, text, false, None);
    }

    fn run(&mut self, line: u32, arguments: &str) {
        self.push(line, String::new(), false, Some(arguments.trim().to_owned()));
    }

    fn push(&mut self, first_line: u32, text: String, echo: bool, runs: Option<String>) {
        let place = self.notebook.locate(first_line);
        let code = CellCode { text, file: None, first_line, place, echo };
        self.inputs.push(Part { code, runs });
    }

    fn cell(&mut self, cell: &Cell) {
        let Cell { first_line, opening_line, ref lines } = *cell;
        if lines.is_empty() {
            return;
        }
        let (magic, rest) = cell.first_word();
        let after_magic = || [&[rest], &lines[1..]].concat();
        let is_own_language = magic.trim_start_matches('%') == self.language.name()
            || self.language == Language::Python && matches!(magic, "%py" | "%%pyspark");
        match magic {
            "%%sql"
                if rest.trim_start().starts_with('-') && !rest.trim_start().starts_with("--") =>
            {
                self.add(first_line, refusal("An option of %%sql"));
            }
            "%sql" | "%%sql" => self.sql(first_line, &after_magic().join("\n")),
            "%%time" if rest.trim().is_empty() => {
                self.add(first_line, "NotebookSupport.startClock()".into());
                let lines = lines[1..].to_vec();
                // A second `%%time` is refused as any unknown magic is.
                match lines.first().is_some_and(|line| line.trim() == magic) {
                    true => self.code(first_line + 1, &lines),
                    false => self.cell(&Cell { opening_line, first_line: first_line + 1, lines }),
                }
                let last_line = first_line + cell.lines.len() as u32 - 1;
                self.add(last_line, "NotebookSupport.printTime()".into());
            }
            // Databricks takes the path from the next line too.
            "%run" if rest.trim().is_empty() => self.run(first_line, &lines[1..].join(" ")),
            "%run" => self.code(first_line, lines),
            _ if self.language == Language::Python
                && commands::lacks_its_sign(cell, self.notebook) =>
            {
                self.code(first_line, &[&format!("%{}", lines[0].trim_start())]);
            }
            _ if magic.starts_with('%') && is_own_language => self.code(first_line, &after_magic()),
            // The rest of such a cell is in some other language, and would not compile.
            _ if magic.starts_with('%') && !commands::installs(lines[0]) => {
                self.code(first_line, &lines[..1])
            }
            _ => self.code(first_line, lines),
        }
    }

    /// As on Databricks, only the last statement's rows are shown, and Python has them as `_sqldf`.
    fn sql(&mut self, first_line: u32, text: &str) {
        let statements = sql_cell::statements(text);
        for (index, &(line, statement)) in statements.iter().enumerate() {
            let statement = literal(statement);
            let code = match self.language {
                _ if index + 1 < statements.len() => {
                    format!("NotebookSupport.execute({statement})")
                }
                Language::Python => format!("_sqldf = NotebookSupport.sql({statement})"),
                Language::Scala => format!("NotebookSupport.sql({statement})"),
            };
            self.add(first_line + line, code);
        }
    }

    fn code(&mut self, first_line: u32, lines: &[&str]) {
        let (mut scanner, mut code) = (python_lines::Scanner::default(), String::new());
        let (mut lines, mut has_code) = (lines.iter().zip(first_line..), false);
        let mut start = first_line;
        while let Some((&line, number)) = lines.next() {
            let command = match self.language {
                Language::Python => scanner.command_in(line),
                Language::Scala => {
                    Some(line.trim()).filter(|_| commands::is_in_scala(line, has_code))
                }
            };
            let Some(command) = command else {
                has_code |= !line.trim().is_empty() && !line.starts_with("//");
                code.extend([line, "\n"]);
                continue;
            };
            if let Some(arguments) = line.strip_prefix("%run ") {
                self.add(start, std::mem::take(&mut code));
                self.run(number, arguments);
                start = number + 1;
                continue;
            }
            let indent = &line[..line.len() - line.trim_start().len()];
            let mut command = command.to_owned();
            while commands::goes_on(&command)
                && let Some((next, _)) = lines.next()
            {
                command.extend(["\n", next]);
            }
            let further_lines = "\n".repeat(command.matches('\n').count());
            code += &format!("{indent}{}\n{further_lines}", call_for(&command));
        }
        self.push(start, code, true, None);
    }
}

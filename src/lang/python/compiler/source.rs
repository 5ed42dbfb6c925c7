//! The learner's text as it was pasted, and what to say when it is not Python 3.

use ruff_python_ast::token::TokenKind;
use ruff_python_ast::{Expr, Stmt};
use ruff_python_parser::{Mode, lexer, parse_module};
use ruff_text_size::{Ranged, TextSize};

use crate::lang::python::bytecode::OwnModule;
use crate::lang::script::CellCode;
use crate::trace::{Diagnostic, Hint, Position};

/// CPython's own limit for brackets, which here covers indentation too.
const MAX_NESTING: usize = 200;
/// A chain of operators makes a tree as deep as it is long.
const MAX_EXPRESSION_TOKENS: usize = 2000;

pub struct Source {
    text: String,
    line_starts: Vec<usize>,
    /// Console lines are numbered on from the script.
    pub first_line: u32,
    /// Which of `Linkage::modules` it belongs to.
    pub module: usize,
    pub tree: Result<Vec<Stmt>, Box<Diagnostic>>,
    /// A notebook has these in place of statements, each with whether its last value is shown.
    pub cells: Vec<(Source, bool)>,
}

impl Source {
    /// Adds its lines to those of `own`.
    pub fn read(pasted: &str, is_console: bool, module: usize, own: &mut OwnModule) -> Source {
        let mut lines = without_prompts(pasted.trim_start_matches('\u{feff}'));
        lines.resize(lines.len().max(is_console.into()), "");
        let source = Source::of_lines(&lines, own.first_line + own.lines.len() as u32, module);
        own.lines.extend(lines.into_iter().map(String::from));
        source
    }

    /// Changes nothing if there are no cells.
    pub fn divide_into(&mut self, cells: &[CellCode], own: &mut OwnModule) {
        for CellCode { text, file, first_line, place: (cell, line), .. } in cells {
            for (code, offset) in text.lines().zip(0..) {
                let (number, line) = (first_line + offset, line + offset);
                let place = match file {
                    Some(file) => format!("File \"{file}\", cell {cell}, line {line}"),
                    None => format!("Cell {cell}, line {line}"),
                };
                // A magic command is shown as it was written.
                let written = own.lines.get(number as usize - 1).map_or(code, String::as_str);
                own.places.insert(number, (place, written.to_owned()));
            }
        }
        let read = |CellCode { text, first_line, echo, .. }: &CellCode| {
            (Source::of_lines(&without_prompts(text), *first_line, self.module), *echo)
        };
        self.cells = cells.iter().map(read).collect();
        if !cells.is_empty() {
            // The words of the Markdown must not make the library's compiled part larger.
            self.text = self.cells.iter().map(|(cell, _)| cell.text.as_str()).collect();
            self.tree = Ok(Vec::new());
        }
    }

    fn of_lines(lines: &[&str], first_line: u32, module: usize) -> Source {
        let first_code =
            lines.iter().find(|line| !line.trim().is_empty() && !line.trim().starts_with('#'));
        let margin = first_code.map_or("", |line| &line[..line.len() - line.trim_start().len()]);
        let (mut text, mut line_starts) = (String::new(), Vec::new());
        for line in lines {
            line_starts.push(text.len());
            text.extend([line.strip_prefix(margin).unwrap_or(line), "\n"]);
        }
        let (tree, cells) = (Ok(Vec::new()), Vec::new());
        let mut source = Source { text, line_starts, first_line, module, tree, cells };
        source.tree = source.parse();
        source
    }

    fn parse(&self) -> Result<Vec<Stmt>, Box<Diagnostic>> {
        if let Some((line, message)) = excess(&self.text) {
            let position = Position { line: self.first_line + line, column: 1 };
            return Err(Box::new(Diagnostic::limit(message, Some(position))));
        }
        match parse_module(&self.text) {
            Ok(parsed) => Ok(parsed.into_syntax().body.into_iter().collect()),
            Err(error) => {
                let message = error.error.to_string();
                let is_indentation = message.contains("indent");
                let class = if is_indentation { "IndentationError" } else { "SyntaxError" };
                let position = self.position(error.location.start());
                let line = self.text.lines().nth((position.line - self.first_line) as usize);
                let diagnostic = Diagnostic::new(format!("{class}: {message}"), Some(position));
                let hint = line.and_then(|it| pasting_fault(it).or_else(|| python_3_form(it)));
                Err(Box::new(diagnostic.with_hint(hint)))
            }
        }
    }

    pub fn line(&self, offset: TextSize) -> u32 {
        let index = self.line_starts.partition_point(|start| *start <= offset.to_usize());
        self.first_line + index.saturating_sub(1) as u32
    }

    pub fn position(&self, offset: TextSize) -> Position {
        let line = self.line(offset);
        let start = self.line_starts.get((line - self.first_line) as usize).copied().unwrap_or(0);
        let before = self.text.get(start..offset.to_usize()).unwrap_or_default();
        Position { line, column: before.chars().count() as u32 + 1 }
    }

    pub fn text_of(&self, expression: &Expr) -> &str {
        &self.text[expression.range()]
    }

    pub fn text_after(&self, statement: &Stmt) -> &str {
        &self.text[statement.end().to_usize()..]
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        words(&self.text)
    }
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}

/// In a transcript, what has no prompt is the shell's answer. Every line keeps its number.
fn without_prompts(text: &str) -> Vec<&str> {
    let mut code = text.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with('#'));
    if !code.next().is_some_and(|line| line.starts_with(">>>")) {
        return text.lines().collect();
    }
    fn typed(line: &str) -> &str {
        let rest = [">>>", "..."].iter().find_map(|prompt| line.trim_start().strip_prefix(prompt));
        rest.map_or("", |rest| rest.strip_prefix(' ').unwrap_or(rest))
    }
    text.lines().map(typed).collect()
}

/// The first line, from 0, that is nested too deeply to parse safely.
fn excess(text: &str) -> Option<(u32, String)> {
    let mut lexer = lexer::lex(text, Mode::Module);
    // For each open bracket or block, the tokens since its last comma or statement.
    let (mut runs, mut total, mut line) = (vec![0], 0, 0);
    loop {
        let token = lexer.next_token();
        line += u32::from(matches!(token, TokenKind::Newline | TokenKind::NonLogicalNewline));
        match token {
            TokenKind::EndOfFile => return None,
            TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace | TokenKind::Indent => {
                runs.push(0)
            }
            TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace | TokenKind::Dedent
                if runs.len() > 1 =>
            {
                total -= runs.pop()?;
                (*runs.last_mut()?, total) = (runs.last()? + 1, total + 1);
            }
            TokenKind::Comma | TokenKind::Newline | TokenKind::Semi => {
                total -= std::mem::take(runs.last_mut()?);
            }
            TokenKind::Comment | TokenKind::NonLogicalNewline => {}
            _ => (*runs.last_mut()?, total) = (runs.last()? + 1, total + 1),
        }
        if runs.len() > MAX_NESTING {
            return Some((line, format!("Code can be nested at most {MAX_NESTING} levels deep")));
        } else if total > MAX_EXPRESSION_TOKENS {
            return Some((
                line,
                format!("An expression can have at most {MAX_EXPRESSION_TOKENS} parts"),
            ));
        }
    }
}

/// For a line that came from a notebook or a slide.
fn pasting_fault(line: &str) -> Option<Hint> {
    if line.trim_start().starts_with(['%', '!']) {
        return Some(Hint::NotebookCommand);
    }
    line.contains(['“', '”', '‘', '’']).then_some(Hint::CurlyQuotes)
}

/// For a line of Python 2, which older course material is full of.
fn python_3_form(line: &str) -> Option<Hint> {
    let line = line.trim();
    let after = |keyword: &str| {
        let starts_word =
            |at: &usize| !line[..*at].ends_with(|it: char| it.is_alphanumeric() || it == '_');
        let at = line.match_indices(keyword).map(|(at, _)| at).find(starts_word)?;
        Some(line[at + keyword.len()..].trim_start())
    };
    let hint = if let Some(rest) = after("lambda").filter(|rest| rest.starts_with('(')) {
        let (pattern, result) = rest.split_once(':')?;
        Hint::Python2Lambda { code: indexed_lambda(pattern, result) }
    } else if let Some(rest) = after("print ").filter(|rest| !rest.starts_with('(')) {
        Hint::Python2Print { code: format!("print({rest})") }
    } else if after("def ").is_some_and(|rest| rest.contains("((")) {
        Hint::Python2Parameter
    } else if let Some((class, text)) = after("raise ").and_then(|rest| rest.split_once(',')) {
        Hint::Python2Raise { code: format!("raise {class}({})", text.trim()) }
    } else if line.contains("<>") {
        Hint::Python2Spelling { old: "<>".into(), new: "!=".into() }
    } else {
        return None;
    };
    Some(hint)
}

/// `lambda (k, v): v + 1` as `lambda kv: kv[1] + 1`.
fn indexed_lambda(pattern: &str, rest: &str) -> String {
    let (mut places, mut path) = (Vec::new(), Vec::new());
    for piece in pattern.split_inclusive(['(', ')', ',']) {
        let indices = path.iter().map(|index| format!("[{index}]")).collect::<String>();
        places.extend(words(piece).next().map(|name| (name, format!("kv{indices}"))));
        match piece.chars().last() {
            Some('(') => path.push(0),
            Some(')') => drop(path.pop()),
            _ => path.last_mut().into_iter().for_each(|index| *index += 1),
        }
    }
    let (mut result, mut depth) = (String::new(), 0);
    for piece in rest.split_inclusive(|it: char| !it.is_alphanumeric() && it != '_') {
        let word = words(piece).next().unwrap_or_default();
        let place = places.iter().find(|(name, _)| *name == word && !result.ends_with('.'));
        result.push_str(place.map_or(word, |(_, place)| place));
        let mark = &piece[word.len()..];
        depth +=
            i32::from(["(", "[", "{"].contains(&mark)) - i32::from([")", "]", "}"].contains(&mark));
        if depth < 0 || (depth == 0 && mark == ",") {
            break;
        }
        result.push_str(mark);
    }
    format!("lambda kv:{result}")
}

//! A program packed for a real cluster: its source, its data, and one command that runs it.
//!
//! The program's text is left alone, and its console lines follow it. What our shell gives it, real
//! Spark's shell or a small launcher gives it there. A notebook becomes a script.

mod command;
mod inputs;
mod project;
mod scala;
#[cfg(test)]
mod tests;
mod zip;

use std::collections::BTreeMap;

use bytes::Bytes;
pub use inputs::files_named_in;
pub use zip::zip;

use crate::lang::scala::clean;
use crate::lang::script::{Sources, sources};
use crate::libraries::notebook;
use crate::rdd::Files;
use crate::trace::{ConsoleLine, ExportRequest, Language};

pub const COMMAND: &str = "run.sh";
/// Holds what is ours, apart from the learner's files.
const OURS: &str = "rddscope";
/// Real source for what our library has and Spark's has not.
const HELPERS: Sources = sources!("src/export/helpers");

pub struct Export {
    /// By their paths inside the folder.
    pub files: BTreeMap<String, Bytes>,
    /// What the folder cannot supply.
    pub needs: Vec<String>,
}

pub fn export(request: &ExportRequest, disk: &Files) -> Result<Export, String> {
    let language = request.language;
    let read = |path: &str| project::text_at(path, request, disk);
    let source = notebook::as_script(&request.source, language, &request.path, &read);
    let source = source.unwrap_or_else(|| request.source.clone());
    let mut source = if language == Language::Scala { clean(&source) } else { source };
    let is_application = language == Language::Scala && scala::main_class(&source).is_some();
    source += &console_lines(&request.console, language, is_application);
    let (mut data, mut needs) = inputs::collect(&source, request, disk)?;
    let layout = project::layout(request, &source, disk);
    data.extend(layout.modules.clone());
    needs.extend(layout.needs.clone());
    needs.extend(services(&source));
    if is_application && !request.console.is_empty() {
        needs.push("The console lines moved into `main`. They are comments at the end.".into());
    }

    // The program finds its data by name, so that keeps its names and we give way.
    let is_taken = |name: &str| {
        let name = format!("{}/", name.to_lowercase());
        data.keys().any(|path| format!("{}/", path.to_lowercase()).starts_with(&name))
    };
    let free_name = |mut stem: String, extension: &str| {
        while is_taken(&format!("{stem}.{extension}")) {
            stem += "-spark";
        }
        format!("{stem}.{extension}")
    };
    if let Some(name) = [COMMAND, OURS].into_iter().find(|name| is_taken(name)) {
        return Err(format!("the export needs the name {name} for itself: rename that data"));
    }
    let program = free_name(layout.folder.clone() + &request.file_stem(), language.extension());
    let guide = free_name("README".into(), "md");
    let mut files = data;
    let mut add = |path: String, text: &str| files.insert(path, Bytes::from(text.to_owned()));
    let helpers: Vec<_> = helpers(&source, language).collect();
    for (name, text) in &helpers {
        add(format!("{OURS}/{name}"), text);
    }
    let helpers: Vec<_> = helpers.iter().map(|(name, _)| format!("{OURS}/{name}")).collect();
    let plan = command::plan(request, &program, &source, &helpers, &layout);
    if let Some((path, text)) = &plan.launcher {
        add(path.clone(), text);
    }
    add(COMMAND.into(), &plan.script);
    add(guide, &readme(&program, &plan.master, &needs));
    add(program, &source);
    Ok(Export { files, needs })
}

/// The export stops at its first error, and an application has no place for a statement. So what
/// cannot run there is kept as a comment.
fn console_lines(console: &[ConsoleLine], language: Language, is_application: bool) -> String {
    if console.is_empty() {
        return String::new();
    }
    let comment = language.comment();
    let mut text = format!("\n\n{comment}Typed at the console\n");
    for typed in console {
        let start = if typed.has_failed || is_application { comment } else { "" };
        text.extend(typed.text.lines().flat_map(|line| [start, line, "\n"]));
    }
    text
}

/// Those that define a class or object which the program names and does not define itself.
fn helpers(source: &str, language: Language) -> impl Iterator<Item = (&'static str, &'static str)> {
    let own: Vec<_> = definitions(source).collect();
    let is_wanted = move |name: &str| words(source).any(|it| it == name) && !own.contains(&name);
    HELPERS.files().filter(move |(name, text)| {
        name.ends_with(&format!(".{}", language.extension())) && definitions(text).any(&is_wanted)
    })
}

fn definitions(source: &str) -> impl Iterator<Item = &str> {
    let outermost = source.lines().filter(|line| line.starts_with(char::is_alphabetic));
    outermost
        .filter_map(|line| words(line).skip_while(|it| !matches!(*it, "class" | "object")).nth(1))
}

fn words(source: &str) -> impl Iterator<Item = &str> {
    source.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}

/// What rddscope plays the part of.
fn services(source: &str) -> Vec<String> {
    let mentions = |names: &[&str]| {
        words(source).any(|word| names.iter().any(|name| word.to_lowercase().starts_with(name)))
    };
    let services = [
        (
            mentions(&["tidb", "tispark", "tikv"]),
            "A real TiDB cluster, and a TiSpark release for your Spark (pass its jar with --jars, \
             and set spark.tispark.pd.addresses). The TiDB in rddscope is a model: its tables do \
             not come along, and what the program does through `TiDB` must be done in a MySQL client.",
        ),
        (
            source.contains("NotebookSupport.refuse(") || source.contains("dbutils."),
            "Something in place of the notebook's `dbutils` and magic commands, at which it stops.",
        ),
        (
            mentions(&["sockettextstream"]),
            "A server on the socket that the stream reads, such as `nc -lk 9999`.",
        ),
    ];
    services.into_iter().filter(|(used, _)| *used).map(|(_, need)| need.into()).collect()
}

fn readme(program: &str, master: &str, needs: &[String]) -> String {
    let mut text = include_str!("templates/README.md").replace("{master}", master);
    text = text.replace("{program}", program);
    if !needs.is_empty() {
        text += "\n## It also needs\n\n";
        text.extend(needs.iter().map(|need| format!("- {need}\n")));
    }
    text
}

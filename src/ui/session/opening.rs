//! From the learner's files to a program, and back to files.

use std::cmp::Reverse;

use super::Program;
use crate::notebook::Notebook;
use crate::notebook::jupyter::{self, Refusal};
use crate::trace::units::size;
use crate::trace::{Language, ProjectFile, file_name};
use crate::ui::text::text;

const MOST_FILES: usize = 1000;
const MOST_BYTES: u64 = 4 << 20;
/// A Jupyter file is mostly its stored outputs, which are not kept.
const MOST_JUPYTER_BYTES: u64 = 64 << 20;
/// What tools leave in a project's folder.
const CLUTTER: [&str; 5] = ["__pycache__", "__MACOSX", "node_modules", "target", "venv"];

pub fn is_clutter(path: &str) -> bool {
    path.split('/').any(|part| part.starts_with('.') || CLUTTER.contains(&part))
}

/// From the working directory, without `.` or `..`.
pub fn plain_path(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop(),
            name => parts.push(name),
        }
    }
    parts.join("/")
}

/// The folder that holds all of a project, with its `/`. It becomes the working directory, unless
/// it is a Python package, which is imported by its name.
pub fn root<'a>(paths: &[&'a str]) -> &'a str {
    let folder = paths.first().and_then(|first| Some(&first[..=first.find('/')?])).unwrap_or("");
    let is_inside = |path: &&str| path.strip_prefix(folder).is_some_and(|it| it != "__init__.py");
    if paths.iter().all(is_inside) { folder } else { "" }
}

/// Refuses what is past a limit, before it is read. It takes the source files' paths and sizes.
pub fn check_sizes(files: &[(&str, u64)]) -> Result<(), String> {
    if let Some((path, _)) = files.get(MOST_FILES) {
        return Err(text!("project-too-many", path = *path, most = MOST_FILES));
    }
    let (notebooks, texts): (Vec<&(&str, u64)>, Vec<_>) =
        files.iter().partition(|it| jupyter::is_named(it.0));
    check_total(texts.into_iter().copied(), MOST_BYTES)?;
    check_total(notebooks.into_iter().copied(), MOST_JUPYTER_BYTES)
}

fn check_total<'a>(
    files: impl Iterator<Item = (&'a str, u64)> + Clone,
    most: u64,
) -> Result<(), String> {
    let total: u64 = files.clone().map(|(_, bytes)| bytes).sum();
    let Some((path, _)) = files.max_by_key(|(_, bytes)| *bytes).filter(|_| total > most) else {
        return Ok(());
    };
    Err(text!("project-too-large", total = size(total), most = size(most), path = path))
}

/// A source file as the editor holds it, or why it does not open.
pub fn source_file(path: &str, bytes: Vec<u8>) -> Result<ProjectFile, String> {
    let mut content =
        String::from_utf8(bytes).map_err(|_| text!("project-not-utf8", path = path))?;
    if jupyter::is_named(path) {
        let notebook = jupyter::read(&content).map_err(|refusal| match refusal {
            Refusal::Broken(why) => text!("notebook-broken", path = path, why = why),
            Refusal::NoCells => text!("notebook-no-cells", path = path),
            Refusal::Language(name) => text!("notebook-language", path = path, language = name),
        });
        content = notebook?.1;
    }
    let content = content.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    Ok(ProjectFile { path: path.to_owned(), text: content.into() })
}

/// What Save writes.
pub fn saved_text(file: &ProjectFile) -> String {
    match Notebook::parse(&file.text).filter(|_| jupyter::is_named(&file.path)) {
        Some(notebook) => jupyter::write(&notebook, language(file)),
        None => file.text.to_string(),
    }
}

/// A notebook's text starts with a comment in its language.
pub fn language(file: &ProjectFile) -> Language {
    let by_comment = || Language::ALL.into_iter().find(|it| file.text.starts_with(it.comment()));
    Language::of_file(&file.path).or_else(by_comment).unwrap_or(Language::Python)
}

/// The program whose main file is the likeliest of these.
pub fn program(mut files: Vec<ProjectFile>) -> Result<Program, String> {
    check_total(files.iter().map(|it| (it.path.as_str(), it.text.len() as u64)), MOST_BYTES)?;
    files.sort_by(|a, b| a.path.cmp(&b.path));
    let index = (0..files.len()).min_by_key(|index| Reverse(promise(&files[*index])));
    let main = files.remove(index.ok_or_else(|| text!("project-no-source"))?);
    let (language, code) = (language(&main), main.text.to_string());
    Ok(Program { language, code, path: main.path, files, ..Program::default() })
}

/// How much a file looks like the one to run. The earlier signs count for more.
fn promise(ProjectFile { path, text }: &ProjectFile) -> impl Ord + use<> {
    let has = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
    let name = file_name(path).to_lowercase();
    let is_test = path.to_lowercase().split('/').any(|part| part.starts_with("test"));
    let starts = has(&["__main__", "def main(", "extends App"]) || Notebook::parse(text).is_some();
    let has_context = has(&["SparkContext(", "SparkSession.builder", "getOrCreate"]);
    let uses_spark = has_context || has(&["sc.", "spark.", "(sc", "(spark"]);
    let is_named_main = ["main.", "__main__."].iter().any(|start| name.starts_with(start));
    let depth = path.matches('/').count();
    let runs_another = has(&["%run "]);
    let of_spark = (starts && uses_spark, starts, has_context, uses_spark);
    (!is_test, is_named_main, runs_another, of_spark, Reverse(depth))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_main_file_is_the_one_that_starts_spark() {
        let files = [
            ("a.py", "def f(rdd): ..."),
            ("setup.py", "if __name__ == '__main__': setup()"),
            ("jobs/count.py", "if __name__ == '__main__':\n    SparkContext()"),
            ("tests/main.py", "if __name__ == '__main__':\n    SparkContext()"),
        ];
        let files = files.map(|(path, text)| ProjectFile { path: path.into(), text: text.into() });
        let program = program(files.into()).unwrap();
        assert_eq!((program.path.as_str(), program.files.len()), ("jobs/count.py", 3));
    }

    #[test]
    fn a_projects_folder_is_the_working_directory_unless_it_is_a_package() {
        assert_eq!(root(&["p/a.py", "p/data/b.txt"]), "p/");
        assert_eq!(root(&["p/a.py", "b.txt"]), "");
        assert_eq!(root(&["p/a.py", "p/__init__.py"]), "");
    }

    #[test]
    fn what_cannot_open_is_named_with_the_cause() {
        let refusals = [
            (check_sizes(&[("a.py", 1), ("big.py", 5 << 20)]).err(), "big.py", "limit"),
            (check_sizes(&[("a.py", 1); 1001]).err(), "a.py", "1000"),
            (source_file("a.py", vec![0xff]).err(), "a.py", "UTF-8"),
            (source_file("a.IPYNB", b"{\"cells\": [".into()).err(), "a.IPYNB", "EOF"),
        ];
        for (refusal, file, cause) in refusals {
            let refusal = refusal.unwrap();
            assert!(refusal.contains(file) && refusal.contains(cause), "{refusal}");
        }
    }
}

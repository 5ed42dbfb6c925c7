//! The lines of a cell that are meant for the notebook's server, and the code that stands in for them.

use crate::notebook::{Cell, Notebook};

/// IPython takes a magic command without its `%`, if it is all of a cell. These are the usual ones.
const WITHOUT_SIGN: [&str; 21] = [
    "cat",
    "cd",
    "clear",
    "conda",
    "cp",
    "env",
    "history",
    "ll",
    "ls",
    "lsmagic",
    "matplotlib",
    "mkdir",
    "mv",
    "pip",
    "pwd",
    "rm",
    "rmdir",
    "run",
    "timeit",
    "who",
    "whos",
];

/// A variable of the same name hides the command.
pub fn lacks_its_sign(cell: &Cell, notebook: &Notebook) -> bool {
    let (name, _) = cell.first_word();
    let binds = |line: &str| {
        let is_binding =
            ["=", "import ", "for ", "def ", " as "].iter().any(|it| line.contains(it));
        is_binding && mentions(line, name) && !installs(line)
    };
    cell.lines.len() == 1 && WITHOUT_SIGN.contains(&name) && !notebook.code().any(binds)
}

/// Whether the line has the name as a word of its own, and not as a member or a command.
pub fn mentions(line: &str, name: &str) -> bool {
    let is_in_word = |it: char| it.is_alphanumeric() || it == '_';
    line.match_indices(name).any(|(at, _)| {
        !line[..at].ends_with(|it| is_in_word(it) || ".%!".contains(it))
            && !line[at + name.len()..].starts_with(is_in_word)
    })
}

/// In Scala `!done` is code, so of the shell's commands only pip is known.
pub fn is_in_scala(line: &str, follows_code: bool) -> bool {
    is_ammonites(line) || !follows_code && (line.starts_with('%') || installs(line))
}

/// The Scala kernel Almond has its commands from Ammonite, which spells them as imports.
fn is_ammonites(line: &str) -> bool {
    let name = line.trim_start().strip_prefix("import $").and_then(|it| it.split('.').next());
    matches!(name, Some("ivy" | "file" | "exec" | "cp" | "repo" | "plugin"))
}

/// Whether the next line belongs to the command too.
pub fn goes_on(command: &str) -> bool {
    let is_open = command.ends_with(',') || command.contains('{') && !command.contains('}');
    command.ends_with('\\') || is_ammonites(command) && is_open
}

/// What stands in for a line such as `%matplotlib inline` or `!ls`.
pub fn call_for(command: &str) -> String {
    if installs(command) {
        return "NotebookSupport.passOver()".into();
    }
    let name = |text: &str| text.split_whitespace().next().unwrap_or_default().to_owned();
    let construct = match command.strip_prefix('!') {
        None if is_ammonites(command) => command.split('.').next().unwrap_or(command).to_owned(),
        None if name(command) == "%run" => "The magic command %run inside a statement".to_owned(),
        Some(line) => {
            let other = shell_commands(line).find(|it| !is_pip(it)).unwrap_or(line);
            format!("The shell command !{}", name(other))
        }
        None => format!("The magic command {}", name(command)),
    };
    refusal(&construct)
}

pub fn refusal(construct: &str) -> String {
    format!("NotebookSupport.refuse({})", literal(construct))
}

/// Whether a command only installs packages.
pub fn installs(command: &str) -> bool {
    let command = command.trim_start();
    let line =
        command.strip_prefix(['%', '!']).or(command.starts_with("pip install ").then_some(command));
    line.is_some_and(|line| shell_commands(line).all(is_pip)) || command.starts_with("import $ivy.")
}

fn shell_commands(line: &str) -> impl Iterator<Item = &str> {
    line.split("&&").flat_map(|it| it.split("; "))
}

fn is_pip(command: &str) -> bool {
    let words: Vec<_> = command.split_whitespace().take(3).collect();
    matches!(words[..], ["pip" | "pip3", ..] | [_, "-m", "pip"])
}

/// Both languages read a string as JSON writes it.
pub fn literal(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

//! How a Scala program gets to Spark: an application is compiled, and a script is pasted.
//!
//! This goes by the text, since a program that our compiler cannot run is just the one to export.

use std::collections::BTreeSet;

use super::words;

/// The object to start, with its package. None for a script.
pub fn main_class(source: &str) -> Option<String> {
    let (mut package, mut object, mut main) = (String::new(), None, None);
    for line in source.lines().filter(|line| !line.trim_start().starts_with(['/', '*'])) {
        let words: Vec<_> = words(line).collect();
        let is_outermost = line.starts_with(char::is_alphabetic);
        match words[..] {
            ["package", ..] if is_outermost => {
                package.extend(words[1..].iter().map(|it| format!("{it}.")))
            }
            ["object", name, ..] if is_outermost => object = Some(name),
            ["object" | "import" | "class" | "case" | "trait" | "sealed" | "abstract", ..] => {}
            ["final" | "private" | "extends" | "with", ..] => {}
            // Only a script has statements outside every class.
            _ if is_outermost => return None,
            _ => {}
        }
        if words.windows(2).any(|pair| matches!(pair, ["def", "main"] | ["extends", "App"])) {
            main = main.or(object);
        }
    }
    Some(package + main?)
}

/// The paths are plain, so they need no escapes.
pub fn launcher(program: &str, source: &str, helpers: &[String]) -> String {
    let piece = |path: &str, from: usize, until: &str| format!("(\"{path}\", {from}, {until})");
    let mut pieces: Vec<_> = helpers.iter().map(|path| piece(path, 0, "Int.MaxValue")).collect();
    // One paste cannot define a name twice, as a session of the shell can.
    let (mut defined, mut start) = (BTreeSet::new(), 0);
    for (index, line) in source.lines().enumerate() {
        let definition = line.strip_prefix("val ").or(line.strip_prefix("var "));
        let name = definition.and_then(|rest| words(rest).next()).filter(|name| *name != "_");
        if name.is_some_and(|name| !defined.insert(name)) {
            pieces.push(piece(program, start, &index.to_string()));
            (defined, start) = (name.into_iter().collect(), index);
        }
    }
    pieces.push(piece(program, start, "Int.MaxValue"));
    include_str!("templates/launch.scala").replace("{pieces}", &pieces.join(", "))
}

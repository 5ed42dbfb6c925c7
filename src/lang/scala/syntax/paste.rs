//! Text as people paste it from books, blogs and terminals.

const PROMPT: &str = "scala>";
/// Web pages set code with these.
const ODD_SPACES: [char; 3] = ['\u{a0}', '\u{200b}', '\u{202f}'];

/// Plain source, in which every piece of code keeps its line and column.
///
/// In a transcript of spark-shell, prompts are blanked and the shell's answers dropped.
pub fn clean(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let text = if text.contains(ODD_SPACES) { with_plain_spaces(&text) } else { text };
    let is_code = |line: &&str| !line.is_empty() && !line.starts_with("//");
    let is_transcript =
        text.lines().map(str::trim).find(is_code).is_some_and(|line| line.starts_with(PROMPT));
    let mut input = Input::Code;
    let lines = text.split('\n').map(|line| {
        let trimmed = line.trim_start();
        let code = match (trimmed.strip_prefix(PROMPT), trimmed.strip_prefix('|'), input) {
            (Some(code), ..) if !is_transcript && input == Input::Code => code,
            (Some(code), ..) => {
                input = if code.trim_start().starts_with(":pa") {
                    Input::Code
                } else {
                    Input::Prompted
                };
                code
            }
            (_, Some(code), Input::Prompted) => code,
            (.., Input::Code) if !trimmed.starts_with("// Exiting paste mode") => line,
            // A chain may be continued without the bar, as in Spark's own quick start.
            (.., Input::Prompted) if trimmed.starts_with('.') => line,
            _ => {
                input = Input::Answer;
                ""
            }
        };
        if is_shell_command(code.trim()) {
            return String::new();
        }
        " ".repeat(line[..line.len() - code.len()].chars().count()) + code
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// In a literal such a space is the program's data, and stays.
fn with_plain_spaces(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let (piece, after) = rest.split_at(literal_or_comment(rest).unwrap_or(first.len_utf8()));
        if ODD_SPACES.contains(&first) {
            plain.push(' ')
        } else {
            plain.push_str(piece)
        }
        rest = after;
    }
    plain
}

/// The length of the one that `text` starts with. A comment counts since it may hold a quote.
fn literal_or_comment(text: &str) -> Option<usize> {
    for (start, end) in [("\"\"\"", "\"\"\""), ("//", "\n"), ("/*", "*/")] {
        if let Some(inside) = text.strip_prefix(start) {
            return Some(inside.find(end).map_or(text.len(), |at| start.len() + at + end.len()));
        }
    }
    let mut characters = text.char_indices();
    let (_, quote) = characters.next().filter(|(_, it)| matches!(it, '"' | '\''))?;
    // A single quote with no other soon after it starts a symbol.
    for _ in 0..if quote == '"' { usize::MAX } else { 2 } {
        match characters.next()? {
            (_, '\n') => break,
            (_, '\\') => _ = characters.next(),
            (at, it) if it == quote => return Some(at + 1),
            _ => {}
        }
    }
    None
}

#[derive(Clone, Copy, PartialEq)]
enum Input {
    Code,
    Prompted,
    Answer,
}

fn is_shell_command(code: &str) -> bool {
    matches!(code, ":paste" | ":pa" | ":quit" | ":q" | ":silent")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_odd_space_is_made_plain_unless_it_is_in_a_literal() {
        let source = r#"val_a_=_"b~\"~"_+_'~'_+_'"'_/* " */_+_'c_+_"""~"~
            ~"""_+_'\''_+_d"#;
        let odd = source.replace(['_', '~'], "\u{a0}");
        assert_eq!(clean(&odd), source.replace('_', " ").replace('~', "\u{a0}"));
    }
}

//! Text as people paste it from books, blogs and terminals.

const PROMPT: &str = "scala>";

/// Plain source, in which every piece of code keeps its line and column.
///
/// In a transcript of spark-shell, prompts are blanked and the shell's answers dropped.
pub fn clean(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let text = text.replace(['\u{a0}', '\u{200b}', '\u{202f}'], " ");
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

#[derive(Clone, Copy, PartialEq)]
enum Input {
    Code,
    Prompted,
    Answer,
}

fn is_shell_command(code: &str) -> bool {
    matches!(code, ":paste" | ":pa" | ":quit" | ":q" | ":silent")
}

//! The words for a mistake in a lesson's file.

use super::say;
use crate::lesson::Mistake;
use crate::ui::text::text;

/// Why the file at `address` does not open.
pub fn malformed(address: &str, mistake: Mistake) -> String {
    let problem = mistake.in_words(&say);
    text!(
        "lesson-malformed",
        address = address,
        problem = problem.trim_end_matches(['.', '?', '。'])
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::Lesson;
    use crate::trace::Language;

    #[test]
    fn a_mistake_is_told_with_its_line_if_it_has_one() {
        let told = |file| malformed("a", Lesson::parse(file, Language::Scala, None).unwrap_err());
        assert_eq!(
            told("rddscope lesson 2\ncores: -1"),
            "The lesson “a” cannot be read: line 2: `-1` is not a value for `cores`."
        );
        assert_eq!(
            told("<html>"),
            "The lesson “a” cannot be read: it must start with the line `rddscope lesson 3`."
        );
    }
}

//! What runs a regular expression. The page's smallest worker has room only for `regex-lite`, so
//! `Tier::needed` sends a program with look-around, back references or Unicode classes to another.

use std::ops::Range;

use super::regex_syntax::{CLASSES, translate};

#[cfg(feature = "libraries")]
pub type Regex = fancy_regex::Regex;
#[cfg(not(feature = "libraries"))]
pub type Regex = regex_lite::Regex;

/// The bytes of a match and of each of its groups.
pub type Groups = smallvec::SmallVec<[Option<Range<usize>>; 1]>;

pub struct TooMuchBacktracking;

pub trait Engine: Sized {
    fn of_java(pattern: &str) -> Result<Self, String>;
    fn search(&self, text: &str, from: usize) -> Result<Option<Groups>, TooMuchBacktracking>;
}

impl Engine for fancy_regex::Regex {
    fn of_java(pattern: &str) -> Result<Self, String> {
        Self::new(&translate(pattern)).map_err(|error| error.to_string())
    }

    fn search(&self, text: &str, from: usize) -> Result<Option<Groups>, TooMuchBacktracking> {
        let found = match self.captures_len() {
            1 => self.find_from_pos(text, from).map(|it| Some([Some(it?.range())].into())),
            _ => self
                .captures_from_pos(text, from)
                .map(|it| Some(it?.iter().map(|group| Some(group?.range())).collect())),
        };
        found.map_err(|_| TooMuchBacktracking)
    }
}

impl Engine for regex_lite::Regex {
    /// It has no class inside a class, but its own `\d`, `\w` and `\s` are Java's.
    fn of_java(pattern: &str) -> Result<Self, String> {
        let flat = CLASSES.iter().fold(translate(pattern), |text, (letter, members)| {
            text.replace(&format!("[{members}]"), &format!("\\{letter}"))
                .replace(&format!("[^{members}]"), &format!("\\{}", letter.to_ascii_uppercase()))
        });
        Self::new(&flat).map_err(|error| error.to_string())
    }

    fn search(&self, text: &str, from: usize) -> Result<Option<Groups>, TooMuchBacktracking> {
        Ok(match self.captures_len() {
            1 => self.find_at(text, from).map(|it| [Some(it.range())].into()),
            _ => self
                .captures_at(text, from)
                .map(|it| it.iter().map(|group| Some(group?.range())).collect()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches<E: Engine>(pattern: &str, text: &str) -> Vec<Option<Groups>> {
        let regex = E::of_java(pattern).unwrap_or_else(|error| panic!("{pattern}: {error}"));
        text.char_indices().map(|(from, _)| regex.search(text, from).ok().unwrap()).collect()
    }

    #[test]
    fn both_engines_find_the_same() {
        let text = "10.0.0.1 - - [26/Dec] \"GET /a_b-c.html\" 200\tÉté,x|y\r\n\u{b}end.";
        let patterns = r#"\W+ \s+ [\s,]+ [\W_]+ [^\w\s] [\w-.]+ [\s\S]{3} \| [^a-zA-Z0-9] .*? x*
            ^(\S+)\s(\S+) \[([^\]]+)\] "(?<verb>\w+)\s(.*)" (\d{1,3}\.){3}\d+ a|(b)|$ \Q.h\E [0-9]+ \t
            \A(?:.+)\z []x] [:~-]"#;
        for pattern in patterns.split_whitespace() {
            let expected = matches::<fancy_regex::Regex>(pattern, text);
            assert_eq!(matches::<regex_lite::Regex>(pattern, text), expected, "{pattern}");
        }
    }
}

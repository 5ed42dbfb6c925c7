//! Cutting a line into words, and joining words into a line. Most text goes through both.

use super::{Str, Value};

/// `text.splitn(most, separator)` for an ASCII separator. Fields are short, so looking at each byte
/// beats setting up a fast search.
pub fn split_at_ascii(text: &str, separator: u8, most: usize) -> Vec<Value> {
    let cuts = count(text.as_bytes(), separator).min(most - 1);
    let (mut parts, mut rest) = (Vec::with_capacity(cuts + 1), text);
    for _ in 0..cuts {
        let at = rest.bytes().position(|byte| byte == separator).unwrap_or_default();
        let (part, after) = rest.split_at(at);
        parts.push(Value::str(part));
        rest = &after[1..];
    }
    parts.push(Value::str(rest));
    parts
}

/// Sums of a byte each are quickest, since the processor makes many of those at once.
fn count(bytes: &[u8], wanted: u8) -> usize {
    let few = |bytes: &[u8]| bytes.iter().map(|byte| u8::from(*byte == wanted)).sum::<u8>();
    bytes.chunks(u8::MAX.into()).map(|chunk| usize::from(few(chunk))).sum()
}

/// The bytes that `join_strings` would give. None unless all the parts are strings.
pub fn joined_length(parts: &[Value], separator: &Str) -> Option<usize> {
    let mut length = separator.len().saturating_mul(parts.len().saturating_sub(1));
    for part in parts {
        let Value::Str(part) = part else { return None };
        length = length.saturating_add(part.len());
    }
    Some(length)
}

pub fn join_strings(parts: &[Value], separator: &Str, length: usize) -> Value {
    let mut text = String::with_capacity(length + size_of::<Str>());
    for (index, part) in parts.iter().enumerate() {
        if index > 0 {
            separator.append_to(&mut text);
        }
        if let Value::Str(part) = part {
            part.append_to(&mut text);
        }
    }
    text.into()
}

#[cfg(test)]
mod unsafe_code_tests {
    use super::*;

    #[test]
    fn splitting_at_a_byte_agrees_with_the_standard_library() {
        for text in ["", ",", "a", ",a,,é,", "a long field,and another,c"] {
            for most in [1, 2, 3, usize::MAX] {
                let expected: Vec<_> = text.splitn(most, ',').map(Value::str).collect();
                assert_eq!(
                    format!("{:?}", split_at_ascii(text, b',', most)),
                    format!("{expected:?}")
                );
            }
        }
    }

    #[test]
    fn joining_agrees_with_the_standard_library() {
        let words = ["", "é", "1234567", "more than a word", "a"];
        for separator in ["", ", ", "a long separator"] {
            for count in 0..=words.len() {
                let parts: Vec<_> = words[..count].iter().copied().map(Value::str).collect();
                let (expected, separator) = (words[..count].join(separator), Str::new(separator));
                assert_eq!(joined_length(&parts, &separator), Some(expected.len()));
                let joined = join_strings(&parts, &separator, expected.len());
                assert!(matches!(joined, Value::Str(text) if *text == *expected), "{expected}");
            }
        }
    }
}

//! Where the bytes of a string lie once it has outgrown its word.
//!
//! A long string is the start of a buffer that only ever grows. `s + "ab"` writes behind `s` if
//! nothing is there yet, and so a loop of `s += "ab"` copies each byte only a few times.

#![expect(unsafe_code, reason = "a buffer is read while its end grows")]

use std::cell::RefCell;
use std::rc::Rc;

use super::places::{Landmarks, Measure, Place};

const SHORT_BYTES: usize = 38;
/// From here on a second allocation costs little beside the copying.
const LONG_BYTES: usize = 256;

pub(super) enum Text {
    Short { length: u8, bytes: [u8; SHORT_BYTES] },
    Medium(Box<str>),
    Long { buffer: Rc<Buffer>, length: usize },
}

pub(super) struct Buffer {
    /// It never grows past its capacity, so its bytes never move.
    text: RefCell<String>,
    landmarks: RefCell<Landmarks>,
}

impl Text {
    #[inline]
    pub fn joined(first: &str, second: &str) -> Text {
        let length = first.len() + second.len();
        if length <= SHORT_BYTES {
            let mut bytes = [0; SHORT_BYTES];
            bytes[..first.len()].copy_from_slice(first.as_bytes());
            bytes[first.len()..length].copy_from_slice(second.as_bytes());
            return Text::Short { length: length as u8, bytes };
        }
        let may_grow = length >= LONG_BYTES && !second.is_empty();
        let mut text = String::with_capacity(if may_grow { length + length / 4 } else { length });
        text.extend([first, second]);
        text.into()
    }

    /// This text and then `more`, if that needs no copy of this one.
    pub fn extended(&self, more: &str) -> Option<Text> {
        let Text::Long { buffer, length } = self else { return None };
        let mut text = buffer.text.borrow_mut();
        (text.len() == *length && text.capacity() - length >= more.len()).then(|| {
            text.push_str(more);
            Text::Long { buffer: Rc::clone(buffer), length: text.len() }
        })
    }

    #[inline(always)]
    pub fn as_str(&self) -> &str {
        match self {
            // SAFETY: `joined` copied whole `str`s into so many of these bytes.
            Text::Short { length, bytes } => unsafe {
                str::from_utf8_unchecked(bytes.get_unchecked(..usize::from(*length)))
            },
            Text::Medium(text) => text,
            Text::Long { buffer, length } => buffer.start(*length),
        }
    }

    pub fn place(&self, measure: Measure, count: usize) -> Place {
        let text = self.as_str();
        let start = match self {
            Text::Long { buffer, .. } => buffer.landmarks.borrow_mut().before(text, measure, count),
            _ => Place::default(),
        };
        start.advanced(text, measure, count)
    }
}

impl Buffer {
    #[inline(never)]
    fn start(&self, length: usize) -> &str {
        let start: *const str = &self.text.borrow()[..length];
        // SAFETY: only `extended` changes the buffer. It writes behind these bytes and stays within
        // the capacity, so they neither change nor move while the buffer lives.
        unsafe { &*start }
    }
}

impl From<String> for Text {
    fn from(text: String) -> Text {
        match text.len() {
            ..=SHORT_BYTES => Text::joined(&text, ""),
            length if length < LONG_BYTES => Text::Medium(text.into()),
            length => {
                let buffer = Buffer { text: text.into(), landmarks: RefCell::default() };
                Text::Long { buffer: Rc::new(buffer), length }
            }
        }
    }
}

#[cfg(test)]
mod unsafe_code_tests {
    use crate::lang::value::Str;

    #[test]
    fn appending_to_a_string_changes_no_other() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut made = vec![(Str::new(""), String::new())];
        for _ in 0..400 {
            let from = made.len() - 1 - random.usize(..made.len().min(12)) / 10;
            let (string, expected) = &made[from];
            let more = ["a", "é", "数据", "0123456789"][random.usize(..4)];
            let before: &str = string;
            let longer = (Str::joined(string, &Str::new(more)), format!("{expected}{more}"));
            assert_eq!(before, expected);
            made.push(longer);
        }
        for (string, expected) in &made {
            assert_eq!((&**string, string.is_ascii()), (&**expected, expected.is_ascii()));
        }
        let starts: Vec<_> = made.iter().map(|(string, _)| string.as_ptr()).collect();
        assert!(starts.windows(2).filter(|pair| pair[0] == pair[1]).count() > 200);
    }
}

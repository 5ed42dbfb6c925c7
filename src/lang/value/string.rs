//! Immutable strings. Most records are short words, so those need no allocation.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

const INLINE_BYTES: usize = 14;

#[derive(Clone)]
pub struct Str(Storage);

#[derive(Clone)]
enum Storage {
    Inline { length: u8, bytes: [u8; INLINE_BYTES] },
    Shared { ascii: bool, text: Rc<String> },
}

impl Str {
    pub fn new(text: &str) -> Str {
        if text.len() > INLINE_BYTES {
            return text.to_owned().into();
        }
        let mut bytes = [0; INLINE_BYTES];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Str(Storage::Inline { length: text.len() as u8, bytes })
    }

    /// `first + second`, which for short strings allocates nothing.
    #[inline]
    pub fn joined(first: &str, second: &str) -> Str {
        let length = first.len() + second.len();
        if length > INLINE_BYTES {
            return [first, second].concat().into();
        }
        let mut bytes = [0; INLINE_BYTES];
        bytes[..first.len()].copy_from_slice(first.as_bytes());
        bytes[first.len()..length].copy_from_slice(second.as_bytes());
        Str(Storage::Inline { length: length as u8, bytes })
    }

    #[inline(always)]
    pub(super) fn is_shared(&self) -> bool {
        matches!(self.0, Storage::Shared { .. })
    }

    /// When true, a byte offset is also the JVM's UTF-16 index. Takes constant time.
    pub fn is_ascii(&self) -> bool {
        match &self.0 {
            Storage::Inline { bytes, .. } => bytes.is_ascii(),
            Storage::Shared { ascii, .. } => *ascii,
        }
    }
}

impl From<String> for Str {
    fn from(text: String) -> Str {
        if text.len() <= INLINE_BYTES {
            return Str::new(&text);
        }
        Str(Storage::Shared { ascii: text.is_ascii(), text: Rc::new(text) })
    }
}

impl Deref for Str {
    type Target = str;

    #[inline]
    #[expect(unsafe_code, reason = "checking UTF-8 again would cost a pass over every key")]
    fn deref(&self) -> &str {
        match &self.0 {
            // SAFETY: `new` and `joined` are the only writers, and they copy whole `str`s.
            Storage::Inline { length, bytes } => unsafe {
                str::from_utf8_unchecked(&bytes[..usize::from(*length)])
            },
            Storage::Shared { text, .. } => text,
        }
    }
}

impl PartialEq for Str {
    #[inline]
    fn eq(&self, other: &Str) -> bool {
        match (&self.0, &other.0) {
            (Storage::Inline { length: m, bytes: a }, Storage::Inline { length: n, bytes: b }) => {
                m == n && a == b
            }
            _ => **self == **other,
        }
    }
}

impl Eq for Str {}

impl Hash for Str {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.as_bytes());
    }
}

impl fmt::Debug for Str {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(formatter)
    }
}

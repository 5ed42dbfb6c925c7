//! Immutable strings, in one machine word. Most records are short words, so those lie in the word
//! itself and need no allocation.

#![expect(unsafe_code, reason = "an enum of bytes or a pointer would take two words")]

use std::cell::Cell;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::text::Text;
use super::{Measure, Place, surrogates};

const INLINE_BYTES: usize = 7;
const _: () = assert!(cfg!(target_endian = "little"), "a string's first byte must be its lowest");

/// If the word is odd, its lowest byte is twice the length plus one, and the text follows.
/// Otherwise it is a pointer, since those are even. A string that fits is inline, unless it has to
/// have an identity.
#[repr(C)]
pub union Str {
    word: u64,
    bytes: [u8; 8],
    shared: ManuallyDrop<Rc<Shared>>,
}

struct Shared {
    is_ascii: bool,
    /// 0 until somebody asks for it.
    hash: Cell<u32>,
    text: Text,
}

impl Str {
    #[inline]
    pub fn new(text: &str) -> Str {
        let bytes = text.as_bytes();
        let length = bytes.len();
        // The reads overlap, which is quicker than a loop or a call to copy.
        let packed = match (bytes.first_chunk(), bytes.last_chunk()) {
            _ if length > INLINE_BYTES => return Str::copied(text),
            (Some(&head), Some(&tail)) => {
                u64::from(u32::from_le_bytes(head))
                    | u64::from(u32::from_le_bytes(tail)) << (8 * (length - 4))
            }
            _ if length == 0 => 0,
            _ => {
                let byte = |at: usize| u64::from(bytes[at]) << (8 * at);
                byte(0) | byte(length / 2) | byte(length - 1)
            }
        };
        Str { word: packed << 8 | (length as u64 * 2 + 1) }
    }

    /// A string that `is_same_object` can tell from an equal one.
    pub fn with_identity(text: &str) -> Str {
        Str::copied(text)
    }

    /// None if neither has an identity.
    pub fn is_same_object(&self, other: &Str) -> Option<bool> {
        self.either_is_shared(other).then(|| self.word() == other.word())
    }

    /// In decimal digits.
    #[inline]
    pub fn of_number(number: i64) -> Str {
        Str::new(itoa::Buffer::new().format(number))
    }

    /// `first + second`.
    #[inline]
    pub fn joined(first: &Str, second: &Str) -> Str {
        Str::joined_in_word(first, second).unwrap_or_else(|| Str::joined_on_heap(first, second))
    }

    /// None if that needs the heap.
    #[inline(always)]
    pub fn joined_in_word(first: &Str, second: &Str) -> Option<Str> {
        let ((head, split), (tail, rest)) = (first.in_word()?, second.in_word()?);
        let length = split + rest;
        (length <= INLINE_BYTES)
            .then(|| Str { word: (head | tail << (8 * split)) << 8 | (length as u64 * 2 + 1) })
    }

    /// The bytes of a short string, from the lowest up, and how many they are.
    #[inline(always)]
    pub fn in_word(&self) -> Option<(u64, usize)> {
        (!self.is_shared()).then(|| (self.word() >> 8, self.word() as usize >> 1 & INLINE_BYTES))
    }

    /// Appends it to `text`. That is quickest if there is room for a word more.
    #[inline(always)]
    pub fn append_to(&self, text: &mut String) {
        let Some((bytes, length)) = self.in_word() else { return text.push_str(self) };
        if text.capacity() - text.len() < size_of::<u64>() {
            text.reserve(size_of::<u64>());
        }
        // SAFETY: there is room for the whole word. What counts of it is this string's bytes, which
        // are whole characters.
        unsafe {
            let text = text.as_mut_vec();
            text.as_mut_ptr().add(text.len()).cast::<u64>().write_unaligned(bytes);
            text.set_len(text.len() + length);
        }
    }

    /// When true, a byte offset is also the JVM's UTF-16 index. Takes constant time.
    #[inline]
    pub fn is_ascii(&self) -> bool {
        match self.shared() {
            Some(shared) => shared.is_ascii,
            None => self.word() & 0x8080_8080_8080_8080 == 0,
        }
    }

    /// The last place between two characters that has at most `count` before it.
    #[inline]
    pub fn place(&self, measure: Measure, count: usize) -> Place {
        if self.is_ascii() {
            let count = count.min(self.len());
            return Place { bytes: count, characters: count, units: count };
        }
        match self.shared() {
            Some(shared) => shared.text.place(measure, count),
            None => Place::default().advanced(self, measure, count),
        }
    }

    /// Its length, by every measure.
    #[inline]
    pub fn end(&self) -> Place {
        self.place(Measure::Bytes, usize::MAX)
    }

    /// For tables whose order does not depend on it. It is worked out once.
    #[inline]
    pub fn quick_hash(&self) -> u32 {
        match self.shared() {
            None => {
                const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
                let folded = self.word() ^ (self.word() >> 31);
                (folded.wrapping_mul(GOLDEN_RATIO) >> 32) as u32
            }
            Some(shared) if shared.hash.get() == 0 => shared.remember_hash(self),
            Some(shared) => shared.hash.get(),
        }
    }

    #[inline(always)]
    fn is_shared(&self) -> bool {
        self.word() & 1 == 0
    }

    #[inline(always)]
    fn either_is_shared(&self, other: &Str) -> bool {
        self.word() & other.word() & 1 == 0
    }

    #[inline(always)]
    fn word(&self) -> u64 {
        // SAFETY: every way to make a `Str` writes the whole word, and any bits are a `u64`.
        unsafe { self.word }
    }

    #[inline(always)]
    fn shared(&self) -> Option<&Rc<Shared>> {
        if !self.is_shared() {
            return None;
        }
        // SAFETY: only `pointing_to` makes an even word, and it has written this field.
        Some(unsafe { &self.shared })
    }

    #[inline(always)]
    fn pointing_to(shared: Rc<Shared>) -> Str {
        // In wasm a pointer fills only half of the word.
        let mut string = Str { word: 0 };
        string.shared = ManuallyDrop::new(shared);
        string
    }

    #[inline(never)]
    fn copied(text: &str) -> Str {
        Str::owning(Text::joined(text, ""))
    }

    #[inline(never)]
    fn joined_on_heap(first: &Str, second: &Str) -> Str {
        let start = first.shared().filter(|_| !surrogates::may_have_half(second));
        match start.and_then(|start| start.text.extended(second)) {
            Some(text) => Str::of(text, first.is_ascii() && second.is_ascii()),
            None => Str::owning(Text::joined(first, second)),
        }
    }

    fn owning(text: Text) -> Str {
        let is_ascii = text.as_str().is_ascii();
        // Two halves take more than a word, so every string in which they meet is made here.
        if !is_ascii && let Some(whole) = surrogates::rejoined(text.as_str()) {
            return whole.into();
        }
        Str::of(text, is_ascii)
    }

    fn of(text: Text, is_ascii: bool) -> Str {
        Str::pointing_to(Rc::new(Shared { is_ascii, hash: Cell::new(0), text }))
    }
}

impl Shared {
    #[inline(never)]
    fn remember_hash(&self, text: &str) -> u32 {
        let fits = text.len() <= INLINE_BYTES;
        self.hash.set(if fits {
            Str::new(text).quick_hash()
        } else {
            FxBuildHasher.hash_one(text.as_bytes()) as u32
        });
        self.hash.get()
    }
}

impl From<String> for Str {
    fn from(text: String) -> Str {
        if text.len() <= INLINE_BYTES {
            return Str::new(&text);
        }
        Str::owning(text.into())
    }
}

impl Clone for Str {
    #[inline]
    fn clone(&self) -> Str {
        match self.shared() {
            Some(shared) => Str::pointing_to(Rc::clone(shared)),
            None => Str { word: self.word() },
        }
    }
}

impl Drop for Str {
    #[inline]
    fn drop(&mut self) {
        if self.is_shared() {
            // SAFETY: an even word is an `Rc` that this string owns, and nothing reads it afterwards.
            unsafe { ManuallyDrop::drop(&mut self.shared) }
        }
    }
}

impl Deref for Str {
    type Target = str;

    #[inline(always)]
    fn deref(&self) -> &str {
        match self.shared() {
            Some(shared) => shared.text.as_str(),
            // SAFETY: an odd word is eight written bytes, whose text was copied from whole `str`s.
            None => unsafe {
                let length = usize::from(self.bytes[0] >> 1) & INLINE_BYTES;
                str::from_utf8_unchecked(&self.bytes[1..][..length])
            },
        }
    }
}

impl PartialEq for Str {
    #[inline(always)]
    fn eq(&self, other: &Str) -> bool {
        #[inline(never)]
        fn by_text(one: &Str, other: &Str) -> bool {
            **one == **other
        }
        self.word() == other.word() || self.either_is_shared(other) && by_text(self, other)
    }
}

impl Eq for Str {}

impl Hash for Str {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.quick_hash());
    }
}

impl fmt::Debug for Str {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(formatter)
    }
}

#[cfg(test)]
mod unsafe_code_tests {
    use super::*;

    #[test]
    fn a_string_is_the_same_however_it_was_made() {
        for whole in ["abcdefghijklmnopqrstuvwxyz0123456789ABCD", "é\0数a😀bcdefgh"] {
            let cuts = || whole.char_indices().map(|(at, _)| at).chain([whole.len()]);
            for (middle, end) in cuts().flat_map(|end| cuts().map(move |middle| (middle, end))) {
                let text = &whole[..end];
                let (first, second) = text.split_at(middle.min(end));
                let joined = Str::joined(&Str::new(first), &Str::new(second));
                let own = Str::joined(&Str::with_identity(first), &Str::new(second));
                for made in [joined.clone(), Str::new(text), text.to_owned().into(), own] {
                    assert_eq!((&*made, made.is_ascii()), (text, text.is_ascii()));
                    assert_eq!((&made, made.quick_hash()), (&joined, joined.quick_hash()));
                    assert_ne!(made, Str::joined(&made, &Str::new("\0")));
                }
            }
        }
    }

    #[test]
    fn a_copy_outlives_its_original() {
        // In the word, in the shared block, in a block of its own, and in a buffer.
        for length in [0, INLINE_BYTES, INLINE_BYTES + 1, 38, 39, 256] {
            let text = "x".repeat(length);
            let original = Str::new(&text);
            let copy = original.clone();
            let owners = |string: &Str| string.shared().map(Rc::strong_count);
            assert_eq!(owners(&copy), (length > INLINE_BYTES).then_some(2));
            drop(original);
            assert_eq!((&*copy, owners(&copy)), (&*text, (length > INLINE_BYTES).then_some(1)));
        }
    }
}

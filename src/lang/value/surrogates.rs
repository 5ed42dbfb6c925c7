//! Half of a surrogate pair, such as the first `Char` of an emoji.
//!
//! A JVM string is any sequence of UTF-16 units, so it can hold such a half, and two halves that
//! meet are one character again. Our strings are UTF-8, which cannot. So each of the 2,048 halves
//! has a stand-in, from the end of the last private-use plane.

use std::borrow::Cow;
use std::ops::Range;

const SURROGATES: Range<u16> = 0xd800..0xe000;
const FIRST_STAND_IN: u32 = 0x10_f000;
/// Every stand-in starts with this byte, and hardly anything else does.
const LEAD_BYTE: u8 = 0xf4;

/// The character for a unit, which may be a stand-in.
#[inline]
pub fn char_of_unit(unit: u16) -> char {
    char::from_u32(unit.into()).unwrap_or_else(|| {
        let stand_in = FIRST_STAND_IN + u32::from(unit - SURROGATES.start);
        char::from_u32(stand_in).expect("the stand-ins are characters")
    })
}

/// The half that `c` stands in for, if it does.
#[inline]
pub fn surrogate_of(c: char) -> Option<u16> {
    let offset = u32::from(c).checked_sub(FIRST_STAND_IN)?;
    (offset < SURROGATES.len() as u32).then(|| SURROGATES.start + offset as u16)
}

/// The units of a string, as the JVM has them.
#[inline]
pub fn utf16(text: &str) -> impl Iterator<Item = u16> {
    let (mut chars, mut second) = (text.chars(), None);
    std::iter::from_fn(move || {
        if second.is_some() {
            return second.take();
        }
        let c = chars.next()?;
        u16::try_from(c).ok().or_else(|| surrogate_of(c)).or_else(|| {
            let mut pair = [0; 2];
            c.encode_utf16(&mut pair);
            second = Some(pair[1]);
            Some(pair[0])
        })
    })
}

pub fn from_utf16(units: impl IntoIterator<Item = u16>) -> String {
    let decoded = char::decode_utf16(units);
    decoded.map(|c| c.unwrap_or_else(|half| char_of_unit(half.unpaired_surrogate()))).collect()
}

/// The text with each half as the question mark that Java prints or writes for it.
pub fn encodable(text: &str) -> Cow<'_, str> {
    if !may_have_half(text) {
        return text.into();
    }
    text.replace(|c| surrogate_of(c).is_some(), "?").into()
}

/// A quick test that is never wrong when it says no.
pub(super) fn may_have_half(text: &str) -> bool {
    text.as_bytes().contains(&LEAD_BYTE)
}

/// If halves have met in this text: the text with those made whole.
pub(super) fn rejoined(text: &str) -> Option<String> {
    if !may_have_half(text) {
        return None;
    }
    let whole = from_utf16(utf16(text));
    (whole.len() < text.len()).then_some(whole)
}

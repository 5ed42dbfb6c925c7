//! Positions in a string. We store UTF-8, but Python counts characters and Java counts UTF-16 units.
//!
//! Going from one count to another takes a walk over the text. A long text keeps landmarks, so that
//! the walk starts near its end, and a loop over `s[i]` is not quadratic.

use super::surrogates::surrogate_of;

const BYTES_BETWEEN_LANDMARKS: usize = 32;

/// A place between two characters, told by how much lies before it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub bytes: usize,
    pub characters: usize,
    pub units: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Measure {
    Bytes,
    Characters,
    Units,
}

/// In order. They reach as far as the text has been asked about.
#[derive(Default)]
pub(super) struct Landmarks(Vec<Place>);

impl Place {
    fn by(self, measure: Measure) -> usize {
        match measure {
            Measure::Bytes => self.bytes,
            Measure::Characters => self.characters,
            Measure::Units => self.units,
        }
    }

    /// The last place of `text`, from this one on, that has at most `count` before it.
    pub(super) fn advanced(mut self, text: &str, measure: Measure, count: usize) -> Place {
        for character in text[self.bytes..].chars() {
            let units = if surrogate_of(character).is_some() { 1 } else { character.len_utf16() };
            let next = Place {
                bytes: self.bytes + character.len_utf8(),
                characters: self.characters + 1,
                units: self.units + units,
            };
            if next.by(measure) > count {
                break;
            }
            self = next;
        }
        self
    }
}

impl Landmarks {
    /// The last one in `text` that has at most `count` before it. Texts that share their landmarks
    /// differ only in how far they go.
    pub fn before(&mut self, text: &str, measure: Measure, count: usize) -> Place {
        let mut last = self.0.last().copied().unwrap_or_default();
        while last.by(measure) < count && last.bytes + BYTES_BETWEEN_LANDMARKS <= text.len() {
            last = last.advanced(text, Measure::Bytes, last.bytes + BYTES_BETWEEN_LANDMARKS);
            self.0.push(last);
        }
        let passed = self.0.partition_point(|it| it.by(measure) <= count && it.bytes <= text.len());
        self.0[..passed].last().copied().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::value::Str;
    use crate::lang::value::surrogates::{char_of_unit, utf16};

    #[test]
    fn a_place_is_where_counting_from_the_start_finds_it() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut strings = vec![Str::new("")];
        for _ in 0..600 {
            let next = ['a', 'é', '数', '😀', char_of_unit(0xd83d)][random.usize(..5)];
            strings.push(Str::joined(&strings[strings.len() - 1], &next.to_string().into()));
            let text = &strings[random.usize(..strings.len())];
            let ends = text.char_indices().map(|(at, _)| at).chain([text.len()]);
            let ends: Vec<_> = ends.collect();
            let characters = random.usize(..ends.len());
            let bytes = ends[characters];
            let place = Place { bytes, characters, units: utf16(&text[..bytes]).count() };
            for measure in [Measure::Units, Measure::Bytes, Measure::Characters] {
                assert_eq!(text.place(measure, place.by(measure)), place);
            }
            assert_eq!(text.end().units, utf16(text).count());
        }
    }
}

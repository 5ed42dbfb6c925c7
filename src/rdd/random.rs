//! Spark's quick random numbers, so that a seed gives the sample that it gives there.

use crate::lang::jvm::hash::{finish, mix};

/// Marsaglia's xorshift generator. The field is its state.
pub struct XorShift(pub i64);

impl XorShift {
    /// The seed is hashed first, since nearby seeds would give similar numbers.
    pub fn new(seed: i64) -> XorShift {
        let words = [(seed >> 32) as i32, seed as i32].map(i32::swap_bytes);
        let hash = |start: i32| finish(words.into_iter().fold(start, mix), 8);
        let low = hash(0x3c07_4a61);
        XorShift((i64::from(hash(low)) << 32) | i64::from(low as u32))
    }

    /// From 0 up to but not including 1.
    pub fn next_double(&mut self) -> f64 {
        ((self.next_bits(26) << 27) + self.next_bits(27)) as f64 / (1i64 << 53) as f64
    }

    /// From 0 up to but not including `bound`.
    pub fn next_below(&mut self, bound: u32) -> u32 {
        let (bits, bound) = (self.next_bits(31), i64::from(bound));
        (if bound.count_ones() == 1 { (bound * bits) >> 31 } else { bits % bound }) as u32
    }

    fn next_bits(&mut self, bits: u32) -> i64 {
        self.0 ^= self.0 << 21;
        self.0 ^= (self.0 as u64 >> 35) as i64;
        self.0 ^= self.0 << 4;
        self.0 & ((1 << bits) - 1)
    }
}

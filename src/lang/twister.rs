//! The Mersenne Twister, MT19937, which Python's `random` and SQL's `uuid` draw from. Its state is
//! 624 words and then how many of them have been used. They are values, so that a script can hold them.

use super::value::Value;

pub const WORDS: usize = 624;

pub struct Twister<'a>(pub &'a mut [Value]);

impl Twister<'_> {
    pub fn state(key: &[u32]) -> Vec<Value> {
        seeded(key).into_iter().chain([WORDS as u32]).map(|word| Value::Long(word.into())).collect()
    }

    #[inline(always)]
    fn at(&self, index: usize) -> u32 {
        self.0[index].as_long().unwrap_or_default() as u32
    }

    #[inline(never)]
    fn twist(&mut self) {
        for index in 0..WORDS {
            let joined = self.at(index) & 1 << 31 | self.at((index + 1) % WORDS) & !(1 << 31);
            let word =
                self.at((index + 397) % WORDS) ^ (joined >> 1) ^ ((joined & 1) * 0x9908_b0df);
            self.0[index].set(Value::Long(word.into()));
        }
    }

    /// From 0 up to 1, in 53 bits.
    pub fn fraction(&mut self) -> f64 {
        let bits = u64::from(self.word() >> 5) << 26 | u64::from(self.word() >> 6);
        bits as f64 / (1_u64 << 53) as f64
    }

    pub fn word(&mut self) -> u32 {
        let mut used = self.at(WORDS) as usize;
        if used >= WORDS {
            self.twist();
            used = 0;
        }
        self.0[WORDS].set(Value::Long(used as i64 + 1));
        let mut word = self.at(used);
        word ^= word >> 11;
        word ^= word << 7 & 0x9d2c_5680;
        word ^= word << 15 & 0xefc6_0000;
        word ^ word >> 18
    }
}

/// Matsumoto and Nishimura's seeding from a key of any length.
fn seeded(key: &[u32]) -> [u32; WORDS] {
    let spread = |word: u32, factor: u32| (word ^ word >> 30).wrapping_mul(factor);
    let mut state = [19_650_218; WORDS];
    for index in 1..WORDS {
        state[index] = spread(state[index - 1], 1_812_433_253).wrapping_add(index as u32);
    }
    let keyed = WORDS.max(key.len());
    for (round, index) in (1..WORDS).cycle().take(keyed + WORDS - 1).enumerate() {
        let mixed = |factor| state[index] ^ spread(state[index - 1], factor);
        let position = round % key.len();
        state[index] = match round < keyed {
            true => mixed(1_664_525).wrapping_add(key[position]).wrapping_add(position as u32),
            false => mixed(1_566_083_941).wrapping_sub(index as u32),
        };
        if index == WORDS - 1 {
            state[0] = state[index];
        }
    }
    state[0] = 1 << 31;
    state
}

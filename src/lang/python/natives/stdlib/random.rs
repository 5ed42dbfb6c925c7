//! The Mersenne Twister, MT19937. Its state is a Python list, so that it travels with its `Random`:
//! 624 words, then how many of them have been used.

use num_bigint::{BigInt, BigUint};
use num_traits::{ToPrimitive, Zero};
use sha2::{Digest, Sha512};

use crate::lang::python::{Number, from_big, plain};
use crate::lang::value::Value;
use crate::lang::vm::{Natives, Outcome, Vm};

const WORDS: usize = 624;

pub(super) fn register(natives: &mut Natives) {
    natives.add("random._seeded", |_, args| {
        let key = match plain(&args[0]) {
            Value::Str(text) => BigUint::from_bytes_be(
                &[text.as_bytes(), &Sha512::digest(text.as_bytes())].concat(),
            ),
            number => whole(&number).into_parts().1,
        };
        let key = if key.is_zero() { vec![0] } else { key.to_u32_digits() };
        let state = seeded(&key).into_iter().chain([WORDS as u32]);
        Ok(Value::array(state.map(|word| Value::Long(word.into())).collect()))
    });
    natives.add("random.Random.random", |vm, args| {
        draw(vm, &args[0], |twister| {
            let bits = u64::from(twister.word() >> 5) << 26 | u64::from(twister.word() >> 6);
            Value::Double(bits as f64 / (1_u64 << 53) as f64)
        })
    });
    natives.add("random.Random.getrandbits", |vm, args| {
        let Ok(count) = usize::try_from(vm.index(&args[1])?) else {
            return Err(vm.raise("ValueError", "number of bits must be non-negative"));
        };
        vm.require_room(count, 1)?;
        draw(vm, &args[0], |twister| from_big(twister.bits(count as u64)))
    });
    natives.add("random.Random._randbelow", |vm, args| {
        draw(vm, &args[0], |twister| match args[1].as_long().and_then(|n| n.to_u32()) {
            Some(limit @ 1..) => loop {
                let drawn = twister.word() >> limit.leading_zeros();
                if drawn < limit {
                    break Value::Long(drawn.into());
                }
            },
            _ => {
                let limit = whole(&args[1]).max(1.into());
                let mut draws = std::iter::repeat_with(|| twister.bits(limit.bits()));
                from_big(draws.find(|drawn| *drawn < limit).unwrap_or_default())
            }
        })
    });
}

fn whole(number: &Value) -> BigInt {
    Number::of(number).and_then(|it| it.as_big()).unwrap_or_default()
}

fn draw(vm: &mut Vm, random: &Value, make: impl FnOnce(&mut Twister) -> Value) -> Outcome<Value> {
    match vm.attribute(random, "_words")? {
        Value::Array(state) if state.items.borrow().len() == WORDS + 1 => {
            Ok(make(&mut Twister(&mut state.items.borrow_mut())))
        }
        _ => Err(vm.raise("ValueError", "state vector is the wrong size")),
    }
}

struct Twister<'a>(&'a mut [Value]);

impl Twister<'_> {
    fn at(&self, index: usize) -> u32 {
        self.0[index].as_long().unwrap_or_default() as u32
    }

    fn twist(&mut self) {
        for index in 0..WORDS {
            let joined = self.at(index) & 1 << 31 | self.at((index + 1) % WORDS) & !(1 << 31);
            let word =
                self.at((index + 397) % WORDS) ^ (joined >> 1) ^ ((joined & 1) * 0x9908_b0df);
            self.0[index] = Value::Long(word.into());
        }
    }

    fn word(&mut self) -> u32 {
        let mut used = self.at(WORDS) as usize;
        if used >= WORDS {
            self.twist();
            used = 0;
        }
        self.0[WORDS] = Value::Long(used as i64 + 1);
        let mut word = self.at(used);
        word ^= word >> 11;
        word ^= word << 7 & 0x9d2c_5680;
        word ^= word << 15 & 0xefc6_0000;
        word ^ word >> 18
    }

    /// The lowest word is drawn first, and the highest gives its upper bits.
    fn bits(&mut self, count: u64) -> BigInt {
        let words = (0..count).step_by(32).map(|done| self.word() >> (32 - (count - done).min(32)));
        BigUint::new(words.collect()).into()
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

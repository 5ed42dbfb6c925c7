//! The natives of `random`. A generator's state is a Python list, so that it travels with its `Random`.

use num_bigint::{BigInt, BigUint};
use num_traits::{ToPrimitive, Zero};
use sha2::{Digest, Sha512};

use crate::lang::python::{Number, from_big, plain};
use crate::lang::twister::{Twister, WORDS};
use crate::lang::value::Value;
use crate::lang::vm::{Natives, Outcome, Vm};

pub(super) fn register(natives: &mut Natives) {
    natives.add("random._seeded", |_, args| {
        let key = match plain(&args[0]) {
            Value::Str(text) => BigUint::from_bytes_be(
                &[text.as_bytes(), &Sha512::digest(text.as_bytes())].concat(),
            ),
            number => whole(&number).into_parts().1,
        };
        let key = if key.is_zero() { vec![0] } else { key.to_u32_digits() };
        Ok(Value::array(Twister::state(&key)))
    });
    natives.add("random.Random.random", |vm, args| {
        draw(vm, &args[0], |twister| Value::Double(twister.fraction()))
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

impl Twister<'_> {
    /// The lowest word is drawn first, and the highest gives its upper bits.
    fn bits(&mut self, count: u64) -> BigInt {
        let words = (0..count).step_by(32).map(|done| self.word() >> (32 - (count - done).min(32)));
        BigUint::new(words.collect()).into()
    }
}

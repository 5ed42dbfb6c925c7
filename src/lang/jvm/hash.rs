//! `hashCode` and `##`.

use std::cell::Cell;

use num_traits::ToPrimitive;

use crate::lang::bytecode::selector;
use crate::lang::value::surrogates::utf16;
use crate::lang::value::{Str, Value};
use crate::lang::vm::{Outcome, Vm};

impl Vm {
    /// `hashCode`, with 0 for null.
    #[inline(always)]
    pub fn hash_code(&mut self, value: &Value) -> Outcome<i32> {
        match value {
            Value::Int(n) => Ok(*n),
            Value::Str(text) => Ok(string_hash(text)),
            _ => self.hash_any(value),
        }
    }

    #[inline(never)]
    fn hash_any(&mut self, value: &Value) -> Outcome<i32> {
        match value {
            Value::Object(object) if self.overrides(object, selector::HASH_CODE) => {
                let hash = self.invoke(value, selector::HASH_CODE, [])?;
                self.int(&hash)
            }
            _ => self.default_hash_code(value),
        }
    }

    /// `hashCode` as it is when no class overrides it.
    pub fn default_hash_code(&mut self, value: &Value) -> Outcome<i32> {
        Ok(match value {
            Value::Unit | Value::Null | Value::Cell(_) | Value::Table(_) => 0,
            Value::Bool(true) => 1231,
            Value::Bool(false) => 1237,
            Value::Char(n) => (*n).into(),
            Value::Byte(n) => (*n).into(),
            Value::Short(n) => (*n).into(),
            Value::Int(n) => *n,
            Value::Long(n) => long_hash(*n),
            Value::Float(x) => (if x.is_nan() { f32::NAN } else { *x }).to_bits() as i32,
            Value::Double(x) => {
                long_hash((if x.is_nan() { f64::NAN } else { *x }).to_bits() as i64)
            }
            Value::BigInt(n) => match n.to_i64() {
                Some(small) => self.element_hash(&Value::Long(small))?,
                None => big_integer_hash(n),
            },
            Value::Str(text) => string_hash(text),
            Value::Tuple(items) => {
                let digits = itoa::Buffer::new().format(items.len()).bytes().fold(TUPLE, add_byte);
                self.product_hash(digits, items)?
            }
            Value::Array(array) => self.identity(&array.identity),
            Value::Closure(closure) => avalanche(closure.function as i32) & i32::MAX,
            Value::Object(object) => match self.case_elements(object) {
                Some(elements) => {
                    let name = utf16_hash(self.class(object.class).simple_name());
                    self.product_hash(name, &elements)?
                }
                None => self.identity(&object.identity),
            },
        })
    }

    /// Scala's `##`: numbers that are `==` hash alike, whatever their types.
    #[inline(always)]
    pub fn element_hash(&mut self, value: &Value) -> Outcome<i32> {
        match *value {
            Value::Long(n) if i64::from(n as i32) == n => Ok(n as i32),
            Value::Float(x) => self.fraction_hash(x.into()),
            Value::Double(x) => self.fraction_hash(x),
            _ => self.hash_code(value),
        }
    }

    #[inline(never)]
    fn fraction_hash(&mut self, x: f64) -> Outcome<i32> {
        match x {
            _ if x as i64 as f64 == x => self.element_hash(&Value::Long(x as i64)),
            _ if f64::from(x as f32) == x => Ok((x as f32).to_bits() as i32),
            _ => self.hash_code(&Value::Double(x)),
        }
    }

    pub fn identity(&mut self, identity: &Cell<i32>) -> i32 {
        if identity.get() == 0 {
            identity.set(self.next_identity());
        }
        identity.get()
    }

    fn product_hash(&mut self, name: i32, elements: &[Value]) -> Outcome<i32> {
        if elements.is_empty() {
            return Ok(name);
        }
        self.nested(|vm| {
            let mut hash = mix(0xcafe_babe_u32 as i32, name);
            for element in elements {
                hash = mix(hash, vm.element_hash(element)?);
            }
            Ok(finish(hash, elements.len() as i32))
        })
    }
}

/// The hash of the string "Tuple".
const TUPLE: i32 = 81_172_392;

fn add_byte(hash: i32, byte: u8) -> i32 {
    hash.wrapping_mul(31).wrapping_add(byte.into())
}

#[inline(never)]
fn string_hash(text: &Str) -> i32 {
    match text.in_word() {
        _ if !text.is_ascii() => utf16_hash(text),
        // Zeros at the start add nothing.
        Some((bytes, length)) => hash_eight_bytes(bytes << 8 << (8 * (7 - length))),
        None => text.bytes().fold(0, add_byte),
    }
}

/// `add_byte` for each byte, from the lowest up. It adds neighbours, then pairs, then halves.
fn hash_eight_bytes(bytes: u64) -> i32 {
    let add = |lanes: u64, mask: u64, bits: u32, factor: u64| {
        (lanes & mask) * factor + (lanes >> bits & mask)
    };
    let pairs = add(bytes, 0x00ff_00ff_00ff_00ff, 8, 31);
    let halves = add(pairs, 0x0000_ffff_0000_ffff, 16, 31 * 31);
    add(halves, 0xffff_ffff, 32, 31 * 31 * 31 * 31) as i32
}

fn utf16_hash(text: &str) -> i32 {
    utf16(text).fold(0, |hash, unit| hash.wrapping_mul(31).wrapping_add(unit.into()))
}

fn long_hash(n: i64) -> i32 {
    (n ^ (n >> 32)) as i32
}

fn big_integer_hash(n: &num_bigint::BigInt) -> i32 {
    let words = n.iter_u32_digits().rev();
    let hash = words.fold(0_i32, |hash, word| hash.wrapping_mul(31).wrapping_add(word as i32));
    if n.sign() == num_bigint::Sign::Minus { hash.wrapping_neg() } else { hash }
}

/// One round of Murmur3, which Scala uses for everything that has elements.
pub fn mix(hash: i32, word: i32) -> i32 {
    mix_last(hash, word).rotate_left(13).wrapping_mul(5).wrapping_add(0xe654_6b64_u32 as i32)
}

pub fn mix_last(hash: i32, word: i32) -> i32 {
    hash ^ word.wrapping_mul(0xcc9e_2d51_u32 as i32).rotate_left(15).wrapping_mul(0x1b87_3593)
}

pub fn finish(hash: i32, length: i32) -> i32 {
    avalanche(hash ^ length)
}

pub fn avalanche(hash: i32) -> i32 {
    let hash = hash as u32;
    let hash = (hash ^ (hash >> 16)).wrapping_mul(0x85eb_ca6b);
    let hash = (hash ^ (hash >> 13)).wrapping_mul(0xc2b2_ae35);
    (hash ^ (hash >> 16)) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_string_of_any_length_has_javas_hash() {
        assert_eq!(string_hash(&Str::new("Tuple")), TUPLE);
        let mut dice = fastrand::Rng::with_seed(1);
        for round in 0..2000 {
            let last = if round % 4 == 0 { 'é' } else { '\x7f' };
            let text: String = (0..round % 11).map(|_| dice.char('\0'..=last)).collect();
            assert_eq!(string_hash(&Str::new(&text)), utf16_hash(&text), "{text:?}");
        }
    }
}

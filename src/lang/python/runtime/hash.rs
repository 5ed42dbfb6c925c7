//! `hash()`, to the bit as CPython gives it with `PYTHONHASHSEED=0`.
//!
//! PySpark places a key by this number, and a set is ordered by it.

use std::hash::Hasher;

use num_traits::{Signed, ToPrimitive};
use siphasher::sip::SipHasher13;

use super::comparison::is_record;
use super::{Number, plain};
use crate::lang::value::{Str, TableKind, Value};
use crate::lang::vm::{Outcome, Vm};

/// Numbers hash modulo this prime, so that equal ones of different types hash alike.
const MODULUS: u64 = (1 << 61) - 1;

impl Vm {
    #[inline]
    pub fn python_hash(&mut self, value: &Value) -> Outcome<i64> {
        self.hash_with(value, string_hash)
    }

    /// PySpark's `hash`, under which `None` is the same in every process, also inside a tuple.
    pub fn portable_hash(&mut self, key: &Value) -> Outcome<i64> {
        match plain(key) {
            Value::Null => Ok(0),
            Value::Tuple(items) => {
                let mixed = items.iter().try_fold(0x345678_i64, |hash, item| {
                    let item = self.nested(|vm| vm.portable_hash(item))?;
                    Ok((hash ^ item).wrapping_mul(1000003) & i64::MAX)
                })?;
                Ok(mixed ^ items.len() as i64)
            }
            _ => self.python_hash(key),
        }
    }

    /// For a dict, whose order does not depend on it. Strings take a faster function.
    #[inline(always)]
    pub(super) fn quick_hash(&mut self, value: &Value) -> Outcome<i64> {
        match value {
            Value::Str(text) => Ok(quick_string_hash(text)),
            Value::Long(n) => Ok(never_minus_one(int_hash(*n))),
            _ => self.hash_with(value, quick_string_hash),
        }
    }

    pub(in crate::lang::python) fn inherent_hash(&mut self, value: &Value) -> Outcome<i64> {
        self.hash_plain(&plain(value), string_hash).map(never_minus_one)
    }

    #[inline]
    fn hash_with(&mut self, value: &Value, of_string: fn(&Str) -> i64) -> Outcome<i64> {
        Ok(never_minus_one(match value {
            Value::Str(text) => of_string(text),
            Value::Long(n) => int_hash(*n),
            Value::Object(_) => match self.special(value, "__hash__")? {
                Some(Value::Null) => return Err(self.type_error(value, "unhashable type: '{}'")),
                Some(method) => match self.call(&method, [value.clone()])? {
                    Value::Long(hash) => hash,
                    other => self.inherent_hash(&other)?,
                },
                None => self.hash_plain(&plain(value), of_string)?,
            },
            _ => self.hash_plain(value, of_string)?,
        }))
    }

    fn hash_plain(&mut self, value: &Value, of_string: fn(&Str) -> i64) -> Outcome<i64> {
        Ok(match value {
            Value::Str(text) => of_string(text),
            Value::Tuple(items) => self.tuple_hash(items, of_string)?,
            Value::Table(table) if table.kind == TableKind::FrozenSet => {
                frozen_set_hash(table.iter().map(|entry| entry.hash as u64), table.len())
            }
            Value::Array(_) | Value::Table(_) => {
                return Err(self.type_error(value, "unhashable type: '{}'"));
            }
            Value::Object(object) if is_record(object) => {
                let fields = object.fields.borrow().clone();
                self.tuple_hash(&fields, of_string)?
            }
            Value::Object(_) => self.python_id(value),
            Value::Closure(closure) => closure.function.into(),
            _ => match Number::of(value) {
                Some(Number::Int(n)) => int_hash(n),
                Some(Number::Big(n)) => {
                    let residue = (n.magnitude() % MODULUS).to_i64().unwrap_or_default();
                    if n.is_negative() { -residue } else { residue }
                }
                Some(Number::Float(x)) => float_hash(x),
                None => 0xfca8_6420,
            },
        })
    }

    /// A round of xxHash for each item.
    fn tuple_hash(&mut self, items: &[Value], of_string: fn(&Str) -> i64) -> Outcome<i64> {
        const PRIMES: [u64; 3] = [11400714785074694791, 14029467366897019727, 2870177450012600261];
        let mut state = PRIMES[2];
        for item in items {
            let lane = self.nested(|vm| vm.hash_with(item, of_string))? as u64;
            state = state.wrapping_add(lane.wrapping_mul(PRIMES[1]));
            state = state.rotate_left(31).wrapping_mul(PRIMES[0]);
        }
        Ok(state.wrapping_add(items.len() as u64 ^ PRIMES[2] ^ 3527539) as i64)
    }

    /// `id()`. It looks like an address, but every run has the same.
    pub(in crate::lang::python) fn python_id(&mut self, value: &Value) -> i64 {
        const HEAP: i64 = 0x7f00_0000_0000;
        let identity = match value {
            Value::Object(object) => &object.identity,
            Value::Array(list) => &list.identity,
            Value::Closure(closure) => return HEAP + i64::from(closure.function) * 16,
            _ => {
                return value
                    .address()
                    .map_or_else(|| self.quick_hash(value).unwrap_or(0), |_| HEAP);
            }
        };
        if identity.get() == 0 {
            identity.set(self.next_identity());
        }
        HEAP + i64::from(identity.get()) * 16
    }
}

/// CPython keeps -1 to signal an error.
#[inline]
fn never_minus_one(hash: i64) -> i64 {
    if hash == -1 { -2 } else { hash }
}

#[inline]
fn int_hash(n: i64) -> i64 {
    if n.unsigned_abs() < MODULUS { n } else { n % MODULUS as i64 }
}

fn float_hash(x: f64) -> i64 {
    if !x.is_finite() {
        return if x.is_nan() { 0 } else { 314159 * x.signum() as i64 };
    }
    let (fraction, exponent) = libm::frexp(x.abs());
    let mantissa = libm::ldexp(fraction, 53) as u128;
    let residue = ((mantissa << (exponent - 53).rem_euclid(61)) % u128::from(MODULUS)) as i64;
    if x < 0.0 { -residue } else { residue }
}

#[inline(always)]
pub(super) fn quick_string_hash(text: &Str) -> i64 {
    text.quick_hash().into()
}

/// CPython hashes a string as it stores it: in one, two or four bytes for each character.
fn string_hash(text: &Str) -> i64 {
    if text.is_empty() {
        return 0;
    }
    let mut hasher = SipHasher13::new_with_keys(0, 0);
    if text.is_ascii() {
        hasher.write(text.as_bytes());
    } else {
        let width = match text.chars().max().map_or(0, u32::from) {
            ..=0xff => 1,
            0x100..=0xffff => 2,
            _ => 4,
        };
        text.chars().for_each(|it| hasher.write(&u32::from(it).to_le_bytes()[..width]));
    }
    hasher.finish() as i64
}

fn frozen_set_hash(hashes: impl Iterator<Item = u64>, size: usize) -> i64 {
    let spread = |hash: u64| (hash ^ 89869747 ^ (hash << 16)).wrapping_mul(3644798167);
    let mixed = hashes.fold((size as u64 + 1).wrapping_mul(1927868237), |all, it| all ^ spread(it));
    (mixed ^ (mixed >> 11) ^ (mixed >> 25)).wrapping_mul(69069).wrapping_add(907133923) as i64
}

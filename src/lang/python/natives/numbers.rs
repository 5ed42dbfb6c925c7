//! Making and rounding an `int` or a `float`.

use std::slice;

use num_bigint::BigInt;
use num_traits::{FromPrimitive, Signed};

use super::super::{Number, from_big, plain};
use super::instance_of;
use crate::lang::value::Value;
use crate::lang::vm::{Natives, Outcome, Vm};

/// CPython's limit, since reading digits takes quadratic time.
const MAX_DIGITS: usize = 4300;

pub(super) fn register(natives: &mut Natives) {
    natives.add("builtins.bool.__new__", |vm, args| vm.truth(&args[1]).map(Value::Bool));
    natives.add("builtins.int.__new__", |vm, args| {
        let number = to_int(vm, &args[1], &args[2])?;
        instance_of(vm, &args[0], number)
    });
    natives.add("builtins.float.__new__", |vm, args| {
        let number = to_float(vm, &args[1])?;
        instance_of(vm, &args[0], Value::Double(number))
    });
    natives.add("builtins.abs", |vm, args| match Number::of(&plain(&args[0])) {
        Some(Number::Int(n)) if n != i64::MIN => Ok(Value::Long(n.abs())),
        Some(Number::Float(x)) => Ok(Value::Double(x.abs())),
        Some(number) => Ok(from_big(number.as_big().unwrap_or_default().abs())),
        None => {
            let answer = vm.call_special("__abs__", args)?;
            answer.ok_or_else(|| vm.type_error(&args[0], "bad operand type for abs(): '{}'"))
        }
    });
    natives.add("builtins._round_float", |vm, args| {
        let x = to_float(vm, &args[0])?;
        if args[1].is_null() {
            return truncate(vm, x.round_ties_even());
        }
        // Printing rounds the exact binary value, which scaling by a power of ten would not.
        Ok(Value::Double(match vm.index(&args[1])? {
            digits @ 0..400 => format!("{x:.*}", digits as usize).parse().unwrap_or(x),
            400.. => x,
            digits => {
                let unit = libm::pow(10.0, -(digits.max(-308) as f64));
                (x / unit).round_ties_even() * unit
            }
        }))
    });
    natives.add("builtins._index", |vm, args| match plain(&args[0]) {
        big @ Value::BigInt(_) => Ok(big),
        _ => vm.index(&args[0]).map(Value::Long),
    });
}

pub fn to_int(vm: &mut Vm, value: &Value, base: &Value) -> Outcome<Value> {
    if let Some(number) = vm.call_special("__int__", slice::from_ref(value))? {
        return Ok(number);
    }
    let text = match (plain(value), Number::of(&plain(value))) {
        (Value::Str(text), _) => text,
        _ if !base.is_null() => {
            return Err(vm.raise("TypeError", "int() can't convert non-string with explicit base"));
        }
        (_, Some(Number::Int(n))) => return Ok(Value::Long(n)),
        (_, Some(Number::Float(x))) => return truncate(vm, x),
        (big, Some(_)) => return Ok(big),
        _ => {
            let message =
                "int() argument must be a string, a bytes-like object or a real number, not '{}'";
            return Err(vm.type_error(value, message));
        }
    };
    let base = if base.is_null() { 10 } else { vm.index(base)? };
    if base != 0 && !(2..=36).contains(&base) {
        return Err(vm.raise("ValueError", "int() base must be >= 2 and <= 36, or 0"));
    } else if text.len() > MAX_DIGITS && base == 10 {
        let message =
            format!("Exceeds the limit ({MAX_DIGITS} digits) for integer string conversion");
        return Err(vm.raise("ValueError", message));
    }
    parse_int(text.trim(), base as u32).ok_or_else(|| {
        let quoted = vm.repr(value).unwrap_or_default();
        vm.raise("ValueError", format!("invalid literal for int() with base {base}: {quoted}"))
    })
}

fn parse_int(text: &str, base: u32) -> Option<Value> {
    if let (10, Ok(small)) = (base, text.parse()) {
        return Some(Value::Long(small));
    }
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text).to_ascii_lowercase();
    let prefixed = |(prefix, radix)| {
        Some((digits.strip_prefix(prefix).filter(|_| base == radix || base == 0)?, radix))
    };
    let bare = (&*digits, if base == 0 { 10 } else { base });
    let (digits, radix) =
        [("0x", 16), ("0o", 8), ("0b", 2)].into_iter().find_map(prefixed).unwrap_or(bare);
    let is_group = |group: &str| !group.is_empty() && group.chars().all(|it| it.is_digit(radix));
    let magnitude = BigInt::parse_bytes(digits.as_bytes(), radix)
        .filter(|_| digits.split('_').all(is_group))?;
    Some(from_big(if text.starts_with('-') { -magnitude } else { magnitude }))
}

pub(super) fn truncate(vm: &mut Vm, x: f64) -> Outcome<Value> {
    match x {
        _ if x.abs() < 9e18 => Ok(Value::Long(x as i64)),
        _ if x.is_nan() => Err(vm.raise("ValueError", "cannot convert float NaN to integer")),
        _ => BigInt::from_f64(x)
            .map(from_big)
            .ok_or_else(|| vm.raise("OverflowError", "cannot convert float infinity to integer")),
    }
}

pub fn to_float(vm: &mut Vm, value: &Value) -> Outcome<f64> {
    let converted = vm.call_special("__float__", slice::from_ref(value))?;
    match plain(converted.as_ref().unwrap_or(value)) {
        Value::Str(text) => {
            let parsed = text.trim().parse().or_else(|_| text.trim().replace('_', "").parse());
            parsed.map_err(|_| {
                let quoted = vm.repr(value).unwrap_or_default();
                vm.raise("ValueError", format!("could not convert string to float: {quoted}"))
            })
        }
        other => match Number::of(&other) {
            Some(number) => vm.float_of(&number),
            None => Err(vm
                .type_error(value, "float() argument must be a string or a real number, not '{}'")),
        },
    }
}

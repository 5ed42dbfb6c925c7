//! `math`. As in CPython, the platform's C library computes the functions where there is one.

use std::slice;

use num_traits::Signed;

use crate::lang::python::natives::numbers::truncate;
use crate::lang::python::{Number, from_big, plain};
use crate::lang::value::Value;
use crate::lang::vm::{Interrupt, Natives, Outcome, Vm};

pub(super) fn register(natives: &mut Natives) {
    macro_rules! functions {
        ($apply:ident: $($name:literal $function:expr),*) => {$(
            natives.add(concat!("python.math.", $name), |vm, args| $apply(vm, args, $function));
        )*};
    }
    functions!(bounded: "sqrt" f64::sqrt, "cbrt" f64::cbrt, "fabs" f64::abs, "log1p" f64::ln_1p,
        "sin" f64::sin, "cos" f64::cos, "tan" f64::tan, "tanh" f64::tanh,
        "asin" f64::asin, "acos" f64::acos, "atan" f64::atan,
        "asinh" libm::asinh, "acosh" libm::acosh, "atanh" libm::atanh,
        "erf" libm::erf, "erfc" libm::erfc);
    functions!(growing: "exp" f64::exp, "exp2" f64::exp2, "expm1" f64::exp_m1,
        "sinh" f64::sinh, "cosh" f64::cosh, "gamma" libm::tgamma, "lgamma" libm::lgamma);
    functions!(of_two: "pow" f64::powf, "atan2" f64::atan2, "fmod" libm::fmod,
        "remainder" libm::remainder, "copysign" f64::copysign, "nextafter" libm::nextafter);
    functions!(test: "isnan" f64::is_nan, "isinf" f64::is_infinite, "isfinite" f64::is_finite);

    natives.add("python.math.floor", |vm, args| round(vm, args, "__floor__", f64::floor));
    natives.add("python.math.ceil", |vm, args| round(vm, args, "__ceil__", f64::ceil));
    natives.add("python.math.trunc", |vm, args| round(vm, args, "__trunc__", f64::trunc));
    natives
        .add("python.math.log2", |vm, args| logarithm(vm, &args[0], f64::log2).map(Value::Double));
    natives.add("python.math.log10", |vm, args| {
        logarithm(vm, &args[0], f64::log10).map(Value::Double)
    });
    natives.add("python.math.log", |vm, args| {
        let natural = logarithm(vm, &args[0], f64::ln)?;
        match if args[1].is_null() { 1.0 } else { logarithm(vm, &args[1], f64::ln)? } {
            0.0 => Err(vm.raise("ZeroDivisionError", "float division by zero")),
            of_base => Ok(Value::Double(natural / of_base)),
        }
    });
    natives.add("python.math.frexp", |vm, args| {
        let (fraction, exponent) = libm::frexp(real(vm, &args[0])?);
        Ok(Value::pair(Value::Double(fraction), Value::Long(exponent.into())))
    });
    natives.add("python.math.ldexp", |vm, args| {
        let (x, exponent) = (real(vm, &args[0])?, vm.index(&args[1])?.clamp(-9999, 9999));
        checked(vm, &[x], libm::ldexp(x, exponent as i32), true)
    });
    natives.add("python.math.fsum", |vm, args| Ok(Value::Double(exact_sum(&reals(vm, &args[0])?))));
    natives.add("python.math.hypot", |vm, args| Ok(Value::Double(norm(&reals(vm, &args[0])?))));
    natives.add("python.math.isqrt", |vm, args| {
        match Number::of(&args[0]).and_then(|it| it.as_big()) {
            Some(n) if n.is_negative() => {
                Err(vm.raise("ValueError", "isqrt() argument must be nonnegative"))
            }
            Some(n) => Ok(from_big(n.sqrt())),
            None => vm.index(&args[0]).map(|n| Value::Long(n.max(0).isqrt())),
        }
    });
}

fn real(vm: &mut Vm, value: &Value) -> Outcome<f64> {
    let converted = vm.call_special("__float__", slice::from_ref(value))?;
    match Number::of(&plain(converted.as_ref().unwrap_or(value))) {
        Some(number) => vm.float_of(&number),
        None => Err(vm.type_error(value, "must be real number, not {}")),
    }
}

fn reals(vm: &mut Vm, values: &Value) -> Outcome<Vec<f64>> {
    vm.items_of(values)?.iter().map(|value| real(vm, value)).collect()
}

fn domain_error(vm: &mut Vm) -> Interrupt {
    vm.raise("ValueError", "math domain error")
}

/// An infinite result is an overflow if the function `grows`, and otherwise a pole.
fn checked(vm: &mut Vm, arguments: &[f64], result: f64, grows: bool) -> Outcome<Value> {
    let is_new_infinity = result.is_infinite() && arguments.iter().all(|x| x.is_finite());
    if is_new_infinity && grows {
        Err(vm.raise("OverflowError", "math range error"))
    } else if is_new_infinity || result.is_nan() && !arguments.iter().any(|x| x.is_nan()) {
        Err(domain_error(vm))
    } else {
        Ok(Value::Double(result))
    }
}

fn bounded(vm: &mut Vm, args: &[Value], function: fn(f64) -> f64) -> Outcome<Value> {
    real(vm, &args[0]).and_then(|x| checked(vm, &[x], function(x), false))
}

fn growing(vm: &mut Vm, args: &[Value], function: fn(f64) -> f64) -> Outcome<Value> {
    real(vm, &args[0]).and_then(|x| checked(vm, &[x], function(x), x != 0.0))
}

fn of_two(vm: &mut Vm, args: &[Value], function: fn(f64, f64) -> f64) -> Outcome<Value> {
    let (x, y) = (real(vm, &args[0])?, real(vm, &args[1])?);
    checked(vm, &[x, y], function(x, y), x != 0.0)
}

fn test(vm: &mut Vm, args: &[Value], holds: fn(f64) -> bool) -> Outcome<Value> {
    real(vm, &args[0]).map(|x| Value::Bool(holds(x)))
}

fn round(vm: &mut Vm, args: &[Value], method: &str, function: fn(f64) -> f64) -> Outcome<Value> {
    match vm.call_special(method, args)? {
        Some(rounded) => Ok(rounded),
        None if matches!(args[0], Value::Long(_) | Value::BigInt(_)) => Ok(args[0].clone()),
        None => real(vm, &args[0]).and_then(|x| truncate(vm, function(x))),
    }
}

fn logarithm(vm: &mut Vm, value: &Value, function: fn(f64) -> f64) -> Outcome<f64> {
    // An integer may be too large for a float.
    if let Value::BigInt(n) = value
        && n.is_positive()
        && n.bits() > 1000
    {
        let leading = Number::Big((&**n >> (n.bits() - 64)).into()).as_float();
        return Ok(function(libm::ldexp(leading, -64)) + function(2.0) * n.bits() as f64);
    }
    match real(vm, value)? {
        ..=0.0 => Err(domain_error(vm)),
        x => Ok(function(x)),
    }
}

/// The rounded sum, and what the rounding lost.
fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let (large, small) = if a.abs() < b.abs() { (b, a) } else { (a, b) };
    (large + small, small - (large + small - large))
}

/// Shewchuk's method: the running total is a list of floats that do not overlap, smallest first.
fn exact_sum(terms: &[f64]) -> f64 {
    let rough: f64 = terms.iter().sum();
    if !rough.is_finite() {
        return rough;
    }
    let mut parts: Vec<f64> = Vec::new();
    for &(mut carry) in terms {
        parts.retain_mut(|part| {
            (carry, *part) = two_sum(carry, *part);
            *part != 0.0
        });
        parts.push(carry);
    }
    let (mut total, mut lost) = (0.0, 0.0);
    while lost == 0.0
        && let Some(part) = parts.pop()
    {
        (total, lost) = two_sum(total, part);
    }
    // What is left decides a tie.
    let leans_on = parts.last().is_some_and(|rest| rest.signum() == lost.signum());
    if leans_on && total + 2.0 * lost - total == 2.0 * lost { total + 2.0 * lost } else { total }
}

/// A square root, corrected once by how far its square is from the exact sum of squares.
fn norm(coordinates: &[f64]) -> f64 {
    let largest = coordinates.iter().fold(0.0, |most, x| x.abs().max(most));
    if largest.is_infinite() {
        return largest;
    }
    let exponent = libm::frexp(largest).1;
    let square = |x: f64| [x * x, libm::fma(x, x, -(x * x))];
    let mut terms: Vec<f64> =
        coordinates.iter().flat_map(|x| square(libm::ldexp(*x, -exponent))).collect();
    let root = exact_sum(&terms).sqrt();
    terms.extend(square(root).map(|part| -part));
    if root == 0.0 { 0.0 } else { libm::ldexp(root + exact_sum(&terms) / (2.0 * root), exponent) }
}

//! Reading numbers from text, with Java's rules and complaints.

use std::str::FromStr;

use super::string::trim;
use crate::lang::value::Value;
use crate::lang::vm::{Interrupt, Natives, Outcome, Vm};

pub fn register(natives: &mut Natives) {
    natives.add("Integer.parseInt/2", |vm, args| {
        whole(vm, args, |text, radix| i32::from_str_radix(text, radix).ok().map(Value::Int))
    });
    natives.add("Long.parseLong/2", |vm, args| {
        whole(vm, args, |text, radix| i64::from_str_radix(text, radix).ok().map(Value::Long))
    });
    natives.add("String.toDouble/0", |vm, args| floating(vm, &args[0]).map(Value::Double));
    natives.add("String.toFloat/0", |vm, args| floating(vm, &args[0]).map(Value::Float));
}

const MALFORMED: &str = "java.lang.NumberFormatException";

/// The arguments are the text and the radix.
pub fn whole(vm: &mut Vm, args: &[Value], parse: fn(&str, u32) -> Option<Value>) -> Outcome<Value> {
    if args[0].is_null() {
        return Err(vm.throw(MALFORMED, "Cannot parse null string"));
    }
    let (text, radix) = (vm.str(&args[0])?, vm.int(&args[1])?);
    if !(2..=36).contains(&radix) {
        return Err(vm.throw(MALFORMED, format!("radix {radix} is out of range")));
    }
    parse(text, radix as u32).ok_or_else(|| malformed(vm, text, radix))
}

fn floating<Number: FromStr>(vm: &mut Vm, text: &Value) -> Outcome<Number> {
    let text = trim(vm.str(text)?);
    if text.is_empty() {
        return Err(vm.throw(MALFORMED, "empty String"));
    }
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    // Rust also reads "inf" and "nan", in any case.
    let is_number = unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.');
    if is_number
        && unsigned.chars().take_while(|c| !c.is_alphabetic()).filter(|c| *c == '.').count() > 1
    {
        return Err(vm.throw(MALFORMED, "multiple points"));
    }
    let digits = match unsigned {
        "NaN" | "Infinity" => Some(text),
        _ => is_number.then(|| text.strip_suffix(['d', 'D', 'f', 'F']).unwrap_or(text)),
    };
    digits.and_then(|digits| digits.parse().ok()).ok_or_else(|| malformed(vm, text, 10))
}

fn malformed(vm: &mut Vm, text: &str, radix: i32) -> Interrupt {
    let base = if radix == 10 { String::new() } else { format!(" under radix {radix}") };
    vm.throw(MALFORMED, format!("For input string: \"{text}\"{base}"))
}

//! Conversions and functions of numbers and characters.
//!
//! The functions come from `libm`, so that every browser and the command line agree to the bit.

use crate::lang::bytecode::Primitive;
use crate::lang::value::Value;
use crate::lang::vm::{Natives, Outcome, Vm, convert};

pub fn register(natives: &mut Natives) {
    macro_rules! conversions {
        ($($name:ident)*) => {$(
            natives.add(concat!("Number.to", stringify!($name)), |_, args| {
                Ok(convert(&args[0], Primitive::$name))
            });
        )*};
    }
    macro_rules! functions {
        ($($name:ident($($index:literal),*))*) => {$(
            natives.add(concat!("math.", stringify!($name)), |vm, args| {
                Ok(Value::Double(libm::$name($(vm.double(&args[$index])?),*)))
            });
        )*};
    }
    conversions!(Byte Short Char Int Long Float Double);
    functions!(sqrt(0) cbrt(0) exp(0) expm1(0) log(0) log10(0) log1p(0) pow(0, 1) hypot(0, 1));
    functions!(sin(0) cos(0) tan(0) asin(0) acos(0) atan(0) atan2(0, 1) sinh(0) cosh(0) tanh(0));
    functions!(floor(0) ceil(0) rint(0));

    natives.add("math.round", round);
    natives.add("math.floorDiv", |vm, args| floor_division(vm, args).map(|(quotient, _)| quotient));
    natives.add("math.floorMod", |vm, args| floor_division(vm, args).map(|(_, modulus)| modulus));
    natives.add("math.addExact", |vm, args| exact(vm, args, i64::checked_add));
    natives.add("math.subtractExact", |vm, args| exact(vm, args, i64::checked_sub));
    natives.add("math.multiplyExact", |vm, args| exact(vm, args, i64::checked_mul));
    natives.add("Number.max", |vm, args| extreme(vm, args, true));
    natives.add("Number.min", |vm, args| extreme(vm, args, false));
    natives.add("Number.abs", |vm, args| unary(vm, args, i64::wrapping_abs, f64::abs));
    natives.add("Number.signum", |vm, args| {
        unary(vm, args, i64::signum, |x| if x == 0.0 { x } else { x.signum() })
    });
    natives.add("Number.unsigned", unsigned);
    register_characters(natives);
}

fn register_characters(natives: &mut Natives) {
    natives.add("Char.isLetter/0", |vm, args| test(vm, args, char::is_alphabetic));
    natives.add("Char.isDigit/0", |vm, args| test(vm, args, |c| c.is_ascii_digit()));
    natives.add("Char.isUpper/0", |vm, args| test(vm, args, char::is_uppercase));
    natives.add("Char.isLower/0", |vm, args| test(vm, args, char::is_lowercase));
    natives.add("Char.isWhitespace/0", |vm, args| {
        // Java leaves out the spaces that do not break a line.
        test(vm, args, |c| c.is_whitespace() && !"\u{85}\u{a0}\u{2007}\u{202f}".contains(c))
    });
    natives.add("Char.toUpper/0", |vm, args| change_case(vm, args, char::to_uppercase));
    natives.add("Char.toLower/0", |vm, args| change_case(vm, args, char::to_lowercase));
    natives.add("Character.digit/2", |vm, args| {
        let radix = vm.int(&args[1])?.clamp(2, 36) as u32;
        let digit = character(vm, &args[0])?.and_then(|c| c.to_digit(radix));
        Ok(Value::Int(digit.map_or(-1, |digit| digit as i32)))
    });
}

/// `number` as the widest type among `operands`.
fn widened(number: &Value, operands: &[Value]) -> Value {
    let primitive = |operand: &Value| match operand {
        Value::Byte(_) => Primitive::Byte,
        Value::Short(_) => Primitive::Short,
        Value::Char(_) => Primitive::Char,
        Value::Int(_) => Primitive::Int,
        Value::Long(_) => Primitive::Long,
        Value::Float(_) => Primitive::Float,
        _ => Primitive::Double,
    };
    convert(number, operands.iter().map(primitive).fold(Primitive::Byte, Primitive::max))
}

fn unary(
    vm: &mut Vm,
    args: &[Value],
    whole: fn(i64) -> i64,
    real: fn(f64) -> f64,
) -> Outcome<Value> {
    let result = match args[0].as_long() {
        Some(n) => Value::Long(whole(n)),
        None => Value::Double(real(vm.double(&args[0])?)),
    };
    Ok(widened(&result, args))
}

fn extreme(vm: &mut Vm, args: &[Value], greatest: bool) -> Outcome<Value> {
    if vm.double(&args[0])?.is_nan() || vm.double(&args[1])?.is_nan() {
        return Ok(widened(&Value::Double(f64::NAN), args));
    }
    let is_first = vm.compare(&args[0], &args[1])?.is_ge() == greatest;
    Ok(widened(&args[usize::from(!is_first)], args))
}

/// Halves go up. A Double gives a Long; what is narrower gives an Int.
fn round(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let x = vm.double(&args[0])?;
    let below = libm::floor(x);
    let rounded = if x - below >= 0.5 { below + 1.0 } else { below };
    Ok(match args[0] {
        Value::Long(n) => Value::Long(n),
        Value::Double(_) => Value::Long(rounded as i64),
        _ => Value::Int(rounded as i32),
    })
}

fn floor_division(vm: &mut Vm, args: &[Value]) -> Outcome<(Value, Value)> {
    let (a, b) = (vm.long(&args[0])?, vm.long(&args[1])?);
    if b == 0 {
        return Err(vm.throw("java.lang.ArithmeticException", "/ by zero"));
    }
    let quotient = a.wrapping_div(b) - i64::from(a.wrapping_rem(b) != 0 && (a < 0) != (b < 0));
    let modulus = a.wrapping_sub(quotient.wrapping_mul(b));
    Ok((whole(quotient, args), whole(modulus, args)))
}

fn whole(n: i64, operands: &[Value]) -> Value {
    let is_long = operands.iter().any(|operand| matches!(operand, Value::Long(_)));
    if is_long { Value::Long(n) } else { Value::Int(n as i32) }
}

fn exact(vm: &mut Vm, args: &[Value], operator: fn(i64, i64) -> Option<i64>) -> Outcome<Value> {
    match operator(vm.long(&args[0])?, vm.long(&args[1])?) {
        Some(n) if whole(n, args).as_long() == Some(n) => Ok(whole(n, args)),
        Some(_) => Err(vm.throw("java.lang.ArithmeticException", "integer overflow")),
        None => Err(vm.throw("java.lang.ArithmeticException", "long overflow")),
    }
}

/// The bits of a whole number, as wide as its type.
pub fn unsigned_bits(number: &Value) -> Option<u64> {
    let bits = number.as_long()? as u64;
    Some(if matches!(number, Value::Long(_)) { bits } else { bits & u64::from(u32::MAX) })
}

fn unsigned(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let bits =
        unsigned_bits(&args[0]).ok_or_else(|| vm.cast_failure(&args[0], "java.lang.Long"))?;
    Ok(Value::from(match vm.int(&args[1])? {
        2 => format!("{bits:b}"),
        8 => format!("{bits:o}"),
        _ => format!("{bits:x}"),
    }))
}

/// None for half of a surrogate pair.
fn character(vm: &mut Vm, unit: &Value) -> Outcome<Option<char>> {
    Ok(char::from_u32(vm.int(unit)? as u32))
}

fn test(vm: &mut Vm, args: &[Value], holds: fn(char) -> bool) -> Outcome<Value> {
    Ok(Value::Bool(character(vm, &args[0])?.is_some_and(holds)))
}

/// A letter that would become two, as ß does, stays as it is.
fn change_case<Letters>(vm: &mut Vm, args: &[Value], change: fn(char) -> Letters) -> Outcome<Value>
where
    Letters: ExactSizeIterator<Item = char>,
{
    let changed = character(vm, &args[0])?.map(change).filter(|letters| letters.len() == 1);
    let letter = changed.and_then(|mut letters| letters.next());
    Ok(letter.map_or_else(|| args[0].clone(), |letter| Value::Char(letter as u16)))
}

//! Functions on numbers, and those that choose among values of any type.

use num_bigint::BigUint;

use super::{Call, Function, function, hashing, int, text, truth};
use crate::lang::twister::Twister;
use crate::libraries::sql::data::{DataType, Datum, Decimal, Rounding};
use crate::libraries::sql::error::{ARITHMETIC, RUNTIME, SqlError, SqlResult};
use crate::libraries::sql::expr::{Expr, Operator, arithmetic};
use crate::rdd::XorShift;

macro_rules! of_double {
    ($names:literal, $f:expr) => {
        function($names, "double -> double?", |a| Ok(Datum::Double($f(a[0].double()))))
            .in_capitals()
    };
}

pub const FUNCTIONS: &[Function] = &[
    function("abs", "number -> 0", |a| match a[0].double() <= 0.0 {
        true if let Datum::Double(number) = a[0] => Ok(Datum::Double(number.abs())),
        true => arithmetic::negate(&a[0], a.type_of(0)),
        false => Ok(a[0].clone()),
    }),
    function("round", "number, scale: int=0 -> 0?", |a| round(a, Rounding::HalfUp))
        .refined(rounded_type),
    function("bround", "number, scale: int=0 -> 0?", |a| round(a, Rounding::HalfEven))
        .refined(rounded_type),
    function("floor", "$number -> 0?", |a| whole(a, Rounding::Floor))
        .refined(whole_type)
        .in_capitals(),
    function("ceil", "$number -> 0?", |a| whole(a, Rounding::Ceiling))
        .refined(whole_type)
        .in_capitals(),
    function("ceiling", "number -> 0?", |a| whole(a, Rounding::Ceiling)).refined(whole_type),
    function("floor", "$number, scale: int -> 0?", |a| round(a, Rounding::Floor))
        .refined(as_decimal),
    function("ceil ceiling", "$number, scale: int -> 0?", |a| round(a, Rounding::Ceiling))
        .refined(as_decimal),
    function("pmod", "dividend: T, divisor: T -> T?", |a| {
        let apply = |operator, x: &Datum| arithmetic::apply(operator, x, &a[1], a.type_of(0));
        let rest = apply(Operator::Remainder, &a[0])?;
        if rest.double() >= 0.0 {
            return Ok(rest);
        }
        apply(Operator::Remainder, &apply(Operator::Add, &rest)?)
    })
    .refined(|call| call.children[0].require(DataType::is_numeric, "NUMERIC", call)),
    of_double!("sqrt", libm::sqrt),
    of_double!("cbrt", libm::cbrt),
    of_double!("exp", libm::exp),
    of_double!("expm1", libm::expm1),
    of_double!("sin", libm::sin),
    of_double!("cos", libm::cos),
    of_double!("tan", libm::tan),
    of_double!("asin", libm::asin),
    of_double!("acos", libm::acos),
    of_double!("atan", libm::atan),
    of_double!("sinh", libm::sinh),
    of_double!("cosh", libm::cosh),
    of_double!("tanh", libm::tanh),
    of_double!("asinh", libm::asinh),
    of_double!("acosh", libm::acosh),
    of_double!("atanh", libm::atanh),
    of_double!("cot", |x| 1.0 / libm::tan(x)),
    of_double!("sec", |x| 1.0 / libm::cos(x)),
    of_double!("csc", |x| 1.0 / libm::sin(x)),
    of_double!("rint", libm::rint).headed("rint({0})"),
    of_double!("degrees", f64::to_degrees).in_scripts("degrees toDegrees>degrees"),
    of_double!("radians", f64::to_radians).in_scripts("radians toRadians>radians"),
    of_double!("signum", signum),
    of_double!("sign", signum).headed("sign({0})"),
    function("ln", "double -> double?", |a| logarithm(a[0].double(), libm::log)),
    function("log", "double -> double?", |a| logarithm(a[0].double(), libm::log))
        .headed("LOG(E(), {0})")
        .unwrapped(),
    function("log10", "double -> double?", |a| logarithm(a[0].double(), libm::log10)).in_capitals(),
    function("log2", "double -> double?", |a| {
        logarithm(a[0].double(), |x| libm::log(x) / libm::log(2.0))
    })
    .in_capitals(),
    function("log1p", "double -> double?", |a| {
        logarithm(a[0].double() + 1.0, |_| libm::log1p(a[0].double()))
    })
    .in_capitals(),
    function("log", "double, double -> double?", |a| match a[0].double() {
        ..=0.0 => Ok(Datum::Null),
        base => logarithm(a[1].double(), |x| libm::log(x) / libm::log(base)),
    })
    .in_capitals()
    .unwrapped(),
    function("power", "double, double -> double", |a| of_two(a, libm::pow))
        .in_capitals()
        .in_scripts("power pow>power"),
    function("pow", "double, double -> double", |a| of_two(a, libm::pow)).unwrapped(),
    function("atan2", "double, double -> double", |a| of_two(a, libm::atan2)).in_capitals(),
    function("hypot", "double, double -> double", |a| of_two(a, libm::hypot)).in_capitals(),
    function("pi", "-> double", |_| Ok(Datum::Double(std::f64::consts::PI))).in_capitals(),
    function("e", "-> double", |_| Ok(Datum::Double(std::f64::consts::E))).in_capitals(),
    function(
        "width_bucket",
        "v: double, min: double, max: double, numBucket: bigint -> bigint?",
        |a| {
            let [value, from, to, count] = [0, 1, 2, 3].map(|at| a[at].double());
            let place = count * (value - from) / (to - from);
            match count > 0.0 && from != to && (to - from).is_finite() && !value.is_nan() {
                true => int(place.clamp(-1.0, count).floor() as i64 + 1),
                false => Ok(Datum::Null),
            }
        },
    ),
    function("factorial", "int -> bigint?", |a| match a[0].int() {
        n @ 0..=20 => int((1..=n).product::<i64>()),
        _ => Ok(Datum::Null),
    }),
    function("bin", "$bigint -> string", |a| text(format!("{:b}", a[0].int()))),
    function("conv", "string, fromBase: int, toBase: int -> string?", conv),
    function("&", "T, T -> T", |a| int(a[0].int() & a[1].int()))
        .refined(on_bits)
        .headed("({0} & {1})")
        .unwrapped(),
    function("|", "T, T -> T", |a| int(a[0].int() | a[1].int()))
        .refined(on_bits)
        .headed("({0} | {1})")
        .unwrapped(),
    function("^", "T, T -> T", |a| int(a[0].int() ^ a[1].int()))
        .refined(on_bits)
        .headed("({0} ^ {1})")
        .unwrapped(),
    function("~", "integral -> 0", |a| int(!a[0].int()))
        .headed("~{0}")
        .in_scripts("bitwise_not>~ bitwiseNOT>~"),
    function("shiftleft", "integral, numBits: int -> 0", |a| {
        shift(a, i32::wrapping_shl, i64::wrapping_shl)
    })
    .refined(int_or_long)
    .in_scripts("shiftleft shiftLeft>shiftleft"),
    function("shiftright", "integral, numBits: int -> 0", |a| {
        shift(a, i32::wrapping_shr, i64::wrapping_shr)
    })
    .refined(int_or_long)
    .in_scripts("shiftright shiftRight>shiftright"),
    function("shiftrightunsigned", "integral, numBits: int -> 0", |a| {
        shift(
            a,
            |x, by| (x as u32).wrapping_shr(by) as i32,
            |x, by| (x as u64).wrapping_shr(by) as i64,
        )
    })
    .refined(int_or_long)
    .in_scripts("shiftrightunsigned shiftRightUnsigned>shiftrightunsigned"),
    function("bit_count", "integral -> int", |a| int(a[0].int().count_ones())),
    function("bit_get getbit", "integral, pos: int -> tinyint", |a| {
        let (at, bits) = (a[1].int(), a.type_of(0).default_size() as i64 * 8);
        match (0..bits).contains(&at) {
            true => int(a[0].int() >> at & 1),
            false => Err(a.invalid(
                "BIT_POSITION_RANGE",
                "pos",
                &format!("expects an integer value in [0, {bits}), but got {at}"),
            )),
        }
    }),
    function("isnan", "double -> boolean!", |a| truth(a[0].double().is_nan())).with_nulls(),
    function("nanvl", "double, double -> double", |a| {
        Ok(a[usize::from(a[0].double().is_nan())].clone())
    })
    .with_nulls(),
    function("greatest", "T, T, $T... -> T", |a| {
        Ok(a.values.iter().max().cloned().unwrap_or_default())
    })
    .with_nulls()
    .refined(null_only_if_all_are),
    function("least", "T, T, $T... -> T", |a| {
        Ok(a.values.iter().filter(|it| !it.is_null()).min().cloned().unwrap_or_default())
    })
    .with_nulls()
    .refined(null_only_if_all_are),
    function("typeof", "any -> string!", |a| text(a.type_of(0).to_string())).with_nulls(),
    function("hash", "any, any... -> int!", |a| int(hashing::hash_row(a.values, &a.expr.children)))
        .with_nulls(),
    function("xxhash64", "any, any... -> bigint!", |a| {
        int(hashing::xxhash64_row(a.values, &a.expr.children))
    })
    .with_nulls(),
    function("raise_error", "'errMsg: string -> void?", |a| {
        Err(SqlError::new(RUNTIME, "USER_RAISED_EXCEPTION", "P0001", a[0].text()))
    })
    .with_nulls(),
    function("rand random", "bigint? -> double!", |a| Ok(Datum::Double(draw(a)?)))
        .volatile()
        .unwrapped(),
    function("randn", "bigint? -> double!", gaussian).volatile().unwrapped(),
    function("uuid", "seed: bigint? -> string!", |a| {
        let mut twister = twister(a)?;
        let bits = (0..4).fold(0, |bits: u128, _| (bits << 32) | u128::from(twister.word()));
        // Six of the bits give the version and the variant.
        let bits = (bits & !((0xf << 76) | (3 << 62))) | (4 << 76) | (2 << 62);
        let digits = format!("{bits:032x}");
        text([0..8, 8..12, 12..16, 16..20, 20..32].map(|part| &digits[part]).join("-"))
    })
    .volatile()
    .headed("uuid()"),
    function("spark_partition_id", "-> int!", |a| int(a.env.task()?.partition))
        .volatile()
        .in_capitals(),
    function("monotonically_increasing_id", "-> bigint!", |a| {
        let (call, task) = (a[0].int(), a.env.task()?);
        let next = task.counters.entry(call).or_insert(i64::from(task.partition) << 33);
        int(std::mem::replace(next, *next + 1))
    })
    .volatile(),
];

fn of_two(a: &Call, f: fn(f64, f64) -> f64) -> SqlResult<Datum> {
    Ok(Datum::Double(f(a[0].double(), a[1].double())))
}

fn signum(x: f64) -> f64 {
    if x == 0.0 { x } else { x.signum() }
}

fn logarithm(x: f64, f: impl Fn(f64) -> f64) -> SqlResult<Datum> {
    Ok(if x <= 0.0 { Datum::Null } else { Datum::Double(f(x)) })
}

/// A double is rounded by its decimal digits, so 2.675 goes up though it is stored as 2.67499….
fn round(a: &Call, rounding: Rounding) -> SqlResult<Datum> {
    let (places, data_type) = (a[1].int() as i32, &a.expr.data_type);
    match a[0] {
        Datum::Double(number) => {
            let rounded = Decimal::from_double(number).and_then(|it| it.round(places, rounding));
            let rounded = rounded.map_or(number, Decimal::to_double);
            Ok(Datum::Double(if *data_type == DataType::Float {
                (rounded as f32).into()
            } else {
                rounded
            }))
        }
        Datum::Decimal(number) => {
            Ok(number.round(places, rounding).map_or(Datum::Null, Datum::Decimal))
        }
        _ => {
            let rounded = a[0].decimal().round(places, rounding);
            arithmetic::integral(rounded.and_then(|it| it.unscaled.try_into().ok()), data_type, "")
        }
    }
}

fn rounded_type(call: &mut Expr) -> SqlResult<()> {
    let DataType::Decimal(precision, scale) = call.data_type else { return Ok(()) };
    let Some(places) = call.children[1].constant() else {
        return Err(SqlError::unsupported("Rounding a decimal to a number of places that varies"));
    };
    // Rounding up can add a digit.
    let (before, places) = (precision - scale + 1, places.int().clamp(-38, scale.into()));
    call.data_type = match u8::try_from(places) {
        Ok(places) => DataType::bounded_decimal(before + places, places),
        Err(_) => DataType::bounded_decimal(before.max((1 - places) as u8), 0),
    };
    Ok(())
}

/// With a number of places, `floor` and `ceil` work on decimals.
fn as_decimal(call: &mut Expr) -> SqlResult<()> {
    let floating = if call.data_type == DataType::Float { (14, 7) } else { (30, 15) };
    let (precision, scale) = call.data_type.digits().unwrap_or(floating);
    call.data_type = DataType::Decimal(precision, scale);
    call.children[0] = call.children[0].clone().cast_to(&call.data_type);
    rounded_type(call)
}

fn whole(a: &Call, rounding: Rounding) -> SqlResult<Datum> {
    match a[0] {
        Datum::Double(number) if rounding == Rounding::Floor => int(number.floor() as i64),
        Datum::Double(number) => int(number.ceil() as i64),
        Datum::Decimal(number) => Ok(number.round(0, rounding).map_or(Datum::Null, Datum::Decimal)),
        _ => Ok(a[0].clone()),
    }
}

fn whole_type(call: &mut Expr) -> SqlResult<()> {
    call.data_type = match call.data_type {
        DataType::Decimal(precision, 0) => DataType::Decimal(precision, 0),
        DataType::Decimal(precision, scale) => DataType::bounded_decimal(precision - scale + 1, 0),
        _ => DataType::Long,
    };
    Ok(())
}

fn on_bits(call: &mut Expr) -> SqlResult<()> {
    call.children[0].require(DataType::is_integral, "INTEGRAL", call)
}

fn shift(a: &Call, of_int: fn(i32, u32) -> i32, of_long: fn(i64, u32) -> i64) -> SqlResult<Datum> {
    match a.expr.data_type {
        DataType::Long => int(of_long(a[0].int(), a[1].int() as u32)),
        _ => int(of_int(a[0].int() as i32, a[1].int() as u32)),
    }
}

fn int_or_long(call: &mut Expr) -> SqlResult<()> {
    if call.data_type != DataType::Long {
        call.data_type = DataType::Int;
    }
    Ok(())
}

/// The number is 64 bits without a sign, unless the base to write it in is negative.
fn conv(a: &mut Call) -> SqlResult<Datum> {
    let (written, from, to) = (a[0].text().trim(), a[1].int(), a[2].int());
    if written.is_empty() || !(2..=36).contains(&from) || !(2..=36).contains(&to.abs()) {
        return Ok(Datum::Null);
    }
    let unsigned = written.strip_prefix('-').unwrap_or(written);
    let mut digits = unsigned.chars().map_while(|it| it.to_digit(from as u32));
    let size =
        digits.try_fold(0u64, |sum, it| sum.checked_mul(from as u64)?.checked_add(it.into()));
    let overflow = || {
        SqlError::new(ARITHMETIC, "ARITHMETIC_OVERFLOW", "22003", "Overflow in function conv().")
    };
    let (size, is_negative) = (size.ok_or_else(overflow)?, unsigned != written);
    let (size, sign) = match (to > 0, size > i64::MAX as u64) {
        (true, true) if is_negative => (u64::MAX, ""),
        (true, _) if is_negative => (size.wrapping_neg(), ""),
        (true, _) => (size, ""),
        (false, true) => (size.wrapping_neg(), "-"),
        (false, false) => (size, if is_negative { "-" } else { "" }),
    };
    text(
        sign.to_owned()
            + &BigUint::from(size).to_str_radix(to.unsigned_abs() as u32).to_uppercase(),
    )
}

fn null_only_if_all_are(call: &mut Expr) -> SqlResult<()> {
    call.nullable = call.children.iter().all(|child| child.nullable);
    Ok(())
}

/// Each partition has its own generator, so a task that runs again draws the same numbers.
/// Without a seed, the number of the call serves as one. Gives the seed and that number.
fn seed(a: &mut Call) -> SqlResult<(i64, i64)> {
    let last = a.values.len() - 1;
    let given = (0..last).find(|&at| a.type_of(at).is_integral());
    let (seed, call) = (a[given.unwrap_or(last)].int(), a[last].int());
    Ok((seed.wrapping_add(a.env.task()?.partition.into()), call))
}

pub(super) fn twister<'c>(a: &'c mut Call) -> SqlResult<Twister<'c>> {
    let (seed, call) = seed(a)?;
    let first = || Twister::state(&[(seed >> 32) as u32, seed as u32]);
    Ok(Twister(a.env.task()?.twisters.entry(call).or_insert_with(first)))
}

fn draw(a: &mut Call) -> SqlResult<f64> {
    let (seed, call) = seed(a)?;
    let task = a.env.task()?;
    let first = || XorShift::new(seed).0;
    let state = task.counters.entry(call).or_insert_with(first);
    let mut generator = XorShift(*state);
    let drawn = generator.next_double();
    *state = generator.0;
    Ok(drawn)
}

/// The polar method makes two numbers at a time. The second waits for the next row.
fn gaussian(a: &mut Call) -> SqlResult<Datum> {
    let spare = -a[a.values.len() - 1].int();
    if let Some(bits) = a.env.task()?.counters.remove(&spare) {
        return Ok(Datum::Double(f64::from_bits(bits as u64)));
    }
    loop {
        let (x, y) = (2.0 * draw(a)? - 1.0, 2.0 * draw(a)? - 1.0);
        let square = x * x + y * y;
        if square < 1.0 && square != 0.0 {
            let factor = libm::sqrt(-2.0 * libm::log(square) / square);
            a.env.task()?.counters.insert(spare, (y * factor).to_bits() as i64);
            return Ok(Datum::Double(x * factor));
        }
    }
}

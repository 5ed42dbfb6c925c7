//! Whole numbers of any size.

use std::rc::Rc;

use num_bigint::BigInt;
use num_traits::{Num, Signed, ToPrimitive, Zero};

use super::{check_length, natural, parse};
use crate::lang::value::Value;
use crate::lang::vm::{Natives, Outcome, Vm};

pub fn register(natives: &mut Natives) {
    macro_rules! operators {
        ($right:ident: $($operator:tt)*) => {$(
            natives.add(concat!("BigInt.", stringify!($operator), "/1"), |vm, args| {
                let result = &*big(vm, &args[0])? $operator &*$right(vm, &args[1])?;
                check_length(vm, result.bits() as usize)?;
                Ok(value(result))
            });
        )*};
    }
    operators!(big: + - * & | ^);
    operators!(divisor: / %);
    natives
        .add("BigInt.>>/1", |vm, args| Ok(value(&*big(vm, &args[0])? >> natural(vm, &args[1])?)));
    natives.add("BigInt.pow/1", |vm, args| {
        let (base, exponent) = (big(vm, &args[0])?, vm.int(&args[1])?);
        if exponent < 0 {
            return Err(vm.throw(ARITHMETIC, "Negative exponent"));
        }
        check_length(
            vm,
            (base.bits() as usize).saturating_sub(1).saturating_mul(exponent as usize),
        )?;
        Ok(value(base.pow(exponent as u32)))
    });
    natives.add("BigInt.modPow/2", |vm, args| {
        let (exponent, modulus) = (big(vm, &args[1])?, divisor(vm, &args[2])?);
        if exponent.is_negative() {
            return Err(vm.unsupported("modPow with a negative exponent"));
        }
        Ok(value(big(vm, &args[0])?.modpow(&exponent, &modulus)))
    });
    natives.add("BigInt.bitLength/0", |vm, args| {
        let n = big(vm, &args[0])?;
        Ok(Value::Int(if n.is_negative() { (!&*n).bits() } else { n.bits() } as i32))
    });
    natives.add("BigInt.toLong/0", |vm, args| {
        let low_bits = &*big(vm, &args[0])? & BigInt::from(u64::MAX);
        Ok(Value::Long(low_bits.to_u64().unwrap_or_default() as i64))
    });
    natives.add("BigInt.toString/1", |vm, args| {
        Ok(big(vm, &args[0])?.to_str_radix(vm.int(&args[1])?.clamp(2, 36) as u32).into())
    });
    natives.add("BigInt.apply/2", |vm, args| {
        parse::whole(vm, args, |text, radix| BigInt::from_str_radix(text, radix).ok().map(value))
    });
}

const ARITHMETIC: &str = "java.lang.ArithmeticException";

fn value(n: BigInt) -> Value {
    Value::BigInt(Rc::new(n))
}

fn big(vm: &mut Vm, number: &Value) -> Outcome<Rc<BigInt>> {
    match number {
        Value::BigInt(n) => Ok(n.clone()),
        _ => Ok(Rc::new(vm.long(number)?.into())),
    }
}

fn divisor(vm: &mut Vm, number: &Value) -> Outcome<Rc<BigInt>> {
    let n = big(vm, number)?;
    if n.is_zero() { Err(vm.throw(ARITHMETIC, "/ by zero")) } else { Ok(n) }
}

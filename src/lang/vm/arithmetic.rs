//! Arithmetic as on the JVM: operands widen to the larger type, and whole numbers wrap.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Outcome, Vm};
use crate::lang::bytecode::{Arithmetic, Comparison, Primitive};
use crate::lang::value::{Str, Value};

macro_rules! whole_arithmetic {
    ($name:ident, $signed:ty, $unsigned:ty) => {
        /// None for a division by zero.
        #[inline(always)]
        fn $name(operator: Arithmetic, a: $signed, b: $signed) -> Option<$signed> {
            Some(match operator {
                Arithmetic::Add => a.wrapping_add(b),
                Arithmetic::Subtract => a.wrapping_sub(b),
                Arithmetic::Multiply => a.wrapping_mul(b),
                Arithmetic::Divide | Arithmetic::Remainder if b == 0 => return None,
                Arithmetic::Divide => a.wrapping_div(b),
                Arithmetic::Remainder => a.wrapping_rem(b),
                Arithmetic::And => a & b,
                Arithmetic::Or => a | b,
                Arithmetic::Xor => a ^ b,
                Arithmetic::ShiftLeft => a.wrapping_shl(b as u32),
                Arithmetic::ShiftRight => a.wrapping_shr(b as u32),
                Arithmetic::ShiftRightUnsigned => {
                    (a as $unsigned).wrapping_shr(b as u32) as $signed
                }
            })
        }
    };
}
whole_arithmetic!(int_arithmetic, i32, u32);
whole_arithmetic!(long_arithmetic, i64, u64);

#[inline(always)]
fn double_arithmetic(operator: Arithmetic, a: f64, b: f64) -> Option<f64> {
    match operator {
        Arithmetic::Add => Some(a + b),
        Arithmetic::Subtract => Some(a - b),
        Arithmetic::Multiply => Some(a * b),
        Arithmetic::Divide => Some(a / b),
        Arithmetic::Remainder => Some(a % b),
        _ => None,
    }
}

/// For the commonest types of operand. None for others, and for a whole division by zero.
#[inline(always)]
pub(super) fn calculate(operator: Arithmetic, left: &Value, right: &Value) -> Option<Value> {
    match (left, right) {
        (Value::Int(a), Value::Int(b)) => int_arithmetic(operator, *a, *b).map(Value::Int),
        (Value::Double(a), Value::Double(b)) => {
            double_arithmetic(operator, *a, *b).map(Value::Double)
        }
        (Value::Long(a), Value::Long(b)) => long_arithmetic(operator, *a, *b).map(Value::Long),
        (Value::Long(a), Value::Int(b)) => {
            long_arithmetic(operator, *a, (*b).into()).map(Value::Long)
        }
        (Value::Int(a), Value::Long(b)) if !operator.is_shift() => {
            long_arithmetic(operator, (*a).into(), *b).map(Value::Long)
        }
        (Value::Double(a), Value::Int(b)) => {
            double_arithmetic(operator, *a, (*b).into()).map(Value::Double)
        }
        _ => None,
    }
}

/// For any numbers.
fn calculate_promoted(operator: Arithmetic, left: &Value, right: &Value) -> Option<Value> {
    let widest = match operator.is_shift() {
        true => primitive_of(left)?,
        false => primitive_of(left)?.max(primitive_of(right)?),
    };
    match widest {
        Primitive::Double => {
            double_arithmetic(operator, left.as_double()?, right.as_double()?).map(Value::Double)
        }
        Primitive::Float => {
            // A Double has so many more digits that rounding twice gives the Float result.
            let narrow = |value: &Value| value.as_double().map(|x| f64::from(x as f32));
            let result = double_arithmetic(operator, narrow(left)?, narrow(right)?)?;
            Some(Value::Float(result as f32))
        }
        Primitive::Long => {
            long_arithmetic(operator, left.as_long()?, right.as_long()?).map(Value::Long)
        }
        _ => int_arithmetic(operator, left.as_long()? as i32, right.as_long()? as i32)
            .map(Value::Int),
    }
}

/// None when the answer takes more than a look at two numbers.
#[inline(always)]
pub(super) fn compare_numbers(operator: Comparison, left: &Value, right: &Value) -> Option<bool> {
    #[inline(always)]
    fn holds<T: PartialOrd>(operator: Comparison, a: T, b: T) -> bool {
        // A bit each for less, equal, greater and NaN. Looking it up takes no jump.
        let accepted: u8 = match operator {
            Comparison::Less => 0b0001,
            Comparison::LessOrEqual => 0b0011,
            Comparison::Greater => 0b0100,
            Comparison::GreaterOrEqual => 0b0110,
            Comparison::Equal | Comparison::Same => 0b0010,
            Comparison::NotEqual | Comparison::NotSame => 0b1101,
        };
        accepted >> a.partial_cmp(&b).map_or(3, |order| order as i8 + 1) & 1 == 1
    }
    #[inline(never)]
    fn promoted(operator: Comparison, left: &Value, right: &Value) -> Option<bool> {
        match (left.as_long(), right.as_long()) {
            (Some(a), Some(b)) => Some(holds(operator, a, b)),
            _ => Some(holds(operator, left.as_double()?, right.as_double()?)),
        }
    }
    match (left, right) {
        (Value::Int(a), Value::Int(b)) => Some(holds(operator, *a, *b)),
        _ => promoted(operator, left, right),
    }
}

#[inline(always)]
pub fn convert(value: &Value, primitive: Primitive) -> Value {
    match (value, primitive) {
        (Value::Int(n), Primitive::Long) => Value::Long((*n).into()),
        (Value::Long(n), Primitive::Int) => Value::Int(*n as i32),
        _ => convert_any(value, primitive),
    }
}

#[inline(never)]
fn convert_any(value: &Value, primitive: Primitive) -> Value {
    let Some(double) = value.as_double() else { return value.clone() };
    // A Double saturates on its way to Int; a Long loses its high bits.
    let int = || value.as_long().map_or(double as i32, |n| n as i32);
    match primitive {
        Primitive::Byte => Value::Byte(int() as i8),
        Primitive::Short => Value::Short(int() as i16),
        Primitive::Char => Value::Char(int() as u16),
        Primitive::Int => Value::Int(int()),
        Primitive::Long => Value::Long(value.as_long().unwrap_or(double as i64)),
        Primitive::Float => Value::Float(value.as_long().map_or(double as f32, |n| n as f32)),
        Primitive::Double => Value::Double(double),
    }
}

/// `toString` of a string or a whole number.
#[inline(always)]
fn plain_string(value: &Value) -> Option<Str> {
    match value {
        Value::Str(text) => Some(text.clone()),
        Value::Int(n) => Some(Str::of_number((*n).into())),
        Value::Long(n) => Some(Str::of_number(*n)),
        _ => None,
    }
}

fn primitive_of(value: &Value) -> Option<Primitive> {
    match value {
        Value::Byte(_) | Value::Short(_) | Value::Char(_) | Value::Int(_) => Some(Primitive::Int),
        Value::Long(_) => Some(Primitive::Long),
        Value::Float(_) => Some(Primitive::Float),
        Value::Double(_) => Some(Primitive::Double),
        _ => None,
    }
}

impl Vm {
    /// An arithmetic operator for which `calculate` had no answer.
    #[inline(never)]
    pub(super) fn operate(
        &mut self,
        operator: Arithmetic,
        left: Value,
        right: Value,
    ) -> Outcome<Value> {
        if let Some(number) = calculate_promoted(operator, &left, &right) {
            return Ok(number);
        }
        match (operator, &left, &right) {
            (Arithmetic::And, Value::Bool(a), Value::Bool(b)) => Ok(Value::Bool(a & b)),
            (Arithmetic::Or, Value::Bool(a), Value::Bool(b)) => Ok(Value::Bool(a | b)),
            (Arithmetic::Xor, Value::Bool(a), Value::Bool(b)) => Ok(Value::Bool(a ^ b)),
            (Arithmetic::Add, Value::Str(_), _) => self.concat(&[left, right]),
            (Arithmetic::Add, _, Value::Str(_)) if !matches!(left, Value::Object(_)) => {
                self.concat(&[left, right])
            }
            _ if left.as_long().is_some() && right.as_long().is_some() => {
                Err(self.throw("java.lang.ArithmeticException", "/ by zero"))
            }
            _ if left.as_double().is_some() => Err(self.cast_failure(&right, "java.lang.Number")),
            _ => self.invoke_named(&left, operator.symbol(), [right]),
        }
    }

    /// A comparison for which `compare_numbers` had no answer.
    pub(super) fn holds(
        &mut self,
        operator: Comparison,
        left: Value,
        right: Value,
    ) -> Outcome<bool> {
        Ok(match operator {
            Comparison::Less => self.compare(&left, &right)?.is_lt(),
            Comparison::LessOrEqual => self.compare(&left, &right)?.is_le(),
            Comparison::Greater => self.compare(&left, &right)?.is_gt(),
            Comparison::GreaterOrEqual => self.compare(&left, &right)?.is_ge(),
            Comparison::Equal => self.equals(&left, &right)?,
            Comparison::NotEqual => !self.equals(&left, &right)?,
            Comparison::Same => self.same(&left, &right),
            Comparison::NotSame => !self.same(&left, &right),
        })
    }

    pub(super) fn negate(&mut self, value: Value) -> Outcome<Value> {
        match value {
            Value::Double(x) => Ok(Value::Double(-x)),
            Value::Float(x) => Ok(Value::Float(-x)),
            _ => match calculate_promoted(Arithmetic::Subtract, &Value::Int(0), &value) {
                Some(negated) => Ok(negated),
                None => self.invoke_named(&value, "unary_-", []),
            },
        }
    }

    #[inline(never)]
    pub(super) fn concat_registers(&mut self, registers: Range<usize>) -> Outcome<Value> {
        let parts = &self.registers[registers.clone()];
        let Some(joined) = self.concat_two(parts) else { return self.concat_taken(registers) };
        self.registers[registers].iter_mut().for_each(Value::let_go);
        joined
    }

    #[inline(never)]
    fn concat_taken(&mut self, registers: Range<usize>) -> Outcome<Value> {
        let parts: SmallVec<[Value; 8]> =
            self.registers[registers].iter_mut().map(Value::take).collect();
        self.concat(&parts)
    }

    /// None unless a string is followed by another, or by a whole number.
    #[inline(always)]
    fn concat_two(&self, parts: &[Value]) -> Option<Outcome<Value>> {
        let [Value::Str(first), second] = parts else { return None };
        Some(self.join_strings(first, &plain_string(second)?))
    }

    #[inline(always)]
    pub(in crate::lang) fn join_strings(&self, first: &Str, second: &Str) -> Outcome<Value> {
        if let Some(short) = Str::joined_in_word(first, second) {
            return Ok(Value::Str(short));
        }
        self.require_room(first.len() + second.len(), 1)?;
        Ok(Value::Str(Str::joined(first, second)))
    }

    fn concat(&mut self, parts: &[Value]) -> Outcome<Value> {
        if let Some(joined) = self.concat_two(parts) {
            return joined;
        }
        let mut text = std::mem::take(&mut self.scratch);
        text.clear();
        for part in parts {
            self.write_string(part, &mut text)?;
        }
        self.require_room(text.len(), 1)?;
        let joined = Value::str(&text);
        self.scratch = text;
        Ok(joined)
    }
}

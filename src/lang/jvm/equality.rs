//! `==`, `eq` and the natural order of values.

use std::cmp::Ordering;

use num_bigint::BigInt;

use crate::lang::bytecode::selector;
use crate::lang::value::surrogates::utf16;
use crate::lang::value::{Str, Value};
use crate::lang::vm::{Outcome, Vm};

impl Vm {
    /// Scala's `==`.
    #[inline(always)]
    pub fn equals(&mut self, left: &Value, right: &Value) -> Outcome<bool> {
        match (left, right) {
            (Value::Int(a), Value::Int(b)) => Ok(a == b),
            (Value::Str(a), Value::Str(b)) => Ok(a == b),
            _ => self.equals_any(left, right),
        }
    }

    #[inline(never)]
    fn equals_any(&mut self, left: &Value, right: &Value) -> Outcome<bool> {
        match (left, right) {
            (Value::Object(_), Value::Null) => Ok(false),
            (Value::Object(object), _) if self.overrides(object, selector::EQUALS) => {
                Ok(self.invoke(left, selector::EQUALS, [right.clone()])?.is_true())
            }
            _ => self.default_equals(left, right),
        }
    }

    /// `==` as it is when no class overrides `equals`.
    pub fn default_equals(&mut self, left: &Value, right: &Value) -> Outcome<bool> {
        match (left, right) {
            (Value::Tuple(a), Value::Tuple(b)) => self.all_equal(a, b),
            (Value::Object(a), Value::Object(b)) if a.class == b.class => {
                match (self.case_elements(a), self.case_elements(b)) {
                    (Some(a), Some(b)) if !self.same(left, right) => self.all_equal(&a, &b),
                    _ => Ok(self.same(left, right)),
                }
            }
            (Value::BigInt(_), _) | (_, Value::BigInt(_)) => Ok(as_big(left) == as_big(right)),
            _ => Ok(self.same(left, right)),
        }
    }

    /// Scala's `eq`. Numbers and strings have no identity here, so they compare by content.
    pub fn same(&self, left: &Value, right: &Value) -> bool {
        match (left, right) {
            (Value::Unit, Value::Unit) | (Value::Null, Value::Null) => true,
            (Value::Bool(a), Value::Bool(b)) => a == b,
            (Value::Str(a), Value::Str(b)) => a == b,
            _ if left.address().is_some() => left.address() == right.address(),
            _ => match (left.as_long(), right.as_long()) {
                (Some(a), Some(b)) => a == b,
                _ => left.as_double().is_some() && left.as_double() == right.as_double(),
            },
        }
    }

    /// The order that Scala's own `Ordering`s give. An object is asked for its `compare`.
    #[inline(always)]
    pub fn compare(&mut self, left: &Value, right: &Value) -> Outcome<Ordering> {
        match (left, right) {
            (Value::Int(a), Value::Int(b)) => Ok(a.cmp(b)),
            (Value::Long(a), Value::Long(b)) => Ok(a.cmp(b)),
            _ => self.compare_any(left, right),
        }
    }

    #[inline(never)]
    fn compare_any(&mut self, left: &Value, right: &Value) -> Outcome<Ordering> {
        if let (Some(a), Some(b)) = (left.as_long(), right.as_long()) {
            return Ok(a.cmp(&b));
        }
        if let (Some(a), Some(b)) = (left.as_double(), right.as_double()) {
            let positive_nan = |x: f64| if x.is_nan() { f64::NAN } else { x };
            return Ok(positive_nan(a).total_cmp(&positive_nan(b)));
        }
        match (left, right) {
            (Value::Str(a), Value::Str(b)) => Ok(compare_strings(a, b)),
            (Value::Bool(a), Value::Bool(b)) => Ok(a.cmp(b)),
            (Value::Unit, Value::Unit) => Ok(Ordering::Equal),
            (Value::Tuple(a), Value::Tuple(b)) => self.nested(|vm| {
                for (a, b) in a.iter().zip(b.iter()) {
                    match vm.compare(a, b)? {
                        Ordering::Equal => {}
                        unequal => return Ok(unequal),
                    }
                }
                Ok(Ordering::Equal)
            }),
            (Value::Object(_), _) => {
                let sign = self.invoke(left, selector::COMPARE, [right.clone()])?;
                Ok(self.int(&sign)?.cmp(&0))
            }
            (Value::Null, _) => Err(self.cast_failure(left, "java.lang.Comparable")),
            _ => match (as_big(left), as_big(right)) {
                (Some(a), Some(b)) => Ok(a.cmp(&b)),
                _ => Err(self.cast_failure(right, &self.java_class_name(left))),
            },
        }
    }

    fn all_equal(&mut self, left: &[Value], right: &[Value]) -> Outcome<bool> {
        self.nested(|vm| {
            for (a, b) in left.iter().zip(right) {
                if !vm.equals(a, b)? {
                    return Ok(false);
                }
            }
            Ok(left.len() == right.len())
        })
    }
}

fn compare_strings(a: &Str, b: &Str) -> Ordering {
    if a.is_ascii() || b.is_ascii() {
        return a.as_bytes().cmp(b.as_bytes());
    }
    // UTF-16 puts an emoji before the last letters of the basic plane; UTF-8 puts it after.
    utf16(a).cmp(utf16(b))
}

fn as_big(value: &Value) -> Option<BigInt> {
    match value {
        Value::BigInt(n) => Some(BigInt::clone(n)),
        _ => value.as_long().map(BigInt::from),
    }
}

//! Operators on anything but machine numbers, and truth.

use std::slice;

use super::numbers::calculate_quickly;
use super::{Number, from_big, of_kind, plain, range_length};
use crate::lang::python::bytecode::{Operator, UnaryOperator, kind};
use crate::lang::value::{TableKind, Value};
use crate::lang::vm::{Interrupt, Outcome, Vm};

impl Vm {
    pub fn binary(
        &mut self,
        operator: Operator,
        in_place: bool,
        left: &Value,
        right: &Value,
    ) -> Outcome<Value> {
        if let Some(number) = calculate_quickly(operator, left, right) {
            return Ok(number);
        }
        if let (Operator::Add, Value::Str(a), Value::Str(b)) = (operator, left, right) {
            return self.join_strings(a, b);
        }
        if matches!(left, Value::Object(_)) || matches!(right, Value::Object(_)) {
            // A string formats whatever is on its right.
            let reflects = operator != Operator::Modulo || !matches!(left, Value::Str(_));
            let attempts = [
                ("i", in_place, left, right),
                ("", true, left, right),
                ("r", reflects, right, left),
            ];
            for (prefix, _, a, b) in attempts.into_iter().filter(|attempt| attempt.1) {
                let name = format!("__{prefix}{}__", operator.word());
                if let Some(result) = self.ask(&name, a, b)? {
                    return Ok(result);
                }
            }
        }
        match self.binary_inherently(operator, in_place, left, right)? {
            Some(result) => Ok(result),
            None => Err(self.unsupported_operands(operator, in_place, left, right)),
        }
    }

    /// The answer of a special method, unless there is none or it is `NotImplemented`.
    pub(super) fn ask(
        &mut self,
        method: &str,
        receiver: &Value,
        other: &Value,
    ) -> Outcome<Option<Value>> {
        match self.call_special(method, &[receiver.clone(), other.clone()])? {
            Some(Value::Object(answer)) => {
                let answer = Value::Object(answer);
                Ok((answer.address() != self.builtin("NotImplemented")?.address())
                    .then_some(answer))
            }
            answer => Ok(answer),
        }
    }

    fn binary_inherently(
        &mut self,
        operator: Operator,
        in_place: bool,
        left: &Value,
        right: &Value,
    ) -> Outcome<Option<Value>> {
        let (a, b) = (plain(left), plain(right));
        if let (Some(x), Some(y)) = (Number::of(&a), Number::of(&b)) {
            let is_logic = matches!(operator, Operator::And | Operator::Or | Operator::Xor);
            return Ok(match (self.calculate(operator, &x, &y)?, a, b) {
                (Some(Value::Long(bit)), Value::Bool(_), Value::Bool(_)) if is_logic => {
                    Some(Value::Bool(bit == 1))
                }
                (result, ..) => result,
            });
        }
        Ok(Some(match (operator, &a, &b) {
            (Operator::Add, Value::Str(_), Value::Str(_)) => {
                self.binary(operator, false, &a, &b)?
            }
            (Operator::Add, Value::Tuple(a), Value::Tuple(b)) => {
                self.require_room(a.len() + b.len(), size_of::<Value>())?;
                Value::tuple(a.iter().chain(b.iter()).cloned())
            }
            (Operator::Add, Value::Array(list), _) if in_place => {
                let more = self.items_of(right)?;
                self.require_room(list.items.borrow().len() + more.len(), size_of::<Value>())?;
                list.items.borrow_mut().extend(more);
                left.clone()
            }
            (Operator::Add, Value::Array(a), Value::Array(b)) => {
                let (a, b) = (a.items.borrow(), b.items.borrow());
                self.require_room(a.len() + b.len(), size_of::<Value>())?;
                Value::array([&a[..], &b[..]].concat())
            }
            (Operator::Multiply, sequence, times) | (Operator::Multiply, times, sequence)
                if let Some(Number::Int(times)) = Number::of(times) =>
            {
                match (self.repeat(sequence, times)?, &a) {
                    (Some(Value::Array(repeated)), Value::Array(list)) if in_place => {
                        list.items.swap(&repeated.items);
                        left.clone()
                    }
                    (repeated, _) => return Ok(repeated),
                }
            }
            (Operator::Modulo, Value::Str(template), _) => {
                self.format_percent(template, right)?.into()
            }
            // Copying would make a loop of these quadratic.
            (Operator::Or | Operator::Subtract, Value::Table(a), Value::Table(b))
                if in_place && a.kind == TableKind::Set && b.kind != TableKind::Dict =>
            {
                match operator {
                    Operator::Or => self.update_table(a, right)?,
                    _ => self.remove_all(a, b)?,
                }
                left.clone()
            }
            (_, Value::Table(a), Value::Table(b)) => match self.combine_tables(operator, a, b)? {
                Some(result) if in_place && a.kind != TableKind::FrozenSet => {
                    a.entries.swap(&result.entries);
                    left.clone()
                }
                result => return Ok(result.map(Value::Table)),
            },
            // `int | None` in an annotation or in `isinstance`.
            (Operator::Or, Value::Object(it), _) if it.class == kind::TYPE => {
                Value::pair(a.clone(), b.clone())
            }
            _ => return Ok(None),
        }))
    }

    fn repeat(&mut self, sequence: &Value, times: i64) -> Outcome<Option<Value>> {
        let times = usize::try_from(times.max(0)).unwrap_or(usize::MAX);
        if let Value::Str(text) = sequence {
            self.require_room(times, text.len())?;
            return Ok(Some(text.repeat(times).into()));
        }
        if !matches!(sequence, Value::Array(_) | Value::Tuple(_)) {
            return Ok(None);
        }
        let items = self.items_of(sequence)?;
        self.require_room(times, size_of_val(&items[..]))?;
        let repeated = items.iter().cycle().take(times * items.len()).cloned();
        Ok(Some(match sequence {
            Value::Array(_) => Value::array(repeated.collect()),
            _ => Value::tuple(repeated),
        }))
    }

    #[cold]
    fn unsupported_operands(
        &mut self,
        operator: Operator,
        in_place: bool,
        left: &Value,
        right: &Value,
    ) -> Interrupt {
        let (a, b) = (self.type_name(left), self.type_name(right));
        let is_sequence =
            |it: &Value| matches!(it, Value::Str(_) | Value::Array(_) | Value::Tuple(_));
        let message = match operator {
            Operator::Add if is_sequence(left) => {
                format!("can only concatenate {a} (not \"{b}\") to {a}")
            }
            Operator::Multiply if is_sequence(left) || is_sequence(right) => {
                let factor = if is_sequence(left) { b } else { a };
                format!("can't multiply sequence by non-int of type '{factor}'")
            }
            _ => {
                let suffix = match (in_place, operator) {
                    (true, _) => "=",
                    (_, Operator::Power) => " or pow()",
                    _ => "",
                };
                let symbol = operator.symbol();
                format!("unsupported operand type(s) for {symbol}{suffix}: '{a}' and '{b}'")
            }
        };
        self.raise("TypeError", message)
    }

    pub(super) fn unary(&mut self, operator: UnaryOperator, value: &Value) -> Outcome<Value> {
        let (method, symbol) = match operator {
            UnaryOperator::Not => return Ok(Value::Bool(!self.truth(value)?)),
            UnaryOperator::Minus => ("__neg__", '-'),
            UnaryOperator::Plus => ("__pos__", '+'),
            UnaryOperator::Invert => ("__invert__", '~'),
        };
        if let Some(result) = self.call_special(method, slice::from_ref(value))? {
            return Ok(result);
        }
        Ok(match (symbol, Number::of(&plain(value))) {
            ('-', Some(Number::Float(x))) => Value::Double(-x),
            ('+', Some(Number::Float(x))) => Value::Double(x),
            ('-', Some(Number::Int(n))) if n != i64::MIN => Value::Long(-n),
            (_, Some(number)) if let Some(n) = number.as_big() => from_big(match symbol {
                '-' => -n,
                '+' => n,
                _ => !n,
            }),
            _ => {
                let message = format!("bad operand type for unary {symbol}: '{{}}'");
                return Err(self.type_error(value, &message));
            }
        })
    }

    #[inline]
    pub fn truth(&mut self, value: &Value) -> Outcome<bool> {
        Ok(match value {
            Value::Bool(truth) => *truth,
            Value::Unit | Value::Null => false,
            Value::Object(_) => return self.truth_of_object(value),
            Value::Str(text) => !text.is_empty(),
            Value::Tuple(items) => !items.is_empty(),
            Value::Array(list) => !list.items.borrow().is_empty(),
            Value::Table(table) => table.len() > 0,
            _ => value.as_double() != Some(0.0),
        })
    }

    fn truth_of_object(&mut self, value: &Value) -> Outcome<bool> {
        for method in ["__bool__", "__len__"] {
            if let Some(answer) = self.call_special(method, slice::from_ref(value))? {
                return self.nested(|vm| vm.truth(&answer));
            }
        }
        match plain(value) {
            Value::Object(_) => {
                Ok(of_kind(value, kind::RANGE).is_none_or(|it| range_length(it) > 0))
            }
            wrapped => self.truth(&wrapped),
        }
    }
}

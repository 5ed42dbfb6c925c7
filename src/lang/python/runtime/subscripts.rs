//! `x[i]`, `x[a:b:c]`, and `len(x)`.

use std::slice;

use super::classes::enum_members;
use super::{Number, object, of_kind, plain};
use crate::lang::python::bytecode::kind;
use crate::lang::value::{Measure, Object, TableKind, Value};
use crate::lang::vm::{Outcome, Vm};

/// The positions that a slice picks from a sequence.
#[derive(Clone, Copy)]
pub struct Span {
    pub start: i64,
    pub stop: i64,
    pub step: i64,
}

impl Span {
    fn count(self) -> u64 {
        let (distance, step) =
            (i128::from(self.stop) - i128::from(self.start), i128::from(self.step));
        ((distance + step - step.signum()) / step).max(0) as u64
    }

    fn positions(self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.count() as i64).map(move |index| (self.start + index * self.step) as usize)
    }

    fn of_range(range: &Object) -> Span {
        let [start, stop, step] = [0, 1, 2].map(|at| range.field(at).as_long().unwrap_or(1));
        Span { start, stop, step }
    }
}

pub fn range_length(range: &Object) -> u64 {
    Span::of_range(range).count()
}

impl Vm {
    pub fn length(&mut self, value: &Value) -> Outcome<i64> {
        match self.call_special("__len__", slice::from_ref(value))? {
            Some(length) => self.index(&length),
            None => self.inherent_length(value),
        }
    }

    pub(in crate::lang::python) fn inherent_length(&mut self, value: &Value) -> Outcome<i64> {
        Ok(match plain(value) {
            Value::Str(text) => text.end().characters as i64,
            Value::Tuple(items) => items.len() as i64,
            Value::Array(list) => list.items.borrow().len() as i64,
            Value::Table(table) => table.len() as i64,
            Value::Object(range) if range.class == kind::RANGE => range_length(&range) as i64,
            _ if let Some(members) = enum_members(value) => self.length(&members)?,
            _ => return Err(self.type_error(value, "object of type '{}' has no len()")),
        })
    }

    /// `record[index]`, for a record that nothing else needs.
    pub fn take_item(&mut self, record: Value, index: u8) -> Outcome<Value> {
        let item = match &record {
            Value::Tuple(items) if let Some(item) = items.get(usize::from(index)) => item.clone(),
            _ => self.subscript(&record, &Value::Long(index.into()))?,
        };
        record.discard();
        Ok(item)
    }

    /// `record[0]` and `record[1]`, so a longer tuple or a list will do.
    #[inline]
    pub fn first_two(&mut self, record: &Value) -> Outcome<(Value, Value)> {
        if let Some((first, second)) = record.as_pair() {
            return Ok((first.clone(), second.clone()));
        }
        Ok((self.subscript(record, &Value::Long(0))?, self.subscript(record, &Value::Long(1))?))
    }

    #[inline]
    pub fn subscript(&mut self, container: &Value, key: &Value) -> Outcome<Value> {
        match key {
            Value::Long(index) => self.item_at(container, *index),
            _ => self.subscript_any(container, key),
        }
    }

    #[inline(always)]
    pub fn item_at(&mut self, container: &Value, index: i64) -> Outcome<Value> {
        if let (Value::Array(list), Ok(at)) = (container, usize::try_from(index))
            && let Some(item) = list.items.borrow().get(at)
        {
            return Ok(item.clone());
        }
        self.subscript_any(container, &Value::Long(index))
    }

    #[inline(never)]
    fn subscript_any(&mut self, container: &Value, key: &Value) -> Outcome<Value> {
        match self.special(container, "__getitem__")? {
            Some(method) => self.call(&method, [container.clone(), key.clone()]),
            None => self.subscript_inherently(container, key),
        }
    }

    pub(in crate::lang::python) fn subscript_inherently(
        &mut self,
        container: &Value,
        key: &Value,
    ) -> Outcome<Value> {
        let sequence = plain(container);
        match &sequence {
            Value::Table(table) if table.kind == TableKind::Dict => {
                if let Some(value) = self.table_get(table, key)? {
                    return Ok(value);
                }
                let default =
                    self.call_special("__missing__", &[container.clone(), key.clone()])?;
                return default.ok_or_else(|| self.raise_with("KeyError", key.clone()));
            }
            Value::Str(_) | Value::Tuple(_) | Value::Array(_) => {}
            Value::Object(it) if it.class == kind::RANGE => {}
            // `list[int]` and `Generic[T]` only annotate.
            Value::Object(it) if it.class == kind::TYPE => {
                let Some(_) = self.class_attribute(container, "__class_getitem__") else {
                    return Ok(sequence);
                };
                return self.call_method(container, "__class_getitem__", slice::from_ref(key));
            }
            _ => return Err(self.type_error(container, "'{}' object is not subscriptable")),
        }
        if let Some(slice) = of_kind(key, kind::SLICE) {
            let length = self.inherent_length(&sequence)?;
            return Ok(pick(&sequence, self.span(slice, length)?));
        }
        let at = self.position(&sequence, key, "")?;
        Ok(match &sequence {
            Value::Tuple(items) => items[at as usize].clone(),
            Value::Array(list) => list.items.borrow()[at as usize].clone(),
            Value::Object(range) => {
                let range = Span::of_range(range);
                Value::Long(range.start.wrapping_add(at.wrapping_mul(range.step)))
            }
            _ => pick(&sequence, Span { start: at, stop: at + 1, step: 1 }),
        })
    }

    /// Deletes the item if `value` is `Unit`.
    #[inline]
    pub fn set_item(&mut self, container: &Value, key: &Value, value: Value) -> Outcome<()> {
        let is_deletion = matches!(value, Value::Unit);
        let (name, count) = if is_deletion { ("__delitem__", 2) } else { ("__setitem__", 3) };
        match self.special(container, name)? {
            Some(method) => {
                self.call_with(&method, &[container.clone(), key.clone(), value][..count]).map(drop)
            }
            None => self.set_item_inherently(container, key, value),
        }
    }

    pub(in crate::lang::python) fn set_item_inherently(
        &mut self,
        container: &Value,
        key: &Value,
        value: Value,
    ) -> Outcome<()> {
        let is_deletion = matches!(value, Value::Unit);
        let sequence = plain(container);
        let list = match &sequence {
            Value::Table(table) if table.kind == TableKind::Dict && is_deletion => {
                let removed = self.table_remove(table, key)?;
                return removed.map(drop).ok_or_else(|| self.raise_with("KeyError", key.clone()));
            }
            Value::Table(table) if table.kind == TableKind::Dict => {
                return self.table_set(table, key.clone(), value);
            }
            Value::Array(list) => list,
            _ if is_deletion => {
                return Err(self.type_error(container, "'{}' object doesn't support item deletion"));
            }
            _ => {
                let message = "'{}' object does not support item assignment";
                return Err(self.type_error(container, message));
            }
        };
        let Some(slice) = of_kind(key, kind::SLICE) else {
            let at = self.position(&sequence, key, " assignment")? as usize;
            let mut items = list.items.borrow_mut();
            if is_deletion {
                drop(items.remove(at))
            } else {
                items[at] = value
            }
            return Ok(());
        };
        let new = if is_deletion { Vec::new() } else { self.items_of(&value)? };
        let mut items = list.items.take();
        let outcome = self.span(slice, items.len() as i64).and_then(|span| {
            if span.step == 1 {
                items.splice(span.start as usize..span.stop.max(span.start) as usize, new);
            } else if is_deletion {
                span.positions().for_each(|at| items[at] = Value::Unit);
                items.retain(|item| !matches!(item, Value::Unit));
            } else if new.len() as u64 == span.count() {
                span.positions().zip(new).for_each(|(at, item)| items[at] = item);
            } else {
                let (given, size) = (new.len(), span.count());
                let message = format!(
                    "attempt to assign sequence of size {given} to extended slice of size {size}"
                );
                return Err(self.raise("ValueError", message));
            }
            Ok(())
        });
        list.items.replace(items);
        outcome
    }

    /// An integer argument. One beyond 64 bits counts as the largest that fits.
    pub fn index(&mut self, value: &Value) -> Outcome<i64> {
        self.as_index(value)?.ok_or_else(|| {
            self.type_error(value, "'{}' object cannot be interpreted as an integer")
        })
    }

    #[inline]
    fn as_index(&mut self, value: &Value) -> Outcome<Option<i64>> {
        if let Value::Long(n) = value {
            return Ok(Some(*n));
        }
        let number = self.call_special("__index__", slice::from_ref(value))?;
        Ok(match Number::of(&plain(number.as_ref().unwrap_or(value))) {
            Some(Number::Int(n)) => Some(n),
            Some(big @ Number::Big(_)) => Some(big.as_float() as i64),
            _ => None,
        })
    }

    fn position(&mut self, sequence: &Value, key: &Value, purpose: &str) -> Outcome<i64> {
        let index = self.as_index(key)?;
        let length = self.inherent_length(sequence)?;
        if let Some(index) = index.filter(|index| (-length..length).contains(index)) {
            return Ok(if index < 0 { index + length } else { index });
        }
        let (noun, wanted) = match sequence {
            Value::Str(_) => ("string".to_owned(), "integers, not '{}'"),
            Value::Object(_) => ("range object".to_owned(), "integers or slices, not {}"),
            _ => (self.type_name(sequence), "integers or slices, not {}"),
        };
        Err(match index {
            Some(_) => self.raise("IndexError", format!("{noun}{purpose} index out of range")),
            None => self.type_error(key, &format!("{noun} indices must be {wanted}")),
        })
    }

    pub(in crate::lang::python) fn span(&mut self, slice: &Object, length: i64) -> Outcome<Span> {
        let mut bound = |field: usize| match slice.field(field) {
            Value::Null => Ok(None),
            value => self.as_index(&value)?.map(Some).ok_or_else(|| {
                let message = "slice indices must be integers or None or have an __index__ method";
                self.raise("TypeError", message)
            }),
        };
        let (start, stop, step) = (bound(0)?, bound(1)?, bound(2)?.unwrap_or(1));
        let (low, high) = match step {
            0 => return Err(self.raise("ValueError", "slice step cannot be zero")),
            1.. => (0, length),
            _ => (-1, length - 1),
        };
        let clamp = |at: i64| if at < 0 { at + length } else { at }.clamp(low, high);
        let (from, to) = if step > 0 { (low, high) } else { (high, low) };
        Ok(Span { start: start.map_or(from, clamp), stop: stop.map_or(to, clamp), step })
    }
}

fn pick(sequence: &Value, span: Span) -> Value {
    match sequence {
        Value::Str(text) => {
            let offset = |at: usize| text.place(Measure::Characters, at).bytes;
            if span.step == 1 {
                let stop = span.stop.max(span.start);
                return Value::str(&text[offset(span.start as usize)..offset(stop as usize)]);
            }
            let character = |at: usize| text[offset(at)..].chars().next();
            span.positions().filter_map(character).collect::<String>().into()
        }
        Value::Tuple(items) => Value::tuple(span.positions().map(|at| items[at].clone())),
        Value::Array(list) => {
            let items = list.items.borrow();
            Value::array(span.positions().filter_map(|at| items.get(at).cloned()).collect())
        }
        Value::Object(range) => {
            let range = Span::of_range(range);
            let number = |at: i64| range.start.saturating_add(at.saturating_mul(range.step));
            let fields =
                [number(span.start), number(span.stop), range.step.saturating_mul(span.step)];
            object(kind::RANGE, fields.map(Value::Long))
        }
        _ => Value::Null,
    }
}

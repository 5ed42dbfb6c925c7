//! Values: what registers, fields and records hold.
//!
//! A value is two words. Numbers and short strings live in it; everything else is shared by
//! reference count, so passing a record down a pipeline never copies it. All values are plain
//! data, which is why any of them can be serialized and sent to an executor.

mod counting;
mod heap;
mod places;
mod string;
pub mod surrogates;
mod table;
mod text;
mod words;

use std::cell::RefCell;
use std::rc::Rc;

pub use heap::{Array, Closure, Object, Slots, Tuple};
pub use places::{Measure, Place};
pub use string::Str;
pub use table::{Entry, Probe, Table, TableKind};
pub use words::{join_strings, joined_length, split_at_ascii};

#[derive(Debug, Default)]
#[repr(u64)]
pub enum Value {
    #[default]
    Unit,
    Null,
    Bool(bool),
    /// A UTF-16 code unit, as on the JVM.
    Char(u16),
    Byte(i8),
    Short(i16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    // `counting` relies on the shared values coming last, from here on.
    BigInt(Rc<num_bigint::BigInt>),
    Str(Str),
    Tuple(Rc<Tuple>),
    Array(Rc<Array>),
    /// A Python `dict` or `set`.
    Table(Rc<Table>),
    Object(Rc<Object>),
    Closure(Rc<Closure>),
    /// The box of a `var` that a closure captures.
    Cell(Rc<RefCell<Value>>),
}

impl Value {
    #[inline(always)]
    pub fn pair(first: Value, second: Value) -> Value {
        Value::Tuple(Rc::new(Tuple(Slots::from_buf([first, second]))))
    }

    pub fn tuple(items: impl IntoIterator<Item = Value>) -> Value {
        Value::Tuple(Rc::new(Tuple(items.into_iter().collect())))
    }

    #[inline]
    pub fn array(items: Vec<Value>) -> Value {
        Value::Array(Rc::new(Array::new(items)))
    }

    #[inline]
    pub fn str(text: &str) -> Value {
        Value::Str(Str::new(text))
    }

    #[inline]
    pub fn is_null(&self) -> bool {
        matches!(self, Value::Null)
    }

    #[inline]
    pub fn is_true(&self) -> bool {
        matches!(self, Value::Bool(true))
    }

    /// Any whole number of at most 64 bits, characters included.
    #[inline(always)]
    pub fn as_long(&self) -> Option<i64> {
        match *self {
            Value::Int(n) => Some(n.into()),
            Value::Long(n) => Some(n),
            _ => self.narrow_as_long(),
        }
    }

    #[inline(never)]
    fn narrow_as_long(&self) -> Option<i64> {
        match *self {
            Value::Char(n) => Some(n.into()),
            Value::Short(n) => Some(n.into()),
            Value::Byte(n) => Some(n.into()),
            _ => None,
        }
    }

    /// Any primitive number.
    #[inline]
    pub fn as_double(&self) -> Option<f64> {
        match *self {
            Value::Double(x) => Some(x),
            Value::Float(x) => Some(x.into()),
            _ => self.as_long().map(|n| n as f64),
        }
    }

    #[inline(always)]
    pub fn as_pair(&self) -> Option<(&Value, &Value)> {
        match self {
            Value::Tuple(items) if items.len() == 2 => Some((&items[0], &items[1])),
            _ => None,
        }
    }

    /// Where a shared value lives. Only for telling two apart: addresses differ between runs.
    #[inline]
    pub fn address(&self) -> Option<*const ()> {
        match self {
            Value::BigInt(shared) => Some(Rc::as_ptr(shared).cast()),
            Value::Tuple(shared) => Some(Rc::as_ptr(shared).cast()),
            Value::Array(shared) => Some(Rc::as_ptr(shared).cast()),
            Value::Table(shared) => Some(Rc::as_ptr(shared).cast()),
            Value::Object(shared) => Some(Rc::as_ptr(shared).cast()),
            Value::Closure(shared) => Some(Rc::as_ptr(shared).cast()),
            Value::Cell(shared) => Some(Rc::as_ptr(shared).cast()),
            _ => None,
        }
    }
}

impl From<String> for Value {
    fn from(text: String) -> Value {
        Value::Str(text.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_two_words() {
        assert_eq!(size_of::<Value>(), 16);
    }

    #[test]
    fn a_long_linked_list_is_freed_without_recursion() {
        let end = Rc::new(Object::new(0, Slots::new()));
        let mut list = Value::Object(end.clone());
        for _ in 0..500_000 {
            list = Value::Object(Rc::new(Object::new(0, Slots::from_buf([Value::Unit, list]))));
        }
        drop(list);
        assert_eq!(Rc::strong_count(&end), 1);

        let nest = |inner, depth| {
            if depth % 3 == 0 { Value::array(vec![inner]) } else { Value::tuple([inner]) }
        };
        drop((0..500_000).fold(Value::Object(end.clone()), nest));
        assert_eq!(Rc::strong_count(&end), 1);
    }
}

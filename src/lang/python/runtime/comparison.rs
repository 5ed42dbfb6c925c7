//! `==`, `<`, `is` and `in`, and sorting.

use std::cmp::Ordering;
use std::rc::Rc;

use super::classes::is_same_member;
use super::{Number, of_kind, plain, range_length};
use crate::lang::jvm::sort_by_number;
use crate::lang::python::bytecode::{Relation, kind};
use crate::lang::value::{Object, TableKind, Value};
use crate::lang::vm::{Outcome, Vm};

impl Relation {
    /// `order` is None between values that are unequal and have no order, such as NaNs.
    #[inline(always)]
    fn holds(self, order: Option<Ordering>) -> bool {
        match self {
            Relation::Less => order.is_some_and(Ordering::is_lt),
            Relation::LessOrEqual => order.is_some_and(Ordering::is_le),
            Relation::Greater => order.is_some_and(Ordering::is_gt),
            Relation::GreaterOrEqual => order.is_some_and(Ordering::is_ge),
            Relation::Equal | Relation::Is | Relation::In => order.is_some_and(Ordering::is_eq),
            _ => order.is_none_or(Ordering::is_ne),
        }
    }

    fn is_equality(self) -> bool {
        matches!(self, Relation::Equal | Relation::NotEqual)
    }

    /// Its symbol, its special method, and the one that asks the same of the right operand.
    fn names(self) -> [&'static str; 3] {
        match self {
            Relation::Less => ["<", "__lt__", "__gt__"],
            Relation::LessOrEqual => ["<=", "__le__", "__ge__"],
            Relation::Greater => [">", "__gt__", "__lt__"],
            Relation::GreaterOrEqual => [">=", "__ge__", "__le__"],
            Relation::Equal => ["==", "__eq__", "__eq__"],
            _ => ["!=", "__ne__", "__ne__"],
        }
    }
}

#[inline(always)]
pub(super) fn relate_quickly(relation: Relation, left: &Value, right: &Value) -> Option<bool> {
    Some(relation.holds(match (relation, left, right) {
        (Relation::In | Relation::NotIn | Relation::Identical | Relation::NotIdentical, ..) => {
            return None;
        }
        (Relation::Is | Relation::IsNot, ..) => is_same(left, right).then_some(Ordering::Equal),
        (_, Value::Long(a), Value::Long(b)) => Some(a.cmp(b)),
        (_, Value::Double(a), Value::Double(b)) => a.partial_cmp(b),
        (_, Value::Str(a), Value::Str(b)) => Some((**a).cmp(b)),
        _ => return None,
    }))
}

/// `is`, with numbers and strings going by their content.
#[inline(always)]
pub(super) fn is_same(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Str(a), Value::Str(b)) => a == b,
        (Value::Long(a), Value::Long(b)) => a == b,
        (Value::Null, _) | (_, Value::Null) => left.is_null() && right.is_null(),
        _ => is_same_otherwise(left, right),
    }
}

#[inline(never)]
fn is_same_otherwise(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Bool(a), Value::Bool(b)) => a == b,
        (Value::Double(a), Value::Double(b)) => a.to_bits() == b.to_bits(),
        (Value::Object(a), Value::Object(b)) => Rc::ptr_eq(a, b) || is_same_member(a, b),
        _ => left.address().is_some() && left.address() == right.address(),
    }
}

impl Vm {
    /// `==` as containers ask it: a value always equals itself.
    #[inline]
    pub fn python_equals(&mut self, left: &Value, right: &Value) -> Outcome<bool> {
        Ok(is_same(left, right) || self.holds_between(Relation::Equal, left, right)?)
    }

    #[inline]
    pub fn python_less(&mut self, left: &Value, right: &Value) -> Outcome<bool> {
        self.holds_between(Relation::Less, left, right)
    }

    #[inline(always)]
    fn holds_between(&mut self, relation: Relation, left: &Value, right: &Value) -> Outcome<bool> {
        match relate_quickly(relation, left, right) {
            Some(holds) => Ok(holds),
            None => self.relate(relation, left, right).and_then(|answer| self.truth(&answer)),
        }
    }

    /// A special method may answer with any value, as a DataFrame's columns do.
    pub(super) fn relate(
        &mut self,
        relation: Relation,
        left: &Value,
        right: &Value,
    ) -> Outcome<Value> {
        if matches!(relation, Relation::In | Relation::NotIn) {
            return Ok(Value::Bool(self.contains(right, left)? == (relation == Relation::In)));
        }
        if matches!(relation, Relation::Identical | Relation::NotIdentical) {
            return Ok(Value::Bool(
                self.is_identical(left, right)? == (relation == Relation::Identical),
            ));
        }
        let [symbol, method, reflected] = relation.names();
        if matches!(left, Value::Object(_)) || matches!(right, Value::Object(_)) {
            for (method, a, b) in [(method, left, right), (reflected, right, left)] {
                if let Some(answer) = self.ask(method, a, b)? {
                    return Ok(answer);
                }
                if relation == Relation::NotEqual
                    && let Some(equal) = self.ask("__eq__", a, b)?
                {
                    return Ok(Value::Bool(!self.truth(&equal)?));
                }
            }
        }
        if let Some(holds) = self.relate_inherently(relation, left, right)? {
            return Ok(Value::Bool(holds));
        }
        let (a, b) = (self.type_name(left), self.type_name(right));
        let message = format!("'{symbol}' not supported between instances of '{a}' and '{b}'");
        Err(self.raise("TypeError", message))
    }

    /// CPython keeps one object for each small number and Latin-1 character. Whether two other equal
    /// values are one object depends on where they came from, which only some of our strings know.
    fn is_identical(&self, left: &Value, right: &Value) -> Outcome<bool> {
        let answer = match (left, right) {
            _ if !is_same(left, right) => Some(false),
            (Value::Str(a), Value::Str(b)) if a.chars().nth(1).is_some() || **a >= *"\u{100}" => {
                a.is_same_object(b)
            }
            (Value::Long(..-5 | 257..) | Value::Double(_), _) => None,
            _ => Some(true),
        };
        answer.ok_or_else(|| {
            self.unsupported("Comparing these equal values with `is`, in place of `==`,")
        })
    }

    pub(in crate::lang::python) fn relate_inherently(
        &mut self,
        relation: Relation,
        left: &Value,
        right: &Value,
    ) -> Outcome<Option<bool>> {
        let (left, right) = (&plain(left), &plain(right));
        let equal_if = |equal: bool| equal.then_some(Ordering::Equal);
        let order = match (left, right) {
            (Value::Str(a), Value::Str(b)) => Some((**a).cmp(b)),
            (Value::Tuple(a), Value::Tuple(b)) => {
                return self.relate_items(relation, a, b).map(Some);
            }
            (Value::Array(a), Value::Array(b)) => {
                let (a, b) = (a.items.borrow().clone(), b.items.borrow().clone());
                return self.relate_items(relation, &a, &b).map(Some);
            }
            (Value::Table(a), Value::Table(b))
                if a.kind != TableKind::Dict && b.kind != TableKind::Dict =>
            {
                let (small, large) = if a.len() <= b.len() { (a, b) } else { (b, a) };
                self.is_within(small, large)?.then_some(a.len().cmp(&b.len()))
            }
            _ if let (Some(a), Some(b)) = (Number::of(left), Number::of(right)) => a.compare(&b),
            _ if !relation.is_equality() => return Ok(None),
            (Value::Table(a), Value::Table(b)) if a.kind == b.kind => {
                equal_if(a.len() == b.len() && self.nested(|vm| vm.is_within(a, b))?)
            }
            (Value::Object(a), Value::Object(b)) if a.class == b.class && is_record(a) => {
                let (a, b) = (a.fields.borrow().clone(), b.fields.borrow().clone());
                equal_if(self.relate_items(Relation::Equal, &a, &b)?)
            }
            _ => equal_if(is_same(left, right)),
        };
        Ok(Some(relation.holds(order)))
    }

    /// The first items that differ decide.
    fn relate_items(
        &mut self,
        relation: Relation,
        left: &[Value],
        right: &[Value],
    ) -> Outcome<bool> {
        self.nested(|vm| {
            for (a, b) in left.iter().zip(right) {
                if !vm.python_equals(a, b)? {
                    return match relation.is_equality() {
                        true => Ok(relation.holds(None)),
                        false => vm.holds_between(relation, a, b),
                    };
                }
            }
            Ok(relation.holds(Some(left.len().cmp(&right.len()))))
        })
    }

    pub fn contains(&mut self, container: &Value, item: &Value) -> Outcome<bool> {
        match self.call_special("__contains__", &[container.clone(), item.clone()])? {
            Some(answer) => self.truth(&answer),
            None => self.contains_inherently(container, item),
        }
    }

    pub(in crate::lang::python) fn contains_inherently(
        &mut self,
        container: &Value,
        item: &Value,
    ) -> Outcome<bool> {
        match (plain(container), plain(item)) {
            (Value::Table(table), _) => return Ok(self.find(&table, item)?.1.is_some()),
            (Value::Str(text), Value::Str(part)) => return Ok(text.contains(&*part)),
            (Value::Str(_), _) => {
                let message = "'in <string>' requires string as left operand, not {}";
                return Err(self.type_error(item, message));
            }
            (_, Value::Long(n)) if let Some(range) = of_kind(container, kind::RANGE) => {
                let [start, step] =
                    [0, 2].map(|at| i128::from(range.field(at).as_long().unwrap_or(1)));
                let offset = i128::from(n) - start;
                let positions = 0..i128::from(range_length(range));
                return Ok(offset % step == 0 && positions.contains(&(offset / step)));
            }
            _ => {}
        }
        let iterator = self.iterate(container).or_else(|interrupt| {
            self.swallow(interrupt, "TypeError")?;
            Err(self.type_error(container, "argument of type '{}' is not iterable"))
        })?;
        while let Some(other) = self.advance(&iterator)? {
            self.count_iterations(1);
            if self.python_equals(&other, item)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Sorts by the first of each pair. Equal keys keep their order, also in `reverse`.
    pub fn python_sort(&mut self, pairs: &mut Vec<(Value, Value)>, reverse: bool) -> Outcome<()> {
        if sort_by_number(pairs, !reverse) {
            return Ok(());
        }
        // Only `<` is ever asked.
        self.sort_by(pairs, |vm, (a, _), (b, _)| {
            let is_before = if reverse { vm.python_less(b, a)? } else { vm.python_less(a, b)? };
            Ok(if is_before { Ordering::Less } else { Ordering::Equal })
        })
    }
}

/// Whether it is equal to any object of its kind with equal fields.
pub(super) fn is_record(object: &Object) -> bool {
    [kind::RANGE, kind::SLICE, kind::METHOD].contains(&object.class)
}

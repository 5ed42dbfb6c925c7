//! Dicts and sets: finding a key, which may call the learner's `__hash__` and `__eq__`.

use std::rc::Rc;

use smallvec::SmallVec;

use super::comparison::is_same;
use super::hash::quick_string_hash;
use super::plain;
use crate::lang::python::bytecode::Operator;
use crate::lang::value::{Entry, Probe, Str, Table, TableKind, Value};
use crate::lang::vm::{Outcome, Vm};

pub fn new_dict() -> Value {
    Value::Table(Table::new(TableKind::Dict))
}

/// Empty for what is no dict.
pub fn dict_items(dict: &Value) -> Vec<(Value, Value)> {
    let Value::Table(table) = plain(dict) else { return Vec::new() };
    table.iter().map(|entry| (entry.key, entry.value)).collect()
}

/// A look-up that runs no code, for attributes.
#[inline]
pub(super) fn get_by_name(dict: &Value, name: &Str) -> Option<Value> {
    let Value::Table(table) = dict else { return None };
    let (entries, mut probe) = (table.entries.borrow(), Probe::new(quick_string_hash(name)));
    loop {
        let entry = &entries.items[entries.next_candidate(&mut probe)?];
        if matches!(&entry.key, Value::Str(key) if key == name) {
            return Some(entry.value.clone());
        }
    }
}

impl Vm {
    /// The key's hash, and the index of its entry.
    #[inline(always)]
    pub fn find(&mut self, table: &Table, key: &Value) -> Outcome<(i64, Option<usize>)> {
        let is_dict = table.kind == TableKind::Dict;
        let hash = if is_dict { self.quick_hash(key)? } else { self.python_hash(key)? };
        Ok((hash, self.find_hashed(table, hash, key)?))
    }

    /// Brings what a dict has under these keys into the processor's cache.
    pub fn prefetch<'a>(
        &mut self,
        dict: &Table,
        keys: impl Iterator<Item = &'a Value>,
    ) -> Outcome<()> {
        let mut hashes = SmallVec::<[i64; 32]>::new();
        for key in keys {
            hashes.push(self.quick_hash(key)?);
        }
        dict.entries.borrow().prefetch(&mut hashes);
        Ok(())
    }

    #[inline(always)]
    fn find_hashed(&mut self, table: &Table, hash: i64, key: &Value) -> Outcome<Option<usize>> {
        let mut probe = Probe::new(hash);
        loop {
            let entries = table.entries.borrow();
            let Some(index) = entries.next_candidate(&mut probe) else { return Ok(None) };
            if is_same(&entries.items[index].key, key) {
                return Ok(Some(index));
            }
            let other = entries.items[index].key.clone();
            drop(entries);
            // `__eq__` may have changed the table.
            let is_there =
                || table.entries.borrow().items.get(index).is_some_and(|it| it.hash == hash);
            if self.python_equals(&other, key)? && is_there() {
                return Ok(Some(index));
            }
        }
    }

    #[inline]
    pub fn table_get(&mut self, table: &Table, key: &Value) -> Outcome<Option<Value>> {
        Ok(self.find(table, key)?.1.map(|index| table.entries.borrow().items[index].value.clone()))
    }

    #[inline]
    pub fn table_set(&mut self, table: &Table, key: Value, value: Value) -> Outcome<()> {
        match self.find(table, &key)? {
            (_, Some(index)) => table.entries.borrow_mut().items[index].value = value,
            (hash, None) => {
                self.require_room(table.len(), size_of::<Entry>())?;
                table.push(Entry { hash, key, value });
            }
        }
        Ok(())
    }

    pub fn table_remove(&mut self, table: &Table, key: &Value) -> Outcome<Option<Value>> {
        Ok(self.find(table, key)?.1.map(|index| table.remove(index).value))
    }

    pub fn table(&mut self, value: &Value) -> Outcome<Rc<Table>> {
        match plain(value) {
            Value::Table(table) => Ok(table),
            _ => Err(self.type_error(value, "expected a dict or a set, not {}")),
        }
    }

    pub fn dict_set(&mut self, dict: &Value, key: Value, value: Value) -> Outcome<()> {
        let table = self.table(dict)?;
        self.table_set(&table, key, value)
    }

    pub fn dict_get(&mut self, dict: &Value, key: &Value) -> Outcome<Option<Value>> {
        let table = self.table(dict)?;
        self.table_get(&table, key)
    }

    /// Appends to a list, or adds to a set.
    #[inline]
    pub(in crate::lang::python) fn add_to(
        &mut self,
        container: &Value,
        item: Value,
    ) -> Outcome<()> {
        match &plain(container) {
            Value::Array(list) => {
                let mut items = list.items.borrow_mut();
                items.push(item);
                self.require_room(items.len(), size_of::<Value>())
            }
            _ => self.dict_set(container, item, Value::Null),
        }
    }

    /// `update`: a dict takes a mapping or pairs, a set any iterable.
    pub(in crate::lang::python) fn update_table(
        &mut self,
        table: &Table,
        source: &Value,
    ) -> Outcome<()> {
        let is_dict = table.kind == TableKind::Dict;
        match plain(source) {
            Value::Table(other) if !is_dict || other.kind == TableKind::Dict => {
                table.reserve(other.len());
                let is_twin = table.kind != TableKind::Dict && other.kind != TableKind::Dict && {
                    let (ours, theirs) = (table.entries.borrow(), other.entries.borrow());
                    let is_whole = theirs.items.len() == other.len();
                    ours.items.is_empty() && is_whole && ours.slot_count() == theirs.slot_count()
                };
                if is_twin {
                    let copy = other.entries.borrow().clone();
                    table.entries.replace(copy);
                    return Ok(());
                }
                let value = |entry: &Entry| if is_dict { entry.value.clone() } else { Value::Null };
                other.iter().try_for_each(|it| self.table_set(table, it.key.clone(), value(&it)))
            }
            _ if !is_dict => self.for_each(source, |vm, key| vm.table_set(table, key, Value::Null)),
            _ if self.special(source, "keys")?.is_some() => {
                let keys = self.call_method(source, "keys", &[])?;
                self.for_each(&keys, |vm, key| {
                    let value = vm.subscript(source, &key)?;
                    vm.table_set(table, key, value)
                })
            }
            _ => self.for_each(source, |vm, pair| {
                let [key, value] = vm.unpack(&pair)?;
                vm.table_set(table, key, value)
            }),
        }
    }

    pub(super) fn remove_all(&mut self, table: &Table, keys: &Table) -> Outcome<()> {
        keys.iter().try_for_each(|entry| self.table_remove(table, &entry.key).map(drop))
    }

    /// Whether `large` has every key of `small`, with an equal value.
    pub(super) fn is_within(&mut self, small: &Table, large: &Table) -> Outcome<bool> {
        for entry in small.iter() {
            match self.table_get(large, &entry.key)? {
                Some(value) if self.python_equals(&value, &entry.value)? => {}
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// `|`, `&`, `-` and `^`. Which operand is walked decides the order, so it is CPython's choice.
    pub(super) fn combine_tables(
        &mut self,
        operator: Operator,
        left: &Rc<Table>,
        right: &Rc<Table>,
    ) -> Outcome<Option<Rc<Table>>> {
        let result = Table::new(left.kind);
        let copy = |vm: &mut Vm, source: &Rc<Table>| {
            vm.update_table(&result, &Value::Table(source.clone()))
        };
        let select = |vm: &mut Vm, from: &Table, other: &Table, shared: bool| {
            from.iter().try_for_each(|entry| {
                if vm.find_hashed(other, entry.hash, &entry.key)?.is_some() == shared {
                    result.push(entry);
                }
                Ok(())
            })
        };
        match (operator, [left, right].map(|table| table.kind == TableKind::Dict)) {
            (Operator::Or, [a, b]) if a == b => {
                copy(self, left).and_then(|()| copy(self, right))?
            }
            (_, [true, _] | [_, true]) => return Ok(None),
            (Operator::And, _) if right.len() > left.len() => select(self, left, right, true)?,
            (Operator::And, _) => select(self, right, left, true)?,
            (Operator::Subtract, _) if left.len() / 4 > right.len() => {
                copy(self, left)?;
                self.remove_all(&result, right)?;
            }
            (Operator::Subtract, _) => select(self, left, right, false)?,
            (Operator::Xor, _) => {
                copy(self, right)?;
                for entry in left.iter() {
                    if self.table_remove(&result, &entry.key)?.is_none() {
                        result.push(entry);
                    }
                }
            }
            _ => return Ok(None),
        }
        Ok(Some(result))
    }
}

//! The methods of `list`, `tuple`, `dict`, `set` and `range` that records go through.

use std::rc::Rc;

use super::super::bytecode::kind;
use super::super::plain;
use super::super::runtime::{Span, View, object};
use super::{instance_of, syntax};
use crate::lang::value::{Array, Table, TableKind, Value};
use crate::lang::vm::{Natives, Outcome, Vm};

pub(super) fn register(natives: &mut Natives) {
    natives.add("container.len", |vm, args| vm.inherent_length(&args[0]).map(Value::Long));
    natives.add("container.iter", |vm, args| vm.iterate_inherently(&args[0]));
    natives.add("container.contains", |vm, args| {
        vm.contains_inherently(&args[0], &args[1]).map(Value::Bool)
    });
    natives.add("container.getitem", |vm, args| vm.subscript_inherently(&args[0], &args[1]));
    natives.add("container.setitem", |vm, args| {
        let value = args.get(2).cloned().unwrap_or_default();
        vm.set_item_inherently(&args[0], &args[1], value).map(|()| Value::Null)
    });
    natives.add("container.add", |vm, args| {
        vm.add_to(&args[0], args[1].clone()).map(|()| Value::Null)
    });
    natives.add("container.extend", |vm, args| {
        syntax::extend(vm, &args[0], &args[1]).map(|()| Value::Null)
    });
    natives.add("container.clear", |vm, args| {
        match plain(&args[0]) {
            Value::Array(list) => drop(list.items.take()),
            _ => drop(vm.table(&args[0])?.entries.take()),
        }
        Ok(Value::Null)
    });

    natives.add("builtins.tuple.__new__", |vm, args| {
        let items = vm.items_of(&args[1])?;
        instance_of(vm, &args[0], Value::tuple(items))
    });
    natives.add("builtins.list.__new__", |vm, args| {
        instance_of(vm, &args[0], Value::array(Vec::new()))
    });
    natives.add("builtins.list.insert", |vm, args| {
        let (list, index) = (list(vm, &args[0])?, vm.index(&args[1])?);
        let length = list.items.borrow().len() as i64;
        let at = if index < 0 { index + length } else { index }.clamp(0, length);
        list.items.borrow_mut().insert(at as usize, args[2].clone());
        Ok(Value::Null)
    });
    natives.add("builtins.list.pop", |vm, args| {
        let (list, index) = (list(vm, &args[0])?, vm.index(&args[1])?);
        let length = list.items.borrow().len() as i64;
        match if index < 0 { index + length } else { index } {
            at if (0..length).contains(&at) => Ok(list.items.borrow_mut().remove(at as usize)),
            _ if length == 0 => Err(vm.raise("IndexError", "pop from empty list")),
            _ => Err(vm.raise("IndexError", "pop index out of range")),
        }
    });
    natives.add("builtins.range.__new__", range);
    natives.add("builtins.slice.indices", |vm, args| {
        let (slice, length) = (vm.object(&args[0])?, vm.index(&args[1])?.max(0));
        let Span { start, stop, step } = vm.span(slice, length)?;
        Ok(Value::tuple([start, stop, step].map(Value::Long)))
    });
    register_tables(natives);
}

fn register_tables(natives: &mut Natives) {
    fn empty(vm: &mut Vm, class: &Value, kind: TableKind) -> Outcome<Value> {
        instance_of(vm, class, Value::Table(Table::new(kind)))
    }
    natives.add("builtins.dict.__new__", |vm, args| empty(vm, &args[0], TableKind::Dict));
    natives.add("builtins.set.__new__", |vm, args| empty(vm, &args[0], TableKind::Set));
    natives.add("builtins.frozenset.__new__", |vm, args| {
        let set = empty(vm, &args[0], TableKind::FrozenSet)?;
        syntax::extend(vm, &set, &args[1]).map(|()| set)
    });
    natives.add("builtins.dict.get", |vm, args| {
        Ok(vm.dict_get(&args[0], &args[1])?.unwrap_or_else(|| args[2].clone()))
    });
    natives.add("builtins.dict.setdefault", |vm, args| match vm.dict_get(&args[0], &args[1])? {
        Some(value) => Ok(value),
        None => vm.dict_set(&args[0], args[1].clone(), args[2].clone()).map(|()| args[2].clone()),
    });
    natives.add("builtins._remove", |vm, args| {
        let table = vm.table(&args[0])?;
        Ok(vm.table_remove(&table, &args[1])?.unwrap_or_else(|| args[2].clone()))
    });
    natives.add("builtins._pop", |vm, args| {
        Ok(vm.table(&args[0])?.pop().map_or(Value::Null, |it| Value::pair(it.key, it.value)))
    });
    natives.add("container.move", |vm, args| {
        let (table, to_end) = (vm.table(&args[0])?, vm.truth(&args[2])?);
        let Some(index) = vm.find(&table, &args[1])?.1 else {
            return Err(vm.raise_with("KeyError", args[1].clone()));
        };
        let entry = table.remove(index);
        if to_end {
            table.push(entry)
        } else {
            table.push_front(entry)
        }
        Ok(Value::Null)
    });
    natives.add("builtins._values", |_, args| Ok(View::Values.cursor(plain(&args[0]))));
    natives.add("builtins._items", |_, args| Ok(View::Items.cursor(plain(&args[0]))));
}

fn list(vm: &mut Vm, value: &Value) -> Outcome<Rc<Array>> {
    match plain(value) {
        Value::Array(list) => Ok(list),
        _ => Err(vm.type_error(value, "expected a list, not {}")),
    }
}

fn range(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    if args.iter().any(|bound| matches!(bound, Value::BigInt(_))) {
        return Err(vm.unsupported("A range beyond 64 bits"));
    }
    let bounds = match &args[2] {
        Value::Null => [0, vm.index(&args[1])?, 1],
        stop => [vm.index(&args[1])?, vm.index(stop)?, vm.index(&args[3])?],
    };
    if bounds[2] == 0 {
        return Err(vm.raise("ValueError", "range() arg 3 must not be zero"));
    }
    Ok(object(kind::RANGE, bounds.map(Value::Long)))
}

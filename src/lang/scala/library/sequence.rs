//! Walking and building lists and ranges.

use std::iter::successors;

use super::{check_length, natural};
use crate::lang::value::Value;
use crate::lang::vm::{Natives, Outcome, Vm};

pub fn register(natives: &mut Natives) {
    natives.add("List.$items/0", |_, args| Ok(Value::array(heads(args[0].clone()))));
    natives.add("List.length/0", |_, args| Ok(Value::Int(tails(&args[0]).count() as i32 - 1)));
    natives.add("List.drop/1", |vm, args| {
        Ok(tails(&args[0]).take(natural(vm, &args[1])? + 1).last().unwrap_or_default())
    });
    natives.add("List.$prependAll/1", |vm, args| {
        let cell = vm.class_named("scala.collection.immutable.::");
        let cell = cell.ok_or_else(|| vm.unsupported("List"))?;
        let items = vm.array(&args[1])?.items.borrow();
        Ok(items
            .iter()
            .rfold(args[0].clone(), |tail, head| vm.new_object(cell, [head.clone(), tail])))
    });
    natives.add("Range.$count/4", count);
    natives.add("Range.$items/3", |vm, args| {
        let (start, step, length) = (vm.int(&args[0])?, vm.int(&args[1])?, natural(vm, &args[2])?);
        let element = |index| Value::Int(start.wrapping_add(step.wrapping_mul(index)));
        Ok(Value::array((0..check_length(vm, length)? as i32).map(element).collect()))
    });
    natives.add("NumericRange.$offset/2", |vm, args| {
        let element = vm.long(&args[0])?.wrapping_add(vm.long(&args[1])?);
        Ok(match args[0] {
            Value::Char(_) => Value::Char(element as u16),
            Value::Int(_) => Value::Int(element as i32),
            _ => Value::Long(element),
        })
    });
}

const TAIL: usize = 1;

fn heads(mut list: Value) -> Vec<Value> {
    let mut heads = Vec::with_capacity(8);
    while let Value::Object(cell) = &list {
        let fields = cell.fields.borrow();
        let [head, tail, ..] = &fields[..] else { break };
        heads.push(head.clone());
        let tail = tail.clone();
        drop(fields);
        list.set(tail);
    }
    heads
}

/// None for `Nil`, which has no fields.
fn field(list: &Value, slot: usize) -> Option<Value> {
    let Value::Object(cell) = list else { return None };
    cell.fields.borrow().get(slot).cloned()
}

/// The list, its tail and so on, ending with `Nil`.
fn tails(list: &Value) -> impl Iterator<Item = Value> {
    successors(Some(list.clone()), |list| field(list, TAIL))
}

fn count(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let (start, end, step) = (vm.long(&args[0])?, vm.long(&args[1])?, vm.long(&args[2])?);
    if step == 0 {
        return Err(vm.throw("java.lang.IllegalArgumentException", "step cannot be 0."));
    }
    let is_backwards = if step > 0 { end < start } else { end > start };
    let reach = end.abs_diff(start).checked_sub(u64::from(!args[3].is_true()));
    let steps = reach.filter(|_| !is_backwards).map(|reach| reach / step.unsigned_abs());
    Ok(Value::Long(steps.map_or(0, |steps| steps.min(i64::MAX as u64 - 1) as i64 + 1)))
}

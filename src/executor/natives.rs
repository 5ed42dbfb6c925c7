//! What a script can ask of the executor that it runs on.

use std::cell::RefCell;
use std::rc::Rc;

use super::ExecutorEnv;
use super::env::broadcast_value;
use super::running_task::ITERATOR_CLASS;
use crate::lang::value::Value;
use crate::lang::vm::{Interrupt, Natives, Outcome, Vm};
use crate::rdd::{RecordIterator, TaskContext, repeat};

/// The fields of `$RecordIterator`.
const HANDLE: usize = 0;
const HAS_PEEKED: usize = 1;
const PEEKED: usize = 2;

pub fn register_natives(natives: &mut Natives) {
    natives.add("$RecordIterator.hasNext/0", |vm, args| peek(vm, &args[0]).map(Value::Bool));
    natives.add("$RecordIterator.next/0", |vm, args| {
        if !peek(vm, &args[0])? {
            return Err(vm.throw("java.util.NoSuchElementException", "next on empty iterator"));
        }
        let iterator = vm.object(&args[0])?;
        iterator.set_field(HAS_PEEKED, Value::Bool(false));
        Ok(iterator.fields.borrow_mut()[PEEKED].take())
    });
    natives.add("$RecordIterator.$count/0", |vm, args| {
        let mut count = 0;
        for_each_record(vm, &args[0], |_, record| {
            count += 1;
            record.discard();
            Ok(())
        })?;
        Ok(Value::Long(count))
    });
    natives.add("$RecordIterator.$fold/2", |vm, args| {
        let mut result = args[1].clone();
        for_each_record(vm, &args[0], |vm, record| {
            let folded = vm.call(&args[2], [result.take(), record])?;
            result.set(folded);
            Ok(())
        })?;
        Ok(result)
    });
    natives.add("$RecordIterator.$drain/0", |vm, args| {
        let mut records = Vec::new();
        for_each_record(vm, &args[0], |_, record| {
            records.push(record);
            Ok(())
        })?;
        Ok(Value::array(records))
    });
    super::script_reads::register(natives);
    super::task_context::register(natives);
    natives.add("Broadcast.$fetch/1", |vm, args| {
        let id = vm.int(&args[0])? as u32;
        broadcast_value(vm, id)
    });
}

pub fn is_record_iterator(vm: &Vm, value: &Value) -> bool {
    matches!(value, Value::Object(it) if Some(it.class) == vm.class_named(ITERATOR_CLASS))
}

/// Dresses records up as an iterator of the running task.
pub fn expose(vm: &mut Vm, records: RecordIterator) -> Outcome<Value> {
    let task = vm.host::<ExecutorEnv>().and_then(|env| env.task.clone());
    task.ok_or_else(|| misplaced(vm))?.expose(vm, records)
}

/// What a function gives for a partition. Our own iterator is read without asking the script.
pub(super) fn results_of(vm: &mut Vm, results: Value) -> Outcome<RecordIterator> {
    if !is_record_iterator(vm, &results) || vm.object(&results)?.field(HAS_PEEKED).is_true() {
        return RecordIterator::elements(vm, results);
    }
    let records = records_of(vm, &results)?;
    Ok(RecordIterator::new(move |vm| pull(vm, &records)))
}

/// For Python, whose iterators need not look ahead.
pub fn next_record(vm: &mut Vm, iterator: &Value) -> Outcome<Option<Value>> {
    let records = records_of(vm, iterator)?;
    pull(vm, &records)
}

fn peek(vm: &mut Vm, iterator: &Value) -> Outcome<bool> {
    let object = vm.object(iterator)?;
    if object.field(HAS_PEEKED).is_true() {
        return Ok(true);
    }
    let Some(record) = next_record(vm, iterator)? else {
        return Ok(false);
    };
    object.set_field(PEEKED, record);
    object.set_field(HAS_PEEKED, Value::Bool(true));
    Ok(true)
}

/// Hands `body` what is left of a partition's iterator. `body` may read from it too.
#[inline]
pub fn for_each_record(
    vm: &mut Vm,
    iterator: &Value,
    mut body: impl FnMut(&mut Vm, Value) -> Outcome<()>,
) -> Outcome<()> {
    let (object, records) = (vm.object(iterator)?, records_of(vm, iterator)?);
    repeat(|| {
        let record = if object.fields.borrow()[HAS_PEEKED].is_true() {
            object.set_field(HAS_PEEKED, Value::Bool(false));
            object.field(PEEKED)
        } else {
            let Some(record) = pull(vm, &records)? else { return Ok(false) };
            record
        };
        body(vm, record).map(|()| true)
    })
}

#[inline]
fn records_of(vm: &mut Vm, iterator: &Value) -> Outcome<Rc<RefCell<RecordIterator>>> {
    let Value::Int(handle) = vm.object(iterator)?.field(HANDLE) else { return Err(misplaced(vm)) };
    let task = vm.host::<ExecutorEnv>().and_then(|env| env.task.as_ref());
    let records = task.and_then(|task| task.exposed.borrow().get(handle as usize).cloned());
    records.ok_or_else(|| misplaced(vm))
}

#[inline(always)]
fn pull(vm: &mut Vm, records: &RefCell<RecordIterator>) -> Outcome<Option<Value>> {
    match records.try_borrow_mut() {
        Ok(mut records) => records.next(vm),
        Err(_) => Err(misplaced(vm)),
    }
}

#[cold]
fn misplaced(vm: &Vm) -> Interrupt {
    vm.unsupported("Reading a partition's iterator outside its own task")
}

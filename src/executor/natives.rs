//! What a script can ask of the executor that it runs on.

use std::cell::RefCell;
use std::rc::Rc;

use super::ExecutorEnv;
use super::running_task::RunningTask;
use crate::lang::codec::Decoder;
use crate::lang::value::Value;
use crate::lang::vm::{Natives, Outcome, Vm};
use crate::rdd::RecordIterator;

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
        Ok(std::mem::take(&mut iterator.fields.borrow_mut()[PEEKED]))
    });
    natives.add("$RecordIterator.$count/0", |vm, args| {
        let mut count = 0;
        drain(vm, &args[0], |_| count += 1)?;
        Ok(Value::Long(count))
    });
    natives.add("$RecordIterator.$drain/0", |vm, args| {
        let mut records = Vec::new();
        drain(vm, &args[0], |record| records.push(record))?;
        Ok(Value::array(records))
    });
    natives.add("TaskContext.$identity/0", |vm, _| {
        let Some(task) = current_task(vm) else { return Ok(Value::Null) };
        let it = task.description.identity;
        let numbers = [it.task, it.stage, it.stage_attempt, it.partition, it.attempt];
        Ok(Value::tuple(numbers.map(|number| Value::Int(number as i32))))
    });
    natives.add("Broadcast.$fetch/1", |vm, args| {
        let id = vm.int(&args[0])? as u32;
        broadcast_value(vm, id)
    });
}

impl ExecutorEnv {
    /// A seed for an unseeded random generator. It follows from the partition and not from the
    /// attempt, so that a fault does not change the answer.
    pub fn next_seed(&self) -> u64 {
        let Some(task) = &self.task else { return 0 };
        let identity = task.description.identity;
        task.seeds.update(|drawn| drawn + 1);
        (u64::from(identity.partition + 1) << 40)
            ^ (u64::from(identity.rdd) << 24)
            ^ u64::from(task.seeds.get())
    }
}

fn current_task(vm: &mut Vm) -> Option<Rc<RunningTask>> {
    vm.host::<ExecutorEnv>()?.task.clone()
}

/// For Python, whose iterators need not look ahead.
pub fn next_record(vm: &mut Vm, iterator: &Value) -> Outcome<Option<Value>> {
    with_records(vm, iterator, |vm, records| records.next(vm))
}

fn peek(vm: &mut Vm, iterator: &Value) -> Outcome<bool> {
    let object = vm.object(iterator)?;
    if object.field(HAS_PEEKED).is_true() {
        return Ok(true);
    }
    let Some(record) = with_records(vm, iterator, |vm, records| records.next(vm))? else {
        return Ok(false);
    };
    object.set_field(PEEKED, record);
    object.set_field(HAS_PEEKED, Value::Bool(true));
    Ok(true)
}

fn drain(vm: &mut Vm, iterator: &Value, mut take: impl FnMut(Value)) -> Outcome<()> {
    let object = vm.object(iterator)?;
    if object.field(HAS_PEEKED).is_true() {
        object.set_field(HAS_PEEKED, Value::Bool(false));
        take(object.field(PEEKED));
    }
    with_records(vm, iterator, |vm, records| {
        while let Some(record) = records.next(vm)? {
            take(record);
        }
        Ok(())
    })
}

fn with_records<T>(
    vm: &mut Vm,
    iterator: &Value,
    read: impl FnOnce(&mut Vm, &mut RecordIterator) -> Outcome<T>,
) -> Outcome<T> {
    let handle = vm.object(iterator)?.field(HANDLE).as_long().unwrap_or(-1) as usize;
    let exposed: Option<Rc<RefCell<RecordIterator>>> =
        current_task(vm).and_then(|task| task.exposed.borrow().get(handle).cloned());
    match exposed.as_ref().and_then(|records| records.try_borrow_mut().ok()) {
        Some(mut records) => read(vm, &mut records),
        None => Err(vm.unsupported("Reading a partition's iterator outside its own task")),
    }
}

fn broadcast_value(vm: &mut Vm, id: u32) -> Outcome<Value> {
    let Some(env) = vm.host::<ExecutorEnv>() else { return Ok(Value::Null) };
    if let Some(value) = env.broadcast_values.get(&id) {
        return Ok(value.clone());
    }
    let Some(bytes) = env.broadcasts.get(&id).cloned() else {
        return Err(vm.throw("java.io.IOException", format!("Failed to get broadcast_{id}")));
    };
    let value = Decoder::new(&bytes).read(vm)?;
    if let Some(env) = vm.host::<ExecutorEnv>() {
        env.broadcast_values.insert(id, value.clone());
    }
    Ok(value)
}

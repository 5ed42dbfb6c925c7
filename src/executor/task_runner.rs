//! Running one task: deserialize the stage's code, pull the partition through it, and report.

use std::cell::RefCell;
use std::rc::Rc;

use bytes::Bytes;
use rustc_hash::FxHashMap;

use super::block_store::{BlockStore, Stored};
use super::running_task::RunningTask;
use super::{
    ExecutorEnv, Part, Piece, StageBinary, TaskDescription, TaskFailure, TaskOutput, TaskReport,
    Work, shuffle_writer,
};
use crate::lang::codec::{Encoder, Purpose};
use crate::lang::value::Value;
use crate::lang::vm::{Interrupt, Outcome, Vm};
use crate::rdd::TaskContext;
use crate::trace::BlockId;

const ACCUMULATOR_CLASS: &str = "org.apache.spark.util.AccumulatorV2";

/// `fetched` has the pieces that came from other executors.
pub fn run(
    vm: &mut Vm,
    description: TaskDescription,
    fetched: FxHashMap<Piece, Bytes>,
    store: &Rc<RefCell<BlockStore>>,
) -> TaskReport {
    let (task, start) = (description.identity.task, description.time);
    if let Some(env) = vm.host::<ExecutorEnv>() {
        env.now = start;
    }
    let outcome = attempt(vm, description, fetched, store);
    let (mut waited, mut effects) = (0, Vec::new());
    if let Some(env) = vm.host::<ExecutorEnv>() {
        env.task.take().inspect(|running| running.close());
        (waited, effects) = (env.now - start, std::mem::take(&mut env.effects));
    }
    let request = vm.host::<ExecutorEnv>().and_then(|env| env.request.take());
    let stdout = std::mem::take(&mut vm.stdout);
    let outcome = outcome.map(|output| TaskOutput { stdout, ..output });
    TaskReport {
        task,
        outcome: outcome.map_err(|interrupt| failure(vm, interrupt)),
        waited,
        effects,
        request,
    }
}

fn attempt(
    vm: &mut Vm,
    description: TaskDescription,
    fetched: FxHashMap<Piece, Bytes>,
    store: &Rc<RefCell<BlockStore>>,
) -> Outcome<TaskOutput> {
    let identity = description.identity;
    let (binary, mut accumulators) = StageBinary::deserialize(vm, &description.binary)?;
    let class = vm.class_named(ACCUMULATOR_CLASS);
    accumulators.retain(|object| class.is_some_and(|class| vm.is_instance(object, class)));
    for accumulator in &accumulators {
        vm.call(&binary.reset_accumulator, [accumulator.clone()])?;
    }

    // PySpark keeps a list of the accumulators that were added to, and the function empties that.
    let take_updates = |vm: &mut Vm| match vm.dialect() {
        Some(_) => {
            vm.call(&binary.reset_accumulator, []).and_then(|it| Ok(vm.array(&it)?.items.take()))
        }
        None => Ok(Vec::new()),
    };
    take_updates(vm)?;

    let task = Rc::new(RunningTask::new(description, binary.rdds, fetched, Rc::clone(store)));
    if let Some(env) = vm.host::<ExecutorEnv>() {
        env.task = Some(Rc::clone(&task));
    }
    let block = BlockId { rdd: identity.rdd, partition: identity.partition };
    let records = Rc::clone(&task).iterator(vm, block)?;

    let mut output = TaskOutput::default();
    match &binary.work {
        Work::Result(function) => {
            let iterator = task.expose(vm, records)?;
            let result = vm.call(function, [iterator])?;
            output.result = Encoder::encode(vm, Purpose::Data, &result)?.into();
        }
        Work::WriteShuffle(shuffle) => {
            for (reduce, (bytes, bucket)) in (0..).zip(shuffle_writer::write(vm, shuffle, records)?)
            {
                if !bytes.is_empty() {
                    let piece = Piece { task: identity.task, part: Part::Bucket(reduce) };
                    store.borrow_mut().put(piece, Stored::Serialized(bytes));
                }
                output.buckets.push(bucket);
            }
        }
    }
    accumulators.extend(take_updates(vm)?);
    if !accumulators.is_empty() {
        let updates = Encoder::encode(vm, Purpose::Data, &Value::array(accumulators))?;
        output.accumulators = Some(updates.into());
    }
    task.report_to(&mut output);
    Ok(output)
}

fn failure(vm: &mut Vm, interrupt: Interrupt) -> TaskFailure {
    match interrupt {
        Interrupt::Throw(exception) => {
            let thrown = vm.describe_exception(&exception);
            let serialized = Encoder::encode(vm, Purpose::Storage, &exception).ok();
            TaskFailure::Exception { thrown, serialized: serialized.map(Bytes::from) }
        }
        other => TaskFailure::Fault(vm.diagnose(other)),
    }
}

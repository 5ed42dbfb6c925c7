//! `SortShuffleWriter`: gathers the records as objects, and sorts them by reducer.
//!
//! It is the only writer that can combine the values of a key before they travel, which is the
//! whole difference between `reduceByKey` and `groupByKey`. The `ExternalSorter` does the work.

use std::rc::Rc;

use super::MapOutputWriter;
use crate::lang::codec::{Encoder, Purpose};
use crate::lang::vm::{Outcome, Vm};
use crate::rdd::collections::{ExternalSorter, TaskMemoryManager};
use crate::rdd::{RecordIterator, ShuffleDependency};
use crate::trace::Move;

pub fn write(
    vm: &mut Vm,
    shuffle: &ShuffleDependency,
    pairs: RecordIterator,
    memory: &Rc<TaskMemoryManager>,
    output: &mut MapOutputWriter,
) -> Outcome<()> {
    let mut sorter = ExternalSorter::for_map_task(memory, shuffle);
    sorter.insert_all(vm, pairs)?;
    sorter.for_each_reducer(vm, |vm, reducer, merged| {
        let mut bucket = Encoder::new(Purpose::Data);
        merged.for_each(vm, |vm, pair| {
            bucket.write(vm, pair)?;
            output.count(vm, reducer, pair.into());
            memory.recorder.follow(vm, pair, |record| Move::Written { reducer, record });
            Ok(())
        })?;
        output.append(reducer, &bucket.bytes);
        Ok(())
    })
}

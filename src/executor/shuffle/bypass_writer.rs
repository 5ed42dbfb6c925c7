//! `BypassMergeSortShuffleWriter`: a temporary file for each reducer, joined at the end.
//!
//! It sorts nothing and keeps no record, so it never spills. But all its files are open at once,
//! each with a write buffer, so it suits only a small number of reducers.

use std::rc::Rc;

use super::MapOutputWriter;
use crate::lang::codec::{Encoder, Purpose};
use crate::lang::vm::{Outcome, Vm};
use crate::rdd::collections::TaskMemoryManager;
use crate::rdd::{RecordIterator, ShuffleDependency};
use crate::trace::{Buffer, BufferEntry, BufferKind, Move};

const FILES: Buffer = Buffer { owner: None, kind: BufferKind::Files };

pub fn write(
    vm: &mut Vm,
    shuffle: &ShuffleDependency,
    pairs: RecordIterator,
    memory: &Rc<TaskMemoryManager>,
    output: &mut MapOutputWriter,
) -> Outcome<()> {
    let (partitioner, recorder) = (&shuffle.partitioner, &memory.recorder);
    let mut files: Vec<_> =
        (0..partitioner.partitions).map(|_| Encoder::new(Purpose::Data)).collect();
    let mut followed = 0;
    pairs.for_each_outgoing(vm, |vm, pair| {
        let reducer = pair.reducer(vm, partitioner)?;
        pair.write(vm, &mut files[reducer as usize])?;
        output.count(vm, reducer, pair);
        recorder.follow(vm, pair, |record| {
            followed += 1;
            let entry = BufferEntry { record, reducer: Some(reducer) };
            Move::Inserted { buffer: FILES, slot: followed - 1, entry, bytes: 0 }
        });
        Ok(())
    })?;
    for (reducer, file) in (0..).zip(files).filter(|(_, file)| !file.bytes.is_empty()) {
        output.append(reducer, &file.bytes);
        recorder.record(Move::Copied { spill: None, reducer, bytes: file.bytes.len() as u64 });
    }
    Ok(())
}

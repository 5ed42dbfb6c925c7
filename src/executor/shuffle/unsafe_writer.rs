//! `UnsafeShuffleWriter`: serializes each record at once, and sorts only pointers to the bytes.
//!
//! Bytes take less room than objects, and give the garbage collector nothing to do. The merge never
//! reads a record: it joins the spills' pieces for one reducer end to end. The writer has its name
//! from `sun.misc.Unsafe`, with which Spark manages this memory.

use std::ops::Range;
use std::rc::Rc;

use super::MapOutputWriter;
use crate::lang::codec::{Encoder, Purpose};
use crate::lang::vm::{Outcome, Vm};
use crate::rdd::collections::{MemoryConsumer, SpillFile, TaskMemoryManager};
use crate::rdd::{RecordIterator, ShuffleDependency};
use crate::trace::{Buffer, BufferEntry, BufferKind, Move, PartitionIndex, SpillCause};

const BUFFER: Buffer = Buffer { owner: None, kind: BufferKind::Serialized };

struct ShuffleExternalSorter {
    consumer: MemoryConsumer,
    /// The records, in the order in which they came.
    page: Vec<u8>,
    /// Each record's reducer, and its place in the page.
    pointers: Vec<(PartitionIndex, Range<usize>)>,
    spills: Vec<SpillFile>,
}

pub fn write(
    vm: &mut Vm,
    shuffle: &ShuffleDependency,
    pairs: RecordIterator,
    memory: &Rc<TaskMemoryManager>,
    output: &mut MapOutputWriter,
) -> Outcome<()> {
    let (partitioner, recorder) = (&shuffle.partitioner, &memory.recorder);
    let (consumer, page, pointers) = (MemoryConsumer::new(memory, BUFFER), Vec::new(), Vec::new());
    let mut sorter = ShuffleExternalSorter { consumer, page, pointers, spills: Vec::new() };
    // An encoder sends a Python class only once, and each reducer must get it.
    let mut encoders: Vec<_> =
        (0..partitioner.partitions).map(|_| Encoder::new(Purpose::Data)).collect();
    pairs.for_each_outgoing(vm, |vm, pair| {
        let reducer = pair.reducer(vm, partitioner)?;
        let encoder = &mut encoders[reducer as usize];
        encoder.bytes.clear();
        pair.write(vm, encoder)?;
        sorter.insert(vm, reducer, &encoder.bytes)?;
        output.count(vm, reducer, pair);
        recorder.follow(vm, pair, |record| Move::Inserted {
            buffer: BUFFER,
            slot: sorter.pointers.len() as u32 - 1,
            entry: BufferEntry { record, reducer: Some(reducer) },
            bytes: sorter.page.len() as u64,
        });
        Ok(())
    })?;

    // This merge reads only files. If there is nothing to merge, the one file counts as no spill.
    if !sorter.spills.is_empty() {
        sorter.spill(vm, SpillCause::End)?;
    }
    let last = sorter.write_sorted_file();
    if recorder.is_on() {
        recorder.record(Move::Closed { buffer: BUFFER, rest: last.describe(vm, BUFFER)? });
    }
    let mut pieces = Vec::new();
    for (spill, file) in (0..).map(Some).zip(&sorter.spills).chain([(None, &last)]) {
        pieces.extend(file.segments().map(|(reducer, bytes)| (reducer, spill, bytes)));
    }
    pieces.sort_by_key(|(reducer, ..)| *reducer);
    for (reducer, spill, bytes) in pieces {
        output.append(reducer, bytes);
        recorder.record(Move::Copied { spill, reducer, bytes: bytes.len() as u64 });
    }
    Ok(())
}

impl ShuffleExternalSorter {
    /// It knows its size exactly, so it asks for memory as it needs it, and spills beforehand.
    fn insert(&mut self, vm: &mut Vm, reducer: PartitionIndex, record: &[u8]) -> Outcome<()> {
        let (thresholds, size) = (self.consumer.manager.thresholds, record.len() as u64);
        let (records, bytes) = (self.pointers.len() as u64, self.page.len() as u64);
        let cause = match (thresholds.records, thresholds.bytes) {
            (Some(most), _) if records >= most => Some(SpillCause::Records(most)),
            (_, Some(most)) if bytes >= most => Some(SpillCause::Bytes(most)),
            _ if self.consumer.acquire(size) < size => Some(SpillCause::Memory),
            _ => None,
        };
        if let Some(cause) = cause {
            if records > 0 {
                self.spill(vm, cause)?;
            }
            self.consumer.require(vm, size)?;
        }
        self.pointers.push((reducer, self.page.len()..self.page.len() + record.len()));
        self.page.extend_from_slice(record);
        Ok(())
    }

    fn spill(&mut self, vm: &mut Vm, cause: SpillCause) -> Outcome<()> {
        let file = self.write_sorted_file();
        self.consumer.has_spilled(vm, cause, &file)?;
        self.spills.push(file);
        Ok(())
    }

    fn write_sorted_file(&mut self) -> SpillFile {
        let mut file = SpillFile::default();
        self.pointers.sort_by_key(|(reducer, _)| *reducer);
        for pointers in self.pointers.chunk_by(|a, b| a.0 == b.0) {
            let mut bytes = Vec::new();
            for (_, place) in pointers {
                bytes.extend_from_slice(&self.page[place.clone()]);
            }
            file.add_segment(pointers[0].0, pointers.len() as u64, bytes.into());
        }
        self.pointers.clear();
        self.page.clear();
        file
    }
}

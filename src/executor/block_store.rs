//! The block store: an executor's cached partitions and map output.
//!
//! It only holds data. What fits in memory and what is evicted is modelled on the driver, in
//! `scheduler::memory_store`, so that the answer never depends on which worker is quicker.

use std::collections::BTreeMap;
use std::rc::Rc;

use bytes::Bytes;

use super::{Part, Piece};
use crate::lang::codec::{Encoder, Purpose};
use crate::lang::value::Value;
use crate::lang::vm::{Outcome, Vm};
use crate::rdd::RecordIterator;
use crate::trace::TaskId;

#[derive(Default)]
pub struct BlockStore(BTreeMap<Piece, Stored>);

#[derive(Clone)]
pub enum Stored {
    /// Quick to read, and shared: a task that changes such a record changes the cache.
    Deserialized(Rc<[Value]>),
    Serialized(Bytes),
}

impl BlockStore {
    pub fn get(&self, piece: Piece) -> Option<Stored> {
        self.0.get(&piece).cloned()
    }

    pub fn put(&mut self, piece: Piece, stored: Stored) {
        self.0.insert(piece, stored);
    }

    pub fn contains_all(&self, pieces: &[Piece]) -> bool {
        pieces.iter().all(|piece| self.0.contains_key(piece))
    }

    pub fn remove(&mut self, piece: Piece) {
        self.0.remove(&piece);
    }

    /// Removes a map task's buckets. The blocks that it cached stay.
    pub fn remove_output_of(&mut self, task: TaskId) {
        let bucket = |reduce| Piece { task, part: Part::Bucket(reduce) };
        self.0.extract_if(bucket(0)..=bucket(u32::MAX), |_, _| true).for_each(drop);
    }

    /// Leaves out what it cannot give. The task that needed it then fails.
    pub fn serialize(&self, vm: &mut Vm, pieces: &[Piece]) -> Vec<(Piece, Bytes)> {
        let bytes = |&piece: &Piece| match self.0.get(&piece)? {
            Stored::Serialized(bytes) => Some((piece, bytes.clone())),
            Stored::Deserialized(records) => Some((piece, serialize(vm, records.iter()).ok()?)),
        };
        pieces.iter().filter_map(bytes).collect()
    }
}

impl Stored {
    /// Keeps `records`, and says how many bytes they count for.
    pub fn new(vm: &mut Vm, records: Vec<Value>, deserialized: bool) -> Outcome<(Stored, u64)> {
        if !deserialized {
            let bytes = serialize(vm, &records)?;
            return Ok((Stored::Serialized(bytes.clone()), bytes.len() as u64));
        }
        // Like Spark, measure a sample and scale up.
        const SAMPLE: usize = 256;
        let stride = records.len().div_ceil(SAMPLE).max(1);
        let sampled = records.len().div_ceil(stride).max(1) as u64;
        let bytes = serialize(vm, records.iter().step_by(stride))?.len() as u64;
        let size = bytes * records.len() as u64 / sampled;
        Ok((Stored::Deserialized(records.into()), size))
    }

    pub fn records(self) -> RecordIterator {
        match self {
            Stored::Serialized(bytes) => RecordIterator::decode(bytes),
            Stored::Deserialized(records) => {
                RecordIterator::of((0..records.len()).map(move |index| records[index].clone()))
            }
        }
    }
}

fn serialize<'a>(vm: &mut Vm, records: impl IntoIterator<Item = &'a Value>) -> Outcome<Bytes> {
    let mut encoder = Encoder::new(Purpose::Storage);
    records.into_iter().try_for_each(|record| encoder.write(vm, record))?;
    Ok(encoder.bytes.into())
}

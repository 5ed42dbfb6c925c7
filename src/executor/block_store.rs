//! The block store: an executor's cached partitions and map output.
//!
//! It only holds data. What fits in memory and what is evicted is modelled on the driver, in
//! `scheduler::memory_store`, so that the answer never depends on which worker is quicker.

use std::collections::BTreeMap;
use std::rc::Rc;

use bytes::Bytes;

use super::shuffle::MapOutput;
use super::{DataId, DataKind, LazyVm};
use crate::lang::codec::{Encoder, Purpose};
use crate::lang::value::Value;
use crate::lang::vm::{Outcome, Vm};
use crate::rdd::RecordIterator;
use crate::trace::TaskId;

#[derive(Default)]
pub struct BlockStore {
    /// Cached partitions, and the buckets that a shuffle service has been handed.
    blocks: BTreeMap<DataId, Stored>,
    map_outputs: BTreeMap<TaskId, MapOutput>,
}

#[derive(Clone)]
pub enum Stored {
    /// Quick to read, and shared: a task that changes such a record changes the cache.
    Deserialized(Rc<[Value]>),
    Serialized(Bytes),
}

impl BlockStore {
    pub fn get(&self, id: DataId) -> Option<Stored> {
        match (id.kind, self.map_outputs.get(&id.task)) {
            (DataKind::Bucket(reduce), Some(output)) => {
                Some(Stored::Serialized(output.bucket(reduce)))
            }
            _ => self.blocks.get(&id).cloned(),
        }
    }

    pub fn put(&mut self, id: DataId, stored: Stored) {
        self.blocks.insert(id, stored);
    }

    pub fn put_map_output(&mut self, task: TaskId, output: MapOutput) {
        self.map_outputs.insert(task, output);
    }

    pub fn contains_all(&self, ids: &[DataId]) -> bool {
        ids.iter().all(|&id| self.get(id).is_some())
    }

    pub fn remove(&mut self, id: DataId) {
        self.blocks.remove(&id);
    }

    /// Removes a map task's buckets. The blocks that it cached stay.
    pub fn remove_map_output(&mut self, task: TaskId) {
        self.map_outputs.remove(&task);
        let bucket = |reduce| DataId { task, kind: DataKind::Bucket(reduce) };
        self.blocks.extract_if(bucket(0)..=bucket(u32::MAX), |_, _| true).for_each(drop);
    }

    /// Leaves out what it cannot give. The task that needed it then fails.
    pub fn serialize(&self, vm: &mut LazyVm, ids: &[DataId]) -> Vec<(DataId, Bytes)> {
        let mut data = Vec::new();
        for &id in ids {
            let bytes = match self.get(id) {
                Some(Stored::Serialized(bytes)) => Some(bytes),
                Some(Stored::Deserialized(records)) => serialize(vm, records.iter()).ok(),
                None => None,
            };
            if let Some(bytes) = bytes {
                data.push((id, bytes));
            }
        }
        data
    }
}

impl Stored {
    /// Keeps `records`, and says how many there are and how many bytes they count for.
    pub fn new(
        vm: &mut Vm,
        mut records: RecordIterator,
        deserialized: bool,
    ) -> Outcome<(Stored, u64, u64)> {
        if !deserialized {
            // Each is written as it comes, since the iterator may use its object again.
            let (mut encoder, mut count) = (Encoder::new(Purpose::Storage), 0);
            while let Some(record) = records.next(vm)? {
                encoder.write(vm, &record)?;
                count += 1;
            }
            let size = encoder.bytes.len() as u64;
            return Ok((Stored::Serialized(encoder.bytes.into()), count, size));
        }
        let records = records.collect(vm)?;
        // Like Spark, measure a sample and scale up.
        const SAMPLE: usize = 256;
        let stride = records.len().div_ceil(SAMPLE).max(1);
        let sampled = records.len().div_ceil(stride).max(1) as u64;
        let bytes = serialize(vm, records.iter().step_by(stride))?.len() as u64;
        let count = records.len() as u64;
        Ok((Stored::Deserialized(records.into()), count, bytes * count / sampled))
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
    for record in records {
        encoder.write(vm, record)?;
    }
    Ok(encoder.bytes.into())
}

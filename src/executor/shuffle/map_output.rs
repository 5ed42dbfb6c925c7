//! What a map task leaves: one data file, and the index that cuts it into buckets.

use bytes::Bytes;

use crate::lang::vm::Vm;
use crate::rdd::{Outgoing, Recorder, Tally};
use crate::trace::{Bucket, DataSegment, Inside, Move, PartitionIndex, Records};

pub struct MapOutput {
    data: Bytes,
    /// Bucket `r` lies between `index[r]` and `index[r + 1]`.
    index: Vec<usize>,
}

pub struct MapOutputWriter {
    data: Vec<u8>,
    /// Where each bucket starts, up to the one that is being written.
    index: Vec<usize>,
    tallies: Vec<Tally>,
}

impl MapOutput {
    /// Serving a reducer takes two offsets and one read. No record is deserialized.
    pub fn bucket(&self, reducer: PartitionIndex) -> Bytes {
        self.data.slice(self.index[reducer as usize]..self.index[reducer as usize + 1])
    }
}

impl MapOutputWriter {
    pub fn new(reducers: u32) -> MapOutputWriter {
        let tallies = (0..reducers).map(|_| Tally::default()).collect();
        MapOutputWriter { data: Vec::new(), index: Vec::new(), tallies }
    }

    /// Lets the trace see a record, while it is still an object.
    #[inline(always)]
    pub fn count(&self, vm: &mut Vm, reducer: PartitionIndex, pair: Outgoing) {
        self.tallies[reducer as usize].add(vm, pair);
    }

    pub fn append(&mut self, reducer: PartitionIndex, bytes: &[u8]) {
        assert!(self.index.len() <= reducer as usize + 1, "the file is written front to back");
        self.index.resize(reducer as usize + 1, self.data.len());
        self.data.extend_from_slice(bytes);
    }

    /// Also gives what the driver is told of each bucket.
    pub fn commit(mut self, recorder: &Recorder) -> (MapOutput, Vec<Bucket>) {
        self.index.resize(self.tallies.len() + 1, self.data.len());
        self.data.shrink_to_fit();
        let mut buckets = Vec::new();
        for (tally, bounds) in self.tallies.iter().zip(self.index.windows(2)) {
            let records = Records { partial: false, ..tally.records() };
            buckets.push(Bucket { records, bytes: (bounds[1] - bounds[0]) as u64 });
        }
        let output = MapOutput { data: self.data.into(), index: self.index };
        recorder.finish(|| describe(&output, &buckets));
        (output, buckets)
    }
}

fn describe(output: &MapOutput, buckets: &[Bucket]) -> Move {
    let filled = || (0..).zip(buckets).filter(|(_, bucket)| bucket.bytes > 0);
    let segment = |(reducer, bucket): (PartitionIndex, &Bucket)| DataSegment {
        reducer,
        offset: output.index[reducer as usize] as u64,
        records: bucket.records.count,
        first: bucket.records.sample.clone(),
    };
    Move::Committed {
        segments: filled().take(Inside::MOST_SEGMENTS).map(segment).collect(),
        filled: filled().count() as u32,
        bytes: output.data.len() as u64,
    }
}

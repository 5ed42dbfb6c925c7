//! A task while it runs: how it gets each partition that its pipeline asks for.

use std::cell::{Cell, RefCell};
use std::iter::successors;
use std::rc::Rc;

use bytes::Bytes;
use rustc_hash::FxHashMap;

use super::block_store::{BlockStore, Stored};
use super::{DataId, DataKind, ExecutionMemory, StoredBlocks, TaskDescription, TaskOutput};
use crate::lang::value::Value;
use crate::lang::vm::{Outcome, Vm};
use crate::rdd::collections::TaskMemoryManager;
use crate::rdd::{
    Checkpoint, Dependency, Rdd, RddClass, RecordIterator, Recorder, ShuffleDependency, Split,
    Tally, TaskContext,
};
use crate::trace::{BlockId, Hint, Inside, Move, PartitionIndex, RddId, ShuffleId};

/// The Scala class whose natives read from `RunningTask::exposed`.
pub(super) const ITERATOR_CLASS: &str = "org.apache.spark.$RecordIterator";
/// Pulling a record through a pipeline takes native stack for each RDD. The JVM too overflows at
/// about this depth, which is one reason for checkpoints.
const MAX_PIPELINE_DEPTH: u32 = 1100;
/// Each `compute` calls its parent's, which takes far more stack than pulling does, and a web
/// worker has little. So a pipeline deeper than this is opened in a loop, from its far end.
const MAX_RECURSION_DEPTH: u32 = 50;

pub struct RunningTask {
    pub description: TaskDescription,
    /// Each RDD with the length of the longest narrow chain that ends in it.
    rdds: FxHashMap<RddId, (Rc<Rdd>, u32)>,
    fetched: FxHashMap<DataId, Bytes>,
    store: Rc<RefCell<BlockStore>>,
    stored: RefCell<StoredBlocks>,
    tallies: RefCell<FxHashMap<BlockId, Rc<Tally>>>,
    /// Partitions of a deep pipeline that wait for their child's `compute` to ask for them.
    opened: RefCell<FxHashMap<BlockId, RecordIterator>>,
    sample_clock: Rc<Cell<u32>>,
    shuffle_records_read: Cell<u64>,
    pub memory: Rc<TaskMemoryManager>,
    memory_while_caching: Cell<u64>,
    /// The iterators that the script holds, by their handles.
    pub exposed: RefCell<Vec<Rc<RefCell<RecordIterator>>>>,
    /// How many random seeds it has drawn.
    pub seeds: Cell<u32>,
    /// What `describe_output` was given.
    pub statistics: RefCell<Option<Value>>,
}

impl TaskContext for RunningTask {
    fn iterator(self: Rc<Self>, vm: &mut Vm, block: BlockId) -> Outcome<RecordIterator> {
        if let Some(records) = self.opened.borrow_mut().remove(&block) {
            return Ok(records);
        }
        let ancestors =
            Vec::from_iter(successors(self.deep_parent(block), |it| self.deep_parent(*it)));
        for ancestor in ancestors.into_iter().rev() {
            let records = self.open(vm, ancestor)?;
            self.opened.borrow_mut().insert(ancestor, records);
        }
        self.open(vm, block)
    }

    fn read_shuffle(
        self: Rc<Self>,
        dependency: &ShuffleDependency,
        reduce: PartitionIndex,
    ) -> RecordIterator {
        let (shuffle, buckets) = (dependency.shuffle_id(), self.bucket_ids(dependency, reduce));
        let task = Rc::clone(&self);
        let records =
            RecordIterator::chain(buckets, move |vm, bucket| task.read_bucket(vm, shuffle, bucket));
        records.map(move |vm, record| {
            self.count_shuffle_records(1);
            self.memory.recorder.follow(vm, &record, |record| Move::Read { record });
            Ok(record)
        })
    }

    fn shuffle_buckets(
        &self,
        vm: &mut Vm,
        dependency: &ShuffleDependency,
        reduce: PartitionIndex,
    ) -> Outcome<Vec<Bytes>> {
        let bytes = |id| match self.find(vm, id)? {
            Stored::Serialized(bytes) => Ok(bytes),
            Stored::Deserialized(_) => unreachable!("a map task leaves only bytes"),
        };
        self.bucket_ids(dependency, reduce).into_iter().map(bytes).collect()
    }

    fn count_shuffle_records(&self, records: u64) {
        self.shuffle_records_read.update(|count| count + records);
    }

    fn describe_output(&self, statistics: Value) {
        self.statistics.replace(Some(statistics));
    }

    fn memory(&self) -> &Rc<TaskMemoryManager> {
        &self.memory
    }

    fn input(&self, block: BlockId) -> Bytes {
        let input = self.description.inputs.iter().find(|(source, _)| *source == block);
        input.expect("a source's data comes with each task that computes it").1.clone()
    }

    fn expose(&self, vm: &mut Vm, records: RecordIterator) -> Outcome<Value> {
        let class = vm.class_named(ITERATOR_CLASS).ok_or_else(|| vm.unsupported(ITERATOR_CLASS))?;
        let mut exposed = self.exposed.borrow_mut();
        exposed.push(Rc::new(RefCell::new(records)));
        Ok(vm.new_object(class, [Value::Int(exposed.len() as i32 - 1), Value::Bool(false)]))
    }

    fn results_of(&self, vm: &mut Vm, results: Value) -> Outcome<RecordIterator> {
        super::natives::results_of(vm, results)
    }
}

impl RunningTask {
    /// `pipeline` has parents before children.
    pub fn new(
        description: TaskDescription,
        pipeline: Vec<Rdd>,
        fetched: FxHashMap<DataId, Bytes>,
        store: Rc<RefCell<BlockStore>>,
        recorder: Recorder,
    ) -> RunningTask {
        let (settings, share) = (description.settings, description.memory_share);
        let heap = settings.memory.map(|memory| memory.heap);
        let memory = Rc::new(TaskMemoryManager::new(settings.spill, share, heap, recorder));
        let mut rdds: FxHashMap<RddId, (Rc<Rdd>, u32)> = FxHashMap::default();
        for rdd in pipeline {
            let parents = rdd.narrow_parents();
            let depth = parents.iter().filter_map(|parent| Some(rdds.get(parent)?.1)).max();
            rdds.insert(rdd.id, (Rc::new(rdd), depth.unwrap_or(0) + 1));
        }
        RunningTask {
            description,
            rdds,
            fetched,
            store,
            stored: RefCell::default(),
            tallies: RefCell::default(),
            opened: RefCell::default(),
            sample_clock: Rc::default(),
            shuffle_records_read: Cell::new(0),
            memory,
            memory_while_caching: Cell::new(0),
            exposed: RefCell::default(),
            seeds: Cell::new(0),
            statistics: RefCell::default(),
        }
    }

    /// None for an RDD that is not in the task's stage.
    pub fn rdd(&self, id: RddId) -> Option<&Rc<Rdd>> {
        self.rdds.get(&id).map(|(rdd, _)| rdd)
    }

    pub fn rdds(&self) -> impl Iterator<Item = &Rc<Rdd>> {
        self.rdds.values().map(|(rdd, _)| rdd)
    }

    pub fn report_to(&self, output: &mut TaskOutput) {
        let tallies = self.tallies.borrow();
        output.partitions =
            tallies.iter().map(|(block, tally)| (*block, tally.records())).collect();
        output.partitions.sort_by_key(|(block, _)| *block);
        output.shuffle_records_read = self.shuffle_records_read.get();
        output.spilled = self.memory.spilled();
        let (peak, while_caching) = (self.memory.peak(), self.memory_while_caching.get());
        output.execution_memory = ExecutionMemory { peak, while_caching };
    }

    /// Ends the task, however it went, and gives the blocks that it has cached.
    pub fn close(&self) -> StoredBlocks {
        // The iterators refer back to the task, so it would never be freed.
        self.exposed.take();
        self.opened.take();
        self.stored.take()
    }

    fn open(self: &Rc<Self>, vm: &mut Vm, block: BlockId) -> Outcome<RecordIterator> {
        let records = match self.cached_copy(block) {
            Some(copy) => self.read(vm, copy)?,
            None => self.compute(vm, block)?,
        };
        Ok(self.shown(block, records))
    }

    /// If computing this partition would recurse too far: what it reads of its deepest parent.
    fn deep_parent(&self, block: BlockId) -> Option<BlockId> {
        let (rdd, depth) = &self.rdds[&block.rdd];
        let is_deep = (MAX_RECURSION_DEPTH..=MAX_PIPELINE_DEPTH).contains(depth);
        if !is_deep || self.cached_copy(block).is_some() {
            return None;
        }
        let parents = rdd.dependencies.iter().filter_map(|dependency| {
            let Dependency::Narrow(rdd, narrow) = dependency else { return None };
            Some(BlockId { rdd: *rdd, partition: *narrow.get_parents(block.partition).first()? })
        });
        parents.rev().max_by_key(|parent| self.rdds[&parent.rdd].1)
    }

    /// Computes a partition, and caches it if its RDD is persisted.
    fn compute(self: &Rc<Self>, vm: &mut Vm, block: BlockId) -> Outcome<RecordIterator> {
        let (rdd, depth) = &self.rdds[&block.rdd];
        if *depth > MAX_PIPELINE_DEPTH {
            let (class, message) = ("java.lang.StackOverflowError", "the lineage is too long");
            return Err(vm.throw_with(class, message, Hint::LineageTooLong));
        }
        let task = Rc::clone(self);
        let split = Split { rdd: Rc::clone(rdd), index: block.partition, task };
        let records = match rdd.checkpoint {
            Checkpoint::Written { .. } => split.read(vm, 0)?,
            _ => rdd.class.compute(vm, split)?,
        };
        match rdd.storage_level {
            Some(level) => self.cache(vm, block, records, level.deserialized),
            None => Ok(records),
        }
    }

    /// A block is stored whole, even if the task wants only its first record.
    fn cache(
        &self,
        vm: &mut Vm,
        block: BlockId,
        records: RecordIterator,
        deserialized: bool,
    ) -> Outcome<RecordIterator> {
        self.memory_while_caching.update(|held| held.max(self.memory.used()));
        let records = self.followed(block, records).counted_by(self.tally(block));
        let (stored, records, size) = Stored::new(vm, records, deserialized)?;
        self.memory.recorder.record(Move::Cached { block, records });
        self.store.borrow_mut().put(self.own_copy(block), stored.clone());
        self.stored.borrow_mut().push((block, size));
        Ok(self.tally(block).replay(stored.records()))
    }

    /// Lets the trace see the records. `cartesian` reads a partition many times, and once is enough.
    fn shown(&self, block: BlockId, records: RecordIterator) -> RecordIterator {
        let records = self.followed(block, records);
        if self.tallies.borrow().contains_key(&block) {
            return records;
        }
        records.counted_by(self.tally(block))
    }

    /// Lets the recorder see the records. That takes stack, so it sees only the end of a pipeline.
    fn followed(&self, block: BlockId, records: RecordIterator) -> RecordIterator {
        let depth = |rdd| self.rdds.get(&rdd).map_or(0, |(_, depth)| *depth);
        if !self.memory.recorder.follows_records()
            || depth(block.rdd) + Inside::MOST_RDDS <= depth(self.description.identity.rdd)
        {
            return records;
        }
        let memory = Rc::clone(&self.memory);
        records.map(move |vm, record| {
            memory.recorder.follow(vm, &record, |record| Move::Pulled { block, record });
            Ok(record)
        })
    }

    fn tally(&self, block: BlockId) -> Rc<Tally> {
        let mut tallies = self.tallies.borrow_mut();
        Rc::clone(tallies.entry(block).or_insert_with(|| Tally::sharing(&self.sample_clock)))
    }

    /// The copy that the driver told it to read, or one that it has just stored itself.
    fn cached_copy(&self, block: BlockId) -> Option<DataId> {
        if let Some(&(_, copy)) = self.description.cached.iter().find(|(it, _)| *it == block) {
            return Some(copy);
        }
        let just_stored = self.stored.borrow().iter().any(|(stored, _)| *stored == block);
        if just_stored { Some(self.own_copy(block)) } else { None }
    }

    fn own_copy(&self, block: BlockId) -> DataId {
        DataId { task: self.description.identity.task, kind: DataKind::Block(block) }
    }

    fn read(&self, vm: &mut Vm, id: DataId) -> Outcome<RecordIterator> {
        Ok(self.find(vm, id)?.records())
    }

    fn bucket_ids(&self, dependency: &ShuffleDependency, reduce: PartitionIndex) -> Vec<DataId> {
        let (shuffle, slice) = (dependency.shuffle_id(), dependency.reads.get(reduce as usize));
        let mut reads = self.description.shuffles.iter();
        let read =
            reads.find(|it| (it.shuffle, it.reduce, it.slice.as_ref()) == (shuffle, reduce, slice));
        read.expect("the plan has each shuffle that the task reads").buckets.clone()
    }

    fn read_bucket(&self, vm: &mut Vm, shuffle: ShuffleId, id: DataId) -> Outcome<RecordIterator> {
        let bucket = self.find(vm, id)?;
        if let Stored::Serialized(bytes) = &bucket {
            let (map_task, bytes) = (id.task, bytes.len() as u64);
            self.memory.recorder.record(Move::Fetched { shuffle, map_task, bytes });
        }
        Ok(bucket.records())
    }

    fn find(&self, vm: &mut Vm, id: DataId) -> Outcome<Stored> {
        let fetched = self.fetched.get(&id).cloned().map(Stored::Serialized);
        match fetched.or_else(|| self.store.borrow().get(id)) {
            Some(stored) => Ok(stored),
            None => Err(vm.throw("java.io.IOException", format!("Failed to read {id:?}"))),
        }
    }
}

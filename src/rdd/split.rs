//! What `compute` is given: the partition that is wanted, and the way to its parents' records.

use std::rc::Rc;

use bytes::Bytes;

use super::collections::TaskMemoryManager;
use super::{Dependency, Rdd, RecordIterator, ShuffleDependency};
use crate::lang::value::Value;
use crate::lang::vm::{Outcome, Vm};
use crate::trace::{BlockId, PartitionIndex};

/// What a running task offers to `compute`.
pub trait TaskContext {
    /// A partition's records: from the cache if they are there, else by `compute`.
    fn iterator(self: Rc<Self>, vm: &mut Vm, block: BlockId) -> Outcome<RecordIterator>;

    /// The buckets that the partition `reduce` gets from the shuffle, one after another.
    fn read_shuffle(
        self: Rc<Self>,
        shuffle: &ShuffleDependency,
        reduce: PartitionIndex,
    ) -> RecordIterator;

    /// The same as bytes, for a reader that decodes them itself and then says how many it has read.
    fn shuffle_buckets(
        &self,
        vm: &mut Vm,
        shuffle: &ShuffleDependency,
        reduce: PartitionIndex,
    ) -> Outcome<Vec<Bytes>>;

    fn count_shuffle_records(&self, records: u64);

    /// For a map task: what it tells the driver about its output, besides where that is.
    fn describe_output(&self, statistics: Value);

    /// What `RddClass::input` gave on the driver.
    fn input(&self, block: BlockId) -> Bytes;

    /// Where its buffers get their memory.
    fn memory(&self) -> &Rc<TaskMemoryManager>;

    /// Dresses records up as a Scala `Iterator`.
    fn expose(&self, vm: &mut Vm, records: RecordIterator) -> Outcome<Value>;

    /// The way back, from any collection or iterator of a script.
    fn results_of(&self, vm: &mut Vm, results: Value) -> Outcome<RecordIterator>;
}

/// The partition that `compute` is asked for.
#[derive(Clone)]
pub struct Split {
    pub rdd: Rc<Rdd>,
    pub index: PartitionIndex,
    pub task: Rc<dyn TaskContext>,
}

impl Split {
    /// The records that this partition gets through one of its dependencies. It is Spark's
    /// `parent.iterator(split, context)` for a narrow one, and its shuffle reader for a wide one.
    pub fn read(&self, vm: &mut Vm, dependency: usize) -> Outcome<RecordIterator> {
        let task = Rc::clone(&self.task);
        let (rdd, partitions) = match &self.rdd.dependencies[dependency] {
            Dependency::Shuffle(shuffle) => {
                return Ok(task.read_shuffle(shuffle, self.index));
            }
            Dependency::Narrow(parent, narrow) => (*parent, narrow.get_parents(self.index)),
        };
        if let [partition] = partitions[..] {
            return task.iterator(vm, BlockId { rdd, partition });
        }
        Ok(RecordIterator::chain(partitions, move |vm, partition| {
            Rc::clone(&task).iterator(vm, BlockId { rdd, partition })
        }))
    }

    /// `read`, as an iterator that can be handed to a function of the script.
    pub fn read_for_script(&self, vm: &mut Vm, dependency: usize) -> Outcome<Value> {
        let records = self.read(vm, dependency)?;
        self.task.expose(vm, records)
    }

    /// What every dependency gives, one after another.
    pub fn read_all(self) -> RecordIterator {
        let dependencies = 0..self.rdd.dependencies.len();
        RecordIterator::chain(dependencies, move |vm, dependency| self.read(vm, dependency))
    }

    /// For an RDD without parents: the data that came with the task.
    pub fn input(&self) -> Bytes {
        self.task.input(BlockId { rdd: self.rdd.id, partition: self.index })
    }

    /// `input`, where that is what `serialized` made of some records.
    pub fn input_records(&self) -> RecordIterator {
        RecordIterator::decode(self.input())
    }
}

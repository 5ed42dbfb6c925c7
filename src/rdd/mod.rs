//! Resilient distributed datasets, after Zaharia et al., [Resilient Distributed Datasets: A
//! Fault-Tolerant Abstraction for In-Memory Cluster Computing][paper] (NSDI 2012).
//!
//! [paper]: https://www.usenix.org/system/files/conference/nsdi12/nsdi12-final138.pdf
//!
//! # The idea
//!
//! A dataset that is spread over the memory of many machines loses a part whenever one of them
//! dies. Keeping copies would prevent that, but every step of a program would then send all of its
//! data over the network.
//!
//! An RDD makes another trade. It can never be changed, and it can be made in only two ways: from
//! data that is stored safely, or by applying one operation to *all* the records of other RDDs. A
//! few bytes therefore say how any amount of data was made, and whatever is lost can be made again.
//! This record of an RDD and all its ancestors is its **lineage**.
//!
//! # The five properties
//!
//! An [`Rdd`] holds no data. It is a recipe, and all that the schedulers know of it is:
//!
//! 1. its **partitions**, the pieces that tasks work on;
//! 2. its **dependencies** on parent RDDs ([`Dependency`]);
//! 3. a function to **compute** one partition from its parents' ([`RddClass::compute`]);
//! 4. perhaps a **partitioner**, a promise about which keys are in which partition
//!    ([`Partitioner`]);
//! 5. perhaps **preferred locations**, where a partition is cheapest to compute.
//!
//! Each file in `classes/` is one of Spark's ways to fill these in. Operations such as `join` or
//! `distinct` only combine those classes, and are written in `api/scala/` and `api/python/`.
//! A Scala program can add a class of its own: see `classes/custom.rs`.
//!
//! # An example
//!
//! ```text
//! val lines  = sc.parallelize(Seq("a b", "b c", "c a", "a"), 2)
//! val words  = lines.flatMap(_.split(" "))
//! val pairs  = words.map(word => (word, 1))
//! val counts = pairs.reduceByKey(_ + _, 2)
//! counts.collect()
//! ```
//!
//! ## On the driver, transformations define
//!
//! The first four lines compute nothing. Each calls the `define` of a class, which works out an
//! [`RddDefinition`] from the parent's properties, and the [`Lineage`] gives that an id:
//!
//! | Id | Name     | Class                   | Dependency      | Partitioner    |
//! |----|----------|-------------------------|-----------------|----------------|
//! | 0  | `lines`  | `ParallelCollectionRDD` | none            | none           |
//! | 1  | `words`  | `MapPartitionsRDD`      | one-to-one on 0 | none           |
//! | 2  | `pairs`  | `MapPartitionsRDD`      | one-to-one on 1 | none           |
//! | 3  | `counts` | `ShuffledRDD`           | shuffle of 2    | by hash, in 2  |
//!
//! If all of it were computed, the partitions would hold this:
//!
//! ```text
//!      lines           words        pairs                               counts
//! 0    "a b", "b c" ── a b b c ──── (a,1) (b,1) (b,1) (c,1) ──┬───┬──── (b,2)
//!                                                              ╲ ╱
//!                                                              ╱ ╲
//! 1    "c a", "a" ──── c a a ────── (c,1) (a,1) (a,1) ────────┴───┴──── (a,3) (c,2)
//! ```
//!
//! The first two dependencies are **narrow**: the driver can name the parent partitions that a
//! partition reads, without looking at a record. The last is **wide**: any partition of `pairs`
//! might hold an `a`, so a partition of `counts` needs a part of each.
//!
//! ## On an executor, tasks compute
//!
//! `collect` is an action, and starts a job. The scheduler cuts the lineage at the wide dependency.
//! RDDs 0 to 2 are one stage, RDD 3 is another, and each has a task for each partition.
//!
//! The task for partition 0 of the first stage calls `compute` on `pairs`. That asks its [`Split`]
//! for the records of `words`, whose `compute` asks for those of `lines`. No record has moved yet:
//! each `compute` only wraps its parent's [`RecordIterator`] in its own. Then the task pulls:
//!
//! ```text
//! pairs.next() → words.next() → lines.next() = "a b"
//!                words.next() = "a"
//! pairs.next() = (a,1)
//! pairs.next() → words.next() = "b"            (from the line that it already has)
//! pairs.next() = (b,1)
//! ```
//!
//! So `words` and `pairs` never exist as a whole. The shuffle's [`Aggregator`] adds up the values
//! of each key as they come, which leaves (a,1) (b,2) (c,1), and its partitioner deals those into
//! one bucket for each partition of `counts`. The buckets stay on the executor.
//!
//! In the second stage, the `compute` of `counts` for partition 1 reads bucket 1 of both tasks,
//! (a,1) (c,1) and (a,2) (c,1), and adds again: (a,3) (c,2).
//!
//! ## After a loss, the same again
//!
//! Suppose that the executor of the first task dies before its buckets have been read. They came
//! from partition 0 of `pairs`, that from partition 0 of `words`, and that from the first slice of
//! a collection that the driver still has. One task makes them again. Partition 1 is not touched,
//! and nothing here has any code for recovery: it is `compute`, called a second time.
//!
//! This is why the two kinds of dependency matter. Behind narrow ones, a lost partition costs only
//! its own ancestors. Behind a wide one it needs a part of every parent partition, which is why
//! shuffle output is kept. And this is why the script's functions must give the same records each
//! time that they run.
//!
//! ## What the partitioner saves
//!
//! `counts` promises that a key is in the partition that its hash picks. A `join` or a second
//! `reduceByKey` with an equal partitioner relies on that, and gets a narrow dependency where it
//! would need a shuffle: see [`Dependency::placed_by`]. `mapValues` passes the promise on. `map`
//! cannot, since its function may change a key.
//!
//! # Keeping data
//!
//! Each action computes its lineage anew, back to the last shuffle. `persist` sets an RDD's storage
//! level, and a task then keeps the partition that it has computed. That is only a shortcut: the
//! lineage stays, for when the copy is lost. A [`Checkpoint`] goes further. It writes the records
//! to safe storage and then cuts the lineage off.
//!
//! # Invariants
//!
//! - An RDD's parents are defined before it, so the graph has no cycle.
//! - Its partitions and partitioner then never change. Only a checkpoint changes its dependencies.
//!   The exception is the reader of an adaptive query's shuffle, whose partitions are chosen when
//!   that has been written, before anything is made from it.
//! - A job starts only once [`Lineage::resolve`] has succeeded. From then on no ancestor has a
//!   [`Defect`], and every shuffle among them has an id.
//! - Nothing here knows of stages, executors or time.
//!
//! # Where to read on
//!
//! Read `dependency.rs`, then `classes/map_partitions.rs`, `classes/shuffled.rs` and
//! `classes/co_grouped.rs`. The `scheduler` module takes over at the action.

mod aggregator;
mod append_only_map;
mod checkpoint;
pub mod classes;
mod coalescer;
pub mod collections;
mod compressed;
mod debug_string;
mod dependency;
mod describe;
mod determinism;
mod file_system;
mod files;
mod lineage;
mod memory_files;
mod own_files;
mod partitioner;
mod paths;
mod random;
mod recorder;
mod records;
mod scratch_files;
mod split;

use bytes::Bytes;
use enum_dispatch::enum_dispatch;
use serde::{Deserialize, Serialize};

pub use aggregator::Aggregator;
pub use append_only_map::AppendOnlyMap;
pub use checkpoint::Checkpoint;
use classes::*;
pub use compressed::{is_splittable, unpacked};
pub use dependency::{Dependency, NarrowDependency, ShuffleDependency};
pub use determinism::DeterministicLevel;
pub use file_system::{FileSystem, OldFiles};
pub use files::{AccessLog, Files, Listing, Sought};
pub use lineage::{Lineage, parents_first};
pub use memory_files::MemoryFiles;
pub use partitioner::{KeyOrdering, Partitioner, Placement};
pub use paths::{require_local, without_scheme};
pub use random::XorShift;
pub use recorder::Recorder;
pub use records::{Demand, Outgoing, RecordBatch, RecordIterator, Tally, repeat, serialized};
pub use scratch_files::SCRATCH;
pub use split::{Split, TaskContext};

use crate::lang::value::Value;
use crate::lang::vm::{Interrupt, Outcome, Remark, Vm};
use crate::trace::{BlockId, CallSite, Diagnostic, PartitionIndex, RddId, StorageLevel};

/// The five properties, and what the script has since asked for. Tasks get a copy, without the
/// fields that serde skips.
#[derive(Clone, Serialize, Deserialize)]
pub struct Rdd {
    pub id: RddId,
    /// How many there are. An RDD with a defect has none.
    pub partitions: u32,
    pub dependencies: Vec<Dependency>,
    /// Has `compute` and `preferred_locations`.
    pub class: AnyRdd,
    #[serde(skip)]
    pub partitioner: Option<Partitioner>,

    pub storage_level: Option<StorageLevel>,
    pub checkpoint: Checkpoint,
    pub call_site: CallSite,
    #[serde(skip)]
    pub name: Option<String>,
    #[serde(skip)]
    pub defect: Option<Defect>,
}

/// What the `define` of an RDD class works out. `Lineage::add` makes an `Rdd` of it.
pub struct RddDefinition {
    pub partitions: Result<u32, Defect>,
    pub dependencies: Vec<Dependency>,
    pub partitioner: Option<Partitioner>,
    pub class: AnyRdd,
}

impl RddDefinition {
    /// For a class that has no parents, and makes no promise about keys.
    pub fn source(class: impl Into<AnyRdd>, partitions: Result<u32, Defect>) -> Self {
        RddDefinition {
            partitions,
            dependencies: Vec::new(),
            partitioner: None,
            class: class.into(),
        }
    }

    /// For a class that makes each of its partitions from the same one of `parent`.
    pub fn one_to_one(
        class: impl Into<AnyRdd>,
        parent: &Rdd,
        preserves_partitioning: bool,
    ) -> Self {
        RddDefinition {
            partitions: Ok(parent.partitions),
            dependencies: vec![Dependency::one_to_one(parent)],
            partitioner: parent.partitioner.clone().filter(|_| preserves_partitioning),
            class: class.into(),
        }
    }
}

/// Why an RDD's partitions cannot be listed. Transformations are lazy, so the exception waits
/// until somebody needs them.
#[derive(Clone)]
pub struct Defect {
    /// None for what rddscope lacks, which the message then names.
    pub exception: Option<&'static str>,
    pub message: String,
    pub remark: Box<Remark>,
}

impl Defect {
    pub fn new(exception: &'static str, message: impl Into<String>) -> Defect {
        Defect { exception: Some(exception), message: message.into(), remark: Box::default() }
    }

    pub fn unsupported(construct: String) -> Defect {
        Defect { exception: None, message: construct, remark: Box::default() }
    }

    pub fn with(self, remark: impl Into<Remark>) -> Defect {
        Defect { remark: Box::new(remark.into()), ..self }
    }

    pub fn throw(self, vm: &mut Vm) -> Interrupt {
        match self.exception {
            Some(class) => vm.throw_with(class, self.message, *self.remark),
            None => {
                vm.halt(Diagnostic::unsupported(&self.message, None).with_hint(self.remark.hint))
            }
        }
    }
}

/// What differs from one class to the next, once an RDD has been defined.
#[enum_dispatch]
pub trait RddClass {
    /// Spark's name for the class.
    fn name(&self) -> String;

    /// Runs on an executor. It returns at once: records are made only as the iterator is read.
    fn compute(&self, vm: &mut Vm, split: Split) -> Outcome<RecordIterator>;

    /// The hosts that hold this partition's data.
    fn preferred_locations(&self, _partition: PartitionIndex) -> &[String] {
        &[]
    }

    /// What goes to the executor along with the task, if `Rdd::has_input`.
    fn input(&self, _vm: &mut Vm, _partition: PartitionIndex) -> Outcome<Option<Bytes>> {
        Ok(None)
    }

    /// The script's function that `compute` calls.
    fn function(&mut self) -> Option<&mut Value> {
        None
    }
}

/// An enum and not a `Box<dyn RddClass>`, so that it can be serialized into a task.
#[enum_dispatch(RddClass)]
#[derive(Clone, Serialize, Deserialize)]
pub enum AnyRdd {
    Cartesian(CartesianRdd),
    Checkpoint(CheckpointRdd),
    Coalesced(CoalescedRdd),
    CoGrouped(CoGroupedRdd),
    Custom(CustomRdd),
    Empty(EmptyRdd),
    Hadoop(HadoopRdd),
    MapPartitions(MapPartitionsRdd),
    Operator(OperatorRdd),
    ParallelCollection(ParallelCollectionRdd),
    PartitionerAwareUnion(PartitionerAwareUnionRdd),
    PartitionPruning(PartitionPruningRdd),
    PartitionwiseSampled(PartitionwiseSampledRdd),
    Python(PythonRdd),
    Shuffled(ShuffledRdd),
    Subtracted(SubtractedRdd),
    Union(UnionRdd),
    WholeTextFile(WholeTextFileRdd),
    ZippedPartitions(ZippedPartitionsRdd),
    ZippedWithIndex(ZippedWithIndexRdd),
}

impl AnyRdd {
    /// For one of PySpark's functions that is not the last of its PythonRDD: that RDD.
    pub fn fused_into(&self) -> Option<RddId> {
        if let AnyRdd::Python(rdd) = self { rdd.fused_into } else { None }
    }
}

impl Rdd {
    pub fn parents(&self) -> Vec<RddId> {
        self.dependencies.iter().map(Dependency::parent).collect()
    }

    /// The parents that are computed in the same stage.
    pub fn narrow_parents(&self) -> Vec<RddId> {
        let narrow = self.dependencies.iter().filter(|dependency| dependency.shuffle().is_none());
        narrow.map(Dependency::parent).collect()
    }

    /// The partitions that one of its own reads through narrow dependencies.
    pub fn parent_blocks(&self, partition: PartitionIndex) -> Vec<BlockId> {
        let mut blocks = Vec::new();
        for dependency in &self.dependencies {
            if let &Dependency::Narrow(rdd, ref narrow) = dependency {
                let partitions = narrow.get_parents(partition).into_iter();
                blocks.extend(partitions.map(|partition| BlockId { rdd, partition }));
            }
        }
        blocks
    }

    /// A source's data travels with its tasks, and so do the learner's `Partition` objects.
    pub fn has_input(&self) -> bool {
        self.dependencies.is_empty() || matches!(self.class, AnyRdd::Custom(_))
    }

    /// Every script value that a task needs from this RDD. They are serialized apart from the
    /// rest, by `lang::codec`, and put back in this same order.
    pub fn closures(&mut self) -> Vec<&mut Value> {
        let shuffles = self.dependencies.iter_mut().filter_map(Dependency::shuffle_mut);
        shuffles.flat_map(ShuffleDependency::closures).chain(self.class.function()).collect()
    }
}

//! Findings: what an experienced eye would notice in a run, each at its source line with its fix.
//!
//! They are read from the trace alone, so they serve for a real cluster's event log too.

mod group_by_key;
mod idle_cores;
mod lost_partitioner;
mod outputs;
mod repeated_work;
mod skew;
mod spill;
mod straggler;
#[cfg(test)]
mod tests;

pub use skew::SkewSource;

use super::snapshot::{Snapshot, Stage, Task, Timeline};
use super::*;

const DETECTORS: &[fn(&Timeline) -> Vec<Finding>] = &[
    // One detector to a line.
    skew::find,
    straggler::find,
    spill::find,
    repeated_work::find,
    lost_partitioner::find,
    group_by_key::find,
    idle_cores::find,
    outputs::find,
];

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub problem: Problem,
    /// The call to change.
    pub call_site: CallSite,
    /// Where to look in the graph.
    pub rdd: Option<RddId>,
    pub stage: Option<StageId>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    /// One task read `records` of its stage's `total`.
    Skew {
        partition: PartitionIndex,
        records: u64,
        total: u64,
        tasks: u32,
        source: SkewSource,
    },
    SkewInBytes {
        partition: PartitionIndex,
        bytes: u64,
        total: u64,
        tasks: u32,
        source: SkewSource,
    },
    /// One task took far longer than the others of its stage, with no more to read.
    Straggler {
        partition: PartitionIndex,
        executor: ExecutorId,
        took: Millis,
        median: Millis,
    },
    Spill {
        tasks: u32,
        bytes: u64,
    },
    ComputedAgain {
        times: u32,
    },
    /// The call dropped a partitioner, so `shuffle` moved records to where they were.
    LostPartitioner {
        shuffle: CallSite,
    },
    NeedlessGroupByKey {
        records: u64,
        groups: u64,
    },
    OutputWithoutAction {
        batches: u32,
    },
    ConnectionPerRecord {
        opened: u32,
        tasks: u32,
    },
    IdleCores {
        partitions: u32,
        cores: u32,
    },
}

/// In the order of the source. A line in a loop gets each kind of finding once.
pub fn findings(run: &Timeline) -> Vec<Finding> {
    let mut found: Vec<_> = DETECTORS.iter().flat_map(|find| find(run)).collect();
    found.sort_by_key(|finding| finding.call_site.line);
    found.dedup_by(|a, b| a.call_site == b.call_site && a.problem.topic() == b.problem.topic());
    found
}

/// All that `Problem::topic` can give.
pub const TOPICS: [&str; 9] = [
    "skew",
    "straggler",
    "spill",
    "computed-again",
    "lost-partitioner",
    "needless-group-by-key",
    "output-without-action",
    "connection-per-record",
    "idle-cores",
];

impl Problem {
    /// A stable name for its kind.
    pub fn topic(&self) -> &'static str {
        match self {
            Self::Skew { .. } | Self::SkewInBytes { .. } => "skew",
            Self::Straggler { .. } => "straggler",
            Self::Spill { .. } => "spill",
            Self::ComputedAgain { .. } => "computed-again",
            Self::LostPartitioner { .. } => "lost-partitioner",
            Self::NeedlessGroupByKey { .. } => "needless-group-by-key",
            Self::OutputWithoutAction { .. } => "output-without-action",
            Self::ConnectionPerRecord { .. } => "connection-per-record",
            Self::IdleCores { .. } => "idle-cores",
        }
    }
}

impl Finding {
    fn at(rdd: &RddInfo, stage: Option<StageId>, problem: Problem) -> Self {
        Self { problem, call_site: rdd.call_site.clone(), rdd: Some(rdd.id), stage }
    }

    /// What was found and its fix, in English for the command line. The page has its own words.
    pub fn in_words(&self) -> (String, &'static str) {
        let operation = &self.call_site.operation;
        match &self.problem {
            Problem::Skew { partition, records, total, tasks, source } => (
                format!(
                    "Skew: of {tasks} tasks, that of partition {partition} reads {records} of \
                     the {total} records."
                ),
                source.fix(),
            ),
            Problem::SkewInBytes { partition, bytes, total, tasks, source } => (
                format!(
                    "Skew: of {tasks} tasks, that of partition {partition} fetches {} of the {}.",
                    units::size(*bytes),
                    units::size(*total)
                ),
                source.fix(),
            ),
            Problem::Straggler { partition, executor, took, median } => (
                format!(
                    "Straggler: the task of partition {partition} takes {took} ms on executor \
                     {executor}, against a median of {median} ms, with no more to read."
                ),
                "Look at that executor's machine and garbage collection, or turn on speculation.",
            ),
            Problem::Spill { tasks, bytes } => (
                format!(
                    "Spill: memory runs out in {tasks} of the tasks, and {bytes} bytes go to disk."
                ),
                "Use more partitions, so that each is smaller, or give executors more memory.",
            ),
            Problem::ComputedAgain { times } => (
                format!("The result of {operation} is computed {times} times."),
                "Call cache() on it before its first action.",
            ),
            Problem::LostPartitioner { shuffle } => (
                format!(
                    "{operation} drops the partitioner, so {} at line {} shuffles records that \
                     are in place already.",
                    shuffle.operation, shuffle.line
                ),
                "Use mapValues or flatMapValues, or mapPartitions with preservesPartitioning.",
            ),
            Problem::NeedlessGroupByKey { records, groups } => (
                format!(
                    "{operation} shuffles {records} records into {groups} groups, and each group \
                     then becomes one number."
                ),
                "For a sum, count, mean or extreme, use reduceByKey or aggregateByKey.",
            ),
            Problem::OutputWithoutAction { batches } => (
                format!(
                    "{operation} calls no action in {batches} batches, so it computes nothing."
                ),
                "Call foreach, foreachPartition, collect or another action on the RDD.",
            ),
            Problem::ConnectionPerRecord { opened, tasks } => (
                format!("{operation} opens {opened} connections in {tasks} tasks."),
                "Open one in foreachPartition, or borrow it from a pool there.",
            ),
            Problem::IdleCores { partitions, cores } => (
                format!("Idle cores: after {operation}, only {partitions} of {cores} have a task."),
                "Ask for at least as many partitions as there are cores.",
            ),
        }
    }
}

/// For each partition of a stage, the task whose result counted last.
fn finished_tasks<'a>(run: &'a Snapshot, stage: &Stage) -> Vec<(&'a Task, &'a TaskResult)> {
    let tasks = stage.attempts.iter().flat_map(|attempt| &attempt.tasks);
    let finished = tasks.filter_map(|task| {
        let task = run.tasks.get(task)?.as_ref();
        let result = task.result().filter(|result| !result.ignored)?;
        Some((task.info.partition, (task, result)))
    });
    finished.collect::<std::collections::BTreeMap<_, _>>().into_values().collect()
}

/// The parent whose partitions are the RDD's own, if it has just that one.
fn pipelined_parent<'a>(run: &'a Snapshot, rdd: &RddInfo) -> Option<&'a RddInfo> {
    match &rdd.dependencies[..] {
        [only] if only.kind == DependencyKind::OneToOne => Some(&run.rdds.get(&only.parent)?.info),
        _ => None,
    }
}

/// The RDD, then its ancestors as far back as they have the same partitions.
fn pipeline(run: &Snapshot, rdd: RddId) -> impl Iterator<Item = &RddInfo> {
    let last = run.rdds.get(&rdd).map(|rdd| rdd.info.as_ref());
    std::iter::successors(last, |rdd| pipelined_parent(run, rdd))
}

fn children(run: &Snapshot, parent: RddId) -> impl Iterator<Item = &RddInfo> {
    let rdds = run.rdds.values().map(|rdd| rdd.info.as_ref());
    rdds.filter(move |rdd| rdd.dependencies.iter().any(|to| to.parent == parent))
}

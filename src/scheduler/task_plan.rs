//! What one task will do: which partitions it computes, and from where it reads the rest.
//!
//! This is recovery by lineage. The walk up from the task's partition stops at a cached block or a
//! shuffle. If a block is lost, the walk simply goes on past it, and the task computes it again.

use std::collections::BTreeMap;

use super::{ClusterState, TaskEnd};
use crate::executor::{Piece, ProcessId, ShuffleRead};
use crate::rdd::{Lineage, parents_first};
use crate::trace::{BlockId, ExecutorId, FetchSource, MapOutputId, PartitionIndex, PartitionUse};

#[derive(Default)]
pub struct TaskPlan {
    pub pipeline: Vec<PartitionUse>,
    pub cached: Vec<(BlockId, Piece)>,
    pub shuffles: Vec<ShuffleRead>,
    /// What it reads, by the process that holds it.
    pub pieces: BTreeMap<ProcessId, Vec<Piece>>,
    pub sources: BTreeMap<ExecutorId, FetchSource>,
    /// Who wrote each map output that it needs.
    writers: Vec<(MapOutputId, ExecutorId)>,
    /// The first map output that it needs and nobody has.
    missing: Option<(MapOutputId, PartitionIndex)>,
}

impl TaskPlan {
    pub fn new(
        lineage: &Lineage,
        cluster: &ClusterState,
        target: BlockId,
        executor: ExecutorId,
    ) -> TaskPlan {
        let mut plan = TaskPlan::default();
        for used in TaskPlan::pipeline(lineage, cluster, target, executor) {
            plan.pipeline.push(used);
            let mut copies = cluster.blocks.copies(used.block).iter();
            match copies.find(|copy| Some(copy.executor) == used.cached_on) {
                Some(copy) => {
                    plan.cached.push((used.block, copy.piece));
                    plan.add_piece(copy.executor, copy.executor, copy.piece, copy.bytes);
                }
                None => plan.add_shuffle_reads(lineage, cluster, used.block),
            }
        }
        plan
    }

    pub(super) fn pipeline(
        lineage: &Lineage,
        cluster: &ClusterState,
        target: BlockId,
        executor: ExecutorId,
    ) -> Vec<PartitionUse> {
        let cached_on = |block: BlockId| {
            let holders = cluster.blocks.copies(block).iter().map(|copy| copy.executor);
            holders.min_by_key(|&holder| holder != executor)
        };
        let needs = |block: BlockId| match cached_on(block) {
            Some(_) => Vec::new(),
            None => lineage.parent_blocks(block),
        };
        let blocks = parents_first([target], needs).into_iter();
        blocks.map(|block| PartitionUse { block, cached_on: cached_on(block) }).collect()
    }

    /// Whether it must wait for data before it can start.
    pub fn fetches(&self, executor: ExecutorId) -> bool {
        !self.shuffles.is_empty() || self.pieces.keys().any(|&holder| holder != executor)
    }

    /// How the task ends if it cannot get its input. `at_launch` is the plan that it set out with.
    pub fn fetch_failure(&self, at_launch: &TaskPlan) -> Option<TaskEnd> {
        let (output, reduce) = self.missing?;
        let writer = at_launch.writers.iter().find(|(written, _)| *written == output);
        Some(TaskEnd::FetchFailed { output, reduce, executor: writer.map(|(_, writer)| *writer) })
    }

    /// Reading a block makes it the last to be evicted.
    pub fn touch_blocks(&self, cluster: &mut ClusterState) {
        for used in &self.pipeline {
            if let Some(executor) = used.cached_on {
                cluster.blocks.touch(used.block, executor);
            }
        }
    }

    fn add_shuffle_reads(&mut self, lineage: &Lineage, cluster: &ClusterState, block: BlockId) {
        let reduce = block.partition;
        for dependency in lineage[block.rdd].dependencies.iter().filter_map(|it| it.shuffle()) {
            let shuffle = dependency.id.unwrap_or_default();
            let mut read = ShuffleRead { shuffle, reduce, pieces: Vec::new() };
            for map in 0..lineage[dependency.parent].partitions {
                let output = MapOutputId { shuffle, map };
                let Some(status) = cluster.map_outputs.status(output) else {
                    self.missing.get_or_insert((output, reduce));
                    continue;
                };
                self.writers.push((output, status.executor));
                if let Some(piece) = status.bucket(reduce) {
                    read.pieces.push(piece);
                    let bytes = status.sizes[reduce as usize];
                    self.add_piece(status.holder, status.executor, piece, bytes);
                }
            }
            self.shuffles.push(read);
        }
    }

    fn add_piece(&mut self, holder: ProcessId, executor: ExecutorId, piece: Piece, bytes: u64) {
        self.pieces.entry(holder).or_default().push(piece);
        let nothing = FetchSource { executor, blocks: 0, bytes: 0 };
        let source = self.sources.entry(executor).or_insert(nothing);
        source.blocks += 1;
        source.bytes += bytes;
    }
}

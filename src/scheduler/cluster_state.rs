//! What the driver knows about the cluster. It is all metadata: the data is on the executors.

use super::block_manager_master::BlockManagerMaster;
use super::executors::Executors;
use super::map_output_tracker::{MapOutputTracker, MapStatus};
use crate::executor::{Part, Piece, ProcessId};
use crate::rdd::Lineage;
use crate::trace::*;

pub struct ClusterState {
    pub config: ClusterConfig,
    pub executors: Executors,
    pub map_outputs: MapOutputTracker,
    pub blocks: BlockManagerMaster,
    /// What executors must be told to do with their data.
    pub orders: Vec<DataOrder>,
}

pub enum DataOrder {
    Copy { from: ProcessId, to: ProcessId, pieces: Vec<Piece> },
    Remove(ProcessId, Piece),
    RemoveOutputOf(ProcessId, TaskId),
}

impl ClusterState {
    pub(super) fn new(config: ClusterConfig) -> ClusterState {
        ClusterState {
            executors: Executors::new(&config),
            map_outputs: MapOutputTracker::default(),
            blocks: BlockManagerMaster::new(config.storage_memory),
            orders: Vec::new(),
            config,
        }
    }

    pub fn remove_block(&mut self, block: BlockId) -> Vec<ExecutorId> {
        let copies = self.blocks.remove_block(block);
        self.orders.extend(copies.iter().map(|&(holder, piece)| DataOrder::Remove(holder, piece)));
        copies.into_iter().map(|(holder, _)| holder).collect()
    }

    pub fn remove_rdd(&mut self, rdd: RddId) {
        for block in self.blocks.forget_rdd(rdd) {
            self.remove_block(block);
        }
    }

    pub fn remove_shuffle(&mut self, shuffle: ShuffleId) {
        let removed = self.map_outputs.remove_shuffle(shuffle);
        self.orders.extend(removed.map(|it| DataOrder::RemoveOutputOf(it.holder, it.task)));
    }

    /// Enters a block that `task` has cached, and its replicas, in the books.
    pub(super) fn store_block(
        &mut self,
        lineage: &Lineage,
        task: &TaskInfo,
        block: BlockId,
        bytes: u64,
    ) -> Vec<BlockUpdate> {
        let Some(level) = lineage[block.rdd].storage_level else { return Vec::new() };
        let piece = Piece { task: task.id, part: Part::Block(block) };
        let cached = task.pipeline.iter().filter(|used| used.cached_on.is_some());
        let in_use: Vec<BlockId> = cached.map(|used| used.block).collect();

        let replicas = self.executors.peers(task.executor).take(level.replication as usize - 1);
        let replicas: Vec<ExecutorId> = replicas.collect();
        for &to in &replicas {
            self.orders.push(DataOrder::Copy { from: task.executor, to, pieces: vec![piece] });
        }
        let mut updates = Vec::new();
        for executor in [task.executor].into_iter().chain(replicas) {
            let (changes, dropped) = self.blocks.put(executor, piece, bytes, level, &in_use);
            self.orders.extend(dropped.into_iter().map(|it| DataOrder::Remove(executor, it)));
            updates.extend(changes);
        }
        updates
    }

    pub(super) fn register_map_output(
        &mut self,
        shuffle: ShuffleLink,
        task: &TaskInfo,
        buckets: &[Bucket],
    ) {
        let status = MapStatus {
            task: task.id,
            executor: task.executor,
            holder: self.executors.shuffle_server(task.executor),
            sizes: buckets.iter().map(|bucket| bucket.bytes).collect(),
        };
        if status.holder != task.executor {
            let reducers = 0..buckets.len() as PartitionIndex;
            let pieces: Vec<Piece> = reducers.filter_map(|reduce| status.bucket(reduce)).collect();
            self.orders.push(DataOrder::Copy { from: task.executor, to: status.holder, pieces });
            self.orders.push(DataOrder::RemoveOutputOf(task.executor, task.id));
        }
        let output = MapOutputId { shuffle: shuffle.id, map: task.partition };
        if let Some(old) = self.map_outputs.register(output, status) {
            self.orders.push(DataOrder::RemoveOutputOf(old.holder, old.task));
        }
    }
}

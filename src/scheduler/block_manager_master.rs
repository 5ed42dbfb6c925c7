//! The BlockManagerMaster: which executors hold each cached partition.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::memory_store::MemoryStore;
use crate::executor::{Part, Piece};
use crate::trace::{BlockChange, BlockId, BlockUpdate, ExecutorId, RddId, StorageLevel};

pub struct BlockManagerMaster {
    /// Never has an empty list.
    copies: BTreeMap<BlockId, Vec<BlockCopy>>,
    memory: BTreeMap<ExecutorId, MemoryStore>,
    budget: Option<u64>,
    /// The blocks that have been cached since their RDD was persisted, lost since or not.
    ever_cached: BTreeSet<BlockId>,
}

#[derive(Clone, Copy)]
pub struct BlockCopy {
    pub executor: ExecutorId,
    pub piece: Piece,
    pub bytes: u64,
}

impl BlockManagerMaster {
    pub(super) fn new(budget: Option<u64>) -> BlockManagerMaster {
        let (copies, memory, ever_cached) = Default::default();
        BlockManagerMaster { copies, memory, budget, ever_cached }
    }

    pub fn copies(&self, block: BlockId) -> &[BlockCopy] {
        self.copies.get(&block).map_or(&[], Vec::as_slice)
    }

    pub fn cached_partitions(&self, rdd: RddId) -> u32 {
        self.copies.range(all_partitions(rdd)).count() as u32
    }

    pub fn all_blocks(&self) -> impl Iterator<Item = BlockId> {
        self.copies.keys().copied()
    }

    /// The bytes of an RDD in memory and on disk.
    pub fn sizes(&self, rdd: RddId) -> (u64, u64) {
        let (mut memory, mut disk) = (0, 0);
        for (&block, copies) in self.copies.range(all_partitions(rdd)) {
            for copy in copies {
                let in_memory = self.memory[&copy.executor].contains(block);
                *(if in_memory { &mut memory } else { &mut disk }) += copy.bytes;
            }
        }
        (memory, disk)
    }

    pub(super) fn was_ever_cached(&self, block: BlockId) -> bool {
        self.ever_cached.contains(&block)
    }

    /// Tells what changed, and which pieces the executor is to drop.
    pub(super) fn put(
        &mut self,
        executor: ExecutorId,
        piece: Piece,
        bytes: u64,
        level: StorageLevel,
        in_use: &[BlockId],
    ) -> (Vec<BlockUpdate>, Vec<Piece>) {
        let block = match piece.part {
            Part::Block(block) if self.copies(block).iter().all(|it| it.executor != executor) => {
                block
            }
            // Another task there was quicker.
            _ => return (Vec::new(), vec![piece]),
        };
        self.copies.entry(block).or_default().push(BlockCopy { executor, piece, bytes });
        self.ever_cached.insert(block);

        let memory = self.memory.entry(executor).or_insert_with(|| MemoryStore::new(self.budget));
        let (mut updates, mut dropped) = (Vec::new(), Vec::new());
        for (block, change) in memory.put(block, bytes, level, in_use) {
            let Some(&copy) = self.copies(block).iter().find(|it| it.executor == executor) else {
                continue;
            };
            updates.push(BlockUpdate { block, executor, bytes: copy.bytes, change });
            if matches!(change, BlockChange::Evicted | BlockChange::DidNotFit) {
                self.remove_copy(block, executor);
                dropped.push(copy.piece);
            }
        }
        (updates, dropped)
    }

    pub(super) fn touch(&mut self, block: BlockId, executor: ExecutorId) {
        if let Some(memory) = self.memory.get_mut(&executor) {
            memory.touch(block);
        }
    }

    pub(super) fn remove_block(&mut self, block: BlockId) -> Vec<(ExecutorId, Piece)> {
        let copies = self.copies(block).to_vec();
        copies.iter().for_each(|copy| self.remove_copy(block, copy.executor));
        copies.iter().map(|copy| (copy.executor, copy.piece)).collect()
    }

    /// Gives the blocks that the RDD may have.
    pub(super) fn forget_rdd(&mut self, rdd: RddId) -> Vec<BlockId> {
        self.ever_cached.extract_if(all_partitions(rdd), |_| true).collect()
    }

    pub(super) fn remove_executor(&mut self, executor: ExecutorId) -> Vec<BlockId> {
        let held = |block: &BlockId| self.copies(*block).iter().any(|it| it.executor == executor);
        let lost: Vec<BlockId> = self.all_blocks().filter(held).collect();
        self.memory.remove(&executor);
        lost.iter().for_each(|&block| self.remove_copy(block, executor));
        lost
    }

    fn remove_copy(&mut self, block: BlockId, executor: ExecutorId) {
        if let Some(memory) = self.memory.get_mut(&executor) {
            memory.remove(block);
        }
        let copies = self.copies.entry(block).or_default();
        copies.retain(|copy| copy.executor != executor);
        if copies.is_empty() {
            self.copies.remove(&block);
        }
    }
}

fn all_partitions(rdd: RddId) -> RangeInclusive<BlockId> {
    BlockId { rdd, partition: 0 }..=BlockId { rdd, partition: u32::MAX }
}

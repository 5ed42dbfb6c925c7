//! What Spark would compute again if one partition were lost now.
//!
//! This is the walk that the DAGScheduler makes: up the lineage, as far as a cached block, a
//! checkpoint or a map output that is still there.

use std::collections::BTreeSet;

use crate::trace::snapshot::Snapshot;
use crate::trace::*;

/// One box of the graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spot {
    Partition(BlockId),
    Output(MapOutputId),
}

#[derive(Debug, Default, PartialEq)]
pub struct Recovery {
    pub computed: BTreeSet<Spot>,
    /// What is still stored, and ends the walk.
    pub read: BTreeSet<Spot>,
}

impl Recovery {
    pub fn of(now: &Snapshot, lost: Spot) -> Self {
        let mut recovery = Self::default();
        let (mut waiting, mut shuffles_seen) = (vec![lost], BTreeSet::new());
        while let Some(spot) = waiting.pop() {
            if spot != lost && is_stored(now, spot) {
                recovery.read.insert(spot);
            } else if recovery.computed.insert(spot) {
                waiting.extend(inputs(now, spot, &mut shuffles_seen).unwrap_or_default());
            }
        }
        recovery
    }

    /// How many partitions are computed, how many cached ones are read, and how many map outputs.
    pub fn counts(&self) -> (usize, usize, usize) {
        let partitions = |spots: &BTreeSet<Spot>| {
            spots.iter().filter(|spot| matches!(spot, Spot::Partition(_))).count()
        };
        let cached = partitions(&self.read);
        (partitions(&self.computed), cached, self.read.len() - cached)
    }
}

fn is_stored(now: &Snapshot, spot: Spot) -> bool {
    match spot {
        Spot::Output(id) => now.map_output(id).is_some_and(|output| !output.lost),
        Spot::Partition(block) => {
            let is_reliable = |rdd: &RddInfo| rdd.class == "ReliableCheckpointRDD";
            !now.copies(block).is_empty()
                || now.rdds.get(&block.rdd).is_some_and(|it| is_reliable(&it.info))
        }
    }
}

/// Every reducer of a shuffle reads the same map outputs, so those are given only once.
fn inputs(now: &Snapshot, spot: Spot, seen: &mut BTreeSet<(RddId, u32)>) -> Option<Vec<Spot>> {
    let block = match spot {
        Spot::Partition(block) => block,
        Spot::Output(MapOutputId { shuffle, map }) => {
            let link = now.shuffles.get(&shuffle)?.link;
            let dependencies = &now.rdds.get(&link.child)?.info.dependencies;
            let rdd = dependencies.get(link.dependency as usize)?.parent;
            return Some(vec![Spot::Partition(BlockId { rdd, partition: map })]);
        }
    };
    let rdd = now.rdds.get(&block.rdd)?;
    let mut inputs: Vec<_> =
        now.narrow_parents(block, None).into_iter().map(Spot::Partition).collect();
    for (index, dependency) in (0..).zip(&rdd.info.dependencies) {
        if !dependency.is_wide() || rdd.checkpoint.is_some() || !seen.insert((block.rdd, index)) {
            continue;
        }
        let mut links = now.shuffles.values().map(|shuffle| shuffle.link);
        let link = links.find(|link| (link.child, link.dependency) == (block.rdd, index));
        inputs.extend((0..now.rdds.get(&dependency.parent)?.info.partitions).map(
            |map| match link {
                Some(link) => Spot::Output(MapOutputId { shuffle: link.id, map }),
                None => Spot::Partition(BlockId { rdd: dependency.parent, partition: map }),
            },
        ));
    }
    Some(inputs)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trace::snapshot::script::Script;

    #[test]
    fn the_walk_stops_at_map_output_and_cached_blocks_that_are_still_there() {
        let counts = |script: &Script, rdd| {
            Recovery::of(script.0.latest(), Spot::Partition(BlockId { rdd, partition: 1 })).counts()
        };
        let mut script = Script::word_count(3);
        assert_eq!(counts(&script, 2), (7, 0, 0));
        script.cache(0);
        script.job(&[&[0, 1], &[2]]);
        script.run(0);
        assert_eq!([0, 1, 2].map(|rdd| counts(&script, rdd)), [(1, 0, 0), (1, 1, 0), (1, 0, 3)]);
        script.kill(2);
        assert_eq!(counts(&script, 2), (3, 0, 2));
    }
}

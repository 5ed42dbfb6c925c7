//! Follows one record through a run: back to the records that it was made from, and on to those
//! that were made from it. It sees the sampled records only, which are the first of each partition.

use std::collections::{BTreeMap, BTreeSet};

use super::origin::Rule;
use crate::trace::snapshot::{Snapshot, Task};
use crate::trace::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RecordId {
    pub place: Place,
    pub index: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Partition(BlockId),
    /// What one map task wrote for one reducer.
    Bucket(MapOutputId, PartitionIndex),
}

#[derive(Debug, Default, PartialEq)]
pub struct Path {
    pub text: String,
    /// The record itself, its ancestors and its descendants.
    pub records: BTreeSet<RecordId>,
    /// How many of them have no ancestor, and how many no descendant.
    pub ends: (usize, usize),
    /// It touches a partition that has more records than the trace keeps.
    pub incomplete: bool,
}

struct Follower<'a> {
    run: &'a Snapshot,
    /// The task that computed a partition furthest, or that wrote a bucket.
    computed_by: BTreeMap<BlockId, &'a Task>,
    written_by: BTreeMap<MapOutputId, &'a Task>,
    /// The places that each place's records are made from, and the reverse.
    sources: BTreeMap<Place, Vec<Place>>,
    readers: BTreeMap<Place, Vec<Place>>,
}

pub fn follow(run: &Snapshot, record: RecordId) -> Option<Path> {
    let follower = Follower::new(run);
    let text = follower.records(record.place)?.sample.get(record.index)?.clone();
    let (ancestors, origins) = closure(record, |record| follower.origins(record));
    let (descendants, results) = closure(record, |record| follower.results(record));
    let is_cut = |place: &Place| {
        follower.records(*place).is_some_and(|it| it.count > it.sample.len() as u64)
    };
    let cut_beside = |records: &BTreeSet<RecordId>, beside: &BTreeMap<Place, Vec<Place>>| {
        records.iter().filter_map(|record| beside.get(&record.place)).flatten().any(is_cut)
    };
    let incomplete =
        cut_beside(&ancestors, &follower.sources) || cut_beside(&descendants, &follower.readers);
    Some(Path { text, records: &ancestors | &descendants, ends: (origins, results), incomplete })
}

/// All that can be reached from `start`, and how many of those lead nowhere.
fn closure(
    start: RecordId,
    next: impl Fn(RecordId) -> Vec<RecordId>,
) -> (BTreeSet<RecordId>, usize) {
    let (mut found, mut waiting, mut ends) = (BTreeSet::new(), vec![start], 0);
    while let Some(record) = waiting.pop() {
        if found.insert(record) {
            let further = next(record);
            ends += usize::from(further.is_empty());
            waiting.extend(further);
        }
    }
    (found, ends)
}

impl<'a> Follower<'a> {
    fn new(run: &'a Snapshot) -> Self {
        let (computed_by, written_by) = Default::default();
        let (sources, readers) = Default::default();
        let mut follower = Self { run, computed_by, written_by, sources, readers };
        let mut links = BTreeMap::new();
        for task in run.tasks.values().filter(|task| task.result().is_some()) {
            for used in task.info.pipeline.iter().filter(|used| used.cached_on.is_none()) {
                let seen = |task: &Task| task.records(used.block).map(|records| records.count);
                let best = follower.computed_by.entry(used.block).or_insert(task);
                if seen(task) > seen(best) {
                    *best = task;
                }
            }
            if let Some(link) = run.stages[&task.info.stage].info.shuffle {
                let output = MapOutputId { shuffle: link.id, map: task.info.partition };
                follower.written_by.insert(output, task);
                links.insert(output, link);
            }
        }
        let mut edges = Vec::new();
        for (&block, task) in &follower.computed_by {
            let parents = run.narrow_parents(block, Some(&run.stages[&task.info.stage].info));
            edges.extend(
                parents.into_iter().map(|it| (Place::Partition(it), Place::Partition(block))),
            );
        }
        for (output, link) in links {
            let task = follower.written_by[&output];
            let written = run.stages[&task.info.stage].info.rdds.last();
            let written =
                written.map(|&rdd| Place::Partition(BlockId { rdd, partition: output.map }));
            let buckets = (0..).zip(task.result().into_iter().flat_map(|result| &result.buckets));
            for (partition, _) in buckets.filter(|(_, bucket)| bucket.records.count > 0) {
                let bucket = Place::Bucket(output, partition);
                edges.extend(written.map(|written| (written, bucket)));
                edges.push((bucket, Place::Partition(BlockId { rdd: link.child, partition })));
            }
        }
        for (from, to) in edges {
            follower.sources.entry(to).or_default().push(from);
            follower.readers.entry(from).or_default().push(to);
        }
        follower
    }

    fn maker(&self, place: Place) -> Option<&'a Task> {
        match place {
            Place::Partition(block) => self.computed_by.get(&block).copied(),
            Place::Bucket(output, _) => self.written_by.get(&output).copied(),
        }
    }

    fn records(&self, place: Place) -> Option<&'a Records> {
        match place {
            Place::Partition(block) => self.maker(place)?.records(block),
            Place::Bucket(_, reducer) => {
                Some(&self.maker(place)?.result()?.buckets.get(reducer as usize)?.records)
            }
        }
    }

    fn results(&self, record: RecordId) -> Vec<RecordId> {
        let readers = self.readers.get(&record.place).into_iter().flatten();
        let candidates = readers.flat_map(|&place| {
            let sampled = self.records(place).map_or(0, |records| records.sample.len());
            (0..sampled).map(move |index| RecordId { place, index })
        });
        candidates.filter(|candidate| self.origins(*candidate).contains(&record)).collect()
    }

    fn origins(&self, record: RecordId) -> Vec<RecordId> {
        self.try_origins(record).unwrap_or_default()
    }

    fn try_origins(&self, RecordId { place, index }: RecordId) -> Option<Vec<RecordId>> {
        let (task, own) = (self.maker(place)?, self.records(place)?);
        // A parent's trail must be that of the same task, whose clock it shares.
        let seen = |source: Place| match source {
            Place::Partition(block) => Some((source, task.records(block)?)),
            Place::Bucket(..) => Some((source, self.records(source)?)),
        };
        let inputs: Vec<_> = self.sources.get(&place)?.iter().copied().filter_map(seen).collect();
        let rule = match place {
            Place::Partition(block) => Rule::of(&self.run.rdds.get(&block.rdd)?.info),
            Place::Bucket(..) => {
                let link = self.run.stages[&task.info.stage].info.shuffle?;
                let reader = &self.run.rdds.get(&link.child)?.info;
                match &reader.dependencies.get(link.dependency as usize)?.kind {
                    DependencyKind::Shuffle(shuffle) if shuffle.map_side_combine => Rule::SameKey,
                    _ => Rule::Moved,
                }
            }
        };
        super::origin::origins(rule, own, index, &inputs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::graph::tests::run_of;

    /// Follows the first record with this text in an RDD. Each expected entry is an RDD's lit records.
    #[track_caller]
    fn check(source: &str, (rdd, text): (RddId, &str), expected: &[&str]) -> Path {
        let timeline = run_of(source);
        let run = timeline.latest();
        let start = (0..run.rdds[&rdd].info.partitions).find_map(|partition| {
            let block = BlockId { rdd, partition };
            let index = run.records(block)?.sample.iter().position(|record| record == text)?;
            Some(RecordId { place: Place::Partition(block), index })
        });
        let path = follow(run, start.unwrap()).unwrap();
        let lit = |rdd: &RddId| {
            let texts = path.records.iter().filter_map(|record| match record.place {
                Place::Partition(block) if block.rdd == *rdd => {
                    Some(&*run.records(block)?.sample[record.index])
                }
                _ => None,
            });
            texts.collect::<Vec<_>>().join("|")
        };
        assert_eq!(run.rdds.keys().map(lit).collect::<Vec<_>>(), expected);
        path
    }

    #[test]
    fn a_word_is_followed_across_the_shuffle_in_both_directions() {
        let count = r#"sc.parallelize(Seq("to be", "", "or not", "to see"), 2).cache()
            .flatMap(_.split(" ").filter(_.nonEmpty)).map((_, 1)).reduceByKey(_ + _).collect()"#;
        let path =
            check(count, (3, "(to,2)"), &["to be|to see", "to|to", "(to,1)|(to,1)", "(to,2)"]);
        assert_eq!((path.ends, path.incomplete), ((2, 1), false));
        check(count, (0, "or not"), &["or not", "or|not", "(or,1)|(not,1)", "(not,1)|(or,1)"]);
    }

    #[test]
    fn equal_records_are_told_apart_and_a_filtered_one_ends() {
        let source = "sc.parallelize(1 to 6, 1).map(_ / 2).filter(_ != 2).map(-_).collect()";
        check(source, (0, "3"), &["3", "1", "1", "-1"]);
        check(source, (0, "4"), &["4", "2", "", ""]);
    }

    #[test]
    fn a_joined_record_comes_from_both_sides() {
        let join = "val left = sc.parallelize(Seq(1 -> 'a', 2 -> 'b'), 2)
            left.join(sc.parallelize(Seq(2 -> 'x', 3 -> 'y'), 1)).keys.collect()";
        let grouped = "(2,(Seq(b),Seq(x)))";
        let timeline = run_of(join);
        let text = |rdd| {
            timeline.latest().records(BlockId { rdd, partition: 0 }).unwrap().sample[0].clone()
        };
        assert_eq!(text(3), grouped);
        check(join, (5, "2"), &["(2,b)", "(2,x)", &text(2), grouped, "(2,(b,x))", "2"]);
    }

    #[test]
    fn whole_partitions_and_grids_are_followed() {
        check(
            "sc.parallelize(1 to 4, 2).mapPartitions(it => Iterator(it.sum)).collect()",
            (1, "7"),
            &["3|4", "7"],
        );
        let grid = "sc.parallelize(1 to 2, 1).cartesian(sc.parallelize(5 to 7, 1)).collect()";
        check(grid, (2, "(2,6)"), &["2", "6", "(2,6)"]);
    }

    #[test]
    fn an_origin_beyond_the_sample_is_not_guessed_at() {
        let path = check(
            "sc.parallelize(1 to 30, 1).filter(_ % 10 == 0).collect()",
            (1, "20"),
            &["", "20"],
        );
        assert!(path.incomplete);
    }
}

//! The lineage graph: every RDD that the program has made and may still need. It lives on the driver.
//!
//! Spark works out an RDD's partitions and dependencies only when they are first asked for. We know
//! them from the start, but the asking has two effects that a program can see: a shuffle takes the
//! next id, and a missing file throws. So `list_partitions`, `number_shuffles` and `resolve` do
//! that asking. To read a property, index the lineage: `lineage[rdd].partitions` changes nothing.

use std::hash::Hash;
use std::ops::{Index, IndexMut};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{AnyRdd, Checkpoint, Defect, Dependency, NarrowDependency, Rdd, RddDefinition};
use crate::trace::{BlockId, CallSite, FIRST_FUSED_ID, RddId, ShuffleId};

#[derive(Default)]
pub struct Lineage {
    rdds: FxHashMap<RddId, Rdd>,
    next_rdd: RddId,
    fused_functions: u32,
    next_shuffle: ShuffleId,
    /// The RDDs whose partitions have been asked for.
    listed: FxHashSet<RddId>,
    /// Spark Streaming asks for this, since a stream would else never get rid of its past.
    pub checkpoints_all_marked_ancestors: bool,
}

/// What Spark would ask next. A stack of these stands in for its recursion.
enum Request {
    Partitions(RddId),
    ShuffleId(RddId, usize),
}

impl Lineage {
    /// Every RDD takes the next id, also those that an operation makes and throws away.
    pub fn add(&mut self, definition: RddDefinition, call_site: CallSite) -> RddId {
        for dependency in &definition.dependencies {
            assert!(self.rdds.contains_key(&dependency.parent()), "parents are added first");
        }
        let (partitions, defect) = count_or_defect(definition.partitions);
        let (first, count) = match definition.class.fused_into() {
            Some(_) => (FIRST_FUSED_ID, &mut self.fused_functions),
            None => (0, &mut self.next_rdd),
        };
        let id = first + *count;
        *count += 1;
        let rdd = Rdd {
            id,
            partitions,
            dependencies: definition.dependencies,
            class: definition.class,
            partitioner: definition.partitioner,
            storage_level: None,
            checkpoint: Checkpoint::None,
            call_site,
            name: None,
            defect,
        };
        self.rdds.insert(id, rdd);
        id
    }

    /// For an RDD that had to take its id before its properties could be known.
    pub fn redefine(&mut self, id: RddId, definition: RddDefinition) {
        assert!(!self.listed.contains(&id), "nobody has relied on its partitions");
        let rdd = &mut self[id];
        (rdd.partitions, rdd.defect) = count_or_defect(definition.partitions);
        rdd.dependencies = definition.dependencies;
        rdd.partitioner = definition.partitioner;
        rdd.class = definition.class;
    }

    /// Whether the RDD is still there, and nobody has asked for its partitions yet.
    pub fn is_unlisted(&self, id: RddId) -> bool {
        self.rdds.contains_key(&id) && !self.listed.contains(&id)
    }

    /// Gives the RDDs that `map` and its like have made from `source` its present number of
    /// partitions, and tells which those are. Any other narrow child gets the defect.
    pub fn pass_on_partitions(&mut self, source: RddId, defect: &Defect) -> Vec<RddId> {
        let (partitions, mut changed) = (self[source].partitions, Vec::new());
        let mut parents = vec![source];
        while let Some(parent) = parents.pop() {
            changed.push(parent);
            for rdd in self.rdds.values_mut().filter(|it| it.narrow_parents().contains(&parent)) {
                if matches!(rdd.class, AnyRdd::MapPartitions(_) | AnyRdd::Python(_)) {
                    rdd.partitions = partitions;
                    parents.push(rdd.id);
                } else {
                    rdd.defect = Some(defect.clone());
                }
            }
        }
        changed.sort();
        changed
    }

    /// For a `ShuffleDependency` that a script makes itself.
    pub fn new_shuffle_id(&mut self) -> ShuffleId {
        self.next_shuffle += 1;
        self.next_shuffle - 1
    }

    pub fn next_id(&self) -> RddId {
        self.next_rdd
    }

    /// Nothing may depend on the RDD any more.
    pub fn remove(&mut self, rdd: RddId) {
        assert!(self.rdds.remove(&rdd).is_some(), "an RDD is removed only once");
        self.listed.remove(&rdd);
    }

    /// In the order of their ids.
    pub fn rdds(&self) -> Vec<&Rdd> {
        let mut ids: Vec<RddId> = self.rdds.keys().copied().collect();
        ids.sort();
        ids.into_iter().map(|id| &self[id]).collect()
    }

    pub fn rdd_count(&self) -> usize {
        self.rdds.len()
    }

    /// Does what Spark's `rdd.partitions` does the first time.
    pub fn list_partitions(&mut self, rdd: RddId) -> Result<(), Defect> {
        self.answer(vec![Request::Partitions(rdd)])
    }

    /// Does what Spark's `rdd.dependencies` does the first time: its shuffles get their ids.
    pub fn number_shuffles(&mut self, rdd: RddId) -> Result<(), Defect> {
        self.answer(self.shuffle_requests(rdd).collect())
    }

    /// Does both for `rdd` and all its ancestors, from the last backwards, as a job does first.
    pub fn resolve(&mut self, rdd: RddId) -> Result<(), Defect> {
        let (mut pending, mut seen) = (vec![rdd], FxHashSet::default());
        while let Some(rdd) = pending.pop() {
            if seen.insert(rdd) {
                self.list_partitions(rdd)?;
                self.number_shuffles(rdd)?;
                self.assert_resolved(&self[rdd]);
                pending.extend(self[rdd].parents());
            }
        }
        Ok(())
    }

    /// What the schedulers and `compute` rely on.
    fn assert_resolved(&self, rdd: &Rdd) {
        assert!(rdd.defect.is_none(), "a defect is thrown when the partitions are listed");
        for dependency in &rdd.dependencies {
            let fits = match dependency {
                Dependency::Shuffle(shuffle) => shuffle.id.is_some(),
                Dependency::Narrow(_, NarrowDependency::OneToOne) => true,
                Dependency::Narrow(parent, NarrowDependency::Range { start, length }) => {
                    *length == self[*parent].partitions && start + length <= rdd.partitions
                }
                Dependency::Narrow(_, NarrowDependency::Prune(kept)) => {
                    kept.len() == rdd.partitions as usize
                }
                Dependency::Narrow(_, NarrowDependency::Listed(lists))
                | Dependency::Narrow(_, NarrowDependency::Custom { lists, .. }) => {
                    lists.len() == rdd.partitions as usize
                }
            };
            assert!(fits, "RDD {} does not fit its {}", rdd.id, dependency.class_name());
        }
    }

    /// The partitions that `block` reads through narrow dependencies.
    pub fn parent_blocks(&self, block: BlockId) -> Vec<BlockId> {
        self[block.rdd].parent_blocks(block.partition)
    }

    fn answer(&mut self, mut stack: Vec<Request>) -> Result<(), Defect> {
        while let Some(request) = stack.pop() {
            match request {
                Request::Partitions(rdd) if self.listed.insert(rdd) => {
                    if self[rdd].defect.is_some() {
                        // Whatever led here must fail again when it is next asked.
                        self.listed.clear();
                        return Err(self.first_defect(rdd));
                    }
                    let parents = self[rdd].narrow_parents().into_iter();
                    stack.extend(parents.rev().map(Request::Partitions));
                    // These two look at their dependencies to list their partitions.
                    if matches!(self[rdd].class, AnyRdd::CoGrouped(_) | AnyRdd::Subtracted(_)) {
                        stack.extend(self.shuffle_requests(rdd));
                    }
                }
                Request::Partitions(_) => {}
                Request::ShuffleId(rdd, index) => {
                    let next = self.next_shuffle;
                    if let Some(shuffle) = self[rdd].dependencies[index].shuffle_mut()
                        && shuffle.id.is_none()
                    {
                        shuffle.id = Some(next);
                        stack.push(Request::Partitions(shuffle.parent));
                        self.next_shuffle += 1;
                    }
                }
            }
        }
        Ok(())
    }

    /// A parent's defect, such as a missing file, is the cause of those that follow from it.
    fn first_defect(&self, rdd: RddId) -> Defect {
        let ancestors = parents_first([rdd], |rdd| self[rdd].narrow_parents());
        let first = ancestors.into_iter().find_map(|rdd| self[rdd].defect.clone());
        first.expect("`rdd` itself has one")
    }

    /// Reversed, so that a stack answers them from left to right.
    fn shuffle_requests(&self, rdd: RddId) -> impl Iterator<Item = Request> + use<> {
        (0..self[rdd].dependencies.len()).rev().map(move |index| Request::ShuffleId(rdd, index))
    }
}

fn count_or_defect(partitions: Result<u32, Defect>) -> (u32, Option<Defect>) {
    match partitions {
        Ok(partitions) => (partitions, None),
        Err(defect) => (0, Some(defect)),
    }
}

impl Index<RddId> for Lineage {
    type Output = Rdd;

    fn index(&self, rdd: RddId) -> &Rdd {
        &self.rdds[&rdd]
    }
}

impl IndexMut<RddId> for Lineage {
    fn index_mut(&mut self, rdd: RddId) -> &mut Rdd {
        self.rdds.get_mut(&rdd).expect("an RDD stays while anything refers to it")
    }
}

/// All that can be reached from `starts`, each once and after all of its `parents`.
/// It does not recurse, because a loop in the program makes a lineage as deep as it likes.
pub fn parents_first<T: Copy + Eq + Hash>(
    starts: impl IntoIterator<Item = T, IntoIter: DoubleEndedIterator>,
    mut parents: impl FnMut(T) -> Vec<T>,
) -> Vec<T> {
    let (mut order, mut seen) = (Vec::new(), FxHashSet::default());
    let mut stack: Vec<(T, bool)> = starts.into_iter().rev().map(|node| (node, false)).collect();
    while let Some((node, parents_done)) = stack.pop() {
        if parents_done {
            order.push(node);
        } else if seen.insert(node) {
            stack.push((node, true));
            stack.extend(parents(node).into_iter().rev().map(|parent| (parent, false)));
        }
    }
    order
}

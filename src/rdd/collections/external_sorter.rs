//! `ExternalSorter`: sorts pairs by reducer, by key or by both, and spills.
//!
//! In a map task it sorts by reducer, so that each reducer's records end up side by side. Within a
//! reducer it sorts only if it also combines, since the merge must then find equal keys. In a
//! reducer of `sortByKey` it sorts by key alone.

use std::cmp::Ordering;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use super::priority_queue::PriorityQueue;
use super::runs::{Head, Run};
use super::spillable::Spillable;
use super::{Combining, Lookahead, Pair, TaskMemoryManager};
use crate::lang::value::Value;
use crate::lang::vm::{Outcome, Vm};
use crate::rdd::append_only_map::same_key;
use crate::rdd::{
    Aggregator, AppendOnlyMap, KeyOrdering, Partitioner, RecordIterator, ShuffleDependency,
};
use crate::trace::{Buffer, BufferKind, PartitionIndex, RddId, RunPosition};

pub struct ExternalSorter<'a> {
    partitioner: Option<&'a Partitioner>,
    aggregator: Option<&'a Aggregator>,
    ordering: Option<&'a KeyOrdering>,
    /// The buffer if there is an aggregator.
    map: AppendOnlyMap<Value>,
    /// The buffer if there is none.
    list: Vec<Pair>,
    spillable: Spillable,
}

impl<'a> ExternalSorter<'a> {
    pub fn for_map_task(manager: &Rc<TaskMemoryManager>, shuffle: &'a ShuffleDependency) -> Self {
        let aggregator = shuffle.aggregator.as_ref().filter(|_| shuffle.map_side_combine);
        let kind = if aggregator.is_some() { BufferKind::Combining } else { BufferKind::Sorting };
        ExternalSorter {
            partitioner: Some(&shuffle.partitioner),
            aggregator,
            ordering: shuffle.key_ordering.as_ref().filter(|_| aggregator.is_some()),
            map: AppendOnlyMap::default(),
            list: Vec::new(),
            spillable: Spillable::new(manager, Buffer { owner: None, kind }),
        }
    }

    pub fn by_key(manager: &Rc<TaskMemoryManager>, owner: RddId, order: &'a KeyOrdering) -> Self {
        let buffer = Buffer { owner: Some(owner), kind: BufferKind::Sorting };
        ExternalSorter {
            partitioner: None,
            aggregator: None,
            ordering: Some(order),
            map: AppendOnlyMap::default(),
            list: Vec::new(),
            spillable: Spillable::new(manager, buffer),
        }
    }

    pub fn insert_all(&mut self, vm: &mut Vm, pairs: RecordIterator) -> Outcome<()> {
        let is_pure = self.aggregator.is_some_and(|it| it.only_calculates(vm));
        let is_unobserved = !self.spillable.is_watched;
        let mut ahead = Lookahead::new(self, is_pure && is_unobserved);
        let reading = pairs.for_each_pair(vm, |vm, key, value| ahead.push(vm, key, value));
        ahead.flush(vm).and(reading)
    }

    /// For a sorter that was made `by_key`.
    pub fn into_records(mut self, vm: &mut Vm) -> Outcome<RecordIterator> {
        let mut sorted = RecordIterator::of([]);
        self.for_each_reducer(vm, |_, _, records| {
            sorted = records;
            Ok(())
        })?;
        Ok(self.spillable.hold_while_reading(sorted))
    }

    /// Hands `body` the records of each reducer that has any, in the order of the reducers.
    pub fn for_each_reducer(
        &mut self,
        vm: &mut Vm,
        mut body: impl FnMut(&mut Vm, PartitionIndex, RecordIterator) -> Outcome<()>,
    ) -> Outcome<()> {
        let mut in_memory = self.take_sorted(vm)?;
        let rest = in_memory.iter().flat_map(|(&reducer, pairs)| {
            pairs.iter().map(move |(key, value)| (reducer, Value::pair(key.clone(), value.clone())))
        });
        self.spillable.note_closing(vm, in_memory.values().map(Vec::len).sum(), rest);
        for (reducer, _) in self.spillable.spills.iter().flat_map(|file| file.segments()) {
            in_memory.entry(reducer).or_default();
        }
        let mut start = 0;
        for (reducer, pairs) in in_memory {
            if self.spillable.spills.is_empty() {
                body(vm, reducer, RecordIterator::of_pairs(pairs))?;
                continue;
            }
            let (mut runs, length) = (self.spillable.spilled_runs(reducer), pairs.len() as u64);
            runs.push(Run::in_memory(pairs, start));
            start += length;
            let merged = self.merge(vm, runs)?;
            body(vm, reducer, merged)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn count_insertion(&mut self, vm: &mut Vm, slot: usize, key: &Value) -> Outcome<()> {
        let (combined, list) = (self.map.entries(), &self.list);
        let entry = |index: usize| match combined.get(index) {
            Some(entry) => Value::pair(entry.key.clone(), entry.value.clone()),
            None => Value::pair(list[index].0.clone(), list[index].1.clone()),
        };
        self.spillable.elements_read += 1;
        self.spillable.track_size(vm, combined.len() + list.len(), entry)?;
        if self.spillable.recorder().follows_records() {
            let reducer = self.partitioner.map(|it| it.get_partition(vm, key)).transpose()?;
            self.spillable.note_insertion(vm, slot, &entry(slot), reducer);
        }
        let Some(cause) = self.spillable.reason_to_spill() else { return Ok(()) };
        let sorted = self.take_sorted(vm)?;
        self.spillable.spill(vm, cause, sorted.into_iter().collect())
    }

    /// Empties the buffer. Dealing the pairs out to their reducers keeps the order of their keys.
    fn take_sorted(&mut self, vm: &mut Vm) -> Outcome<BTreeMap<PartitionIndex, Vec<Pair>>> {
        let mut entries = std::mem::take(&mut self.map).into_entries();
        // The buffer went by `##`, and a merge goes by `hashCode`.
        for entry in entries.iter_mut().filter(|entry| entry.key.as_double().is_some()) {
            entry.hash_code = vm.hash_code(&entry.key)?;
        }
        entries.sort_by_key(|entry| entry.hash_code);
        let mut pairs = std::mem::take(&mut self.list);
        pairs.extend(entries.into_iter().map(|entry| (entry.key, entry.value)));
        if let Some(ordering) = self.ordering {
            ordering.sort(vm, &mut pairs)?;
        }
        let Some(partitioner) = self.partitioner else { return Ok([(0, pairs)].into()) };
        let mut by_reducer: BTreeMap<PartitionIndex, Vec<Pair>> = BTreeMap::new();
        for pair in pairs {
            by_reducer.entry(partitioner.get_partition(vm, &pair.0)?).or_default().push(pair);
        }
        Ok(by_reducer)
    }

    /// Makes one sequence of one reducer's runs.
    fn merge(&self, vm: &mut Vm, runs: Vec<Run>) -> Outcome<RecordIterator> {
        let (ordering, output) = (self.ordering.cloned(), self.spillable.merge_output());
        let Some(aggregator) = self.aggregator.cloned() else {
            let mut next: NextHead = match ordering {
                Some(ordering) => merge_sort(vm, runs, Some(ordering))?,
                None => one_after_another(runs),
            };
            return Ok(RecordIterator::new(move |vm| {
                let Some(Head { key, value, position }) = next(vm)? else { return Ok(None) };
                output(vm, (key, value), vec![position]).map(Some)
            }));
        };

        let mut next = merge_sort(vm, runs, ordering.clone())?;
        let mut ahead = next(vm)?;
        // Different keys can have one hash code, so all that compare as equal are taken at once.
        let mut tied: VecDeque<(Pair, Vec<RunPosition>)> = VecDeque::new();
        Ok(RecordIterator::new(move |vm| {
            if tied.is_empty() {
                while let Some(head) = ahead.take() {
                    if let Some(((first, _), _)) = tied.front()
                        && compare_keys(vm, &ordering, first, &head.key)?.is_ne()
                    {
                        ahead = Some(head);
                        break;
                    }
                    combine(vm, &aggregator, &mut tied, head)?;
                    ahead = next(vm)?;
                }
            }
            tied.pop_front().map(|(pair, from)| output(vm, pair, from)).transpose()
        }))
    }
}

impl Combining for ExternalSorter<'_> {
    fn len(&self) -> usize {
        self.map.entries().len()
    }

    fn prefetch(&self, vm: &mut Vm, pairs: &[Pair]) -> Outcome<()> {
        self.map.prefetch(vm, pairs.iter().map(|(key, _)| key))
    }

    #[inline(always)]
    fn add(&mut self, vm: &mut Vm, key: &Value, value: &Value) -> Outcome<()> {
        let slot = match self.aggregator {
            Some(aggregator) => {
                let (partitioner, hash) = (self.partitioner, vm.element_hash(key)?);
                let (slot, is_new) = self.map.index_by(vm, key, hash, |vm, a, b| {
                    Ok(same_key(vm, a, b)? || meet_as_numbers(vm, partitioner, a, b)?)
                })?;
                aggregator.add_value(vm, self.map.value_mut(slot), is_new, value)?;
                slot
            }
            None => {
                self.list.push((key.clone(), value.clone()));
                self.list.len() - 1
            }
        };
        if self.spillable.is_watched {
            self.count_insertion(vm, slot, key)?;
        }
        Ok(())
    }
}

/// Spark's buffer has tuples of reducer and key, and a tuple compares by `==`. So `0.0` and `-0.0`, or
/// `1` and `1L`, are one key there if they have the same reducer.
#[inline(never)]
fn meet_as_numbers(vm: &mut Vm, by: Option<&Partitioner>, a: &Value, b: &Value) -> Outcome<bool> {
    let Some(partitioner) = by.filter(|_| a.as_double().is_some()) else { return Ok(false) };
    Ok(vm.equals(a, b)? && partitioner.get_partition(vm, a)? == partitioner.get_partition(vm, b)?)
}

type NextHead = Box<dyn FnMut(&mut Vm) -> Outcome<Option<Head>>>;

fn one_after_another(runs: Vec<Run>) -> NextHead {
    let mut runs = VecDeque::from(runs);
    Box::new(move |vm| {
        while let Some(run) = runs.front_mut() {
            if let Some(head) = run.next(vm)? {
                return Ok(Some(head));
            }
            runs.pop_front();
        }
        Ok(None)
    })
}

/// Always takes the smallest of the runs' foremost pairs.
fn merge_sort(vm: &mut Vm, runs: Vec<Run>, ordering: Option<KeyOrdering>) -> Outcome<NextHead> {
    let mut heads = Vec::new();
    for mut run in runs {
        heads.extend(run.next(vm)?.map(|head| (head, run)));
    }
    let by_key = move |vm: &mut Vm, (a, _): &(Head, Run), (b, _): &(Head, Run)| {
        compare_keys(vm, &ordering, &a.key, &b.key)
    };
    let mut queue = PriorityQueue::new(vm, heads, by_key)?;
    Ok(Box::new(move |vm| {
        let Some((smallest, mut run)) = queue.pop(vm)? else { return Ok(None) };
        if let Some(head) = run.next(vm)? {
            queue.push(vm, (head, run))?;
        }
        Ok(Some(smallest))
    }))
}

/// With no ordering, keys are compared by their hash codes.
fn compare_keys(vm: &mut Vm, by: &Option<KeyOrdering>, a: &Value, b: &Value) -> Outcome<Ordering> {
    match by {
        Some(ordering) => ordering.compare(vm, a, b),
        None => Ok(vm.hash_code(a)?.cmp(&vm.hash_code(b)?)),
    }
}

/// Merges `head` into the pair with its key, or adds it if there is none.
fn combine(
    vm: &mut Vm,
    aggregator: &Aggregator,
    pairs: &mut VecDeque<(Pair, Vec<RunPosition>)>,
    head: Head,
) -> Outcome<()> {
    for ((key, combiner), from) in pairs.iter_mut() {
        if same_key(vm, key, &head.key)? {
            from.push(head.position);
            return aggregator.add_combiner(vm, combiner, false, &head.value);
        }
    }
    pairs.push_back(((head.key, head.value), vec![head.position]));
    Ok(())
}

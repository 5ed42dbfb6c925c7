//! An aggregator folds all the values of a key into one result, called a combiner.
//!
//! `reduceByKey`, `groupByKey`, `aggregateByKey` and their kin differ only in these three
//! functions, and in whether the map side applies them too. For a mean, with (sum, count) as the
//! combiner, `create_combiner` makes (4, 1) of 4, `merge_value` makes (10, 2) of that and 6, and
//! `merge_combiners` makes (15, 3) of that and another task's (5, 1).

use serde::{Deserialize, Serialize};

use super::collections::ExternalAppendOnlyMap;
use super::{RecordIterator, Split};
use crate::lang::value::Value;
use crate::lang::vm::{Outcome, Vm};

#[derive(Clone, Serialize, Deserialize)]
pub struct Aggregator {
    /// Turns the first value of a key into a combiner.
    #[serde(skip)]
    pub create_combiner: Value,
    /// Adds a further value to a combiner.
    #[serde(skip)]
    pub merge_value: Value,
    /// Joins two combiners that different map tasks made, or that a spill has kept apart.
    #[serde(skip)]
    pub merge_combiners: Value,
}

impl Aggregator {
    /// For pairs as the parent gave them.
    pub fn combine_values_by_key(
        &self,
        vm: &mut Vm,
        split: &Split,
        pairs: RecordIterator,
    ) -> Outcome<RecordIterator> {
        self.combine(vm, split, pairs, Self::add_value)
    }

    /// For pairs that the map side has combined already.
    pub fn combine_combiners_by_key(
        &self,
        vm: &mut Vm,
        split: &Split,
        pairs: RecordIterator,
    ) -> Outcome<RecordIterator> {
        self.combine(vm, split, pairs, Self::add_combiner)
    }

    /// Whether adding a value has no effect but on the combiner.
    pub(super) fn only_calculates(&self, vm: &Vm) -> bool {
        vm.only_calculates(&self.create_combiner) && vm.only_calculates(&self.merge_value)
    }

    /// `combiner` is moved out and not copied, so a buffer with no other owner can grow in place.
    #[inline(always)]
    pub(super) fn add_value(
        &self,
        vm: &mut Vm,
        combiner: &mut Value,
        is_new: bool,
        value: &Value,
    ) -> Outcome<()> {
        let combined = match is_new {
            true => vm.call(&self.create_combiner, [value.clone()])?,
            false => vm.call(&self.merge_value, [combiner.take(), value.clone()])?,
        };
        combiner.set(combined);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn add_combiner(
        &self,
        vm: &mut Vm,
        combiner: &mut Value,
        is_new: bool,
        other: &Value,
    ) -> Outcome<()> {
        let combined = match is_new {
            true => other.clone(),
            false => vm.call(&self.merge_combiners, [combiner.take(), other.clone()])?,
        };
        combiner.set(combined);
        Ok(())
    }

    fn combine(
        &self,
        vm: &mut Vm,
        split: &Split,
        pairs: RecordIterator,
        add: impl Fn(&Self, &mut Vm, &mut Value, bool, &Value) -> Outcome<()>,
    ) -> Outcome<RecordIterator> {
        let mut map = ExternalAppendOnlyMap::new(split.task.memory(), split.rdd.id);
        map.insert_all(vm, pairs, |vm, combiner, is_new, it| add(self, vm, combiner, is_new, it))?;
        let merge_combiners = self.merge_combiners.clone();
        map.into_records(vm, move |vm, a, b| vm.call(&merge_combiners, [a, b]))
    }

    pub(super) fn closures(&mut self) -> [&mut Value; 3] {
        [&mut self.create_combiner, &mut self.merge_value, &mut self.merge_combiners]
    }
}

//! An aggregator folds all the values of a key into one result, called a combiner.
//!
//! `reduceByKey`, `groupByKey`, `aggregateByKey` and their kin differ only in these three
//! functions, and in whether the map side applies them too.

use serde::{Deserialize, Serialize};

use super::{AppendOnlyMap, RecordIterator, repeat};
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
    /// Joins two combiners that different map tasks made.
    #[serde(skip)]
    pub merge_combiners: Value,
}

impl Aggregator {
    pub fn combine_values_by_key(
        &self,
        vm: &mut Vm,
        pairs: RecordIterator,
    ) -> Outcome<AppendOnlyMap<Value>> {
        combine(vm, pairs, &self.merge_value, |vm, value| vm.call(&self.create_combiner, [value]))
    }

    pub fn combine_combiners_by_key(
        &self,
        vm: &mut Vm,
        pairs: RecordIterator,
    ) -> Outcome<AppendOnlyMap<Value>> {
        combine(vm, pairs, &self.merge_combiners, |_, combiner| Ok(combiner))
    }

    pub(super) fn closures(&mut self) -> [&mut Value; 3] {
        [&mut self.create_combiner, &mut self.merge_value, &mut self.merge_combiners]
    }
}

fn combine(
    vm: &mut Vm,
    mut pairs: RecordIterator,
    merge: &Value,
    start: impl Fn(&mut Vm, Value) -> Outcome<Value>,
) -> Outcome<AppendOnlyMap<Value>> {
    let mut combiners = AppendOnlyMap::<Value>::default();
    repeat(|| {
        let Some(pair) = pairs.next(vm)? else { return Ok(false) };
        let (key, value) = vm.pair(&pair)?;
        let (combiner, is_new) = combiners.entry(vm, key)?;
        let combined = if is_new {
            start(vm, value.clone())?
        } else {
            vm.call(merge, [combiner.take(), value.clone()])?
        };
        combiner.set(combined);
        pair.discard();
        Ok(true)
    })?;
    Ok(combiners)
}

//! Partitioners: which partition a key belongs in.
//!
//! Two RDDs with equal partitioners have equal keys in the same partition. That is what lets a
//! join, or a second `reduceByKey`, do without a shuffle.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::lang::jvm::sort_by_number;
use crate::lang::value::Value;
use crate::lang::vm::{Outcome, Vm};
use crate::trace::PartitionIndex;

#[derive(Clone, Serialize, Deserialize)]
pub struct Partitioner {
    pub partitions: u32,
    pub placement: Placement,
    /// The same for all partitioners that the script's `equals` says are equal.
    pub equivalence: u32,
    /// The script's own object. It stays on the driver.
    #[serde(skip)]
    pub object: Value,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Placement {
    Hash,
    /// By Python's hash, as PySpark's own function does it. There is at least one partition.
    PortableHash,
    Range {
        /// An array with the largest key of each partition but the last.
        #[serde(skip)]
        bounds: Value,
        ordering: KeyOrdering,
    },
    /// The `getPartition` of the learner's class.
    Custom(#[serde(skip)] Value),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct KeyOrdering {
    /// A function like `Ordering.compare`, or null for the natural order.
    #[serde(skip)]
    pub compare: Value,
    pub ascending: bool,
}

impl Partitioner {
    #[inline]
    pub fn get_partition(&self, vm: &mut Vm, key: &Value) -> Outcome<PartitionIndex> {
        match &self.placement {
            Placement::Hash if self.partitions == 0 => {
                Err(vm.throw("java.lang.ArithmeticException", "/ by zero"))
            }
            Placement::Hash => Ok(vm.hash_code(key)?.rem_euclid(self.partitions as i32) as u32),
            Placement::PortableHash => {
                Ok(vm.portable_hash(key)?.rem_euclid(self.partitions.into()) as u32)
            }
            Placement::Range { bounds, ordering } => {
                let bounds = vm.array(bounds)?.items.borrow();
                let below = count_below(vm, &bounds, key, ordering)?;
                Ok(if ordering.ascending { below } else { bounds.len() - below } as u32)
            }
            Placement::Custom(get_partition) => {
                let answer = vm.call(get_partition, [key.clone()])?;
                let (index, length) = (vm.int(&answer)?, self.partitions);
                u32::try_from(index).ok().filter(|index| *index < length).ok_or_else(|| {
                    let message = format!("Index {index} out of bounds for length {length}");
                    vm.throw("java.lang.ArrayIndexOutOfBoundsException", message)
                })
            }
        }
    }

    pub(super) fn closures(&mut self) -> Vec<&mut Value> {
        match &mut self.placement {
            Placement::Hash | Placement::PortableHash => Vec::new(),
            Placement::Range { bounds, ordering } => vec![bounds, &mut ordering.compare],
            Placement::Custom(get_partition) => vec![get_partition],
        }
    }
}

impl PartialEq for Partitioner {
    fn eq(&self, other: &Partitioner) -> bool {
        self.equivalence == other.equivalence
    }
}

/// How many of the sorted `bounds` are less than `key`.
fn count_below(vm: &mut Vm, bounds: &[Value], key: &Value, order: &KeyOrdering) -> Outcome<usize> {
    let (mut low, mut high) = (0, bounds.len());
    while low < high {
        let middle = low.midpoint(high);
        if order.compare_ascending(vm, &bounds[middle], key)?.is_lt() {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    Ok(low)
}

impl KeyOrdering {
    /// Sorts pairs by key. Pairs with equal keys keep their order.
    pub fn sort(&self, vm: &mut Vm, pairs: &mut Vec<(Value, Value)>) -> Outcome<()> {
        if self.compare.is_null() && sort_by_number(pairs, self.ascending) {
            return Ok(());
        }
        vm.sort_by(pairs, |vm, (a, _), (b, _)| self.compare(vm, a, b))
    }

    #[inline]
    pub fn compare(&self, vm: &mut Vm, a: &Value, b: &Value) -> Outcome<Ordering> {
        let order = self.compare_ascending(vm, a, b)?;
        Ok(if self.ascending { order } else { order.reverse() })
    }

    #[inline(always)]
    fn compare_ascending(&self, vm: &mut Vm, a: &Value, b: &Value) -> Outcome<Ordering> {
        if self.compare.is_null() {
            return vm.compare(a, b);
        }
        self.ask_script(vm, a, b)
    }

    #[inline(never)]
    fn ask_script(&self, vm: &mut Vm, a: &Value, b: &Value) -> Outcome<Ordering> {
        let sign = vm.call(&self.compare, [a.clone(), b.clone()])?;
        Ok(vm.int(&sign)?.cmp(&0))
    }
}

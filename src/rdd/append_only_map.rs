//! The hash table behind every aggregation.
//!
//! Spark promises no order after `reduceByKey`, yet a learner who compares our output with
//! Spark's should see the same. The order is that of the table's slots, so this table has the same
//! size, hash and probing as Spark's.

use std::mem::discriminant;

use super::collections::BATCH;
use crate::lang::jvm::hash;
use crate::lang::value::Value;
use crate::lang::vm::{Outcome, Vm};

const INITIAL_SLOTS: usize = 64;
const EMPTY: u32 = u32::MAX;

pub struct AppendOnlyMap<V> {
    /// In order of arrival.
    entries: Vec<Entry<V>>,
    /// Indices into `entries`. The null key takes no slot.
    slots: Vec<u32>,
    null_entry: Option<u32>,
}

#[derive(Default)]
pub struct Entry<V> {
    pub hash_code: i32,
    pub key: Value,
    pub value: V,
}

/// Where a key is, or would go.
enum Place {
    Entry(u32),
    FreeSlot(usize),
    FreeNullEntry,
}

impl<V> Default for AppendOnlyMap<V> {
    fn default() -> Self {
        AppendOnlyMap { entries: Vec::new(), slots: vec![EMPTY; INITIAL_SLOTS], null_entry: None }
    }
}

impl<V: Default> AppendOnlyMap<V> {
    /// The key's value, and whether it has just been added with the default value.
    #[inline]
    pub fn entry(&mut self, vm: &mut Vm, key: &Value) -> Outcome<(&mut V, bool)> {
        let (index, is_new) = self.index_of(vm, key)?;
        Ok((self.value_mut(index), is_new))
    }

    /// `entry`, with the key's place in `entries`.
    #[inline(always)]
    pub fn index_of(&mut self, vm: &mut Vm, key: &Value) -> Outcome<(usize, bool)> {
        let hash_code = vm.hash_code(key)?;
        self.index_by(vm, key, hash_code, same_key)
    }

    /// `index_of`, for a table with its own rule for equal keys.
    #[inline(always)]
    pub fn index_by(
        &mut self,
        vm: &mut Vm,
        key: &Value,
        hash_code: i32,
        is_same: impl Fn(&mut Vm, &Value, &Value) -> Outcome<bool>,
    ) -> Outcome<(usize, bool)> {
        let fresh = self.entries.len() as u32;
        let index = match self.find(vm, key, hash_code, is_same)? {
            Place::Entry(index) => index,
            Place::FreeNullEntry => *self.null_entry.insert(fresh),
            Place::FreeSlot(slot) => {
                self.slots[slot] = fresh;
                fresh
            }
        };
        if index == fresh {
            self.entries.push(Entry { hash_code, key: key.clone(), value: V::default() });
            if self.entries.len() > self.slots.len() * 7 / 10 {
                self.grow();
            }
        }
        Ok((index as usize, index == fresh))
    }

    /// Reads the first slot and entry of each key, by its `##`. No read waits for that of another key.
    pub fn prefetch<'a>(&self, vm: &mut Vm, keys: impl Iterator<Item = &'a Value>) -> Outcome<()> {
        let mut places = [0; BATCH];
        for (place, key) in places.iter_mut().zip(keys) {
            *place = Probe::new(vm.element_hash(key)?, self.slots.len()).advance();
        }
        for place in &mut places {
            *place = self.slots[*place] as usize;
        }
        for place in &mut places {
            let read = |it: &Entry<V>| it.hash_code as usize ^ usize::from(it.key.is_null());
            *place = self.entries.get(*place).map_or(0, read);
        }
        std::hint::black_box(&places);
        Ok(())
    }

    #[inline(always)]
    pub fn value_mut(&mut self, index: usize) -> &mut V {
        &mut self.entries[index].value
    }

    pub fn entries(&self) -> &[Entry<V>] {
        &self.entries
    }

    pub fn get_mut(&mut self, vm: &mut Vm, key: &Value) -> Outcome<Option<&mut V>> {
        let hash_code = vm.hash_code(key)?;
        let Place::Entry(index) = self.find(vm, key, hash_code, same_key)? else { return Ok(None) };
        Ok(Some(&mut self.entries[index as usize].value))
    }

    /// In Spark's order: the null key, then slot by slot.
    pub fn into_entries_by_slot(mut self) -> impl Iterator<Item = Entry<V>> {
        let order = self.null_entry.into_iter().chain(self.slots).filter(|index| *index != EMPTY);
        order.map(move |index| std::mem::take(&mut self.entries[index as usize]))
    }

    /// Keys and values, in that same order.
    pub fn into_pairs(self) -> Vec<(Value, V)> {
        let mut pairs = Vec::with_capacity(self.entries.len());
        pairs.extend(self.into_entries_by_slot().map(|entry| (entry.key, entry.value)));
        pairs
    }

    /// In the order of a `java.util.HashMap`'s buckets, for where Spark uses one of those.
    pub fn into_values_as_java_map(mut self) -> impl Iterator<Item = V> {
        let buckets = (self.entries.len() * 4).div_ceil(3).next_power_of_two().max(16) as u32;
        self.entries.sort_by_key(|entry| {
            let hash = entry.hash_code as u32;
            (hash ^ (hash >> 16)) % buckets
        });
        self.entries.into_iter().map(|entry| entry.value)
    }

    /// In the order in which their keys first arrived.
    pub fn into_entries(self) -> Vec<Entry<V>> {
        self.entries
    }

    #[inline(always)]
    fn find(
        &self,
        vm: &mut Vm,
        key: &Value,
        hash_code: i32,
        is_same: impl Fn(&mut Vm, &Value, &Value) -> Outcome<bool>,
    ) -> Outcome<Place> {
        if key.is_null() {
            return Ok(self.null_entry.map_or(Place::FreeNullEntry, Place::Entry));
        }
        let mut probe = Probe::new(hash_code, self.slots.len());
        loop {
            let slot = probe.advance();
            let Some(entry) = self.entries.get(self.slots[slot] as usize) else {
                return Ok(Place::FreeSlot(slot));
            };
            if entry.hash_code == hash_code && is_same(vm, &entry.key, key)? {
                return Ok(Place::Entry(self.slots[slot]));
            }
        }
    }

    fn grow(&mut self) {
        let mut slots = vec![EMPTY; self.slots.len() * 2];
        for &index in self.slots.iter().filter(|index| **index != EMPTY) {
            let mut probe = Probe::new(self.entries[index as usize].hash_code, slots.len());
            let mut slot = probe.advance();
            while slots[slot] != EMPTY {
                slot = probe.advance();
            }
            slots[slot] = index;
        }
        self.slots = slots;
    }
}

/// Java's `equals`. Under it NaN is one key, and `1` and `1L` are two, as are `0.0` and `-0.0`.
#[inline(always)]
pub(super) fn same_key(vm: &mut Vm, a: &Value, b: &Value) -> Outcome<bool> {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => Ok(a == b),
        (Value::Long(a), Value::Long(b)) => Ok(a == b),
        (Value::Str(a), Value::Str(b)) => Ok(a == b),
        _ if a.as_double().is_some() => {
            Ok(discriminant(a) == discriminant(b) && vm.compare(a, b)?.is_eq())
        }
        _ => vm.equals(a, b),
    }
}

/// Visits a key's home slot, then steps on by 1, 2, 3…
struct Probe {
    slot: usize,
    step: usize,
    mask: usize,
}

impl Probe {
    fn new(hash_code: i32, slots: usize) -> Probe {
        let home = hash::finish(hash::mix(0, hash_code), 4) as u32;
        Probe { slot: home as usize & (slots - 1), step: 0, mask: slots - 1 }
    }

    #[inline(always)]
    fn advance(&mut self) -> usize {
        self.slot = (self.slot + self.step) & self.mask;
        self.step += 1;
        self.slot
    }
}

//! The hash table behind Python's `dict` and `set`.
//!
//! Entries are kept in the order of insertion, which is a dict's order. A set is read in the order
//! of the slots instead, so probing and growth follow CPython's, and a set prints as it does there.

use std::cell::RefCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Value;

#[derive(Debug)]
pub struct Table {
    pub kind: TableKind,
    pub entries: RefCell<Entries>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TableKind {
    Dict,
    Set,
    FrozenSet,
}

#[derive(Clone, Debug, Default)]
pub struct Entries {
    /// A removed entry stays, with `Unit` for its key, until the table is rebuilt.
    pub items: Vec<Entry>,
    slots: Vec<u32>,
    used: usize,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub hash: i64,
    pub key: Value,
    pub value: Value,
}

const EMPTY: u32 = u32::MAX;
/// No key hashes to this.
const REMOVED: i64 = -1;
const MIN_SLOTS: usize = 8;

/// The slots that a hash tries: a few neighbours, then a jump that stirs in its higher bits.
pub struct Probe {
    hash: i64,
    perturb: u64,
    start: u64,
    offset: u64,
}

impl Probe {
    #[inline]
    pub fn new(hash: i64) -> Probe {
        Probe { hash, perturb: hash as u64, start: hash as u64, offset: 0 }
    }

    #[inline(always)]
    fn next_slot(&mut self, slots: usize) -> usize {
        const NEIGHBOURS: u64 = 9;
        let mask = slots as u64 - 1;
        let start = self.start & mask;
        let slot = start + self.offset;
        if self.offset < NEIGHBOURS && start + NEIGHBOURS <= mask {
            self.offset += 1;
        } else {
            self.perturb >>= 5;
            (self.start, self.offset) = ((start * 5 + 1).wrapping_add(self.perturb), 0);
        }
        slot as usize & mask as usize
    }
}

impl Table {
    pub fn new(kind: TableKind) -> Rc<Table> {
        Rc::new(Table { kind, entries: RefCell::default() })
    }

    pub fn len(&self) -> usize {
        self.entries.borrow().used
    }

    /// The first entry from `position` on. Moves `position` past it.
    pub fn next_entry(&self, position: &mut usize) -> Option<Entry> {
        let entries = self.entries.borrow();
        loop {
            let index = match self.kind {
                TableKind::Dict if *position >= entries.items.len() => return None,
                TableKind::Dict => *position,
                _ => *entries.slots.get(*position)? as usize,
            };
            *position += 1;
            if let Some(entry) = entries.items.get(index).filter(|it| it.hash != REMOVED) {
                return Some(entry.clone());
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Entry> {
        let mut position = 0;
        std::iter::from_fn(move || self.next_entry(&mut position))
    }

    /// The key must not be in the table.
    pub fn push(&self, entry: Entry) {
        let mut entries = self.entries.borrow_mut();
        if entries.slots.is_empty() {
            entries.rebuild(self.kind, 0);
        }
        entries.place(entry);
        if entries.is_crowded_with(0) {
            let room = entries.used * if entries.used > 50_000 { 2 } else { 4 };
            entries.rebuild(self.kind, room);
        }
    }

    /// Makes room for a whole other table at once.
    pub fn reserve(&self, more: usize) {
        let mut entries = self.entries.borrow_mut();
        if entries.is_crowded_with(more) {
            let room = (entries.used + more) * 2;
            entries.rebuild(self.kind, room);
        }
    }

    pub fn remove(&self, index: usize) -> Entry {
        let mut entries = self.entries.borrow_mut();
        entries.used -= 1;
        let gap = Entry { hash: REMOVED, key: Value::Unit, value: Value::Unit };
        let entry = std::mem::replace(&mut entries.items[index], gap);
        if entries.items.len() > 64 + entries.used * 4 {
            let room = entries.used * 4;
            entries.rebuild(self.kind, room);
        }
        entry
    }
}

impl Entries {
    /// The index of the next entry with the probe's hash.
    #[inline(always)]
    pub fn next_candidate(&self, probe: &mut Probe) -> Option<usize> {
        if self.slots.is_empty() {
            return None;
        }
        loop {
            let index = self.slots[probe.next_slot(self.slots.len())] as usize;
            if self.items.get(index)?.hash == probe.hash {
                return Some(index);
            }
        }
    }

    /// Reads the first slot and entry of each hash, and uses `hashes` up. No read waits for another.
    pub fn prefetch(&self, hashes: &mut [i64]) {
        let mask = self.slot_count() - 1;
        for hash in &mut *hashes {
            *hash = self.slots.get(*hash as usize & mask).map_or(0, |&index| index.into());
        }
        for index in &mut *hashes {
            let entry = self.items.get(*index as usize);
            *index = entry.map_or(0, |it| it.hash ^ i64::from(it.key.is_null()));
        }
        std::hint::black_box(hashes);
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len().max(MIN_SLOTS)
    }

    fn is_crowded_with(&self, more: usize) -> bool {
        (self.items.len() + more) * 5 >= (self.slot_count() - 1) * 3
    }

    fn place(&mut self, entry: Entry) {
        let mut probe = Probe::new(entry.hash);
        let mut slot = probe.next_slot(self.slots.len());
        while self.slots[slot] != EMPTY {
            slot = probe.next_slot(self.slots.len());
        }
        self.slots[slot] = self.items.len() as u32;
        self.items.push(entry);
        self.used += 1;
    }

    fn rebuild(&mut self, kind: TableKind, room: usize) {
        let slots = vec![EMPTY; (room + 1).next_power_of_two().max(MIN_SLOTS)];
        let fresh = Entries { items: Vec::with_capacity(self.used), slots, used: 0 };
        let old = std::mem::replace(self, fresh);
        let is_live = |entry: &Entry| entry.hash != REMOVED;
        if kind == TableKind::Dict {
            old.items.into_iter().filter(is_live).for_each(|entry| self.place(entry));
        } else {
            let in_slot_order = old.slots.iter().filter_map(|&index| old.items.get(index as usize));
            in_slot_order.filter(|it| is_live(it)).for_each(|entry| self.place(entry.clone()));
        }
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        let items = std::mem::take(&mut self.entries.get_mut().items);
        items.into_iter().for_each(|entry| super::heap::release(entry.value));
    }
}

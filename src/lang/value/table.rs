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
    /// A removed entry leaves a gap, with `Unit` for its key, until the table is rebuilt.
    pub items: Vec<Entry>,
    slots: Vec<u32>,
    used: usize,
    /// How many slots are taken, also by gaps.
    filled: usize,
    /// All the items before this one are gaps.
    first: usize,
    /// The slot at which a set's next `pop` starts to look.
    finger: usize,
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
const GAP: Entry = Entry { hash: REMOVED, key: Value::Unit, value: Value::Unit };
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
        if self.kind == TableKind::Dict {
            *position = entries.first.max(*position);
        }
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
        let entry = std::mem::replace(&mut entries.items[index], GAP);
        while entries.items.get(entries.first).is_some_and(|it| it.hash == REMOVED) {
            entries.first += 1;
        }
        // A set that shrank would change its order, which CPython's does not.
        if self.kind == TableKind::Dict && entries.items.len() > 64 + entries.used * 4 {
            let room = entries.used * 4;
            entries.rebuild(self.kind, room);
        }
        entry
    }

    /// Takes a dict's last entry, or a set's next one after the last that was popped.
    pub fn pop(&self) -> Option<Entry> {
        let mut entries = self.entries.borrow_mut();
        let index = match self.kind {
            _ if entries.used == 0 => return None,
            TableKind::Dict => entries.last(),
            _ => entries.under_finger(),
        };
        drop(entries);
        Some(self.remove(index))
    }

    /// Puts an entry before all the others of a dict. The key must not be in the table.
    pub fn push_front(&self, entry: Entry) {
        let mut entries = self.entries.borrow_mut();
        if entries.first == 0 || entries.is_crowded_with(1) {
            let gaps = 1 + entries.used / 2;
            entries.rebuild(self.kind, (1 + gaps) * 8);
            entries.items.splice(..0, vec![GAP; gaps]);
            entries.slots.iter_mut().filter(|it| **it != EMPTY).for_each(|it| *it += gaps as u32);
            entries.first = gaps;
        }
        entries.first -= 1;
        let index = entries.first;
        entries.link(entry.hash, index);
        entries.items[index] = entry;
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
        (self.filled + more) * 5 >= (self.slot_count() - 1) * 3
    }

    fn place(&mut self, entry: Entry) {
        self.link(entry.hash, self.items.len());
        self.items.push(entry);
    }

    #[inline]
    fn link(&mut self, hash: i64, index: usize) {
        let mut probe = Probe::new(hash);
        let mut slot = probe.next_slot(self.slots.len());
        while self.slots[slot] != EMPTY {
            slot = probe.next_slot(self.slots.len());
        }
        self.slots[slot] = index as u32;
        self.used += 1;
        self.filled += 1;
    }

    /// A gap at the end remembers in its value where its run of gaps starts, so none is passed twice.
    fn last(&mut self) -> usize {
        let mut end = self.items.len();
        while let Entry { hash: REMOVED, value, .. } = &self.items[end - 1] {
            end = value.as_long().map_or(end - 1, |start| start as usize);
        }
        if let [.., gap] = &mut self.items[end..] {
            gap.value = Value::Long(end as i64);
        }
        end - 1
    }

    fn under_finger(&mut self) -> usize {
        loop {
            let index = self.slots[self.finger % self.slots.len()] as usize;
            self.finger = self.finger % self.slots.len() + 1;
            if self.items.get(index).is_some_and(|it| it.hash != REMOVED) {
                return index;
            }
        }
    }

    fn rebuild(&mut self, kind: TableKind, room: usize) {
        let slots = vec![EMPTY; (room + 1).next_power_of_two().max(MIN_SLOTS)];
        let (items, finger) = (Vec::with_capacity(self.used), self.finger);
        let fresh = Entries { items, slots, finger, ..Entries::default() };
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

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;

    #[test]
    fn a_dict_keeps_its_order_under_changes_at_both_ends() {
        let (mut random, table) = (fastrand::Rng::with_seed(1), Table::new(TableKind::Dict));
        let mut expected = VecDeque::new();
        for hash in 0..3000 {
            let entry = Entry { hash, key: Value::Long(hash), value: Value::Null };
            let is_growing = hash / 300 % 2 == 0;
            match (random.u8(..3) > 0) == is_growing {
                true if random.bool() => {
                    table.push(entry);
                    expected.push_back(hash);
                }
                true => {
                    table.push_front(entry);
                    expected.push_front(hash);
                }
                false if random.bool() || expected.is_empty() => {
                    assert_eq!(table.pop().map(|it| it.hash), expected.pop_back());
                }
                false => {
                    let at = [0, random.usize(..expected.len())][random.usize(..2)];
                    let mut probe = Probe::new(expected.remove(at).unwrap());
                    let index = table.entries.borrow().next_candidate(&mut probe);
                    table.remove(index.unwrap());
                }
            }
            assert!(table.iter().map(|it| it.hash).eq(expected.iter().copied()));
        }
    }
}

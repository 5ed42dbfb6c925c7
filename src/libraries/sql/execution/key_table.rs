//! A hash table that numbers distinct keys in the order in which they first come.
//!
//! An aggregate keeps its buffers in arrays under those numbers, and a hash join its rows.

use std::rc::Rc;

use crate::libraries::sql::data::{Batch, BatchBuilder, DataType, Datum, NO_ROW};

pub struct KeyTable {
    /// The row of a key is its number.
    pub keys: Batch,
    /// A key is in the first slot, from that of its hash on, that was free. At most half are taken.
    slots: Vec<Slot>,
}

#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    number: u32,
}

const FREE: Slot = Slot { hash: 0, number: NO_ROW };

impl KeyTable {
    pub fn new<'a>(types: impl IntoIterator<Item = &'a DataType>) -> KeyTable {
        KeyTable { keys: BatchBuilder::new(types).finish(), slots: vec![FREE; 16] }
    }

    /// The number of each row's key. One that is new gets the next.
    pub fn insert_all(&mut self, keys: &Batch) -> Vec<u32> {
        while self.slots.len() < 2 * (self.keys.len + keys.len) {
            self.grow();
        }
        let hashes = hashes(keys);
        let mut numbers = self.in_first_slots(keys, &hashes);
        for (at, number) in numbers.iter_mut().enumerate().filter(|it| *it.1 == NO_ROW) {
            let slot = self.slot_of(hashes[at], keys, at);
            if self.slots[slot].number == NO_ROW {
                self.slots[slot] = Slot { hash: hashes[at], number: self.keys.len as u32 };
                for (column, given) in self.keys.columns.iter_mut().zip(&keys.columns) {
                    Rc::make_mut(column).push(normalized(given.get(at), &given.data_type));
                }
                self.keys.len += 1;
            }
            *number = self.slots[slot].number;
        }
        numbers
    }

    /// The number of each row's key, or `NO_ROW`.
    pub fn find_all(&self, keys: &Batch) -> Vec<u32> {
        let hashes = hashes(keys);
        let mut numbers = self.in_first_slots(keys, &hashes);
        for (at, number) in numbers.iter_mut().enumerate().filter(|it| *it.1 == NO_ROW) {
            *number = self.slots[self.slot_of(hashes[at], keys, at)].number;
        }
        numbers
    }

    /// Finds the keys that are in the slot of their hash, as most are. A loop that only reads the
    /// slots lets the processor wait for many of them at once.
    fn in_first_slots(&self, keys: &Batch, hashes: &[u32]) -> Vec<u32> {
        let mask = self.slots.len() - 1;
        let slots = Vec::from_iter(hashes.iter().map(|hash| self.slots[*hash as usize & mask]));
        let number = |(at, slot): (usize, Slot)| {
            if self.holds(slot, hashes[at], keys, at) { slot.number } else { NO_ROW }
        };
        slots.into_iter().enumerate().map(number).collect()
    }

    #[inline(always)]
    fn holds(&self, slot: Slot, hash: u32, keys: &Batch, at: usize) -> bool {
        slot.hash == hash
            && slot.number != NO_ROW
            && self.keys.compare(slot.number as usize, keys, at).is_eq()
    }

    /// Where the key is, or would be put.
    #[inline(always)]
    fn slot_of(&self, hash: u32, keys: &Batch, at: usize) -> usize {
        let mask = self.slots.len() - 1;
        let mut index = hash as usize & mask;
        loop {
            let slot = self.slots[index];
            if slot.number == NO_ROW || self.holds(slot, hash, keys, at) {
                return index;
            }
            index = (index + 1) & mask;
        }
    }

    fn grow(&mut self) {
        let (mut slots, mask) = (vec![FREE; 2 * self.slots.len()], 2 * self.slots.len() - 1);
        for slot in self.slots.iter().filter(|slot| slot.number != NO_ROW) {
            let mut index = slot.hash as usize & mask;
            while slots[index].number != NO_ROW {
                index = (index + 1) & mask;
            }
            slots[index] = *slot;
        }
        self.slots = slots;
    }
}

/// -0.0 and 0.0 are one key, and Spark shows it as 0.0 whichever came first.
fn normalized(key: Datum, data_type: &DataType) -> Datum {
    if !matches!(key, Datum::Double(_) | Datum::List(_)) {
        return key;
    }
    let unsigned_zero = |number: &Datum| Datum::Double(number.double() + 0.0);
    let key = key.map_parts(data_type, &DataType::Double, &unsigned_zero);
    key.map_parts(data_type, &DataType::Float, &unsigned_zero)
}

fn hashes(keys: &Batch) -> Vec<u32> {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |bits: u64| (bits ^ bits >> 32).wrapping_mul(GOLDEN_RATIO);
    let mut hashes = vec![0; keys.len];
    for column in &keys.columns {
        for (at, hash) in hashes.iter_mut().enumerate() {
            *hash = mix(*hash ^ column.quick_hash(at));
        }
    }
    hashes.into_iter().map(|hash| (mix(hash) >> 32) as u32).collect()
}

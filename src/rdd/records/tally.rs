//! Counting the records that pass a point, and keeping the first few for the picture.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::{Outgoing, RecordIterator};
use crate::lang::value::Value;
use crate::lang::vm::{Outcome, Vm};
use crate::trace::{Records, Trail};

const SAMPLE_RECORDS: u64 = 12;
const SAMPLE_CHARACTERS: usize = 80;
/// The VM hears of records so many at a time. A power of two, so that one quick test serves for
/// this and for the sample.
const STRETCH: u64 = 1 << 16;

#[derive(Default)]
pub struct Tally {
    count: Cell<u64>,
    sample: RefCell<Vec<String>>,
    exhausted: Cell<bool>,
    trail: RefCell<Vec<Trail>>,
    /// Shared by the tallies of one task.
    clock: Rc<Cell<u32>>,
}

impl Tally {
    pub fn sharing(clock: &Rc<Cell<u32>>) -> Rc<Tally> {
        Rc::new(Tally { clock: Rc::clone(clock), ..Tally::default() })
    }

    #[inline(always)]
    pub fn add(&self, vm: &mut Vm, record: Outgoing) {
        if self.count.replace(self.count.get() + 1) % STRETCH <= SAMPLE_RECORDS {
            self.begin_stretch(vm, record);
        }
    }

    pub(super) fn is_sampling(&self) -> bool {
        self.count.get() <= SAMPLE_RECORDS
    }

    /// Counts records that come after the sample.
    pub(super) fn add_unseen(&self, vm: &mut Vm, count: u64) {
        let last = self.count.replace(self.count.get() + count) - 1;
        for _ in last / STRETCH..(last + count) / STRETCH {
            vm.count_iterations(STRETCH as u32);
        }
    }

    #[cold]
    fn begin_stretch(&self, vm: &mut Vm, record: Outgoing) {
        if self.count.get() < STRETCH {
            self.add_to_sample(vm, &record.to_value());
        } else if self.count.get() % STRETCH == 1 {
            vm.count_iterations(STRETCH as u32);
        }
    }

    /// Takes note of what an iterator has given.
    #[inline(always)]
    pub(super) fn note(&self, vm: &mut Vm, next: &Outcome<Option<Value>>) {
        match next {
            Ok(Some(record)) => self.add(vm, Outgoing::Value(record)),
            Ok(None) => self.exhausted.set(true),
            Err(_) => {}
        }
    }

    /// Passes on the records that it has counted before, from the block that they were cached in.
    pub fn replay(self: Rc<Self>, records: RecordIterator) -> RecordIterator {
        self.trail.borrow_mut().iter_mut().for_each(|trail| trail.passed = u32::MAX);
        let mut index = 0;
        records.map(move |_, record| {
            if let Some(trail) = self.trail.borrow_mut().get_mut(index) {
                trail.passed = self.tick();
            }
            index += 1;
            Ok(record)
        })
    }

    pub fn records(&self) -> Records {
        Records {
            count: self.count.get(),
            sample: self.sample.take(),
            partial: !self.exhausted.get(),
            trail: self.trail.take(),
        }
    }

    fn tick(&self) -> u32 {
        self.clock.replace(self.clock.get() + 1)
    }

    fn add_to_sample(&self, vm: &mut Vm, record: &Value) {
        let made = self.tick();
        let key = match record {
            Value::Tuple(pair) if pair.len() == 2 => vm.preview(&pair[0], SAMPLE_CHARACTERS).ok(),
            _ => None,
        };
        let mix = |hash: u32, byte: u8| hash.wrapping_mul(257).wrapping_add(byte.into());
        let key = key.map(|key| key.bytes().fold(0, mix));
        self.trail.borrow_mut().push(Trail { made, passed: made, key });
        if self.count.get() > SAMPLE_RECORDS {
            return;
        }
        // Spark would not have called the learner's toString, so its failure must not show.
        let text = vm.preview(record, SAMPLE_CHARACTERS);
        self.sample.borrow_mut().push(text.unwrap_or_else(|_| vm.java_class_name(record)));
    }
}

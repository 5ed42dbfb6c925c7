//! Counting the records that pass a point, and keeping the first few for the picture.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::lang::value::Value;
use crate::lang::vm::Vm;
use crate::rdd::RecordIterator;
use crate::trace::Records;

const SAMPLE_RECORDS: u64 = 12;
const SAMPLE_CHARACTERS: usize = 80;

#[derive(Default)]
pub struct Tally {
    count: Cell<u64>,
    sample: RefCell<Vec<String>>,
    exhausted: Cell<bool>,
}

impl Tally {
    #[inline]
    pub fn add(&self, vm: &mut Vm, record: &Value) {
        if self.count.replace(self.count.get() + 1) < SAMPLE_RECORDS {
            self.add_to_sample(vm, record);
        }
    }

    /// Passes `records` through, counting them.
    pub fn watch(self: Rc<Self>, mut records: RecordIterator) -> RecordIterator {
        RecordIterator::new(move |vm| {
            let next = records.next(vm)?;
            match &next {
                Some(record) => self.add(vm, record),
                None => self.exhausted.set(true),
            }
            Ok(next)
        })
    }

    pub fn records(&self) -> Records {
        Records {
            count: self.count.get(),
            sample: self.sample.take(),
            partial: !self.exhausted.get(),
        }
    }

    #[cold]
    fn add_to_sample(&self, vm: &mut Vm, record: &Value) {
        // Spark would not have called the learner's toString, so its failure must not show.
        let text = vm.preview(record, SAMPLE_CHARACTERS);
        self.sample.borrow_mut().push(text.unwrap_or_else(|_| vm.java_class_name(record)));
    }
}

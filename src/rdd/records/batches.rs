//! Records that are made many at a time, as the rows of a DataFrame are.
//!
//! Their iterator is like any other, and makes a value of each record that is asked for. But a
//! reader that knows the maker's form can take them a batch at a time, and then no value is made.
//! The pipeline stays lazy, because a reader says how much it is sure to use.

use std::any::Any;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use super::{RecordIterator, repeat};
use crate::lang::codec::Encoder;
use crate::lang::value::Value;
use crate::lang::vm::{Outcome, Vm};
use crate::rdd::Partitioner;
use crate::trace::PartitionIndex;

#[derive(Clone, Copy, PartialEq)]
pub enum Demand {
    /// The reader may stop after the next record, or hand it to the learner's code.
    One,
    /// It reads to the end and calls none of that code, so nobody can tell if its input runs ahead.
    All,
}

/// At least one record.
pub trait RecordBatch: Any {
    fn len(&self) -> usize;

    fn record(&self, at: usize) -> Value;

    /// Of a record that is a pair.
    fn key(&self, vm: &mut Vm, at: usize) -> Outcome<Value> {
        Ok(vm.pair(&self.record(at))?.0.clone())
    }

    fn write(&self, vm: &mut Vm, at: usize, encoder: &mut Encoder) -> Outcome<()> {
        encoder.write(vm, &self.record(at))
    }
}

/// A batch, and which of its records are meant.
type Part = (Rc<dyn RecordBatch>, Range<usize>);
type Pull = dyn FnMut(&mut Vm, Demand) -> Outcome<Option<Rc<dyn RecordBatch>>>;

pub(super) struct BatchSource {
    pull: Box<Pull>,
    /// What has been made and not yet given.
    rest: Option<Part>,
}

/// A record on its way to a shuffle writer, which needs only its key and its bytes.
#[derive(Clone, Copy)]
pub enum Outgoing<'a> {
    Value(&'a Value),
    InBatch(&'a dyn RecordBatch, usize),
}

impl BatchSource {
    fn next(&mut self, vm: &mut Vm, demand: Demand, most: usize) -> Outcome<Option<Part>> {
        if self.rest.as_ref().is_none_or(|(_, rest)| rest.is_empty()) {
            self.rest = (self.pull)(vm, demand)?.map(|batch| (Rc::clone(&batch), 0..batch.len()));
        }
        let Some((batch, rest)) = &mut self.rest else { return Ok(None) };
        let given = rest.start..rest.start + rest.len().min(most);
        rest.start = given.end;
        Ok(Some((Rc::clone(batch), given)))
    }
}

impl RecordIterator {
    pub fn of_batches(
        pull: impl FnMut(&mut Vm, Demand) -> Outcome<Option<Rc<dyn RecordBatch>>> + 'static,
    ) -> Self {
        let source = Rc::new(RefCell::new(BatchSource { pull: Box::new(pull), rest: None }));
        let batches = Some(Rc::clone(&source));
        let records = Self::new(move |vm| {
            let next = source.borrow_mut().next(vm, Demand::One, 1)?;
            Ok(next.map(|(batch, given)| batch.record(given.start)))
        });
        RecordIterator { batches, ..records }
    }

    /// `map` and its relatives see each record, so what they give has none.
    pub fn has_batches(&self) -> bool {
        self.batches.is_some()
    }

    /// Whether the trace would show the next record, and when it passed.
    pub fn is_sampled(&self) -> bool {
        self.tally.as_ref().is_some_and(|tally| tally.is_sampling())
    }

    /// For an iterator that has batches. The records of the trace's sample come one by one.
    pub fn next_batch(&mut self, vm: &mut Vm, demand: Demand) -> Outcome<Option<Part>> {
        vm.require_memory()?;
        let most = if demand == Demand::One || self.is_sampled() { 1 } else { usize::MAX };
        let source = self.batches.as_ref().expect("the reader has asked `has_batches`");
        let next = source.borrow_mut().next(vm, demand, most)?;
        match (&self.tally, &next) {
            (Some(tally), Some((batch, given))) if given.len() == 1 => {
                tally.add(vm, Outgoing::InBatch(&**batch, given.start));
            }
            (Some(tally), Some((_, given))) => tally.add_unseen(vm, given.len() as u64),
            (Some(tally), None) => tally.note(vm, &Ok(None)),
            (None, _) => {}
        }
        Ok(next)
    }

    /// `for_each`, for a shuffle writer.
    #[inline]
    pub fn for_each_outgoing(
        mut self,
        vm: &mut Vm,
        mut body: impl FnMut(&mut Vm, Outgoing) -> Outcome<()>,
    ) -> Outcome<()> {
        if !self.has_batches() {
            return self.for_each(vm, |vm, record| body(vm, Outgoing::Value(record)));
        }
        repeat(|| {
            let Some((batch, mut given)) = self.next_batch(vm, Demand::All)? else {
                return Ok(false);
            };
            given.try_for_each(|at| body(vm, Outgoing::InBatch(&*batch, at)))?;
            Ok(true)
        })
    }
}

impl<'a> From<&'a Value> for Outgoing<'a> {
    #[inline(always)]
    fn from(record: &'a Value) -> Self {
        Outgoing::Value(record)
    }
}

impl Outgoing<'_> {
    pub fn to_value(self) -> Value {
        match self {
            Outgoing::Value(record) => record.clone(),
            Outgoing::InBatch(batch, at) => batch.record(at),
        }
    }

    #[inline(always)]
    pub fn reducer(self, vm: &mut Vm, partitioner: &Partitioner) -> Outcome<PartitionIndex> {
        match self {
            Outgoing::Value(pair) => {
                let (key, _) = vm.pair(pair)?;
                partitioner.get_partition(vm, key)
            }
            Outgoing::InBatch(batch, at) => {
                let key = batch.key(vm, at)?;
                partitioner.get_partition(vm, &key)
            }
        }
    }

    #[inline(always)]
    pub fn write(self, vm: &mut Vm, encoder: &mut Encoder) -> Outcome<()> {
        match self {
            Outgoing::Value(record) => encoder.write(vm, record),
            Outgoing::InBatch(batch, at) => batch.write(vm, at, encoder),
        }
    }
}

//! How records flow inside a task.
//!
//! `compute` wraps its parent's iterator in another. The task pulls from the outermost, so one
//! record passes through the whole pipeline before the next is read, and no step in between is
//! ever held in memory.
//!
//! Every record of a run goes through this folder, so what is done for speed is done here, and the
//! RDD classes can be plain. This file has the combinators. `sources` starts an iterator, `loops`
//! uses one up, `tally` counts what passes, and `batches` lets many records pass at once.

mod batches;
mod loops;
mod sources;
mod tally;

use std::cell::RefCell;
use std::rc::Rc;

use batches::BatchSource;
pub use batches::{Demand, Outgoing, RecordBatch};
pub use loops::repeat;
pub use sources::serialized;
pub use tally::Tally;

use crate::lang::value::Value;
use crate::lang::vm::{Outcome, Vm};

type Pull = dyn FnMut(&mut Vm) -> Outcome<Option<Value>>;

/// Like Rust's `Iterator`, but a step may run the learner's code, and so may throw.
pub struct RecordIterator {
    pull: Box<Pull>,
    /// Every RDD's records are counted. A wrapper for that would double the calls in a pipeline.
    tally: Option<Rc<Tally>>,
    /// What `pull` takes its records from, if they are made in batches.
    batches: Option<Rc<RefCell<BatchSource>>>,
}

impl RecordIterator {
    pub fn new(next: impl FnMut(&mut Vm) -> Outcome<Option<Value>> + 'static) -> Self {
        RecordIterator { pull: Box::new(next), tally: None, batches: None }
    }

    #[inline(always)]
    pub fn next(&mut self, vm: &mut Vm) -> Outcome<Option<Value>> {
        vm.require_memory()?;
        let next = (self.pull)(vm);
        if let Some(tally) = &self.tally {
            tally.note(vm, &next);
        }
        next
    }

    pub fn counted_by(self, tally: Rc<Tally>) -> Self {
        let uncounted = if self.tally.is_some() { self.map(|_, record| Ok(record)) } else { self };
        RecordIterator { tally: Some(tally), ..uncounted }
    }

    /// Opens each of `sources` only when the one before is used up.
    pub fn chain<S: 'static>(
        sources: impl IntoIterator<Item = S, IntoIter: 'static>,
        open: impl FnMut(&mut Vm, S) -> Outcome<Self> + 'static,
    ) -> Self {
        let mut sources = sources.into_iter();
        Self::flatten(move |_| Ok(sources.next()), open)
    }

    pub fn map(mut self, mut f: impl FnMut(&mut Vm, Value) -> Outcome<Value> + 'static) -> Self {
        Self::new(move |vm| match self.next(vm)? {
            Some(record) => Ok(Some(f(vm, record)?)),
            None => Ok(None),
        })
    }

    pub fn filter(mut self, keep: impl Fn(&mut Vm, &Value) -> Outcome<bool> + 'static) -> Self {
        Self::new(move |vm| {
            while let Some(record) = self.next(vm)? {
                if keep(vm, &record)? {
                    return Ok(Some(record));
                }
            }
            Ok(None)
        })
    }

    pub fn flat_map(mut self, f: impl Fn(&mut Vm, Value) -> Outcome<Self> + 'static) -> Self {
        Self::flatten(move |vm| self.next(vm), f)
    }

    fn flatten<S>(
        mut next_source: impl FnMut(&mut Vm) -> Outcome<Option<S>> + 'static,
        mut open: impl FnMut(&mut Vm, S) -> Outcome<Self> + 'static,
    ) -> Self {
        /// A pull has a frame on the stack for each RDD, so `open` is kept out of that frame.
        #[inline(never)]
        fn apart(work: impl FnOnce() -> Outcome<()>) -> Outcome<()> {
            work()
        }
        let mut current: Option<Self> = None;
        Self::new(move |vm| {
            loop {
                if let Some(records) = &mut current
                    && let Some(record) = records.next(vm)?
                {
                    return Ok(Some(record));
                }
                let Some(source) = next_source(vm)? else {
                    current = None;
                    return Ok(None);
                };
                apart(|| open(vm, source).map(|records| current = Some(records)))?;
            }
        })
    }
}

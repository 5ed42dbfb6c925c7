//! How records flow inside a task.
//!
//! `compute` wraps its parent's iterator in another. The task pulls from the outermost, so one
//! record passes through the whole pipeline before the next is read, and no step in between is
//! ever held in memory.

use std::rc::Rc;

use bytes::Bytes;

use super::{Dependency, Rdd, Tally};
use crate::lang::bytecode::selector;
use crate::lang::codec::Decoder;
use crate::lang::value::Value;
use crate::lang::vm::{Outcome, Vm};
use crate::trace::{BlockId, PartitionIndex, ShuffleId};

/// What a running task offers to `compute`.
pub trait TaskContext {
    /// A partition's records: from the cache if they are there, else by `compute`.
    fn iterator(self: Rc<Self>, vm: &mut Vm, block: BlockId) -> Outcome<RecordIterator>;

    /// The bucket for `reduce` from every map output of the shuffle, one after another.
    fn read_shuffle(self: Rc<Self>, shuffle: ShuffleId, reduce: PartitionIndex) -> RecordIterator;

    /// What `RddClass::input` gave on the driver.
    fn input(&self, block: BlockId) -> Bytes;

    /// Dresses records up as a Scala `Iterator`.
    fn expose(&self, vm: &mut Vm, records: RecordIterator) -> Outcome<Value>;
}

/// The partition that `compute` is asked for.
#[derive(Clone)]
pub struct Split {
    pub rdd: Rc<Rdd>,
    pub index: PartitionIndex,
    pub task: Rc<dyn TaskContext>,
}

impl Split {
    /// The records that this partition gets through one of its dependencies.
    pub fn read(&self, vm: &mut Vm, dependency: usize) -> Outcome<RecordIterator> {
        let task = Rc::clone(&self.task);
        match &self.rdd.dependencies[dependency] {
            Dependency::Shuffle(shuffle) => {
                Ok(task.read_shuffle(shuffle.id.unwrap_or_default(), self.index))
            }
            &Dependency::Narrow(rdd, ref narrow) => match narrow.get_parents(self.index) {
                parents if let [partition] = parents[..] => {
                    task.iterator(vm, BlockId { rdd, partition })
                }
                parents => Ok(RecordIterator::chain(parents, move |vm, partition| {
                    Rc::clone(&task).iterator(vm, BlockId { rdd, partition })
                })),
            },
        }
    }

    /// What every dependency gives, one after another.
    pub fn read_all(self) -> RecordIterator {
        let dependencies = 0..self.rdd.dependencies.len();
        RecordIterator::chain(dependencies, move |vm, dependency| self.read(vm, dependency))
    }

    pub fn input(&self) -> Bytes {
        self.task.input(BlockId { rdd: self.rdd.id, partition: self.index })
    }
}

type Pull = dyn FnMut(&mut Vm) -> Outcome<Option<Value>>;

/// Like Rust's `Iterator`, but a step may run the learner's code, and so may throw.
pub struct RecordIterator {
    pull: Box<Pull>,
    /// Every RDD's records are counted. A wrapper for that would double the calls in a pipeline.
    tally: Option<Rc<Tally>>,
}

impl RecordIterator {
    pub fn new(next: impl FnMut(&mut Vm) -> Outcome<Option<Value>> + 'static) -> Self {
        RecordIterator { pull: Box::new(next), tally: None }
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

    pub fn of(records: impl IntoIterator<Item = Value, IntoIter: 'static>) -> Self {
        let mut records = records.into_iter();
        Self::new(move |_| Ok(records.next()))
    }

    pub fn of_pairs(pairs: Vec<(Value, Value)>) -> Self {
        Self::of(pairs.into_iter().map(|(key, value)| Value::pair(key, value)))
    }

    /// Serialized records.
    pub fn decode(bytes: Bytes) -> Self {
        let mut remaining = bytes.len();
        Self::new(move |vm| {
            if remaining == 0 {
                return Ok(None);
            }
            let mut decoder = Decoder::new(&bytes[bytes.len() - remaining..]);
            let record = decoder.read(vm)?;
            remaining = decoder.remaining();
            Ok(Some(record))
        })
    }

    /// The elements of a script's collection or iterator.
    pub fn elements(vm: &mut Vm, collection: Value) -> Outcome<Self> {
        if let Some(dialect) = vm.dialect().filter(|_| !matches!(collection, Value::Array(_))) {
            let iterator = dialect.iterate(vm, &collection)?;
            return Ok(Self::new(move |vm| dialect.advance(vm, &iterator)));
        }
        let source = match collection {
            Value::Array(_) => collection,
            _ => vm.invoke(&{ collection }, selector::ELEMENTS, [])?,
        };
        let Value::Array(array) = source else {
            return Ok(Self::new(move |vm| {
                let more = vm.invoke(&source, selector::HAS_NEXT, [])?.is_true();
                more.then(|| vm.invoke(&source, selector::NEXT, [])).transpose()
            }));
        };
        Ok(match Rc::strong_count(&array) {
            // Nothing else can see the array, so its elements need no copying.
            1 => Self::of(array.items.take()),
            _ => Self::of((0..).map_while(move |index| array.items.borrow().get(index).cloned())),
        })
    }

    /// Opens each of `sources` only when the one before is used up.
    pub fn chain<S>(
        sources: impl IntoIterator<Item = S, IntoIter: 'static>,
        mut open: impl FnMut(&mut Vm, S) -> Outcome<Self> + 'static,
    ) -> Self {
        let mut sources = sources.into_iter();
        Self::flatten(move |vm| sources.next().map(|source| open(vm, source)).transpose())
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
        Self::flatten(move |vm| self.next(vm)?.map(|record| f(vm, record)).transpose())
    }

    pub fn collect(mut self, vm: &mut Vm) -> Outcome<Vec<Value>> {
        std::iter::from_fn(|| self.next(vm).transpose()).collect()
    }

    fn flatten(mut open_next: impl FnMut(&mut Vm) -> Outcome<Option<Self>> + 'static) -> Self {
        let mut current: Option<Self> = None;
        Self::new(move |vm| {
            loop {
                if let Some(records) = &mut current
                    && let Some(record) = records.next(vm)?
                {
                    return Ok(Some(record));
                }
                current = open_next(vm)?;
                if current.is_none() {
                    return Ok(None);
                }
            }
        })
    }
}

/// Runs `step` until it gives false. A browser optimises a function only for its next call, so a
/// loop over a whole partition is cut into many calls.
pub fn repeat(mut step: impl FnMut() -> Outcome<bool>) -> Outcome<()> {
    #[inline(never)]
    fn for_a_while(step: &mut impl FnMut() -> Outcome<bool>) -> Outcome<bool> {
        for _ in 0..512 {
            if !step()? {
                return Ok(false);
            }
        }
        Ok(true)
    }
    while for_a_while(&mut step)? {}
    Ok(())
}

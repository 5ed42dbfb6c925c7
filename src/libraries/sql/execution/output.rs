//! An operator's batches as the records of its RDD.

use std::rc::Rc;

use super::Batches;
use crate::lang::codec::Encoder;
use crate::lang::value::Value;
use crate::lang::vm::{Outcome, Vm};
use crate::libraries::sql::data::{Batch, ColumnVector, DataType, Field};
use crate::libraries::sql::expr::{Env, TaskState};
use crate::rdd::{RecordBatch, RecordIterator};

/// Each record is the tuple of a row's cells.
pub struct Records {
    pub rows: Batch,
    pub schema: Rc<[Field]>,
}

/// Each record is a pair: the partition that a row goes to, and its tuple.
pub struct Placed {
    pub partitions: Rc<ColumnVector>,
    pub records: Records,
}

pub fn records<B: RecordBatch>(
    mut batches: Batches,
    mut task: TaskState,
    dress: impl Fn(Batch) -> B + 'static,
) -> RecordIterator {
    RecordIterator::of_batches(move |vm, demand| {
        let next = batches.next(&mut Env { vm: Some(vm), task: Some(&mut task) }, demand);
        let next = next.map_err(|error| error.raise(vm))?;
        Ok(next.map(|batch| Rc::new(dress(batch)) as Rc<dyn RecordBatch>))
    })
}

impl RecordBatch for Records {
    fn len(&self) -> usize {
        self.rows.len
    }

    fn record(&self, at: usize) -> Value {
        Value::tuple(self.rows.values(at, &self.schema))
    }
}

impl Placed {
    fn partition(&self, at: usize) -> Value {
        self.partitions.value(at, &DataType::Int)
    }
}

impl RecordBatch for Placed {
    fn len(&self) -> usize {
        self.records.len()
    }

    fn record(&self, at: usize) -> Value {
        Value::pair(self.partition(at), self.records.record(at))
    }

    fn key(&self, _: &mut Vm, at: usize) -> Outcome<Value> {
        Ok(self.partition(at))
    }

    fn write(&self, vm: &mut Vm, at: usize, encoder: &mut Encoder) -> Outcome<()> {
        let Records { rows, schema } = &self.records;
        encoder.write_keyed_tuple(vm, self.partition(at), rows.values(at, schema))
    }
}

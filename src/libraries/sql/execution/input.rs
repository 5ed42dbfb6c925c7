//! Where an operator's batches come from: the operator before it, a shuffle, a file or records.

use std::any::Any;
use std::rc::Rc;

use bytes::Bytes;

use super::batches::made;
use super::output::Records;
use super::{Batches, Rows};
use crate::lang::codec::Decoder;
use crate::lang::value::Value;
use crate::lang::vm::{Outcome, Vm};
use crate::libraries::sql::data::{BATCH_ROWS, BatchBuilder, Datum, Field, Row, Schema};
use crate::libraries::sql::error::{RUNTIME, SqlError, SqlResult};
use crate::libraries::sql::expr::Env;
use crate::rdd::{Demand, RecordIterator, Split, TaskContext};

/// One input of an operator.
pub struct Input {
    task: Rc<dyn TaskContext>,
    schema: Schema,
    /// Whether its rows are made without any code of the learner's.
    is_quiet: bool,
    pulls: usize,
}

impl Input {
    pub fn new(split: &Split, schema: Schema, is_quiet: bool) -> Input {
        Input { task: Rc::clone(&split.task), schema, is_quiet, pulls: 0 }
    }

    /// The records of an operator, or any others that `encode_row` made.
    pub fn of_records(mut self, mut records: RecordIterator) -> Batches {
        if !records.has_batches() {
            return self.of_each(records, |_, record, rows| {
                rows.push_values(cells(record));
                Ok(())
            });
        }
        Batches::new(move |env, demand| {
            let next = records.next_batch(env.vm()?, self.pace(demand))?;
            Ok(next.map(|(batch, given)| {
                let records = (&*batch as &dyn Any).downcast_ref::<Records>();
                records.expect("only operators make batches").rows.slice(given)
            }))
        })
    }

    /// Records that the script has made.
    pub fn of_script(self, records: RecordIterator) -> Batches {
        let schema = self.schema.clone();
        self.of_each(records, move |vm, record, rows| {
            conform(vm, record, &schema).map(|row| rows.push(row))
        })
    }

    pub fn of_rows(self, mut source: Rows) -> Batches {
        self.gather(move |env, rows, most| {
            while rows.len < most
                && let Some(row) = source.next(env)?
            {
                rows.push(row);
            }
            Ok(())
        })
    }

    /// What `output::Placed` wrote. The bytes go straight into the columns.
    pub fn of_shuffle(self, vm: &mut Vm, split: &Split) -> Outcome<Batches> {
        if self.task.memory().recorder.is_on() {
            let rows = split.read(vm, 0)?.map(|vm, pair| Ok(vm.pair(&pair)?.1.clone()));
            return Ok(self.of_records(rows));
        }
        let shuffle = split.rdd.dependencies[0].shuffle().expect("it reads a shuffle");
        let mut buckets = self.task.shuffle_buckets(vm, shuffle, split.index)?.into_iter();
        let (task, mut bucket, mut cells) = (Rc::clone(&self.task), Bytes::new(), Vec::new());
        Ok(self.gather(move |env, rows, most| {
            let vm = env.vm()?;
            while rows.len < most {
                if bucket.is_empty() {
                    let Some(next) = buckets.next() else { break };
                    bucket = next;
                }
                let mut decoder = Decoder::new(&bucket);
                while rows.len < most && decoder.remaining() > 0 {
                    decoder.read_keyed_tuple(vm, &mut cells)?;
                    rows.push_values(&cells);
                }
                bucket = bucket.slice(bucket.len() - decoder.remaining()..);
            }
            task.count_shuffle_records(rows.len as u64);
            Ok(())
        }))
    }

    fn of_each(
        self,
        mut records: RecordIterator,
        mut add: impl FnMut(&mut Vm, &Value, &mut BatchBuilder) -> SqlResult<()> + 'static,
    ) -> Batches {
        self.gather(move |env, rows, most| {
            let (vm, most) = (env.vm()?, if records.is_sampled() { 1 } else { most });
            while rows.len < most
                && let Some(record) = records.next(vm)?
            {
                add(vm, &record, rows)?;
            }
            Ok(())
        })
    }

    /// `fill` adds at most that many rows. If it adds none, there are no more.
    fn gather(
        mut self,
        mut fill: impl FnMut(&mut Env, &mut BatchBuilder, usize) -> SqlResult<()> + 'static,
    ) -> Batches {
        Batches::new(move |env, demand| {
            let most = if self.pace(demand) == Demand::All { BATCH_ROWS } else { 1 };
            let mut rows = BatchBuilder::of(&self.schema);
            match fill(env, &mut rows, most) {
                Ok(()) if rows.len == 0 => Ok(None),
                outcome => made(rows.finish(), outcome),
            }
        })
    }

    /// A reader that has taken a batch's worth one by one will probably go on, so a quiet input then
    /// runs ahead of it. If the reader does stop, that shows only in the counts of records.
    fn pace(&mut self, demand: Demand) -> Demand {
        self.pulls += 1;
        if self.task.memory().recorder.follows_records() {
            Demand::One
        } else if self.is_quiet && self.pulls > BATCH_ROWS {
            Demand::All
        } else {
            demand
        }
    }
}

pub fn cells(record: &Value) -> &[Value] {
    if let Value::Tuple(cells) = record { cells } else { &[] }
}

/// The row in a record that the script has made, which may not be what its schema promises.
pub fn conform(vm: &mut Vm, record: &Value, schema: &[Field]) -> SqlResult<Row> {
    let failure =
        |text: String| SqlError::new(RUNTIME, "EXPRESSION_ENCODING_FAILED", "42846", text);
    if cells(record).len() != schema.len() {
        let (given, wanted) = (cells(record).len(), schema.len());
        return Err(failure(format!(
            "A row has {given} values, but the schema has {wanted} fields."
        )));
    }
    let mut row = Row::with_capacity(schema.len());
    for (cell, Field { name, data_type, nullable }) in cells(record).iter().zip(schema) {
        row.push(match Datum::from_value(cell, data_type) {
            Some(Datum::Null) if !nullable => return Err(failure(format!("The field '{name}' cannot be null."))),
            Some(datum) => datum,
            None => {
                let text = format!(
                    "The external type {} is not valid for the type \"{}\" of the field '{name}', which was given {}.",
                    vm.java_class_name(cell),
                    data_type.sql(),
                    vm.preview(cell, 40)?
                );
                return Err(SqlError::new(RUNTIME, "INVALID_EXTERNAL_TYPE", "42K0N", text));
            }
        });
    }
    Ok(row)
}

//! The `compute` of every RDD that an operator becomes: records in, rows through, records out.

use serde::{Deserialize, Serialize};

use super::measure::Measure;
use super::{Operator, Placement, Rows};
use crate::lang::value::Value;
use crate::lang::vm::{Outcome, Vm};
use crate::libraries::sql::data::{Datum, Field, Row, Schema, decode_row, encode_row, unsafe_row};
use crate::libraries::sql::error::{RUNTIME, SqlError, SqlResult};
use crate::libraries::sql::expr::{ColumnId, Env, TaskState};
use crate::rdd::XorShift;
use crate::rdd::classes::{Kernel, OperatorRdd};
use crate::rdd::{RecordIterator, Split};

pub const KERNEL: Kernel = Kernel { name: "sql", compute };

/// What travels to the executors. The RDD's `functions` are a pair: the learner's functions with
/// their numbers, and one that gives the broadcast input.
#[derive(Serialize, Deserialize)]
pub struct Code {
    pub operator: Operator,
    pub inputs: Vec<Schema>,
    /// Which of the inputs is a broadcast instead of a parent RDD.
    pub broadcast: Option<usize>,
    pub output: Schema,
    pub scalars: Vec<(ColumnId, Datum)>,
}

fn compute(vm: &mut Vm, rdd: &OperatorRdd, split: Split) -> Outcome<RecordIterator> {
    let code: Code =
        postcard::from_bytes(&rdd.code).map_err(|error| vm.fault(error.to_string(), None))?;
    let Code { operator, inputs, broadcast, output, scalars } = code;
    let mut task = TaskState {
        partition: split.index,
        scalars: scalars.into_iter().collect(),
        ..TaskState::default()
    };
    let (functions, fetch) = vm.pair(&rdd.functions)?;
    for entry in vm.array(functions)?.items.borrow().iter() {
        let (number, function) = vm.pair(entry)?;
        task.functions.insert(vm.int(number)? as u32, function.clone());
    }
    let mut rows = match operator {
        Operator::Pass => return split.read(vm, 0),
        Operator::Unplace => {
            return Ok(split.read(vm, 0)?.map(|vm, pair| Ok(vm.pair(&pair)?.1.clone())));
        }
        Operator::Concatenate => {
            return Ok(split.read(vm, 0)?.map(|vm, pair| {
                let (left, right) = vm.pair(&pair)?;
                Ok(Value::tuple(cells(left).iter().chain(cells(right)).cloned()))
            }));
        }
        Operator::Place { placement, partitions, measures } => {
            let mut turn = XorShift::new(split.index.into()).next_below(partitions);
            let mut records = split.read(vm, 0)?;
            if placement == Placement::RoundRobin {
                // A task that runs again must deal each row as before, in whatever order it comes.
                let mut all = records.collect(vm)?;
                all.sort_by_cached_key(|it| {
                    unsafe_row::hash_code(&decode_row(it, &output), &output)
                });
                records = RecordIterator::elements(vm, Value::array(all))?;
            }
            let mut measure = measures.then(|| Measure::new(partitions));
            return Ok(RecordIterator::new(move |vm| {
                let Some(record) = records.next(vm)? else {
                    if let Some(measure) = measure.take() {
                        split.task.describe_output(measure.report());
                    }
                    return Ok(None);
                };
                turn = turn % partitions + 1;
                let row = decode_row(&record, &output);
                let mut env = Env { vm: Some(vm), task: Some(&mut task) };
                let partition = placement.partition_of(&row, turn, partitions, &mut env);
                let partition = partition.map_err(|error| error.raise(vm))?;
                if let Some(measure) = &mut measure {
                    measure.add(partition, &row, &output);
                }
                Ok(Some(Value::pair(Value::Int(partition as i32), record)))
            }));
        }
        range @ Operator::Range { .. } => {
            // The parent only numbers the slices.
            split.read(vm, 0)?.collect(vm)?;
            range.run(Vec::new(), split.index)
        }
        Operator::Conform => checked(split.read(vm, 0)?, output.clone()),
        Operator::MapPartitions(function) => {
            let records = Value::array(split.read(vm, 0)?.collect(vm)?);
            let results = vm.call(&task.functions[&function], [records])?;
            checked(RecordIterator::elements(vm, results)?, output.clone())
        }
        Operator::ReadFiles(format, schema, columns) => {
            format.read(&split.input(), schema, columns)
        }
        operator => {
            let (mut parents, mut all) = (0.., Vec::new());
            for (index, schema) in inputs.into_iter().enumerate() {
                let mut records = match broadcast == Some(index) {
                    true => {
                        vm.call(fetch, []).and_then(|rows| RecordIterator::elements(vm, rows))?
                    }
                    false => split.read(vm, parents.next().unwrap_or_default())?,
                };
                all.push(Rows::new(move |env| {
                    Ok(records.next(env.vm()?)?.map(|it| decode_row(&it, &schema)))
                }));
            }
            operator.run(all, split.index)
        }
    };
    Ok(RecordIterator::new(move |vm| {
        let next = rows.next(&mut Env { vm: Some(vm), task: Some(&mut task) });
        Ok(next.map_err(|error| error.raise(vm))?.map(|row| encode_row(&row, &output)))
    }))
}

fn cells(record: &Value) -> &[Value] {
    if let Value::Tuple(cells) = record { cells } else { &[] }
}

fn checked(mut records: RecordIterator, schema: Schema) -> Rows {
    Rows::new(move |env| {
        let vm = env.vm()?;
        records.next(vm)?.map(|record| conform(vm, &record, &schema)).transpose()
    })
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

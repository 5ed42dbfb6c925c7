//! The `compute` of every RDD that an operator becomes: records in, batches through, records out.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Operator;
use super::input::{Input, cells};
use super::measure::measured;
use super::output::{Placed, Records, records};
use crate::lang::value::Value;
use crate::lang::vm::{Outcome, Vm};
use crate::libraries::sql::data::{Datum, Field, Schema};
use crate::libraries::sql::expr::{ColumnId, TaskState};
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
    /// Whether the inputs are made without any code of the learner's, and so may be read ahead.
    pub is_quiet: bool,
    pub output: Schema,
    pub scalars: Vec<(ColumnId, Datum)>,
}

fn compute(vm: &mut Vm, rdd: &OperatorRdd, split: Split) -> Outcome<RecordIterator> {
    let code: Code =
        postcard::from_bytes(&rdd.code).map_err(|error| vm.fault(error.to_string(), None))?;
    let Code { operator, inputs, broadcast, is_quiet, output, scalars } = code;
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
    let input = |schema: &Schema| Input::new(&split, schema.clone(), is_quiet);
    let batches = match operator {
        Operator::Pass => return split.read(vm, 0),
        Operator::Concatenate => {
            return Ok(split.read(vm, 0)?.map(|vm, pair| {
                let (left, right) = vm.pair(&pair)?;
                Ok(Value::tuple(cells(left).iter().chain(cells(right)).cloned()))
            }));
        }
        Operator::Place { placement, partitions, measures } => {
            let rows = input(&output).of_records(split.read(vm, 0)?);
            let schema: Rc<[Field]> = output.into();
            let mut placed = placement.place(rows, Rc::clone(&schema), partitions, split.index);
            if measures {
                placed = measured(placed, Rc::clone(&schema), partitions, split.task);
            }
            return Ok(records(placed, task, move |mut rows| Placed {
                partitions: rows.split_off(1).columns.remove(0),
                records: Records { rows, schema: Rc::clone(&schema) },
            }));
        }
        Operator::Unplace => Input::new(&split, output.clone(), true).of_shuffle(vm, &split)?,
        range @ Operator::Range { .. } => {
            // The parent only numbers the slices.
            split.read(vm, 0)?.collect(vm)?;
            range.run(Vec::new(), &output, split.index)
        }
        Operator::Conform => input(&output).of_script(split.read(vm, 0)?),
        Operator::MapPartitions(function) => {
            let records = Value::array(split.read(vm, 0)?.collect(vm)?);
            let results = vm.call(&task.functions[&function], [records])?;
            let results = RecordIterator::elements(vm, results)?;
            Input::new(&split, output.clone(), false).of_script(results)
        }
        Operator::ReadFiles(format, schema, columns) => {
            input(&output).of_rows(format.read(&split.input(), schema, columns))
        }
        operator => {
            let (mut parents, mut all) = (0.., Vec::new());
            for (index, schema) in inputs.into_iter().enumerate() {
                let records = match broadcast == Some(index) {
                    true => {
                        vm.call(fetch, []).and_then(|rows| RecordIterator::elements(vm, rows))?
                    }
                    false => split.read(vm, parents.next().unwrap_or_default())?,
                };
                all.push((input(&schema).of_records(records), schema));
            }
            operator.run(all, &output, split.index)
        }
    };
    let schema: Rc<[Field]> = output.into();
    Ok(records(batches, task, move |rows| Records { rows, schema: Rc::clone(&schema) }))
}

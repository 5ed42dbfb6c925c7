//! `PythonRDD`: Python functions that one worker process applies to a partition.
//!
//! Every trip between the JVM and Python costs a serialization, so PySpark fuses consecutive
//! functions into one PythonRDD, which it makes only when something needs it. Here each function
//! is a link of the lineage all the same, so that the picture can show its records.

use super::common::*;
use crate::trace::{CallSite, RddId};

#[derive(Clone, Serialize, Deserialize)]
pub struct PythonRdd {
    pub step: PythonStep,
    /// A copy, made when the PythonRDD was. Later changes to the driver's variables miss it.
    #[serde(skip)]
    pub function: Value,
    /// What the function does, in a word.
    #[serde(skip)]
    pub label: String,
    /// Where the learner wrote it. The RDD's own call site is where it was first needed.
    pub written_at: CallSite,
    /// For every function but the last: the PythonRDD that Spark sees.
    pub fused_into: Option<RddId>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum PythonStep {
    Map,
    Filter,
    FlatMap,
    MapValues,
    FlatMapValues,
    Foreach,
    Keys,
    Values,
    /// Pairs each value with its side of a `cogroup`, which stands in place of a function.
    Tag,
    /// Pairs each record with a number. The function gives a partition's first one, and the stride.
    Number,
    MapPartitions,
    MapPartitionsWithIndex,
    /// The JVM's RDD before a shuffle. There, it pairs pickled batches with their partitions.
    Pairwise,
    /// The JVM's RDD after a shuffle, which drops those partition numbers again.
    Unpair,
}

impl PythonRdd {
    pub fn define(self, parent: &Rdd, preserves_partitioning: bool) -> RddDefinition {
        RddDefinition::one_to_one(self, parent, preserves_partitioning)
    }
}

impl RddClass for PythonRdd {
    fn name(&self) -> String {
        match self.step {
            PythonStep::Pairwise => "PairwiseRDD".into(),
            PythonStep::Unpair => "MapPartitionsRDD".into(),
            _ => "PythonRDD".into(),
        }
    }

    fn compute(&self, vm: &mut Vm, split: Split) -> Outcome<RecordIterator> {
        let (records, f) = (split.read(vm, 0)?, self.function.clone());
        Ok(match self.step {
            PythonStep::Map => records.map(move |vm, record| vm.call(&f, [record])),
            PythonStep::Filter => records.filter(move |vm, record| {
                vm.call(&f, [record.clone()]).and_then(|answer| vm.truth(&answer))
            }),
            PythonStep::Foreach => {
                records.filter(move |vm, record| vm.call(&f, [record.clone()]).map(|_| false))
            }
            PythonStep::Keys => records.map(|vm, record| vm.take_item(record, 0)),
            PythonStep::Values => records.map(|vm, record| vm.take_item(record, 1)),
            PythonStep::Tag => records.map(move |vm, record| {
                let (key, value) = vm.first_two(&record)?;
                Ok(Value::pair(key, Value::pair(f.clone(), value)))
            }),
            PythonStep::Number => {
                let numbering = vm.call(&f, [Value::Long(split.index.into())])?;
                let (first, stride) = vm.pair(&numbering)?;
                let (mut next, stride) = (vm.long(first)?, vm.long(stride)?);
                records.map(move |_, record| {
                    next += stride;
                    Ok(Value::pair(record, Value::Long(next - stride)))
                })
            }
            PythonStep::FlatMap => records.flat_map(move |vm, record| {
                let results = vm.call(&f, [record])?;
                RecordIterator::elements(vm, results)
            }),
            PythonStep::MapValues => records.map(move |vm, record| {
                let (key, value) = vm.first_two(&record)?;
                Ok(Value::pair(key, vm.call(&f, [value])?))
            }),
            PythonStep::FlatMapValues => records.flat_map(move |vm, record| {
                let (key, value) = vm.first_two(&record)?;
                let results = vm.call(&f, [value])?;
                let results = RecordIterator::elements(vm, results)?;
                Ok(results.map(move |_, result| Ok(Value::pair(key.clone(), result))))
            }),
            PythonStep::MapPartitions | PythonStep::MapPartitionsWithIndex => {
                let iterator = split.task.expose(vm, records)?;
                let results = match self.step {
                    PythonStep::MapPartitions => vm.call(&f, [iterator])?,
                    _ => vm.call(&f, [Value::Long(split.index.into()), iterator])?,
                };
                split.task.results_of(vm, results)?
            }
            PythonStep::Pairwise => records.map(|vm, record| match record.as_pair() {
                Some(_) => Ok(record),
                None => vm.unpack(&record).map(|[key, value]| Value::pair(key, value)),
            }),
            PythonStep::Unpair => records,
        })
    }

    fn function(&mut self) -> Option<&mut Value> {
        Some(&mut self.function)
    }
}

//! What PySpark needs beyond the natives that it shares with Scala.

use super::*;
use crate::lang::bytecode::Op;
use crate::lang::python::bytecode::PythonOp;
use crate::lang::python::plain;
use crate::lang::value::{Entry, Table, TableKind};
use crate::rdd::classes::*;

pub(in crate::api) fn register(natives: &mut Natives) {
    natives.provide(PythonWorker::REAL);
    natives.add("pyspark.callSite", |vm, _| {
        let CallSite { operation, line } = call_site(vm);
        Ok(Value::pair(operation.into(), Value::Long(line.into())))
    });
    natives.add("pyspark.pythonRdd", python_rdd);
    natives.add("pyspark.parallelize", |vm, args| {
        let elements = vm.items_of(&args[0])?.into();
        let collection = Collection::Batches(elements, vm.long(&args[1])?.max(1) as u64);
        let slices = partition_count(vm, &args[2])?;
        create(vm, ParallelCollectionRdd { collection, slices, locations: Vec::new() }.blueprint())
    });
    natives.add("pyspark.cartesian", |vm, args| {
        let batches = [vm.int(&args[2])? as u32, vm.int(&args[3])? as u32];
        transformations::cartesian(vm, args, CartesianRdd { batches: Some(batches) })
    });
    natives.add("pyspark.portableHash", |vm, args| portable_hash(vm, &args[0]).map(Value::Long));
    natives.add("pyspark.combine", combine);
    natives.add("pyspark.nextRecord", |vm, args| {
        Ok(crate::executor::next_record(vm, &args[0])?.unwrap_or_default())
    });
}

/// Adds the links of one PythonRDD. Each step is (kind, label, function, call site).
fn python_rdd(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let (mut handle, steps) = (args[0].clone(), vm.items_of(&args[1])?);
    let real_id = lineage(vm)?.next_id();
    for (index, step) in steps.iter().enumerate() {
        let [kind, label, function, site] = vm.unpack(step)?;
        let [operation, line] = vm.unpack(&site)?;
        let written_at =
            CallSite { operation: string(vm, &operation)?, line: vm.int(&line)? as u32 };
        if assigns_to_global(vm, &function) {
            SparkContext::of(vm)?.hint(Hint::TaskChangesCopy, written_at.line);
        }
        let step = serde_json::from_value(string(vm, &kind)?.into());
        let rdd = PythonRdd {
            step: step.map_err(|error| vm.fault(error.to_string(), None))?,
            label: string(vm, &label)?,
            fused_into: (index + 1 < steps.len()).then_some(real_id),
            function,
            written_at,
        };
        let parent = rdd_id(vm, &handle)?;
        let blueprint = rdd.blueprint(&lineage(vm)?[parent], args[2].is_true());
        handle = create(vm, blueprint)?;
    }
    Ok(handle)
}

fn assigns_to_global(vm: &Vm, function: &Value) -> bool {
    let Value::Closure(closure) = function else { return false };
    let code = &vm.program().functions[closure.function as usize].code;
    code.iter().any(|op| matches!(op, Op::Python(PythonOp::SetName { .. })))
}

/// `hash`, except that `None` is the same in every process, also inside a tuple.
fn portable_hash(vm: &mut Vm, key: &Value) -> Outcome<i64> {
    match plain(key) {
        Value::Null => Ok(0),
        Value::Tuple(items) => {
            let mixed = items.iter().try_fold(0x345678_i64, |hash, item| {
                Ok((hash ^ vm.nested(|vm| portable_hash(vm, item))?).wrapping_mul(1000003)
                    & i64::MAX)
            })?;
            Ok(mixed ^ items.len() as i64)
        }
        _ => vm.python_hash(key),
    }
}

/// Folds the values of each key in a dict, so keys come out in the order in which they first came.
fn combine(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let (create, merge, combiners) = (&args[1], &args[2], Table::new(TableKind::Dict));
    vm.for_each(&args[0], |vm, record| {
        let [key, value] = vm.unpack(&record)?;
        match vm.find(&combiners, &key)? {
            (hash, None) if create.is_null() => combiners.push(Entry { hash, key, value }),
            (hash, None) => combiners.push(Entry { hash, key, value: vm.call(create, [value])? }),
            (_, Some(index)) => {
                let combiner =
                    std::mem::take(&mut combiners.entries.borrow_mut().items[index].value);
                let merged = vm.call(merge, [combiner, value])?;
                combiners.entries.borrow_mut().items[index].value = merged;
            }
        }
        Ok(())
    })?;
    let entries = combiners.entries.take().items.into_iter();
    Ok(Value::array(entries.map(|entry| Value::pair(entry.key, entry.value)).collect()))
}

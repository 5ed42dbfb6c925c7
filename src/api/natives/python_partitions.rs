//! What PySpark does to a whole partition inside its worker: combining, grouping, sampling and
//! sorting. Scala leaves most of that to the shuffle.

use smallvec::SmallVec;

use super::*;
use crate::executor::{for_each_record, is_record_iterator, next_record};
use crate::lang::bytecode::Op;
use crate::lang::python::bytecode::PythonOp;
use crate::lang::value::{Entry, Table, TableKind};

pub(super) fn register(natives: &mut Natives) {
    natives.add("pyspark.combine", combine);
    natives.add("pyspark.gather", gather);
    natives.add("pyspark.group", group);
    natives.add("pyspark.bySide", by_side);
    natives.add("pyspark.sortByKey", sort_by_key);
    natives.add("pyspark.nextDrawn", next_drawn);
    natives
        .add("pyspark.nextRecord", |vm, args| Ok(next_record(vm, &args[0])?.unwrap_or_default()));
}

/// Folds the values of each key in a dict, so keys come out in the order in which they first came.
///
/// A large dict does not fit the processor's cache, and memory answers many questions as quickly as
/// one. So pairs wait for a batch, if the functions are `pure` and so nobody could tell.
fn fold_by_key(
    vm: &mut Vm,
    pairs: &Value,
    pure: bool,
    create: impl Fn(&mut Vm, Value) -> Outcome<Value>,
    merge: impl Fn(&mut Vm, Value, Value) -> Outcome<Value>,
) -> Outcome<Vec<Entry>> {
    const LARGE: usize = 8192;
    const BATCH: usize = 32;
    let combiners = Table::new(TableKind::Dict);
    let add = |vm: &mut Vm, [key, value]: [Value; 2]| {
        match vm.find(&combiners, &key)? {
            (hash, None) => combiners.push(Entry { hash, key, value: create(vm, value)? }),
            (_, Some(index)) => {
                let combiner = &mut combiners.entries.borrow_mut().items[index].value;
                let merged = merge(vm, combiner.take(), value)?;
                combiner.set(merged);
                key.discard();
            }
        }
        Ok(())
    };
    let add_all = |vm: &mut Vm, batch: &mut Vec<[Value; 2]>| {
        vm.prefetch(&combiners, batch.iter().map(|[key, _]| key))?;
        batch.drain(..).try_for_each(|pair| add(vm, pair))
    };
    let (mut batch, mut pure) = (Vec::new(), pure);
    let take = |vm: &mut Vm, record: Value| {
        let pair = vm.unpack(&record)?;
        record.discard();
        // Any other value could be changed while it waits, or bring code of its own.
        pure &=
            pair.iter().all(|it| matches!(it, Value::Long(_) | Value::Double(_) | Value::Str(_)));
        let can_wait = pure && combiners.len() > LARGE;
        if batch.len() == BATCH || !(can_wait || batch.is_empty()) {
            add_all(vm, &mut batch)?;
        }
        if can_wait {
            batch.push(pair);
            return Ok(());
        }
        add(vm, pair)
    };
    let reading = match is_record_iterator(vm, pairs) {
        true => for_each_record(vm, pairs, take),
        false => vm.for_each(pairs, take),
    };
    add_all(vm, &mut batch).and(reading)?;
    Ok(combiners.entries.take().items)
}

/// Whether a function does nothing but arithmetic on its arguments, as `lambda a, b: a + b`.
fn only_calculates(vm: &Vm, function: &Value) -> bool {
    let Value::Closure(closure) = function else { return false };
    let function = &vm.program().functions[closure.function as usize];
    if let Some(native) = function.signature.as_ref().and_then(|it| it.native) {
        return vm.program().natives[native as usize] == "operator.add";
    }
    let calculates = |op: &Op| match op {
        Op::Python(op) => matches!(op, PythonOp::Binary { .. } | PythonOp::BinaryInt { .. }),
        _ => matches!(op, Op::Move { .. } | Op::LoadNull { .. } | Op::Return { .. }),
    };
    function.code.iter().all(calculates)
}

fn as_pairs(entries: Vec<Entry>) -> Value {
    Value::array(entries.into_iter().map(|entry| Value::pair(entry.key, entry.value)).collect())
}

/// Takes pairs, a function that makes a key's first value a combiner or `None`, and one that adds to it.
fn combine(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let (first, further) = (&args[1], &args[2]);
    let create = |vm: &mut Vm, it| if first.is_null() { Ok(it) } else { vm.call(first, [it]) };
    let merge = |vm: &mut Vm, combiner, it| vm.call(further, [combiner, it]);
    let pure = first.is_null() && only_calculates(vm, further);
    fold_by_key(vm, &args[0], pure, create, merge).map(as_pairs)
}

/// The map side of `groupByKey`: a list of values for each key.
fn gather(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    // A key of a join has a value from each side.
    let start = |_: &mut Vm, value| {
        let mut list = Vec::with_capacity(2);
        list.push(value);
        Ok(Value::array(list))
    };
    let append = |vm: &mut Vm, list: Value, value| {
        vm.array(&list)?.items.borrow_mut().push(value);
        Ok(list)
    };
    fold_by_key(vm, &args[0], true, start, append).map(as_pairs)
}

/// The reduce side: joins each key's lists, and hands the whole to a function.
fn group(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let extend = |vm: &mut Vm, list: Value, more: Value| {
        let more = vm.items_of(&more)?;
        vm.array(&list)?.items.borrow_mut().extend(more);
        Ok(list)
    };
    let mut groups = fold_by_key(vm, &args[0], false, |_, list| Ok(list), extend)?;
    for group in &mut groups {
        group.value = vm.call(&args[1], [group.value.take()])?;
    }
    Ok(as_pairs(groups))
}

/// Takes a partition's iterator, a `Random`, its `random` function and two bounds. Gives a list
/// with the next record whose draw lies between those, or an empty one at the end.
fn next_drawn(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let (dice, random, wanted) = (&args[1], &args[2], vm.double(&args[3])?..vm.double(&args[4])?);
    while let Some(record) = next_record(vm, &args[0])? {
        let draw = vm.call(random, [dice.clone()])?;
        if wanted.contains(&vm.double(&draw)?) {
            return Ok(Value::array(vec![record]));
        }
    }
    Ok(Value::array(Vec::new()))
}

/// Deals `(side, value)` pairs into one list for each side of a `cogroup`.
fn by_side(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let mut sides: SmallVec<[_; 2]> = (0..vm.long(&args[1])?).map(|_| Vec::new()).collect();
    for tagged in vm.array(&args[0])?.items.borrow().iter() {
        let (side, value) = vm.pair(tagged)?;
        sides[vm.long(side)? as usize].push(value.clone());
    }
    Ok(Value::tuple(sides.into_iter().map(Value::array)))
}

/// Takes a partition's iterator, a function of the key or `None`, and whether to go upwards.
fn sort_by_key(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let (mut keyed, mut are_pairs) = (Vec::new(), args[1].is_null());
    // Pairs are taken apart and made anew, so that they lie in memory in the order they are read in.
    for_each_record(vm, &args[0], |vm, record| {
        if let Some((key, value)) = record.as_pair().filter(|_| are_pairs) {
            keyed.push((key.clone(), value.clone()));
            return Ok(());
        }
        if std::mem::take(&mut are_pairs) {
            keyed.iter_mut().for_each(|(key, it)| *it = Value::pair(key.clone(), it.take()));
        }
        let key = vm.subscript(&record, &Value::Long(0))?;
        keyed.push((if args[1].is_null() { key } else { vm.call(&args[1], [key])? }, record));
        Ok(())
    })?;
    let reverse = !vm.truth(&args[2])?;
    vm.python_sort(&mut keyed, reverse)?;
    let record = |(key, rest)| if are_pairs { Value::pair(key, rest) } else { rest };
    Ok(Value::array(keyed.into_iter().map(record).collect()))
}

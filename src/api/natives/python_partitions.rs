//! What PySpark does to a whole partition inside its worker: combining, grouping, sampling and
//! sorting. Scala leaves most of that to the shuffle.

use std::rc::Rc;

use smallvec::SmallVec;

use super::*;
use crate::executor::{expose, for_each_record, is_record_iterator, next_record};
use crate::lang::twister::Twister;
use crate::lang::value::{Entry, Table, TableKind};
use crate::rdd::RecordIterator;
use crate::rdd::collections::{Combining, Lookahead};

pub(super) fn register(natives: &mut Natives) {
    natives.add("pyspark.combine", combine);
    natives.add("pyspark.gather", gather);
    natives.add("pyspark.group", group);
    natives.add("pyspark.bySide", by_side);
    natives.add("pyspark.sortByKey", sort_by_key);
    natives.add("pyspark.nextDrawn", next_drawn);
    natives.add("pyspark.ResultIterable.iter", |vm, args| {
        vm.attribute(&args[0], "data").and_then(|values| vm.iterate(&values))
    });
    natives.add("pyspark.ResultIterable.len", |vm, args| {
        vm.attribute(&args[0], "data").and_then(|values| vm.length(&values)).map(Value::Long)
    });
    natives
        .add("pyspark.nextRecord", |vm, args| Ok(next_record(vm, &args[0])?.unwrap_or_default()));
}

/// The values of each key, folded in a dict. So keys come out in the order in which they first came.
struct Folded<Create, Merge> {
    combiners: Rc<Table>,
    create: Create,
    merge: Merge,
}

impl<Create, Merge> Combining for Folded<Create, Merge>
where
    Create: Fn(&mut Vm, Value) -> Outcome<Value>,
    Merge: Fn(&mut Vm, Value, Value) -> Outcome<Value>,
{
    fn len(&self) -> usize {
        self.combiners.len()
    }

    fn prefetch(&self, vm: &mut Vm, pairs: &[(Value, Value)]) -> Outcome<()> {
        vm.prefetch(&self.combiners, pairs.iter().map(|(key, _)| key))
    }

    #[inline(always)]
    fn add(&mut self, vm: &mut Vm, key: &Value, value: &Value) -> Outcome<()> {
        match vm.find(&self.combiners, key)? {
            (hash, None) => {
                let value = (self.create)(vm, value.clone())?;
                self.combiners.push(Entry { hash, key: key.clone(), value });
            }
            (_, Some(index)) => {
                let combiner = &mut self.combiners.entries.borrow_mut().items[index].value;
                let merged = (self.merge)(vm, combiner.take(), value.clone())?;
                combiner.set(merged);
            }
        }
        Ok(())
    }
}

/// `is_pure` if the two functions have no effects.
fn fold_by_key(
    vm: &mut Vm,
    pairs: &Value,
    is_pure: bool,
    create: impl Fn(&mut Vm, Value) -> Outcome<Value>,
    merge: impl Fn(&mut Vm, Value, Value) -> Outcome<Value>,
) -> Outcome<Vec<Entry>> {
    let mut folded = Folded { combiners: Table::new(TableKind::Dict), create, merge };
    let mut ahead = Lookahead::new(&mut folded, is_pure);
    let take = |vm: &mut Vm, mut record: Value| {
        if record.as_pair().is_none() {
            let [key, value] = vm.unpack(&record)?;
            record = Value::pair(key, value);
        }
        let (key, value) = vm.pair(&record)?;
        ahead.push(vm, key, value)?;
        record.discard();
        Ok(())
    };
    let reading = match is_record_iterator(vm, pairs) {
        true => for_each_record(vm, pairs, take),
        false => vm.for_each(pairs, take),
    };
    ahead.flush(vm).and(reading)?;
    Ok(folded.combiners.entries.take().items)
}

/// Each is made as it is read, and so takes the memory that the one before has left.
fn as_pairs(entries: Vec<Entry>) -> RecordIterator {
    RecordIterator::of(entries.into_iter().map(|entry| Value::pair(entry.key, entry.value)))
}

/// Takes pairs, a function that makes a key's first value a combiner or `None`, and one that adds to it.
fn combine(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let (first, further) = (&args[1], &args[2]);
    let create = |vm: &mut Vm, it| if first.is_null() { Ok(it) } else { vm.call(first, [it]) };
    let merge = |vm: &mut Vm, combiner, it| vm.call(further, [combiner, it]);
    let pure = first.is_null() && vm.only_calculates(further);
    let combiners = fold_by_key(vm, &args[0], pure, create, merge)?;
    expose(vm, as_pairs(combiners))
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
    let lists = fold_by_key(vm, &args[0], true, start, append)?;
    expose(vm, as_pairs(lists))
}

/// The reduce side: joins each key's lists, and hands the whole to a function.
fn group(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let extend = |vm: &mut Vm, list: Value, more: Value| {
        let more = vm.items_of(&more)?;
        vm.array(&list)?.items.borrow_mut().extend(more);
        Ok(list)
    };
    let mut groups = fold_by_key(vm, &args[0], false, |_, list| Ok(list), extend)?.into_iter();
    let finish = args[1].clone();
    let next = move |vm: &mut Vm| {
        let Some(Entry { key, value, .. }) = groups.next() else { return Ok(None) };
        Ok(Some(Value::pair(key, vm.call(&finish, [value])?)))
    };
    expose(vm, RecordIterator::new(next))
}

/// Takes a partition's iterator, the state of a `Random` and two bounds. Gives a list with the next
/// record whose draw lies between those, or an empty one at the end.
fn next_drawn(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let (state, wanted) = (vm.array(&args[1])?, vm.double(&args[2])?..vm.double(&args[3])?);
    while let Some(record) = next_record(vm, &args[0])? {
        if wanted.contains(&Twister(&mut state.items.borrow_mut()).fraction()) {
            return Ok(Value::array(vec![record]));
        }
        record.discard();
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
    // A pair is taken apart, and made anew when it is read, which takes half the memory.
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
    let record = move |(key, rest)| if are_pairs { Value::pair(key, rest) } else { rest };
    expose(vm, RecordIterator::of(keyed.into_iter().map(record)))
}

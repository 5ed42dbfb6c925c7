//! The chained hash table behind mutable maps and sets.
//!
//! A table is an array of buckets. A bucket is null or an array of hashes and entries (pairs) in
//! turn. Scala keeps a bucket sorted by hash and Java in the order of arrival; we do the same,
//! because a map prints bucket by bucket.

use std::rc::Rc;

use super::hash_trie::has_key;
use super::{check_length, natural};
use crate::lang::value::{Array, Value};
use crate::lang::vm::{Natives, Outcome, Vm};

pub fn register(natives: &mut Natives) {
    natives.add("HashTable.find", |vm, args| {
        let place = locate(vm, &args[0], &args[1], args[2].is_true())?;
        Ok(place.found.map_or(Value::Null, |(bucket, at)| bucket.items.borrow()[at + 1].clone()))
    });
    natives.add("HashTable.put", put);
    natives.add("HashTable.remove", |vm, args| {
        if let Some((bucket, at)) = locate(vm, &args[0], &args[1], args[2].is_true())?.found {
            bucket.items.borrow_mut().drain(at..at + 2);
        }
        Ok(Value::Unit)
    });
    natives.add("HashTable.entries", |vm, args| {
        let mut entries = Vec::new();
        for_each(vm.array(&args[0])?, |_, entry| entries.push(entry.clone()));
        Ok(Value::array(entries))
    });
    natives.add("HashTable.resized", |vm, args| {
        let capacity = natural(vm, &args[1])?;
        let mut table = vec![Value::Null; check_length(vm, capacity.max(8).next_power_of_two())?];
        for_each(vm.array(&args[0])?, |hash, entry| chain(&mut table, hash, entry, false));
        Ok(Value::array(table))
    });
}

struct Place {
    hash: i32,
    /// The bucket, and the index of the key's hash in it.
    found: Option<(Rc<Array>, usize)>,
}

fn locate(vm: &mut Vm, table: &Value, key: &Value, is_java: bool) -> Outcome<Place> {
    let code = if is_java { vm.hash_code(key)? } else { vm.element_hash(key)? };
    let hash = code ^ (code as u32 >> 16) as i32;
    let bucket = {
        let table = vm.array(table)?.items.borrow();
        table[hash as usize & (table.len() - 1)].clone()
    };
    let Value::Array(bucket) = bucket else { return Ok(Place { hash, found: None }) };
    // The learner's `equals` runs in this loop, so the bucket is borrowed only for a moment.
    let link = |at| bucket.items.borrow().get(at..at + 2).map(|l| (stored_hash(l), l[1].clone()));
    let mut at = 0;
    while let Some((stored, entry)) = link(at) {
        if stored == hash && has_key(vm, &entry, key)? && link(at).is_some() {
            return Ok(Place { hash, found: Some((bucket, at)) });
        }
        at += 2;
    }
    Ok(Place { hash, found: None })
}

fn put(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let ((key, value), is_java) = (vm.pair(&args[1])?, args[2].is_true());
    let place = locate(vm, &args[0], key, is_java)?;
    match &place.found {
        Some((bucket, at)) => {
            let entry = &mut bucket.items.borrow_mut()[at + 1];
            *entry = Value::pair(vm.pair(entry)?.0.clone(), value.clone());
        }
        None => chain(&mut vm.array(&args[0])?.items.borrow_mut(), place.hash, &args[1], !is_java),
    }
    Ok(Value::Bool(place.found.is_none()))
}

fn chain(table: &mut [Value], hash: i32, entry: &Value, is_sorted: bool) {
    let link = [Value::Int(hash), entry.clone()];
    match &mut table[hash as usize & (table.len() - 1)] {
        Value::Array(bucket) => {
            let mut links = bucket.items.borrow_mut();
            let before = links.chunks(2).take_while(|link| !is_sorted || stored_hash(link) <= hash);
            let at = 2 * before.count();
            links.splice(at..at, link);
        }
        empty => *empty = Value::array(link.into()),
    }
}

fn stored_hash(link: &[Value]) -> i32 {
    link[0].as_long().unwrap_or_default() as i32
}

fn for_each(table: &Array, mut visit: impl FnMut(i32, &Value)) {
    for bucket in table.items.borrow().iter() {
        if let Value::Array(bucket) = bucket {
            bucket.items.borrow().chunks(2).for_each(|link| visit(stored_hash(link), &link[1]));
        }
    }
}

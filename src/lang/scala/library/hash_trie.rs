//! The hash trie behind immutable maps and sets.
//!
//! Each level looks at five more bits of a key's hash. A node is an array: a bitmap of the slots
//! in use, then their contents, each an entry (a pair) or another node. Below the last bits, a
//! node simply lists the entries whose hashes collide. An update copies only the path to its key.
//! The shape depends on nothing but the keys, so we list them in the order that Scala does.

use std::rc::Rc;

use super::{elements, position};
use crate::lang::value::Value;
use crate::lang::vm::{Natives, Outcome, Vm};

pub fn register(natives: &mut Natives) {
    natives.add("HashTrie.of", |vm, args| {
        elements(vm, &args[0])?.iter().try_fold(Value::Null, |root, entry| add(vm, root, entry))
    });
    natives.add("HashTrie.updated", |vm, args| add(vm, args[0].clone(), &args[1]));
    natives.add("HashTrie.find", |vm, args| {
        let hash = hash_of(vm, &args[1])?;
        find(vm, &args[0], &args[1], hash, 0)
    });
    natives.add("HashTrie.removed", |vm, args| {
        let hash = hash_of(vm, &args[1])?;
        remove(vm, &args[0], &args[1], hash, 0)
    });
    natives.add("HashTrie.entries", |_, args| {
        let mut entries = Vec::new();
        list(&args[0], &mut entries);
        Ok(Value::array(entries))
    });
    natives.add("HashTrie.first", |_, args| Ok(first(&args[0])));
    natives.add("HashTrie.position", |vm, args| {
        let entries = vm.array(&args[0])?.items.borrow();
        search(vm, &entries, &args[1]).map(position)
    });
}

const BITS_PER_LEVEL: u32 = 5;

/// Where a key belongs in a node.
struct Slot {
    index: usize,
    /// Its bit in the bitmap.
    bit: i32,
    is_used: bool,
}

fn slot(vm: &mut Vm, node: &[Value], key: &Value, hash: u32, shift: u32) -> Outcome<Slot> {
    let Some(rest) = hash.checked_shr(shift) else {
        let found = search(vm, node, key)?;
        return Ok(Slot { index: found.unwrap_or(node.len()), bit: 0, is_used: found.is_some() });
    };
    let (bitmap, bit) = (bitmap(node), 1_i32 << (rest & 31));
    let index = 1 + (bitmap & bit.wrapping_sub(1)).count_ones() as usize;
    Ok(Slot { index, bit, is_used: bitmap & bit != 0 })
}

fn bitmap(node: &[Value]) -> i32 {
    node[0].as_long().unwrap_or_default() as i32
}

fn search(vm: &mut Vm, entries: &[Value], key: &Value) -> Outcome<Option<usize>> {
    for (index, entry) in entries.iter().enumerate() {
        if has_key(vm, entry, key)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

pub fn has_key(vm: &mut Vm, entry: &Value, key: &Value) -> Outcome<bool> {
    entry.as_pair().map_or(Ok(false), |(stored, _)| vm.equals(key, stored))
}

/// Scala stirs the hash, so that all of its bits matter at the first levels.
fn hash_of(vm: &mut Vm, key: &Value) -> Outcome<u32> {
    let hash = vm.element_hash(key)? as u32;
    let hash = hash.wrapping_add(!(hash << 9));
    let hash = hash ^ (hash >> 14);
    let hash = hash.wrapping_add(hash << 4);
    Ok(hash ^ (hash >> 10))
}

fn find(vm: &mut Vm, tree: &Value, key: &Value, hash: u32, shift: u32) -> Outcome<Value> {
    let Value::Array(node) = tree else {
        return Ok(if has_key(vm, tree, key)? { tree.clone() } else { Value::Null });
    };
    let node = node.items.borrow();
    let slot = slot(vm, &node, key, hash, shift)?;
    if !slot.is_used {
        return Ok(Value::Null);
    }
    find(vm, &node[slot.index], key, hash, shift + BITS_PER_LEVEL)
}

fn add(vm: &mut Vm, root: Value, entry: &Value) -> Outcome<Value> {
    let (key, _) = vm.pair(entry)?;
    let hash = hash_of(vm, key)?;
    insert(vm, root, entry, hash, 0)
}

/// Changes in place the nodes that no other map shares, which makes building a map cheap.
fn insert(vm: &mut Vm, tree: Value, entry: &Value, hash: u32, shift: u32) -> Outcome<Value> {
    let (key, value) = vm.pair(entry)?;
    let node = match tree {
        Value::Null => return Ok(entry.clone()),
        Value::Array(node) if Rc::strong_count(&node) == 1 => Value::Array(node),
        Value::Array(node) => Value::array(node.items.borrow().clone()),
        other => {
            let (other_key, _) = vm.pair(&other)?;
            if vm.equals(key, other_key)? {
                return Ok(Value::pair(other_key.clone(), value.clone()));
            }
            let other_hash = hash_of(vm, other_key)?;
            insert(vm, Value::array(vec![Value::Int(0)]), &other, other_hash, shift)?
        }
    };
    let mut items = vm.array(&node)?.items.borrow_mut();
    let slot = slot(vm, &items, key, hash, shift)?;
    if slot.is_used {
        let child = std::mem::take(&mut items[slot.index]);
        items[slot.index] = insert(vm, child, entry, hash, shift + BITS_PER_LEVEL)?;
    } else {
        items[0] = Value::Int(bitmap(&items) | slot.bit);
        items.insert(slot.index, entry.clone());
    }
    drop(items);
    Ok(node)
}

/// The key must be in the tree. A node left with a single entry gives way to that entry.
fn remove(vm: &mut Vm, tree: &Value, key: &Value, hash: u32, shift: u32) -> Outcome<Value> {
    let Value::Array(node) = tree else { return Ok(Value::Null) };
    let mut items = node.items.borrow().clone();
    let slot = slot(vm, &items, key, hash, shift)?;
    if !slot.is_used {
        return Ok(tree.clone());
    }
    items[slot.index] = remove(vm, &items[slot.index], key, hash, shift + BITS_PER_LEVEL)?;
    if items[slot.index].is_null() {
        items[0] = Value::Int(bitmap(&items) & !slot.bit);
        items.remove(slot.index);
    }
    Ok(match &items[1..] {
        [entry @ Value::Tuple(_)] => entry.clone(),
        _ => Value::array(items),
    })
}

/// A node's own entries come before those of the nodes below it.
fn list(tree: &Value, entries: &mut Vec<Value>) {
    let is_entry = |item: &&Value| item.as_pair().is_some();
    match tree {
        Value::Array(node) => {
            let items = node.items.borrow();
            entries.extend(items.iter().filter(is_entry).cloned());
            items.iter().filter(|item| !is_entry(item)).for_each(|child| list(child, entries));
        }
        Value::Tuple(_) => entries.push(tree.clone()),
        _ => {}
    }
}

/// What `list` would start with.
fn first(tree: &Value) -> Value {
    let Value::Array(node) = tree else { return tree.clone() };
    let items = node.items.borrow();
    items.iter().find(|item| item.as_pair().is_some()).cloned().unwrap_or_else(|| first(&items[1]))
}

//! Arrays: growing, copying, joining, sorting and hashing them.

use super::{check_length, elements, natural, position, string};
use crate::lang::jvm::hash::{avalanche, finish, mix, mix_last};
use crate::lang::value::{Value, join_strings, joined_length};
use crate::lang::vm::{Natives, Outcome, Vm};

pub fn register(natives: &mut Natives) {
    natives.add("Array.$empty/0", |_, _| Ok(Value::array(Vec::new())));
    natives.add("Array.$filled/2", filled);
    natives.add("Array.length/0", |vm, args| {
        Ok(Value::Int(vm.array(&args[0])?.items.borrow().len() as i32))
    });
    natives.add("Array.clone/0", |vm, args| elements(vm, &args[0]).map(Value::array));
    natives.add("Array.reverse/0", |vm, args| {
        Ok(Value::array(vm.array(&args[0])?.items.borrow().iter().rev().cloned().collect()))
    });
    natives.add("Array.slice/2", |vm, args| {
        let items = vm.array(&args[0])?.items.borrow();
        let range = natural(vm, &args[1])?..natural(vm, &args[2])?.min(items.len());
        Ok(Value::array(items.get(range).unwrap_or_default().to_vec()))
    });
    natives.add("Array.$push/1", |vm, args| {
        let mut items = vm.array(&args[0])?.items.borrow_mut();
        check_length(vm, items.len() + 1)?;
        items.push(args[1].clone());
        Ok(Value::Unit)
    });
    natives.add("Array.$pushAll/1", |vm, args| splice(vm, &args[0], usize::MAX, 0, &args[1]));
    natives.add("Array.$splice/3", |vm, args| {
        let (from, count) = (natural(vm, &args[1])?, natural(vm, &args[2])?);
        splice(vm, &args[0], from, count, &args[3])
    });
    natives.add("Array.$concat/1", |vm, args| {
        let joined = Value::array(elements(vm, &args[0])?);
        splice(vm, &joined, usize::MAX, 0, &args[1])?;
        Ok(joined)
    });
    natives.add("Array.$pairs/1", |vm, args| {
        let (left, right) =
            (vm.array(&args[0])?.items.borrow(), vm.array(&args[1])?.items.borrow());
        let mut pairs =
            Vec::with_capacity(check_length(vm, left.len().saturating_mul(right.len()))?);
        for first in left.iter() {
            pairs.extend(right.iter().map(|second| Value::pair(first.clone(), second.clone())));
        }
        Ok(Value::array(pairs))
    });
    natives.add("Array.indexOf/2", index_of);
    natives.add("Array.$join/1", join);
    natives.add("Array.$previewAs/2", |vm, args| {
        let (array, limit) = (vm.array(&args[0])?, natural(vm, &args[2])?);
        let mut text = vm.str(&args[1])?.to_string();
        vm.write_elements_preview(array, limit, &mut text).map(|()| text.into())
    });
    natives.add("Array.$sortedNaturally/1", |vm, args| {
        let keys = elements(vm, &args[1])?;
        let mut keyed: Vec<_> = keys.into_iter().zip(elements(vm, &args[0])?).collect();
        vm.sort_by(&mut keyed, |vm, a, b| vm.compare(&a.0, &b.0))?;
        Ok(Value::array(keyed.into_iter().map(|(_, element)| element).collect()))
    });
    natives.add("Array.$orderedHash/0", |vm, args| {
        Ok(Value::Int(ordered_hash(&element_hashes(vm, &args[0])?)))
    });
    natives.add("Array.$unorderedHash/1", |vm, args| {
        Ok(Value::Int(unordered_hash(&element_hashes(vm, &args[0])?, vm.int(&args[1])?)))
    });
}

fn filled(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let length = vm.int(&args[0])?;
    if length < 0 {
        return Err(vm.throw("java.lang.NegativeArraySizeException", length.to_string()));
    }
    Ok(Value::array(vec![args[1].clone(); check_length(vm, length as usize)?]))
}

fn splice(vm: &mut Vm, array: &Value, from: usize, count: usize, added: &Value) -> Outcome<Value> {
    let added = elements(vm, added)?;
    let mut items = vm.array(array)?.items.borrow_mut();
    let from = from.min(items.len());
    let count = count.min(items.len() - from);
    check_length(vm, items.len() - count + added.len())?;
    items.splice(from..from + count, added);
    Ok(Value::Unit)
}

fn index_of(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let array = vm.array(&args[0])?;
    let element = |index: usize| array.items.borrow().get(index).cloned();
    let mut index = natural(vm, &args[2])?;
    while let Some(element) = element(index) {
        if vm.equals(&args[1], &element)? {
            return Ok(position(Some(index)));
        }
        index += 1;
    }
    Ok(position(None))
}

fn join(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let (array, separator) = (vm.array(&args[0])?, vm.str(&args[1])?);
    let length = joined_length(&array.items.borrow(), separator);
    if let Some(length) = length {
        string::check_size(vm, length)?;
        return Ok(join_strings(&array.items.borrow(), separator, length));
    }
    let items = elements(vm, &args[0])?;
    // Two characters side by side may be the halves of one emoji.
    if separator.is_empty() && string::are_chars(&items) {
        return Ok(string::of_chars(&items));
    }
    let mut text = String::with_capacity(items.len() * 8);
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            text.push_str(separator);
        }
        vm.write_string(item, &mut text)?;
        string::check_size(vm, text.len())?;
    }
    Ok(text.into())
}

fn element_hashes(vm: &mut Vm, array: &Value) -> Outcome<Vec<i32>> {
    elements(vm, array)?.iter().map(|element| vm.element_hash(element)).collect()
}

/// Evenly spaced hashes are mixed like a `Range`, which must hash as the equal `List` does.
fn ordered_hash(hashes: &[i32]) -> i32 {
    /// The hash of the string "Seq".
    const SEED: i32 = 83_007;
    if let [first, second, ..] = *hashes {
        let step = second.wrapping_sub(first);
        if hashes.windows(2).all(|pair| pair[1].wrapping_sub(pair[0]) == step) {
            return avalanche([first, step, hashes[hashes.len() - 1]].into_iter().fold(SEED, mix));
        }
    }
    finish(hashes.iter().copied().fold(SEED, mix), hashes.len() as i32)
}

fn unordered_hash(hashes: &[i32], seed: i32) -> i32 {
    let sum = hashes.iter().copied().fold(0, i32::wrapping_add);
    let xor = hashes.iter().fold(0, |xor, hash| xor ^ hash);
    let product = hashes.iter().map(|hash| hash | 1).fold(1, i32::wrapping_mul);
    finish(mix_last(mix(mix(seed, sum), xor), product), hashes.len() as i32)
}

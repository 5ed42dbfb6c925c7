//! `bisect` and `heapq`: searching a sorted sequence, and keeping a list in heap order.

use crate::lang::value::Value;
use crate::lang::vm::{Natives, Outcome, Vm};

pub(super) fn register(natives: &mut Natives) {
    natives.add("bisect.bisect_left", |vm, args| {
        search(vm, args, |vm, item, wanted| vm.python_less(item, wanted))
    });
    natives.add("bisect.bisect_right", |vm, args| {
        search(vm, args, |vm, item, wanted| vm.python_less(wanted, item).map(|less| !less))
    });
    natives.add("heapq._rise", |vm, args| {
        let (top, position) = (vm.index(&args[1])?, vm.index(&args[2])?);
        Heap(&args[0]).rise(vm, top, position)
    });
    natives.add("heapq._sink", |vm, args| {
        let top = vm.index(&args[1])?;
        Heap(&args[0]).sink(vm, top)
    });
}

/// The first position whose item does not come before the wanted one.
fn search(
    vm: &mut Vm,
    args: &[Value],
    comes_before: impl Fn(&mut Vm, &Value, &Value) -> Outcome<bool>,
) -> Outcome<Value> {
    let (sequence, wanted, key) = (&args[0], &args[1], &args[4]);
    let mut low = vm.index(&args[2])?;
    let mut high = if args[3].is_null() { vm.length(sequence)? } else { vm.index(&args[3])? };
    if low < 0 {
        return Err(vm.raise("ValueError", "lo must be non-negative"));
    }
    while low < high {
        let middle = low.midpoint(high);
        let item = vm.item_at(sequence, middle)?;
        let item = if key.is_null() { item } else { vm.call(key, [item])? };
        if comes_before(vm, &item, wanted)? {
            low = middle + 1
        } else {
            high = middle
        }
        item.discard();
    }
    Ok(Value::Long(low))
}

/// Items are read by subscript, since the learner's `__lt__` may change the list.
struct Heap<'a>(&'a Value);

impl Heap<'_> {
    fn items(&self, vm: &mut Vm, a: i64, b: i64) -> Outcome<(Value, Value)> {
        Ok((vm.item_at(self.0, a)?, vm.item_at(self.0, b)?))
    }

    fn is_less(&self, vm: &mut Vm, a: i64, b: i64) -> Outcome<bool> {
        self.items(vm, a, b).and_then(|(a, b)| vm.python_less(&a, &b))
    }

    fn swap(&self, vm: &mut Vm, a: i64, b: i64) -> Outcome<()> {
        let (first, second) = self.items(vm, a, b)?;
        vm.set_item(self.0, &Value::Long(a), second)?;
        vm.set_item(self.0, &Value::Long(b), first)
    }

    fn rise(&self, vm: &mut Vm, top: i64, mut position: i64) -> Outcome<Value> {
        while position > top && self.is_less(vm, position, (position - 1) / 2)? {
            self.swap(vm, position, (position - 1) / 2)?;
            position = (position - 1) / 2;
        }
        Ok(Value::Null)
    }

    /// Floyd's way: down to a leaf by the smaller children, then up as far as it belongs.
    fn sink(&self, vm: &mut Vm, top: i64) -> Outcome<Value> {
        let (size, mut position) = (vm.length(self.0)?, top);
        while 2 * position + 1 < size {
            let left = 2 * position + 1;
            let child = left + i64::from(left + 1 < size && !self.is_less(vm, left, left + 1)?);
            self.swap(vm, position, child)?;
            position = child;
        }
        self.rise(vm, top, position)
    }
}

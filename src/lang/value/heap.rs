//! The values that hold other values: tuples, objects, arrays and closures.

use std::cell::{Cell, RefCell};
use std::ops::Deref;

use smallvec::SmallVec;

use super::Value;
use crate::lang::bytecode::{ClassId, FunctionId};

/// A few values in one allocation with their owner. Two is enough for a pair or a list cell.
pub type Slots = SmallVec<[Value; 2]>;

#[derive(Debug)]
pub struct Tuple(pub Slots);

#[derive(Debug)]
pub struct Object {
    pub class: ClassId,
    /// The identity hash code; 0 until somebody asks for it.
    pub identity: Cell<i32>,
    pub fields: RefCell<Slots>,
}

/// A JVM array. It can also grow, so that the library builds its buffers on it.
#[derive(Debug)]
pub struct Array {
    pub identity: Cell<i32>,
    pub items: RefCell<Vec<Value>>,
}

#[derive(Debug)]
pub struct Closure {
    pub function: FunctionId,
    pub captures: Slots,
}

impl Object {
    #[inline]
    pub fn new(class: ClassId, fields: Slots) -> Object {
        Object { class, identity: Cell::new(0), fields: RefCell::new(fields) }
    }

    /// Null for a slot that the class does not have.
    #[inline(always)]
    pub fn field(&self, slot: usize) -> Value {
        match self.fields.borrow().get(slot) {
            Some(field) => field.clone(),
            None => Value::Null,
        }
    }

    #[inline]
    pub fn set_field(&self, slot: usize, value: Value) {
        if let Some(field) = self.fields.borrow_mut().get_mut(slot) {
            field.set(value);
        }
    }
}

impl Array {
    pub fn new(items: Vec<Value>) -> Array {
        Array { identity: Cell::new(0), items: RefCell::new(items) }
    }
}

impl Tuple {
    /// `drop`, with no call for a pair.
    #[inline(always)]
    pub(super) fn free(mut self) {
        release_all(&mut self.0);
        // It holds nothing now.
        std::mem::forget(self);
    }
}

impl Deref for Tuple {
    type Target = Slots;

    #[inline]
    fn deref(&self) -> &Slots {
        &self.0
    }
}

impl Drop for Tuple {
    #[inline]
    fn drop(&mut self) {
        release_all(&mut self.0);
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        release_all(self.fields.get_mut());
    }
}

impl Drop for Array {
    fn drop(&mut self) {
        let items = self.items.get_mut();
        while let Some(item) = items.pop() {
            release(item);
        }
    }
}

impl Drop for Closure {
    fn drop(&mut self) {
        release_all(&mut self.captures);
    }
}

#[inline(always)]
fn release_all(slots: &mut Slots) {
    match std::mem::take(slots).into_inner() {
        Ok([first, second]) => {
            release(first);
            release(second);
        }
        Err(others) => release_each(others),
    }
}

#[inline(never)]
fn release_each(mut slots: Slots) {
    while let Some(item) = slots.pop() {
        release(item);
    }
}

/// Lets go of a value that another one held.
#[inline(always)]
pub(super) fn release(item: Value) {
    if let Some(last) = item.into_last() {
        free_nested(last);
    }
}

/// Recursion is bounded: a long `List` would otherwise overflow the native stack.
#[inline(never)]
fn free_nested(item: Value) {
    const MAX_DEPTH: u32 = 64;
    thread_local! {
        static DEPTH: Cell<u32> = const { Cell::new(0) };
        static POSTPONED: RefCell<Vec<Value>> = const { RefCell::new(Vec::new()) };
    }
    let depth = DEPTH.get();
    if depth == MAX_DEPTH {
        return POSTPONED.with_borrow_mut(|postponed| postponed.push(item));
    }
    DEPTH.set(depth + 1);
    item.discard();
    while depth == 0
        && let Ok(Some(postponed)) = POSTPONED.try_with(|all| all.borrow_mut().pop())
    {
        drop(postponed);
    }
    DEPTH.set(depth);
}

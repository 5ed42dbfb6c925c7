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
    pub fn new(class: ClassId, fields: Slots) -> Object {
        Object { class, identity: Cell::new(0), fields: RefCell::new(fields) }
    }

    /// Null for a slot that the class does not have.
    #[inline]
    pub fn field(&self, slot: usize) -> Value {
        self.fields.borrow().get(slot).cloned().unwrap_or(Value::Null)
    }

    #[inline]
    pub fn set_field(&self, slot: usize, value: Value) {
        if let Some(field) = self.fields.borrow_mut().get_mut(slot) {
            *field = value;
        }
    }
}

impl Array {
    pub fn new(items: Vec<Value>) -> Array {
        Array { identity: Cell::new(0), items: RefCell::new(items) }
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
        if self.0.iter().any(|item| matches!(item, Value::Tuple(_) | Value::Array(_))) {
            release(&mut self.0);
        }
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        release(self.fields.get_mut());
    }
}

impl Drop for Array {
    fn drop(&mut self) {
        let items = self.items.get_mut();
        if items.iter().any(|item| matches!(item, Value::Array(_))) {
            release(&mut Slots::from_vec(std::mem::take(items)));
        }
    }
}

impl Drop for Closure {
    fn drop(&mut self) {
        release(&mut self.captures);
    }
}

thread_local! {
    static RELEASE_DEPTH: Cell<u32> = const { Cell::new(0) };
    static POSTPONED: RefCell<Vec<Slots>> = const { RefCell::new(Vec::new()) };
}

/// Frees `slots` with bounded recursion: a long `List` would otherwise overflow the native stack.
pub(super) fn release(slots: &mut Slots) {
    const MAX_DEPTH: u32 = 64;
    let depth = RELEASE_DEPTH.get();
    if depth == MAX_DEPTH {
        POSTPONED.with_borrow_mut(|postponed| postponed.push(std::mem::take(slots)));
        return;
    }
    RELEASE_DEPTH.set(depth + 1);
    slots.clear();
    while depth == 0
        && let Some(postponed) = POSTPONED.with_borrow_mut(Vec::pop)
    {
        drop(postponed);
    }
    RELEASE_DEPTH.set(depth);
}

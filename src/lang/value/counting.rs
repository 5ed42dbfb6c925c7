//! Copying and discarding values, which nearly every op does.
//!
//! Derived code would jump on the variant each time. But every shared value is one reference-counted
//! pointer, so all can be counted alike, and any value can be moved as two plain words.

#![expect(unsafe_code, reason = "the interpreter spends most of its time here")]

use std::mem::{MaybeUninit, forget, transmute};
use std::ptr;
use std::rc::Rc;

use super::Value;

/// What `repr(u64)` makes of a `Value`.
#[repr(C)]
struct Words {
    tag: u64,
    payload: MaybeUninit<u64>,
}

impl Clone for Value {
    #[inline(always)]
    fn clone(&self) -> Value {
        if let Some(counter) = self.counter() {
            forget(Rc::clone(counter));
        }
        // SAFETY: the copy's reference has just been counted.
        unsafe { transmute(self.words()) }
    }
}

impl Value {
    /// Assignment.
    #[inline(always)]
    pub fn set(&mut self, value: Value) {
        // SAFETY: both values are moved, and neither is used where it was. `volatile` keeps the
        // words from being stored as one vector, for which the processor would first have to wait.
        unsafe {
            let (old, new) = (self.words(), transmute::<Value, Words>(value));
            let place = ptr::from_mut(self).cast::<Words>();
            ptr::write_volatile(&raw mut (*place).tag, new.tag);
            (*place).payload = new.payload;
            transmute::<Words, Value>(old).discard();
        }
    }

    /// Moves the value out, and leaves `Unit`.
    #[inline(always)]
    pub fn take(&mut self) -> Value {
        // SAFETY: the original is overwritten, so the copy is the only owner.
        unsafe {
            let words = self.words();
            ptr::write(self, Value::Unit);
            transmute(words)
        }
    }

    /// Stops holding anything on the heap. A number may stay.
    #[inline(always)]
    pub fn let_go(&mut self) {
        if self.counter().is_some() {
            self.take().discard();
        }
    }

    /// `drop`, with no call unless there is something to free.
    #[inline(always)]
    pub fn discard(self) {
        if let Some(last) = self.into_last() {
            let Words { tag, payload } = last.words();
            forget(last);
            free(tag, payload);
        }
    }

    /// Gives up this reference, unless it is the last one to something on the heap.
    #[inline(always)]
    pub(super) fn into_last(self) -> Option<Value> {
        match self.counter() {
            Some(counter) if Rc::strong_count(counter) == 1 => return Some(self),
            // SAFETY: others hold it too, so this only counts down, and `self` is forgotten.
            Some(counter) => drop(unsafe { ptr::read(counter) }),
            None => {}
        }
        forget(self);
        None
    }

    #[inline(always)]
    fn words(&self) -> Words {
        // SAFETY: a value has this layout.
        let words = unsafe { &*ptr::from_ref(self).cast::<Words>() };
        Words { tag: words.tag, payload: words.payload }
    }

    #[inline(always)]
    fn counter(&self) -> Option<&Rc<()>> {
        let is_shared = match self {
            Value::Unit | Value::Null | Value::Bool(_) | Value::Char(_) => false,
            Value::Byte(_) | Value::Short(_) | Value::Int(_) | Value::Long(_) => false,
            Value::Float(_) | Value::Double(_) => false,
            Value::Str(text) => text.is_shared(),
            _ => true,
        };
        // SAFETY: the payload is an `Rc`, and where that keeps its counts does not depend on what
        // it holds. A test checks this.
        if is_shared {
            Some(unsafe { &*ptr::from_ref(self).cast::<u64>().add(1).cast() })
        } else {
            None
        }
    }
}

/// It takes the words one by one, so that its callers can keep them in the processor's registers.
#[inline(never)]
fn free(tag: u64, payload: MaybeUninit<u64>) {
    // SAFETY: `discard` has taken them from a value.
    drop(unsafe { transmute::<Words, Value>(Words { tag, payload }) });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::value::{Object, Slots};

    #[test]
    fn copies_are_counted_and_the_last_one_frees() {
        let inner = Rc::new(Object::new(0, Slots::new()));
        let holders: [fn(Value) -> Value; 3] = [
            |item| Value::pair(item, Value::str("a string on the heap")),
            |item| Value::array(vec![item]),
            |item| Value::Cell(Rc::new(item.into())),
        ];
        for hold in holders {
            let mut holder = hold(Value::Object(inner.clone()));
            let mut copy = holder.clone();
            holder.set(Value::Int(1));
            assert_eq!(Rc::strong_count(&inner), 2);
            copy.take().discard();
            assert_eq!(Rc::strong_count(&inner), 1);
            assert_eq!(format!("{holder:?} {copy:?}"), "Int(1) Unit");
        }
        let copy = Value::Object(inner.clone()).clone();
        assert_eq!(
            (Rc::strong_count(&inner), copy.address()),
            (2, Some(Rc::as_ptr(&inner).cast()))
        );
    }
}

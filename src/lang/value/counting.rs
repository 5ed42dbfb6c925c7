//! Copying and discarding values, which nearly every op does.
//!
//! Derived code would jump on the variant each time. But every shared value is one reference-counted
//! pointer, so all can be counted alike, and any value can be moved as two plain words.
//!
//! The `unsafe` code here rests on two facts.
//!
//! - **Layout.** `repr(u64)` puts a `Value`'s tag in its first word and each variant's field at the
//!   start of its second. The language guarantees this, and the sizes are asserted below.
//! - **Counts.** An `Rc` of a sized type is one pointer, to a block that starts with the counts,
//!   whatever it holds. So an `Rc<()>` can count for any `Rc`, as long as it never frees. The standard
//!   library is built that way without promising it, so a test checks each variant.

#![expect(unsafe_code, reason = "the interpreter spends most of its time here")]

use std::mem::{MaybeUninit, forget, transmute};
use std::ptr;
use std::rc::Rc;
use std::sync::atomic::{Ordering, compiler_fence};

use super::Value;

/// What `repr(u64)` makes of a `Value`.
#[repr(C)]
struct Words {
    tag: u64,
    payload: MaybeUninit<u64>,
}

/// The tag of `Value::BigInt`. It and each later variant must hold one `Rc` and nothing else. The
/// exception is a short string, which is odd where a pointer is even.
const FIRST_SHARED: u64 = 10;

const _: () = assert!(size_of::<Words>() == size_of::<Value>());
const _: () = assert!(align_of::<Words>() == align_of::<Value>());

impl Clone for Value {
    #[inline(always)]
    fn clone(&self) -> Value {
        if let Some(counter) = self.counter() {
            forget(Rc::clone(counter));
        }
        // SAFETY: the words are a value's, and the reference that they may hold has just been
        // counted once more.
        unsafe { transmute(self.words()) }
    }
}

impl Value {
    /// Assignment.
    #[inline(always)]
    pub fn set(&mut self, value: Value) {
        // `volatile` keeps the words from being stored as one vector, for which the processor would
        // first have to wait.
        // SAFETY: by the layout, `place` is valid for both words. Each value is moved exactly once,
        // and nothing can panic before `self` is whole again.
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
        // SAFETY: the original is overwritten without being dropped, so the copy is the only owner.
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
            // SAFETY: the words are those of `last`, which has been forgotten.
            unsafe { free(tag, payload) };
        }
    }

    /// Gives up this reference, unless it is the last one to something on the heap.
    #[inline(always)]
    pub(super) fn into_last(self) -> Option<Value> {
        match self.counter() {
            Some(counter) if Rc::strong_count(counter) == 1 => return Some(self),
            // SAFETY: others hold it too, so this only counts down and frees nothing. `self` is
            // forgotten below, so it is counted down once.
            Some(counter) => drop(unsafe { ptr::read(counter) }),
            None => {}
        }
        forget(self);
        None
    }

    #[inline(always)]
    fn words(&self) -> Words {
        // SAFETY: a value has this layout. Its tag is always written, and the payload need not be.
        let words = unsafe { &*ptr::from_ref(self).cast::<Words>() };
        Words { tag: words.tag, payload: words.payload }
    }

    #[inline(always)]
    fn counter(&self) -> Option<&Rc<()>> {
        if self.words().tag < FIRST_SHARED {
            return None;
        }
        // This is no instruction. Without it the compiler makes one slower test of the two.
        compiler_fence(Ordering::Acquire);
        let second_word = ptr::from_ref(self).cast::<u64>().wrapping_add(1);
        // SAFETY: with such a tag, the second word starts with a pointer or is a short string.
        if unsafe { second_word.cast::<usize>().read() } & 1 == 1 {
            return None;
        }
        // SAFETY: by the layout the second word starts with an `Rc`, whose counts an `Rc<()>` can
        // reach. The callers only read and change those, and never drop the last reference.
        Some(unsafe { &*second_word.cast() })
    }
}

/// It takes the words one by one, so that its callers can keep them in the processor's registers.
///
/// # Safety
///
/// The words must be those of a value that is not dropped in any other way.
#[inline(never)]
unsafe fn free(tag: u64, payload: MaybeUninit<u64>) {
    // SAFETY: the caller has given up the value that these words are.
    match unsafe { transmute::<Words, Value>(Words { tag, payload }) } {
        // Nearly every record is one, and this spares it three calls.
        Value::Tuple(tuple) => {
            if let Some(tuple) = Rc::into_inner(tuple) {
                tuple.free();
            }
        }
        other => drop(other),
    }
}

#[cfg(test)]
mod unsafe_code_tests {
    use std::cell::RefCell;

    use super::*;
    use crate::lang::value::{Array, Closure, Object, Slots, Table, TableKind, Tuple};

    /// Follows `shared`'s own counts through each way to copy and give up a value.
    fn check_counts<T>(shared: Rc<T>, wrap: fn(Rc<T>) -> Value) {
        let weak = Rc::downgrade(&shared);
        let mut first = wrap(shared);
        let (mut second, mut third) = (first.clone(), first.clone());
        assert_eq!((weak.strong_count(), weak.weak_count()), (3, 1));
        assert_eq!(second.address(), Some(weak.as_ptr().cast()));
        first.set(Value::Int(1));
        assert_eq!(weak.strong_count(), 2);
        second.let_go();
        assert_eq!(weak.strong_count(), 1);
        third.take().discard();
        assert_eq!(weak.strong_count(), 0);
        assert_eq!(format!("{first:?} {second:?} {third:?}"), "Int(1) Unit Unit");
    }

    #[test]
    fn every_shared_variant_is_counted_and_its_last_copy_frees() {
        let slots = || Slots::from_buf([Value::Unit, Value::str("a string on the heap")]);
        check_counts(Rc::new(u128::MAX.into()), Value::BigInt);
        check_counts(Rc::new(Tuple(slots())), Value::Tuple);
        check_counts(Rc::new(Array::new(slots().into_vec())), Value::Array);
        check_counts(Table::new(TableKind::Dict), Value::Table);
        check_counts(Rc::new(Object::new(0, slots())), Value::Object);
        check_counts(Rc::new(Closure { function: 0, captures: slots() }), Value::Closure);
        check_counts(Rc::new(RefCell::new(Value::tuple(slots()))), Value::Cell);
    }

    #[test]
    fn a_long_string_is_counted_and_a_short_one_is_not() {
        let long = Value::str("a string on the heap");
        let count = |value: &Value| value.counter().map(Rc::strong_count);
        // This copy is made by `Str`'s own `clone`.
        let Value::Str(text) = &long else { unreachable!() };
        let copies = [Value::Str(text.clone()), long.clone()];
        assert_eq!(count(&long), Some(3));
        copies.into_iter().for_each(Value::discard);
        assert_eq!((count(&long), count(&Value::str("short"))), (Some(1), None));
    }

    #[test]
    fn a_value_without_a_pointer_survives_being_moved_as_words() {
        let mut place = Value::str("a string on the heap");
        for value in [
            Value::Unit,
            Value::Null,
            Value::Bool(true),
            Value::Char(0xd83d),
            Value::Byte(-1),
            Value::Short(-2),
            Value::Int(-4),
            Value::Long(i64::MIN),
            Value::Float(0.5),
            Value::Double(-0.0),
            Value::str("short"),
        ] {
            place.set(value.clone());
            place.let_go();
            assert_eq!(format!("{:?}", place.take()), format!("{value:?}"));
        }
    }
}

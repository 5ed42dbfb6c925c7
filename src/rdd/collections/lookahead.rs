//! Looking up several keys at once.
//!
//! A large hash table does not fit the processor's cache, and memory answers many questions as
//! quickly as one. So pairs wait for a batch before they are combined, where nobody could tell.

use crate::lang::value::Value;
use crate::lang::vm::{Outcome, Vm};

const LARGE_TABLE: usize = 8192;
pub const BATCH: usize = 32;

/// A table that combines the values of each key.
pub trait Combining {
    fn len(&self) -> usize;

    /// Brings what it has under the keys of these pairs into the cache.
    fn prefetch(&self, vm: &mut Vm, pairs: &[(Value, Value)]) -> Outcome<()>;

    fn add(&mut self, vm: &mut Vm, key: &Value, value: &Value) -> Outcome<()>;
}

pub struct Lookahead<'a, Table> {
    table: &'a mut Table,
    waiting: Vec<(Value, Value)>,
    is_unnoticed: bool,
}

impl<'a, Table: Combining> Lookahead<'a, Table> {
    /// `is_pure` if the table's functions have no effects.
    pub fn new(table: &'a mut Table, is_pure: bool) -> Self {
        Lookahead { table, waiting: Vec::new(), is_unnoticed: is_pure }
    }

    #[inline(always)]
    pub fn push(&mut self, vm: &mut Vm, key: &Value, value: &Value) -> Outcome<()> {
        // Any other value could be changed while it waits, or bring code of its own.
        self.is_unnoticed = self.is_unnoticed && is_plain(key) && is_plain(value);
        let can_wait = self.is_unnoticed && self.table.len() > LARGE_TABLE;
        if self.waiting.len() == BATCH || !(can_wait || self.waiting.is_empty()) {
            self.flush(vm)?;
        }
        if !can_wait {
            return self.table.add(vm, key, value);
        }
        self.waiting.push((key.clone(), value.clone()));
        Ok(())
    }

    /// Due at the end, also after an error: a pair that came before it may fail first.
    #[inline(never)]
    pub fn flush(&mut self, vm: &mut Vm) -> Outcome<()> {
        self.table.prefetch(vm, &self.waiting)?;
        for (key, value) in self.waiting.drain(..) {
            self.table.add(vm, &key, &value)?;
            key.discard();
            value.discard();
        }
        Ok(())
    }
}

#[inline(always)]
fn is_plain(value: &Value) -> bool {
    matches!(value, Value::Int(_) | Value::Long(_) | Value::Double(_) | Value::Str(_))
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::lang::vm::Natives;

    /// A large table that only notes its keys.
    struct Keys(Vec<i64>);

    impl Combining for Keys {
        fn len(&self) -> usize {
            LARGE_TABLE + 1
        }

        fn prefetch(&self, _: &mut Vm, _: &[(Value, Value)]) -> Outcome<()> {
            Ok(())
        }

        fn add(&mut self, _: &mut Vm, key: &Value, _: &Value) -> Outcome<()> {
            self.0.extend(key.as_long());
            Ok(())
        }
    }

    #[test]
    fn pairs_keep_their_order_and_wait_only_while_nobody_could_tell() {
        let vm = &mut Vm::new(Rc::default(), &Natives::default(), Box::new(()));
        for (is_pure, first_list, waiting) in [(true, 99, 6), (true, 40, 0), (false, 99, 0)] {
            let mut keys = Keys(Vec::new());
            let mut ahead = Lookahead::new(&mut keys, is_pure);
            for key in 0..70 {
                let value =
                    if key == first_list { Value::array(Vec::new()) } else { Value::Int(1) };
                ahead.push(vm, &Value::Long(key), &value).unwrap();
            }
            assert_eq!(ahead.waiting.len(), waiting);
            ahead.flush(vm).unwrap();
            assert_eq!(keys.0, Vec::from_iter(0..70));
        }
    }
}

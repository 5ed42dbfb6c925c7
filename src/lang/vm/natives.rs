//! Natives: the library functions that are written in Rust.

use rustc_hash::FxHashMap;

use super::{Outcome, Vm};
use crate::lang::value::Value;

/// Gets a method's receiver and then its arguments. It always gets as many as were declared.
pub type Native = fn(&mut Vm, &[Value]) -> Outcome<Value>;

/// Natives by the key that the library's `@native` declarations give.
#[derive(Default)]
pub struct Natives(FxHashMap<&'static str, Native>);

impl Natives {
    pub fn add(&mut self, key: &'static str, native: Native) {
        self.0.insert(key, native);
    }

    #[cfg(test)]
    pub fn contains(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn resolve(&self, key: &str) -> Native {
        let missing: Native = |vm, _| Err(vm.unsupported("This library function"));
        self.0.get(key).copied().unwrap_or(missing)
    }
}

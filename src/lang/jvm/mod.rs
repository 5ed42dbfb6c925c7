//! What every JVM value can do: print itself, hash itself and compare itself.
//!
//! Spark places a record by its key's `hashCode`, so these must match the JVM and Scala to the
//! bit, or the picture would show keys in the wrong partitions. Numbers, strings, tuples and case
//! classes are handled here; a class that overrides a method has it called.

mod display;
mod equality;
pub mod hash;
mod sort;
mod throwable;

pub use display::write_floating;
pub use sort::sort_by_number;
pub use throwable::Thrown;

use crate::lang::bytecode::{Method, Selector};
use crate::lang::value::{Object, Slots};
use crate::lang::vm::Vm;

impl Vm {
    /// False when the object has only `Any`'s version, which is a native that leads back here.
    fn overrides(&mut self, object: &Object, selector: Selector) -> bool {
        !matches!(self.find_method(object.class, selector), None | Some(Method::Native(_)))
    }

    /// The constructor parameters of a case class.
    pub fn case_elements(&self, object: &Object) -> Option<Slots> {
        let slots = self.class(object.class).case_fields.as_ref()?;
        Some(slots.iter().map(|&slot| object.field(slot.into())).collect())
    }
}

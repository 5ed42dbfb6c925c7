//! Registers: how an op reaches those of the running frame.

use super::Vm;
use crate::lang::value::Value;

/// Defines the shorthands that ops are written in, for the frame whose register 0 is at `$base`
/// and whose next op is at `$next`.
macro_rules! frame_macros {
    ($vm:ident, $base:ident, $next:expr) => {
        macro_rules! register {
            ($register:expr) => {
                *$vm.register($base + usize::from($register))
            };
        }
        macro_rules! set {
            ($register:expr, $value:expr) => {{
                let value = $value;
                $vm.register_mut($base + usize::from($register)).set(value)
            }};
        }
        macro_rules! take {
            ($register:expr) => {
                $vm.register_mut($base + usize::from($register)).take()
            };
        }
        // Handlers and line numbers need to know where the frame is. Ops that cannot throw or call
        // save the time of telling it.
        macro_rules! saved {
            ($work:expr) => {{
                if let Some(frame) = $vm.frames.last_mut() {
                    frame.next = $next;
                }
                $work
            }};
        }
    };
}
pub(in crate::lang) use frame_macros;

#[expect(unsafe_code, reason = "an op would spend as long on checking bounds as on its work")]
impl Vm {
    #[inline(always)]
    pub(in crate::lang) fn register(&self, index: usize) -> &Value {
        // SAFETY: a function says how many registers its ops name, and `push_frame` reserves them.
        // A debug build checks each access, so the tests would show a compiler that miscounts.
        unsafe { self.registers.get_unchecked(index) }
    }

    #[inline(always)]
    pub(in crate::lang) fn register_mut(&mut self, index: usize) -> &mut Value {
        // SAFETY: as above.
        unsafe { self.registers.get_unchecked_mut(index) }
    }

    #[inline(always)]
    pub(in crate::lang) fn reserve(&mut self, registers: usize) {
        if self.registers.len() < registers {
            self.grow(registers);
        }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, registers: usize) {
        self.registers.resize(registers + 256, Value::Unit);
    }
}

//! Registers: how an op reaches those of the running frame.
//!
//! An op would spend as long on checking bounds as on its work. But it names a register with 16
//! bits, so with 65,536 registers above the base of every frame, none that it can name is out of
//! bounds, whatever the bytecode says.

#![expect(unsafe_code, reason = "an op would spend as long on checking bounds as on its work")]

use std::ops::{Deref, DerefMut};

use crate::lang::bytecode::{Address, Register};
use crate::lang::value::Value;

const WINDOW: usize = Register::MAX as usize + 1;
/// So that a call which goes a little deeper need not grow them again.
const SPARE: usize = 4096;

/// The registers of all frames. A VM has one for its whole life, and it never shrinks.
pub(in crate::lang) struct Registers(Vec<Value>);

/// Where a frame's registers start. It is the proof that all which an op can name exist.
#[derive(Clone, Copy)]
pub(in crate::lang) struct Window {
    base: usize,
}

/// What the interpreter keeps at hand about the frame that it runs.
pub(in crate::lang) struct Running {
    pub window: Window,
    /// Where register 0 lies in memory. Any call can make the registers grow, and so move.
    pub start: *mut Value,
    pub next: Address,
}

impl Window {
    /// The index of register 0.
    #[inline(always)]
    pub fn base(self) -> usize {
        self.base
    }
}

impl Registers {
    pub(super) fn new() -> Registers {
        let mut registers = Registers(Vec::new());
        registers.grow(WINDOW);
        registers
    }

    #[inline(always)]
    pub(super) fn window(&mut self, base: usize) -> Window {
        if self.0.len() - WINDOW < base {
            // A real base is far too small to saturate this, and `grow` panics if one does.
            self.grow(base.saturating_add(WINDOW));
        }
        Window { base }
    }

    #[inline(always)]
    pub fn reserve(&mut self, length: usize) {
        if self.0.len() < length {
            self.grow(length);
        }
    }

    #[inline(always)]
    pub fn start_of(&mut self, window: Window) -> *mut Value {
        self.0.as_mut_ptr().wrapping_add(window.base)
    }

    /// # Safety
    ///
    /// The frame's window must have come from these registers, and its start since they last grew.
    #[inline(always)]
    pub unsafe fn at(&self, frame: &Running, register: Register) -> &Value {
        debug_assert_eq!(frame.start.cast_const(), self.0.as_ptr().wrapping_add(frame.window.base));
        // SAFETY: the window was made with `WINDOW` registers from its base on, and none has moved.
        unsafe { &*frame.start.add(register.into()) }
    }

    /// # Safety
    ///
    /// As for `at`.
    #[inline(always)]
    pub unsafe fn at_mut(&mut self, frame: &Running, register: Register) -> &mut Value {
        debug_assert_eq!(frame.start.cast_const(), self.0.as_ptr().wrapping_add(frame.window.base));
        // SAFETY: the window was made with `WINDOW` registers from its base on, and none has moved.
        unsafe { &mut *frame.start.add(register.into()) }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, length: usize) {
        self.0.resize_with(length.saturating_add(SPARE), || Value::Unit);
    }
}

impl Drop for Registers {
    /// Nearly all hold nothing, and this spares each of those a call.
    fn drop(&mut self) {
        self.0.drain(..).for_each(Value::discard);
    }
}

/// A slice, and not the `Vec`, so that nothing can shorten it.
impl Deref for Registers {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        &self.0
    }
}

impl DerefMut for Registers {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Value] {
        &mut self.0
    }
}

/// Defines the shorthands that ops are written in.
///
/// # Safety
///
/// `$frame` must be `$vm`'s running frame, and whatever may run code must be wrapped in `saved!`.
macro_rules! frame_macros {
    ($vm:ident, $frame:ident) => {
        macro_rules! register {
            ($register:expr) => {
                // SAFETY: the frame is this VM's, and `saved!` keeps its start up to date.
                *unsafe { $vm.registers.at($frame, $register) }
            };
        }
        macro_rules! set {
            ($register:expr, $value:expr) => {{
                let value = $value;
                // SAFETY: the frame is this VM's, and `saved!` keeps its start up to date.
                unsafe { $vm.registers.at_mut($frame, $register) }.set(value)
            }};
        }
        macro_rules! take {
            ($register:expr) => {
                // SAFETY: the frame is this VM's, and `saved!` keeps its start up to date.
                unsafe { $vm.registers.at_mut($frame, $register) }.take()
            };
        }
        // Handlers and line numbers need to know where the frame is. Ops that cannot throw or call
        // save the time of telling it.
        macro_rules! save {
            () => {
                if let [.., stored] = &mut $vm.frames[..] {
                    stored.next = $frame.next;
                }
            };
        }
        macro_rules! saved {
            ($work:expr) => {{
                save!();
                let outcome = $work;
                $frame.start = $vm.registers.start_of($frame.window);
                outcome
            }};
        }
    };
}
pub(in crate::lang) use frame_macros;

#[cfg(test)]
mod unsafe_code_tests {
    use super::*;

    #[test]
    fn every_register_of_a_window_exists_however_they_grow() {
        let mut registers = Registers::new();
        let windows = [0, SPARE, SPARE + 1, 3].map(|base| registers.window(base));
        for window in windows {
            let frame = &Running { window, start: registers.start_of(window), next: 0 };
            for register in [0, Register::MAX] {
                let index = window.base() + usize::from(register);
                // SAFETY: the frame came from `registers`, which have not grown since.
                unsafe { registers.at_mut(frame, register) }.set(Value::Long(index as i64));
                // SAFETY: the frame came from `registers`, which have not grown since.
                let read = unsafe { registers.at(frame, register) };
                assert_eq!([read.as_long(), registers[index].as_long()], [Some(index as i64); 2]);
            }
        }
    }
}

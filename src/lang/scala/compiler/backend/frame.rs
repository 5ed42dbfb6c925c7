//! One function while it is generated: its code, and its registers, which are handed out as a stack.

use rustc_hash::FxHashMap;

use super::Backend;
use crate::lang::bytecode::{Address, Function, Op, Register};
use crate::lang::scala::compiler::model::SymbolId;
use crate::trace::{Diagnostic, Position};

const MAX_REGISTERS: Register = 60_000;

#[derive(Default)]
pub(super) struct Frame {
    pub(super) function: Function,
    pub(super) is_library: bool,
    pub(super) line: u32,
    pub(super) locals: FxHashMap<SymbolId, Register>,
    /// The locals that a method of an inner class has from the fields of `this`, with that `this`.
    pub(super) from_fields: FxHashMap<SymbolId, SymbolId>,
    /// The first free register.
    pub(super) next: Register,
    /// The method and where its body starts, for a call to itself in tail position.
    pub(super) restart: Option<(SymbolId, Address)>,
    /// The key of a method whose `return`s can simply return.
    pub(super) returns: Option<SymbolId>,
}

/// What is to become of an expression's value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Destination {
    Discard,
    To(Register),
    Return,
}

impl Frame {
    pub(super) fn new(name: &str, is_library: bool, line: u32) -> Frame {
        let function = Function { name: name.to_owned(), ..Function::default() };
        Frame { function, is_library, line, ..Frame::default() }
    }

    pub(super) fn temporary(&mut self) -> Register {
        let register = self.next;
        self.next = (register + 1).min(MAX_REGISTERS);
        self.function.registers = self.function.registers.max(self.next);
        register
    }

    pub(super) fn here(&self) -> Address {
        self.function.code.len() as Address
    }

    pub(super) fn start_body(&mut self, method: SymbolId) {
        self.restart = Some((method, self.here()));
    }

    /// Makes the jumps at these addresses go to the next op.
    pub(super) fn land(&mut self, jumps: impl IntoIterator<Item = Address>) {
        let here = self.here();
        for jump in jumps {
            if let Op::Jump { target }
            | Op::JumpIf { target, .. }
            | Op::JumpUnless { target, .. }
            | Op::JumpUnlessCompare { target, .. } = &mut self.function.code[jump as usize]
            {
                *target = here;
            }
        }
    }

    pub(super) fn discard_if_too_large(&mut self) -> Option<Diagnostic> {
        (self.function.registers == MAX_REGISTERS).then(|| {
            let Function { code, lines, handlers, .. } = &mut self.function;
            (*code, *lines, *handlers) = Default::default();
            let message = format!("One expression can hold at most {MAX_REGISTERS} values");
            Diagnostic::limit(message, Some(Position { line: self.line, column: 1 }))
        })
    }

    pub(super) fn finish(self) -> Function {
        self.function
    }
}

impl Backend<'_, '_> {
    pub(super) fn emit(&mut self, op: Op) -> Address {
        let frame = &mut self.frame;
        frame.function.code.push(op);
        if !frame.is_library {
            frame.function.lines.push(frame.line);
        }
        frame.here() - 1
    }

    pub(super) fn add_parameter(&mut self, parameter: SymbolId) {
        self.frame.function.parameters += 1;
        let register = self.frame.temporary();
        self.frame.locals.insert(parameter, register);
    }

    /// Emits the op that makes a value, given the register to write.
    pub(super) fn deliver(&mut self, destination: Destination, op: impl FnOnce(Register) -> Op) {
        let to = match destination {
            Destination::To(register) => register,
            Destination::Discard | Destination::Return => self.frame.temporary(),
        };
        self.emit(op(to));
        if destination == Destination::Return {
            self.emit(Op::Return { value: to });
        }
    }

    /// For a value that is in a register already.
    pub(super) fn deliver_from(&mut self, destination: Destination, from: Register) {
        match destination {
            Destination::To(to) if to != from => self.emit(Op::Move { to, from }),
            Destination::Return => self.emit(Op::Return { value: from }),
            _ => return,
        };
    }

    pub(super) fn deliver_unit(&mut self, destination: Destination) {
        if destination != Destination::Discard {
            self.deliver(destination, |to| Op::LoadUnit { to });
        }
    }
}

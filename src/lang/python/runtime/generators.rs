//! Generators: a frame that is put aside at each `yield` and pushed again for the next item.
//!
//! While it runs, the generator object lies in the register just below its frame.

use std::mem::take;
use std::rc::Rc;

use super::{object, of_kind};
use crate::lang::bytecode::{Address, Function, Register};
use crate::lang::python::bytecode::kind;
use crate::lang::value::{Object, Value};
use crate::lang::vm::{Outcome, Vm};

pub enum GeneratorField {
    /// Where it goes on, or `None` while it runs and once it has ended.
    Next,
    Function,
    /// What `send` gave; after the end, what it returned.
    Sent,
    /// What `throw` gave.
    Thrown,
    Registers,
}

const REGISTERS: usize = GeneratorField::Registers as usize;

impl Vm {
    pub(super) fn start_generator(&mut self, base: usize, next: Address) -> Value {
        let function = self.frames.last().map_or(0, |frame| frame.function);
        let head =
            [Value::Long(next.into()), Value::Long(function.into()), Value::Null, Value::Null];
        let top = self.top();
        object(
            kind::GENERATOR,
            head.into_iter().chain(self.registers[base..top].iter_mut().map(take)),
        )
    }

    /// Pushes the generator's frame. False if it has ended.
    pub(super) fn resume_generator(
        &mut self,
        generator: &Rc<Object>,
        result: Register,
    ) -> Outcome<bool> {
        let Value::Long(next) = generator.field(GeneratorField::Next as usize) else {
            return Ok(false);
        };
        let function = generator.field(GeneratorField::Function as usize).as_long().unwrap_or(0);
        let base = self.top() + 1;
        self.push_frame(function as u32, base, result)?;
        if let Some(frame) = self.frames.last_mut() {
            frame.next = next as Address;
        }
        let mut fields = generator.fields.borrow_mut();
        fields[GeneratorField::Next as usize] = Value::Null;
        let saved = &mut fields[REGISTERS..];
        self.registers[base..base + saved.len()].swap_with_slice(saved);
        self.registers[base - 1] = Value::Object(Rc::clone(generator));
        Ok(true)
    }

    pub(super) fn pause_generator(&mut self, base: usize, next: Address) {
        if let Value::Object(generator) = take(&mut self.registers[base - 1]) {
            let mut fields = generator.fields.borrow_mut();
            fields[GeneratorField::Next as usize] = Value::Long(next.into());
            let saved = &mut fields[REGISTERS..];
            self.registers[base..base + saved.len()].swap_with_slice(saved);
        }
    }

    pub(super) fn take_sent(&mut self, base: usize) -> Outcome<Value> {
        let Value::Object(generator) = &self.registers[base - 1] else { return Ok(Value::Null) };
        let [sent, thrown] = [GeneratorField::Sent, GeneratorField::Thrown].map(|field| {
            std::mem::replace(&mut generator.fields.borrow_mut()[field as usize], Value::Null)
        });
        if thrown.is_null() { Ok(sent) } else { Err(self.raise_value(&thrown)) }
    }

    pub(super) fn finish_generator(&mut self, base: usize, returned: Value) {
        if let Value::Object(generator) = take(&mut self.registers[base - 1]) {
            generator.set_field(GeneratorField::Sent as usize, returned);
        }
    }

    pub(super) fn generator_function(&self, value: &Value) -> Option<&Function> {
        let function = of_kind(value, kind::GENERATOR)?.field(GeneratorField::Function as usize);
        self.program.functions.get(function.as_long()? as usize)
    }
}

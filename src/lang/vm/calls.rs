//! Calls: pushing and popping frames, and calling into the VM from Rust.

use std::mem::take;

use super::{Frame, Interrupt, Outcome, Vm};
use crate::lang::bytecode::{
    FunctionId, Global, GlobalId, Method, NativeId, Register, Selector, selector,
};
use crate::lang::value::Value;

/// Deeper than a JVM's default stack goes.
pub(super) const MAX_FRAMES: usize = 100_000;
/// Each call from Rust takes native stack, of which a web worker has about a megabyte.
const MAX_NESTING: u32 = 400;

impl Vm {
    /// Calls a function value of one or two parameters and waits for its result.
    #[inline]
    pub fn call<const N: usize>(&mut self, function: &Value, values: [Value; N]) -> Outcome<Value> {
        let apply = if N == 1 { selector::APPLY_1 } else { selector::APPLY_2 };
        let first = self.push_arguments(function, values);
        if let Some(dialect) = self.dialect {
            return dialect.call(self, first, N + 1);
        }
        let method = self.applied_method(first, N + 1, apply)?;
        self.run_method(method, first, N + 1)
    }

    /// Calls a method and waits for its result.
    pub fn invoke<const N: usize>(
        &mut self,
        receiver: &Value,
        selector: Selector,
        values: [Value; N],
    ) -> Outcome<Value> {
        let first = self.push_arguments(receiver, values);
        let method = self.method_of(first, selector)?;
        self.run_method(method, first, N + 1)
    }

    /// For operators on values whose type the front end could not work out.
    #[cold]
    pub(super) fn invoke_named<const N: usize>(
        &mut self,
        receiver: &Value,
        name: &str,
        values: [Value; N],
    ) -> Outcome<Value> {
        let name = format!("{name}/{N}");
        match self.program.selectors.iter().position(|known| *known == name) {
            Some(selector) => self.invoke(receiver, selector as Selector, values),
            None => Err(self.no_such_method(receiver, &name)),
        }
    }

    /// This VM's instance of a singleton object.
    pub fn module(&mut self, global: GlobalId) -> Outcome<Value> {
        match (self.global(global), self.program.globals[global as usize]) {
            (Value::Unit, Global::Module { initializer }) => {
                self.run_method(Method::Function(initializer), self.top(), 0)
            }
            (instance, _) => Ok(instance.clone()),
        }
    }

    /// Guards Rust code that recurses over the learner's data or lineage.
    #[inline]
    pub fn nested<T>(&mut self, body: impl FnOnce(&mut Vm) -> Outcome<T>) -> Outcome<T> {
        if self.nesting >= MAX_NESTING {
            return Err(self.stack_overflow());
        }
        self.nesting += 1;
        let outcome = body(self);
        self.nesting -= 1;
        outcome
    }

    #[inline]
    fn push_arguments<const N: usize>(&mut self, receiver: &Value, values: [Value; N]) -> usize {
        let first = self.top();
        self.reserve(first + N + 1);
        self.registers[first].set(receiver.clone());
        for (register, value) in self.registers[first + 1..].iter_mut().zip(values) {
            register.set(value);
        }
        first
    }

    fn run_method(&mut self, method: Method, first: usize, count: usize) -> Outcome<Value> {
        self.nested(|vm| match method {
            Method::Function(function) => {
                let floor = vm.frames.len();
                vm.push_frame(function, first, 0)?;
                vm.execute(floor)
            }
            _ => vm.call_frameless(method, first, count),
        })
    }

    /// What applying the value in `first` to the registers after it runs.
    #[inline]
    pub(super) fn applied_method(
        &mut self,
        first: usize,
        count: usize,
        apply: Selector,
    ) -> Outcome<Method> {
        let Value::Closure(closure) = &self.registers[first] else {
            return self.method_of(first, apply);
        };
        let parameters = usize::from(self.program.functions[closure.function as usize].parameters);
        if parameters != count {
            let (wanted, given) = (parameters.saturating_sub(1), count - 1);
            let message = format!("a function of {wanted} parameters was given {given} arguments");
            return Err(self.fault(message, None));
        }
        Ok(Method::Function(closure.function))
    }

    /// The arguments leave their registers, since the native may call back into the VM.
    #[inline]
    pub(in crate::lang) fn call_native(
        &mut self,
        id: NativeId,
        first: usize,
        count: usize,
    ) -> Outcome<Value> {
        let native = self.natives[id as usize];
        match &mut self.registers[first..first + count] {
            [a] => {
                let arguments = [take(a)];
                native(self, &arguments)
            }
            [a, b] => {
                let arguments = [take(a), take(b)];
                native(self, &arguments)
            }
            [a, b, c] => {
                let arguments = [take(a), take(b), take(c)];
                native(self, &arguments)
            }
            all => {
                let arguments = all.iter_mut().map(take).collect::<Vec<_>>();
                native(self, &arguments)
            }
        }
    }

    /// Runs a method that needs no frame: a native or a field's accessor.
    #[inline]
    pub(super) fn call_frameless(
        &mut self,
        method: Method,
        first: usize,
        count: usize,
    ) -> Outcome<Value> {
        match method {
            Method::Native(native) => self.call_native(native, first, count),
            Method::Getter(slot) => {
                let receiver = take(&mut self.registers[first]);
                Ok(self.object(&receiver)?.field(slot.into()))
            }
            Method::Setter(slot) => {
                let receiver = take(&mut self.registers[first]);
                let value = take(&mut self.registers[first + 1]);
                self.object(&receiver)?.set_field(slot.into(), value);
                Ok(Value::Unit)
            }
            Method::Function(_) => self.run_method(method, first, count),
        }
    }

    #[inline]
    pub(in crate::lang) fn push_frame(
        &mut self,
        function: FunctionId,
        base: usize,
        result: Register,
    ) -> Outcome<()> {
        if self.frames.len() >= self.max_frames {
            return Err(self.stack_overflow());
        }
        let top = base + usize::from(self.program.functions[function as usize].registers);
        self.reserve(top);
        self.frames.push(Frame { function, next: 0, base, top, result });
        Ok(())
    }

    #[inline]
    pub(super) fn pop_frame(&mut self) {
        if let Some(frame) = self.frames.pop() {
            self.registers[frame.base..frame.top].iter_mut().for_each(|it| it.set(Value::Unit));
        }
    }

    #[inline]
    pub(in crate::lang) fn reserve(&mut self, registers: usize) {
        if self.registers.len() < registers {
            self.registers.resize(registers + 256, Value::Unit);
        }
    }

    #[cold]
    fn stack_overflow(&mut self) -> Interrupt {
        self.throw("java.lang.StackOverflowError", "the calls are nested too deeply")
    }
}

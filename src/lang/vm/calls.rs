//! Calls: pushing and popping frames, and calling into the VM from Rust.

use std::mem::{ManuallyDrop, forget, replace, take};

use super::formula::Formula;
use super::{Frame, Interrupt, Outcome, Vm};
use crate::lang::bytecode::{
    Function, FunctionId, Global, GlobalId, Method, NativeId, Program, Register, Selector, selector,
};
use crate::lang::value::Value;

/// Deeper than a JVM's default stack goes.
pub(super) const MAX_FRAMES: usize = 100_000;
/// Each call from Rust takes native stack, of which a web worker has about a megabyte.
const MAX_NESTING: u32 = 400;

/// What a call must know about a function.
pub(super) struct Shape {
    registers: u16,
    /// With so many values, the closure among them, a call has nothing to do but push a frame.
    /// It is 0 for a Python function that is native or gathers its arguments.
    plain_count: u16,
    /// The same for a Python function that is native, and that native.
    plain_native: Option<(u16, NativeId)>,
    pub formula: Option<Formula>,
}

impl Shape {
    pub(super) fn of(function: &Function, program: &Program) -> Shape {
        let (count, signature) = (function.parameters, function.signature.as_deref());
        let is_plain = signature.is_none_or(|it| it.positional + 1 == count);
        let native = signature.and_then(|it| it.native);
        let drains = signature.is_some_and(|it| it.drains);
        let formula = match native {
            Some(native) => Formula::of_native(&program.natives[native as usize]),
            None => Formula::of(function),
        };
        Shape {
            registers: function.registers,
            plain_count: if is_plain && native.is_none() { count } else { 0 },
            plain_native: native.filter(|_| is_plain && !drains).map(|native| (count, native)),
            formula: formula.filter(|_| is_plain),
        }
    }
}

impl Vm {
    /// Calls a function value of up to two parameters and waits for its result.
    #[inline(always)]
    pub fn call<const N: usize>(&mut self, function: &Value, values: [Value; N]) -> Outcome<Value> {
        let values = &mut *ManuallyDrop::new(values);
        if let Value::Closure(closure) = function
            && let Some(formula) = self.shapes[closure.function as usize].formula
            && let Some(result) = self.apply_formula(formula, values)
        {
            return Ok(result);
        }
        self.call_taking(function, values)
    }

    #[inline(never)]
    fn apply_formula<const N: usize>(
        &self,
        formula: Formula,
        values: &mut [Value; N],
    ) -> Option<Value> {
        formula.apply(values, &self.constants)
    }

    /// It leaves nothing in `values` that must be dropped.
    #[inline(never)]
    fn call_taking<const N: usize>(
        &mut self,
        function: &Value,
        values: &mut [Value; N],
    ) -> Outcome<Value> {
        let first = self.push_arguments(function, values);
        match self.plain_callee(function, N + 1) {
            Some(callee) => self.run_function(callee, first),
            None => self.call_any(first, N + 1),
        }
    }

    #[inline(never)]
    fn call_any(&mut self, first: usize, count: usize) -> Outcome<Value> {
        if self.is_python {
            return self.call_to_end(first, count, &[]);
        }
        let apply = if count == 2 { selector::APPLY_1 } else { selector::APPLY_2 };
        let method = self.applied_method(first, count, apply)?;
        self.run_method(method, first, count)
    }

    /// The function of a closure, if it takes so many values just as they are.
    #[inline(always)]
    pub(in crate::lang) fn plain_callee(&self, callee: &Value, count: usize) -> Option<FunctionId> {
        let Value::Closure(closure) = callee else { return None };
        let shape = &self.shapes[closure.function as usize];
        (usize::from(shape.plain_count) == count).then_some(closure.function)
    }

    /// The native of a Python function, if it takes so many values just as they are.
    #[inline(always)]
    pub(in crate::lang) fn plain_native(&self, callee: &Value, count: usize) -> Option<NativeId> {
        let Value::Closure(closure) = callee else { return None };
        let (wanted, native) = self.shapes[closure.function as usize].plain_native?;
        (usize::from(wanted) == count).then_some(native)
    }

    /// Calls a method and waits for its result.
    pub fn invoke<const N: usize>(
        &mut self,
        receiver: &Value,
        selector: Selector,
        mut values: [Value; N],
    ) -> Outcome<Value> {
        let first = self.push_arguments(receiver, &mut values);
        let method = match self.known_method(receiver, selector) {
            Some(method) => method,
            None => self.method_of(first, selector)?,
        };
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

    /// Calls a function that is no closure, and waits for its result.
    pub(in crate::lang) fn call_function(
        &mut self,
        function: FunctionId,
        argument: Value,
    ) -> Outcome<Value> {
        let first = self.push_arguments(&argument, &mut []);
        self.run_method(Method::Function(function), first, 1)
    }

    /// This VM's instance of a singleton object.
    #[inline]
    pub fn module(&mut self, global: GlobalId) -> Outcome<Value> {
        match (self.global(global), self.program.globals[global as usize]) {
            (Value::Unit, Global::Module { initializer }) => {
                self.run_method(Method::Function(initializer), self.top(), 0)
            }
            (instance, _) => Ok(instance.clone()),
        }
    }

    /// Guards Rust code that recurses over the learner's data or lineage.
    #[inline(always)]
    pub fn nested<T>(&mut self, body: impl FnOnce(&mut Vm) -> Outcome<T>) -> Outcome<T> {
        if self.nesting >= MAX_NESTING {
            return Err(self.stack_overflow());
        }
        self.nesting += 1;
        let outcome = body(self);
        self.nesting -= 1;
        outcome
    }

    #[inline(always)]
    fn push_arguments<const N: usize>(
        &mut self,
        receiver: &Value,
        values: &mut [Value; N],
    ) -> usize {
        let first = self.top();
        self.registers.reserve(first + N + 1);
        let registers = &mut self.registers[first..][..N + 1];
        registers[0].set(receiver.clone());
        for (index, value) in values.iter_mut().enumerate() {
            registers[1 + index].set(value.take());
        }
        first
    }

    #[inline(always)]
    fn run_function(&mut self, function: FunctionId, first: usize) -> Outcome<Value> {
        if self.nesting >= MAX_NESTING {
            return Err(self.stack_overflow());
        }
        let floor = self.frames.len();
        self.push_frame(function, first, 0)?;
        self.nesting += 1;
        let outcome = self.execute(floor);
        self.nesting -= 1;
        outcome
    }

    #[inline(never)]
    fn run_method(&mut self, method: Method, first: usize, count: usize) -> Outcome<Value> {
        match method {
            Method::Function(function) => self.run_function(function, first),
            _ => self.nested(|vm| vm.call_frameless(method, first, count)),
        }
    }

    /// What applying the value in `first` to the registers after it runs.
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
    #[inline(never)]
    pub(in crate::lang) fn call_native(
        &mut self,
        id: NativeId,
        first: usize,
        count: usize,
    ) -> Outcome<Value> {
        const FEW: usize = 6;
        let native = self.natives[id as usize];
        let passed = &mut self.registers[first..first + count];
        if count > FEW {
            let arguments: Vec<Value> = passed.iter_mut().map(Value::take).collect();
            return native(self, &arguments);
        }
        let mut arguments = ManuallyDrop::new([const { Value::Unit }; FEW]);
        for (index, register) in passed.iter_mut().enumerate() {
            forget(replace(&mut arguments[index], register.take()));
        }
        let outcome = native(self, &arguments[..count]);
        arguments[..count].iter_mut().for_each(Value::let_go);
        outcome
    }

    /// Runs a method that needs no frame: a native or a field's accessor.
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

    #[inline(always)]
    pub(in crate::lang) fn push_frame(
        &mut self,
        function: FunctionId,
        base: usize,
        result: Register,
    ) -> Outcome<()> {
        if self.frames.len() >= self.max_frames {
            return Err(self.stack_overflow());
        }
        let top = base + usize::from(self.shapes[function as usize].registers);
        let window = self.registers.window(base);
        self.frames.push(Frame {
            function,
            next: 0,
            window,
            top,
            result,
            tag: super::Tag::default(),
        });
        Ok(())
    }

    #[inline(always)]
    pub(super) fn pop_frame(&mut self) {
        if let Some(frame) = self.frames.pop() {
            for register in &mut self.registers[frame.window.base()..frame.top] {
                register.let_go();
            }
        }
    }

    #[cold]
    fn stack_overflow(&mut self) -> Interrupt {
        self.throw("java.lang.StackOverflowError", "the calls are nested too deeply")
    }
}

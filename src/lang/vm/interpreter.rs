//! The loop that runs ops.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::arithmetic::{calculate, compare_numbers, convert};
use super::{Frame, Interrupt, Outcome, Running, Vm, frame_macros};
use crate::lang::bytecode::{Address, Arithmetic, Global, Method, Op, Program, Register};
use crate::lang::value::{Closure, Slots, Tuple, Value};

const OBJECT: &str = "java.lang.Object";

/// What follows Python's ops.
pub enum Flow {
    Next,
    /// It has pushed a frame.
    Enter,
    /// It has ended the frame, whose result is in register 0.
    Leave,
}

impl Vm {
    /// Runs until only `floor` frames are left, and gives what the last one returned.
    #[inline(always)]
    pub(in crate::lang) fn execute(&mut self, floor: usize) -> Outcome<Value> {
        let program = Rc::clone(&self.program);
        if self.is_python {
            self.interpret::<true>(&program, floor)
        } else {
            self.interpret::<false>(&program, floor)
        }
    }

    #[inline(never)]
    fn interpret<const PYTHON: bool>(&mut self, program: &Program, floor: usize) -> Outcome<Value> {
        loop {
            match self.run_ops::<PYTHON>(program, floor) {
                Ok(value) => return Ok(value),
                Err(interrupt) => self.recover(interrupt, floor)?,
            }
        }
    }

    /// Finds the handler to go on at, or else gives what the caller is to hear.
    #[cold]
    #[inline(never)]
    fn recover(&mut self, interrupt: Interrupt, floor: usize) -> Outcome<()> {
        let interrupt = match interrupt {
            Interrupt::Throw(exception) if self.catch(&exception, floor) => return Ok(()),
            Interrupt::Suspend | Interrupt::Pause if self.nesting == 0 => return Err(interrupt),
            // Rust frames lie between here and the host, and those cannot wait.
            Interrupt::Suspend if self.is_python => self.unsupported(
                "An action inside a special method such as __repr__, or inside unpacking,",
            ),
            Interrupt::Suspend => self.unsupported(
                "An action inside toString, equals, hashCode, compare or a partitioner",
            ),
            interrupt => interrupt,
        };
        while self.frames.len() > floor {
            self.pop_frame();
        }
        Err(interrupt)
    }

    #[inline(always)]
    #[expect(unsafe_code, reason = "see `registers`")]
    fn run_ops<const PYTHON: bool>(&mut self, program: &Program, floor: usize) -> Outcome<Value> {
        'frame: loop {
            let Frame { function, next, window, .. } = self.frames[self.frames.len() - 1];
            let code = &program.functions[function as usize].code[..];
            let frame = &mut Running { window, start: self.registers.start_of(window), next };
            let at = |register: Register| window.base() + usize::from(register);

            frame_macros!(self, frame);
            macro_rules! fail {
                ($interrupt:expr) => {{
                    save!();
                    return Err($interrupt);
                }};
            }
            macro_rules! enter {
                ($function:expr, $base:expr, $to:expr) => {{
                    save!();
                    self.push_frame($function, $base, $to)?;
                    continue 'frame;
                }};
            }
            macro_rules! arithmetic {
                ($operator:expr, $left:expr, $right:expr) => {
                    match calculate($operator, &$left, &$right) {
                        Some(number) => number,
                        None => saved!(self.operate($operator, $left.clone(), $right.clone())?),
                    }
                };
            }
            macro_rules! comparison {
                ($operator:expr, $left:expr, $right:expr) => {
                    match compare_numbers($operator, &$left, &$right) {
                        Some(holds) => holds,
                        None => saved!(self.holds($operator, $left.clone(), $right.clone())?),
                    }
                };
            }
            macro_rules! call {
                ($method:expr, $to:expr, $first:expr, $count:expr) => {
                    match $method {
                        Method::Function(callee) => enter!(callee, at($first), $to),
                        Method::Getter(slot) if let Value::Object(object) = &register!($first) => {
                            let field = object.field(slot.into());
                            take!($first).discard();
                            set!($to, field);
                        }
                        Method::Native(native) => {
                            self.awaiting = Some(at($to));
                            set!($to, saved!(self.call_native(native, at($first), $count.into())?));
                        }
                        accessor => set!(
                            $to,
                            saved!(self.call_frameless(accessor, at($first), $count.into())?)
                        ),
                    }
                };
            }
            macro_rules! leave {
                ($value:expr) => {{
                    let (value, depth) = ($value, self.frames.len() - 1);
                    let result = self.frames[depth].result;
                    self.pop_frame();
                    if depth == floor {
                        return Ok(value);
                    }
                    let caller = self.frames[depth - 1].base();
                    self.registers[caller + usize::from(result)].set(value);
                    continue 'frame;
                }};
            }

            loop {
                let op = &code[frame.next as usize];
                frame.next += 1;
                match *op {
                    Op::LoadUnit { to } => set!(to, Value::Unit),
                    Op::LoadNull { to } => set!(to, Value::Null),
                    Op::LoadBool { to, value } => set!(to, Value::Bool(value)),
                    Op::LoadInt { to, value } => set!(to, Value::Int(value)),
                    Op::LoadConstant { to, constant } => {
                        set!(to, self.constants[constant as usize].clone());
                    }
                    Op::Move { to, from } => set!(to, register!(from).clone()),

                    Op::Arithmetic { operator, to, left, right } => {
                        set!(to, arithmetic!(operator, register!(left), register!(right)));
                    }
                    // Nearly every loop counts, and this spares it the choice of an operator.
                    Op::ArithmeticInt { operator: Arithmetic::Add, to, left, right }
                        if let Value::Int(count) = register!(left) =>
                    {
                        set!(to, Value::Int(count.wrapping_add(right)));
                    }
                    Op::ArithmeticInt { operator, to, left, right } => {
                        let right = ManuallyDrop::new(Value::Int(right));
                        set!(to, arithmetic!(operator, register!(left), *right));
                    }
                    Op::ArithmeticLong { operator, to, left, right } => {
                        let right = ManuallyDrop::new(Value::Long(right));
                        set!(to, arithmetic!(operator, register!(left), *right));
                    }
                    Op::Compare { operator, to, left, right } => {
                        let holds = comparison!(operator, register!(left), register!(right));
                        set!(to, Value::Bool(holds));
                    }
                    Op::Negate { to, from } => {
                        set!(to, saved!(self.negate(register!(from).clone())?));
                    }
                    Op::Not { to, from } => set!(to, Value::Bool(!register!(from).is_true())),
                    Op::Convert { to, from, primitive } => {
                        set!(to, convert(&register!(from), primitive));
                    }
                    Op::Concat { to, first, count } => {
                        set!(to, saved!(self.concat_registers(at(first)..at(first + count))?));
                    }

                    Op::Jump { target } => frame.next = target,
                    Op::Loop { target } => {
                        if self.fuel > 1 && !self.is_memory_full() {
                            self.fuel -= 1;
                        } else {
                            saved!(self.interrupt_loop(target)?);
                        }
                        frame.next = target;
                    }
                    Op::JumpIf { condition, target } => {
                        if register!(condition).is_true() {
                            frame.next = target;
                        }
                    }
                    Op::JumpUnless { condition, target } => {
                        if !register!(condition).is_true() {
                            frame.next = target;
                        }
                    }
                    Op::JumpUnlessCompare { operator, left, right, target } => {
                        if !comparison!(operator, register!(left), register!(right)) {
                            frame.next = target;
                        }
                    }

                    Op::MakeTuple { to, first, count: 2 } => {
                        set!(to, Value::pair(take!(first), take!(first + 1)));
                    }
                    Op::MakeTuple { to, first, count } => {
                        set!(to, Value::Tuple(Rc::new(Tuple(self.consume(at(first), count)))));
                    }
                    Op::TupleItem { to, tuple, index } => {
                        set!(
                            to,
                            match &register!(tuple) {
                                Value::Tuple(items) if usize::from(index) < items.len() => {
                                    items[usize::from(index)].clone()
                                }
                                _ => saved!(self.product_element(at(tuple), index)?),
                            }
                        );
                    }
                    Op::MakeArray { to, first, count } => {
                        set!(to, Value::array(self.consume(at(first), count).into_vec()));
                    }
                    Op::ArrayGet { to, array, index } => {
                        match element(&register!(array), &register!(index), |it| it.clone()) {
                            Some(item) => set!(to, item),
                            None => fail!(self.no_element(at(array), at(index))?),
                        }
                    }
                    Op::ArraySet { array, index, value } => {
                        let store = |item: &mut Value| item.set(register!(value).clone());
                        if element(&register!(array), &register!(index), store).is_none() {
                            fail!(self.no_element(at(array), at(index))?);
                        }
                    }
                    Op::ArrayLength { to, array } => {
                        let length = match &register!(array) {
                            Value::Array(array) => array.items.borrow().len(),
                            _ => fail!(self.not_a("scala.Array", at(array))),
                        };
                        set!(to, Value::Int(length as i32));
                    }
                    Op::MakeClosure { to, first, count, function } => {
                        let captures = self.consume(at(first), count);
                        set!(to, Value::Closure(Rc::new(Closure { function, captures })));
                    }
                    Op::GetCapture { to, index } => {
                        if let Value::Closure(closure) = &register!(0u16) {
                            set!(to, closure.captures[usize::from(index)].clone());
                        }
                    }
                    Op::MakeCell { to, from } => {
                        set!(to, Value::Cell(Rc::new(RefCell::new(register!(from).clone()))));
                    }
                    Op::GetCell { to, cell } => {
                        set!(
                            to,
                            match &register!(cell) {
                                Value::Cell(cell) => cell.borrow().clone(),
                                _ => Value::Null,
                            }
                        );
                    }
                    Op::SetCell { cell, value } => {
                        if let Value::Cell(cell) = &register!(cell) {
                            cell.replace(register!(value).clone());
                        }
                    }
                    Op::GetGlobal { to, global } => set!(to, self.global(global).clone()),
                    Op::SetGlobal { global, value } => {
                        self.set_global(global, register!(value).clone());
                    }
                    Op::GetModule { to, global } => {
                        match (self.global(global), self.program.globals[global as usize]) {
                            (Value::Unit, Global::Module { initializer }) => {
                                enter!(initializer, self.top(), to);
                            }
                            (instance, _) => set!(to, instance.clone()),
                        }
                    }
                    Op::New { to, class } => set!(to, self.new_object(class, [])),
                    Op::GetField { to, object, slot } => {
                        set!(
                            to,
                            match &register!(object) {
                                Value::Object(object) => object.field(slot.into()),
                                _ => fail!(self.not_a(OBJECT, at(object))),
                            }
                        );
                    }
                    Op::SetField { object, slot, value } => match &register!(object) {
                        Value::Object(object) => {
                            object.set_field(slot.into(), register!(value).clone());
                        }
                        _ => fail!(self.not_a(OBJECT, at(object))),
                    },
                    Op::IsInstance { to, value, class } => {
                        set!(to, Value::Bool(self.is_instance(&register!(value), class)));
                    }

                    Op::Call { to, first, function } => enter!(function, at(first), to),
                    Op::CallNative { to, first, count, native } => {
                        call!(Method::Native(native), to, first, count);
                    }
                    Op::Invoke { to, first, count, selector } => {
                        let method = match self.known_method(&register!(first), selector) {
                            Some(method) => method,
                            None => saved!(self.method_of(at(first), selector)?),
                        };
                        call!(method, to, first, count);
                    }
                    Op::Apply { to, first, count, selector } => {
                        if let Some(callee) = self.plain_callee(&register!(first), count.into()) {
                            enter!(callee, at(first), to);
                        }
                        let method =
                            saved!(self.applied_method(at(first), count.into(), selector)?);
                        call!(method, to, first, count);
                    }
                    Op::Return { value } => leave!(take!(value)),
                    Op::Throw { value } => fail!(self.throw_value(register!(value).clone())),
                    Op::Fail { failure } => return Err(self.compile_error(failure)),
                    Op::Python(ref op) if PYTHON => {
                        // SAFETY: this is the VM's running frame.
                        match unsafe { self.run_python_ops(program, code, op, frame) }? {
                            Flow::Next => {}
                            Flow::Enter => continue 'frame,
                            Flow::Leave => leave!(take!(0u16)),
                        }
                    }
                    Op::Python(_) => unreachable!("only Python's compiler emits these"),
                }
            }
        }
    }

    /// A loop that would go on at `target` has used up the fuel, or the memory.
    #[cold]
    #[inline(never)]
    fn interrupt_loop(&mut self, target: Address) -> Outcome<()> {
        self.require_memory()?;
        self.fuel = 0;
        self.ring_alarm();
        match self.frames.last_mut() {
            Some(frame) if self.nesting == 0 => {
                frame.next = target;
                Err(Interrupt::Pause)
            }
            _ => Ok(()),
        }
    }

    #[cold]
    #[inline(never)]
    fn no_element(&mut self, array: usize, index: usize) -> Outcome<Interrupt> {
        let (array, index) = (self.registers[array].clone(), self.registers[index].clone());
        let length = self.array(&array)?.items.borrow().len();
        let message = format!("Index {} out of bounds for length {length}", self.int(&index)?);
        Ok(self.throw("java.lang.ArrayIndexOutOfBoundsException", message))
    }

    #[inline(never)]
    fn consume(&mut self, first: usize, count: u16) -> Slots {
        let mut values = Slots::with_capacity(count.into());
        for register in &mut self.registers[first..first + usize::from(count)] {
            values.push(register.take());
        }
        values
    }

    #[cold]
    #[inline(never)]
    fn product_element(&mut self, register: usize, index: u16) -> Outcome<Value> {
        self.invoke_named(&self.registers[register].clone(), &format!("_{}", index + 1), [])
    }

    #[cold]
    #[inline(never)]
    fn not_a(&mut self, class: &str, register: usize) -> Interrupt {
        self.cast_failure(&self.registers[register].clone(), class)
    }

    #[cold]
    #[inline(never)]
    fn compile_error(&self, failure: u32) -> Interrupt {
        Interrupt::Fault(Box::new(self.program.failures[failure as usize].clone()))
    }
}

/// Hands `access` an element of an array. None if there is no such element.
#[inline(always)]
fn element<T>(array: &Value, index: &Value, access: impl FnOnce(&mut Value) -> T) -> Option<T> {
    let Value::Array(array) = array else { return None };
    let index = index.as_long()? as usize;
    Some(access(array.items.borrow_mut().get_mut(index)?))
}

//! The loop that runs ops.

use std::cell::RefCell;
use std::mem::take;
use std::rc::Rc;

use smallvec::SmallVec;

use super::arithmetic::{calculate, compare_numbers, convert};
use super::{Frame, Interrupt, Outcome, Vm};
use crate::lang::bytecode::{Global, Method, Op, Program, Register};
use crate::lang::value::{Closure, Value};

/// What follows one of Python's ops.
pub enum Flow {
    Next,
    /// It has pushed a frame.
    Enter,
    Return(Value),
}

impl Vm {
    /// Runs until only `floor` frames are left, and gives what the last one returned.
    pub(in crate::lang) fn execute(&mut self, floor: usize) -> Outcome<Value> {
        let program = Rc::clone(&self.program);
        loop {
            let outcome = match self.dialect {
                Some(dialect) => dialect.interpret(self, &program, floor),
                None => self.interpret::<false>(&program, floor),
            };
            let interrupt = match outcome {
                Ok(value) => return Ok(value),
                Err(Interrupt::Throw(exception)) if self.catch(&exception, floor) => continue,
                Err(waiting @ (Interrupt::Suspend | Interrupt::Pause)) if self.nesting == 0 => {
                    return Err(waiting);
                }
                // Rust frames lie between here and the host, and those cannot wait.
                Err(Interrupt::Suspend) if self.dialect.is_some() => self.unsupported(
                    "An action inside a special method such as __repr__, or inside unpacking,",
                ),
                Err(Interrupt::Suspend) => self.unsupported(
                    "An action inside toString, equals, hashCode, compare or a partitioner",
                ),
                Err(interrupt) => interrupt,
            };
            while self.frames.len() > floor {
                self.pop_frame();
            }
            return Err(interrupt);
        }
    }

    pub(in crate::lang) fn interpret<const PYTHON: bool>(
        &mut self,
        program: &Program,
        floor: usize,
    ) -> Outcome<Value> {
        'frame: loop {
            let depth = self.frames.len() - 1;
            let Frame { function, mut next, base, result, .. } = self.frames[depth];
            let code = &program.functions[function as usize].code;
            let at = |register: Register| base + usize::from(register);

            macro_rules! register {
                ($register:expr) => {
                    self.registers[at($register)]
                };
            }
            macro_rules! set {
                ($register:expr, $value:expr) => {{
                    let value = $value;
                    register!($register).set(value)
                }};
            }
            macro_rules! consume {
                ($first:expr, $count:expr) => {
                    self.registers[at($first)..at($first + $count)].iter_mut().map(take)
                };
            }
            // Handlers and line numbers need to know where the frame is. Ops that cannot throw
            // or call save the time of telling it.
            macro_rules! saved {
                ($work:expr) => {{
                    self.frames[depth].next = next;
                    $work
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
                    match saved!($method) {
                        Method::Function(callee) => {
                            self.push_frame(callee, $first, $to)?;
                            continue 'frame;
                        }
                        method => {
                            self.awaiting = Some(at($to));
                            set!($to, self.call_frameless(method, $first, $count.into())?);
                        }
                    }
                };
            }
            macro_rules! leave {
                ($value:expr) => {{
                    let value = $value;
                    self.pop_frame();
                    if depth == floor {
                        return Ok(value);
                    }
                    self.registers[self.frames[depth - 1].base + usize::from(result)].set(value);
                    continue 'frame;
                }};
            }

            loop {
                let op = code[next as usize];
                next += 1;
                match op {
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
                    Op::ArithmeticInt { operator, to, left, right } => {
                        set!(to, arithmetic!(operator, register!(left), Value::Int(right)));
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
                        let parts: SmallVec<[Value; 4]> = consume!(first, count).collect();
                        set!(to, saved!(self.concat(&parts)?));
                    }

                    Op::Jump { target } => next = target,
                    Op::Loop { target } => {
                        next = target;
                        self.fuel = self.fuel.saturating_sub(1);
                        if self.fuel == 0 && self.nesting == 0 {
                            return saved!(Err(Interrupt::Pause));
                        }
                        saved!(self.require_memory()?);
                    }
                    Op::JumpIf { condition, target } => {
                        if register!(condition).is_true() {
                            next = target;
                        }
                    }
                    Op::JumpUnless { condition, target } => {
                        if !register!(condition).is_true() {
                            next = target;
                        }
                    }
                    Op::JumpUnlessCompare { operator, left, right, target } => {
                        if !comparison!(operator, register!(left), register!(right)) {
                            next = target;
                        }
                    }

                    Op::MakeTuple { to, first, count } => {
                        let tuple = match &mut self.registers[at(first)..at(first + count)] {
                            [key, value] => Value::pair(take(key), take(value)),
                            items => Value::tuple(items.iter_mut().map(take)),
                        };
                        set!(to, tuple);
                    }
                    Op::TupleItem { to, tuple, index } => {
                        set!(
                            to,
                            match &register!(tuple) {
                                Value::Tuple(items) if usize::from(index) < items.len() => {
                                    items[usize::from(index)].clone()
                                }
                                other => {
                                    let (other, name) = (other.clone(), format!("_{}", index + 1));
                                    saved!(self.invoke_named(&other, &name, [])?)
                                }
                            }
                        );
                    }
                    Op::MakeArray { to, first, count } => {
                        set!(to, Value::array(consume!(first, count).collect()));
                    }
                    Op::ArrayGet { to, array, index } => {
                        set!(to, saved!(self.element(at(array), at(index), |x| x.clone())?));
                    }
                    Op::ArraySet { array, index, value } => {
                        let value = register!(value).clone();
                        saved!(self.element(at(array), at(index), |x| *x = value)?);
                    }
                    Op::ArrayLength { to, array } => {
                        let array = register!(array).clone();
                        let length = saved!(self.array(&array)?.items.borrow().len());
                        set!(to, Value::Int(length as i32));
                    }
                    Op::MakeClosure { to, first, count, function } => {
                        let captures = consume!(first, count).collect();
                        set!(to, Value::Closure(Rc::new(Closure { function, captures })));
                    }
                    Op::GetCapture { to, index } => {
                        if let Value::Closure(closure) = &register!(0) {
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
                        match (self.global(global), program.globals[global as usize]) {
                            (Value::Unit, Global::Module { initializer }) => {
                                saved!(self.push_frame(initializer, self.top(), to)?);
                                continue 'frame;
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
                                _ => return saved!(Err(self.not_an_object(at(object)))),
                            }
                        );
                    }
                    Op::SetField { object, slot, value } => match &register!(object) {
                        Value::Object(object) => {
                            object.set_field(slot.into(), register!(value).clone());
                        }
                        _ => return saved!(Err(self.not_an_object(at(object)))),
                    },
                    Op::IsInstance { to, value, class } => {
                        set!(to, Value::Bool(self.is_instance(&register!(value), class)));
                    }

                    Op::Call { to, first, function } => {
                        saved!(self.push_frame(function, at(first), to)?);
                        continue 'frame;
                    }
                    Op::CallNative { to, first, count, native } => {
                        call!(Method::Native(native), to, at(first), count);
                    }
                    Op::Invoke { to, first, count, selector } => {
                        call!(self.method_of(at(first), selector)?, to, at(first), count);
                    }
                    Op::Apply { to, first, count, selector } => {
                        let first = at(first);
                        call!(
                            self.applied_method(first, count.into(), selector)?,
                            to,
                            first,
                            count
                        );
                    }
                    Op::Return { value } => leave!(take(&mut register!(value))),
                    Op::Throw { value } => {
                        return saved!(Err(self.throw_value(register!(value).clone())));
                    }
                    Op::Fail { failure } => {
                        let diagnostic = program.failures[failure as usize].clone();
                        return Err(Interrupt::Fault(Box::new(diagnostic)));
                    }
                    Op::Python(op) if PYTHON => {
                        match saved!(self.step_python(program, op, base, &mut next)?) {
                            Flow::Next => {}
                            Flow::Enter => continue 'frame,
                            Flow::Return(value) => leave!(value),
                        }
                    }
                    Op::Python(_) => return Err(self.unsupported("Python, in this edition,")),
                }
            }
        }
    }

    /// Hands `access` an element of the array in one register, at the index in another.
    #[inline(always)]
    fn element<T>(
        &mut self,
        array: usize,
        index: usize,
        access: impl FnOnce(&mut Value) -> T,
    ) -> Outcome<T> {
        if let Value::Array(array) = &self.registers[array]
            && let Some(index) = self.registers[index].as_long()
            && let Some(element) = array.items.borrow_mut().get_mut(index as usize)
        {
            return Ok(access(element));
        }
        let (array, index) = (self.registers[array].clone(), self.registers[index].clone());
        let length = self.array(&array)?.items.borrow().len();
        let message = format!("Index {} out of bounds for length {length}", self.int(&index)?);
        Err(self.throw("java.lang.ArrayIndexOutOfBoundsException", message))
    }

    #[cold]
    fn not_an_object(&mut self, register: usize) -> Interrupt {
        self.cast_failure(&self.registers[register].clone(), "java.lang.Object")
    }
}

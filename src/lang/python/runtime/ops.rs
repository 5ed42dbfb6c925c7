//! Running one of Python's ops. The common cases are here; the rest is handed on.

use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::calls::{Called, none_for_unit};
use super::classes::InstanceField;
use super::comparison::relate_quickly;
use super::iteration::step;
use super::numbers::calculate_quickly;
use super::tables::get_by_name;
use super::{object, of_kind};
use crate::lang::bytecode::{Address, Op, Program, Register};
use crate::lang::python::bytecode::{ASSIGNED, NAMESPACE_GLOBAL, Operator, PythonOp, kind};
use crate::lang::value::{Array, Closure, Object, Str, Value};
use crate::lang::vm::{Flow, Outcome, Running, Vm, frame_macros};

impl Vm {
    /// Runs `op` and those of Python's that follow it. It is part of the interpreter's loop, and does
    /// only what needs a few instructions.
    ///
    /// # Safety
    ///
    /// `frame` must be this VM's running frame.
    #[inline(always)]
    #[expect(unsafe_code, reason = "see `vm::registers`")]
    pub(in crate::lang) unsafe fn run_python_ops<'a>(
        &mut self,
        program: &Program,
        code: &'a [Op],
        mut op: &'a PythonOp,
        frame: &mut Running,
    ) -> Outcome<Flow> {
        let base = frame.window.base();
        let at = |register: Register| base + usize::from(register);
        frame_macros!(self, frame);
        macro_rules! binary {
            ($to:expr, $operator:expr, $in_place:expr, $left:expr, $right:expr) => {
                match calculate_quickly($operator, &$left, &$right) {
                    Some(number) => set!($to, number),
                    None if let (Operator::Add, Value::Str(a), Value::Str(b)) =
                        ($operator, &$left, &$right)
                        && let Some(short) = Str::joined_in_word(a, b) =>
                    {
                        set!($to, Value::Str(short));
                    }
                    None => {
                        let (left, right) = ($left.clone(), $right.clone());
                        set!($to, saved!(self.binary_of($operator, $in_place, left, right)?));
                    }
                }
            };
        }
        macro_rules! follow {
            ($work:expr) => {
                match saved!($work?) {
                    Flow::Next => {}
                    Flow::Enter => return Ok(Flow::Enter),
                    Flow::Leave => return Ok(Flow::Leave),
                }
            };
        }
        macro_rules! call {
            ($first:expr, $count:expr) => {
                match self.plain_callee(&register!($first), $count) {
                    Some(function) => {
                        save!();
                        self.push_frame(function, at($first), $first)?;
                        return Ok(Flow::Enter);
                    }
                    None if let Some(native) = self.plain_native(&register!($first), $count) => {
                        self.awaiting = Some(at($first));
                        let result =
                            saved!(self.call_native(native, at($first) + 1, $count - 1)?);
                        set!($first, none_for_unit(result));
                    }
                    None => follow!(self.call_in_frame(program, base, $first, $count, &[])),
                }
            };
        }
        macro_rules! slowly {
            () => {
                follow!(self.step_slowly(program, op, base, frame.next))
            };
        }

        loop {
            match *op {
                PythonOp::Clear { first, count } => {
                    for register in first..first + count {
                        take!(register).discard();
                    }
                }
                PythonOp::RequireBound { value, .. }
                    if !matches!(register!(value), Value::Unit) => {}
                PythonOp::GetName { to, slot } => {
                    let bound = namespace(&register!(0u16)).and_then(|it| {
                        let fields = it.fields.borrow();
                        fields.get(slot as usize).filter(|it| !matches!(it, Value::Unit)).cloned()
                    });
                    match bound {
                        Some(value) => set!(to, value),
                        None => match self.built_in(slot) {
                            Some(value) => set!(to, value.clone()),
                            None => set!(to, saved!(self.unbound_name(program, slot)?)),
                        },
                    }
                }
                PythonOp::SetName { slot, value } => {
                    if let Some(namespace) = namespace(&register!(0u16)) {
                        namespace.set_field(slot as usize, register!(value).clone());
                    }
                }
                PythonOp::Assigned { value, .. }
                    if !self.python.is_driver
                        || of_kind(&register!(value), kind::INSTANCE).is_none() => {}

                PythonOp::Binary { operator, in_place, to, left, right } => {
                    binary!(to, operator, in_place, register!(left), register!(right));
                }
                PythonOp::BinaryInt { operator, to, left, right } => {
                    let right = ManuallyDrop::new(Value::Long(right.into()));
                    binary!(to, operator, false, register!(left), *right);
                }
                PythonOp::Relate { relation, to, left, right } => {
                    match relate_quickly(relation, &register!(left), &register!(right)) {
                        Some(holds) => set!(to, Value::Bool(holds)),
                        None => slowly!(),
                    }
                }
                PythonOp::Branch { when, condition, target } => {
                    let truth = match &register!(condition) {
                        Value::Bool(truth) => *truth,
                        _ => saved!(self.truth_of(register!(condition).clone())?),
                    };
                    if truth == when {
                        frame.next = target;
                    }
                }

                PythonOp::GetAttribute { to, object, name } => {
                    match self.instance_attribute(&register!(object), name) {
                        Some(value) => set!(to, value),
                        None => slowly!(),
                    }
                }
                PythonOp::GetItemAt { to, container, index } => match &register!(container) {
                    Value::Tuple(items) if let Some(item) = items.get(index as usize) => {
                        set!(to, item.clone());
                    }
                    _ => slowly!(),
                },

                PythonOp::Add { container, value } => match &register!(container) {
                    Value::Array(list) if has_spare_room(list) => {
                        list.items.borrow_mut().push(register!(value).clone());
                    }
                    _ => slowly!(),
                },
                PythonOp::Unpack { first, count: 2, from } => match register!(from).as_pair() {
                    Some((a, b)) => {
                        let (a, b) = (a.clone(), b.clone());
                        set!(first, a);
                        set!(first + 1, b);
                    }
                    None => slowly!(),
                },

                PythonOp::Call { first, count: 2 }
                    if let Some(convert) = self.conversion(&register!(first)) =>
                {
                    let argument = take!(first + 1);
                    set!(first, saved!(convert(self, &argument)?));
                    argument.discard();
                }
                PythonOp::Call { first, count } => call!(first, usize::from(count)),
                PythonOp::CallMethod { first, count, name } => {
                    let count = saved!(self.load_method(at(first), count.into(), name)?);
                    call!(first, count);
                }

                PythonOp::Advance { to, iterator, variable } => {
                    match of_kind(&register!(iterator), kind::CURSOR).map(|cursor| step(cursor)) {
                        Some(Ok(Some(item))) => {
                            set!(variable, item);
                            frame.next += 1;
                        }
                        Some(Ok(None)) => set!(to, Value::Unit),
                        _ => slowly!(),
                    }
                }
                PythonOp::Take { to, from, otherwise } => match register!(from) {
                    Value::Unit => frame.next = otherwise,
                    _ => set!(to, take!(from)),
                },
                PythonOp::Yield { value, sent } => {
                    if saved!(self.yield_value(base, frame.next, at(value))?) {
                        return Ok(Flow::Leave);
                    }
                    // Nothing can have been sent, so this does the work of `Resumed`.
                    set!(sent, Value::Null);
                    frame.next += 1;
                }
                PythonOp::Resumed { to } => set!(to, saved!(self.take_sent(base)?)),
                _ => slowly!(),
            }
            let Op::Python(following) = &code[frame.next as usize] else { return Ok(Flow::Next) };
            (op, frame.next) = (following, frame.next + 1);
        }
    }

    /// What `run_python_ops` leaves. None of these ops jumps.
    #[inline(never)]
    fn step_slowly(
        &mut self,
        program: &Program,
        op: &PythonOp,
        base: usize,
        next: Address,
    ) -> Outcome<Flow> {
        let at = |register: Register| base + usize::from(register);
        let copy = |vm: &Vm, register: Register| vm.registers[at(register)].clone();
        let (to, result) = match *op {
            PythonOp::EnterScript => (0, self.script_closure(program)),
            PythonOp::RequireBound { name, .. } => {
                return Err(self.unbound_local(&self.name_constant(name)));
            }
            PythonOp::Assigned { value, name } => {
                let (value, name) = (copy(self, value), Value::Str(self.name_constant(name)));
                if let Some(method) = self.unbound_method(&value, &Str::new(ASSIGNED))? {
                    self.call_with(&method, &[value, name])?;
                }
                return Ok(Flow::Next);
            }
            PythonOp::Unary { operator, to, from } => {
                (to, self.unary(operator, &copy(self, from))?)
            }
            PythonOp::Relate { relation, to, left, right } => {
                (to, self.relate(relation, &copy(self, left), &copy(self, right))?)
            }

            PythonOp::GetAttribute { to, object, name } => {
                let (object, name) = (copy(self, object), self.name_constant(name));
                self.awaiting = Some(at(to));
                match self.begin_attribute(program, &object, &name, at(to), to)? {
                    Called::Done(value) => (to, value),
                    _ => return Ok(Flow::Enter),
                }
            }
            PythonOp::SetAttribute { object, name, value } => {
                self.set_attribute(
                    &copy(self, object),
                    &self.name_constant(name),
                    copy(self, value),
                )?;
                return Ok(Flow::Next);
            }
            PythonOp::GetItem { to, container, key } => {
                (to, self.subscript(&copy(self, container), &copy(self, key))?)
            }
            PythonOp::GetItemAt { to, container, index } => {
                (to, self.subscript(&copy(self, container), &Value::Long(index.into()))?)
            }
            PythonOp::SetItem { container, key, value } => {
                self.set_item(&copy(self, container), &copy(self, key), copy(self, value))?;
                return Ok(Flow::Next);
            }
            PythonOp::Add { container, value } => {
                self.add_to(&copy(self, container), copy(self, value))?;
                return Ok(Flow::Next);
            }
            PythonOp::Unpack { first, count, from } => {
                let items = self.unpack_items(&copy(self, from), count.into())?;
                for (register, item) in self.registers[at(first)..].iter_mut().zip(items.iter()) {
                    register.set(item.clone());
                }
                return Ok(Flow::Next);
            }

            PythonOp::CallWithKeywords { first, count } => {
                let names = self.registers[at(first + count)].take();
                let names = self.items_of(&names)?;
                return self.call_in_frame(program, base, first, count.into(), &names);
            }
            PythonOp::CallSpread { first } => {
                let (count, names) = self.spread_arguments(at(first))?;
                return self.call_in_frame(program, base, first, count, &names);
            }

            PythonOp::Iterate { to, from } => (to, self.iterate(&copy(self, from))?),
            PythonOp::Advance { to, iterator, .. } => {
                let iterator = copy(self, iterator);
                match of_kind(&iterator, kind::GENERATOR) {
                    Some(generator) if self.resume_generator(generator, to)? => {
                        return Ok(Flow::Enter);
                    }
                    Some(_) => (to, Value::Unit),
                    None => (to, self.advance(&iterator)?.unwrap_or_default()),
                }
            }
            PythonOp::StartGenerator => {
                let generator = self.start_generator(base, next);
                self.registers[base].set(generator);
                return Ok(Flow::Leave);
            }
            PythonOp::Finish { value } => {
                self.finish_generator(base, copy(self, value));
                self.registers[base].set(Value::Unit);
                return Ok(Flow::Leave);
            }
            _ => unreachable!("`run_python_ops` does the other ops"),
        };
        self.registers[at(to)].set(result);
        Ok(Flow::Next)
    }

    #[inline(never)]
    fn call_in_frame(
        &mut self,
        program: &Program,
        base: usize,
        first: Register,
        count: usize,
        keywords: &[Value],
    ) -> Outcome<Flow> {
        let register = base + usize::from(first);
        self.awaiting = Some(register);
        match self.begin_call(program, register, count, keywords, first)? {
            Called::Done(value) => self.registers[register].set(value),
            Called::Entered | Called::Initializing => return Ok(Flow::Enter),
        }
        Ok(Flow::Next)
    }

    #[inline(never)]
    fn binary_of(
        &mut self,
        operator: Operator,
        in_place: bool,
        left: Value,
        right: Value,
    ) -> Outcome<Value> {
        let result = match (operator, &left, &right) {
            (Operator::Add, Value::Str(a), Value::Str(b)) => self.join_strings(a, b),
            _ => self.binary(operator, in_place, &left, &right),
        };
        left.discard();
        right.discard();
        result
    }

    #[inline(never)]
    fn truth_of(&mut self, value: Value) -> Outcome<bool> {
        self.truth(&value)
    }

    /// What an instance has in its own dict. No name is hashed anew for this, nor compared.
    #[inline(never)]
    fn instance_attribute(&self, value: &Value, name: u32) -> Option<Value> {
        let Value::Str(name) = &self.constants[name as usize] else { return None };
        let fields = of_kind(value, kind::INSTANCE)?.fields.borrow();
        get_by_name(fields.get(InstanceField::Dict as usize)?, name)
    }

    #[inline]
    pub(super) fn name_constant(&self, constant: u32) -> Str {
        match &self.constants[constant as usize] {
            Value::Str(name) => name.clone(),
            _ => Str::new(""),
        }
    }

    /// Console lines share the namespace of the script before them.
    fn script_closure(&mut self, program: &Program) -> Value {
        self.python.is_driver = true;
        if self.global(NAMESPACE_GLOBAL).is_null() {
            let slots = program.python.as_ref().map_or(0, |linkage| linkage.names.len());
            self.set_global(NAMESPACE_GLOBAL, object(kind::NAMESPACE, vec![Value::Unit; slots]));
        }
        let function = self.frames.last().map_or(0, |frame| frame.function);
        let captures = [self.global(NAMESPACE_GLOBAL).clone()].into_iter().collect();
        Value::Closure(Rc::new(Closure { function, captures }))
    }

    /// What a name that the script has not bound means, if that has been made yet.
    #[inline(always)]
    fn built_in(&self, slot: u32) -> Option<&Value> {
        let value = self.global(self.program.python.as_ref()?.names[slot as usize].fallback?);
        if matches!(value, Value::Unit) { None } else { Some(value) }
    }

    #[inline(never)]
    fn unbound_name(&mut self, program: &Program, slot: u32) -> Outcome<Value> {
        let name = program.python.as_ref().map(|linkage| &linkage.names[slot as usize]);
        match name.and_then(|name| name.fallback) {
            Some(global) => self.module(global),
            None => Err(self.name_error(name.map_or("", |name| &name.name))),
        }
    }
}

#[inline(always)]
fn namespace(function: &Value) -> Option<&Rc<Object>> {
    let Value::Closure(closure) = function else { return None };
    of_kind(closure.captures.first()?, kind::NAMESPACE)
}

/// Only a list that has to grow can come to the limit of memory.
#[inline(always)]
fn has_spare_room(list: &Array) -> bool {
    let items = list.items.borrow();
    items.len() < items.capacity()
}

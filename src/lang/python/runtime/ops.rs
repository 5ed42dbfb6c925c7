//! Running one of Python's ops. The common cases are here; the rest is handed on.

use std::mem::take;
use std::rc::Rc;

use super::calls::Called;
use super::comparison::relate_quickly;
use super::iteration::step;
use super::numbers::calculate_quickly;
use super::{object, of_kind};
use crate::lang::bytecode::{Address, Program, Register};
use crate::lang::python::bytecode::{NAMESPACE_GLOBAL, PythonOp, kind};
use crate::lang::value::{Closure, Object, Str, Value};
use crate::lang::vm::{Flow, Outcome, Vm};

impl Vm {
    #[inline(always)]
    pub(in crate::lang) fn step_python(
        &mut self,
        program: &Program,
        op: PythonOp,
        base: usize,
        next: &mut Address,
    ) -> Outcome<Flow> {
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
        macro_rules! called {
            ($to:expr, $call:expr) => {{
                self.awaiting = Some(at($to));
                match $call {
                    Called::Done(value) => set!($to, value),
                    Called::Entered | Called::Initializing => return Ok(Flow::Enter),
                }
            }};
        }
        macro_rules! binary {
            ($operator:expr, $in_place:expr, $left:expr, $right:expr) => {
                match calculate_quickly($operator, &$left, &$right) {
                    Some(number) => number,
                    None => self.binary($operator, $in_place, &$left.clone(), &$right.clone())?,
                }
            };
        }

        match op {
            PythonOp::EnterScript => set!(0, self.script_closure(program)),
            PythonOp::Clear { first, count } => {
                self.registers[at(first)..at(first + count)].fill(Value::Unit);
            }
            PythonOp::RequireBound { value, name } => {
                if matches!(register!(value), Value::Unit) {
                    return Err(self.unbound_local(&self.name_constant(name)));
                }
            }
            PythonOp::GetName { to, slot } => {
                set!(
                    to,
                    match namespace(&register!(0)).map(|it| it.field(slot as usize)) {
                        Some(Value::Unit) | None => self.unbound_name(program, slot)?,
                        Some(value) => value,
                    }
                );
            }
            PythonOp::SetName { slot, value } => {
                if let Some(namespace) = namespace(&register!(0)) {
                    namespace.set_field(slot as usize, register!(value).clone());
                }
            }

            PythonOp::Binary { operator, in_place, to, left, right } => {
                set!(to, binary!(operator, in_place, register!(left), register!(right)));
            }
            PythonOp::BinaryInt { operator, to, left, right } => {
                let right = Value::Long(right.into());
                set!(to, binary!(operator, false, register!(left), right));
            }
            PythonOp::Unary { operator, to, from } => {
                set!(to, self.unary(operator, &register!(from).clone())?);
            }
            PythonOp::Relate { relation, to, left, right } => {
                register!(to) = match relate_quickly(relation, &register!(left), &register!(right))
                {
                    Some(holds) => Value::Bool(holds),
                    None => {
                        self.relate(relation, &register!(left).clone(), &register!(right).clone())?
                    }
                };
            }
            PythonOp::Branch { when, condition, target } => {
                let truth = match &register!(condition) {
                    Value::Bool(truth) => *truth,
                    other => self.truth(&other.clone())?,
                };
                if truth == when {
                    *next = target;
                }
            }

            PythonOp::GetAttribute { to, object, name } => {
                let (object, name) = (register!(object).clone(), self.name_constant(name));
                called!(to, self.begin_attribute(program, &object, &name, at(to), to)?);
            }
            PythonOp::SetAttribute { object, name, value } => {
                let (object, value) = (register!(object).clone(), register!(value).clone());
                self.set_attribute(&object, &self.name_constant(name), value)?;
            }
            PythonOp::GetItem { to, container, key } => {
                let (container, key) = (register!(container).clone(), register!(key).clone());
                set!(to, self.subscript(&container, &key)?);
            }
            PythonOp::GetItemAt { to, container, index } => {
                set!(
                    to,
                    match &register!(container) {
                        Value::Tuple(items) if let Some(item) = items.get(index as usize) => {
                            item.clone()
                        }
                        other => self.subscript(&other.clone(), &Value::Long(index.into()))?,
                    }
                );
            }
            PythonOp::SetItem { container, key, value } => {
                let (container, key) = (register!(container).clone(), register!(key).clone());
                self.set_item(&container, &key, register!(value).clone())?;
            }
            PythonOp::Add { container, value } => {
                self.add_to(&register!(container).clone(), register!(value).clone())?;
            }
            PythonOp::Unpack { first, count, from } => {
                let items = self.unpack_items(&register!(from).clone(), count.into())?;
                self.registers[at(first)..at(first + count)].clone_from_slice(&items);
            }

            PythonOp::Call { first, count } => {
                called!(first, self.begin_call(program, at(first), count.into(), &[], first)?);
            }
            PythonOp::CallMethod { first, count, name } => {
                let count = self.load_method(at(first), count.into(), name)?;
                called!(first, self.begin_call(program, at(first), count, &[], first)?);
            }
            PythonOp::CallWithKeywords { first, count } => {
                if let Value::Tuple(names) = take(&mut register!(first + count)) {
                    called!(
                        first,
                        self.begin_call(program, at(first), count.into(), &names, first)?
                    );
                }
            }
            PythonOp::CallSpread { first } => {
                let (count, names) = self.spread_arguments(at(first))?;
                called!(first, self.begin_call(program, at(first), count, &names, first)?);
            }

            PythonOp::Iterate { to, from } => {
                set!(to, self.iterate(&register!(from).clone())?);
            }
            PythonOp::Advance { to, iterator } => {
                if let Some(cursor) = of_kind(&register!(iterator), kind::CURSOR)
                    && let Ok(item) = step(cursor)
                {
                    set!(to, item.unwrap_or_default());
                    return Ok(Flow::Next);
                }
                let iterator = register!(iterator).clone();
                match of_kind(&iterator, kind::GENERATOR) {
                    Some(generator) if self.resume_generator(generator, to)? => {
                        return Ok(Flow::Enter);
                    }
                    Some(_) => set!(to, Value::Unit),
                    None => set!(to, self.advance(&iterator)?.unwrap_or_default()),
                }
            }
            PythonOp::Take { to, from, otherwise } => match take(&mut register!(from)) {
                Value::Unit => *next = otherwise,
                value => set!(to, value),
            },
            PythonOp::StartGenerator => return Ok(Flow::Return(self.start_generator(base, *next))),
            PythonOp::Yield { value } => {
                let value = register!(value).clone();
                self.pause_generator(base, *next);
                return Ok(Flow::Return(value));
            }
            PythonOp::Resumed { to } => set!(to, self.take_sent(base)?),
            PythonOp::Finish { value } => {
                self.finish_generator(base, register!(value).clone());
                return Ok(Flow::Return(Value::Unit));
            }
        }
        Ok(Flow::Next)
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

    fn unbound_name(&mut self, program: &Program, slot: u32) -> Outcome<Value> {
        let name = program.python.as_ref().map(|linkage| &linkage.names[slot as usize]);
        match name.and_then(|name| name.fallback) {
            Some(global) => self.module(global),
            None => Err(self.name_error(name.map_or("", |name| &name.name))),
        }
    }
}

#[inline]
fn namespace(function: &Value) -> Option<&Rc<Object>> {
    let Value::Closure(closure) = function else { return None };
    of_kind(closure.captures.first()?, kind::NAMESPACE)
}

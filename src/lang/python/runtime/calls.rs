//! Calls: finding the function behind a callable, and binding arguments to its parameters.

use std::mem::take;
use std::rc::Rc;

use smallvec::SmallVec;

use super::classes::{FLOAT_TYPE, INT_TYPE, STR_TYPE, builtin_type};
use super::{TypeField, dict_items, new_dict, of_kind};
use crate::lang::bytecode::{FunctionId, Program, Register};
use crate::lang::python::bytecode::{Signature, kind};
use crate::lang::python::natives::{to_float, to_int};
use crate::lang::value::{Closure, Value};
use crate::lang::vm::{Interrupt, Outcome, Vm};

pub(super) type Conversion = fn(&mut Vm, &Value) -> Outcome<Value>;
type Arguments = SmallVec<[Value; 6]>;

/// How far a call has got. One that needs a frame is left to the interpreter, so that the program
/// can wait inside it.
pub(super) enum Called {
    Done(Value),
    Entered,
    /// The new instance is in the call's first register, and `__init__` has been entered.
    Initializing,
}

impl Vm {
    pub fn call_with(&mut self, function: &Value, arguments: &[Value]) -> Outcome<Value> {
        if let Some(native) = self.plain_native(function, arguments.len() + 1) {
            let native = self.natives[native as usize];
            return self.nested(|vm| native(vm, arguments)).map(none_for_unit);
        }
        let first = self.top();
        self.registers.reserve(first + arguments.len() + 1);
        self.registers[first] = function.clone();
        self.registers[first + 1..][..arguments.len()].clone_from_slice(arguments);
        self.call_to_end(first, arguments.len() + 1, &[])
    }

    pub fn call_method(&mut self, receiver: &Value, name: &str, rest: &[Value]) -> Outcome<Value> {
        let method = self.attribute(receiver, name)?;
        self.call_with(&method, rest)
    }

    #[inline]
    pub(in crate::lang) fn call_to_end(
        &mut self,
        first: usize,
        count: usize,
        keywords: &[Value],
    ) -> Outcome<Value> {
        let program = Rc::clone(&self.program);
        self.run_to_end(first, |vm| vm.begin_call(&program, first, count, keywords, 0))
    }

    #[inline]
    pub(super) fn run_to_end(
        &mut self,
        first: usize,
        begin: impl FnOnce(&mut Vm) -> Outcome<Called>,
    ) -> Outcome<Value> {
        self.nested(|vm| {
            let floor = vm.frames.len();
            match begin(vm)? {
                Called::Done(value) => Ok(value),
                Called::Entered => vm.execute(floor),
                Called::Initializing => vm.execute(floor).map(|_| take(&mut vm.registers[first])),
            }
        })
    }

    /// Calls the value in `first` with those after it, the last of which go by `keywords`.
    #[inline(always)]
    pub(super) fn begin_call(
        &mut self,
        program: &Program,
        first: usize,
        count: usize,
        keywords: &[Value],
        result: Register,
    ) -> Outcome<Called> {
        if let Value::Closure(closure) = &self.registers[first]
            && let function = &program.functions[closure.function as usize]
            && let Some(signature) = &function.signature
            && keywords.is_empty()
            && count <= usize::from(signature.positional) + 1
            && !(signature.has_args || signature.has_kwargs)
        {
            let (id, parameters) = (closure.function, usize::from(function.parameters));
            if count == parameters || self.fill_defaults(signature, first, count) {
                return self.enter(id, signature, first, parameters, result);
            }
        }
        if count == 2
            && keywords.is_empty()
            && let Some(convert) = self.conversion(&self.registers[first])
        {
            let argument = self.registers[first + 1].take();
            let converted = convert(self, &argument);
            argument.discard();
            return converted.map(Called::Done);
        }
        if keywords.is_empty()
            && let Some(new) = self.sole_constructor(first)
        {
            self.registers.reserve(first + count + 1);
            self.registers[first..=first + count].rotate_right(1);
            self.registers[first].set(new);
            return self.begin_new(program, first, count + 1, result);
        }
        self.begin_bound_call(program, first, count, keywords, result)
    }

    #[inline(never)]
    fn begin_new(
        &mut self,
        program: &Program,
        first: usize,
        count: usize,
        result: Register,
    ) -> Outcome<Called> {
        self.begin_call(program, first, count, &[], result)
    }

    #[inline(never)]
    fn begin_bound_call(
        &mut self,
        program: &Program,
        first: usize,
        count: usize,
        keywords: &[Value],
        result: Register,
    ) -> Outcome<Called> {
        // Looking things up may run code, which would overwrite these registers.
        let callee = take(&mut self.registers[first]);
        let arguments = self.registers[first + 1..first + count].iter_mut().map(take).collect();
        self.begin_any_call(program, callee, arguments, keywords, first, result)
    }

    /// The `__new__` of the class in a register, if that alone makes an instance, as for `range`.
    fn sole_constructor(&mut self, register: usize) -> Option<Value> {
        let class = Value::Object(Rc::clone(of_kind(&self.registers[register], kind::TYPE)?));
        let new =
            self.constructor(&class, "__new__").filter(|it| matches!(it, Value::Closure(_)))?;
        self.constructor(&class, "__init__").is_none().then_some(new)
    }

    /// `__new__` or `__init__`, unless it is that of `object`.
    fn constructor(&mut self, class: &Value, name: &str) -> Option<Value> {
        let member = self.class_attribute(class, name)?;
        if self.signature(&member).is_some_and(|it| it.qualified_name.starts_with("object.")) {
            return None;
        }
        Some(of_kind(&member, kind::STATIC_METHOD).map(|it| it.field(0)).unwrap_or(member))
    }

    /// `str(x)`, `int(x)` and `float(x)` are in most pipelines, so they skip `__new__`.
    #[inline(always)]
    pub(super) fn conversion(&self, class: &Value) -> Option<Conversion> {
        let class = of_kind(class, kind::TYPE)?;
        let is = |index: usize| matches!(&self.python.types[index], Value::Object(known) if Rc::ptr_eq(known, class));
        if is(STR_TYPE) {
            Some(|vm, value| vm.python_str(value).map(Value::Str))
        } else if is(INT_TYPE) {
            Some(|vm, value| to_int(vm, value, &Value::Null))
        } else if is(FLOAT_TYPE) {
            Some(|vm, value| to_float(vm, value).map(Value::Double))
        } else {
            None
        }
    }

    fn fill_defaults(&mut self, signature: &Signature, first: usize, count: usize) -> bool {
        self.registers.reserve(first + signature.names.len() + 1);
        let [Value::Closure(closure), parameters @ ..] = &mut self.registers[first..] else {
            return false;
        };
        for (parameter, default) in parameters.iter_mut().zip(&signature.defaults).skip(count - 1) {
            let Some(capture) = *default else { return false };
            parameter.set(closure.captures[usize::from(capture)].clone());
        }
        true
    }

    #[inline(always)]
    fn enter(
        &mut self,
        function: FunctionId,
        signature: &Signature,
        first: usize,
        parameters: usize,
        result: Register,
    ) -> Outcome<Called> {
        let registers = &self.registers[first + 1..first + parameters];
        let is_generator = |value: &Value| of_kind(value, kind::GENERATOR).is_some();
        let may_wait = signature.drains && self.nesting == 0 && registers.iter().any(is_generator);
        let Some(native) = signature.native.filter(|_| !may_wait) else {
            return self.push_frame(function, first, result).map(|()| Called::Entered);
        };
        Ok(Called::Done(none_for_unit(self.call_native(native, first + 1, parameters - 1)?)))
    }

    pub(super) fn begin_any_call(
        &mut self,
        program: &Program,
        mut callee: Value,
        mut arguments: Arguments,
        keywords: &[Value],
        first: usize,
        result: Register,
    ) -> Outcome<Called> {
        const MAX_INDIRECTIONS: usize = 100;
        for _ in 0..MAX_INDIRECTIONS {
            let (function, receiver) = match &callee {
                Value::Closure(closure) => {
                    let function = &program.functions[closure.function as usize];
                    let Some(signature) = &function.signature else { break };
                    let bound = self.bind(closure, signature, arguments, keywords)?;
                    let parameters = bound.len() + 1;
                    self.registers.reserve(first + parameters + 1);
                    let values = [callee.clone()].into_iter().chain(bound);
                    self.registers[first..].iter_mut().zip(values).for_each(|(to, it)| *to = it);
                    return self.enter(closure.function, signature, first, parameters, result);
                }
                Value::Object(it) if it.class == kind::METHOD => (it.field(0), it.field(1)),
                Value::Object(it) if it.class == kind::TYPE => {
                    return self.construct(program, &callee, arguments, keywords, first, result);
                }
                _ => match self.special(&callee, "__call__")? {
                    Some(function) => (function, callee.clone()),
                    None => break,
                },
            };
            arguments.insert(0, receiver);
            callee = function;
        }
        Err(self.type_error(&callee, "'{}' object is not callable"))
    }

    fn construct(
        &mut self,
        program: &Program,
        class: &Value,
        mut arguments: Arguments,
        keywords: &[Value],
        first: usize,
        result: Register,
    ) -> Outcome<Called> {
        let (new, init) = (self.constructor(class, "__new__"), self.constructor(class, "__init__"));
        let with_class = || [class.clone()].into_iter().chain(arguments.clone()).collect();
        let instance = match (new, &init) {
            (Some(new), None) => {
                return self.begin_any_call(program, new, with_class(), keywords, first, result);
            }
            (Some(new), Some(_)) => {
                let (top, arguments) = (self.top(), with_class());
                self.run_to_end(top, |vm| {
                    vm.begin_any_call(program, new, arguments, keywords, top, 0)
                })?
            }
            (None, None) if !arguments.is_empty() => {
                let name = TypeField::name(class);
                return Err(self.raise("TypeError", format!("{}() takes no arguments", &*name)));
            }
            (None, _) => self.new_instance(class, Value::Unit),
        };
        let Some(init) = init else { return Ok(Called::Done(instance)) };
        if !self.is_instance_of(&instance, class)? {
            return Ok(Called::Done(instance));
        }
        arguments.insert(0, instance.clone());
        match self.begin_any_call(program, init, arguments, keywords, first + 1, result + 1)? {
            Called::Done(_) => Ok(Called::Done(instance)),
            _ => {
                self.registers[first] = instance;
                Ok(Called::Initializing)
            }
        }
    }

    /// Puts the function for `receiver.name(…)` in `first`. Gives the new number of registers.
    #[inline(never)]
    pub(super) fn load_method(&mut self, first: usize, count: usize, name: u32) -> Outcome<usize> {
        let builtin = builtin_type(&self.registers[first + 1]);
        if let Some((cached, method)) = &self.python.methods[name as usize]
            && builtin == Some(*cached)
        {
            let method = method.clone();
            self.registers[first].set(method);
            return Ok(count);
        }
        let (receiver, text) = (self.registers[first + 1].clone(), self.name_constant(name));
        if let Some(method) = self.unbound_method(&receiver, &text)? {
            self.python.methods[name as usize] = builtin.map(|it| (it, method.clone()));
            self.registers[first] = method;
            return Ok(count);
        }
        self.registers[first + 1] = self.attribute(&receiver, &text)?;
        self.registers[first..first + count].rotate_left(1);
        Ok(count - 1)
    }

    /// Lays out the list and the dict after `first` as ordinary arguments.
    pub(super) fn spread_arguments(&mut self, first: usize) -> Outcome<(usize, Vec<Value>)> {
        let (list, dict) =
            (take(&mut self.registers[first + 1]), take(&mut self.registers[first + 2]));
        let mut values = self.array(&list)?.items.take();
        let (keywords, by_keyword): (Vec<_>, Vec<_>) = dict_items(&dict).into_iter().unzip();
        values.extend(by_keyword);
        self.registers.reserve(first + values.len() + 1);
        self.registers[first + 1..][..values.len()].swap_with_slice(&mut values);
        Ok((values.len() + 1, keywords))
    }

    pub(in crate::lang::python) fn signature(&self, function: &Value) -> Option<&Signature> {
        let Value::Closure(closure) = function else { return None };
        self.program.functions[closure.function as usize].signature.as_deref()
    }

    /// One value for each parameter.
    fn bind(
        &mut self,
        closure: &Closure,
        signature: &Signature,
        mut bound: Arguments,
        keywords: &[Value],
    ) -> Outcome<Arguments> {
        let by_keyword: Arguments = bound.drain(bound.len() - keywords.len()..).collect();
        let (given, positional) = (bound.len(), usize::from(signature.positional));
        if given > positional && !signature.has_args {
            return Err(self.too_many_arguments(signature, given));
        }
        let surplus =
            signature.has_args.then(|| Value::tuple(bound.drain(given.min(positional)..)));
        bound.resize(signature.names.len(), Value::Unit);
        let others = signature.has_kwargs.then(new_dict);
        for (keyword, value) in keywords.iter().zip(by_keyword) {
            let word = self.text(keyword)?;
            let word = &*word;
            let mut open = usize::from(signature.positional_only)..signature.names.len();
            let complaint = match (open.find(|&index| signature.names[index] == word), &others) {
                (Some(index), _) if matches!(bound[index], Value::Unit) => {
                    bound[index] = value;
                    continue;
                }
                (None, Some(others)) => {
                    self.dict_set(others, keyword.clone(), value)?;
                    continue;
                }
                (Some(_), _) => "multiple values for",
                (None, None) => "an unexpected keyword",
            };
            return Err(self.bad_call(signature, format!("got {complaint} argument '{word}'")));
        }
        for (value, default) in bound.iter_mut().zip(&signature.defaults) {
            if let (Value::Unit, Some(capture)) = (&value, default) {
                *value = closure.captures[usize::from(*capture)].clone();
            }
        }
        if bound.iter().any(|value| matches!(value, Value::Unit)) {
            return Err(self.missing_arguments(signature, &bound));
        }
        bound.extend(surplus.into_iter().chain(others));
        Ok(bound)
    }

    #[cold]
    fn too_many_arguments(&mut self, signature: &Signature, given: usize) -> Interrupt {
        let most = usize::from(signature.positional);
        let least = signature.defaults[..most].iter().filter(|it| it.is_none()).count();
        let takes = match (least, most) {
            (1, 1) => "1 positional argument".to_owned(),
            _ if least == most => format!("{most} positional arguments"),
            _ => format!("from {least} to {most} positional arguments"),
        };
        let verb = if given == 1 { "was" } else { "were" };
        self.bad_call(signature, format!("takes {takes} but {given} {verb} given"))
    }

    #[cold]
    fn missing_arguments(&mut self, signature: &Signature, bound: &[Value]) -> Interrupt {
        let missing = |range: std::ops::Range<usize>| -> Vec<String> {
            let unbound = range.filter(|&index| matches!(bound[index], Value::Unit));
            unbound.map(|index| format!("'{}'", signature.names[index])).collect()
        };
        let (sort, names) = match missing(0..signature.positional.into()) {
            names if names.is_empty() => ("keyword-only", missing(0..bound.len())),
            names => ("positional", names),
        };
        let list = match &names[..] {
            [only] => format!(": {only}"),
            [first, second] => format!("s: {first} and {second}"),
            [others @ .., last] => format!("s: {}, and {last}", others.join(", ")),
            [] => String::new(),
        };
        self.bad_call(signature, format!("missing {} required {sort} argument{list}", names.len()))
    }

    fn bad_call(&mut self, signature: &Signature, complaint: String) -> Interrupt {
        self.raise("TypeError", format!("{}() {complaint}", signature.qualified_name))
    }
}

/// What a native's result is in Python.
#[inline(always)]
pub(super) fn none_for_unit(result: Value) -> Value {
    if matches!(result, Value::Unit) { Value::Null } else { result }
}

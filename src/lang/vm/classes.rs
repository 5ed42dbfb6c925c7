//! Classes at run time: which one a value has, and which method a selector finds in it.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Interrupt, Outcome, Vm};
use crate::lang::bytecode::{Class, ClassId, Method, Op, Program, Selector};
use crate::lang::real_names::RealNames;
use crate::lang::scala;
use crate::lang::value::{Object, Slots, Value};
use crate::trace::{Diagnostic, suggest};

/// The classes that hold the methods of the built-in values, in the order of `class_of`.
const BUILTIN_CLASSES: [&str; 13] = [
    "scala.Unit",
    "scala.Null",
    "scala.Boolean",
    "scala.Char",
    "scala.Byte",
    "scala.Short",
    "scala.Int",
    "scala.Long",
    "scala.Float",
    "scala.Double",
    "scala.math.BigInt",
    "java.lang.String",
    "scala.Array",
];
const MAX_ARITY: usize = 22;

#[derive(Default)]
pub(super) struct ClassTable {
    by_name: FxHashMap<String, ClassId>,
    builtins: Vec<Option<ClassId>>,
    tuples: Vec<Option<ClassId>>,
    functions: Vec<Option<ClassId>>,
    /// For each class, its methods by selector. A row is filled when the class is first used.
    methods: Vec<Vec<Option<Method>>>,
}

impl ClassTable {
    pub(super) fn new(program: &Program) -> ClassTable {
        let names = program.classes.iter().map(|class| class.name.clone());
        let mut by_name: FxHashMap<String, ClassId> = names.zip(0..).collect();
        for (layout, class) in program.python.iter().flat_map(|it| &it.layouts).zip(0..) {
            by_name.extend(layout.aliases.iter().map(|alias| (alias.clone(), class)));
        }
        let by_arity = |prefix: &str| {
            (0..=MAX_ARITY).map(|n| by_name.get(&format!("{prefix}{n}")).copied()).collect()
        };
        ClassTable {
            builtins: BUILTIN_CLASSES.iter().map(|name| by_name.get(*name).copied()).collect(),
            tuples: by_arity("scala.Tuple"),
            functions: by_arity("scala.Function"),
            methods: vec![Vec::new(); program.classes.len()],
            by_name,
        }
    }
}

impl Vm {
    #[inline]
    pub fn class(&self, class: ClassId) -> &Class {
        &self.program.classes[class as usize]
    }

    /// The front end keeps only classes that the program uses, and those marked `@native`.
    pub fn class_named(&self, name: &str) -> Option<ClassId> {
        self.classes.by_name.get(name).copied()
    }

    /// Makes an object without running a constructor. `fields` are its first ones.
    #[inline(never)]
    pub fn new_object(&self, class: ClassId, fields: impl IntoIterator<Item = Value>) -> Value {
        let (count, mut given) = (self.class(class).fields, fields.into_iter());
        let mut next = || given.next().unwrap_or(Value::Null);
        let fields = match count {
            2 => Slots::from_buf([next(), next()]),
            1 => Slots::from_buf_and_len([next(), Value::Null], 1),
            _ => Slots::from_vec((0..count).map(|_| next()).collect()),
        };
        Value::Object(Rc::new(Object::new(class, fields)))
    }

    #[inline]
    pub fn class_of(&self, value: &Value) -> Option<ClassId> {
        let builtin = |index: usize| self.classes.builtins[index];
        match value {
            Value::Object(object) => Some(object.class),
            Value::Unit => builtin(0),
            Value::Null => builtin(1),
            Value::Bool(_) => builtin(2),
            Value::Char(_) => builtin(3),
            Value::Byte(_) => builtin(4),
            Value::Short(_) => builtin(5),
            Value::Int(_) => builtin(6),
            Value::Long(_) => builtin(7),
            Value::Float(_) => builtin(8),
            Value::Double(_) => builtin(9),
            Value::BigInt(_) => builtin(10),
            Value::Str(_) => builtin(11),
            Value::Array(_) => builtin(12),
            Value::Tuple(items) => *self.classes.tuples.get(items.len())?,
            Value::Closure(closure) => {
                let parameters = self.program.functions[closure.function as usize].parameters;
                *self.classes.functions.get(usize::from(parameters).checked_sub(1)?)?
            }
            Value::Cell(_) | Value::Table(_) => None,
        }
    }

    pub fn is_instance(&self, value: &Value, wanted: ClassId) -> bool {
        let extends = |class| class == wanted || self.class(class).linearization.contains(&wanted);
        !value.is_null() && self.class_of(value).is_some_and(extends)
    }

    #[inline]
    pub fn find_method(&mut self, class: ClassId, selector: Selector) -> Option<Method> {
        if self.classes.methods[class as usize].is_empty() {
            self.fill_methods(class);
        }
        self.classes.methods[class as usize][selector as usize]
    }

    #[cold]
    fn fill_methods(&mut self, class: ClassId) {
        let mut row = vec![None; self.program.selectors.len()];
        for &ancestor in self.class(class).linearization.iter().rev() {
            for &(selector, method) in &self.class(ancestor).methods {
                row[selector as usize] = Some(self.as_getter(method).unwrap_or(method));
            }
        }
        self.classes.methods[class as usize] = row;
    }

    /// A method that only reads a field of its object needs no frame.
    fn as_getter(&self, method: Method) -> Option<Method> {
        let Method::Function(function) = method else { return None };
        let function = &self.program.functions[function as usize];
        match function.code[..] {
            [Op::GetField { to, object: 0, slot }, Op::Return { value }] => {
                (to == value && function.parameters == 1).then_some(Method::Getter(slot))
            }
            _ => None,
        }
    }

    /// What `method_of` gives, for an object whose class has been used before.
    #[inline(always)]
    pub(super) fn known_method(&self, receiver: &Value, selector: Selector) -> Option<Method> {
        let Value::Object(object) = receiver else { return None };
        *self.classes.methods[object.class as usize].get(selector as usize)?
    }

    /// The method that `selector` finds on the value in `register`.
    #[inline(never)]
    pub(super) fn method_of(&mut self, register: usize, selector: Selector) -> Outcome<Method> {
        let receiver = &self.registers[register];
        let class = if receiver.is_null() { None } else { self.class_of(receiver) };
        class.and_then(|class| self.find_method(class, selector)).ok_or_else(|| {
            let name = self.program.selectors[selector as usize].clone();
            self.no_such_method(&self.registers[register].clone(), &name)
        })
    }

    /// Reached only where the front end could not work out the receiver's type.
    #[cold]
    pub(super) fn no_such_method(&mut self, receiver: &Value, selector: &str) -> Interrupt {
        let name = method_name(selector);
        if receiver.is_null() {
            let message = format!("Cannot invoke \"{name}\" because the value is null");
            return self.throw("java.lang.NullPointerException", message);
        }
        let class = self.class_of(receiver).map(|class| self.class(class));
        let ancestors = class.iter().flat_map(|class| &class.linearization);
        let members = ancestors
            .flat_map(|&ancestor| &self.class(ancestor).methods)
            .map(|&(selector, _)| method_name(&self.program.selectors[selector as usize]));
        let owner = class.map_or("this value", Class::simple_name);
        let real = RealNames::new(scala::library::SOURCES.files());
        let mut lineage = class.iter().flat_map(|class| &class.linearization);
        if lineage.any(|&ancestor| real.has("class", &self.class(ancestor).name, name)) {
            return self.halt(real.refusal(&format!("{owner}.{name}")));
        }
        let error = Diagnostic::new(format!("value {name} is not a member of {owner}"), None);
        self.halt(error.with_hint(suggest(name, members)))
    }
}

fn method_name(selector: &str) -> &str {
    selector.rsplit_once('/').map_or(selector, |(name, _)| name)
}

//! Classes: which one a value has, what it inherits, and how one is made.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::tables::get_by_name;
use super::{object, of_kind};
use crate::lang::python::bytecode::kind;
use crate::lang::value::{Object, Str, TableKind, Value};
use crate::lang::vm::{Outcome, Vm};

/// In the order of `builtin_type`.
pub(super) const BUILTIN_TYPES: [&str; 11] = [
    "NoneType",
    "bool",
    "int",
    "float",
    "str",
    "tuple",
    "list",
    "dict",
    "set",
    "frozenset",
    "function",
];

pub(super) const INT_TYPE: usize = 2;
pub(super) const FLOAT_TYPE: usize = 3;
pub(super) const STR_TYPE: usize = 4;

/// Classes in CPython, and generator functions here, so that a program can wait for an action in one.
pub const ITERATOR_CLASSES: [&str; 18] = [
    "map",
    "filter",
    "zip",
    "enumerate",
    "accumulate",
    "chain",
    "combinations",
    "compress",
    "count",
    "cycle",
    "dropwhile",
    "groupby",
    "islice",
    "permutations",
    "product",
    "repeat",
    "starmap",
    "takewhile",
];

pub(super) const LOOKUPS: usize = 1024;

/// A remembered answer of `class_attribute`. It keeps the class alive, so its address stays its own.
#[derive(Clone)]
pub(super) struct Lookup {
    class: Value,
    name: Str,
    found: Option<Value>,
    as_of: u64,
}

#[derive(Clone, Copy)]
pub enum TypeField {
    Name,
    /// The method resolution order, without the class itself. The bases come before it.
    Ancestors = 2,
    Dict,
    /// Tells the class from others wherever it travels.
    Key,
    /// The kind of object that its instances are, if that is not `INSTANCE`.
    Layout,
}

#[derive(Clone, Copy)]
pub enum InstanceField {
    Class,
    Dict,
    Plain,
}

impl TypeField {
    pub fn of(self, class: &Value) -> Value {
        of_kind(class, kind::TYPE).map_or(Value::Null, |class| class.field(self as usize))
    }

    pub fn name(class: &Value) -> Str {
        if let Value::Str(name) = TypeField::Name.of(class) { name } else { Str::new("?") }
    }

    /// The class, then its ancestors.
    pub fn lineage(class: &Value) -> Vec<Value> {
        let Value::Tuple(ancestors) = TypeField::Ancestors.of(class) else { return Vec::new() };
        [class].into_iter().chain(ancestors.iter()).cloned().collect()
    }
}

/// The value that an instance of a subclass of a built-in type wraps; any other value as it is.
#[inline]
pub fn plain(value: &Value) -> Value {
    match of_kind(value, kind::INSTANCE) {
        Some(it) if it.fields.borrow().len() > InstanceField::Plain as usize => {
            it.field(InstanceField::Plain as usize)
        }
        _ => value.clone(),
    }
}

#[inline]
pub(super) fn builtin_type(value: &Value) -> Option<usize> {
    Some(match value {
        Value::Object(_) => return None,
        Value::Unit | Value::Null | Value::Cell(_) => 0,
        Value::Bool(_) => 1,
        Value::Char(_) | Value::Byte(_) | Value::Short(_) | Value::Int(_) => INT_TYPE,
        Value::Long(_) | Value::BigInt(_) => INT_TYPE,
        Value::Float(_) | Value::Double(_) => FLOAT_TYPE,
        Value::Str(_) => STR_TYPE,
        Value::Tuple(_) => 5,
        Value::Array(_) => 6,
        Value::Table(table) if table.kind == TableKind::Dict => 7,
        Value::Table(table) if table.kind == TableKind::Set => 8,
        Value::Table(_) => 9,
        Value::Closure(_) => 10,
    })
}

impl Vm {
    #[inline]
    pub fn type_of(&mut self, value: &Value) -> Outcome<Value> {
        let Value::Object(object) = value else {
            let index = builtin_type(value).unwrap_or_default();
            if matches!(self.python.types[index], Value::Unit) {
                self.python.types[index] = self.builtin(BUILTIN_TYPES[index])?;
            }
            return Ok(self.python.types[index].clone());
        };
        if object.class == kind::INSTANCE {
            return Ok(object.field(InstanceField::Class as usize));
        }
        match self.program.python.as_ref().and_then(|it| it.layouts[object.class as usize].class) {
            Some(global) => self.module(global),
            None => self.builtin("object"),
        }
    }

    pub fn type_name(&mut self, value: &Value) -> String {
        if let Some(function) = self.generator_function(value).filter(|it| it.is_library()) {
            let name = function.name.trim_start_matches('_');
            return if ITERATOR_CLASSES.contains(&name) { name } else { "generator" }.into();
        }
        self.type_of(value).map_or("object".into(), |class| TypeField::name(&class).to_string())
    }

    pub fn is_instance_of(&mut self, value: &Value, class: &Value) -> Outcome<bool> {
        Ok(is_subclass(&self.type_of(value)?, class))
    }

    /// What the class or the first of its ancestors has under `name`.
    pub(in crate::lang::python) fn class_attribute(
        &mut self,
        class: &Value,
        name: &str,
    ) -> Option<Value> {
        let (address, as_of) = (class.address()?, self.python.classes_changed);
        let place = FxBuildHasher.hash_one((address, name.as_bytes())) as usize % LOOKUPS;
        match &self.python.lookups[place] {
            Some(it)
                if (it.class.address(), it.as_of) == (Some(address), as_of)
                    && *it.name == *name =>
            {
                it.found.clone()
            }
            _ => {
                let name = Str::new(name);
                let found = first_with(&TypeField::lineage(class), &name);
                self.python.lookups[place] =
                    Some(Lookup { class: class.clone(), name, found: found.clone(), as_of });
                found
            }
        }
    }

    /// A special method such as `__len__`, unless it is one whose work the VM does by itself.
    #[inline]
    pub(in crate::lang::python) fn special(
        &mut self,
        value: &Value,
        name: &str,
    ) -> Outcome<Option<Value>> {
        if !matches!(value, Value::Object(_)) {
            return Ok(None);
        }
        let class = self.type_of(value)?;
        let method = self.class_attribute(&class, name);
        Ok(method.filter(|method| !self.signature(method).is_some_and(|it| it.is_inherent)))
    }

    /// Calls a special method on the first of `arguments`, if it has one.
    #[inline]
    pub fn call_special(&mut self, name: &str, arguments: &[Value]) -> Outcome<Option<Value>> {
        let method = self.special(&arguments[0], name)?;
        method.map(|method| self.call_with(&method, arguments)).transpose()
    }

    /// `plain` is `Unit` unless the class extends a built-in type.
    pub fn new_instance(&self, class: &Value, plain: Value) -> Value {
        match (TypeField::Layout.of(class).as_long(), plain) {
            (Some(layout), _) => self.new_object(layout as u32, []),
            (None, Value::Unit) => object(kind::INSTANCE, [class.clone(), Value::Null]),
            (None, plain) => object(kind::INSTANCE, [class.clone(), Value::Null, plain]),
        }
    }

    pub(in crate::lang::python) fn make_class(
        &mut self,
        name: &Value,
        bases: &[Value],
        dict: &Value,
        layout: Value,
    ) -> Outcome<Value> {
        if bases.iter().any(|base| of_kind(base, kind::TYPE).is_none()) {
            return Err(self.raise("TypeError", "bases must be types"));
        }
        let Some(ancestors) = linearize(bases) else {
            let message = "Cannot create a consistent method resolution order (MRO)";
            return Err(self.raise("TypeError", message));
        };
        // Classes made on the driver must not be taken for those made inside a task.
        self.python.classes_made += 1;
        let made = self.python.classes_made;
        let key =
            if self.python.is_driver { made } else { -1 - self.definition_hash(name, dict)? };
        let [bases, ancestors] = [bases.to_vec(), ancestors].map(Value::tuple);
        let fields = [name.clone(), bases, ancestors, dict.clone(), Value::Long(key), layout];
        let class = object(kind::TYPE, fields);
        if let Some(Value::Cell(cell)) = get_by_name(dict, &Str::new("__classcell__")) {
            cell.replace(class.clone());
            self.set_item(dict, &Value::str("__classcell__"), Value::Unit)?;
        }
        Ok(class)
    }

    /// The same for the same definition in any task.
    fn definition_hash(&mut self, name: &Value, dict: &Value) -> Outcome<i64> {
        let names = super::dict_items(dict).into_iter().map(|(name, _)| name);
        Ok(self.python_hash(&Value::tuple(names.chain([name.clone()])))? & i64::from(i32::MAX))
    }

    pub(super) fn forget_lookups(&mut self) {
        self.python.classes_changed += 1;
    }
}

pub fn first_with(classes: &[Value], name: &Str) -> Option<Value> {
    classes.iter().find_map(|class| get_by_name(&TypeField::Dict.of(class), name))
}

pub fn is_subclass(class: &Value, wanted: &Value) -> bool {
    let (Some(class), Some(wanted)) = (of_kind(class, kind::TYPE), of_kind(wanted, kind::TYPE))
    else {
        return false;
    };
    let is_wanted = |it: &Value| of_kind(it, kind::TYPE).is_some_and(|it| Rc::ptr_eq(it, wanted));
    Rc::ptr_eq(class, wanted)
        || matches!(class.field(TypeField::Ancestors as usize), Value::Tuple(all) if all.iter().any(is_wanted))
}

/// C3: every class comes before its bases, and bases keep their order.
fn linearize(bases: &[Value]) -> Option<Vec<Value>> {
    let mut lists: Vec<_> = bases.iter().map(TypeField::lineage).chain([bases.to_vec()]).collect();
    let mut order = Vec::new();
    loop {
        lists.retain(|list| !list.is_empty());
        if lists.is_empty() {
            return Some(order);
        }
        let is_awaited = |class: &Value| {
            lists.iter().flat_map(|list| &list[1..]).any(|it| it.address() == class.address())
        };
        let next = lists.iter().map(|list| &list[0]).find(|class| !is_awaited(class))?.clone();
        lists.iter_mut().for_each(|list| list.retain(|it| it.address() != next.address()));
        order.push(next);
    }
}

/// The list of a class's members, if it is an `Enum`.
pub(super) fn enum_members(class: &Value) -> Option<Value> {
    get_by_name(&TypeField::Dict.of(class), &Str::new("_members_"))
}

/// A member of an `Enum` is still itself after it has travelled, though it has been copied.
pub(super) fn is_same_member(a: &Object, b: &Object) -> bool {
    let class = |it: &Object| it.fields.borrow().first().and_then(Value::address);
    let name =
        |it: &Object| match get_by_name(&it.field(InstanceField::Dict as usize), &Str::new("name"))
        {
            Some(Value::Str(name)) => Some(name),
            _ => None,
        };
    a.class == kind::INSTANCE
        && class(a) == class(b)
        && enum_members(&a.field(InstanceField::Class as usize)).is_some()
        && name(a) == name(b)
}

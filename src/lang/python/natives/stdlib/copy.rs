//! `copy`. Only containers and instances are copied; everything else cannot change.

use std::rc::Rc;
use std::slice;

use rustc_hash::FxHashMap;

use crate::lang::python::bytecode::kind;
use crate::lang::python::new_dict;
use crate::lang::python::runtime::object;
use crate::lang::value::{Table, Value};
use crate::lang::vm::{Natives, Outcome, Vm};

pub(super) fn register(natives: &mut Natives) {
    natives.add("copy.copy", |vm, args| match vm.call_special("__copy__", args)? {
        Some(copy) => Ok(copy),
        None => Copier { is_deep: false, made: FxHashMap::default() }.copy(vm, &args[0]),
    });
    natives.add("copy._deepcopy", |vm, args| {
        Copier { is_deep: true, made: FxHashMap::default() }.part(vm, &args[0])
    });
}

struct Copier {
    is_deep: bool,
    /// By the original's address, so that what was shared stays shared.
    made: FxHashMap<*const (), Value>,
}

impl Copier {
    fn part(&mut self, vm: &mut Vm, value: &Value) -> Outcome<Value> {
        let Some(address) = value.address().filter(|_| self.is_deep) else {
            return Ok(value.clone());
        };
        if let Some(copy) = self.made.get(&address) {
            return Ok(copy.clone());
        }
        match vm.special(value, "__deepcopy__")? {
            Some(method) => vm.call(&method, [value.clone(), new_dict()]),
            None => vm.nested(|vm| self.copy(vm, value)),
        }
    }

    fn parts(&mut self, vm: &mut Vm, sequence: &Value) -> Outcome<Vec<Value>> {
        vm.items_of(sequence)?.iter().map(|item| self.part(vm, item)).collect()
    }

    /// Noted before it is filled, since it may come to hold itself.
    fn note(&mut self, original: &Value, copy: Value) -> Value {
        self.made.insert(original.address().unwrap_or_default(), copy.clone());
        copy
    }

    fn copy(&mut self, vm: &mut Vm, value: &Value) -> Outcome<Value> {
        Ok(match value {
            Value::Tuple(_) => Value::tuple(self.parts(vm, value)?),
            Value::Array(_) => {
                let copy = self.note(value, Value::array(Vec::new()));
                let items = self.parts(vm, value)?;
                vm.array(&copy)?.items.replace(items);
                copy
            }
            Value::Table(table) => {
                let filled = Table::new(table.kind);
                let copy = self.note(value, Value::Table(Rc::clone(&filled)));
                for entry in table.iter() {
                    let (key, value) = (self.part(vm, &entry.key)?, self.part(vm, &entry.value)?);
                    vm.table_set(&filled, key, value)?;
                }
                copy
            }
            Value::Object(instance) if instance.class == kind::INSTANCE => {
                // It may refuse, as a SparkContext does.
                vm.call_special("__getstate__", slice::from_ref(value))?;
                let fields = instance.fields.borrow().clone();
                let copy = self.note(value, object(kind::INSTANCE, fields.clone()));
                // Its attributes and the value that it wraps are its own, however shallow the copy.
                for (slot, field) in fields.iter().enumerate().skip(1) {
                    let field = self.copy(vm, field)?;
                    vm.object(&copy)?.set_field(slot, field);
                }
                copy
            }
            Value::Object(generator) if generator.class == kind::GENERATOR => {
                return Err(vm.type_error(value, "cannot pickle '{}' object"));
            }
            _ => value.clone(),
        })
    }
}

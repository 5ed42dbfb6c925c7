//! What travels with a stage's functions, for the page to show: the variables that they capture.
//!
//! Looking must change nothing, so none of the learner's code is run, not even a `toString`.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::reach::Reach;
use crate::lang::bytecode::{Method, selector};
use crate::lang::python::bytecode::kind;
use crate::lang::value::{Closure, Object, Value};
use crate::lang::vm::Vm;
use crate::trace::{BroadcastId, ShippedClosure};

/// These keep the search quick, and the trace small.
const MOST_VISITS: usize = 4000;
const MOST_ITEMS: usize = 64;
const MOST_CLOSURES: usize = 12;
const MOST_VARIABLES: usize = 12;
const MOST_CHARACTERS: usize = 60;

#[derive(Default)]
pub struct Luggage {
    pub closures: Vec<ShippedClosure>,
    pub broadcasts: Vec<BroadcastId>,
}

impl Luggage {
    /// The library wraps the learner's functions in its own, so this searches all that they hold.
    pub fn of(vm: &mut Vm, functions: Vec<Value>) -> Luggage {
        let broadcast_class = vm.class_named("org.apache.spark.broadcast.Broadcast");
        let (mut luggage, mut seen) = (Luggage::default(), FxHashSet::default());
        let mut pending = VecDeque::from(functions);
        while let Some(value) = pending.pop_front().filter(|_| seen.len() < MOST_VISITS) {
            if !value.address().is_some_and(|address| seen.insert(address)) {
                continue;
            }
            match &value {
                Value::Object(object) if Some(object.class) == broadcast_class => {
                    luggage
                        .broadcasts
                        .extend(object.field(0).as_long().map(|id| id as BroadcastId));
                    continue;
                }
                Value::Object(object) if stays_home(vm, object) => continue,
                // Only its name travels.
                Value::Closure(closure) if vm.import_path(&value).is_some() => {
                    let named = |line| ShippedClosure { line, variables: Vec::new() };
                    luggage.closures.extend(line_of(vm, closure).map(named));
                    continue;
                }
                Value::Closure(closure) if let Some(line) = line_of(vm, closure) => {
                    let variables = variables_of(vm, closure);
                    let shown = variables.iter().take(MOST_VARIABLES);
                    let shown = shown.map(|(name, value)| (name.clone(), sketch(vm, value)));
                    luggage.closures.push(ShippedClosure { line, variables: shown.collect() });
                    pending.extend(variables.into_iter().map(|(_, value)| value));
                }
                _ => {}
            }
            pending.extend(parts(&value));
        }
        luggage.closures.sort_by_key(|it| (it.variables.is_empty(), it.line));
        luggage.closures.dedup();
        luggage.closures.truncate(MOST_CLOSURES);
        luggage.closures.sort_by_key(|it| it.line);
        luggage.broadcasts.sort();
        luggage.broadcasts.dedup();
        luggage
    }
}

/// None for a function of the library.
fn line_of(vm: &Vm, closure: &Closure) -> Option<u32> {
    vm.program().functions[closure.function as usize].lines.first().copied()
}

/// The local variables that a function has captured, then the top-level ones that it can reach.
fn variables_of(vm: &Vm, closure: &Closure) -> Vec<(String, Value)> {
    let program = vm.program();
    let function = &program.functions[closure.function as usize];
    let mut captures = function.capture_names.clone();
    if let Some(signature) = &function.signature {
        let defaults = signature.defaults.iter().zip(&signature.names);
        captures.extend(defaults.filter_map(|(index, name)| Some(((*index)?, name.clone()))));
    }
    let mut variables = Vec::new();
    for (index, name) in captures {
        variables.extend(closure.captures.get(usize::from(index)).map(|value| match value {
            Value::Cell(cell) => (name, cell.borrow().clone()),
            _ => (name, value.clone()),
        }));
    }

    let mut reach = Reach::default();
    reach.add_function(program, closure.function);
    if let (Some(linkage), Some(namespace)) = (&program.python, closure.captures.first()) {
        for &slot in &reach.names {
            let name = linkage.names[slot as usize].name.clone();
            variables.push((name, vm.name_to_ship(namespace, slot)));
        }
        // A built-in is unbound in the script, and what was imported is not copied.
        variables.retain(|(_, value)| match value {
            Value::Unit => false,
            Value::Object(object) => !stays_home(vm, object),
            Value::Closure(closure) => line_of(vm, closure).is_some(),
            _ => true,
        });
    }
    while let Some(global) = reach.next_global() {
        let name = program.variable_names.iter().find(|(named, _)| *named == global);
        variables.extend(name.map(|(_, name)| (name.clone(), vm.global(global).clone())));
    }
    variables.retain(|(name, _)| !name.is_empty() && !name.contains('$'));
    variables
}

/// A namespace, a class or a library's singleton. It leads to far more than is shipped.
fn stays_home(vm: &Vm, object: &Object) -> bool {
    if vm.is_python() {
        return object.identity.get() < 0
            || matches!(object.class, kind::NAMESPACE | kind::TYPE | kind::MODULE);
    }
    let class = vm.class(object.class);
    class.module.is_some() && class.is_library
}

/// The first values that a value holds.
fn parts(value: &Value) -> Vec<Value> {
    let first = |items: &[Value]| items.iter().take(MOST_ITEMS).cloned().collect();
    match value {
        Value::Tuple(items) => first(items),
        Value::Array(array) => first(&array.items.borrow()),
        Value::Table(table) => {
            table.iter().take(MOST_ITEMS).flat_map(|it| [it.key, it.value]).collect()
        }
        Value::Closure(closure) => first(&closure.captures),
        Value::Cell(cell) => vec![cell.borrow().clone()],
        Value::Object(object) => first(&object.fields.borrow()),
        _ => Vec::new(),
    }
}

/// The start of the value as the language shows it, or else the name of its class.
fn sketch(vm: &mut Vm, value: &Value) -> String {
    if is_plain(vm, value)
        && let Ok(text) = vm.preview(value, MOST_CHARACTERS)
    {
        let is_unquoted = matches!(value, Value::Str(_)) && !vm.is_python();
        return if is_unquoted { format!("\"{text}\"") } else { text };
    }
    match value {
        Value::Closure(_) => "<function>".into(),
        _ if vm.is_python() => format!("<{}>", vm.type_name(value)),
        Value::Object(object) => {
            format!("<{}>", vm.class(object.class).simple_name().replace("::", "List"))
        }
        Value::Array(_) => "<Array>".into(),
        _ => format!("<{}>", vm.java_class_name(value)),
    }
}

/// Whether showing it runs only library code, and needs no object's identity.
fn is_plain(vm: &mut Vm, value: &Value) -> bool {
    let (mut pending, mut visits) = (VecDeque::from([value.clone()]), 0);
    while let Some(part) = pending.pop_front().filter(|_| visits < MOST_VISITS) {
        visits += 1;
        match &part {
            Value::Closure(_) => return false,
            Value::Object(object) if vm.is_python() && object.class != kind::RANGE => return false,
            Value::Object(object) if !vm.is_python() => {
                let is_shown_plainly = match vm.find_method(object.class, selector::TO_STRING) {
                    Some(Method::Function(id)) => vm.program().functions[id as usize].is_library(),
                    Some(Method::Getter(_)) => true,
                    _ => {
                        // The inner parts of a library's collection are never shown themselves.
                        let class = vm.class(object.class);
                        class.case_fields.is_some() || (class.is_library && visits > 1)
                    }
                };
                if !is_shown_plainly {
                    return false;
                }
            }
            _ => {}
        }
        pending.extend(parts(&part));
    }
    true
}

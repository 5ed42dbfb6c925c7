//! `str.format`: a template whose fields name arguments, as in `"{0.name!r:>8}"`.

use crate::lang::value::{Str, Value};
use crate::lang::vm::{Natives, Outcome, Vm};

pub(super) fn register(natives: &mut Natives) {
    natives.add("builtins.str.format", |vm, args| {
        let (template, positional) = (vm.text(&args[0])?, vm.items_of(&args[1])?);
        Arguments { positional, named: &args[2], used: 0 }.fill(vm, &template).map(Value::from)
    });
    natives.add("builtins.str.format_map", |vm, args| {
        let template = vm.text(&args[0])?;
        Arguments { positional: Vec::new(), named: &args[1], used: 0 }
            .fill(vm, &template)
            .map(Value::from)
    });
}

pub(super) fn format_field(
    vm: &mut Vm,
    value: &Value,
    conversion: &str,
    specification: &str,
) -> Outcome<Str> {
    let converted = match conversion {
        "" => return vm.format(value, specification),
        "s" => vm.python_str(value)?,
        "a" => {
            let escaped = vm.builtin("ascii").and_then(|ascii| vm.call(&ascii, [value.clone()]))?;
            vm.text(&escaped)?
        }
        _ => vm.repr(value)?.into(),
    };
    vm.format(&Value::Str(converted), specification)
}

struct Arguments<'a> {
    positional: Vec<Value>,
    named: &'a Value,
    /// How many fields without a number there have been.
    used: usize,
}

impl Arguments<'_> {
    fn fill(&mut self, vm: &mut Vm, mut template: &str) -> Outcome<String> {
        let mut text = String::new();
        while let Some(at) = template.find(['{', '}']) {
            let (brace, rest) = template[at..].split_at(1);
            text.push_str(&template[..at]);
            if let Some(rest) = rest.strip_prefix(brace) {
                text.push_str(brace);
                template = rest;
                continue;
            }
            let Some(end) = closing_brace(rest).filter(|_| brace == "{") else {
                let message = format!("Single '{brace}' encountered in format string");
                return Err(vm.raise("ValueError", message));
            };
            let (field, specification) = rest[..end].split_once(':').unwrap_or((&rest[..end], ""));
            let (path, conversion) = field.split_once('!').unwrap_or((field, ""));
            let value = self.look_up(vm, path)?;
            let specification = vm.nested(|vm| self.fill(vm, specification))?;
            text.push_str(&format_field(vm, &value, conversion, &specification)?);
            template = &rest[end + 1..];
        }
        Ok(text + template)
    }

    fn look_up(&mut self, vm: &mut Vm, path: &str) -> Outcome<Value> {
        let mut steps = path.split(['.', '[']);
        let name = steps.next().unwrap_or_default();
        let index = if name.is_empty() { Some(self.used) } else { name.parse().ok() };
        self.used += usize::from(name.is_empty());
        let argument = match index {
            None => vm.subscript(self.named, &Value::str(name))?,
            Some(index) => self.positional.get(index).cloned().ok_or_else(|| {
                let message =
                    format!("Replacement index {index} out of range for positional args tuple");
                vm.raise("IndexError", message)
            })?,
        };
        steps.try_fold(argument, |value, step| match step.strip_suffix(']') {
            Some(key) => vm.subscript(&value, &key.parse().map_or(Value::str(key), Value::Long)),
            None => vm.attribute(&value, step),
        })
    }
}

/// A specification may have fields of its own.
fn closing_brace(field: &str) -> Option<usize> {
    let mut depth = 1;
    field.find(|character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        depth == 0
    })
}

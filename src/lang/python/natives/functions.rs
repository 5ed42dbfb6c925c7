//! The built-in functions that apply to any value.

use super::super::bytecode::Operator;
use super::super::plain;
use super::super::runtime::quote;
use crate::lang::value::Value;
use crate::lang::vm::{Natives, Outcome, Vm};
use crate::trace::SourceFiles;

pub(super) fn register(natives: &mut Natives) {
    natives.add("builtins.len", |vm, args| vm.length(&args[0]).map(Value::Long));
    natives.add("builtins.hash", |vm, args| vm.python_hash(&args[0]).map(Value::Long));
    natives.add("builtins.id", |vm, args| Ok(Value::Long(vm.python_id(&args[0]))));
    natives.add("builtins.repr", |vm, args| vm.repr(&args[0]).map(Value::from));
    natives.add("builtins._quote", |vm, args| {
        let mut quoted = String::new();
        quote(&vm.text(&args[0])?, &mut quoted);
        Ok(quoted.into())
    });
    natives.add("builtins.format", |vm, args| {
        let specification = vm.text(&args[1])?;
        vm.format(&args[0], &specification).map(Value::Str)
    });
    natives.add("builtins._iter", |vm, args| vm.iterate(&args[0]));
    natives.add("builtins._advance", |vm, args| {
        Ok(vm.advance(&args[0])?.unwrap_or_else(|| args[1].clone()))
    });
    natives.add("builtins._go_on_as", |vm, args| {
        vm.go_on_as(&args[0]);
        Ok(Value::Null)
    });
    natives.add("builtins.sum", sum);
    natives.add("plain.add", |vm, args| on_plain(vm, Operator::Add, args));
    natives.add("plain.sub", |vm, args| on_plain(vm, Operator::Subtract, args));
    natives.add("plain.mul", |vm, args| on_plain(vm, Operator::Multiply, args));
    natives.add("builtins._sorted", |vm, args| {
        let mut pairs = vm.items_of(&args[1])?.into_iter().zip(vm.items_of(&args[0])?).collect();
        let reverse = vm.truth(&args[2])?;
        vm.python_sort(&mut pairs, reverse)?;
        Ok(Value::array(pairs.into_iter().map(|(_, item)| item).collect()))
    });

    natives.add("_runtime.unsupported", |vm, args| {
        Err(vm.text(&args[0]).map(|it| vm.unsupported(&it))?)
    });
    natives.add("_runtime.format_exception", |vm, args| Ok(vm.format_exception(&args[0]).into()));
    natives.add("_runtime.frames", |vm, _| {
        let program = vm.program();
        let frame = |&(function, next): &(u32, u32)| {
            let function = &program.functions[function as usize];
            let own = function.signature.as_ref().and_then(|it| it.module).unwrap_or_default();
            let own = &program.python.as_ref()?.modules[own as usize];
            let line =
                SourceFiles::line_within_file(function.lines[next.saturating_sub(1) as usize]);
            Some(Value::tuple([
                Value::str(&own.file),
                Value::Long(line.into()),
                Value::str(&function.name),
            ]))
        };
        Ok(Value::array(vm.script_positions().iter().filter_map(frame).collect()))
    });
    natives.add("_runtime.set_recursion_limit", |vm, args| {
        let limit = vm.index(&args[0])?.max(1);
        vm.set_recursion_limit(usize::try_from(limit).unwrap_or(usize::MAX));
        Ok(Value::Null)
    });
}

/// `int.__add__` and its kin, which pass over what a subclass defines.
fn on_plain(vm: &mut Vm, operator: Operator, args: &[Value]) -> Outcome<Value> {
    vm.binary(operator, false, &plain(&args[0]), &plain(&args[1]))
}

fn sum(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let mut total = args[1].clone();
    if matches!(total, Value::Str(_)) {
        return Err(vm.raise("TypeError", "sum() can't sum strings [use ''.join(seq) instead]"));
    }
    vm.for_each(&args[0], |vm, item| {
        total = vm.binary(Operator::Add, false, &total, &item)?;
        Ok(())
    })?;
    Ok(total)
}

//! Cutting one CSV record into fields. A quote counts only at the start of a field.

use crate::lang::value::Value;
use crate::lang::vm::{Natives, Outcome, Vm};

pub(super) fn register(natives: &mut Natives) {
    natives.add("csv._fields", fields);
}

fn fields(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let mut mark = |at: usize| vm.text(&args[at]).map(|text| text.chars().next());
    let (delimiter, quote, escape) = (mark(1)?, mark(2)?, mark(3)?);
    let (skips_space, makes_floats) = (vm.truth(&args[4])?, vm.truth(&args[5])?);
    let record = vm.text(&args[0])?;
    let mut rest = record.trim_end_matches(['\r', '\n']).chars().peekable();
    let (mut fields, mut field, mut has_more) = (Vec::new(), String::new(), rest.peek().is_some());
    while has_more {
        while skips_space && rest.next_if_eq(&' ').is_some() {}
        let was_quoted = rest.next_if(|it| Some(*it) == quote).is_some();
        let mut is_quoted = was_quoted;
        has_more = loop {
            match rest.next() {
                None if is_quoted => return Ok(Value::Null),
                None => break false,
                it if it == escape => field.extend(rest.next()),
                it if it == delimiter && !is_quoted => break true,
                it if it == quote && is_quoted => match rest.next_if(|it| Some(*it) == quote) {
                    Some(doubled) => field.push(doubled),
                    None => is_quoted = false,
                },
                it => field.extend(it),
            }
        };
        fields.push(match makes_floats && !was_quoted && !field.is_empty() {
            true => vm.builtin("float").and_then(|float| vm.call(&float, [Value::str(&field)]))?,
            false => Value::str(&field),
        });
        field.clear();
    }
    Ok(Value::array(fields))
}

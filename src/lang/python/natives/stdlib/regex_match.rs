//! `re.Match`: the groups of one match, and the templates that refer to them.

use std::ops::Range;

use smallvec::SmallVec;

use super::regex::{PatternField, error};
use crate::lang::value::{Measure, Str, Value};
use crate::lang::vm::{Natives, Outcome, Vm};

/// The bytes of a match and of each of its groups.
pub(super) type Groups = SmallVec<[Option<Range<usize>>; 1]>;

pub(super) fn register(natives: &mut Natives) {
    natives.add("re.Match.group", |vm, args| {
        let found = Found::of(vm, &args[0])?;
        let mut group = |key: &Value| Ok(found.text_of(found.group(vm, key)?, &Value::Null));
        match &args[1] {
            Value::Tuple(keys) if keys.len() > 1 => {
                keys.iter().map(group).collect::<Outcome<Vec<_>>>().map(Value::tuple)
            }
            Value::Tuple(keys) if keys.len() == 1 => group(&keys[0]),
            _ => group(&Value::Long(0)),
        }
    });
    natives.add("re.Match.groups", |vm, args| {
        let found = Found::of(vm, &args[0])?;
        Ok(Value::tuple(found.groups.iter().skip(1).map(|it| found.text_of(it.clone(), &args[1]))))
    });
    natives.add("re.Match.span", |vm, args| {
        let found = Found::of(vm, &args[0])?;
        let position = |offset: usize| found.text.place(Measure::Bytes, offset).characters as i64;
        let span = found.group(vm, &args[1])?.map(|it| [it.start, it.end].map(position));
        Ok(Value::tuple(span.unwrap_or([-1, -1]).map(Value::Long)))
    });
    natives.add("re.Match.expand", |vm, args| {
        let (template, mut out) = (vm.text(&args[1])?, String::new());
        Found::of(vm, &args[0])?.expand(vm, &template, &mut out).map(|()| out.into())
    });
}

pub(super) fn new_match(vm: &Vm, pattern: &Value, text: &Value, groups: &Groups) -> Value {
    let offsets = groups.iter().flat_map(|group| match group {
        Some(group) => [group.start, group.end].map(|offset| Value::Long(offset as i64)),
        None => [Value::Null, Value::Null],
    });
    let class = vm.class_named("re.Match").unwrap_or_default();
    vm.new_object(class, [pattern.clone(), text.clone(), Value::tuple(offsets)])
}

pub(super) struct Found {
    pub pattern: Value,
    pub text: Str,
    pub groups: Groups,
}

impl Found {
    fn of(vm: &mut Vm, value: &Value) -> Outcome<Found> {
        let object = vm.object(value)?;
        let (text, offsets) = (vm.text(&object.field(1))?, vm.items_of(&object.field(2))?);
        let group = |pair: &[Value]| {
            let range = pair[0].as_long()? as usize..pair[1].as_long()? as usize;
            // A script can assign to `string`.
            text.get(range.clone()).map(|_| range)
        };
        let groups = offsets.chunks_exact(2).map(group).collect();
        Ok(Found { pattern: object.field(0), text, groups })
    }

    fn text_of(&self, group: Option<Range<usize>>, default: &Value) -> Value {
        group.map_or_else(|| default.clone(), |range| Value::str(&self.text[range]))
    }

    /// By number or by name.
    fn group(&self, vm: &mut Vm, key: &Value) -> Outcome<Option<Range<usize>>> {
        let numbers = vm.object(&self.pattern)?.field(PatternField::GroupNumbers as usize);
        let number = match key {
            Value::Str(_) => vm.dict_get(&numbers, key)?.and_then(|number| number.as_long()),
            _ => key.as_long(),
        };
        let group = number.and_then(|number| self.groups.get(usize::try_from(number).ok()?));
        group.cloned().ok_or_else(|| vm.raise("IndexError", "no such group"))
    }

    /// `\1`, `\g<1>` and `\g<name>` stand for groups.
    pub fn expand(&self, vm: &mut Vm, template: &str, out: &mut String) -> Outcome<()> {
        let mut rest = template;
        while let Some((literal, escape)) = rest.split_once('\\') {
            out.push_str(literal);
            let position = template.chars().count() - escape.chars().count();
            let digits = escape.bytes().take(2).take_while(u8::is_ascii_digit).count();
            let numbered = Some(escape.split_at(digits)).filter(|_| digits > 0);
            let named = escape.strip_prefix("g<").and_then(|it| it.split_once('>'));
            if let Some((name, after)) = named.or(numbered) {
                let number = name.parse::<usize>().ok();
                if number.is_some_and(|number| number >= self.groups.len()) {
                    let message = format!("invalid group reference {name} at position {position}");
                    return Err(error(vm, message));
                }
                let key = number.map_or(Value::str(name), |number| Value::Long(number as i64));
                out.push_str(&self.text[self.group(vm, &key)?.unwrap_or_default()]);
                rest = after;
                continue;
            }
            let letter = escape.chars().next().unwrap_or('\0');
            match "abfnrtv\\".find(letter) {
                Some(at) => out.push(b"\x07\x08\x0c\n\r\t\x0b\\"[at].into()),
                None if letter.is_ascii_alphabetic() || escape.is_empty() => {
                    let what = if escape.is_empty() {
                        "(end of pattern)".into()
                    } else {
                        format!("\\{letter}")
                    };
                    return Err(error(
                        vm,
                        format!("bad escape {what} at position {}", position - 1),
                    ));
                }
                None => out.extend(['\\', letter]),
            }
            rest = &escape[letter.len_utf8()..];
        }
        out.push_str(rest);
        Ok(())
    }
}

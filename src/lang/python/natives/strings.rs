//! The methods of `str` that records go through. Positions count characters, not bytes.

use std::ops::Range;

use super::instance_of;
use crate::lang::value::{Measure, Str, Value, join_strings, joined_length, split_at_ascii};
use crate::lang::vm::{Natives, Outcome, Vm};

pub(super) fn register(natives: &mut Natives) {
    natives.add("builtins._str", |vm, args| {
        let text = vm.python_str(&args[1])?;
        instance_of(vm, &args[0], Value::Str(text))
    });
    natives.add("builtins.str.lower", |vm, args| Ok(vm.text(&args[0])?.to_lowercase().into()));
    natives.add("builtins.str.upper", |vm, args| Ok(vm.text(&args[0])?.to_uppercase().into()));
    natives.add("builtins.str.strip", |vm, args| strip(vm, args, true, true));
    natives.add("builtins.str.lstrip", |vm, args| strip(vm, args, true, false));
    natives.add("builtins.str.rstrip", |vm, args| strip(vm, args, false, true));
    natives.add("builtins.str.split", split);
    natives.add("builtins.str.join", join);
    natives.add("builtins.str.replace", |vm, args| {
        let (text, old, new) = (vm.text(&args[0])?, vm.text(&args[1])?, vm.text(&args[2])?);
        let count = limit(vm, &args[3])?;
        if new.len() > old.len() {
            vm.require_room(text.matches(&*old).take(count).count(), new.len())?;
        }
        Ok(text.replacen(&*old, &new, count).into())
    });
    natives.add("builtins.str.find", |vm, args| position(vm, args, |text, part| text.find(part)));
    natives.add("builtins.str.rfind", |vm, args| position(vm, args, |text, part| text.rfind(part)));
    natives.add("builtins.str.count", |vm, args| {
        let (text, part) = (vm.text(&args[0])?, vm.text(&args[1])?);
        let count = window(vm, &text, args)?.map_or(0, |(_, text)| text.matches(&*part).count());
        Ok(Value::Long(count as i64))
    });
    natives.add("builtins.str.startswith", |vm, args| {
        has_affix(vm, args, |text, it| text.starts_with(it))
    });
    natives.add("builtins.str.endswith", |vm, args| {
        has_affix(vm, args, |text, it| text.ends_with(it))
    });

    natives.add("builtins.str.isalpha", |vm, args| all(vm, args, char::is_alphabetic));
    natives.add("builtins.str.isalnum", |vm, args| all(vm, args, char::is_alphanumeric));
    natives.add("builtins.str.isnumeric", |vm, args| all(vm, args, char::is_numeric));
    natives.add("builtins.str.isdigit", |vm, args| {
        all(vm, args, |it| is_decimal(it) || "¹²³".contains(it))
    });
    natives.add("builtins.str.isdecimal", |vm, args| all(vm, args, is_decimal));
    natives.add("builtins.str.isspace", |vm, args| all(vm, args, is_space));

    natives.add("builtins.ord", |vm, args| {
        match vm.text(&args[0])?.chars().collect::<Vec<_>>()[..] {
            [only] => Ok(Value::Long(u32::from(only).into())),
            ref other => {
                let length = other.len();
                let message =
                    format!("ord() expected a character, but string of length {length} found");
                Err(vm.raise("TypeError", message))
            }
        }
    });
    natives.add("builtins.chr", |vm, args| {
        let character = u32::try_from(vm.index(&args[0])?).ok().and_then(char::from_u32);
        let character =
            character.ok_or_else(|| vm.raise("ValueError", "chr() arg not in range(0x110000)"))?;
        Ok(Value::str(character.encode_utf8(&mut [0; 4])))
    });
    // A `bytes` holds a string with one character for each byte.
    natives.add("builtins._to_utf8", |vm, args| {
        Ok(vm.text(&args[0])?.bytes().map(char::from).collect::<String>().into())
    });
    natives.add("builtins._from_utf8", |vm, args| {
        let bytes: Vec<u8> = vm.text(&args[0])?.chars().map(|it| it as u8).collect();
        Ok(Value::str(&String::from_utf8_lossy(&bytes)))
    });
}

/// A digit of any script. The other numerals, such as `½` and `Ⅳ`, lie in these blocks.
fn is_decimal(character: char) -> bool {
    character.is_numeric() && !matches!(character, '\u{80}'..='\u{ff}' | '\u{2000}'..='\u{33ff}')
}

fn is_space(character: char) -> bool {
    character.is_whitespace() || ('\x1c'..='\x1f').contains(&character)
}

fn all(vm: &mut Vm, args: &[Value], test: fn(char) -> bool) -> Outcome<Value> {
    let text = vm.text(&args[0])?;
    Ok(Value::Bool(!text.is_empty() && text.chars().all(test)))
}

/// A count where any negative number means no limit.
fn limit(vm: &mut Vm, count: &Value) -> Outcome<usize> {
    Ok(usize::try_from(vm.index(count)?).unwrap_or(usize::MAX))
}

fn strip(vm: &mut Vm, args: &[Value], left: bool, right: bool) -> Outcome<Value> {
    let text = vm.text(&args[0])?;
    let unwanted = (!args[1].is_null()).then(|| vm.text(&args[1])).transpose()?;
    let goes = |it: char| unwanted.as_ref().map_or_else(|| is_space(it), |all| all.contains(it));
    let text = if left { text.trim_start_matches(goes) } else { &text };
    Ok(Value::str(if right { text.trim_end_matches(goes) } else { text }))
}

fn split(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let (text, cuts) = (vm.text(&args[0])?, limit(vm, &args[2])?);
    if args[1].is_null() {
        let (mut words, mut rest) = (Vec::new(), text.trim_start_matches(is_space));
        while !rest.is_empty() {
            let cut = rest.split_once(is_space).filter(|_| words.len() < cuts);
            let (word, after) = cut.unwrap_or((rest, ""));
            words.push(Value::str(word));
            rest = after.trim_start_matches(is_space);
        }
        return Ok(Value::array(words));
    }
    let (separator, parts) = (vm.text(&args[1])?, cuts.saturating_add(1));
    Ok(Value::array(match separator.as_bytes() {
        [] => return Err(vm.raise("ValueError", "empty separator")),
        [byte] => split_at_ascii(&text, *byte, parts),
        _ => text.splitn(parts, &*separator).map(Value::str).collect(),
    }))
}

fn join(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let (separator, mut items) = (vm.text(&args[0])?, vm.items_of(&args[1])?);
    for (index, item) in items.iter_mut().enumerate() {
        if !matches!(item, Value::Str(_)) {
            *item = super::super::plain(item);
        }
        if !matches!(item, Value::Str(_)) {
            let message = format!("sequence item {index}: expected str instance, {{}} found");
            return Err(vm.type_error(item, &message));
        }
    }
    let length = joined_length(&items, &separator).unwrap_or_default();
    vm.require_room(length, 1)?;
    let text = join_strings(&items, &separator, length);
    items.into_iter().for_each(Value::discard);
    Ok(text)
}

/// The part between the optional third and fourth arguments, and where it lies.
fn window<'a>(
    vm: &mut Vm,
    text: &'a Str,
    args: &[Value],
) -> Outcome<Option<(Range<i64>, &'a str)>> {
    let length = vm.inherent_length(&args[0])?;
    if args[2].is_null() && args[3].is_null() {
        return Ok(Some((0..length, text)));
    }
    let mut bound = |value: &Value, default: i64| -> Outcome<i64> {
        let at = if value.is_null() { default } else { vm.index(value)? };
        Ok(if at < 0 { (at + length).max(0) } else { at })
    };
    let (start, end) = (bound(&args[2], 0)?, bound(&args[3], length)?.min(length));
    let offset = |at: i64| text.place(Measure::Characters, at as usize).bytes;
    Ok((start <= end).then(|| (start..end, &text[offset(start)..offset(end)])))
}

fn position(vm: &mut Vm, args: &[Value], find: fn(&str, &str) -> Option<usize>) -> Outcome<Value> {
    let (text, part) = (vm.text(&args[0])?, vm.text(&args[1])?);
    let Some((range, text)) = window(vm, &text, args)? else { return Ok(Value::Long(-1)) };
    let Some(found) = find(text, &part) else { return Ok(Value::Long(-1)) };
    // Counting from the nearer end takes no longer than the search did.
    let (before, after) = text.split_at(found);
    Ok(Value::Long(match before.len() <= after.len() {
        true => range.start + before.chars().count() as i64,
        false => range.end - after.chars().count() as i64,
    }))
}

fn has_affix(vm: &mut Vm, args: &[Value], test: fn(&str, &str) -> bool) -> Outcome<Value> {
    let text = vm.text(&args[0])?;
    let Some((_, text)) = window(vm, &text, args)? else { return Ok(Value::Bool(false)) };
    let options = if let Value::Tuple(options) = &args[1] { &options[..] } else { &args[1..2] };
    options
        .iter()
        .try_fold(false, |found, it| Ok(found || test(text, &vm.text(it)?)))
        .map(Value::Bool)
}

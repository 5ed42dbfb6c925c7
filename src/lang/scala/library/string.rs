//! Strings. We store UTF-8, while Java's positions count UTF-16 units; for ASCII the two agree.

use super::{MAX_LENGTH, any, check_length, natural, position};
use crate::lang::jvm::hash::{finish, mix, mix_last};
use crate::lang::value::surrogates::{char_of_unit, encodable, from_utf16, utf16};
use crate::lang::value::{Measure, Str, Value};
use crate::lang::vm::{Natives, Outcome, Vm};

pub fn register(natives: &mut Natives) {
    macro_rules! texts {
        ($($key:literal => |$text:ident| $result:expr,)*) => {$(
            natives.add($key, |vm, args| vm.str(&args[0]).map(|$text| $result));
        )*};
    }
    macro_rules! searches {
        ($($key:literal => $method:ident,)*) => {$(
            natives.add($key, |vm, args| {
                let part = text_of(vm, &args[1])?;
                Ok(Value::Bool(vm.str(&args[0])?.$method(&*part)))
            });
        )*};
    }
    texts! {
        "String.length/0" => |text| Value::Int(text.end().units as i32),
        "String.toCharArray/0" => |text| Value::array(utf16(text).map(Value::Char).collect()),
        "String.getBytes/0" => |text| Value::array(encodable(text).bytes().map(|b| Value::Byte(b as i8)).collect()),
        "String.reverse/0" => |text| text.chars().rev().collect::<String>().into(),
        "String.toLowerCase/0" => |text| text.to_lowercase().into(),
        "String.toUpperCase/0" => |text| text.to_uppercase().into(),
        "String.trim/0" => |text| Value::str(trim(text)),
        "String.$lines/0" => |text| Value::array(text.lines().map(Value::str).collect()),
    }
    searches! {
        "String.contains/1" => contains,
        "String.startsWith/1" => starts_with,
        "String.endsWith/1" => ends_with,
    }
    natives.add("MurmurHash3.stringHash/2", murmur_hash);
    natives.add("String.charAt/1", char_at);
    natives.add("String.substring/2", substring);
    natives.add("String.indexOf/2", index_of);
    natives.add("String.lastIndexOf/2", last_index_of);
    natives.add("String.compareTo/1", any::compare);
    natives.add("String.replace/2", replace);
    natives.add("String.repeat/1", |vm, args| {
        let (text, count) = (vm.str(&args[0])?, natural(vm, &args[1])?);
        check_size(vm, text.len().saturating_mul(count))?;
        Ok(text.repeat(count).into())
    });
    natives.add("String.$areChars/1", |vm, args| {
        Ok(Value::Bool(are_chars(&vm.array(&args[0])?.items.borrow())))
    });
    natives.add("String.$ofChars/1", |vm, args| Ok(of_chars(&vm.array(&args[0])?.items.borrow())));
    natives.add("String.$ofBytes/1", |vm, args| {
        let items = vm.array(&args[0])?.items.borrow();
        let bytes: Vec<u8> = items.iter().filter_map(Value::as_long).map(|n| n as u8).collect();
        Ok(Value::str(&String::from_utf8_lossy(&bytes)))
    });
}

const OUT_OF_BOUNDS: &str = "java.lang.StringIndexOutOfBoundsException";

/// A character takes a quarter of a value's memory at most, so a string may be that much longer.
pub fn check_size(vm: &Vm, bytes: usize) -> Outcome<()> {
    if bytes > 4 * MAX_LENGTH { check_length(vm, bytes).map(drop) } else { Ok(()) }
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(|c| c <= ' ')
}

pub fn are_chars(items: &[Value]) -> bool {
    items.iter().all(|item| matches!(item, Value::Char(_)))
}

pub fn of_chars(items: &[Value]) -> Value {
    from_utf16(items.iter().filter_map(Value::as_long).map(|unit| unit as u16)).into()
}

/// The Java position of a byte offset.
pub fn units_before(text: &Str, offset: usize) -> usize {
    text.place(Measure::Bytes, offset).units
}

/// The byte offset of the first character at or after a Java position.
fn offset_of(text: &Str, index: usize) -> usize {
    let place = text.place(Measure::Units, index);
    text.ceil_char_boundary(place.bytes + usize::from(place.units < index))
}

/// The UTF-16 units from a Java position on.
fn units_from(text: &Str, index: usize) -> impl Iterator<Item = u16> {
    let place = text.place(Measure::Units, index);
    utf16(&text[place.bytes..]).skip(index - place.units)
}

/// A string, or a character given as a Char or as its code.
fn text_of(vm: &mut Vm, part: &Value) -> Outcome<Str> {
    match part.as_long() {
        Some(code) => {
            let c = char::from_u32(code as u32).unwrap_or_else(|| char_of_unit(code as u16));
            Ok(Str::new(c.encode_utf8(&mut [0; 4])))
        }
        None => vm.str(part).cloned(),
    }
}

fn char_at(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let (text, index) = (vm.str(&args[0])?, vm.int(&args[1])?);
    let unit = match text.is_ascii() {
        true => text.as_bytes().get(index as usize).map(|&byte| byte.into()),
        false => units_from(text, index as usize).next(),
    };
    let message = || format!("String index out of range: {index}");
    unit.map(Value::Char).ok_or_else(|| vm.throw(OUT_OF_BOUNDS, message()))
}

fn substring(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let (text, from, until) = (vm.str(&args[0])?, vm.int(&args[1])?, vm.int(&args[2])?);
    let length = text.end().units;
    if from < 0 || from > until || until as usize > length {
        return Err(vm.throw(OUT_OF_BOUNDS, format!("begin {from}, end {until}, length {length}")));
    }
    let (from, until) = (from as usize, until as usize);
    Ok(match text.is_ascii() {
        true => Value::str(&text[from..until]),
        false => from_utf16(units_from(text, from).take(until - from)).into(),
    })
}

fn index_of(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let (text, part) = (vm.str(&args[0])?, text_of(vm, &args[1])?);
    let from = offset_of(text, natural(vm, &args[2])?);
    Ok(position(text[from..].find(&*part).map(|offset| units_before(text, from + offset))))
}

fn last_index_of(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let (text, part, from) = (vm.str(&args[0])?, text_of(vm, &args[1])?, vm.int(&args[2])?);
    let end = text.floor_char_boundary(offset_of(text, from.max(0) as usize) + part.len());
    let found = text[..end].rfind(&*part).filter(|_| from >= 0);
    Ok(position(found.map(|offset| units_before(text, offset))))
}

fn replace(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let (text, part, replacement) =
        (vm.str(&args[0])?, text_of(vm, &args[1])?, text_of(vm, &args[2])?);
    check_size(vm, text.matches(&*part).count().saturating_mul(replacement.len()))?;
    Ok(text.replace(&*part, &replacement).into())
}

/// Mixes in two units at a time.
fn murmur_hash(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let units: Vec<i32> = utf16(vm.str(&args[0])?).map(i32::from).collect();
    let hash = units.chunks(2).fold(vm.int(&args[1])?, |hash, chunk| match *chunk {
        [high, low] => mix(hash, high << 16 | low),
        _ => mix_last(hash, chunk[0]),
    });
    Ok(Value::Int(finish(hash, units.len() as i32)))
}

//! Reading JSON as Python does: integers of any size, `NaN`, and its own words for each fault.

use std::fmt::Write;

use crate::lang::python::{from_big, new_dict};
use crate::lang::value::Value;
use crate::lang::vm::{Interrupt, Natives, Outcome, Vm};

pub(super) fn register(natives: &mut Natives) {
    natives.add("json._parse", |vm, args| {
        let [error, on_dict, on_pairs, on_float] = [1, 2, 3, 4].map(|at| &args[at]);
        let text = vm.text(&args[0])?;
        let mut parser = Parser { text: &text, rest: &text, error, on_dict, on_pairs, on_float };
        if text.starts_with('\u{feff}') {
            return Err(parser.fault(vm, "Unexpected UTF-8 BOM (decode using utf-8-sig)"));
        }
        let value = parser.value(vm)?;
        if parser.skip("") && parser.rest.is_empty() {
            Ok(value)
        } else {
            Err(parser.fault(vm, "Extra data"))
        }
    });
    natives.add("json._quote", |vm, args| {
        let quoted = serde_json::Value::from(&*vm.text(&args[0])?).to_string();
        if quoted.is_ascii() || !vm.truth(&args[1])? {
            return Ok(quoted.into());
        }
        let mut ascii = String::new();
        for unit in quoted.encode_utf16() {
            let _ = match u8::try_from(unit) {
                Ok(byte @ ..0x80) => ascii.write_char(byte.into()),
                _ => write!(ascii, "\\u{unit:04x}"),
            };
        }
        Ok(ascii.into())
    });
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    /// The class `JSONDecodeError`, and the hooks of `loads`.
    error: &'a Value,
    on_dict: &'a Value,
    on_pairs: &'a Value,
    on_float: &'a Value,
}

impl Parser<'_> {
    fn fault(&self, vm: &mut Vm, message: &str) -> Interrupt {
        let position = self.text.chars().count() - self.rest.chars().count();
        let arguments = [Value::str(message), Value::str(self.text), Value::Long(position as i64)];
        vm.call_with(self.error, &arguments).map_or_else(|it| it, |error| vm.raise_value(&error))
    }

    /// Skips white space in any case.
    fn skip(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start_matches([' ', '\t', '\n', '\r']);
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, vm: &mut Vm, token: &str) -> Outcome<()> {
        if self.skip(token) {
            Ok(())
        } else {
            Err(self.fault(vm, &format!("Expecting '{token}' delimiter")))
        }
    }

    fn value(&mut self, vm: &mut Vm) -> Outcome<Value> {
        self.skip("");
        Ok(match self.rest.as_bytes().first() {
            Some(b'"') => self.string(vm)?,
            Some(b'{') => vm.nested(|vm| self.object(vm))?,
            Some(b'[') => Value::array(vm.nested(|vm| self.items(vm, "]", Parser::value))?),
            _ if let Some(number) = self.number(vm)? => number,
            _ if self.skip("null") => Value::Null,
            _ if self.skip("true") => Value::Bool(true),
            _ if self.skip("false") => Value::Bool(false),
            _ if self.skip("NaN") => Value::Double(f64::NAN),
            _ if self.skip("Infinity") => Value::Double(f64::INFINITY),
            _ if self.skip("-Infinity") => Value::Double(f64::NEG_INFINITY),
            _ => return Err(self.fault(vm, "Expecting value")),
        })
    }

    fn items<T>(
        &mut self,
        vm: &mut Vm,
        close: &str,
        item: fn(&mut Self, &mut Vm) -> Outcome<T>,
    ) -> Outcome<Vec<T>> {
        self.rest = &self.rest[1..];
        let mut items = Vec::new();
        while !self.skip(close) {
            if !items.is_empty() {
                self.expect(vm, ",")?;
            }
            items.push(item(self, vm)?);
        }
        Ok(items)
    }

    fn object(&mut self, vm: &mut Vm) -> Outcome<Value> {
        let members = self.items(vm, "}", |this, vm| {
            if !(this.skip("") && this.rest.starts_with('"')) {
                return Err(this.fault(vm, "Expecting property name enclosed in double quotes"));
            }
            let name = this.string(vm)?;
            this.expect(vm, ":")?;
            Ok((name, this.value(vm)?))
        })?;
        if !self.on_pairs.is_null() {
            let pairs = members.into_iter().map(|(name, value)| Value::pair(name, value));
            return vm.call(self.on_pairs, [Value::array(pairs.collect())]);
        }
        let dict = new_dict();
        members.into_iter().try_for_each(|(name, value)| vm.dict_set(&dict, name, value))?;
        if self.on_dict.is_null() { Ok(dict) } else { vm.call(self.on_dict, [dict]) }
    }

    fn string(&mut self, vm: &mut Vm) -> Outcome<Value> {
        let (literal, mut end, mut has_escapes) = (self.rest, 1, false);
        loop {
            let complaint = match &literal.as_bytes()[end..] {
                [b'"', ..] => break,
                [] | [b'\\'] => return Err(self.fault(vm, "Unterminated string starting at")),
                [..0x20, ..] => "Invalid control character at",
                [b'\\', letter, ..] if !br#""\/bfnrtu"#.contains(letter) => "Invalid \\escape",
                [first, ..] => {
                    has_escapes |= *first == b'\\';
                    end += 1 + usize::from(*first == b'\\');
                    continue;
                }
            };
            self.rest = &literal[end..];
            return Err(self.fault(vm, complaint));
        }
        let value = match has_escapes {
            false => Value::str(&literal[1..end]),
            true => serde_json::from_str::<String>(&literal[..=end])
                .map_err(|_| self.fault(vm, "Invalid \\uXXXX escape"))?
                .into(),
        };
        self.rest = &literal[end + 1..];
        Ok(value)
    }

    fn number(&mut self, vm: &mut Vm) -> Outcome<Option<Value>> {
        fn after_digits(text: &str) -> Option<&str> {
            let rest = text.trim_start_matches(|it: char| it.is_ascii_digit());
            (rest.len() < text.len()).then_some(rest)
        }
        let unsigned = self.rest.strip_prefix('-').unwrap_or(self.rest);
        let Some(after_whole) = unsigned.strip_prefix('0').or_else(|| after_digits(unsigned))
        else {
            return Ok(None);
        };
        let rest = after_whole.strip_prefix('.').and_then(after_digits).unwrap_or(after_whole);
        let exponent =
            rest.strip_prefix(['e', 'E']).map(|it| it.strip_prefix(['+', '-']).unwrap_or(it));
        let rest = exponent.and_then(after_digits).unwrap_or(rest);
        let literal = &self.rest[..self.rest.len() - rest.len()];
        self.rest = rest;
        Ok(match rest.len() == after_whole.len() {
            true => {
                literal.parse().map(Value::Long).ok().or_else(|| literal.parse().ok().map(from_big))
            }
            false if self.on_float.is_null() => literal.parse().ok().map(Value::Double),
            false => Some(vm.call(self.on_float, [Value::str(literal)])?),
        })
    }
}

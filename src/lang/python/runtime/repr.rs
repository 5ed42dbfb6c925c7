//! `repr` and `str`.

use std::fmt::Write;
use std::slice;

use super::{Number, TypeField, of_kind, plain};
use crate::lang::python::bytecode::kind;
use crate::lang::value::{Str, Table, TableKind, Value};
use crate::lang::vm::{Outcome, Vm};

/// Text that stops growing once it is long enough.
struct Page {
    text: String,
    limit: usize,
}

impl Vm {
    pub fn repr(&mut self, value: &Value) -> Outcome<String> {
        let mut page = Page { text: String::new(), limit: usize::MAX };
        self.write_repr(value, &mut page).map(|()| page.text)
    }

    /// For the picture. What has a `__preview__` method is shown by that, so that the values of a
    /// `groupByKey` can be seen where `repr` would only give an address.
    pub(in crate::lang) fn short_repr(
        &mut self,
        value: &Value,
        characters: usize,
    ) -> Outcome<String> {
        const MAX_BYTES_PER_CHARACTER: usize = 4;
        let mut page = Page { text: String::new(), limit: characters * MAX_BYTES_PER_CHARACTER };
        self.write_repr(value, &mut page).map(|()| page.text)
    }

    #[inline]
    pub fn python_str(&mut self, value: &Value) -> Outcome<Str> {
        match value {
            Value::Long(n) => Ok(Str::of_number(*n)),
            _ => self.str_of_any(value),
        }
    }

    #[inline(never)]
    fn str_of_any(&mut self, value: &Value) -> Outcome<Str> {
        if let Some(text) = self.call_special("__str__", slice::from_ref(value))? {
            return self.text(&text);
        }
        match plain(value) {
            Value::Str(text) => Ok(text),
            _ => self.repr(value).map(Str::from),
        }
    }

    pub(in crate::lang::python) fn inherent_repr(&mut self, value: &Value) -> Outcome<String> {
        let mut page = Page { text: String::new(), limit: usize::MAX };
        self.write_plain(&plain(value), &mut page).map(|()| page.text)
    }

    fn write_repr(&mut self, value: &Value, page: &mut Page) -> Outcome<()> {
        let arguments = slice::from_ref(value);
        if page.limit != usize::MAX
            && let Some(stand_in) = self.call_special("__preview__", arguments)?
        {
            return self.write_plain(&stand_in, page);
        }
        match self.call_special("__repr__", arguments)? {
            Some(text) => page.text.push_str(&self.text(&text)?),
            None => self.write_plain(&plain(value), page)?,
        }
        self.require_room(page.text.len(), 1)
    }

    fn write_plain(&mut self, value: &Value, page: &mut Page) -> Outcome<()> {
        let text = &mut page.text;
        match value {
            Value::Bool(truth) => text.push_str(if *truth { "True" } else { "False" }),
            Value::Str(content) => quote(&content[..content.ceil_char_boundary(page.limit)], text),
            Value::Tuple(items) => {
                let brackets = ["(", if items.len() == 1 { ",)" } else { ")" }];
                self.write_items(value, brackets, items.iter().map(|it| (None, it.clone())), page)?;
            }
            Value::Array(list) => {
                let items = (0..).map_while(|at| list.items.borrow().get(at).cloned());
                self.write_items(value, ["[", "]"], items.map(|it| (None, it)), page)?;
            }
            Value::Table(table) => self.write_table(value, table, page)?,
            Value::Closure(_) | Value::Object(_) => text.push_str(&self.describe(value)?),
            _ => match Number::of(value) {
                Some(Number::Int(n)) => text.push_str(itoa::Buffer::new().format(n)),
                Some(Number::Big(n)) => text.push_str(&n.to_string()),
                Some(Number::Float(x)) => text.push_str(&float_repr(x)),
                None => text.push_str("None"),
            },
        }
        Ok(())
    }

    fn write_table(&mut self, value: &Value, table: &Table, page: &mut Page) -> Outcome<()> {
        let brackets = match (table.kind, table.len()) {
            (TableKind::Set, 0) => ["set(", ")"],
            (TableKind::FrozenSet, 0) => ["frozenset(", ")"],
            (TableKind::FrozenSet, _) => ["frozenset({", "})"],
            _ => ["{", "}"],
        };
        let items = table.iter().map(|entry| match table.kind {
            TableKind::Dict => (Some(entry.key), entry.value),
            _ => (None, entry.key),
        });
        self.write_items(value, brackets, items, page)
    }

    fn write_items(
        &mut self,
        container: &Value,
        [open, close]: [&str; 2],
        items: impl Iterator<Item = (Option<Value>, Value)>,
        page: &mut Page,
    ) -> Outcome<()> {
        let address = container.address().unwrap_or_default();
        if self.python.showing.contains(&address) {
            page.text.extend([open, "...", close]);
            return Ok(());
        }
        page.text.push_str(open);
        self.python.showing.push(address);
        let outcome = self.nested(|vm| {
            for (index, (key, item)) in items.enumerate() {
                if page.text.len() > page.limit {
                    break;
                }
                page.text.push_str(if index == 0 { "" } else { ", " });
                if let Some(key) = key {
                    vm.write_repr(&key, page)?;
                    page.text.push_str(": ");
                }
                vm.write_repr(&item, page)?;
            }
            Ok(())
        });
        self.python.showing.pop();
        page.text.push_str(close);
        outcome
    }

    /// What stands between angle brackets.
    fn describe(&mut self, value: &Value) -> Outcome<String> {
        if of_kind(value, kind::TYPE).is_some() {
            return Ok(format!("<class '{}'>", self.full_name(value)));
        }
        let address = self.python_id(value);
        let what = match (self.signature(value), self.generator_function(value)) {
            (Some(it), _) if it.native.is_some() => {
                return Ok(format!("<built-in function {}>", it.qualified_name));
            }
            (Some(signature), _) => format!("function {}", signature.qualified_name),
            (_, Some(function)) if !function.is_library() => {
                format!("generator object {}", function.name)
            }
            (_, Some(_)) => format!("{} object", self.type_name(value)),
            _ => self.type_of(value).map(|class| format!("{} object", self.full_name(&class)))?,
        };
        Ok(format!("<{what} at {address:#x}>"))
    }

    /// A class's name, after that of its module unless it is built in.
    pub(super) fn full_name(&mut self, class: &Value) -> String {
        let name = TypeField::name(class);
        match self.class_attribute(class, "__module__") {
            Some(Value::Str(module)) if &*module != "builtins" => {
                format!("{}.{}", &*module, &*name)
            }
            _ => name.to_string(),
        }
    }

    /// A string argument.
    #[inline]
    pub fn text(&mut self, value: &Value) -> Outcome<Str> {
        match plain(value) {
            Value::Str(text) => Ok(text),
            _ => Err(self.type_error(value, "must be str, not {}")),
        }
    }
}

pub fn quote(content: &str, out: &mut String) {
    let mark = if content.contains('\'') && !content.contains('"') { '"' } else { '\'' };
    out.push(mark);
    for character in content.chars() {
        let _ = match (character, u32::from(character)) {
            ('\n', _) => write!(out, "\\n"),
            ('\r', _) => write!(out, "\\r"),
            ('\t', _) => write!(out, "\\t"),
            _ if character == mark || character == '\\' => write!(out, "\\{character}"),
            _ if is_printable(character) => out.write_char(character),
            (_, code @ ..0x100) => write!(out, "\\x{code:02x}"),
            (_, code @ ..0x1_0000) => write!(out, "\\u{code:04x}"),
            (_, code) => write!(out, "\\U{code:08x}"),
        };
    }
    out.push(mark);
}

/// Rust escapes the same characters as Python, and at the start of a string also an accent.
fn is_printable(character: char) -> bool {
    matches!(character, ' '..='~')
        || character.escape_debug().len() == 1
        || String::from_iter([' ', character]).escape_debug().count() == 2
}

/// The fewest digits that read back as the same number.
pub(super) fn float_repr(x: f64) -> String {
    if !x.is_finite() {
        return x.to_string().to_lowercase();
    }
    if x == 0.0 || (1e-4..1e16).contains(&x.abs()) {
        let digits = x.to_string();
        return if digits.contains('.') { digits } else { digits + ".0" };
    }
    signed_exponent(&format!("{x:e}"))
}

/// Rust writes `1e5` where Python writes `1e+05`.
pub(super) fn signed_exponent(scientific: &str) -> String {
    let (digits, exponent) = scientific.split_once('e').unwrap_or((scientific, "0"));
    format!("{digits}e{:+03}", exponent.parse::<i32>().unwrap_or_default())
}

//! `toString`, and the more telling form that spark-shell echoes.

use std::fmt::LowerExp;

use crate::lang::bytecode::selector;
use crate::lang::value::surrogates::{char_of_unit, encodable};
use crate::lang::value::{Array, Value};
use crate::lang::vm::{Outcome, Vm};

impl Vm {
    pub fn display(&mut self, value: &Value) -> Outcome<String> {
        let mut text = String::new();
        self.write_string(value, &mut text)?;
        Ok(text)
    }

    /// Appends `value.toString`.
    pub fn write_string(&mut self, value: &Value, out: &mut String) -> Outcome<()> {
        match value {
            Value::Str(text) => {
                out.push_str(text);
                Ok(())
            }
            Value::Object(object) if self.overrides(object, selector::TO_STRING) => {
                let text = self.invoke(value, selector::TO_STRING, [])?;
                self.write_default_string(&text, out)
            }
            _ => self.write_default_string(value, out),
        }
    }

    /// Appends `toString` as it is when no class overrides it.
    pub fn write_default_string(&mut self, value: &Value, out: &mut String) -> Outcome<()> {
        match value {
            Value::Unit => out.push_str("()"),
            Value::Null => out.push_str("null"),
            Value::Bool(truth) => out.push_str(if *truth { "true" } else { "false" }),
            Value::Char(unit) => out.push(char_of_unit(*unit)),
            Value::Byte(_) | Value::Short(_) | Value::Int(_) | Value::Long(_) => {
                out.push_str(itoa::Buffer::new().format(value.as_long().unwrap_or_default()));
            }
            Value::Float(x) => write_floating(*x, out),
            Value::Double(x) => write_floating(*x, out),
            Value::BigInt(n) => out.push_str(&n.to_string()),
            Value::Str(text) => out.push_str(text),
            Value::Tuple(items) => self.write_list(items, ",", out, Vm::write_string)?,
            Value::Object(object) if let Some(elements) = self.case_elements(object) => {
                let class = self.class(object.class);
                out.push_str(class.simple_name());
                if class.module.is_none() {
                    self.write_list(&elements, ",", out, Vm::write_string)?;
                }
            }
            _ => {
                let hash = self.hash_code(value)?;
                out.push_str(&format!("{}@{hash:x}", self.java_class_name(value)));
            }
        }
        Ok(())
    }

    /// At most `limit` characters about a value. Unlike `toString`, it looks inside arrays.
    pub fn preview(&mut self, value: &Value, limit: usize) -> Outcome<String> {
        let mut text = String::new();
        if self.is_python() {
            text = self.short_repr(value, limit)?;
        } else {
            self.write_preview(value, limit, &mut text)?;
            text = encodable(&text).into_owned();
        }
        if let Some((end, _)) = text.char_indices().nth(limit) {
            text.replace_range(end.., "...");
        }
        Ok(text)
    }

    fn write_preview(&mut self, value: &Value, limit: usize, out: &mut String) -> Outcome<()> {
        const MAX_BYTES_PER_CHARACTER: usize = 4;
        if out.len() > limit * MAX_BYTES_PER_CHARACTER {
            return Ok(());
        }
        let item = |vm: &mut Vm, item: &Value, out: &mut String| vm.write_preview(item, limit, out);
        match value {
            Value::Tuple(items) => self.write_list(items, ",", out, item),
            Value::Array(array) => {
                out.push_str("Array");
                self.write_elements_preview(array, limit, out)
            }
            Value::Object(object) if self.overrides(object, selector::PREVIEW) => {
                let text = self.invoke(value, selector::PREVIEW, [Value::Int(limit as i32)])?;
                self.write_string(&text, out)
            }
            _ => self.write_string(value, out),
        }
    }

    /// The part of a collection's preview that is in brackets.
    pub fn write_elements_preview(
        &mut self,
        array: &Array,
        limit: usize,
        out: &mut String,
    ) -> Outcome<()> {
        let items: Vec<Value> = array.items.borrow().iter().take(limit).cloned().collect();
        self.write_list(&items, ", ", out, |vm, item, out| vm.write_preview(item, limit, out))
    }

    fn write_list(
        &mut self,
        items: &[Value],
        separator: &str,
        out: &mut String,
        write: impl Fn(&mut Vm, &Value, &mut String) -> Outcome<()>,
    ) -> Outcome<()> {
        out.push('(');
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                out.push_str(separator);
            }
            self.nested(|vm| write(vm, item, out))?;
        }
        out.push(')');
        Ok(())
    }

    /// `getClass.getName` of the boxed value.
    pub fn java_class_name(&self, value: &Value) -> String {
        let name = match value {
            Value::Unit => "scala.runtime.BoxedUnit",
            Value::Null => "null",
            Value::Bool(_) => "java.lang.Boolean",
            Value::Char(_) => "java.lang.Character",
            Value::Byte(_) => "java.lang.Byte",
            Value::Short(_) => "java.lang.Short",
            Value::Int(_) => "java.lang.Integer",
            Value::Long(_) => "java.lang.Long",
            Value::Float(_) => "java.lang.Float",
            Value::Double(_) => "java.lang.Double",
            Value::BigInt(_) => "scala.math.BigInt",
            Value::Str(_) => "java.lang.String",
            Value::Tuple(items) => return format!("scala.Tuple{}", items.len()),
            Value::Object(object) => &self.class(object.class).name,
            Value::Table(_) => "java.util.HashMap",
            Value::Closure(_) | Value::Cell(_) => "$Lambda",
            // An array does not know its element type, so its first element speaks for it.
            Value::Array(array) => match array.items.borrow().first() {
                Some(Value::Bool(_)) => "[Z",
                Some(Value::Char(_)) => "[C",
                Some(Value::Byte(_)) => "[B",
                Some(Value::Short(_)) => "[S",
                Some(Value::Int(_)) => "[I",
                Some(Value::Long(_)) => "[J",
                Some(Value::Float(_)) => "[F",
                Some(Value::Double(_)) => "[D",
                None | Some(Value::Null | Value::Array(_)) => "[Ljava.lang.Object;",
                Some(first) => return format!("[L{};", self.java_class_name(first)),
            },
        };
        name.to_owned()
    }
}

/// The shortest digits that read back as `x`: plain from 0.001 up to 10^7, else like `1.0E7`.
pub fn write_floating<F: Into<f64> + Copy + LowerExp + ToString>(x: F, out: &mut String) {
    let wide: f64 = x.into();
    if !wide.is_finite() {
        let sign = if wide < 0.0 { "-" } else { "" };
        out.push_str(sign);
        return out.push_str(if wide.is_nan() { "NaN" } else { "Infinity" });
    }
    let plain = wide == 0.0 || (1e-3..1e7).contains(&wide.abs());
    let text = if plain { x.to_string() } else { format!("{x:e}") };
    // Java gives at least two digits, which matters for the smallest numbers: 4.9E-324.
    let text = if plain || text.contains('.') { text } else { format!("{x:.1e}") };
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, ""));
    out.push_str(digits);
    if !digits.contains('.') {
        out.push_str(".0");
    }
    if !plain {
        out.push('E');
        out.push_str(exponent);
    }
}

//! Values to bytes.

use rustc_hash::FxHashMap;

use super::reach::Reach;
use super::tag;
use crate::lang::bytecode::Global;
use crate::lang::value::{Object, Value};
use crate::lang::vm::{Outcome, Vm};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Purpose {
    /// Records and results. Their classes must be `Serializable`.
    #[default]
    Data,
    /// Like data, and the state of the learner's serializable singleton objects goes along.
    Closure,
    /// Cached blocks, which Spark may keep unserialized, so any class will do.
    Storage,
}

#[derive(Default)]
pub struct Encoder {
    pub bytes: Vec<u8>,
    purpose: Purpose,
    announced: Vec<Value>,
    filled: usize,
    positions: FxHashMap<*const (), usize>,
    reach: Reach,
}

impl Encoder {
    pub fn new(purpose: Purpose) -> Encoder {
        Encoder { purpose, ..Encoder::default() }
    }

    /// The bytes of one value.
    pub fn encode(vm: &mut Vm, purpose: Purpose, value: &Value) -> Outcome<Vec<u8>> {
        let mut encoder = Encoder::new(purpose);
        encoder.write(vm, value)?;
        Ok(encoder.bytes)
    }

    /// Appends one root value. Sharing is kept within a root, not between roots.
    #[inline]
    pub fn write(&mut self, vm: &mut Vm, value: &Value) -> Outcome<()> {
        self.write_value(vm, value)?;
        if !self.announced.is_empty() {
            self.fill(vm)?;
            self.announced.clear();
            self.positions.clear();
            self.filled = 0;
        }
        Ok(())
    }

    /// Closures, with the top-level variables that their code can reach, for `Decoder::ship_in`.
    /// Also gives every object that went along.
    pub fn ship_out(vm: &mut Vm, closures: &Value) -> Outcome<(Vec<u8>, Vec<Value>)> {
        let mut encoder = Encoder::new(Purpose::Closure);
        encoder.write_value(vm, closures)?;
        encoder.fill(vm)?;
        while let Some(global) = encoder.reach.next_global() {
            let value = vm.global(global).clone();
            let is_variable = matches!(vm.program().globals[global as usize], Global::Variable);
            if is_variable || matches!(&value, Value::Object(module) if has_state(vm, module)) {
                encoder.write_tagged(tag::GLOBAL, global.into());
                encoder.write_value(vm, &value)?;
                encoder.fill(vm)?;
            }
        }
        Ok((encoder.bytes, encoder.announced))
    }

    fn write_value(&mut self, vm: &mut Vm, value: &Value) -> Outcome<()> {
        match value {
            Value::Unit => self.bytes.push(tag::UNIT),
            Value::Null => self.bytes.push(tag::NULL),
            Value::Bool(truth) => self.bytes.push(if *truth { tag::TRUE } else { tag::FALSE }),
            Value::Char(unit) => self.write_tagged(tag::CHAR, (*unit).into()),
            Value::Byte(n) => self.write_tagged(tag::BYTE, (*n).into()),
            Value::Short(n) => self.write_tagged(tag::SHORT, (*n).into()),
            Value::Int(n) => self.write_tagged(tag::INT, (*n).into()),
            Value::Long(n) => self.write_tagged(tag::LONG, *n),
            // Processors differ in the bits that they give a NaN.
            Value::Float(x) => {
                self.bytes.push(tag::FLOAT);
                self.bytes.extend((if x.is_nan() { f32::NAN } else { *x }).to_le_bytes());
            }
            Value::Double(x) => {
                self.bytes.push(tag::DOUBLE);
                self.bytes.extend((if x.is_nan() { f64::NAN } else { *x }).to_le_bytes());
            }
            Value::BigInt(n) => self.write_bytes(tag::BIG_INT, &n.to_signed_bytes_le()),
            Value::Str(text) => self.write_bytes(tag::STR, text.as_bytes()),
            Value::Tuple(items) => {
                self.bytes.push(tag::TUPLE);
                self.write_items(vm, items)?;
            }
            Value::Closure(closure) => {
                if self.purpose == Purpose::Closure {
                    self.reach.add_function(vm.program(), closure.function);
                }
                self.write_tagged(tag::CLOSURE, closure.function.into());
                self.write_items(vm, &closure.captures)?;
            }
            Value::Array(_) => self.announce(value, tag::ARRAY, 0),
            Value::Cell(_) => self.announce(value, tag::CELL, 0),
            Value::Object(object) => self.write_object(vm, value, object)?,
        }
        Ok(())
    }

    fn write_object(&mut self, vm: &mut Vm, value: &Value, object: &Object) -> Outcome<()> {
        let class = vm.class(object.class);
        let shipping = self.purpose == Purpose::Closure;
        if shipping {
            self.reach.add_class(vm.program(), object.class);
        }
        match class.module {
            Some(_) if shipping && has_state(vm, object) => {
                self.announce(value, tag::MODULE_WITH_STATE, object.class);
            }
            Some(global) => self.write_tagged(tag::MODULE, global.into()),
            None if class.serializable || self.purpose == Purpose::Storage => {
                self.announce(value, tag::OBJECT, object.class);
            }
            None => return Err(vm.throw("java.io.NotSerializableException", class.name.clone())),
        }
        Ok(())
    }

    fn announce(&mut self, value: &Value, tag: u8, class: u32) {
        let next = self.announced.len();
        let position = value.address().map_or(next, |at| *self.positions.entry(at).or_insert(next));
        if position == next {
            self.announced.push(value.clone());
            self.write_tagged(tag, class.into());
        } else {
            self.write_tagged(tag::EARLIER, position as i64);
        }
    }

    /// Writes the contents of everything announced, which may announce more.
    fn fill(&mut self, vm: &mut Vm) -> Outcome<()> {
        while let Some(value) = self.announced.get(self.filled).cloned() {
            self.filled += 1;
            match &value {
                Value::Array(array) => self.write_items(vm, &array.items.borrow())?,
                Value::Cell(cell) => self.write_value(vm, &cell.borrow())?,
                Value::Object(object) => {
                    for (slot, field) in (0..).zip(object.fields.borrow().iter()) {
                        let transient = vm.class(object.class).transient.contains(&slot);
                        self.write_value(vm, if transient { &Value::Null } else { field })?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn write_items(&mut self, vm: &mut Vm, items: &[Value]) -> Outcome<()> {
        self.write_number(items.len() as i64);
        vm.nested(|vm| items.iter().try_for_each(|item| self.write_value(vm, item)))
    }

    fn write_bytes(&mut self, tag: u8, bytes: &[u8]) {
        self.write_tagged(tag, bytes.len() as i64);
        self.bytes.extend_from_slice(bytes);
    }

    #[inline]
    fn write_tagged(&mut self, tag: u8, number: i64) {
        self.bytes.push(tag);
        self.write_number(number);
    }

    /// Seven bits a byte, with the sign in the lowest bit, so that small numbers are short.
    #[inline]
    fn write_number(&mut self, number: i64) {
        let mut rest = ((number << 1) ^ (number >> 63)) as u64;
        while rest >= 0x80 {
            self.bytes.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        self.bytes.push(rest as u8);
    }
}

/// spark-shell ships the learner's serializable objects with a closure. Any other singleton is
/// made anew on each executor, and lives there from task to task.
fn has_state(vm: &Vm, module: &Object) -> bool {
    let class = vm.class(module.class);
    class.serializable && !class.is_library
}

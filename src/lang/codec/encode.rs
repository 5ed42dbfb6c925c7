//! Values to bytes.

use rustc_hash::FxHashMap;

use super::reach::Reach;
use super::tag;
use crate::lang::bytecode::{Global, selector};
use crate::lang::python::Pickling;
use crate::lang::value::{Object, TableKind, Value};
use crate::lang::vm::{Outcome, Vm};
use crate::trace::ErrorKind;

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
    /// The positions of Python namespaces, each with how many of the reached names it has written.
    namespaces: Vec<(usize, usize)>,
    classes_sent: Vec<i64>,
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
        self.end_root(vm)
    }

    /// `write` of a pair whose second half is the tuple of `items`, without making either.
    #[inline]
    pub fn write_keyed_tuple(
        &mut self,
        vm: &mut Vm,
        key: Value,
        items: impl ExactSizeIterator<Item = Value>,
    ) -> Outcome<()> {
        self.bytes.extend([tag::TUPLE, tag::TWO_ITEMS]);
        self.write_item(vm, &key)?;
        key.discard();
        self.write_tagged(tag::TUPLE, items.len() as i64);
        for item in items {
            self.write_item(vm, &item)?;
            item.discard();
        }
        self.end_root(vm)
    }

    #[inline(always)]
    fn end_root(&mut self, vm: &mut Vm) -> Outcome<()> {
        if !self.announced.is_empty() {
            self.fill(vm)?;
            self.announced.clear();
            self.positions.clear();
            self.filled = 0;
            if !self.namespaces.is_empty() {
                (self.namespaces, self.reach) = Default::default();
            }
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
            Value::Closure(_) | Value::Object(_) if let Some(path) = vm.import_path(value) => {
                self.write_bytes(tag::IMPORTED, path.as_bytes());
            }
            Value::Closure(closure) => {
                if self.purpose == Purpose::Closure || vm.is_python() {
                    self.reach.add_function(vm.program(), closure.function);
                }
                self.write_tagged(tag::CLOSURE, closure.function.into());
                self.write_items(vm, &closure.captures)?;
            }
            Value::Array(_) => self.announce(value, tag::ARRAY, 0),
            Value::Cell(_) => self.announce(value, tag::CELL, 0),
            Value::Table(table) => self.announce(value, tag::TABLE, table.kind as u32),
            Value::Object(object) if vm.is_python() => {
                let pickling = vm.pickling(value)?;
                self.write_python_object(value, object, pickling);
            }
            Value::Object(object) => self.write_object(vm, value, object)?,
        }
        Ok(())
    }

    fn write_object(&mut self, vm: &mut Vm, value: &Value, object: &Object) -> Outcome<()> {
        let shipping = self.purpose == Purpose::Closure;
        if shipping {
            self.reach.add_class(vm.program(), object.class);
            if vm.find_method(object.class, selector::BEFORE_SHIPPING).is_some() {
                vm.invoke(value, selector::BEFORE_SHIPPING, [])?;
            }
        }
        let class = vm.class(object.class);
        match class.module {
            Some(_) if shipping && has_state(vm, object) => {
                self.announce(value, tag::MODULE_WITH_STATE, object.class);
            }
            Some(global) => self.write_tagged(tag::MODULE, global.into()),
            None if class.serializable || self.purpose == Purpose::Storage => {
                self.announce(value, tag::OBJECT, object.class);
            }
            None => {
                let class = class.name.clone();
                let kind = ErrorKind::NotSerializable { class: class.clone() };
                return Err(vm.throw_with("java.io.NotSerializableException", class, kind));
            }
        }
        Ok(())
    }

    fn write_python_object(&mut self, value: &Value, object: &Object, pickling: Pickling) {
        match pickling {
            Pickling::ByValue => self.announce(value, tag::OBJECT, object.class),
            Pickling::ByName(global) => self.write_tagged(tag::MODULE, global.into()),
            Pickling::Class(key) if self.classes_sent.contains(&key) => {
                self.write_tagged(tag::CLASS_SENT_BEFORE, key);
            }
            Pickling::Class(key) => {
                let is_task = self.purpose == Purpose::Closure;
                let tag = if is_task { tag::CLASS_REDEFINED } else { tag::CLASS_IF_UNKNOWN };
                self.write_tagged(tag, key);
                self.classes_sent.push(key);
                self.announced.push(value.clone());
            }
            Pickling::Namespace => {
                let position = self.announced.len();
                self.announce(value, tag::OBJECT, object.class);
                if position < self.announced.len() {
                    self.namespaces.push((position, 0));
                }
            }
        }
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

    /// Writes the contents of everything announced, then the names that the functions in it reach.
    fn fill(&mut self, vm: &mut Vm) -> Outcome<()> {
        loop {
            self.write_contents(vm)?;
            let names = &self.reach.names;
            let behind = self.namespaces.iter_mut().find(|(_, written)| *written < names.len());
            let Some((position, written)) = behind else { return Ok(()) };
            let (position, slot) = (*position, names[*written]);
            *written += 1;
            let value = vm.name_to_ship(&self.announced[position], slot);
            self.write_tagged(tag::NAME, position as i64);
            self.write_number(slot.into());
            self.write_value(vm, &value)?;
        }
    }

    /// Contents may announce more.
    fn write_contents(&mut self, vm: &mut Vm) -> Outcome<()> {
        while let Some(value) = self.announced.get(self.filled).cloned() {
            self.filled += 1;
            match &value {
                Value::Array(array) => self.write_items(vm, &array.items.borrow())?,
                Value::Table(table) if table.kind == TableKind::Dict => {
                    let items: Vec<_> = table.iter().flat_map(|it| [it.key, it.value]).collect();
                    self.write_items(vm, &items)?;
                }
                Value::Table(table) => {
                    self.write_items(vm, &table.iter().map(|it| it.key).collect::<Vec<_>>())?;
                }
                Value::Object(_) if vm.is_python() => {
                    let state = vm.pickled_fields(&value)?;
                    self.write_items(vm, &state)?;
                }
                Value::Cell(cell) => self.write_value(vm, &cell.borrow())?,
                Value::Object(object) => {
                    for (slot, field) in (0..).zip(object.fields.borrow().iter()) {
                        match vm.class(object.class).transient.iter().find(|it| it.slot == slot) {
                            None => self.write_value(vm, field)?,
                            Some(it) if it.is_primitive => {
                                self.write_value(vm, &zero_like(field))?
                            }
                            Some(_) => self.write_value(vm, &Value::Null)?,
                        }
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn write_items(&mut self, vm: &mut Vm, items: &[Value]) -> Outcome<()> {
        self.write_number(items.len() as i64);
        vm.nested(|vm| {
            for item in items {
                self.write_item(vm, item)?;
            }
            Ok(())
        })
    }

    /// `write_value`, with no call for a whole number.
    #[inline(always)]
    fn write_item(&mut self, vm: &mut Vm, item: &Value) -> Outcome<()> {
        match *item {
            Value::Int(n) => self.write_tagged(tag::INT, n.into()),
            Value::Long(n) => self.write_tagged(tag::LONG, n),
            _ => self.write_value(vm, item)?,
        }
        Ok(())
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

fn zero_like(primitive: &Value) -> Value {
    match primitive {
        Value::Bool(_) => Value::Bool(false),
        Value::Char(_) => Value::Char(0),
        Value::Byte(_) => Value::Byte(0),
        Value::Short(_) => Value::Short(0),
        Value::Int(_) => Value::Int(0),
        Value::Long(_) => Value::Long(0),
        Value::Float(_) => Value::Float(0.0),
        Value::Double(_) => Value::Double(0.0),
        _ => Value::Null,
    }
}

/// spark-shell ships the learner's serializable objects with a closure. Any other singleton is
/// made anew on each executor, and lives there from task to task.
fn has_state(vm: &Vm, module: &Object) -> bool {
    let class = vm.class(module.class);
    class.serializable && !class.is_library
}

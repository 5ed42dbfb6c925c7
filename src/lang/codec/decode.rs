//! Bytes to values.

use std::cell::RefCell;
use std::rc::Rc;

use super::tag;
use crate::lang::value::{Closure, Entry, Slots, Str, Table, TableKind, Tuple, Value};
use crate::lang::vm::{Interrupt, Outcome, Vm};

pub struct Decoder<'a> {
    rest: &'a [u8],
    announced: Vec<Value>,
    filled: usize,
}

impl<'a> Decoder<'a> {
    #[inline]
    pub fn new(bytes: &'a [u8]) -> Decoder<'a> {
        Decoder { rest: bytes, announced: Vec::new(), filled: 0 }
    }

    pub fn remaining(&self) -> usize {
        self.rest.len()
    }

    /// Reads one root value.
    #[inline]
    pub fn read(&mut self, vm: &mut Vm) -> Outcome<Value> {
        let value = self.read_value(vm)?;
        self.end_root(vm)?;
        Ok(value)
    }

    /// Reads what `Encoder::write_keyed_tuple` wrote, and keeps only the tuple's items.
    #[inline]
    pub fn read_keyed_tuple(&mut self, vm: &mut Vm, items: &mut Vec<Value>) -> Outcome<()> {
        let [tag::TUPLE, tag::TWO_ITEMS] = self.read_array(vm)? else { return Err(corrupt(vm)) };
        self.read_item(vm)?.discard();
        let [tag::TUPLE] = self.read_array(vm)? else { return Err(corrupt(vm)) };
        let count = self.read_index(vm, self.rest.len())?;
        if count != items.len() {
            items.resize(count, Value::Null);
        }
        for item in items {
            item.set(self.read_item(vm)?);
        }
        self.end_root(vm)
    }

    #[inline(always)]
    fn end_root(&mut self, vm: &mut Vm) -> Outcome<()> {
        if !self.announced.is_empty() {
            self.fill(vm)?;
            self.announced.clear();
            self.filled = 0;
        }
        Ok(())
    }

    /// Reads what `Encoder::ship_out` wrote, and sets the top-level variables that came along.
    /// Gives the closures and every object in them.
    pub fn ship_in(vm: &mut Vm, bytes: &[u8]) -> Outcome<(Value, Vec<Value>)> {
        let mut decoder = Decoder::new(bytes);
        let closures = decoder.read_value(vm)?;
        decoder.fill(vm)?;
        while let [tag::GLOBAL, rest @ ..] = decoder.rest {
            decoder.rest = rest;
            let global = decoder.read_index(vm, vm.program().globals.len())?;
            let value = decoder.read_value(vm)?;
            decoder.fill(vm)?;
            vm.set_global(global as u32, value);
        }
        Ok((closures, decoder.announced))
    }

    /// `read_value`, with no call for a whole number.
    #[inline(always)]
    fn read_item(&mut self, vm: &mut Vm) -> Outcome<Value> {
        let [tag @ (tag::INT | tag::LONG), rest @ ..] = self.rest else {
            return self.read_value(vm);
        };
        self.rest = rest;
        let number = self.read_number(vm)?;
        Ok(if *tag == tag::INT { Value::Int(number as i32) } else { Value::Long(number) })
    }

    fn read_value(&mut self, vm: &mut Vm) -> Outcome<Value> {
        let [tag] = self.read_array(vm)?;
        Ok(match tag {
            tag::UNIT => Value::Unit,
            tag::NULL => Value::Null,
            tag::FALSE | tag::TRUE => Value::Bool(tag == tag::TRUE),
            tag::CHAR => Value::Char(self.read_number(vm)? as u16),
            tag::BYTE => Value::Byte(self.read_number(vm)? as i8),
            tag::SHORT => Value::Short(self.read_number(vm)? as i16),
            tag::INT => Value::Int(self.read_number(vm)? as i32),
            tag::LONG => Value::Long(self.read_number(vm)?),
            tag::FLOAT => Value::Float(f32::from_le_bytes(self.read_array(vm)?)),
            tag::DOUBLE => Value::Double(f64::from_le_bytes(self.read_array(vm)?)),
            tag::BIG_INT => {
                let number = num_bigint::BigInt::from_signed_bytes_le(self.read_bytes(vm)?);
                Value::BigInt(Rc::new(number))
            }
            tag::STR => {
                let text = str::from_utf8(self.read_bytes(vm)?).map_err(|_| corrupt(vm))?;
                Value::Str(if vm.python.compares_identity {
                    Str::with_identity(text)
                } else {
                    Str::new(text)
                })
            }
            tag::TUPLE if let [tag::TWO_ITEMS, rest @ ..] = self.rest => {
                self.rest = rest;
                vm.nested(|vm| Ok(Value::pair(self.read_item(vm)?, self.read_item(vm)?)))?
            }
            tag::TUPLE => Value::Tuple(Rc::new(Tuple(self.read_items(vm)?))),
            tag::CLOSURE => {
                let function = self.read_index(vm, vm.program().functions.len())? as u32;
                Value::Closure(Rc::new(Closure { function, captures: self.read_items(vm)? }))
            }
            tag::EARLIER => {
                let position = self.read_index(vm, self.announced.len())?;
                self.announced[position].clone()
            }
            tag::MODULE => {
                let global = self.read_index(vm, vm.program().globals.len())?;
                vm.module(global as u32)?
            }
            tag::IMPORTED => {
                let path = str::from_utf8(self.read_bytes(vm)?).map_err(|_| corrupt(vm))?;
                vm.import_by_path(path)?
            }
            tag::CLASS_SENT_BEFORE | tag::CLASS_IF_UNKNOWN | tag::CLASS_REDEFINED => {
                let key = self.read_number(vm)?;
                let (class, is_new) = vm.class_with_key(key);
                if tag == tag::CLASS_REDEFINED || (is_new && tag == tag::CLASS_IF_UNKNOWN) {
                    self.announced.push(class.clone());
                } else if tag == tag::CLASS_IF_UNKNOWN {
                    // The definition has to be read all the same.
                    self.announced.push(Value::array(Vec::new()));
                }
                class
            }
            tag::TABLE => {
                let kinds = [TableKind::Dict, TableKind::Set, TableKind::FrozenSet];
                let table = Value::Table(Table::new(kinds[self.read_index(vm, kinds.len())?]));
                self.announced.push(table.clone());
                table
            }
            _ => {
                let value = self.read_announcement(vm, tag)?;
                self.announced.push(value.clone());
                value
            }
        })
    }

    /// An empty array, cell or object. `fill` reads its contents.
    fn read_announcement(&mut self, vm: &mut Vm, tag: u8) -> Outcome<Value> {
        let class = self.read_index(vm, vm.program().classes.len())? as u32;
        match (tag, vm.class(class).module) {
            (tag::ARRAY, _) => Ok(Value::array(Vec::new())),
            (tag::CELL, _) => Ok(Value::Cell(Rc::new(RefCell::new(Value::Null)))),
            (tag::OBJECT, _) => Ok(vm.new_object(class, [])),
            (tag::MODULE_WITH_STATE, Some(global)) => {
                if matches!(vm.global(global), Value::Unit) {
                    vm.set_global(global, vm.new_object(class, []));
                }
                Ok(vm.global(global).clone())
            }
            _ => Err(corrupt(vm)),
        }
    }

    fn fill(&mut self, vm: &mut Vm) -> Outcome<()> {
        let first = self.filled;
        self.read_contents(vm)?;
        if !vm.is_python() {
            return Ok(());
        }
        while let [tag::NAME, rest @ ..] = self.rest {
            self.rest = rest;
            let position = self.read_index(vm, self.announced.len())?;
            let slot = self.read_index(vm, usize::MAX)?;
            let value = self.read_value(vm)?;
            vm.object(&self.announced[position])?.set_field(slot, value);
            self.read_contents(vm)?;
        }
        vm.revive(&self.announced[first..])
    }

    fn read_contents(&mut self, vm: &mut Vm) -> Outcome<()> {
        while let Some(value) = self.announced.get(self.filled).cloned() {
            self.filled += 1;
            match &value {
                Value::Array(array) => *array.items.borrow_mut() = self.read_list(vm)?,
                Value::Cell(cell) => *cell.borrow_mut() = self.read_value(vm)?,
                // Keys can be hashed only once everything is read.
                Value::Table(table) => {
                    let mut items = self.read_list(vm)?.into_iter();
                    while let Some(key) = items.next() {
                        let value = if table.kind == TableKind::Dict { items.next() } else { None };
                        let entry = Entry { hash: 0, key, value: value.unwrap_or(Value::Null) };
                        table.entries.borrow_mut().items.push(entry);
                    }
                }
                Value::Object(object) if vm.is_python() => {
                    let fields = self.read_items(vm)?;
                    vm.restore_fields(object, fields);
                }
                Value::Object(object) => {
                    for slot in 0..vm.class(object.class).fields {
                        object.set_field(slot.into(), self.read_value(vm)?);
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    #[inline]
    fn read_items(&mut self, vm: &mut Vm) -> Outcome<Slots> {
        let [tag::TWO_ITEMS, rest @ ..] = self.rest else {
            return self.read_list(vm).map(Slots::from_vec);
        };
        self.rest = rest;
        vm.nested(|vm| Ok(Slots::from_buf([self.read_item(vm)?, self.read_item(vm)?])))
    }

    fn read_list(&mut self, vm: &mut Vm) -> Outcome<Vec<Value>> {
        let count = self.read_index(vm, self.rest.len())?;
        vm.nested(|vm| {
            let mut items = Vec::with_capacity(count);
            for _ in 0..count {
                items.push(self.read_item(vm)?);
            }
            Ok(items)
        })
    }

    fn read_bytes(&mut self, vm: &Vm) -> Outcome<&'a [u8]> {
        let length = self.read_index(vm, self.rest.len())?;
        self.rest.split_off(..length).ok_or_else(|| corrupt(vm))
    }

    #[inline]
    fn read_array<const N: usize>(&mut self, vm: &Vm) -> Outcome<[u8; N]> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or_else(|| corrupt(vm))?;
        self.rest = rest;
        Ok(*bytes)
    }

    #[inline]
    fn read_index(&mut self, vm: &Vm, limit: usize) -> Outcome<usize> {
        let index = usize::try_from(self.read_number(vm)?).ok();
        index.filter(|index| *index < limit).ok_or_else(|| corrupt(vm))
    }

    #[inline(always)]
    fn read_number(&mut self, vm: &Vm) -> Outcome<i64> {
        const MOST_BYTES: usize = 10;
        let (mut bits, mut length) = (0_u64, 0);
        while length < self.rest.len().min(MOST_BYTES) {
            let byte = self.rest[length];
            bits |= u64::from(byte & 0x7f) << (7 * length);
            length += 1;
            if byte < 0x80 {
                self.rest = &self.rest[length..];
                return Ok((bits >> 1) as i64 ^ -((bits & 1) as i64));
            }
        }
        Err(corrupt(vm))
    }
}

#[cold]
fn corrupt(vm: &Vm) -> Interrupt {
    vm.fault("Serialized data is corrupt", None)
}

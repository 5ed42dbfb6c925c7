//! A row as the bytes in which Spark holds it. Rows are not held so here, but the hash of those
//! bytes decides where `repartition(n)` sends a row, and the order of a set of structs.
//!
//! A row is one bit for each null, then eight bytes for each field, then what does not fit in
//! those. Such a field has the offset and the length of its bytes instead. An array is alike, but
//! starts with its length, and its elements take only as many bytes as their type needs.

use num_bigint::BigInt;

use super::{Batch, DataType, Datum, Field, Values};
use crate::libraries::sql::functions::hashing::{SEED, of_bytes};

const WORD: usize = 8;

pub fn hash_code(batch: &Batch, at: usize, schema: &[Field]) -> i32 {
    let mut bytes = Vec::new();
    write_row(&mut bytes, batch, at, schema);
    of_bytes(&bytes, SEED)
}

/// Makes `bytes` those of one row of a batch.
#[inline]
pub fn write_row(bytes: &mut Vec<u8>, batch: &Batch, at: usize, schema: &[Field]) {
    let slots = null_bytes(schema.len());
    bytes.clear();
    bytes.resize(slots + schema.len() * WORD, 0);
    for (place, (column, field)) in batch.columns.iter().zip(schema).enumerate() {
        let word = match (&column.values, &field.data_type) {
            (Values::Words(all), DataType::Long) if !column.is_null(at) => all[at] as u64,
            (Values::Words(all), DataType::Int) if !column.is_null(at) => (all[at] as u32).into(),
            (Values::Doubles(all), DataType::Double) if !column.is_null(at) => all[at].to_bits(),
            _ => {
                write_field(bytes, slots, place, &column.get(at), &field.data_type);
                continue;
            }
        };
        bytes[slots + place * WORD..][..WORD].copy_from_slice(&word.to_le_bytes());
    }
}

/// The bytes of an array, a map or a struct.
pub fn nested_bytes(items: &[Datum], data_type: &DataType) -> Vec<u8> {
    let fields = data_type.fields();
    match data_type {
        DataType::Array(element) => array_bytes(items, &element.data_type),
        DataType::Map(_) => {
            let [keys, values] = [0, 1].map(|at| {
                let column = Vec::from_iter(items.iter().map(|entry| entry.items()[at].clone()));
                array_bytes(&column, &fields[at].data_type)
            });
            [(keys.len() as u64).to_le_bytes().into(), keys, values].concat()
        }
        _ => struct_bytes(items, fields),
    }
}

fn struct_bytes(row: &[Datum], schema: &[Field]) -> Vec<u8> {
    let slots = null_bytes(row.len());
    let mut bytes = vec![0; slots + row.len() * WORD];
    for (place, (value, field)) in row.iter().zip(schema).enumerate() {
        write_field(&mut bytes, slots, place, value, &field.data_type);
    }
    bytes
}

/// The slots start at `slots`.
fn write_field(
    bytes: &mut Vec<u8>,
    slots: usize,
    place: usize,
    value: &Datum,
    data_type: &DataType,
) {
    bytes[place / 8] |= u8::from(value.is_null()) << (place % 8);
    // A row keeps room for any large decimal, so that it can be changed in place.
    let room = if let DataType::Decimal(19.., _) = data_type { 2 * WORD } else { 0 };
    if !value.is_null() || room > 0 {
        write(bytes, slots + place * WORD, value, data_type, room);
    }
}

fn array_bytes(items: &[Datum], element: &DataType) -> Vec<u8> {
    let (slots, width) = (WORD + null_bytes(items.len()), width(element));
    let mut bytes = Vec::from((items.len() as u64).to_le_bytes());
    bytes.resize(slots + (items.len() * width).next_multiple_of(WORD), 0);
    for (at, item) in items.iter().enumerate() {
        match item {
            Datum::Null => bytes[WORD + at / 8] |= 1 << (at % 8),
            _ => write(&mut bytes, slots + at * width, item, element, 0),
        }
    }
    bytes
}

/// Fills the slot. What does not fit goes at the end, where it takes at least `room` bytes.
fn write(bytes: &mut Vec<u8>, slot: usize, value: &Datum, data_type: &DataType, room: usize) {
    let mut append = |content: &[u8]| {
        let offset = bytes.len();
        bytes.extend(content);
        bytes.resize(offset + content.len().next_multiple_of(WORD).max(room), 0);
        (offset as u64) << 32 | content.len() as u64
    };
    let word = match (value, data_type) {
        (Datum::Null, _) => append(&[]),
        (Datum::Bool(truth), _) => u64::from(*truth),
        (Datum::Double(number), DataType::Float) => (*number as f32).to_bits().into(),
        (Datum::Double(number), _) => number.to_bits(),
        (Datum::Decimal(number), DataType::Decimal(..=18, _)) => number.unscaled as u64,
        (Datum::Decimal(number), _) => append(&BigInt::from(number.unscaled).to_signed_bytes_be()),
        (Datum::Str(_) | Datum::Binary(_), _) => append(value.bytes()),
        (Datum::List(items), _) => append(&nested_bytes(items, data_type)),
        _ => value.int() as u64,
    };
    let width = width(data_type);
    bytes[slot..slot + width].copy_from_slice(&word.to_le_bytes()[..width]);
}

fn width(data_type: &DataType) -> usize {
    match data_type {
        DataType::Boolean | DataType::Byte => 1,
        DataType::Short => 2,
        DataType::Int | DataType::Float | DataType::Date => 4,
        DataType::Interval(unit, _) if unit.counts_months() => 4,
        _ => WORD,
    }
}

fn null_bytes(count: usize) -> usize {
    count.div_ceil(64) * WORD
}

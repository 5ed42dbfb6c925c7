//! The hash of a row: Murmur3 with the seed 42. It decides where a shuffle sends the row, so it is
//! Spark's to the bit. It is not the `hashCode` that places the keys of an RDD.

use num_bigint::BigInt;
use twox_hash::XxHash64;

use crate::lang::jvm::hash::{finish, mix};
use crate::libraries::sql::data::{Batch, DataType, Datum, Values};
use crate::libraries::sql::expr::Expr;

pub const SEED: i32 = 42;

/// `exprs` give the types of the values.
pub fn hash_row(values: &[Datum], exprs: &[Expr]) -> i32 {
    let typed = values.iter().zip(exprs);
    typed.fold(SEED, |seed, (value, expr)| hash(value, &expr.data_type, seed, of_bytes))
}

/// `hash_row` of each row.
pub fn hash_rows(batch: &Batch, exprs: &[Expr]) -> Vec<i32> {
    let mut hashes = vec![SEED; batch.len];
    for (column, Expr { data_type, .. }) in batch.columns.iter().zip(exprs) {
        for (at, seed) in hashes.iter_mut().enumerate() {
            *seed = match (&column.values, data_type) {
                _ if column.is_null(at) => *seed,
                (Values::Words(all), DataType::Long) => of_bytes(&all[at].to_le_bytes(), *seed),
                (Values::Texts(all), _) => of_bytes(all[at].as_bytes(), *seed),
                _ => hash(&column.get(at), data_type, *seed, of_bytes),
            };
        }
    }
    hashes
}

/// A longer hash, for counting distinct values.
pub fn xxhash64(value: &Datum, data_type: &DataType) -> u64 {
    hash(value, data_type, SEED as u64, |bytes, seed| XxHash64::oneshot(seed, bytes))
}

pub fn xxhash64_row(values: &[Datum], exprs: &[Expr]) -> i64 {
    let of_bytes = |bytes: &[u8], seed: u64| XxHash64::oneshot(seed, bytes);
    let typed = values.iter().zip(exprs);
    typed.fold(SEED as u64, |seed, (value, expr)| hash(value, &expr.data_type, seed, of_bytes))
        as i64
}

/// The hash of each part is the seed for the next.
fn hash<H: Copy>(
    value: &Datum,
    data_type: &DataType,
    seed: H,
    of_bytes: impl Fn(&[u8], H) -> H + Copy,
) -> H {
    let int = |word: i32| of_bytes(&word.to_le_bytes(), seed);
    let long = |word: i64| of_bytes(&word.to_le_bytes(), seed);
    let of_items = |seed: H, items: &[Datum]| {
        let typed = items.iter().zip(data_type.fields().iter().cycle());
        typed.fold(seed, |seed, (item, field)| hash(item, &field.data_type, seed, of_bytes))
    };
    match (value, data_type) {
        (Datum::Null, _) => seed,
        (Datum::Bool(truth), _) => int((*truth).into()),
        (_, DataType::Long | DataType::Timestamp | DataType::TimestampNtz) => long(value.int()),
        (_, DataType::Interval(unit, _)) if !unit.counts_months() => long(value.int()),
        (Datum::Double(number), _) if number.is_nan() => long(f64::NAN.to_bits() as i64),
        (Datum::Double(number), DataType::Float) => int((*number as f32 + 0.0).to_bits() as i32),
        (Datum::Double(number), _) => long((number + 0.0).to_bits() as i64),
        (Datum::Decimal(number), DataType::Decimal(..=18, _)) => long(number.unscaled as i64),
        (Datum::Decimal(number), _) => {
            of_bytes(&BigInt::from(number.unscaled).to_signed_bytes_be(), seed)
        }
        (Datum::Str(_) | Datum::Binary(_), _) => of_bytes(value.bytes(), seed),
        (Datum::List(entries), DataType::Map(_)) => {
            entries.iter().fold(seed, |seed, entry| of_items(seed, entry.items()))
        }
        (Datum::List(items), _) => of_items(seed, items),
        _ => int(value.int() as i32),
    }
}

/// Unlike the standard Murmur3, Spark gives each of the last bytes a round of its own.
#[inline]
pub fn of_bytes(bytes: &[u8], seed: i32) -> i32 {
    let (words, rest) = bytes.as_chunks::<4>();
    let words = words.iter().map(|word| i32::from_le_bytes(*word));
    let all = words.chain(rest.iter().map(|&byte| i32::from(byte as i8)));
    finish(all.fold(seed, mix), bytes.len() as i32)
}

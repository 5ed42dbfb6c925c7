//! One column of some rows, as an array of plain numbers or strings.
//!
//! The type is looked at once for the column, and not once for each cell. So a loop over it is as
//! short as one written by hand for that type, and a number takes eight bytes.

use std::cmp::Ordering;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{DataType, Datum};
use crate::lang::value::{Str, Value};

/// In `take`, the place of a row that does not exist, such as the partner that an outer join lacks.
pub const NO_ROW: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub struct ColumnVector {
    pub data_type: DataType,
    /// A null has a place here too, whose content means nothing.
    pub values: Values,
    /// It may end early, so it is empty for a column without nulls.
    pub nulls: Vec<bool>,
}

#[derive(Clone, Debug)]
pub enum Values {
    /// Whole numbers, truth values, dates, timestamps and intervals.
    Words(Vec<i64>),
    Doubles(Vec<f64>),
    Texts(Vec<Str>),
    /// Decimals, bytes and nested values.
    Others(Vec<Datum>),
}

impl ColumnVector {
    pub fn new(data_type: &DataType) -> ColumnVector {
        let values = match data_type {
            DataType::Float | DataType::Double => Values::Doubles(Vec::new()),
            DataType::String => Values::Texts(Vec::new()),
            DataType::Null | DataType::Decimal(..) | DataType::Binary => Values::Others(Vec::new()),
            nested if nested.is_nested() => Values::Others(Vec::new()),
            _ => Values::Words(Vec::new()),
        };
        ColumnVector { data_type: data_type.clone(), values, nulls: Vec::new() }
    }

    pub fn of(data_type: &DataType, cells: impl IntoIterator<Item = Datum>) -> ColumnVector {
        let mut column = ColumnVector::new(data_type);
        cells.into_iter().for_each(|cell| column.push(cell));
        column
    }

    pub fn of_words(data_type: &DataType, words: Vec<i64>, nulls: Vec<bool>) -> ColumnVector {
        ColumnVector { data_type: data_type.clone(), values: Values::Words(words), nulls }
    }

    pub fn repeated(data_type: &DataType, cell: Datum, count: usize) -> ColumnVector {
        let ColumnVector { data_type, mut values, nulls } = ColumnVector::of(data_type, [cell]);
        match &mut values {
            Values::Words(all) => all.resize(count, all[0]),
            Values::Doubles(all) => all.resize(count, all[0]),
            Values::Texts(all) => all.resize(count, all[0].clone()),
            Values::Others(all) => all.resize(count, all[0].clone()),
        }
        ColumnVector { data_type, values, nulls: nulls.repeat(count) }
    }

    pub fn len(&self) -> usize {
        match &self.values {
            Values::Words(all) => all.len(),
            Values::Doubles(all) => all.len(),
            Values::Texts(all) => all.len(),
            Values::Others(all) => all.len(),
        }
    }

    #[inline(always)]
    pub fn is_null(&self, at: usize) -> bool {
        at < self.nulls.len() && self.nulls[at]
    }

    /// For a cell that is known to be a whole number.
    #[inline(always)]
    pub fn word(&self, at: usize) -> i64 {
        if let Values::Words(all) = &self.values { all[at] } else { 0 }
    }

    #[inline(always)]
    pub fn is_true(&self, at: usize) -> bool {
        self.word(at) != 0 && !self.is_null(at)
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> Datum {
        match &self.values {
            _ if self.is_null(at) => Datum::Null,
            Values::Words(all) => match self.data_type {
                DataType::Boolean => Datum::Bool(all[at] != 0),
                DataType::Date => Datum::Date(all[at] as i32),
                DataType::Timestamp | DataType::TimestampNtz => Datum::Timestamp(all[at]),
                _ => Datum::Int(all[at]),
            },
            Values::Doubles(all) => Datum::Double(all[at]),
            Values::Texts(all) => Datum::Str(all[at].clone()),
            Values::Others(all) => all[at].clone(),
        }
    }

    /// The cell as a record has it.
    #[inline(always)]
    pub fn value(&self, at: usize, data_type: &DataType) -> Value {
        match (&self.values, data_type) {
            _ if self.is_null(at) => Value::Null,
            (Values::Words(all), DataType::Long) => Value::Long(all[at]),
            (Values::Words(all), DataType::Int) => Value::Int(all[at] as i32),
            (Values::Doubles(all), DataType::Double) => Value::Double(all[at]),
            (Values::Texts(all), _) => Value::Str(all[at].clone()),
            _ => self.get(at).to_value(data_type),
        }
    }

    /// The cell keeps only as many bits or digits as the column's type has.
    #[inline]
    pub fn push(&mut self, cell: Datum) {
        match (&mut self.values, cell) {
            (_, Datum::Null) => self.push_null(),
            (Values::Words(all), Datum::Bool(truth)) => all.push(truth.into()),
            (Values::Words(all), cell) => all.push(match self.data_type {
                DataType::Byte => (cell.int() as i8).into(),
                DataType::Short => (cell.int() as i16).into(),
                DataType::Int => (cell.int() as i32).into(),
                _ => cell.int(),
            }),
            (Values::Doubles(all), cell) => all.push(match self.data_type {
                DataType::Float => (cell.double() as f32).into(),
                _ => cell.double(),
            }),
            (Values::Texts(all), Datum::Str(text)) => all.push(text),
            (Values::Texts(all), cell) => all.push(cell.show(&self.data_type, "").into()),
            (Values::Others(all), cell) => match self.data_type {
                DataType::Decimal(precision, scale) => match cell.decimal().fit(precision, scale) {
                    Some(number) => all.push(Datum::Decimal(number)),
                    None => self.push_null(),
                },
                _ => all.push(cell),
            },
        }
    }

    /// For a cell that `value` made.
    #[inline(always)]
    pub fn push_value(&mut self, cell: &Value) {
        match (&mut self.values, cell, &self.data_type) {
            (Values::Words(all), Value::Long(number), DataType::Long) => all.push(*number),
            (Values::Words(all), Value::Int(number), DataType::Int) => all.push((*number).into()),
            (Values::Doubles(all), Value::Double(number), DataType::Double) => all.push(*number),
            (Values::Texts(all), Value::Str(text), _) => all.push(text.clone()),
            _ => self.push(Datum::from_value(cell, &self.data_type).unwrap_or_default()),
        }
    }

    fn push_null(&mut self) {
        self.nulls.resize(self.len(), false);
        self.nulls.push(true);
        match &mut self.values {
            Values::Words(all) => all.push(0),
            Values::Doubles(all) => all.push(0.0),
            Values::Texts(all) => all.push(Str::new("")),
            Values::Others(all) => all.push(Datum::Null),
        }
    }

    pub fn append(&mut self, other: &ColumnVector) {
        let length = self.len();
        match (&mut self.values, &other.values) {
            (Values::Words(all), Values::Words(more)) => all.extend_from_slice(more),
            (Values::Doubles(all), Values::Doubles(more)) => all.extend_from_slice(more),
            (Values::Texts(all), Values::Texts(more)) => all.extend_from_slice(more),
            _ => return (0..other.len()).for_each(|at| self.push(other.get(at))),
        }
        if !other.nulls.is_empty() {
            self.nulls.resize(length, false);
            self.nulls.extend_from_slice(&other.nulls);
        }
    }

    /// The cells of those rows, in that order.
    pub fn take(&self, rows: &[u32]) -> ColumnVector {
        fn pick<T: Clone>(all: &[T], rows: &[u32], nothing: T) -> Vec<T> {
            rows.iter().map(|&row| all.get(row as usize).unwrap_or(&nothing).clone()).collect()
        }
        let values = match &self.values {
            Values::Words(all) => Values::Words(pick(all, rows, 0)),
            Values::Doubles(all) => Values::Doubles(pick(all, rows, 0.0)),
            Values::Texts(all) => Values::Texts(pick(all, rows, Str::new(""))),
            Values::Others(all) => Values::Others(pick(all, rows, Datum::Null)),
        };
        let nulls = match self.nulls.is_empty() && !rows.contains(&NO_ROW) {
            true => Vec::new(),
            false => rows.iter().map(|&row| row == NO_ROW || self.is_null(row as usize)).collect(),
        };
        ColumnVector { data_type: self.data_type.clone(), values, nulls }
    }

    /// As two `Datum`s compare.
    #[inline(always)]
    pub fn compare(&self, at: usize, other: &ColumnVector, other_at: usize) -> Ordering {
        match (&self.values, &other.values) {
            _ if self.is_null(at) || other.is_null(other_at) => {
                other.is_null(other_at).cmp(&self.is_null(at))
            }
            (Values::Words(a), Values::Words(b)) => a[at].cmp(&b[other_at]),
            (Values::Doubles(a), Values::Doubles(b)) => compare_doubles(a[at], b[other_at]),
            (Values::Texts(a), Values::Texts(b)) if a[at] == b[other_at] => Ordering::Equal,
            (Values::Texts(a), Values::Texts(b)) => (*a[at]).cmp(&b[other_at]),
            _ => self.compare_datums(at, other, other_at),
        }
    }

    #[inline(never)]
    fn compare_datums(&self, at: usize, other: &ColumnVector, other_at: usize) -> Ordering {
        self.get(at).cmp(&other.get(other_at))
    }

    /// The same for equal cells. It is for tables whose order does not depend on it.
    #[inline(always)]
    pub fn quick_hash(&self, at: usize) -> u64 {
        match &self.values {
            _ if self.is_null(at) => 0,
            Values::Words(all) => all[at] as u64,
            Values::Doubles(_) => self.sort_prefix(at),
            Values::Texts(all) => all[at].quick_hash().into(),
            Values::Others(all) => FxBuildHasher.hash_one(&all[at]),
        }
    }

    /// A number that orders cells, nulls aside, as far as 64 bits can.
    #[inline]
    pub fn sort_prefix(&self, at: usize) -> u64 {
        const SIGN: u64 = 1 << 63;
        match &self.values {
            Values::Words(all) => all[at] as u64 ^ SIGN,
            Values::Doubles(all) if all[at].is_nan() => u64::MAX,
            Values::Doubles(all) if all[at] < 0.0 => !all[at].to_bits(),
            Values::Doubles(all) => all[at].to_bits() | SIGN,
            Values::Texts(all) => {
                let (mut first, length) = ([0; 8], all[at].len().min(8));
                first[..length].copy_from_slice(&all[at].as_bytes()[..length]);
                u64::from_be_bytes(first)
            }
            Values::Others(all) => match all[at] {
                Datum::Decimal(it) => {
                    it.unscaled.clamp(i64::MIN.into(), i64::MAX.into()) as u64 ^ SIGN
                }
                _ => 0,
            },
        }
    }

    /// Whether cells with the same prefix are equal.
    pub fn has_whole_prefixes(&self) -> bool {
        matches!(self.values, Values::Words(_) | Values::Doubles(_))
    }
}

/// NaN equals itself, and comes last.
#[inline(always)]
pub fn compare_doubles(a: f64, b: f64) -> Ordering {
    a.partial_cmp(&b).unwrap_or(a.is_nan().cmp(&b.is_nan()))
}

//! Some rows, held column by column. It is what one operator hands to the next.

use std::cmp::Ordering;
use std::ops::Range;
use std::rc::Rc;

use super::{ColumnVector, DataType, Datum, Field, Row};
use crate::lang::value::Value;

/// Enough for the work on the cells to outweigh that on the batch, and few enough to stay in the
/// processor's cache.
pub const BATCH_ROWS: usize = 1024;

#[derive(Clone, Debug, Default)]
pub struct Batch {
    /// An operator shares those that it passes on unchanged.
    pub columns: Vec<Rc<ColumnVector>>,
    /// `count(*)` reads rows that have no columns.
    pub len: usize,
}

/// Makes a batch row by row.
pub struct BatchBuilder {
    columns: Vec<ColumnVector>,
    pub len: usize,
}

impl Batch {
    pub fn of_rows(schema: &[Field], rows: impl IntoIterator<Item = Row>) -> Batch {
        let mut builder = BatchBuilder::of(schema);
        rows.into_iter().for_each(|row| builder.push(row));
        builder.finish()
    }

    pub fn row(&self, at: usize) -> Row {
        self.columns.iter().map(|column| column.get(at)).collect()
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        (0..self.len).map(|at| self.row(at))
    }

    /// The cells of the record that stands for a row.
    #[inline]
    pub fn values(&self, at: usize, schema: &[Field]) -> impl ExactSizeIterator<Item = Value> {
        self.columns.iter().zip(schema).map(move |(it, field)| it.value(at, &field.data_type))
    }

    pub fn take(&self, rows: &[u32]) -> Batch {
        let columns = self.columns.iter().map(|column| Rc::new(column.take(rows))).collect();
        Batch { columns, len: rows.len() }
    }

    pub fn slice(&self, rows: Range<usize>) -> Batch {
        match rows.len() == self.len {
            true => self.clone(),
            false => self.take(&Vec::from_iter(rows.start as u32..rows.end as u32)),
        }
    }

    /// Takes its last columns off.
    pub fn split_off(&mut self, count: usize) -> Batch {
        Batch { columns: self.columns.split_off(self.columns.len() - count), len: self.len }
    }

    /// Its columns, and then those of another batch of the same rows.
    pub fn beside(mut self, other: Batch) -> Batch {
        self.columns.extend(other.columns);
        self
    }

    pub fn append(&mut self, other: &Batch) {
        for (column, more) in self.columns.iter_mut().zip(&other.columns) {
            Rc::make_mut(column).append(more);
        }
        self.len += other.len;
    }

    #[inline]
    pub fn has_null(&self, at: usize) -> bool {
        self.columns.iter().any(|column| column.is_null(at))
    }

    /// As two `Row`s compare.
    #[inline]
    pub fn compare(&self, at: usize, other: &Batch, other_at: usize) -> Ordering {
        for (a, b) in self.columns.iter().zip(&other.columns) {
            let order = a.compare(at, b, other_at);
            if order.is_ne() {
                return order;
            }
        }
        Ordering::Equal
    }

    /// The stretches of equal rows among `rows`.
    pub fn runs(&self, mut rows: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        std::iter::from_fn(move || {
            let (start, end) = (rows.next()?, rows.end);
            let differs = |at: &usize| self.compare(start, self, *at).is_ne();
            rows.start = rows.clone().find(differs).unwrap_or(end);
            Some(start..rows.start)
        })
    }
}

impl BatchBuilder {
    pub fn new<'a>(types: impl IntoIterator<Item = &'a DataType>) -> BatchBuilder {
        BatchBuilder { columns: types.into_iter().map(ColumnVector::new).collect(), len: 0 }
    }

    pub fn of(schema: &[Field]) -> BatchBuilder {
        BatchBuilder::new(schema.iter().map(|field| &field.data_type))
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = Datum>) {
        let mut cells = row.into_iter();
        self.columns.iter_mut().for_each(|column| column.push(cells.next().unwrap_or_default()));
        self.len += 1;
    }

    /// For the cells of a record.
    #[inline]
    pub fn push_values(&mut self, cells: &[Value]) {
        for (at, column) in self.columns.iter_mut().enumerate() {
            match cells.get(at) {
                Some(cell) => column.push_value(cell),
                None => column.push(Datum::Null),
            }
        }
        self.len += 1;
    }

    pub fn finish(self) -> Batch {
        Batch { columns: self.columns.into_iter().map(Rc::new).collect(), len: self.len }
    }
}

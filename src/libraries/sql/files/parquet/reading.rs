//! From columns to rows. Only the leaves of the wanted columns are unpacked, a batch at a time.

use std::collections::VecDeque;

use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::DataType as Stored;
use parquet::errors::Result;

use super::ParquetFile;
use super::columns::{Column, Leaf, Shape};
use super::pages::{Pages, damage};
use crate::libraries::sql::data::time::MICROS_PER_DAY;
use crate::libraries::sql::data::{DataType, Datum, Field, Row};
use crate::libraries::sql::error::{SqlError, SqlResult};
use crate::libraries::sql::execution::Rows;
use crate::libraries::sql::expr::cast::only_widens;
use crate::libraries::sql::files::unreadable;

const BATCH_ROWS: usize = 1024;
/// 15 October 1582 and 1 January 1900. Before these, the calendar of Spark 2 differs from today's.
const OLD_CALENDAR_DAYS: [i64; 2] = [-141_427, -25_567];

/// A leaf of one row group, as far as it has been read.
struct Cursor {
    reader: ColumnReader,
    leaf: Leaf,
    most_defined: i16,
    entries: VecDeque<Entry>,
}

struct Entry {
    defined: i16,
    repeated: i16,
    value: Datum,
}

impl ParquetFile {
    /// The columns `wanted` of some row groups. One that the file lacks is null.
    pub fn rows(self, groups: Vec<usize>, wanted: &[Field]) -> SqlResult<Rows> {
        for (column, field) in wanted.iter().filter_map(|it| Some((self.column(&it.name)?, it))) {
            self.check(column)?;
            if !is_readable(&column.field.data_type, &field.data_type) {
                let text = format!(
                    "Data type mismatches when reading Parquet column [{}]. Expected Spark type {}, \
                     but the file has {}.",
                    field.name, field.data_type, column.field.data_type
                );
                return Err(unreadable(&self.path, "PARQUET_COLUMN_DATA_TYPE_MISMATCH", text));
            }
        }
        let is_old = self.note("org.apache.spark.legacyDateTime").is_some()
            || self.note("org.apache.spark.version").is_some_and(|it| it.starts_with("2."));
        let (wanted, mut groups) = (wanted.to_vec(), groups.into_iter());
        let (mut cursors, mut left, mut batch) = (Vec::new(), 0, Vec::new().into_iter());
        Ok(Rows::new(move |_| {
            while batch.len() == 0 {
                if left == 0 {
                    let Some(group) = groups.next() else { return Ok(None) };
                    (cursors, left) = self.begin(group, &wanted).map_err(|it| self.damaged(it))?;
                }
                let count = left.min(BATCH_ROWS);
                let rows =
                    self.batch(&mut cursors, count, &wanted).map_err(|it| self.damaged(it))?;
                if is_old && rows.iter().flatten().any(is_ancient) {
                    let what = format!("A date in Spark 2's calendar, as in {},", self.path);
                    return Err(SqlError::unsupported(what));
                }
                (batch, left) = (rows.into_iter(), left - count);
            }
            Ok(batch.next())
        }))
    }

    fn column_for(&self, wanted: &Field) -> Option<Column> {
        Some(self.column(&wanted.name)?.narrowed(&wanted.data_type))
    }

    /// The cursors of each wanted column, and the number of rows.
    fn begin(&self, group: usize, wanted: &[Field]) -> Result<(Vec<Vec<Cursor>>, usize)> {
        let group = self.footer.row_group(group);
        let rows = usize::try_from(group.num_rows())?;
        if group.columns().iter().any(|chunk| chunk.num_values() < group.num_rows()) {
            return Err(damage("a row group has more rows than values"));
        }
        let cursor = |(number, leaf): (usize, &Leaf)| {
            let chunk = group.columns().get(number).ok_or_else(|| damage("a column is missing"))?;
            let pages = Pages::new(&self.bytes, chunk, rows)?;
            let reader = get_column_reader(chunk.column_descr_ptr(), Box::new(pages));
            let most_defined = chunk.column_descr().max_def_level();
            Ok(Cursor { reader, leaf: leaf.clone(), most_defined, entries: VecDeque::new() })
        };
        let cursors = |field: &Field| {
            let Some(column) = self.column_for(field) else { return Ok(Vec::new()) };
            let mut leaves = Vec::new();
            column.list_leaves(&mut leaves);
            column.leaves.iter().copied().zip(leaves).map(cursor).collect()
        };
        Ok((wanted.iter().map(cursors).collect::<Result<_>>()?, rows))
    }

    fn batch(&self, all: &mut [Vec<Cursor>], count: usize, wanted: &[Field]) -> Result<Vec<Row>> {
        let mut rows = vec![vec![Datum::Null; wanted.len()]; count];
        for (at, (field, cursors)) in wanted.iter().zip(all).enumerate() {
            let Some(column) = self.column_for(field) else { continue };
            cursors.iter_mut().try_for_each(|cursor| cursor.fill(count))?;
            let (from, to) = (&column.field.data_type, &field.data_type);
            let is_same = from == to;
            for row in &mut rows {
                let value = assemble(&column, cursors);
                let value = value.ok_or_else(|| damage("a column ends too soon"))?;
                row[at] = if is_same { value } else { convert(&value, from, to) };
            }
        }
        Ok(rows)
    }
}

impl Cursor {
    fn fill(&mut self, rows: usize) -> Result<()> {
        let leaf = &self.leaf;
        let batch = match &mut self.reader {
            ColumnReader::BoolColumnReader(it) => read(it, rows, &|it| Datum::Bool(*it)),
            ColumnReader::Int32ColumnReader(it) => read(it, rows, &|it| leaf.int(*it)),
            ColumnReader::Int64ColumnReader(it) => read(it, rows, &|it| leaf.long(*it)),
            ColumnReader::Int96ColumnReader(it) => {
                read(it, rows, &|it| Datum::Timestamp(it.to_micros()))
            }
            ColumnReader::FloatColumnReader(it) => {
                read(it, rows, &|it| Datum::Double((*it).into()))
            }
            ColumnReader::DoubleColumnReader(it) => read(it, rows, &|it| Datum::Double(*it)),
            ColumnReader::ByteArrayColumnReader(it) => read(it, rows, &|it| leaf.bytes(it.data())),
            ColumnReader::FixedLenByteArrayColumnReader(it) => {
                read(it, rows, &|it| leaf.bytes(it.data()))
            }
        };
        let (definitions, repetitions, values) = batch?;
        // A leaf that is never null has no levels, and a null has no value.
        let (count, mut values) = (definitions.len().max(values.len()), values.into_iter());
        for at in 0..count {
            let [defined, repeated] =
                [&definitions, &repetitions].map(|levels| levels.get(at).copied().unwrap_or(0));
            let value = if defined == self.most_defined { values.next() } else { None };
            self.entries.push_back(Entry { defined, repeated, value: value.unwrap_or_default() });
        }
        Ok(())
    }
}

/// The two kinds of level, and the values.
fn read<T: Stored>(
    reader: &mut ColumnReaderImpl<T>,
    rows: usize,
    datum: &dyn Fn(&T::T) -> Datum,
) -> Result<(Vec<i16>, Vec<i16>, Vec<Datum>)> {
    let (mut definitions, mut repetitions, mut values) = Default::default();
    reader.read_records(rows, Some(&mut definitions), Some(&mut repetitions), &mut values)?;
    Ok((definitions, repetitions, values.iter().map(datum).collect()))
}

/// Takes the next value of a column from the cursors of its leaves. The first leaf's levels tell
/// its shape: a null or an empty list has left one entry in each leaf.
fn assemble(column: &Column, cursors: &mut [Cursor]) -> Option<Datum> {
    let defined = cursors.first()?.entries.front()?.defined;
    let is_empty = matches!(column.shape, Shape::List(..)) && defined == column.defined;
    if defined < column.defined || is_empty {
        cursors.iter_mut().try_for_each(|cursor| cursor.entries.pop_front().map(drop))?;
        return Some(if is_empty { Datum::from_iter([]) } else { Datum::Null });
    }
    match &column.shape {
        Shape::Struct(parts) => {
            let mut rest = cursors;
            let part = |it: &Column| assemble(it, rest.split_off_mut(..it.leaves.len())?);
            parts.iter().map(part).collect()
        }
        Shape::List(element, depth) => {
            let mut items = vec![assemble(element, cursors)?];
            while cursors[0].entries.front().is_some_and(|next| next.repeated >= *depth) {
                items.push(assemble(element, cursors)?);
            }
            Some(Datum::from_iter(items))
        }
        Shape::Leaf(_) | Shape::Lacking(_) => Some(cursors[0].entries.pop_front()?.value),
    }
}

fn is_ancient(value: &Datum) -> bool {
    match value {
        Datum::Date(days) => i64::from(*days) < OLD_CALENDAR_DAYS[0],
        Datum::Timestamp(micros) => *micros < OLD_CALENDAR_DAYS[1] * MICROS_PER_DAY,
        other => other.items().iter().any(is_ancient),
    }
}

/// Whether a column that is stored as `from` can be read as `to`. Spark widens, but never casts.
fn is_readable(from: &DataType, to: &DataType) -> bool {
    use DataType::*;
    let parts = |from: &Field, to: &Field| is_readable(&from.data_type, &to.data_type);
    match (from, to) {
        _ if from == to => true,
        (Struct(stored), Struct(wanted)) => {
            wanted.iter().all(|to| place(stored, to).is_none_or(|at| parts(&stored[at], to)))
        }
        (Array(_), Array(_)) | (Map(_), Map(_)) => {
            from.fields().iter().zip(to.fields()).all(|(from, to)| parts(from, to))
        }
        (_, Decimal(..)) => only_widens(from, to),
        (Null, _)
        | (Byte | Short | Int | Date, Byte | Short | Int | Long | Double | Date)
        | (Float, Double)
        | (Timestamp | TimestampNtz, Timestamp | TimestampNtz | Long)
        | (Date, TimestampNtz)
        | (String | Binary, String | Binary) => true,
        _ => false,
    }
}

fn place(fields: &[Field], wanted: &Field) -> Option<usize> {
    fields.iter().position(|it| it.name.eq_ignore_ascii_case(&wanted.name))
}

/// For types that `is_readable` allows.
fn convert(value: &Datum, from: &DataType, to: &DataType) -> Datum {
    let (items, stored, wanted) = (value.items(), from.fields(), to.fields());
    let part =
        |value: &Datum, at: usize| convert(value, &stored[at].data_type, &wanted[at].data_type);
    match (value, to) {
        (Datum::Null, _) => Datum::Null,
        (_, DataType::Struct(_)) => {
            let found = |field: &Field| {
                let at = place(stored, field)?;
                Some(convert(&items[at], &stored[at].data_type, &field.data_type))
            };
            wanted.iter().map(|field| found(field).unwrap_or_default()).collect()
        }
        (_, DataType::Array(_)) => items.iter().map(|item| part(item, 0)).collect(),
        (_, DataType::Map(_)) => {
            let entry = |it: &Datum| Datum::from_iter([0, 1].map(|at| part(&it.items()[at], at)));
            items.iter().map(entry).collect()
        }
        (_, &DataType::Decimal(precision, scale)) => {
            value.decimal().fit(precision, scale).map(Datum::Decimal).unwrap_or_default()
        }
        (_, DataType::Byte) => Datum::Int((value.int() as i8).into()),
        (_, DataType::Short) => Datum::Int((value.int() as i16).into()),
        (_, DataType::Int | DataType::Long) => Datum::Int(value.int()),
        (_, DataType::Double) => Datum::Double(value.double()),
        (_, DataType::Date) => Datum::Date(value.int() as i32),
        (Datum::Date(_), _) => Datum::Timestamp(value.int().saturating_mul(MICROS_PER_DAY)),
        (Datum::Binary(bytes), DataType::String) => Datum::str(&String::from_utf8_lossy(bytes)),
        (Datum::Str(text), DataType::Binary) => Datum::Binary(text.as_bytes().into()),
        _ => value.clone(),
    }
}

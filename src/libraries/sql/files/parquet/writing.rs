//! From rows to columns, laid out as Spark lays them out.

use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{Compression, LogicalType, Repetition, TimeUnit, Type as Physical};
use parquet::column::writer::{ColumnWriter, ColumnWriterImpl};
use parquet::data_type::{ByteArray, DataType as Stored, Int96};
use parquet::errors::{ParquetError, Result};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type;

use super::columns::{self, Column, Shape};
use crate::libraries::sql::data::time::MICROS_PER_DAY;
use crate::libraries::sql::data::{DataType, Datum, Field, Row};
use crate::libraries::sql::error::{SqlError, SqlResult};
use crate::libraries::sql::files::Options;
use crate::libraries::sql::files::writing::unknown_codec;
use crate::libraries::sql::settings::Settings;

const JULIAN_DAY_OF_EPOCH: i64 = 2_440_588;
/// Parquet first looks at the size of a row group when it has so many rows.
const LEAST_GROUP_ROWS: usize = 100;

pub struct ParquetWriter {
    codec: Compression,
    pub extension: &'static str,
    group_bytes: usize,
    group_rows: usize,
    /// Whether a timestamp is a Julian day and its nanoseconds, as by default.
    is_int96: bool,
}

/// One leaf of a row group.
#[derive(Clone, Default)]
struct Chunk<'a> {
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    values: Vec<&'a Datum>,
}

impl ParquetWriter {
    pub fn new(options: &Options, settings: &Settings) -> SqlResult<ParquetWriter> {
        let usual = settings.given("spark.sql.parquet.compression.codec");
        let given = options.get("compression").or(options.get("parquet.compression"));
        let name = given.or(usual.as_deref()).unwrap_or("snappy").to_lowercase();
        let (codec, extension) = match &*name {
            "snappy" => (Compression::SNAPPY, "snappy.parquet"),
            "none" | "uncompressed" => (Compression::UNCOMPRESSED, "parquet"),
            "gzip" => (Compression::GZIP(Default::default()), "gz.parquet"),
            "lz4" => (Compression::LZ4, "lz4hadoop.parquet"),
            "lz4_raw" => (Compression::LZ4_RAW, "lz4raw.parquet"),
            "zstd" | "brotli" | "lzo" => {
                return Err(SqlError::unsupported(format!("Writing with {name} (use snappy)")));
            }
            _ => return Err(unknown_codec(&name)),
        };
        let timestamps = settings.given("spark.sql.parquet.outputTimestampType");
        Ok(ParquetWriter {
            codec,
            extension,
            group_bytes: options.number("parquet.block.size")?.unwrap_or(128 << 20),
            group_rows: options.number("parquet.block.row.count.limit")?.unwrap_or(usize::MAX),
            is_int96: timestamps.is_none_or(|it| it.eq_ignore_ascii_case("INT96")),
        })
    }

    pub fn file(&self, schema: &[Field], rows: &[Row]) -> SqlResult<Bytes> {
        let failure = |error| SqlError::unsupported(format!("Writing this to Parquet ({error})"));
        self.write(schema, rows).map_err(failure)
    }

    fn write(&self, schema: &[Field], mut rows: &[Row]) -> Result<Bytes> {
        let fields = schema.iter().map(|it| self.node(it)).collect::<Result<_>>()?;
        let root = Type::group_type_builder("spark_schema").with_fields(fields).build()?;
        let columns = columns::of(&root);
        let properties = WriterProperties::builder().set_compression(self.codec).build();
        let mut file = SerializedFileWriter::new(Vec::new(), root.into(), properties.into())?;
        while !rows.is_empty() {
            let (now, later) = rows.split_at(self.rows_in_group(rows));
            let mut chunks = vec![Chunk::default(); file.schema_descr().num_columns()];
            for (value, column) in now.iter().flat_map(|row| row.iter().zip(&columns)) {
                shred(column, value, (0, 0), &mut chunks);
            }
            let mut group = file.next_row_group()?;
            for chunk in chunks {
                let Some(mut leaf) = group.next_column()? else { break };
                chunk.write(leaf.untyped())?;
                leaf.close()?;
            }
            group.close()?;
            rows = later;
        }
        Ok(file.into_inner()?.into())
    }

    fn rows_in_group(&self, rows: &[Row]) -> usize {
        let mut bytes = 0;
        let is_full = |row: &Row| {
            bytes += row.iter().map(size).sum::<usize>();
            bytes >= self.group_bytes
        };
        let fitting = rows.iter().position(is_full).map_or(rows.len(), |last| last + 1);
        fitting.max(LEAST_GROUP_ROWS).min(self.group_rows.max(1)).min(rows.len())
    }

    fn node(&self, field: &Field) -> Result<Arc<Type>> {
        let Field { name, data_type, nullable } = field;
        let repetition = if *nullable { Repetition::OPTIONAL } else { Repetition::REQUIRED };
        let group = |name, logical, repetition, parts| {
            let builder = Type::group_type_builder(name).with_logical_type(logical);
            builder.with_repetition(repetition).with_fields(parts).build().map(Arc::new)
        };
        let parts = data_type.fields().iter().map(|it| self.node(it)).collect::<Result<_>>()?;
        let micros = |is_utc| Some(LogicalType::timestamp(is_utc, TimeUnit::MICROS));
        let (physical, logical) = match *data_type {
            DataType::Struct(_) => return group(name, None, repetition, parts),
            DataType::Array(_) => {
                let list = group("list", None, Repetition::REPEATED, parts)?;
                return group(name, Some(LogicalType::List), repetition, vec![list]);
            }
            DataType::Map(_) => {
                let entries = group("key_value", None, Repetition::REPEATED, parts)?;
                return group(name, Some(LogicalType::Map), repetition, vec![entries]);
            }
            DataType::Decimal(precision, scale) => {
                let physical = match precision {
                    ..=9 => Physical::INT32,
                    10..=18 => Physical::INT64,
                    _ => Physical::FIXED_LEN_BYTE_ARRAY,
                };
                let leaf = Type::primitive_type_builder(name, physical)
                    .with_logical_type(Some(LogicalType::decimal(scale.into(), precision.into())))
                    .with_precision(precision.into())
                    .with_scale(scale.into())
                    .with_length(if precision > 18 { size_of::<i128>() as i32 } else { -1 });
                return leaf.with_repetition(repetition).build().map(Arc::new);
            }
            DataType::Null => (Physical::INT32, Some(LogicalType::Unknown)),
            DataType::Boolean => (Physical::BOOLEAN, None),
            DataType::Byte => (Physical::INT32, Some(LogicalType::integer(8, true))),
            DataType::Short => (Physical::INT32, Some(LogicalType::integer(16, true))),
            DataType::Int => (Physical::INT32, None),
            DataType::Long => (Physical::INT64, None),
            DataType::Float => (Physical::FLOAT, None),
            DataType::Double => (Physical::DOUBLE, None),
            DataType::String => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
            DataType::Binary => (Physical::BYTE_ARRAY, None),
            DataType::Date => (Physical::INT32, Some(LogicalType::Date)),
            DataType::Timestamp if self.is_int96 => (Physical::INT96, None),
            DataType::Timestamp => (Physical::INT64, micros(true)),
            DataType::TimestampNtz => (Physical::INT64, micros(false)),
            DataType::Interval(..) => return Err(ParquetError::NYI("an interval".to_owned())),
        };
        let leaf = Type::primitive_type_builder(name, physical).with_logical_type(logical);
        leaf.with_repetition(repetition).build().map(Arc::new)
    }
}

/// The reverse of `assemble`. The levels are those of what holds the value.
fn shred<'a>(column: &Column, value: &'a Datum, levels: (i16, i16), chunks: &mut [Chunk<'a>]) {
    let (outer, repeated) = levels;
    let mut mark = |defined: i16| {
        for &leaf in &column.leaves {
            chunks[leaf].definitions.push(defined);
            chunks[leaf].repetitions.push(repeated);
        }
    };
    match &column.shape {
        _ if value.is_null() && column.defined > outer => mark(outer),
        Shape::List(..) if value.items().is_empty() => mark(column.defined),
        Shape::List(element, depth) => {
            for (at, item) in value.items().iter().enumerate() {
                let repeated = if at == 0 { repeated } else { *depth };
                shred(element, item, (column.defined + 1, repeated), chunks);
            }
        }
        Shape::Struct(parts) => {
            for (part, item) in parts.iter().zip(value.items()) {
                shred(part, item, (column.defined, repeated), chunks);
            }
        }
        Shape::Leaf(_) | Shape::Lacking(_) => {
            mark(column.defined);
            chunks[column.leaves[0]].values.push(value);
        }
    }
}

impl Chunk<'_> {
    fn write(&self, writer: &mut ColumnWriter) -> Result<usize> {
        let whole = |it: &Datum| it.decimal().unscaled;
        match writer {
            ColumnWriter::BoolColumnWriter(it) => self.put(it, Datum::is_true),
            ColumnWriter::Int32ColumnWriter(it) => self.put(it, |it| whole(it) as i32),
            ColumnWriter::Int64ColumnWriter(it) => self.put(it, |it| whole(it) as i64),
            ColumnWriter::Int96ColumnWriter(it) => self.put(it, |it| int96(it.int())),
            ColumnWriter::FloatColumnWriter(it) => self.put(it, |it| it.double() as f32),
            ColumnWriter::DoubleColumnWriter(it) => self.put(it, Datum::double),
            ColumnWriter::ByteArrayColumnWriter(it) => self.put(it, |it| match it {
                Datum::Binary(bytes) => bytes.to_vec().into(),
                text => text.text().into(),
            }),
            ColumnWriter::FixedLenByteArrayColumnWriter(it) => {
                self.put(it, |it| ByteArray::from(whole(it).to_be_bytes().to_vec()).into())
            }
        }
    }

    fn put<T: Stored>(
        &self,
        writer: &mut ColumnWriterImpl<T>,
        stored: impl Fn(&Datum) -> T::T,
    ) -> Result<usize> {
        let values = Vec::from_iter(self.values.iter().map(|it| stored(it)));
        writer.write_batch(&values, Some(&self.definitions), Some(&self.repetitions))
    }
}

fn int96(micros: i64) -> Int96 {
    let nanos = micros.rem_euclid(MICROS_PER_DAY) * 1000;
    let day = micros.div_euclid(MICROS_PER_DAY) + JULIAN_DAY_OF_EPOCH;
    vec![nanos as u32, (nanos >> 32) as u32, day as u32].into()
}

/// Roughly, before it is encoded.
fn size(value: &Datum) -> usize {
    match value {
        Datum::Null => 0,
        Datum::Str(text) => 4 + text.len(),
        Datum::Binary(bytes) => 4 + bytes.len(),
        Datum::List(items) => items.iter().map(size).sum(),
        _ => 8,
    }
}

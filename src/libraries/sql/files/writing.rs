//! Rows as the content of one file.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use bytes::Bytes;
use flate2::write::GzEncoder;

use super::Target;
use super::csv::separator;
use super::json::{object, quoted};
use super::options::{FileKind, Options, Patterns};
use super::parquet::ParquetWriter;
use super::records::Lines;
use crate::libraries::sql::data::{DataType, Datum, Field, Row, Schema};
use crate::libraries::sql::error::{ARGUMENT, SqlError, SqlResult};
use crate::libraries::sql::expr::Conf;
use crate::libraries::sql::settings::Settings;

pub(super) struct RowWriter {
    schema: Schema,
    encoder: Encoder,
    lines: Lines,
    is_gzipped: bool,
}

enum Encoder {
    Parquet(ParquetWriter),
    Csv(CsvWriter),
    Json(JsonWriter),
    Text,
}

impl RowWriter {
    /// Fails if the format cannot hold the columns.
    pub fn new(target: &Target, settings: &Settings, schema: Schema) -> SqlResult<RowWriter> {
        let (kind, options) = (&target.kind, &target.options.under(Conf::of(settings)));
        kind.check_columns(&schema)?;
        if schema.is_empty() {
            let text =
                format!("The {} datasource does not support writing empty schemas.", kind.title());
            return Err(SqlError::analysis(
                "EMPTY_SCHEMA_NOT_SUPPORTED_FOR_DATASOURCE",
                "0A000",
                text,
            ));
        }
        let encoder = match kind {
            FileKind::Parquet => {
                let encoder = Encoder::Parquet(ParquetWriter::new(options, settings)?);
                return Ok(RowWriter {
                    schema,
                    encoder,
                    lines: Lines::default(),
                    is_gzipped: false,
                });
            }
            FileKind::Csv => Encoder::Csv(CsvWriter::new(options)?),
            FileKind::Json => Encoder::Json(JsonWriter::new(options)?),
            FileKind::Text => Encoder::Text,
        };
        let old_name = options.get("codec").filter(|_| *kind == FileKind::Csv);
        let codec = options.get("compression").or(old_name).unwrap_or("none").to_lowercase();
        let is_gzipped = match codec.trim_start_matches("org.apache.hadoop.io.compress.") {
            "none" | "uncompressed" => false,
            "gzip" | "gzipcodec" => true,
            name if ["bzip2", "deflate", "snappy", "lz4", "zstd"].contains(&name)
                || name != codec =>
            {
                return Err(SqlError::unsupported(format!("Packing text with {name} (use gzip)")));
            }
            _ => return Err(unknown_codec(&codec)),
        };
        Ok(RowWriter { schema, encoder, lines: Lines::new(*kind, options)?, is_gzipped })
    }

    pub fn extension(&self) -> String {
        let plain = match &self.encoder {
            Encoder::Parquet(parquet) => parquet.extension,
            Encoder::Csv(_) => "csv",
            Encoder::Json(_) => "json",
            Encoder::Text => "txt",
        };
        format!("{plain}{}", if self.is_gzipped { ".gz" } else { "" })
    }

    pub fn file(&self, rows: &[Row]) -> SqlResult<Bytes> {
        let (schema, mut text) = (&self.schema, String::new());
        let mut add = |line: String| text.extend([&line, self.lines.end()]);
        match &self.encoder {
            Encoder::Parquet(parquet) => return parquet.file(schema, rows),
            Encoder::Csv(csv) => {
                if csv.header {
                    add(csv.line(schema.iter().map(|it| Some(it.name.clone()))));
                }
                // A row of one null would be a blank line, and Spark leaves that out.
                let lines = rows.iter().map(|row| csv.write(row, schema));
                lines.filter(|line| !line.is_empty()).for_each(&mut add);
            }
            Encoder::Json(json) => {
                let row_type = DataType::Struct(schema.as_slice().into());
                rows.iter()
                    .for_each(|row| add(json.write(&row.iter().cloned().collect(), &row_type)));
            }
            Encoder::Text => rows.iter().for_each(|row| add(row[0].text().to_owned())),
        }
        let bytes = self.lines.encode(&text);
        if !self.is_gzipped {
            return Ok(bytes.into());
        }
        let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::default());
        let packed = packer.write_all(&bytes).and_then(|()| packer.finish());
        Ok(packed.expect("writing to memory cannot fail").into())
    }
}

pub(super) fn unknown_codec(name: &str) -> SqlError {
    let text =
        format!("The codec {name} is not available. Available codecs include none and gzip.");
    SqlError::new(ARGUMENT, "CODEC_NOT_AVAILABLE.WITH_AVAILABLE_CODECS_SUGGESTION", "56038", text)
}

pub struct CsvWriter {
    header: bool,
    separator: String,
    quote: char,
    escape: char,
    quotes_all: bool,
    /// Whether a quote in a field is a reason to put the field in quotes.
    escapes_quotes: bool,
    null: String,
    empty: String,
    /// At the start and at the end of a field.
    trims: [bool; 2],
    patterns: Patterns,
}

impl CsvWriter {
    pub fn new(options: &Options) -> SqlResult<CsvWriter> {
        Ok(CsvWriter {
            header: options.flag("header", false)?,
            separator: separator(options)?,
            quote: options.character("quote", "\"")?.unwrap_or('\0'),
            escape: options.character("escape", "\\")?.unwrap_or('\0'),
            quotes_all: options.flag("quoteAll", false)?,
            escapes_quotes: options.flag("escapeQuotes", true)?,
            null: options.text("nullValue", ""),
            empty: options.text("emptyValue", "\"\""),
            trims: [
                options.flag("ignoreLeadingWhiteSpace", true)?,
                options.flag("ignoreTrailingWhiteSpace", true)?,
            ],
            patterns: Patterns::new(options)?,
        })
    }

    pub fn write(&self, row: &[Datum], schema: &[Field]) -> String {
        self.line(row.iter().zip(schema).map(|(cell, field)| {
            (!cell.is_null()).then(|| self.patterns.write(cell, &field.data_type))
        }))
    }

    fn line(&self, cells: impl Iterator<Item = Option<String>>) -> String {
        let fields = cells.enumerate().map(|(at, cell)| self.field(cell.as_deref(), at == 0));
        Vec::from_iter(fields).join(&self.separator)
    }

    fn field(&self, cell: Option<&str>, starts_line: bool) -> String {
        let is_space = |it: char| it <= ' ';
        let mut text = cell.unwrap_or(&self.null);
        if self.trims[0] {
            text = text.trim_start_matches(is_space);
        }
        if self.trims[1] {
            text = text.trim_end_matches(is_space);
        }
        if text.is_empty() && cell.is_some() {
            if !self.quotes_all || self.empty == "\"\"" {
                return self.empty.clone();
            }
            text = &self.empty;
        }
        let is_special = text.contains(['\n', '\r'])
            || text.contains(&self.separator)
            || text.starts_with(self.quote)
            || self.escapes_quotes && text.contains(self.quote)
            || starts_line && text.starts_with('#');
        if !is_special && !self.quotes_all {
            return text.to_owned();
        }
        let mut field = String::from(self.quote);
        for next in text.chars() {
            field.extend((next == self.quote || next == self.escape).then_some(self.escape));
            field.push(next);
        }
        field.push(self.quote);
        field
    }
}

pub struct JsonWriter {
    keeps_nulls: bool,
    patterns: Patterns,
}

impl JsonWriter {
    pub fn new(options: &Options) -> SqlResult<JsonWriter> {
        let keeps_nulls = !options.flag("ignoreNullFields", true)?;
        Ok(JsonWriter { keeps_nulls, patterns: Patterns::new(options)? })
    }

    pub fn write(&self, value: &Datum, data_type: &DataType) -> String {
        let (items, parts) = (value.items().iter(), data_type.fields());
        match data_type {
            _ if value.is_null() => "null".to_owned(),
            DataType::Array(element) => {
                let items = items.map(|it| self.write(it, &element.data_type));
                format!("[{}]", Vec::from_iter(items).join(","))
            }
            DataType::Map(_) => object(items.map(Datum::items).map(|entry| {
                (entry[0].show(&parts[0].data_type, ""), self.write(&entry[1], &parts[1].data_type))
            })),
            DataType::Struct(_) => {
                let shown = items.zip(parts).filter(|(it, _)| self.keeps_nulls || !it.is_null());
                object(shown.map(|(it, field)| (&field.name, self.write(it, &field.data_type))))
            }
            DataType::Binary => quoted(&BASE64_STANDARD.encode(value.bytes())),
            _ if *data_type == DataType::String
                || data_type.is_datetime()
                || data_type.is_interval() =>
            {
                quoted(&self.patterns.write(value, data_type))
            }
            _ if matches!(value, Datum::Double(number) if !number.is_finite()) => {
                quoted(&value.show(data_type, ""))
            }
            _ => self.patterns.write(value, data_type),
        }
    }
}

//! One value of JSON or CSV that is in a cell and not in a file, for `from_json` and its kin.

use super::csv::Csv;
use super::json::{Json, compact};
use super::json_syntax::{Kind, Leniency, Node};
use super::options::{FileKind, Options};
use super::records::{Mode, Records};
use super::writing::{CsvWriter, JsonWriter};
use crate::libraries::sql::data::{DataType, Datum, Field};
use crate::libraries::sql::error::{SqlError, SqlResult};

pub fn read_json(text: &str, to: &DataType, options: &Options) -> SqlResult<Datum> {
    let mut json = Json::new(options)?;
    json.keeps_text = false;
    let records = records(FileKind::Json, options)?;
    let (value, is_sound) = match (text.trim_start().chars().next(), to) {
        (None, _) => return Ok(Datum::Null),
        // One object will do for an array of them.
        (Some('{'), DataType::Array(element))
            if matches!(element.data_type, DataType::Struct(_)) =>
        {
            json.read(&format!("[{text}]"), to)
        }
        _ => json.read(text, to),
    };
    if is_sound && !value.is_null() {
        return Ok(value);
    }
    malformed(text, value, to, &records)
}

fn records(kind: FileKind, options: &Options) -> SqlResult<Records> {
    let records = Records::new(kind, options)?;
    if records.mode == Mode::DropMalformed {
        let text = "A function cannot drop its row, so it has only PERMISSIVE and FAILFAST.";
        return Err(SqlError::analysis("PARSE_MODE_UNSUPPORTED", "42601", text));
    }
    Ok(records)
}

/// What becomes of a text that could only be read as `value`. A struct is never null.
fn malformed(text: &str, value: Datum, to: &DataType, records: &Records) -> SqlResult<Datum> {
    if records.mode == Mode::FailFast {
        return Err(Mode::failure(text));
    }
    let DataType::Struct(fields) = to else { return Ok(value) };
    let cell = |(at, field): (usize, &Field)| match field.name == records.corrupt {
        true => Datum::str(text),
        false => value.items().get(at).cloned().unwrap_or_default(),
    };
    Ok(fields.iter().enumerate().map(cell).collect())
}

pub fn write_json(value: &Datum, data_type: &DataType, options: &Options) -> SqlResult<String> {
    Ok(JsonWriter::new(options)?.write(value, data_type))
}

pub fn json_type(text: &str, options: &Options) -> SqlResult<DataType> {
    let json = Json::new(options)?;
    let found =
        json.infer_record(&format!("{{\"value\": {text}}}")).and_then(|it| json.settle(&it));
    let value = found.and_then(|it| it.fields().first().map(|field| field.data_type.clone()));
    Ok(value.unwrap_or(DataType::Struct([].into())))
}

/// The names and values in an object. A value is text, and a string is without its quotes.
pub fn json_members(text: &str) -> Option<Vec<(String, Option<String>)>> {
    let Kind::Object(members) = Leniency::USUAL.parse(text)?.kind else { return None };
    let plain = |node: Node| match node.kind {
        Kind::Null => None,
        Kind::String(text) => Some(text),
        _ => Some(compact(&node)),
    };
    Some(members.into_iter().map(|(name, node)| (name, plain(node))).collect())
}

pub fn json_length(text: &str) -> Option<usize> {
    if let Kind::Array(items) = Leniency::USUAL.parse(text)?.kind {
        Some(items.len())
    } else {
        None
    }
}

pub fn read_csv(text: &str, to: &DataType, options: &Options) -> SqlResult<Datum> {
    let (schema, records) = (to.fields(), records(FileKind::Csv, options)?);
    let corrupt = schema.iter().position(|it| it.name == records.corrupt);
    let (rows, is_sound) =
        Csv::new(options)?.parse(text, schema, &Vec::from_iter(0..schema.len()), corrupt);
    let value: Datum = rows.into_iter().flatten().collect();
    if is_sound { Ok(value) } else { malformed(text, value, to, &records) }
}

pub fn write_csv(row: &[Datum], schema: &[Field], options: &Options) -> SqlResult<String> {
    Ok(CsvWriter::new(options)?.write(row, schema))
}

pub fn csv_type(text: &str, options: &Options) -> SqlResult<DataType> {
    let mut csv = Csv::new(options)?;
    csv.header = false;
    Ok(DataType::Struct(csv.schema(text, &csv.infer(text, &[])).into()))
}

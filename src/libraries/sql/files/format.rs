//! What a task does with its pieces of files: it makes rows of them, or finds their type.

use std::ops::Range;

use bytes::Bytes;
use serde::{Deserialize, Serialize};

use super::csv::Csv;
use super::json::{self, Json};
use super::options::{FileKind, Options};
use super::parquet::{self, ParquetFile};
use super::records::{Lines, Mode, Records};
use super::unreadable;
use crate::libraries::sql::data::{DataType, Datum, Field, Row, Schema};
use crate::libraries::sql::error::SqlResult;
use crate::libraries::sql::execution::Rows;
use crate::libraries::sql::expr::Expr;
use crate::rdd::XorShift;
use crate::rdd::is_splittable;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Format {
    Parquet,
    Text {
        lines: Lines,
        whole: bool,
    },
    Csv(Csv, Records),
    Json(Json, Records),
    /// Gives one row for each partition: the type of the rows there.
    Inference(Box<Format>),
}

/// What one task reads.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Input {
    pub partition: u32,
    /// How many columns the files hold. They are the first of the schema.
    pub stored: usize,
    /// The places in the schema of the columns that folders give.
    pub from_folders: Vec<usize>,
    pub filters: Vec<Expr>,
    pub pieces: Vec<Piece>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Piece {
    pub path: String,
    pub range: Range<u64>,
    /// The lines that start in the range. A Parquet file comes whole, or not at all if no row is wanted.
    pub bytes: Bytes,
    /// One for each of `Input::from_folders`.
    pub values: Row,
}

impl Format {
    pub fn new(kind: FileKind, options: &Options) -> SqlResult<Format> {
        Ok(match kind {
            FileKind::Parquet => Format::Parquet,
            FileKind::Text => Format::Text {
                lines: Lines::new(kind, options)?,
                whole: options.flag("wholetext", false)?,
            },
            FileKind::Csv => Format::Csv(Csv::new(options)?, Records::new(kind, options)?),
            FileKind::Json => Format::Json(Json::new(options)?, Records::new(kind, options)?),
        })
    }

    /// For lines that are text already, and in no file.
    pub fn for_lines(self, lines: &[String]) -> Format {
        match self {
            Format::Csv(mut csv, records) => {
                csv.multi_line = false;
                let first = lines.iter().find(|line| csv.is_record(line));
                let csv = first.map_or(csv.clone(), |first| csv.with_header_line(first));
                Format::Csv(csv, Records { lines: Lines::default(), ..records })
            }
            Format::Json(mut json, records) => {
                (json.multi_line, json.keeps_text) = (false, false);
                Format::Json(json, Records { lines: Lines::default(), ..records })
            }
            other => other,
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Format::Parquet => "parquet",
            Format::Text { .. } => "text",
            Format::Csv(..) => "csv",
            Format::Json(..) => "json",
            Format::Inference(format) => format.name(),
        }
    }

    /// `None` for a format that is not text.
    pub(super) fn lines(&self) -> Option<&Lines> {
        match self {
            Format::Parquet => None,
            Format::Text { lines, .. } => Some(lines),
            Format::Csv(_, records) | Format::Json(_, records) => Some(&records.lines),
            Format::Inference(format) => format.lines(),
        }
    }

    /// A file cannot be cut if a record can span lines, or if it is packed as a whole.
    pub(super) fn can_cut(&self, path: &str) -> bool {
        match self {
            Format::Parquet => true,
            Format::Text { whole, .. } => !whole && is_splittable(path),
            Format::Json(json, _) => !json.multi_line && is_splittable(path),
            Format::Csv(csv, _) => !csv.multi_line && is_splittable(path),
            Format::Inference(format) => format.can_cut(path),
        }
    }

    /// Where in `schema` the text of a malformed record goes.
    pub fn corrupt_column(&self, schema: &[Field]) -> Option<usize> {
        let (Format::Csv(_, records) | Format::Json(_, records)) = self else { return None };
        schema.iter().position(|field| field.name == records.corrupt)
    }

    /// Runs in a task. `input` is one of `FileRelation::partitions`.
    pub fn read(self, input: &[u8], schema: Schema, columns: Vec<usize>) -> Rows {
        let mut input: Input = postcard::from_bytes(input).unwrap_or_default();
        if let Format::Inference(format) = self {
            return Rows::deferred(move |_| {
                let found = serde_json::to_string(&format.infer(&input)?).unwrap_or_default();
                Ok(Rows::of([vec![found.into()]]))
            });
        }
        let folder_of = |at: &usize| input.from_folders.iter().position(|place| place == at);
        let sources = Vec::from_iter(columns.iter().map(folder_of));
        let stored = Vec::from_iter(columns.into_iter().filter(|at| folder_of(at).is_none()));
        let mut pieces = std::mem::take(&mut input.pieces).into_iter();
        let (mut rows, mut values) = (Rows::of([]), Row::new());
        Rows::new(move |env| {
            loop {
                if let Some(mut row) = rows.next(env)? {
                    for (at, source) in sources.iter().enumerate() {
                        if let Some(folder) = source {
                            row.insert(at, values[*folder].clone());
                        }
                    }
                    return Ok(Some(row));
                }
                let Some(piece) = pieces.next() else { return Ok(None) };
                rows = self.rows(&piece, &schema[..input.stored], &stored, &input.filters)?;
                values = piece.values;
            }
        })
    }

    fn rows(
        &self,
        piece: &Piece,
        schema: &[Field],
        columns: &[usize],
        filters: &[Expr],
    ) -> SqlResult<Rows> {
        if piece.bytes.is_empty() {
            return Ok(Rows::of([]));
        }
        if *self == Format::Parquet {
            let file = ParquetFile::open(&piece.path, piece.bytes.clone())?;
            let mut groups = file.groups_in(&piece.range);
            groups.retain(|&group| file.may_match(group, filters, schema));
            return file
                .rows(groups, &Vec::from_iter(columns.iter().map(|&at| schema[at].clone())));
        }
        let mut records = self.split(piece)?;
        if let Format::Csv(csv, _) = self
            && let Some(header) = csv.keep_data(&mut records, piece.range.start == 0)
        {
            let checked = csv.check_header(&header, schema, columns, self.corrupt_column(schema));
            checked.map_err(|problem| unreadable(&piece.path, "NO_HINT", problem))?;
        }
        let (format, path) = (self.clone(), piece.path.clone());
        let (schema, columns) = (schema.to_vec(), columns.to_vec());
        let (mut records, mut pending) = (records.into_iter(), Vec::new().into_iter());
        Ok(Rows::new(move |_| {
            while pending.len() == 0
                && let Some(record) = records.next()
            {
                pending = format.parse(&path, record, &schema, &columns)?.into_iter();
            }
            Ok(pending.next())
        }))
    }

    /// The records of a piece, each as its text. Blank lines, comments and a header are among them.
    pub(super) fn split(&self, piece: &Piece) -> SqlResult<Vec<String>> {
        let Some(lines) = self.lines() else { return Ok(Vec::new()) };
        let is_document = matches!(self, Format::Json(json, _) if json.multi_line);
        let lines =
            if is_document { lines.by_byte_order_mark(&piece.bytes) } else { lines.clone() };
        let text = lines.decode(&piece.path, &piece.bytes)?;
        Ok(match self {
            Format::Csv(csv, _) if csv.multi_line => csv.split(&text),
            Format::Json(json, _) if json.multi_line => vec![text],
            Format::Text { whole: true, .. } => vec![text],
            _ => lines.split(&text),
        })
    }

    /// The type that all rows of the input have.
    fn infer(&self, input: &Input) -> SqlResult<DataType> {
        let mut random = XorShift::new(1 + i64::from(input.partition));
        let mut found = DataType::Null;
        for piece in &input.pieces {
            let (Format::Csv(_, options) | Format::Json(_, options)) = self else {
                let schema = ParquetFile::open(&piece.path, piece.bytes.clone())?.schema()?;
                found = parquet::merge(&found, &DataType::Struct(schema.into()))?;
                continue;
            };
            let mut records = self.split(piece)?;
            if let Some(ratio) = options.sampling_ratio {
                records.retain(|_| random.next_double() < ratio);
            }
            if let Format::Csv(csv, _) = self {
                csv.keep_data(&mut records, piece.range.start == 0);
            }
            found = records.iter().try_fold(found, |so_far, record| self.widen(so_far, record))?;
        }
        Ok(found)
    }

    /// The type of the rows so far, and of one more record.
    fn widen(&self, so_far: DataType, record: &str) -> SqlResult<DataType> {
        Ok(match self {
            Format::Csv(csv, _) => csv.widen(&so_far, record),
            Format::Json(..) if matches!(record.trim(), "" | "null") => so_far,
            Format::Json(json, records) => match json.infer_record(record) {
                Some(found) => json::merge(&so_far, &found),
                None if records.mode == Mode::DropMalformed => so_far,
                None if records.mode == Mode::FailFast => return Err(Mode::failure(record)),
                None => {
                    let corrupt = Field::new(&records.corrupt, DataType::String, true);
                    json::merge(&so_far, &DataType::Struct([corrupt].into()))
                }
            },
            _ => so_far,
        })
    }

    fn parse(
        &self,
        path: &str,
        record: String,
        schema: &[Field],
        columns: &[usize],
    ) -> SqlResult<Vec<Row>> {
        let corrupt = self.corrupt_column(schema);
        let ((mut rows, is_sound), mode) = match self {
            Format::Csv(csv, it) => (csv.parse(&record, schema, columns, corrupt), it.mode),
            Format::Json(..) if record.trim().is_empty() => return Ok(Vec::new()),
            Format::Json(json, it) => (json.parse(&record, schema, columns), it.mode),
            _ => return Ok(vec![vec![record.into(); columns.len()]]),
        };
        match mode {
            _ if is_sound => {}
            Mode::DropMalformed => rows.clear(),
            Mode::FailFast => {
                return Err(unreadable(path, "NO_HINT", format!("Malformed record: {record}.")));
            }
            Mode::Permissive => {
                if let Some(at) = columns.iter().position(|&at| Some(at) == corrupt) {
                    rows.iter_mut().for_each(|row| row[at] = Datum::str(&record));
                }
            }
        }
        Ok(rows)
    }
}

//! CSV as Spark reads it: the escape is a backslash unless told otherwise, and an empty field is null.

use serde::{Deserialize, Serialize};

use super::options::{Options, Patterns};
use crate::libraries::sql::analyzer::wider;
use crate::libraries::sql::data::{DataType, Datum, Decimal, Field, Row, Schema};
use crate::libraries::sql::error::{ARGUMENT, SqlError, SqlResult};
use crate::libraries::sql::expr::cast;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Csv {
    pub header: bool,
    pub infers: bool,
    pub multi_line: bool,
    /// Whether a whole record is taken as one field.
    is_unsplit: bool,
    /// If it is known, every such line is passed over, and not just the first of each file.
    header_line: Option<String>,
    checks_header: bool,
    prefers_dates: bool,
    separator: String,
    quote: Option<char>,
    escape: Option<char>,
    comment: Option<char>,
    null: String,
    /// What `""` stands for.
    empty: String,
    /// The words for NaN and the two infinities.
    non_numeric: [String; 3],
    /// At the start and at the end of a field.
    trims: [bool; 2],
    patterns: Patterns,
}

pub(super) fn separator(options: &Options) -> SqlResult<String> {
    let given = options.get("sep").or(options.get("delimiter")).unwrap_or(",");
    let invalid = |text: &str| SqlError::new(ARGUMENT, "INVALID_DELIMITER_VALUE", "42602", text);
    let (mut separator, mut rest) = (String::new(), given.chars());
    while let Some(next) = rest.next() {
        separator.push(match (next, next == '\\' && rest.as_str().starts_with("u0000")) {
            (_, true) => rest.nth(4).map_or('\0', |_| '\0'),
            ('\\', _) => match rest.next() {
                Some('t') => '\t',
                Some('r') => '\r',
                Some('b') => '\u{8}',
                Some('f') => '\u{c}',
                Some(plain @ ('\\' | '"' | '\'')) => plain,
                _ => {
                    return Err(invalid(&format!(
                        "Unsupported special character for delimiter: {given}."
                    )));
                }
            },
            _ => next,
        });
    }
    if separator.is_empty() {
        Err(invalid("Delimiter cannot be empty string."))
    } else {
        Ok(separator)
    }
}

impl Csv {
    pub fn new(options: &Options) -> SqlResult<Csv> {
        let words = [("nanValue", "NaN"), ("positiveInf", "Inf"), ("negativeInf", "-Inf")];
        Ok(Csv {
            header: options.flag("header", false)?,
            infers: options.flag("inferSchema", false)?,
            multi_line: options.flag("multiLine", false)?,
            is_unsplit: false,
            header_line: None,
            checks_header: !options.flag("enforceSchema", true)?,
            prefers_dates: options.flag("preferDate", true)?,
            separator: separator(options)?,
            quote: options.character("quote", "\"")?,
            escape: options.character("escape", "\\")?,
            comment: options.character("comment", "")?,
            null: options.text("nullValue", ""),
            empty: options.text("emptyValue", ""),
            non_numeric: words.map(|(name, default)| options.text(name, default)),
            trims: [
                options.flag("ignoreLeadingWhiteSpace", false)?,
                options.flag("ignoreTrailingWhiteSpace", false)?,
            ],
            patterns: Patterns::new(options)?,
        })
    }

    /// For reading the first record as it stands.
    pub(super) fn unsplit(&self) -> Csv {
        Csv { header: false, header_line: None, is_unsplit: true, ..self.clone() }
    }

    pub(super) fn with_header_line(&self, first: &str) -> Csv {
        let header_line = (self.header && !self.multi_line).then(|| first.to_owned());
        Csv { header_line, ..self.clone() }
    }

    pub(super) fn has_decimal_commas(&self) -> bool {
        self.patterns.has_decimal_commas
    }

    /// Cuts a file at the line ends that are outside quoted fields. Its first line end decides what
    /// counts as one, and inside quotes that becomes `\n`.
    pub(super) fn split(&self, text: &str) -> Vec<String> {
        let first = &text[text.find(['\r', '\n']).unwrap_or(0)..];
        let line_end = ["\r\n", "\r"].into_iter().find(|it| first.starts_with(it)).unwrap_or("\n");
        let (mut records, mut record, mut rest) = (Vec::new(), text, text);
        while !rest.is_empty() {
            let field = if self.trims[0] { rest.trim_start_matches(' ') } else { rest };
            let after = self.quoted(field).map_or(field, |(_, after)| after);
            let end = self.bare(after, Some(line_end)).1;
            if let Some(next) = end.strip_prefix(&self.separator) {
                rest = next;
                continue;
            }
            records.push(record[..record.len() - end.len()].replace(line_end, "\n"));
            rest = end.strip_prefix(line_end).unwrap_or_default();
            record = rest;
        }
        records.extend((!record.is_empty()).then(|| record.replace(line_end, "\n")));
        records
    }

    pub(super) fn is_record(&self, line: &str) -> bool {
        !line.trim().is_empty() && self.comment.is_none_or(|mark| !line.starts_with(mark))
    }

    /// Takes out blank lines, comments and the header, which it gives.
    pub(super) fn keep_data(&self, lines: &mut Vec<String>, starts_file: bool) -> Option<String> {
        lines.retain(|line| self.is_record(line) && Some(line) != self.header_line.as_ref());
        let is_first = self.header && starts_file && !lines.is_empty();
        self.header_line.clone().or_else(|| is_first.then(|| lines.remove(0)))
    }

    /// A schema is applied by position. Only `enforceSchema=false` compares its names with the header.
    pub(super) fn check_header(
        &self,
        header: &str,
        schema: &[Field],
        columns: &[usize],
        extra: Option<usize>,
    ) -> Result<(), String> {
        let names = self.fields(header);
        for &at in columns.iter().filter(|&&at| self.checks_header && Some(at) != extra) {
            let index = at - usize::from(extra.is_some_and(|extra| extra < at));
            let (found, wanted) = (names.get(index).cloned().flatten(), &schema[at].name);
            if !found.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(wanted)) {
                let found = found.unwrap_or_default();
                return Err(format!(
                    "CSV header does not conform to the schema. Expected: {wanted} but found: {found}."
                ));
            }
        }
        Ok(())
    }

    /// `None` stands for null.
    pub fn fields(&self, record: &str) -> Vec<Option<String>> {
        if self.is_unsplit {
            return vec![Some(record.to_owned())];
        }
        let (mut fields, mut rest) = (Vec::new(), Some(record));
        while let Some(text) = rest {
            let text = if self.trims[0] { text.trim_start_matches(' ') } else { text };
            let (field, after) = match self.quoted(text) {
                Some((field, after)) => {
                    let (stray, after) = self.bare(after, None);
                    let field = match self.quote {
                        // After a stray quote it ends at the next separator, and keeps its quotes.
                        Some(quote) if stray.contains(|it: char| it > ' ') => {
                            format!("{quote}{field}{quote}{stray}")
                        }
                        _ if field.is_empty() => self.empty.clone(),
                        _ => field,
                    };
                    (Some(field), after)
                }
                None => {
                    let (bare, after) = self.bare(text, None);
                    let bare = if self.trims[1] { bare.trim_end() } else { bare };
                    ((!bare.is_empty()).then(|| bare.to_owned()), after)
                }
            };
            fields.push(field.filter(|it| *it != self.null));
            rest = after.strip_prefix(&self.separator);
        }
        fields
    }

    /// What is in the quotes at the start of a field, and what follows them.
    fn quoted<'a>(&self, text: &'a str) -> Option<(String, &'a str)> {
        let quote = self.quote?;
        let (mut field, mut rest) = (String::new(), text.strip_prefix(quote)?.chars());
        while let Some(next) = rest.next() {
            let following = rest.clone().next();
            if Some(next) == self.escape && (following == self.quote || following == self.escape) {
                field.extend(rest.next());
            } else if next == quote && following != self.quote {
                return Some((field, rest.as_str()));
            } else {
                field.push(next);
            }
        }
        Some((field, ""))
    }

    /// The text up to the next separator or line end, and the rest.
    fn bare<'a>(&self, text: &'a str, line_end: Option<&str>) -> (&'a str, &'a str) {
        let is_end = |at: &usize| {
            let rest = &text.as_bytes()[*at..];
            let starts =
                |mark: &str| mark.as_bytes()[0] == rest[0] && rest.starts_with(mark.as_bytes());
            starts(&self.separator) || line_end.is_some_and(starts)
        };
        text.split_at((0..text.len()).find(is_end).unwrap_or(text.len()))
    }

    /// Also says whether the record was sound. A wrong number of fields shows only if all are read.
    /// `extra` is the column for corrupt records, which has no field.
    pub(super) fn parse(
        &self,
        record: &str,
        schema: &[Field],
        columns: &[usize],
        extra: Option<usize>,
    ) -> (Vec<Row>, bool) {
        let fields = self.fields(record);
        let mut is_sound = columns.len() < schema.len()
            || fields.len() == schema.len() - usize::from(extra.is_some());
        let mut cell = |at: usize| {
            let index = at - usize::from(extra.is_some_and(|extra| extra < at));
            let text = fields.get(index).filter(|_| extra != Some(at))?.as_ref()?;
            let value = self.convert(text, &schema[at].data_type);
            is_sound &= value.is_some();
            value
        };
        (vec![columns.iter().map(|&at| cell(at).unwrap_or_default()).collect()], is_sound)
    }

    fn convert(&self, text: &str, to: &DataType) -> Option<Datum> {
        match to {
            DataType::Boolean => text.to_lowercase().parse().ok().map(Datum::Bool),
            DataType::Float | DataType::Double => {
                if let Some(at) = self.non_numeric.iter().position(|word| word == text) {
                    return Some(Datum::Double([f64::NAN, f64::INFINITY, f64::NEG_INFINITY][at]));
                }
                // Rust reads words such as `inf`, and Java only its own two.
                let unsigned = text.trim().trim_start_matches(['+', '-']);
                let is_word = unsigned.starts_with(char::is_alphabetic);
                cast::parse(text.trim(), to)
                    .filter(|_| !is_word || matches!(unsigned, "NaN" | "Infinity"))
            }
            _ => self.patterns.parse(text, to),
        }
    }

    /// A struct with the narrowest type for each field of a record. `known` are those so far.
    pub(super) fn infer(&self, record: &str, known: &[Field]) -> DataType {
        use DataType::*;
        let of_text = |at: usize, text: std::string::String| {
            let whole = self::Decimal::parse(&text).filter(|_| has_no_scale(&text));
            let is_decimal =
                whole.is_some() && known.get(at).is_some_and(|it| it.data_type.is_decimal());
            let wide = whole.map_or(Int, |number| Decimal(number.precision(), 0));
            let is_day = self.prefers_dates
                && (self.patterns.date.is_some() || text.len() == "2024-01-05".len());
            let fits = |to: &DataType| {
                (is_day || *to != Date)
                    && self.patterns.may_infer(&text, to)
                    && self.convert(&text, to).is_some()
            };
            [Int, Long, wide, Double, Date, Timestamp, Boolean]
                .into_iter()
                .skip(if is_decimal { 2 } else { 0 })
                .find(fits)
                .unwrap_or(String)
        };
        Struct(
            self.fields(record)
                .into_iter()
                .enumerate()
                .map(|(at, it)| Field::new("", it.map_or(Null, |it| of_text(at, it)), true))
                .collect(),
        )
    }

    /// Most records fit the types so far, and finding that out is quicker than inferring theirs.
    pub(super) fn widen(&self, so_far: &DataType, record: &str) -> DataType {
        use DataType::*;
        let (fields, known) = (self.fields(record), so_far.fields());
        let fits = |(text, field): (&Option<std::string::String>, &Field)| match (
            text,
            &field.data_type,
        ) {
            (None, _) | (_, String) => true,
            (Some(text), to @ (Int | Long | Double | Timestamp)) => {
                self.patterns.may_infer(text, to) && self.convert(text, to).is_some()
            }
            _ => false,
        };
        match fields.len() <= known.len() && fields.iter().zip(known).all(fits) {
            true => so_far.clone(),
            false => self.merge(so_far, &self.infer(record, known)),
        }
    }

    pub(super) fn merge(&self, a: &DataType, b: &DataType) -> DataType {
        let field = |at: usize| {
            let types =
                [a, b].map(|row| row.fields().get(at).map_or(&DataType::Null, |it| &it.data_type));
            let common = wider(types[0], types[1]).filter(|_| !types.contains(&&DataType::String));
            Field::new("", common.unwrap_or(DataType::String), true)
        };
        DataType::Struct((0..a.fields().len().max(b.fields().len())).map(field).collect())
    }

    /// The first record gives the number of columns, and perhaps their names.
    pub(super) fn schema(&self, first: &str, inferred: &DataType) -> Schema {
        let names = self.fields(first);
        let field = |(at, name): (usize, &Option<String>)| {
            let is_same = |other: &&String| {
                name.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(other))
            };
            let name = match name.as_ref().filter(|_| self.header) {
                Some(name) if names.iter().flatten().filter(is_same).count() > 1 => {
                    format!("{name}{at}")
                }
                Some(name) => name.clone(),
                None => format!("_c{at}"),
            };
            let found = inferred
                .fields()
                .get(at)
                .map(|it| it.data_type.clone())
                .filter(|it| *it != DataType::Null);
            Field::new(name, found.unwrap_or(DataType::String), true)
        };
        names.iter().enumerate().map(field).collect()
    }
}

/// Whether a number's last digit counts ones, as in `5`, `5.` and `1.5e1`.
fn has_no_scale(number: &str) -> bool {
    let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    exponent.parse() == Ok(digits.split_once('.').map_or(0, |it| it.1.len()))
}

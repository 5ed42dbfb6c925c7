//! What the text formats share: from bytes to lines and back, and what becomes of a bad record.

use bytes::Bytes;
use serde::{Deserialize, Serialize};

use super::options::{FileKind, Options};
use super::unreadable;
use crate::lang::value::surrogates::encodable;
use crate::libraries::sql::error::{ARGUMENT, SPARK, SqlError, SqlResult};
use crate::rdd::unpacked;

/// The options that CSV and JSON share.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Records {
    pub(super) lines: Lines,
    pub(super) mode: Mode,
    /// The column that gets the text of a record that could not be read.
    pub(super) corrupt: String,
    /// The share of the lines from which types are inferred, unless it is all of them.
    pub(super) sampling_ratio: Option<f64>,
}

/// What happens to a line that does not fit the schema.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Mode {
    /// What cannot be read is null.
    Permissive,
    DropMalformed,
    FailFast,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Lines {
    encoding: Encoding,
    /// Without one, a line ends in `\n`, `\r\n` or `\r`.
    separator: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Encoding {
    #[default]
    Utf8,
    Ascii,
    Latin1,
    /// The file's first character gives the order of the bytes.
    Utf16,
    Utf16Be,
    Utf16Le,
}

impl Mode {
    pub const NAMES: [(&str, Mode); 3] = [
        ("PERMISSIVE", Mode::Permissive),
        ("DROPMALFORMED", Mode::DropMalformed),
        ("FAILFAST", Mode::FailFast),
    ];

    /// What `FAILFAST` throws.
    pub fn failure(record: &str) -> SqlError {
        let text = format!(
            "Malformed records are detected in record parsing: {record}.\nParse Mode: FAILFAST."
        );
        SqlError::new(SPARK, "MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION", "22023", text)
    }

    pub fn named(name: &str) -> Option<Mode> {
        Mode::NAMES.iter().find(|it| it.0.eq_ignore_ascii_case(name)).map(|it| it.1)
    }
}

impl Records {
    pub(super) fn new(kind: FileKind, options: &Options) -> SqlResult<Records> {
        let (lines, is_whole) = (Lines::new(kind, options)?, options.flag("multiLine", false)?);
        let sampling_ratio = options.number("samplingRatio")?.filter(|ratio| *ratio <= 0.99);
        if let Some(ratio) = sampling_ratio.filter(|ratio| *ratio <= 0.0) {
            let text = format!("samplingRatio ({ratio:?}) should be greater than 0");
            return Err(SqlError::requirement(text));
        }
        let has_own_separator = lines.separator.as_ref().is_some_and(|it| !it.ends_with('\n'));
        if is_whole && (sampling_ratio.is_some() || has_own_separator) {
            return Err(SqlError::unsupported("multiLine together with samplingRatio or lineSep"));
        }
        // Spark would cut the file at single bytes, and so spoil it.
        if !is_whole && lines.is_wide() {
            return Err(SqlError::unsupported("Reading UTF-16 without multiLine"));
        }
        // Spark too falls back on this mode. `Options::check_reading` gives the hint.
        let mode = options.get("mode").and_then(Mode::named).unwrap_or(Mode::Permissive);
        let corrupt = options.text("columnNameOfCorruptRecord", "_corrupt_record");
        Ok(Records { lines, mode, corrupt, sampling_ratio })
    }
}

impl Lines {
    pub(super) fn new(kind: FileKind, options: &Options) -> SqlResult<Lines> {
        let name = options.get("encoding").or(options.get("charset"));
        let name = name.filter(|_| kind != FileKind::Text).unwrap_or("UTF-8");
        let encoding = match &*name.to_lowercase() {
            "utf-8" => Encoding::Utf8,
            "us-ascii" => Encoding::Ascii,
            "iso-8859-1" => Encoding::Latin1,
            "utf-16" => Encoding::Utf16,
            "utf-16be" => Encoding::Utf16Be,
            "utf-16le" => Encoding::Utf16Le,
            "utf-32" => return Err(SqlError::unsupported("The encoding UTF-32")),
            _ => {
                let text = format!(
                    "The value of parameter(s) `charset` is invalid: expects one of the iso-8859-1, \
                     us-ascii, utf-16, utf-16be, utf-16le, utf-32, utf-8, but got {name}."
                );
                return Err(SqlError::new(
                    ARGUMENT,
                    "INVALID_PARAMETER_VALUE.CHARSET",
                    "22023",
                    text,
                ));
            }
        };
        match options.get("lineSep") {
            Some("") => Err(SqlError::requirement("'lineSep' cannot be an empty string.")),
            Some(long) if kind == FileKind::Csv && long.chars().count() > 2 => {
                Err(SqlError::requirement("'lineSep' can contain only 1 character."))
            }
            separator => Ok(Lines { encoding, separator: separator.map(String::from) }),
        }
    }

    /// Spark's parser of JSON recognises a whole file in UTF-16.
    pub(super) fn by_byte_order_mark(&self, bytes: &[u8]) -> Lines {
        let is_marked = matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        Lines { encoding: if is_marked { Encoding::Utf16 } else { self.encoding }, ..self.clone() }
    }

    fn is_wide(&self) -> bool {
        matches!(self.encoding, Encoding::Utf16 | Encoding::Utf16Be | Encoding::Utf16Le)
    }

    /// What is written after each line.
    pub(super) fn end(&self) -> &str {
        self.separator.as_deref().unwrap_or("\n")
    }

    pub(super) fn decode(&self, path: &str, stored: &Bytes) -> SqlResult<String> {
        let bytes = unpacked(path, stored.clone()).map_err(|it| unreadable(path, "NO_HINT", it))?;
        let units = |unit: fn([u8; 2]) -> u16| {
            String::from_utf16_lossy(&Vec::from_iter(
                bytes.as_chunks().0.iter().map(|it| unit(*it)),
            ))
        };
        let ascii = |&byte: &u8| if byte.is_ascii() { char::from(byte) } else { '\u{fffd}' };
        let mut text = match self.encoding {
            Encoding::Utf8 => String::from_utf8_lossy(&bytes).into_owned(),
            Encoding::Ascii => bytes.iter().map(ascii).collect(),
            Encoding::Latin1 => bytes.iter().map(|&byte| char::from(byte)).collect(),
            Encoding::Utf16 if bytes.starts_with(&[0xff, 0xfe]) => units(u16::from_le_bytes),
            Encoding::Utf16Le => units(u16::from_le_bytes),
            Encoding::Utf16 | Encoding::Utf16Be => units(u16::from_be_bytes),
        };
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        Ok(text)
    }

    /// A character that the encoding lacks becomes `?`, as in Java.
    pub(super) fn encode(&self, text: &str) -> Vec<u8> {
        let narrow =
            |most: char| text.chars().map(move |it| if it > most { b'?' } else { it as u8 });
        let units = text.encode_utf16();
        match self.encoding {
            Encoding::Utf8 => encodable(text).into_owned().into(),
            Encoding::Ascii => narrow('\u{7f}').collect(),
            Encoding::Latin1 => narrow('\u{ff}').collect(),
            Encoding::Utf16 => {
                [0xfeff].into_iter().chain(units).flat_map(u16::to_be_bytes).collect()
            }
            Encoding::Utf16Be => units.flat_map(u16::to_be_bytes).collect(),
            Encoding::Utf16Le => units.flat_map(u16::to_le_bytes).collect(),
        }
    }

    pub(super) fn split(&self, text: &str) -> Vec<String> {
        match &self.separator {
            Some(separator) => {
                text.split_terminator(separator.as_str()).map(String::from).collect()
            }
            None => {
                let lines =
                    text.split_terminator('\n').map(|it| it.strip_suffix('\r').unwrap_or(it));
                lines.flat_map(|line| line.split('\r')).map(String::from).collect()
            }
        }
    }

    /// Where the first line begins that does not belong to the bytes before `offset`.
    pub(super) fn boundary(&self, bytes: &[u8], offset: usize) -> usize {
        let (end, rest) = (self.encode(self.end()), &bytes[offset..]);
        let found = rest.windows(end.len()).position(|it| it == end);
        if offset == 0 { 0 } else { found.map_or(bytes.len(), |at| offset + at + end.len()) }
    }
}

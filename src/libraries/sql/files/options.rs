//! The options of a reader or a writer, and what becomes of each of Spark's.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::records::Mode;
use crate::api::{NameKind, Names, ignore};
use crate::lang::vm::Vm;
use crate::libraries::sql::data::{DataType, Datum, Field, Zone, time};
use crate::libraries::sql::error::{
    ANALYSIS, CLASS_NOT_FOUND, DATE_TIME, SPARK, SqlError, SqlResult,
};
use crate::libraries::sql::expr::{Conf, TIME_PARSER, cast};
use crate::libraries::sql::functions::{date_patterns, legacy_date_patterns};
use crate::libraries::sql::natives::{START_SECONDS, session};

const READING: Names = Names {
    honoured: "path pathGlobFilter recursiveFileLookup basePath timeZone",
    harmless: "compression",
    fixed: "ignoreCorruptFiles=false ignoreMissingFiles=false",
    refused: "paths modifiedBefore modifiedAfter",
};

const READING_PARQUET: Names = Names {
    honoured: "mergeSchema",
    fixed: "datetimeRebaseMode=CORRECTED int96RebaseMode=CORRECTED",
    refused: "parquet.*",
    ..Names::NONE
};

const READING_RECORDS: Names = Names {
    honoured: "mode columnNameOfCorruptRecord multiLine dateFormat timestampFormat encoding charset
        lineSep locale samplingRatio",
    harmless: "timeFormat",
    fixed: "",
    refused: "enableDateTimeParsingFallback singleVariantColumn timestampNTZFormat",
};

const READING_CSV: Names = Names {
    honoured: "sep delimiter quote escape comment header inferSchema nullValue emptyValue nanValue
        positiveInf negativeInf ignoreLeadingWhiteSpace ignoreTrailingWhiteSpace enforceSchema
        preferDate",
    harmless: "inputBufferSize maxMalformedLogPerPartition",
    fixed: "columnPruning=true maxColumns=20480 maxCharsPerColumn=-1
        unescapedQuoteHandling=STOP_AT_DELIMITER",
    refused: "charToEscapeQuoteEscaping",
};

const READING_JSON: Names = Names {
    honoured: "primitivesAsString allowComments allowUnquotedFieldNames allowSingleQuotes
        allowNumericLeadingZeros allowNonNumericNumbers allowBackslashEscapingAnyCharacter
        allowUnquotedControlChars prefersDecimal inferTimestamp dropFieldIfAllNull",
    harmless: "useUnsafeRow",
    fixed: "",
    refused: "explodeEmbeddedArray",
};

const READING_TEXT: Names = Names { honoured: "wholetext lineSep", ..Names::NONE };

const WRITING: Names = Names {
    honoured: "path compression maxRecordsPerFile partitionOverwriteMode timeZone",
    ..Names::NONE
};

const WRITING_PARQUET: Names = Names {
    honoured: "parquet.compression parquet.block.size parquet.block.row.count.limit",
    harmless: "mergeSchema parquet.page.size parquet.dictionary.page.size parquet.enable.dictionary",
    refused: "parquet.*",
    ..Names::NONE
};

const WRITING_RECORDS: Names = Names {
    honoured: "dateFormat timestampFormat encoding charset lineSep locale",
    harmless: "timeFormat",
    refused: "timestampNTZFormat",
    ..Names::NONE
};

const WRITING_CSV: Names = Names {
    honoured: "sep delimiter quote escape header nullValue emptyValue quoteAll escapeQuotes codec
        ignoreLeadingWhiteSpace ignoreTrailingWhiteSpace",
    harmless: "inferSchema",
    fixed: "extension=csv",
    refused: "charToEscapeQuoteEscaping comment",
};

const WRITING_JSON: Names = Names {
    honoured: "ignoreNullFields",
    fixed: "pretty=false writeNonAsciiCharacterAsCodePoint=false sortKeys=false",
    ..Names::NONE
};

const WRITING_TEXT: Names = Names { honoured: "lineSep", fixed: "encoding=UTF-8", ..Names::NONE };

/// What follows `spark.sql.parquet.` in a setting.
const PARQUET_SETTINGS: Names = Names {
    honoured: "mergeSchema compression.codec",
    harmless: "enableVectorizedReader enableNestedColumnVectorizedReader columnarReaderBatchSize
        output.committer.class recordLevelFilter.enabled writeLegacyFormat",
    fixed: "outputTimestampType=INT96|TIMESTAMP_MICROS filterPushdown=true binaryAsString=false
        int96AsTimestamp=true datetimeRebaseModeInRead=CORRECTED datetimeRebaseModeInWrite=CORRECTED
        int96RebaseModeInRead=CORRECTED int96RebaseModeInWrite=CORRECTED",
    refused: "*",
};

const IN_FULL: &str = "yyyy-MM-dd'T'HH:mm:ss.SSSXXX";

/// Locales whose numbers are written `1.234,5`, and those that write `1,234.5`.
const DECIMAL_COMMA: &str =
    "da da-DK de de-DE el el-GR es es-AR es-ES id id-ID it it-IT nl nl-NL pt
    pt-BR ro ro-RO tr tr-TR vi vi-VN";
const DECIMAL_POINT: &str = "en en-US en-GB ja ja-JP ko ko-KR zh zh-CN zh-TW";

#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    Parquet,
    Csv,
    Json,
    Text,
}

impl FileKind {
    pub fn named(name: &str) -> SqlResult<FileKind> {
        let lower = name.to_lowercase();
        let short = lower.trim_start_matches("org.apache.spark.sql.");
        // A format can be named by its class too.
        match short.trim_start_matches("execution.datasources.") {
            "parquet" | "parquet.parquetfileformat" | "v2.parquet.parquetdatasourcev2" => {
                Ok(FileKind::Parquet)
            }
            "csv" | "com.databricks.spark.csv" | "csv.csvfileformat" | "v2.csv.csvdatasourcev2" => {
                Ok(FileKind::Csv)
            }
            "json" | "json.jsonfileformat" | "v2.json.jsondatasourcev2" => Ok(FileKind::Json),
            "text" | "text.textfileformat" | "v2.text.textdatasourcev2" => Ok(FileKind::Text),
            // Any other name could be that of a package.
            other if let Some(meant) = FileKind::misspelled(other) => {
                let text = format!("Failed to find the data source: {name}. Did you mean {meant}?");
                Err(SqlError::new(CLASS_NOT_FOUND, "DATA_SOURCE_NOT_FOUND", "42K02", text))
            }
            _ => Err(SqlError::unsupported(format!(
                "The format `{name}` (there are parquet, csv, json and text)"
            ))),
        }
    }

    fn misspelled(name: &str) -> Option<&'static str> {
        ["parquet", "csv", "json", "text"]
            .into_iter()
            .find(|it| strsim::osa_distance(name, it) == 1)
    }

    /// Whether Spark has a format of that name, so that ``name.`path` `` is a table.
    pub fn is_format(name: &str) -> bool {
        let others = ["orc", "avro", "xml", "binaryfile", "delta"];
        FileKind::named(name).is_ok() || others.contains(&&*name.to_lowercase())
    }

    /// As messages and plans spell it.
    pub fn title(self) -> &'static str {
        match self {
            FileKind::Parquet => "Parquet",
            FileKind::Csv => "CSV",
            FileKind::Json => "JSON",
            FileKind::Text => "Text",
        }
    }

    /// Fails if such a file cannot hold the columns.
    pub fn check_columns(self, schema: &[Field]) -> SqlResult<()> {
        let fits = |it: &&Field| match self {
            FileKind::Parquet | FileKind::Json => true,
            FileKind::Csv => !it.data_type.is_nested() && it.data_type != DataType::Null,
            FileKind::Text => it.data_type == DataType::String,
        };
        if let Some(Field { name, data_type, .. }) = schema.iter().find(|it| !fits(it)) {
            let (format, data_type) = (self.title(), data_type.sql());
            let text = format!(
                "The {format} datasource doesn't support the column `{name}` of the type \"{data_type}\"."
            );
            return Err(SqlError::analysis("UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE", "0A000", text));
        }
        if self == FileKind::Text && schema.len() > 1 {
            let count = schema.len();
            let message = format!(
                "Text data source supports only a single column, and you have {count} columns."
            );
            return Err(SqlError::Thrown { class: ANALYSIS, message });
        }
        Ok(())
    }

    fn reading(self) -> &'static [Names] {
        match self {
            FileKind::Parquet => &[READING_PARQUET, READING],
            FileKind::Csv => &[READING_CSV, READING_RECORDS, READING],
            FileKind::Json => &[READING_JSON, READING_RECORDS, READING],
            FileKind::Text => &[READING_TEXT, READING],
        }
    }

    fn writing(self) -> &'static [Names] {
        match self {
            FileKind::Parquet => &[WRITING_PARQUET, WRITING],
            FileKind::Csv => &[WRITING_CSV, WRITING_RECORDS, WRITING],
            FileKind::Json => &[WRITING_JSON, WRITING_RECORDS, WRITING],
            FileKind::Text => &[WRITING_TEXT, WRITING],
        }
    }
}

/// Names and values, as the program gave them. Of two with one name, the later counts.
#[derive(Clone, Default)]
pub struct Options(pub Vec<(String, String)>);

impl Options {
    pub fn check_reading(&self, vm: &mut Vm, kind: FileKind) -> SqlResult<()> {
        self.check(vm, kind, kind.reading())?;
        if let Some(mode) = self.get("mode").filter(|it| Mode::named(it).is_none()) {
            ignore(vm, mode, Mode::NAMES.map(|(name, _)| name));
        }
        Ok(())
    }

    pub fn check_writing(&self, vm: &mut Vm, kind: FileKind) -> SqlResult<()> {
        self.check(vm, kind, kind.writing())
    }

    /// A table's options serve its reads and its writes.
    pub fn check_both(&self, vm: &mut Vm, kind: FileKind) -> SqlResult<()> {
        self.check(vm, kind, &[kind.writing(), kind.reading()].concat())
    }

    fn check(&self, vm: &mut Vm, kind: FileKind, tables: &[Names]) -> SqlResult<()> {
        if kind == FileKind::Parquet {
            for (name, value) in session(vm)?.settings.all_given() {
                let Some(name) = name.strip_prefix("spark.sql.parquet.") else { continue };
                Names::check(vm, NameKind::Setting, &[PARQUET_SETTINGS], (name, &value))?;
            }
        }
        for (name, value) in &self.0 {
            Names::check(vm, NameKind::Option, tables, (name, self.get(name).unwrap_or(value)))?;
        }
        Ok(())
    }

    /// With the session's settings as the defaults of the options that they stand for.
    pub fn under(&self, conf: Conf) -> Options {
        let usual = [
            ("timeZone", conf.zone.name()),
            (TIME_PARSER, conf.has_legacy_patterns.to_string()),
            ("ignoreNullFields", (!conf.keeps_json_nulls).to_string()),
        ];
        let usual = usual.into_iter().map(|(name, value)| (name.to_owned(), value));
        Options(usual.chain(self.0.iter().cloned()).collect())
    }

    pub fn zone(&self) -> SqlResult<Zone> {
        let name = self.get("timeZone").unwrap_or("UTC");
        let text = format!("The timezone: {name} is invalid.");
        Zone::named(name).ok_or_else(|| SqlError::new(DATE_TIME, "INVALID_TIMEZONE", "22009", text))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        let found = self.0.iter().rfind(|(given, _)| given.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    pub fn text(&self, name: &str, default: &str) -> String {
        self.get(name).unwrap_or(default).to_owned()
    }

    pub fn flag(&self, name: &str, default: bool) -> SqlResult<bool> {
        self.get(name).map_or(Ok(default), |text| {
            let message = format!("{name} flag can be true or false.");
            text.to_lowercase().parse().map_err(|_| SqlError::Thrown { class: SPARK, message })
        })
    }

    pub fn number<T: FromStr>(&self, name: &str) -> SqlResult<Option<T>> {
        let parse = |text: &str| {
            let message = format!("For input string: \"{text}\"");
            let class = "java.lang.NumberFormatException";
            text.trim().parse().map_err(|_| SqlError::Thrown { class, message })
        };
        self.get(name).map(parse).transpose()
    }

    /// An empty text means that there is no such character.
    pub fn character(&self, name: &str, default: &str) -> SqlResult<Option<char>> {
        let mut characters = self.get(name).unwrap_or(default).chars();
        match (characters.next(), characters.next()) {
            (first, None) => Ok(first.filter(|&it| it != '\0')),
            _ => Err(SqlError::Thrown {
                class: "java.lang.RuntimeException",
                message: format!("{name} cannot be more than one character."),
            }),
        }
    }
}

/// How values are spelled in a file: `dateFormat`, `timestampFormat`, `timeZone` and `locale`.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Patterns {
    pub date: Option<String>,
    timestamp: Option<String>,
    zone: Zone,
    /// It counts only for reading a column of decimals.
    pub has_decimal_commas: bool,
    is_legacy: bool,
}

impl Patterns {
    pub fn new(options: &Options) -> SqlResult<Patterns> {
        let is_legacy = options.flag(TIME_PARSER, false)?;
        if is_legacy && options.get("dateFormat").or(options.get("timestampFormat")).is_some() {
            let what = "dateFormat or timestampFormat under the LEGACY timeParserPolicy";
            return Err(SqlError::unsupported(what));
        }
        let checked = |pattern: &str| date_patterns::format(0, pattern).map(|_| pattern.to_owned());
        let pattern = |name| options.get(name).map(checked).transpose();
        let (date, timestamp) = (pattern("dateFormat")?, pattern("timestampFormat")?);
        let locale = options.get("locale").unwrap_or("en-US");
        let is_in = |list: &str| list.split_whitespace().any(|it| it.eq_ignore_ascii_case(locale));
        let has_words = |it: &String| it.contains("MMM") || it.contains(['E', 'a', 'L', 'Q']);
        let needs_words = date.iter().chain(&timestamp).any(has_words);
        if !is_in(DECIMAL_COMMA) && !is_in(DECIMAL_POINT) || needs_words && !is_in("en en-US") {
            let what = if needs_words { "A date in words in the locale" } else { "The locale" };
            return Err(SqlError::unsupported(format!("{what} {locale}")));
        }
        Ok(Patterns {
            date,
            timestamp,
            zone: options.zone()?,
            has_decimal_commas: is_in(DECIMAL_COMMA),
            is_legacy,
        })
    }

    /// Whether a schema may be given that type for the text. The legacy parser finds no dates, and
    /// only timestamps in full.
    pub fn may_infer(&self, text: &str, to: &DataType) -> bool {
        let in_full = || legacy_date_patterns::parse_in(self.zone, text, IN_FULL);
        !self.is_legacy
            || !to.is_datetime()
            || *to == DataType::Timestamp && in_full().is_ok_and(|it| it.is_some())
    }

    pub fn parse(&self, text: &str, to: &DataType) -> Option<Datum> {
        let by = |zone, pattern: &str| date_patterns::parse_in(zone, text, pattern).ok().flatten();
        match (to, &self.date, &self.timestamp) {
            (DataType::Date, Some(pattern), _) => {
                Some(Datum::Date(by(Zone::Utc, pattern)?.div_euclid(time::MICROS_PER_DAY) as i32))
            }
            (DataType::Timestamp, _, Some(pattern)) => by(self.zone, pattern).map(Datum::Timestamp),
            // A time of day is one of today's.
            (DataType::Timestamp, ..) if text.find(':').is_some_and(|at| at <= 2) => {
                let today = time::format_date((START_SECONDS / 86_400) as i32);
                self.parse(&format!("{today} {text}"), to)
            }
            (DataType::Timestamp, ..) => {
                time::parse_timestamp_in(text, self.zone).map(Datum::Timestamp)
            }
            (DataType::Decimal(..), ..) if self.has_decimal_commas => {
                cast::parse(&text.replace('.', "").replace(',', "."), to)
            }
            (DataType::Decimal(..), ..) => cast::parse(&text.replace(',', ""), to),
            _ => cast::parse(text, to),
        }
    }

    pub fn write(&self, value: &Datum, data_type: &DataType) -> String {
        let (micros, pattern) = match (value, self.date.as_deref()) {
            (Datum::Date(days), Some(pattern)) => {
                (i64::from(*days).saturating_mul(time::MICROS_PER_DAY), pattern)
            }
            (Datum::Timestamp(micros), _) if *data_type == DataType::TimestampNtz => {
                (*micros, "yyyy-MM-dd'T'HH:mm:ss.SSS")
            }
            (Datum::Timestamp(micros), _) => {
                (*micros, self.timestamp.as_deref().unwrap_or(IN_FULL))
            }
            (Datum::Decimal(number), _) => return number.to_java_string(),
            _ => return value.show(data_type, ""),
        };
        let zone = if *data_type == DataType::Timestamp { self.zone } else { Zone::Utc };
        date_patterns::format_in(zone, micros, pattern)
            .unwrap_or_else(|_| value.show(data_type, ""))
    }
}

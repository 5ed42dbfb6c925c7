//! Why a file does not open. The page has its own words for each cause.

use std::{fmt, io};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    pub file: String,
    pub line: Option<u64>,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cause {
    Empty,
    /// With the start of its first line.
    NotALog(String),
    /// The line stops in the middle of an event.
    Incomplete,
    BadEvent(String),
    /// The compression is damaged, or the file cannot be read.
    Unreadable(String),
    BadZip(String),
    NewerTrace(u32),
    TooLarge(Limit),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Limit {
    UnpackedBytes,
    LineBytes,
    Events,
    /// Of one RDD.
    Partitions,
    /// Every partition of every RDD, once for each stage attempt and each task that holds it.
    GraphCells,
}

impl Limit {
    pub fn most(self) -> u64 {
        match self {
            Self::UnpackedBytes => 1 << 30,
            Self::LineBytes => 64 << 20,
            Self::Events => 1_000_000,
            Self::Partitions => 500_000,
            Self::GraphCells => 50_000_000,
        }
    }

    pub fn check(self, amount: u64) -> Result<(), Cause> {
        if amount > self.most() { Err(Cause::TooLarge(self)) } else { Ok(()) }
    }
}

impl Refusal {
    pub fn of(file: &str, cause: Cause) -> Self {
        Self { file: file.into(), line: None, cause }
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}

impl From<serde_json::Error> for Cause {
    fn from(error: serde_json::Error) -> Self {
        // The parser was given one line, so its own line number says nothing.
        let message = error.to_string().replace(" at line 1 column ", " at column ");
        if error.is_eof() { Self::Incomplete } else { Self::BadEvent(message) }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let cause = match &self.cause {
            Cause::Empty => "not a Spark event log: it holds no events".into(),
            Cause::NotALog(start) => format!(
                "not a Spark event log: each line of one is a JSON object with an \"Event\", \
                 and this starts with {start:?}"
            ),
            Cause::Incomplete => "corrupt: the line stops in the middle of an event".into(),
            Cause::BadEvent(why) => format!("corrupt event: {why}"),
            Cause::Unreadable(why) => format!("corrupt or unreadable: {why}"),
            Cause::BadZip(why) => format!("the zip is cut off or corrupt: {why}"),
            Cause::NewerTrace(version) => {
                format!("a trace of version {version} needs a later rddscope")
            }
            Cause::TooLarge(limit) => {
                let (amount, unit) = match limit {
                    Limit::UnpackedBytes => (limit.most() >> 30, "GiB unpacked"),
                    Limit::LineBytes => (limit.most() >> 20, "MiB in one line"),
                    Limit::Events => (limit.most(), "events"),
                    Limit::Partitions => (limit.most(), "partitions in one RDD"),
                    Limit::GraphCells => (limit.most(), "partitions in all stages together"),
                };
                format!("too large: the limit is {amount} {unit}")
            }
        };
        match self.line {
            Some(line) => write!(formatter, "{}, line {line}: {cause}", self.file),
            None => write!(formatter, "{}: {cause}", self.file),
        }
    }
}

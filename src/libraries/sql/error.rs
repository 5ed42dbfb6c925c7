//! What goes wrong with a query, under the names of Spark's error conditions.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::lang::value::Value;
use crate::lang::vm::{Interrupt, ThrowableField, Vm};

pub type SqlResult<T> = Result<T, SqlError>;

#[derive(Debug)]
pub enum SqlError {
    /// An exception that Spark would throw too.
    Thrown { class: &'static str, message: String },
    /// An `AnalysisException` that knows where in the text of the query it arose.
    Placed { message: String, origin: Origin },
    /// Names a construct that Spark has and we lack.
    Unsupported(String),
    /// It came out of the learner's own function.
    Interrupted(Interrupt),
}

/// A place in the text of a query. As in Spark, lines count from 1 and positions from 0.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Origin {
    pub line: u32,
    pub position: u32,
}

pub const ANALYSIS: &str = "org.apache.spark.sql.AnalysisException";
pub const PARSE: &str = "org.apache.spark.sql.catalyst.parser.ParseException";
pub const ARITHMETIC: &str = "org.apache.spark.SparkArithmeticException";
pub const NUMBER_FORMAT: &str = "org.apache.spark.SparkNumberFormatException";
pub const DATE_TIME: &str = "org.apache.spark.SparkDateTimeException";
pub const INDEX: &str = "org.apache.spark.SparkArrayIndexOutOfBoundsException";
pub const ARGUMENT: &str = "org.apache.spark.SparkIllegalArgumentException";
pub const RUNTIME: &str = "org.apache.spark.SparkRuntimeException";
pub const UPGRADE: &str = "org.apache.spark.SparkUpgradeException";
pub const CLASS_NOT_FOUND: &str = "org.apache.spark.SparkClassNotFoundException";
pub const ILLEGAL_ARGUMENT: &str = "java.lang.IllegalArgumentException";
pub const SPARK: &str = "org.apache.spark.SparkException";

impl SqlError {
    pub fn new(class: &'static str, condition: &str, state: &str, text: impl Display) -> SqlError {
        SqlError::Thrown { class, message: format!("[{condition}] {text} SQLSTATE: {state}") }
    }

    pub fn analysis(condition: &str, state: &str, text: impl Display) -> SqlError {
        SqlError::new(ANALYSIS, condition, state, text)
    }

    /// What Scala's `require` throws.
    pub fn requirement(text: impl Display) -> SqlError {
        SqlError::Thrown { class: ILLEGAL_ARGUMENT, message: format!("requirement failed: {text}") }
    }

    pub fn unsupported(construct: impl Display) -> SqlError {
        SqlError::Unsupported(construct.to_string())
    }

    /// Adds the place to an analysis error that has none yet.
    pub fn at(self, origin: Option<Origin>) -> SqlError {
        match (self, origin) {
            (SqlError::Thrown { class: ANALYSIS, message }, Some(origin)) => {
                SqlError::Placed { message, origin }
            }
            (other, _) => other,
        }
    }

    /// The error with an exception of the script's as its cause.
    pub fn caused_by(self, vm: &mut Vm, cause: Value) -> SqlError {
        let interrupt = self.raise(vm);
        if let Interrupt::Throw(Value::Object(exception)) = &interrupt {
            exception.set_field(ThrowableField::Cause as usize, cause);
        }
        interrupt.into()
    }

    pub fn raise(self, vm: &mut Vm) -> Interrupt {
        match self {
            SqlError::Thrown { class, message } => vm.throw(class, message),
            SqlError::Placed { message, origin: Origin { line, position } } => {
                vm.throw(ANALYSIS, format!("{message}; line {line} pos {position}"))
            }
            SqlError::Unsupported(construct) => vm.unsupported(&construct),
            SqlError::Interrupted(interrupt) => interrupt,
        }
    }
}

impl From<Interrupt> for SqlError {
    fn from(interrupt: Interrupt) -> SqlError {
        SqlError::Interrupted(interrupt)
    }
}

/// A name of several parts as messages quote it.
pub fn quoted(parts: &[impl AsRef<str>]) -> String {
    let parts: Vec<_> =
        parts.iter().map(|it| format!("`{}`", it.as_ref().replace('`', "``"))).collect();
    parts.join(".")
}

//! The advice for an error that only the driver can give, once nothing has caught it.

use crate::rdd::Files;
use crate::trace::{Diagnostic, ErrorKind, Hint};

const CONNECTION: &str = "org.apache.spark.shell.Connection";

pub fn advise(error: Diagnostic, files: &Files) -> Diagnostic {
    let is_number_format = |class: &String| class.ends_with("NumberFormatException");
    let hint = match &error.kind {
        ErrorKind::MissingFile { path } => {
            let namesake = files.namesake(path).map(|path| Hint::FileOfThatName { path });
            namesake.or(error.hint.clone()).unwrap_or_else(|| files.instead_of(path))
        }
        ErrorKind::NotSerializable { class } if class == CONNECTION => Hint::ConnectionShipped,
        ErrorKind::Uncaught { class, causes }
            if causes.iter().chain([class]).any(is_number_format) =>
        {
            Hint::TextIsNoNumber
        }
        _ => return error,
    };
    error.with_hint(Some(hint))
}

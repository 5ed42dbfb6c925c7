//! Ways to call our functions that Spark has and we lack. A signature would call them mistakes.

use crate::libraries::sql::data::DataType;
use crate::libraries::sql::error::{SqlError, SqlResult};
use crate::libraries::sql::expr::Expr;

pub fn refuse(name: &str, arguments: &[Expr]) -> SqlResult<()> {
    let form = match (name, arguments) {
        ("rank" | "dense_rank" | "percent_rank", [_, ..]) => "an argument",
        ("make_timestamp", [_] | [_, _] | [_, _, _]) => "a date and a time",
        ("max_by" | "min_by", [_, _, _]) => "three arguments",
        (
            "sum" | "avg" | "mean" | "abs" | "median" | "percentile" | "sign" | "signum",
            [value, ..],
        ) if value.data_type.is_interval() => "an interval",
        (
            "lpad" | "rpad" | "overlay" | "left" | "contains" | "startswith" | "endswith",
            [value, ..],
        ) if value.data_type == DataType::Binary => "bytes",
        ("decode", [_, _, _, ..]) => "values to choose among (use CASE)",
        ("format_number", [_, format]) if format.data_type == DataType::String => "a pattern",
        ("rand" | "random" | "randn", [seed]) if seed.data_type == DataType::Null => "a null seed",
        ("get_json_object", [_, path])
            if path.constant().is_some_and(|it| it.text().replacen("[*]", "", 1).contains('*')) =>
        {
            "more than one `[*]`, or `.*`, in its path"
        }
        _ => return Ok(()),
    };
    Err(SqlError::unsupported(format!("`{name}` with {form}")))
}

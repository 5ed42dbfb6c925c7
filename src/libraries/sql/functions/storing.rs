//! The checks that `INSERT` makes of a value.

use super::{Function, function};
use crate::libraries::sql::data::Datum;
use crate::libraries::sql::error::{ARITHMETIC, RUNTIME, SqlError};
use crate::libraries::sql::expr::cast::cast;

pub const FUNCTIONS: &[Function] = &[
    // A number, a null of the column's type, and the column's name.
    function("stored_number", "number, any, string -> 0?", |a| {
        if a[0].is_null() {
            return Ok(Datum::Null);
        }
        let (from, to) = (a.type_of(0), a.type_of(1));
        cast(a[0].clone(), from, to).map_err(|_| {
            let (from, to, name) = (from.sql(), to.sql(), a[2].text());
            let text =
                format!("A value of \"{from}\" is too large for the \"{to}\" column `{name}`.");
            SqlError::new(ARITHMETIC, "CAST_OVERFLOW_IN_TABLE_INSERT", "22003", text)
        })
    })
    .with_nulls()
    .refined(|call| {
        call.data_type = call.children[1].data_type.clone();
        Ok(())
    })
    .unwrapped(),
    function("raise_too_long", "int -> void?", |a| {
        let text = format!("Exceeds char/varchar type length limitation: {}.", a[0].int());
        Err(SqlError::new(RUNTIME, "EXCEED_LIMIT_LENGTH", "54006", text))
    })
    .unwrapped(),
];

//! JSON and CSV inside a string, read and written as they are in files.

use super::{Call, Function, function, int, text};
use crate::libraries::sql::data::{DataType, Datum, Field};
use crate::libraries::sql::error::{SqlError, SqlResult};
use crate::libraries::sql::expr::Expr;
use crate::libraries::sql::files::{Options, json, values};
use crate::libraries::sql::parser::parse_schema;

pub const FUNCTIONS: &[Function] = &[
    function("from_json", "string, schema: schema, options: options? -> 0?", |a| {
        values::read_json(a[0].text(), &a.expr.data_type, &options(a, 2))
    })
    .refined(schema_type)
    .headed("from_json({0})"),
    function("to_json", "any, options: options? -> string?", |a| {
        text(values::write_json(&a[0], a.type_of(0), &options(a, 1))?)
    })
    .refined(|call| {
        call.children[0].require(DataType::is_nested, "STRUCT\", \"MAP\" or \"ARRAY", call)
    })
    .headed("to_json({0})"),
    function("schema_of_json", "'json: string, options: options? -> string", |a| {
        text(values::json_type(a[0].text(), &options(a, 1))?.sql())
    })
    .headed("schema_of_json({0})"),
    function("get_json_object", "string, 'path: string -> string?", |a| {
        Ok(json::extract(a[0].text(), a[1].text()).map_or(Datum::Null, Datum::from))
    }),
    function("json_array_length", "string -> int?", |a| {
        values::json_length(a[0].text()).map_or(Ok(Datum::Null), int)
    }),
    function("json_object_keys", "string -> [string?]?", |a| {
        Ok(values::json_members(a[0].text())
            .map_or(Datum::Null, |all| all.into_iter().map(|it| Datum::from(it.0)).collect()))
    }),
    function("from_csv", "string, schema: schema, options: options? -> 0", |a| {
        values::read_csv(a[0].text(), &a.expr.data_type, &options(a, 2))
    })
    .refined(schema_type)
    .headed("from_csv({0})"),
    function("to_csv", "any, options: options? -> string?", |a| {
        text(values::write_csv(a[0].items(), a.type_of(0).fields(), &options(a, 1))?)
    })
    .refined(|call| {
        if call.children[0].data_type.fields().iter().any(|it| it.data_type.is_nested()) {
            return Err(SqlError::unsupported("`to_csv` of a struct with nested fields"));
        }
        call.children[0].require(|it| matches!(it, DataType::Struct(_)), "STRUCT", call)
    })
    .headed("to_csv({0})"),
    function("schema_of_csv", "'csv: string, options: options? -> string", |a| {
        text(values::csv_type(a[0].text(), &options(a, 1))?.sql())
    })
    .headed("schema_of_csv({0})"),
];

/// The options in a map of strings.
pub fn options_in(map: &Datum) -> Options {
    let pair =
        |entry: &Datum| (entry.items()[0].text().to_owned(), entry.items()[1].text().to_owned());
    Options(map.items().iter().map(pair).collect())
}

fn options(a: &Call, argument: usize) -> Options {
    options_in(a.values.get(argument).unwrap_or(&Datum::Null)).under(a.expr.conf)
}

/// The second argument is the text of a type. Any part of what is read may be missing.
fn schema_type(call: &mut Expr) -> SqlResult<()> {
    fn nullable(data_type: &DataType) -> DataType {
        let is_key = |at: usize| at == 0 && matches!(data_type, DataType::Map(_));
        let field =
            |(at, it): (usize, &Field)| Field::new(&it.name, nullable(&it.data_type), !is_key(at));
        data_type.with_fields(data_type.fields().iter().enumerate().map(field).collect())
    }
    let Some(schema) = call.children[1].constant() else {
        let text = "The input schema is not a valid schema string. The input expression must be string literal and not null.";
        return Err(SqlError::analysis("INVALID_SCHEMA.NON_STRING_LITERAL", "42K07", text));
    };
    call.data_type = nullable(&parse_schema(schema.text())?);
    Ok(())
}

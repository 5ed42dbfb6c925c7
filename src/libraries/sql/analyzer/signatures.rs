//! Checking a call against a signature. `functions/signature.rs` explains how those are written.

use super::coercion::{converts, widest};
use crate::libraries::sql::data::DataType;
use crate::libraries::sql::error::{SqlError, SqlResult};
use crate::libraries::sql::expr::{Expr, Kind, cast};
use crate::libraries::sql::functions::signature::{Parameter, Signature};

/// Whether this overload may be meant at all.
pub fn comes_close(signature: &Signature, arguments: &[Expr]) -> bool {
    let fits =
        |(kind, argument): (&str, &Expr)| kind != "bytes" || argument.data_type == DataType::Binary;
    signature.takes(arguments.len()) && signature.kinds().zip(arguments).all(fits)
}

pub fn wrong_count(signature: &Signature, call: &Expr) -> SqlError {
    let counts =
        Vec::from_iter((signature.least()..=signature.parameters.len()).map(|it| it.to_string()));
    call.wrong_count(&match &counts[..] {
        _ if signature.repeats() => format!("> {}", signature.least().saturating_sub(1)),
        [only] => only.clone(),
        _ => format!("[{}]", counts.join(", ")),
    })
}

/// Adds defaults and casts to the arguments, and gives the call its type.
pub fn apply(signature: &Signature, call: &mut Expr) -> SqlResult<()> {
    for Parameter { kind, default, .. } in signature.parameters.iter().skip(call.children.len()) {
        let data_type = if *kind == "bigint" { DataType::Int } else { named(kind) };
        let value = default.and_then(|text| cast::parse(text, &data_type));
        call.children.extend(value.map(|value| Expr::literal(value, data_type)));
    }
    let (kinds, result) = (signature.kinds().take(call.children.len()), signature.result);
    let kinds = Vec::from_iter(kinds);
    kinds.iter().enumerate().try_for_each(|(at, kind)| check(call, at, kind))?;
    let common = unify(call, &kinds)?;
    call.nullable = result.ends_with('?')
        || !result.ends_with('!')
            && call
                .children
                .iter()
                .zip(&kinds)
                .any(|it| it.0.nullable && !it.1.starts_with("lambda"));
    let first = call.children.first().map(|it| it.data_type.clone()).unwrap_or_default();
    call.data_type = match result.trim_end_matches(['?', '!']) {
        "0" => first,
        "T" => common.0,
        "[T]" => DataType::array(common.0, common.1),
        "[string]" => DataType::array(DataType::String, false),
        "[string?]" => DataType::array(DataType::String, true),
        "element" => first.fields().last().map(|it| it.data_type.clone()).unwrap_or_default(),
        other => named(other),
    };
    Ok(())
}

fn named(name: &str) -> DataType {
    use DataType::*;
    let all = [
        String,
        Int,
        Long,
        Double,
        Boolean,
        Date,
        Timestamp,
        TimestampNtz,
        Binary,
        Byte,
        Decimal(18, 6),
    ];
    all.into_iter().find(|it| it.to_string() == name).unwrap_or_default()
}

fn check(call: &mut Expr, at: usize, kind: &str) -> SqlResult<()> {
    let given = call.children[at].data_type.clone();
    let is_vague = matches!(given, DataType::Null | DataType::String);
    let wanted = match kind {
        "any" | "T" | "bytes" => return Ok(()),
        "schema" => DataType::String,
        "options"
            if given.fields().iter().all(|it| it.data_type == DataType::String)
                && matches!(given, DataType::Map(_)) =>
        {
            return Ok(());
        }
        "options" => return Err(call.unexpected_input(at, "MAP<STRING, STRING>")),
        "interval" if given.is_interval() => return Ok(()),
        "interval" => return Err(call.unexpected_input(at, "INTERVAL")),
        _ if kind.starts_with("lambda") => {
            let is_lambda = call.children[at]
                .children
                .first()
                .is_some_and(|it| matches!(it.kind, Kind::Lambda { .. }));
            return if is_lambda {
                Ok(())
            } else {
                Err(SqlError::unsupported("An expression in place of a lambda"))
            };
        }
        "number" if given.is_numeric() => return Ok(()),
        "number" if is_vague => DataType::Double,
        "number" => return Err(call.unexpected_input(at, "NUMERIC")),
        "integral" if given.is_integral() => return Ok(()),
        "integral" if is_vague => DataType::Int,
        "integral" => return Err(call.unexpected_input(at, "INTEGRAL")),
        "array" | "[T]" if matches!(given, DataType::Array(_)) => return Ok(()),
        "array" if given == DataType::Null => DataType::array(DataType::Null, true),
        "array" | "[T]" => return Err(call.unexpected_input(at, "ARRAY")),
        "map" if matches!(given, DataType::Map(_)) => return Ok(()),
        "map" => return Err(call.unexpected_input(at, "MAP")),
        "key" => call.children[0].data_type.fields()[0].data_type.clone(),
        other => named(other),
    };
    if !converts(&given, &wanted) {
        return Err(call.unexpected_input(at, &wanted.sql()));
    }
    call.cast_child(at, &wanted);
    Ok(())
}

/// Finds what `T` stands for and whether one can be null, and casts the arguments to it.
fn unify(call: &mut Expr, kinds: &[&str]) -> SqlResult<(DataType, bool)> {
    let each = call.children.iter().zip(kinds).filter_map(|(child, kind)| match *kind {
        "T" => Some((&child.data_type, child.nullable)),
        "[T]" => child.data_type.fields().first().map(|it| (&it.data_type, it.nullable)),
        _ => None,
    });
    let (types, nullable): (Vec<_>, Vec<bool>) = each.unzip();
    let common = widest(types.iter().copied())
        .ok_or_else(|| call.different_types("DATA_DIFF_TYPES", &types))?;
    for (at, kind) in kinds.iter().enumerate() {
        match *kind {
            "T" => call.cast_child(at, &common),
            "[T]" => call.cast_child(at, &DataType::array(common.clone(), true)),
            _ => {}
        }
    }
    // A cast can make an argument nullable.
    let is_lossy = call.children.iter().zip(kinds).any(|(it, kind)| *kind == "T" && it.nullable);
    Ok((common, is_lossy || nullable.contains(&true)))
}

//! The functions of many rows: aggregates, which `aggregates` computes, and those of windows.

use super::aggregates::Buffer;
use super::{Body, Function, declare};
use crate::libraries::sql::data::DataType;
use crate::libraries::sql::error::{SqlError, SqlResult};
use crate::libraries::sql::expr::Expr;

pub const FUNCTIONS: &[Function] = &[
    aggregate("count", "any, any... -> bigint!", Buffer::Count).unwrapped(),
    aggregate("count_if", "boolean -> bigint!", Buffer::Count),
    aggregate("sum", "number -> 0?", Buffer::Sum).refined(sum_type),
    aggregate("avg mean", "number -> double?", Buffer::Average)
        .refined(average_type)
        .in_scripts("avg mean>avg"),
    aggregate("product", "double -> double?", Buffer::Product),
    aggregate("bit_and bit_or bit_xor", "integral -> 0?", Buffer::Bits),
    aggregate("min", "any -> 0?", Buffer::Least),
    aggregate("max", "any -> 0?", Buffer::Greatest),
    aggregate("bool_and every", "boolean -> boolean?", Buffer::Least),
    aggregate("bool_or any some", "boolean -> boolean?", Buffer::Greatest)
        .in_scripts("bool_or some"),
    aggregate("min_by", "any, ord: any, k: int? -> 0?", Buffer::Least),
    aggregate("max_by", "any, ord: any, k: int? -> 0?", Buffer::Greatest),
    aggregate("first", "any, ignorenulls/ignoreNulls: boolean? -> 0?", Buffer::First)
        .headed("first({0})"),
    aggregate("last", "any, ignorenulls/ignoreNulls: boolean? -> 0?", Buffer::Last)
        .headed("last({0})"),
    aggregate("first_value any_value", "any, ignoreNulls: boolean? -> 0?", Buffer::First)
        .headed("{name}({0})"),
    aggregate("last_value", "any, ignoreNulls: boolean? -> 0?", Buffer::Last).headed("{name}({0})"),
    aggregate(
        "stddev stddev_samp std stddev_pop variance var_samp var_pop",
        "double -> double?",
        Buffer::Moments,
    ),
    aggregate("corr covar_samp covar_pop", "double, double -> double?", Buffer::Moments),
    aggregate("skewness kurtosis", "double -> double?", Buffer::Shape),
    aggregate("collect_list collect_set", "any -> 0!", Buffer::Values).refined(list_type),
    aggregate("array_agg", "any -> 0!", Buffer::Values)
        .refined(list_type)
        .headed("collect_list({*})"),
    aggregate("approx_count_distinct", "any, rsd: double? -> bigint!", Buffer::Registers)
        .headed("approx_count_distinct({0})")
        .in_scripts("approx_count_distinct approxCountDistinct>approx_count_distinct"),
    aggregate("mode", "any, deterministic: boolean? -> 0?", Buffer::Values),
    aggregate("median", "double -> double?", Buffer::Values),
    aggregate(
        "percentile",
        "double, percentage: any, frequency: bigint=1 -> double?",
        Buffer::Values,
    )
    .refined(percentiles),
    aggregate(
        "percentile_approx approx_percentile",
        "any, percentage: any, accuracy: bigint=10000 -> 0?",
        Buffer::Quantiles,
    )
    .refined(|call| {
        if call.data_type == DataType::String {
            call.cast_child(0, &DataType::Double);
            call.data_type = DataType::Double;
        }
        let has_order = |it: &DataType| it.is_numeric() || it.is_datetime() || it.is_interval();
        call.children[0].require(has_order, "NUMERIC", call)?;
        percentiles(call)
    }),
    // What `freqItems` becomes. The second argument is how many values it may keep.
    aggregate("collect_frequent_items", "any, int -> 0!", Buffer::Frequent)
        .refined(list_type)
        .unwrapped(),
    // The analyzer replaces these two; see `analyzer/grouping_sets.rs`.
    aggregate("grouping", "any -> tinyint!", Buffer::Greatest),
    aggregate("grouping_id", "any... -> bigint!", Buffer::Greatest),
    window("row_number", "-> int!"),
    window("rank dense_rank", "-> int!").in_capitals(),
    window("percent_rank", "-> double!").in_capitals(),
    window("cume_dist", "-> double!"),
    window("ntile", "n: int=1 -> int!"),
    window("lag lead", "T, offset: int=1, 'default/defaultValue: T?, ignoreNulls: boolean? -> T?"),
    window("nth_value", "any, offset: int, ignoreNulls: boolean? -> 0?"),
];

const fn aggregate(names: &'static str, signature: &'static str, buffer: Buffer) -> Function {
    declare(names, signature, Body::Aggregate(buffer))
}

const fn window(names: &'static str, signature: &'static str) -> Function {
    declare(names, signature, Body::Window)
}

/// There is room for ten thousand million rows.
fn sum_type(call: &mut Expr) -> SqlResult<()> {
    call.data_type = match call.data_type {
        DataType::Decimal(precision, scale) => DataType::bounded_decimal(precision + 10, scale),
        DataType::Float | DataType::Double => DataType::Double,
        _ => DataType::Long,
    };
    Ok(())
}

fn average_type(call: &mut Expr) -> SqlResult<()> {
    if let DataType::Decimal(precision, scale) = call.children[0].data_type {
        call.data_type = DataType::bounded_decimal(precision + 4, scale + 4);
    }
    Ok(())
}

fn list_type(call: &mut Expr) -> SqlResult<()> {
    call.data_type = DataType::array(call.data_type.clone(), false);
    Ok(())
}

/// The second argument is a share of the values, or an array of shares.
fn percentiles(call: &mut Expr) -> SqlResult<()> {
    let is_several = matches!(call.children[1].data_type, DataType::Array(_));
    let one = if is_several {
        &call.children[1].data_type.fields()[0].data_type
    } else {
        &call.children[1].data_type
    };
    call.children[1].require(|_| one.is_numeric() || *one == DataType::String, "DOUBLE", call)?;
    call.cast_child(
        1,
        &if is_several { DataType::array(DataType::Double, false) } else { DataType::Double },
    );
    let Some(given) = call.children[1].constant() else {
        return Err(call.mismatch(
            "NON_FOLDABLE_INPUT",
            "the input `percentage` should be a foldable expression.".to_owned(),
        ));
    };
    let shares = if is_several { given.items() } else { std::slice::from_ref(&given) };
    if let Some(share) = shares.iter().find(|it| !(0.0..=1.0).contains(&it.double())) {
        let text = format!(
            "The percentage must be between [0.0, 1.0] (current value = {}).",
            share.double()
        );
        return Err(call.mismatch("VALUE_OUT_OF_RANGE", text));
    }
    if call.function_name() == Some("percentile")
        && call.children[2].constant().is_none_or(|it| it.int() != 1)
    {
        return Err(SqlError::unsupported("`percentile` with a frequency"));
    }
    if is_several { list_type(call) } else { Ok(()) }
}

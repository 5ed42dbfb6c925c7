//! Functions that need no code of their own, because they are short for something else.

use super::{Body, Function, declare};

pub const FUNCTIONS: &[Function] = &[
    sql("!=", "any, any", "NOT (_1 = _2)").headed("(NOT ({0} = {1}))").unwrapped(),
    sql("<<", "any, any", "shiftleft(_1, _2)").headed("({0} << {1})").unwrapped(),
    sql(">>", "any, any", "shiftright(_1, _2)").headed("({0} >> {1})").unwrapped(),
    sql("mod", "any, any", "_1 % _2").unwrapped(),
    sql("negative", "any", "- _1").in_scripts("negative negate>negative"),
    sql("positive", "number", "_1").headed("(+ {0})"),
    sql("between", "any, any, any", "_1 >= _2 AND _1 <= _3").unwrapped(),
    sql("equal_null", "any, any", "_1 <=> _2"),
    sql("if", "any, any, any", "CASE WHEN _1 THEN _2 ELSE _3 END").headed("(IF({*}))").unwrapped(),
    sql("nvl ifnull", "any, any", "coalesce(_1, _2)"),
    sql("nvl2", "any, any, any", "CASE WHEN _1 IS NOT NULL THEN _2 ELSE _3 END"),
    sql("nullif", "any, any", "CASE WHEN _1 = _2 THEN NULL ELSE _1 END"),
    sql("nullifzero", "any", "nullif(_1, 0)"),
    sql("zeroifnull", "any", "coalesce(_1, 0)"),
    sql("try_add", "left: any, right: any", "tryeval(_1 + _2)"),
    sql("try_subtract", "left: any, right: any", "tryeval(_1 - _2)"),
    sql("try_multiply", "left: any, right: any", "tryeval(_1 * _2)"),
    sql("try_divide", "left: any, right: any", "tryeval(_1 / _2)"),
    sql("try_mod", "left: any, right: any", "tryeval(_1 % _2)"),
    sql("assert_true", "boolean, 'errMsg: string", "if(_1, NULL, raise_error(_2))"),
    sql("lpad", "any, any", "lpad(_1, _2, ' ')").headed("lpad({*},  )").unwrapped(),
    sql("rpad", "any, any", "rpad(_1, _2, ' ')").headed("rpad({*},  )").unwrapped(),
    sql("btrim", "str: string", "trim(_1)"),
    sql("btrim", "str: string, trim: string", "trim(BOTH _2 FROM _1)"),
    sql("percentile_cont", "any, any", "percentile(_2, _1)")
        .headed("percentile_cont({0}) WITHIN GROUP (ORDER BY {1})")
        .unwrapped(),
    sql("window_time", "windowColumn: any", "_1.`end` - INTERVAL 1 MICROSECOND"),
    analyzed("assert_true", "boolean"),
    analyzed("isnull isnotnull", "any"),
    analyzed("coalesce", "any, any..."),
    analyzed("current_date curdate current_timestamp now localtimestamp current_timezone", ""),
    analyzed("current_catalog current_database current_schema", ""),
    analyzed("unix_timestamp", ""),
    analyzed("extract", "field: string, source: any").headed("extract({0} FROM {1})"),
    analyzed("date_part datepart", "field: string, source: any"),
    analyzed("timestamp_literal", "any").unwrapped(),
    analyzed("with_field", "any, string, any").unwrapped(),
    analyzed("drop_field", "any, string").unwrapped(),
    analyzed(
        "window",
        "timeColumn: any, 'windowDuration: string, 'slideDuration: string?, 'startTime: string?",
    ),
];

const fn sql(names: &'static str, parameters: &'static str, meaning: &'static str) -> Function {
    declare(names, parameters, Body::Sql(meaning))
}

const fn analyzed(names: &'static str, parameters: &'static str) -> Function {
    declare(names, parameters, Body::Analyzed)
}

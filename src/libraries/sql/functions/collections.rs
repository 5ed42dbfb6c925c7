//! Functions on arrays and structs.

use rustc_hash::FxHashSet;

use super::{
    Call, Function, bounded, function, int, list, null_if_first_is, numbers, text, timestamps,
    truth,
};
use crate::libraries::sql::data::time::MICROS_PER_DAY;
use crate::libraries::sql::data::{DataType, Datum, Field};
use crate::libraries::sql::error::{ARGUMENT, INDEX, RUNTIME, SqlError, SqlResult};
use crate::libraries::sql::expr::Expr;

pub const FUNCTIONS: &[Function] = &[
    function("array", "$T... -> [T]!", |a| list(a.values)).with_nulls(),
    function("struct (,)", "$any... -> 0!", |a| list(a.values))
        .in_scripts("struct")
        .with_nulls()
        .refined(|call| {
            let field = |(index, child): (usize, &Expr)| {
                let name = child.field_name().map_or(format!("col{}", index + 1), String::from);
                Field::new(name, child.data_type.clone(), child.nullable)
            };
            call.data_type =
                DataType::Struct(call.children.iter().enumerate().map(field).collect());
            Ok(())
        }),
    function("named_struct", "any... -> 0!", |a| list(a.values.iter().skip(1).step_by(2)))
        .with_nulls()
        .refined(|call| {
            if call.children.len() % 2 == 1 {
                return Err(call.wrong_count("2n (n > 0)"));
            }
            let field = |[name, value]: &[Expr; 2]| {
                Field::new(
                    name.constant().unwrap_or_default().text(),
                    value.data_type.clone(),
                    value.nullable,
                )
            };
            call.data_type =
                DataType::Struct(call.children.as_chunks().0.iter().map(field).collect());
            Ok(())
        }),
    // What `a[0]` and `s.field` become.
    function("get_item", "array, integral -> element?", |a| {
        element(a, a[1].int(), "INVALID_ARRAY_INDEX")
    })
    .headed("{0}[{1}]")
    .unwrapped(),
    function("get_field", "any, int -> 0", |a| match a.type_of(0) {
        DataType::Array(_) => Ok(a[0].items().iter().map(|it| field(it, &a[1])).collect()),
        _ => Ok(field(&a[0], &a[1])),
    })
    .unwrapped(),
    // What `withField` becomes: a struct, a value, and for each new field an old one's place or -1.
    function("pick_fields", "any, any, int... -> 0", |a| {
        let pick = |at: &Datum| if at.int() < 0 { a[1].clone() } else { field(&a[0], at) };
        Ok(if a[0].is_null() { Datum::Null } else { a.values[2..].iter().map(pick).collect() })
    })
    .with_nulls()
    .unwrapped(),
    // What a scalar subquery gives, from its first value and the number of its rows.
    function("only_value", "any, bigint -> 0?", |a| match a[1].int() {
        ..=1 => Ok(a[0].clone()),
        _ => Err(SqlError::new(
            RUNTIME,
            "SCALAR_SUBQUERY_TOO_MANY_ROWS",
            "21000",
            "More than one row returned by a subquery used as an expression.",
        )),
    })
    .with_nulls()
    .unwrapped(),
    function("element_at", "array, 'extraction: int -> element?", |a| {
        element(a, from_one(a)?, "INVALID_ARRAY_INDEX_IN_ELEMENT_AT")
    }),
    function("try_element_at", "array, extraction: int -> element?", |a| {
        Ok(element(a, from_one(a)?, "").unwrap_or_default())
    }),
    function("get", "array, index: int -> element?", |a| {
        Ok(element(a, a[1].int(), "").unwrap_or_default())
    }),
    function("size cardinality array_size", "array -> int", |a| int(a[0].items().len())),
    function("array_contains", "[T], 'value: T -> boolean", |a| match a[0].items() {
        items if !items.contains(&a[1]) && items.contains(&Datum::Null) => Ok(Datum::Null),
        items => truth(items.contains(&a[1])),
    })
    .refined(|call| {
        call.nullable |= call.children[0].data_type.fields().iter().any(|it| it.nullable);
        Ok(())
    }),
    function("array_position", "[T], 'value: T -> bigint", |a| {
        int(a[0].items().iter().position(|it| *it == a[1]).map_or(0, |at| at + 1))
    }),
    function("sort_array", "array, asc: boolean=true -> 0", |a| {
        let mut items = a[0].items().to_vec();
        items.sort_by(|x, y| if a[1].is_true() { x.cmp(y) } else { y.cmp(x) });
        list(&items)
    }),
    function("reverse", "array -> 0", |a| list(a[0].items().iter().rev())),
    function("array_distinct", "array -> 0", |a| distinct(a[0].items())),
    function("array_compact", "array -> 0", |a| list(present(&a[0]))).refined(|call| {
        call.data_type = DataType::array(call.data_type.fields()[0].data_type.clone(), false);
        Ok(())
    }),
    function("array_max", "array -> element?", |a| {
        Ok(present(&a[0]).max().cloned().unwrap_or_default())
    }),
    function("array_min", "array -> element?", |a| {
        Ok(present(&a[0]).min().cloned().unwrap_or_default())
    }),
    function(
        "array_join",
        "array, 'delimiter: string, 'null_replacement: string? -> string",
        |a| {
            let (element, null) = (&a.type_of(0).fields()[0].data_type, a.values.get(2));
            let kept = a[0].items().iter().filter(|it| !it.is_null() || null.is_some());
            text(
                Vec::from_iter(kept.map(|it| it.show(element, null.map_or("", Datum::text))))
                    .join(a[1].text()),
            )
        },
    ),
    function("slice", "x: array, start: int, length: int -> 0", |a| {
        match usize::try_from(from_one(a)?) {
            Ok(start) => list(a[0].items().iter().skip(start).take(a[2].int().max(0) as usize)),
            Err(_) => list([]),
        }
    }),
    function("concat", "[T], [T]... -> [T]", |a| list(a.values.iter().flat_map(Datum::items))),
    function("array_append", "[T], 'value: T -> [T]", |a| insert(a, -1, &a[1]))
        .with_nulls()
        .refined(grown_type),
    function("array_prepend", "[T], 'value: T -> [T]", |a| insert(a, 1, &a[1]))
        .with_nulls()
        .refined(grown_type),
    function("array_insert", "arr: [T], pos: int, 'value: T -> [T]", |a| match &a[1] {
        Datum::Null => Ok(Datum::Null),
        position => from_one(a).and_then(|_| insert(a, position.int(), &a[2])),
    })
    .with_nulls()
    .refined(|call| grown_type(call).map(|()| call.nullable |= call.children[1].nullable)),
    function("array_remove", "[T], 'element: T -> 0", |a| {
        list(a[0].items().iter().filter(|it| **it != a[1]))
    }),
    function("array_union", "[T], [T] -> [T]", |a| {
        distinct(a.values.iter().flat_map(Datum::items))
    }),
    function("array_intersect", "[T], [T] -> [T]", |a| {
        let others = FxHashSet::from_iter(a[1].items());
        distinct(a[0].items().iter().filter(|it| others.contains(it)))
    }),
    function("array_except", "[T], [T] -> 0", |a| {
        let others = FxHashSet::from_iter(a[1].items());
        distinct(a[0].items().iter().filter(|it| !others.contains(it)))
    }),
    // A null might be anything, so with one it is not known that they have nothing in common.
    function("arrays_overlap", "a1: [T], a2: [T] -> boolean", |a| {
        let is_unsure = a.values.iter().all(|it| !it.items().is_empty())
            && a.values.iter().any(|it| it.items().contains(&Datum::Null));
        let others = FxHashSet::from_iter(a[1].items());
        match present(&a[0]).any(|it| others.contains(it)) {
            false if is_unsure => Ok(Datum::Null),
            found => truth(found),
        }
    })
    .refined(|call| {
        call.nullable |=
            call.children.iter().flat_map(|it| it.data_type.fields()).any(|it| it.nullable);
        Ok(())
    }),
    function("arrays_zip", "array... -> 0", |a| {
        let length = a.values.iter().map(|it| it.items().len()).max().unwrap_or(0);
        let row = |at: usize| {
            Datum::from_iter(a.values.iter().map(|it| field(it, &Datum::Int(at as i64))))
        };
        Ok((0..length).map(row).collect())
    })
    .refined(|call| {
        let field = |(at, array): (usize, &Expr)| {
            let name = array.field_name().map_or(at.to_string(), String::from);
            Field::new(name, array.data_type.fields()[0].data_type.clone(), true)
        };
        let element = DataType::Struct(call.children.iter().enumerate().map(field).collect());
        call.data_type = DataType::array(element, false);
        Ok(())
    }),
    function("array_repeat", "T, count: int -> [T]", |a| match &a[1] {
        Datum::Null => Ok(Datum::Null),
        count => list(std::iter::repeat_n(&a[0], bounded(count.int())?)),
    })
    .with_nulls()
    .refined(|call| {
        call.nullable = call.children[1].nullable;
        Ok(())
    }),
    function("shuffle", "array, seed: bigint? -> 0", |a| {
        let mut items = a[0].items().to_vec();
        let mut twister = numbers::twister(a)?;
        for at in 0..items.len() {
            let (bits, bound) = ((twister.word() >> 1) as u64, at as u64 + 1);
            let other = if bound.is_power_of_two() { (bound * bits) >> 31 } else { bits % bound };
            items.swap(at, other as usize);
        }
        list(&items)
    })
    .volatile()
    .headed("shuffle({0})"),
    function("flatten", "array -> element", |a| match a[0].items().contains(&Datum::Null) {
        true => Ok(Datum::Null),
        false => list(a[0].items().iter().flat_map(Datum::items)),
    })
    .refined(|call| {
        let is_nested = |it: &DataType| matches!(it.fields()[0].data_type, DataType::Array(_));
        call.nullable |= call.children[0].data_type.fields()[0].nullable;
        call.children[0].require(is_nested, "ARRAY of ARRAY", call)
    }),
    function("sequence", "start: T, stop: T, step: any? -> [T]", sequence).refined(|call| {
        let of = call.children[0].data_type.clone();
        let is_step =
            |it: &DataType| if of.is_datetime() { it.is_interval() } else { it.is_integral() };
        call.data_type = DataType::array(of.clone(), false);
        call.children[0].require(|it| it.is_integral() || it.is_datetime(), "INTEGRAL", call)?;
        let wanted = if of.is_datetime() { "INTERVAL" } else { "INTEGRAL" };
        call.children.get(2).map_or(Ok(()), |step| step.require(is_step, wanted, call))
    }),
];

fn distinct<'a>(items: impl IntoIterator<Item = &'a Datum>) -> SqlResult<Datum> {
    let mut seen = FxHashSet::default();
    list(items.into_iter().filter(|item| seen.insert(*item)))
}

fn present(array: &Datum) -> impl Iterator<Item = &Datum> {
    array.items().iter().filter(|it| !it.is_null())
}

fn field(record: &Datum, index: &Datum) -> Datum {
    record.items().get(index.int() as usize).cloned().unwrap_or_default()
}

/// The second argument counts from 1, or back from the end. The result counts from 0.
fn from_one(a: &Call) -> SqlResult<i64> {
    match a[1].int() {
        0 => {
            let text = "The index 0 is invalid. An index shall be either < 0 or > 0 (the first \
                        element has index 1).";
            Err(SqlError::new(RUNTIME, "INVALID_INDEX_OF_ZERO", "22003", text))
        }
        index @ 1.. => Ok(index - 1),
        index => Ok(a[0].items().len() as i64 + index),
    }
}

fn element(a: &Call, index: i64, condition: &str) -> SqlResult<Datum> {
    let items = a[0].items();
    usize::try_from(index).ok().and_then(|at| items.get(at)).cloned().ok_or_else(|| {
        let instead =
            if condition.ends_with("AT") { "`try_element_at`" } else { "the SQL function `get()`" };
        let text = format!(
            "The index {} is out of bounds. The array has {} elements. Use {instead} to tolerate \
             accessing element at invalid index and return NULL instead.",
            a[1].int(),
            items.len()
        );
        SqlError::new(INDEX, condition, "22003", text)
    })
}

/// `position` counts from 1, or back from the end. Nulls fill a gap.
fn insert(a: &Call, position: i64, value: &Datum) -> SqlResult<Datum> {
    let (mut items, before) = (a[0].items().to_vec(), bounded(position.abs() - 1)?);
    if position < 0 {
        items.reverse();
    }
    items.resize(items.len().max(before), Datum::Null);
    items.insert(before, value.clone());
    if position < 0 {
        items.reverse();
    }
    if a[0].is_null() { Ok(Datum::Null) } else { list(&items) }
}

fn grown_type(call: &mut Expr) -> SqlResult<()> {
    call.data_type = DataType::array(call.data_type.fields()[0].data_type.clone(), true);
    null_if_first_is(call)
}

/// Each element is counted from the start, so that 31 January leads to the ends of the months.
fn sequence(a: &mut Call) -> SqlResult<Datum> {
    let (start, end, of) = (&a[0], &a[1], a.type_of(0));
    let unit = if of.is_datetime() { MICROS_PER_DAY } else { 1 };
    let step = a.values.get(2).map_or(if start <= end { unit } else { -unit }, Datum::int);
    if start != end && (step == 0 || (start < end) != (step > 0)) {
        let [start, end] = [start, end].map(|it| it.show(of, ""));
        let message = format!("Illegal sequence boundaries: {start} to {end} by {step}");
        return Err(SqlError::Thrown { class: ARGUMENT, message });
    }
    if of.is_integral() {
        let steps = bounded(end.int().saturating_sub(start.int()).checked_div(step).unwrap_or(0))?;
        return Ok((0..=steps as i64)
            .map(|index| Datum::Int(start.int() + index * step))
            .collect());
    }
    let counts_months = matches!(a.expr.children.get(2), Some(Expr { data_type: DataType::Interval(unit, _), .. }) if unit.counts_months());
    let mut items = vec![start.clone()];
    while items.last() != Some(end) {
        let amount = step.saturating_mul(bounded(items.len() as i64)? as i64);
        let next = timestamps::moved(start, of, amount, counts_months, a.zone())?;
        if next != *end && (next < *end) != (step > 0) {
            break;
        }
        items.push(next);
    }
    list(&items)
}

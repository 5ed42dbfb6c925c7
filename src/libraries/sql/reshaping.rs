//! DataFrame methods that turn a table around, or sum it up in one row. Scala and Python share them.

use std::rc::Rc;

use super::analyzer::{Analyzer, Scope, wider};
use super::data::{DataType, Datum, Field};
use super::dataframe::{cast, column_named, known, pivot, select};
use super::error::{SqlError, SqlResult};
use super::expr::{Expr, Kind, cast::is_allowed, columns_of};
use super::plan::{Node, Plan};

/// Each of the `values` gives a row, with its name and its value. Without any, all but the `ids` do.
pub fn unpivot(
    analyzer: &mut Analyzer,
    ids: &[Expr],
    values: Option<&[Expr]>,
    names: [&str; 2],
    child: &Rc<Plan>,
) -> SqlResult<Rc<Plan>> {
    let scope = Scope::of(std::slice::from_ref(child));
    let values = match values {
        Some(values) => analyzer.select_list(values, &scope)?,
        None => unread(analyzer, ids, child)?,
    };
    let Some(first) = values.first() else {
        let text = "At least one value column needs to be specified for UNPIVOT, all columns specified as ids.";
        return Err(SqlError::analysis("UNPIVOT_REQUIRES_VALUE_COLUMNS", "428A6", text));
    };
    let is_text = |it: &DataType| *it == DataType::String;
    let meet = |so_far: DataType, it: &Expr| {
        let is_unlike = is_text(&so_far) != is_text(&it.data_type)
            && so_far != DataType::Null
            && it.data_type != DataType::Null;
        wider(&so_far, &it.data_type).filter(|_| !is_unlike)
    };
    let common = values.iter().try_fold(first.data_type.clone(), meet).ok_or_else(|| {
        let text = "Unpivot value columns must share a least common type, some types do not.";
        SqlError::analysis("UNPIVOT_VALUE_DATA_TYPE_MISMATCH", "42K09", text)
    })?;
    let row = |it: &Expr| {
        let value = if it.data_type == common {
            it.unaliased().clone()
        } else {
            cast(it.unaliased().clone(), &common)
        };
        Expr::call(
            "named_struct",
            vec![Expr::string(names[0]), Expr::string(it.text()), Expr::string(names[1]), value],
        )
    };
    let rows = Expr::call("inline", vec![Expr::call("array", values.iter().map(row).collect())]);
    Ok(select([ids, &[rows]].concat(), child))
}

/// SQL's `UNPIVOT` names no ids: they are all the other columns.
pub fn unpivot_table(
    analyzer: &mut Analyzer,
    values: &[Expr],
    names: [&str; 2],
    child: &Rc<Plan>,
) -> SqlResult<Rc<Plan>> {
    let ids = unread(analyzer, values, child)?;
    unpivot(analyzer, &ids, Some(values), names, child)
}

/// SQL's `PIVOT` groups by all the columns that it does not read.
pub fn pivot_table(
    analyzer: &mut Analyzer,
    by: &Expr,
    aggregates: &[Expr],
    values: &[Expr],
    child: &Rc<Plan>,
) -> SqlResult<Rc<Plan>> {
    let keys = unread(analyzer, &[aggregates, std::slice::from_ref(by)].concat(), child)?;
    let constant = |value: &Expr| analyzer.resolve(value, &Scope::default());
    let values = values.iter().map(constant).collect::<SqlResult<Vec<_>>>()?;
    let columns = pivot(analyzer, by, &values, aggregates, child)?;
    let node = Node::GroupBy { keys: keys.len(), sets: None, having: false };
    Ok(Plan::unresolved(node, [keys.clone(), keys, columns].concat(), vec![Rc::clone(child)]))
}

/// The columns that none of the expressions reads.
fn unread(analyzer: &mut Analyzer, exprs: &[Expr], child: &Rc<Plan>) -> SqlResult<Vec<Expr>> {
    let read = columns_of(&analyzer.select_list(exprs, &Scope::of(std::slice::from_ref(child)))?);
    Ok(child.output().iter().filter(|it| !read.contains(&it.id())).cloned().collect())
}

/// `df.to(schema)`: the columns by name, in that order and of those types.
pub fn conform(fields: &[Field], child: &Rc<Plan>) -> SqlResult<Rc<Plan>> {
    let column = |field: &Field| {
        let (name, to) = (&field.name, &field.data_type);
        let found = match child.output().iter().find(|it| it.is_called(name)) {
            Some(found) => found.clone(),
            None if field.nullable => Expr::null(to.clone()),
            None => return Ok(column_named(&format!("`{name}`"))),
        };
        let from = &found.data_type;
        if found.nullable && !field.nullable {
            let text = format!(
                "Column or field `{name}` is nullable while it's required to be non-nullable."
            );
            return Err(SqlError::analysis("NULLABLE_COLUMN_OR_FIELD", "42000", text));
        }
        if from.is_nested() && from != to {
            return Err(SqlError::unsupported("`to` with a nested column of another type"));
        }
        let is_alike =
            from.is_numeric() && to.is_numeric() || from.is_datetime() && to.is_datetime();
        if from != to
            && !(is_allowed(from, to)
                && (is_alike || *to == DataType::String || *from == DataType::Null))
        {
            let text = format!(
                "Column or field `{name}` is of type \"{}\" while it's required to be \"{}\".",
                from.sql(),
                to.sql()
            );
            return Err(SqlError::analysis("INVALID_COLUMN_OR_FIELD_DATA_TYPE", "42000", text));
        }
        Ok(if from == to { found } else { cast(found, to) }.alias(name))
    };
    Ok(select(fields.iter().map(column).collect::<SqlResult<_>>()?, child))
}

/// `corr` or `covar_samp` as `df.stat` has them: a null counts as 0, and there is always an answer.
pub fn relation(
    analyzer: &mut Analyzer,
    function: &str,
    names: &[String],
    child: &Rc<Plan>,
) -> SqlResult<Rc<Plan>> {
    let or = |expr: Expr, number: f64| Expr::call("coalesce", vec![expr, double(number)]);
    let columns = numbers(analyzer, names, child)?.into_iter().map(|it| or(it, 0.0));
    let otherwise = if function == "corr" { f64::NAN } else { 0.0 };
    Ok(select(vec![or(Expr::call(function, columns.collect()), otherwise)], child))
}

/// One row, with an array of quantiles for each column. It is empty if the column has no numbers.
pub fn quantiles(
    analyzer: &mut Analyzer,
    names: &[String],
    shares: &[f64],
    error: f64,
    child: &Rc<Plan>,
) -> SqlResult<Rc<Plan>> {
    if error < 0.0 {
        return Err(SqlError::requirement(format!(
            "Relative Error must be non-negative but got {error:?}"
        )));
    }
    if shares.iter().any(|it| !(0.0..=1.0).contains(it)) {
        return Err(SqlError::requirement("percentile should be in the range [0.0, 1.0]"));
    }
    let list = DataType::array(DataType::Double, false);
    let shares = Expr::literal(shares.iter().copied().map(Datum::Double).collect(), list.clone());
    let accuracy = Expr::int((1.0 / error).round().clamp(1.0, i32::MAX.into()) as i64);
    let of_column = |column: Expr| {
        let found =
            Expr::call("percentile_approx", vec![known(&column), shares.clone(), accuracy.clone()]);
        Expr::call("coalesce", vec![found, Expr::literal(Datum::from_iter([]), list.clone())])
    };
    Ok(select(numbers(analyzer, names, child)?.into_iter().map(of_column).collect(), child))
}

pub fn frequent_items(names: &[String], support: f64, child: &Rc<Plan>) -> SqlResult<Rc<Plan>> {
    if !(1e-4..=1.0).contains(&support) {
        return Err(SqlError::requirement(format!(
            "Support must be in [1e-4, 1], but got {support:?}."
        )));
    }
    let items = |name: &String| {
        let arguments = vec![column_named(name), Expr::int((1.0 / support) as i64)];
        Expr::call("collect_frequent_items", arguments).alias(&format!("{name}_freqItems"))
    };
    Ok(select(names.iter().map(items).collect(), child))
}

/// The two keys of `crosstab`, as text. The first is named after both columns.
pub fn cross_keys(names: [&str; 2], child: &Rc<Plan>) -> Rc<Plan> {
    let [rows, columns] = names.map(|name| {
        let is_null = Expr::call("isnull", vec![column_named(name)]);
        let text = cast(column_named(name), &DataType::String);
        Expr::call("when", vec![is_null, Expr::string("null"), text])
    });
    let columns = Expr::call("replace", vec![columns, Expr::string("`")]);
    select(vec![rows.alias(&names.join("_")), columns.alias("heading")], child)
}

fn double(number: f64) -> Expr {
    Expr::new(Kind::Literal(Datum::Double(number)), Vec::new()).typed(DataType::Double, false)
}

/// The named columns as doubles.
fn numbers(analyzer: &mut Analyzer, names: &[String], child: &Rc<Plan>) -> SqlResult<Vec<Expr>> {
    let scope = Scope::of(std::slice::from_ref(child));
    let number = |name: &String| match analyzer.resolve(&column_named(name), &scope)? {
        column if column.data_type.is_numeric() => Ok(cast(column_named(name), &DataType::Double)),
        other => Err(SqlError::requirement(format!(
            "Column {name} has the type {}, and not a numeric one.",
            other.data_type
        ))),
    };
    names.iter().map(number).collect()
}

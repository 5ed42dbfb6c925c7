//! The DataFrame methods that are more than one operator: each works out a `SELECT` list from the
//! columns that the DataFrame has. Scala and Python share them.

use std::rc::Rc;

use serde::Deserialize;

use super::analyzer::{Analyzer, Scope, unresolved_column};
use super::data::{DataType, Datum, Field};
use super::error::{ANALYSIS, ARGUMENT, SqlError, SqlResult};
use super::expr::cast::may_lose;
use super::expr::{CastMode, Expr, Kind};
use super::plan::{JoinType, Node, Plan, Projection};

const MAX_CUBE_KEYS: usize = 8;

/// A DataFrame is a plan and nothing else. It has no rows, and no RDD until an action needs one.
#[derive(Clone)]
pub struct Frame {
    pub plan: Rc<Plan>,
    /// The plan before it was analysed.
    pub parsed: Rc<Plan>,
}

impl From<Rc<Plan>> for Frame {
    fn from(plan: Rc<Plan>) -> Frame {
        Frame { parsed: Rc::clone(&plan), plan }
    }
}

/// `a.b` is a table and a column, or a column and a field, unless it is in backticks.
pub fn column_named(name: &str) -> Expr {
    let mut is_quoted = false;
    let is_dot = |next: char| {
        is_quoted ^= next == '`';
        next == '.' && !is_quoted
    };
    let mut parts = Vec::from_iter(name.split(is_dot).map(|part| part.replace('`', "")));
    let is_star = name == "*" || name.ends_with(".*");
    parts.truncate(parts.len() - usize::from(is_star));
    Expr::new(if is_star { Kind::Star(parts) } else { Kind::UnresolvedColumn(parts) }, Vec::new())
}

pub fn select(columns: Vec<Expr>, child: &Rc<Plan>) -> Rc<Plan> {
    Plan::unresolved(Node::Project(Projection::Plain), columns, vec![Rc::clone(child)])
}

/// Each of `added` has an alias. It takes the place of a column with that name, or else comes last.
pub fn with_columns(added: &[Expr], child: &Rc<Plan>) -> Rc<Plan> {
    let replacement =
        |old: &Expr| added.iter().find(|it| it.is_called(old.text())).unwrap_or(old).clone();
    let new = added.iter().filter(|it| !child.output().iter().any(|old| old.is_called(it.text())));
    select(child.output().iter().map(replacement).chain(new.cloned()).collect(), child)
}

pub fn with_column_renamed(old: &str, new: &str, child: &Rc<Plan>) -> Rc<Plan> {
    select(
        child
            .output()
            .iter()
            .map(|it| if it.is_called(old) { it.clone().alias(new) } else { it.clone() })
            .collect(),
        child,
    )
}

/// A string among `dropped` is a name. What the DataFrame does not have is passed over.
pub fn drop(analyzer: &mut Analyzer, dropped: &[Expr], child: &Rc<Plan>) -> SqlResult<Rc<Plan>> {
    let scope = Scope::of(std::slice::from_ref(child));
    for column in dropped {
        if let Kind::UnresolvedColumn(parts) = &column.kind {
            // This fails if the name is ambiguous.
            scope.find(parts)?;
        }
    }
    let dropped = Vec::from_iter(dropped.iter().filter_map(|it| analyzer.resolve(it, &scope).ok()));
    let is_dropped = |column: &&Expr| {
        dropped.iter().any(|it| {
            it.id() == column.id()
                || it.as_literal().is_some_and(|name| column.is_called(name.text()))
        })
    };
    Ok(select(child.output().iter().filter(|it| !is_dropped(it)).cloned().collect(), child))
}

/// The columns with these names, or all if there are none.
pub fn chosen(names: &[String], plan: &Plan) -> SqlResult<Vec<Expr>> {
    let find = |name: &String| {
        let found = plan.output().iter().find(|it| it.is_called(name.trim_matches('`')));
        found.cloned().ok_or_else(|| unresolved_column(std::slice::from_ref(name), plan.output()))
    };
    if names.is_empty() { Ok(plan.output().to_vec()) } else { names.iter().map(find).collect() }
}

/// `chosen`, for a method that also takes a field such as `address.city`.
fn chosen_or_fields(
    analyzer: &mut Analyzer,
    names: &[String],
    plan: &Rc<Plan>,
) -> SqlResult<Vec<Expr>> {
    let scope = Scope::of(std::slice::from_ref(plan));
    let resolved = |name: &String| analyzer.resolve(&column_named(name), &scope);
    chosen(names, plan).or_else(|_| names.iter().map(resolved).collect())
}

pub fn cast(expr: Expr, to: &DataType) -> Expr {
    Expr::new(Kind::Cast(CastMode::Explicit), vec![expr]).typed(to.clone(), true)
}

/// The column with NaN turned into null.
pub fn known(column: &Expr) -> Expr {
    let is_nan = Expr::call("isnan", vec![column.clone()]);
    match column.data_type.is_floating() {
        true => Expr::call("when", vec![is_nan, Expr::null(DataType::Null), column.clone()]),
        false => column.clone(),
    }
}

/// Applies `change` to those of the named columns that are of the same kind as `value`.
fn change_alike(
    names: &[String],
    value: &Expr,
    child: &Rc<Plan>,
    change: impl Fn(&Expr) -> Expr,
) -> SqlResult<Rc<Plan>> {
    let (chosen, given) = (chosen(names, child)?, &value.data_type);
    let is_alike =
        |it: &Expr| it.data_type == *given || it.data_type.is_numeric() && given.is_numeric();
    let changed = |it: &Expr| {
        if chosen.contains(it) && is_alike(it) { change(it).alias(it.text()) } else { it.clone() }
    };
    Ok(select(child.output().iter().map(changed).collect(), child))
}

/// A field of a struct may be named, and is left as it is.
pub fn fill_nulls(names: &[String], value: &Expr, child: &Rc<Plan>) -> SqlResult<Rc<Plan>> {
    let is_in = |name: &str, column: &Expr| {
        column.data_type.is_nested()
            && name.split_once('.').is_some_and(|it| column.is_called(it.0))
    };
    let mut columns = names.to_vec();
    columns.retain(|name| !child.output().iter().any(|column| is_in(name, column)));
    if columns.is_empty() && !names.is_empty() {
        return Ok(Rc::clone(child));
    }
    change_alike(&columns, value, child, |it| filled(it, value))
}

/// `na.fill` with a value for each column, given under its name.
pub fn fill_each(values: &[Expr], child: &Rc<Plan>) -> SqlResult<Rc<Plan>> {
    let columns = chosen(&Vec::from_iter(values.iter().map(|it| it.text().to_owned())), child)?;
    let changed = columns
        .iter()
        .zip(values)
        .map(|(it, value)| filled(it, value.unaliased()).alias(it.text()));
    Ok(with_columns(&Vec::from_iter(changed), child))
}

/// The value takes the column's type, so 0.5 fills an integer column with 0.
fn filled(column: &Expr, value: &Expr) -> Expr {
    // A cast that could fail stays in the plan, and so the column stays nullable, as in Spark.
    let is_safe = !may_lose(&value.data_type, &column.data_type);
    let constant = cast(value.clone(), &column.data_type).constant().filter(|_| is_safe);
    let value = constant.map_or(cast(value.clone(), &column.data_type), |it| {
        Expr::literal(it, column.data_type.clone())
    });
    Expr::call("coalesce", vec![known(column), value])
}

/// Each pair is an old value and its replacement.
pub fn replace(names: &[String], pairs: &[(Expr, Expr)], child: &Rc<Plan>) -> SqlResult<Rc<Plan>> {
    let Some((first, _)) = pairs.first() else { return Ok(Rc::clone(child)) };
    change_alike(names, first, child, |it| {
        let branch = |(old, new): &(Expr, Expr)| {
            [Expr::call("=", vec![it.clone(), old.clone()]), cast(new.clone(), &it.data_type)]
        };
        Expr::call("when", pairs.iter().flat_map(branch).chain([it.clone()]).collect())
    })
}

/// Keeps the rows in which at least that many of the named columns are known; by default all.
pub fn drop_nulls(
    analyzer: &mut Analyzer,
    names: &[String],
    least: Option<i64>,
    child: &Rc<Plan>,
) -> SqlResult<Rc<Plan>> {
    let columns = chosen_or_fields(analyzer, names, child)?;
    let present = Expr::call(
        "array_compact",
        vec![Expr::call(
            "array",
            columns
                .iter()
                .map(|it| {
                    Expr::call("when", vec![Expr::call("isnotnull", vec![known(it)]), Expr::int(1)])
                })
                .collect(),
        )],
    );
    let condition = Expr::call(
        ">=",
        vec![Expr::call("size", vec![present]), Expr::int(least.unwrap_or(columns.len() as i64))],
    );
    Ok(Plan::unresolved(Node::Filter, vec![condition], vec![Rc::clone(child)]))
}

/// One aggregate gives all figures in a row, which is then turned on its side.
pub fn summary(
    analyzer: &mut Analyzer,
    names: &[String],
    statistics: &[String],
    child: &Rc<Plan>,
) -> SqlResult<Rc<Plan>> {
    let mut columns = chosen_or_fields(analyzer, names, child)?;
    columns.retain(|it| it.data_type.is_numeric() || it.data_type == DataType::String);
    let mut rows = Vec::new();
    for statistic in statistics {
        // In Spark this column is nullable too.
        let name = Expr::string(statistic).typed(DataType::String, true);
        let mut fields = vec![Expr::string("summary"), name];
        for column in &columns {
            let figure = cast(figure(statistic, column)?, &DataType::String);
            fields.extend([Expr::string(column.text()), figure]);
        }
        rows.push(Expr::call("named_struct", fields));
    }
    let rows = Expr::call("explode", vec![Expr::call("array", rows)]);
    Ok(select(vec![column_named("col.*")], &select(vec![rows], child)))
}

/// One statistic of one column.
fn figure(statistic: &str, column: &Expr) -> SqlResult<Expr> {
    let mut number = column.clone();
    if !column.data_type.is_numeric() {
        number = Expr::new(Kind::Cast(CastMode::Try), vec![number]).typed(DataType::Double, true);
    }
    if let Some(percent) = statistic.strip_suffix('%').and_then(|it| it.parse::<f64>().ok()) {
        if !(0.0..=100.0).contains(&percent) {
            return Err(SqlError::requirement("Percentiles must be in the range [0, 1]"));
        }
        let fraction = Expr::literal(Datum::Double(percent / 100.0), DataType::Double);
        // Spark's sketch holds doubles, and a decimal that comes out of it has their digits.
        if column.data_type.is_decimal() {
            number = cast(number, &DataType::Double);
        }
        return Ok(Expr::call("percentile_approx", vec![number, fraction]));
    }
    match &*statistic.to_lowercase() {
        name @ ("mean" | "stddev") => Ok(Expr::call(name, vec![number])),
        name @ ("count" | "approx_count_distinct" | "min" | "max") => {
            Ok(Expr::call(name, vec![column.clone()]))
        }
        "count_distinct" => {
            let count = Kind::UnresolvedFunction { name: "count".to_owned(), distinct: true };
            Ok(Expr::new(count, vec![column.clone()]))
        }
        _ => {
            let text = format!("The statistic '{statistic}' is not recognized.");
            Err(SqlError::new(ARGUMENT, "UNRECOGNIZED_STATISTIC", "42704", text))
        }
    }
}

/// `groupBy(…).sum()` and its kin: the function of each named column, or of every numeric one.
pub fn of_numbers(
    analyzer: &mut Analyzer,
    function: &str,
    names: &[String],
    child: &Rc<Plan>,
) -> SqlResult<Vec<Expr>> {
    let mut columns = chosen_or_fields(analyzer, names, child)?;
    if let Some(other) = columns.iter().find(|it| !names.is_empty() && !it.data_type.is_numeric()) {
        let message = format!(
            "\"{}\" is not a numeric column. Aggregation function can only be applied on a numeric column.",
            other.text()
        );
        return Err(SqlError::Thrown { class: ANALYSIS, message });
    }
    columns.retain(|it| it.data_type.is_numeric());
    Ok(columns.into_iter().map(|it| Expr::call(function, vec![it])).collect())
}

/// Whether Spark keeps such a result in the quick form of a pivot, which has null for an empty cell.
pub fn is_of_fixed_size(result: &Expr) -> bool {
    result.data_type.is_numeric() || result.data_type == DataType::Boolean
}

/// A pivot is each aggregate once for each value, over only the rows that have that value.
pub fn pivot(
    analyzer: &mut Analyzer,
    by: &Expr,
    values: &[Expr],
    aggregates: &[Expr],
    child: &Rc<Plan>,
) -> SqlResult<Vec<Expr>> {
    let (scope, mut columns) = (Scope::of(std::slice::from_ref(child)), Vec::new());
    let resolved = aggregates.iter().map(|it| analyzer.resolve(it, &scope));
    let resolved = resolved.collect::<SqlResult<Vec<_>>>()?;
    let is_quick = resolved.iter().all(is_of_fixed_size);
    for value in values {
        let has_value = Expr::call("<=>", vec![by.clone(), value.unaliased().clone()]);
        let only = |call: &Expr| {
            let mut call = call.clone();
            // In the other form the rows of other values are nulls, so these two skip all nulls.
            if !is_quick && matches!(call.function_name(), Some("first" | "last")) {
                call.children.truncate(1);
                call.children.push(Expr::boolean(true));
            }
            Expr::call("aggregate_filter", vec![call, has_value.clone()])
        };
        let is_present =
            Expr::call(">", vec![only(&Expr::call("count", vec![Expr::int(1)])), Expr::int(0)]);
        for (aggregate, resolved) in aggregates.iter().zip(&resolved) {
            let shown = || value.constant().unwrap_or_default().show(&value.data_type, "null");
            let mut name = value.name().map_or_else(shown, |it| it.text.to_string());
            if aggregates.len() > 1 {
                name += &format!(
                    "_{}",
                    resolved.name().map_or(resolved.heading(), |it| it.text.to_string())
                );
            }
            let filtered = aggregate
                .unaliased()
                .replace(&mut |part| analyzer.calls_aggregate(part).then(|| only(part)));
            let cell = match is_quick {
                true => Expr::call("when", vec![is_present.clone(), filtered]),
                false => filtered,
            };
            columns.push(cell.alias(&name));
        }
    }
    Ok(columns)
}

/// The columns as a Dataset's type wants them: by name for a case class, and else by position.
pub fn as_type(fields: &[Field], by_name: bool, child: &Rc<Plan>) -> SqlResult<Rc<Plan>> {
    let columns = chosen(
        &Vec::from_iter(fields.iter().filter(|_| by_name).map(|it| it.name.clone())),
        child,
    )?;
    if columns.len() != fields.len() {
        let text = format!(
            "The deserializer is not supported: {} columns cannot become {} fields.",
            columns.len(),
            fields.len()
        );
        return Err(SqlError::analysis(
            "UNSUPPORTED_DESERIALIZER.FIELD_NUMBER_MISMATCH",
            "0A000",
            text,
        ));
    }
    let conform = |(column, field): (Expr, &Field)| {
        let (from, to) = (column.data_type.clone(), &field.data_type);
        let rank = |it: &DataType| it.default_size() + if it.is_floating() { 8 } else { 0 };
        let is_safe = match (&from, to) {
            (DataType::Null, _) | (_, DataType::String) | (DataType::Date, DataType::Timestamp) => {
                true
            }
            (_, DataType::Decimal(..)) => from.digits().is_some(),
            _ if from.is_numeric() && to.is_numeric() => {
                !from.is_decimal() && rank(&from) <= rank(to)
            }
            _ => from.type_name() == to.type_name(),
        };
        if !is_safe {
            let text = format!(
                "Cannot up cast {} from \"{}\" to \"{}\".\nAdd an explicit cast to the input data, or choose a wider type for the field.",
                column.text(),
                from.sql(),
                to.sql()
            );
            return Err(SqlError::analysis("CANNOT_UP_CAST_DATATYPE", "42846", text));
        }
        // The fields of a struct are matched as its value is read.
        Ok(
            if from == *to
                || to.is_decimal() && from.is_decimal()
                || matches!(to, DataType::Struct(_))
            {
                column
            } else {
                cast(column, to)
            },
        )
    };
    Ok(select(columns.into_iter().zip(fields).map(conform).collect::<SqlResult<_>>()?, child))
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Grouping {
    GroupBy,
    Rollup,
    Cube,
}

impl Grouping {
    /// Which of the keys each level of a `rollup` or a `cube` groups by.
    pub fn sets(self, keys: usize) -> SqlResult<Option<Vec<Vec<usize>>>> {
        let subset =
            |lacking: usize| (0..keys).filter(|at| lacking >> (keys - 1 - at) & 1 == 0).collect();
        match self {
            Grouping::GroupBy => Ok(None),
            Grouping::Rollup => Ok(Some((0..=keys).rev().map(|it| (0..it).collect()).collect())),
            Grouping::Cube if keys > MAX_CUBE_KEYS => {
                Err(SqlError::unsupported(format!("A cube of more than {MAX_CUBE_KEYS} keys")))
            }
            Grouping::Cube => Ok(Some((0..1 << keys).map(subset).collect())),
        }
    }
}

pub fn partition_count(count: i64) -> SqlResult<u32> {
    if count <= 0 {
        let text = format!("Number of partitions ({count}) must be positive.");
        return Err(SqlError::requirement(text));
    }
    Ok(count.try_into().unwrap_or(u32::MAX))
}

pub fn row_count(count: i64) -> SqlResult<usize> {
    usize::try_from(count.min(i32::MAX.into())).map_err(|_| {
        let text = format!(
            "The limit like expression \"{count}\" is invalid. The limit expression must be equal to or greater than 0, but got {count}."
        );
        SqlError::analysis("INVALID_LIMIT_LIKE_EXPRESSION.IS_NEGATIVE", "42K0E", text)
    })
}

impl JoinType {
    pub fn named(name: &str) -> SqlResult<JoinType> {
        use JoinType::*;
        let names = [
            ("inner", Inner),
            ("outer full fullouter full_outer", FullOuter),
            ("leftouter left left_outer", LeftOuter),
            ("rightouter right right_outer", RightOuter),
            ("leftsemi left_semi semi", LeftSemi),
            ("leftanti left_anti anti", LeftAnti),
            ("cross", Cross),
        ];
        let all =
            || names.iter().flat_map(|(names, kind)| names.split(' ').map(|name| (name, *kind)));
        let plain = name.to_lowercase().replace('_', "");
        all().find(|it| it.0 == plain).map(|it| it.1).ok_or_else(|| {
            let known = Vec::from_iter(all().map(|it| format!("'{}'", it.0))).join(", ");
            let text =
                format!("Unsupported join type '{name}'. Supported join types include: {known}.");
            SqlError::analysis("UNSUPPORTED_JOIN_TYPE", "0A000", text)
        })
    }
}

//! From a script's Column to an expression. A Column is (tag, detail, its child Columns).

use std::rc::Rc;

use serde::Deserialize;

use super::session;
use crate::api::natives::{FromScript, Named, read, typed};
use crate::lang::value::Value;
use crate::lang::vm::{Natives, Outcome, Vm};
use crate::libraries::sql::analyzer::{Analyzer, Scope, check_expression};
use crate::libraries::sql::data::{DataType, Datum, Decimal, Field, Unit};
use crate::libraries::sql::dataframe::column_named;
use crate::libraries::sql::error::{RUNTIME, SqlError, SqlResult};
use crate::libraries::sql::expr::{CastMode, Env, Expr, Frame, Kind, Offsets, Subquery, UdfKind};
use crate::libraries::sql::parser::{self, parse_expression};
use crate::libraries::sql::plan::{Plan, PlanRef};
use crate::libraries::sql::session::Udf;

/// What a Column is. The comments say what its detail is.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Tag {
    /// The column's name.
    Name,
    /// A DataFrame, and the name of one of its columns.
    Of,
    /// The text of an expression.
    Sql,
    /// A cell, and its `Spelling` or null.
    Literal,
    /// A cell, and its type.
    Typed,
    /// The function's name.
    Call,
    /// The aggregate function's name.
    Distinct,
    /// The function's name and number.
    Udf,
    /// The names of its parameters.
    Lambda,
    /// A DataFrame, and a pattern for the names of some of its columns.
    Regex,
    /// A DataFrame, and whether it is tested for rows or for the children's values. If not, it is one value.
    Subquery,
    /// The new name.
    Alias,
    /// The names for a generator's columns.
    Aliases,
    /// The type.
    Cast,
    TryCast,
    /// Whether it is ascending, and whether nulls come first.
    Order,
    /// The number of keys, and the frame or null.
    Window,
}

/// The type of a literal whose cell does not show it.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Spelling {
    Int,
    Decimal,
    Date,
    Timestamp,
    /// A timestamp in no zone.
    Local,
    Binary,
    /// Of microseconds.
    Duration,
}

pub(super) fn register(natives: &mut Natives) {
    natives.add("sql.column", typed!(check_column));
    natives.add("sql.heading", typed!(heading));
    natives.add("sql.with_parameters", typed!(with_parameters));
    natives.add("sql.function", typed!(add_function));
}

/// `df("name")`, unlike `col("name")`, fails at once.
fn check_column(vm: &mut Vm, plan: Rc<Plan>, name: String) -> SqlResult<()> {
    column_of(vm, plan, &name).map(|_| ())
}

fn heading(_: &mut Vm, column: Expr) -> Outcome<String> {
    Ok(column.heading())
}

fn with_parameters(_: &mut Vm, text: String, values: Vec<Expr>) -> SqlResult<String> {
    parser::with_parameters(&text, &values)
}

fn add_function(
    vm: &mut Vm,
    function: Value,
    inputs: Option<Vec<Field>>,
    result: Field,
    Named(kind): Named<UdfKind>,
) -> Outcome<Value> {
    Ok(Value::Int(session(vm)?.add_function(Udf { function, inputs, result, kind }) as i32))
}

impl FromScript for Expr {
    fn from_script(vm: &mut Vm, column: &Value) -> Outcome<Expr> {
        expr(vm, column, 1, &mut 0).map_err(|error| error.raise(vm))
    }
}

/// From whether it counts rows, and its two bounds.
impl FromScript for Frame {
    fn from_script(vm: &mut Vm, value: &Value) -> Outcome<Frame> {
        let (counts_rows, start, end) = read(vm, value)?;
        let bound = |offset: i64| (offset.unsigned_abs() < i64::MAX as u64).then_some(offset);
        Ok(Frame { counts_rows, start: bound(start), end: bound(end), offsets: Offsets::Long })
    }
}

/// `size` counts the parts so far. Columns share their parts and expressions do not, so a few
/// lines of script can stand for a vast expression.
fn expr(vm: &mut Vm, column: &Value, depth: usize, size: &mut usize) -> SqlResult<Expr> {
    *size += 1;
    check_expression(depth, *size)?;
    let (Named(tag), detail, parts): (Named<Tag>, Value, Vec<Value>) = read(vm, column)?;
    let mut children = Vec::with_capacity(parts.len());
    for part in &parts {
        children.push(expr(vm, part, depth + 1, size)?);
    }
    node(vm, tag, &detail, children)
}

fn node(vm: &mut Vm, tag: Tag, detail: &Value, children: Vec<Expr>) -> SqlResult<Expr> {
    let cast = |mode, to, children| Expr::new(Kind::Cast(mode), children).typed(to, true);
    let kind = match tag {
        Tag::Name => return Ok(column_named(vm.str(detail)?)),
        Tag::Of => {
            let (plan, name): (_, String) = read(vm, detail)?;
            return column_of(vm, plan, &name);
        }
        Tag::Sql => return parse_expression(vm.str(detail)?),
        Tag::Literal => {
            let (cell, spelling): (Value, Option<Named<Spelling>>) = read(vm, detail)?;
            return literal(vm, &cell, spelling.map(|it| it.0));
        }
        Tag::Typed => {
            let (cell, data_type): (Value, DataType) = read(vm, detail)?;
            return Ok(Expr::literal(
                Datum::from_value(&cell, &data_type).unwrap_or_default(),
                data_type,
            ));
        }
        Tag::Alias => return Ok(children[0].unaliased().clone().alias(vm.str(detail)?)),
        Tag::Cast => return Ok(cast(CastMode::Explicit, read(vm, detail)?, children)),
        Tag::TryCast => return Ok(cast(CastMode::Try, read(vm, detail)?, children)),
        Tag::Call => Kind::UnresolvedFunction { name: read(vm, detail)?, distinct: false },
        Tag::Distinct => Kind::UnresolvedFunction { name: read(vm, detail)?, distinct: true },
        Tag::Udf => {
            let (name, function) = read(vm, detail)?;
            Kind::Udf { name, function, kind: UdfKind::default() }
        }
        Tag::Lambda => Kind::UnresolvedLambda(read(vm, detail)?),
        Tag::Regex => {
            let (plan, pattern): (_, String) = read(vm, detail)?;
            return columns_like(vm, plan, &pattern);
        }
        Tag::Subquery => {
            let (plan, is_test) = read(vm, detail)?;
            Kind::Subquery(Subquery { id: 0, is_test, plan: PlanRef::new(plan) })
        }
        Tag::Aliases => Kind::Aliases(read(vm, detail)?),
        Tag::Order => {
            let (ascending, nulls_first) = read(vm, detail)?;
            Kind::SortOrder { ascending, nulls_first }
        }
        Tag::Window => {
            let (keys, frame): (u32, _) = read(vm, detail)?;
            Kind::Window { keys: keys as usize, frame }
        }
    };
    Ok(Expr::new(kind, children))
}

fn column_of(vm: &mut Vm, plan: Rc<Plan>, name: &str) -> SqlResult<Expr> {
    let named = column_named(name);
    let of = |column: Expr| Expr::new(Kind::Of(PlanRef::new(Rc::clone(&plan))), vec![column]);
    match named.star() {
        Some([]) => return Ok(of(named)),
        Some(_) => return Ok(named),
        None => {}
    }
    let scope = Scope::of(std::slice::from_ref(&plan));
    let column = Analyzer::new(&*session(vm)?, vm).resolve(&named, &scope)?;
    if !column.is_column() {
        return Ok(named);
    }
    Ok(of(column))
}

/// `colRegex`. A pattern is in backticks; without them it is a name.
fn columns_like(vm: &mut Vm, plan: Rc<Plan>, written: &str) -> SqlResult<Expr> {
    let Some(pattern) = written.strip_prefix('`').and_then(|it| it.strip_suffix('`')) else {
        return column_of(vm, plan, written);
    };
    let (session, mut chosen) = (session(vm)?, Vec::new());
    let (mut analyzer, whole) =
        (Analyzer::new(&session, vm), Expr::string(&format!("(?i)^(?:{pattern})$")));
    for column in plan.output() {
        let test =
            analyzer.call("rlike", false, vec![Expr::string(column.text()), whole.clone()])?;
        chosen.extend(test.eval(&[], &mut Env::default())?.is_true().then(|| column.clone()));
    }
    Ok(Expr::new(Kind::Of(PlanRef::new(Plan::project(chosen, plan))), vec![column_named("*")]))
}

fn literal(vm: &mut Vm, cell: &Value, spelling: Option<Spelling>) -> SqlResult<Expr> {
    let data_type = match (spelling, cell) {
        (Some(Spelling::Decimal), _) => Decimal::parse(vm.str(cell)?)
            .map_or(DataType::Null, |it| DataType::Decimal(it.precision().max(it.scale), it.scale)),
        (Some(Spelling::Date), _) => DataType::Date,
        (Some(Spelling::Timestamp), _) => DataType::Timestamp,
        (Some(Spelling::Local), _) => DataType::TimestampNtz,
        (Some(Spelling::Binary), _) => DataType::Binary,
        (Some(Spelling::Duration), _) => DataType::Interval(Unit::Day, Unit::Second),
        (Some(Spelling::Int), _) | (None, Value::Int(_)) => DataType::Int,
        (None, Value::Bool(_)) => DataType::Boolean,
        (None, Value::Byte(_)) => DataType::Byte,
        (None, Value::Short(_)) => DataType::Short,
        (None, Value::Long(_)) => DataType::Long,
        (None, Value::Float(_)) => DataType::Float,
        (None, Value::Double(_)) => DataType::Double,
        (None, Value::Str(_)) => DataType::String,
        // Only a null has this type, so any other value fails below.
        (None, _) => DataType::Null,
    };
    let Some(datum) = Datum::from_value(cell, &data_type) else {
        let text = format!(
            "The feature is not supported: Literal for '{}' of class {}.",
            vm.preview(cell, 40)?,
            vm.java_class_name(cell)
        );
        return Err(SqlError::new(RUNTIME, "UNSUPPORTED_FEATURE.LITERAL_TYPE", "0A000", text));
    };
    Ok(Expr::literal(datum, data_type))
}

//! SQL's expressions. Its many special forms become plain calls: `a LIKE b` is `like(a, b)`.

use sqlparser::ast::OrderBySort::Desc;
use sqlparser::ast::{self, BinaryOperator, FunctionArg, FunctionArgExpr, SelectItem, Value};

use super::{name_origin, name_parts, origin, parse_type, queries, refuse};
use crate::libraries::sql::data::{DataType, Datum, Decimal, interval, time};
use crate::libraries::sql::error::{PARSE, SqlError, SqlResult};
use crate::libraries::sql::expr::{CastMode, Expr, Frame, Kind, Offsets, Subquery, cast};
use crate::libraries::sql::functions::TUPLE;
use crate::libraries::sql::functions::binary::unhex;
use crate::libraries::sql::plan::PlanRef;

const CAST_FUNCTIONS: [&str; 12] = [
    "binary",
    "boolean",
    "tinyint",
    "smallint",
    "int",
    "bigint",
    "float",
    "double",
    "decimal",
    "string",
    "date",
    "timestamp",
];

pub fn select_item(item: &SelectItem) -> SqlResult<Expr> {
    let star = |parts: Vec<String>, options: &ast::WildcardAdditionalOptions| {
        let left_out = options
            .opt_except
            .iter()
            .flat_map(|it| [&it.first_element].into_iter().chain(&it.additional_elements));
        Expr::new(Kind::Star(parts), left_out.map(|it| column(std::slice::from_ref(it))).collect())
    };
    Ok(match item {
        SelectItem::UnnamedExpr(inner) => expr(inner)?,
        SelectItem::ExprWithAlias { expr: inner, alias } => expr(inner)?.alias(&alias.value),
        SelectItem::ExprWithAliases { expr: inner, aliases } => Expr::new(
            Kind::Aliases(aliases.iter().map(|it| it.value.clone()).collect()),
            vec![expr(inner)?],
        ),
        SelectItem::Wildcard(options) => star(Vec::new(), options),
        SelectItem::QualifiedWildcard(
            ast::SelectItemQualifiedWildcardKind::ObjectName(name),
            options,
        ) => Expr { origin: name_origin(name), ..star(name_parts(name), options) },
        other => return Err(SqlError::unsupported(format!("`{other}`"))),
    })
}

/// In `GROUP BY` and `ORDER BY`, a number is a position and `ALL` is every column.
pub fn key(written: &ast::Expr) -> SqlResult<Expr> {
    let key = expr(written)?;
    Ok(match &key.kind {
        Kind::Literal(Datum::Int(position)) => Expr { kind: Kind::Ordinal(*position), ..key },
        Kind::UnresolvedColumn(_) if written.to_string().eq_ignore_ascii_case("all") => {
            Expr { kind: Kind::Star(Vec::new()), ..key }
        }
        _ => key,
    })
}

pub fn sort_order(order: &ast::OrderByExpr) -> SqlResult<Expr> {
    Ok(directed(key(&order.expr)?, order))
}

fn directed(key: Expr, order: &ast::OrderByExpr) -> Expr {
    let ascending = order.options.sort != Some(Desc);
    key.sorted(ascending, order.options.nulls_first.unwrap_or(ascending))
}

pub fn exprs<'a>(all: impl IntoIterator<Item = &'a ast::Expr>) -> SqlResult<Vec<Expr>> {
    all.into_iter().map(expr).collect()
}

/// An expression is where its first part is.
fn call(name: &str, arguments: Vec<Expr>) -> Expr {
    Expr { origin: arguments.first().and_then(|it| it.origin), ..Expr::call(name, arguments) }
}

fn not_if(negated: bool, inner: Expr) -> Expr {
    if negated { call("not", vec![inner]) } else { inner }
}

fn column(parts: &[ast::Ident]) -> Expr {
    let kind = Kind::UnresolvedColumn(parts.iter().map(|it| it.value.clone()).collect());
    Expr { origin: origin(parts[0].span), ..Expr::new(kind, Vec::new()) }
}

pub fn expr(written: &ast::Expr) -> SqlResult<Expr> {
    use ast::Expr::*;
    let of = |name: &str, arguments: &[&ast::Expr]| {
        Ok::<_, SqlError>(call(name, exprs(arguments.iter().copied())?))
    };
    let is = |inner: &ast::Expr, truth: bool| {
        Ok::<_, SqlError>(call("<=>", vec![expr(inner)?, Expr::boolean(truth)]))
    };
    match written {
        Identifier(name) => Ok(column(std::slice::from_ref(name))),
        CompoundIdentifier(parts) => Ok(column(parts)),
        Value(value) => Ok(Expr { origin: origin(value.span), ..literal(&value.value, "")? }),
        Nested(inner) | UnaryOp { op: ast::UnaryOperator::Plus, expr: inner } => expr(inner),
        UnaryOp { op: ast::UnaryOperator::Minus, expr: inner } => match &**inner {
            Value(value) if matches!(value.value, ast::Value::Number(..)) => {
                let at = origin(value.span).map(|it| crate::libraries::sql::error::Origin {
                    position: it.position.saturating_sub(1),
                    ..it
                });
                Ok(Expr { origin: at, ..literal(&value.value, "-")? })
            }
            _ => of("-", &[inner]),
        },
        UnaryOp { op: ast::UnaryOperator::Not | ast::UnaryOperator::BangNot, expr: inner } => {
            of("not", &[inner])
        }
        UnaryOp { op: ast::UnaryOperator::BitwiseNot, expr: inner } => of("~", &[inner]),
        BinaryOp { left, op, right } => binary(left, op, right),
        IsNull(inner) | IsUnknown(inner) => of("isnull", &[inner]),
        IsNotNull(inner) | IsNotUnknown(inner) => of("isnotnull", &[inner]),
        IsTrue(inner) | IsFalse(inner) => is(inner, matches!(written, IsTrue(_))),
        IsNotTrue(inner) | IsNotFalse(inner) => {
            Ok(not_if(true, is(inner, matches!(written, IsNotTrue(_)))?))
        }
        IsDistinctFrom(a, b) => Ok(not_if(true, of("<=>", &[a, b])?)),
        IsNotDistinctFrom(a, b) => of("<=>", &[a, b]),
        Between { expr: inner, negated, low, high } => {
            Ok(not_if(*negated, of("between", &[inner, low, high])?))
        }
        Like { negated, any, expr: inner, pattern, escape_char: None }
        | ILike { negated, any, expr: inner, pattern, escape_char: None }
            if let Some((is_all, patterns)) = several(*any, expr(pattern)?) =>
        {
            like_several(
                expr(inner)?,
                patterns,
                [matches!(written, ILike { .. }), *negated, is_all],
            )
        }
        Like { negated, any: false, expr: inner, pattern, escape_char }
        | ILike { negated, any: false, expr: inner, pattern, escape_char } => {
            let arguments =
                Vec::from_iter([inner, pattern].into_iter().chain(escape_char).map(|it| &**it));
            Ok(not_if(
                *negated,
                of(if let Like { .. } = written { "like" } else { "ilike" }, &arguments)?,
            ))
        }
        RLike { negated, expr: inner, pattern, .. } => {
            Ok(not_if(*negated, of("rlike", &[inner, pattern])?))
        }
        In { expr: inner, target: ast::InTarget::List(list), negated, .. } => {
            Ok(not_if(*negated, call("in", exprs([&**inner].into_iter().chain(list))?)))
        }
        In { expr: inner, target: ast::InTarget::Subquery(query), negated, .. } => {
            let values =
                if let Tuple(values) = &**inner { exprs(values)? } else { vec![expr(inner)?] };
            Ok(not_if(*negated, subquery(query, true, values)?))
        }
        Exists { subquery: query, negated } => {
            Ok(not_if(*negated, subquery(query, true, Vec::new())?))
        }
        Subquery(query) => subquery(query, false, Vec::new()),
        Cast { kind, expr: inner, data_type, format: None } => {
            let mode =
                if *kind == ast::CastKind::TryCast { CastMode::Try } else { CastMode::Explicit };
            Ok(converted(mode, expr(inner)?, parse_type(&data_type.to_string())?))
        }
        Case { operand, conditions, else_result, .. } => {
            let mut parts = Vec::new();
            for ast::CaseWhen { condition, result } in conditions {
                parts.push(
                    operand
                        .as_ref()
                        .map_or_else(|| expr(condition), |it| of("=", &[it, condition]))?,
                );
                parts.push(expr(result)?);
            }
            Ok(call("when", [parts, exprs(else_result.as_deref())?].concat()))
        }
        Function(inner) => function(inner),
        _ => special_form(written),
    }
}

/// The patterns after `LIKE ANY`, `SOME` or `ALL`, and whether it is `ALL`. The parser reads the
/// last two as calls.
fn several(is_any: bool, pattern: Expr) -> Option<(bool, Vec<Expr>)> {
    match pattern.function_name().map(str::to_lowercase).as_deref() {
        Some("all") => Some((true, pattern.children)),
        Some("some" | TUPLE) => Some((false, pattern.children)),
        _ => is_any.then(|| (false, vec![pattern])),
    }
}

fn like_several(
    mut text: Expr,
    patterns: Vec<Expr>,
    [ignores_case, is_negated, is_all]: [bool; 3],
) -> SqlResult<Expr> {
    let (name, link) = if is_all { ("likeall", "and") } else { ("likeany", "or") };
    if ignores_case {
        text = call("lower", vec![text]);
    }
    let heading = format!("{}{name}({})", if is_negated { "not" } else { "" }, text.heading());
    let like = if ignores_case { "ilike" } else { "like" };
    let tests =
        patterns.into_iter().map(|it| not_if(is_negated, call(like, vec![text.clone(), it])));
    let whole = tests.reduce(|a, b| call(link, vec![a, b]));
    let whole = whole.ok_or_else(|| SqlError::unsupported("LIKE without a pattern"))?;
    // In Spark it is always nullable.
    Ok(call("and", vec![whole, Expr::boolean(true).typed(DataType::Boolean, true)])
        .spelled(heading))
}

fn special_form(written: &ast::Expr) -> SqlResult<Expr> {
    use ast::Expr::*;
    let of = |name: &str, all: &[Option<&ast::Expr>]| {
        Ok(call(name, exprs(all.iter().copied().flatten())?))
    };
    match written {
        Overlay { expr, overlay_what, overlay_from, overlay_for } => of(
            "overlay",
            &[Some(expr), Some(overlay_what), Some(overlay_from), overlay_for.as_deref()],
        ),
        Position { expr, r#in } => of("locate", &[Some(expr), Some(r#in)]),
        Substring { expr, substring_from, substring_for, shorthand, .. } => of(
            if *shorthand { "substr" } else { "substring" },
            &[Some(expr), substring_from.as_deref(), substring_for.as_deref()],
        ),
        Trim { trim_where, trim_what, expr, trim_characters: None } => {
            let name = match trim_where {
                Some(ast::TrimWhereField::Leading) => "ltrim",
                Some(ast::TrimWhereField::Trailing) => "rtrim",
                _ => "trim",
            };
            of(name, &[trim_what.as_deref(), Some(expr)])
        }
        Extract { field, expr: from, .. } => {
            Ok(call("extract", vec![Expr::string(&field.to_string()), expr(from)?]))
        }
        TypedString(typed) => {
            let (data_type, text) =
                (parse_type(&typed.data_type.to_string())?, literal(&typed.value.value, "")?);
            let local = time::parse_local(text.constant().unwrap_or_default().text());
            if let (DataType::Timestamp, Some((micros, None))) = (&data_type, local) {
                return Ok(call(
                    "timestamp_literal",
                    vec![Expr::literal(Datum::Timestamp(micros), DataType::TimestampNtz)],
                ));
            }
            let value = cast::parse(text.constant().unwrap_or_default().text(), &data_type)
                .ok_or_else(|| {
                    let text = format!(
                        "The value of the typed literal \"{}\" is invalid: {}.",
                        data_type.sql(),
                        typed.value
                    );
                    SqlError::new(PARSE, "INVALID_TYPED_LITERAL", "42604", text)
                })?;
            Ok(Expr::literal(value, data_type))
        }
        Tuple(items) => Ok(call(TUPLE, exprs(items)?)),
        Struct { values, .. } => Ok(call("struct", exprs(values)?)),
        Named { expr: inner, name } => Ok(expr(inner)?.alias(&name.value)),
        CompoundFieldAccess { root, access_chain } => {
            access_chain.iter().try_fold(expr(root)?, |mut whole, access| {
                let key = match (access, &mut whole.kind) {
                    (ast::AccessExpr::Dot(Identifier(name)), Kind::UnresolvedColumn(parts)) => {
                        parts.push(name.value.clone());
                        return Ok(whole);
                    }
                    (ast::AccessExpr::Dot(Identifier(name)), _) => Expr::string(&name.value),
                    (ast::AccessExpr::Subscript(ast::Subscript::Index { index }), _) => {
                        expr(index)?
                    }
                    _ => return Err(SqlError::unsupported(format!("`{written}`"))),
                };
                Ok(call("get_item", vec![whole, key]))
            })
        }
        Interval(written) => interval(written),
        Lambda(lambda) => {
            let names = lambda.params.iter().map(|it| it.name.value.clone()).collect();
            Ok(Expr::new(Kind::UnresolvedLambda(names), vec![expr(&lambda.body)?]))
        }
        _ => Err(SqlError::unsupported(format!("The expression `{written}`"))),
    }
}

fn binary(left: &ast::Expr, operator: &BinaryOperator, right: &ast::Expr) -> SqlResult<Expr> {
    let name = match operator {
        BinaryOperator::StringConcat => "concat".to_owned(),
        BinaryOperator::NotEq => "!=".to_owned(),
        _ => operator.to_string().to_lowercase(),
    };
    Ok(call(&name, exprs([left, right])?))
}

/// `INTERVAL '3 days 2 hours'` or `INTERVAL '3 02' DAY TO HOUR`. `tokens` brings other forms into the first.
fn interval(written: &ast::Interval) -> SqlResult<Expr> {
    let value = expr(&written.value)?.constant().unwrap_or_default();
    let found = match (&written.leading_field, &written.last_field) {
        (Some(from), to) => {
            let data_type =
                parse_type(&format!("INTERVAL {from} TO {}", to.as_ref().unwrap_or(from)))?;
            cast::parse(value.text(), &data_type).map(|amount| Expr::literal(amount, data_type))
        }
        _ => interval::parse_quantities(value.text()).map(|(amount, from, to)| {
            Expr::literal(Datum::Int(amount), DataType::Interval(from, to))
        }),
    };
    found.ok_or_else(|| SqlError::unsupported(format!("`{written}`")))
}

fn subquery(query: &ast::Query, is_test: bool, values: Vec<Expr>) -> SqlResult<Expr> {
    Ok(Expr::new(
        Kind::Subquery(Subquery { id: 0, is_test, plan: PlanRef::new(queries::query(query)?) }),
        values,
    ))
}

fn converted(mode: CastMode, inner: Expr, to: DataType) -> Expr {
    Expr { origin: inner.origin, ..Expr::new(Kind::Cast(mode), vec![inner]).typed(to, true) }
}

pub fn argument(argument: &FunctionArg) -> SqlResult<Expr> {
    match argument {
        FunctionArg::Unnamed(FunctionArgExpr::Expr(inner)) => expr(inner),
        FunctionArg::Unnamed(FunctionArgExpr::Wildcard) => {
            Ok(Expr::new(Kind::Star(Vec::new()), Vec::new()))
        }
        FunctionArg::Unnamed(FunctionArgExpr::QualifiedWildcard(name)) => {
            Ok(Expr::new(Kind::Star(name_parts(name)), Vec::new()))
        }
        other => Err(SqlError::unsupported(format!("The argument `{other}`"))),
    }
}

fn function(function: &ast::Function) -> SqlResult<Expr> {
    let (name, mut arguments, mut distinct) =
        (name_parts(&function.name).join("."), Vec::new(), false);
    let ignores_nulls = function.null_treatment == Some(ast::NullTreatment::IgnoreNulls);
    refuse(&[(
        matches!(function.args, ast::FunctionArguments::Subquery(_)),
        "A subquery without its own parentheses",
    )])?;
    if let ast::FunctionArguments::List(list) = &function.args {
        refuse(&[(!list.clauses.is_empty(), "A clause among the arguments of a function")])?;
        arguments = list.args.iter().map(argument).collect::<SqlResult<_>>()?;
        distinct = list.duplicate_treatment == Some(ast::DuplicateTreatment::Distinct);
    }
    let is_one_of = |names: &str| names.split(' ').any(|it| name.eq_ignore_ascii_case(it));
    let has_unit = arguments.len() == 3
        && is_one_of("dateadd date_add datediff date_diff timediff timestampadd timestampdiff");
    refuse(&[
        // The select list names this key's fields, and would be blamed first.
        (is_one_of("session_window"), "The function `session_window`"),
        (is_one_of("identifier rollup cube"), &format!("`{name}` in this place")),
    ])?;
    let mut called_name = name.clone();
    if let (true, Some(Expr { kind: Kind::UnresolvedColumn(unit), .. })) =
        (has_unit, arguments.first())
    {
        arguments[0] = Expr::string(&unit.join("."));
        called_name =
            if name.to_lowercase().ends_with("add") { "timestampadd" } else { "timestampdiff" }
                .to_owned();
    }
    match &function.within_group[..] {
        [] => {}
        [order] if is_one_of("percentile_cont") && order.options.sort != Some(Desc) => {
            arguments.push(expr(&order.expr)?)
        }
        _ => return Err(SqlError::unsupported("This use of WITHIN GROUP")),
    }
    if ignores_nulls && is_one_of("lag lead") && !arguments.is_empty() {
        let defaults = [Expr::int(1), Expr::null(DataType::Null)];
        arguments.extend(defaults.into_iter().skip(arguments.len() - 1));
    }
    arguments.extend(ignores_nulls.then(|| Expr::boolean(true)));
    if arguments.len() == 1 && CAST_FUNCTIONS.contains(&&*name.to_lowercase()) {
        return Ok(converted(CastMode::Implicit, arguments.remove(0), parse_type(&name)?));
    }
    let mut called = Expr {
        origin: name_origin(&function.name),
        ..Expr::new(Kind::UnresolvedFunction { name: called_name, distinct }, arguments)
    };
    if let Some(condition) = &function.filter {
        called = call("aggregate_filter", vec![called, expr(condition)?]);
    }
    match &function.over {
        None => Ok(called),
        Some(ast::WindowType::WindowSpec(window)) if window.window_name.is_none() => {
            let kind = Kind::Window {
                keys: window.partition_by.len(),
                frame: window.window_frame.as_ref().map(frame).transpose()?,
            };
            let orders = window
                .order_by
                .iter()
                .map(|it| Ok(directed(expr(&it.expr)?, it)))
                .collect::<SqlResult<_>>()?;
            Ok(Expr::new(kind, [vec![called], exprs(&window.partition_by)?, orders].concat()))
        }
        Some(_) => Err(SqlError::unsupported("A named window")),
    }
}

fn frame(frame: &ast::WindowFrame) -> SqlResult<Frame> {
    use ast::WindowFrameBound::*;
    let mut offsets = Offsets::Int;
    let mut offset = |written: &ast::Expr| {
        let amount = expr(written)?;
        match (amount.as_literal(), &amount.data_type) {
            (Some(micros), &DataType::Interval(from, to)) if !from.counts_months() => {
                offsets = Offsets::Interval(from, to);
                Ok(micros.int())
            }
            (Some(number), whole) if whole.is_integral() => Ok(number.int()),
            _ => Err(SqlError::unsupported(format!("The frame bound {written}"))),
        }
    };
    let mut bound = |bound: &ast::WindowFrameBound| match bound {
        CurrentRow => Ok(Some(0)),
        Preceding(amount) => {
            amount.as_deref().map(|it| offset(it).map(i64::saturating_neg)).transpose()
        }
        Following(amount) => amount.as_deref().map(&mut offset).transpose(),
    };
    let (start, end) =
        (bound(&frame.start_bound)?, bound(frame.end_bound.as_ref().unwrap_or(&CurrentRow))?);
    Ok(Frame { counts_rows: frame.units == ast::WindowFrameUnits::Rows, start, end, offsets })
}

fn literal(value: &Value, sign: &str) -> SqlResult<Expr> {
    Ok(match value {
        Value::Null => Expr::null(DataType::Null),
        Value::Boolean(truth) => Expr::boolean(*truth),
        Value::SingleQuotedString(text) => Expr::string(&unescape(text, '\'')),
        Value::DoubleQuotedString(text) => Expr::string(&unescape(text, '"')),
        Value::HexStringLiteral(digits) if let Some(bytes) = unhex(digits) => {
            Expr::literal(bytes, DataType::Binary)
        }
        Value::Number(digits, is_long) => {
            number(&format!("{sign}{digits}{}", if *is_long { "L" } else { "" }))?
        }
        other => return Err(SqlError::unsupported(format!("The literal {other}"))),
    })
}

/// A number with a point is an exact decimal. Only an exponent or a `D` makes it a double.
fn number(written: &str) -> SqlResult<Expr> {
    let digits = written.trim_end_matches(char::is_alphabetic);
    let exact =
        Decimal::parse(digits).map(|it| DataType::Decimal(it.precision().max(it.scale), it.scale));
    let candidates = match &*written[digits.len()..].to_uppercase() {
        "Y" => vec![DataType::Byte],
        "S" => vec![DataType::Short],
        "L" => vec![DataType::Long],
        "F" => vec![DataType::Float],
        "BD" => Vec::from_iter(exact),
        "" if !digits.contains(['e', 'E']) => {
            [DataType::Int, DataType::Long].into_iter().chain(exact).collect()
        }
        _ => vec![DataType::Double],
    };
    candidates
        .into_iter()
        .find_map(|it| Some(Expr::literal(cast::parse(digits, &it)?, it)))
        .ok_or_else(|| {
            SqlError::new(
                PARSE,
                "INVALID_NUMERIC_LITERAL_RANGE",
                "22003",
                format!("Numeric literal {written} is outside the valid range of its type."),
            )
        })
}

/// `\%` and `\_` keep their backslash, for `LIKE`.
fn unescape(text: &str, quote: char) -> String {
    let (mut out, mut rest) = (String::new(), text.chars());
    while let Some(next) = rest.next() {
        if next != '\\' && next != quote {
            out.push(next);
            continue;
        }
        let code = rest
            .as_str()
            .strip_prefix('u')
            .and_then(|it| u32::from_str_radix(it.get(..4)?, 16).ok());
        match rest.next().unwrap_or(next) {
            'n' => out.push('\n'),
            't' => out.push('\t'),
            'r' => out.push('\r'),
            'u' if code.is_some() => out.extend(rest.nth(3).and(code).and_then(char::from_u32)),
            wildcard @ ('%' | '_') => out.extend(['\\', wildcard]),
            other => out.push(other),
        }
    }
    out
}

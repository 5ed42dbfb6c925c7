//! A query's clauses become operators in the order in which they take effect: `FROM`, `WHERE`,
//! `GROUP BY`, `HAVING`, `SELECT`, `ORDER BY`, `LIMIT`.

use std::rc::Rc;

use sqlparser::ast::{self, JoinConstraint, JoinOperator, SetExpr, TableFactor};

use super::expressions::{expr, exprs, key, select_item, sort_order};
use super::{name_origin, name_parts, refuse};
use crate::libraries::sql::dataframe::{Grouping, column_named};
use crate::libraries::sql::error::{SqlError, SqlResult};
use crate::libraries::sql::expr::{Expr, Kind};
use crate::libraries::sql::functions::{Body, Function};
use crate::libraries::sql::plan::{JoinType, Node, Plan, Projection};

/// The column that holds the condition of `QUALIFY`, until the rows have been chosen by it.
const QUALIFIES: &str = "__qualifies";

type Parsed = SqlResult<Rc<Plan>>;

fn over(node: Node, exprs: Vec<Expr>, child: Rc<Plan>) -> Rc<Plan> {
    Plan::unresolved(node, exprs, vec![child])
}

fn one_row() -> Rc<Plan> {
    Plan::new(Node::OneRow, Vec::new(), Vec::new())
}

fn star() -> Expr {
    Expr::new(Kind::Star(Vec::new()), Vec::new())
}

pub fn query(query: &ast::Query) -> Parsed {
    refuse(&[
        (query.fetch.is_some(), "FETCH (use LIMIT)"),
        (!query.locks.is_empty(), "FOR UPDATE"),
        (!query.pipe_operators.is_empty(), "The pipe operator"),
        (query.with.as_ref().is_some_and(|it| it.recursive), "WITH RECURSIVE"),
    ])?;
    let mut plan = body(&query.body)?;
    if let Some(order) = &query.order_by {
        let orders = match &order.kind {
            ast::OrderByKind::Expressions(orders) => {
                orders.iter().map(sort_order).collect::<SqlResult<_>>()?
            }
            ast::OrderByKind::All(_) => vec![star()],
        };
        plan = over(Node::Sort { global: true }, orders, plan);
    }
    match &query.limit_clause {
        Some(ast::LimitClause::LimitOffset { limit, offset, .. }) => {
            let (limit, offset) = (
                limit.as_ref().map(count).transpose()?,
                offset.as_ref().map(|it| count(&it.value)),
            );
            plan = over(Node::Limit { limit, offset: offset.unwrap_or(Ok(0))? }, Vec::new(), plan);
        }
        other => refuse(&[(other.is_some(), "LIMIT with a comma (use OFFSET)")])?,
    }
    let Some(with) = &query.with else { return Ok(plan) };
    let named = |it: &ast::Cte| {
        Ok(renamed(it.alias.columns.iter().map(|it| &it.name), self::query(&it.query)?))
    };
    let children = with.cte_tables.iter().map(named).chain([Ok(plan)]).collect::<SqlResult<_>>()?;
    let names = with.cte_tables.iter().map(|it| it.alias.name.value.clone()).collect();
    Ok(Plan::unresolved(Node::With(names), Vec::new(), children))
}

fn count(written: &ast::Expr) -> SqlResult<usize> {
    let number = expr(written)?;
    let whole = number.as_literal().filter(|_| number.data_type.is_integral());
    let whole = whole
        .ok_or_else(|| SqlError::unsupported("A LIMIT or OFFSET that is not a plain number"))?;
    crate::libraries::sql::dataframe::row_count(whole.int())
        .map_err(|error| error.at(number.origin))
}

fn body(set: &SetExpr) -> Parsed {
    match set {
        SetExpr::Select(inner) => select(inner),
        SetExpr::Query(inner) => query(inner),
        SetExpr::Values(values) => {
            let width = values.rows.first().map_or(0, |row| row.content.len());
            if width == 0 || values.rows.iter().any(|row| row.content.len() != width) {
                let text = "Invalid inline table. Its rows have different numbers of columns.";
                return Err(SqlError::analysis(
                    "INVALID_INLINE_TABLE.NUM_COLUMNS_MISMATCH",
                    "42000",
                    text,
                ));
            }
            Ok(Plan::unresolved(
                Node::InlineTable(width),
                exprs(values.rows.iter().flat_map(|row| &row.content))?,
                Vec::new(),
            ))
        }
        SetExpr::SetOperation { left, op, set_quantifier, right } => {
            refuse(&[(set_quantifier.to_string().contains("NAME"), "BY NAME")])?;
            let all = *set_quantifier == ast::SetQuantifier::All;
            let node = match op {
                ast::SetOperator::Union => Node::Union,
                ast::SetOperator::Intersect => Node::Intersect { all },
                _ => Node::Except { all },
            };
            let plan = Plan::unresolved(node, Vec::new(), vec![body(left)?, body(right)?]);
            Ok(if all || *op != ast::SetOperator::Union {
                plan
            } else {
                over(Node::Deduplicate, vec![star()], plan)
            })
        }
        other => Err(SqlError::unsupported(format!("`{other}` as a query"))),
    }
}

fn select(select: &ast::Select) -> Parsed {
    refuse(&[
        (select.into.is_some(), "SELECT INTO"),
        (!select.named_window.is_empty(), "A WINDOW clause (write the window after OVER)"),
        (matches!(select.distinct, Some(ast::Distinct::On(_))), "DISTINCT ON"),
    ])?;
    let tables = select.from.iter().map(joins).collect::<SqlResult<Vec<_>>>()?;
    let product =
        |a, b| Plan::unresolved(Node::Join(JoinType::Inner, [None; 2]), Vec::new(), vec![a, b]);
    let mut plan = tables.into_iter().reduce(product).unwrap_or_else(one_row);
    for view in &select.lateral_views {
        let mut generator = expr(&view.lateral_view)?;
        if let (Kind::UnresolvedFunction { name, .. }, true) = (&mut generator.kind, view.outer)
            && ["explode", "posexplode", "inline"].contains(&&*name.to_lowercase())
        {
            *name += "_outer";
        }
        let names =
            Kind::Aliases(view.lateral_col_alias.iter().map(|it| it.value.clone()).collect());
        let table = Expr::string(&name_parts(&view.lateral_view_name).join("."));
        plan = over(Node::Generate, vec![Expr::new(names, vec![generator]), table], plan);
    }
    if let Some(condition) = &select.selection {
        plan = over(Node::Filter, vec![expr(condition)?], plan);
    }
    let mut columns = select.projection.iter().map(select_item).collect::<SqlResult<Vec<_>>>()?;
    columns.extend(exprs(&select.qualify)?.into_iter().map(|it| it.alias(QUALIFIES)));
    let ((keys, sets), having) = (grouping(&select.group_by)?, exprs(&select.having)?);
    plan = match keys.is_empty() && having.is_empty() {
        true => over(Node::Project(Projection::Plain), columns, plan),
        false => over(
            Node::GroupBy { keys: keys.len(), sets, having: !having.is_empty() },
            [keys, columns, having].concat(),
            plan,
        ),
    };
    if select.qualify.is_some() {
        let others = Expr::new(Kind::Star(Vec::new()), vec![column_named(QUALIFIES)]);
        plan = over(Node::Filter, vec![column_named(QUALIFIES)], plan);
        plan = over(Node::Project(Projection::Plain), vec![others], plan);
    }
    if select.distinct == Some(ast::Distinct::Distinct) {
        plan = over(Node::Deduplicate, vec![star()], plan);
    }
    for comment in select.optimizer_hints.iter().rev() {
        for (name, parameters) in hints(&comment.text)?.into_iter().rev() {
            plan = over(Node::UnresolvedHint(name), parameters, plan);
        }
    }
    let placed_by = exprs(select.distribute_by.iter().chain(&select.cluster_by))?;
    if !placed_by.is_empty() {
        plan = over(
            Node::Repartition { partitions: None, shuffle: true, rebalance: false },
            placed_by,
            plan,
        );
    }
    if !select.cluster_by.is_empty() {
        plan = over(Node::Sort { global: false }, exprs(&select.cluster_by)?, plan);
    }
    if !select.sort_by.is_empty() {
        plan = over(
            Node::Sort { global: false },
            select.sort_by.iter().map(sort_order).collect::<SqlResult<_>>()?,
            plan,
        );
    }
    Ok(plan)
}

type GroupingKeys = (Vec<Expr>, Option<Vec<Vec<usize>>>);

fn grouping(group_by: &ast::GroupByExpr) -> SqlResult<GroupingKeys> {
    use ast::GroupByWithModifier::{Cube, GroupingSets, Rollup};
    let ast::GroupByExpr::Expressions(keys, modifiers) = group_by else {
        return Ok((vec![star()], None));
    };
    let (keys, kind): (Vec<&ast::Expr>, _) = match (&keys[..], &modifiers[..]) {
        ([ast::Expr::GroupingSets(sets)], [])
        | (_, [GroupingSets(ast::Expr::GroupingSets(sets))]) => {
            let mut keys = Vec::from_iter(keys.iter().filter(|_| !modifiers.is_empty()));
            sets.iter()
                .flatten()
                .for_each(|key| keys.extend((!keys.contains(&key)).then_some(key)));
            let positions = |set: &Vec<ast::Expr>| {
                (0..keys.len()).filter(|at| set.contains(keys[*at])).collect()
            };
            let sets = sets.iter().map(positions).collect();
            return Ok((exprs(keys)?, Some(sets)));
        }
        ([ast::Expr::Rollup(keys)], []) if keys.iter().all(|it| it.len() == 1) => {
            (keys.iter().flatten().collect(), Grouping::Rollup)
        }
        ([ast::Expr::Cube(keys)], []) if keys.iter().all(|it| it.len() == 1) => {
            (keys.iter().flatten().collect(), Grouping::Cube)
        }
        (_, []) => (keys.iter().collect(), Grouping::GroupBy),
        (_, [Rollup]) => (keys.iter().collect(), Grouping::Rollup),
        (_, [Cube]) => (keys.iter().collect(), Grouping::Cube),
        _ => return Err(SqlError::unsupported(group_by)),
    };
    let sets = kind.sets(keys.len())?;
    Ok((keys.into_iter().map(key).collect::<SqlResult<_>>()?, sets))
}

fn joins(from: &ast::TableWithJoins) -> Parsed {
    use JoinOperator::*;
    from.joins.iter().try_fold(table(&from.relation)?, |left, join| {
        let (kind, constraint) = match &join.join_operator {
            Join(on) | Inner(on) => (JoinType::Inner, on),
            CrossJoin(on) => (JoinType::Cross, on),
            Left(on) | LeftOuter(on) => (JoinType::LeftOuter, on),
            Right(on) | RightOuter(on) => (JoinType::RightOuter, on),
            FullOuter(on) => (JoinType::FullOuter, on),
            Semi(on) | LeftSemi(on) => (JoinType::LeftSemi, on),
            Anti(on) | LeftAnti(on) => (JoinType::LeftAnti, on),
            _ => return Err(SqlError::unsupported(format!("`{}`", join.to_string().trim()))),
        };
        let (node, condition) = match constraint {
            JoinConstraint::On(condition) => (Node::Join(kind, [None; 2]), vec![expr(condition)?]),
            JoinConstraint::None => (Node::Join(kind, [None; 2]), Vec::new()),
            JoinConstraint::Natural => (Node::UsingJoin(kind, None), Vec::new()),
            JoinConstraint::Using(names) | JoinConstraint::UsingAlias(names, _) => (
                Node::UsingJoin(kind, Some(names.iter().flat_map(name_parts).collect())),
                Vec::new(),
            ),
        };
        Ok(Plan::unresolved(node, condition, vec![left, table(&join.relation)?]))
    })
}

fn table(factor: &TableFactor) -> Parsed {
    let (plan, alias) = match factor {
        TableFactor::Table { name, alias, args: None, sample: None, version: None, .. } => {
            let node = Node::UnresolvedRelation(name_parts(name), name_origin(name));
            (Plan::unresolved(node, Vec::new(), Vec::new()), alias)
        }
        TableFactor::Table { name, alias, args: Some(arguments), .. }
            if name.to_string().eq_ignore_ascii_case("range") =>
        {
            let arguments = arguments
                .args
                .iter()
                .map(super::expressions::argument)
                .collect::<SqlResult<_>>()?;
            (
                Plan::unresolved(
                    Node::Range { start: 0, end: 0, step: 1, slices: None },
                    arguments,
                    Vec::new(),
                ),
                alias,
            )
        }
        TableFactor::Table { name, alias, args: Some(arguments), .. }
            if Function::taking(&name.to_string(), arguments.args.len())
                .is_some_and(|it| matches!(it.body, Body::Generator(_))) =>
        {
            let arguments = arguments
                .args
                .iter()
                .map(super::expressions::argument)
                .collect::<SqlResult<_>>()?;
            (
                over(
                    Node::Project(Projection::Plain),
                    vec![Expr::call(&name.to_string(), arguments)],
                    one_row(),
                ),
                alias,
            )
        }
        TableFactor::Derived { lateral: false, subquery, alias, sample: None } => {
            (query(subquery)?, alias)
        }
        TableFactor::Pivot {
            table: input,
            aggregate_functions,
            value_column,
            value_source: ast::PivotValueSource::List(values),
            default_on_null: None,
            alias,
        } if value_column.len() == 1 => {
            let parts = [exprs(value_column)?, aliased(aggregate_functions)?, aliased(values)?];
            (over(Node::Pivot(aggregate_functions.len()), parts.concat(), table(input)?), alias)
        }
        TableFactor::Unpivot {
            table: input,
            value: ast::Expr::Identifier(value),
            name,
            columns,
            null_inclusion,
            alias,
        } => {
            let rows = over(
                Node::Unpivot([name.value.clone(), value.value.clone()]),
                aliased(columns)?,
                table(input)?,
            );
            let is_known = Expr::call(
                "isnotnull",
                vec![Expr::new(Kind::UnresolvedColumn(vec![value.value.clone()]), Vec::new())],
            );
            let keeps_nulls = matches!(null_inclusion, Some(ast::NullInclusion::IncludeNulls));
            (if keeps_nulls { rows } else { over(Node::Filter, vec![is_known], rows) }, alias)
        }
        TableFactor::NestedJoin { table_with_joins, alias } => (joins(table_with_joins)?, alias),
        other => return Err(SqlError::unsupported(format!("`{other}` in FROM"))),
    };
    Ok(match alias {
        Some(alias) => over(
            Node::Alias(vec![alias.name.value.clone()]),
            Vec::new(),
            renamed(alias.columns.iter().map(|it| &it.name), plan),
        ),
        // Without a name of its own, a subquery would let the outer one see into it.
        None if matches!(factor, TableFactor::Derived { .. }) => {
            over(Node::Alias(vec!["__auto_generated_subquery_name".to_owned()]), Vec::new(), plan)
        }
        None => plan,
    })
}

fn aliased(all: &[ast::ExprWithAlias]) -> SqlResult<Vec<Expr>> {
    let one = |it: &ast::ExprWithAlias| match &it.alias {
        Some(alias) => Ok(expr(&it.expr)?.alias(&alias.value)),
        None => expr(&it.expr),
    };
    all.iter().map(one).collect()
}

/// Each name in a comment such as `/*+ BROADCAST(a, b), COALESCE(2) */`, with its parameters.
fn hints(comment: &str) -> SqlResult<Vec<(String, Vec<Expr>)>> {
    let (mut hints, mut rest) = (Vec::new(), comment.trim());
    while !rest.is_empty() {
        let unreadable = || SqlError::unsupported(format!("The hint `{}`", comment.trim()));
        let after = rest.trim_start_matches(|it: char| it.is_alphanumeric() || it == '_');
        let name = Some(&rest[..rest.len() - after.len()]).filter(|name| !name.is_empty());
        let (inside, after) = match after.trim_start().strip_prefix('(') {
            Some(open) => {
                open.split_once(')').filter(|it| !it.0.contains('(')).ok_or_else(unreadable)?
            }
            None => ("", after),
        };
        let parameters = inside.split_terminator(',').map(super::parse_expression);
        hints
            .push((name.ok_or_else(unreadable)?.to_owned(), parameters.collect::<SqlResult<_>>()?));
        rest = after.trim_start_matches(|it: char| it.is_whitespace() || it == ',');
    }
    Ok(hints)
}

pub fn renamed<'a>(names: impl Iterator<Item = &'a ast::Ident>, plan: Rc<Plan>) -> Rc<Plan> {
    named(names.map(|it| it.value.clone()).collect(), plan)
}

pub fn named(names: Vec<String>, plan: Rc<Plan>) -> Rc<Plan> {
    if names.is_empty() { plan } else { over(Node::Rename(names), Vec::new(), plan) }
}

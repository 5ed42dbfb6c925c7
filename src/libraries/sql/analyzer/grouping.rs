//! `GROUP BY`, and the clauses after it that ask for more than the `SELECT` list has.

use std::rc::Rc;

use super::{Analyzer, Scope, unresolved_column};
use crate::libraries::sql::error::{SqlError, SqlResult};
use crate::libraries::sql::expr::{Expr, Kind, position_of};
use crate::libraries::sql::plan::{Node, Plan};

impl Analyzer<'_> {
    pub(super) fn group_by(
        &mut self,
        keys: &[Expr],
        sets: Option<&[Vec<usize>]>,
        results: &[Expr],
        having: Option<&Expr>,
        child: Rc<Plan>,
    ) -> SqlResult<Rc<Plan>> {
        let scope = Scope::of(std::slice::from_ref(&child));
        let mut results = self.select_list(results, &scope)?;
        let mut keys = self.grouping_keys(keys, &results, scope)?;
        let mut child = self.supply_columns(&mut keys, &child)?;
        child = self.supply_columns(&mut results, &child)?;
        results.iter().try_for_each(|result| check_grouped(result, &keys))?;
        if let Some(sets) = sets {
            child = self.grouping_sets(sets, &mut keys, &mut results, child);
        }

        for result in &mut results {
            *result = self.with_groupings(result, &child)?;
        }

        // Windows and generators work on the groups, so they go above the aggregate.
        let is_later = |it: &Expr| it.any(&|it| it.is_window() || it.is_generator());
        let early = results.iter().filter(|it| !is_later(it)).cloned().collect();
        let mut plan = Plan::aggregate(keys, early, child);
        if let Some(condition) = having {
            plan = self.filter(condition, plan, true)?;
        }
        if !results.iter().any(is_later) {
            return Ok(plan);
        }
        results.iter_mut().filter(|it| !is_later(it)).for_each(|it| *it = it.to_column());
        let plan = self.supply(&mut results, &plan)?;
        self.finish_list(results, plan)
    }

    /// A key may be a position or an alias in the `SELECT` list, or `ALL`.
    fn grouping_keys(
        &mut self,
        keys: &[Expr],
        results: &[Expr],
        mut scope: Scope,
    ) -> SqlResult<Vec<Expr>> {
        scope.levels.push(results.iter().map(Expr::to_column).collect());
        let mut resolved = Vec::new();
        for key in keys {
            let (found, condition) = match key.kind {
                Kind::Star(_) => {
                    let plain = results
                        .iter()
                        .filter(|it| !it.has_aggregate() && !it.any(&Expr::is_window));
                    resolved.extend(plain.map(|it| it.unaliased().clone()));
                    continue;
                }
                Kind::Ordinal(at) => {
                    (nth(results, at, "GROUP", key)?.clone(), "GROUP_BY_POS_AGGREGATE")
                }
                _ => (self.resolve(key, &scope)?.inline(results), "GROUP_BY_AGGREGATE"),
            };
            if found.has_aggregate() {
                let text = format!(
                    "Aggregate functions are not allowed in GROUP BY, but found {}.",
                    found.heading()
                );
                return Err(SqlError::analysis(condition, "42903", text).at(key.origin));
            }
            resolved.push(found.unaliased().clone());
        }
        Ok(resolved)
    }

    /// Widens `plan` until it gives all that `exprs` need, and makes them read it from there.
    pub(super) fn supply(&mut self, exprs: &mut [Expr], plan: &Rc<Plan>) -> SqlResult<Rc<Plan>> {
        self.bring_up(exprs, plan, true)
    }

    /// The same for an operator that computes its own aggregates.
    pub(super) fn supply_columns(
        &mut self,
        exprs: &mut [Expr],
        plan: &Rc<Plan>,
    ) -> SqlResult<Rc<Plan>> {
        self.bring_up(exprs, plan, false)
    }

    fn bring_up(
        &mut self,
        exprs: &mut [Expr],
        plan: &Rc<Plan>,
        aggregates: bool,
    ) -> SqlResult<Rc<Plan>> {
        let (mut wider, mut failure) = (Rc::clone(plan), None);
        let keys = aggregate_under(plan).map_or(&[][..], |(plan, keys)| &plan.exprs[..keys]);
        let available = [plan.output(), &self.outer].concat();
        for expr in exprs {
            if let Some((groups, _)) = aggregate_under(plan).filter(|_| aggregates) {
                *expr = self.with_groupings(expr, groups.child())?;
            }
            *expr = expr.replace_operands(&mut |part| {
                let is_piece = part.is_column() || keys.contains(part);
                if !(aggregates && part.is_aggregate() || is_piece && !part.reads_only(&available))
                {
                    return None;
                }
                let Some((column, plan)) = self.expose(part, &wider) else {
                    failure.get_or_insert(part.clone());
                    return None;
                };
                wider = plan;
                Some(column)
            });
        }
        match failure {
            None => Ok(wider),
            Some(part) if part.is_column() => {
                Err(unresolved_column(&[part.text().to_owned()], plan.output()).at(part.origin))
            }
            Some(part) => {
                let text = format!(
                    "A query operator contains an unsupported expression: \"{}\".",
                    part.heading()
                );
                Err(SqlError::analysis("UNSUPPORTED_EXPR_FOR_OPERATOR", "42K0E", text)
                    .at(part.origin))
            }
        }
    }

    /// A plan that also gives `piece`, and the column in which it does.
    fn expose(&self, piece: &Expr, plan: &Rc<Plan>) -> Option<(Expr, Rc<Plan>)> {
        if piece.is_column() && position_of(piece.id(), plan.output()).is_some() {
            return Some((piece.clone(), Rc::clone(plan)));
        }
        if let Node::Aggregate { keys } = plan.node {
            let (keys, results) = plan.exprs.split_at(keys);
            if let Some(same) = results.iter().find(|it| it.unaliased() == piece) {
                return Some((same.to_column(), Rc::clone(plan)));
            }
            let is_computable = piece.is_aggregate() && piece.reads_only(plan.child().output());
            let named = match piece.is_column() {
                true => piece.clone(),
                false => piece.clone().named(self.session.new_name(&piece.heading())),
            };
            let wider = || {
                (
                    named.to_column(),
                    plan.with_exprs([&plan.exprs[..], std::slice::from_ref(&named)].concat()),
                )
            };
            return (is_computable || keys.contains(piece)).then(wider);
        }
        let (column, child) =
            plan.passes_columns_up().then(|| self.expose(piece, plan.child()))??;
        let mut exprs = plan.exprs.clone();
        if matches!(plan.node, Node::Project(_)) && position_of(column.id(), &exprs).is_none() {
            exprs.push(column.clone());
        }
        Some((column, Plan::new(plan.node.clone(), exprs, vec![child])))
    }
}

/// The aggregate whose groups are the rows of `plan`, and how many keys it has.
pub fn aggregate_under(plan: &Plan) -> Option<(&Plan, usize)> {
    match plan.node {
        Node::Aggregate { keys } => Some((plan, keys)),
        _ => plan.passes_columns_up().then(|| aggregate_under(plan.child()))?,
    }
}

/// A group has one row, so outside an aggregate function only the keys have a single value.
fn check_grouped(expr: &Expr, keys: &[Expr]) -> SqlResult<()> {
    if expr.is_aggregate() || keys.contains(expr) {
        return Ok(());
    }
    if !expr.is_column() {
        return expr.operands().try_for_each(|operand| check_grouped(operand, keys));
    }
    if keys.is_empty() {
        let text = "The query does not include a GROUP BY clause. Add GROUP BY or turn it into the \
                    window functions using OVER clauses.";
        return Err(SqlError::analysis("MISSING_GROUP_BY", "42803", text));
    }
    let text = format!(
        "The non-aggregating expression \"{0}\" is based on columns which are not participating in the \
         GROUP BY clause.\nAdd the columns or the expression to the GROUP BY, aggregate the expression, \
         or use \"any_value({0})\" if you do not care which of the values within a group is returned.",
        expr.text()
    );
    Err(SqlError::analysis("MISSING_AGGREGATION", "42803", text))
}

pub fn nth<'a>(
    list: &'a [Expr],
    position: i64,
    clause: &str,
    written: &Expr,
) -> SqlResult<&'a Expr> {
    usize::try_from(position - 1).ok().and_then(|at| list.get(at)).ok_or_else(|| {
        let text = format!(
            "{clause} BY position {position} is not in select list (valid range is [1, {}]).",
            list.len()
        );
        SqlError::analysis(&format!("{clause}_BY_POS_OUT_OF_RANGE"), "42805", text)
            .at(written.origin)
    })
}

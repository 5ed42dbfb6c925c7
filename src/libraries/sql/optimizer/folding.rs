//! Work that can be done once, on the driver, instead of once for each row.

use std::rc::Rc;

use super::sharing::share_calls;
use super::{Optimizer, Rewrite, transform_exprs};
use crate::libraries::sql::data::Datum;
use crate::libraries::sql::error::SqlResult;
use crate::libraries::sql::expr::{CastMode, Env, Expr, Kind, Operator, TaskState, UdfKind};
use crate::libraries::sql::plan::{Node, Plan};

/// `salary > 1000 * 4` becomes `salary > 4000`. What fails is left to fail when a row reaches it,
/// unless that is certain.
pub fn fold_constants(optimizer: &mut Optimizer, plan: &Rc<Plan>) -> Rewrite {
    if plan.is_select_without_from() {
        for constant in plan.exprs.iter().map(Expr::unaliased).filter(|it| it.is_foldable()) {
            constant.eval(&[], &mut Env { vm: Some(optimizer.vm), task: None })?;
        }
    }
    transform_exprs(plan, &mut |mut expr| {
        if expr.is_foldable()
            && let Ok(value) = expr.eval(&[], &mut Env { vm: Some(optimizer.vm), task: None })
        {
            return Ok(Expr::literal(value, expr.data_type));
        }
        let is =
            |at: usize, truth: bool| expr.children[at].as_literal() == Some(&Datum::Bool(truth));
        Ok(match expr.kind {
            Kind::Cast(_) if expr.children[0].data_type == expr.data_type => {
                expr.children.remove(0)
            }
            Kind::Operator(Operator::Not) if expr.children[0].is(Operator::Not) => {
                expr.children.remove(0).children.remove(0)
            }
            Kind::Operator(operator @ (Operator::And | Operator::Or)) => {
                let decisive = operator == Operator::Or;
                match (0..2).find(|at| is(*at, true) || is(*at, false)) {
                    Some(at) if is(at, decisive) => Expr::boolean(decisive),
                    Some(at) => expr.children.remove(1 - at),
                    None => expr,
                }
            }
            _ => unwrap_cast(&expr).unwrap_or(expr),
        })
    })
}

/// `cast(id as bigint) = 7L` becomes `id = 7`, which a data source can look up.
fn unwrap_cast(comparison: &Expr) -> Option<Expr> {
    use Operator::*;
    let (Kind::Operator(Equal | Less | LessOrEqual | Greater | GreaterOrEqual), [cast, constant]) =
        (&comparison.kind, &comparison.children[..])
    else {
        return None;
    };
    let inner = cast.children.first().filter(|_| cast.kind == Kind::Cast(CastMode::Implicit))?;
    let ((p, s), (wide_p, wide_s)) = inner.data_type.digits().zip(cast.data_type.digits())?;
    let narrowed =
        constant.as_literal().and(constant.clone().cast_to(&inner.data_type).constant())?;
    let narrowed = Expr::literal(narrowed, inner.data_type.clone());
    let is_exact =
        narrowed.clone().cast_to(&cast.data_type).constant().as_ref() == constant.as_literal();
    (is_exact && wide_s >= s && wide_p - wide_s >= p - s)
        .then(|| comparison.with_children(vec![inner.clone(), narrowed]))
}

pub fn prune_filters(_: &mut Optimizer, plan: &Rc<Plan>) -> Rewrite {
    let Node::Filter = plan.node else { return Ok(None) };
    Ok(plan.exprs[0].as_literal().map(|truth| match truth.is_true() {
        true => Rc::clone(plan.child()),
        false => Plan::new(Node::Local(Rc::default()), plan.output().to_vec(), Vec::new()),
    }))
}

/// The rows of `Seq(…).toDF` are on the driver, so choosing among them needs no job. To `rand` and
/// `monotonically_increasing_id` they are all one partition.
pub fn evaluate_on_driver(optimizer: &mut Optimizer, plan: &Rc<Plan>) -> Rewrite {
    if !is_local(plan, optimizer.vm.is_python()) || plan.children.is_empty() {
        return Ok(None);
    }
    let plan = &share_calls(optimizer, plan)?.unwrap_or_else(|| Rc::clone(plan));
    let child =
        evaluate_on_driver(optimizer, plan.child())?.unwrap_or_else(|| Rc::clone(plan.child()));
    let Node::Local(rows) = &child.node else { return Ok(None) };
    let exprs = Vec::from_iter(plan.exprs.iter().map(|expr| expr.prepare(child.output())));
    let mut task = TaskState::default();
    for expr in &exprs {
        expr.visit(&mut |part| {
            if let Kind::Udf { function, .. } = part.kind {
                let udf = &optimizer.session.functions.borrow()[function as usize];
                task.functions.insert(function, udf.function.clone());
            }
        });
    }
    let mut env = Env { vm: Some(optimizer.vm), task: Some(&mut task) };
    let rows: SqlResult<_> = match plan.node {
        Node::Limit { limit, offset } => {
            Ok(rows.iter().skip(offset).take(limit.unwrap_or(usize::MAX)).cloned().collect())
        }
        Node::Filter => {
            let test = |row: &Vec<Datum>| {
                exprs[0].eval(row, &mut env).map(|it| it.is_true().then(|| row.clone()))
            };
            rows.iter().map(test).filter_map(Result::transpose).collect()
        }
        _ => rows.iter().map(|row| env.eval_all(&exprs, row)).collect(),
    };
    Ok(Some(Plan::new(Node::Local(rows?), plan.output().to_vec(), Vec::new())))
}

fn is_local(plan: &Plan, is_python: bool) -> bool {
    let needs_tasks = |part: &Expr| match part.kind {
        Kind::Udf { kind, .. } => is_python || kind == UdfKind::OnObjects,
        Kind::Subquery(_) => true,
        _ => false,
    };
    match plan.node {
        Node::Local(_) => true,
        Node::Project(_) | Node::Filter | Node::Limit { .. } => {
            is_local(plan.child(), is_python) && !plan.exprs.iter().any(|it| it.any(&needs_tasks))
        }
        _ => false,
    }
}

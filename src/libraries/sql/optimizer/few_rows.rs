//! Work that is not needed because an operator has no rows, or few.
//!
//! That is seldom certain before a query runs. So an adaptive query tries these rules again whenever
//! one of its stages has ended.

use std::rc::Rc;

use super::{Optimizer, Rewrite, with_children};
use crate::libraries::sql::adaptive::QueryStage;
use crate::libraries::sql::expr::Expr;
use crate::libraries::sql::plan::physical::ShuffleOrigin;
use crate::libraries::sql::plan::{JoinType, Node, Plan};

fn is_empty(plan: &Plan) -> bool {
    let is_hidden = matches!(&plan.node, Node::Stage(stage) if stage.is_under_sort());
    plan.children.is_empty() && plan.max_rows() == Some(0) && !is_hidden
}

fn empty(plan: &Plan) -> Rc<Plan> {
    Plan::new(Node::Local(Rc::default()), plan.output().to_vec(), Vec::new())
}

pub fn propagate_empty(plan: &Rc<Plan>) -> Rc<Plan> {
    propagate(plan, true)
}

/// From the leaves upwards. The partitions that the program has asked for at the top are kept.
fn propagate(plan: &Rc<Plan>, is_at_top: bool) -> Rc<Plan> {
    let passes_on = is_at_top && matches!(plan.node, Node::Project(_) | Node::Filter);
    let plan =
        with_children(plan, plan.children.iter().map(|it| propagate(it, passes_on)).collect());
    let is_asked_for = |stage: &QueryStage| {
        matches!(
            stage.origin(),
            Some(ShuffleOrigin::RepartitionByColumn | ShuffleOrigin::RepartitionByNumber)
        )
    };
    match plan.node {
        Node::Repartition { .. } if is_at_top => plan,
        Node::Stage(_) if is_at_top && plan.stage().is_some_and(is_asked_for) => plan,
        Node::Stage(_) if is_empty(&plan) => empty(&plan),
        Node::Limit { limit: Some(0), .. } => empty(&plan),
        Node::Union => union_without_empty(&plan).unwrap_or(plan),
        Node::Join(kind, _) => join_with_empty(&plan, kind).unwrap_or(plan),
        // These can make a row out of none.
        Node::Aggregate { keys: 0 } | Node::MapPartitions(_) => plan,
        _ if matches!(&plan.children[..], [only] if matches!(only.node, Node::Local(_)) && is_empty(only)) => {
            empty(&plan)
        }
        _ => plan,
    }
}

fn union_without_empty(plan: &Plan) -> Option<Rc<Plan>> {
    let mut sides = Vec::from_iter(plan.children.iter().filter(|it| !is_empty(it)).cloned());
    let rest = match sides.len() {
        0 => return Some(empty(plan)),
        count if count == plan.children.len() => return None,
        1 => sides.pop()?,
        _ => Plan::new(Node::Union, Vec::new(), sides),
    };
    // A union's columns have the ids of its first side.
    let renamed = |(own, wanted): (&Expr, &Expr)| match own.id() == wanted.id() {
        true => Some(own.clone()),
        false => Some(own.clone().named(wanted.name()?.clone())),
    };
    let columns = rest.output().iter().zip(plan.output()).map(renamed).collect::<Option<_>>()?;
    Some(Plan::project(columns, rest))
}

fn join_with_empty(plan: &Plan, kind: JoinType) -> Option<Rc<Plan>> {
    let other = 1 - plan.children.iter().position(|side| is_empty(side))?;
    let rest = &plan.children[other];
    if !kind.keeps_unmatched()[other] || is_empty(rest) {
        return Some(empty(plan));
    }
    // Only a join can read a broadcast.
    if rest.stage().is_some_and(QueryStage::is_broadcast) {
        return None;
    }
    let padded = |column: &Expr| match column.reads_only(rest.output()) {
        true => Some(column.clone()),
        false => Some(Expr::null(column.data_type.clone()).named(column.name()?.clone())),
    };
    Some(Plan::project(plan.output().iter().map(padded).collect::<Option<_>>()?, Rc::clone(rest)))
}

pub fn eliminate_limit(_: &mut Optimizer, plan: &Rc<Plan>) -> Rewrite {
    let Node::Limit { limit: Some(limit), offset: 0 } = plan.node else { return Ok(None) };
    let is_idle = plan.child().max_rows().is_some_and(|rows| rows <= limit as u64);
    Ok(is_idle.then(|| Rc::clone(plan.child())))
}

pub fn eliminate_sort_of_one_row(_: &mut Optimizer, plan: &Rc<Plan>) -> Rewrite {
    let is_idle =
        matches!(plan.node, Node::Sort { .. }) && plan.max_rows().is_some_and(|rows| rows <= 1);
    Ok(is_idle.then(|| Rc::clone(plan.child())))
}

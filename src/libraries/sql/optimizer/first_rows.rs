//! A window without keys brings all rows to one task. If only the first few by its order are wanted,
//! each partition need only offer its own first few.

use std::rc::Rc;

use super::{Optimizer, Rewrite};
use crate::libraries::sql::expr::{Expr, Kind, Operator};
use crate::libraries::sql::plan::{Node, Plan};

/// Spark's `windowGroupLimitThreshold`.
const MOST_NUMBERS: i64 = 1000;

pub fn push_limit_through_window(_: &mut Optimizer, plan: &Rc<Plan>) -> Rewrite {
    let Node::Limit { limit: Some(limit), offset: 0 } = plan.node else { return Ok(None) };
    let (below, ranks) = (plan.child(), ["row_number", "rank", "dense_rank"]);
    Ok(match below.node {
        Node::Project(_) => {
            limited(below.child(), limit, &ranks).map(|it| below.with_children(vec![it]))
        }
        _ => limited(below, limit, &ranks),
    })
}

/// `WHERE number <= 3`.
pub fn limit_by_row_number(_: &mut Optimizer, plan: &Rc<Plan>) -> Rewrite {
    let (Node::Filter, [window]) = (&plan.node, &plan.children[..]) else { return Ok(None) };
    let greatest = |condition: &Expr| {
        let [column, bound] = &condition.children[..] else { return None };
        let is_number = column.is_column() && window.exprs.iter().any(|it| it.id() == column.id());
        let bound = bound.as_literal().filter(|_| is_number)?.int();
        match condition.kind {
            Kind::Operator(Operator::Equal | Operator::LessOrEqual) => Some(bound),
            Kind::Operator(Operator::Less) => Some(bound - 1),
            _ => None,
        }
    };
    let limit = plan.conditions().iter().filter_map(greatest).min();
    let limit = limit.filter(|it| (1..=MOST_NUMBERS).contains(it));
    let window = limit.and_then(|it| limited(window, it as usize, &["row_number"]));
    Ok(window.map(|it| plan.with_children(vec![it])))
}

/// The window over only the first rows, if it has no keys and no other functions than these.
fn limited(window: &Plan, limit: usize, functions: &[&str]) -> Option<Rc<Plan>> {
    let is_fit = |it: &Expr| {
        matches!(it.kind, Kind::Window { keys: 0, .. })
            && functions.contains(&it.children[0].function_name().unwrap_or_default())
    };
    let is_possible = matches!(window.node, Node::Window)
        && window.exprs.iter().map(Expr::unaliased).all(|it| is_fit(it) && it.is_self_contained())
        && window.child().max_rows().is_none_or(|rows| rows > limit as u64);
    is_possible.then(|| {
        let order = window.exprs[0].unaliased().children[1..].to_vec();
        let sorted = Plan::new(Node::Sort { global: true }, order, window.children.clone());
        let first = Node::Limit { limit: Some(limit), offset: 0 };
        window.with_children(vec![Plan::new(first, Vec::new(), vec![sorted])])
    })
}

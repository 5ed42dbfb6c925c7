//! Whether two plans give the same rows. This is how a query finds a cache.
//!
//! Building a DataFrame twice gives its columns other ids, so a column counts by its position
//! among an operator's inputs. Names, hints and the order of the operands of `+` or `AND` do not
//! count. Nothing cleverer is tried: two filters are not one filter with both conditions.

use std::rc::Rc;

use super::{Node, Plan, Projection};
use crate::libraries::sql::expr::{Expr, Kind, Operator, position_of};

impl Plan {
    pub fn same_result(&self, other: &Plan) -> bool {
        same_plan([self, other], [&[], &[]])
    }

    /// The plan under the operators that only give names and advice.
    fn essence(&self) -> &Plan {
        match self.node {
            Node::Alias(_) | Node::Hint(_) | Node::Project(Projection::Renewal) => {
                self.child().essence()
            }
            _ => self,
        }
    }
}

/// `outer` has the columns of the queries around two subqueries.
fn same_plan(plans: [&Plan; 2], outer: [&[Expr]; 2]) -> bool {
    let [a, b] = plans.map(Plan::essence);
    if std::ptr::eq(a, b) && outer[0] == outer[1] {
        return true;
    }
    let shape = |plan: &Plan| (plan.exprs.len(), plan.children.len());
    if shape(a) != shape(b) || !same_operator(&a.node, &b.node) {
        return false;
    }
    let inputs = |plan: &Plan, outer: &[Expr]| {
        Vec::from_iter(plan.children.iter().flat_map(|it| it.output()).chain(outer).cloned())
    };
    let (of_a, of_b) = (inputs(a, outer[0]), inputs(b, outer[1]));
    a.exprs.iter().zip(&b.exprs).all(|(a, b)| same_expr(a, b, [&of_a, &of_b]))
        && a.children.iter().zip(&b.children).all(|(a, b)| same_plan([a, b], outer))
}

fn same_operator(a: &Node, b: &Node) -> bool {
    use Node::*;
    match (a, b) {
        (Local(a), Local(b)) => Rc::ptr_eq(a, b) || a == b,
        (
            Range { start, end, step, slices },
            Range { start: from, end: to, step: by, slices: parts },
        ) => (start, end, step, slices) == (from, to, by, parts),
        (Rdd(a), Rdd(b)) => a.origin == b.origin,
        (Files(a), Files(b)) => a == b,
        (Table(_, a), Table(_, b)) => Rc::ptr_eq(a, b),
        (Aggregate { keys: a }, Aggregate { keys: b }) | (Expand(a), Expand(b)) => a == b,
        (Join(a, _), Join(b, _)) => a == b,
        (Sort { global: a }, Sort { global: b })
        | (Except { all: a }, Except { all: b })
        | (Intersect { all: a }, Intersect { all: b }) => a == b,
        (Limit { limit, offset }, Limit { limit: most, offset: skipped }) => {
            (limit, offset) == (most, skipped)
        }
        (
            Repartition { partitions, shuffle, rebalance },
            Repartition { partitions: count, shuffle: moves, rebalance: evens },
        ) => (partitions, shuffle, rebalance) == (count, moves, evens),
        (
            Sample { from, to, seed, with_replacement },
            Sample { from: low, to: high, seed: start, with_replacement: repeats },
        ) => (from, to, seed, with_replacement) == (low, high, start, repeats),
        (MapPartitions(a), MapPartitions(b)) => a == b,
        (Project(_), Project(_))
        | (OneRow, OneRow)
        | (Filter, Filter)
        | (Union, Union)
        | (Deduplicate, Deduplicate)
        | (Generate, Generate)
        | (Window, Window) => true,
        _ => false,
    }
}

fn same_expr(a: &Expr, b: &Expr, inputs: [&[Expr]; 2]) -> bool {
    use Operator::*;
    if a.data_type != b.data_type || a.children.len() != b.children.len() {
        return false;
    }
    let same = |left: usize, right: usize| same_expr(&a.children[left], &b.children[right], inputs);
    let in_order = |count: usize| (0..count).all(|at| same(at, at));
    let count = a.children.len();
    match (&a.kind, &b.kind) {
        // The columns that an operator makes itself have no position on either side.
        (Kind::Column(_), Kind::Column(_)) => {
            position_of(a.id(), inputs[0]) == position_of(b.id(), inputs[1])
        }
        (Kind::Alias(_), Kind::Alias(_)) => in_order(count),
        (Kind::Subquery(a), Kind::Subquery(b)) => {
            a.is_test == b.is_test
                && in_order(count)
                && same_plan([a.plan.get(), b.plan.get()], inputs)
        }
        // The last argument only tells this call from others.
        _ if a.is_volatile() => a.kind == b.kind && in_order(count - 1),
        (Kind::Operator(a), Kind::Operator(b)) => {
            let mirrored = match a {
                Add | Multiply | Equal | NullSafeEqual | And | Or => Some(*a),
                Less => Some(Greater),
                Greater => Some(Less),
                LessOrEqual => Some(GreaterOrEqual),
                GreaterOrEqual => Some(LessOrEqual),
                _ => None,
            };
            a == b && in_order(count) || mirrored == Some(*b) && same(0, 1) && same(1, 0)
        }
        (a, b) => a == b && in_order(count),
    }
}

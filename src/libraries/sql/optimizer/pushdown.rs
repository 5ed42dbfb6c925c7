//! Predicate pushdown: the earlier a row is dropped, the fewer operators and shuffles handle it.

use std::rc::Rc;

use super::{Optimizer, Rewrite};
use crate::libraries::sql::expr::{Expr, Kind, Operator, all_of, columns_of};
use crate::libraries::sql::functions::Function;
use crate::libraries::sql::plan::{JoinType, Node, Plan};

/// Conditions that grow beyond this by taking in the definitions of columns stay where they are.
const MAX_PARTS: usize = 200;

pub fn push_filter(optimizer: &mut Optimizer, plan: &Rc<Plan>) -> Rewrite {
    let (Node::Filter, [below]) = (&plan.node, &plan.children[..]) else { return Ok(None) };
    if !plan.exprs.iter().chain(&below.exprs).all(Expr::is_deterministic) {
        return Ok(None);
    }
    let (mut kept, input) =
        (plan.conditions(), below.children.first().map_or(&[][..], |it| it.output()));
    let mut take =
        |test: &dyn Fn(&Expr) -> bool| Vec::from_iter(kept.extract_if(.., |it| test(it)));
    let under =
        |moved: Vec<Expr>| below.with_children(vec![Plan::filter(moved, Rc::clone(below.child()))]);
    let inlined =
        |moved: Vec<Expr>, by: &[Expr]| Vec::from_iter(moved.iter().map(|it| it.inline(by)));
    let pushed = match &below.node {
        Node::Filter => {
            let mut all = below.conditions();
            all.extend(take(&|it| !all.contains(it)));
            return Ok(Some(Plan::filter(all, Rc::clone(below.child()))));
        }
        Node::Project(_) => {
            // Below, it would call the function that makes a column once more. Spark only minds
            // that in Scala.
            let is_costly = |it: &&Expr| it.any(&Expr::is_udf) && !optimizer.vm.is_python();
            let cheap = Vec::from_iter(below.exprs.iter().filter(|it| !is_costly(it)).cloned());
            let moves = |it: &Expr| it.reads_only(&cheap) && it.inline(&cheap).parts() < MAX_PARTS;
            under(inlined(take(&moves), &cheap))
        }
        Node::Sort { .. } | Node::Repartition { .. } | Node::Generate => {
            under(take(&|it| it.reads_only(input)))
        }
        Node::Aggregate { keys: keys @ 1.. } => {
            let results = &below.exprs[*keys..];
            under(inlined(take(&|it| !it.inline(results).has_aggregate()), results))
        }
        Node::Union => {
            let moved = take(&|_| true);
            let filter = |side: &Rc<Plan>| {
                let renamed = below.output().iter().zip(side.output());
                let renamed = Vec::from_iter(
                    renamed.filter_map(|(a, b)| Some(b.clone().named(a.name()?.clone()))),
                );
                Plan::filter(inlined(moved.clone(), &renamed), Rc::clone(side))
            };
            below.with_children(below.children.iter().map(filter).collect())
        }
        Node::Join(kind, _) => {
            // A side that is padded with nulls must be filtered after the padding.
            let [keeps_left, keeps_right] = kind.keeps_unmatched();
            let sides =
                [(0, keeps_right), (1, keeps_left || kind.is_filter())].map(|(at, is_padded)| {
                    let side = &below.children[at];
                    Plan::filter(
                        take(&|it| !is_padded && it.reads_only(side.output())),
                        Rc::clone(side),
                    )
                });
            let conditions = below.conditions().into_iter().chain(take(&|_| kind.is_inner()));
            below.rebuilt(Vec::from_iter(all_of(conditions)), sides.into())
        }
        _ => return Ok(None),
    };
    Ok((kept.len() < plan.conditions().len()).then(|| Plan::filter(kept, pushed)))
}

/// A part of `ON` that reads one side can filter it first, unless its unmatched rows are kept.
pub fn push_join_condition(_: &mut Optimizer, plan: &Rc<Plan>) -> Rewrite {
    let Node::Join(kind, _) = plan.node else { return Ok(None) };
    let mut kept = plan.conditions();
    let sides = [0, 1].map(|at| {
        let side = &plan.children[at];
        let moves = |it: &mut Expr| {
            !kind.keeps_unmatched()[at] && it.is_deterministic() && it.reads_only(side.output())
        };
        Plan::filter(kept.extract_if(.., moves).collect(), Rc::clone(side))
    });
    let has_moved = kept.len() < plan.conditions().len();
    Ok(has_moved.then(|| plan.rebuilt(Vec::from_iter(all_of(kept)), sides.into())))
}

/// If a filter drops the rows that an outer join pads with nulls, the join need not make them.
pub fn eliminate_outer_join(_: &mut Optimizer, plan: &Rc<Plan>) -> Rewrite {
    let (Node::Filter, [join]) = (&plan.node, &plan.children[..]) else { return Ok(None) };
    let Node::Join(kind, hints) = join.node else { return Ok(None) };
    let required = columns_of(&required_columns(&plan.conditions()));
    let is_required =
        |side: usize| !required.is_disjoint(&columns_of(join.children[side].output()));
    let [keeps_left, keeps_right] = kind.keeps_unmatched();
    let narrower = match [keeps_left && !is_required(1), keeps_right && !is_required(0)] {
        same if same == [keeps_left, keeps_right] => return Ok(None),
        [true, _] => JoinType::LeftOuter,
        [_, true] => JoinType::RightOuter,
        _ => JoinType::Inner,
    };
    Ok(Some(plan.with_children(vec![Plan::new(
        Node::Join(narrower, hints),
        join.exprs.clone(),
        join.children.clone(),
    )])))
}

/// `a = b` cannot hold for a null. Saying so gives conditions that can be pushed further than it.
pub fn infer_not_null(_: &mut Optimizer, plan: &Rc<Plan>) -> Rewrite {
    let conditions = plan.conditions();
    let tests = |side: &Plan| {
        let columns = required_columns(&conditions).into_iter();
        let columns = columns.filter(|it| match it.is_column() {
            true => side.output().iter().any(|column| column == it && column.nullable),
            false => it.nullable && it.reads_only(side.output()),
        });
        let tests = columns.map(|column| Expr::predicate(Operator::IsNotNull, vec![column]));
        Vec::from_iter(tests.filter(|test| !conditions.contains(test)))
    };
    Ok(match plan.node {
        Node::Filter => {
            let tests = tests(plan.child());
            (!tests.is_empty())
                .then(|| Plan::filter([tests, conditions].concat(), Rc::clone(plan.child())))
        }
        Node::Join(kind, _) => {
            let filtered = |(side, keeps): (&Rc<Plan>, bool)| {
                Plan::filter(if keeps { Vec::new() } else { tests(side) }, Rc::clone(side))
            };
            let sides = plan.children.iter().zip(kind.keeps_unmatched()).map(filtered).collect();
            Some(super::with_children(plan, sides))
        }
        _ => None,
    })
}

/// The columns that must not be null if all the conditions are to hold.
fn required_columns(conditions: &[Expr]) -> Vec<Expr> {
    fn add(expr: &Expr, columns: &mut Vec<Expr>) {
        use Operator::*;
        let strict = match expr.kind {
            _ if columns.contains(expr) => return,
            _ if expr.is_column_or_field() => return columns.push(expr.clone()),
            Kind::Operator(
                NullSafeEqual | And | Or | IsNull | IsNotNull | In | Case | Coalesce,
            ) => false,
            Kind::Operator(_) | Kind::Cast(_) => true,
            Kind::Function(number) => !Function::at(number).takes_nulls,
            _ => false,
        };
        expr.children.iter().filter(|_| strict).for_each(|child| add(child, columns));
    }
    let mut columns = Vec::new();
    for condition in conditions {
        add(
            if condition.is(Operator::IsNotNull) { &condition.children[0] } else { condition },
            &mut columns,
        );
    }
    columns
}

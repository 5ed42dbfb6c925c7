//! The optimizer: rules that each turn a plan into a cheaper one with the same result.
//!
//! A rule knows one small pattern. They are applied in turn until none finds anything, so a filter
//! that one has moved can be merged by the next and moved again.

mod counting;
mod few_rows;
mod first_rows;
mod folding;
mod nested_fields;
mod pruning;
mod pushdown;
mod rewrites;
mod sharing;
mod subqueries;

use std::rc::Rc;

pub use pruning::collapsed;

use super::cache::Cache;
use super::error::SqlResult;
use super::expr::{Expr, Kind};
use super::plan::{Node, Plan, PlanRef};
use super::session::Session;
use crate::lang::vm::Vm;

/// What it makes of the root of a plan, if it has anything to say about that.
type Rule = fn(&mut Optimizer, &Rc<Plan>) -> Rewrite;
type Rewrite = SqlResult<Option<Rc<Plan>>>;

/// After these, only the operators that the planner knows are left. The names are Spark's.
const PREPARATIONS: &[(&str, Rule)] = &[
    ("UseCachedData", rewrites::use_cached_data),
    ("PullOutNondeterministic", sharing::pull_out_nondeterministic),
    ("EliminateSubqueryAliases", rewrites::eliminate_aliases),
    ("EliminateResolvedHint", rewrites::move_hints_into_joins),
    ("RewriteCorrelatedScalarSubquery", subqueries::correlated_to_join),
    ("RewritePredicateSubquery", rewrites::subquery_to_join),
    ("ReplaceSetOperationWithJoin", rewrites::set_operation_to_join),
    ("RewriteSetOperationAll", counting::count_copies),
    ("ReplaceDeduplicateWithAggregate", rewrites::deduplicate_to_aggregate),
];

const RULES: &[(&str, Rule)] = &[
    ("ConstantFolding", folding::fold_constants),
    ("PruneFilters", folding::prune_filters),
    ("ConvertToLocalRelation", folding::evaluate_on_driver),
    ("EliminateOuterJoin", pushdown::eliminate_outer_join),
    ("PushDownPredicates", pushdown::push_filter),
    ("PushDownPredicates", pushdown::push_join_condition),
    ("CollapseRepartition", pruning::collapse_repartitions),
    ("TransposeWindow", pruning::transpose_windows),
    ("CollapseProject", pruning::collapse_projects),
    ("RemoveNoopOperators", pruning::remove_noop),
    ("EliminateSorts", pruning::eliminate_sort),
    ("EliminateLimits", pruning::combine_limits),
    ("EliminateLimits", few_rows::eliminate_limit),
    ("PushProjectionThroughLimit", pruning::push_project_through_limit),
    ("LimitPushDownThroughWindow", first_rows::push_limit_through_window),
    ("InferWindowGroupLimit", first_rows::limit_by_row_number),
];

/// Those that may find something new once the size of a query stage is known.
const ADAPTIVE_RULES: &[(&str, Rule)] = &[
    ("EliminateLimits", few_rows::eliminate_limit),
    ("OptimizeOneRowPlan", few_rows::eliminate_sort_of_one_row),
];

const MAX_ROUNDS: usize = 100;

pub struct Optimizer<'a> {
    session: &'a Session,
    vm: &'a mut Vm,
    /// Those that the plan may read.
    caches: Vec<Rc<Cache>>,
    /// Each time that a rule has changed something: its name, and the whole plan after it.
    pub rewrites: Vec<(&'static str, Rc<Plan>)>,
}

impl<'a> Optimizer<'a> {
    pub fn new(session: &'a Session, vm: &'a mut Vm, caches: Vec<Rc<Cache>>) -> Optimizer<'a> {
        Optimizer { session, vm, caches, rewrites: Vec::new() }
    }

    pub fn optimize(&mut self, plan: &Rc<Plan>) -> SqlResult<Rc<Plan>> {
        let mut plan = self.until_stable(PREPARATIONS, Rc::clone(plan))?;
        plan = self.run(("", rewrites::renew_from_the_leaves), &plan)?;
        plan = self.run(("OptimizeSubqueries", optimize_subqueries), &plan)?;
        plan = self.until_stable(RULES, plan)?;
        plan = self.run(("InferFiltersFromConstraints", pushdown::infer_not_null), &plan)?;
        plan = self.until_stable(RULES, plan)?;
        let rest = self.noted("PropagateEmptyRelation", &plan, few_rows::propagate_empty(&plan));
        let pruned = self.noted("ColumnPruning", &rest, pruning::prune_columns(&rest));
        plan = self.until_stable(RULES, pruned)?;
        plan = self.noted("SchemaPruning", &plan, nested_fields::prune_fields(&plan));
        plan = self.run(("OptimizeOneRowPlan", few_rows::eliminate_sort_of_one_row), &plan)?;
        plan = self.run(("RewriteDistinctAggregates", counting::expand_distincts), &plan)?;
        self.run(("SubexpressionElimination", sharing::share_calls), &plan)
    }

    /// For what is left of an adaptive query.
    pub fn optimize_again(&mut self, plan: &Rc<Plan>) -> SqlResult<Rc<Plan>> {
        self.until_stable(ADAPTIVE_RULES, few_rows::propagate_empty(plan))
    }

    fn until_stable(
        &mut self,
        rules: &[(&'static str, Rule)],
        mut plan: Rc<Plan>,
    ) -> SqlResult<Rc<Plan>> {
        for _ in 0..MAX_ROUNDS {
            let before = Rc::clone(&plan);
            for rule in rules {
                plan = self.run(*rule, &plan)?;
            }
            if Rc::ptr_eq(&before, &plan) {
                break;
            }
        }
        Ok(plan)
    }

    fn run(&mut self, (name, rule): (&'static str, Rule), plan: &Rc<Plan>) -> SqlResult<Rc<Plan>> {
        let rewritten = self.apply(rule, plan)?;
        Ok(self.noted(name, plan, rewritten))
    }

    /// From the root downwards. Gives the very same plan if the rule never matched.
    fn apply(&mut self, rule: Rule, original: &Rc<Plan>) -> SqlResult<Rc<Plan>> {
        let plan = rule(self, original)?.unwrap_or_else(|| Rc::clone(original));
        if !Rc::ptr_eq(original, &plan) {
            hand_on_call(original, &plan);
        }
        let children = plan.children.iter().map(|child| self.apply(rule, child));
        Ok(with_children(&plan, children.collect::<SqlResult<_>>()?))
    }

    fn noted(&mut self, name: &'static str, before: &Rc<Plan>, after: Rc<Plan>) -> Rc<Plan> {
        if !Rc::ptr_eq(before, &after) && !name.is_empty() {
            self.rewrites.push((name, Rc::clone(&after)));
        }
        after
    }
}

/// What a rule makes belongs to the call of the operator that it replaces. A filter that the
/// optimizer itself added has none, and leaves the credit to one of the learner's that it joins.
fn hand_on_call(original: &Plan, rewritten: &Plan) {
    let merged = original.children.first().filter(|child| matches!(child.node, Node::Filter));
    let call = original.call.get().or_else(|| merged?.call.get());
    rewritten.credit(call);
    if matches!(original.node, Node::Filter) {
        rewritten.children.iter().for_each(|child| child.credit(call));
    }
}

fn with_children(plan: &Rc<Plan>, children: Vec<Rc<Plan>>) -> Rc<Plan> {
    let is_same = plan.children.iter().zip(&children).all(|(old, new)| Rc::ptr_eq(old, new));
    if is_same { Rc::clone(plan) } else { plan.with_children(children) }
}

/// Rewrites every part of every expression of an operator.
fn transform_exprs(plan: &Plan, rule: &mut dyn FnMut(Expr) -> SqlResult<Expr>) -> Rewrite {
    let exprs =
        plan.exprs.iter().map(|expr| expr.transform(rule)).collect::<SqlResult<Vec<_>>>()?;
    Ok((exprs != plan.exprs).then(|| plan.with_exprs(exprs)))
}

fn optimize_subqueries(optimizer: &mut Optimizer, plan: &Rc<Plan>) -> Rewrite {
    transform_exprs(plan, &mut |mut expr| {
        if let Kind::Subquery(subquery) = &mut expr.kind {
            rewrites::require_independent(subquery)?;
            let mut inner =
                Optimizer::new(optimizer.session, optimizer.vm, optimizer.caches.clone());
            let plan = inner.optimize(subquery.plan.get())?;
            if plan.is_select_without_from() && plan.exprs[0].is_deterministic() {
                return Ok(plan.exprs[0].unaliased().clone());
            }
            subquery.plan = PlanRef::new(plan);
        }
        Ok(expr)
    })
}

//! The planner: from the optimized logical plan to a physical one.
//!
//! An operator such as a grouping needs equal keys in one partition. If its child does not promise
//! that, the planner puts an `Exchange` between them. Those are the shuffles of a query.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::display::bracketed;
use super::partitioning::Partitioning;
use super::physical::{Exec, Physical, ShuffleOrigin};
use super::planner_files::disable_unnecessary_buckets;
use super::planner_scans::Read;
use super::reuse::reuse_exchanges;
use super::{Node, Plan};
use crate::lang::vm::Vm;
use crate::libraries::sql::adaptive::AdaptivePlan;
use crate::libraries::sql::error::{SqlError, SqlResult};
use crate::libraries::sql::execution::{Operator, Placement};
use crate::libraries::sql::expr::{ColumnId, Expr, Kind, list};
use crate::libraries::sql::session::Session;
use crate::trace::Adaptation;

pub struct Planner<'a> {
    pub session: &'a Session,
    pub vm: &'a mut Vm,
    pub query: u32,
    /// Each scalar subquery is planned once, and so runs once, however often it is met.
    pub subqueries: BTreeMap<ColumnId, Physical>,
    /// What it has chosen because of the real size of a query stage.
    pub reasons: Vec<Adaptation>,
}

/// What a plan's rows are wanted for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Action,
    Subquery,
    Cache,
}

impl<'a> Planner<'a> {
    pub fn new(session: &'a Session, vm: &'a mut Vm, query: u32) -> Planner<'a> {
        Planner { session, vm, query, subqueries: BTreeMap::new(), reasons: Vec::new() }
    }

    pub fn plan_query(&mut self, plan: &Rc<Plan>, purpose: Purpose) -> SqlResult<Physical> {
        if !self.session.settings.is_adaptive() {
            let mut physical = self.plan_root(plan)?;
            if purpose != Purpose::Subquery {
                reuse_exchanges(&mut physical);
            }
            return Ok(physical);
        }
        let (mut planner, plan) = (Planner::new(self.session, self.vm, self.query), unshared(plan));
        let physical = planner.plan_root(&plan)?;
        let can_adapt = |it: &Physical| match &it.exec {
            Exec::Exchange(..) | Exec::Broadcast(_) => true,
            Exec::InMemory { cache, .. }
                if matches!(cache.planned_filling().exec, Exec::Adaptive(_)) =>
            {
                true
            }
            _ => it.is_relied_on,
        };
        let has_subqueries = purpose == Purpose::Subquery || !planner.subqueries.is_empty();
        Ok(match has_subqueries || physical.count(&can_adapt) > 0 {
            true => AdaptivePlan::around(physical, plan, planner, purpose),
            false => physical,
        })
    }

    pub fn plan_root(&mut self, plan: &Rc<Plan>) -> SqlResult<Physical> {
        let mut physical = match plan.node {
            Node::Limit { limit, offset } => {
                standing_for(plan, self.limit(plan.child(), limit, offset, true)?)
            }
            _ => self.plan(plan)?,
        };
        disable_unnecessary_buckets(&mut physical, false);
        Ok(physical)
    }

    pub(super) fn plan(&mut self, plan: &Rc<Plan>) -> SqlResult<Physical> {
        // These take over no filter, and an adaptive query must be able to tell them from one.
        let is_above_stage = |read: Read| {
            !plan.children.is_empty()
                && matches!(read.leaf.node, Node::Stage(_) | Node::InMemory(_))
        };
        let scan = match &plan.node {
            Node::Stage(stage) => Some(stage.planned()),
            _ if Read::of(plan).is_some_and(is_above_stage) => None,
            _ => self.scan(plan)?,
        };
        let physical = match scan {
            Some(scan) => scan,
            None => self.operator(plan)?,
        };
        Ok(standing_for(plan, physical))
    }

    fn operator(&mut self, plan: &Rc<Plan>) -> SqlResult<Physical> {
        match plan.node {
            Node::Aggregate { keys } => return self.aggregate(plan, keys),
            Node::Join(kind, hints) => return self.join(plan, kind, hints),
            Node::Limit { limit, offset } => return self.limit(plan.child(), limit, offset, false),
            Node::Union => return self.union(plan),
            _ => {}
        }
        let (exprs, child) = (&plan.exprs[..], self.plan(plan.child())?);
        let (mut bound, detail) = (child.bind(exprs), plan.tree_detail());
        let physical = match plan.node {
            Node::Project(_) => return self.project(exprs, child),
            Node::Filter => return self.filter(plan.conditions(), child),
            Node::Sort { global } => {
                let child = match (global, child.partitioning.orders(exprs)) {
                    (false, _) => child,
                    (true, true) => child.relied_on(),
                    (true, false) => {
                        self.exchange(exprs, None, child, ShuffleOrigin::EnsureRequirements)
                    }
                };
                Physical::step("Sort", detail + ", 0", Operator::Sort(bound), child)
            }
            Node::Repartition { partitions, shuffle: true, rebalance } => {
                let origin = match (rebalance, partitions, exprs.is_empty()) {
                    (true, _, true) => ShuffleOrigin::RebalanceByNone,
                    (true, _, false) => ShuffleOrigin::RebalanceByColumn,
                    (false, Some(_), _) => ShuffleOrigin::RepartitionByNumber,
                    (false, None, _) => ShuffleOrigin::RepartitionByColumn,
                };
                self.exchange(exprs, partitions, child, origin)
            }
            Node::Repartition { partitions, .. } => {
                let count = partitions.unwrap_or(1);
                let partitioning =
                    if count == 1 { Partitioning::Single } else { Partitioning::Unknown };
                Physical::new("Coalesce", count.to_string(), Exec::Coalesce(count), vec![child])
                    .placed(partitioning)
            }
            Node::Sample { to: mean, seed, with_replacement: true, .. } => {
                Physical::step("Sample", detail, Operator::Resample { mean, seed }, child)
            }
            Node::Sample { from, to, seed, .. } => {
                Physical::step("Sample", detail, Operator::Sample { from, to, seed }, child)
            }
            Node::Generate => {
                Physical::step("Generate", detail, Operator::Generate(bound.swap_remove(0)), child)
            }
            Node::Expand(width) => {
                let rows = bound[width..].chunks(width).map(<[Expr]>::to_vec).collect();
                Physical::step("Expand", detail, Operator::Expand(rows), child)
                    .placed(Partitioning::Unknown)
            }
            Node::MapPartitions(function) => {
                Physical::step("MapPartitions", detail, Operator::MapPartitions(function), child)
                    .placed(Partitioning::Unknown)
            }
            Node::Window => {
                let window = exprs[0].unaliased();
                let keys = window.children[1..]
                    .iter()
                    .take_while(|it| !matches!(it.kind, Kind::SortOrder { .. }));
                let keys = Vec::from_iter(keys.cloned());
                let child = sorted(&window.children[1..], self.cluster(&keys, child));
                Physical::step("Window", detail, Operator::Window(bound), child)
            }
            _ => return Err(SqlError::unsupported(format!("The operator {}", plan.tree().name))),
        };
        self.with_subqueries(physical, exprs)
    }

    /// Inputs that are placed alike are united partition by partition, and so stay in place.
    fn union(&mut self, plan: &Plan) -> SqlResult<Physical> {
        let mut sides: Vec<_> =
            plan.children.iter().map(|side| self.plan(side)).collect::<SqlResult<_>>()?;
        let placed = |side: &Physical| side.partitioning.renamed(&side.output, plan.output());
        let first = placed(&sides[0]);
        let is_alike = matches!(first, Partitioning::Single | Partitioning::Hash(..))
            && sides.iter().all(|side| placed(side) == first);
        sides.iter_mut().for_each(|side| side.is_relied_on = is_alike);
        let (exec, partitioning) = match is_alike {
            true => (Exec::Pipeline(Operator::Append), first),
            false => (Exec::Union, Partitioning::Unknown),
        };
        Ok(Physical::new("Union", String::new(), exec, sides).placed(partitioning))
    }

    pub(super) fn project(&mut self, exprs: &[Expr], child: Physical) -> SqlResult<Physical> {
        if exprs == child.output {
            return Ok(child);
        }
        let operator = Operator::Project(child.bind(exprs));
        self.with_subqueries(
            Physical::step("Project", bracketed(exprs), operator, child).giving(exprs),
            exprs,
        )
    }

    pub(super) fn filter(&mut self, conditions: Vec<Expr>, child: Physical) -> SqlResult<Physical> {
        let Some(condition) = crate::libraries::sql::expr::all_of(conditions) else {
            return Ok(child);
        };
        let operator = Operator::Filter(condition.prepare(&child.output));
        self.with_subqueries(
            Physical::step("Filter", condition.to_string(), operator, child),
            &[condition],
        )
    }

    /// Adds the scalar subqueries in `exprs` as further children, so that they run first.
    pub(super) fn with_subqueries(
        &mut self,
        mut physical: Physical,
        exprs: &[Expr],
    ) -> SqlResult<Physical> {
        let mut subqueries = Vec::new();
        for expr in exprs {
            expr.visit(&mut |part| match &part.kind {
                Kind::Subquery(subquery) if !subqueries.contains(&subquery) => {
                    subqueries.push(subquery)
                }
                _ => {}
            });
        }
        for subquery in subqueries {
            let id = subquery.id;
            if !self.subqueries.contains_key(&id) {
                let inner = self.plan_query(subquery.plan.get(), Purpose::Subquery)?;
                let planned = Physical::new(
                    "Subquery",
                    format!("subquery#{id}"),
                    Exec::Subquery(id),
                    vec![inner],
                );
                self.subqueries.insert(id, planned);
            }
            physical.children.push(self.subqueries[&id].clone());
        }
        Ok(physical)
    }

    pub(super) fn shuffle_partitions(&self) -> u32 {
        let settings = &self.session.settings;
        let initial =
            settings.optional_amount("spark.sql.adaptive.coalescePartitions.initialPartitionNum");
        let coalesces = settings.is_adaptive()
            && settings.is_on("spark.sql.adaptive.coalescePartitions.enabled");
        let count = initial
            .filter(|_| coalesces)
            .unwrap_or(settings.amount("spark.sql.shuffle.partitions"));
        count.try_into().unwrap_or(u32::MAX)
    }

    /// Brings rows with equal keys together. Without keys, all rows are one group.
    pub(super) fn cluster(&self, keys: &[Expr], child: Physical) -> Physical {
        match child.partitioning.clusters(keys) {
            true => child.relied_on(),
            false => self.exchange(
                keys,
                keys.is_empty().then_some(1),
                child,
                ShuffleOrigin::EnsureRequirements,
            ),
        }
    }

    /// By ranges if the keys are `SortOrder`s, in turn if there are none, and otherwise by hash.
    pub(super) fn exchange(
        &self,
        keys: &[Expr],
        partitions: Option<u32>,
        child: Physical,
        origin: ShuffleOrigin,
    ) -> Physical {
        let (count, bound) = (partitions.unwrap_or(self.shuffle_partitions()), child.bind(keys));
        let (how, placement, partitioning) = match keys.first().map(|key| &key.kind) {
            _ if count == 1 => {
                ("SinglePartition".to_owned(), Placement::Hash(Vec::new()), Partitioning::Single)
            }
            None => (
                format!("RoundRobinPartitioning({count})"),
                Placement::RoundRobin,
                Partitioning::Unknown,
            ),
            Some(Kind::SortOrder { .. }) => {
                let placement = Placement::Range { orders: bound, bounds: Vec::new() };
                (
                    format!("rangepartitioning({}, {count})", list(keys)),
                    placement,
                    Partitioning::Range(keys.to_vec()),
                )
            }
            Some(_) => {
                let partitioning = Partitioning::Hash(keys.to_vec(), count);
                (
                    format!("hashpartitioning({}, {count})", list(keys)),
                    Placement::Hash(bound),
                    partitioning,
                )
            }
        };
        Physical::new(
            "Exchange",
            format!("{how}, {}", origin.name()),
            Exec::Exchange(placement, count, origin),
            vec![child],
        )
        .placed(partitioning)
    }
}

fn standing_for(plan: &Rc<Plan>, physical: Physical) -> Physical {
    physical.credit(plan.call.get());
    Physical { logical: Some(Rc::as_ptr(plan)), ..physical.giving(plan.output()) }
}

/// A copy in which no operator is in two places, so that its address says where it is.
fn unshared(plan: &Rc<Plan>) -> Rc<Plan> {
    plan.with_children(plan.children.iter().map(unshared).collect())
}

/// Sorts each partition. A key that has no direction ascends.
pub(super) fn sorted(keys: &[Expr], child: Physical) -> Physical {
    let order = |key: &Expr| {
        if let Kind::SortOrder { .. } = key.kind {
            key.clone()
        } else {
            key.clone().sorted(true, true)
        }
    };
    let orders = Vec::from_iter(keys.iter().map(order));
    match keys {
        [] => child,
        _ => Physical::step(
            "Sort",
            bracketed(&orders) + ", false, 0",
            Operator::Sort(child.bind(&orders)),
            child,
        ),
    }
}

//! Planning the rest of a query again, from the real sizes of its finished stages.
//!
//! In the logical plan, each operator whose stage has been cut becomes a leaf that knows its size.
//! The ordinary planner does the rest. Its plan is taken unless that would need more shuffles.

use std::rc::Rc;

use super::{AdaptivePlan, QueryStage, Statistics};
use crate::lang::vm::Vm;
use crate::libraries::sql::error::SqlResult;
use crate::libraries::sql::execution::Operator;
use crate::libraries::sql::optimizer::Optimizer;
use crate::libraries::sql::plan::physical::{Exec, Physical};
use crate::libraries::sql::plan::planner::Planner;
use crate::libraries::sql::plan::{Node, Plan};
use crate::libraries::sql::session::Session;
use crate::trace::Adaptation;

pub struct LogicalQueryStage {
    /// The operator that it stands for.
    pub logical: Rc<Plan>,
    /// A stage or, if that is only the first half of an aggregate or a limit, the second half on it.
    physical: Physical,
}

impl AdaptivePlan {
    pub(super) fn replan(
        &self,
        session: &Session,
        vm: &mut Vm,
        finished: &QueryStage,
    ) -> SqlResult<Vec<Adaptation>> {
        let (current, mut started) = (self.current(), Vec::new());
        find_started(&current, &mut started);
        let known = with_stages(&self.logical.borrow(), &started);
        let mut optimizer = Optimizer::new(session, vm, Vec::new());
        let logical = optimizer.optimize_again(&known)?;
        let mut planner = Planner::new(session, vm, self.query);
        planner.subqueries = self.subqueries.clone();
        let physical = planner.plan_root(&logical)?;

        let is_shuffle = |it: &Physical| matches!(it.exec, Exec::Exchange(..));
        if physical.count(&is_shuffle) > current.count(&is_shuffle) {
            return Ok(Vec::new());
        }
        let is_broadcast = |it: &Physical| matches!(it.exec, Exec::Broadcast(_));
        let mut reasons = planner.reasons;
        reasons.retain(|_| physical.count(&is_broadcast) > current.count(&is_broadcast));
        if !Rc::ptr_eq(&known, &logical) {
            reasons.push(match finished.statistics.get().map_or(0, |it| it.rows) {
                0 => Adaptation::Empty { stage: finished.id },
                rows => Adaptation::FewRows { stage: finished.id, rows },
            });
        }
        self.logical.replace(logical);
        self.current.replace(Rc::new(physical));
        Ok(reasons)
    }
}

/// The physical operators that give a logical one's rows, and are a stage or have one inside them.
fn find_started<'a>(plan: &'a Physical, found: &mut Vec<&'a Physical>) {
    fn has_stage(plan: &Physical) -> bool {
        plan.stage().is_some()
            || plan.inputs().iter().any(|it| it.logical.is_none() && has_stage(it))
    }
    if plan.logical.is_some() && has_stage(plan) {
        found.push(plan);
    } else {
        plan.inputs().iter().for_each(|input| find_started(input, found));
    }
}

fn with_stages(plan: &Rc<Plan>, started: &[&Physical]) -> Rc<Plan> {
    let Some(&physical) = started.iter().find(|it| it.logical == Some(Rc::as_ptr(plan))) else {
        return plan
            .with_children(plan.children.iter().map(|it| with_stages(it, started)).collect());
    };
    let stage = LogicalQueryStage { logical: Rc::clone(plan), physical: physical.clone() };
    let leaf = Plan::new(Node::Stage(Rc::new(stage)), plan.output().to_vec(), Vec::new());
    leaf.call.set(plan.call.get());
    leaf
}

impl LogicalQueryStage {
    pub fn planned(&self) -> Physical {
        let mut physical = Physical { is_relied_on: false, ..self.physical.clone() };
        // Filling a cache has shown how its rows are placed.
        if let Some(Exec::InMemory { cache, .. }) = self.physical.stage().map(|it| &it.plan.exec) {
            let filling = cache.planned_filling();
            physical.partitioning =
                filling.known_partitioning().renamed(&filling.output, &physical.output);
        }
        physical
    }

    /// Those of its topmost stage. The second half of an aggregate gives no more than that has.
    pub fn statistics(&self) -> Option<&Statistics> {
        self.topmost()?.statistics.get().filter(|_| !self.is_one_group())
    }

    pub fn max_rows(&self) -> Option<u64> {
        if self.is_one_group() { Some(1) } else { self.statistics().map(|it| it.rows) }
    }

    /// Spark does not see that a stage is empty if a sort stands between it and its aggregate.
    pub fn is_under_sort(&self) -> bool {
        let is_sort = |it: &Physical| matches!(it.exec, Exec::Pipeline(Operator::Sort(_)));
        self.physical.inputs().first().is_some_and(is_sort)
    }

    fn topmost(&self) -> Option<&QueryStage> {
        std::iter::successors(Some(&self.physical), |it| it.inputs().first())
            .find_map(Physical::stage)
    }

    fn is_one_group(&self) -> bool {
        matches!(&self.physical.exec, Exec::Pipeline(Operator::Aggregate(it)) if it.keys.is_empty())
    }
}

impl Plan {
    /// The query stage whose rows it gives, just as they are.
    pub fn stage(&self) -> Option<&QueryStage> {
        if let Node::Stage(stage) = &self.node { stage.physical.stage() } else { None }
    }

    /// The number of the newest stage in it that has its statistics.
    pub fn latest_finished_stage(&self) -> Option<u32> {
        match &self.node {
            Node::Stage(stage) => stage.statistics().and(stage.topmost()).map(|it| it.id),
            _ => self.children.iter().filter_map(|child| child.latest_finished_stage()).max(),
        }
    }
}

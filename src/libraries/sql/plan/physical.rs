//! The physical plan: which algorithm does each step, and where rows must change partitions.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use super::Plan;
use super::partitioning::Partitioning;
use crate::api::CallNote;
use crate::lang::value::Value;
use crate::libraries::sql::adaptive::{AdaptivePlan, QueryStage};
use crate::libraries::sql::cache::Cache;
use crate::libraries::sql::data::{Datum, Row, Schema};
use crate::libraries::sql::execution::{Operator, Placement};
use crate::libraries::sql::expr::{ColumnId, Expr};
use crate::libraries::sql::files::FileRelation;
use crate::libraries::sql::source::Scan;
use crate::trace::{PlanTree, RddId, ShuffleSlice};

/// A clone is the same operator, and shares what running it has made.
#[derive(Clone)]
pub struct Physical {
    pub name: String,
    pub detail: String,
    pub exec: Exec,
    pub children: Vec<Physical>,
    pub output: Vec<Expr>,
    pub partitioning: Partitioning,
    /// The operator above has no exchange of its own because the rows are placed like this.
    pub is_relied_on: bool,
    /// It is the exchange of a query stage, so its tasks say how much they write.
    pub is_measured: bool,
    /// The logical operator whose rows it gives. A step on the way to those has none.
    pub logical: Option<*const Plan>,
    /// The learner's call that it serves.
    pub call: Cell<Option<CallNote>>,
    /// What running it has made so far.
    pub rdds: Rc<RefCell<Vec<RddId>>>,
    /// A `ReusedExchange` shares this with the exchange that it stands for.
    pub built: Rc<OnceCell<Built>>,
}

/// How an operator becomes RDDs.
#[derive(Clone, PartialEq)]
pub enum Exec {
    Local(Rc<[Row]>),
    /// The number of partitions, and what fills each.
    Range(u32, Operator),
    Rdd(RddId),
    /// The positions of the columns to read.
    Files(Rc<FileRelation>, Vec<usize>),
    Source(SourceScan),
    InMemory {
        cache: Rc<Cache>,
        /// Whether no query had filled the cache when this one was planned.
        fills: bool,
    },
    /// One more step in the same stage.
    Pipeline(Operator),
    /// A shuffle into that many partitions, and so the end of a stage.
    Exchange(Placement, u32, ShuffleOrigin),
    /// A job of its own brings the rows to the driver, which sends them to every executor.
    /// There they are found by these keys.
    Broadcast(Vec<Expr>),
    /// A job of its own gives one value.
    Subquery(ColumnId),
    Union,
    Coalesce(u32),
    Cartesian,
    /// Each partition's first rows are brought together, and the steps choose among those.
    Gather {
        each: Option<Operator>,
        then: Vec<Operator>,
    },

    /// A plan that changes while it runs.
    Adaptive(Rc<AdaptivePlan>),
    /// The rows that a query stage has left.
    Stage(Rc<QueryStage>),
    /// Its child is a shuffle stage, of which each partition reads one of the slices.
    ShuffleRead(Vec<ShuffleSlice>),
    /// The last stage of an adaptive plan. It gives the rows of its child.
    Result,
}

/// Why there is a shuffle, which says how far an adaptive query may change its partitions.
#[derive(Clone, Copy, PartialEq)]
pub enum ShuffleOrigin {
    /// An operator needs it.
    EnsureRequirements,
    RepartitionByColumn,
    /// The program has named the number of partitions, so that stays.
    RepartitionByNumber,
    RebalanceByNone,
    RebalanceByColumn,
}

impl ShuffleOrigin {
    pub fn name(self) -> &'static str {
        match self {
            ShuffleOrigin::EnsureRequirements => "ENSURE_REQUIREMENTS",
            ShuffleOrigin::RepartitionByColumn => "REPARTITION_BY_COL",
            ShuffleOrigin::RepartitionByNumber => "REPARTITION_BY_NUM",
            ShuffleOrigin::RebalanceByNone => "REBALANCE_PARTITIONS_BY_NONE",
            ShuffleOrigin::RebalanceByColumn => "REBALANCE_PARTITIONS_BY_COL",
        }
    }
}

/// An outside table may change, so no two reads of it count as the same.
#[derive(Clone)]
pub struct SourceScan(pub Rc<dyn Scan>);

impl PartialEq for SourceScan {
    fn eq(&self, other: &SourceScan) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Clone)]
pub enum Built {
    Rdd(RddId),
    /// A function of the script's that gives the rows.
    Broadcast(Value),
    Scalar(ColumnId, Datum),
}

impl Physical {
    /// It keeps the columns and the partitioning of its first child, until they are set.
    pub fn new(name: &str, detail: String, exec: Exec, children: Vec<Physical>) -> Physical {
        let first = children.first().map(|it| (it.output.clone(), it.partitioning.clone()));
        let (output, partitioning) = first.unwrap_or_default();
        let (call, rdds, built) = Default::default();
        Physical {
            name: name.to_owned(),
            detail,
            exec,
            children,
            output,
            partitioning,
            is_relied_on: false,
            is_measured: false,
            logical: None,
            call,
            rdds,
            built,
        }
    }

    pub fn step(name: &str, detail: String, operator: Operator, child: Physical) -> Physical {
        Physical::new(name, detail, Exec::Pipeline(operator), vec![child])
    }

    /// `output` is over the columns that it has so far.
    pub fn giving(self, output: &[Expr]) -> Physical {
        let partitioning = self.partitioning.through(output);
        Physical { output: output.iter().map(Expr::to_column).collect(), partitioning, ..self }
    }

    pub fn placed(self, partitioning: Partitioning) -> Physical {
        Physical { partitioning, ..self }
    }

    pub fn relied_on(self) -> Physical {
        Physical { is_relied_on: true, ..self }
    }

    /// The children whose rows it reads. The others are subqueries, or only there to be shown.
    pub fn inputs(&self) -> &[Physical] {
        &self.children[..self.input_count()]
    }

    pub fn inputs_mut(&mut self) -> &mut [Physical] {
        let count = self.input_count();
        &mut self.children[..count]
    }

    fn input_count(&self) -> usize {
        match self.exec {
            Exec::Stage(_) => 0,
            _ => {
                self.children.iter().take_while(|it| !matches!(it.exec, Exec::Subquery(_))).count()
            }
        }
    }

    /// How many of it and its inputs, direct or not, pass the test.
    pub fn count(&self, test: &dyn Fn(&Physical) -> bool) -> usize {
        usize::from(test(self)) + self.inputs().iter().map(|it| it.count(test)).sum::<usize>()
    }

    /// An adaptive plan makes no promise until it is final.
    pub fn known_partitioning(&self) -> Partitioning {
        match &self.exec {
            Exec::Adaptive(adaptive) if adaptive.is_final() => {
                adaptive.current().partitioning.clone()
            }
            _ => self.partitioning.clone(),
        }
    }

    /// Gives `call` to the new operators at the top of the plan.
    pub fn credit(&self, call: Option<CallNote>) {
        if call.is_some() && self.call.get().is_none() {
            self.call.set(call);
            self.children.iter().for_each(|child| child.credit(call));
        }
    }

    pub fn bind(&self, exprs: &[Expr]) -> Vec<Expr> {
        exprs.iter().map(|expr| expr.unaliased().prepare(&self.output)).collect()
    }

    pub fn schema(&self) -> Schema {
        self.output.iter().map(Expr::to_field).collect()
    }

    /// Parents first, in the order of `PlanTree::lines`.
    pub fn visit(&self, see: &mut dyn FnMut(&Physical)) {
        see(self);
        self.each_shown_below(&mut |child| child.visit(see));
    }

    /// With `has_history`, an adaptive plan that has been started also shows how it began.
    pub fn tree(&self, has_history: bool) -> PlanTree {
        let (mut children, mut detail) = (Vec::new(), self.detail.clone());
        self.each_shown_below(&mut |child| children.push(child.tree(has_history)));
        if let Exec::Adaptive(adaptive) = &self.exec {
            detail = format!("isFinalPlan={}", adaptive.is_final());
            if has_history && adaptive.has_started() {
                let now = if adaptive.is_final() { "Final" } else { "Current" };
                let under = |word: &str, children: Vec<PlanTree>| PlanTree {
                    name: format!("== {word} Plan =="),
                    detail: String::new(),
                    children,
                };
                children = vec![
                    under(now, children),
                    under("Initial", vec![adaptive.initial.tree(false)]),
                ];
            }
        }
        PlanTree { name: self.name.clone(), detail, children }
    }

    /// The RDDs that running it again, or further, would use.
    pub fn needed_rdds(&self) -> Vec<RddId> {
        let mut rdds = self.rdds.borrow().clone();
        rdds.extend(self.children.iter().flat_map(Physical::needed_rdds));
        match &self.exec {
            Exec::InMemory { cache, .. } => rdds.extend(cache.needed_rdds()),
            Exec::Adaptive(adaptive) => rdds.extend(adaptive.needed_rdds()),
            _ => {}
        }
        rdds
    }

    pub(super) fn each_shown_below(&self, see: &mut dyn FnMut(&Physical)) {
        match &self.exec {
            Exec::InMemory { cache, fills: true } => see(cache.planned_filling()),
            Exec::Adaptive(adaptive) => see(&adaptive.current()),
            Exec::Stage(stage) if self.children.is_empty() => see(&stage.plan),
            _ => self.children.iter().for_each(see),
        }
    }
}

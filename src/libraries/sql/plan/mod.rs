//! The logical plan: a tree of relational operators that says what a query computes.
//!
//! `df.filter(…)` and `WHERE …` both add a `Filter` to it. A plan is never changed; the analyzer
//! and the optimizer make new ones, which share the parts that stay the same.

mod display;
mod equality;
mod formatted;
pub mod partitioning;
pub mod physical;
pub mod planner;
mod planner_aggregates;
mod planner_files;
mod planner_joins;
mod planner_limits;
mod planner_scans;
pub mod reuse;
mod statistics;

use std::cell::Cell;
use std::fmt;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::adaptive::LogicalQueryStage;
use super::cache::Cache;
use super::data::{Row, Schema};
use super::error::Origin;
use super::expr::{Expr, Kind, Name};
use super::files::FileRelation;
use super::source::Table;
use crate::api::CallNote;
use crate::trace::RddId;

pub struct Plan {
    pub node: Node,
    /// `Node` says what they mean. Those of a leaf are its columns.
    pub exprs: Vec<Expr>,
    pub children: Vec<Rc<Plan>>,
    /// The columns of its rows. `None` until it is analysed.
    output: Option<Vec<Expr>>,
    /// The number of operators in the longest branch, and in all.
    pub depth: usize,
    pub size: usize,
    /// The learner's call that added the operator. It stays with it as the optimizer moves it.
    pub call: Cell<Option<CallNote>>,
}

#[derive(Clone)]
pub enum Node {
    // The analyzer replaces these.
    UnresolvedRelation(Vec<String>, Option<Origin>),
    /// Its expressions are the parameters.
    UnresolvedHint(String),
    /// `VALUES`, with this many expressions in a row.
    InlineTable(usize),
    /// `WITH`: a name for each child but the last, which is the query.
    With(Vec<String>),
    /// `USING`, or without names `NATURAL`.
    UsingJoin(JoinType, Option<Vec<String>>),
    /// SQL's `PIVOT`: the column, that many aggregates, and the values.
    Pivot(usize),
    /// SQL's `UNPIVOT` of its expressions, with the names for a column's name and for its value.
    Unpivot([String; 2]),
    /// New names for all columns.
    Rename(Vec<String>),
    /// Like `Aggregate`. With `having`, the last expression is that condition.
    GroupBy {
        keys: usize,
        sets: Option<Vec<Vec<usize>>>,
        having: bool,
    },

    // The leaves.
    /// Rows that the driver holds.
    Local(Rc<[Row]>),
    /// What a `SELECT` without `FROM` reads.
    OneRow,
    Range {
        start: i64,
        end: i64,
        step: i64,
        slices: Option<u32>,
    },
    Rdd(RddRelation),
    Files(Rc<FileRelation>),
    Table(String, Rc<dyn Table>),
    InMemory(Rc<Cache>),
    /// The part of an adaptive query that has been started, and so cannot be planned again.
    Stage(Rc<LogicalQueryStage>),

    Project(Projection),
    /// Its one expression is the condition.
    Filter,
    /// That many grouping keys, then the results.
    Aggregate {
        keys: usize,
    },
    /// Its expression, if any, is the condition. Each side may have a hint.
    Join(JoinType, [Option<JoinHint>; 2]),
    /// All rows, or those of each partition.
    Sort {
        global: bool,
    },
    Limit {
        limit: Option<usize>,
        offset: usize,
    },
    /// Keeps duplicates.
    Union,
    Except {
        all: bool,
    },
    Intersect {
        all: bool,
    },
    /// One row for each value of the expressions.
    Deduplicate,
    Alias(Vec<String>),
    Hint(JoinHint),
    /// By the expressions, or without any in turn.
    Repartition {
        partitions: Option<u32>,
        shuffle: bool,
        /// An adaptive query may merge and split the partitions, to make them of one size.
        rebalance: bool,
    },
    Sample {
        from: f64,
        to: f64,
        seed: i64,
        with_replacement: bool,
    },
    /// The generator, then the columns that it adds.
    Generate,
    /// The columns that it adds, all over the same window.
    Window,
    /// That many output columns, then as many expressions for each row that an input row becomes.
    Expand(usize),
    /// A function of the script's over each partition. The expressions are the output columns.
    MapPartitions(u32),
}

#[derive(Clone)]
pub struct RddRelation {
    pub records: RddId,
    /// The script's RDD, whose objects `records` has turned into rows.
    pub origin: RddId,
    pub checkpointed: Option<Rc<Checkpointed>>,
}

/// What a checkpoint remembers of the plan that it has cut off.
pub struct Checkpointed {
    pub size_in_bytes: u64,
    pub columns: Vec<Expr>,
    pub partitioning: partitioning::Partitioning,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Projection {
    Plain,
    /// It hides one of each pair of join keys, which a query can still name.
    AfterUsing,
    /// It gives new ids to a side of a join that has columns in common with the other.
    Renewal,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum JoinType {
    Inner,
    Cross,
    LeftOuter,
    RightOuter,
    FullOuter,
    LeftSemi,
    LeftAnti,
}

#[derive(Clone, Copy, PartialEq)]
pub enum JoinHint {
    Broadcast,
    Merge,
    ShuffleHash,
    /// A cartesian product.
    ShuffleReplicateNl,
}

impl JoinType {
    /// For the left and the right side: are rows without a partner kept?
    pub fn keeps_unmatched(self) -> [bool; 2] {
        use JoinType::*;
        [matches!(self, LeftOuter | FullOuter | LeftAnti), matches!(self, RightOuter | FullOuter)]
    }

    pub fn is_inner(self) -> bool {
        matches!(self, JoinType::Inner | JoinType::Cross)
    }

    /// Whether it only chooses among the left rows.
    pub fn is_filter(self) -> bool {
        matches!(self, JoinType::LeftSemi | JoinType::LeftAnti)
    }

    pub fn output(self, left: &[Expr], right: &[Expr]) -> Vec<Expr> {
        let side = |columns: &[Expr], padded: bool| {
            Vec::from_iter(
                columns.iter().map(|it| Expr { nullable: it.nullable || padded, ..it.clone() }),
            )
        };
        let [keeps_left, keeps_right] = self.keeps_unmatched();
        let right = if self.is_filter() { &[] } else { right };
        [side(left, keeps_right), side(right, keeps_left)].concat()
    }
}

impl Plan {
    pub fn unresolved(node: Node, exprs: Vec<Expr>, children: Vec<Rc<Plan>>) -> Rc<Plan> {
        Rc::new(Plan::bare(node, exprs, children))
    }

    /// Its expressions and children must be analysed.
    pub fn new(node: Node, exprs: Vec<Expr>, children: Vec<Rc<Plan>>) -> Rc<Plan> {
        let plan = Plan::bare(node, exprs, children);
        Rc::new(Plan { output: Some(plan.derive_output()), ..plan })
    }

    pub fn project(exprs: Vec<Expr>, child: Rc<Plan>) -> Rc<Plan> {
        Plan::new(Node::Project(Projection::Plain), exprs, vec![child])
    }

    /// Just the child if there are no conditions.
    pub fn filter(conditions: Vec<Expr>, child: Rc<Plan>) -> Rc<Plan> {
        match super::expr::all_of(conditions) {
            Some(condition) => Plan::new(Node::Filter, vec![condition], vec![child]),
            None => child,
        }
    }

    pub fn join(kind: JoinType, conditions: Vec<Expr>, sides: [Rc<Plan>; 2]) -> Rc<Plan> {
        let condition = super::expr::all_of(conditions);
        Plan::new(Node::Join(kind, [None; 2]), Vec::from_iter(condition), sides.into())
    }

    pub fn aggregate(keys: Vec<Expr>, results: Vec<Expr>, child: Rc<Plan>) -> Rc<Plan> {
        Plan::new(Node::Aggregate { keys: keys.len() }, [keys, results].concat(), vec![child])
    }

    pub fn with_children(&self, children: Vec<Rc<Plan>>) -> Rc<Plan> {
        self.rebuilt(self.exprs.clone(), children)
    }

    pub fn with_exprs(&self, exprs: Vec<Expr>) -> Rc<Plan> {
        self.rebuilt(exprs, self.children.clone())
    }

    pub fn rebuilt(&self, exprs: Vec<Expr>, children: Vec<Rc<Plan>>) -> Rc<Plan> {
        let plan = Plan::new(self.node.clone(), exprs, children);
        plan.call.set(self.call.get());
        plan
    }

    /// Gives `call` to the new operators at the top of the plan.
    pub fn credit(&self, call: Option<CallNote>) {
        if call.is_some() && self.call.get().is_none() {
            self.call.set(call);
            self.children.iter().for_each(|child| child.credit(call));
        }
    }

    pub fn is_resolved(&self) -> bool {
        self.output.is_some()
    }

    pub fn is_select_without_from(&self) -> bool {
        matches!(self.node, Node::Project(_)) && matches!(self.child().node, Node::OneRow)
    }

    pub fn output(&self) -> &[Expr] {
        self.output.as_deref().unwrap_or_default()
    }

    pub fn schema(&self) -> Schema {
        self.output().iter().map(Expr::to_field).collect()
    }

    pub fn child(&self) -> &Rc<Plan> {
        &self.children[0]
    }

    /// This operator and all below it, also those of subqueries.
    pub fn operators(&self) -> Vec<&Plan> {
        let mut all = vec![self];
        for expr in &self.exprs {
            expr.visit(&mut |part| {
                if let Kind::Subquery(subquery) = &part.kind {
                    all.extend(subquery.plan.get().operators());
                }
            });
        }
        all.extend(self.children.iter().flat_map(|child| child.operators()));
        all
    }

    /// The parts of a filter's or a join's condition.
    pub fn conditions(&self) -> Vec<Expr> {
        self.exprs.iter().flat_map(Expr::conjuncts).collect()
    }

    fn bare(node: Node, exprs: Vec<Expr>, children: Vec<Rc<Plan>>) -> Plan {
        let depth = children.iter().map(|child| child.depth).max().unwrap_or(0) + 1;
        let size = children.iter().map(|child| child.size).fold(1, usize::saturating_add);
        Plan { node, exprs, children, output: None, depth, size, call: Cell::default() }
    }

    fn derive_output(&self) -> Vec<Expr> {
        let columns = |exprs: &[Expr]| exprs.iter().map(Expr::to_column).collect();
        let input = self.children.first().map_or(&[][..], |child| child.output());
        match &self.node {
            _ if self.children.is_empty() => columns(&self.exprs),
            Node::Project(_) | Node::MapPartitions(_) => columns(&self.exprs),
            Node::Aggregate { keys } => columns(&self.exprs[*keys..]),
            Node::Expand(width) => columns(&self.exprs[..*width]),
            Node::Generate => [input.to_vec(), columns(&self.exprs[1..])].concat(),
            Node::Window => [input.to_vec(), columns(&self.exprs)].concat(),
            Node::Join(kind, _) => kind.output(input, self.children[1].output()),
            Node::Union => {
                let nullable = |at: usize| self.children.iter().any(|it| it.output()[at].nullable);
                let merged =
                    |(at, it): (usize, &Expr)| Expr { nullable: nullable(at), ..it.clone() };
                input.iter().enumerate().map(merged).collect()
            }
            Node::Alias(parts) => {
                let qualifier: Rc<[String]> = parts[..].into();
                let qualified = |it: &Expr| {
                    let name =
                        Name { id: it.id(), text: it.text().into(), qualifier: qualifier.clone() };
                    Expr { kind: Kind::Column(name), ..it.clone() }
                };
                input.iter().map(qualified).collect()
            }
            _ => input.to_vec(),
        }
    }
}

/// A plan inside an expression. It stays on the driver.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PlanRef {
    #[serde(skip)]
    plan: Option<Rc<Plan>>,
}

impl PlanRef {
    pub fn new(plan: Rc<Plan>) -> PlanRef {
        PlanRef { plan: Some(plan) }
    }

    pub fn get(&self) -> &Rc<Plan> {
        self.plan.as_ref().expect("only tasks have expressions without their plans")
    }
}

impl PartialEq for PlanRef {
    fn eq(&self, other: &PlanRef) -> bool {
        self.plan.as_ref().map(Rc::as_ptr) == other.plan.as_ref().map(Rc::as_ptr)
    }
}

impl fmt::Debug for PlanRef {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("plan")
    }
}

//! Planning a read: a source is told the columns and the filters above it, and does what it can.

use std::rc::Rc;

use super::display::{bracketed, tight};
use super::partitioning::Partitioning;
use super::physical::{Exec, Physical, SourceScan};
use super::planner::{Planner, Purpose};
use super::planner_files::file_scan;
use super::{Node, Plan};
use crate::api::CallNote;
use crate::libraries::sql::cache::Cache;
use crate::libraries::sql::error::SqlResult;
use crate::libraries::sql::execution::Operator;
use crate::libraries::sql::expr::{Expr, columns_of};
use crate::libraries::sql::optimizer::Optimizer;
use crate::libraries::sql::source::{Pushdown, Table};

/// A leaf, with the `Filter` and the `Project` directly above it.
pub(super) struct Read<'a> {
    pub leaf: &'a Plan,
    pub conditions: Vec<Expr>,
    /// The learner's call behind the conditions.
    filter_call: Option<CallNote>,
    pub columns: &'a [Expr],
}

impl<'a> Read<'a> {
    pub fn of(plan: &'a Plan) -> Option<Read<'a>> {
        let (columns, rest) = match plan.node {
            Node::Project(_) => (&plan.exprs[..], &**plan.child()),
            _ => (plan.output(), plan),
        };
        let (conditions, leaf) = match rest.node {
            Node::Filter => (rest.conditions(), &**rest.child()),
            _ => (Vec::new(), rest),
        };
        leaf.children.is_empty().then_some(Read {
            leaf,
            conditions,
            filter_call: rest.call.get(),
            columns,
        })
    }

    /// Where the columns that `exprs` read are in the leaf.
    fn positions<'e>(&self, exprs: impl IntoIterator<Item = &'e Expr>) -> Vec<usize> {
        let (read, all) = (columns_of(exprs), self.leaf.output());
        (0..all.len()).filter(|at| read.contains(&all[*at].id())).collect()
    }

    fn at(&self, positions: &[usize]) -> Vec<Expr> {
        positions.iter().map(|at| self.leaf.output()[*at].clone()).collect()
    }

    /// `exprs` are over the columns of the `Project`. The result is over those of the leaf.
    fn bind(&self, exprs: &[Expr]) -> Vec<Expr> {
        exprs.iter().map(|expr| expr.inline(self.columns).bind(self.leaf.output())).collect()
    }
}

impl Planner<'_> {
    pub(super) fn scan(&mut self, plan: &Plan) -> SqlResult<Option<Physical>> {
        Read::of(plan).map(|read| self.read(read, None)).transpose()
    }

    /// A plan of which only the first rows, in some order or in any, will be used.
    pub(super) fn limited(
        &mut self,
        plan: &Rc<Plan>,
        limit: usize,
        orders: &[Expr],
    ) -> SqlResult<Physical> {
        match Read::of(plan) {
            Some(read) if self.table_for(&read, orders).is_some() => {
                let orders = read.bind(orders);
                self.read(read, Some((limit, orders)))
            }
            _ => self.plan(plan),
        }
    }

    /// A scan that gives partial aggregates in the columns `output`, if the source can.
    pub(super) fn aggregating_scan(
        &mut self,
        plan: &Plan,
        keys: &[Expr],
        calls: &[Expr],
        output: &[Expr],
    ) -> SqlResult<Option<Physical>> {
        let all = [keys, calls].concat();
        let Some((read, table)) =
            Read::of(plan).and_then(|read| self.table_for(&read, &all).map(|it| (read, it)))
        else {
            return Ok(None);
        };
        let inlined = Vec::from_iter(all.iter().map(|it| it.inline(read.columns)));
        let pushdown = Pushdown {
            needed: read.positions(inlined.iter().chain(&read.conditions)),
            filters: Vec::from_iter(read.conditions.iter().map(|it| it.bind(read.leaf.output()))),
            aggregate: Some((read.bind(keys), read.bind(calls))),
            ..Pushdown::default()
        };
        self.source(&*table, pushdown, output).map(Some)
    }

    /// The table, if it can do all of the filters and `exprs` too.
    fn table_for(&mut self, read: &Read, exprs: &[Expr]) -> Option<Rc<dyn Table>> {
        let Node::Table(_, table) = &read.leaf.node else { return None };
        let filters = read.conditions.iter().map(|it| it.bind(read.leaf.output()));
        let mut all = filters.chain(read.bind(exprs));
        all.all(|it| it.is_self_contained() && table.can_push(self.vm, &it))
            .then(|| Rc::clone(table))
    }

    fn source(
        &mut self,
        table: &dyn Table,
        pushdown: Pushdown,
        output: &[Expr],
    ) -> SqlResult<Physical> {
        let pushdown = Pushdown { output: output.iter().map(Expr::to_field).collect(), ..pushdown };
        let scan = table.plan_scan(self.vm, self.query, pushdown)?;
        let (name, detail) = scan.describe();
        Ok(Physical::new(&name, detail, Exec::Source(SourceScan(scan)), Vec::new()).giving(output))
    }

    fn read(&mut self, mut read: Read, limit: Option<(usize, Vec<Expr>)>) -> SqlResult<Physical> {
        let all = read.leaf.output();
        let needed = read.positions(read.columns.iter().chain(&read.conditions));
        let leaf = |name: &str, detail: String, exec: Exec| {
            Physical::new(name, detail, exec, Vec::new()).giving(all)
        };
        let scan = match &read.leaf.node {
            Node::Table(_, table) => {
                let is_pushed = |it: &mut Expr| {
                    it.is_self_contained() && table.can_push(self.vm, &it.bind(all))
                };
                let filters =
                    read.conditions.extract_if(.., is_pushed).map(|it| it.bind(all)).collect();
                let columns = read.positions(read.columns.iter().chain(&read.conditions));
                let output = read.at(&columns);
                self.source(
                    &**table,
                    Pushdown { needed, filters, columns, limit, ..Pushdown::default() },
                    &output,
                )?
            }
            Node::Files(relation) => file_scan(relation, all, needed, &mut read.conditions)?,
            Node::InMemory(cache) => {
                let filling = self.filling(cache)?;
                let exec =
                    Exec::InMemory { cache: Rc::clone(cache), fills: cache.rdd.get().is_none() };
                leaf("InMemoryTableScan", bracketed(all), exec)
                    .placed(filling.known_partitioning().renamed(&filling.output, all))
            }
            &Node::Range { start, end, step, slices } => {
                let slices = slices.unwrap_or(self.session.default_parallelism.get());
                let detail = format!("({start}, {end}, step={step}, splits={slices})");
                let range = leaf(
                    "Range",
                    detail,
                    Exec::Range(slices, Operator::Range { start, end, step, slices }),
                );
                range.placed(match slices {
                    1 => Partitioning::Single,
                    _ => Partitioning::Range(vec![all[0].clone().sorted(step > 0, step > 0)]),
                })
            }
            Node::Rdd(relation) => {
                let known = relation.checkpointed.as_ref();
                leaf("Scan", format!("ExistingRDD{}", tight(all)), Exec::Rdd(relation.records))
                    .placed(
                        known
                            .map(|it| it.partitioning.renamed(&it.columns, all))
                            .unwrap_or_default(),
                    )
            }
            Node::OneRow => {
                leaf("Scan", "OneRowRelation[]".to_owned(), Exec::Local([Vec::new()].into()))
            }
            Node::Local(rows) => {
                leaf("LocalTableScan", bracketed(all), Exec::Local(Rc::clone(rows)))
            }
            _ => unreachable!("the analyzer has replaced every other leaf"),
        };
        scan.credit(read.leaf.call.get());
        let filtered = self.filter(read.conditions, scan)?;
        filtered.credit(read.filter_call);
        self.project(read.columns, filtered)
    }

    /// The plan that computes what a cache is to hold. It may read the caches that are older.
    fn filling<'c>(&mut self, cache: &'c Cache) -> SqlResult<&'c Physical> {
        if let Some(filling) = cache.filling.get() {
            return Ok(filling);
        }
        let older = self.session.caches.all().into_iter().take_while(|it| **it != *cache);
        let mut optimizer = Optimizer::new(self.session, self.vm, older.collect());
        let optimized = optimizer.optimize(&cache.plan)?;
        let filling = self.plan_query(&optimized, Purpose::Cache)?;
        Ok(cache.filling.get_or_init(|| filling))
    }
}

//! Planning an aggregate: a partial one in each partition, a shuffle, and a final one.

use super::Plan;
use super::display::bracketed;
use super::physical::Physical;
use super::planner::{Planner, sorted};
use crate::libraries::sql::data::DataType;
use crate::libraries::sql::error::SqlResult;
use crate::libraries::sql::execution::{Aggregation, GroupOrder, Operator};
use crate::libraries::sql::expr::{Expr, Kind, position_of};
use crate::libraries::sql::functions::aggregates::Aggregator;

/// One aggregate function of the query.
struct Call {
    expr: Expr,
    /// As it was written, with any `distinct`.
    shown: String,
    /// The columns in which its partial results travel.
    buffer: Vec<Expr>,
    /// Whether they exist yet. A `DISTINCT` call starts later than the others.
    has_started: bool,
}

/// What the final step gives.
struct Results {
    /// Over a row of the keys, followed by the value of each call.
    bound: Vec<Expr>,
    /// With their names, and over the keys' columns.
    output: Vec<Expr>,
}

impl Planner<'_> {
    pub(super) fn aggregate(&mut self, plan: &Plan, keys: usize) -> SqlResult<Physical> {
        let (keys, results) = plan.exprs.split_at(keys);
        let mut written: Vec<Expr> = Vec::new();
        for result in results {
            result.visit(&mut |part| {
                written
                    .extend((part.is_aggregate() && !written.contains(part)).then(|| part.clone()))
            });
        }
        let keys = self.as_columns(keys);
        let columns = Vec::from_iter(keys.iter().map(Expr::to_column));
        let distinct = self.as_columns(&distinct_arguments(&written).unwrap_or_default());
        let (mut calls, mut later) = (Vec::new(), Vec::new());
        for (index, expr) in written.iter().enumerate() {
            let mut expr = expr.clone();
            if let Kind::Aggregate { distinct: is_distinct @ true, .. } = &mut expr.kind
                && !distinct.is_empty()
            {
                *is_distinct = false;
                expr.children = distinct.iter().map(Expr::to_column).collect();
                later.push(index);
            }
            let buffer = Aggregator::new(&expr)
                .fields()
                .iter()
                .map(|it| self.session.new_column(it))
                .collect();
            calls.push(Call {
                expr,
                shown: written[index].to_string(),
                buffer,
                has_started: false,
            });
        }

        // For DISTINCT, the rows are first grouped by its arguments too, which removes duplicates.
        let early = |index: usize| !later.contains(&index);
        let first_keys = [&keys[..], &distinct].concat();
        let scan = match written.iter().any(is_distinct) {
            true => None,
            false => self.partial_scan(plan, &first_keys, &mut calls)?,
        };
        let (mut physical, last_keys) = match scan {
            Some(scan) => (scan, &columns),
            None => match self.plan(plan.child())? {
                // Each group is in one partition already, so one step does it all.
                input if distinct.is_empty() && input.partitioning.clusters(&keys) => {
                    (input, &keys)
                }
                input => {
                    let partial = step(&first_keys, &mut calls, &early, None, input);
                    (self.with_subqueries(partial, &plan.exprs)?, &columns)
                }
            },
        };
        if !distinct.is_empty() {
            let first_keys = Vec::from_iter(first_keys.iter().map(Expr::to_column));
            physical =
                step(&first_keys, &mut calls, &early, None, self.cluster(&first_keys, physical));
            physical = step(&columns, &mut calls, &|_| true, None, physical);
        }

        let unaliased = Vec::from_iter(keys.iter().map(|key| key.unaliased().clone()));
        let finished = [unaliased, written].concat();
        let bind = |result: &Expr| {
            result.unaliased().replace(&mut |part| {
                Some(Expr::bound(finished.iter().position(|it| it == part)?, &part.to_field()))
            })
        };
        let (bound, grouped) =
            (results.iter().map(bind).collect(), self.cluster(&columns, physical));
        let of_keys = |result: &Expr| {
            result.replace(&mut |part| {
                Some(keys.iter().find(|key| key.unaliased() == part)?.to_column())
            })
        };
        let results = Results { bound, output: results.iter().map(of_keys).collect() };
        let last = step(last_keys, &mut calls, &|_| true, Some(results), grouped);
        self.with_subqueries(last, &plan.exprs)
    }

    /// The first step, if a data source takes it over.
    fn partial_scan(
        &mut self,
        plan: &Plan,
        keys: &[Expr],
        calls: &mut [Call],
    ) -> SqlResult<Option<Physical>> {
        let unaliased = Vec::from_iter(keys.iter().map(|key| key.unaliased().clone()));
        let exprs = Vec::from_iter(calls.iter().map(|call| call.expr.clone()));
        let output =
            Vec::from_iter(keys.iter().chain(calls.iter().flat_map(|call| &call.buffer)).cloned());
        let scan = self.aggregating_scan(plan.child(), &unaliased, &exprs, &output)?;
        calls.iter_mut().for_each(|call| call.has_started = scan.is_some());
        Ok(scan)
    }

    /// Gives a name to each expression that is not a column.
    fn as_columns(&self, exprs: &[Expr]) -> Vec<Expr> {
        let named = |expr: &Expr| match expr.is_column() {
            true => expr.clone(),
            false => expr.clone().named(self.session.new_name("_groupingexpression")),
        };
        exprs.iter().map(named).collect()
    }
}

fn is_distinct(call: &Expr) -> bool {
    matches!(call.kind, Kind::Aggregate { distinct: true, .. })
}

/// The arguments of the `DISTINCT` calls, if they all have the same. If not, each call's buffer
/// keeps its own set of rows.
fn distinct_arguments(calls: &[Expr]) -> Option<Vec<Expr>> {
    let first = calls.iter().find(|call| is_distinct(call))?;
    let is_like_first = |call: &Expr| {
        call.children == first.children
            && matches!(call.kind, Kind::Aggregate { filtered: false, .. })
    };
    calls.iter().filter(|call| is_distinct(call)).all(is_like_first).then(|| first.children.clone())
}

/// Spark's ways to keep the groups. They differ in the order in which those come out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Method {
    /// A table of rows whose buffers are changed in place, which takes buffers of a fixed size.
    Hash,
    /// No table: the rows are sorted, so that each group ends before the next begins.
    Sort,
    /// A table of objects, for buffers such as lists.
    ObjectHash,
}

impl Call {
    fn method(&self) -> Method {
        let name = self.expr.function_name().unwrap_or_default();
        let keeps_values = matches!(name, "min" | "max" | "min_by" | "max_by" | "any_value")
            || name.starts_with("first")
            || name.starts_with("last");
        // Spark has a sketch, or a distinct count, in columns of numbers.
        let is_fixed = name == "approx_count_distinct" || is_distinct(&self.expr);
        match is_fixed || self.buffer.iter().all(|column| has_fixed_size(&column.data_type)) {
            true => Method::Hash,
            false if keeps_values => Method::Sort,
            false => Method::ObjectHash,
        }
    }
}

fn has_fixed_size(data_type: &DataType) -> bool {
    !data_type.is_nested() && !matches!(data_type, DataType::String)
}

/// One aggregate operator. It goes on with those `chosen` calls that have started, and starts the rest.
fn step(
    keys: &[Expr],
    calls: &mut [Call],
    chosen: &dyn Fn(usize) -> bool,
    results: Option<Results>,
    child: Physical,
) -> Physical {
    let (mut functions, mut names, mut output) = (Vec::new(), Vec::new(), keys.to_vec());
    let mut method = Method::Hash;
    for (_, call) in calls.iter_mut().enumerate().filter(|(index, _)| chosen(*index)) {
        method = method.max(call.method());
        let buffer = position_of(call.buffer[0].id(), &child.output).filter(|_| call.has_started);
        let mode = match (&results, buffer) {
            (Some(_), _) => "",
            (None, Some(_)) => "merge_",
            (None, None) => "partial_",
        };
        names.push(format!("{mode}{}", call.shown));
        let columns = buffer.map(|start| start..start + call.buffer.len());
        functions.push((Aggregator::new(&call.expr.prepare(&child.output)), columns));
        output.extend_from_slice(&call.buffer);
        call.has_started = true;
    }
    let has_fast_map = (results.is_none() || functions.is_empty())
        && keys.iter().all(|key| !key.data_type.is_nested());
    let (output, results) = results.map_or((output, None), |it| (it.output, Some(it.bound)));
    let (name, order) = match method {
        Method::Hash if has_fast_map => ("HashAggregate", GroupOrder::NullKeysLast),
        Method::Hash => ("HashAggregate", GroupOrder::Arrival),
        Method::Sort => ("SortAggregate", GroupOrder::Arrival),
        Method::ObjectHash => ("ObjectHashAggregate", GroupOrder::SortedIfMany),
    };
    let unaliased = Vec::from_iter(keys.iter().map(|key| key.unaliased().clone()));
    let (label, child) = match method {
        Method::Sort => ("key", sorted(&unaliased, child)),
        _ => ("keys", child),
    };
    let detail = format!("({label}={}, functions=[{}])", bracketed(keys), names.join(", "));
    let aggregation = Aggregation { keys: child.bind(keys), functions, results, order };
    Physical::step(name, detail, Operator::Aggregate(aggregation), child).giving(&output)
}

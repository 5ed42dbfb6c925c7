//! Transformations: each puts an operator on top of a plan, and has it analysed.

use std::rc::Rc;

use super::session;
use super::types::Struct;
use crate::api::SparkContext;
use crate::api::natives::{FromScript, Named, read, typed};
use crate::lang::value::Value;
use crate::lang::vm::{Natives, Outcome, Vm};
use crate::libraries::sql::analyzer::Analyzer;
use crate::libraries::sql::dataframe::{self as methods, Frame, Grouping};
use crate::libraries::sql::error::{SqlError, SqlResult};
use crate::libraries::sql::expr::random::Poisson;
use crate::libraries::sql::expr::{Expr, Kind};
use crate::libraries::sql::plan::{JoinType, Node, Plan};
use crate::libraries::sql::union_by_name as by_name;

type Input = Rc<Plan>;
type Derived = SqlResult<Frame>;

pub(super) fn register(natives: &mut Natives) {
    natives.add("sql.assigned", typed!(assigned));
    natives.add("sql.select", typed!(select));
    natives.add("sql.with_columns", typed!(with_columns));
    natives.add("sql.rename_column", typed!(rename_column));
    natives.add("sql.rename_all", typed!(rename_all));
    natives.add("sql.drop", typed!(drop));
    natives.add("sql.alias", typed!(alias));
    natives.add("sql.as_type", typed!(as_type));
    natives.add("sql.map_partitions", typed!(map_partitions));
    natives.add("sql.filter", typed!(filter));
    natives.add("sql.sort", typed!(sort));
    natives.add("sql.limit", typed!(limit));
    natives.add("sql.offset", typed!(offset));
    natives.add("sql.drop_duplicates", typed!(drop_duplicates));
    natives.add("sql.sample", typed!(sample));
    natives.add("sql.fill", typed!(fill));
    natives.add("sql.fill_each", typed!(fill_each));
    natives.add("sql.replace", typed!(replace));
    natives.add("sql.drop_nulls", typed!(drop_nulls));
    natives.add("sql.summary", typed!(summary));
    natives.add("sql.aggregate", typed!(aggregate));
    natives.add("sql.aggregate_numbers", typed!(aggregate_numbers));
    natives.add("sql.join", typed!(join));
    natives.add("sql.join_using", typed!(join_using));
    natives.add("sql.union", typed!(union));
    natives.add("sql.union_by_name", typed!(union_by_name));
    natives.add("sql.intersect", typed!(intersect));
    natives.add("sql.subtract", typed!(subtract));
    natives.add("sql.hint", typed!(hint));
    natives.add("sql.repartition", typed!(repartition));
    natives.add("sql.coalesce", typed!(coalesce));
}

pub fn analyze(vm: &mut Vm, parsed: Rc<Plan>) -> Derived {
    let plan = Analyzer::new(&*session(vm)?, vm).analyze(&parsed)?;
    Ok(Frame { plan, parsed })
}

fn over(vm: &mut Vm, node: Node, exprs: Vec<Expr>, inputs: impl Into<Vec<Input>>) -> Derived {
    analyze(vm, Plan::unresolved(node, exprs, inputs.into()))
}

/// Names all the operators of the DataFrame's last call, since the optimizer may keep only some.
fn assigned(vm: &mut Vm, input: Input, variable: String) -> Outcome<()> {
    let calls = &mut SparkContext::of(vm)?.calls;
    let Some(note) = input.call.get() else { return Ok(()) };
    let (named, mut waiting) = (calls.assigned(note, &variable), vec![&input]);
    while let Some(plan) = waiting.pop() {
        if plan.call.get().is_some_and(|it| it != named && calls.are_of_one_call([it, note])) {
            plan.call.set(Some(named));
            waiting.extend(&plan.children);
        }
    }
    Ok(())
}

// Columns.

fn select(vm: &mut Vm, input: Input, columns: Vec<Expr>) -> Derived {
    analyze(vm, methods::select(columns, &input))
}

fn with_columns(vm: &mut Vm, input: Input, columns: Vec<Expr>) -> Derived {
    analyze(vm, methods::with_columns(&columns, &input))
}

fn rename_column(vm: &mut Vm, input: Input, old: String, new: String) -> Derived {
    analyze(vm, methods::with_column_renamed(&old, &new, &input))
}

fn rename_all(vm: &mut Vm, input: Input, names: Vec<String>) -> Derived {
    over(vm, Node::Rename(names), Vec::new(), [input])
}

fn drop(vm: &mut Vm, input: Input, columns: Vec<Expr>) -> Derived {
    let parsed = methods::drop(&mut Analyzer::new(&*session(vm)?, vm), &columns, &input)?;
    analyze(vm, parsed)
}

fn alias(vm: &mut Vm, input: Input, name: String) -> Derived {
    over(vm, Node::Alias(vec![name]), Vec::new(), [input])
}

fn as_type(vm: &mut Vm, input: Input, Struct(fields): Struct, by_name: bool) -> Derived {
    analyze(vm, methods::as_type(&fields, by_name, &input)?)
}

fn map_partitions(vm: &mut Vm, input: Input, function: u32, Struct(fields): Struct) -> Derived {
    let session = session(vm)?;
    let output = fields.iter().map(|field| session.new_column(field)).collect();
    analyze(vm, Plan::new(Node::MapPartitions(function), output, vec![input]))
}

// Rows.

fn filter(vm: &mut Vm, input: Input, condition: Expr) -> Derived {
    over(vm, Node::Filter, vec![condition], [input])
}

fn sort(vm: &mut Vm, input: Input, keys: Vec<Expr>, global: bool) -> Derived {
    if keys.is_empty() {
        analyze(vm, input)
    } else {
        over(vm, Node::Sort { global }, keys, [input])
    }
}

fn limit(vm: &mut Vm, input: Input, count: i64) -> Derived {
    let limit = Some(methods::row_count(count)?);
    over(vm, Node::Limit { limit, offset: 0 }, Vec::new(), [input])
}

fn offset(vm: &mut Vm, input: Input, count: i64) -> Derived {
    over(vm, Node::Limit { limit: None, offset: methods::row_count(count)? }, Vec::new(), [input])
}

fn drop_duplicates(vm: &mut Vm, input: Input, names: Vec<String>) -> Derived {
    let is_known = |name: &&String| methods::chosen(std::slice::from_ref(*name), &input).is_ok();
    if let Some(name) = names.iter().find(|name| !is_known(name)) {
        return Err(by_name::not_among(name, &input.schema()));
    }
    over(vm, Node::Deduplicate, methods::chosen(&names, &input)?, [input])
}

/// Keeps the rows whose random number lies between `from` and `to`.
fn sample(
    vm: &mut Vm,
    input: Input,
    with_replacement: bool,
    (from, to): (f64, f64),
    seed: i64,
) -> Derived {
    const ROUNDING: f64 = 1e-6;
    let fraction = to - from;
    if with_replacement && fraction >= Poisson::MAX_MEAN {
        return Err(SqlError::unsupported(format!(
            "A sampling fraction of {} or more",
            Poisson::MAX_MEAN
        )));
    }
    if with_replacement && fraction < -ROUNDING {
        return Err(SqlError::requirement(format!(
            "Sampling fraction ({fraction:?}) must be nonnegative with replacement"
        )));
    }
    if !with_replacement && !(-ROUNDING..=1.0 + ROUNDING).contains(&fraction) {
        return Err(SqlError::requirement(format!(
            "Sampling fraction ({fraction:?}) must be on interval [0, 1] without replacement"
        )));
    }
    over(vm, Node::Sample { from, to, seed, with_replacement }, Vec::new(), [input])
}

fn fill(vm: &mut Vm, input: Input, names: Vec<String>, value: Expr) -> Derived {
    analyze(vm, methods::fill_nulls(&names, &value, &input)?)
}

fn fill_each(vm: &mut Vm, input: Input, values: Vec<Expr>) -> Derived {
    analyze(vm, methods::fill_each(&values, &input)?)
}

fn replace(vm: &mut Vm, input: Input, names: Vec<String>, pairs: Vec<(Expr, Expr)>) -> Derived {
    analyze(vm, methods::replace(&names, &pairs, &input)?)
}

fn drop_nulls(vm: &mut Vm, input: Input, names: Vec<String>, least: Option<i64>) -> Derived {
    let parsed =
        methods::drop_nulls(&mut Analyzer::new(&*session(vm)?, vm), &names, least, &input)?;
    analyze(vm, parsed)
}

// Groups.

/// What `groupBy`, `rollup` or `cube` gives, perhaps with a pivot column and its values.
struct Groups {
    input: Input,
    kind: Grouping,
    keys: Vec<Expr>,
    pivot: Option<(Expr, Vec<Expr>)>,
}

impl FromScript for Groups {
    fn from_script(vm: &mut Vm, value: &Value) -> Outcome<Groups> {
        let (input, Named(kind), keys, pivot) = read(vm, value)?;
        Ok(Groups { input, kind, keys, pivot })
    }
}

fn aggregate(vm: &mut Vm, groups: Groups, mut aggregates: Vec<Expr>) -> Derived {
    let Groups { mut input, kind, mut keys, pivot } = groups;
    if let Some((mut by, values)) = pivot {
        // In the text of SQL, which has origins, the parser makes `count(1)` of it.
        let has_star =
            |it: &Expr| it.origin.is_none() && it.children.iter().any(|it| it.star().is_some());
        if aggregates.iter().any(|it| it.any(&has_star)) {
            let text = "Invalid usage of '*' in Pivot. To count rows, use count(lit(1)).";
            return Err(SqlError::analysis("INVALID_USAGE_OF_STAR_OR_REGEX", "42000", text));
        }
        // Results of a fixed size are computed for each key and value, and only then put side by side.
        let all = [&keys[..], std::slice::from_ref(&by)].concat();
        let cells =
            group_by(vm, Rc::clone(&input), Grouping::GroupBy, all, aggregates.clone())?.plan;
        let (columns, results) = cells.output().split_at(keys.len() + 1);
        if matches!(kind, Grouping::GroupBy) && results.iter().all(methods::is_of_fixed_size) {
            let first = |it: &Expr| Expr::call("first", vec![it.clone()]).alias(it.text());
            (by, keys) = (columns[keys.len()].clone(), columns[..keys.len()].to_vec());
            (aggregates, input) = (results.iter().map(first).collect(), Rc::clone(&cells));
        }
        let session = session(vm)?;
        let mut analyzer = Analyzer::new(&session, vm);
        aggregates = methods::pivot(&mut analyzer, &by, &values, &aggregates, &input)?;
    }
    group_by(vm, input, kind, keys, aggregates)
}

fn group_by(
    vm: &mut Vm,
    input: Input,
    kind: Grouping,
    keys: Vec<Expr>,
    aggregates: Vec<Expr>,
) -> Derived {
    let node = Node::GroupBy { keys: keys.len(), sets: kind.sets(keys.len())?, having: false };
    if session(vm)?.settings.flag("spark.sql.retainGroupColumns") == Some(false) {
        return over(vm, node, [keys, aggregates].concat(), [input]);
    }
    // A key such as `spark_partition_id()` must be the very call that is shown, not a second one.
    let position = |at: usize| Expr::new(Kind::Ordinal(at as i64), Vec::new());
    let positions = Vec::from_iter((1..=keys.len()).map(position));
    over(vm, node, [positions, keys, aggregates].concat(), [input])
}

/// A method such as `sum("a", "b")`.
fn aggregate_numbers(vm: &mut Vm, groups: Groups, function: String, names: Vec<String>) -> Derived {
    let aggregates = methods::of_numbers(
        &mut Analyzer::new(&*session(vm)?, vm),
        &function,
        &names,
        &groups.input,
    )?;
    aggregate(vm, groups, aggregates)
}

fn summary(vm: &mut Vm, input: Input, names: Vec<String>, statistics: Vec<String>) -> Derived {
    let parsed =
        methods::summary(&mut Analyzer::new(&*session(vm)?, vm), &names, &statistics, &input)?;
    analyze(vm, parsed)
}

// Two inputs.

fn join(vm: &mut Vm, left: Input, right: Input, how: String, on: Option<Expr>) -> Derived {
    over(vm, Node::Join(JoinType::named(&how)?, [None; 2]), Vec::from_iter(on), [left, right])
}

fn join_using(vm: &mut Vm, left: Input, right: Input, how: String, names: Vec<String>) -> Derived {
    over(vm, Node::UsingJoin(JoinType::named(&how)?, Some(names)), Vec::new(), [left, right])
}

fn union(vm: &mut Vm, left: Input, right: Input) -> Derived {
    over(vm, Node::Union, Vec::new(), [left, right])
}

fn union_by_name(vm: &mut Vm, left: Input, right: Input, allows_missing: bool) -> Derived {
    analyze(vm, by_name::union_by_name([left, right], allows_missing)?)
}

fn intersect(vm: &mut Vm, left: Input, right: Input, all: bool) -> Derived {
    over(vm, Node::Intersect { all }, Vec::new(), [left, right])
}

fn subtract(vm: &mut Vm, left: Input, right: Input, all: bool) -> Derived {
    over(vm, Node::Except { all }, Vec::new(), [left, right])
}

// Placement.

fn hint(vm: &mut Vm, input: Input, name: String, parameters: Vec<Expr>) -> Derived {
    over(vm, Node::UnresolvedHint(name), parameters, [input])
}

fn repartition(vm: &mut Vm, input: Input, count: Option<i64>, keys: Vec<Expr>) -> Derived {
    let partitions = count.map(methods::partition_count).transpose()?;
    over(vm, Node::Repartition { partitions, shuffle: true, rebalance: false }, keys, [input])
}

fn coalesce(vm: &mut Vm, input: Input, count: i64) -> Derived {
    let partitions = Some(methods::partition_count(count)?);
    over(
        vm,
        Node::Repartition { partitions, shuffle: false, rebalance: false },
        Vec::new(),
        [input],
    )
}

//! What each operator does to the rows of one partition. Its expressions are bound to positions.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Aggregation, Join, Placement, Rows, exchange, sort, window};
use crate::libraries::sql::data::{Datum, Schema};
use crate::libraries::sql::error::SqlResult;
use crate::libraries::sql::expr::random::Poisson;
use crate::libraries::sql::expr::{Expr, Kind};
use crate::libraries::sql::files::Format;
use crate::libraries::sql::functions::generators::generate;
use crate::rdd::XorShift;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Operator {
    Project(Vec<Expr>),
    Filter(Expr),
    Aggregate(Aggregation),
    Join(Join),
    Sort(Vec<Expr>),
    /// That many first rows in an order.
    Top(Vec<Expr>, usize),
    Limit {
        limit: Option<usize>,
        offset: usize,
    },
    /// Keeps the rows whose random number is in the interval.
    Sample {
        from: f64,
        to: f64,
        seed: i64,
    },
    /// Gives each row a random number of times.
    Resample {
        mean: f64,
        seed: i64,
    },
    Generate(Expr),
    Expand(Vec<Vec<Expr>>),
    Window(Vec<Expr>),
    Range {
        start: i64,
        end: i64,
        step: i64,
        slices: u32,
    },
    /// About that many sort keys, for finding the bounds of ranges.
    SampleKeys(Vec<Expr>, usize),
    Chain(Vec<Operator>),
    /// The rows of each input in turn.
    Append,

    // These work on records rather than rows, and are in `kernel`.
    /// The format, the files' schema, and the positions of the wanted columns.
    ReadFiles(Format, Schema, Vec<usize>),
    /// Checks that the script's records fit the schema.
    Conform,
    MapPartitions(u32),
    /// Pairs each row with the partition, of that many, that it is to go to.
    Place {
        placement: Placement,
        partitions: u32,
        /// Whether the driver is to be told how large the buckets are.
        measures: bool,
    },
    /// Takes that number off again.
    Unplace,
    /// Makes one row of a pair of rows.
    Concatenate,
    Pass,
}

impl Operator {
    /// The numbers of the learner's functions that it calls, which must travel with it.
    pub fn functions(&self) -> BTreeSet<u32> {
        use Operator::*;
        let exprs: Vec<&Expr> = match self {
            MapPartitions(function) => return [*function].into(),
            Filter(expr) | Generate(expr) => vec![expr],
            Project(exprs) | Sort(exprs) | Window(exprs) | SampleKeys(exprs, _) => {
                exprs.iter().collect()
            }
            Place {
                placement: Placement::Hash(exprs) | Placement::Range { orders: exprs, .. },
                ..
            } => exprs.iter().collect(),
            Expand(rows) => rows.iter().flatten().collect(),
            Join(join) => join.condition.iter().collect(),
            Aggregate(Aggregation { keys, functions, results, .. }) => {
                let arguments = functions.iter().flat_map(|(function, _)| function.exprs());
                keys.iter().chain(arguments).chain(results.iter().flatten()).collect()
            }
            _ => Vec::new(),
        };
        let mut numbers = BTreeSet::new();
        for expr in exprs {
            expr.visit(&mut |part| {
                if let Kind::Udf { function, .. } = part.kind {
                    numbers.insert(function);
                }
            });
        }
        numbers
    }

    pub fn run(self, mut inputs: Vec<Rows>, partition: u32) -> Rows {
        let mut input = if inputs.is_empty() { Rows::of([]) } else { inputs.remove(0) };
        match self {
            Operator::Project(exprs) => {
                input.flat_map(move |row, env| Ok([env.eval_all(&exprs, &row)?]))
            }
            Operator::Filter(condition) => input
                .flat_map(move |row, env| Ok(condition.eval(&row, env)?.is_true().then_some(row))),
            Operator::Aggregate(aggregation) => {
                Rows::deferred(move |env| aggregation.run(input, env).map(Rows::of))
            }
            Operator::Join(join) => join.run([input, inputs.remove(0)]),
            Operator::Sort(orders) => Rows::deferred(move |env| sort::sort(input, &orders, env)),
            Operator::Top(orders, limit) => {
                Rows::deferred(move |env| sort::top(input, &orders, limit, env))
            }
            Operator::Limit { limit, offset } => {
                let (mut to_skip, mut to_take) = (0..offset, 0..limit.unwrap_or(usize::MAX));
                Rows::new(move |env| {
                    while to_skip.next().is_some() && input.next(env)?.is_some() {}
                    to_take.next().map_or(Ok(None), |_| input.next(env))
                })
            }
            Operator::Sample { from, to, seed } => {
                let mut random = XorShift::new(seed.wrapping_add(partition.into()));
                input.flat_map(move |row, _| {
                    Ok((from..to).contains(&random.next_double()).then_some(row))
                })
            }
            Operator::Resample { mean, seed } => {
                let mut copies = Poisson::new(mean, seed, partition);
                input.flat_map(move |row, _| Ok(vec![row; copies.draw()]))
            }
            Operator::Generate(generator) => {
                input.flat_map(move |row, env| generate(&generator, row, env))
            }
            Operator::Expand(projections) => input.flat_map(move |row, env| {
                projections
                    .iter()
                    .map(|exprs| env.eval_all(exprs, &row))
                    .collect::<SqlResult<Vec<_>>>()
            }),
            Operator::Window(exprs) => Rows::deferred(move |env| {
                window::run(&exprs, input.collect(env)?, env).map(Rows::of)
            }),
            Operator::Range { start, end, step, slices } => {
                let (start, end, step) = (i128::from(start), i128::from(end), i128::from(step));
                let length = ((end - start + step - step.signum()) / step).max(0);
                let first = |slice: u32| i128::from(slice) * length / i128::from(slices);
                Rows::of(
                    (first(partition)..first(partition + 1))
                        .map(move |at| vec![Datum::Int((start + at * step) as i64)]),
                )
            }
            Operator::SampleKeys(orders, size) => Rows::deferred(move |env| {
                exchange::sample(input, &orders, size, partition, env).map(Rows::of)
            }),
            Operator::Append => {
                let mut rest = inputs.into_iter();
                Rows::new(move |env| {
                    loop {
                        if let Some(row) = input.next(env)? {
                            return Ok(Some(row));
                        }
                        let Some(next) = rest.next() else { return Ok(None) };
                        input = next;
                    }
                })
            }
            Operator::Chain(steps) => {
                steps.into_iter().fold(input, |rows, step| step.run(vec![rows], partition))
            }
            _ => input,
        }
    }
}

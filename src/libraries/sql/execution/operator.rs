//! What each operator does to the rows of one partition. Its expressions are bound to positions.

use std::collections::BTreeSet;
use std::iter::repeat_n;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::batches::calls_learner;
use super::{Aggregation, Batches, Join, Placement, exchange, sort, window};
use crate::libraries::sql::data::{BATCH_ROWS, Batch, ColumnVector, DataType, Schema};
use crate::libraries::sql::expr::random::Poisson;
use crate::libraries::sql::expr::{Expr, Kind};
use crate::libraries::sql::files::Format;
use crate::libraries::sql::functions::generators::generate;
use crate::rdd::{Demand, XorShift};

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

    /// Each input comes with its schema.
    pub fn run(
        self,
        mut inputs: Vec<(Batches, Schema)>,
        output: &Schema,
        partition: u32,
    ) -> Batches {
        let (input, schema) =
            if inputs.is_empty() { (Batches::of([]), Schema::new()) } else { inputs.remove(0) };
        let output = output.clone();
        match self {
            Operator::Project(exprs) => input.project(exprs),
            Operator::Filter(condition) => input.extended(vec![condition]).map(|mut batch| {
                let holds = batch.split_off(1).columns.remove(0);
                keep(batch, |at| holds.is_true(at))
            }),
            Operator::Aggregate(aggregation) => {
                Batches::deferred(move |env| aggregation.run(input, env))
            }
            Operator::Join(join) => {
                let (right, right_schema) = inputs.remove(0);
                join.run([input, right], [schema, right_schema])
            }
            Operator::Sort(orders) => Batches::deferred(move |env| sort::sort(input, &orders, env)),
            Operator::Top(orders, limit) => {
                Batches::deferred(move |env| sort::top(input, &orders, limit, env))
            }
            Operator::Limit { limit, offset } => cut(input, offset, limit.unwrap_or(usize::MAX)),
            Operator::Sample { from, to, seed } => {
                let mut random = XorShift::new(seed.wrapping_add(partition.into()));
                input.map(move |batch| keep(batch, |_| (from..to).contains(&random.next_double())))
            }
            Operator::Resample { mean, seed } => {
                let mut copies = Poisson::new(mean, seed, partition);
                input.map(move |batch| {
                    let rows = (0..batch.len as u32).flat_map(|row| repeat_n(row, copies.draw()));
                    batch.take(&Vec::from_iter(rows))
                })
            }
            Operator::Generate(generator) => {
                input.flat_map(calls_learner([&generator]), output, move |row, env| {
                    generate(&generator, row, env)
                })
            }
            Operator::Expand(projections) => {
                let count = projections.len();
                input
                    .project(projections.concat())
                    .map(move |batch| interleave(batch, count, &output))
            }
            Operator::Window(exprs) => {
                Batches::deferred(move |env| window::run(&exprs, input, env))
            }
            Operator::Range { start, end, step, slices } => {
                range([start, end, step], partition, slices)
            }
            Operator::SampleKeys(orders, size) => Batches::deferred(move |env| {
                let keys = exchange::sample(input, &orders, size, partition, env)?;
                Ok(Batches::of([Batch::of_rows(&output, keys)]))
            }),
            Operator::Append => {
                let (mut input, mut rest) = (input, inputs.into_iter());
                Batches::new(move |env, demand| {
                    loop {
                        if let Some(batch) = input.next(env, demand)? {
                            return Ok(Some(batch));
                        }
                        let Some((next, _)) = rest.next() else { return Ok(None) };
                        input = next;
                    }
                })
            }
            // Only its last step may change the columns.
            Operator::Chain(steps) => steps.into_iter().fold(input, |rows, step| {
                step.run(vec![(rows, schema.clone())], &output, partition)
            }),
            _ => input,
        }
    }
}

fn keep(batch: Batch, mut is_kept: impl FnMut(usize) -> bool) -> Batch {
    let rows = Vec::from_iter((0..batch.len as u32).filter(|&row| is_kept(row as usize)));
    if rows.len() == batch.len { batch } else { batch.take(&rows) }
}

fn cut(mut input: Batches, mut to_skip: usize, mut to_take: usize) -> Batches {
    Batches::new(move |env, _| {
        if to_skip == 0 && to_take == 0 {
            return Ok(None);
        }
        let Some(batch) = input.next(env, Demand::One)? else { return Ok(None) };
        let skipped = to_skip.min(batch.len);
        let taken = to_take.min(batch.len - skipped);
        (to_skip, to_take) = (to_skip - skipped, to_take - taken);
        Ok(Some(batch.slice(skipped..skipped + taken)))
    })
}

/// `batch` has the columns of `count` projections side by side. Each of its rows becomes one for each.
fn interleave(batch: Batch, count: usize, schema: &Schema) -> Batch {
    let mut all = Batch::of_rows(schema, []);
    for part in 0..count {
        let columns = batch.columns[part * schema.len()..][..schema.len()].to_vec();
        all.append(&Batch { columns, len: batch.len });
    }
    let place = |at: usize| (at % count * batch.len + at / count) as u32;
    all.take(&Vec::from_iter((0..all.len).map(place)))
}

fn range([start, end, step]: [i64; 3], slice: u32, slices: u32) -> Batches {
    let (start, end, wide_step) = (i128::from(start), i128::from(end), i128::from(step));
    let length = ((end - start + wide_step - wide_step.signum()) / wide_step).max(0);
    let [first, last] = [slice, slice + 1].map(|it| i128::from(it) * length / i128::from(slices));
    Batches::of((first..last).step_by(BATCH_ROWS).map(move |at| {
        let (first, len) =
            ((start + at * wide_step) as i64, (last - at).min(BATCH_ROWS as i128) as usize);
        let numbers = (0..len as i64).map(|index| first.wrapping_add(index.wrapping_mul(step)));
        let column = ColumnVector::of_words(&DataType::Long, numbers.collect(), Vec::new());
        Batch { columns: vec![Rc::new(column)], len }
    }))
}

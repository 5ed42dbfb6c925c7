//! `Exchange`: which partition a shuffle sends a row to.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Batches;
use super::batches::calls_learner;
use crate::libraries::sql::data::{Batch, ColumnVector, DataType, Datum, Field, Row, unsafe_row};
use crate::libraries::sql::error::SqlResult;
use crate::libraries::sql::expr::{Env, Expr, compare_keys};
use crate::libraries::sql::functions::hashing::hash_rows;
use crate::rdd::{Demand, XorShift};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Placement {
    Hash(Vec<Expr>),
    /// Each bound is the last key of a partition. A job samples the keys to find them.
    Range {
        orders: Vec<Expr>,
        bounds: Vec<Row>,
    },
    RoundRobin,
}

impl Placement {
    /// Adds a column with the partition that each row of the task `map` goes to.
    pub fn place(self, input: Batches, schema: Rc<[Field]>, partitions: u32, map: u32) -> Batches {
        let (input, count) = match &self {
            Placement::Hash(keys) | Placement::Range { orders: keys, .. } => {
                (input.extended(keys.clone()), keys.len())
            }
            Placement::RoundRobin => (in_fixed_order(input, schema), 0),
        };
        let mut turn = XorShift::new(map.into()).next_below(partitions);
        input.map(move |mut rows| {
            let keys = rows.split_off(count);
            let targets = match &self {
                Placement::Hash(exprs) => {
                    let target = |hash: i32| hash.rem_euclid(partitions as i32).into();
                    hash_rows(&keys, exprs).into_iter().map(target).collect()
                }
                Placement::Range { orders, bounds } => {
                    let is_below =
                        |bound: &Row, key: &Row| compare_keys(orders, bound, key).is_lt();
                    keys.rows()
                        .map(|key| bounds.partition_point(|it| is_below(it, &key)) as i64)
                        .collect()
                }
                Placement::RoundRobin => {
                    let next = |_| {
                        turn = (turn + 1) % partitions;
                        turn.into()
                    };
                    (0..rows.len).map(next).collect()
                }
            };
            rows.columns.push(Rc::new(ColumnVector::of_words(&DataType::Int, targets, Vec::new())));
            rows
        })
    }
}

/// A task that runs again must deal each row as before, in whatever order it comes.
fn in_fixed_order(input: Batches, schema: Rc<[Field]>) -> Batches {
    Batches::deferred(move |env| {
        let all: Batch = input.concat(env)?.unwrap_or_default();
        let mut rows = Vec::from_iter(0..all.len as u32);
        rows.sort_by_cached_key(|&row| unsafe_row::hash_code(&all, row as usize, &schema));
        Ok(Batches::picked(all, rows))
    })
}

/// A reservoir of one partition's keys. Each ends with the number of rows that it stands for.
pub fn sample(
    mut input: Batches,
    orders: &[Expr],
    size: usize,
    partition: u32,
    env: &mut Env,
) -> SqlResult<Vec<Row>> {
    let (mut random, mut keys, mut seen) = (XorShift::new(partition.into()), Vec::new(), 0.0);
    let demand = if calls_learner(orders) { Demand::One } else { Demand::All };
    while let Some(batch) = input.next(env, demand)? {
        for at in 0..batch.len {
            seen += 1.0;
            if keys.len() < size {
                keys.push(env.eval_all(orders, &batch.row(at))?);
            } else if let Some(replaced) = keys.get_mut((random.next_double() * seen) as usize) {
                *replaced = env.eval_all(orders, &batch.row(at))?;
            }
        }
    }
    let weight = Datum::Double(seen / keys.len() as f64);
    keys.iter_mut().for_each(|key| key.push(weight.clone()));
    Ok(keys)
}

/// Equal keys cannot be cut apart, so there may be fewer ranges than `partitions`.
pub fn bounds(mut samples: Vec<Row>, orders: &[Expr], partitions: u32) -> Vec<Row> {
    samples.sort_by(|a, b| compare_keys(orders, a, b));
    let ranges = samples.len().min(partitions as usize);
    let step = samples.iter().map(|key| key[orders.len()].double()).sum::<f64>() / ranges as f64;
    let (mut bounds, mut passed) = (Vec::<Row>::new(), 0.0);
    for mut key in samples {
        passed += key.pop().unwrap_or_default().double();
        if bounds.len() + 1 < ranges
            && passed >= step * (bounds.len() + 1) as f64
            && bounds.last() != Some(&key)
        {
            bounds.push(key);
        }
    }
    bounds
}

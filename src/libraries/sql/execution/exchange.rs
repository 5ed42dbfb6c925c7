//! `Exchange`: which partition a shuffle sends a row to.

use serde::{Deserialize, Serialize};

use super::Rows;
use crate::libraries::sql::data::{Datum, Row};
use crate::libraries::sql::error::SqlResult;
use crate::libraries::sql::expr::{Env, Expr, compare_keys};
use crate::libraries::sql::functions::hashing::hash_row;
use crate::rdd::XorShift;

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
    /// `turn` starts at a random partition and counts the task's rows.
    pub fn partition_of(
        &self,
        row: &[Datum],
        turn: u32,
        partitions: u32,
        env: &mut Env,
    ) -> SqlResult<u32> {
        Ok(match self {
            Placement::Hash(keys) => {
                hash_row(&env.eval_all(keys, row)?, keys).rem_euclid(partitions as i32) as u32
            }
            Placement::Range { orders, bounds } => {
                let key = env.eval_all(orders, row)?;
                bounds.partition_point(|bound| compare_keys(orders, bound, &key).is_lt()) as u32
            }
            Placement::RoundRobin => turn % partitions,
        })
    }
}

/// A reservoir of one partition's keys. Each ends with the number of rows that it stands for.
pub fn sample(
    mut input: Rows,
    orders: &[Expr],
    size: usize,
    partition: u32,
    env: &mut Env,
) -> SqlResult<Vec<Row>> {
    let (mut random, mut keys, mut seen) = (XorShift::new(partition.into()), Vec::new(), 0.0);
    while let Some(row) = input.next(env)? {
        seen += 1.0;
        if keys.len() < size {
            keys.push(env.eval_all(orders, &row)?);
        } else if let Some(replaced) = keys.get_mut((random.next_double() * seen) as usize) {
            *replaced = env.eval_all(orders, &row)?;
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

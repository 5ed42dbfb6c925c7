//! Window functions: each row gets a value from the rows around it, and no row is merged away.

use std::ops::Range;
use std::rc::Rc;

use super::Batches;
use super::sliding::Sliding;
use crate::libraries::sql::data::{Batch, ColumnVector, Datum};
use crate::libraries::sql::error::{SqlError, SqlResult};
use crate::libraries::sql::expr::{Env, Expr, Frame, Kind};
use crate::libraries::sql::functions::aggregates::Aggregator;

/// The rows arrive sorted by the keys and then by the order, which all of `windows` share.
pub fn run(windows: &[Expr], input: Batches, env: &mut Env) -> SqlResult<Batches> {
    let first = windows[0].unaliased();
    let Kind::Window { keys, .. } = first.kind else { return Ok(input) };
    let orders = &first.children[1 + keys..];
    let Some([mut all, mut keys]) = input.concat_with_keys(&first.children[1..], env)? else {
        return Ok(Batches::of([]));
    };
    let sort_keys = keys.split_off(orders.len());
    let mut calls = Vec::from_iter(windows.iter().map(|it| WindowCall::new(it.unaliased())));
    for rows in keys.runs(0..all.len) {
        let group = Group { all: &all, sort_keys: &sort_keys, orders, rows };
        calls.iter_mut().try_for_each(|call| group.add_values(call, env))?;
    }
    all.columns.extend(calls.into_iter().map(|call| Rc::new(call.values)));
    let rows = Vec::from_iter(0..all.len as u32);
    Ok(Batches::picked(all, rows))
}

struct WindowCall<'a> {
    function: &'a Expr,
    name: &'a str,
    frame: Frame,
    aggregator: Option<Aggregator>,
    /// Of the rows so far.
    values: ColumnVector,
}

impl WindowCall<'_> {
    fn new(window: &Expr) -> WindowCall<'_> {
        let function = &window.children[0];
        let name = function.function_name().unwrap_or_default();
        let frame = match window.kind {
            Kind::Window { frame: Some(frame), .. }
                if function.is_aggregate() || name == "nth_value" =>
            {
                frame
            }
            _ => window.default_frame(),
        };
        let aggregator = function.is_aggregate().then(|| Aggregator::new(function));
        WindowCall {
            function,
            name,
            frame,
            aggregator,
            values: ColumnVector::new(&window.data_type),
        }
    }
}

/// The rows of one `PARTITION BY` key. Its methods count rows from the first of them.
struct Group<'a> {
    all: &'a Batch,
    sort_keys: &'a Batch,
    orders: &'a [Expr],
    rows: Range<usize>,
}

impl Group<'_> {
    fn add_values(&self, call: &mut WindowCall, env: &mut Env) -> SqlResult<()> {
        let (function, first, count) = (call.function, self.rows.start, self.rows.len());
        let rows = || self.rows.clone().map(|at| self.all.row(at)).collect();
        let mut sliding = call.aggregator.as_ref().map(|it| Sliding::new(it, rows()));
        // Peers are the rows that the order does not tell apart.
        for (dense_rank, peers) in (1..).zip(self.sort_keys.runs(self.rows.clone())) {
            let peers = peers.start - first..peers.end - first;
            for at in peers.clone() {
                let seen = self.frame_of(call.frame, at, &peers)?;
                let mut argument = |index: usize, row: usize| {
                    function.children[index].eval(&self.all.row(first + row), env)
                };
                call.values.push(match (&mut sliding, call.name) {
                    (Some(sliding), _) => sliding.value(seen, env)?,
                    (_, "row_number") => Datum::Int(at as i64 + 1),
                    (_, "rank") => Datum::Int(peers.start as i64 + 1),
                    (_, "dense_rank") => Datum::Int(dense_rank),
                    (_, "percent_rank") => {
                        Datum::Double(peers.start as f64 / (count - 1).max(1) as f64)
                    }
                    (_, "cume_dist") => Datum::Double(peers.end as f64 / count as f64),
                    (_, "ntile") => {
                        Datum::Int(tile(at, count, argument(0, at)?.int().max(1) as usize) as i64)
                    }
                    (_, "nth_value") => {
                        let skips_nulls = function.children.len() > 2 && argument(2, at)?.is_true();
                        let before = argument(1, at)?.int().max(1) as usize - 1;
                        let values = seen.map(|row| argument(0, row));
                        let mut counted =
                            values.filter(|it| !skips_nulls || !matches!(it, Ok(Datum::Null)));
                        counted.nth(before).transpose()?.unwrap_or_default()
                    }
                    // `lag` or `lead` with `IGNORE NULLS`.
                    _ if function.children.len() > 3 && argument(3, at)?.is_true() => {
                        let back = function.function_name() == Some("lag");
                        let offset = argument(1, at)?.int() * if back { -1 } else { 1 };
                        let found = nth_known(at, offset, count, |row| argument(0, row))?;
                        found.map_or_else(|| argument(2, at), Ok)?
                    }
                    _ if !seen.is_empty() => argument(0, seen.start)?,
                    _ if function.children.len() > 2 => argument(2, at)?,
                    _ => Datum::Null,
                });
            }
        }
        Ok(())
    }

    fn frame_of(&self, frame: Frame, at: usize, peers: &Range<usize>) -> SqlResult<Range<usize>> {
        let count = self.rows.len();
        let key = |at: usize| self.sort_keys.columns[0].get(self.rows.start + at);
        let edge = |offset: i64, is_end: bool| match (frame.counts_rows, self.orders) {
            (true, _) => Ok(offset
                .saturating_add((at + usize::from(is_end)) as i64)
                .clamp(0, count as i64) as usize),
            _ if offset == 0 || self.orders.is_empty() || key(at).is_null() => {
                Ok(if is_end { peers.end } else { peers.start })
            }
            (_, [order])
                if let (Kind::SortOrder { ascending, nulls_first }, true) = (
                    &order.kind,
                    order.data_type.is_numeric() || order.data_type.is_datetime(),
                ) =>
            {
                let place = |key: &Datum| if *ascending { key.double() } else { -key.double() };
                let limit = place(&key(at)) + offset as f64;
                Ok(partition_point(count, |row| match key(row) {
                    Datum::Null => *nulls_first,
                    key => place(&key) < limit || is_end && place(&key) == limit,
                }))
            }
            _ => {
                Err(SqlError::unsupported("A RANGE frame with offsets over other than one number"))
            }
        };
        let start = frame.start.map_or(Ok(0), |offset| edge(offset, false))?;
        Ok(start..frame.end.map_or(Ok(count), |offset| edge(offset, true))?.max(start))
    }
}

/// How many of `0..count` pass the test. Those come first.
fn partition_point(count: usize, is_before: impl Fn(usize) -> bool) -> usize {
    let (mut low, mut high) = (0, count);
    while low < high {
        let middle = low.midpoint(high);
        (low, high) = if is_before(middle) { (middle + 1, high) } else { (low, middle) };
    }
    low
}

/// The first tiles have one row more than the rest.
fn tile(at: usize, count: usize, tiles: usize) -> usize {
    let (size, larger) = (count / tiles, count % tiles);
    1 + at
        .checked_sub(larger * (size + 1))
        .map_or(at / (size + 1), |rest| larger + rest / size.max(1))
}

/// The value that lies `offset` from the row `at`, where nulls do not count.
fn nth_known(
    at: usize,
    offset: i64,
    count: usize,
    mut value: impl FnMut(usize) -> SqlResult<Datum>,
) -> SqlResult<Option<Datum>> {
    if offset == 0 {
        return value(at).map(Some);
    }
    let next =
        |row: &usize| row.checked_add_signed(offset.signum() as isize).filter(|it| *it < count);
    let values = std::iter::successors(next(&at), next).map(value);
    let mut known = values.filter(|it| !matches!(it, Ok(Datum::Null)));
    known.nth(offset.unsigned_abs() as usize - 1).transpose()
}

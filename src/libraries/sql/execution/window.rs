//! Window functions: each row gets a value from the rows around it, and no row is merged away.

use std::ops::Range;

use crate::libraries::sql::data::{Datum, Row};
use crate::libraries::sql::error::{SqlError, SqlResult};
use crate::libraries::sql::expr::{Env, Expr, Frame, Kind};
use crate::libraries::sql::functions::aggregates::Aggregator;

/// The rows arrive sorted by the keys and then by the order, which all of `windows` share.
pub fn run(windows: &[Expr], mut rows: Vec<Row>, env: &mut Env) -> SqlResult<Vec<Row>> {
    let first = windows[0].unaliased();
    let Kind::Window { keys, .. } = first.kind else { return Ok(rows) };
    let (keys, orders) = first.children[1..].split_at(keys);
    let mut all = |exprs: &[Expr]| {
        rows.iter().map(|row| env.eval_all(exprs, row)).collect::<SqlResult<Vec<_>>>()
    };
    let (keys, sort_keys) = (all(keys)?, all(orders)?);
    for range in runs(&keys) {
        let (rows, sort_keys) = (&mut rows[range.clone()], &sort_keys[range]);
        for window in windows {
            let values =
                Group { window: window.unaliased(), rows, sort_keys, orders }.values(env)?;
            rows.iter_mut().zip(values).for_each(|(row, value)| row.push(value));
        }
    }
    Ok(rows)
}

/// The stretches of equal keys.
fn runs(keys: &[Row]) -> impl Iterator<Item = Range<usize>> {
    keys.chunk_by(|a, b| a == b)
        .scan(0, |start, run| Some(std::mem::replace(start, *start + run.len())..*start))
}

/// The rows of one `PARTITION BY` key.
struct Group<'a> {
    window: &'a Expr,
    rows: &'a [Row],
    sort_keys: &'a [Row],
    orders: &'a [Expr],
}

impl Group<'_> {
    fn values(&self, env: &mut Env) -> SqlResult<Vec<Datum>> {
        let (function, count) = (&self.window.children[0], self.rows.len());
        let frame = match self.window.kind {
            Kind::Window { frame: Some(frame), .. }
                if function.is_aggregate() || function.function_name() == Some("nth_value") =>
            {
                frame
            }
            _ => self.window.default_frame(),
        };
        let aggregator = function.is_aggregate().then(|| Aggregator::new(function));
        let (mut values, mut buffer, mut buffered) = (Vec::new(), Row::new(), 0..0);
        // Peers are the rows that the order does not tell apart.
        for (dense_rank, peers) in (1..).zip(runs(self.sort_keys)) {
            for at in peers.clone() {
                let seen = self.frame_of(frame, at, &peers)?;
                let mut argument =
                    |index: usize, row: usize| function.children[index].eval(&self.rows[row], env);
                values.push(match (&aggregator, function.function_name().unwrap_or_default()) {
                    (Some(aggregator), _) => {
                        // A frame that only grows keeps its buffer.
                        if seen.start != buffered.start || seen.end < buffered.end {
                            (buffer, buffered) = (Row::new(), seen.start..seen.start);
                        }
                        let added = &self.rows[buffered.end..seen.end];
                        added
                            .iter()
                            .try_for_each(|row| aggregator.update(&mut buffer, row, env))?;
                        buffered = seen;
                        aggregator.finish(&buffer, env)?
                    }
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
        Ok(values)
    }

    fn frame_of(&self, frame: Frame, at: usize, peers: &Range<usize>) -> SqlResult<Range<usize>> {
        let count = self.rows.len();
        let edge = |offset: i64, is_end: bool| match (frame.counts_rows, self.orders) {
            (true, _) => Ok(offset
                .saturating_add((at + usize::from(is_end)) as i64)
                .clamp(0, count as i64) as usize),
            _ if offset == 0 || self.sort_keys[at].first().is_none_or(Datum::is_null) => {
                Ok(if is_end { peers.end } else { peers.start })
            }
            (_, [order])
                if let (Kind::SortOrder { ascending, nulls_first }, true) = (
                    &order.kind,
                    order.data_type.is_numeric() || order.data_type.is_datetime(),
                ) =>
            {
                let place = |key: &Row| if *ascending { key[0].double() } else { -key[0].double() };
                let limit = place(&self.sort_keys[at]) + offset as f64;
                let is_before = |key: &Row| place(key) < limit || is_end && place(key) == limit;
                Ok(self.sort_keys.partition_point(|key| {
                    if key[0].is_null() { *nulls_first } else { is_before(key) }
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

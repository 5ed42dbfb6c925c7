//! Sorting a partition, and finding its first rows without sorting it all.
//!
//! SQL leaves open which of two rows with equal keys comes first. But programs print such rows, so
//! both functions move them about as Spark's do.

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::rc::Rc;

use super::Batches;
use crate::libraries::sql::data::{Batch, BatchBuilder, ColumnVector, DataType, Row};
use crate::libraries::sql::error::SqlResult;
use crate::libraries::sql::expr::{Env, Expr, Kind, compare_keys};
use crate::rdd::Demand;

/// A row after its key.
type Keyed = (Row, Row);

/// One column of an order.
#[derive(Clone, Copy)]
pub struct SortKey<'a> {
    column: &'a ColumnVector,
    ascending: bool,
    nulls_first: bool,
}

/// Rows with equal keys keep their order, except in a radix sort with nulls. That collects the
/// nulls at the front of its array, and each of them sends the row that was there to the back.
pub fn sort(input: Batches, orders: &[Expr], env: &mut Env) -> SqlResult<Batches> {
    let Some([all, keys]) = input.concat_with_keys(orders, env)? else {
        return Ok(Batches::of([]));
    };
    let is_radix = matches!(orders, [only] if fits_a_word(&only.children[0].data_type));
    let (mut nulls, mut others) = (Vec::new(), VecDeque::with_capacity(all.len));
    for row in 0..all.len as u32 {
        if is_radix && keys.has_null(row as usize) {
            nulls.push(row);
            others.rotate_left(others.len().min(1));
        } else {
            others.push_back(row);
        }
    }
    let mut rows = Vec::from(others);
    rows.append(&mut nulls);
    sort_rows(&mut rows, &SortKey::all(&keys, orders));
    Ok(Batches::picked(all, rows))
}

/// Puts the numbers of rows in order, and leaves the rows where they are. It is stable.
///
/// Like Spark, it sorts each number together with a 64-bit prefix of its key, so most comparisons
/// touch no row. Then it sorts each stretch of equal keys by the next column.
pub fn sort_rows(rows: &mut [u32], keys: &[SortKey]) {
    const FEW: usize = 16;
    let compare = |a: &u32, b: &u32| {
        let mut orders = keys.iter().map(|key| key.compare(*a as usize, *b as usize));
        orders.find(|it| it.is_ne()).unwrap_or(Ordering::Equal)
    };
    let [first, rest @ ..] = keys else { return };
    if rows.len() <= FEW {
        return rows.sort_by(compare);
    }
    let mut prefixed = Vec::from_iter(rows.iter().map(|&row| (first.prefix(row as usize), row)));
    prefixed.sort_by_key(|(prefix, _)| *prefix);
    rows.iter_mut().zip(&prefixed).for_each(|(row, sorted)| *row = sorted.1);
    let (is_whole, mut start) =
        (first.column.has_whole_prefixes() && first.column.nulls.is_empty(), 0);
    for run in prefixed.chunk_by(|a, b| a.0 == b.0) {
        let tied = &mut rows[start..start + run.len()];
        start += run.len();
        let is_same = |row: &u32| first.compare(run[0].1 as usize, *row as usize).is_eq();
        match tied {
            [_] => {}
            _ if is_whole || tied.iter().all(is_same) => sort_rows(tied, rest),
            _ => tied.sort_by(compare),
        }
    }
}

impl<'a> SortKey<'a> {
    /// The columns that `orders` gave. One that is no `SortOrder` goes up, with its nulls first.
    pub fn all(keys: &'a Batch, orders: &[Expr]) -> Vec<SortKey<'a>> {
        let key = |(column, order): (&'a Rc<ColumnVector>, &Expr)| match order.kind {
            Kind::SortOrder { ascending, nulls_first } => {
                SortKey { column, ascending, nulls_first }
            }
            _ => SortKey { column, ascending: true, nulls_first: true },
        };
        keys.columns.iter().zip(orders).map(key).collect()
    }

    #[inline]
    fn compare(&self, a: usize, b: usize) -> Ordering {
        let has_null = self.column.is_null(a) || self.column.is_null(b);
        let order = self.column.compare(a, self.column, b);
        let is_natural = if has_null { self.nulls_first } else { self.ascending };
        if is_natural { order } else { order.reverse() }
    }

    #[inline]
    fn prefix(&self, at: usize) -> u64 {
        match self.column.is_null(at) {
            true if self.nulls_first => 0,
            true => u64::MAX,
            false if self.ascending => self.column.sort_prefix(at),
            false => !self.column.sort_prefix(at),
        }
    }
}

fn fits_a_word(data_type: &DataType) -> bool {
    match data_type {
        DataType::Decimal(precision, _) => *precision <= 18,
        other => other.is_numeric() || other.is_datetime() || *other == DataType::Boolean,
    }
}

/// It keeps up to twice `limit` candidates, and then throws the worse half away.
pub fn top(input: Batches, orders: &[Expr], limit: usize, env: &mut Env) -> SqlResult<Batches> {
    let compare = |a: &Keyed, b: &Keyed| compare_keys(orders, &a.0, &b.0);
    let (mut input, mut output) = (input.extended(orders.to_vec()), None);
    // A newcomer must beat the worst of the first `limit` candidates.
    let (mut kept, mut worst) = (Vec::<Keyed>::new(), 0);
    while limit > 0
        && let Some(mut batch) = input.next(env, Demand::All)?
    {
        let keys = batch.split_off(orders.len());
        output
            .get_or_insert_with(|| BatchBuilder::new(batch.columns.iter().map(|it| &it.data_type)));
        for (at, key) in keys.rows().enumerate() {
            let order = kept.get(worst).map(|worst| compare_keys(orders, &key, &worst.0));
            if kept.len() < limit {
                if order == Some(Ordering::Greater) {
                    worst = kept.len();
                }
                kept.push((key, batch.row(at)));
            } else if order == Some(Ordering::Less) {
                kept.push((key, batch.row(at)));
                if kept.len() - limit == limit {
                    move_best_forward(&mut kept, limit, &compare);
                    kept.truncate(limit);
                    worst = (0..limit).max_by(|&a, &b| compare(&kept[a], &kept[b])).unwrap_or(0);
                }
            }
        }
    }
    kept.sort_by(compare);
    Ok(Batches::of(output.map(|mut output| {
        kept.into_iter().take(limit).for_each(|(_, row)| output.push(row));
        output.finish()
    })))
}

/// Quickselect, which sorts what is left if it makes too little headway.
fn move_best_forward(
    all: &mut [Keyed],
    count: usize,
    compare: &impl Fn(&Keyed, &Keyed) -> Ordering,
) {
    let (mut low, mut high) = (0, all.len() - 1);
    for _ in 0..3 * high.next_power_of_two().ilog2().max(1) {
        if low >= high {
            return;
        }
        all.swap((low + high).div_ceil(2), high);
        let mut split = low;
        for at in low..high {
            if compare(&all[at], &all[high]).is_lt() {
                all.swap(split, at);
                split += 1;
            }
        }
        all.swap(split, high);
        match split.cmp(&count) {
            Ordering::Less => low = split.max(low + 1),
            Ordering::Equal => return,
            Ordering::Greater => high = split - 1,
        }
    }
    all[low..high + 1].sort_by(compare);
}

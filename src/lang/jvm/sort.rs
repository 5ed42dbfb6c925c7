//! Stable sorting by a comparison that the learner may have written.

use std::cmp::Ordering;

use crate::lang::value::Value;
use crate::lang::vm::{Outcome, Vm};

impl Vm {
    /// A merge sort. Rust's own sorts cannot pass on an exception, and may panic when the
    /// comparison contradicts itself.
    pub fn sort_by<T>(
        &mut self,
        items: &mut Vec<T>,
        mut compare: impl FnMut(&mut Vm, &T, &T) -> Outcome<Ordering>,
    ) -> Outcome<()> {
        let mut order: Vec<usize> = (0..items.len()).collect();
        let mut merged = Vec::with_capacity(order.len());
        let mut width = 1;
        while width < order.len() {
            for runs in order.chunks(2 * width) {
                let (mut left, mut right) = runs.split_at(width.min(runs.len()));
                while let ([a, left_rest @ ..], [b, right_rest @ ..]) = (left, right) {
                    if compare(self, &items[*b], &items[*a])?.is_lt() {
                        merged.push(*b);
                        right = right_rest;
                    } else {
                        merged.push(*a);
                        left = left_rest;
                    }
                }
                merged.extend(left.iter().chain(right));
            }
            std::mem::swap(&mut order, &mut merged);
            merged.clear();
            width *= 2;
        }
        let mut unsorted: Vec<Option<T>> = items.drain(..).map(Some).collect();
        items.extend(order.into_iter().filter_map(|index| unsorted[index].take()));
        Ok(())
    }
}

/// Sorts pairs whose keys are all whole numbers, which takes no call. False if they are not.
pub fn sort_by_number(pairs: &mut Vec<(Value, Value)>, ascending: bool) -> bool {
    let mut ranks = Vec::with_capacity(pairs.len());
    for ((key, _), position) in pairs.iter().zip(0_u32..) {
        let Some(key) = key.as_long() else { return false };
        ranks.push((if ascending { key } else { !key }, position));
    }
    radsort::sort_by_key(&mut ranks, |(key, _)| *key);
    *pairs = ranks.into_iter().map(|(_, at)| std::mem::take(&mut pairs[at as usize])).collect();
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_sort_stably_either_way() {
        let mut dice = fastrand::Rng::with_seed(1);
        let keys = [i64::MIN, -300, -1, 0, 1, 256, 1 << 40, i64::MAX];
        for ascending in [true, false] {
            let mut expected: Vec<_> = (0..200).map(|at| (keys[dice.usize(..8)], at)).collect();
            let as_values = |&(key, at): &(i64, i64)| (Value::Long(key), Value::Long(at));
            let mut pairs: Vec<_> = expected.iter().map(as_values).collect();
            assert!(sort_by_number(&mut pairs, ascending));
            expected.sort_by(|a, b| if ascending { a.0.cmp(&b.0) } else { b.0.cmp(&a.0) });
            let expected: Vec<_> = expected.iter().map(as_values).collect();
            assert_eq!(format!("{pairs:?}"), format!("{expected:?}"));
        }
    }
}

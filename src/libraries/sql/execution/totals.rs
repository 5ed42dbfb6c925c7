//! The buffers of `count`, `sum`, `avg`, `min` and `max` over numbers: one array for all groups.
//!
//! Such a buffer is one or two numbers of a fixed size. So a batch is added in one loop for each,
//! which goes down a column and updates the total of each row's group.

use std::ops::Range;

use crate::libraries::sql::data::{ColumnVector, Values, compare_doubles};
use crate::libraries::sql::error::SqlResult;
use crate::libraries::sql::expr::{Expr, Operator, arithmetic};
use crate::libraries::sql::functions::aggregate_laws::Fold;
use crate::libraries::sql::functions::aggregates::Aggregator;

/// One column of a function's buffer.
pub struct Totals {
    fold: Fold,
    /// What is added for a row.
    pub input: Expr,
    /// A group's total is null until a row counts.
    totals: ColumnVector,
}

impl Totals {
    /// `None` if the function needs more. It reads plain rows, or merges the buffers in `merged`.
    pub fn of(function: &Aggregator, merged: &Option<Range<usize>>) -> Option<Vec<Totals>> {
        let mut all = Vec::new();
        for (at, ((fold, input), field)) in
            function.folds()?.into_iter().zip(function.fields()).enumerate()
        {
            let (fold, input) = match merged {
                Some(columns) if fold == Fold::Count => {
                    (Fold::Sum, Expr::bound(columns.start + at, &field))
                }
                Some(columns) => (fold, Expr::bound(columns.start + at, &field)),
                None => (fold, input),
            };
            let totals = ColumnVector::new(&field.data_type);
            let is_numeric = matches!(
                (&totals.values, &ColumnVector::new(&input.data_type).values),
                (Values::Words(_), Values::Words(_)) | (Values::Doubles(_), Values::Doubles(_))
            );
            if fold != Fold::Count && !is_numeric {
                return None;
            }
            all.push(Totals { fold, input, totals });
        }
        Some(all)
    }

    /// Makes room for that many groups.
    pub fn reserve(&mut self, groups: usize) {
        self.totals.nulls.resize(groups, true);
        match &mut self.totals.values {
            Values::Doubles(totals) => totals.resize(groups, 0.0),
            Values::Words(totals) => totals.resize(groups, 0),
            _ => unreachable!("`of` takes only numbers"),
        }
    }

    pub fn add(&mut self, groups: &[u32], inputs: &ColumnVector) -> SqlResult<()> {
        let ColumnVector { values, nulls: is_empty, .. } = &mut self.totals;
        let mut rows = Addends { groups, inputs, is_empty };
        let fits = match (values, &inputs.values, self.fold) {
            (Values::Words(totals), _, Fold::Count) => rows.fold(totals, |_| 1, i64::checked_add),
            (Values::Words(totals), Values::Words(all), fold) => match fold {
                Fold::Least => rows.fold(totals, |at| all[at], |a, b| Some(a.min(b))),
                Fold::Greatest => rows.fold(totals, |at| all[at], |a, b| Some(a.max(b))),
                _ => rows.fold(totals, |at| all[at], i64::checked_add),
            },
            (Values::Doubles(totals), Values::Doubles(all), fold) => {
                let keep = |old, new, is_as_good| Some(if is_as_good { old } else { new });
                let input = |at: usize| all[at];
                match fold {
                    Fold::Least => {
                        rows.fold(totals, input, |a, b| keep(a, b, compare_doubles(a, b).is_le()))
                    }
                    Fold::Greatest => {
                        rows.fold(totals, input, |a, b| keep(a, b, compare_doubles(a, b).is_ge()))
                    }
                    _ => rows.fold(totals, input, |a, b| Some(a + b)),
                }
            }
            _ => unreachable!("`of` takes only inputs of the totals' kind"),
        };
        fits.ok_or_else(|| arithmetic::overflow(Operator::Add))
    }

    /// With `counts`, the total of no rows is 0.
    pub fn finish(mut self, counts: bool) -> ColumnVector {
        if counts || !self.totals.nulls.contains(&true) {
            self.totals.nulls.clear();
        }
        self.totals
    }
}

struct Addends<'a> {
    groups: &'a [u32],
    inputs: &'a ColumnVector,
    is_empty: &'a mut [bool],
}

impl Addends<'_> {
    #[inline(never)]
    fn fold<T: Copy>(
        &mut self,
        totals: &mut [T],
        input: impl Fn(usize) -> T,
        combine: impl Fn(T, T) -> Option<T>,
    ) -> Option<()> {
        for (at, &group) in self.groups.iter().enumerate() {
            if !self.inputs.is_null(at) {
                let total = &mut totals[group as usize];
                let is_first = std::mem::take(&mut self.is_empty[group as usize]);
                *total = if is_first { input(at) } else { combine(*total, input(at))? };
            }
        }
        Some(())
    }
}

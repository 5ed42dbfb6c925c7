//! The functions of a pivot, by the value whose rows they take.
//!
//! A pivot is an aggregate with a function for each value, such as `sum(x) FILTER (WHERE month <=> 3)`.
//! Offering every row to all of them would cost rows times values. So a row's value is looked up,
//! and only its functions see the row.

use std::collections::BTreeMap;

use super::Aggregation;
use crate::libraries::sql::data::Datum;
use crate::libraries::sql::error::SqlResult;
use crate::libraries::sql::expr::{Env, Expr};

/// With fewer values, a loop down the column for each is quicker.
const LEAST_VALUES: usize = 8;

/// A function is known by its place in the aggregation.
#[derive(Default)]
pub struct Routes<'a> {
    by: Option<&'a Expr>,
    functions: BTreeMap<Datum, Vec<usize>>,
}

impl<'a> Routes<'a> {
    /// It is empty for an aggregation that is no large pivot.
    pub fn of(aggregation: &'a Aggregation) -> Routes<'a> {
        let mut routes = Routes::default();
        for (place, (function, merged)) in aggregation.functions.iter().enumerate() {
            if merged.is_none()
                && let Some((by, value)) = function.wanted_value()
                && *routes.by.get_or_insert(by) == by
            {
                routes.functions.entry(value.clone()).or_default().push(place);
            }
        }
        if routes.functions.len() < LEAST_VALUES { Routes::default() } else { routes }
    }

    pub fn all(&self) -> impl Iterator<Item = usize> {
        self.functions.values().flatten().copied()
    }

    pub fn taking(&self, row: &[Datum], env: &mut Env) -> SqlResult<&[usize]> {
        let Some(by) = self.by else { return Ok(&[]) };
        let value = by.eval(row, env)?;
        Ok(self.functions.get(&value).map_or(&[], Vec::as_slice))
    }
}

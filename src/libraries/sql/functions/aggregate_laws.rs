//! What is known about an aggregate function's buffer, and lets an operator take a shorter way.

use super::aggregates::{Aggregator, Buffer};
use crate::libraries::sql::data::{DataType, Datum, Row};
use crate::libraries::sql::expr::{Env, Expr, Kind, Operator};

/// How one number of a buffer takes in a value that is not null.
#[derive(Clone, Copy, PartialEq)]
pub enum Fold {
    Count,
    Sum,
    Least,
    Greatest,
}

impl Aggregator {
    pub fn result_type(&self) -> &DataType {
        &self.result
    }

    pub fn calls_learner(&self) -> bool {
        self.exprs().any(|expr| expr.any(&Expr::is_udf))
    }

    /// The two sides of its filter, if that is `something <=> constant` and may be skipped unnoticed.
    pub fn wanted_value(&self) -> Option<(&Expr, &Datum)> {
        let is_lookup = |it: &&Expr| it.is(Operator::NullSafeEqual) && it.is_self_contained();
        let filter = self.filter.as_ref().filter(is_lookup).filter(|_| !self.calls_learner())?;
        Some((&filter.children[0], filter.children[1].as_literal()?))
    }

    /// For each column of the buffer, a fold and what it takes from a row, if that is all there is to it.
    pub fn folds(&self) -> Option<Vec<(Fold, Expr)>> {
        let [argument] = &self.arguments[..] else { return None };
        if self.keeps_distinct_rows || self.calls_learner() {
            return None;
        }
        // A row that the filter drops counts as a null.
        let argument = match &self.filter {
            Some(filter) => {
                let branch = vec![filter.clone(), argument.clone()];
                Expr::new(Kind::Operator(Operator::Case), branch)
                    .typed(argument.data_type.clone(), true)
            }
            None => argument.clone(),
        };
        let of_argument = |fold| (fold, argument.clone());
        Some(match &*self.name {
            "count" => vec![of_argument(Fold::Count)],
            "sum" if self.result.is_numeric() => vec![of_argument(Fold::Sum)],
            "avg" | "mean" if self.result == DataType::Double && argument.is_deterministic() => {
                vec![(Fold::Sum, argument.clone().cast_to(&self.result)), of_argument(Fold::Count)]
            }
            "min" => vec![of_argument(Fold::Least)],
            "max" => vec![of_argument(Fold::Greatest)],
            _ => return None,
        })
    }

    /// Whether any stretch of `rows` may be added up in parts, with the same result to the bit. A sum
    /// may only if it can neither round nor overflow.
    pub fn may_regroup(&self, rows: &[Row], env: &mut Env) -> bool {
        const EXACT_DOUBLES: f64 = (1_u64 << 53) as f64;
        if self.keeps_distinct_rows || !self.exprs().all(Expr::is_self_contained) {
            return false;
        }
        let limit = match (self.buffer, self.sum_type()) {
            (Buffer::Count | Buffer::Bits | Buffer::First | Buffer::Last, _) => return true,
            (Buffer::Least | Buffer::Greatest, _) => return self.arguments.len() <= 2,
            (Buffer::Sum | Buffer::Average, DataType::Double) => EXACT_DOUBLES,
            (Buffer::Sum, DataType::Long) => i64::MAX as f64 / 2.0,
            (Buffer::Sum | Buffer::Average, DataType::Decimal(precision, scale)) => {
                libm::pow(10.0, (precision - scale).into()) / 2.0
            }
            _ => return false,
        };
        // Halves, quarters and so on are exact too, and cost one bit each.
        let (mut size, mut unit) = (0.0, 1.0);
        for row in rows {
            let Ok(value) = self.arguments[0].eval(row, env) else { return false };
            size += value.double().abs();
            while matches!(value, Datum::Double(it) if it % unit != 0.0) && size < limit * unit {
                unit /= 2.0;
            }
        }
        size < limit * unit
    }

    /// What each row adds, if the function is a plain `sum` or `avg` of doubles.
    pub fn addends(&self, rows: &[Row], env: &mut Env) -> Option<Vec<Option<f64>>> {
        let (fold, input) = self.folds()?.swap_remove(0);
        if fold != Fold::Sum || input.data_type != DataType::Double || !input.is_deterministic() {
            return None;
        }
        let addend =
            |row: &Row| input.eval(row, env).ok().map(|it| (!it.is_null()).then(|| it.double()));
        rows.iter().map(addend).collect()
    }

    /// The buffer of the rows with those `addends`.
    pub fn buffer_of(&self, addends: &[Option<f64>]) -> Row {
        let (mut sum, mut count) = (-0.0, 0);
        for addend in addends.iter().flatten() {
            (sum, count) = (sum + addend, count + 1);
        }
        match self.buffer {
            _ if count == 0 => Row::new(),
            Buffer::Sum => vec![Datum::Double(sum)],
            _ => vec![Datum::Double(sum), Datum::Int(count)],
        }
    }

    /// Drops from a buffer what cannot change its result. The last value stays, since even a repeat
    /// can make Spark's set grow, and so change its order.
    pub fn compact(&self, buffer: &mut Row) {
        let last = buffer.pop();
        *buffer = self.without_repeats(std::mem::take(buffer));
        buffer.extend(last);
    }
}

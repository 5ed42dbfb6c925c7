//! Aggregate functions.
//!
//! Each keeps a small **buffer** for a group: an average keeps a sum and a count. Two buffers can
//! be merged, so every partition sums its own rows first and only the buffers are shuffled. It is
//! the idea of `combineByKey`.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::hash_set::in_set_order;
use super::hyper_log_log::{HyperLogLog, longest_runs};
use super::quantiles::Summary;
use super::{Body, Function, frequent_items, moments, user_aggregates};
use crate::libraries::sql::data::{DataType, Datum, Field, Rounding, Row};
use crate::libraries::sql::error::SqlResult;
use crate::libraries::sql::expr::{Env, Expr, Kind, Operator, arithmetic};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Buffer {
    Count,
    Sum,
    Product,
    /// The bits of all values, joined as the function's name says.
    Bits,
    /// The sum and the count.
    Average,
    /// The arguments of the row whose last argument is the least.
    Least,
    Greatest,
    /// The value, and whether there is one.
    First,
    Last,
    /// What `moments` keeps for a variance, and for skewness and kurtosis.
    Moments,
    Shape,
    /// Every value, for functions that cannot do with less.
    Values,
    /// The entries of `hyper_log_log`.
    Registers,
    /// Values, or the summaries that `quantiles` has made of them.
    Quantiles,
    /// The entries of `frequent_items`.
    Frequent,
    /// What the learner's `Aggregator` keeps.
    User,
}

/// A call of an aggregate function, ready to run.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Aggregator {
    pub(super) name: String,
    pub(super) buffer: Buffer,
    /// The functions of a `Buffer::User`.
    steps: Vec<Expr>,
    pub(super) arguments: Vec<Expr>,
    pub(super) filter: Option<Expr>,
    pub(super) result: DataType,
    /// Set if the planner has not removed the duplicates for a `DISTINCT`.
    pub(super) keeps_distinct_rows: bool,
}

impl Aggregator {
    /// `call` is a `Kind::Aggregate`.
    pub fn new(call: &Expr) -> Aggregator {
        let (name, keeps_distinct_rows, filtered) = match &call.kind {
            Kind::Aggregate { function, distinct, filtered } => {
                (function.clone(), *distinct, *filtered)
            }
            _ => Default::default(),
        };
        let mut steps = call.children.clone();
        let filter = if filtered { steps.pop() } else { None };
        let (buffer, count) = match Function::taking(&name, steps.len()).map(|it| it.body) {
            Some(Body::Aggregate(buffer)) => (buffer, 0),
            _ => (Buffer::User, user_aggregates::STEPS),
        };
        let (arguments, result) = (steps.split_off(count), call.data_type.clone());
        Aggregator { name, buffer, steps, arguments, filter, result, keeps_distinct_rows }
    }

    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.steps.iter().chain(&self.arguments).chain(&self.filter)
    }

    /// The columns in which the buffer crosses a shuffle.
    pub fn fields(&self) -> Vec<Field> {
        let field = |name: &str, data_type: &DataType| Field::new(name, data_type.clone(), true);
        let arguments = self.arguments.iter().map(|it| field(&self.name, &it.data_type));
        let first = &self.steps.first().unwrap_or_else(|| &self.arguments[0]).data_type;
        match self.buffer {
            _ if self.keeps_distinct_rows => {
                vec![field("buf", &DataType::array(DataType::Struct(arguments.collect()), false))]
            }
            Buffer::Count => vec![field("count", &DataType::Long)],
            Buffer::Sum => vec![field("sum", &self.result)],
            Buffer::Product | Buffer::Bits => vec![field(&self.name, &self.result)],
            Buffer::User => vec![field("buf", first)],
            Buffer::Shape => {
                ["n", "avg", "m2", "m3", "m4"].map(|it| field(it, &DataType::Double)).into()
            }
            Buffer::Frequent => {
                vec![field("buf", &DataType::array(frequent_items::entry_type(first), false))]
            }
            Buffer::Average => {
                vec![field("sum", &self.sum_type()), field("count", &DataType::Long)]
            }
            Buffer::Least | Buffer::Greatest => arguments.collect(),
            Buffer::First | Buffer::Last => {
                vec![field(&self.name, first), field("valueSet", &DataType::Boolean)]
            }
            Buffer::Moments => ["n", "xAvg", "yAvg", "xMk", "yMk", "ck"]
                .map(|it| field(it, &DataType::Double))
                .into(),
            Buffer::Values => vec![field("buf", &DataType::array(first.clone(), false))],
            Buffer::Registers => vec![field("MS", &DataType::array(DataType::Long, false))],
            Buffer::Quantiles => vec![field("buf", &Summary::data_type(first))],
        }
    }

    /// Adds a row. A buffer starts empty, and stays so until a row counts.
    pub fn update(&self, buffer: &mut Row, row: &[Datum], env: &mut Env) -> SqlResult<()> {
        if let Some(filter) = &self.filter
            && !filter.eval(row, env)?.is_true()
        {
            return Ok(());
        }
        if self.buffer == Buffer::User {
            *buffer =
                vec![user_aggregates::reduce(&self.steps, buffer, &self.arguments, row, env)?];
            return Ok(());
        }
        let arguments = env.eval_all(&self.arguments, row)?;
        if self.keeps_distinct_rows {
            buffer.push(arguments.into_iter().collect());
            return Ok(());
        }
        self.add(buffer, arguments)
    }

    /// Adds another buffer, as `export` gave it.
    pub fn merge(&self, buffer: &mut Row, other: &[Datum], env: &mut Env) -> SqlResult<()> {
        let is_empty = match self.buffer {
            Buffer::User => {
                *buffer = vec![user_aggregates::merge(&self.steps, [buffer, other], env)?];
                return Ok(());
            }
            _ if self.is_list() => return self.combine(buffer, other[0].items().to_vec()),
            Buffer::Quantiles => other[0].items().is_empty(),
            Buffer::Count | Buffer::Average => other[other.len() - 1].int() == 0,
            _ => other[other.len() - 1].is_null(),
        };
        if is_empty { Ok(()) } else { self.combine(buffer, other.to_vec()) }
    }

    pub fn export(&self, buffer: Row) -> Row {
        match self.buffer {
            _ if self.is_list() => vec![self.without_repeats(buffer).into_iter().collect()],
            Buffer::Quantiles => vec![self.summary(&buffer).export()],
            Buffer::Count if buffer.is_empty() => vec![Datum::Int(0)],
            _ if buffer.is_empty() => vec![Datum::Null; self.fields().len()],
            _ => buffer,
        }
    }

    pub fn finish(&self, buffer: &[Datum], env: &mut Env) -> SqlResult<Datum> {
        let mut of_distinct = Row::new();
        if self.keeps_distinct_rows {
            for arguments in self.without_repeats(buffer.to_vec()) {
                self.add(&mut of_distinct, arguments.items().to_vec())?;
            }
        }
        let buffer = if self.keeps_distinct_rows { &of_distinct } else { buffer };
        Ok(match (self.buffer, buffer) {
            (Buffer::Values, _) => self.of_values(buffer.to_vec()),
            (Buffer::Registers, _) => Datum::Int(self.hyper_log_log()?.estimate(buffer.to_vec())),
            (Buffer::User, _) => user_aggregates::finish(&self.steps, buffer, env)?,
            (Buffer::Frequent, _) => frequent_items::values(buffer, &self.arguments[0].data_type),
            (Buffer::Quantiles, _) => {
                let summary = self.summary(buffer);
                self.for_each_share(|share| summary.percentile(share))
            }
            (Buffer::Count, []) => Datum::Int(0),
            (_, []) => Datum::Null,
            (Buffer::Average, [Datum::Decimal(sum), count]) => {
                let (_, scale) = self.result.digits().unwrap_or_default();
                sum.divide(count.decimal(), scale, Rounding::HalfUp)
                    .map_or(Datum::Null, Datum::Decimal)
            }
            (Buffer::Average, [sum, count]) => Datum::Double(sum.double() / count.double()),
            (Buffer::Moments, _) => moments::spread(&self.name, buffer),
            (Buffer::Shape, _) => moments::shape(&self.name, buffer),
            (_, [value, ..]) => value.clone(),
        })
    }

    fn is_list(&self) -> bool {
        self.keeps_distinct_rows
            || matches!(self.buffer, Buffer::Values | Buffer::Registers | Buffer::Frequent)
    }

    fn parameter(&self, at: usize) -> Option<Datum> {
        self.arguments.get(at).and_then(Expr::constant)
    }

    /// A share says how many of the values a percentile is to have below it.
    fn for_each_share(&self, percentile: impl Fn(f64) -> Datum) -> Datum {
        match self.parameter(1) {
            Some(Datum::List(_)) if percentile(0.0).is_null() => Datum::Null,
            Some(Datum::List(shares)) => shares.iter().map(|it| percentile(it.double())).collect(),
            share => percentile(share.map_or(0.5, |it| it.double())),
        }
    }

    fn hyper_log_log(&self) -> SqlResult<HyperLogLog> {
        HyperLogLog::new(self.parameter(1).map(|it| it.double()))
    }

    fn summary(&self, buffer: &[Datum]) -> Summary {
        Summary::of(buffer, self.parameter(2).unwrap_or_default().int().max(1))
    }

    pub(super) fn sum_type(&self) -> DataType {
        match self.arguments[0].data_type {
            DataType::Decimal(precision, scale) => DataType::bounded_decimal(precision + 10, scale),
            _ if self.buffer == Buffer::Average => DataType::Double,
            _ => self.result.clone(),
        }
    }

    /// Combines the buffer with that of a single row.
    fn add(&self, buffer: &mut Row, mut arguments: Row) -> SqlResult<()> {
        let is_skipped = match self.buffer {
            Buffer::First | Buffer::Last => {
                arguments[0].is_null() && arguments.get(1).is_some_and(Datum::is_true)
            }
            Buffer::Least | Buffer::Greatest => arguments[arguments.len() - 1].is_null(),
            Buffer::Frequent => false,
            _ if self.name == "count_if" => !arguments[0].is_true(),
            _ => arguments.iter().any(Datum::is_null),
        };
        if is_skipped {
            return Ok(());
        }
        let single = match self.buffer {
            Buffer::Count => vec![Datum::Int(1)],
            Buffer::Average if self.result.is_decimal() => {
                vec![arguments.swap_remove(0), Datum::Int(1)]
            }
            Buffer::Average => vec![Datum::Double(arguments[0].double()), Datum::Int(1)],
            Buffer::First | Buffer::Last => vec![arguments.swap_remove(0), Datum::Bool(true)],
            Buffer::Moments | Buffer::Shape => {
                *buffer = match self.buffer {
                    Buffer::Shape => moments::add_to_shape(buffer, arguments[0].double()),
                    _ => moments::add_point(buffer, &arguments),
                };
                return Ok(());
            }
            Buffer::Frequent => vec![Datum::from_iter([arguments.swap_remove(0), Datum::Int(1)])],
            Buffer::Values | Buffer::Quantiles => vec![arguments.swap_remove(0)],
            Buffer::Registers => {
                vec![self.hyper_log_log()?.entry(&arguments[0], &self.arguments[0].data_type)]
            }
            _ => arguments,
        };
        self.combine(buffer, single)
    }

    fn combine(&self, buffer: &mut Row, other: Row) -> SqlResult<()> {
        // `finish` adds the distinct rows to a buffer of the ordinary kind.
        let is_rows =
            self.keeps_distinct_rows && matches!(other.first(), Some(Datum::List(_)) | None);
        let only_grows =
            matches!(self.buffer, Buffer::Values | Buffer::Registers | Buffer::Quantiles);
        if buffer.is_empty() || is_rows || only_grows {
            buffer.extend(other);
            return Ok(());
        }
        match self.buffer {
            Buffer::Count => buffer[0] = Datum::Int(buffer[0].int() + other[0].int()),
            Buffer::Sum | Buffer::Average => {
                buffer[0] =
                    arithmetic::apply(Operator::Add, &buffer[0], &other[0], &self.sum_type())?;
                if let [_, count] = &mut buffer[..] {
                    *count = Datum::Int(count.int() + other[1].int());
                }
            }
            // Of `0.0` and `-0.0`, `min` keeps the first. At a tie `min_by` takes the last.
            Buffer::Least | Buffer::Greatest
                if buffer.len() == 1 && other.last().cmp(&buffer.last()).is_eq() => {}
            Buffer::Least if other.last() <= buffer.last() => *buffer = other,
            Buffer::Greatest if other.last() >= buffer.last() => *buffer = other,
            Buffer::Last => *buffer = other,
            Buffer::Moments => *buffer = moments::merge_points(buffer, &other),
            Buffer::Shape => *buffer = moments::merge_shapes(buffer, &other),
            Buffer::Product => buffer[0] = Datum::Double(buffer[0].double() * other[0].double()),
            Buffer::Bits => {
                let (a, b) = (buffer[0].int(), other[0].int());
                buffer[0] = Datum::Int(match &*self.name {
                    "bit_and" => a & b,
                    "bit_or" => a | b,
                    _ => a ^ b,
                });
            }
            Buffer::Frequent => {
                frequent_items::add(
                    buffer,
                    &other,
                    self.parameter(1).unwrap_or_default().int() as usize,
                );
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn without_repeats(&self, mut values: Row) -> Row {
        if self.keeps_distinct_rows || self.name == "collect_set" {
            let mut seen = FxHashSet::default();
            values.retain(|value| seen.insert(value.clone()));
        } else if self.buffer == Buffer::Registers {
            values = longest_runs(values);
        }
        values
    }

    fn of_values(&self, mut values: Row) -> Datum {
        match &*self.name {
            "collect_list" | "array_agg" => return values.into_iter().collect(),
            "collect_set" => {
                return in_set_order(values, &self.arguments[0].data_type).into_iter().collect();
            }
            _ if values.is_empty() => return Datum::Null,
            _ => values.sort(),
        }
        match &*self.name {
            "mode" => {
                let commonest = values.chunk_by(|a, b| a == b).rev().max_by_key(|run| run.len());
                commonest.map_or(Datum::Null, |run| run[0].clone())
            }
            _ => self.for_each_share(|share| {
                let place = share * (values.len() - 1) as f64;
                let (low, high) = (&values[place as usize], &values[place.ceil() as usize]);
                let between = (place.ceil() - place) * low.double() + place.fract() * high.double();
                if low == high { low.clone() } else { Datum::Double(between) }
            }),
        }
    }
}

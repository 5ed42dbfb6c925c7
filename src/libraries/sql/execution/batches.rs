//! A lazy stream of batches, from one operator to the next.
//!
//! A program must not be able to tell that rows do not go one by one. Two rules see to that.
//!
//! - **An error waits for its row.** The rows before it are passed on first, so an earlier row that
//!   fails further down wins, and a reader that stops in time never meets it.
//! - **The learner's functions are called on demand.** An operator that has any asks for
//!   `Demand::One`, and works on a single row when it is asked so itself.

use std::ops::Range;

use crate::libraries::sql::data::{BATCH_ROWS, Batch, BatchBuilder, Row, Schema};
use crate::libraries::sql::error::{SqlError, SqlResult};
use crate::libraries::sql::expr::{Env, Expr, Kind};
use crate::rdd::Demand;

type Pull = dyn FnMut(&mut Env, Demand) -> Pulled;

pub struct Batches {
    pull: Box<Pull>,
    postponed: Option<SqlError>,
    /// For `next_rows`: the current batch, and its rows that have not been used.
    current: Batch,
    unused: Range<usize>,
}

/// The batch may be empty, and may have more rows than were asked for.
pub type Pulled = Result<Option<Batch>, Box<Failure>>;

pub struct Failure {
    before: Batch,
    error: SqlError,
}

impl<E: Into<SqlError>> From<E> for Box<Failure> {
    #[cold]
    fn from(error: E) -> Box<Failure> {
        Box::new(Failure { before: Batch::default(), error: error.into() })
    }
}

/// The rows that were made before the work ended as it did.
pub fn made(before: Batch, outcome: SqlResult<()>) -> Pulled {
    match outcome {
        Ok(()) => Ok(Some(before)),
        Err(error) => Err(Box::new(Failure { before, error })),
    }
}

pub fn calls_learner<'a>(exprs: impl IntoIterator<Item = &'a Expr>) -> bool {
    exprs.into_iter().any(|expr| expr.any(&Expr::is_udf))
}

impl Batches {
    pub fn new(pull: impl FnMut(&mut Env, Demand) -> Pulled + 'static) -> Batches {
        Batches { pull: Box::new(pull), postponed: None, current: Batch::default(), unused: 0..0 }
    }

    pub fn of(batches: impl IntoIterator<Item = Batch, IntoIter: 'static>) -> Batches {
        let mut batches = batches.into_iter();
        Batches::new(move |_, _| Ok(batches.next()))
    }

    /// Those rows of `all`, in that order.
    pub fn picked(all: Batch, rows: Vec<u32>) -> Batches {
        let starts = (0..rows.len()).step_by(BATCH_ROWS);
        Batches::of(starts.map(move |at| all.take(&rows[at..rows.len().min(at + BATCH_ROWS)])))
    }

    /// For an operator that must see all its input first. `make` runs when a row is first wanted.
    pub fn deferred(make: impl FnOnce(&mut Env) -> SqlResult<Batches> + 'static) -> Batches {
        let (mut make, mut made) = (Some(make), Batches::of([]));
        Batches::new(move |env, demand| {
            if let Some(make) = make.take() {
                made = make(env)?;
            }
            Ok(made.next(env, demand)?)
        })
    }

    /// It has at least one row.
    pub fn next(&mut self, env: &mut Env, demand: Demand) -> SqlResult<Option<Batch>> {
        loop {
            if let Some(error) = self.postponed.take() {
                return Err(error);
            }
            let batch = (self.pull)(env, demand).unwrap_or_else(|failure| {
                self.postponed = Some(failure.error);
                Some(failure.before)
            });
            if batch.as_ref().is_none_or(|batch| batch.len > 0) {
                return Ok(batch);
            }
        }
    }

    /// For a reader that may use only part of a batch. It takes the rows that it uses off the range.
    pub fn next_rows(
        &mut self,
        env: &mut Env,
        demand: Demand,
    ) -> SqlResult<Option<(&Batch, &mut Range<usize>)>> {
        if self.unused.is_empty() {
            let Some(batch) = self.next(env, demand)? else { return Ok(None) };
            (self.unused, self.current) = (0..batch.len, batch);
        }
        Ok(Some((&self.current, &mut self.unused)))
    }

    pub fn map(mut self, mut f: impl FnMut(Batch) -> Batch + 'static) -> Batches {
        Batches::new(move |env, demand| Ok(self.next(env, demand)?.map(&mut f)))
    }

    /// Adds a column for each expression.
    pub fn extended(mut self, exprs: Vec<Expr>) -> Batches {
        let calls_learner = calls_learner(&exprs);
        // `rand` too must see the rows in turn, and each only once.
        let is_columnar = !calls_learner && exprs.iter().all(Expr::is_deterministic);
        Batches::new(move |env, demand| {
            let asked = if calls_learner { Demand::One } else { demand };
            let Some((batch, unused)) = self.next_rows(env, asked)? else { return Ok(None) };
            let count = if calls_learner && demand == Demand::One { 1 } else { unused.len() };
            let rows = batch.slice(unused.start..unused.start + count);
            unused.start += count;
            extend(rows, &exprs, is_columnar, env)
        })
    }

    pub fn project(self, exprs: Vec<Expr>) -> Batches {
        let count = exprs.len();
        self.extended(exprs).map(move |mut batch| batch.split_off(count))
    }

    /// Turns each row into any number of rows.
    pub fn flat_map(
        mut self,
        calls_learner: bool,
        schema: Schema,
        mut f: impl FnMut(Row, &mut Env) -> SqlResult<Vec<Row>> + 'static,
    ) -> Batches {
        Batches::new(move |env, demand| {
            let asked = if calls_learner { Demand::One } else { demand };
            let Some((batch, unused)) = self.next_rows(env, asked)? else { return Ok(None) };
            let (mut output, mut outcome) = (BatchBuilder::of(&schema), Ok(()));
            for at in unused {
                outcome =
                    f(batch.row(at), env).map(|all| all.into_iter().for_each(|it| output.push(it)));
                let is_enough = output.len >= BATCH_ROWS || calls_learner && demand == Demand::One;
                if is_enough || outcome.is_err() {
                    break;
                }
            }
            made(output.finish(), outcome)
        })
    }

    /// All rows as one batch, if there are any.
    pub fn concat(mut self, env: &mut Env) -> SqlResult<Option<Batch>> {
        let Some(mut all) = self.next(env, Demand::All)? else { return Ok(None) };
        while let Some(batch) = self.next(env, Demand::All)? {
            all.append(&batch);
        }
        Ok(Some(all))
    }

    /// `concat`, and a batch of the rows' keys. A key that is just a column is not held twice.
    pub fn concat_with_keys(self, keys: &[Expr], env: &mut Env) -> SqlResult<Option<[Batch; 2]>> {
        let position = |key: &Expr| match (&key.kind, key.children.first().map(|it| &it.kind)) {
            (Kind::Bound(at), _) | (Kind::SortOrder { .. }, Some(Kind::Bound(at))) => Some(*at),
            _ => None,
        };
        let computed = Vec::from_iter(keys.iter().filter(|key| position(key).is_none()).cloned());
        let count = computed.len();
        let Some(mut all) = self.extended(computed).concat(env)? else { return Ok(None) };
        let mut computed = all.split_off(count).columns.into_iter();
        let column =
            |key| position(key).map(|at| all.columns[at].clone()).or_else(|| computed.next());
        let keys = Batch { columns: keys.iter().filter_map(column).collect(), len: all.len };
        Ok(Some([all, keys]))
    }
}

/// A pull has a frame on the stack for each operator, so this is kept out of that frame.
#[inline(never)]
fn extend(batch: Batch, exprs: &[Expr], is_columnar: bool, env: &mut Env) -> Pulled {
    if is_columnar
        && batch.len > 1
        && let Some(columns) = exprs.iter().map(|expr| expr.eval_batch(&batch, env)).collect()
    {
        let len = batch.len;
        return Ok(Some(batch.beside(Batch { columns, len })));
    }
    let mut added = BatchBuilder::new(exprs.iter().map(|expr| &expr.data_type));
    let outcome =
        batch.rows().try_for_each(|row| env.eval_all(exprs, &row).map(|it| added.push(it)));
    made(batch.slice(0..added.len).beside(added.finish()), outcome)
}

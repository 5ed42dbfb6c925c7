//! Evaluating an expression on a whole batch: each node of the tree is one loop over its rows.
//!
//! `eval` says what an expression means, and this must agree with it. Arithmetic, comparisons and
//! the common casts have loops for their types. Any other node is given to `eval` cell by cell.
//!
//! It reports no errors, only that some row fails. Which comes first is then found row by row.

use std::cmp::Ordering;
use std::rc::Rc;

use super::{Env, Expr, Kind, Operator};
use crate::lang::value::Str;
use crate::libraries::sql::data::{Batch, ColumnVector, DataType, Datum, Values};
use crate::libraries::sql::functions::{Call, Function};

impl Expr {
    /// It must be deterministic, and call no function of the learner's.
    pub fn eval_batch(&self, batch: &Batch, env: &mut Env) -> Option<Rc<ColumnVector>> {
        use Operator::*;
        let column = match &self.kind {
            Kind::Bound(index) => return Some(Rc::clone(&batch.columns[*index])),
            Kind::Alias(_) | Kind::Spelled(_) | Kind::SortOrder { .. } => {
                return self.children[0].eval_batch(batch, env);
            }
            Kind::Literal(_) | Kind::Subquery(_) => {
                ColumnVector::repeated(&self.data_type, self.eval(&[], env).ok()?, batch.len)
            }
            Kind::Operator(operator @ (And | Or)) => self.connect(*operator == Or, batch, env)?,
            Kind::Operator(Case) => self.choose(batch, env)?,
            Kind::Operator(Coalesce) => self.coalesce(batch, env)?,
            _ if self.is(Try) || self.children.iter().any(Expr::is_lambda) => {
                self.cell_by_cell(batch, env)?
            }
            _ => {
                let mut inputs = Batch { columns: Vec::new(), len: batch.len };
                for child in &self.children {
                    inputs.columns.push(child.eval_batch(batch, env)?);
                }
                self.apply(&inputs, env)?
            }
        };
        Some(Rc::new(column))
    }

    /// The positions of the columns that it reads.
    pub fn positions(&self) -> Vec<usize> {
        let mut positions = Vec::new();
        self.visit(&mut |part| {
            if let Kind::Bound(index) = part.kind {
                positions.push(index);
            }
        });
        positions.sort_unstable();
        positions.dedup();
        positions
    }

    fn is_lambda(&self) -> bool {
        matches!(self.kind, Kind::Lambda { .. })
    }

    /// `inputs` has the values of its children.
    #[inline(never)]
    fn apply(&self, inputs: &Batch, env: &mut Env) -> Option<ColumnVector> {
        use Operator::*;
        use Values::{Doubles, Texts, Words};
        let (first, last) = match &inputs.columns[..] {
            [] => return self.cell_by_cell(inputs, env),
            all => (&*all[0], &*all[all.len() - 1]),
        };
        let (from, to) = (&first.data_type, &self.data_type);
        let (mut nulls, rows) = (first.nulls.clone(), 0..inputs.len);
        if !last.nulls.is_empty() {
            nulls = rows.clone().map(|at| first.is_null(at) || last.is_null(at)).collect();
        }
        let values = match (&self.kind, &first.values, &last.values) {
            (Kind::Function(number), ..) => return self.call_on_each(*number, inputs, env),
            (Kind::Operator(test @ (IsNull | IsNotNull)), ..) => {
                let holds = rows.map(|at| (first.is_null(at) == (*test == IsNull)).into());
                return Some(ColumnVector::of_words(to, holds.collect(), Vec::new()));
            }
            (Kind::Operator(NullSafeEqual), ..) => {
                let holds = rows.map(|at| first.compare(at, last, at).is_eq().into());
                return Some(ColumnVector::of_words(to, holds.collect(), Vec::new()));
            }
            (Kind::Operator(Not), Words(all), _) => Words(all.iter().map(|it| 1 - it).collect()),
            (Kind::Operator(operator), ..) if let Some(accepts) = comparison(*operator) => {
                let holds = |at| accepts[(first.compare(at, last, at) as i8 + 1) as usize];
                Words(rows.map(holds).collect())
            }
            (Kind::Operator(operator), Words(a), Words(b))
                if is_arithmetic(*operator) && to.is_integral() =>
            {
                Words(on_words(*operator, a, b, &nulls, to)?)
            }
            (Kind::Operator(operator), Doubles(a), Doubles(b))
                if is_arithmetic(*operator) && *to == DataType::Double =>
            {
                Doubles(on_doubles(*operator, a, b, &nulls)?)
            }
            (Kind::Cast(_), Words(all), _) if from.is_integral() && *to == DataType::Long => {
                Words(all.clone())
            }
            (Kind::Cast(_), Words(all), _) if from.is_integral() && *to == DataType::Double => {
                Doubles(all.iter().map(|it| *it as f64).collect())
            }
            (Kind::Cast(_), Words(all), _) if from.is_integral() && *to == DataType::String => {
                Texts(all.iter().map(|it| Str::of_number(*it)).collect())
            }
            _ => {
                let input = |(at, child): (usize, &Expr)| match child.kind {
                    Kind::Literal(_) => child.clone(),
                    _ => {
                        Expr::new(Kind::Bound(at), Vec::new()).typed(child.data_type.clone(), true)
                    }
                };
                let on_inputs = self.children.iter().enumerate().map(input).collect();
                return self.with_children(on_inputs).cell_by_cell(inputs, env);
            }
        };
        Some(ColumnVector { data_type: to.clone(), values, nulls })
    }

    fn call_on_each(&self, function: u16, inputs: &Batch, env: &mut Env) -> Option<ColumnVector> {
        let (function, mut values) = (Function::at(function), inputs.row(0));
        let varying = self.children.iter().enumerate().filter(|it| it.1.as_literal().is_none());
        let varying = Vec::from_iter(varying.map(|(place, _)| (place, &*inputs.columns[place])));
        let mut results = ColumnVector::new(&self.data_type);
        for at in 0..inputs.len {
            if !function.takes_nulls && inputs.has_null(at) {
                results.push(Datum::Null);
                continue;
            }
            for &(place, column) in &varying {
                values[place] = column.get(at);
            }
            results.push(function.run(&mut Call { values: &values, expr: self, env }).ok()?);
        }
        Some(results)
    }

    #[inline(never)]
    fn cell_by_cell(&self, batch: &Batch, env: &mut Env) -> Option<ColumnVector> {
        let (positions, mut row) = (self.positions(), vec![Datum::Null; batch.columns.len()]);
        let mut results = ColumnVector::new(&self.data_type);
        for at in 0..batch.len {
            for &position in &positions {
                row[position] = batch.columns[position].get(at);
            }
            results.push(self.eval(&row, env).ok()?);
        }
        Some(results)
    }

    /// On some of the rows. A branch must not see those that do not take it: it might fail on them.
    fn eval_some(&self, batch: &Batch, rows: &[u32], env: &mut Env) -> Option<Rc<ColumnVector>> {
        if rows.is_empty() {
            return Some(Rc::new(ColumnVector::new(&self.data_type)));
        }
        let mut chosen = Batch { columns: batch.columns.clone(), len: rows.len() };
        for position in self.positions().into_iter().filter(|_| rows.len() < batch.len) {
            chosen.columns[position] = Rc::new(batch.columns[position].take(rows));
        }
        self.eval_batch(&chosen, env)
    }

    /// `AND` and `OR`. A first operand that is `decisive` is the answer.
    #[inline(never)]
    fn connect(&self, decisive: bool, batch: &Batch, env: &mut Env) -> Option<ColumnVector> {
        let decides = |it: &ColumnVector, at| !it.is_null(at) && it.is_true(at) == decisive;
        let first = self.children[0].eval_batch(batch, env)?;
        let open =
            Vec::from_iter((0..batch.len as u32).filter(|at| !decides(&first, *at as usize)));
        let second = self.children[1].eval_some(batch, &open, env)?;
        let (mut truths, mut nulls) = (vec![i64::from(decisive); batch.len], Vec::new());
        for (at, row) in open.into_iter().enumerate().filter(|(at, _)| !decides(&second, *at)) {
            truths[row as usize] = i64::from(!decisive);
            if first.is_null(row as usize) || second.is_null(at) {
                nulls.resize(row as usize, false);
                nulls.push(true);
            }
        }
        Some(ColumnVector::of_words(&self.data_type, truths, nulls))
    }

    #[inline(never)]
    fn choose(&self, batch: &Batch, env: &mut Env) -> Option<ColumnVector> {
        let (mut cells, mut open) =
            (vec![Datum::Null; batch.len], Vec::from_iter(0..batch.len as u32));
        for branch in self.children.chunks(2) {
            let mut taken = std::mem::take(&mut open);
            if let [condition, _] = branch {
                let (holds, mut at) = (condition.eval_some(batch, &taken, env)?, 0..);
                let fails = |_: &mut u32| !at.next().is_some_and(|at| holds.is_true(at));
                open = taken.extract_if(.., fails).collect();
            }
            let values = branch[branch.len() - 1].eval_some(batch, &taken, env)?;
            (0..).zip(taken).for_each(|(at, row)| cells[row as usize] = values.get(at));
        }
        Some(ColumnVector::of(&self.data_type, cells))
    }

    #[inline(never)]
    fn coalesce(&self, batch: &Batch, env: &mut Env) -> Option<ColumnVector> {
        let (mut cells, mut open) =
            (vec![Datum::Null; batch.len], Vec::from_iter(0..batch.len as u32));
        for child in &self.children {
            let values = child.eval_some(batch, &open, env)?;
            (0..).zip(&open).for_each(|(at, row)| cells[*row as usize] = values.get(at));
            open.retain(|row| cells[*row as usize].is_null());
        }
        Some(ColumnVector::of(&self.data_type, cells))
    }
}

/// Its answers for less, equal and greater.
fn comparison(operator: Operator) -> Option<[i64; 3]> {
    let holds: fn(Ordering) -> bool = match operator {
        Operator::Equal => Ordering::is_eq,
        Operator::Less => Ordering::is_lt,
        Operator::LessOrEqual => Ordering::is_le,
        Operator::Greater => Ordering::is_gt,
        Operator::GreaterOrEqual => Ordering::is_ge,
        _ => return None,
    };
    Some([Ordering::Less, Ordering::Equal, Ordering::Greater].map(|it| holds(it).into()))
}

fn is_arithmetic(operator: Operator) -> bool {
    use Operator::*;
    matches!(operator, Add | Subtract | Multiply | Divide | IntegralDivide | Remainder)
}

fn on_words(
    operator: Operator,
    a: &[i64],
    b: &[i64],
    nulls: &[bool],
    result: &DataType,
) -> Option<Vec<i64>> {
    let exact = match operator {
        Operator::Add => pairwise(a, b, nulls, i64::checked_add),
        Operator::Subtract => pairwise(a, b, nulls, i64::checked_sub),
        Operator::Multiply => pairwise(a, b, nulls, i64::checked_mul),
        Operator::IntegralDivide => pairwise(a, b, nulls, i64::checked_div),
        _ => pairwise(a, b, nulls, |x, y| (y != 0).then(|| x.wrapping_rem(y))),
    }?;
    let fits = |(at, number): (usize, &i64)| result.holds(*number) || nulls.get(at) == Some(&true);
    (*result == DataType::Long || exact.iter().enumerate().all(fits)).then_some(exact)
}

fn on_doubles(operator: Operator, a: &[f64], b: &[f64], nulls: &[bool]) -> Option<Vec<f64>> {
    match operator {
        Operator::Add => pairwise(a, b, nulls, |x, y| Some(x + y)),
        Operator::Subtract => pairwise(a, b, nulls, |x, y| Some(x - y)),
        Operator::Multiply => pairwise(a, b, nulls, |x, y| Some(x * y)),
        Operator::Divide => pairwise(a, b, nulls, |x, y| (y != 0.0).then(|| x / y)),
        _ => pairwise(a, b, nulls, |x, y| (y != 0.0).then(|| x % y)),
    }
}

/// `None` if `f` fails on a row that is not null.
#[inline(never)]
fn pairwise<T: Copy + Default>(
    a: &[T],
    b: &[T],
    nulls: &[bool],
    f: impl Fn(T, T) -> Option<T>,
) -> Option<Vec<T>> {
    let mut results = vec![T::default(); a.len()];
    for at in 0..a.len().min(b.len()) {
        match f(a[at], b[at]) {
            Some(result) => results[at] = result,
            None if nulls.get(at) == Some(&true) => {}
            None => return None,
        }
    }
    Some(results)
}

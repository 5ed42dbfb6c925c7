//! Evaluating an expression on a row.
//!
//! Null means "unknown". Nearly everything gives null if an input is null, and logic has three
//! values: `false AND null` is false, since it is so whatever the unknown turns out to be.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::{CastMode, ColumnId, Expr, Kind, Operator, UdfKind, arithmetic, cast};
use crate::lang::value::Value;
use crate::lang::vm::{Interrupt, Vm};
use crate::libraries::sql::data::{DataType, Datum, Row, type_json};
use crate::libraries::sql::error::{SPARK, SqlError, SqlResult};
use crate::libraries::sql::functions::{Call, Function};

/// What an expression may need besides its row.
#[derive(Default)]
pub struct Env<'a> {
    pub vm: Option<&'a mut Vm>,
    pub task: Option<&'a mut TaskState>,
}

#[derive(Default)]
pub struct TaskState {
    pub partition: u32,
    /// The learner's functions, by their numbers.
    pub functions: FxHashMap<u32, Value>,
    /// The answers of scalar subqueries.
    pub scalars: FxHashMap<ColumnId, Datum>,
    /// What each call of `rand` or the like keeps from row to row.
    pub counters: FxHashMap<i64, i64>,
    /// The same for `uuid` and `shuffle`: the state of a `Twister`.
    pub twisters: FxHashMap<i64, Vec<Value>>,
}

impl Env<'_> {
    pub fn vm(&mut self) -> SqlResult<&mut Vm> {
        self.vm.as_deref_mut().ok_or_else(outside_task)
    }

    pub fn task(&mut self) -> SqlResult<&mut TaskState> {
        self.task.as_deref_mut().ok_or_else(outside_task)
    }

    pub fn eval_all(&mut self, exprs: &[Expr], row: &[Datum]) -> SqlResult<Row> {
        exprs.iter().map(|expr| expr.eval(row, self)).collect()
    }
}

fn outside_task() -> SqlError {
    SqlError::unsupported("This expression outside a task")
}

impl Expr {
    /// Its columns must be `Bound`.
    pub fn eval(&self, row: &[Datum], env: &mut Env) -> SqlResult<Datum> {
        match &self.kind {
            Kind::Literal(datum) => Ok(datum.clone()),
            Kind::Bound(index) => Ok(row[*index].clone()),
            Kind::Alias(_) | Kind::Spelled(_) | Kind::SortOrder { .. } => {
                self.children[0].eval(row, env)
            }
            Kind::Lambda { .. } => env.eval_all(&self.children, row).map(Datum::from_iter),
            Kind::Cast(mode) => {
                let child = &self.children[0];
                match cast::cast_in(
                    self.conf.zone,
                    child.eval(row, env)?,
                    &child.data_type,
                    &self.data_type,
                ) {
                    Err(_) if *mode == CastMode::Try => Ok(Datum::Null),
                    result => result,
                }
            }
            Kind::Operator(Operator::Try) => match self.children[0].eval(row, env) {
                Err(SqlError::Thrown { .. }) => Ok(Datum::Null),
                result => result,
            },
            Kind::Operator(operator) => self.operate(*operator, row, env),
            Kind::InSet(set) => Ok(match self.children[0].eval(row, env)? {
                Datum::Null => Datum::Null,
                value if set.binary_search(&value).is_ok() => Datum::Bool(true),
                _ if set[0].is_null() => Datum::Null,
                _ => Datum::Bool(false),
            }),
            Kind::Function(index) => {
                let (function, values) = (Function::at(*index), env.eval_all(&self.children, row)?);
                if !function.takes_nulls && values.iter().any(Datum::is_null) {
                    return Ok(Datum::Null);
                }
                function.run(&mut Call { values: &values, expr: self, env })
            }
            Kind::Udf { name, function, .. } => self.call_udf(name, *function, row, env),
            Kind::Subquery(subquery) => {
                Ok(env.task()?.scalars.get(&subquery.id).cloned().unwrap_or_default())
            }
            _ => Err(SqlError::unsupported(format!("`{}` in this place", self.heading()))),
        }
    }

    fn operate(&self, operator: Operator, row: &[Datum], env: &mut Env) -> SqlResult<Datum> {
        use Operator::*;
        let mut child = |index: usize| self.children[index].eval(row, env);
        let first = child(0)?;
        Ok(match operator {
            IsNull => Datum::Bool(first.is_null()),
            IsNotNull => Datum::Bool(!first.is_null()),
            NullSafeEqual => Datum::Bool(first == child(1)?),
            And | Or => {
                let decisive = Datum::Bool(operator == Or);
                if first == decisive {
                    return Ok(first);
                }
                let second = child(1)?;
                if second == decisive || second.is_null() { second } else { first }
            }
            Coalesce => {
                let rest = (1..self.children.len()).map(child);
                let mut values = [Ok(first)].into_iter().chain(rest);
                values.find(|it| !matches!(it, Ok(Datum::Null))).unwrap_or(Ok(Datum::Null))?
            }
            Case => {
                let (mut at, mut value) = (0, first);
                while at + 1 < self.children.len() {
                    if value.is_true() {
                        return child(at + 1);
                    }
                    at += 2;
                    value = if at < self.children.len() { child(at)? } else { Datum::Null };
                }
                value
            }
            _ if first.is_null() => Datum::Null,
            Not => Datum::Bool(!first.is_true()),
            Negate => arithmetic::negate(&first, &self.data_type)?,
            In => {
                let mut answer = Datum::Bool(false);
                for at in 1..self.children.len() {
                    match child(at)? {
                        Datum::Null => answer = Datum::Null,
                        item if item == first => return Ok(Datum::Bool(true)),
                        _ => {}
                    }
                }
                answer
            }
            _ => match (operator, child(1)?) {
                (_, Datum::Null) => Datum::Null,
                (Equal, second) => Datum::Bool(first == second),
                (Less, second) => Datum::Bool(first < second),
                (LessOrEqual, second) => Datum::Bool(first <= second),
                (Greater, second) => Datum::Bool(first > second),
                (GreaterOrEqual, second) => Datum::Bool(first >= second),
                (_, second) => arithmetic::apply(operator, &first, &second, &self.data_type)?,
            },
        })
    }

    /// The script's library has wrapped the function, so it takes and gives cells as records do.
    fn call_udf(&self, name: &str, number: u32, row: &[Datum], env: &mut Env) -> SqlResult<Datum> {
        let values = env.eval_all(&self.children, row)?;
        let cells =
            values.iter().zip(&self.children).map(|(it, expr)| it.to_value(&expr.data_type));
        // A Scala function that takes a Row or an Any does not know its type, which comes as a last cell.
        let is_plain = matches!(
            self.kind,
            Kind::Udf { kind: UdfKind::Deterministic | UdfKind::Nondeterministic, .. }
        );
        let needs_types = is_plain
            && !env.vm()?.is_python()
            && self.children.iter().any(|it| !is_own_cell(&it.data_type));
        let json = |it: &Expr| Value::from(type_json::write(&it.data_type, None));
        let cells = cells.chain(needs_types.then(|| Value::tuple(self.children.iter().map(json))));
        let function = env.task()?.functions.get(&number).cloned().unwrap_or_default();
        let vm = env.vm()?;
        let (cells, is_python) = (Value::array(cells.collect()), vm.is_python());
        // A Python function does not declare what it takes, so it is told.
        let types = self.children.iter().map(|it| Value::from(it.data_type.to_string()));
        let result = match is_python {
            true => vm.call(&function, [cells, Value::tuple(types)]),
            false => vm.call(&function, [cells]),
        };
        let cause = match result {
            Ok(result) => {
                return Ok(Datum::from_value(&result, &self.data_type).unwrap_or_default());
            }
            Err(Interrupt::Throw(cause)) if !is_python => cause,
            Err(other) => return Err(other.into()),
        };
        let inputs: Vec<_> = self.children.iter().map(|it| it.data_type.to_string()).collect();
        let text = format!(
            "User defined function (`{name}`: ({}) => {}) failed due to: {}.",
            inputs.join(", "),
            self.data_type,
            vm.diagnose(Interrupt::Throw(cause.clone())).message.lines().next().unwrap_or_default()
        );
        Err(SqlError::new(SPARK, "FAILED_EXECUTE_UDF", "39000", text).caused_by(vm, cause))
    }
}

/// Whether a script can use the cell of such a value as it is.
fn is_own_cell(data_type: &DataType) -> bool {
    data_type.is_integral()
        || data_type.is_floating()
        || matches!(data_type, DataType::String | DataType::Boolean)
}

/// Compares the values that two rows have for a list of `SortOrder`s.
pub fn compare_keys(orders: &[Expr], left: &[Datum], right: &[Datum]) -> Ordering {
    let compare = |(order, (a, b)): (&Expr, (&Datum, &Datum))| {
        let Kind::SortOrder { ascending, nulls_first } = order.kind else { return a.cmp(b) };
        let is_natural = if a.is_null() || b.is_null() { nulls_first } else { ascending };
        if is_natural { a.cmp(b) } else { b.cmp(a) }
    };
    let mut orderings = orders.iter().zip(left.iter().zip(right)).map(compare);
    orderings.find(|it| it.is_ne()).unwrap_or(Ordering::Equal)
}

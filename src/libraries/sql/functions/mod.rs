//! The built-in functions. Each is declared once, in the table of its family: its names, its
//! `signature`, and what it does. SQL finds it there, and `wrappers` writes from it the function
//! of the same name for Scala and for Python.
//!
//! A function sees the values of its arguments and never a row, so it does not depend on how rows
//! are held.

mod aggregate_functions;
pub mod aggregate_laws;
pub mod aggregates;
pub mod binary;
mod collections;
pub mod date_patterns;
mod dates;
pub mod formats;
mod frequent_items;
pub mod generators;
mod hash_set;
pub mod hashing;
mod higher_order;
mod hyper_log_log;
pub mod legacy_date_patterns;
mod maps;
mod moments;
mod numbers;
mod patterns;
mod quantiles;
mod shorthands;
pub mod signature;
mod storing;
mod strings;
pub mod timestamps;
pub mod user_aggregates;
pub mod wrappers;

use std::ops::Index;

use super::data::{DataType, Datum, Field, Zone};
use super::error::{RUNTIME, SqlError, SqlResult, UPGRADE};
use super::expr::{Env, Expr, Kind};
use aggregates::Buffer;
use signature::Signature;

/// The other name of `struct`, for SQL's `(a, b)`.
pub const TUPLE: &str = "(,)";

pub struct Function {
    /// Its name and its other names, with spaces between.
    names: &'static str,
    signature: &'static str,
    pub body: Body,
    /// Whether it is called when an argument is null. If not, the result is null.
    pub takes_nulls: bool,
    /// Whether it can answer differently for the same arguments. It is given a last, hidden
    /// argument that tells this call from others.
    pub is_volatile: bool,
    /// Has the last word on the result's type, where a signature cannot say it.
    pub refine: Option<Refine>,
    /// What a lambda is called with, given the arguments before it.
    pub variables: fn(&[Expr]) -> Vec<Field>,
    /// How Spark writes a call, if not as `name(arguments)`. It may have `{0}` for an argument, `{*}`
    /// for all, and `{name}` or `{NAME}`.
    pub heading: Option<&'static str>,
    /// Its names in Scala and Python, if they are not those of SQL. `pow>power` calls `power`.
    script_names: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub enum Body {
    /// It gives a value for each row.
    Row(Eval),
    /// It gives a list of rows for each row. Its type is the struct of their columns.
    Generator(Eval),
    Aggregate(Buffer),
    /// It depends on the place of a row in its window; see `execution/window.rs`.
    Window,
    /// It is short for this SQL, in which `_1` is the first argument.
    Sql(&'static str),
    /// The analyzer replaces it, with an operator or with something that the session knows.
    Analyzed,
}

type Eval = fn(&mut Call) -> SqlResult<Datum>;
type Refine = fn(&mut Expr) -> SqlResult<()>;

/// One call on one row. Indexing gives the arguments.
pub struct Call<'a, 'b> {
    pub values: &'a [Datum],
    pub expr: &'a Expr,
    pub env: &'a mut Env<'b>,
}

/// Overloads share a name, and the first that fits is meant.
static FAMILIES: [&[Function]; 14] = [
    binary::FUNCTIONS,
    numbers::FUNCTIONS,
    strings::FUNCTIONS,
    patterns::FUNCTIONS,
    dates::FUNCTIONS,
    timestamps::FUNCTIONS,
    collections::FUNCTIONS,
    maps::FUNCTIONS,
    higher_order::FUNCTIONS,
    formats::FUNCTIONS,
    generators::FUNCTIONS,
    aggregate_functions::FUNCTIONS,
    shorthands::FUNCTIONS,
    storing::FUNCTIONS,
];
/// A function's number is its family, its place there, and which of its names was used.
const FAMILY: u16 = 1024;
const NAMES: u16 = 8;
/// More than this in one value would take the page's memory.
const MAX_LENGTH: usize = 10_000_000;

const fn declare(names: &'static str, signature: &'static str, body: Body) -> Function {
    Function {
        names,
        signature,
        body,
        takes_nulls: false,
        is_volatile: false,
        refine: None,
        variables: |_| Vec::new(),
        heading: None,
        script_names: None,
    }
}

const fn function(names: &'static str, signature: &'static str, eval: Eval) -> Function {
    declare(names, signature, Body::Row(eval))
}

impl Function {
    pub fn at(number: u16) -> &'static Function {
        &FAMILIES[usize::from(number / FAMILY)][usize::from(number % FAMILY / NAMES)]
    }

    pub fn name(number: u16) -> &'static str {
        Function::at(number).names.split(' ').nth((number % NAMES).into()).unwrap_or_default()
    }

    /// Every name with its number.
    pub fn all() -> impl Iterator<Item = (u16, &'static str)> {
        (0..).zip(FAMILIES).flat_map(|(family, functions): (u16, _)| {
            (0..).zip(functions).flat_map(move |(place, function): (u16, _)| {
                (family * FAMILY + place * NAMES..).zip(function.names.split(' '))
            })
        })
    }

    /// The first of that name that takes that many arguments.
    pub fn taking(name: &str, count: usize) -> Option<&'static Function> {
        let named = Function::all().filter(|it| it.1.eq_ignore_ascii_case(name));
        named.map(|it| Function::at(it.0)).find(|it| it.signature().takes(count))
    }

    pub fn signature(&self) -> Signature {
        Signature::read(self.signature)
    }

    /// For one that has code of its own.
    pub fn run(&self, call: &mut Call) -> SqlResult<Datum> {
        match self.body {
            Body::Row(eval) | Body::Generator(eval) => eval(call),
            _ => Err(SqlError::unsupported(format!("`{}` in this place", call.expr.heading()))),
        }
    }

    const fn with_nulls(self) -> Function {
        Function { takes_nulls: true, ..self }
    }

    const fn volatile(self) -> Function {
        Function { is_volatile: true, ..self }
    }

    const fn refined(self, refine: Refine) -> Function {
        Function { refine: Some(refine), ..self }
    }

    const fn binding(self, variables: fn(&[Expr]) -> Vec<Field>) -> Function {
        Function { variables, ..self }
    }

    const fn headed(self, heading: &'static str) -> Function {
        Function { heading: Some(heading), ..self }
    }

    const fn in_capitals(self) -> Function {
        self.headed("{NAME}({*})")
    }

    const fn in_scripts(self, names: &'static str) -> Function {
        Function { script_names: Some(names), ..self }
    }

    /// Scripts lack it, or reach it through an overload or through code of their own.
    const fn unwrapped(self) -> Function {
        self.in_scripts("")
    }
}

impl Call<'_, '_> {
    fn type_of(&self, argument: usize) -> &DataType {
        &self.expr.children[argument].data_type
    }

    fn zone(&self) -> Zone {
        self.expr.conf.zone
    }

    /// Calls the lambda in that place. Its value holds what it has captured.
    fn apply(&mut self, lambda: usize, arguments: &[Datum]) -> SqlResult<Datum> {
        let Kind::Lambda { parameters, body } = &self.expr.children[lambda].kind else {
            return Ok(Datum::Null);
        };
        body.eval(&[&arguments[..*parameters], self.values[lambda].items()].concat(), self.env)
    }

    fn invalid(&self, condition: &str, parameter: &str, why: &str) -> SqlError {
        let name = self.expr.function_name().unwrap_or_default();
        let text =
            format!("The value of parameter(s) `{parameter}` in `{name}` is invalid: {why}.");
        SqlError::new(RUNTIME, &format!("INVALID_PARAMETER_VALUE.{condition}"), "22023", text)
    }
}

impl Index<usize> for Call<'_, '_> {
    type Output = Datum;

    fn index(&self, argument: usize) -> &Datum {
        &self.values[argument]
    }
}

fn int(number: impl TryInto<i64>) -> SqlResult<Datum> {
    Ok(number.try_into().map_or(Datum::Null, Datum::Int))
}

fn truth(holds: bool) -> SqlResult<Datum> {
    Ok(Datum::Bool(holds))
}

fn text(text: impl AsRef<str>) -> SqlResult<Datum> {
    Ok(Datum::str(text.as_ref()))
}

fn list<'a>(items: impl IntoIterator<Item = &'a Datum>) -> SqlResult<Datum> {
    Ok(items.into_iter().cloned().collect())
}

/// For the `try_` functions.
fn or_null(result: SqlResult<Datum>) -> SqlResult<Datum> {
    if matches!(result, Err(SqlError::Thrown { class, .. }) if class != UPGRADE) {
        Ok(Datum::Null)
    } else {
        result
    }
}

fn bounded(length: i64) -> SqlResult<usize> {
    let length = usize::try_from(length.max(0)).ok().filter(|length| *length <= MAX_LENGTH);
    length.ok_or_else(|| SqlError::unsupported(format!("A value longer than {MAX_LENGTH}")))
}

/// For a function that takes nulls, and gives one only for a null in its first argument.
fn null_if_first_is(call: &mut Expr) -> SqlResult<()> {
    call.nullable = call.children[0].nullable;
    Ok(())
}

//! Type coercion: the casts that the analyzer puts in unasked, and the errors where it may not.

use crate::libraries::sql::data::{DataType, Field};
use crate::libraries::sql::error::{SqlError, SqlResult};
use crate::libraries::sql::expr::Expr;

/// The type in which values of both can meet.
pub fn wider(a: &DataType, b: &DataType) -> Option<DataType> {
    use DataType::*;
    Some(match (a, b) {
        _ if a == b => a.clone(),
        (Null, other) | (other, Null) => other.clone(),
        // Text is read as the other side's kind of thing, and fails if it is none.
        (String, other) | (other, String) => match other {
            _ if other.is_integral() => Long,
            _ if other.is_numeric() => Double,
            _ if other.is_nested() || other.is_interval() => return None,
            _ => other.clone(),
        },
        (Date, other) | (other, Date) if other.is_datetime() => other.clone(),
        _ if a.is_datetime() && b.is_datetime() => Timestamp,
        (Interval(a, x), Interval(b, y)) if a.counts_months() == b.counts_months() => {
            Interval(*a.min(b), *x.max(y))
        }
        _ if a.is_integral() && b.is_integral() => {
            (if a.default_size() > b.default_size() { a } else { b }).clone()
        }
        _ if let Some(((p1, s1), (p2, s2))) = a.digits().zip(b.digits()) => {
            let (before, scale) = ((p1 - s1).max(p2 - s2), s1.max(s2));
            DataType::bounded_decimal(before + scale, scale.min(DataType::MAX_PRECISION - before))
        }
        _ if a.is_numeric() && b.is_numeric() => Double,
        _ if a.is_nested()
            && a.type_name() == b.type_name()
            && a.fields().len() == b.fields().len() =>
        {
            let part = |(x, y): (&Field, &Field)| {
                Some(Field::new(
                    &x.name,
                    wider(&x.data_type, &y.data_type)?,
                    x.nullable || y.nullable,
                ))
            };
            a.with_fields(a.fields().iter().zip(b.fields()).map(part).collect::<Option<_>>()?)
        }
        _ => return None,
    })
}

pub fn widest<'a>(types: impl IntoIterator<Item = &'a DataType>) -> Option<DataType> {
    types.into_iter().try_fold(DataType::Null, |so_far, next| wider(&so_far, next))
}

/// Whether an argument is cast to what a function wants.
pub fn converts(from: &DataType, to: &DataType) -> bool {
    match (from, to) {
        _ if from == to => true,
        (DataType::Null, _) => true,
        (DataType::String, other) | (other, DataType::String) => !other.is_nested(),
        _ if from.is_nested() => wider(from, to).is_some(),
        _ => from.is_numeric() && to.is_numeric() || from.is_datetime() && to.is_datetime(),
    }
}

impl Expr {
    /// Casts the chosen children to the widest of their types, and gives that.
    pub fn unify(&mut self, chosen: impl Fn(usize) -> bool, problem: &str) -> SqlResult<DataType> {
        let all = self.children.iter().enumerate();
        let types = Vec::from_iter(all.filter(|it| chosen(it.0)).map(|it| &it.1.data_type));
        let common =
            widest(types.iter().copied()).ok_or_else(|| self.different_types(problem, &types))?;
        (0..self.children.len())
            .filter(|at| chosen(*at))
            .for_each(|at| self.cast_child(at, &common));
        Ok(common)
    }

    pub fn cast_child(&mut self, at: usize, to: &DataType) {
        let child = std::mem::replace(&mut self.children[at], Expr::int(0));
        self.children[at] = child.cast_to(to);
    }

    /// Checks the type of this argument of `call`.
    pub fn require(
        &self,
        test: impl Fn(&DataType) -> bool,
        wanted: &str,
        call: &Expr,
    ) -> SqlResult<()> {
        let at = call.children.iter().position(|child| child == self).unwrap_or(0);
        if test(&self.data_type) { Ok(()) } else { Err(call.unexpected_input(at, wanted)) }
    }

    /// Maps cannot be compared. `whole` would compare it.
    pub(super) fn require_order(&self, whole: &Expr) -> SqlResult<()> {
        if !self.data_type.has_map() {
            return Ok(());
        }
        let text = format!("The type \"{}\" does not support ordering.", self.data_type.sql());
        Err(whole.mismatch("INVALID_ORDERING_TYPE", text))
    }

    pub(super) fn unexpected_input(&self, at: usize, wanted: &str) -> SqlError {
        let text = format!(
            "The {} parameter requires the \"{wanted}\" type, however \"{}\" has the type \"{}\".",
            ordinal(at),
            self.children[at].heading(),
            self.children[at].data_type.sql()
        );
        self.mismatch("UNEXPECTED_INPUT_TYPE", text)
    }

    pub(super) fn different_types(&self, problem: &str, types: &[&DataType]) -> SqlError {
        let types = Vec::from_iter(types.iter().map(|it| format!("\"{}\"", it.sql())));
        let text = match problem {
            "BINARY_OP_DIFF_TYPES" => format!(
                "the left and right operands of the binary operator have incompatible types ({}).",
                types.join(" and ")
            ),
            _ => format!(
                "Input to `{}` should all be the same type, but it's [{}].",
                self.function_name().unwrap_or("casewhen"),
                types.join(", ")
            ),
        };
        self.mismatch(problem, text)
    }

    pub fn mismatch(&self, problem: &str, text: String) -> SqlError {
        let text =
            format!("Cannot resolve \"{}\" due to data type mismatch: {text}", self.heading());
        SqlError::analysis(&format!("DATATYPE_MISMATCH.{problem}"), "42K09", text)
    }

    pub fn wrong_count(&self, wanted: &str) -> SqlError {
        let text = format!(
            "The `{}` requires {wanted} parameters but the actual number is {}.",
            self.function_name().unwrap_or_default(),
            self.children.len()
        );
        SqlError::analysis("WRONG_NUM_ARGS.WITHOUT_SUGGESTION", "42605", text)
    }
}

pub fn ordinal(index: usize) -> String {
    ["first", "second", "third"].get(index).map_or(format!("{}th", index + 1), |it| it.to_string())
}

//! Arithmetic as the ANSI standard wants it: an overflow is an error, not a wrapped number.

use super::Operator;
use crate::libraries::sql::data::{DataType, Datum, Decimal, Rounding};
use crate::libraries::sql::error::{ARITHMETIC, SqlError, SqlResult};

pub const ANSI_ADVICE: &str =
    "If necessary set \"spark.sql.ansi.enabled\" to \"false\" to bypass this error.";

/// The type of an operation on two decimals, each given as its precision and scale.
pub fn decimal_result(
    operator: Operator,
    left: (u8, u8),
    right: (u8, u8),
    keeps_scale: bool,
) -> DataType {
    let ((p1, s1), (p2, s2)) = (left, right);
    let (precision, scale) = match operator {
        Operator::Multiply => (p1 + p2 + 1, s1 + s2),
        Operator::Divide => {
            let scale = (s1 + p2 + 1).max(6);
            (p1 - s1 + s2 + scale, scale)
        }
        Operator::Remainder => ((p1 - s1).min(p2 - s2) + s1.max(s2), s1.max(s2)),
        _ => ((p1 - s1).max(p2 - s2) + s1.max(s2) + 1, s1.max(s2)),
    };
    if precision <= DataType::MAX_PRECISION {
        return DataType::Decimal(precision, scale);
    }
    if keeps_scale && operator != Operator::Divide {
        return DataType::bounded_decimal(precision, scale);
    }
    if keeps_scale {
        // A quotient has no exact scale, so both ends give up about as much.
        let [before, after] = [precision - scale, scale].map(|it| it.min(DataType::MAX_PRECISION));
        let excess = (before + after).saturating_sub(DataType::MAX_PRECISION);
        return DataType::Decimal(
            DataType::MAX_PRECISION,
            after - if excess > 0 { excess / 2 + 1 } else { 0 },
        );
    }
    // The digits before the point matter more, but at least six places stay.
    let room = DataType::MAX_PRECISION.saturating_sub(precision - scale);
    DataType::Decimal(DataType::MAX_PRECISION, room.max(scale.min(6)))
}

pub fn apply(operator: Operator, a: &Datum, b: &Datum, result: &DataType) -> SqlResult<Datum> {
    use Operator::*;
    let is_zero = match b {
        Datum::Decimal(number) => number.unscaled == 0,
        other => other.double() == 0.0,
    };
    if is_zero && matches!(operator, Divide | IntegralDivide | Remainder) {
        return Err(by_zero(operator));
    }
    match (a, b) {
        (&Datum::Double(x), &Datum::Double(y)) => {
            let exact = match operator {
                Add => x + y,
                Subtract => x - y,
                Multiply => x * y,
                Divide => x / y,
                _ => x % y,
            };
            Ok(Datum::Double(if *result == DataType::Float {
                (exact as f32).into()
            } else {
                exact
            }))
        }
        (&Datum::Int(x), &Datum::Int(y)) => {
            let exact = match operator {
                Add => x.checked_add(y),
                Subtract => x.checked_sub(y),
                Multiply => x.checked_mul(y),
                IntegralDivide => x.checked_div(y),
                _ => Some(x.wrapping_rem(y)),
            };
            exact.filter(|it| result.holds(*it)).map(Datum::Int).ok_or_else(|| overflow(operator))
        }
        _ => {
            let (x, y) = (a.decimal(), b.decimal());
            let (precision, scale) = result.digits().unwrap_or_default();
            let exact = match operator {
                Add => x.add(y, scale),
                Subtract => x.add(y.negate(), scale),
                Multiply => x.multiply(y, scale),
                Divide => x.divide(y, scale, Rounding::HalfUp),
                Remainder => x.remainder(y, scale),
                _ => {
                    let whole = x.divide(y, 0, Rounding::Down);
                    return integral(whole.and_then(|it| it.unscaled.try_into().ok()), result, "");
                }
            };
            match exact {
                Some(number) => fit(number, precision, scale),
                None => Err(out_of_range("The result", precision, scale)),
            }
        }
    }
}

pub fn negate(number: &Datum, data_type: &DataType) -> SqlResult<Datum> {
    match number {
        Datum::Double(number) => Ok(Datum::Double(-number)),
        Datum::Decimal(number) => Ok(Datum::Decimal(number.negate())),
        _ => integral(number.int().checked_neg(), data_type, ""),
    }
}

/// Checks a whole result against its type. `instead` is the function that would give null.
pub fn integral(number: Option<i64>, data_type: &DataType, instead: &str) -> SqlResult<Datum> {
    number.filter(|it| data_type.holds(*it)).map(Datum::Int).ok_or_else(|| too_large(instead))
}

pub fn overflow(operator: Operator) -> SqlError {
    too_large(match operator {
        Operator::Add => "try_add",
        Operator::Subtract => "try_subtract",
        Operator::Multiply => "try_multiply",
        Operator::IntegralDivide => "try_divide",
        _ => "",
    })
}

fn too_large(instead: &str) -> SqlError {
    let advice = match instead {
        "" => String::new(),
        _ => format!(" Use '{instead}' to tolerate overflow and return NULL instead."),
    };
    let text = format!("overflow.{advice} {ANSI_ADVICE}");
    SqlError::new(ARITHMETIC, "ARITHMETIC_OVERFLOW", "22003", text)
}

pub fn fit(number: Decimal, precision: u8, scale: u8) -> SqlResult<Datum> {
    let fitted = number.fit(precision, scale).map(Datum::Decimal);
    fitted.ok_or_else(|| out_of_range(&number.to_string(), precision, scale))
}

pub fn out_of_range(value: &str, precision: u8, scale: u8) -> SqlError {
    let text = format!(
        " {value} cannot be represented as Decimal({precision}, {scale}). If necessary set \
         \"spark.sql.ansi.enabled\" to \"false\" to bypass this error, and return NULL instead."
    );
    SqlError::new(ARITHMETIC, "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION", "22003", text)
}

fn by_zero(operator: Operator) -> SqlError {
    let (condition, what, instead) = match operator {
        Operator::Remainder => ("REMAINDER_BY_ZERO", "Remainder", "try_mod"),
        _ => ("DIVIDE_BY_ZERO", "Division", "try_divide"),
    };
    let text = format!(
        "{what} by zero. Use `{instead}` to tolerate divisor being 0 and return NULL instead. \
         {ANSI_ADVICE}"
    );
    SqlError::new(ARITHMETIC, condition, "22012", text)
}

//! The types of operators, such as `+`, `=` and `CASE`.

use crate::libraries::sql::data::{DataType, Decimal};
use crate::libraries::sql::error::SqlResult;
use crate::libraries::sql::expr::{CastMode, Expr, Kind, Operator, arithmetic};

/// The operator that a name stands for, with that many arguments.
pub fn named(name: &str, arguments: usize) -> Option<Operator> {
    use Operator::*;
    Some(match (name, arguments) {
        ("+", 2) => Add,
        ("-", 2) => Subtract,
        ("*", 2) => Multiply,
        ("/", 2) => Divide,
        ("div", 2) => IntegralDivide,
        ("%", 2) => Remainder,
        ("-", 1) => Negate,
        ("=", 2) => Equal,
        ("<=>", 2) => NullSafeEqual,
        ("<", 2) => Less,
        ("<=", 2) => LessOrEqual,
        (">", 2) => Greater,
        (">=", 2) => GreaterOrEqual,
        ("and", 2) => And,
        ("or", 2) => Or,
        ("not", 1) => Not,
        ("tryeval", 1) => Try,
        ("in", 1..) => In,
        ("when", 2..) => Case,
        _ => return None,
    })
}

pub fn equal(a: Expr, b: Expr) -> SqlResult<Expr> {
    typed(Operator::Equal, vec![a, b])
}

pub fn typed(operator: Operator, arguments: Vec<Expr>) -> SqlResult<Expr> {
    use Operator::*;
    let mut expr = Expr::new(Kind::Operator(operator), arguments);
    let count = expr.children.len();
    let is_value = |at: usize| at % 2 == 1 || at + 1 == count;
    let data_type = match operator {
        Add | Subtract | Multiply | Divide | IntegralDivide | Remainder => {
            numbers(operator, &mut expr)?
        }
        Negate => {
            if matches!(expr.children[0].data_type, DataType::String | DataType::Null) {
                expr.cast_child(0, &DataType::Double);
            }
            expr.children[0].require(DataType::is_numeric, "NUMERIC", &expr)?;
            expr.children[0].data_type.clone()
        }
        Coalesce | Try => expr.unify(|_| true, "DATA_DIFF_TYPES")?,
        Case => {
            (0..count).filter(|at| !is_value(*at)).try_for_each(|at| condition(&mut expr, at))?;
            expr.unify(is_value, "DATA_DIFF_TYPES")?
        }
        _ => {
            match operator {
                Not => condition(&mut expr, 0)?,
                And | Or => {
                    expr.unify(|_| true, "BINARY_OP_DIFF_TYPES")?;
                    condition(&mut expr, 0).map_err(|_| wrong_type(&expr, "BOOLEAN"))?;
                    condition(&mut expr, 1)?;
                }
                IsNull | IsNotNull => {}
                In => drop(expr.unify(|_| true, "DATA_DIFF_TYPES")?),
                _ => {
                    narrow_literals(&mut expr);
                    expr.unify(|_| true, "BINARY_OP_DIFF_TYPES")?;
                    expr.children[0].require_order(&expr)?;
                }
            }
            return Ok(Expr::predicate(operator, expr.children));
        }
    };
    let mut children = expr.children.iter().enumerate();
    let nullable = match operator {
        Divide | IntegralDivide | Remainder | Try => true,
        Coalesce => children.all(|(_, it)| it.nullable),
        Case => count.is_multiple_of(2) || children.any(|(at, it)| is_value(at) && it.nullable),
        _ => children.any(|(_, it)| it.nullable),
    };
    Ok(expr.typed(data_type, nullable))
}

fn condition(expr: &mut Expr, at: usize) -> SqlResult<()> {
    if !matches!(expr.children[at].data_type, DataType::Boolean | DataType::Null | DataType::String)
    {
        return Err(expr.unexpected_input(at, "BOOLEAN"));
    }
    expr.cast_child(at, &DataType::Boolean);
    Ok(())
}

fn numbers(operator: Operator, expr: &mut Expr) -> SqlResult<DataType> {
    narrow_literals(expr);
    let [left, right] = [0, 1].map(|at| expr.children[at].data_type.clone());
    let data_type = match left.digits().zip(right.digits()) {
        // Each side keeps its own digits, since they decide those of the result.
        Some((a, b)) if left.is_decimal() || right.is_decimal() => {
            expr.cast_child(0, &DataType::Decimal(a.0, a.1));
            expr.cast_child(1, &DataType::Decimal(b.0, b.1));
            arithmetic::decimal_result(operator, a, b, expr.any(&|it| it.conf.keeps_scale))
        }
        _ => {
            let common = expr.unify(|_| true, "BINARY_OP_DIFF_TYPES")?;
            let wanted = match operator {
                _ if common == DataType::Null => DataType::Double,
                _ if !common.is_numeric() => return Err(wrong_type(expr, "NUMERIC")),
                _ if common.is_decimal() => common,
                Operator::Divide => DataType::Double,
                Operator::IntegralDivide if common.is_floating() => {
                    return Err(wrong_type(expr, "BIGINT"));
                }
                Operator::IntegralDivide => DataType::Long,
                _ => common,
            };
            (0..2).for_each(|at| expr.cast_child(at, &wanted));
            wanted
        }
    };
    Ok(if operator == Operator::IntegralDivide { DataType::Long } else { data_type })
}

/// Beside a decimal, the literal 3 has one digit and not the ten of an `int`.
fn narrow_literals(expr: &mut Expr) {
    if !expr.children.iter().any(|child| child.data_type.is_decimal()) {
        return;
    }
    for child in expr.children.iter_mut().filter(|child| child.data_type.is_integral()) {
        if let Some(number) = child.as_literal().filter(|it| !it.is_null()) {
            let narrow = DataType::Decimal(Decimal::from(number.int()).precision(), 0);
            *child =
                Expr::new(Kind::Cast(CastMode::Implicit), vec![child.clone()]).typed(narrow, true);
        }
    }
}

fn wrong_type(expr: &Expr, wanted: &str) -> crate::libraries::sql::error::SqlError {
    let given = expr.children[0].data_type.sql();
    let text =
        format!("the binary operator requires the input type \"{wanted}\", not \"{given}\".");
    expr.mismatch("BINARY_OP_WRONG_TYPE", text)
}

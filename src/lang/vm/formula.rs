//! Functions of one step, such as `_ + _`, `(_, 1)` or `lambda pair: pair[1]`. Many that are given
//! to `map`, `reduce` and their kin are, and on plain values they need no frame.

use super::Vm;
use super::arithmetic::calculate;
use crate::lang::bytecode::{Arithmetic, Function, Op};
use crate::lang::python::bytecode::{Operator, PythonOp};
use crate::lang::python::calculate_quickly;
use crate::lang::value::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Formula {
    Argument,
    Item(u16),
    PairWithInt(i32),
    PairWithConstant(u32),
    Scala(Arithmetic),
    Python(Operator),
}

impl Formula {
    /// The arguments follow the closure, in registers 1 and 2.
    pub fn of(function: &Function) -> Option<Formula> {
        let (formula, to, rest) = match (function.parameters, &function.code[..]) {
            (2, rest @ [Op::Return { .. }, ..]) => (Formula::Argument, 1, rest),
            (2, [Op::TupleItem { to, tuple: 1, index }, rest @ ..]) => {
                (Formula::Item(*index), *to, rest)
            }
            (2, [Op::Python(PythonOp::GetItemAt { to, container: 1, index }), rest @ ..]) => {
                (Formula::Item(u16::try_from(*index).ok()?), *to, rest)
            }
            (
                2,
                [
                    Op::Move { to: key, from: 1 },
                    load,
                    Op::MakeTuple { to, first, count: 2 },
                    rest @ ..,
                ],
            ) if first == key => match *load {
                Op::LoadInt { to: at, value } if at == key + 1 => {
                    (Formula::PairWithInt(value), *to, rest)
                }
                Op::LoadConstant { to: at, constant } if at == key + 1 => {
                    (Formula::PairWithConstant(constant), *to, rest)
                }
                _ => return None,
            },
            (3, [Op::Arithmetic { operator, to, left: 1, right: 2 }, rest @ ..]) => {
                (Formula::Scala(*operator), *to, rest)
            }
            (
                3,
                [Op::Python(PythonOp::Binary { operator, to, left: 1, right: 2, .. }), rest @ ..],
            ) => (Formula::Python(*operator), *to, rest),
            _ => return None,
        };
        matches!(rest, [Op::Return { value }, ..] if *value == to).then_some(formula)
    }

    /// Many Python programs reduce with `operator.add`.
    pub fn of_native(key: &str) -> Option<Formula> {
        (key == "operator.add").then_some(Formula::Python(Operator::Add))
    }

    /// None if the function must be called after all, as for strings or a division by zero.
    /// Otherwise nothing is left in `arguments` that must be dropped.
    #[inline(always)]
    pub fn apply(self, arguments: &mut [Value], constants: &[Value]) -> Option<Value> {
        match (self, arguments) {
            (Formula::Argument, [only]) => Some(only.take()),
            (Formula::Item(index), [only]) => {
                let Value::Tuple(items) = only else { return None };
                let item = items.get(usize::from(index))?.clone();
                only.take().discard();
                Some(item)
            }
            (Formula::PairWithInt(number), [key]) => {
                Some(Value::pair(key.take(), Value::Int(number)))
            }
            (Formula::PairWithConstant(constant), [key]) => {
                Some(Value::pair(key.take(), constants[constant as usize].clone()))
            }
            (Formula::Scala(operator), [left, right]) => calculate(operator, left, right),
            (Formula::Python(operator), [left, right]) => calculate_quickly(operator, left, right),
            _ => None,
        }
    }
}

impl Vm {
    /// Whether a function does nothing but arithmetic on its arguments, as `(a, b) => a + 2 * b`.
    pub fn only_calculates(&self, function: &Value) -> bool {
        let Value::Closure(closure) = function else { return false };
        let function = &self.program.functions[closure.function as usize];
        if function.signature.as_ref().is_some_and(|it| it.native.is_some()) {
            return self.shapes[closure.function as usize].formula.is_some();
        }
        function.code.iter().all(|op| match op {
            Op::Python(op) => matches!(op, PythonOp::Binary { .. } | PythonOp::BinaryInt { .. }),
            Op::Arithmetic { .. } | Op::ArithmeticInt { .. } | Op::ArithmeticLong { .. } => true,
            _ => matches!(op, Op::Move { .. } | Op::LoadNull { .. } | Op::Return { .. }),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::script::{Project, Script};
    use crate::libraries;
    use crate::trace::Language;

    fn formulas(language: Language, source: &str) -> Vec<Formula> {
        let script = Script {
            file: "main",
            cells: &[],
            source,
            console: &[],
            echo: false,
            project: Project::NONE,
        };
        let functions = libraries::compile(language, &script).functions;
        functions.iter().filter(|it| !it.is_library()).filter_map(Formula::of).collect()
    }

    #[test]
    fn only_an_operator_on_the_two_arguments_in_their_order_is_a_formula() {
        let scala = "val xs = Seq(1, 2); xs.reduce(_ - _); xs.reduce((a, b) => b / a); xs.reduce(_ * _ + 1)";
        assert_eq!(formulas(Language::Scala, scala), [Formula::Scala(Arithmetic::Subtract)]);
        let python = "fs = [lambda a, b: a - b, lambda a, b: b / a, lambda a, b: a * b + 1]";
        assert_eq!(formulas(Language::Python, python), [Formula::Python(Operator::Subtract)]);
    }

    #[test]
    fn so_is_an_argument_or_its_item_or_a_pair_of_it_and_a_literal() {
        let scala =
            "val xs = Seq((1, 2)); xs.map(x => x); xs.map(_._2); xs.map((_, 7)); xs.map((7, _))";
        let expected = [Formula::Argument, Formula::Item(1), Formula::PairWithInt(7)];
        assert_eq!(formulas(Language::Scala, scala), expected);
        let python = "fs = [lambda x: x[2], lambda x: (x, 1), lambda x: x[-1], lambda x, y: x]";
        let found = formulas(Language::Python, python);
        assert!(matches!(found[..], [Formula::Item(2), Formula::PairWithConstant(_)]), "{found:?}");
    }
}

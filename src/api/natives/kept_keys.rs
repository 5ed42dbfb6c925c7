//! Whether a function given to `map` is sure to leave each pair's key alone.
//!
//! Spark cannot tell, which is why `map` drops the partitioner. We look only to give advice, before
//! any record exists, so this reads the bytecode and answers no when in doubt.

use std::collections::BTreeMap;

use crate::lang::bytecode::{Address, FunctionId, Op, Program, Register};
use crate::lang::value::Value;

const DEEPEST_CALL: u32 = 3;

#[derive(Clone, Copy, PartialEq)]
enum Known {
    Key,
    /// The argument, or another pair with its key.
    PairWithKey,
}

type Registers = BTreeMap<Register, Known>;

pub fn keeps_keys(program: &Program, function: &Value) -> bool {
    let Value::Closure(closure) = function else { return false };
    let arguments = Registers::from([(1, Known::PairWithKey)]);
    result_of(program, closure.function, arguments, 0) == Some(Known::PairWithKey)
}

/// What holds for the function's result on every path through it.
fn result_of(program: &Program, id: FunctionId, arguments: Registers, depth: u32) -> Option<Known> {
    let function = &program.functions[id as usize];
    if depth > DEEPEST_CALL || arguments.is_empty() || !function.handlers.is_empty() {
        return None;
    }
    // Only loops jump backwards, so every path to an op has been seen when its turn comes.
    let mut paths = BTreeMap::<Address, Registers>::from([(0, arguments)]);
    let mut result = None;
    while let Some((address, mut known)) = paths.pop_first() {
        let mut next = vec![address + 1];
        match *function.code.get(address as usize)? {
            Op::Return { value } => {
                let returned = *known.get(&value)?;
                if *result.get_or_insert(returned) != returned {
                    return None;
                }
                continue;
            }
            Op::Throw { .. } | Op::Fail { .. } => continue,
            Op::Jump { target } => next = vec![target],
            Op::JumpIf { target, .. }
            | Op::JumpUnless { target, .. }
            | Op::JumpUnlessCompare { target, .. } => next.push(target),
            Op::ArraySet { .. }
            | Op::SetCell { .. }
            | Op::SetGlobal { .. }
            | Op::SetField { .. } => {}
            op => {
                match written(program, op, &known, depth)? {
                    (to, Some(value)) => known.insert(to, value),
                    (to, None) => known.remove(&to),
                };
            }
        }
        for target in next {
            if target <= address {
                return None;
            }
            let merged = paths.entry(target).or_insert_with(|| known.clone());
            merged.retain(|register, value| known.get(register) == Some(value));
        }
    }
    result
}

/// The register that the op writes, and what is known of it then. None for a loop, or for Python.
fn written(
    program: &Program,
    op: Op,
    known: &Registers,
    depth: u32,
) -> Option<(Register, Option<Known>)> {
    let holds = |register, value| known.get(&register) == Some(&value);
    Some(match op {
        Op::Move { to, from } => (to, known.get(&from).copied()),
        Op::TupleItem { to, tuple, index } => {
            (to, (index == 0 && holds(tuple, Known::PairWithKey)).then_some(Known::Key))
        }
        Op::MakeTuple { to, first, count } => {
            (to, (count == 2 && holds(first, Known::Key)).then_some(Known::PairWithKey))
        }
        Op::Call { to, first, function } => {
            let count = program.functions[function as usize].parameters;
            let arguments = known.range(first..first + count).map(|(at, it)| (at - first, *it));
            (to, result_of(program, function, arguments.collect(), depth + 1))
        }
        Op::LoadUnit { to, .. }
        | Op::LoadNull { to, .. }
        | Op::LoadBool { to, .. }
        | Op::LoadInt { to, .. }
        | Op::LoadConstant { to, .. }
        | Op::Arithmetic { to, .. }
        | Op::ArithmeticInt { to, .. }
        | Op::ArithmeticLong { to, .. }
        | Op::Compare { to, .. }
        | Op::Negate { to, .. }
        | Op::Not { to, .. }
        | Op::Convert { to, .. }
        | Op::Concat { to, .. }
        | Op::MakeArray { to, .. }
        | Op::ArrayGet { to, .. }
        | Op::ArrayLength { to, .. }
        | Op::MakeClosure { to, .. }
        | Op::GetCapture { to, .. }
        | Op::MakeCell { to, .. }
        | Op::GetCell { to, .. }
        | Op::GetGlobal { to, .. }
        | Op::GetModule { to, .. }
        | Op::New { to, .. }
        | Op::GetField { to, .. }
        | Op::IsInstance { to, .. }
        | Op::CallNative { to, .. }
        | Op::Invoke { to, .. }
        | Op::Apply { to, .. } => (to, None),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use crate::cluster::run_for_tests;
    use crate::trace::{Event, Hint, RunSpec};

    fn is_hinted(function: &str) -> bool {
        let source = format!(
            "def double(p: (Int, Int)) = (p._1, p._2 * 2)
             sc.parallelize(Seq(1 -> 2)).reduceByKey(_ + _).map({function}).reduceByKey(_ + _)"
        );
        let steps = run_for_tests(RunSpec { source, ..RunSpec::default() });
        assert_eq!(steps.last().unwrap().event, Event::ApplicationEnded { error: None });
        let mut said = steps.iter().filter_map(|step| match step.event {
            Event::Hint { hint: Hint::MapDropsPartitioner, .. } => Some(true),
            Event::PartitionerDropped { .. } => Some(false),
            _ => None,
        });
        let is_advice =
            said.next().expect("either way it is a step, so the later ones keep their numbers");
        assert_eq!(said.next(), None);
        is_advice
    }

    #[test]
    fn a_map_that_keeps_its_keys_gets_the_hint() {
        let functions = ["{ case (k, v) => (k, if (v > 1) v else 0) }", "p => p._1 -> 1", "double"];
        assert_eq!(functions.map(is_hinted), [true; 3]);
    }

    #[test]
    fn a_map_that_may_change_them_gets_none() {
        let functions = ["_.swap", "p => (p._1 / 2, p._2)", "p => if (p._2 > 1) p else (0, p._2)"];
        assert_eq!(functions.map(is_hinted), [false; 3]);
    }
}

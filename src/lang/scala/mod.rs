//! Scala: source text in, bytecode out, and the standard library that the bytecode calls.

pub mod library;
pub mod syntax;

use super::bytecode::{Function, Op, Program};
use super::diagnostic::Diagnostic;
use super::vm::Natives;

pub struct Script<'a> {
    pub source: &'a str,
    pub console: &'a [String],
    pub echo: bool,
}

pub struct Library<'a> {
    pub sources: Vec<(&'static str, &'static str)>,
    pub natives: &'a Natives,
    pub script_imports: &'static [&'static str],
}

pub fn compile(_: &Script, _: &Library) -> Program {
    let main = Function { code: vec![Op::Fail { failure: 0 }], ..Function::default() };
    let failures = vec![Diagnostic::new("Scala cannot be compiled yet", None)];
    Program { functions: vec![main], failures, entries: vec![0], ..Program::default() }
}

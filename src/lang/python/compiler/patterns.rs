//! `match`. Each pattern adds the jumps that are taken when its subject does not fit.

use ruff_python_ast::{Identifier, Pattern, Singleton, StmtMatch};

use super::Compiler;
use crate::lang::bytecode::{Address, Constant, Op, Register};
use crate::lang::python::bytecode::{PythonOp, Relation};

impl<'a> Compiler<'a> {
    pub(super) fn match_statement(&mut self, statement: &'a StmtMatch) {
        let (subject, mut ends) = (self.value(&statement.subject), Vec::new());
        for case in &statement.cases {
            let (certain, mut misses) = (self.body.assigned.len(), Vec::new());
            self.pattern(&case.pattern, subject, &mut misses);
            misses.extend(case.guard.as_deref().map(|guard| self.unless(guard)));
            self.statements(&case.body);
            self.body.assigned.truncate(certain);
            ends.push(self.jump());
            misses.into_iter().for_each(|miss| self.land(miss));
        }
        ends.into_iter().for_each(|end| self.land(end));
    }

    fn pattern(&mut self, pattern: &'a Pattern, subject: Register, misses: &mut Vec<Address>) {
        let top = self.body.top;
        self.locate(pattern);
        match pattern {
            Pattern::MatchValue(it) => {
                let wanted = self.value(&it.value);
                misses.push(self.unless_related(Relation::Equal, subject, wanted));
            }
            Pattern::MatchSingleton(it) => {
                let wanted = self.push_with(|to| match it.value {
                    Singleton::None => Op::LoadNull { to },
                    truth => Op::LoadBool { to, value: truth == Singleton::True },
                });
                misses.push(self.unless_related(Relation::Is, subject, wanted));
            }
            Pattern::MatchStar(it) => self.capture(it.name.as_ref(), subject),
            Pattern::MatchAs(it) => {
                it.pattern.iter().for_each(|inner| self.pattern(inner, subject, misses));
                self.capture(it.name.as_ref(), subject);
            }
            Pattern::MatchOr(it) => {
                let mut hits = Vec::new();
                for alternative in &it.patterns {
                    let mut own_misses = Vec::new();
                    self.pattern(alternative, subject, &mut own_misses);
                    hits.push(self.jump());
                    own_misses.into_iter().for_each(|miss| self.land(miss));
                }
                misses.push(self.jump());
                hits.into_iter().for_each(|hit| self.land(hit));
            }
            Pattern::MatchSequence(it) => {
                let star = it.patterns.iter().position(Pattern::is_match_star);
                self.begin_parts("_sequence_parts", subject);
                self.push_constant(Constant::Long(it.patterns.len() as i64));
                self.push_constant(Constant::Long(star.map_or(-1, |at| at as i64)));
                self.parts(top, it.patterns.iter(), misses);
            }
            Pattern::MatchMapping(it) => {
                self.begin_parts("_mapping_parts", subject);
                it.keys.iter().for_each(|key| _ = self.value(key));
                self.parts(top, it.patterns.iter(), misses);
                let to = self.push();
                self.python(PythonOp::GetItemAt { to, container: top, index: -1 });
                self.capture(it.rest.as_ref(), to);
            }
            Pattern::MatchClass(it) => {
                let (positional, named) = (&it.arguments.patterns, &it.arguments.keywords);
                self.begin_parts("_class_parts", subject);
                self.value(&it.cls);
                self.push_constant(Constant::Long(positional.len() as i64));
                named.iter().for_each(|it| _ = self.push_string(&it.attr));
                self.parts(
                    top,
                    positional.iter().chain(named.iter().map(|it| &it.pattern)),
                    misses,
                );
            }
        }
        self.body.top = top;
    }

    fn capture(&mut self, name: Option<&'a Identifier>, value: Register) {
        name.into_iter().for_each(|name| self.bind(name, value));
    }

    fn unless_related(&mut self, relation: Relation, left: Register, right: Register) -> Address {
        self.python(PythonOp::Relate { relation, to: right, left, right });
        self.python(PythonOp::Branch { when: false, condition: right, target: 0 })
    }

    /// Starts a call of a function in `_builtins/patterns.py`.
    fn begin_parts(&mut self, function: &str, subject: Register) {
        self.push_builtin(function);
        self.push_copy(subject);
    }

    /// The call gives a part for each inner pattern, or `None`.
    fn parts(
        &mut self,
        call: Register,
        inner: impl Iterator<Item = &'a Pattern>,
        misses: &mut Vec<Address>,
    ) {
        let container = self.call_from(call);
        let none = self.push_none();
        misses.push(self.unless_related(Relation::IsNot, container, none));
        for (pattern, index) in inner.zip(0..) {
            self.python(PythonOp::GetItemAt { to: none, container, index });
            self.pattern(pattern, none, misses);
        }
    }
}

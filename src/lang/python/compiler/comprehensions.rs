//! Comprehensions and `yield`. A comprehension is a function of its first iterator, called at once.

use ruff_python_ast::{Comprehension, Expr};

use super::Compiler;
use super::functions::Definition;
use super::scope::Scope;
use crate::lang::bytecode::{Op, Register};
use crate::lang::python::bytecode::PythonOp;

impl<'a> Compiler<'a> {
    pub(super) fn comprehension(
        &mut self,
        whole: &'a Expr,
        loops: &'a [Comprehension],
        results: &[&'a Expr],
    ) -> Register {
        let mut scope = Scope::of_comprehension(loops, results);
        scope.is_generator = whole.is_generator_expr();
        let name = match whole {
            Expr::ListComp(_) => "<listcomp>",
            Expr::SetComp(_) => "<setcomp>",
            Expr::DictComp(_) => "<dictcomp>",
            _ => "<genexpr>",
        };
        let first = self.closure(Definition::implicit(name, scope), |this| {
            let top = this.body.top;
            let container = match whole {
                Expr::ListComp(_) => this.push_with(|to| Op::MakeArray { to, first: to, count: 0 }),
                Expr::SetComp(_) => this.intrinsic("newSet", top),
                Expr::DictComp(_) => this.intrinsic("newDict", top),
                _ => this.push_none(),
            };
            this.nested_loops(1, loops, &|this| {
                let registers: Vec<_> = results.iter().map(|result| this.operand(result)).collect();
                match registers[..] {
                    [key, value] => _ = this.python(PythonOp::SetItem { container, key, value }),
                    [value, ..] if this.body.is_generator => _ = this.pause(value),
                    _ => _ = this.python(PythonOp::Add { container, value: registers[0] }),
                }
            });
            this.leave(container);
        });
        self.iterator(&loops[0].iter);
        self.locate(whole);
        self.call_from(first)
    }

    fn nested_loops(
        &mut self,
        iterator: Register,
        loops: &'a [Comprehension],
        innermost: &dyn Fn(&mut Self),
    ) {
        self.each(iterator, &loops[0].target, &[], |this| {
            let skips: Vec<_> = loops[0].ifs.iter().map(|test| this.unless(test)).collect();
            match loops.get(1) {
                Some(inner) => {
                    let iterator = this.iterator(&inner.iter);
                    this.nested_loops(iterator, &loops[1..], innermost);
                }
                None => innermost(this),
            }
            skips.into_iter().for_each(|skip| this.land(skip));
        });
    }

    /// Yields `value`, and pushes what is sent back.
    pub(super) fn pause(&mut self, value: Register) -> Register {
        let to = self.push_with(|sent| Op::Python(PythonOp::Yield { value, sent }));
        self.python(PythonOp::Resumed { to });
        to
    }

    pub(super) fn yield_from(&mut self, iterable: &'a Expr) -> Register {
        let iterator = self.iterator(iterable);
        let start = self.here();
        let item =
            self.push_with(|to| Op::Python(PythonOp::Advance { to, iterator, variable: to }));
        let done = self.python(PythonOp::Take { to: item, from: item, otherwise: 0 });
        let pause = self.here();
        let sent = self.pause(item);
        if self.body.is_script() {
            // What is sent or thrown in is meant for the inner generator.
            let (thrown, end) = (self.push_none(), self.jump());
            self.catch(pause, end, thrown);
            self.emit(Op::LoadNull { to: sent });
            self.land(end);
            self.emit(Op::Move { to: item, from: iterator });
            self.intrinsic("send", item);
        }
        self.emit(Op::Loop { target: start });
        self.land(done);
        self.body.top = item;
        self.intrinsic("returned", iterator)
    }
}

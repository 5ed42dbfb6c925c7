//! Statements. Each leaves the register stack as it found it.

use ruff_python_ast::{Expr, ExprCall, Stmt, StmtAssert, StmtRaise};

use super::Compiler;
use super::control::Exit;
use crate::lang::python::bytecode::PythonOp;

impl<'a> Compiler<'a> {
    pub(super) fn statements(&mut self, statements: &'a [Stmt]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    /// Statements that may not run, so that what they assign is not certain afterwards.
    pub(super) fn block(&mut self, statements: &'a [Stmt]) {
        let certain = self.body.assigned.len();
        self.statements(statements);
        self.body.assigned.truncate(certain);
    }

    pub(super) fn statement(&mut self, statement: &'a Stmt) {
        let top = self.body.top;
        self.locate(statement);
        match statement {
            Stmt::Expr(it) if let Some(call) = plain_call_of_input(&it.value) => {
                let first = self.push_builtin("_call_and_discard");
                self.value(&call.func);
                call.arguments.args.iter().for_each(|argument| _ = self.value(argument));
                self.locate(statement);
                self.call_from(first);
            }
            Stmt::Expr(it) if self.body.echoes => {
                let first = self.push_builtin(if self.recipe.cells.is_empty() {
                    "_echo"
                } else {
                    "_echo_and_keep"
                });
                self.value(&it.value);
                self.locate(statement);
                self.call_from(first);
            }
            Stmt::Expr(it) if it.value.is_literal_expr() || it.value.is_ellipsis_literal_expr() => {
            }
            Stmt::Expr(it) => _ = self.value(&it.value),
            Stmt::Assign(it) => self.assignment(it),
            Stmt::AugAssign(it) => self.augmented_assignment(it),
            Stmt::AnnAssign(it) => {
                if let Some(source) = &it.value {
                    let value = self.operand(source);
                    self.assign_named(&it.target, source, value);
                }
            }
            Stmt::Delete(it) => it.targets.iter().for_each(|target| self.delete(target)),
            Stmt::FunctionDef(it) => {
                let function = self.function_definition(it);
                self.bind(&it.name, function);
            }
            Stmt::ClassDef(it) => {
                let class = self.class_definition(it);
                self.bind(&it.name, class);
            }
            Stmt::Import(it) => self.import(it),
            Stmt::ImportFrom(it) => self.import_from(it),
            Stmt::If(it) => self.if_statement(it),
            Stmt::While(it) => self.while_loop(it),
            Stmt::For(it) if !it.is_async => self.for_loop(it),
            Stmt::Try(it) if !it.is_star => self.try_statement(it),
            Stmt::With(it) if !it.is_async => self.with_statement(&it.items, &it.body),
            Stmt::Return(_) if !self.body.is_function => {
                self.reject(statement, "SyntaxError: 'return' outside function");
            }
            Stmt::Return(it) => {
                let value = self.value_or_none(it.value.as_deref());
                self.exit(Exit::Return(value));
            }
            Stmt::Break(_) | Stmt::Continue(_) if !self.is_in_loop() => {
                self.reject(statement, "SyntaxError: 'break' or 'continue' outside loop");
            }
            Stmt::Break(_) => self.exit(Exit::Break),
            Stmt::Continue(_) => self.exit(Exit::Continue),
            Stmt::Raise(it) => self.raise(it),
            Stmt::Assert(it) => self.assertion(it),
            Stmt::Pass(_) | Stmt::Global(_) | Stmt::Nonlocal(_) | Stmt::TypeAlias(_) => {}
            Stmt::Match(it) => self.match_statement(it),
            Stmt::Try(_) => self.unsupported(statement, "except*"),
            Stmt::For(_) | Stmt::With(_) => self.unsupported(statement, "async"),
            Stmt::IpyEscapeCommand(_) => self.unsupported(statement, "A notebook's magic command"),
        }
        self.body.top = top;
    }

    pub(super) fn value_or_none(&mut self, expression: Option<&'a Expr>) -> u16 {
        match expression {
            Some(expression) => self.value(expression),
            None => self.push_none(),
        }
    }

    fn raise(&mut self, raise: &'a StmtRaise) {
        let first = match (&raise.exc, self.body.handling.last().copied()) {
            (Some(exception), _) => self.value(exception),
            (None, Some(handled)) => self.push_copy(handled),
            (None, None) => {
                let first = self.push_builtin("_active_exception");
                self.call_from(first)
            }
        };
        if let Some(cause) = &raise.cause {
            self.value(cause);
        }
        self.locate(raise);
        self.intrinsic("raise", first);
    }

    fn assertion(&mut self, assertion: &'a StmtAssert) {
        let condition = self.operand(&assertion.test);
        let holds = self.python(PythonOp::Branch { when: true, condition, target: 0 });
        let first = self.push_builtin("AssertionError");
        assertion.msg.iter().for_each(|message| _ = self.value(message));
        self.call_from(first);
        self.intrinsic("raise", first);
        self.land(holds);
    }
}

fn plain_call_of_input(expression: &Expr) -> Option<&ExprCall> {
    let call = expression.as_call_expr()?;
    let is_plain = call.arguments.keywords.is_empty()
        && !call.arguments.args.iter().any(Expr::is_starred_expr);
    (is_plain && call.func.as_name_expr()?.id == "input").then_some(call)
}

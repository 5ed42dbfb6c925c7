//! Scopes: which names a function binds, and which of them the functions inside it capture.

use std::collections::BTreeSet;

use ruff_python_ast::visitor::{Visitor, walk_except_handler, walk_expr, walk_pattern, walk_stmt};
use ruff_python_ast::{Comprehension, ExceptHandler, Expr, ExprContext, Parameters, Pattern, Stmt};

#[derive(Default)]
pub struct Scope<'a> {
    pub bound: BTreeSet<&'a str>,
    /// What the scopes inside this one take from outside themselves.
    pub captured: BTreeSet<&'a str>,
    pub is_generator: bool,
    used: BTreeSet<&'a str>,
    globals: BTreeSet<&'a str>,
    nonlocals: BTreeSet<&'a str>,
    /// The targets of `:=`, which a comprehension binds in the scope around it.
    named: BTreeSet<&'a str>,
    pub is_class: bool,
}

impl<'a> Scope<'a> {
    pub fn of_function(parameters: Option<&'a Parameters>, visit: impl FnOnce(&mut Self)) -> Self {
        let mut scope = Scope::default();
        scope.bound.extend(parameters.into_iter().flatten().map(|it| it.name().as_str()));
        visit(&mut scope);
        scope.bound.retain(|name| !scope.globals.contains(name) && !scope.nonlocals.contains(name));
        scope
    }

    pub fn of_class(body: &'a [Stmt]) -> Self {
        Scope { is_class: true, ..Scope::of_function(None, |scope| scope.visit_body(body)) }
    }

    /// The first iterable belongs to the scope around it.
    pub fn of_comprehension(loops: &'a [Comprehension], results: &[&'a Expr]) -> Self {
        Scope::of_function(None, |scope| {
            let iterables = loops.iter().skip(1).map(|it| &it.iter);
            let parts = loops.iter().flat_map(|it| it.ifs.iter().chain([&it.target]));
            parts
                .chain(iterables)
                .chain(results.iter().copied())
                .for_each(|it| scope.visit_expr(it));
            scope.nonlocals.clone_from(&scope.named);
        })
    }

    /// The names that it looks for in the functions around it.
    pub fn free(&self) -> BTreeSet<&'a str> {
        let own = self.used.iter().chain(&self.nonlocals).filter(|it| !self.bound.contains(*it));
        // Methods do not see the names of their class's body.
        let is_hidden = |name: &str| {
            if self.is_class { name == "__class__" } else { self.bound.contains(name) }
        };
        let inner = self.captured.iter().filter(|name| !is_hidden(name));
        own.chain(inner).filter(|name| !self.globals.contains(*name)).copied().collect()
    }

    fn visit_defaults(&mut self, parameters: Option<&'a Parameters>) {
        parameters
            .into_iter()
            .flatten()
            .filter_map(|it| it.default())
            .for_each(|it| self.visit_expr(it));
    }
}

/// A comprehension's loops, and the expressions that make its items.
pub fn comprehension_parts(expression: &Expr) -> Option<(&[Comprehension], Vec<&Expr>)> {
    Some(match expression {
        Expr::ListComp(it) => (&it.generators, vec![&*it.elt]),
        Expr::SetComp(it) => (&it.generators, vec![&*it.elt]),
        Expr::Generator(it) => (&it.generators, vec![&*it.elt]),
        Expr::DictComp(it) => (&it.generators, vec![it.key.as_deref()?, &*it.value]),
        _ => return None,
    })
}

impl<'a> Visitor<'a> for Scope<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(it) => {
                self.bound.insert(&it.name);
                it.decorator_list.iter().for_each(|it| self.visit_expr(&it.expression));
                self.visit_defaults(Some(&it.parameters));
                let inner =
                    Scope::of_function(Some(&it.parameters), |scope| scope.visit_body(&it.body));
                self.captured.extend(inner.free());
            }
            Stmt::ClassDef(it) => {
                self.bound.insert(&it.name);
                it.decorator_list.iter().for_each(|it| self.visit_expr(&it.expression));
                it.arguments.iter().for_each(|arguments| self.visit_arguments(arguments));
                self.captured.extend(Scope::of_class(&it.body).free());
            }
            Stmt::Global(it) => self.globals.extend(it.names.iter().map(|name| name.as_str())),
            Stmt::Nonlocal(it) => self.nonlocals.extend(it.names.iter().map(|name| name.as_str())),
            _ => walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Name(it) if it.ctx != ExprContext::Load => _ = self.bound.insert(&it.id),
            Expr::Name(it) if it.id == "super" => self.used.extend(["super", "__class__"]),
            Expr::Name(it) => _ = self.used.insert(&it.id),
            Expr::Lambda(it) => {
                self.visit_defaults(it.parameters.as_deref());
                let inner = Scope::of_function(it.parameters.as_deref(), |scope| {
                    scope.visit_expr(&it.body)
                });
                self.captured.extend(inner.free());
            }
            _ if let Some((loops, results)) = comprehension_parts(expression) => {
                self.visit_expr(&loops[0].iter);
                let inner = Scope::of_comprehension(loops, &results);
                self.captured.extend(inner.free());
                self.bound.extend(&inner.named);
                self.named.extend(inner.named);
            }
            _ => {
                self.is_generator |= matches!(expression, Expr::Yield(_) | Expr::YieldFrom(_));
                let target = expression.as_named_expr().and_then(|it| it.target.as_name_expr());
                self.named.extend(target.map(|name| name.id.as_str()));
                walk_expr(self, expression);
            }
        }
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        let name = match pattern {
            Pattern::MatchAs(it) => it.name.as_ref(),
            Pattern::MatchStar(it) => it.name.as_ref(),
            Pattern::MatchMapping(it) => it.rest.as_ref(),
            _ => None,
        };
        self.bound.extend(name.map(|name| name.as_str()));
        walk_pattern(self, pattern);
    }

    fn visit_annotation(&mut self, _: &'a Expr) {}

    fn visit_alias(&mut self, alias: &'a ruff_python_ast::Alias) {
        self.bound.extend(alias.asname.as_ref().unwrap_or(&alias.name).split('.').next());
    }

    fn visit_except_handler(&mut self, handler: &'a ExceptHandler) {
        let ExceptHandler::ExceptHandler(clause) = handler;
        self.bound.extend(clause.name.as_ref().map(|name| name.as_str()));
        walk_except_handler(self, handler);
    }
}

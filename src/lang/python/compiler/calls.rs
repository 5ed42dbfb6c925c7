//! Calls, and the literals whose items may be spread with `*` like arguments.

use ruff_python_ast::{DictItem, Expr, ExprCall};

use super::Compiler;
use crate::lang::bytecode::{Op, Register};
use crate::lang::python::bytecode::PythonOp;

/// More items than this are added one at a time, and so take no registers.
const MAX_ITEMS_AT_ONCE: usize = 64;

impl<'a> Compiler<'a> {
    pub(super) fn call(&mut self, call: &'a ExprCall) -> Register {
        let (arguments, keywords) = (&call.arguments.args, &call.arguments.keywords);
        let is_spread = !fit_in_registers(arguments) || keywords.iter().any(|it| it.arg.is_none());
        let method = call.func.as_attribute_expr();
        let direct = method.filter(|_| !is_spread && keywords.is_empty());
        let first = match direct {
            Some(method) => {
                let first = self.push();
                self.value(&method.value);
                first
            }
            None => self.value(&call.func),
        };
        if is_spread {
            self.list(arguments);
            let keywords = keywords.iter().map(|it| (it.arg.as_deref().map(Key::Name), &it.value));
            self.dict_of(keywords);
        } else {
            arguments
                .iter()
                .chain(keywords.iter().map(|it| &it.value))
                .for_each(|it| _ = self.value(it));
            self.super_arguments(call);
        }
        // In a chain over several lines, a call belongs to the line of its method's name.
        match method {
            Some(method) => self.locate(&method.attr),
            None => self.locate(&*call.func),
        }
        let count = self.body.top - first;
        let op = match direct {
            _ if is_spread => PythonOp::CallSpread { first },
            Some(method) => {
                PythonOp::CallMethod { first, count, name: self.attribute_name(&method.attr) }
            }
            None if keywords.is_empty() => PythonOp::Call { first, count },
            None => {
                let names = self.body.top;
                keywords.iter().flat_map(|it| &it.arg).for_each(|name| _ = self.push_string(name));
                self.fold(names, |count| Op::MakeTuple { to: names, first: names, count });
                PythonOp::CallWithKeywords { first, count }
            }
        };
        self.fold(first, |_| Op::Python(op))
    }

    /// `super()` is short for `super(__class__, self)`.
    fn super_arguments(&mut self, call: &'a ExprCall) {
        let is_bare = call.arguments.is_empty()
            && call.func.as_name_expr().is_some_and(|it| it.id == "super");
        if let Some(receiver) = self.body.receiver.filter(|_| is_bare) {
            self.push_name("__class__", &*call.func);
            self.push_name(receiver, &*call.func);
        }
    }

    pub(super) fn tuple(&mut self, items: &'a [Expr]) -> Register {
        if !fit_in_registers(items) {
            let list = self.list(items);
            return self.intrinsic("toTuple", list);
        }
        let first = self.body.top;
        items.iter().for_each(|item| _ = self.value(item));
        self.fold(first, |count| Op::MakeTuple { to: first, first, count })
    }

    pub(super) fn list(&mut self, items: &'a [Expr]) -> Register {
        let first = self.body.top;
        let (at_once, singly) =
            items.split_at(if fit_in_registers(items) { items.len() } else { 0 });
        at_once.iter().for_each(|item| _ = self.value(item));
        self.fold(first, |count| Op::MakeArray { to: first, first, count });
        self.add_all(first, singly)
    }

    pub(super) fn set(&mut self, items: &'a [Expr]) -> Register {
        let set = self.intrinsic("newSet", self.body.top);
        if items.len() < 3 || !items.iter().all(Expr::is_literal_expr) {
            return self.add_all(set, items);
        }
        // CPython copies such a set from a constant one, and that decides its order.
        let constant = self.intrinsic("newSet", set + 1);
        self.add_all(constant, items);
        self.intrinsic("extend", set)
    }

    fn add_all(&mut self, container: Register, items: &'a [Expr]) -> Register {
        for item in items {
            if let Expr::Starred(starred) = item {
                self.value(&starred.value);
                self.intrinsic("extend", container);
            } else {
                let value = self.operand(item);
                self.python(PythonOp::Add { container, value });
                self.body.top = container + 1;
            }
        }
        container
    }

    pub(super) fn dict(&mut self, items: &'a [DictItem]) -> Register {
        self.dict_of(items.iter().map(|item| (item.key.as_ref().map(Key::Value), &item.value)))
    }

    /// An item without a key is a `**mapping`.
    fn dict_of(&mut self, items: impl Iterator<Item = (Option<Key<'a>>, &'a Expr)>) -> Register {
        let container = self.intrinsic("newDict", self.body.top);
        for (key, value) in items {
            let key = key.map(|key| match key {
                Key::Name(name) => self.push_string(name),
                Key::Value(expression) => self.value(expression),
            });
            let value = self.value(value);
            match key {
                Some(key) => _ = self.python(PythonOp::SetItem { container, key, value }),
                None => _ = self.intrinsic("extend", container),
            }
            self.body.top = container + 1;
        }
        container
    }
}

enum Key<'a> {
    Name(&'a str),
    Value(&'a Expr),
}

fn fit_in_registers(items: &[Expr]) -> bool {
    items.len() <= MAX_ITEMS_AT_ONCE && !items.iter().any(Expr::is_starred_expr)
}

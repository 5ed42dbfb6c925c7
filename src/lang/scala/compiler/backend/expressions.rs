//! Expressions to ops.

use super::Backend;
use super::frame::Destination;
use crate::lang::bytecode::{Arithmetic, Constant, Op, Register};
use crate::lang::scala::compiler::model::*;
use crate::lang::scala::syntax::ast::Literal;

impl<'a> Backend<'_, 'a> {
    /// Afterwards the registers that it took are free again, unless it declares a local.
    pub(super) fn compile(&mut self, tree: Tree<'a>, destination: Destination) {
        let (next, line) = (self.frame.next, self.frame.line);
        if tree.line != 0 {
            self.frame.line = tree.line;
        }
        self.compile_node(tree, destination);
        self.frame.line = line;
        if !matches!(tree.kind, Kind::Let(_)) || destination != Destination::Discard {
            self.frame.next = next;
        }
    }

    fn compile_node(&mut self, tree: Tree<'a>, destination: Destination) {
        let children = tree.children;
        match tree.kind {
            Kind::Literal(literal) => self.literal(literal, destination),
            Kind::Get(symbol) => self.get(symbol, children, destination),
            Kind::Set(symbol) => {
                self.set(symbol, children);
                self.deliver_unit(destination);
            }
            Kind::Let(symbol) => {
                self.declare(symbol, children[0]);
                self.deliver_unit(destination);
            }
            Kind::Module(class) => {
                let global = self.module(class);
                self.deliver(destination, |to| Op::GetModule { to, global });
            }
            Kind::Allocate(class) => self.allocate(class, destination),
            Kind::Call(target) => self.call(target, children, destination),
            Kind::Lambda(parameters) => self.lambda(tree, parameters, destination),

            Kind::Block => match children.split_last() {
                Some((last, before)) => {
                    before.iter().for_each(|it| self.compile(it, Destination::Discard));
                    self.compile(last, destination);
                }
                None => self.deliver_unit(destination),
            },
            Kind::If => self.branch(children, destination),
            Kind::While => self.repeat(children[0], children[1], destination),
            Kind::And | Kind::Or => {
                let [yes, no] = [true, false].map(|it| self.compiler.literal(Literal::Boolean(it)));
                self.branch(&[tree, yes, no], destination);
            }
            Kind::Throw => {
                let [value] = self.operands(children);
                self.emit(Op::Throw { value });
            }
            Kind::Catch(exception) => self.catch(exception, children[0], children[1], destination),
            Kind::Finally => self.finally(children[0], children[1], destination),
            Kind::Returnable(key) => self.returnable(key, children[0], destination),
            Kind::Return(key) => self.leave(key, children.first().copied()),

            Kind::Concat => {
                let (first, count) = self.push_all(children);
                self.deliver(destination, |to| Op::Concat { to, first, count });
            }
            Kind::Tuple => {
                let (first, count) = self.push_all(children);
                self.deliver(destination, |to| Op::MakeTuple { to, first, count });
            }
            Kind::Array => {
                let (first, count) = self.push_all(children);
                self.deliver(destination, |to| Op::MakeArray { to, first, count });
            }
            Kind::ArraySet => {
                let [array, index, value] = self.operands(children);
                self.emit(Op::ArraySet { array, index, value });
                self.deliver_unit(destination);
            }
            Kind::ArrayGet => {
                let [array, index] = self.operands(children);
                self.deliver(destination, |to| Op::ArrayGet { to, array, index });
            }
            Kind::Compare(operator) => {
                let [left, right] = self.operands(children);
                self.deliver(destination, |to| Op::Compare { operator, to, left, right });
            }
            Kind::Arithmetic(operator) => self.arithmetic(operator, children, destination),
            Kind::Not
            | Kind::Negate
            | Kind::Convert(_)
            | Kind::TupleItem(_)
            | Kind::ArrayLength
            | Kind::IsInstance(_) => self.unary(tree, destination),
        }
    }

    /// A whole number on the right is written into the op.
    fn arithmetic(&mut self, operator: Arithmetic, sides: &[Tree<'a>], destination: Destination) {
        match sides[1].kind {
            Kind::Literal(Literal::Int(right)) => {
                let [left] = self.operands(&sides[..1]);
                self.deliver(destination, |to| Op::ArithmeticInt { operator, to, left, right });
            }
            Kind::Literal(Literal::Long(right)) => {
                let [left] = self.operands(&sides[..1]);
                self.deliver(destination, |to| Op::ArithmeticLong { operator, to, left, right });
            }
            _ => {
                let [left, right] = self.operands(sides);
                self.deliver(destination, |to| Op::Arithmetic { operator, to, left, right });
            }
        }
    }

    fn unary(&mut self, tree: Tree<'a>, destination: Destination) {
        let [from] = self.operands(tree.children);
        match tree.kind {
            Kind::Negate => {
                // If the operand turns out to be no number, the VM calls this method.
                self.named_selector("unary_-", 0);
                self.deliver(destination, |to| Op::Negate { to, from });
            }
            Kind::Convert(primitive) => {
                self.deliver(destination, |to| Op::Convert { to, from, primitive })
            }
            Kind::TupleItem(index) => {
                self.deliver(destination, |to| Op::TupleItem { to, tuple: from, index })
            }
            Kind::ArrayLength => {
                self.deliver(destination, |to| Op::ArrayLength { to, array: from })
            }
            Kind::IsInstance(class) => {
                let class = self.class_id(class);
                self.deliver(destination, |to| Op::IsInstance { to, value: from, class });
            }
            _ => self.deliver(destination, |to| Op::Not { to, from }),
        }
    }

    /// Registers that hold the trees' values. A local is used where it is, unless a later tree
    /// could assign to it first.
    pub(super) fn operands<const N: usize>(&mut self, trees: &[Tree<'a>]) -> [Register; N] {
        std::array::from_fn(|index| {
            if let Kind::Get(local) = trees[index].kind
                && let Some(&register) = self.frame.locals.get(&local)
                && !self.boxed.contains(&local)
                && !(self.compiler.symbols[local].is_mutable()
                    && trees[index + 1..].iter().any(|later| assigns(later, local)))
            {
                return register;
            }
            self.push_all(&trees[index..=index]).0
        })
    }

    fn literal(&mut self, literal: Literal<'a>, destination: Destination) {
        let constant = match literal {
            _ if destination == Destination::Discard => return,
            Literal::Unit => return self.deliver_unit(destination),
            Literal::Null => return self.deliver(destination, |to| Op::LoadNull { to }),
            Literal::Boolean(value) => {
                return self.deliver(destination, |to| Op::LoadBool { to, value });
            }
            Literal::Int(value) => {
                return self.deliver(destination, |to| Op::LoadInt { to, value });
            }
            Literal::Char(unit) => Constant::Char(unit),
            Literal::Long(n) => Constant::Long(n),
            Literal::Float(x) => Constant::Float(x),
            Literal::Double(x) => Constant::Double(x),
            Literal::String(text) => Constant::Str(text.to_owned()),
        };
        let constant = self.constant(constant);
        self.deliver(destination, |to| Op::LoadConstant { to, constant });
    }

    pub(super) fn get(
        &mut self,
        symbol: SymbolId,
        children: &[Tree<'a>],
        destination: Destination,
    ) {
        match (self.home(symbol), self.frame.locals.get(&symbol).copied()) {
            (Owner::Class(_), _) => self.get_field(symbol, children, destination),
            (Owner::Script, _) => {
                let global = self.global(symbol);
                self.deliver(destination, |to| Op::GetGlobal { to, global });
            }
            (_, Some(cell)) if self.boxed.contains(&symbol) => {
                self.deliver(destination, |to| Op::GetCell { to, cell });
            }
            (_, Some(register)) => self.deliver_from(destination, register),
            (_, None) => match self.static_object_of_this(symbol).map(|class| self.module(class)) {
                Some(global) => self.deliver(destination, |to| Op::GetModule { to, global }),
                // It is read before its definition has run.
                None => self.deliver(destination, |to| Op::LoadNull { to }),
            },
        }
    }

    fn set(&mut self, symbol: SymbolId, children: &[Tree<'a>]) {
        match (self.home(symbol), self.frame.locals.get(&symbol).copied()) {
            (Owner::Class(_), _) => self.set_field(symbol, children),
            (Owner::Script, _) => {
                let (global, [value]) =
                    (self.global(symbol), self.operands(&children[children.len() - 1..]));
                self.emit(Op::SetGlobal { global, value });
            }
            (_, Some(cell)) if self.boxed.contains(&symbol) => {
                let [value] = self.operands(children);
                self.emit(Op::SetCell { cell, value });
            }
            (_, Some(register)) => self.compile(children[0], Destination::To(register)),
            (_, None) => self.compile(children[0], Destination::Discard),
        }
    }

    fn declare(&mut self, symbol: SymbolId, value: Tree<'a>) {
        if self.compiler.symbols[symbol].owner != Owner::Local {
            let next = self.frame.next;
            self.set(symbol, &[value]);
            self.frame.next = next;
            return;
        }
        let (register, _) = self.push_all(&[value]);
        if self.boxed.contains(&symbol) {
            self.emit(Op::MakeCell { to: register, from: register });
        }
        self.frame.locals.insert(symbol, register);
    }
}

fn assigns(tree: Tree, variable: SymbolId) -> bool {
    matches!(tree.kind, Kind::Set(assigned) if assigned == variable)
        || tree.children.iter().any(|child| assigns(child, variable))
}

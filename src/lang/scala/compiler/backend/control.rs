//! Branches, loops, exceptions and `return`.

use super::Backend;
use super::frame::Destination;
use super::layout::Access;
use crate::lang::bytecode::{Address, Comparison, Handler, Op, Register};
use crate::lang::scala::compiler::model::*;
use crate::lang::scala::syntax::ast::Literal;

impl<'a> Backend<'_, 'a> {
    pub(super) fn branch(&mut self, children: &[Tree<'a>], destination: Destination) {
        let (arms, otherwise) = children.as_chunks::<2>();
        let mut to_end = Vec::new();
        for [condition, result] in arms {
            let next = self.frame.next;
            let to_next_arm = self.jump_when(false, condition);
            self.compile(result, destination);
            if destination != Destination::Return {
                to_end.push(self.emit(Op::Jump { target: 0 }));
            }
            self.frame.land(to_next_arm);
            self.frame.next = next;
        }
        match otherwise.first() {
            Some(result) => self.compile(result, destination),
            None => self.deliver_unit(destination),
        }
        self.frame.land(to_end);
    }

    pub(super) fn repeat(&mut self, condition: Tree<'a>, body: Tree<'a>, destination: Destination) {
        let target = self.frame.here();
        let to_end = self.jump_when(false, condition);
        self.compile(body, Destination::Discard);
        self.emit(Op::Loop { target });
        self.frame.land(to_end);
        self.deliver_unit(destination);
    }

    /// Emits jumps that are taken when `condition` is `wanted`; the caller lands them. The locals
    /// that a pattern binds in it keep their registers.
    fn jump_when(&mut self, wanted: bool, condition: Tree<'a>) -> Vec<Address> {
        let (next, children) = (self.frame.next, condition.children);
        if condition.line != 0 {
            self.frame.line = condition.line;
        }
        let jump = match (condition.kind, children.split_last()) {
            (Kind::Literal(Literal::Boolean(truth)), _) if truth != wanted => return Vec::new(),
            (Kind::Literal(Literal::Boolean(_)), _) => Op::Jump { target: 0 },
            (Kind::Not, _) => return self.jump_when(!wanted, children[0]),
            (Kind::Let(_), _) | (Kind::And | Kind::Or, None) => {
                if let Kind::Let(_) = condition.kind {
                    self.compile(condition, Destination::Discard);
                }
                let truth = Literal::Boolean(!matches!(condition.kind, Kind::Or));
                return self.jump_when(wanted, self.compiler.literal(truth));
            }
            (Kind::Block, Some((last, before))) => {
                before.iter().for_each(|it| self.compile(it, Destination::Discard));
                return self.jump_when(wanted, last);
            }
            (Kind::And | Kind::Or, Some((last, before))) => {
                // One false settles an `&&`, and one true an `||`.
                let settling = matches!(condition.kind, Kind::Or);
                let settled: Vec<_> =
                    before.iter().flat_map(|it| self.jump_when(settling, it)).collect();
                let jumps = self.jump_when(wanted, last);
                if wanted == settling {
                    return [settled, jumps].concat();
                }
                self.frame.land(settled);
                return jumps;
            }
            (Kind::Compare(operator), _) if !wanted => {
                let [left, right] = self.operands(children);
                Op::JumpUnlessCompare { operator, left, right, target: 0 }
            }
            _ => match self.operands(&[condition]) {
                [condition] if wanted => Op::JumpIf { condition, target: 0 },
                [condition] => Op::JumpUnless { condition, target: 0 },
            },
        };
        self.frame.next = next;
        vec![self.emit(jump)]
    }

    pub(super) fn catch(
        &mut self,
        exception: SymbolId,
        body: Tree<'a>,
        handler: Tree<'a>,
        destination: Destination,
    ) {
        let result = self.guarded(body, |backend, thrown, result| {
            backend.frame.locals.insert(exception, thrown);
            backend.compile(handler, Destination::To(result));
        });
        self.deliver_from(destination, result);
    }

    /// The finalizer is compiled once. It runs either way, and then rethrows if there is cause to.
    pub(super) fn finally(
        &mut self,
        body: Tree<'a>,
        finalizer: Tree<'a>,
        destination: Destination,
    ) {
        let failed = self.frame.temporary();
        self.emit(Op::LoadBool { to: failed, value: false });
        let result = self.guarded(body, |backend, thrown, result| {
            backend.emit(Op::Move { to: result, from: thrown });
            backend.emit(Op::LoadBool { to: failed, value: true });
        });
        self.compile(finalizer, Destination::Discard);
        let to_end = self.emit(Op::JumpUnless { condition: failed, target: 0 });
        self.emit(Op::Throw { value: result });
        self.frame.land([to_end]);
        self.deliver_from(destination, result);
    }

    /// A `return` inside a closure, or past a `finally`, travels as an exception. Its key is a
    /// fresh object, so that only this call of the method catches it.
    pub(super) fn returnable(&mut self, key: SymbolId, body: Tree<'a>, destination: Destination) {
        if destination == Destination::Return && !returns_indirectly(body, false) {
            self.frame.returns = Some(key);
            return self.compile(body, destination);
        }
        let own_key = self.frame.temporary();
        self.emit(Op::MakeArray { to: own_key, first: own_key, count: 0 });
        self.frame.locals.insert(key, own_key);
        let (class, [key_slot, value_slot]) = self.return_signal();
        let result = self.guarded(body, |backend, thrown, result| {
            backend.emit(Op::IsInstance { to: result, value: thrown, class });
            let is_other = backend.emit(Op::JumpUnless { condition: result, target: 0 });
            backend.emit(Op::GetField { to: result, object: thrown, slot: key_slot });
            let operator = Comparison::NotSame;
            let is_ours = backend.emit(Op::JumpUnlessCompare {
                operator,
                left: result,
                right: own_key,
                target: 0,
            });
            backend.frame.land([is_other]);
            backend.emit(Op::Throw { value: thrown });
            backend.frame.land([is_ours]);
            backend.emit(Op::GetField { to: result, object: thrown, slot: value_slot });
        });
        self.deliver_from(destination, result);
    }

    pub(super) fn leave(&mut self, key: SymbolId, result: Option<Tree<'a>>) {
        let [value] = self.operands(&[result.unwrap_or(self.compiler.unit())]);
        if self.frame.returns == Some(key) {
            return self.deliver_from(Destination::Return, value);
        }
        let (class, [key_slot, value_slot]) = self.return_signal();
        let (object, key) = (self.frame.temporary(), self.push_capture(key));
        self.emit(Op::New { to: object, class });
        self.emit(Op::SetField { object, slot: key_slot, value: key });
        self.emit(Op::SetField { object, slot: value_slot, value });
        self.emit(Op::Throw { value: object });
    }

    /// `NonLocalReturnControl`, and the slots of its key and its value.
    fn return_signal(&mut self) -> (u32, [u16; 2]) {
        let class = self.compiler.known.non_local_return;
        self.instantiate(class);
        let slots = ["key", "value"].map(|name| {
            match self.compiler.own_members(class, name).first().map(|&field| self.access(field)) {
                Some(Access::Slot(slot)) => slot,
                _ => 0,
            }
        });
        (self.class_id(class), slots)
    }

    /// Computes `body` into a new register. If it throws, the code of `handler` runs instead, with
    /// the exception's register and the result's.
    fn guarded(
        &mut self,
        body: Tree<'a>,
        handler: impl FnOnce(&mut Self, Register, Register),
    ) -> Register {
        let start = self.frame.here();
        let (result, _) = self.push_all(&[body]);
        let end = self.emit(Op::Jump { target: 0 });
        let register = self.frame.temporary();
        self.frame.function.handlers.push(Handler { start, end, target: end + 1, register });
        handler(self, register, result);
        self.frame.land([end]);
        result
    }
}

fn returns_indirectly(tree: Tree, is_shielded: bool) -> bool {
    let is_shielded = is_shielded || matches!(tree.kind, Kind::Lambda(_) | Kind::Finally);
    (is_shielded && matches!(tree.kind, Kind::Return(_)))
        || tree.children.iter().any(|child| returns_indirectly(child, is_shielded))
}

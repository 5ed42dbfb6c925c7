//! Typed trees: what the typer makes of syntax, and the back end turns into bytecode.
//!
//! Names are resolved, implicit arguments filled in, and patterns reduced to tests and bindings.

use super::{ClassId, Definition, Owner, Site, SymbolId, Type};
use crate::lang::bytecode::{Arithmetic, Comparison, Primitive};
use crate::lang::scala::compiler::Compiler;
use crate::lang::scala::syntax::ast::Literal;

pub type Tree<'a> = &'a Node<'a>;

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub kind: Kind<'a>,
    pub children: &'a [Tree<'a>],
    pub ty: Type<'a>,
    /// 0 stands for the line of the parent.
    pub line: u32,
}

/// The comments name the children.
#[derive(Clone, Copy)]
pub enum Kind<'a> {
    Literal(Literal<'a>),
    /// The object, if the symbol is a field.
    Get(SymbolId),
    /// The object, if the symbol is a field; the value.
    Set(SymbolId),
    /// The first value of a local. It stays visible to the end of the block or `If` branch.
    Let(SymbolId),
    Module(ClassId),
    /// An object on which no constructor has run.
    Allocate(ClassId),
    /// The receiver, if there is one; the arguments of all lists.
    Call(Target<'a>),
    /// The body.
    Lambda(&'a [SymbolId]),
    Block,
    /// Pairs of a condition and a result, then the result if none holds.
    If,
    /// The condition, the body.
    While,
    /// Any number of conditions. A `Let` among them holds.
    And,
    Or,
    Not,
    Negate,
    Arithmetic(Arithmetic),
    Compare(Comparison),
    Convert(Primitive),
    Concat,
    Tuple,
    TupleItem(u16),
    Array,
    ArrayGet,
    ArraySet,
    ArrayLength,
    IsInstance(ClassId),
    Throw,
    /// The body, and the handler, which finds the exception in the symbol.
    Catch(SymbolId),
    /// The body, the finalizer.
    Finally,
    /// The body of a method with a `return`. The symbol tells this call from others.
    Returnable(SymbolId),
    Return(SymbolId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Target<'a> {
    /// Exactly this method.
    Direct(SymbolId),
    /// This member or its override.
    Virtual(SymbolId),
    Setter(SymbolId),
    /// The next definition after a trait in the linearization of the receiver's class.
    Super(ClassId, SymbolId),
    /// A member of a receiver whose type is unknown, with the length of its argument list.
    Dynamic(&'a str, Option<usize>),
    /// A function value.
    Apply,
}

impl<'a> Compiler<'a> {
    pub fn node(&self, kind: Kind<'a>, children: &[Tree<'a>], ty: Type<'a>) -> Tree<'a> {
        self.arena.alloc(Node { kind, children: self.slice(children), ty, line: 0 })
    }

    pub fn retyped(&self, tree: Tree<'a>, ty: Type<'a>) -> Tree<'a> {
        self.arena.alloc(Node { ty, ..*tree })
    }

    pub fn on_line(&self, tree: Tree<'a>, site: Site) -> Tree<'a> {
        if tree.line != 0 || site.is_library() {
            tree
        } else {
            self.arena.alloc(Node { line: site.position.line, ..*tree })
        }
    }

    pub fn literal(&self, literal: Literal<'a>) -> Tree<'a> {
        let class = match literal {
            Literal::Unit => self.known.unit,
            Literal::Null => self.known.null,
            Literal::Boolean(_) => self.known.boolean,
            Literal::Char(_) => self.known.char,
            Literal::Int(_) => self.known.int,
            Literal::Long(_) => self.known.long,
            Literal::Float(_) => self.known.float,
            Literal::Double(_) => self.known.double,
            Literal::String(_) => self.known.string,
        };
        self.node(Kind::Literal(literal), &[], class.plain())
    }

    pub fn unit(&self) -> Tree<'a> {
        self.literal(Literal::Unit)
    }

    pub fn string(&self, text: &str) -> Tree<'a> {
        self.literal(Literal::String(self.arena.alloc_str(text)))
    }

    pub fn effect(&self, kind: Kind<'a>, children: &[Tree<'a>]) -> Tree<'a> {
        self.node(kind, children, self.known.unit.plain())
    }

    pub fn test(&self, kind: Kind<'a>, children: &[Tree<'a>]) -> Tree<'a> {
        self.node(kind, children, self.known.boolean.plain())
    }

    pub fn sequence(&self, before: &[Tree<'a>], last: Tree<'a>) -> Tree<'a> {
        if before.is_empty() {
            last
        } else {
            self.node(Kind::Block, &[before, &[last]].concat(), last.ty)
        }
    }

    pub fn get(&self, variable: SymbolId) -> Tree<'a> {
        self.node(Kind::Get(variable), &[], self.symbols[variable].result.unwrap_or(Type::Unknown))
    }

    /// A new local, invisible unless a scope is given it.
    pub fn variable(&mut self, name: &'a str, ty: Type<'a>, site: Site<'a>) -> SymbolId {
        let variable = self.new_symbol(
            name,
            Owner::Local,
            Definition::Variable { mutable: false, by_name: false },
            site,
        );
        self.symbols[variable].result = Some(ty);
        variable
    }

    /// A tree for the value of `tree` that can be used many times. Adds what computes it to `before`.
    pub fn hoist(
        &mut self,
        tree: Tree<'a>,
        before: &mut Vec<Tree<'a>>,
        site: Site<'a>,
    ) -> Tree<'a> {
        match tree.kind {
            Kind::Literal(_) | Kind::Module(_) => tree,
            Kind::Get(symbol) if tree.children.is_empty() && !self.symbols[symbol].is_mutable() => {
                tree
            }
            _ => {
                let variable = self.variable("$value", tree.ty, site);
                before.push(self.effect(Kind::Let(variable), &[tree]));
                self.get(variable)
            }
        }
    }
}

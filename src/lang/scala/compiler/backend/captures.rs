//! Which variables of the surrounding code a lambda, a local def or an inner class needs.
//!
//! Each takes along exactly those, so a closure that does not use `this` can be serialized even if
//! `this` cannot. A lambda keeps them in its closure, a local def gets them as further parameters,
//! and an instance of an inner class keeps them in hidden fields. On the JVM a lambda in a method of
//! that class reads them there, so it holds the instance too.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::Backend;
use crate::lang::bytecode::{Op, Register};
use crate::lang::scala::compiler::model::*;

type Variables = BTreeSet<SymbolId>;

#[derive(Default)]
pub(super) struct Captures(FxHashMap<Capturer, Variables>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Capturer {
    Def(SymbolId),
    Class(ClassId),
}

#[derive(Default)]
struct Usage {
    used: Variables,
    declared: Variables,
    /// Whoever calls or instantiates these must have what they capture.
    relies_on: BTreeSet<Capturer>,
}

impl<'a> Backend<'_, 'a> {
    /// The variables that `tree` needs from outside.
    pub(super) fn free_variables(&mut self, tree: Tree<'a>) -> Variables {
        let mut usage = Usage::default();
        self.scan(tree, &mut usage);
        for capturer in usage.relies_on {
            usage.used.extend(self.captured_by(capturer));
        }
        &usage.used - &usage.declared
    }

    /// Local defs can call each other in a circle, so their needs are passed round until they settle.
    pub(super) fn captured_by(&mut self, capturer: Capturer) -> Variables {
        let (mut group, mut pending) = (BTreeMap::new(), vec![capturer]);
        while let Some(next) = pending.pop() {
            if !self.captures.0.contains_key(&next) {
                let usage = self.usage_of(next);
                self.captures.0.insert(next, &usage.used - &usage.declared);
                pending.extend(&usage.relies_on);
                group.insert(next, usage);
            }
        }
        let mut is_settled = false;
        while !is_settled {
            is_settled = true;
            for (member, usage) in &group {
                let needs = usage.relies_on.iter().flat_map(|other| &self.captures.0[other]);
                let needs: Vec<_> =
                    needs.filter(|it| !usage.declared.contains(it)).copied().collect();
                let known = self.captures.0.entry(*member).or_default();
                needs.into_iter().for_each(|variable| is_settled &= !known.insert(variable));
            }
        }
        self.captures.0[&capturer].clone()
    }

    /// Must run on a function's body before it is compiled: a captured `var` needs a cell from
    /// its first value on.
    pub(super) fn box_captured(&mut self, tree: Tree<'a>) {
        let captured = match (tree.kind, self.capturer_in(tree)) {
            (Kind::Lambda(_), _) => self.free_variables(tree),
            (_, capturer) => {
                tree.children.iter().for_each(|child| self.box_captured(child));
                capturer.map(|capturer| self.captured_by(capturer)).unwrap_or_default()
            }
        };
        self.boxed
            .extend(captured.into_iter().filter(|&it| self.compiler.symbols[it].is_mutable()));
    }

    /// At the start of a method: brings what it captures into registers.
    pub(super) fn receive_captures(&mut self, method: SymbolId, owner: Owner) {
        match owner {
            Owner::Local => {
                self.captured_by(Capturer::Def(method))
                    .into_iter()
                    .for_each(|it| self.add_parameter(it));
            }
            Owner::Class(class) if !self.compiler.classes[class].is_static => {
                let needed = self.compiler.body(method).map(|body| self.free_variables(body));
                for &variable in self
                    .captured_by(Capturer::Class(class))
                    .intersection(&needed.unwrap_or_default())
                {
                    let (to, selector) =
                        (self.frame.temporary(), self.loose_field(variable, class));
                    self.emit(Op::Move { to, from: 0 });
                    self.emit(Op::Invoke { to, first: to, count: 1, selector });
                    self.frame.locals.insert(variable, to);
                    // A constructor has them as parameters.
                    let definition = &self.compiler.symbols[method].definition;
                    if !self.frame.is_library && !matches!(definition, Definition::Constructor(..))
                    {
                        self.frame.from_fields.insert(variable, self.compiler.classes[class].this);
                    }
                }
            }
            _ => {}
        }
    }

    /// Copies a captured variable, or its cell, to the next free register.
    pub(super) fn push_capture(&mut self, variable: SymbolId) -> Register {
        let to = self.frame.temporary();
        // An inner class of a base class asks for the base's `this`, and ours is that too.
        let own_this = self.class_of_this(variable).map(|_| 0);
        match self.frame.locals.get(&variable).copied().or(own_this) {
            Some(from) => self.emit(Op::Move { to, from }),
            None => self.emit(Op::LoadNull { to }),
        };
        to
    }

    /// The object whose `this` the variable is, if there is only one such object. It is never captured.
    pub(super) fn static_object_of_this(&self, variable: SymbolId) -> Option<ClassId> {
        let classes = &self.compiler.classes;
        self.class_of_this(variable).filter(|&it| classes[it].is_object() && classes[it].is_static)
    }

    fn class_of_this(&self, variable: SymbolId) -> Option<ClassId> {
        let classes = &self.compiler.classes;
        let is_this = self.compiler.symbols[variable].name == "this";
        is_this.then(|| classes.ids().find(|&class| classes[class].this == variable)).flatten()
    }

    fn usage_of(&mut self, capturer: Capturer) -> Usage {
        let mut usage = Usage::default();
        let methods = match capturer {
            Capturer::Def(method) => vec![method],
            Capturer::Class(class) => {
                usage.declared.insert(self.compiler.classes[class].this);
                let ancestors = self.compiler.linearization(class).skip(1);
                let inner = ancestors.filter(|&it| !self.compiler.classes[it].is_static);
                usage.relies_on.extend(inner.map(Capturer::Class));
                self.members(class)
            }
        };
        for method in methods {
            let symbol = &self.compiler.symbols[method];
            let is_static_object = matches!(symbol.definition, Definition::Object(it) if self.compiler.classes[it].is_static);
            if !(symbol.is_stored() || symbol.is_abstract() || is_static_object)
                && let Ok(body) = self.compiler.body(method)
            {
                usage.declared.extend(self.parameters(method));
                self.scan(body, &mut usage);
            }
        }
        usage
    }

    fn scan(&self, tree: Tree<'a>, usage: &mut Usage) {
        match tree.kind {
            Kind::Get(variable) | Kind::Set(variable)
                if self.compiler.symbols[variable].owner == Owner::Local
                    && self.static_object_of_this(variable).is_none() =>
            {
                usage.used.insert(variable);
            }
            Kind::Return(key) => usage.used.extend([key]),
            Kind::Let(it) | Kind::Catch(it) | Kind::Returnable(it) => usage.declared.extend([it]),
            Kind::Lambda(parameters) => usage.declared.extend(parameters),
            _ => usage.relies_on.extend(self.capturer_in(tree)),
        }
        tree.children.iter().for_each(|child| self.scan(child, usage));
    }

    fn capturer_in(&self, tree: Tree<'a>) -> Option<Capturer> {
        match tree.kind {
            Kind::Call(Target::Direct(method))
                if self.compiler.symbols[method].owner == Owner::Local =>
            {
                Some(Capturer::Def(method))
            }
            Kind::Allocate(class) if !self.compiler.classes[class].is_static => {
                Some(Capturer::Class(class))
            }
            _ => None,
        }
    }
}

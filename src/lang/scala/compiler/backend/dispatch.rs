//! Method tables: what each invoked selector finds in each instantiated class.

use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::Access;
use super::{Backend, Unit};
use crate::lang::bytecode::{Method, Selector};
use crate::lang::scala::compiler::model::{ClassId, Definition, Owner, SymbolId, Target};

#[derive(Default)]
pub(super) struct Dispatch<'a> {
    selectors: FxHashMap<Request<'a>, Selector>,
    instantiated: FxHashSet<ClassId>,
    /// By member name: the selectors that ask for it, and the instantiated classes that have it.
    names: FxHashMap<&'a str, (Vec<Request<'a>>, Vec<ClassId>)>,
    unlinked: Vec<(Request<'a>, ClassId)>,
}

/// What a selector stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Request<'a> {
    Call(Target<'a>),
    /// Whatever method has this name and arity. The VM itself calls these.
    Named(&'a str, usize),
}

impl<'a> Backend<'_, 'a> {
    pub(super) fn selector(&mut self, target: Target<'a>) -> Selector {
        self.request(Request::Call(target))
    }

    pub(super) fn named_selector(&mut self, name: &'a str, arity: usize) -> Selector {
        self.request(Request::Named(name, arity))
    }

    fn request(&mut self, request: Request<'a>) -> Selector {
        if let Some(&selector) = self.dispatch.selectors.get(&request) {
            return selector;
        }
        let selector = self.program.selectors.len() as Selector;
        let (name, arity) = self.signature(request);
        // The VM finds operators by name, and must not get one that is tied to a class.
        let tie = if matches!(request, Request::Named(..)) { "" } else { "'" };
        self.program.selectors.push(format!("{name}/{arity}{tie}"));
        self.dispatch.selectors.insert(request, selector);

        let (requests, classes) = self.dispatch.names.entry(name).or_default();
        requests.push(request);
        self.dispatch.unlinked.extend(classes.iter().map(|&class| (request, class)));
        selector
    }

    pub(super) fn instantiate(&mut self, class: ClassId) {
        if !self.dispatch.instantiated.insert(class) {
            return;
        }
        self.class_id(class);
        for name in self.compiler.member_names(class) {
            let (requests, classes) = self.dispatch.names.entry(name).or_default();
            if classes.last() != Some(&class) {
                classes.push(class);
                self.dispatch.unlinked.extend(requests.iter().map(|&request| (request, class)));
            }
        }
    }

    pub(super) fn link_methods(&mut self) {
        while let Some((request, class)) = self.dispatch.unlinked.pop() {
            let selector = self.request(request);
            if let Request::Call(Target::Dynamic(name, count)) = request {
                self.link_bridge(class, selector, name, count);
                continue;
            }
            let Some(member) = self.look_up(request, class) else { continue };
            let is_setter = matches!(request, Request::Call(Target::Setter(_)));
            let symbol = &self.compiler.symbols[member];
            let method = if symbol.is_stored() {
                match self.access(member) {
                    Access::Slot(slot) if is_setter => Method::Setter(slot),
                    Access::Slot(slot) => Method::Getter(slot),
                    Access::Accessors(_) => {
                        self.layout.aliases.push((class, selector, member, is_setter));
                        continue;
                    }
                }
            } else if symbol.modifiers.native.is_some() && self.owning_object(member).is_none() {
                Method::Native(self.native(member))
            } else {
                Method::Function(self.function(member))
            };
            let id = self.class_id(class);
            self.program.classes[id as usize].methods.push((selector, method));
        }
    }

    fn link_bridge(
        &mut self,
        class: ClassId,
        selector: Selector,
        name: &'a str,
        count: Option<usize>,
    ) {
        if let Ok((parameters, body)) = self.compiler.dynamic_bridge(class, name, count) {
            let (function, id) = (self.reserve_function(), self.class_id(class));
            self.uncompiled.push_back((function, Unit::Bridge(name, parameters, body)));
            self.program.classes[id as usize].methods.push((selector, Method::Function(function)));
        }
    }

    fn look_up(&mut self, request: Request<'a>, class: ClassId) -> Option<SymbolId> {
        let ancestors = self.compiler.linearization(class);
        let found = match request {
            Request::Call(Target::Super(after, member)) => self
                .compiler
                .implementation(ancestors.skip_while(|&it| it != after).skip(1), member),
            Request::Call(Target::Virtual(member) | Target::Setter(member))
                if self.inherits(class, member) =>
            {
                self.compiler.implementation(ancestors, member)
            }
            Request::Call(Target::Virtual(member)) if !self.may_stand_in(class, member) => None,
            _ => {
                let (name, arity) = self.signature(request);
                let members = self.compiler.members(class, name).into_iter();
                let member =
                    members.into_iter().find(|&it| self.compiler.symbols[it].arity() == arity)?;
                self.compiler.implementation(ancestors, member)
            }
        };
        found.filter(|&member| {
            let symbol = &self.compiler.symbols[member];
            symbol.modifiers.unsupported.is_none()
                && !matches!(symbol.definition, Definition::Constructor(..))
        })
    }

    fn inherits(&mut self, class: ClassId, member: SymbolId) -> bool {
        let owner = self.compiler.symbols[member].owner;
        matches!(owner, Owner::Class(owner) if self.compiler.extends(class, owner))
    }

    /// The standard library's static types are looser than its classes: what is typed as one
    /// collection may be another. So there a method is also found by its name.
    fn may_stand_in(&self, class: ClassId, member: SymbolId) -> bool {
        let classes = &self.compiler.classes;
        let is_standard = |class: ClassId| {
            ["scala.", "java."].iter().any(|it| classes[class].prefix.starts_with(it))
        };
        matches!(self.compiler.symbols[member].owner, Owner::Class(owner) if is_standard(owner))
            && is_standard(class)
    }

    fn signature(&self, request: Request<'a>) -> (&'a str, usize) {
        let target = match request {
            Request::Named(name, arity) => return (name, arity),
            Request::Call(target) => target,
        };
        match target {
            Target::Direct(member)
            | Target::Virtual(member)
            | Target::Setter(member)
            | Target::Super(_, member) => {
                (self.compiler.symbols[member].name, self.compiler.symbols[member].arity())
            }
            Target::Dynamic(name, arity) => (name, arity.unwrap_or(0)),
            Target::Apply => ("apply", 0),
        }
    }
}

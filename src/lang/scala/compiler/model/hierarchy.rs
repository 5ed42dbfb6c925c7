//! Inheritance: the linearization of a class, and which of its ancestors' members it has.

use super::*;
use crate::lang::scala::compiler::Compiler;

impl<'a> Compiler<'a> {
    /// The class as a type, then its ancestors in the order in which members are looked up.
    pub fn bases(&mut self, class: ClassId) -> &'a [Type<'a>] {
        match self.classes[class].bases {
            Memo::Done(bases) => return bases,
            Memo::Running => return self.slice(&[self.own_type(class)]),
            Memo::Pending => self.classes[class].bases = Memo::Running,
        }
        let site = self.classes[class].site;
        let parents =
            self.nested(site, |compiler| compiler.parents(class)).unwrap_or_else(|error| {
                self.classes[class].error = Some(error);
                vec![self.known.any_ref.plain()]
            });
        let mut bases: Vec<Type> = Vec::new();
        for parent in parents {
            let Type::Class(parent, arguments) = parent else { continue };
            for &base in self.bases(parent).iter().rev() {
                if !base.is(class) && !bases.iter().any(|known| known.class() == base.class()) {
                    bases.push(self.instantiate(base, self.classes[parent].type_params, arguments));
                }
            }
        }
        bases.push(self.own_type(class));
        bases.reverse();
        let bases = self.slice(&bases);
        self.classes[class].bases = Memo::Done(bases);
        bases
    }

    pub fn bases_so_far(&self, class: ClassId) -> &'a [Type<'a>] {
        if let Memo::Done(bases) = self.classes[class].bases { bases } else { &[] }
    }

    pub fn linearization(
        &mut self,
        class: ClassId,
    ) -> impl DoubleEndedIterator<Item = ClassId> + use<'a> {
        self.bases(class).iter().filter_map(|base| base.class())
    }

    fn parents(&mut self, class: ClassId) -> Checked<Vec<Type<'a>>> {
        let Class { syntax, site, .. } = self.classes[class];
        let mut parents = Vec::new();
        if syntax.parents.is_empty() && class != self.known.any {
            parents.push(self.known.any_ref.plain());
        }
        // They go first, so that what the class names itself overrides them.
        if syntax.modifiers.is_case {
            parents.extend([self.known.product.plain(), self.known.serializable.plain()]);
        }
        for tree in syntax.parents {
            let parent = self.resolve_type(tree, site)?;
            let Some(id) = parent.class() else { return site.error("class type required") };
            if matches!(self.classes[id].bases, Memo::Running) {
                return site.error(format!("illegal cyclic reference involving {}", syntax.name));
            }
            if !site.is_library() && self.known.builtins().any(|builtin| builtin == id) {
                return site.error(format!(
                    "illegal inheritance from final class {}",
                    self.classes[id].syntax.name
                ));
            }
            parents.push(parent);
        }
        Ok(parents)
    }

    pub fn own_type(&self, class: ClassId) -> Type<'a> {
        Type::Class(
            class,
            self.arena.alloc_slice_fill_iter(
                self.classes[class].type_params.iter().map(|&param| Type::Param(param)),
            ),
        )
    }

    pub fn superclass(&mut self, class: ClassId) -> Option<ClassId> {
        self.linearization(class).skip(1).find(|&base| !self.classes[base].is_trait())
    }

    /// The traits that `class` adds to its superclass, in the order in which they are initialized.
    pub fn mixins(&mut self, class: ClassId) -> Vec<ClassId> {
        let superclass = self.superclass(class);
        let bases: Vec<_> = self.linearization(class).skip(1).collect();
        bases
            .into_iter()
            .rev()
            .filter(|&base| !superclass.is_some_and(|superclass| self.extends(superclass, base)))
            .collect()
    }

    pub fn extends(&mut self, class: ClassId, ancestor: ClassId) -> bool {
        self.linearization(class).any(|base| base == ancestor)
    }

    /// `ty` seen as an instance of `ancestor`.
    pub fn base_type(&mut self, ty: Type<'a>, ancestor: ClassId) -> Option<Type<'a>> {
        let ty @ Type::Class(class, arguments) = self.upper_bound(ty) else { return None };
        if class == ancestor {
            return Some(ty);
        }
        let base = *self.bases(class).iter().find(|base| base.is(ancestor))?;
        Some(self.instantiate(base, self.classes[class].type_params, arguments))
    }

    /// A class type, or `Unknown`.
    pub fn upper_bound(&mut self, mut ty: Type<'a>) -> Type<'a> {
        for _ in 0..8 {
            match ty {
                Type::Class(..) => return ty,
                Type::Param(param) => ty = self.bounds(param)[1].unwrap_or(self.known.any.plain()),
                _ => break,
            }
        }
        Type::Unknown
    }

    pub fn own_members(&mut self, class: ClassId, name: &str) -> Symbols {
        let table = self.class_body(class).table;
        self.tables[table].terms.get(name).cloned().unwrap_or_default()
    }

    /// The members of that name that nothing overrides, nearest first.
    pub fn members(&mut self, class: ClassId, name: &str) -> Symbols {
        let mut found = Symbols::new();
        for base in self.linearization(class) {
            let nearer = found.len();
            for member in self.own_members(base, name) {
                let is_hidden = base != class && self.symbols[member].modifiers.is_private;
                if !is_hidden && !(0..nearer).any(|index| self.overrides(found[index], member)) {
                    found.push(member);
                }
            }
        }
        found
    }

    /// The definition that runs for `member` on an instance whose lookup goes through `classes`.
    pub fn implementation(
        &mut self,
        classes: impl Iterator<Item = ClassId>,
        member: SymbolId,
    ) -> Option<SymbolId> {
        let name = self.symbols[member].name;
        for class in classes {
            for candidate in self.own_members(class, name) {
                let symbol = &self.symbols[candidate];
                if candidate == member && !symbol.is_abstract() {
                    return Some(candidate);
                }
                if !symbol.is_abstract()
                    && !symbol.modifiers.is_private
                    && self.overrides(candidate, member)
                {
                    return Some(candidate);
                }
            }
        }
        None
    }

    /// Whether two members of one name are the same method, and not overloads.
    pub fn overrides(&mut self, member: SymbolId, other: SymbolId) -> bool {
        let (first, second) = (&self.symbols[member], &self.symbols[other]);
        if first.arity() != second.arity() || first.owner == second.owner {
            return member == other;
        }
        // The prelude declares some parameters more loosely than Scala does, so a plain claim is enough.
        let claims =
            first.modifiers.is_override || second.modifiers.is_override || second.is_abstract();
        let is_trusted = claims && second.site.is_library();
        if first.arity() == 0
            || (is_trusted && !self.is_overloaded(member) && !self.is_overloaded(other))
        {
            return true;
        }
        let (ours, theirs) = (self.erased_params(member), self.erased_params(other));
        ours.iter()
            .zip(&theirs)
            .all(|(ours, theirs)| ours == theirs || ours.is_none() || theirs.is_none())
    }

    /// Whether its own class has another member of the same name and arity.
    pub fn is_overloaded(&mut self, member: SymbolId) -> bool {
        let Owner::Class(class) = self.symbols[member].owner else { return false };
        let arity = self.symbols[member].arity();
        self.own_members(class, self.symbols[member].name)
            .iter()
            .any(|&other| other != member && self.symbols[other].arity() == arity)
    }

    pub fn erased_params(&mut self, member: SymbolId) -> SmallVec<[Option<ClassId>; 4]> {
        let lists = self.header(member).map_or(&[][..], |header| header.lists);
        let erase = |param: &Parameter| {
            if param.is_repeated() { Some(self.known.seq) } else { param.ty.class() }
        };
        lists.iter().copied().flatten().map(erase).collect()
    }

    pub fn member_names(&mut self, class: ClassId) -> Vec<&'a str> {
        let tables: Vec<_> =
            self.linearization(class).map(|base| self.class_body(base).table).collect();
        tables.into_iter().flat_map(|table| self.tables[table].terms.keys().copied()).collect()
    }
}

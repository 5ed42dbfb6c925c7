//! Finding what a name means: through scopes, imports and packages.

use super::*;
use crate::trace::{Diagnostic, Hint, suggest};

impl<'a> Compiler<'a> {
    pub fn lookup(&mut self, name: &'a str, site: Site<'a>) -> Checked<Entity<'a>> {
        if name == "_root_" {
            return Ok(Entity::Package(self.root));
        }
        for entry in site.scope.entries() {
            if let Some(entity) = self.term_in(entry, name).and_then(|it| self.accessible(it, site))
            {
                let mut rivals = self.outranking(entry, name, site).into_iter();
                return Ok(rivals.find_map(|rival| self.term_in(rival, name)).unwrap_or(entity));
            }
            if let Entry::Import(import) = entry {
                self.check_imported(import, name, Namespace::Term, site)?;
            }
        }
        if self.search_project(self.root, name, site) {
            return self.lookup(name, site);
        }
        self.not_found(name, Namespace::Term, site)
    }

    /// A wildcard import does not hide a name that another import spells out, whichever is first.
    /// So `scala.util.Success` outlasts `org.apache.spark._`, which has a `Success` too. This gives
    /// the imports to try before `entry`.
    fn outranking(&self, entry: Entry<'a>, name: &str, site: Site<'a>) -> Vec<Entry<'a>> {
        let spells_out = |entry: Entry<'a>| match entry {
            Entry::Import(import) => {
                self.imports[import].syntax.selectors.iter().any(|selector| selector.1 == name)
            }
            _ => false,
        };
        if !matches!(entry, Entry::Import(_)) || spells_out(entry) {
            return Vec::new();
        }
        site.scope.entries().filter(|&other| spells_out(other)).collect()
    }

    fn term_in(&mut self, entry: Entry<'a>, name: &'a str) -> Option<Entity<'a>> {
        match entry {
            Entry::Local(symbol) => (self.symbols[symbol].name == name)
                .then(|| Entity::Symbols(Receiver::None, smallvec::smallvec![symbol])),
            Entry::Block(table) => {
                Some(Entity::Symbols(Receiver::None, self.tables[table].terms.get(name)?.clone()))
            }
            Entry::Script { table, symbol, .. } => self.script_term(table, name, symbol),
            Entry::Package(package) => self.package_term(package, name),
            Entry::Class(class)
                if self.classes[class].syntax.self_alias.is_some_and(|alias| alias.0 == name) =>
            {
                Some(Entity::Value(self.this(class)))
            }
            Entry::Class(class) => {
                let members = self.members(class, name);
                if !members.is_empty() {
                    return Some(Entity::Symbols(Receiver::Value(self.this(class)), members));
                }
                let tree = self.classes[class].syntax.self_alias?.1?;
                let self_type = self.resolve_type(tree, self.classes[class].site).ok()?;
                self.member(self.retyped(self.this(class), self_type), name)
            }
            Entry::Import(import) => match self.imported(import, name)? {
                (Prefix::Package(package), name) => self.package_term(package, name),
                (Prefix::Value(value), name) => self.member(value, name),
            },
            Entry::TypeParams(_) | Entry::Method(_) => None,
        }
    }

    /// The latest definition before the statement, else the first after it. Methods overload.
    fn script_term(&mut self, table: TableId, name: &str, next: SymbolId) -> Option<Entity<'a>> {
        let all = self.tables[table].terms.get(name)?;
        // A `resN` is entered only once its statement is typed, after all the definitions around it.
        let is_result = |symbol: SymbolId| {
            matches!(self.symbols[symbol].definition, Definition::Variable { .. })
        };
        let is_own = |symbol: SymbolId| {
            is_result(symbol) || (symbol == next && !self.symbols[symbol].is_stored())
        };
        let earlier = all.iter().rev().copied().filter(|&symbol| symbol < next || is_own(symbol));
        let in_definition =
            self.tables[table].symbols.contains(&next) && !self.symbols[next].is_stored();
        let later = all.iter().copied().filter(|&symbol| {
            symbol > next && (in_definition || !self.symbols[symbol].is_stored())
        });
        let mut found: Symbols = earlier.chain(later).collect();
        if self.symbols[*found.first()?].param_lists().is_empty() {
            found.truncate(1);
        } else {
            found.retain(|symbol| !self.symbols[*symbol].param_lists().is_empty());
        }
        Some(Entity::Symbols(Receiver::None, found))
    }

    pub fn package_term(&mut self, package: PackageId, name: &'a str) -> Option<Entity<'a>> {
        self.load_from_project(package, name);
        if let Some(symbols) = self.tables[self.packages[package].table].terms.get(name) {
            return Some(Entity::Symbols(Receiver::None, symbols.clone()));
        }
        if let Some(&inner) = self.packages[package].packages.get(name) {
            return Some(Entity::Package(inner));
        }
        self.packages[package].objects.clone().into_iter().find_map(|object| {
            if name == "package" {
                return Some(Entity::Value(self.this(object)));
            }
            let members = if self.classes[object].syntax.parents.is_empty() {
                self.own_members(object, name)
            } else {
                self.members(object, name)
            };
            (!members.is_empty())
                .then(|| Entity::Symbols(Receiver::Value(self.this(object)), members))
        })
    }

    /// A static object is reached without capturing it.
    pub fn this(&self, class: ClassId) -> Tree<'a> {
        let info = &self.classes[class];
        if info.is_static && info.is_object() {
            self.node(Kind::Module(class), &[], class.plain())
        } else {
            self.get(info.this)
        }
    }

    /// Where the import would take `name` from, and what it is called there.
    pub fn imported(&mut self, import: ImportId, name: &'a str) -> Option<(Prefix<'a>, &'a str)> {
        let syntax = self.imports[import].syntax;
        let original = match syntax.selectors.iter().find(|selector| selector.1 == name) {
            Some(selector) => selector.0,
            None if syntax.wildcard
                && !syntax.selectors.iter().any(|selector| selector.0 == name) =>
            {
                name
            }
            None => return None,
        };
        Some((self.import_source(import)?.ok()?, original))
    }

    pub fn import_source(&mut self, import: ImportId) -> Option<Checked<Prefix<'a>>> {
        let Imported { syntax, site, ref source } = self.imports[import];
        match source {
            Memo::Done(source) => return Some(source.clone()),
            Memo::Running => return None,
            Memo::Pending => self.imports[import].source = Memo::Running,
        }
        let source = self.nested(site, |compiler| compiler.resolve_path(syntax.path, site));
        self.imports[import].source = Memo::Done(source.clone());
        Some(source)
    }

    /// What we lack may be imported: only its use is refused.
    pub fn check_import(&mut self, import: ImportId) -> Checked<()> {
        if self.imports_from_what_we_lack(import) {
            return Ok(());
        }
        let Imported { syntax, site, .. } = self.imports[import];
        let Some(source) = self.import_source(import).transpose()? else {
            return site
                .error(format!("illegal cyclic reference involving {}", syntax.path.join(".")));
        };
        for &(name, _) in syntax.selectors {
            // A class with no companion is no term, and looking for one would search the project.
            if self.type_of_prefix(source, name).is_none()
                && let Err(error) = self.select_from(source, name, site)
                && self.type_of_prefix(source, name).is_none()
                && !is_refusal(&error)
            {
                return Err(error);
            }
        }
        Ok(())
    }

    /// Scala imports only from a path of values. A library's class that is reached through a method
    /// can have its say about that, in its `$unstableImport`.
    pub fn unstable_import(&mut self, import: ImportId) -> Checked<Option<Tree<'a>>> {
        let site = self.imports[import].site;
        if !site.is_library()
            && let Some(Ok(Prefix::Value(source))) = self.import_source(import)
            && self.member(source, "$unstableImport").is_some()
            && let [before @ .., step, _] = self.imports[import].syntax.path
            && let Ok(Prefix::Value(owner)) = self.resolve_path(before, site)
            && let Some(Entity::Symbols(_, members)) = self.member(owner, step)
            && self.symbols[members[0]].method().is_some()
        {
            return self.call_method(source, "$unstableImport", &[], site).map(Some);
        }
        Ok(None)
    }

    pub fn resolve_path(&mut self, path: Path<'a>, site: Site<'a>) -> Checked<Prefix<'a>> {
        if path.is_empty() {
            Ok(Prefix::Package(self.root))
        } else {
            self.prefix(self.builder(site).path(path), site.scope)
        }
    }

    pub fn lookup_type(&mut self, path: Path<'a>, site: Site<'a>) -> Checked<TypeName<'a>> {
        let (&name, before) = path.split_last().unwrap_or((&"", &[]));
        if before.is_empty() {
            for entry in site.scope.entries() {
                if let Some(found) = self.type_in(entry, name) {
                    let mut rivals = self.outranking(entry, name, site).into_iter();
                    return Ok(rivals.find_map(|rival| self.type_in(rival, name)).unwrap_or(found));
                }
                if let Entry::Import(import) = entry {
                    self.check_imported(import, name, Namespace::Type, site)?;
                }
            }
            if self.search_project(self.root, name, site) {
                return self.lookup_type(path, site);
            }
            return self.not_found(name, Namespace::Type, site);
        }
        let prefix = self.resolve_path(before, site)?;
        if let Some(found) = self.type_of_prefix(prefix, name) {
            return Ok(found);
        }
        if let Prefix::Package(package) = prefix
            && self.search_project(package, name, site)
        {
            return self.lookup_type(path, site);
        }
        let message = format!("type {name} is not a member of {}", before.join("."));
        self.not_a_member(prefix, name, Namespace::Type, Diagnostic::new(message, None), site)
    }

    fn type_in(&mut self, entry: Entry<'a>, name: &'a str) -> Option<TypeName<'a>> {
        match entry {
            Entry::TypeParams(params) => params
                .iter()
                .find(|&&param| self.type_params[param].syntax.name == name)
                .map(|&param| TypeName::Param(param)),
            Entry::Block(table) => self.table_type(table, name),
            Entry::Script { table, class: next, .. } => {
                let all = self.tables[table].types.get(name)?;
                all.iter()
                    .rfind(|found| !matches!(found, TypeName::Class(class) if *class > next))
                    .or(all.first())
                    .copied()
            }
            Entry::Package(package) => self.type_of_prefix(Prefix::Package(package), name),
            Entry::Class(class) => self.member_type(class, name),
            Entry::Import(import) => self
                .imported(import, name)
                .and_then(|(prefix, name)| self.type_of_prefix(prefix, name)),
            Entry::Local(_) | Entry::Method(_) => None,
        }
    }

    pub fn table_type(&self, table: TableId, name: &str) -> Option<TypeName<'a>> {
        self.tables[table].types.get(name)?.last().copied()
    }

    fn own_type_member(&mut self, class: ClassId, name: &str) -> Option<TypeName<'a>> {
        let table = self.class_body(class).table;
        self.table_type(table, name)
    }

    fn member_type(&mut self, class: ClassId, name: &str) -> Option<TypeName<'a>> {
        self.own_type_member(class, name).or_else(|| {
            self.linearization(class).skip(1).find_map(|base| self.own_type_member(base, name))
        })
    }

    pub fn type_of_prefix(&mut self, prefix: Prefix<'a>, name: &'a str) -> Option<TypeName<'a>> {
        match prefix {
            Prefix::Value(value) => self.member_type(value.ty.class()?, name),
            Prefix::Package(package) => {
                self.load_from_project(package, name);
                self.table_type(self.packages[package].table, name).or_else(|| {
                    self.packages[package]
                        .objects
                        .clone()
                        .into_iter()
                        .find_map(|object| self.own_type_member(object, name))
                })
            }
        }
    }

    pub fn names_in_package(&mut self, package: PackageId) -> Vec<&'a str> {
        let mut names = self.names_in(self.packages[package].table);
        names.extend(self.packages[package].packages.keys());
        for object in self.packages[package].objects.clone() {
            let table = self.class_body(object).table;
            names.extend(self.names_in(table));
        }
        names
    }

    fn names_in(&self, table: TableId) -> Vec<&'a str> {
        self.tables[table].terms.keys().chain(self.tables[table].types.keys()).copied().collect()
    }

    /// The import that would bring `name` in, or the visible name that it is nearest to.
    pub fn hint_for(&mut self, name: &str, site: Site<'a>) -> Option<Hint> {
        if let Some(package) =
            self.packages.ids().find(|&package| self.names_in_package(package).contains(&name))
        {
            return Some(Hint::AddImport {
                path: format!("{}{name}", self.packages[package].prefix),
            });
        }
        let mut names = Vec::new();
        for entry in site.scope.entries() {
            let source = if let Entry::Import(import) = entry {
                self.import_source(import).and_then(Result::ok)
            } else {
                None
            };
            match (entry, source) {
                (Entry::Local(symbol), _) => names.push(self.symbols[symbol].name),
                (Entry::Block(table) | Entry::Script { table, .. }, _) => {
                    names.extend(self.names_in(table))
                }
                (Entry::Class(class), _)
                | (_, Some(Prefix::Value(&Node { ty: Type::Class(class, _), .. }))) => {
                    names.extend(self.member_names(class))
                }
                (Entry::Import(import), _) if !self.imports[import].syntax.wildcard => names
                    .extend(
                        self.imports[import].syntax.selectors.iter().map(|selector| selector.1),
                    ),
                (_, Some(Prefix::Package(package))) => names.extend(self.names_in_package(package)),
                _ => {}
            }
        }
        suggest(name, names)
    }
}

//! The compiler: the typer turns syntax into typed trees, and the back end turns those into bytecode.

mod backend;
mod model;
mod project;
mod script;
#[cfg(test)]
mod tests;
mod typer;

use std::cell::OnceCell;

use super::Library;
use super::syntax::ast::Statement;
use super::syntax::{MAX_NESTING, Parsed, Unread, clean, parse};
use crate::lang::bytecode::Program;
use crate::lang::real_names::RealNames;
use crate::lang::script::{Project, Script};
use crate::trace::{Diagnostic, Hint, Position};
use backend::Backend;
use bumpalo::Bump;
use model::*;
use project::ProjectIndex;
use rustc_hash::FxHashMap;
use script::Session;

/// Never fails: an error becomes an `Op::Fail` after the statements before it.
pub fn compile(script: &Script, library: &Library) -> Program {
    let arena = Bump::new();
    let mut compiler = Compiler::new(&arena, library, script.project);
    compiler.project.sources = script.sources();
    let mut session = Session::new(&mut compiler, library.script_imports);
    let mut backend = Backend::new(&mut compiler);
    let whole = [(script.source, 1, script.echo)].into_iter().filter(|_| script.cells.is_empty());
    let cells = script.cells.iter().map(|cell| (cell.text.as_str(), cell.first_line, cell.echo));
    let mut entries = vec![whole.chain(cells).collect()];
    let mut first_line = 1 + clean(script.source).lines().count().max(1) as u32;
    for text in script.console {
        entries.push(vec![(text.as_str(), first_line, true)]);
        first_line += clean(text).lines().count().max(1) as u32;
    }
    for inputs in entries {
        let (mut trees, mut failure) = (Vec::new(), None);
        for (text, first_line, echo) in inputs {
            let parsed = read(arena.alloc_str(&clean(text)), first_line, &arena);
            let (more, error) = session.input(backend.compiler, parsed, echo);
            trees.extend(more);
            failure = error;
            if failure.is_some() {
                break;
            }
        }
        backend.entry(&trees, failure);
    }
    let sources = std::mem::take(&mut backend.compiler.project.sources);
    let (has_main, runs_nothing) = (session.has_main, session.runs_nothing);
    Program { has_main, runs_nothing, sources, ..backend.finish() }
}

/// Java is refused as a whole, and not for the first of its lines that is bad Scala.
fn read<'a>(text: &'a str, first_line: u32, arena: &'a Bump) -> Parsed<'a> {
    let parsed = parse(text, first_line, arena);
    let is_java = |line: &str| {
        let mut words = line.split_whitespace();
        words.next() == Some("public")
            && matches!(words.next(), Some("class" | "final" | "interface" | "static"))
    };
    let Some((_, line)) = text.lines().zip(first_line..).find(|(line, _)| is_java(line)) else {
        return parsed;
    };
    let refusal = Diagnostic::unsupported("Java source", Some(Position { line, column: 1 }));
    match parsed.error {
        Some(_) => {
            Parsed { statements: &[], error: Some(refusal.with_hint(Some(Hint::JavaLeftOut))) }
        }
        None => parsed,
    }
}

/// Types every definition of the library, which a program does only for those that it reaches.
#[cfg(test)]
pub fn library_errors(library: &Library, natives: &crate::lang::vm::Natives) -> Vec<String> {
    let arena = Bump::new();
    let mut compiler = Compiler::new(&arena, library, Project::NONE);
    let mut errors = Vec::new();
    for (file, text) in library.scala_files() {
        errors.extend(parse(text, 1, &arena).error.map(|error| format!("{file}: {error:?}")));
    }
    let mut checked = 0;
    while let Some(class) = compiler.classes.ids().nth(checked) {
        checked += 1;
        let table = compiler.class_body(class).table;
        let members = compiler.tables[table]
            .symbols
            .clone()
            .into_iter()
            .map(|member| compiler.check_symbol(member));
        let outcomes = [members.collect(), vec![compiler.check_class(class)]].concat();
        errors.extend(
            outcomes.into_iter().filter_map(Result::err).map(|error| error.message.clone()),
        );
    }
    for symbol in compiler.symbols.ids() {
        let key = compiler.native_key(symbol).filter(|key| !natives.contains(key));
        errors.extend(key.map(|key| format!("no native {key}")));
    }
    errors.sort();
    errors.dedup();
    errors
}

pub struct Compiler<'a> {
    arena: &'a Bump,
    packages: Store<PackageId, Package<'a>>,
    classes: Store<ClassId, Class<'a>>,
    symbols: Store<SymbolId, Symbol<'a>>,
    tables: Store<TableId, Table<'a>>,
    type_params: Store<TypeParamId, TypeParameter<'a>>,
    imports: Store<ImportId, Imported<'a>>,
    /// From the class of an object to its companion class.
    companions: FxHashMap<ClassId, ClassId>,
    /// From a parameter to the method that computes its default.
    defaults: FxHashMap<SymbolId, SymbolId>,
    /// Operators applied to values of unknown type, which the VM may have to find by name.
    dynamic_operators: Vec<&'a str>,
    root: PackageId,
    sources: Vec<(&'static str, &'static str)>,
    /// Read only once a name is missing.
    real_names: OnceCell<RealNames>,
    project: ProjectIndex<'a>,
    known: Known,
    /// Where code that the compiler makes up is typed.
    library_site: Site<'a>,
    depth: u32,
    derivation_depth: u32,
}

const START: Position = Position { line: 1, column: 1 };

impl<'a> Compiler<'a> {
    fn new(arena: &'a Bump, library: &Library, project: Project<'a>) -> Self {
        let root = PackageId::default();
        let outermost = Scope::new(arena, Entry::Package(root), Some("prelude"));
        let mut compiler = Self {
            arena,
            packages: Store::default(),
            classes: Store::default(),
            symbols: Store::default(),
            tables: Store::default(),
            type_params: Store::default(),
            imports: Store::default(),
            companions: FxHashMap::default(),
            defaults: FxHashMap::default(),
            dynamic_operators: Vec::new(),
            root,
            sources: library.sources.clone(),
            real_names: OnceCell::new(),
            known: Known::default(),
            project: ProjectIndex::new(project, outermost),
            library_site: outermost.at(START),
            depth: 0,
            derivation_depth: 0,
        };
        compiler.new_package("");
        let scope = compiler.with_imports(
            compiler.library_site.scope,
            &["java.lang._", "scala._", "scala.Predef._"],
        );
        compiler.library_site.scope = scope;
        for (file, text) in library.scala_files() {
            let scope = scope.in_file(arena, Entry::TypeParams(&[]), Some(file));
            compiler.enter_package(root, Unread { text, position: START }.statements(arena), scope);
        }
        compiler.known = compiler.known_classes();
        compiler
    }

    fn with_imports(&mut self, mut scope: Scope<'a>, imports: &[&str]) -> Scope<'a> {
        for import in imports {
            if let [Statement::Import(syntax)] =
                parse(self.arena.alloc_str(&format!("import {import}")), 1, self.arena).statements
            {
                let import = self.imports.add(Imported {
                    syntax,
                    site: self.library_site,
                    source: Memo::Pending,
                });
                scope = scope.with(self.arena, Entry::Import(import));
            }
        }
        scope
    }

    fn class_named(&self, name: &str) -> Option<ClassId> {
        let (path, name) = name.rsplit_once('.')?;
        let package = path.split('.').try_fold(self.root, |package, name| {
            self.packages[package].packages.get(name).copied()
        })?;
        if let TypeName::Class(class) = self.table_type(self.packages[package].table, name)? {
            Some(class)
        } else {
            None
        }
    }

    fn known_classes(&self) -> Known {
        let class = |name: &str| {
            self.class_named(name).unwrap_or_else(|| panic!("the prelude lacks {name}"))
        };
        let family = |name: &str, first: usize| {
            (first..).map_while(|arity| self.class_named(&format!("{name}{arity}"))).collect()
        };
        Known {
            any: class("scala.Any"),
            any_ref: class("scala.AnyRef"),
            any_val: class("scala.AnyVal"),
            nothing: class("scala.Nothing"),
            null: class("scala.Null"),
            unit: class("scala.Unit"),
            boolean: class("scala.Boolean"),
            byte: class("scala.Byte"),
            short: class("scala.Short"),
            char: class("scala.Char"),
            int: class("scala.Int"),
            long: class("scala.Long"),
            float: class("scala.Float"),
            double: class("scala.Double"),
            big_int: class("scala.math.BigInt"),
            string: class("java.lang.String"),
            array: class("scala.Array"),
            iterable: class("scala.collection.Iterable"),
            seq: class("scala.collection.Seq"),
            array_seq: class("scala.collection.immutable.ArraySeq"),
            product: class("scala.Product"),
            serializable: class("java.io.Serializable"),
            throwable: class("java.lang.Throwable"),
            match_error: class("scala.MatchError"),
            non_local_return: class("scala.runtime.NonLocalReturnControl"),
            partial_function: class("scala.PartialFunction"),
            cases: class("scala.$Cases"),
            class_tag: class("scala.reflect.ClassTag"),
            type_tag: class("scala.reflect.TypeTag"),
            string_context: class("scala.StringContext"),
            evidence: class("scala.<:<"),
            class: class("java.lang.Class"),
            class_cast: class("java.lang.ClassCastException"),
            tuples: family("scala.Tuple", 1),
            functions: family("scala.Function", 0),
        }
    }

    fn native_key(&self, method: SymbolId) -> Option<String> {
        let symbol = &self.symbols[method];
        Some(match (symbol.modifiers.native?, symbol.owner) {
            (Some(key), _) => key.to_owned(),
            (None, Owner::Class(class)) => {
                format!("{}.{}/{}", self.classes[class].syntax.name, symbol.name, symbol.arity())
            }
            (None, _) => symbol.name.to_owned(),
        })
    }

    fn slice<T: Copy>(&self, items: &[T]) -> &'a [T] {
        self.arena.alloc_slice_copy(items)
    }

    /// Every recursion that the program's text can deepen goes through here.
    #[inline]
    fn nested<T>(
        &mut self,
        site: Site<'a>,
        work: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        if self.depth >= MAX_NESTING {
            let message =
                format!("this code is nested too deeply: the limit is {MAX_NESTING} levels");
            return site.fail(Diagnostic::limit(message, None));
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }
}

//! The compiler: ruff's syntax tree in, bytecode out.
//!
//! Local variables become registers and a script's top-level names become slots of its namespace.
//! Of the library, only what the script can reach is compiled.

mod assignments;
mod body;
mod calls;
mod cells;
mod classes;
mod comprehensions;
mod control;
mod expressions;
mod functions;
mod imports;
mod lacking;
mod library;
mod modules;
mod names;
mod own_modules;
mod patterns;
mod recipe;
mod scope;
mod source;
mod statements;

use std::collections::BTreeSet;

use ruff_python_ast::Stmt;
use rustc_hash::FxHashMap;

use super::SOURCES;
use super::bytecode::{Layout, Linkage, OwnModule, PythonOp, ScriptName, kind};
use crate::lang::bytecode::{Class, Constant, Function, FunctionId, Global, Op, Program, selector};
use crate::lang::real_names::RealNames;
use crate::lang::script::{Script, Sources};
use crate::trace::Diagnostic;
use body::{Body, Home};
use library::Reached;
use modules::{File, Modules};
pub use recipe::{ModuleSource, Recipe};
use source::Source;

/// `packages` are further library modules. A syntax error becomes an entry that fails.
pub fn compile(script: &Script, packages: &[Sources]) -> Program {
    Program { sources: script.sources(), ..compile_recipe(Recipe::of(script, packages)) }
}

/// The same program, with one more module of the learner's at its end.
pub fn with_module(program: &Program, module: ModuleSource) -> Program {
    let mut recipe = program.python.as_ref().map(|it| it.recipe.clone()).unwrap_or_default();
    recipe.modules.push(module);
    Program { command_line: program.command_line.clone(), ..compile_recipe(recipe) }
}

fn compile_recipe(recipe: Recipe) -> Program {
    let files = File::all(&recipe.packages);
    let (name, file) = ("__main__".to_owned(), recipe.file.clone());
    let mut modules = vec![OwnModule { name, file, first_line: 1, ..OwnModule::default() }];
    let texts = [&recipe.source].into_iter().chain(&recipe.console).enumerate();
    let mut entries: Vec<Source> =
        texts.map(|(index, text)| Source::read(text, index > 0, 0, &mut modules[0])).collect();
    entries[0].divide_into(&recipe.cells, &mut modules[0]);
    let read = |ModuleSource { name, file, text, first_line, .. }: &ModuleSource| {
        let (name, file, first_line) = (name.clone(), file.clone(), *first_line);
        let mut module = OwnModule { name, file, first_line, ..OwnModule::default() };
        let source = Source::read(text, false, modules.len(), &mut module);
        modules.push(module);
        source
    };
    let imported: Vec<Source> = recipe.modules.iter().map(read).collect();

    let mut compiler = Compiler::new(&files, &recipe);
    compiler.linkage.modules = modules;
    compiler.add_words(&entries);
    for (index, source) in entries.iter().enumerate() {
        let entry = compiler.entry(source, index == 0, recipe.echo || index > 0);
        compiler.program.entries.push(entry);
    }
    compiler.compile_reached();
    for source in &imported {
        compiler.add_words(std::slice::from_ref(source));
        compiler.own_module(source);
        compiler.share_starred();
        let members = compiler.compile_reached();
        compiler.linkage.late_members.extend(members);
    }
    compiler.finish()
}

/// Compiles all of the library, and lists what is wrong with it.
#[cfg(test)]
pub fn library_errors(packages: &[Sources], natives: &crate::lang::vm::Natives) -> Vec<String> {
    let files = File::all(packages);
    let recipe = Recipe { packages: packages.to_vec(), ..Recipe::default() };
    let mut compiler = Compiler::new(&files, &recipe);
    for file in &files {
        source::words(file.text).for_each(|word| compiler.spell(word));
        compiler.module_object(&file.module);
    }
    compiler.compile_reached();
    let unknown = compiler.program.natives.iter().filter(|key| !natives.contains(key));
    let errors = compiler.program.failures.iter().map(|failure| failure.message.clone());
    errors.chain(unknown.map(|key| format!("no native {key}"))).collect()
}

struct Compiler<'a> {
    program: Program,
    linkage: Linkage,
    recipe: &'a Recipe,
    modules: Modules<'a>,
    reached: Reached<'a>,
    real_names: RealNames,
    /// The function that is being compiled.
    body: Body<'a>,
    /// Everything that looks like a name, in the learner's files so far.
    words: BTreeSet<&'a str>,
    /// Each `import *` from the library: which module of the learner's has it, and from where.
    stars: Vec<(usize, String)>,
    /// The names in the learner's modules to which an import has bound something that we lack.
    lacked: Vec<(usize, String)>,
    strings: FxHashMap<String, u32>,
    natives: FxHashMap<String, u32>,
    /// The first thing in the current entry that cannot be compiled.
    rejection: Option<u32>,
    /// The innermost class of the script around this point, whose name hides a `__private` one.
    class_name: Option<&'a str>,
}

impl<'a> Compiler<'a> {
    fn new(files: &'a [File], recipe: &'a Recipe) -> Compiler<'a> {
        let other_names = ScriptName { name: String::new(), fallback: None };
        let sources = [SOURCES].into_iter().chain(recipe.packages.iter().copied());
        let mut compiler = Compiler {
            program: Program {
                selectors: selector::FIXED.map(String::from).to_vec(),
                globals: vec![Global::Variable],
                ..Program::default()
            },
            linkage: Linkage { names: vec![other_names], ..Linkage::default() },
            recipe,
            modules: Modules::new(files),
            reached: Reached::default(),
            real_names: RealNames::new(sources.flat_map(Sources::files)),
            body: Body::new("", Home::Library(0)),
            words: BTreeSet::new(),
            stars: Vec::new(),
            lacked: Vec::new(),
            strings: FxHashMap::default(),
            natives: FxHashMap::default(),
            rejection: None,
            class_name: None,
        };
        kind::NAMES.split(' ').for_each(|name| _ = compiler.layout(&format!("python.{name}")));
        compiler.reach_roots();
        compiler
    }

    fn add_words(&mut self, sources: &'a [Source]) {
        self.words.extend(sources.iter().flat_map(Source::words));
        self.words.clone().into_iter().for_each(|word| self.spell(word));
    }

    fn entry(&mut self, source: &'a Source, is_first: bool, echo: bool) -> FunctionId {
        self.rejection = None;
        let mut body = Body::new("<module>", Home::Script(source));
        body.echoes = echo;
        let statements: &[Stmt] = source.tree.as_deref().unwrap_or_default();
        let entry = self.in_body(body, |this| {
            this.push();
            this.python(PythonOp::EnterScript);
            if let Err(diagnostic) = &source.tree {
                this.fail(Diagnostic::clone(diagnostic));
            }
            if is_first {
                this.bind_documentation(source);
            }
            if is_first && this.words.contains("__file__") {
                let first = this.push_builtin("_script_file");
                let file = this.call_from(first);
                this.bind("__file__", file);
                this.body.top = file;
            }
            this.guarded("_leave_script", |this| {
                this.statements(statements);
                source.cells.iter().for_each(|(cell, echo)| this.notebook_cell(cell, *echo));
                let first = this.push_builtin("_end_script");
                this.call_from(first);
            });
            this.emit(Op::Return { value: 0 });
        });
        self.reject_whole(entry);
        entry
    }

    /// Python compiles a whole file before it runs any of it.
    fn reject_whole(&mut self, top_level: FunctionId) {
        if let Some(failure) = self.rejection {
            self.program.functions[top_level as usize].code[0] = Op::Fail { failure };
        }
    }

    fn finish(mut self) -> Program {
        self.fill_class_bodies();
        self.link_refusals();
        let linkage = Linkage { recipe: self.recipe.clone(), ..self.linkage };
        Program { python: Some(linkage), ..self.program }
    }

    fn reserve_function(&mut self) -> FunctionId {
        self.program.functions.push(Function::default());
        self.program.functions.len() as FunctionId - 1
    }

    fn fail(&mut self, diagnostic: Diagnostic) {
        let failure = self.program.failures.len() as u32;
        self.program.failures.push(diagnostic);
        self.rejection.get_or_insert(failure);
        self.emit(Op::Fail { failure });
    }

    /// The class of the objects that Rust makes under this name.
    fn layout(&mut self, name: &str) -> u32 {
        let classes = &mut self.program.classes;
        let known = classes.iter().position(|class| class.name == name);
        known.unwrap_or_else(|| {
            let linearization = vec![classes.len() as u32];
            let name = name.to_owned();
            classes.push(Class { name, linearization, is_library: true, ..Class::default() });
            self.linkage.layouts.push(Layout::default());
            classes.len() - 1
        }) as u32
    }

    fn constant(&mut self, constant: Constant) -> u32 {
        self.program.constants.push(constant);
        self.program.constants.len() as u32 - 1
    }

    fn string(&mut self, text: &str) -> u32 {
        self.strings.get(text).copied().unwrap_or_else(|| {
            let constant = self.constant(Constant::Str(text.to_owned()));
            *self.strings.entry(text.to_owned()).or_insert(constant)
        })
    }

    fn native(&mut self, key: String) -> u32 {
        *self.natives.entry(key).or_insert_with_key(|key| {
            self.program.natives.push(key.clone());
            self.program.natives.len() as u32 - 1
        })
    }
}

//! The library's modules: which there are, and what each binds at its top level.

use std::cell::OnceCell;
use std::rc::Rc;

use ruff_python_ast::{Expr, Stmt, StmtAssign, StmtClassDef, StmtFunctionDef, StmtImportFrom};
use rustc_hash::FxHashMap;

use crate::lang::python::SOURCES;
use crate::lang::script::Sources;

pub struct File {
    pub module: String,
    pub text: &'static str,
    is_package: bool,
    tree: OnceCell<Result<Vec<Stmt>, String>>,
}

impl File {
    pub fn all(packages: &[Sources]) -> Vec<File> {
        let file = |(path, text): (&str, &'static str)| {
            let path = path.trim_start_matches("stdlib/").strip_suffix(".py")?;
            let package = path.strip_suffix("/__init__");
            let module = package.unwrap_or(path).replace('/', ".");
            Some(File { module, text, is_package: package.is_some(), tree: OnceCell::new() })
        };
        [SOURCES].iter().chain(packages).flat_map(|it| it.files()).filter_map(file).collect()
    }

    /// `builtins` and `_shell` are each made of several files.
    pub fn public_module(&self) -> &str {
        match self.module.split('.').collect::<Vec<_>>()[..] {
            ["_builtins", ..] => "builtins",
            [.., "_shell"] => "_shell",
            _ => &self.module,
        }
    }

    /// A built-in class is spelled `str_` in its file, so that a type checker keeps the real `str`.
    pub fn public_name<'a>(&self, name: &'a str) -> &'a str {
        let is_disguised = self.public_module() == "builtins" && !name.ends_with("__");
        if is_disguised { name.strip_suffix('_').unwrap_or(name) } else { name }
    }

    /// The module that an import in this file names.
    pub fn imported_module(&self, import: &StmtImportFrom) -> String {
        let mut parts: Vec<&str> = self.module.split('.').collect();
        let levels_up = (import.level as usize).saturating_sub(self.is_package.into());
        parts.truncate(if import.level == 0 { 0 } else { parts.len().saturating_sub(levels_up) });
        parts.extend(import.module.as_deref());
        parts.join(".")
    }
}

#[derive(Clone)]
pub enum Binding<'a> {
    Function(&'a StmtFunctionDef),
    Class(&'a StmtClassDef),
    Value(&'a Expr),
    Module(&'a str),
    /// A name in another module.
    Imported(String, &'a str),
}

#[derive(Default)]
pub struct TopLevel<'a> {
    pub bindings: FxHashMap<&'a str, Binding<'a>>,
    /// The modules of its `from … import *`.
    pub starred: Vec<String>,
    /// Each `Class.name = …`, with the class's name.
    pub class_constants: Vec<(&'a str, &'a StmtAssign)>,
    pub classes: Vec<&'a StmtClassDef>,
    pub error: Option<&'a str>,
}

pub struct Modules<'a> {
    pub files: &'a [File],
    by_name: FxHashMap<&'a str, Vec<usize>>,
    read: FxHashMap<usize, Rc<TopLevel<'a>>>,
}

impl<'a> Modules<'a> {
    pub fn new(files: &'a [File]) -> Modules<'a> {
        let mut by_name: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        for (index, file) in files.iter().enumerate() {
            by_name.entry(&file.module).or_default().push(index);
            if file.public_module() != file.module {
                by_name.entry(file.public_module()).or_default().push(index);
            }
        }
        Modules { files, by_name, read: FxHashMap::default() }
    }

    pub fn files_of(&self, module: &str) -> Vec<usize> {
        self.by_name.get(module).cloned().unwrap_or_default()
    }

    pub fn exists(&self, module: &str) -> bool {
        self.by_name.contains_key(module)
    }

    /// Also tells whether this is the first time that the file is read.
    pub fn top_level(&mut self, index: usize) -> (Rc<TopLevel<'a>>, bool) {
        let is_new = !self.read.contains_key(&index);
        let files = self.files;
        (Rc::clone(self.read.entry(index).or_insert_with(|| Rc::new(read(&files[index])))), is_new)
    }
}

fn read(file: &File) -> TopLevel<'_> {
    let tree = file.tree.get_or_init(|| match ruff_python_parser::parse_module(file.text) {
        Ok(parsed) => Ok(parsed.into_syntax().body.into_iter().collect()),
        Err(error) => Err(format!("{}: {error}", file.module)),
    });
    let mut top =
        TopLevel { error: tree.as_ref().err().map(String::as_str), ..TopLevel::default() };
    for statement in tree.iter().flatten() {
        let mut bind = |name, binding| _ = top.bindings.insert(file.public_name(name), binding);
        match statement {
            Stmt::FunctionDef(it) => bind(it.name.as_str(), Binding::Function(it)),
            Stmt::ClassDef(it) => {
                bind(it.name.as_str(), Binding::Class(it));
                top.classes.push(it);
            }
            Stmt::AnnAssign(it)
                if let (Expr::Name(name), Some(value)) = (&*it.target, &it.value) =>
            {
                bind(name.id.as_str(), Binding::Value(value));
            }
            Stmt::Assign(it) => match &it.targets[..] {
                [Expr::Name(name)] => bind(name.id.as_str(), Binding::Value(&it.value)),
                [Expr::Attribute(target)] if let Expr::Name(class) = &*target.value => {
                    top.class_constants.push((&class.id, it));
                }
                _ => top.error = Some("A library's top level assigns to one name at a time"),
            },
            Stmt::Import(it) => it.names.iter().for_each(|alias| {
                let root = alias.name.split('.').next().unwrap_or_default();
                match &alias.asname {
                    Some(name) => bind(name.as_str(), Binding::Module(&alias.name)),
                    None => bind(root, Binding::Module(root)),
                }
            }),
            Stmt::ImportFrom(it) if &it.names[0].name == "*" => {
                top.starred.push(file.imported_module(it))
            }
            Stmt::ImportFrom(it) => it.names.iter().for_each(|alias| {
                let name = alias.asname.as_ref().unwrap_or(&alias.name);
                bind(name.as_str(), Binding::Imported(file.imported_module(it), &alias.name));
            }),
            _ => {}
        }
    }
    top
}

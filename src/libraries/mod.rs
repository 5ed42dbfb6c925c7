//! What is built on RDDs: DataFrames and SQL, streams, a TiDB cluster with its connector, and notebooks.
//!
//! Each library is whole in its folder: the model in Rust, `natives/` that let scripts reach it, and
//! the classes that scripts see in `scala/` and `python/`. It plugs in by one `Library` in `ALL`,
//! and a program is compiled with all of them. Its `register` offers what the engine can call:
//!
//! | A library that needs to | Uses |
//! |---|---|
//! | be called from a script | a native, best made with `api::natives::typed!` |
//! | keep state on the driver | an `api::Extension` |
//! | run jobs | an `api::natives::Procedure` |
//! | compute partitions in Rust | an `OperatorRdd`, and its `Kernel` given to `Natives::provide` |
//! | serve tables to SQL | a `sql::source::CatalogPlugin`, given to `Natives::provide` too |
//!
//! What a library shows in the page is not here. The page reads only the trace, so the library's
//! events and faults are types in `trace`.

mod compilations;
pub mod notebook;
mod sql;
mod streaming;
mod tidb;

pub use compilations::Compilations;

use crate::api::{self, Extension, Library};
use crate::lang::bytecode::Program;
use crate::lang::script::{MAX_SOURCE_BYTES, Project, ProjectFiles, Script, Sources};
use crate::lang::vm::Natives;
use crate::lang::{python, scala};
use crate::rdd::FileSystem;
use crate::trace::{Diagnostic, Language, RunSpec};

const ALL: [Library; 5] =
    [api::CORE, sql::LIBRARY, tidb::LIBRARY, streaming::LIBRARY, notebook::LIBRARY];

/// The bytecode of a run's source and console lines.
pub fn compile_run(spec: &RunSpec, files: &dyn FileSystem) -> Program {
    compile_among(spec, &files)
}

fn compile_among(spec: &RunSpec, files: &dyn ProjectFiles) -> Program {
    let RunSpec { name, source, console, echo, .. } = spec;
    let project = Project { path: spec.path(), files: Some(files) };
    let cells = &notebook::parts(source, spec.language, project.path, &|path| project.read(path));
    let script = Script { file: name, source, cells, console, echo: *echo, project };
    let program = compile(spec.language, &script);
    Program { command_line: [&[spec.path().to_owned()], &spec.arguments[..]].concat(), ..program }
}

impl ProjectFiles for &dyn FileSystem {
    fn list(&self, folder: &str) -> Option<Vec<String>> {
        FileSystem::list(*self, folder)
    }

    fn read(&self, path: &str) -> Option<String> {
        let bytes = self.is_file(path).then(|| FileSystem::read(*self, path).ok())??;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn absolute(&self, path: &str) -> String {
        self.canonical(path)
    }
}

pub fn compile(language: Language, script: &Script) -> Program {
    if script.source.len() > MAX_SOURCE_BYTES {
        let message = format!("A program can have at most {} MiB", MAX_SOURCE_BYTES >> 20);
        return Program::failing(Diagnostic::limit(message, None));
    }
    match language {
        Language::Scala => scala::compile(script, &scala_library()),
        Language::Python => python::compile(script, &python_modules()),
    }
}

/// Every native that a program can call, on the driver or on an executor.
pub fn natives() -> Natives {
    let mut natives = Natives::default();
    for library in ALL {
        (library.register)(&mut natives);
    }
    natives
}

/// The extensions that a driver starts with.
pub fn extensions() -> Vec<Box<dyn Extension>> {
    ALL.iter().flat_map(|library| (library.extensions)()).collect()
}

fn scala_library() -> scala::Library {
    let folders = [scala::library::SOURCES].into_iter().chain(ALL.map(|library| library.scala));
    scala::Library {
        sources: folders.flat_map(Sources::files).collect(),
        script_imports: &["org.apache.spark.shell._"],
    }
}

fn python_modules() -> [Sources; ALL.len()] {
    ALL.map(|library| library.python)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_definition_of_the_python_library_compiles() {
        assert_eq!(python::library_errors(&python_modules(), &natives()), Vec::<String>::new());
    }

    #[test]
    fn every_definition_of_the_scala_library_compiles() {
        assert_eq!(scala::library_errors(&scala_library(), &natives()), Vec::<String>::new());
    }
}

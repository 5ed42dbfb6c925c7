//! The engine is put together from packages, so that the page downloads only what a program uses.
//!
//! Nothing but an `Edition` names a package's natives or a compiler. The linker therefore leaves
//! out of a binary whatever its edition does not list. The page has three workers, one for each
//! `Tier`, and picks the smallest that can run a program.

use crate::lang::bytecode::Program;
use crate::lang::diagnostic::Diagnostic;
use crate::lang::script::{Language, Script, Sources};
use crate::lang::vm::Natives;
use crate::lang::{python, scala};

const MAX_SOURCE_BYTES: usize = 4 << 20;

/// One of Spark's libraries, as scripts see it.
pub struct Package {
    pub scala: Sources,
    /// Modules by the path that `import` looks for, such as `pyspark/rdd.py`.
    pub python: Sources,
    pub register: fn(&mut Natives),
}

pub struct Edition {
    packages: &'static [Package],
    python: Option<Python>,
}

struct Python {
    compile: fn(&Script, &[Sources]) -> Program,
    core: Package,
}

impl Edition {
    pub const FULL: Edition = Edition {
        packages: &[
            // One package to a line.
            super::SCALA_CORE,
            super::sql::PACKAGE,
            super::tidb::TIDB,
            super::streaming::PACKAGE,
        ],
        python: Some(Python { compile: python::compile, core: super::PYTHON_CORE }),
    };

    /// The edition of this build's worker.
    #[cfg(feature = "browser")]
    pub const OF_WORKER: Edition = if cfg!(feature = "python") {
        Edition::FULL
    } else if cfg!(feature = "libraries") {
        Edition::scala_only(Edition::FULL.packages)
    } else {
        Edition::scala_only(&[super::SCALA_CORE])
    };

    #[cfg(feature = "browser")]
    const fn scala_only(packages: &'static [Package]) -> Edition {
        Edition { packages, python: None }
    }

    pub fn compile(&self, language: Language, script: &Script) -> Program {
        if script.source.len() > MAX_SOURCE_BYTES {
            let message = format!("A program can have at most {} MiB", MAX_SOURCE_BYTES >> 20);
            return Program::failing(Diagnostic::new(message, None));
        }
        match language {
            Language::Scala => compile_scala(script, self.packages),
            Language::Python => {
                let python = self.python.as_ref().expect("Python needs `Tier::Full`");
                (python.compile)(script, &self.python_modules())
            }
        }
    }

    fn all_packages(&self) -> impl Iterator<Item = &Package> {
        self.packages.iter().chain(self.python.as_ref().map(|python| &python.core))
    }

    fn python_modules(&self) -> Vec<Sources> {
        self.all_packages().map(|package| package.python).collect()
    }

    /// Every native that a program can call, on the driver or on an executor.
    pub fn natives(&self) -> Natives {
        let mut natives = Natives::default();
        self.all_packages().for_each(|package| (package.register)(&mut natives));
        natives
    }
}

fn compile_scala(script: &Script, packages: &[Package]) -> Program {
    scala::compile(script, &scala_library(packages))
}

fn scala_library(packages: &[Package]) -> scala::Library {
    let folders = packages.iter().map(|package| package.scala);
    scala::Library {
        sources: [scala::library::SOURCES]
            .into_iter()
            .chain(folders)
            .flat_map(Sources::files)
            .collect(),
        script_imports: &["org.apache.spark.shell._"],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_definition_of_the_python_library_compiles() {
        let edition = Edition::FULL;
        let errors = python::library_errors(&edition.python_modules(), &edition.natives());
        assert_eq!(errors, Vec::<String>::new());
    }

    #[test]
    fn every_definition_of_the_scala_library_compiles() {
        let edition = Edition::FULL;
        let errors = scala::library_errors(&scala_library(edition.packages), &edition.natives());
        assert_eq!(errors, Vec::<String>::new());
    }
}

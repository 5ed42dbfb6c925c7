//! The engine is put together from packages, so that the page downloads only what a program uses.
//!
//! Nothing but an `Edition` names a package's natives or a compiler. The linker therefore leaves
//! out of a binary whatever its edition does not list. The page has three workers, one for each
//! `Tier`, and picks the smallest that can run a program.

use crate::lang::bytecode::Program;
use crate::lang::scala;
use crate::lang::script::{Language, Script, Sources};
use crate::lang::vm::Natives;

/// One of Spark's libraries, as scripts see it.
pub struct Package {
    pub scala: Sources,
    /// Modules by the path that `import` looks for, such as `pyspark/rdd.py`.
    pub python: Sources,
    pub register: fn(&mut Natives),
}

pub struct Edition {
    packages: &'static [Package],
    compile_python: fn(&Script, &[Sources]) -> Program,
}

impl Edition {
    pub const FULL: Edition = Edition {
        packages: &[
            // One package to a line.
            super::SCALA_CORE,
            super::tidb::TIDB,
            super::streaming::PACKAGE,
        ],
        compile_python: |script, _| compile_scala(script, &[super::SCALA_CORE]),
    };

    /// The edition of this build's worker.
    #[cfg(feature = "web")]
    pub const OF_WORKER: Edition = if cfg!(feature = "python") {
        Edition::FULL
    } else if cfg!(feature = "libraries") {
        Edition::scala_only(Edition::FULL.packages)
    } else {
        Edition::scala_only(&[super::SCALA_CORE])
    };

    #[cfg(feature = "web")]
    const fn scala_only(packages: &'static [Package]) -> Edition {
        let compile_python = |_: &Script, _: &[Sources]| unreachable!("Python needs `Tier::Full`");
        Edition { packages, compile_python }
    }

    pub fn compile(&self, language: Language, script: &Script) -> Program {
        match language {
            Language::Scala => compile_scala(script, self.packages),
            Language::Python => {
                let modules: Vec<_> = self.packages.iter().map(|package| package.python).collect();
                (self.compile_python)(script, &modules)
            }
        }
    }

    /// Every native that a program can call, on the driver or on an executor.
    pub fn natives(&self) -> Natives {
        let mut natives = Natives::default();
        self.packages.iter().for_each(|package| (package.register)(&mut natives));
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
    fn every_definition_of_the_scala_library_compiles() {
        let edition = Edition::FULL;
        let errors = scala::library_errors(&scala_library(edition.packages), &edition.natives());
        assert_eq!(errors, Vec::<String>::new());
    }
}

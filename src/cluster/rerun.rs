//! One program under one plan of faults after another. A small run spends most of its time in the
//! compiler, so the program is compiled once.

use std::rc::Rc;

use bytes::Bytes;

use super::{Driver, threads};
use crate::lang::bytecode::Program;
use crate::libraries;
use crate::rdd::FileSystem;
use crate::trace::{RunSpec, Step};

#[derive(Default)]
pub struct Rerun {
    /// The last spec, without its faults, and what that compiles to.
    compiled: Option<(RunSpec, Rc<Program>)>,
}

impl Rerun {
    /// Gives the files that the program has saved. Fails if a thread really dies.
    pub fn run(
        &mut self,
        spec: RunSpec,
        files: Box<dyn FileSystem>,
        on_step: impl FnMut(Step),
    ) -> Result<Vec<(String, Bytes)>, String> {
        let calm = RunSpec { faults: Vec::new(), ..spec.clone() };
        self.compiled.take_if(|(known, _)| *known != calm);
        let compile = || (calm, Rc::new(libraries::compile_run(&spec, &*files)));
        let program = self.compiled.get_or_insert_with(compile).1.clone();
        let mut driver = Driver::compiled(spec, program, files);
        threads::run(&mut driver, on_step)?;
        let saved = driver.files().saved().into_iter();
        Ok(saved.map(|(path, bytes)| (path.trim_start_matches('/').into(), bytes)).collect())
    }
}

//! One program under one plan of faults after another. A small run spends most of its time in the
//! compiler, so the program is compiled once.

use bytes::Bytes;

use super::{Driver, threads};
use crate::libraries::Compilations;
use crate::rdd::FileSystem;
use crate::trace::{RunSpec, Step};

#[derive(Default)]
pub struct Rerun(Compilations);

impl Rerun {
    /// Gives the files that the program has saved. Fails if a thread really dies.
    pub fn run(
        &mut self,
        spec: RunSpec,
        files: Box<dyn FileSystem>,
        on_step: impl FnMut(Step),
    ) -> Result<Vec<(String, Bytes)>, String> {
        let program = self.0.compile(&spec, &*files);
        let mut driver = Driver::compiled(spec, program, files);
        threads::run(&mut driver, on_step)?;
        let saved = driver.files().saved().into_iter();
        Ok(saved.map(|(path, bytes)| (path.trim_start_matches('/').into(), bytes)).collect())
    }
}

//! The whole input of a run.

use serde::{Deserialize, Serialize};

use crate::api;
use crate::lang::bytecode::Program;
use crate::lang::scala::Script;
use crate::trace::{ClusterConfig, PlannedFault};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunSpec {
    /// The file name that call sites show.
    pub name: String,
    pub source: String,
    /// Lines typed at the console. They extend the program, and their line numbers go on from its
    /// last line. Each runs even if the source or an earlier line failed.
    pub console: Vec<String>,
    /// Echo each statement's value, as spark-shell does.
    pub echo: bool,
    pub cluster: ClusterConfig,
    pub faults: Vec<PlannedFault>,
}

impl RunSpec {
    pub fn compile(&self) -> Program {
        api::compile(&Script { source: &self.source, console: &self.console, echo: self.echo })
    }
}

//! The whole input of a run.

use serde::{Deserialize, Serialize};

use crate::api::Edition;
use crate::lang::bytecode::Program;
use crate::lang::script::{Language, Script};
use crate::trace::{ClusterConfig, PlannedFault, StreamInput};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunSpec {
    /// The file name that call sites show.
    pub name: String,
    pub language: Language,
    pub source: String,
    /// Lines typed at the console. They extend the program, and their line numbers go on from its
    /// last line. Each runs even if the source or an earlier line failed.
    pub console: Vec<String>,
    /// Echo each statement's value, as spark-shell does.
    pub echo: bool,
    pub cluster: ClusterConfig,
    pub faults: Vec<PlannedFault>,
    #[serde(default)]
    pub stream: StreamInput,
}

impl RunSpec {
    pub fn compile(&self, edition: &Edition) -> Program {
        edition.compile(
            self.language,
            &Script {
                file: &self.name,
                source: &self.source,
                console: &self.console,
                echo: self.echo,
            },
        )
    }
}

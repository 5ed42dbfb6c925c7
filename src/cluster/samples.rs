//! The sample data that programs in the page can read.

use std::rc::Rc;

use bytes::Bytes;

use crate::rdd::{FileSystem, MemoryFiles};
use crate::trace::{ProjectFile, RunSpec};

macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        [$((
            concat!("data/", $name),
            Bytes::from_static(include_bytes!(concat!("../../static/data/", $name))),
        )),*]
    };
}

#[cfg(test)]
pub fn sample_files() -> Box<dyn FileSystem> {
    Box::new(samples())
}

/// What a run has with no disk and no data of the learner's: the samples, and its own files.
pub fn virtual_files(spec: &RunSpec) -> Box<dyn FileSystem> {
    Box::new(with_project(samples(), &spec.project()))
}

pub(super) fn samples() -> MemoryFiles {
    MemoryFiles::new(embedded![
        "rdd-endings.txt",
        "rdd-harbour.txt",
        "rdd-links.txt",
        "rdd-orders.csv",
        "rdd-readings.csv",
        "rdd-server.log",
        "sql-loans.csv"
    ])
}

pub(super) fn with_project(mut files: MemoryFiles, project: &[ProjectFile]) -> MemoryFiles {
    for ProjectFile { path, text } in project {
        let text = text.clone();
        files.offer(path, Rc::new(move || Ok(Bytes::copy_from_slice(text.as_bytes()))));
    }
    files
}

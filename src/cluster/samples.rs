//! The sample data that programs in the page can read.

use bytes::Bytes;

use crate::rdd::MemoryFiles;

macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        [$((
            concat!("data/", $name),
            Bytes::from_static(include_bytes!(concat!("../../static/data/", $name))),
        )),*]
    };
}

#[cfg(test)]
pub fn sample_files() -> Box<dyn crate::rdd::FileSystem> {
    Box::new(samples())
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

//! The sample data that programs in the page can read.

use bytes::Bytes;

use crate::rdd::{FileSystem, MemoryFiles};

macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        [$((
            concat!("data/", $name),
            Bytes::from_static(include_bytes!(concat!("../../static/data/", $name))),
        )),*]
    };
}

pub fn sample_files() -> Box<dyn FileSystem> {
    Box::new(MemoryFiles::new(embedded![
        "rdd-endings.txt",
        "rdd-harbour.txt",
        "rdd-links.txt",
        "rdd-orders.csv",
        "rdd-readings.csv",
        "rdd-server.log"
    ]))
}

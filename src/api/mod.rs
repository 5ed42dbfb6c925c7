//! What scripts call: `sc`, and the methods of RDDs.
//!
//! The operations are in `scala/` and `python/`, where each says in a few lines which RDD classes
//! it strings together and which jobs it runs. They rest on the natives in `natives/`, which keep
//! the driver's state in a `SparkContext`.

mod cleaner;
mod context;
mod edition;
mod hints;
mod natives;
mod sql;
mod streaming;
mod tidb;
#[cfg(feature = "browser")]
mod tier;

pub use cleaner::collect_garbage;
pub use context::{Action, SparkContext};
pub use edition::{Edition, Package};
pub use hints::{Hint, advise};
#[cfg(feature = "browser")]
pub use tier::Tier;

use crate::lang::script::{Sources, sources};
use crate::lang::{python, scala};

const SCALA_CORE: Package = Package {
    scala: sources!("src/api/scala"),
    python: Sources::NONE,
    register: |natives| {
        scala::library::register(natives);
        crate::executor::register_natives(natives);
        natives::register(natives);
    },
};

const PYTHON_CORE: Package = Package {
    scala: Sources::NONE,
    python: sources!("src/api/python"),
    register: |natives| {
        python::register(natives);
        natives::pyspark::register(natives);
    },
};

//! What scripts call: `sc`, and the methods of RDDs.
//!
//! The operations are Scala, in `scala/`, where each says in a few lines which RDD classes it
//! strings together and which jobs it runs. They rest on the natives in `natives/`, which keep the
//! driver's state in a `SparkContext`.

mod cleaner;
mod context;
mod hints;
mod natives;

pub use cleaner::collect_garbage;
pub use context::{Action, SparkContext};
pub use hints::{Hint, advise};

use crate::lang::bytecode::Program;
use crate::lang::scala::{self, Library, Script};
use crate::lang::vm::Natives;

macro_rules! sources {
    ($($file:literal),* $(,)?) => { &[$(($file, include_str!(concat!("scala/", $file)))),*] };
}

const SOURCES: &[(&str, &str)] = sources![
    "accumulators.scala",
    "approximate.scala",
    "dependencies.scala",
    "double_rdd_functions.scala",
    "pair_rdd_functions.scala",
    "partitioners.scala",
    "rdd.scala",
    "rdd_actions.scala",
    "sampling.scala",
    "session.scala",
    "spark_context.scala",
    "storage.scala",
    "tasks.scala",
];

pub fn compile(script: &Script) -> Program {
    scala::compile(script, &library())
}

fn library() -> Library {
    Library {
        sources: [scala::library::SOURCES, SOURCES].concat(),
        script_imports: &["org.apache.spark.shell._"],
    }
}

/// Every native that a program can call, on the driver or on an executor.
pub fn natives() -> Natives {
    let mut natives = Natives::default();
    scala::library::register(&mut natives);
    crate::executor::register_natives(&mut natives);
    natives::register(&mut natives);
    natives
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_definition_of_the_library_compiles() {
        assert_eq!(scala::library_errors(&library(), &natives()), Vec::<String>::new());
    }
}

//! The language runtime: values, bytecode, one virtual machine and the Scala front end.
//!
//! Nothing here knows about Spark.

pub mod diagnostic;
pub mod scala;

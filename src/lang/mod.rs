//! The language runtime: values, bytecode, one virtual machine and a front end each for Scala and Python.
//!
//! Nothing here knows about Spark.

pub mod bytecode;
pub mod codec;
pub mod jvm;
pub mod python;
pub mod real_names;
pub mod scala;
pub mod script;
pub mod twister;
pub mod value;
pub mod vm;

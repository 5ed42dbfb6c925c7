//! DataFrames and SQL: a query says *what* it wants, and this module works out the RDDs.

#![allow(dead_code, unused_imports)]

pub mod data;
pub mod error;
pub mod expr;
pub mod source;
pub mod tispark;

//! Scala: source text in, bytecode out, and the standard library that the bytecode calls.

pub mod library;
pub mod syntax;

//! Spark's event log: the JSON lines that its History Server reads, one for each listener event.

mod read;
#[cfg(not(target_arch = "wasm32"))]
mod write;

pub use read::*;
#[cfg(not(target_arch = "wasm32"))]
pub use write::export;

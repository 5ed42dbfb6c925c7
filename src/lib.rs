//! rddscope runs Spark programs on a small RDD engine and records every step in a trace.
//!
//! `docs/architecture.md` is the map. A module uses only those declared above it here.

// Each wasm binary uses only its own half of the crate. The native build finds what nothing uses.
#![cfg_attr(target_arch = "wasm32", allow(dead_code, unused_imports))]

mod compact;

mod lang;

mod trace;

mod rdd;

mod executor;

mod scheduler;

mod tikv;

mod streaming;

mod sql;

mod api;

mod cluster;

mod export;

#[cfg(test)]
mod damage;

#[cfg(not(target_arch = "wasm32"))]
mod cli;
#[cfg(not(target_arch = "wasm32"))]
pub use cli::run_command_line;

#[cfg(feature = "browser")]
mod ui;
#[cfg(feature = "page")]
pub use ui::start_page;
#[cfg(feature = "worker")]
pub use ui::start_worker;

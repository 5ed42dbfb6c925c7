//! rddscope runs Spark programs on a small RDD engine and records every step in a trace.
//!
//! `docs/architecture.md` is the map. A module uses only those declared above it here.

mod lang;

mod trace;

mod rdd;

mod executor;

mod scheduler;

mod cluster;

#[cfg(feature = "web")]
mod ui;
#[cfg(feature = "web")]
pub use ui::start_page;

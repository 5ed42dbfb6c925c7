//! rddscope runs Spark programs on a small RDD engine and records every step in a trace.
//!
//! `docs/architecture.md` is the map. A module uses only those declared above it here, and each of
//! the three binaries compiles only the modules of its own feature: `page`, `worker` or `cli`.

// One binary alone uses only a part of what they share. With all three, nothing may be unused.
#![cfg_attr(
    not(all(feature = "page", feature = "worker", feature = "cli")),
    allow(dead_code, unused_imports)
)]

mod trace;

mod notebook;

#[cfg(any(feature = "page", feature = "cli"))]
mod lesson;

#[cfg(any(feature = "page", feature = "cli"))]
mod link;

#[cfg(feature = "browser")]
mod browser;

#[cfg(feature = "engine")]
mod lang;

#[cfg(feature = "engine")]
mod rdd;

#[cfg(feature = "engine")]
mod executor;

#[cfg(feature = "engine")]
mod scheduler;

#[cfg(feature = "engine")]
mod api;

#[cfg(feature = "engine")]
mod libraries;

#[cfg(feature = "engine")]
mod cluster;

#[cfg(feature = "engine")]
mod export;

#[cfg(any(feature = "worker", test))]
mod allocator;
#[cfg(feature = "worker")]
pub use allocator::FreeLists;

#[cfg(feature = "worker")]
mod worker;
#[cfg(feature = "worker")]
pub use worker::start_worker;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
pub use cli::run_command_line;

#[cfg(feature = "page")]
mod ui;
#[cfg(feature = "page")]
pub use ui::start_page;

#[cfg(test)]
mod damage;

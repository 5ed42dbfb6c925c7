//! The cluster: the driver's loop, its virtual clock, and the transports that reach executors.

mod backend;
mod chaos;
mod commands;
mod crash;
mod driver;
mod faults;
#[cfg(feature = "cli")]
mod rerun;
mod samples;
#[cfg(test)]
mod tests;
#[cfg(feature = "cli")]
pub mod threads;
mod timetable;
#[cfg(feature = "worker")]
pub mod web;

pub use backend::Instruction;
pub use driver::{Driver, Progress};
#[cfg(feature = "cli")]
pub use rerun::Rerun;
#[cfg(test)]
pub use samples::sample_files;
pub use samples::virtual_files;

/// A whole run on threads, with the sample files.
#[cfg(test)]
pub fn run_for_tests(spec: crate::trace::RunSpec) -> Vec<crate::trace::Step> {
    let mut steps = Vec::new();
    let files = virtual_files(&spec);
    threads::run(&mut Driver::new(spec, files), |step| steps.push(step)).unwrap();
    steps
}

//! The cluster: the driver's loop, its virtual clock, and the transports that reach executors.

mod chaos;
mod crash;
mod driver;
mod faults;
mod flights;
mod post;
#[cfg(any(test, feature = "browser"))]
mod samples;
mod spec;
#[cfg(test)]
mod tests;
#[cfg(not(target_arch = "wasm32"))]
pub mod threads;
#[cfg(feature = "browser")]
pub mod web;

pub use driver::{Driver, Progress};
pub use post::Instruction;
#[cfg(test)]
pub use samples::sample_files;
pub use spec::*;

/// A whole run on threads, with the sample files.
#[cfg(test)]
pub fn run_for_tests(spec: RunSpec) -> Vec<crate::trace::Step> {
    let mut steps = Vec::new();
    threads::run(Driver::new(&crate::api::Edition::FULL, spec, sample_files()), |step| {
        steps.push(step)
    })
    .unwrap();
    steps
}

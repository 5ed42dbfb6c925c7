//! The cluster: the driver's loop, its virtual clock, and the transports that reach executors.

mod spec;

pub use spec::*;

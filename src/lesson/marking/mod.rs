//! Handing in and marking. A mark comes from running the code: a submission has nothing else to say.

pub mod marks;
mod submission;

pub use marks::Mark;
pub use submission::{Submission, Unreadable};

/// All the runs of one submission may take this many times the limit of one.
pub const RUNS_OF_PATIENCE: u32 = 12;

//! The transport of the page: the driver and every executor is a web worker.
//!
//! The page starts the driver's worker, and that starts a worker for each executor. Every two
//! executors share a `MessageChannel`, so shuffle data never passes through the driver. Killing an
//! executor terminates its worker, and terminating the driver's takes all the others with it.

pub mod blobs;
mod driver_worker;
mod executor_worker;
mod page_side;
pub mod worker;

use std::rc::Rc;

pub use page_side::{DriverWorker, engine_folder};
use serde::{Deserialize, Serialize};

use crate::api::Edition;
use crate::trace::Step;

const DRIVER_NAME: &str = "driver";

/// The next steps of a run, from the driver's worker to the page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Update {
    pub steps: Vec<Step>,
    pub ending: Option<Ending>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Finished(SavedFiles),
    Stopped,
    /// The trace has outgrown what the page can hold.
    TooLong,
    /// A worker failed by itself, not by the fault plan.
    Crashed(String),
}

/// Each file's path and contents.
pub type SavedFiles = Rc<[(String, Rc<[u8]>)]>;

impl From<Ending> for Update {
    fn from(ending: Ending) -> Self {
        Self { steps: Vec::new(), ending: Some(ending) }
    }
}

/// Makes this worker the driver or an executor, as its name says.
pub fn serve() {
    let edition = &Edition::OF_WORKER;
    if worker::scope().name() == DRIVER_NAME {
        driver_worker::serve(edition)
    } else {
        executor_worker::serve(edition)
    }
}

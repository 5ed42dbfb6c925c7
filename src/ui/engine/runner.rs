//! Runs that are made out of sight, one after another, for goals, marks and the search for a fault.

use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use futures::future::{AbortHandle, Either, abortable, select};
use js_sys::{Array, Date};
use yew::Callback;
use yew::platform::time::sleep;

use super::DriverWorker;
use crate::browser::{Ending, Failure, Update};
use crate::lesson::{Cutoff, RUN_SECONDS, Ran};
use crate::trace::RunSpec;
use crate::trace::snapshot::Timeline;

/// How long a run may give no sign of life. Starting its workers is no part of a program's time.
const START_SECONDS: u32 = 60;

/// Dropping it ends the run that goes on.
pub struct Runner {
    driver: DriverWorker,
    /// An empty update is news of a loop.
    updates: UnboundedReceiver<Update>,
    files: Array,
}

/// The engine could not be fetched, which says nothing about the program.
pub struct NotLoaded;

/// Work that goes on until this is dropped.
pub struct Errand(AbortHandle);

impl Runner {
    /// Its runs can read `files` beside those of their specs.
    pub fn new(files: Array) -> Self {
        let (sender, updates) = unbounded();
        let send = Callback::from(move |update| _ = sender.unbounded_send(update));
        let on_loop = send.reform(|_| Update { steps: Vec::new(), ending: None });
        let driver = DriverWorker::new(move |update| send.emit(update)).watching_loops(on_loop);
        Self { driver, updates, files }
    }

    pub async fn run(&mut self, spec: &RunSpec) -> Result<Ran, NotLoaded> {
        self.driver.start_on(spec, &self.files);
        let (mut timeline, mut deadline) = (Timeline::default(), None);
        let ending = loop {
            let left = deadline.map_or(f64::from(START_SECONDS) * 1e3, |it: f64| it - Date::now());
            let alarm = pin!(sleep(Duration::from_millis(left as u64)));
            let Either::Left((Some(update), _)) = select(self.updates.next(), alarm).await else {
                break Ending::Stopped;
            };
            deadline.get_or_insert(Date::now() + f64::from(RUN_SECONDS) * 1e3);
            timeline.extend(update.steps);
            if let Some(ending) = update.ending {
                break ending;
            }
        };
        let (saved, cutoff) = match ending {
            Ending::Finished(files) => (files.saved.clone(), None),
            Ending::Failed(Failure::NotLoaded(_)) => return Err(NotLoaded),
            Ending::Failed(Failure::Crashed(_)) => (Rc::default(), Some(Cutoff::Crash)),
            Ending::TooLong => (Rc::default(), Some(Cutoff::TooLong)),
            Ending::Stopped | Ending::Looked(_) => (Rc::default(), Some(Cutoff::Time)),
        };
        if cutoff.is_some() {
            // Its last words must not pass for the next run's.
            *self = Self::new(self.files.clone());
        }
        Ok(Ran { timeline: timeline.into(), saved, cutoff })
    }
}

impl Errand {
    pub fn start(work: impl Future<Output = ()> + 'static) -> Self {
        let (work, handle) = abortable(work);
        yew::platform::spawn_local(async { _ = work.await });
        Self(handle)
    }
}

impl Drop for Errand {
    fn drop(&mut self) {
        self.0.abort();
    }
}

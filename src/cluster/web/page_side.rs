//! The page's hold on the driver's worker.

use std::cell::Cell;
use std::rc::Rc;

use wasm_bindgen::{JsValue, UnwrapThrowExt};

use super::worker::{Buffer, Worker};
use super::{DRIVER_NAME, Ending, Update};
use crate::cluster::RunSpec;

pub struct DriverWorker {
    worker: Option<Worker>,
    /// Its last run came to a proper end, so it and its executors can take the next.
    idle: Rc<Cell<bool>>,
    on_update: Rc<dyn Fn(Update)>,
}

impl DriverWorker {
    pub fn new(on_update: impl Fn(Update) + 'static) -> Self {
        Self { worker: None, idle: Rc::default(), on_update: Rc::new(on_update) }
    }

    pub fn start(&mut self, spec: &RunSpec) {
        self.stop();
        self.idle.set(false);
        let worker = self.worker.take().unwrap_or_else(|| self.spawn());
        worker.inner.post_message(&Buffer::of(spec).0).unwrap_throw();
        self.worker = Some(worker);
    }

    /// A worker in an endless loop reads no messages, so the only way to stop it is to end it.
    pub fn stop(&mut self) {
        self.worker.take_if(|_| !self.idle.get());
    }

    fn spawn(&self) -> Worker {
        let (idle, on_update) = (self.idle.clone(), self.on_update.clone());
        let deliver = move |update: Update| {
            idle.set(matches!(update.ending, Some(Ending::Finished(_))));
            on_update(update);
        };
        let fail = deliver.clone();
        Worker::spawn(
            DRIVER_NAME,
            &JsValue::NULL,
            move |message| deliver(Buffer::from(message).read()),
            move |reason| fail(Ending::Crashed(reason).into()),
        )
    }
}

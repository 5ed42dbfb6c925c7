//! The page's hold on the driver's worker.

use std::cell::Cell;
use std::rc::Rc;

use js_sys::Array;
use wasm_bindgen::{JsValue, UnwrapThrowExt};

use super::blobs::{named_blobs, own_files};
use super::worker::{Buffer, Worker};
use super::{DRIVER_NAME, Ending, Update};
use crate::api::Tier;
use crate::cluster::RunSpec;
use crate::rdd::is_splittable;

pub struct DriverWorker {
    worker: Option<Worker>,
    /// The worker's. One that is larger than a run needs is kept, since starting another is slow.
    tier: Tier,
    /// Its last run came to a proper end, so it and its executors can take the next.
    idle: Rc<Cell<bool>>,
    on_update: Rc<dyn Fn(Update)>,
}

impl DriverWorker {
    pub fn new(on_update: impl Fn(Update) + 'static) -> Self {
        Self { worker: None, tier: Tier::Core, idle: Rc::default(), on_update: Rc::new(on_update) }
    }

    pub fn start(&mut self, spec: &RunSpec) {
        self.stop();
        self.idle.set(false);
        let needed = Tier::needed(spec.language, spec.console.iter().chain([&spec.source]));
        let files = own_files();
        let has_gzip = named_blobs(&files).iter().any(|file| !is_splittable(&file.path()));
        let needed = if has_gzip { needed.max(Tier::Libraries) } else { needed };
        if needed > self.tier || self.worker.is_none() {
            (self.tier, self.worker) = (needed, None);
        }
        let worker = self.worker.take().unwrap_or_else(|| self.spawn());
        worker.inner.post_message(&Array::of2(&Buffer::of(spec).0, &files)).unwrap_throw();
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
            &engine_folder(self.tier),
            DRIVER_NAME,
            &JsValue::NULL,
            move |message| deliver(Buffer::from(message).read()),
            move |reason| fail(Ending::Crashed(reason).into()),
        )
    }
}

pub fn engine_folder(tier: Tier) -> String {
    let attribute = format!("data-engine-{}", tier.name());
    gloo::utils::document_element().get_attribute(&attribute).unwrap_or_default()
}

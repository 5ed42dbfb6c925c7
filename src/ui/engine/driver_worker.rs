//! The page's hold on the driver's worker.
//!
//! Starting a driver and its executors takes longer than most runs. So one whose run has come to a
//! proper end waits for the next, whichever part of the page asks for that.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use js_sys::Array;
use wasm_bindgen::UnwrapThrowExt;
use yew::Callback;

use super::{opening_runs, start_worker};
use crate::browser::blobs::own_files;
use crate::browser::worker::{Buffer, Worker};
use crate::browser::{DRIVER_NAME, Ending, Loop, News, Update};
use crate::trace::{ErrorKind, Event, RunSpec, Step};

pub struct DriverWorker(Rc<Client>);

struct Client {
    /// While its run goes on, or if that has ended badly.
    cluster: RefCell<Option<Cluster>>,
    on_update: Box<dyn Fn(Update)>,
    on_loop: RefCell<Callback<Option<Loop>>>,
}

struct Cluster {
    driver: Worker,
    state: Rc<ClusterState>,
}

#[derive(Default)]
struct ClusterState {
    client: RefCell<Weak<Client>>,
    /// It has failed, or reached its limit of memory. A worker's memory never shrinks.
    is_spent: Cell<bool>,
    /// The client has had a stored run. The real one only gets the workers ready for the next.
    is_answered: Cell<bool>,
}

thread_local! {
    static IDLE: RefCell<Vec<Cluster>> = RefCell::default();
}

impl DriverWorker {
    pub fn new(on_update: impl Fn(Update) + 'static) -> Self {
        let (cluster, on_loop) = Default::default();
        Self(Rc::new(Client { cluster, on_update: Box::new(on_update), on_loop }))
    }

    /// `on_loop` hears of a long loop, and of its end.
    pub fn watching_loops(self, on_loop: Callback<Option<Loop>>) -> Self {
        self.0.on_loop.replace(on_loop);
        self
    }

    pub fn start(&mut self, spec: &RunSpec) {
        self.start_on(spec, &own_files());
    }

    /// With these files in place of the learner's data.
    pub fn start_on(&mut self, spec: &RunSpec, files: &Array) {
        self.stop();
        let idle = IDLE.with_borrow_mut(|idle| {
            idle.retain(|cluster| !cluster.state.is_spent.get());
            idle.pop()
        });
        let is_first = idle.is_none() && files.length() == 0;
        let stored = is_first.then(|| opening_runs::find(spec)).flatten();
        let cluster = idle.unwrap_or_else(Cluster::spawn);
        cluster.state.is_answered.set(stored.is_some());
        cluster.state.client.replace(Rc::downgrade(&self.0));
        cluster.driver.inner.post_message(&Array::of2(&Buffer::of(spec).0, files)).unwrap_throw();
        self.0.cluster.replace(Some(cluster));
        if let Some(run) = stored {
            (self.0.on_update)(run);
        }
    }

    /// A worker in an endless loop reads no messages, so the only way to stop it is to end it.
    pub fn stop(&mut self) {
        self.0.cluster.take();
    }
}

impl Drop for DriverWorker {
    /// Runs that overlapped have each left a cluster, and one is enough.
    fn drop(&mut self) {
        self.stop();
        IDLE.with_borrow_mut(|idle| idle.truncate(1));
    }
}

impl Cluster {
    fn spawn() -> Cluster {
        let state = Rc::new(ClusterState::default());
        let (hearing, failing) = (Rc::clone(&state), Rc::clone(&state));
        let on_message = move |message| match Buffer::from(message).read() {
            News::Update(update) => hearing.deliver(update),
            News::Loop(found) => {
                let on_loop = hearing.client().map(|client| client.on_loop.borrow().clone());
                on_loop.unwrap_or_default().emit(found);
            }
        };
        let on_failure = move |failure| failing.deliver(Ending::Failed(failure).into());
        let driver = Worker::new(start_worker(DRIVER_NAME), DRIVER_NAME, on_message, on_failure);
        Cluster { driver, state }
    }
}

impl ClusterState {
    fn client(&self) -> Option<Rc<Client>> {
        self.client.borrow().upgrade()
    }

    fn deliver(&self, update: Update) {
        let has_failed = matches!(update.ending, Some(Ending::Failed(_)));
        if has_failed || update.steps.iter().any(ran_out_of_memory) {
            self.is_spent.set(true);
        }
        let Some(client) = self.client() else { return };
        let has_ended = matches!(update.ending, Some(Ending::Finished(_) | Ending::Looked(_)));
        if has_ended && !self.is_spent.get() {
            self.client.take();
            IDLE.with_borrow_mut(|idle| idle.extend(client.cluster.take()));
        }
        if !self.is_answered.get() {
            (client.on_update)(update);
        }
    }
}

fn ran_out_of_memory(step: &Step) -> bool {
    matches!(&step.event, Event::ApplicationEnded { error: Some(it) } if it.kind == ErrorKind::OutOfMemory)
}

//! The engine as the page sees it: a download, and then workers that take orders.

mod driver_worker;
mod opening_runs;
mod progress;
mod runner;

pub use driver_worker::DriverWorker;
pub use progress::EngineProgress;
pub use runner::{Errand, NotLoaded, Runner};
use wasm_bindgen::prelude::*;

// See `static/engine.ts`.
#[wasm_bindgen(js_namespace = engine)]
extern "C" {
    #[wasm_bindgen(js_name = startWorker)]
    pub fn start_worker(name: &str) -> web_sys::Worker;

    #[wasm_bindgen(js_name = percentArrived)]
    fn percent_arrived() -> u32;
}

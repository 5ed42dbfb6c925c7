//! The page: Yew components that draw a trace, and the plain state behind them.

mod cluster;
mod course;
mod engine;
mod exchange;
mod files;
mod graph;
mod inspector;
mod locale;
mod narration;
mod session;
mod shell;
mod storage;
mod streaming;
mod task;
mod text;
mod views;

/// Mounts the page in the document's body.
pub fn start_page() {
    wasm_bindgen_futures::spawn_local(async {
        exchange::own_files::loaded().await;
        yew::Renderer::<shell::App>::new().render();
    });
}

//! The page: Yew components that draw a trace, and the plain state behind them.

mod app;
mod graph;
mod inspector;
mod narration;
mod text;

/// Mounts the page in the document's body.
pub fn start_page() {
    yew::Renderer::<app::App>::new().render();
}

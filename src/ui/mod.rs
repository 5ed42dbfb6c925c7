//! The page: Yew components that draw a trace, and the plain state behind them.

mod files;
mod graph;
mod inspector;
mod lesson;
mod locale;
mod narration;
mod session;
mod shell;
mod text;
mod views;

/// Mounts the page in the document's body.
pub fn start_page() {
    yew::Renderer::<shell::App>::new().render();
}

//! The components around the graph, one to a file. They draw a `Session` and send it `Action`s.

mod advice;
mod app;
mod assignment;
mod browser;
mod cluster_controls;
mod console;
mod course;
mod display_menu;
mod downloads;
mod driver_card;
mod editor;
mod executor_card;
mod executor_faults;
mod executor_store;
mod executor_strip;
mod fault_plan;
mod file_tabs;
mod holdings;
mod interruption;
mod player;
mod popover;
mod prepared_lines;
mod second_run;
mod share_menu;
mod shortcuts;
mod source_pane;
mod splitter;
mod submission;

pub use app::App;
pub use browser::{download, save_file};
pub use course::link_to_code;
pub use executor_card::ExecutorCard;
pub use holdings::block_name;
pub use popover::Popover;

type Act = yew::Callback<super::session::Action>;

/// A listener that sends one action.
fn sends<Input>(act: &Act, action: super::session::Action) -> yew::Callback<Input> {
    act.reform(move |_| action.clone())
}

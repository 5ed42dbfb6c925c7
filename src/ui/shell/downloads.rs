//! The trace, and the files that the program saved.

use std::rc::Rc;

use yew::prelude::*;

use super::browser::download;
use super::popover::Popover;
use crate::cluster::web::SavedFiles;
use crate::trace::{self, snapshot::Timeline};
use crate::ui::text::text;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub timeline: Rc<Timeline>,
    pub files: SavedFiles,
}

#[component]
pub fn Downloads(Props { timeline, files }: &Props) -> Html {
    let save_trace = use_callback(timeline.clone(), |_, timeline| {
        download("trace.jsonl", &trace::to_bytes(timeline.steps().iter().map(Rc::as_ref)));
    });
    let rows = files.iter().map(|(path, contents)| {
        let size = text!("file-size", bytes = contents.len());
        let (name, contents) = (path.trim_start_matches('/').replace('/', "_"), contents.clone());
        html! {
            <li>
                <button class="item" onclick={move |_| download(&name, &contents)}>
                    <code>{ path }</code>{ " " }<small>{ size }</small>
                </button>
            </li>
        }
    });
    html! {
        <>
            if !files.is_empty() {
                <Popover id="files" label={text!("files")}>
                    <h2>{ text!("files-title") }</h2>
                    <ul>{ for rows }</ul>
                </Popover>
            }
            <button disabled={timeline.steps().is_empty()} onclick={save_trace}>
                { text!("download-trace") }
            </button>
        </>
    }
}

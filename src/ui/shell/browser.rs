//! The address bar, local storage and downloads.

use std::cmp::Reverse;

use gloo::file::{Blob, ObjectUrl};
use gloo::utils::{document, history, window};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::{HtmlAnchorElement, Storage, UrlSearchParams};
use yew::{Callback, MouseEvent};

use crate::ui::session::Program;
use crate::ui::session::draft::{Draft, Drafts};

/// Each draft has a key of its own, so that two tabs do not overwrite each other's.
const DRAFT_PREFIX: &str = "rddscope.draft.";

pub fn parameter(name: &str) -> Option<String> {
    UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()?.get(name)
}

/// A click listener that follows a link to this page without loading the page again.
pub fn follows(address: &str, on_open: &Callback<()>) -> Callback<MouseEvent> {
    let (address, on_open) = (address.to_owned(), on_open.clone());
    Callback::from(move |event: MouseEvent| {
        let elsewhere = event.ctrl_key() || event.meta_key() || event.shift_key();
        if !elsewhere && history().push_state_with_url(&JsValue::NULL, "", Some(&address)).is_ok() {
            event.prevent_default();
            on_open.emit(());
        }
    })
}

/// None where the browser's settings forbid it.
fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

pub fn drafts() -> Drafts {
    let Some(storage) = storage() else { return Drafts::new() };
    let draft = |index| {
        let key = storage.key(index).ok()??;
        let id = key.strip_prefix(DRAFT_PREFIX)?.to_owned();
        Some((id, Draft::parse(&storage.get_item(&key).ok()??)?))
    };
    let mut drafts: Drafts = (0..storage.length().unwrap_or(0)).filter_map(draft).collect();
    drafts.sort_by_key(|(_, draft)| Reverse(draft.edited));
    drafts
}

/// Stores the program under `id` or a new one, and makes a reload open it. False if that failed.
pub fn save_draft(id: &mut Option<String>, program: &Program) -> bool {
    let now = js_sys::Date::now() as u64;
    let id = id.get_or_insert_with(|| now.to_string());
    let draft = serde_json::to_string(&Draft::new(program, now)).unwrap_throw();
    let key = format!("{DRAFT_PREFIX}{id}");
    let saved = storage().is_some_and(|storage| storage.set_item(&key, &draft).is_ok());
    if saved && parameter("draft").as_ref() != Some(id) {
        _ = history().replace_state_with_url(&JsValue::NULL, "", Some(&format!("?draft={id}")));
    }
    saved
}

pub fn delete_draft(id: &str) {
    if let Some(storage) = storage() {
        _ = storage.remove_item(&format!("{DRAFT_PREFIX}{id}"));
    }
}

pub fn download(name: &str, contents: &[u8]) {
    let address =
        ObjectUrl::from(Blob::new_with_options(contents, Some("application/octet-stream")));
    let link: HtmlAnchorElement = document().create_element("a").unwrap_throw().unchecked_into();
    link.set_href(&address);
    link.set_download(name);
    link.click();
}

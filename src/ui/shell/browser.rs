//! The address bar, local storage and downloads.

use std::cmp::Reverse;

use gloo::file::Blob;
use gloo::utils::{history, window};
use wasm_bindgen::prelude::*;
use web_sys::UrlSearchParams;
use yew::{Callback, MouseEvent};

use crate::ui::session::Program;
use crate::ui::session::draft::{Draft, Drafts, OpenDraft, id_to_store_under};
use crate::ui::storage;

/// Each draft has a key of its own, so that two tabs do not overwrite each other's.
const DRAFT_PREFIX: &str = "draft.";
/// These say how the page looks and not what it shows, so each new address takes them along.
const LASTING: [&str; 3] = ["embed", "projector", "theme"];

/// From the address's query, or else from what follows its `#`.
pub fn parameter(name: &str) -> Option<String> {
    let location = window().location();
    let find = |part: &str| UrlSearchParams::new_with_str(part).ok()?.get(name);
    find(&location.search().ok()?).or_else(|| find(location.hash().ok()?.trim_start_matches('#')))
}

/// A click listener that follows a link to this page without loading the page again.
pub fn follows(address: &str, on_open: &Callback<()>) -> Callback<MouseEvent> {
    let (address, on_open) = (address.to_owned(), on_open.clone());
    Callback::from(move |event: MouseEvent| {
        let elsewhere = event.ctrl_key() || event.meta_key() || event.shift_key();
        if !elsewhere && go_to(&address) {
            event.prevent_default();
            on_open.emit(());
        }
    })
}

/// Changes the address without loading the page again. False if the browser refuses.
pub fn go_to(address: &str) -> bool {
    history().push_state_with_url(&JsValue::NULL, "", Some(&with_lasting(address))).is_ok()
}

/// Gives what is open another address, and adds nothing to the history.
pub fn rename_page(address: &str) {
    _ = history().replace_state_with_url(&JsValue::NULL, "", Some(&with_lasting(address)));
}

/// Takes a parameter out of the query, once the learner has chosen otherwise.
pub fn forget_parameter(name: &str) -> Option<()> {
    let location = window().location();
    let query = UrlSearchParams::new_with_str(&location.search().ok()?).ok()?;
    query.get(name)?;
    query.delete(name);
    let address = format!("?{}{}", query.to_string(), location.hash().ok()?);
    history().replace_state_with_url(&JsValue::NULL, "", Some(&address)).ok()
}

/// `address` is a query.
fn with_lasting(address: &str) -> String {
    let written = |name: &str| {
        Some(match parameter(name)?.as_str() {
            "" => format!("&{name}"),
            value => format!("&{name}={}", js_sys::encode_uri_component(value)),
        })
    };
    let (query, fragment) = address.split_at(address.find('#').unwrap_or(address.len()));
    let lasting: String = LASTING.into_iter().filter_map(written).collect();
    format!("{query}{lasting}{fragment}")
}

pub fn confirm(question: &str) -> bool {
    window().confirm_with_message(question) == Ok(true)
}

pub fn drafts() -> Drafts {
    let draft = |(id, stored): (String, String)| Some((id, Draft::parse(&stored)?));
    let mut drafts: Drafts = storage::entries(DRAFT_PREFIX).into_iter().filter_map(draft).collect();
    drafts.sort_by_key(|(_, draft)| Reverse(draft.edited));
    drafts
}

/// Stores the program in the open draft or a new one, and makes a reload open it. None if that failed.
pub fn save_draft(open: Option<&OpenDraft>, program: &Program) -> Option<OpenDraft> {
    let now = js_sys::Date::now() as u64;
    let id = id_to_store_under(open, now, |id| storage::get(&format!("{DRAFT_PREFIX}{id}")));
    let known = Draft::new(program, now);
    if !storage::set(&format!("{DRAFT_PREFIX}{id}"), &serde_json::to_string(&known).unwrap_throw())
    {
        return None;
    }
    if parameter("draft").as_ref() != Some(&id) {
        rename_page(&format!("?draft={id}"));
    }
    Some(OpenDraft { id, known })
}

pub fn delete_draft(id: &str) {
    storage::remove(&format!("{DRAFT_PREFIX}{id}"));
}

pub fn download(name: &str, contents: &[u8]) {
    save_file(name, Blob::new_with_options(contents, Some("application/octet-stream")).as_ref());
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = saveFile)]
    pub fn save_file(name: &str, file: &web_sys::Blob);
}

//! The browser's local storage, which its settings may forbid. Every key starts with `rddscope.`.

use web_sys::Storage;

const PREFIX: &str = "rddscope.";

fn storage() -> Option<Storage> {
    gloo::utils::window().local_storage().ok()?
}

pub fn get(key: &str) -> Option<String> {
    storage()?.get_item(&format!("{PREFIX}{key}")).ok()?
}

/// False if the browser refuses.
pub fn set(key: &str, value: &str) -> bool {
    storage().is_some_and(|storage| storage.set_item(&format!("{PREFIX}{key}"), value).is_ok())
}

pub fn remove(key: &str) {
    if let Some(storage) = storage() {
        _ = storage.remove_item(&format!("{PREFIX}{key}"));
    }
}

/// The rest of each key that starts with `start`, and its value.
pub fn entries(start: &str) -> Vec<(String, String)> {
    let Some(storage) = storage() else { return Vec::new() };
    let entry = |index| {
        let key = storage.key(index).ok()??;
        let rest = key.strip_prefix(PREFIX)?.strip_prefix(start)?.to_owned();
        Some((rest, storage.get_item(&key).ok()??))
    };
    (0..storage.length().unwrap_or(0)).filter_map(entry).collect()
}

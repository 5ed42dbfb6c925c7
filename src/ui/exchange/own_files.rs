//! The learner's data files: adding and removing them. `static/own-files.ts` keeps them.

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use crate::browser::blobs::{NamedBlob, named_blobs, own_files};
use crate::link::DataFile;
use crate::trace::units::size;
use crate::ui::session::Program;
use crate::ui::text::text;

const MOST_BYTES: u64 = 256 << 20;
const MOST_FILES: usize = 1000;
/// Of the data in one link, before it is compressed.
const MOST_LINKED_BYTES: u64 = 100 << 10;
const PREVIEW_BYTES: u32 = 4000;
/// A file with one of these names is meant to be text.
const TEXT: [&str; 6] = [".txt", ".csv", ".tsv", ".json", ".jsonl", ".log"];

#[wasm_bindgen(js_namespace = ownFiles)]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_name = ready)]
    static READY: Promise;
    #[wasm_bindgen(catch, js_name = add)]
    async fn store(path: &str, blob: &Blob) -> Result<JsValue, JsValue>;
    pub async fn remove(path: &str);
    #[wasm_bindgen(js_name = lend)]
    fn lend_blobs(files: &Array);
    #[wasm_bindgen(js_name = isLent)]
    pub fn is_lent(path: &str) -> bool;
    #[wasm_bindgen(catch)]
    async fn beginning(blob: &Blob, bytes: u32) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = isUtf8)]
    async fn is_utf8(blob: &Blob) -> Result<JsValue, JsValue>;
}

/// Ends when the stored files are known, as they must be before the first run.
pub async fn loaded() {
    _ = JsFuture::from(READY.with(Promise::clone)).await;
}

/// Lays the data that came with a program over the learner's own, until another is opened.
pub fn lend(program: &Program) {
    let blob = |file: &DataFile| {
        NamedBlob::new(&file.path, gloo::file::Blob::new(&file.bytes[..]).as_ref())
    };
    lend_blobs(&program.all_data().iter().map(blob).collect());
}

/// Those that one of the texts names, apart from those that came with the program.
pub fn named_in(texts: &[&String]) -> Vec<(String, Blob)> {
    let is_named = |top: &str| texts.iter().any(|text| text.contains(top));
    let files = named_blobs(&own_files()).into_iter().map(|file| (file.path(), file.blob()));
    files
        .filter(|(path, _)| !is_lent(path) && path.split('/').next().is_some_and(is_named))
        .collect()
}

/// As many as a link has room for, the smallest first, and the paths of the others.
pub async fn for_link(mut files: Vec<(String, Blob)>) -> (Vec<DataFile>, Vec<String>) {
    files.sort_by_key(|(_, blob)| blob.size() as u64);
    let (mut carried, mut left, mut total) = (Vec::new(), Vec::new(), 0);
    for (path, blob) in files {
        total += blob.size() as u64;
        let bytes = if total <= MOST_LINKED_BYTES { bytes_of(&blob).await } else { None };
        match bytes {
            Some(bytes) => carried.push(DataFile { path, bytes: bytes.into() }),
            None => left.push(path),
        }
    }
    (carried, left)
}

/// None if the browser can no longer read it.
pub async fn bytes_of(blob: &Blob) -> Option<Vec<u8>> {
    Some(Uint8Array::new(&JsFuture::from(blob.array_buffer()).await.ok()?).to_vec())
}

pub fn is_parquet(path: &str) -> bool {
    path.to_lowercase().ends_with(".parquet")
}

/// The first few thousand bytes as text, unpacked if they are gzip.
pub async fn start_of(blob: &Blob) -> Option<String> {
    beginning(blob, PREVIEW_BYTES).await.ok()?.as_string()
}

/// Says what became of the files, and how to read one.
pub async fn add(files: Vec<(String, Blob)>) -> String {
    store_all(under_plain_names(files), how_to_read).await
}

/// The same for those that a program knows how to read.
pub async fn add_for_program(files: Vec<(String, Blob)>) -> String {
    store_all(files, |paths| text!("own-stored", count = paths.len())).await
}

/// Hadoop would take these characters for a list of paths or a pattern.
fn under_plain_names(files: Vec<(String, Blob)>) -> Vec<(String, Blob)> {
    let plain = |path: String| path.replace([',', '[', ']', '{', '}', '*', '?', ':', '\\'], "_");
    files.into_iter().map(|(path, blob)| (plain(path), blob)).collect()
}

fn how_to_read(paths: &[String]) -> String {
    let code = match paths.iter().find(|path| is_parquet(path)) {
        Some(path) => format!("spark.read.parquet({path:?})"),
        None => format!("sc.textFile({:?})", paths[0]),
    };
    text!("own-added", count = paths.len(), code = code)
}

async fn store_all(files: Vec<(String, Blob)>, announce: fn(&[String]) -> String) -> String {
    match files.len() {
        0 => return text!("own-none"),
        1..=MOST_FILES => {}
        _ => return text!("own-too-many", most = MOST_FILES),
    }
    let earlier: Vec<_> = named_blobs(&own_files()).iter().map(|file| file.path()).collect();
    let (mut added, mut garbled, mut sentences) = (Vec::new(), Vec::new(), Vec::new());
    for (path, blob) in files {
        match add_one(&path, &blob).await {
            Ok((is_binary, is_kept)) => {
                sentences.extend((!is_kept).then(|| text!("own-not-kept")));
                if is_binary && TEXT.iter().any(|end| path.to_lowercase().ends_with(end)) {
                    sentences.push(text!("own-not-text", path = &path));
                } else if !is_binary && is_utf8(&blob).await.is_ok_and(|it| it.is_falsy()) {
                    garbled.push(path.clone());
                }
                added.push(path);
            }
            Err(why) => sentences.push(why),
        }
    }
    sentences.dedup();
    if let Some(path) = garbled.first() {
        sentences.insert(0, text!("own-not-utf8", path = path, others = garbled.len() - 1));
    }
    sentences.truncate(3);
    let replaced = added.iter().filter(|path| earlier.contains(path)).count();
    sentences.extend((replaced > 0).then(|| text!("own-replaced", count = replaced)));
    let added = (!added.is_empty()).then(|| announce(&added));
    added.into_iter().chain(sentences).collect::<Vec<_>>().join(" ")
}

/// Whether the file is binary, and whether it will outlast a reload.
async fn add_one(path: &str, blob: &Blob) -> Result<(bool, bool), String> {
    if blob.size() as u64 > MOST_BYTES {
        return Err(text!("own-too-large", path = path, most = size(MOST_BYTES)));
    }
    let unreadable = || text!("own-unreadable", path = path);
    let is_binary = start_of(blob).await.ok_or_else(unreadable)?.contains('\0') || is_parquet(path);
    Ok((is_binary, store(path, blob).await.map_err(|_| unreadable())?.is_truthy()))
}

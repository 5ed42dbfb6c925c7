//! The worker that does the heavy work on files: it reads logs and makes zips.
//!
//! It is the engine's larger edition under another name, so the codecs are in no first download.

use std::cell::Cell;
use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsValue, UnwrapThrowExt};

use crate::api::Tier;
use crate::cluster::web::blobs::{BlobReader, files_with, named_blobs};
use crate::cluster::web::worker::{self, Buffer, Worker};
use crate::cluster::web::{self, SavedFiles};
use crate::export::{self, Request};
use crate::trace::event_log::{self, LogFile, Refusal};
use crate::trace::{LogNotice, Step};

const NAME: &str = "files";
/// Few enough for the page to fold between two frames.
const STEPS_AT_A_TIME: usize = 2000;

/// It travels with the files that it is about.
#[derive(Serialize, Deserialize)]
pub enum Order {
    ReadLog,
    Export(Request),
    Zip(SavedFiles),
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    /// In percent.
    Progress(u8),
    Steps(Vec<Rc<Step>>),
    /// That was the last of the steps.
    Opened(Vec<LogNotice>),
    Refused(Refusal),
    /// A zip comes with it. These are what an export still needs.
    Zipped(Vec<String>),
    Failed(String),
}

/// Starts a worker for one order. Dropping it cancels the work.
pub fn order(
    order: &Order,
    files: &Array,
    on_answer: impl Fn(Answer, JsValue) + 'static,
) -> Worker {
    let on_answer = Rc::new(on_answer);
    let on_failure = on_answer.clone();
    let worker = Worker::spawn(
        &web::engine_folder(Tier::Libraries),
        NAME,
        &JsValue::NULL,
        move |message| {
            let message = Array::from(&message);
            on_answer(Buffer::from(message.get(0)).read(), message.get(1));
        },
        move |reason| on_failure(Answer::Failed(reason), JsValue::NULL),
    );
    worker.inner.post_message(&Array::of2(&Buffer::of(order).0, files)).unwrap_throw();
    worker
}

/// Makes this worker the driver, an executor or the one for files, as its name says.
pub fn start_worker() {
    // Without this, the parent would hear only "unreachable".
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
    if cfg!(feature = "libraries") && worker::scope().name() == NAME {
        worker::serve(|message| obey(&Array::from(&message)));
    } else {
        web::serve();
    }
}

fn obey(message: &Array) {
    let files = message.get(1);
    let zipped = match Buffer::from(message.get(0)).read() {
        Order::ReadLog => return read_log(&files),
        Order::Export(request) => export::export(&request, &files_with(&files)).map(|export| {
            let folder = request.folder_name();
            let files = export.files.iter().map(|(path, it)| (format!("{folder}/{path}"), &it[..]));
            (export::zip(files), export.needs)
        }),
        Order::Zip(saved) => {
            let files =
                saved.iter().map(|(path, it)| (path.trim_start_matches('/').into(), &it[..]));
            Ok((export::zip(files), Vec::new()))
        }
    };
    match zipped {
        Ok((Ok(zip), needs)) => answer(&Answer::Zipped(needs), &Uint8Array::from(&zip[..])),
        Ok((Err(error), _)) => answer(&Answer::Failed(error.to_string()), &JsValue::NULL),
        Err(reason) => answer(&Answer::Failed(reason), &JsValue::NULL),
    }
}

fn read_log(files: &JsValue) {
    let files = named_blobs(files).into_iter().map(|file| {
        let blob = file.blob();
        LogFile { path: file.path(), size: blob.size() as u64, bytes: Rc::new(BlobReader(blob)) }
    });
    let (tell, told) = (|it| answer(&it, &JsValue::NULL), Cell::new(0));
    let progress = |share: f64| {
        let percent = (share * 100.0) as u8;
        if told.replace(percent) != percent {
            tell(Answer::Progress(percent));
        }
    };
    match event_log::open(&files.collect::<Vec<_>>(), &progress) {
        Ok(opened) => {
            let pieces = opened.timeline.steps().chunks(STEPS_AT_A_TIME);
            pieces.for_each(|steps| tell(Answer::Steps(steps.to_vec())));
            tell(Answer::Opened(opened.notices));
        }
        Err(refusal) => tell(Answer::Refused(refusal)),
    }
}

fn answer(answer: &Answer, attachment: &JsValue) {
    let buffer = Buffer::of(answer);
    let message = Array::of2(&buffer.0, attachment);
    worker::scope().post_message_with_transfer(&message, &buffer.transfer_list()).unwrap_throw();
}

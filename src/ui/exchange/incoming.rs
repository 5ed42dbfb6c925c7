//! Files that the learner has dropped or picked: which are source, which are data, and which are
//! submissions to mark.

use std::rc::Rc;

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::{News, own_files};
use crate::browser::blobs::named_blobs;
use crate::lesson::Submission;
use crate::notebook;
use crate::trace::ProjectFile;
use crate::ui::session::opening;
use crate::ui::text::text;

/// A notice stays short, however many files have something wrong.
const MOST_REFUSALS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// An event log, submissions, a program or data: whichever it looks like.
    Dropped,
    Program,
    /// More files for the program that is open.
    Project,
    Data,
    Marking,
}

/// The files that were handed in, in the order of their paths.
pub type Pile = Rc<[(String, Blob)]>;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = holdsLog)]
    async fn looks_like_log(files: &Array) -> JsValue;
}

pub async fn holds_log(files: &Array) -> bool {
    looks_like_log(files).await.is_truthy()
}

/// The name of a zip that must be unpacked first. One beside source files is for `--py-files`, and
/// stays as it is.
pub fn zip_among(files: &Array, purpose: Purpose) -> Option<String> {
    let paths: Vec<_> = named_blobs(files).iter().map(|file| file.path()).collect();
    let has_source = purpose != Purpose::Data && paths.iter().any(|it| notebook::is_source(it));
    paths.into_iter().find(|path| !has_source && path.to_lowercase().ends_with(".zip"))
}

/// Stores the data files, and gives what the page is to do.
pub async fn take(files: &Array, purpose: Purpose, has_goals: bool) -> News {
    let files =
        named_blobs(files).into_iter().map(|it| (opening::plain_path(&it.path()), it.blob()));
    let mut files: Vec<_> = files.filter(|(path, _)| !path.starts_with("__MACOSX/")).collect();
    let is_source = |path: &str| notebook::is_source(path) && !opening::is_clutter(path);
    // A program that is dropped leaves the lesson, so several on a lesson with goals are for marking.
    let has_downloads = purpose == Purpose::Dropped && has_downloaded_submission(&files).await;
    let sources: Vec<_> = files.iter().map(|(path, _)| path).filter(|it| is_source(it)).collect();
    let is_pile = has_goals && (sources.len() > 1 || sources.iter().any(|it| it.contains('/')));
    if purpose == Purpose::Marking || has_downloads || purpose == Purpose::Dropped && is_pile {
        return if has_goals { pile(files) } else { News::Notice(text!("marking-needs-lesson")) };
    }
    if purpose == Purpose::Data || !files.iter().any(|(path, _)| is_source(path)) {
        return match purpose {
            Purpose::Dropped | Purpose::Data => {
                News::DataChanged(Some(own_files::add(files).await))
            }
            Purpose::Program | Purpose::Project | Purpose::Marking => {
                News::Notice(text!("project-no-source"))
            }
        };
    }
    files.retain(|(path, _)| !opening::is_clutter(path));
    let root =
        opening::root(&files.iter().map(|(path, _)| path.as_str()).collect::<Vec<_>>()).len();
    files.iter_mut().for_each(|(path, _)| path.replace_range(..root, ""));
    let (sources, data) = files.into_iter().partition(|(path, _)| notebook::is_source(path));
    open(sources, data, purpose).await.unwrap_or_else(News::Notice)
}

/// It goes by the first lines, since a student or a course site may have renamed the file.
async fn has_downloaded_submission(files: &[(String, Blob)]) -> bool {
    for (_, blob) in files.iter().filter(|(path, _)| path.to_lowercase().ends_with(".json")) {
        if own_files::start_of(blob).await.is_some_and(|start| Submission::starts(&start)) {
            return true;
        }
    }
    false
}

fn pile(mut files: Vec<(String, Blob)>) -> News {
    files.retain(|(path, _)| !opening::is_clutter(path));
    files.sort_by(|a, b| a.0.cmp(&b.0));
    if !files.iter().any(|(path, _)| Submission::is_named(path)) {
        News::Notice(text!("marking-none"))
    } else {
        News::Submissions(files.into())
    }
}

async fn open(
    sources: Vec<(String, Blob)>,
    data: Vec<(String, Blob)>,
    purpose: Purpose,
) -> Result<News, String> {
    let sizes = sources.iter().map(|(path, blob)| (path.as_str(), blob.size() as u64));
    opening::check_sizes(&sizes.collect::<Vec<_>>())?;
    let (mut files, mut sentences) = (Vec::new(), Vec::new());
    for (path, blob) in &sources {
        match read(path, blob).await {
            Ok(file) => files.push(file),
            Err(why) => sentences.push(why),
        }
    }
    if sentences.len() > MOST_REFUSALS {
        let count = sentences.split_off(MOST_REFUSALS).len();
        sentences.push(text!("project-more-refused", count = count));
    }
    if files.is_empty() {
        return Err(sentences.join(" "));
    }
    let program = opening::program(files)?;
    if purpose != Purpose::Project && !program.files.is_empty() {
        let count = program.files.len() + 1;
        sentences.insert(0, text!("project-opened", count = count, path = &program.path));
    }
    if !data.is_empty() {
        sentences.push(own_files::add_for_program(data).await);
    }
    let notice = (!sentences.is_empty()).then(|| sentences.join(" "));
    Ok(match purpose {
        Purpose::Project => News::Sources(program.all_files(), notice),
        _ => News::Program(Box::new(program), notice),
    })
}

async fn read(path: &str, blob: &Blob) -> Result<ProjectFile, String> {
    let bytes = own_files::bytes_of(blob).await;
    opening::source_file(path, bytes.ok_or_else(|| text!("own-unreadable", path = path))?)
}

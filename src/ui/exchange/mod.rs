//! Files into and out of the page: programs, event logs, the learner's data, saved output and the export.
//!
//! Nothing leaves the browser. A file is read where it lies, by a worker.

mod editor_buttons;
mod file_row;
mod incoming;
mod menu;
mod missing_file;
pub mod own_files;
mod recording;
mod words;
mod worker;

use std::rc::Rc;

pub use editor_buttons::EditorButtons;
pub use incoming::Pile;
use incoming::Purpose;
use js_sys::{Array, Uint8Array};
pub use missing_file::MissingFile;
pub use recording::{Recording, RecordingPanel};
use wasm_bindgen::prelude::*;
use worker::{Answer, Order};
use yew::prelude::*;

use super::session::{Program, opening};
use super::shell::download;
use super::text::text;
use crate::browser::SavedFiles;
use crate::browser::blobs::{named_blobs, own_files};
use crate::browser::files::{MOST_UNZIPPED_BYTES, MOST_UNZIPPED_FILES};
use crate::browser::worker::Worker;
use crate::trace::snapshot::Timeline;
use crate::trace::units::size;
use crate::trace::{ExportRequest, Language, ProjectFile, file_name};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = watchDrops)]
    fn watch_drops(on_drop: JsValue);
    #[wasm_bindgen(catch, js_name = fetchedFiles)]
    async fn fetched_files(address: &str) -> Result<JsValue, JsValue>;
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Changes when another program is opened.
    pub document: u32,
    pub export: ExportRequest,
    /// The program's files, the main one first.
    pub sources: Vec<ProjectFile>,
    /// A log or a trace file is on screen in the program's place.
    pub shows_recording: bool,
    /// The lesson has goals, by which submissions can be marked.
    pub has_goals: bool,
    /// The address of the lesson's log, until it is open.
    pub wanted_log: Option<String>,
    pub saved: SavedFiles,
    pub buttons: EditorButtons,
    pub on_news: Callback<News>,
}

pub enum News {
    Notice(String),
    Reading(bool),
    /// The flag is set for the log that the lesson names.
    Opened(Rc<Recording>, bool),
    /// A program to open, and what to say about its files.
    Program(Box<Program>, Option<String>),
    /// The same for files that join the program that is open.
    Sources(Vec<ProjectFile>, Option<String>),
    Submissions(Pile),
    /// What a program can read has changed, and this says how.
    DataChanged(Option<String>),
}

pub enum Message {
    OpenLog(Array),
    /// For the lesson that was this document.
    Fetched(u32, Result<JsValue, JsValue>),
    Take(Array, Purpose),
    RemoveData(String),
    Tell(News),
    Save,
    NewSource,
    Export,
    ZipSaved,
    Answered(Answer, JsValue),
    Cancel,
}

#[derive(Default)]
pub struct Exchange {
    work: Option<Work>,
}

struct Work {
    /// Of the file that is read or made.
    name: String,
    percent: Option<u8>,
    timeline: Timeline,
    for_lesson: bool,
    /// The files that are being unpacked.
    zipped: Option<(Array, Purpose)>,
    _worker: Worker,
}

impl Component for Exchange {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let link = context.link().clone();
        context.props().buttons.connect(link.callback(std::convert::identity::<Message>));
        let on_drop = move |files| link.send_message(Message::Take(files, Purpose::Dropped));
        watch_drops(Closure::<dyn Fn(Array)>::new(on_drop).into_js_value());
        fetch_lesson_log(context);
        Self::default()
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        if old.document != context.props().document {
            self.work = None;
            fetch_lesson_log(context);
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let (props, link) = (context.props(), context.link());
        match message {
            Message::OpenLog(files) => self.read_log(context, &files, false),
            Message::Fetched(document, _) if document != props.document => {}
            Message::Fetched(_, Ok(files)) => self.read_log(context, &Array::from(&files), true),
            Message::Fetched(_, Err(_)) => {
                self.finish(context);
                props.on_news.emit(News::Notice(text!("log-not-fetched")));
            }
            Message::Take(files, purpose) => match incoming::zip_among(&files, purpose) {
                Some(name) => {
                    self.start(context, name, &Order::Unzip, &files).zipped =
                        Some((files.clone(), purpose));
                }
                None => {
                    link.send_future(take(files.clone(), files, purpose, props.has_goals, None))
                }
            },
            Message::RemoveData(path) => link.send_future(async move {
                own_files::remove(&path).await;
                Message::Tell(News::DataChanged(None))
            }),
            Message::Tell(news) => props.on_news.emit(news),
            Message::Save => self.save(context),
            Message::NewSource => {
                new_source(props).into_iter().for_each(|it| props.on_news.emit(it))
            }
            Message::Export => {
                let request = props.export.clone();
                let name = format!("{}.zip", request.folder_name());
                self.start(context, name, &Order::Export(request.into()), &own_files());
            }
            Message::ZipSaved => {
                let order = Order::Zip(props.saved.clone());
                self.start(context, "output.zip".into(), &order, &Array::new());
            }
            Message::Answered(answer, attachment) => {
                return self.hear(context, answer, &attachment);
            }
            Message::Cancel => drop(self.finish(context)),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        html! {
            <>
                { menu::view(context) }
                if let Some(work) = &self.work {
                    <div class="file-progress" role="status">
                        <label>
                            <span>{ text!("files-working", name = &work.name) }</span>
                            <progress max="100" value={work.percent.map(|it| it.to_string())} />
                        </label>
                        <button onclick={context.link().callback(|_| Message::Cancel)}>
                            { text!("files-cancel") }
                        </button>
                    </div>
                }
                <p class="drop-target" aria-hidden="true">{ text!("files-drop") }</p>
            </>
        }
    }
}

impl Exchange {
    /// One file is saved as it is, and a project as a zip.
    fn save(&mut self, context: &Context<Self>) {
        let Props { sources, export, .. } = context.props();
        if let [file] = &sources[..] {
            return download(file_name(&file.path), opening::saved_text(file).as_bytes());
        }
        // In a folder, as opening a project takes one off.
        let name = export.file_stem();
        let entry = |file: &ProjectFile| {
            (format!("{name}/{}", file.path), opening::saved_text(file).into_bytes().into())
        };
        let order = Order::Zip(sources.iter().map(entry).collect());
        self.start(context, format!("{name}.zip"), &order, &Array::new());
    }

    fn read_log(&mut self, context: &Context<Self>, files: &Array, for_lesson: bool) {
        if let Some(first) = named_blobs(files).first() {
            let name = first.path().split('/').next().unwrap_or_default().to_owned();
            self.start(context, name, &Order::ReadLog, files).for_lesson = for_lesson;
            context.props().on_news.emit(News::Reading(true));
        }
    }

    fn start(
        &mut self,
        context: &Context<Self>,
        name: String,
        order: &Order,
        files: &Array,
    ) -> &mut Work {
        let link = context.link().clone();
        let tell =
            move |answer, attachment| link.send_message(Message::Answered(answer, attachment));
        let (timeline, _worker) = (Timeline::default(), worker::order(order, files, tell));
        self.work.insert(Work {
            name,
            percent: None,
            timeline,
            for_lesson: false,
            zipped: None,
            _worker,
        })
    }

    fn finish(&mut self, context: &Context<Self>) -> Option<Work> {
        context.props().on_news.emit(News::Reading(false));
        self.work.take()
    }

    /// Whether there is anything new to draw.
    fn hear(&mut self, context: &Context<Self>, answer: Answer, attachment: &JsValue) -> bool {
        let Some(work) = &mut self.work else { return false };
        let news = match answer {
            Answer::Progress(percent) => return work.percent.replace(percent) != Some(percent),
            Answer::Steps(steps) => {
                work.timeline.extend(steps.into_iter().map(Rc::unwrap_or_clone));
                return false;
            }
            Answer::Opened(notices) => {
                let (name, timeline) =
                    (work.name.clone(), std::mem::take(&mut work.timeline).into());
                Some(News::Opened(Recording { name, timeline, notices }.into(), work.for_lesson))
            }
            Answer::Zipped(needs) => {
                download(&work.name, &Uint8Array::new(attachment).to_vec());
                let notice = || News::Notice(text!("files-export-needs", needs = needs.join(" ")));
                (!needs.is_empty()).then(notice)
            }
            Answer::Unzipped { too_large } => {
                if let Some((zips, purpose)) = work.zipped.take() {
                    context.link().send_future(take(
                        Array::from(attachment),
                        zips,
                        purpose,
                        context.props().has_goals,
                        too_large,
                    ));
                }
                None
            }
            Answer::Refused(refusal) => Some(News::Notice(words::refusal(&refusal))),
            Answer::Failed(why) => {
                Some(News::Notice(text!("files-failed", name = &work.name, why = why)))
            }
        };
        news.into_iter().for_each(|news| context.props().on_news.emit(news));
        self.finish(context);
        true
    }
}

/// `given` are the files as they came, of which `files` may have been unpacked. A log has limits of
/// its own, and its reader unpacks it again.
async fn take(
    files: Array,
    given: Array,
    purpose: Purpose,
    has_goals: bool,
    too_large: Option<String>,
) -> Message {
    if purpose == Purpose::Dropped && incoming::holds_log(&files).await {
        return Message::OpenLog(given);
    }
    let (most, count) = (size(MOST_UNZIPPED_BYTES), MOST_UNZIPPED_FILES);
    Message::Tell(match too_large {
        Some(path) => News::Notice(text!("zip-too-large", path = path, most = most, count = count)),
        None => incoming::take(&files, purpose, has_goals).await,
    })
}

/// Asks for the path of an empty file. It is beside the main one unless the learner says otherwise.
fn new_source(Props { sources, export, .. }: &Props) -> Option<News> {
    let main = &sources.first()?.path;
    let folder = main.strip_suffix(file_name(main))?;
    let offered = format!("{folder}helpers.{}", export.language.extension());
    let typed =
        gloo::utils::window().prompt_with_message_and_default(&text!("project-new"), &offered);
    let path = opening::plain_path(typed.ok()??.trim());
    Some(match Language::of_file(&path) {
        Some(_) => News::Sources(vec![ProjectFile { path, text: "".into() }], None),
        None => News::Notice(text!("project-bad-name", path = path)),
    })
}

fn fetch_lesson_log(context: &Context<Exchange>) {
    let Props { document, wanted_log, on_news, .. } = context.props();
    on_news.emit(News::Reading(wanted_log.is_some()));
    if let Some(address) = wanted_log.clone() {
        let document = *document;
        let fetching = async move { Message::Fetched(document, fetched_files(&address).await) };
        context.link().send_future(fetching);
    }
}

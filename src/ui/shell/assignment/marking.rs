//! Marking a pile of submissions against the open lesson, as `rddscope grade` does.

use std::rc::Rc;

use js_sys::{Array, Date};
use wasm_bindgen::prelude::*;
use web_sys::Blob;
use yew::html::Scope;
use yew::prelude::*;

use crate::lesson::{Cutoff, Judge, Lesson, Mark, Ran, Replay, Submission, Unreadable, Verdict};
use crate::lesson::{RUN_SECONDS, RUNS_OF_PATIENCE, marks};
use crate::link::Link;
use crate::ui::course::{self, say};
use crate::ui::engine::{Errand, NotLoaded, Runner};
use crate::ui::exchange::Pile;
use crate::ui::exchange::own_files::bytes_of;
use crate::ui::shell::download;
use crate::ui::shell::share_menu::{names, page_address};
use crate::ui::text::text;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub lesson: Rc<Lesson>,
    pub pile: Pile,
    pub on_close: Callback<()>,
}

pub struct Marking {
    marks: Vec<Mark>,
    /// Each is drawn once, since its links are costly.
    rows: Vec<Html>,
    /// Kept while the marking goes on.
    errand: Option<Errand>,
    lacks_engine: bool,
    dialog: NodeRef,
}

pub enum Message {
    Marked(Box<Mark>),
    Fail,
    Stop,
    SaveCsv,
}

impl Component for Marking {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let Props { lesson, pile, .. } = context.props();
        let errand = Errand::start(mark_all(lesson.clone(), pile.clone(), context.link().clone()));
        let (marks, rows, dialog) = Default::default();
        Self { marks, rows, errand: Some(errand), lacks_engine: false, dialog }
    }

    fn rendered(&mut self, _: &Context<Self>, is_first: bool) {
        if let Some(dialog) = self.dialog.get().filter(|_| is_first) {
            dialog.unchecked_into::<Dialog>().show_modal();
        }
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Marked(mark) => {
                self.rows.push(row(&mark));
                self.marks.push(*mark);
            }
            Message::Fail => (self.errand, self.lacks_engine) = (None, true),
            Message::Stop => self.errand = None,
            Message::SaveCsv => {
                download("marks.csv", marks::csv(&self.marks, &say, &link_to).as_bytes())
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (Props { lesson, pile, on_close }, link) = (context.props(), context.link());
        let paths = pile.iter().map(|(path, _)| path);
        let (named, others): (Vec<_>, Vec<_>) = paths.partition(|path| Submission::is_named(path));
        let (done, count, is_busy) = (self.marks.len(), named.len(), self.errand.is_some());
        let status = match done < count {
            true if is_busy => text!("marking-progress", done = done, count = count),
            true => text!("marking-stopped", done = done, count = count),
            false => text!("marking-done", count = count),
        };
        html! {
            <dialog ref={&self.dialog} class="marking" aria-labelledby="marking-title"
                aria-busy={is_busy.to_string()} onclose={on_close.reform(|_| ())}>
                <h2 id="marking-title">{ text!("marking-title", title = &lesson.title) }</h2>
                <form method="dialog">
                    <p role="status">{ status }{ " " }{ self.lacks_engine.then(|| text!("runs-not-loaded")) }</p>
                    if is_busy {
                        <progress aria-labelledby="marking-title" max={count.to_string()} value={done.to_string()} />
                        <button type="button" onclick={link.callback(|_| Message::Stop)}>{ text!("files-cancel") }</button>
                    } else {
                        <button type="button" class="primary" onclick={link.callback(|_| Message::SaveCsv)}>
                            { text!("marking-csv") }
                        </button>
                    }
                    <button>{ text!("reference-close") }</button>
                </form>
                if !others.is_empty() {
                    <p class="caveat">{ text!("marking-others", paths = names(others.into_iter())) }</p>
                }
                <div class="rows" tabindex="0">
                    <table>
                        <thead>
                            <tr>
                                <th scope="col">{ text!("marking-submission") }</th>
                                <th scope="col">{ text!("goals") }</th>
                                <th scope="col">{ text!("marking-found") }</th>
                                <th scope="col">{ "Gradescope" }</th>
                            </tr>
                        </thead>
                        <tbody>{ for self.rows.iter().cloned() }</tbody>
                    </table>
                </div>
            </dialog>
        }
    }
}

fn row(mark: &Mark) -> Html {
    let failures = (0..mark.total()).filter_map(|index| {
        let (found, replay) = mark.failure(index, &say)?;
        let href = link_to(replay, mark.caption(index, &found, &say));
        Some(html! {
            <p>
                { text!("marking-goal", number = index + 1, found = found) }{ " " }
                <a {href} target="_blank" rel="noopener">{ text!("marking-replay") }</a>
            </p>
        })
    });
    let results = marks::gradescope(mark, &say);
    html! {
        <tr data-passed={(mark.passed() == mark.total()).to_string()}>
            <th scope="row"><code>{ &mark.submission }</code><small>{ &mark.student }</small></th>
            <td class="score">{ format!("{}/{}", mark.passed(), mark.total()) }</td>
            <td>{ mark.remark(&say).map(|remark| html!(<p>{ remark }</p>)) }{ for failures }</td>
            <td>
                <button class="link" onclick={move |_| download("results.json", results.as_bytes())}>
                    { "results.json" }
                </button>
            </td>
        </tr>
    }
}

fn link_to(replay: &Replay, caption: String) -> String {
    Link::of_failure(replay, caption).address(&page_address())
}

/// The runs see none of the teacher's own data files, only the lesson's.
async fn mark_all(lesson: Rc<Lesson>, pile: Pile, link: Scope<Marking>) {
    let mut runner = Runner::new(Array::new());
    for (path, blob) in pile.iter().filter(|(path, _)| Submission::is_named(path)) {
        match mark(&lesson, path, blob, &mut runner).await {
            Ok(mark) => link.send_message(Message::Marked(mark.into())),
            Err(NotLoaded) => return link.send_message(Message::Fail),
        }
    }
    link.send_message(Message::Stop);
}

async fn mark(
    lesson: &Rc<Lesson>,
    path: &str,
    blob: &Blob,
    runner: &mut Runner,
) -> Result<Mark, NotLoaded> {
    let read = read(path, blob).await;
    let Submission { lesson: handed_in_for, student, language, .. } =
        read.clone().unwrap_or_default();
    let lesson = course::find(&lesson.address, language).unwrap_or_else(|_| lesson.clone());
    let verdicts = match read {
        Err(unreadable) => Err(unreadable),
        Ok(submission) => Ok(judge(&lesson, &submission, runner).await?),
    };
    Ok(Mark { submission: path.to_owned(), student, lesson, handed_in_for, verdicts })
}

async fn judge(
    lesson: &Rc<Lesson>,
    submission: &Submission,
    runner: &mut Runner,
) -> Result<Vec<Verdict>, NotLoaded> {
    let mut judge = Judge::new(lesson.clone(), submission);
    let deadline = Date::now() + f64::from(RUNS_OF_PATIENCE * RUN_SECONDS) * 1e3;
    while let Some(spec) = judge.wanted() {
        let ran = match Date::now() < deadline {
            true => runner.run(spec).await?,
            false => Ran { cutoff: Some(Cutoff::Time), ..Ran::default() },
        };
        judge.take(ran);
    }
    let mut verdicts = judge.verdicts().to_vec();
    verdicts.iter_mut().for_each(|verdict| verdict.replay.forget_later_steps());
    Ok(verdicts)
}

async fn read(path: &str, blob: &Blob) -> Result<Submission, Unreadable> {
    if blob.size() as u64 > Submission::MOST_BYTES {
        return Err(Unreadable::TooLarge);
    }
    let unreadable = || Unreadable::CannotOpen(text!("own-unreadable", path = path));
    Submission::read(path, &bytes_of(blob).await.ok_or_else(unreadable)?)
}

#[wasm_bindgen]
extern "C" {
    type Dialog;
    #[wasm_bindgen(method, js_name = showModal)]
    fn show_modal(this: &Dialog);
}

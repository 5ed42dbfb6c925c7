//! The ways out of the page: a link, an embed code, pictures and a handout.
//! `static/export.ts` makes the files from what is drawn.

use std::rc::Rc;

use js_sys::Promise;
use serde::Serialize;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, HtmlInputElement};
use yew::prelude::*;

use super::popover::Popover;
use super::{Act, sends};
use crate::link::{DataFile, Link};
use crate::trace::snapshot::Timeline;
use crate::ui::course::own;
use crate::ui::engine::Errand;
use crate::ui::exchange::own_files;
use crate::ui::session::{Action, Session};
use crate::ui::text::text;

/// Mail and chat programs cut a link at about this many characters, or sooner.
const LONG_LINK: usize = 8000;
const MOST_NAMES: usize = 10;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub link: Link,
    pub timeline: Rc<Timeline>,
    /// The learner's data files that what is on screen rests on.
    pub data: Vec<(String, Blob)>,
    /// What else it rests on, and no link can carry.
    pub left_behind: Vec<String>,
    pub handout: Handout,
    pub act: Act,
}

#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Handout {
    title: String,
    code: String,
    step: u32,
    last_step: u32,
    cut: String,
}

#[component]
pub fn ShareMenu(Props { link, timeline, data, left_behind, handout, act }: &Props) -> Html {
    let (status, is_open) = (use_state(String::new), use_state_eq(|| false));
    let files = use_state(<(Vec<DataFile>, Vec<String>)>::default);
    let read = files.setter();
    use_effect_with(data.clone(), move |data| {
        let reading = own_files::for_link(data.clone());
        let errand = Errand::start(async move { read.set(reading.await) });
        move || drop(errand)
    });
    let (carried, too_large) = &*files;
    let data_paths: Vec<_> = link.program.data.iter().chain(carried).map(|it| &it.path).collect();
    // Compressing a project at every step would slow the player down.
    let lesson = link.program.lesson.as_deref().filter(|_| *is_open).and_then(own::for_link);
    let lesson_file = lesson.clone().and_then(Result::ok).map(|(file, _)| file);
    let share = match *is_open {
        true => whole(link, timeline, carried, lesson_file).encode(),
        false => String::new(),
    };
    let report = |promise: fn(&str) -> Promise, argument: String, done: String, failed: String| {
        let status = status.setter();
        move |_: MouseEvent| {
            let (work, status) = (JsFuture::from(promise(&argument)), status.clone());
            let (done, failed) = (done.clone(), failed.clone());
            spawn_local(async move { status.set(if work.await.is_ok() { done } else { failed }) });
        }
    };
    let field = |label: String, button: String, value: String| {
        let onclick =
            report(copy, value.clone(), text!("share-copied"), text!("share-copy-failed"));
        let onfocus =
            |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
        html! {
            <div class="row copyable">
                <label>{ label }<input readonly=true {value} {onfocus} /></label>
                <button {onclick}>{ button }</button>
            </div>
        }
    };
    let picture = |format: &str, label: String| {
        let export = report(export_graph, format.into(), String::new(), text!("export-failed"));
        let act = act.clone();
        let onclick = move |event| {
            act.emit(Action::Show("graph".into()));
            export(event);
        };
        html! { <button class="item" {onclick}>{ label }</button> }
    };
    let (steer, handout) = (act.clone(), handout.clone());
    let print = move |_| {
        steer.emit(Action::Print(true));
        let (act, finish) = (steer.clone(), sends::<()>(&steer, Action::Print(false)));
        let go_to = Closure::<dyn Fn(usize)>::new(move |step| act.emit(Action::GoTo(step)));
        export_handout(
            &serde_wasm_bindgen::to_value(&handout).unwrap_throw(),
            go_to.into_js_value(),
            Closure::once_into_js(move || finish.emit(())),
        );
    };
    let (page, clear, open) = (page_address(), status.setter(), is_open.setter());
    let on_click = move |_| {
        clear.set(String::new());
        open.set(true);
    };
    let frame = format!(
        r#"<iframe src="{page}?embed#share={share}" title="rddscope" width="960" height="600" style="border:0"></iframe>"#
    );
    html! {
        <Popover id="share" label={text!("share")} {on_click} on_close={move |()| is_open.set(false)}>
            <h2>{ text!("share-title") }</h2>
            { field(text!("share-link"), text!("share-copy-link"), format!("{page}#share={share}")) }
            { field(text!("share-embed"), text!("share-copy-embed"), frame) }
            if share.len() > LONG_LINK {
                <p>{ text!("share-long", length = share.len()) }</p>
            }
            if !left_behind.is_empty() {
                <p>{ text!("own-not-shared", paths = left_behind.join(", ")) }</p>
            }
            if let Some(Ok((_, false))) = lesson {
                <p>{ text!("share-students-copy") }</p>
            } else if let Some(Err(why)) = lesson {
                <p>{ text!("share-no-lesson", why = why) }</p>
            }
            if !too_large.is_empty() {
                <p>{ text!("share-data-too-large", paths = names(too_large.iter())) }</p>
            }
            if !data_paths.is_empty() {
                <p>{ text!("share-data", paths = names(data_paths.into_iter())) }</p>
            }
            <p role="status">{ &*status }</p>
            <h2>{ text!("export-title") }</h2>
            { picture("svg", text!("export-svg")) }
            { picture("png", text!("export-png")) }
            <button class="item closes" onclick={print}>
                { text!("export-handout") }<small>{ text!("export-handout-about") }</small>
            </button>
        </Popover>
    }
}

/// With its anchors, the learner's data, and a lesson that only this browser has.
fn whole(link: &Link, timeline: &Timeline, data: &[DataFile], lesson_file: Option<String>) -> Link {
    let mut link = Link { lesson_file, ..link.clone() }.anchored(timeline.steps());
    link.program.data.extend_from_slice(data);
    link
}

/// The first few, to stand in a sentence.
pub fn names<'a>(paths: impl Iterator<Item = &'a String>) -> String {
    let mut names: Vec<_> = paths.map(String::as_str).take(MOST_NAMES + 1).collect();
    names.iter_mut().skip(MOST_NAMES).for_each(|name| *name = "…");
    names.join(", ")
}

impl Handout {
    pub fn of(session: &Session) -> Self {
        let lesson = session.program.lesson.as_ref();
        Self {
            title: lesson.map_or(&session.spec.name, |lesson| &lesson.title).clone(),
            code: session.spec.source.clone(),
            step: session.step as u32,
            last_step: session.last_step() as u32,
            cut: text!("handout-cut"),
        }
    }
}

/// Without its parameters. A browser escapes any quote or angle bracket in it.
pub fn page_address() -> String {
    let location = gloo::utils::window().location();
    location.origin().unwrap_or_default() + &location.pathname().unwrap_or_default()
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = copyText)]
    fn copy(text: &str) -> Promise;

    #[wasm_bindgen(js_name = exportGraph)]
    fn export_graph(format: &str) -> Promise;

    #[wasm_bindgen(js_name = exportHandout)]
    fn export_handout(handout: &JsValue, go_to: JsValue, finish: JsValue);
}

//! The list of lessons with the learner's progress, of lessons opened from files, and of drafts.

use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::{link_to_code, link_to_lesson, title_of};
use crate::trace::Language;
use crate::ui::course::own;
use crate::ui::course::progress::{Progress, Record};
use crate::ui::course::{self, Chapter, Entry};
use crate::ui::session::draft::Draft;
use crate::ui::shell::browser;
use crate::ui::shell::popover::Popover;
use crate::ui::text::text;

/// Far more than any lesson needs, and less than the browser would store.
const MOST_BYTES: f64 = 1e6;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The address of the lesson that is open, and the id of the draft.
    pub lesson: Option<String>,
    pub draft: Option<String>,
    pub on_open: Callback<()>,
}

#[component]
pub fn LessonMenu(props: &Props) -> Html {
    // What it lists is in the browser's storage, so it is read again whenever the menu opens.
    let redraw = use_force_update();
    let refresh = Callback::from(move |_| redraw.force_update());
    let problem = use_state_eq(|| None::<String>);
    let progress = Progress::load();

    let link = |address: String, current: bool, label: Html| {
        let onclick = browser::follows(&address, &props.on_open);
        html! { <a href={address} aria-current={current.then_some("page")} {onclick}>{ label }</a> }
    };
    let lesson_link = |entry: &Entry| {
        let current = props.draft.is_none() && props.lesson.as_ref() == Some(&entry.id);
        let mark = progress.lessons.get(&entry.id).map(progress_mark);
        let label = html!(<><span>{ &entry.title }</span>{ for mark }</>);
        link(link_to_lesson(&entry.id), current, label)
    };
    let removes = |question: String, remove: Box<dyn Fn()>| {
        refresh.reform(move |event| {
            if gloo::utils::window().confirm_with_message(&question) == Ok(true) {
                remove();
            }
            event
        })
    };
    let chapter = |chapter: &Chapter| {
        let lessons = chapter.lessons.iter().map(|entry| html!(<li>{ lesson_link(entry) }</li>));
        html!(<section><h3>{ &chapter.title }</h3><ol>{ for lessons }</ol></section>)
    };
    let tracks = course::tracks().into_iter().map(|track| {
        let is_done = |it: &&Entry| progress.lessons.get(&it.id).is_some_and(|it| it.finished);
        let (done, count) = (track.entries().filter(is_done).count(), track.entries().count());
        let about = match track.is_optional {
            true => text!("track-optional", done = done, count = count),
            false => text!("track-core", done = done, count = count),
        };
        html! {
            <section class={classes!("track", (!track.is_optional).then_some("core"))}>
                <h2>{ &track.title }{ " " }<small>{ about }</small></h2>
                <div class="chapters">{ for track.chapters.iter().map(chapter) }</div>
            </section>
        }
    });
    let known = [course::entries(), own::entries()].concat();
    let files = own::entries().into_iter().map(|entry| {
        let (link, id) = (lesson_link(&entry), entry.id);
        let onclick = removes(text!("lesson-file-confirm"), Box::new(move || own::remove(&id)));
        html!(<li class="row">{ link }<button {onclick}>{ text!("draft-delete") }</button></li>)
    });
    let drafts = browser::drafts().into_iter().map(|(id, draft)| {
        let current = props.draft.as_ref() == Some(&id);
        let link = link(format!("?draft={id}"), current, draft_label(&draft, &known));
        let onclick = removes(text!("draft-confirm"), Box::new(move || browser::delete_draft(&id)));
        html! {
            <li class="row">{ link }<button disabled={current} {onclick}>{ text!("draft-delete") }</button></li>
        }
    });
    let new_programs = Language::ALL.map(|language| {
        let label = text!("draft-new", language = title_of(language));
        html!(<li>{ link(link_to_code("", language), false, label.into()) }</li>)
    });
    let (report, on_open) = (problem.setter(), props.on_open.clone());
    let onchange = move |event: Event| {
        let (input, report, on_open) =
            (event.target_unchecked_into(), report.clone(), on_open.clone());
        yew::platform::spawn_local(
            async move { report.set(open_file(input, on_open).await.err()) },
        );
    };
    let forget = removes(text!("progress-confirm"), Box::new(Progress::forget));
    html! {
        <Popover id="lessons" label={text!("lessons")} on_click={&refresh}>
            <div class="course">{ for tracks }</div>
            <div class="own">
                <h2>{ text!("lessons-drafts") }</h2>
                <ul>{ for new_programs }{ for drafts }</ul>
                <h2>{ text!("lessons-own") }</h2>
                <ul>{ for files }</ul>
                <label class="item">
                    { text!("lesson-open-file") }
                    <input type="file" class="visually-hidden" {onchange} />
                </label>
                if let Some(problem) = &*problem {
                    <p role="alert">{ problem }</p>
                }
                <button class="item" onclick={forget}>{ text!("progress-forget") }</button>
            </div>
        </Popover>
    }
}

async fn open_file(input: HtmlInputElement, on_open: Callback<()>) -> Result<(), String> {
    let Some(file) = input.files().and_then(|files| files.get(0)) else { return Ok(()) };
    // Choosing the same file again, after mending it, must count as a change.
    input.set_value("");
    if file.size() > MOST_BYTES {
        return Err(text!("lesson-too-large", name = file.name()));
    }
    let text = JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string());
    let address = own::add(&file.name(), &text.unwrap_or_default())?;
    if let Ok(Some(menu)) = input.closest("[popover]") {
        _ = wasm_bindgen::JsCast::unchecked_into::<HtmlElement>(menu).hide_popover();
    }
    browser::go_to(&link_to_lesson(&address));
    on_open.emit(());
    Ok(())
}

fn progress_mark(Record { finished, answers }: &Record) -> Html {
    let right = answers.values().filter(|right| **right).count();
    let title = text!("progress-score", right = right, count = answers.len());
    html! {
        <small class="progress">
            if !answers.is_empty() {
                <span {title}>{ format!("{right}/{}", answers.len()) }</span>
            }
            if *finished {
                <span role="img" aria-label={text!("progress-finished")}>{ " ✓" }</span>
            }
        </small>
    }
}

fn draft_label(draft: &Draft, lessons: &[Entry]) -> Html {
    let lesson = lessons.iter().find(|entry| Some(entry.id.as_str()) == draft.lesson());
    let edited = js_sys::Date::new(&(draft.edited as f64).into());
    let edited = String::from(edited.to_locale_string("default", &js_sys::Object::new()));
    html! {
        <>
            <code>{ draft.title().map_or_else(|| text!("draft-empty"), String::from) }</code>
            if let Some(lesson) = lesson {
                <small>{ &lesson.title }</small>
            }
            <small>{ edited }</small>
        </>
    }
}

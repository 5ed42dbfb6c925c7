//! The list of lessons, and of the learner's own drafts.

use yew::prelude::*;

use super::browser;
use super::popover::Popover;
use crate::ui::lesson;
use crate::ui::session::draft::Draft;
use crate::ui::text::text;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The ids of what is open.
    pub lesson: Option<String>,
    pub draft: Option<String>,
    pub on_open: Callback<()>,
}

#[component]
pub fn LessonMenu(props: &Props) -> Html {
    let drafts = use_state(Vec::new);
    let refresh = use_callback(drafts.setter(), |_, drafts| drafts.set(browser::drafts()));
    let link = |address: String, current: bool, label: Html| {
        let onclick = browser::follows(&address, &props.on_open);
        html! { <a href={address} aria-current={current.then_some("page")} {onclick}>{ label }</a> }
    };
    let course = lesson::course::entries();
    let lessons = course.iter().map(|lesson| {
        let current = props.draft.is_none() && props.lesson.as_ref() == Some(&lesson.id);
        let link = link(format!("?lesson={}", lesson.id), current, lesson.title.clone().into());
        html! { <li>{ link }</li> }
    });
    let own = drafts.iter().map(|(id, draft): &(String, Draft)| {
        let current = props.draft.as_ref() == Some(id);
        let (refresh, doomed) = (refresh.clone(), id.clone());
        let delete = move |event| {
            if gloo::utils::window().confirm_with_message(&text!("draft-confirm")) == Ok(true) {
                browser::delete_draft(&doomed);
                refresh.emit(event);
            }
        };
        html! {
            <li class="row">
                { link(format!("?draft={id}"), current, draft_label(draft)) }
                <button disabled={current} onclick={delete}>{ text!("draft-delete") }</button>
            </li>
        }
    });
    html! {
        <Popover id="lessons" label={text!("lessons")} on_click={&refresh}>
            <h2>{ text!("lessons-course") }</h2>
            <ol class="course">{ for lessons }</ol>
            <h2>{ text!("lessons-drafts") }</h2>
            <ul>
                <li>{ link("?lang=scala&code=".into(), false, text!("draft-new").into()) }</li>
                { for own }
            </ul>
        </Popover>
    }
}

fn draft_label(draft: &Draft) -> Html {
    let edited = js_sys::Date::new(&(draft.edited as f64).into());
    let edited = String::from(edited.to_locale_string("default", &js_sys::Object::new()));
    html! {
        <>
            <code>{ draft.first_line().map_or_else(|| text!("draft-empty"), String::from) }</code>
            <small>{ edited }</small>
        </>
    }
}

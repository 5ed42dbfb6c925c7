//! Beside the goals: the hints, one at a time, then the model solution, and the file to hand in.

use web_sys::{HtmlElement, HtmlInputElement};
use yew::prelude::*;

use crate::lesson::{Lesson, Submission};
use crate::ui::session::{Action, Session};
use crate::ui::shell::course::{link_to_lesson, prose};
use crate::ui::shell::{Act, Popover, browser, download, sends};
use crate::ui::storage;
use crate::ui::text::text;

const STUDENT_KEY: &str = "student";

pub fn hints(session: &Session, lesson: &Lesson, on_open: &Callback<()>) -> Html {
    html! {
        for (index, hint) in lesson.hints.iter().enumerate().take(session.deck.hints) {
            <Hint number={index + 1} text={hint.clone()} {on_open} />
        }
    }
}

pub fn buttons(session: &Session, lesson: &Lesson, act: &Act, on_open: &Callback<()>) -> Html {
    let (taken, count) = (session.deck.hints, lesson.hints.len());
    let solution = lesson.solution.as_ref().filter(|_| taken >= count || session.deck.meets_goals);
    html! {
        <div class="help">
            if taken < count {
                <button onclick={sends(act, Action::TakeHint)}>
                    { text!("help-take-hint", number = taken + 1, count = count) }
                </button>
            }
            { solution.map(|code| model_solution(lesson, code, on_open)) }
            if !lesson.goals.is_empty() {
                <HandIn submission={session.program.submission()} />
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct HintProps {
    number: usize,
    text: String,
    on_open: Callback<()>,
}

/// It takes the focus, which also scrolls it into sight.
#[component]
fn Hint(HintProps { number, text, on_open }: &HintProps) -> Html {
    let hint = use_node_ref();
    use_effect_with(hint.clone(), |hint| _ = hint.cast::<HtmlElement>().map(|it| it.focus()));
    html! {
        <div ref={hint} class="hint-card" role="note" tabindex="-1" aria-label={text!("help-hint", number = *number)}>
            { prose(text, on_open) }
        </div>
    }
}

/// It opens at an address of its own, so the learner's draft stays as it is.
fn model_solution(lesson: &Lesson, code: &str, on_open: &Callback<()>) -> Html {
    let (link, language) = (link_to_lesson(&lesson.address), lesson.language.name());
    let href = format!("{link}&lang={language}&solution");
    html! {
        <Popover id="solution" label={text!("help-solution")}>
            <pre tabindex="0">{ code }</pre>
            <a onclick={browser::follows(&href, on_open)} href={href.clone()}>
                { text!("reference-open") }<small>{ text!("help-solution-about") }</small>
            </a>
        </Popover>
    }
}

#[derive(PartialEq, Properties)]
struct HandInProps {
    submission: Submission,
}

#[component]
fn HandIn(HandInProps { submission }: &HandInProps) -> Html {
    let student = use_state(|| storage::get(STUDENT_KEY).unwrap_or_default());
    let typed = student.setter();
    let oninput = move |event: InputEvent| {
        let name = event.target_unchecked_into::<HtmlInputElement>().value();
        storage::set(STUDENT_KEY, &name);
        typed.set(name);
    };
    let submission = Submission { student: student.trim().to_owned(), ..submission.clone() };
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        download(&submission.file_name(), submission.to_file().as_bytes());
    };
    html! {
        <form {onsubmit}>
            <input value={(*student).clone()} autocomplete="name" {oninput}
                aria-label={text!("help-student")} placeholder={text!("help-student")} />
            <button>{ text!("help-download") }</button>
        </form>
    }
}

//! The row of tabs. It is one stop for the Tab key, and the arrows move along it.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::ui::session::Action;
use crate::ui::text::text;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The id and the title of each view on offer.
    pub tabs: Rc<Vec<(&'static str, String)>>,
    pub chosen: &'static str,
    pub act: Callback<Action>,
}

#[component]
pub fn Tabs(Props { tabs, chosen, act }: &Props) -> Html {
    let tab = |(index, &(id, ref title)): (usize, &(&'static str, String))| {
        let tabs = tabs.clone();
        let onkeydown = Callback::from(move |event| _ = move_along(&event, &tabs, index));
        html! {
            <button key={id} id={format!("tab-{id}")} role="tab" aria-controls="view"
                aria-selected={(id == *chosen).to_string()} tabindex={if id == *chosen { "0" } else { "-1" }}
                onclick={act.reform(move |_| Action::Show(id.into()))} {onkeydown}>
                { title }
            </button>
        }
    };
    html! {
        <div class="view-tabs" role="tablist" aria-label={text!("views-title")}>
            { for tabs.iter().enumerate().map(tab) }
        </div>
    }
}

fn move_along(event: &KeyboardEvent, tabs: &[(&str, String)], from: usize) -> Option<()> {
    let to = match event.key().as_str() {
        "ArrowLeft" => from + tabs.len() - 1,
        "ArrowRight" => from + 1,
        "Home" => 0,
        "End" => tabs.len() - 1,
        _ => return None,
    };
    let id = format!("tab-{}", tabs[to % tabs.len()].0);
    let tab: HtmlElement = gloo::utils::document().get_element_by_id(&id)?.unchecked_into();
    event.prevent_default();
    tab.click();
    tab.focus().ok()
}

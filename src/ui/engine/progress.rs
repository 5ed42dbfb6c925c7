//! Covers the graph while a run waits for the engine to be downloaded.

use gloo::events::EventListener;
use yew::prelude::*;

use super::percent_arrived;
use crate::ui::text::text;

#[component]
pub fn EngineProgress() -> Html {
    let redraw = use_force_update();
    use_effect_with((), |()| {
        let window = gloo::utils::window();
        let listener =
            EventListener::new(&window, "engine-progress", move |_| redraw.force_update());
        move || drop(listener)
    });
    let percent = percent_arrived();
    html! {
        if percent < 100 {
            <label class="engine-progress">
                <strong>{ text!("engine-loading") }</strong>
                <progress max="100" value={percent.to_string()} />
                <span>{ text!("engine-loading-about") }</span>
            </label>
        }
    }
}

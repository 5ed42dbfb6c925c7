//! The whole page.

use yew::prelude::*;

#[component]
pub fn App() -> Html {
    html! { <h1>{ "rddscope" }</h1> }
}

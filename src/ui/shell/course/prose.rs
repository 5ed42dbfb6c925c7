//! A lesson's Markdown as elements. All of its text becomes text nodes, never markup.

use yew::prelude::*;

use crate::ui::course::markdown::{self, Block, Inline};
use crate::ui::shell::browser;

pub fn prose(text: &str, on_open: &Callback<()>) -> Html {
    let inlines = |all: &[Inline]| all.iter().map(|one| inline(one, on_open)).collect::<Html>();
    let block = |block: &Block| match block {
        Block::Paragraph(all) => html! { <p>{ inlines(all) }</p> },
        Block::List(items) => html! {
            <ul>
                for item in items {
                    <li>{ inlines(item) }</li>
                }
            </ul>
        },
    };
    markdown::parse(text).iter().map(block).collect()
}

fn inline(&Inline { text, bold, code, link }: &Inline, on_open: &Callback<()>) -> Html {
    let plain = if code { html!(<code>{ text }</code>) } else { text.into() };
    let shown = if bold { html!(<strong>{ plain }</strong>) } else { plain };
    let Some(address) = link else { return shown };
    if !address.starts_with('?') {
        return html!(<a href={address.to_owned()} target="_blank" rel="noreferrer">{ shown }</a>);
    }
    html!(<a onclick={browser::follows(address, on_open)} href={address.to_owned()}>{ shown }</a>)
}

//! A lesson's title and text, above its code.

use std::rc::Rc;

use yew::prelude::*;

use super::browser;
use crate::ui::lesson::markdown::{self, Block, Inline};
use crate::ui::lesson::{self, Lesson};
use crate::ui::text::text;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub lesson: Rc<Lesson>,
    pub on_open: Callback<()>,
}

#[component]
pub fn LessonText(Props { lesson, on_open }: &Props) -> Html {
    let course = lesson::course::entries();
    let number = course.iter().position(|other| other.id == lesson.address).map(|index| index + 1);
    let next = number.and_then(|number| course.get(number));
    html! {
        <section class="lesson" aria-labelledby="lesson-title">
            <nav>
                if let Some(number) = number {
                    <span>{ text!("lesson-number", number = number, count = course.len()) }</span>
                }
                if let Some(address) = next.map(|next| format!("?lesson={}", next.id)) {
                    <a onclick={browser::follows(&address, on_open)} href={address.clone()}>
                        { text!("lesson-next") }
                    </a>
                }
            </nav>
            <h2 id="lesson-title">{ &lesson.title }</h2>
            { for lesson.cards.iter().take(1).flat_map(|card| markdown::parse(&card.text)).map(|b| block(&b)) }
        </section>
    }
}

fn block(block: &Block) -> Html {
    match block {
        Block::Paragraph(inlines) => html! { <p>{ for inlines.iter().map(inline) }</p> },
        Block::List(items) => html! {
            <ul>
                for item in items {
                    <li>{ for item.iter().map(inline) }</li>
                }
            </ul>
        },
    }
}

fn inline(&Inline { text, bold, code }: &Inline) -> Html {
    let plain = if code { html!(<code>{ text }</code>) } else { text.into() };
    if bold { html!(<strong>{ plain }</strong>) } else { plain }
}

//! A lesson's cards, above its code, one at a time.

use yew::prelude::*;

use super::prose::prose;
use super::question::QuestionForm;
use super::{link_to_lesson, title_of};
use crate::lesson::{Card, Lesson};
use crate::ui::course::{self, Entry, Track, say};
use crate::ui::session::{Action, Session};
use crate::ui::shell::{Act, browser, sends};
use crate::ui::text::text;

pub struct Cards<'a> {
    pub session: &'a Session,
    pub lesson: &'a Lesson,
    pub act: &'a Act,
    pub on_open: &'a Callback<()>,
}

impl Cards<'_> {
    pub fn view(&self) -> Html {
        let Self { session, lesson, .. } = *self;
        let tracks = course::tracks();
        let is_this = |entry: &Entry| entry.id == lesson.address;
        let place = tracks.iter().find_map(|it| Some((it.entries().position(is_this)?, it)));
        let next = tracks.iter().flat_map(Track::entries).skip_while(|it| !is_this(it)).nth(1);
        let states_figures = session.card().is_some_and(|card| !card.claims.is_empty());
        html! {
            <section key={lesson.address.clone()} class="lesson" aria-labelledby="lesson-title">
                <nav aria-label={text!("card-navigation")}>
                    if let Some((place, track)) = place {
                        <span title={track.title.clone()}>
                            { text!("lesson-number", number = place + 1, count = track.entries().count()) }
                        </span>
                    }
                    { self.pager(next) }
                </nav>
                <h2 id="lesson-title">{ &lesson.title }</h2>
                <div class="card" data-card={session.deck.card.to_string()} tabindex="0" aria-live="polite">
                    { self.mistakes() }
                    { self.fresh_start() }
                    { for session.card().map(|card| self.body(card)) }
                    if states_figures && !session.is_asking() && !session.runs_the_lesson() {
                        <p class="caveat">{ text!("card-edited") }</p>
                    }
                </div>
            </section>
        }
    }

    /// An edited program stays in the editor when the language is switched, and then fails.
    fn fresh_start(&self) -> Option<Html> {
        let Self { session, lesson, on_open, .. } = *self;
        session.other_language().filter(|_| lesson.language == session.program.language)?;
        let href = format!("{}&lang={}", link_to_lesson(&lesson.address), lesson.language.name());
        let label = text!("card-fresh-start", language = title_of(lesson.language));
        Some(html! {
            <p><a onclick={browser::follows(&href, on_open)} href={href.clone()}>{ label }</a></p>
        })
    }

    fn mistakes(&self) -> Option<Html> {
        let mistakes = Some(&self.session.mistakes).filter(|it| !it.is_empty())?;
        Some(html! {
            <details class="mistakes" open=true>
                <summary>{ text!("lesson-mistakes", count = mistakes.len()) }</summary>
                <ul>{ for mistakes.iter().map(|mistake| html!(<li>{ mistake.in_words(&say) }</li>)) }</ul>
            </details>
        })
    }

    fn pager(&self, next: Option<&Entry>) -> Html {
        let Self { session, lesson, act, on_open } = *self;
        let (index, count) = (session.deck.card, lesson.cards.len());
        let next = next.filter(|_| index + 1 >= count).map(|next| link_to_lesson(&next.id));
        // One who has stepped to the last card finishes the lesson by leaving it here.
        let (finish, on_open) = (sends::<()>(act, Action::Turn(index)), on_open.clone());
        let leave = Callback::from(move |()| {
            finish.emit(());
            on_open.emit(());
        });
        html! {
            <div class="pager">
                if index > 0 {
                    <button aria-label={text!("card-previous")} title={text!("card-previous")}
                        onclick={sends(act, Action::Turn(index - 1))}>{ "‹" }</button>
                }
                if count > 1 {
                    <span>{ format!("{}/{count}", index + 1) }</span>
                }
                if let Some(href) = next {
                    <a onclick={browser::follows(&href, &leave)} href={href.clone()}>{ text!("lesson-next") }</a>
                } else if count > 1 {
                    <button class="primary" disabled={index + 1 >= count} onclick={sends(act, Action::Turn(index + 1))}>
                        { text!("card-next") }
                    </button>
                }
            </div>
        }
    }

    fn body(&self, card: &Card) -> Html {
        let Self { session, act, on_open, .. } = *self;
        let Some(question) = &card.question else { return prose(&card.text, on_open) };
        let index = session.deck.card;
        html! {
            <QuestionForm key={index} text={card.text.clone()} explanation={question.explanation.clone()}
                truth={session.truth(question)} given={session.deck.answers.get(&index).cloned()}
                timeline={&session.timeline} on_answer={act.reform(Action::Answer)} {on_open} />
        }
    }
}

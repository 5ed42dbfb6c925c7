//! "Try to break it": the program under one fault after another, and what came of them.

use std::rc::Rc;

use yew::prelude::*;

use crate::browser::blobs::own_files;
use crate::lesson::{Explorer, Ran, Trial, USUAL_BUDGET};
use crate::trace::RunSpec;
use crate::ui::course::say;
use crate::ui::engine::{Errand, Runner};
use crate::ui::session::Action;
use crate::ui::shell::{Act, Popover};
use crate::ui::text::text;

/// Faults that break a program mostly do so in the same way.
const MOST_LISTED: usize = 3;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// With no faults.
    pub spec: RunSpec,
    pub act: Act,
}

#[derive(Default)]
pub struct Breaking {
    explorer: Option<Explorer>,
    /// Kept while the search goes on.
    errand: Option<Errand>,
    lacks_engine: bool,
}

pub enum Message {
    /// The panel has been opened or closed.
    Look,
    Start,
    Advance(Box<Runner>, Ran),
    Fail,
    Cancel,
}

impl Component for Breaking {
    type Message = Message;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    /// What was found of one program says nothing about another.
    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        if old.spec != context.props().spec {
            *self = Self::default();
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Look if self.explorer.is_some() => {}
            Message::Look | Message::Start => {
                let explorer = Explorer::new(context.props().spec.clone(), USUAL_BUDGET);
                *self = Self { explorer: Some(explorer), ..Self::default() };
                self.try_next(Runner::new(own_files()), context);
            }
            Message::Advance(runner, ran) => {
                if let (Some(explorer), Some(_)) = (&mut self.explorer, &self.errand) {
                    explorer.take(ran);
                    self.try_next(*runner, context);
                }
            }
            Message::Fail => (self.errand, self.lacks_engine) = (None, true),
            Message::Cancel => self.errand = None,
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let link = context.link();
        let label = html! {
            <span class={classes!(self.errand.is_some().then_some("searching"))}>{ text!("break") }</span>
        };
        html! {
            <Popover id="break" {label} on_click={link.callback(|_| Message::Look)}>
                <div aria-busy={self.errand.is_some().then_some("true")}>
                    <p class="aside">{ text!("break-about") }</p>
                    if let Some(explorer) = &self.explorer {
                        { self.status(explorer, context) }
                        { findings(explorer, &context.props().act) }
                    }
                </div>
            </Popover>
        }
    }
}

impl Breaking {
    fn try_next(&mut self, mut runner: Runner, context: &Context<Self>) {
        let (wanted, link) =
            (self.explorer.as_ref().and_then(Explorer::wanted), context.link().clone());
        self.errand = wanted.cloned().map(|spec| {
            Errand::start(async move {
                link.send_message(match runner.run(&spec).await {
                    Ok(ran) => Message::Advance(Box::new(runner), ran),
                    Err(_) => Message::Fail,
                });
            })
        });
    }

    fn status(&self, explorer: &Explorer, context: &Context<Self>) -> Html {
        let ((tried, count), possible) = (explorer.progress(), explorer.possible());
        let (sentence, label, message): (_, _, fn() -> Message) = match explorer.obstacle() {
            _ if self.errand.is_some() => {
                let sentence = text!("break-progress", tried = tried, count = count);
                (sentence, text!("files-cancel"), || Message::Cancel)
            }
            obstacle => {
                let sentence = match obstacle {
                    _ if self.lacks_engine => text!("runs-not-loaded"),
                    Some(obstacle) => text!("break-obstacle", why = obstacle.in_words(&say)),
                    None if explorer.wanted().is_some() => text!("break-cancelled", tried = tried),
                    None if possible == 0 => text!("break-no-tasks"),
                    None if tried < possible => {
                        text!("break-some", tried = tried, possible = possible)
                    }
                    None => text!("break-all", tried = tried),
                };
                (sentence, text!("break-again"), || Message::Start)
            }
        };
        html! {
            <>
                <div class="row">
                    <p role="status">{ sentence }</p>
                    <button onclick={context.link().callback(move |_| message())}>{ label }</button>
                </div>
                if self.errand.is_some() {
                    <progress aria-label={text!("break")} max={count.max(1).to_string()} value={tried.to_string()} />
                }
            </>
        }
    }
}

fn findings(explorer: &Explorer, act: &Act) -> Html {
    let item = |trial: &Trial, sentence: String| {
        let replay = Rc::new(explorer.replay(trial));
        html! {
            <li class="row">
                <p>{ sentence }</p>
                <button class="closes" onclick={act.reform(move |_| Action::Replay(replay.clone()))}>
                    { text!("break-open") }
                </button>
            </li>
        }
    };
    let count = explorer.breaking().count();
    html! {
        <>
            if count > 0 {
                <h2 class="breaks">{ text!("break-found", count = count) }</h2>
                <ul data-trials="breaking">{ for explorer.breaking().take(MOST_LISTED).map(|it| item(it, it.in_words(&say))) }</ul>
            } else if explorer.trials().len() < explorer.possible() {
                <h2>{ text!("break-none-yet") }</h2>
            } else if !explorer.trials().is_empty() {
                <h2 class="holds">{ text!("break-none") }</h2>
            }
            if let Some(worst) = explorer.worst() {
                <h2>{ text!("break-worst") }</h2>
                <ul data-trials="worst">{ item(worst, worst.cost_in_words(&say)) }</ul>
            }
        </>
    }
}

//! The lineage graph: stages, the calls or the RDDs that each pipelines, and their partitions.
//!
//! `scene` says what a tab shows and `layout` where it goes. Only the round of a loop depends on
//! the step, so little moves while the learner steps through a job. `picture` draws the state at
//! one step, and `motion` what happens in it.

mod badge;
mod brief;
mod camera;
mod cell;
mod cells;
mod column;
mod content;
mod edges;
mod focus;
mod follow;
mod frames;
mod framing;
mod heading;
mod join;
mod label;
mod layout;
mod legend;
mod loss;
mod minimap;
mod motion;
mod origin;
mod picture;
mod scene;
mod spotlight;
mod states;
mod still;
#[cfg(test)]
pub mod tests;
mod toolbar;
mod viewport;

use std::ops::Deref;
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

pub use brief::rounded;
pub use cell::colours;
pub use follow::{Place, RecordId};
pub use motion::wants_no_motion;
pub use spotlight::Question;
pub use still::{JobChoice, Still, Thumbnail, lies_flat};

use super::inspector::{Inspector, Selection, Subject};
use super::session::Action;
use super::text::text;
use super::views::{Shown, View};
use crate::link::Tab;
use crate::trace::RddId;
use framing::{Framing, use_framing};
use layout::{Grain, Rect};
use motion::Motion;
use picture::Picture;
use spotlight::use_spotlight;
use toolbar::Toolbar;
use viewport::Viewport;

pub const VIEW: View = View {
    id: "graph",
    title: |_| text!("view-graph"),
    applies: |_| true,
    draw: |shown| html! { <GraphPane ..shown.clone() /> },
};

#[component]
fn GraphPane(Shown { run: props, selection, on_select }: &Shown) -> Html {
    let pane = use_state_eq(|| Rect::sized(890.0, 370.0));
    let grain = use_state_eq(|| None::<Grain>);
    let hovered = use_state_eq(|| None::<RddId>);
    let asked = use_state_eq(|| None::<Question>);

    let Framing {
        tab,
        current,
        layout,
        past,
        folded,
        on_tab,
        on_fold,
        on_round,
        on_open,
        opened,
        toggled,
    } = use_framing(props, *selection, *pane, *grain);
    let snapshot = past.as_ref().unwrap_or(&props.snapshot);
    let states = use_memo((Same(layout.clone()), Same(snapshot.clone())), |_| {
        states::partition_states(&layout.scene, snapshot)
    });
    let glides = use_unchanged((props.timeline.clone(), *pane));

    let found = selection.and_then(|selection| layout.find(selection));
    let found = found.filter(|(selection, _)| selection.exists_in(snapshot));
    let selected = found.map(|(selection, _)| selection);
    // An RDD that vanishes from under the pointer reports no leaving.
    let is_drawn = |rdd: &RddId| layout.scene.nodes.iter().any(|node| node.owner() == *rdd);
    let pointed_at =
        hovered.filter(is_drawn).or(selected.and_then(|selection| match selection.subject {
            Subject::Rdd(rdd) => Some(rdd),
            Subject::Shuffle(shuffle) => Some(shuffle.child),
            Subject::Stage(_) => None,
        }));
    let line = pointed_at.and_then(|rdd| Some(snapshot.rdds.get(&rdd)?.info.own_site().line));
    let on_lines = props.on_lines.clone();
    use_effect_with(line, move |line| on_lines.emit(line.iter().copied().collect()));

    let question = asked.filter(|_| selection.is_some());
    let spotlight = use_spotlight(
        &props.timeline,
        snapshot,
        selected,
        question,
        props.doomed.filter(|_| past.is_none()),
    );
    let on_ask = use_callback(asked.setter(), |question, asked| asked.set(Some(question)));
    let on_follow = use_callback(on_ask.clone(), |it, on_ask| on_ask.emit(Question::Follow(it)));
    let choose = use_callback((on_select.clone(), asked.setter()), |new, (on_select, asked)| {
        asked.set(None);
        on_select.emit(new);
    });
    let on_close = use_callback(choose.clone(), |(), choose| choose.emit(None));
    let on_select = use_callback(choose, |new, choose| choose.emit(Some(new)));
    let on_round = use_callback((on_round, on_close.clone()), |it, (show, on_close)| {
        on_close.emit(());
        show.emit(it);
    });
    let on_hover = use_callback(hovered.setter(), |rdd, hovered| hovered.set(rdd));
    let on_resize = use_callback(pane.setter(), |size, pane| pane.set(size));
    let on_grain = use_callback(grain.setter(), |new, grain| grain.set(new));
    let on_level = use_callback((props.act.clone(), on_close.clone()), |level, (act, on_close)| {
        on_close.emit(());
        act.emit(Action::DrawAt(level));
    });
    use_panel_keys((*selection, question), on_close.clone());

    let answer = question.and(spotlight.sentence());
    let overlay = found.filter(|_| answer.is_none()).map(|(mut selection, anchor)| {
        if let (None, Subject::Rdd(rdd)) = (selection.stage, selection.subject) {
            selection.stage = snapshot.latest_stages().get(&rdd).copied();
        }
        let on_fault = past.is_none().then(|| props.act.reform(Action::Inject));
        let inspector = html! {
            <Inspector {snapshot} {selection} on_select={&on_select} on_close={&on_close} {on_fault}
                {on_ask} if_lost={spotlight.sentence()} />
        };
        (anchor, inspector)
    });
    let event = &props.timeline.steps()[snapshot.step].event;
    let is_lit = |node: &usize| {
        states[*node].is_some() && layout.line_of(*node, snapshot) == props.source_line
    };
    let just_toggled = toggled.filter(|(_, step)| *step == props.step);
    let focus = (found.map(|(_, anchor)| vec![anchor]))
        .or_else(|| (0..layout.nodes.len()).rfind(is_lit).map(|node| focus::around(&layout, node)))
        .or_else(|| focus::call(&layout, snapshot, just_toggled?.0))
        .unwrap_or_else(|| focus::focus(&layout, snapshot, event, &states));
    // Where all is shown with its records, there is nothing to choose.
    let shows_all = grain.is_none()
        && layout.detail.grain == Grain::Records
        && layout.fits(*pane)
        && layout.listings.iter().all(|it| it.rest().next().is_none());
    // One job of a stage or two shows all the RDDs already.
    let end = props.timeline.latest();
    let has_tabs = tab == Tab::AllRdds || end.jobs.len() > 1 || end.stages.len() > 2;
    let motion = past.is_none().then(|| {
        html! { <Motion key={props.step} layout={Same(layout.clone())} {snapshot} timeline={&props.timeline} states={Same(states.clone())} beat={props.beat} /> }
    });
    let level = Some(props.level).filter(|_| end.knows_calls());
    html! {
        <section class="graph-pane">
            { legend::patterns() }
            <Toolbar snapshot={&props.snapshot} {current} {tab} on_tab={has_tabs.then_some(on_tab)} {folded} {on_fold}
                {level} {on_level} grain={*grain} on_grain={(!shows_all).then_some(on_grain)} />
            <Viewport picture={layout.bounds} {focus} {overlay} {on_resize} dimmed={answer.is_some()} {glides}
                subject={format!("{tab:?} {level:?} {:?} {folded:?} {opened}", layout.detail.grain)}
                legend={legend::legend(&layout.scene, &states, snapshot)}
                miniature={minimap::miniature(&layout, &states)} motion={html! { <>{ for motion }</> }}>
                <Picture layout={Same(layout.clone())} {snapshot} states={Same(states.clone())} source_line={props.source_line} {spotlight}
                    selection={selected} {on_select} {on_follow} {on_hover} {on_open} {on_round} />
            </Viewport>
            if let Some(sentence) = answer {
                { spotlight::bar(sentence, (move |_| asked.set(None)).into(), on_close.reform(|_| ())) }
            }
            if snapshot.rdds.is_empty() {
                <p class="graph-blank">{ text!("graph-no-rdds") }</p>
            }
        </section>
    }
}

/// Equal only to itself. Yew compares properties at every render, and comparing a whole layout would
/// cost about as much as drawing it.
pub struct Same<T>(Rc<T>);

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Same<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// Whether `value` is what it was at the last render.
#[hook]
fn use_unchanged<T: PartialEq + 'static>(value: T) -> bool {
    let last = use_mut_ref(|| None);
    let before = last.replace(Some(value));
    before == *last.borrow()
}

/// The keyboard's focus goes to the inspector or the bar whenever what is `open` changes, and
/// Escape closes it and takes the focus back to the graph.
#[hook]
fn use_panel_keys(open: (Option<Selection>, Option<Question>), on_close: Callback<()>) {
    let focus = |selector: &str| {
        document().query_selector(selector).ok()??.unchecked_into::<HtmlElement>().focus().ok()
    };
    use_effect_with(open, move |_| _ = focus(".inspector, .spotlight-bar"));
    // A click can take the focus out of the pane, so the key is heard page-wide.
    use_effect_with(on_close, move |on_close| {
        let (on_close, options) = (on_close.clone(), EventListenerOptions::run_in_capture_phase());
        let listener =
            EventListener::new_with_options(&document(), "keydown", options, move |event| {
                if event.dyn_ref::<KeyboardEvent>().is_some_and(|event| event.key() == "Escape") {
                    focus(".graph-pane:has(:is(.inspector, .spotlight-bar):focus-within) .graph");
                    on_close.emit(());
                }
            });
        move || drop(listener)
    });
}

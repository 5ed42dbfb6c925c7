//! Above the graph: a tab for each job so far, the choice of level, and that of detail.

use std::rc::Rc;

use web_sys::{Element, HtmlElement, HtmlSelectElement};
use yew::prelude::*;

use super::layout::Grain;
use crate::lesson::Level;
use crate::link::Tab;
use crate::trace::snapshot::{JobStatus, Snapshot};
use crate::ui::text::text;

/// Of a long run's jobs, only this many on each side of the shown one get a tab.
const NEIGHBOURS: usize = 20;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub snapshot: Rc<Snapshot>,
    /// The period that the current step is in.
    pub current: usize,
    pub tab: Tab,
    /// None if the run has only one picture.
    pub on_tab: Option<Callback<Tab>>,
    /// None if the trace can only be drawn as Spark's RDDs.
    pub level: Option<Level>,
    pub on_level: Callback<Level>,
    /// None leaves it to the room that there is.
    pub grain: Option<Grain>,
    /// None if the choice is not offered.
    pub on_grain: Option<Callback<Option<Grain>>>,
    /// Whether the scene's loop is folded; none if it has no loop.
    pub folded: Option<bool>,
    pub on_fold: Callback<bool>,
}

#[component]
pub fn Toolbar(props: &Props) -> Html {
    let strip = use_node_ref();
    use_effect_with((strip.clone(), props.tab), |(strip, _)| _ = reveal_shown_tab(strip));
    let tab = |tab: Tab, label: Html| {
        let Some(on_tab) = &props.on_tab else { return html! { <b>{ label }</b> } };
        let (pressed, onclick) = ((tab == props.tab).to_string(), on_tab.reform(move |_| tab));
        html! { <button aria-pressed={pressed} {onclick}>{ label }</button> }
    };
    let shown = if let Tab::Period(period) = props.tab { period } else { props.current };
    let jobs = props.snapshot.jobs.values().enumerate().skip(shown.saturating_sub(NEIGHBOURS));
    let jobs = jobs.take(2 * NEIGHBOURS + 1).map(|(period, job)| {
        let label = text!("graph-job", job = job.info.id, action = &job.info.call_site.operation);
        let status = match job.status {
            JobStatus::Succeeded => "succeeded",
            JobStatus::Failed(_) => "failed",
            JobStatus::Running | JobStatus::Waiting => "running",
        };
        tab(Tab::Period(period), html! { <span class={classes!("job", status)}>{ label }</span> })
    });
    let level = |level: Level, label: String| {
        let (pressed, onclick) =
            (props.level == Some(level), props.on_level.reform(move |_| level));
        html! { <button aria-pressed={pressed.to_string()} {onclick}>{ label }</button> }
    };
    let grains = [
        (None, text!("graph-auto")),
        (Some(Grain::Records), text!("graph-records")),
        (Some(Grain::Partitions), text!("graph-partitions")),
        (Some(Grain::Rdds), text!("graph-rdds")),
    ];
    let choices = grains.each_ref().map(|(grain, _)| *grain);
    let on_grain = props.on_grain.as_ref().map(|on_grain| {
        on_grain.reform(move |event: Event| {
            choices[event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize]
        })
    });
    html! {
        <div class="graph-toolbar">
            <div class="graph-tabs" ref={strip} role="group" aria-label={text!("graph-jobs")}>
                { for jobs }
                if props.current == props.snapshot.jobs.len() {
                    { tab(Tab::Period(props.current), text!("graph-no-job", jobs = props.current).into()) }
                }
                if !props.snapshot.jobs.is_empty() && props.on_tab.is_some() {
                    { tab(Tab::AllRdds, text!("graph-all-rdds").into()) }
                }
            </div>
            if let Some(folded) = props.folded {
                <button class="quiet" aria-pressed={folded.to_string()} onclick={props.on_fold.reform(move |_| !folded)}>
                    { text!("graph-fold") }
                </button>
            }
            if let Some(onchange) = on_grain {
                <select class="quiet" aria-label={text!("graph-detail")} title={text!("graph-detail")} {onchange}>
                    for (grain, label) in grains {
                        <option selected={grain == props.grain}>{ label }</option>
                    }
                </select>
            }
            if props.level.is_some() {
                <div class="graph-levels" role="group" aria-label={text!("graph-level")}>
                    { level(Level::Program, text!("graph-my-program")) }
                    { level(Level::Rdds, text!("graph-sparks-rdds")) }
                </div>
            }
        </div>
    }
}

/// `scrollIntoView` would scroll the page as well.
fn reveal_shown_tab(strip: &NodeRef) -> Option<()> {
    use wasm_bindgen::JsCast;
    let strip = strip.cast::<Element>()?;
    let tab: HtmlElement = strip.query_selector("[aria-pressed=true]").ok()??.unchecked_into();
    strip.set_scroll_left(tab.offset_left() - (strip.client_width() - tab.offset_width()) / 2);
    Some(())
}

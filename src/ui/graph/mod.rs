//! The lineage graph: stages, the RDDs that each pipelines, and their partitions.
//!
//! `scene` says what a tab shows and `layout` where it goes; neither depends on the step, so
//! nothing moves while the learner steps through a job. `picture` draws the state at one step.

mod arrange;
mod camera;
mod cell;
mod column;
mod edges;
mod label;
mod layout;
mod legend;
mod picture;
mod scene;
#[cfg(test)]
pub mod tests;
mod thumbnail;
mod toolbar;
mod viewport;

use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::document;
use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::inspector::{Inspector, Subject};
use super::session::Action;
use super::text::text;
use super::views::{Shown, View};
use crate::trace::RddId;
use crate::trace::snapshot::{Absence, Snapshot, StageStatus};
use arrange::Rect;
use cell::Badge;
use layout::{Layout, Level};
use legend::Legend;
use picture::Picture;
use scene::Scene;
pub use thumbnail::Thumbnail;
use toolbar::Toolbar;
use viewport::Viewport;

pub const VIEW: View = View {
    id: "graph",
    title: |_| text!("view-graph"),
    applies: |_| true,
    draw: |shown| html! { <GraphPane ..shown.clone() /> },
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tab {
    /// An index into the trace's periods, which is also the number of jobs before it.
    Period(usize),
    AllRdds,
}

#[component]
fn GraphPane(Shown { run: props, selection, on_select }: &Shown) -> Html {
    let pane = use_state_eq(|| Rect::sized(890.0, 370.0));
    let level = use_state_eq(|| None::<Level>);
    let chosen_tab = use_state_eq(|| None::<(Tab, usize)>);
    let hovered = use_state_eq(|| None::<RddId>);

    let periods = use_memo(props.timeline.clone(), |timeline| scene::periods(timeline));
    let current = periods.partition_point(|period| period.start <= props.step) - 1;
    // A chosen job stays on screen until the learner steps into another.
    let chosen = chosen_tab.filter(|&(tab, during)| tab == Tab::AllRdds || during == current);
    let tab = chosen.map_or(Tab::Period(current), |(tab, _)| tab);
    let layout = use_memo((props.timeline.clone(), tab, *pane, *level), |(timeline, ..)| {
        let scene = match tab {
            Tab::Period(period) => Scene::of_period(timeline.latest(), &periods[..=period]),
            Tab::AllRdds => Scene::of_all_rdds(timeline.latest()),
        };
        Layout::fitting(&Rc::new(scene), timeline.latest(), *pane, *level)
    });
    // An earlier job is shown as it stood when the next began.
    let until = match tab {
        Tab::Period(period) if period < current => Some(periods[period + 1].start - 1),
        _ => None,
    };
    let past = use_memo((props.timeline.clone(), until), |(timeline, until)| {
        until.map(|step| timeline.snapshot_at(step))
    });
    let snapshot = past.as_ref().as_ref().unwrap_or(&props.snapshot);

    let found = selection.and_then(|selection| layout.find(selection));
    let found = found.filter(|(selection, _)| selection.exists_in(snapshot));
    let selected = found.map(|(selection, _)| selection);
    // An RDD that vanishes from under the pointer reports no leaving.
    let is_drawn = |rdd: &RddId| layout.scene.nodes.iter().any(|node| node.rdd == *rdd);
    let pointed_at =
        hovered.filter(is_drawn).or(selected.and_then(|selection| match selection.subject {
            Subject::Rdd(rdd) => Some(rdd),
            Subject::Shuffle(shuffle) => Some(shuffle.child),
            Subject::Stage(_) => None,
        }));
    let line = pointed_at.and_then(|rdd| Some(snapshot.rdds.get(&rdd)?.info.call_site.line));
    let on_lines = props.on_lines.clone();
    use_effect_with(line, move |line| on_lines.emit(line.iter().copied().collect()));

    let on_hover = use_callback(hovered.setter(), |rdd, hovered| hovered.set(rdd));
    let on_close = use_callback(on_select.clone(), |(), on_select| on_select.emit(None));
    let on_select = use_callback(on_select.clone(), |new, on_select| on_select.emit(Some(new)));
    let on_resize = use_callback(pane.setter(), |size, pane| pane.set(size));
    let on_level = use_callback(level.setter(), |new, level| level.set(new));
    let on_tab = use_callback((chosen_tab.setter(), current), |tab, (chosen, current)| {
        chosen.set(Some((tab, *current)));
    });
    // Opening the inspector can take the focus out of the pane, so the key is heard page-wide.
    use_effect_with(on_close.clone(), |on_close| {
        let (on_close, options) = (on_close.clone(), EventListenerOptions::run_in_capture_phase());
        let listener =
            EventListener::new_with_options(&document(), "keydown", options, move |event| {
                if event.dyn_ref::<KeyboardEvent>().is_some_and(|event| event.key() == "Escape") {
                    on_close.emit(());
                }
            });
        move || drop(listener)
    });

    let overlay = found.map(|(mut selection, anchor)| {
        if let (Tab::AllRdds, Subject::Rdd(rdd)) = (tab, selection.subject) {
            selection.stage = snapshot.latest_stages().get(&rdd).copied();
        }
        let on_fault = until.is_none().then(|| props.act.reform(Action::Inject));
        (anchor, html! { <Inspector {snapshot} {selection} on_select={&on_select} {on_close} {on_fault} /> })
    });
    html! {
        <section class="graph-pane">
            { legend::patterns() }
            <Toolbar snapshot={&props.snapshot} {current} {tab} {on_tab}
                level={layout.detail.level} level_is_chosen={level.is_some()} {on_level} />
            <Viewport picture={layout.bounds} focus={focus(&layout, snapshot)} {overlay} {on_resize}
                subject={format!("{tab:?} {:?} {}", layout.detail.level, layout.nodes.len())}
                legend={html! { <Legend extras={rare_badges(snapshot)} /> }}>
                <Picture layout={&layout} {snapshot} source_line={props.source_line}
                    selection={selected} {on_select} {on_hover} />
            </Viewport>
            if snapshot.rdds.is_empty() {
                <p class="graph-blank">{ text!("graph-no-rdds") }</p>
            }
        </section>
    }
}

/// The stage that is running or ran last, or before that the newest RDD.
fn focus(layout: &Layout, snapshot: &Snapshot) -> Rect {
    let stages = layout.scene.groups.iter().zip(&layout.groups).filter_map(|(group, at)| {
        let stage = snapshot.stages.get(&group.stage?)?;
        let latest_task = stage.attempts.last().and_then(|attempt| attempt.tasks.last());
        Some(((stage.status == StageStatus::Running, latest_task), at))
    });
    let nodes = layout.scene.nodes.iter().filter(|node| snapshot.rdds.contains_key(&node.rdd));
    let newest = || nodes.max_by_key(|node| node.rdd).map(|node| &layout.groups[node.group]);
    let active = stages.max_by_key(|(activity, _)| *activity).map(|(_, at)| at);
    active.or_else(newest).copied().unwrap_or_default()
}

fn rare_badges(snapshot: &Snapshot) -> Vec<Badge> {
    let persisted = snapshot.rdds.values().filter(|rdd| rdd.level.is_some());
    let mut partitions = persisted.flat_map(|rdd| rdd.partitions.values());
    let on_disk =
        partitions.clone().flat_map(|partition| &partition.copies).any(|copy| copy.on_disk);
    let evicted = partitions
        .any(|partition| matches!(partition.absence, Some(Absence::Evicted | Absence::DidNotFit)));
    let badges = [
        (snapshot.last_loss.is_some(), Badge::Spared),
        (on_disk, Badge::OnDisk),
        (evicted, Badge::Evicted),
    ];
    badges.into_iter().filter(|(occurs, _)| *occurs).map(|(_, badge)| badge).collect()
}

//! The key to the graph. Its samples are styled by the graph's own rules, so the two cannot differ.

use yew::prelude::*;

use super::badge::Badge;
use super::cell::colours;
use crate::ui::text::text;

#[derive(Properties, PartialEq)]
pub struct Props {
    /// Rarer marks are explained only in runs that have them.
    pub extras: Vec<Badge>,
}

#[component]
pub fn Legend(props: &Props) -> Html {
    let entry = |sample: Html, label: String| {
        html! { <li><svg viewBox="-2 -3 32 20" aria-hidden="true">{ sample }</svg>{ label }</li> }
    };
    let line = |class: &'static str| html! { <g class={classes!("edge", class)}><path class="full" d="M0 7H27" /></g> };
    let state = |class: &'static str, badge: Option<Badge>| {
        let width = if badge.is_some() { "22" } else { "27" };
        html! {
            <g class={classes!("partition", class)} style={colours(Some(0).filter(|_| class != "pending"))}>
                <rect class="box" {width} height="14" rx="3" />
                <rect class="outline" {width} height="14" rx="3" />
                { for badge.map(|badge| badge.view(21.0, 6.0)) }
            </g>
        }
    };
    let extras = props.extras.iter().map(|badge| {
        let label = match badge {
            Badge::OnDisk => text!("legend-on-disk"),
            Badge::Evicted => text!("legend-evicted"),
            _ => text!("legend-spared"),
        };
        entry(html! { <g style={colours(Some(0))}>{ badge.view(21.0, 7.0) }</g> }, label)
    });
    html! {
        <ul class="graph-legend" aria-label={text!("legend-title")}>
            { entry(line("narrow"), text!("legend-narrow")) }
            { entry(line("wide"), text!("legend-wide")) }
            { entry(state("pending", None), text!("legend-pending")) }
            { entry(state("running", Some(Badge::Running)), text!("legend-running")) }
            { entry(state("done", None), text!("legend-done")) }
            { entry(state("cached", Some(Badge::InMemory)), text!("legend-cached")) }
            { entry(state("lost", Some(Badge::Lost)), text!("legend-lost")) }
            { entry(state("recomputed", Some(Badge::Recomputed)), text!("legend-recomputed")) }
            { entry(state("skipped", None), text!("legend-skipped")) }
            { for extras }
        </ul>
    }
}

/// The hatching of what is lost and the stipple of what is skipped.
pub fn patterns() -> Html {
    html! {
        <svg class="graph-patterns" aria-hidden="true">
            <pattern id="lost-hatch" width="8" height="8" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
                <rect class="ground" width="8" height="8" />
                <rect class="hatch" width="3.5" height="8" />
            </pattern>
            <pattern id="skipped-stipple" width="6" height="6" patternUnits="userSpaceOnUse">
                <rect class="grey" width="6" height="6" />
                <circle class="stipple" cx="3" cy="3" r="0.8" />
            </pattern>
        </svg>
    }
}

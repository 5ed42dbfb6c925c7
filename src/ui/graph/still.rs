//! One job of a finished run as a picture to look at, and the list from which to choose the job.

use std::cmp::Reverse;
use std::rc::Rc;

use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::arrange::Rect;
use super::layout::Layout;
use super::legend;
use super::loops::Loop;
use super::picture::Picture;
use super::scene::{Scene, periods};
use crate::trace::JobId;
use crate::trace::snapshot::{Snapshot, Timeline};
use crate::ui::text::text;

/// Half of the graph pane on a projector, beside the other half or above it.
const UPRIGHT: Rect = Rect { x: 0.0, y: 0.0, width: 420.0, height: 360.0 };
const FLAT: Rect = Rect { x: 0.0, y: 0.0, width: 860.0, height: 185.0 };

#[derive(Properties, PartialEq)]
pub struct Props {
    pub timeline: Rc<Timeline>,
    pub title: String,
    pub flat: bool,
    /// What goes beside the title.
    pub children: Html,
}

#[component]
pub fn Still(Props { timeline, title, flat, children }: &Props) -> Html {
    let chosen = use_state_eq(|| None::<JobId>);
    let (run, room) = (timeline.latest(), if *flat { FLAT } else { UPRIGHT });
    let job = chosen.filter(|job| run.jobs.contains_key(job)).or(run.jobs.keys().last().copied());
    let drawn = use_memo((timeline.clone(), job, room), |(timeline, job, _)| {
        let (scene, end) = scene_of(timeline, *job);
        (Rc::new(Layout::fitting(&scene, run, room, None)), timeline.snapshot_at(end))
    });
    let (layout, snapshot) = &*drawn;
    // A small picture is not blown up beyond its natural size.
    let slack = ((room.width - layout.bounds.width) / 2.0).max(0.0);
    let Rect { x, y, width, height } = layout.bounds.grown(slack, 0.0);
    html! {
        <section class="graph-pane still">
            { legend::patterns() }
            <div class="sheet-bar">
                <h2>{ title }</h2>
                <div>{ children.clone() }</div>
                if run.jobs.len() > 1 {
                    <JobChoice snapshot={run} {job} on_choose={move |job| chosen.set(job)} />
                }
            </div>
            <div class="graph-viewport" inert=true>
                <svg class="graph" viewBox={format!("{x} {y} {width} {height}")}>
                    <Picture {layout} {snapshot} />
                </svg>
            </div>
        </section>
    }
}

/// Whether a run's last job is shown better in a flat space than in an upright one.
pub fn lies_flat(timeline: &Timeline) -> bool {
    let run = timeline.latest();
    let (scene, _) = scene_of(timeline, run.jobs.keys().last().copied());
    let merit = |room| {
        let layout = Layout::fitting(&scene, run, room, None);
        (Reverse(layout.detail.level as u8), layout.bounds.scale_to_fit(room))
    };
    merit(FLAT) > merit(UPRIGHT)
}

/// With the last step at which the graph shows that job.
fn scene_of(timeline: &Timeline, job: Option<JobId>) -> (Rc<Scene>, usize) {
    let (run, periods) = (timeline.latest(), periods(timeline));
    let period = periods.iter().position(|period| period.job == job).unwrap_or(0);
    let whole = Scene::of_period(run, &periods[..=period]);
    let folded = Loop::find(&whole, run).map(|it| it.fold(&whole, it.iterations - 1));
    let end = periods.get(period + 1).map_or(usize::MAX, |next| next.start - 1);
    (Rc::new(folded.unwrap_or(whole)), end)
}

#[derive(Properties, PartialEq)]
pub struct ChoiceProps {
    pub snapshot: Rc<Snapshot>,
    pub job: Option<JobId>,
    /// Whether to offer all jobs at once, which is `None`.
    #[prop_or_default]
    pub all: bool,
    pub on_choose: Callback<Option<JobId>>,
}

#[component]
pub fn JobChoice(props: &ChoiceProps) -> Html {
    let onchange = props.on_choose.reform(|event: Event| {
        event.target_unchecked_into::<HtmlSelectElement>().value().parse().ok()
    });
    html! {
        <select aria-label={text!("graph-jobs")} {onchange}>
            if props.all {
                <option selected={props.job.is_none()}>{ text!("graph-all-jobs") }</option>
            }
            for (&id, job) in &props.snapshot.jobs {
                <option value={id.to_string()} selected={props.job == Some(id)}>
                    { text!("graph-job", job = id, action = &job.info.call_site.operation) }
                </option>
            }
        </select>
    }
}

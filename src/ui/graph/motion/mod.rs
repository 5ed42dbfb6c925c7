//! What moves during a step.
//!
//! The picture always shows the state *after* the step. Motion is drawn over it, and is a function
//! of that step and of the time since the step came on screen, from 0 to 1. Nothing is kept from
//! one step to the next, so it does not matter how the learner got there, and no key has to wait.

mod clock;
mod losses;
mod records;

use std::ops::Range;
use std::rc::Rc;

use yew::prelude::*;

use super::Same;
use super::cell::colours;
use super::frames::rect;
use super::label::{CHARACTER_WIDTH, columns};
use super::layout::{Layout, Point, Rect};
use super::states::States;
use crate::trace::snapshot::{Snapshot, Timeline};
use crate::trace::{Event, ExecutorId};
use clock::use_clock;
pub use clock::wants_no_motion;

/// However slow the player is.
const LONGEST_MILLIS: u32 = 1500;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub layout: Same<Layout>,
    pub timeline: Rc<Timeline>,
    pub snapshot: Rc<Snapshot>,
    pub states: Same<States>,
    /// While the player plays, how many milliseconds it stays on a step.
    pub beat: Option<u32>,
}

#[derive(Debug, PartialEq)]
pub struct Effect {
    pub during: Range<f64>,
    pub look: Look,
    /// Whose colour it has.
    pub executor: Option<ExecutorId>,
    /// It has the colour of what is computed again.
    pub is_again: bool,
}

#[derive(Debug, PartialEq)]
pub enum Look {
    /// A record on its way.
    Flight { text: String, track: Vec<Point> },
    /// Hides a partition's records until they have arrived.
    Veil(Rect),
    /// What a lost partition looked like, shrinking to nothing.
    Ghost(Rect),
    /// A dot that runs back along the lineage.
    Pulse(Vec<Point>),
    /// Around what must be rebuilt, as the pulse gets there.
    Ring(Rect),
}

/// What the effects of one step are worked out from.
pub struct Setting<'a> {
    pub layout: &'a Layout,
    pub now: &'a Snapshot,
    pub states: &'a States,
}

impl Setting<'_> {
    pub fn effects(&self, event: &Event) -> Vec<Effect> {
        let effects = match event {
            Event::TaskFetched { task, .. } => {
                self.now.tasks.get(task).map(|task| self.fetch(task))
            }
            Event::TaskEnded { task, .. } => {
                self.now.tasks.get(task).and_then(|task| self.work(task))
            }
            Event::ExecutorLost(loss) => Some(self.loss(|_, executor| executor == loss.executor)),
            Event::BlockLost { block, .. } => Some(self.loss(|lost, _| lost == *block)),
            _ => None,
        };
        effects.unwrap_or_default()
    }
}

/// Its key must be the step, so that each step starts a new clock.
#[component]
pub fn Motion(props: &Props) -> Html {
    let Props { layout, timeline, snapshot: now, states, beat } = props;
    let effects = use_memo((Same(layout.0.clone()), now.clone()), |_| {
        Setting { layout, now, states }.effects(&timeline.steps()[now.step].event)
    });
    let millis =
        *use_memo((), |()| beat.map_or(LONGEST_MILLIS, |it| LONGEST_MILLIS.min(it * 9 / 10)));
    // The last step is one that a run has only just reached, or else its end.
    let is_last = *use_memo((), |()| now.step + 1 == timeline.steps().len());
    let millis = if effects.is_empty() || is_last { 0 } else { millis };
    let Some(time) = use_clock(millis) else { return Html::default() };
    html! { <>{ for effects.iter().map(|effect| effect.view(time).unwrap_or_default()) }</> }
}

impl Effect {
    fn view(&self, time: f64) -> Option<Html> {
        let Range { start, end } = self.during;
        let progress = self.during.contains(&time).then(|| (time - start) / (end - start))?;
        let at = |track: &[Point]| {
            let (x, y) = along(track, progress);
            format!("translate({x:.1} {y:.1})")
        };
        let drawing = match &self.look {
            Look::Flight { text, track } => {
                let width = columns(text) as f64 * CHARACTER_WIDTH + 12.0;
                html! {
                    <g data-in-flight="" transform={at(track)}>
                        { rect(classes!(), Rect::default().grown(width / 2.0, 9.5), 9) }
                        <text y="4.5">{ text }</text>
                    </g>
                }
            }
            Look::Veil(at) => rect(classes!("veil"), *at, 3),
            Look::Ghost(at) => {
                let shrunk = at.grown(-at.width / 2.0 * progress, -at.height / 2.0 * progress);
                html! { <g opacity={format!("{:.2}", 1.0 - progress * progress)}>{ rect(classes!("ghost"), shrunk, 5) }</g> }
            }
            Look::Pulse(track) => html! { <circle class="pulse" r="6" transform={at(track)} /> },
            Look::Ring(at) => {
                let grown = at.grown(1.0 + 5.0 * progress, 1.0 + 5.0 * progress);
                html! { <g opacity={format!("{:.2}", 1.0 - progress * progress)}>{ rect(classes!("ring"), grown, 7) }</g> }
            }
        };
        Some(
            html! { <g class={classes!(self.is_again.then_some("again"))} style={colours(self.executor)}>{ drawing }</g> },
        )
    }
}

/// The point that lies `share` of the way along a track, gently starting and stopping. Between two
/// points it bends as the graph's lines do.
fn along(track: &[Point], share: f64) -> Point {
    let ease = |share: f64| share * share * (3.0 - 2.0 * share);
    let length = |[from, to]: &[Point; 2]| (to.0 - from.0).hypot(to.1 - from.1);
    let mut left = ease(share) * track.array_windows().map(length).sum::<f64>();
    for leg @ [from, to] in track.array_windows() {
        if left < length(leg) {
            let share = left / length(leg);
            let down = if from.0 == to.0 { share } else { ease(share) };
            return (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * down);
        }
        left -= length(leg);
    }
    track.last().copied().unwrap_or_default()
}

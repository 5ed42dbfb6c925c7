//! A finished run as a still picture: its last job, or all of its RDDs if it has no job.

use std::rc::Rc;

use super::layout::Layout;
use super::scene::Scene;
use super::*;
use crate::trace::snapshot::Timeline;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub timeline: Rc<Timeline>,
}

#[component]
pub fn Thumbnail(Props { timeline }: &Props) -> Html {
    let (snapshot, periods) = (timeline.latest(), scene::periods(timeline));
    let scene = match periods.iter().rposition(|period| period.job.is_some()) {
        Some(last) => Scene::of_period(snapshot, &periods[..=last]),
        None => Scene::of_all_rdds(snapshot),
    };
    let layout =
        Rc::new(Layout::fitting(&Rc::new(scene), snapshot, Rect::sized(860.0, 340.0), None));
    let Rect { x, y, width, height } = layout.bounds;
    let (width, height) = (width + 16.0, height + 16.0);
    html! {
        <div class="thumbnail" inert=true>
            <svg class="graph" viewBox={format!("{} {} {width} {height}", x - 8.0, y - 8.0)}
                style={format!("max-width: {}px", width * 1.2)}>
                <Picture {layout} {snapshot} />
            </svg>
        </div>
    }
}

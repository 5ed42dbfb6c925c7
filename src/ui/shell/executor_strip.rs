//! The executors, side by side. A replacement takes the place of the one that it replaces.

use std::rc::Rc;

use yew::prelude::*;

use super::Act;
use super::executor_card::ExecutorCard;
use crate::trace::snapshot::Snapshot;
use crate::ui::text::text;

const MOST_IN_ONE_ROW: u32 = 5;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub snapshot: Rc<Snapshot>,
    pub act: Act,
}

#[component]
pub fn ExecutorStrip(Props { snapshot, act }: &Props) -> Html {
    let places = snapshot.cluster.executors;
    let rows = if places > MOST_IN_ONE_ROW { 2 } else { 1 };
    let cards = (0..places).filter_map(|place| {
        let successors = std::iter::successors(snapshot.executors.get(&place), |executor| {
            snapshot.executors.get(&executor.replaced_by?)
        });
        let executor = successors.last()?.clone();
        Some(html! { <ExecutorCard {snapshot} {executor} {act} /> })
    });
    html! {
        <section
            class={classes!("executors", (rows > 1).then_some("crowded"))}
            style={format!("--columns: {}", places.div_ceil(rows))}
            aria-label={text!("executors")}
        >
            { for cards }
        </section>
    }
}

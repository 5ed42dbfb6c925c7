//! The small round signs on a partition, which give its state without colour.

use yew::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Badge {
    Running,
    Lost,
    Recomputed,
    /// It survived the loss that struck others of its RDD or shuffle.
    Spared,
    InMemory,
    OnDisk,
    Evicted,
}

impl Badge {
    pub fn view(self, x: f64, y: f64) -> Html {
        const CYLINDER: &str =
            "M-3.6-2.4v4.8a3.6 1.6 0 0 0 7.2 0v-4.8a3.6 1.6 0 0 0-7.2 0a3.6 1.6 0 0 0 7.2 0";
        let (name, drawing) = match self {
            Self::Running => ("running", "M-2-3.2L3.2 0L-2 3.2z"),
            Self::Lost => ("lost", "M-3-3L3 3M3-3L-3 3"),
            Self::Recomputed => ("recomputed", "M3.7 1.2A3.9 3.9 0 1 1 3.2-2.2M3.9-4.6v2.9h-2.9"),
            Self::Spared => ("spared", "M-3.4 .2L-1 2.8L3.6-2.6"),
            Self::InMemory => ("in-memory", CYLINDER),
            Self::OnDisk => ("on-disk", "M0-4a4 4 0 1 0 .01 0M0-.6a.6 .6 0 1 0 .01 0"),
            Self::Evicted => ("evicted", "M0-4V3.6M-3 .8L0 3.8L3 .8"),
        };
        html! {
            <g class="badge" data-badge={name} transform={format!("translate({x} {y})")}>
                <circle r="8" />
                <path d={drawing} />
            </g>
        }
    }
}

//! Says what to do next when a fault has left nothing to watch, and on the first visit.

use yew::prelude::*;

use super::{Act, sends};
use crate::ui::session::{Action, Advice, Tour};
use crate::ui::text::text;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub advice: Option<Advice>,
    pub act: Act,
}

#[component]
pub fn AdviceBar(Props { advice, act }: &Props) -> Html {
    let (sentence, can_strike_earlier) = match *advice {
        Some(Advice::ReplaceAnExecutor) => (text!("advice-replace"), false),
        Some(Advice::NothingToRecover { can_strike_earlier }) => {
            (text!("advice-nothing-to-recover"), can_strike_earlier)
        }
        Some(Advice::OfAGoal) => (text!("advice-of-a-goal"), false),
        Some(Advice::OnTour(Tour::Playing)) => (text!("tour-playing"), false),
        Some(Advice::OnTour(Tour::Inviting { victim, .. })) => {
            (text!("tour-inviting", executor = victim), false)
        }
        Some(Advice::OnTour(Tour::Recovering)) => (text!("tour-recovering"), false),
        Some(Advice::WatchRecovery | Advice::OnTour(Tour::Waiting)) | None => {
            return Html::default();
        }
    };
    html! {
        <div class="advice" role="status">
            <p>{ sentence }</p>
            if can_strike_earlier {
                <button onclick={sends(act, Action::StrikeEarlier)}>{ text!("advice-earlier") }</button>
            }
        </div>
    }
}

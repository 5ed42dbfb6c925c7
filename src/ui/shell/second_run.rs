//! A run that is made only to be compared with.

use yew::prelude::*;

use super::Act;
use crate::ui::engine::DriverWorker;
use crate::ui::session::{Action, ComparedRun, Effect, Rival, Session};

/// Runs the program, reports it with `Action::Compare` and draws nothing.
pub struct SecondRun {
    session: Session,
    driver: DriverWorker,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub rival: Rival,
    pub act: Act,
}

impl Component for SecondRun {
    type Message = Action;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let link = context.link().clone();
        let session = Session::running(&context.props().rival);
        let mut driver =
            DriverWorker::new(move |update| link.send_message(Action::Receive(update)));
        driver.start(&session.spec);
        Self { session, driver }
    }

    fn update(&mut self, context: &Context<Self>, action: Action) -> bool {
        if self.session.apply(action) == Some(Effect::Start) {
            self.driver.start(&self.session.spec);
        }
        if self.session.ending.is_some() {
            let Props { rival, act } = context.props();
            act.emit(Action::Compare(rival.clone(), ComparedRun::of(&self.session)));
        }
        false
    }

    fn view(&self, _: &Context<Self>) -> Html {
        Html::default()
    }
}

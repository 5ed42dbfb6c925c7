//! A lesson as homework: its goals, help with them, handing in and marking, and the search for a
//! fault that breaks a program. `lesson` decides all of that; here it is given its runs, and drawn.

mod breaking;
mod goals;
mod help;
mod marking;

use yew::prelude::*;

pub use breaking::Breaking;
pub use marking::Marking;

use super::Act;
use crate::ui::session::Session;

/// It stands over the graph, since a challenge needs all the room that the editor has.
pub fn view(session: &Session, act: &Act, on_open: &Callback<()>) -> Option<Html> {
    let lesson = session.program.lesson.as_ref()?;
    let has_any = !lesson.goals.is_empty() || !lesson.hints.is_empty() || lesson.solution.is_some();
    has_any.then(|| {
        html! {
            <div key={lesson.address.clone()} class="assignment">
                { help::buttons(session, lesson, act, on_open) }
                { goals::view(session, lesson, act, on_open) }
                { help::hints(session, lesson, on_open) }
            </div>
        }
    })
}

//! A lesson as homework: its goals, help with them, handing in and marking, and the search for a
//! fault that breaks a program. `lesson` decides all of that; here it is given its runs, and drawn.

mod breaking;
mod goals;
mod help;
mod marking;

pub use breaking::Breaking;
pub use goals::goals;
pub use help::{buttons, hints};
pub use marking::Marking;

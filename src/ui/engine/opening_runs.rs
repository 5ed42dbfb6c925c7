//! The runs of the first lesson, made ahead. A first visit need not wait for the engine to see one.
//!
//! A run is a pure function of its spec, so this is the trace that the engine would give.

use std::rc::Rc;

use crate::browser::{Ending, Update};
use crate::trace::{RunSpec, Step};

const STORED: &[u8] = include_bytes!("../../../static/opening-runs.postcard");

/// The whole run, if it is one of those.
pub fn find(spec: &RunSpec) -> Option<Update> {
    let runs: Vec<(RunSpec, Vec<Step>)> = postcard::from_bytes(STORED).ok()?;
    let (_, steps) = runs.into_iter().find(|(stored, _)| stored == spec)?;
    Some(Update { steps, ending: Some(Ending::Finished(Rc::default())) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cluster::run_for_tests;
    use crate::trace::Language;
    use crate::ui::course;
    use crate::ui::session::Session;

    #[test]
    fn the_stored_runs_are_those_that_the_engine_makes() {
        let runs = Language::ALL.map(|language| {
            let first = course::find(&course::entries()[0].id, language).unwrap();
            let spec = Session::new(first.into()).spec;
            (spec.clone(), run_for_tests(spec))
        });
        if std::env::var_os("UPDATE_GOLDENFILES").is_some() {
            let bytes = postcard::to_allocvec(&runs[..]).unwrap();
            return std::fs::write("static/opening-runs.postcard", bytes).unwrap();
        }
        for (spec, steps) in runs {
            let advice = "run `UPDATE_GOLDENFILES=1 ./dev test opening_runs`";
            assert!(find(&spec).is_some_and(|stored| stored.steps == steps), "{advice}");
            assert_eq!(find(&RunSpec { console: vec!["1".into()], ..spec }), None);
        }
    }
}

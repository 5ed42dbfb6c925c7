//! Runs lessons on the engine, and checks what they say against what happened.

mod course;
mod explore;
mod format;
mod goals;
mod marking;

use super::*;
use crate::cluster::{Rerun, virtual_files};
use crate::trace::RunSpec;
use crate::trace::event_log::tests::log_of_the_site;
use crate::trace::snapshot::Timeline;

const WITH_GOALS: &str = include_str!("../../../tests/fixtures/lesson-3-goals.txt");

/// Makes each run once. The run to compare with is often one that was needed to place a fault.
#[derive(Default)]
struct Runs {
    engine: Rerun,
    made: Vec<(RunSpec, Ran)>,
}

impl Runs {
    fn of(&mut self, spec: &RunSpec) -> Ran {
        if let Some((_, ran)) = self.made.iter().find(|(known, _)| known == spec) {
            return ran.clone();
        }
        let mut timeline = Timeline::default();
        let saved = self.engine.run(spec.clone(), virtual_files(spec), |step| timeline.push(step));
        let saved = saved.unwrap().into_iter().map(|(path, bytes)| (path, bytes[..].into()));
        let ran = Ran { timeline: timeline.into(), saved: saved.collect(), cutoff: None };
        self.made.push((spec.clone(), ran.clone()));
        ran
    }

    fn mistakes_in(&mut self, lesson: &Rc<Lesson>) -> Vec<Mistake> {
        if let Some(address) = &lesson.log {
            return lesson.mistakes_in(&log_of_the_site(address), None);
        }
        let own = lesson.run(&mut |spec| self.of(spec));
        let mut mistakes = lesson.mistakes_in_runs(&own, &mut |spec| self.of(spec));
        mistakes.extend(lesson.mistakes_in_goals(&mut |spec| self.of(spec)));
        mistakes
    }
}

fn parsed(file: &str, language: Language) -> Rc<Lesson> {
    Rc::new(Lesson::parse(file, language, None).unwrap())
}

fn mistakes_in(lesson: &Rc<Lesson>) -> Vec<Mistake> {
    Runs::default().mistakes_in(lesson)
}

/// Gives a sentence's key and its values.
fn say(key: &str, values: &[(&str, String)]) -> String {
    values.iter().fold(key.to_owned(), |said, (name, value)| format!("{said} {name}={value}"))
}

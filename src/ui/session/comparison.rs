//! The run that the one on screen is compared with: the same program with adaptive execution
//! switched the other way, one that was pinned, or the lesson's second.

use std::rc::Rc;

use super::{END, Program, Session};
use crate::lesson::Lesson;
use crate::link::Link;
use crate::trace::RunSpec;
use crate::trace::snapshot::Timeline;
use crate::ui::text::text;

const VIEW: &str = "compare";
const ADAPTIVE: &str = "spark.sql.adaptive.enabled";

#[derive(Clone, Debug, PartialEq)]
pub struct ComparedRun {
    /// Names for the run on screen and for this one.
    pub labels: Option<[String; 2]>,
    /// Why the two do not differ as was asked.
    pub warning: Option<String>,
    pub source: String,
    pub timeline: Rc<Timeline>,
}

/// A run that has yet to be made, only to be compared with.
#[derive(Clone, Debug, PartialEq)]
pub enum Rival {
    OfLesson(Rc<Lesson>),
    Variant(Rc<RunSpec>),
    /// The one that a link's sender had pinned.
    Pinned(Rc<Link>),
}

/// The program on screen with another setting. It lasts until that program runs again.
pub(super) enum Variant {
    Wanted(Rc<RunSpec>),
    Made(ComparedRun),
}

pub(super) struct Pinned {
    run: ComparedRun,
    /// What makes it again, unless it is a lesson's log or reads a teacher's data.
    link: Option<Rc<Link>>,
}

impl ComparedRun {
    pub fn of(session: &Session) -> Self {
        Self {
            labels: None,
            warning: None,
            source: session.spec.source.clone(),
            timeline: session.timeline.clone(),
        }
    }
}

impl Session {
    /// A session whose run is to be started.
    pub fn running(rival: &Rival) -> Self {
        let mut session;
        match rival {
            Rival::OfLesson(lesson) => {
                session = Self::new(lesson.clone().into());
                session.run();
            }
            Rival::Variant(spec) => {
                session = Self { spec: RunSpec::clone(spec), ..Self::new(Program::default()) };
                session.run_again(0, END);
            }
            Rival::Pinned(link) => {
                session = Self::new(link.program.clone().into());
                session.resume(link.bookmark.clone());
            }
        }
        session
    }

    /// A lesson's second run starts once its own has ended, and so can take over its workers.
    pub fn wanted_rival(&self) -> Option<Rival> {
        if let Some(Variant::Wanted(spec)) = &self.variant {
            return Some(Rival::Variant(spec.clone()));
        }
        if let Some(link) = &self.wanted_pin {
            return Some(Rival::Pinned(link.clone()));
        }
        let compared = self.program.lesson.as_ref()?.compared.as_ref()?;
        (self.second_run.is_none() && self.ending.is_some() && !self.timeline.steps().is_empty())
            .then(|| Rival::OfLesson(compared.lesson.clone()))
    }

    pub fn comparison(&self) -> Option<ComparedRun> {
        if let Some(Variant::Made(other)) = &self.variant {
            let labels = [&self.timeline, &other.timeline].map(|it| match is_adaptive(it) {
                true => text!("compare-adaptive-on"),
                false => text!("compare-adaptive-off"),
            });
            let warning = (labels[0] == labels[1]).then(|| text!("compare-adaptive-is-set"));
            return Some(ComparedRun { labels: Some(labels), warning, ..other.clone() });
        }
        let of_lesson = || {
            let labels = self.program.lesson.as_ref()?.compared.as_ref()?.labels.clone();
            Some(ComparedRun { labels: Some(labels), ..self.second_run.clone()? })
        };
        self.pinned.as_ref().map(|pinned| pinned.run.clone()).or_else(of_lesson)
    }

    pub(super) fn pin(&mut self) {
        let link = || Rc::new(Link::of_run(&self.spec, self.timeline.steps(), None));
        let can_travel = !self.is_recorded && self.public_and_hidden_data().1.is_empty();
        let pinned = Pinned { run: ComparedRun::of(self), link: can_travel.then(link) };
        (self.pinned, self.wanted_pin, self.variant) = (Some(pinned), None, None);
    }

    pub(super) fn pinned_link(&self) -> Option<Rc<Link>> {
        self.wanted_pin.clone().or_else(|| self.pinned.as_ref()?.link.clone())
    }

    /// No link can make the pinned run again.
    pub fn pin_cannot_travel(&self) -> bool {
        self.pinned.as_ref().is_some_and(|pinned| pinned.link.is_none())
    }

    pub(super) fn shows_variant(&self) -> bool {
        self.variant.is_some() && self.view == VIEW
    }

    pub(super) fn compare_adaptive(&mut self) {
        let mut spec = self.spec.clone();
        spec.conf.push((ADAPTIVE.to_owned(), (!is_adaptive(&self.timeline)).to_string()));
        self.variant = Some(Variant::Wanted(Rc::new(spec)));
    }

    pub(super) fn take_rival(&mut self, rival: &Rival, run: ComparedRun) {
        match rival {
            Rival::OfLesson(_) => self.second_run = Some(run),
            Rival::Variant(_) if self.wanted_rival().as_ref() == Some(rival) => {
                (self.variant, self.view) = (Some(Variant::Made(run)), VIEW.to_owned());
            }
            Rival::Pinned(_) if self.wanted_pin.is_some() => {
                self.pinned = Some(Pinned { run, link: self.wanted_pin.take() });
            }
            Rival::Variant(_) | Rival::Pinned(_) => {}
        }
    }
}

fn is_adaptive(timeline: &Timeline) -> bool {
    let mut operators = timeline.latest().queries.iter().flat_map(|it| it.info.physical.lines());
    operators.any(|(_, operator)| operator.name == "AdaptiveSparkPlan")
}

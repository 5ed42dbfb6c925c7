//! From a session to a link that holds what is on screen, and back.

use super::{END, Effect, Landing, Program, Session};
use crate::link::{Bookmark, DataFile, Link, Place, Refusal, Sources, StoredProgram};
use crate::ui::course;
use crate::ui::text::text;

impl Session {
    /// It is made at every step, so it leaves the costly parts to the caller: the anchors, the
    /// learner's own data and the text of a lesson.
    pub fn link(&self) -> Link {
        let (spec, steps) = (&self.spec, self.timeline.steps());
        let StoredProgram { code, files, cluster, conf, stream, .. } = StoredProgram::of_spec(spec);
        let ran = || Sources { code, files, arguments: spec.arguments.clone() };
        let bookmark = Bookmark {
            view: self.view.clone(),
            level: Some(self.level),
            ran: self.is_stale().then(ran),
            job: self.chosen_tab,
            card: self.program.lesson.as_ref().map(|_| self.deck.card),
            pinned: self.pinned_link(),
            compares_adaptive: self.shows_variant(),
            ..Bookmark::of_run(spec, Some(self.step).filter(|step| step + 1 < steps.len()))
        };
        // A goal's run has a cluster, settings and data of its own.
        let mut program = StoredProgram { cluster, conf, stream, ..self.program.stored() };
        let (data, _) = self.public_and_hidden_data();
        program.data.retain(|file| data.iter().all(|own| own.path != file.path));
        program.data.extend(data.into_iter().map(DataFile::from));
        Link { program, bookmark, ..Link::default() }
    }

    pub(super) fn resume(&mut self, bookmark: Bookmark) -> Option<Effect> {
        let Bookmark { console, faults, step, view, level, ran, job, card, pinned, .. } = bookmark;
        (self.view, self.level) = (view, level.unwrap_or(self.level));
        (self.chosen_tab, self.wanted_pin) = (job, pinned);
        self.deck.turn_to(card.unwrap_or(0), self.program.cards());
        let effect = if self.is_recorded { None } else { self.run() };
        if let Some(Sources { code, files, arguments }) = ran {
            (self.spec.source, self.spec.files, self.spec.arguments) = (code, files, arguments);
        }
        // The link's plan has the lesson's faults in it, as far as the sender kept them.
        (self.spec.console, self.unplanned) = (console, faults);
        // Those with a step number need no run to find their place.
        while let Some(planned) = self.next_fault() {
            self.spec.faults.push(planned);
            self.unplanned.remove(0);
        }
        // The steps after the sender's may give away what they are asking about.
        self.incoming.destination = Some(if step.is_some() { 0 } else { END });
        self.incoming.landing = Some(Landing::Link {
            step,
            has_card: card.is_some(),
            compares_adaptive: bookmark.compares_adaptive,
        });
        effect
    }

    /// The step that a link names, once the run with all the link's faults has got there.
    pub(super) fn linked_step(&mut self, place: Option<Place>) -> Option<usize> {
        let step = place.and_then(|place| place.step(self.timeline.steps()));
        if self.ending.is_none() {
            return step.filter(|step| self.unplanned.is_empty() && *step <= self.last_step());
        }
        self.missed_faults = std::mem::take(&mut self.unplanned).len();
        Some(step.unwrap_or(END))
    }
}

impl Program {
    pub fn stored(&self) -> StoredProgram {
        let Self {
            lesson,
            language,
            code,
            cluster,
            stream,
            prepared,
            path,
            files,
            arguments,
            conf,
            data,
        } = self.clone();
        let lesson = lesson.map(|it| it.address.clone());
        StoredProgram {
            lesson,
            language,
            code,
            cluster,
            stream,
            prepared,
            path,
            files,
            arguments,
            conf,
            data,
        }
    }
}

impl From<StoredProgram> for Program {
    /// A lesson that this site lacks is left out: the program does not depend on it.
    fn from(stored: StoredProgram) -> Self {
        let StoredProgram {
            lesson,
            language,
            code,
            cluster,
            stream,
            prepared,
            path,
            files,
            arguments,
            conf,
            data,
        } = stored;
        let lesson = lesson.and_then(|address| course::find(&address, language).ok());
        Self {
            lesson,
            language,
            code,
            cluster,
            stream,
            prepared,
            path,
            files,
            arguments,
            conf,
            data,
        }
    }
}

pub fn in_words(refusal: Refusal) -> String {
    match refusal {
        Refusal::CutOff => text!("link-cut-off"),
        Refusal::TooNew { version } => text!("link-too-new", version = version),
        Refusal::BadCluster => text!("link-bad-cluster"),
    }
}

#[cfg(test)]
mod tests {
    use super::super::Action;
    use super::super::tests::{act, frozen_project, make_rivals, old_settings, opened, running};
    use super::*;
    use crate::lesson::Moment;
    use crate::link::{ChosenTab, Tab};
    use crate::trace::{Fault, PlannedFault};

    const COUNT: &str = "val numbers = sc.parallelize(1 to 8, 4).cache()\nnumbers.count()";

    fn receive(link: Link) -> Session {
        let mut receiver = Session::new(link.program.into());
        act(&mut receiver, Action::Resume(Box::new(link.bookmark)));
        make_rivals(&mut receiver);
        receiver
    }

    fn send(sender: &Session) -> Session {
        receive(Link::decode(&sender.link().anchored(sender.timeline.steps()).encode()).unwrap())
    }

    #[test]
    fn a_link_of_version_1_opens() {
        let link = Link::decode(include_str!("../../../tests/fixtures/share-1.txt")).unwrap();
        let Session { program, spec, step, view, .. } = receive(link);
        assert!(program.code.ends_with("println(\"é \" + numbers.sum())"));
        assert_eq!((program.cluster.executors, &*program.lesson.unwrap().id), (3, "caching"));
        assert_eq!(spec.faults, [PlannedFault { step: 9, fault: Fault::KillExecutor(1) }]);
        assert_eq!((step, &*view), (12, "timeline"));
        assert_eq!(spec.console, ["numbers.max()"]);
        assert_eq!(program.conf, old_settings());
    }

    #[test]
    fn a_link_of_version_2_opens_whole() {
        let link = Link::decode(include_str!("../../../tests/fixtures/share-2.txt")).unwrap();
        assert_eq!(Program::from(link.program), frozen_project());
        assert_eq!(link.bookmark.console, ["words.MARK"]);
    }

    #[test]
    fn a_link_brings_back_the_very_step_and_an_edit_that_has_not_run() {
        let mut sender = running(COUNT);
        let job = ChosenTab { tab: Tab::AllRdds, during: 0 };
        for action in [
            Action::Enter("numbers.sum()".into()),
            Action::GoTo(9),
            Action::Inject(Fault::KillExecutor(1)),
            Action::Inject(Fault::KillExecutor(2)),
            Action::ChooseTab(job),
            Action::Edit("val unfinished =".into()),
        ] {
            act(&mut sender, action);
        }
        let receiver = send(&sender);
        assert_eq!((receiver.step, receiver.timeline.steps()), (11, sender.timeline.steps()));
        assert_eq!((&receiver.program, &receiver.spec), (&sender.program, &sender.spec));
        assert_eq!((receiver.chosen_tab, receiver.missed_faults), (Some(job), 0));
    }

    #[test]
    fn a_link_holds_the_card_and_the_pinned_run() {
        let mut sender = opened(course::tests::lesson("stages").into());
        for action in [
            Action::SetArguments(r#"a "it's b" ''"#.into()),
            Action::Run,
            Action::GoTo(14),
            Action::Inject(Fault::KillExecutor(0)),
            Action::Pin,
            Action::Run,
            Action::Turn(2),
        ] {
            act(&mut sender, action);
        }
        let receiver = send(&sender);
        assert_eq!((receiver.deck.card, receiver.step), (2, sender.step));
        let [sent, got] = [&sender, &receiver].map(|it| it.comparison().unwrap().timeline);
        assert_eq!(got.steps(), sent.steps());
        let pinned = Program::from(receiver.pinned_link().unwrap().program.clone());
        assert_eq!(pinned.spec().arguments, ["a", "it's b", ""]);
    }

    #[test]
    fn a_link_holds_the_comparison_of_adaptive_execution() {
        let mut sender = running("spark.range(9).count()");
        act(&mut sender, Action::CompareAdaptive);
        make_rivals(&mut sender);
        let labels = send(&sender).comparison().unwrap().labels.unwrap();
        assert_eq!(labels, ["Adaptive on", "Adaptive off"]);
    }

    #[test]
    fn a_fault_whose_moment_never_comes_is_counted() {
        let mut sender = running(COUNT);
        act(&mut sender, Action::Inject(Fault::KillExecutor(1)));
        let mut link = sender.link();
        link.bookmark.faults[0].step = Place::Moment { at: Moment::After("job", 7), later: 0 };
        assert_eq!(receive(link).missed_faults, 1);
    }
}

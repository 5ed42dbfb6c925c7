//! What of a session is judged or searched for a breaking fault, and the runs that come of that.

use super::{END, Effect, Program, Session};
use crate::browser::Ending;
use crate::lesson::{Ran, Replay, Submission};
use crate::link::DataFile;
use crate::notebook::is_source;
use crate::trace::{ProjectFile, RunSpec};

impl Program {
    pub fn submission(&self) -> Submission {
        Submission {
            lesson: self.lesson.as_ref().map(|lesson| lesson.id.clone()).unwrap_or_default(),
            student: String::new(),
            language: self.language,
            code: self.code.clone(),
            path: self.path.clone(),
            files: self.files.clone(),
        }
    }

    /// The lesson's data, and then the link's, which may stand in for it.
    pub fn all_data(&self) -> Vec<DataFile> {
        let files = self.lesson.iter().flat_map(|lesson| &lesson.files);
        let of_lesson = files.filter(|file| !is_source(&file.path)).map(DataFile::from);
        of_lesson.chain(self.data.iter().cloned()).collect()
    }
}

impl Session {
    /// What "Try to break it" starts from: the editor's program, with its console lines if it has run.
    pub fn calm_spec(&self) -> RunSpec {
        match self.is_stale() {
            true => self.program.spec(),
            false => RunSpec { faults: Vec::new(), ..self.spec.clone() },
        }
    }

    /// Shows a run that was made out of sight.
    pub(super) fn replay(&mut self, replay: &Replay) -> Option<Effect> {
        (self.spec, self.unplanned, self.chosen_tab) = (replay.spec.clone(), Vec::new(), None);
        let step = replay.step.unwrap_or(END);
        self.run_again(replay.step.unwrap_or(0), step)
    }

    /// The run on screen is a goal's, with data, a cluster or settings that are not the learner's.
    pub(super) fn shows_goals_setup(&self) -> bool {
        let (program, spec) = (&self.program, &self.spec);
        (&program.cluster, &program.conf, &program.stream)
            != (&spec.cluster, &spec.conf, &spec.stream)
            || self.data_of_goal().next().is_some()
    }

    /// What the run reads in place of the lesson's data, or beside it.
    fn data_of_goal(&self) -> impl Iterator<Item = &ProjectFile> {
        let usual = self.program.lesson.as_ref().map_or(&[][..], |lesson| &lesson.files);
        self.spec.files.iter().filter(|it| !is_source(&it.path) && !usual.contains(it))
    }

    /// That data: what students may see, and what only the teacher may.
    pub fn public_and_hidden_data(&self) -> (Vec<&ProjectFile>, Vec<&ProjectFile>) {
        let lesson = self.program.lesson.as_ref();
        self.data_of_goal().partition(|file| lesson.is_none_or(|it| !it.keeps_back(file)))
    }

    /// Holds what a lesson's file says against the lesson's first run, once that is whole.
    pub(super) fn review(&mut self) -> Option<()> {
        let lesson = self.program.lesson.as_ref().filter(|_| self.awaits_review)?;
        let second = self.second_run.as_ref().map(|run| &*run.timeline);
        let is_whole =
            matches!(self.ending, Some(Ending::Finished(_))) && !self.timeline.steps().is_empty();
        if is_whole && second.is_some() == lesson.compared.is_some() {
            let ran = Ran { timeline: self.timeline.clone(), ..Ran::default() };
            let of_ending = lesson.mistake_in_ending(&ran).filter(|_| !self.is_recorded);
            let found = lesson.mistakes_in(&self.timeline, second).into_iter().chain(of_ending);
            self.mistakes = lesson.passed_over.iter().cloned().chain(found).collect();
            self.awaits_review = false;
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::super::tests::act;
    use super::super::{Action, Advice};
    use super::*;
    use crate::cluster::run_for_tests;
    use crate::lesson::{Judge, Lesson};
    use crate::trace::Language;

    const LESSON: &str = "rddscope lesson 3
id: sums
title: Sums
findings: off
=== text
It takes {7 = jobs} jobs.
=== goal
executors: 2
data: other.txt = other.txt
check: shuffles <= 0
=== file other.txt
1
=== scala
sc.parallelize(1 to 40, 4).map((0, _)).groupByKey().mapValues(_.size).collect()";

    fn begun() -> Session {
        let lesson = Lesson::parse(LESSON, Language::Scala, None).unwrap();
        let mut session = Session::new(Rc::new(lesson).into());
        act(&mut session, Action::Begin(0));
        session
    }

    #[test]
    fn a_wrong_figure_is_found_at_its_line_and_findings_can_be_off() {
        let session = begun();
        assert_eq!(Vec::from_iter(session.mistakes.iter().map(|it| it.line)), [Some(6)]);
        assert!(session.findings.is_empty());
        assert!(!crate::trace::findings::findings(&session.timeline).is_empty());
    }

    #[test]
    fn a_failed_goal_opens_on_its_own_cluster_until_the_next_run() {
        let mut session = begun();
        let judge = Judge::new(
            session.program.lesson.clone().unwrap(),
            session.submission.as_ref().unwrap(),
        );
        let verdicts = judge.finish(&mut |spec| Ran {
            timeline: Rc::new(run_for_tests(spec.clone()).into_iter().collect()),
            ..Ran::default()
        });
        let replay = verdicts[0].replay.clone();
        act(&mut session, Action::Replay(replay.clone().into()));
        assert_eq!((Some(session.step), session.snapshot.executors.len()), (replay.step, 2));
        assert_eq!((session.is_stale(), session.advice()), (false, Some(Advice::OfAGoal)));
        let link = session.link();
        assert_eq!((link.program.cluster.executors, link.program.data.len()), (2, 0));
        act(&mut session, Action::Run);
        assert_eq!((session.snapshot.executors.len(), session.advice()), (4, None));
    }

    #[test]
    fn only_the_goals_award_the_tick() {
        let mut session = begun();
        let is_finished = |session: &Session| {
            let mut record = Default::default();
            session.add_progress(&mut record);
            record.finished
        };
        act(&mut session, Action::Turn(0));
        assert!(!is_finished(&session));
        act(&mut session, Action::MeetGoals);
        assert!(is_finished(&session));
    }
}

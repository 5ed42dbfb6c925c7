//! The learner's way through a lesson's cards. Turning to a card goes to its step, and stepping
//! onto a card's step turns to it, but never past a question that has not been answered.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::{END, Effect, Landing, Program, Session};
use crate::lesson::measure::Value;
use crate::lesson::{Card, Lesson, Question};
use crate::trace::Language;
use crate::ui::course::{self, progress::Record};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Deck {
    pub card: usize,
    /// The predictions about the run on screen, by card. Empty if the learner only asked to see.
    pub answers: BTreeMap<usize, String>,
    /// How many hints the learner has asked for.
    pub hints: usize,
    /// One of their programs has met all the goals.
    pub meets_goals: bool,
    /// The questions that have had an answer, about this run or an earlier one.
    answered: BTreeSet<usize>,
    /// The learner has turned to the last card. Stepping there does not count.
    is_read: bool,
}

impl Deck {
    pub(super) fn turn_to(&mut self, card: usize, cards: &[Card]) {
        self.card = card.min(cards.len().saturating_sub(1));
    }
}

impl Program {
    pub fn cards(&self) -> &[Card] {
        self.lesson.as_ref().map_or(&[], |lesson| &lesson.cards)
    }
}

impl Session {
    pub fn card(&self) -> Option<&Card> {
        self.program.cards().get(self.deck.card)
    }

    /// The lesson in this language, if it has a program in that, and the card's place there. A card
    /// that is only about one language gives way to the one before it.
    pub fn other_version(&self, language: Language) -> Option<(Rc<Lesson>, usize)> {
        let lesson = self.program.lesson.as_ref()?;
        let other =
            course::find(&lesson.address, language).ok().filter(|it| it.language == language)?;
        let line = self.card().map_or(0, |card| card.line);
        let card = other.cards.iter().rposition(|card| card.line <= line).unwrap_or(0);
        Some((other, card))
    }

    /// The code stays, but the lesson's figures and goals must be those of its language.
    pub(super) fn speak(&mut self, language: Language) {
        self.program.language = language;
        if let Some((lesson, card)) = self.other_version(language) {
            (self.program.lesson, self.deck.card) = (Some(lesson), card);
        }
    }

    /// None until the run that it is about has ended.
    pub fn truth(&self, question: &Question) -> Option<Value> {
        let own = Some(&self.timeline).filter(|it| self.ending.is_some() && !it.steps().is_empty());
        let second = self.second_run.as_ref().map(|run| &run.timeline);
        Some(question.answer.read(if question.answer.compared { second } else { own }?))
    }

    /// Adds what the learner has done in this lesson to what they had done before.
    pub fn add_progress(&self, record: &mut Record) {
        let cards = self.program.cards().iter().enumerate();
        let questions = cards.filter_map(|(index, card)| Some((index, card.question.as_ref()?)));
        let mut has_open_question = false;
        for (place, (index, question)) in questions.enumerate() {
            if let Some(given) = self.deck.answers.get(&index)
                && let Some(truth) = self.truth(question)
            {
                record.answers.insert(place, truth.agrees_with(given));
            }
            has_open_question |= !record.answers.contains_key(&place);
        }
        let is_read = self.deck.is_read || self.program.cards().len() <= 1;
        let has_goals = self.program.lesson.as_ref().is_some_and(|it| !it.goals.is_empty());
        let is_done = if has_goals { self.deck.meets_goals } else { is_read };
        record.finished |= is_done && !has_open_question;
    }

    /// Runs a lesson as it was written, and rests where its card belongs.
    pub(super) fn begin(&mut self, card: usize) -> Option<Effect> {
        let effect = if self.is_recorded { None } else { self.run() };
        self.deck.turn_to(card, self.program.cards());
        self.awaits_review = true;
        if card > 0 {
            self.show_view_of_card();
        }
        if self.open_questions().next().is_some() {
            self.incoming.destination = Some(0);
        }
        self.incoming.landing = Some(Landing::Card);
        effect
    }

    pub(super) fn turn(&mut self, card: usize) {
        self.deck.turn_to(card, self.program.cards());
        self.deck.is_read |= self.deck.card + 1 == self.program.cards().len();
        self.show_view_of_card();
        self.incoming.landing = Some(Landing::Card);
        self.land();
    }

    pub(super) fn answer(&mut self, prediction: String) {
        self.deck.answers.insert(self.deck.card, prediction);
        self.deck.answered.insert(self.deck.card);
        self.turn(self.deck.card);
    }

    /// The opening text belongs to no step, so it waits before all that is yet to be asked.
    pub(super) fn step_of_card(&self) -> usize {
        let steps = self.timeline.steps();
        let opening =
            || self.open_questions().next().and(self.program.lesson.as_ref()?.opening(steps));
        let moment = match self.card() {
            Some(Card { question: Some(asked), .. }) if !self.is_asking() => Some(asked.reveal),
            card => card.and_then(|card| card.at),
        };
        moment.map_or_else(opening, |moment| moment.step(steps)).unwrap_or(END)
    }

    /// The learner has moved from step `from` to the one on screen.
    pub(super) fn follow_step(&mut self, from: usize) {
        // Looking back over the run is a fair way to think about an open question.
        if self.ending.is_none() || self.step < from && self.is_asking() {
            return;
        }
        let is_here =
            |card: &Card| card.at.and_then(|at| at.step(self.timeline.steps())) == Some(self.step);
        let here = match self.card().is_some_and(is_here) {
            true => Some(self.deck.card),
            false => self.program.cards().iter().position(is_here),
        };
        let is_due = |&(card, step): &(usize, Option<usize>)| {
            let is_passed = self.step > from && step.is_some_and(|step| step <= self.step);
            card >= self.deck.card && (is_passed || here.is_some_and(|here| card < here))
        };
        let due = self.open_questions().find(is_due);
        if let Some((card, step)) = due {
            self.playing &= card == self.deck.card || step != Some(self.step);
        }
        self.deck.card = due.map(|(card, _)| card).or(here).unwrap_or(self.deck.card);
    }

    /// The card is a question that waits for a prediction about this run.
    pub fn is_asking(&self) -> bool {
        let is_question = self.card().is_some_and(|card| card.question.is_some());
        is_question && !self.deck.answers.contains_key(&self.deck.card)
    }

    /// Each card that has never been answered, with its step if the run has that.
    fn open_questions(&self) -> impl Iterator<Item = (usize, Option<usize>)> {
        let cards = self.program.cards().iter().enumerate();
        cards
            .filter(|(index, card)| card.question.is_some() && !self.deck.answered.contains(index))
            .map(|(index, card)| (index, card.at.and_then(|at| at.step(self.timeline.steps()))))
    }

    fn show_view_of_card(&mut self) {
        if let Some(lesson) = &self.program.lesson
            && lesson.cards.iter().any(|card| card.view.is_some())
        {
            let view = self.card().and_then(|card| card.view.clone());
            self.view = view.or(lesson.view.clone()).unwrap_or_default();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Action;
    use super::super::tests::act;
    use super::*;

    const LESSON: &str = "rddscope lesson 3
id: two
title: Two jobs
=== text
Two jobs.
=== question
at: before job 0
answer: tasks in job 0
How many tasks?
=== question
at: before job 1
answer: tasks
And in all?
=== note
That was it.
=== scala
val numbers = sc.parallelize(1 to 4, 2)
println(numbers.count())
println(numbers.sum())";

    fn begun() -> Session {
        let lesson = Lesson::parse(LESSON, Language::Scala, None).unwrap();
        let mut session = Session::new(Rc::new(lesson).into());
        act(&mut session, Action::Begin(0));
        session
    }

    fn progress(session: &Session) -> Record {
        let mut record = Record::default();
        session.add_progress(&mut record);
        record
    }

    #[test]
    fn a_lesson_opens_before_its_first_answer() {
        let mut session = begun();
        assert_eq!((session.deck.card, session.snapshot.rdds.len()), (0, 1));
        for action in [Action::Turn(1), Action::Turn(0)] {
            act(&mut session, action);
            assert!(session.snapshot.jobs.is_empty());
        }
    }

    #[test]
    fn stepping_skips_no_question_and_awards_no_tick() {
        let mut session = begun();
        for (card, answer) in [(1, "2"), (2, "3")] {
            act(&mut session, Action::GoTo(0));
            act(&mut session, Action::GoTo(END));
            assert_eq!((session.deck.card, session.is_asking()), (card, true));
            act(&mut session, Action::Answer(answer.into()));
        }
        act(&mut session, Action::GoTo(0));
        act(&mut session, Action::GoTo(END));
        assert_eq!((session.deck.card, progress(&session).finished), (3, false));
        act(&mut session, Action::Turn(3));
        let answers = [(0, true), (1, false)].into();
        assert_eq!(progress(&session), Record { finished: true, answers });
    }

    #[test]
    fn turning_past_a_question_awards_no_tick() {
        let mut session = begun();
        act(&mut session, Action::Turn(3));
        assert_eq!(progress(&session), Record::default());
    }

    #[test]
    fn play_stops_at_the_next_question() {
        let mut session = begun();
        for action in [Action::Turn(1), Action::Answer("2".into()), Action::TogglePlay] {
            act(&mut session, action);
        }
        while session.playing {
            act(&mut session, Action::Tick);
        }
        assert_eq!((session.deck.card, session.snapshot.jobs.len()), (2, 1));
    }
}

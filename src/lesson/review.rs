//! The mistakes in a lesson that show only when it runs: what it says, against what happens.

use std::convert::Infallible;

use super::measure::{Measure, Value};
use super::spelling::shortened;
use super::*;
use crate::trace::snapshot::Timeline;
use crate::trace::{Event, RunSpec};

/// Makes a run, and waits for it.
pub type Run<'a> = &'a mut dyn FnMut(&RunSpec) -> Ran;

impl Lesson {
    /// Holds its text against its own run, and against the one to compare with, which it makes.
    pub fn mistakes_in_runs(&self, own: &Ran, run: Run) -> Vec<Mistake> {
        let second = self.compared.as_ref().map(|it| (&it.lesson, it.lesson.run(run)));
        let in_second = || second.as_ref().and_then(|(lesson, ran)| lesson.mistake_in_ending(ran));
        match self.mistake_in_ending(own).or_else(in_second) {
            // Most figures would then be wrong too, for that one reason.
            Some(mistake) => vec![mistake],
            None => self.mistakes_in(&own.timeline, second.as_ref().map(|(_, it)| &*it.timeline)),
        }
    }

    /// Its own program, with its faults.
    pub fn run(&self, run: Run) -> Ran {
        let wait = |spec: &RunSpec| Ok::<_, Infallible>(run(spec));
        let Ok((_, ran)) = self.run_with_faults(&self.submission(&self.code), wait);
        ran
    }

    fn submission(&self, code: &str) -> Submission {
        Submission { language: self.language, code: code.into(), ..Submission::default() }
    }

    /// The figures, answers and moments that do not hold in the lesson's runs.
    pub fn mistakes_in(&self, own: &Timeline, second: Option<&Timeline>) -> Vec<Mistake> {
        let read = |measure: &Measure| match measure.compared {
            false => measure.read(own),
            true => second.map_or(Value::Absent, |second| measure.read(second)),
        };
        let mut mistakes = self.unreached_fault(own).into_iter().collect::<Vec<_>>();
        if let Some((compared, second)) = self.compared.as_ref().zip(second) {
            mistakes.extend(compared.lesson.unreached_fault(second));
        }
        for card in &self.cards {
            let never = card.moments.iter().filter(|(_, at)| at.step(own.steps()).is_none());
            mistakes.extend(never.map(|&(line, moment)| Flaw::NeverComes { moment }.at(line)));
            let figures = card.claims.iter().map(|it| (it.line, &it.measure, Some(&it.figure)));
            let answer = card.question.iter().map(|it| (it.line, &it.answer, None));
            for (line, measure, figure) in figures.chain(answer) {
                let (found, measure) = (read(measure), measure.to_string());
                if found == Value::Absent {
                    mistakes.push(Flaw::NothingToMeasure { measure }.at(line));
                } else if let Some(figure) = figure.filter(|it| !found.agrees_with(it)).cloned() {
                    let found = shortened(&found.to_string());
                    mistakes.push(Flaw::WrongFigure { measure, figure, found }.at(line));
                }
            }
        }
        mistakes.sort_by_key(|mistake| mistake.line);
        mistakes.dedup();
        mistakes
    }

    /// The questions whose answer is on the screen before they are asked. The lesson still works.
    pub fn spoilers(&self, own: &Timeline) -> Vec<Mistake> {
        let step = |moment: Moment| moment.step(own.steps());
        let mut furthest = self.opening(own.steps());
        let mut spoilers = Vec::new();
        for card in &self.cards {
            furthest = furthest.max(card.at.and_then(step));
            let Some(question) = &card.question else { continue };
            let shown = [step(question.reveal), step_that_answers(question, own)];
            let is_shown = shown.into_iter().flatten().any(|shown| furthest >= Some(shown));
            if is_shown && !question.answer.compared {
                spoilers.push(Flaw::AnswerShown.at(card.line));
            }
            furthest = furthest.max(step(question.reveal));
        }
        spoilers
    }

    fn unreached_fault(&self, run: &Timeline) -> Option<Mistake> {
        let mut faults = self.faults.iter().zip(&self.fault_lines);
        let (fault, line) = faults.find(|(fault, _)| fault.moment.step(run.steps()).is_none())?;
        Some(Flaw::NeverComes { moment: fault.moment }.at(*line))
    }

    /// The program must end as the header says. One that the learner is to mend may end in any way.
    pub fn mistake_in_ending(&self, ran: &Ran) -> Option<Mistake> {
        let has_failed = ran.timeline.latest().error.is_some();
        let flaw = match (ran.failure_other_than(self.error.as_deref()), &self.error) {
            (Some(Shortfall::Error { .. }), None) if !self.goals.is_empty() => return None,
            (Some(failure), _) => Flaw::ProgramFails(failure.into()),
            (None, Some(error)) if !has_failed => Flaw::ProgramSucceeds { error: error.clone() },
            (None, _) => return None,
        };
        Some(Mistake { line: self.code_line, flaw })
    }

    /// The solution must meet every goal, and the starting code must leave the student one to meet.
    pub fn mistakes_in_goals(self: &Rc<Self>, run: Run) -> Vec<Mistake> {
        let mut judge = |code: &str| Judge::new(self.clone(), &self.submission(code)).finish(run);
        let mut mistakes = Vec::new();
        let at_start = judge(&self.code);
        let has_public = self.goals.iter().any(|goal| !goal.is_teachers);
        let is_open = |(goal, verdict): (&Goal, &Verdict)| {
            verdict.shortfall.is_some() && !(has_public && goal.is_teachers)
        };
        if !self.goals.is_empty() && !self.goals.iter().zip(&at_start).any(is_open) {
            mistakes.push(Mistake { line: self.code_line, flaw: Flaw::StartMeetsGoals });
        }
        let verdicts = self.solution.as_deref().map(judge).unwrap_or_default();
        for (goal, verdict) in self.goals.iter().zip(verdicts) {
            mistakes
                .extend(verdict.shortfall.map(|it| Flaw::SolutionFails(it.into()).at(goal.line)));
        }
        mistakes
    }
}

/// None if the answer is not made by this run's work. To read it off the lineage is the exercise.
fn step_that_answers(question: &Question, own: &Timeline) -> Option<usize> {
    let answer = question.answer.read(own);
    let step = question.answer.first_step(own, |value| *value == answer)?;
    let is_given =
        matches!(own.steps()[step].event, Event::ApplicationStarted { .. } | Event::RddCreated(_));
    (!is_given).then_some(step)
}

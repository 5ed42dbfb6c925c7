//! The judge takes a program through a lesson's goals. It runs nothing itself: it says which run
//! it wants, and is given that run. Goals with the same setup share their runs.

use super::check::{Check, Work};
use super::operators::uses;
use super::*;
use crate::lesson::measure::Value;
use crate::lesson::spelling::shortened;
use crate::trace::RunSpec;

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// None if the goal is met.
    pub shortfall: Option<Shortfall>,
    /// The run that it was judged by, at the step that shows why.
    pub replay: Replay,
}

pub struct Judge {
    lesson: Rc<Lesson>,
    program: Submission,
    verdicts: Vec<Verdict>,
    runs: Vec<(RunSpec, Ran)>,
    explorers: Vec<Explorer>,
    want: Option<Want>,
}

/// What keeps the next goal from being judged.
enum Want {
    Run(Box<RunSpec>),
    /// The next run of the explorer with this index.
    Trial(usize),
}

impl Judge {
    pub fn new(lesson: Rc<Lesson>, program: &Submission) -> Self {
        let (verdicts, runs, explorers) = Default::default();
        let program = program.clone();
        let mut judge = Self { lesson, program, verdicts, runs, explorers, want: None };
        judge.advance();
        judge
    }

    /// None once every goal has its verdict.
    pub fn wanted(&self) -> Option<&RunSpec> {
        match self.want.as_ref()? {
            Want::Run(spec) => Some(spec),
            Want::Trial(index) => self.explorers[*index].wanted(),
        }
    }

    /// Takes the run that it wanted.
    pub fn take(&mut self, ran: Ran) {
        match self.want.take() {
            Some(Want::Run(spec)) => self.runs.push((*spec, ran)),
            Some(Want::Trial(index)) => self.explorers[index].take(ran),
            None => {}
        }
        self.advance();
    }

    /// For as many of the lesson's goals as have been judged.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }

    /// While it searches for a fault: how many it has tried, and how many it means to.
    pub fn exploring(&self) -> Option<(usize, usize)> {
        let Some(Want::Trial(index)) = self.want else { return None };
        Some(self.explorers[index].progress())
    }

    /// Judges every goal, for a caller that can wait for a run.
    pub fn finish(mut self, run: Run) -> Vec<Verdict> {
        while let Some(spec) = self.wanted() {
            let ran = run(spec);
            self.take(ran);
        }
        self.verdicts
    }

    fn advance(&mut self) {
        let lesson = self.lesson.clone();
        for goal in &lesson.goals[self.verdicts.len()..] {
            match self.judge(goal) {
                Ok(verdict) => self.verdicts.push(verdict),
                Err(want) => return self.want = Some(want),
            }
        }
    }

    fn judge(&mut self, goal: &Goal) -> Result<Verdict, Want> {
        let known = |spec: &RunSpec| {
            let run = self.runs.iter().find(|(known, _)| known == spec);
            run.map(|(_, ran)| ran.clone()).ok_or_else(|| Want::Run(spec.clone().into()))
        };
        let (spec, ran) = goal.setup.run_with_faults(&self.program, known)?;
        let verdict = |shortfall, step| {
            let steps = ran.timeline.steps().into();
            Verdict { shortfall, replay: Replay { spec: spec.clone(), steps, step } }
        };
        if let Some(failure) = ran.failure_other_than(goal.setup.error.as_deref()) {
            return Ok(verdict(Some(failure), None));
        }
        // The lesson's own faults are for its own program, and a better one may never meet them.
        if let Some(fault) =
            goal.setup.faults.get(spec.faults.len()).filter(|_| goal.has_own_faults)
        {
            return Ok(verdict(Some(Shortfall::NeverStruck(fault.moment)), None));
        }
        // Searching is slow, so it comes last.
        if let Some((shortfall, step)) = goal.checks.iter().find_map(|it| shortfall_in(it, &ran)) {
            return Ok(verdict(Some(shortfall), step));
        }
        for check in &goal.checks {
            if let Some(failed) = self.search(check, &spec, &ran)? {
                return Ok(failed);
            }
        }
        Ok(verdict(None, None))
    }

    /// Tries faults until one fails the check, if that is about faults.
    fn search(
        &mut self,
        check: &Check,
        spec: &RunSpec,
        ran: &Ran,
    ) -> Result<Option<Verdict>, Want> {
        let bound = match *check {
            Check::Survives => None,
            Check::Recovery { unit, most } => Some((unit, most)),
            _ => return Ok(None),
        };
        let index = self.explorers.iter().position(|it| it.spec() == spec).unwrap_or_else(|| {
            let mut explorer = Explorer::new(spec.clone(), USUAL_BUDGET);
            explorer.take(ran.clone());
            self.explorers.push(explorer);
            self.explorers.len() - 1
        });
        let explorer = &self.explorers[index];
        if let Some(obstacle) = explorer.obstacle() {
            let replay =
                Replay { spec: spec.clone(), steps: ran.timeline.steps().into(), step: None };
            return Ok(Some(Verdict { shortfall: Some(obstacle.clone()), replay }));
        }
        let failed = explorer.trials().iter().find_map(|trial| {
            let Recovery { tasks, partitions, .. } = trial.recovery;
            let shortfall = match (bound, &trial.change) {
                // A run that fails has not recovered at all.
                (None, Some(_)) | (_, Some(Change::Fails(_))) => {
                    Shortfall::Breaks(trial.clone().into())
                }
                (Some((unit, most)), _)
                    if most < if unit == Work::Tasks { tasks } else { partitions } =>
                {
                    Shortfall::SlowRecovery { trial: trial.clone().into(), unit, most }
                }
                _ => return None,
            };
            Some(Verdict { shortfall: Some(shortfall), replay: explorer.replay(trial) })
        });
        if failed.is_none() && explorer.wanted().is_some() {
            return Err(Want::Trial(index));
        }
        Ok(failed)
    }
}

/// How one run falls short of a check, and the step that shows it.
fn shortfall_in(check: &Check, ran: &Ran) -> Option<(Shortfall, Option<usize>)> {
    match check {
        Check::Measure(measure, comparison) => {
            let value = measure.read(&ran.timeline);
            if comparison.holds_for(&value) {
                return None;
            }
            let step = comparison.step_of_failure(measure, &value, &ran.timeline);
            let found = (value != Value::Absent).then(|| shortened(&value.to_string()));
            let (measure, wanted) = (measure.to_string(), comparison.to_string());
            Some((Shortfall::Measure { measure, found, wanted }, step))
        }
        Check::Lines(lines) => lines.judge(ran),
        Check::Uses(names) => {
            let is_used = uses(&ran.timeline).iter().any(|it| it.has_effect && it.is_among(names));
            (!is_used).then(|| (Shortfall::Lacks { operators: names.clone() }, None))
        }
        Check::Avoids(names) => {
            let used = uses(&ran.timeline).into_iter().find(|it| it.is_among(names))?;
            let shortfall = Shortfall::Uses { operator: used.operator.into(), line: used.line };
            Some((shortfall, Some(used.step)))
        }
        Check::Survives | Check::Recovery { .. } => None,
    }
}

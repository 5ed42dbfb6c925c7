//! Trying to break a program: one run for each single fault at each step that matters.
//!
//! Spark promises that a fault costs time and never changes the answer. The promise holds only if
//! a task can run twice, so an accumulator in a `map`, a write that is not idempotent or a random key
//! breaks it. A run is a pure function, so whatever differs from the calm run is the fault's doing.
//!
//! The explorer runs nothing itself: it says which run it wants, and is given that run.

mod change;
mod plan;

pub use change::Change;

use super::*;
use crate::trace::snapshot::Timeline;
use crate::trace::{Event, Fault, Millis, PlannedFault, RunSpec, Step, TikvFault};

/// How many faults are tried, unless the user says otherwise.
pub const USUAL_BUDGET: usize = 200;

pub struct Explorer {
    spec: RunSpec,
    budget: usize,
    /// The run with no fault of ours.
    calm: Option<Ran>,
    obstacle: Option<Shortfall>,
    plan: Vec<Vec<PlannedFault>>,
    trials: Vec<Trial>,
    wanted: Option<RunSpec>,
}

/// What came of one fault.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    /// The fault, and after it a replacement if it leaves no executor.
    pub faults: Vec<PlannedFault>,
    pub recovery: Recovery,
    pub change: Option<Change>,
    /// The steps at which the faults strike. The earlier ones are those of the calm run.
    strikes: Vec<Rc<Step>>,
}

/// What a run took beyond the calm one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Recovery {
    pub tasks: u64,
    /// Each RDD in a task's pipeline counts, so this shows how far back the lineage was followed.
    pub partitions: u64,
    pub millis: Millis,
}

impl Explorer {
    /// If `spec` has faults of its own, it tries one more after the last of them.
    pub fn new(spec: RunSpec, budget: usize) -> Self {
        let (plan, trials, wanted) = (Vec::new(), Vec::new(), Some(spec.clone()));
        Self { spec, budget, calm: None, obstacle: None, plan, trials, wanted }
    }

    pub fn spec(&self) -> &RunSpec {
        &self.spec
    }

    /// The calm run comes first. None when the search is over.
    pub fn wanted(&self) -> Option<&RunSpec> {
        self.wanted.as_ref()
    }

    /// Takes the run that it wanted.
    pub fn take(&mut self, ran: Ran) {
        if self.wanted.is_none() {
            return;
        }
        if let Some(calm) = &self.calm {
            self.trials.push(Trial::new(self.plan[self.trials.len()].clone(), calm, &ran));
            // The next one would probably take as long.
            if ran.cutoff.is_some() {
                self.budget = self.trials.len();
            }
        } else {
            self.obstacle = ran.failure_other_than(None);
            if self.obstacle.is_none() {
                self.plan = plan::faults_that_matter(&ran.timeline, &self.spec.faults);
            }
            self.calm = Some(ran);
        }
        let (tried, planned) = self.progress();
        self.wanted = (tried < planned).then(|| self.with(&self.plan[tried]));
    }

    /// How many faults it has tried, and how many it means to.
    pub fn progress(&self) -> (usize, usize) {
        (self.trials.len(), self.budget.min(self.possible()))
    }

    /// How many it would try without a budget.
    pub fn possible(&self) -> usize {
        self.plan.len()
    }

    /// Why there is nothing to break: the program fails by itself.
    pub fn obstacle(&self) -> Option<&Shortfall> {
        self.obstacle.as_ref()
    }

    pub fn trials(&self) -> &[Trial] {
        &self.trials
    }

    pub fn breaking(&self) -> impl Iterator<Item = &Trial> {
        self.trials.iter().filter(|trial| trial.change.is_some())
    }

    /// The first of the costliest recoveries. A run that failed has not recovered.
    pub fn worst(&self) -> Option<&Trial> {
        let recovered =
            self.trials.iter().filter(|it| !matches!(it.change, Some(Change::Fails(_))));
        recovered.rev().max_by_key(|trial| trial.recovery)
    }

    /// It opens on the fault.
    pub fn replay(&self, trial: &Trial) -> Replay {
        let step = trial.faults[0].step as usize + 1;
        let calm = self.calm.iter().flat_map(|calm| calm.timeline.steps()).take(step);
        let steps = calm.chain(&trial.strikes).cloned().collect();
        let step = (!trial.strikes.is_empty()).then_some(step);
        Replay { spec: self.with(&trial.faults), steps, step }
    }

    fn with(&self, faults: &[PlannedFault]) -> RunSpec {
        RunSpec { faults: [&self.spec.faults[..], faults].concat(), ..self.spec.clone() }
    }
}

impl Trial {
    fn new(faults: Vec<PlannedFault>, calm: &Ran, ran: &Ran) -> Self {
        let (before, after) = (work(&calm.timeline), work(&ran.timeline));
        let recovery = Recovery {
            tasks: after.tasks.saturating_sub(before.tasks),
            partitions: after.partitions.saturating_sub(before.partitions),
            millis: after.millis.saturating_sub(before.millis),
        };
        let later = ran.timeline.steps().iter().skip(faults[0].step as usize + 1);
        let strikes = later.take(faults.len()).cloned().collect();
        Self { faults, recovery, change: Change::between(calm, ran), strikes }
    }

    /// The fault, with what it changes or else with what it costs.
    pub fn in_words(&self, say: Say) -> String {
        let Some(change) = &self.change else { return self.cost_in_words(say) };
        let [fault, step] = self.fault_and_step(say);
        say("trial-changes", &[fault, step, ("change", change.in_words(say))])
    }

    pub fn cost_in_words(&self, say: Say) -> String {
        let [fault, step] = self.fault_and_step(say);
        let Recovery { tasks, partitions, millis } = self.recovery;
        let [tasks, partitions, millis] = [tasks, partitions, millis].map(|it| it.to_string());
        let cost = [fault, step, ("tasks", tasks), ("partitions", partitions), ("millis", millis)];
        say("trial-costs", &cost)
    }

    fn fault_and_step(&self, say: Say) -> [(&str, String); 2] {
        let PlannedFault { step, fault } = self.faults[0];
        [("fault", fault_in_words(fault, say)), ("step", step.to_string())]
    }
}

fn work(timeline: &Timeline) -> Recovery {
    let mut work = Recovery { millis: timeline.latest().time, ..Recovery::default() };
    for step in timeline.steps() {
        if let Event::TaskStarted(task) = &step.event {
            work.tasks += 1;
            work.partitions +=
                task.pipeline.iter().filter(|it| it.cached_on.is_none()).count() as u64;
        }
    }
    work
}

fn fault_in_words(fault: Fault, say: Say) -> String {
    let id = |id: u32| [("id", id.to_string())];
    match fault {
        Fault::KillExecutor(executor) => say("trial-kill", &id(executor)),
        Fault::KillAfterResult(executor) => say("trial-late-result", &id(executor)),
        Fault::FailTask(executor) => say("trial-fail-task", &id(executor)),
        Fault::SilenceExecutor(executor) => say("trial-silence", &id(executor)),
        Fault::SlowExecutor { executor, .. } => say("trial-slow", &id(executor)),
        Fault::KillNode(node) => say("trial-kill-node", &id(node)),
        Fault::Tikv(TikvFault::KillStore(store)) => say("trial-kill-store", &id(store)),
        Fault::LoseBlock(block) => say("trial-lose-block", &[("block", block.to_string())]),
        other => unreachable!("{other:?} is in no plan"),
    }
}

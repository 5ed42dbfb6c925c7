//! The faults that are worth a run. Most are not: an executor that runs nothing, and holds nothing
//! that will be read again, can die at any step to no effect.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::mem::discriminant;

use crate::trace::snapshot::Timeline;
use crate::trace::*;

/// Enough for speculation to launch a copy.
const SLOWDOWN: u32 = 10;

/// Each with a replacement, if it kills the only executor. Every stage gets a turn with every kind of
/// fault before any gets a second, so a budget that ends early has still been spread over the run.
pub fn faults_that_matter(calm: &Timeline, earlier: &[PlannedFault]) -> Vec<Vec<PlannedFault>> {
    let first_step = earlier.iter().map(|planned| planned.step + 1).max().unwrap_or(0);
    let mut walk = Walk::new(calm);
    let (mut turns, mut plan) = (HashMap::<_, usize>::new(), Vec::new());
    for (step, it) in (0..).zip(calm.steps()) {
        for planned in walk.faults_at(step, &it.event) {
            if planned.step >= first_step {
                let turn = turns.entry((walk.stage, discriminant(&planned.fault))).or_default();
                plan.push((*turn, planned));
                *turn += 1;
            }
        }
    }
    plan.sort_by_key(|(turn, _)| *turn);
    let with_replacement = |(_, planned): (usize, PlannedFault)| match planned.fault {
        Fault::KillExecutor(last) | Fault::KillAfterResult(last) if walk.nodes.len() == 1 => {
            let fault = Fault::ReplaceExecutor(last);
            vec![planned, PlannedFault { step: planned.step + 1, fault }]
        }
        _ => vec![planned],
    };
    plan.into_iter().map(with_replacement).collect()
}

/// What is at stake, as the calm run goes by.
struct Walk<'a> {
    cluster: &'a ClusterConfig,
    /// The executors that live to the end, each with its node.
    nodes: BTreeMap<ExecutorId, NodeId>,
    /// The last step at which a task reads something that an executor holds.
    last_read: BTreeMap<ExecutorId, u32>,
    holders: BTreeSet<ExecutorId>,
    running: BTreeMap<TaskId, ExecutorId>,
    stage: Option<StageId>,
}

impl<'a> Walk<'a> {
    fn new(calm: &'a Timeline) -> Self {
        let end = calm.latest();
        let alive = end.executors.values().filter(|executor| executor.is_alive());
        let mut last_read = BTreeMap::new();
        for (step, it) in (0..).zip(calm.steps()) {
            let read: Vec<_> = match &it.event {
                Event::TaskStarted(it) => {
                    it.pipeline.iter().filter_map(|it| it.cached_on).collect()
                }
                Event::TaskFetched { sources, .. } => {
                    sources.iter().map(|it| it.executor).collect()
                }
                _ => Vec::new(),
            };
            last_read.extend(read.into_iter().map(|holder| (holder, step)));
        }
        Self {
            cluster: &end.cluster,
            nodes: alive.map(|executor| (executor.id, executor.node)).collect(),
            last_read,
            holders: BTreeSet::new(),
            running: BTreeMap::new(),
            stage: None,
        }
    }

    fn faults_at(&mut self, step: u32, event: &Event) -> Vec<PlannedFault> {
        let mut just_before = Vec::new();
        let faults: Vec<Fault> = match event {
            Event::ApplicationStarted { .. } if self.cluster.speculation => {
                let slow = |&executor| Fault::SlowExecutor { executor, factor: SLOWDOWN };
                self.nodes.keys().map(slow).collect()
            }
            Event::TaskStarted(task) => {
                self.stage = Some(task.stage);
                self.running.insert(task.id, task.executor);
                let cached = task.pipeline.iter().filter(|used| used.cached_on.is_some());
                just_before.extend(cached.map(|used| Fault::LoseBlock(used.block)));
                let kinds: [fn(ExecutorId) -> Fault; 3] =
                    [Fault::KillExecutor, Fault::FailTask, Fault::KillAfterResult];
                kinds.map(|kind| kind(task.executor)).into()
            }
            Event::TaskFetched { .. } => self.at_stake(step).map(Fault::KillExecutor).collect(),
            Event::TaskEnded { task, outcome } => {
                let has_stored = !outcome.block_updates().is_empty()
                    || matches!(outcome, TaskOutcome::Success(it) if !it.buckets.is_empty());
                self.holders.extend(self.running.remove(task).filter(|_| has_stored));
                self.at_stake(step).map(Fault::KillExecutor).collect()
            }
            Event::StageCompleted { .. } => self.between_stages(step),
            Event::Tikv(event) => match event.what {
                Happening::ScanPlanned(_) | Happening::PhaseStarted(_) => {
                    (1..=STORES).map(|store| Fault::Tikv(TikvFault::KillStore(store))).collect()
                }
                _ => Vec::new(),
            },
            _ => Vec::new(),
        };
        let earlier = just_before.into_iter().map(|fault| PlannedFault { step: step - 1, fault });
        earlier.chain(faults.into_iter().map(|fault| PlannedFault { step, fault })).collect()
    }

    /// The executors whose data will be read again, if only by the retry of a task of their own.
    fn at_stake(&self, step: u32) -> impl Iterator<Item = ExecutorId> {
        self.holders.iter().copied().filter(move |holder| {
            let is_read = self.last_read.get(holder).is_some_and(|last| *last > step);
            let is_busy = self.running.values().any(|executor| executor == holder);
            self.nodes.contains_key(holder) && (is_read || is_busy)
        })
    }

    /// Silence, and the loss of a node where that is more than the loss of one executor.
    fn between_stages(&self, step: u32) -> Vec<Fault> {
        let nodes: BTreeSet<_> = self.at_stake(step).map(|holder| self.nodes[&holder]).collect();
        let is_more = self.cluster.shuffle_service || self.cluster.executors_per_node > 1;
        let leaves_one = |node: &NodeId| self.nodes.values().any(|other| other != node);
        let nodes = nodes.into_iter().filter(|node| is_more && leaves_one(node));
        let silent = self.at_stake(step).filter(|_| self.nodes.len() > 1);
        silent.map(Fault::SilenceExecutor).chain(nodes.map(Fault::KillNode)).collect()
    }
}

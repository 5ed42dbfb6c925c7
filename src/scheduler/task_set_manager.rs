//! A TaskSetManager: the tasks of one stage attempt, and which of them may run where.
//!
//! It uses **delay scheduling**. A task that has a preferred place turns down other cores for a
//! while, since a short wait is usually cheaper than moving its data. When the wait is over, the
//! set settles for the next worse level of locality.

use std::collections::BTreeMap;

use super::ClusterState;
use super::locality::TaskLocation;
use super::stage::Stage;
use crate::rdd::Lineage;
use crate::trace::*;

pub struct TaskSetManager {
    pub stage: StageId,
    pub attempt: u32,
    pub rdd: RddId,
    pub tasks: Vec<Task>,
    /// A zombie launches nothing more, but its running tasks go on and their results count.
    pub is_zombie: bool,
    /// Stacks of task indices. A task stands in several; those that have left are dropped lazily.
    queues: BTreeMap<Queue, Vec<usize>>,
    level: Locality,
    level_since: Millis,
    /// The best level at which a task was launched since all cores were last offered.
    best_launch: Option<Locality>,
    pub has_waited: bool,
    /// How long each successful task took.
    pub durations: Vec<Millis>,
}

pub struct Task {
    pub partition: PartitionIndex,
    pub preferred: Vec<TaskLocation>,
    queues: Vec<Queue>,
    pub state: TaskState,
    /// The node of each attempt so far.
    pub attempts: Vec<NodeId>,
    pub failures: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TaskState {
    Pending,
    Running,
    /// Running, and so slowly that a copy may be launched.
    Speculatable,
    RunningTwice,
    /// By this attempt, or by none if a task of another stage attempt did its work.
    Done(Option<TaskId>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Queue {
    At(TaskLocation),
    NoPreference,
    All,
}

const LEVELS: [Locality; 4] =
    [Locality::ProcessLocal, Locality::NodeLocal, Locality::NoPref, Locality::Any];

impl TaskSetManager {
    pub fn new(
        lineage: &Lineage,
        cluster: &ClusterState,
        stage: &Stage,
        attempt: u32,
        partitions: &[PartitionIndex],
        now: Millis,
    ) -> TaskSetManager {
        let task = |&partition: &PartitionIndex| {
            let block = BlockId { rdd: stage.rdd, partition };
            let preferred = cluster.preferred_locations(lineage, block);
            let queues = Queue::all_for(cluster, &preferred);
            let state = TaskState::Pending;
            Task { partition, preferred, queues, state, attempts: Vec::new(), failures: 0 }
        };
        let mut manager = TaskSetManager {
            stage: stage.info.id,
            attempt,
            rdd: stage.rdd,
            tasks: partitions.iter().map(task).collect(),
            is_zombie: false,
            queues: BTreeMap::new(),
            level: Locality::ProcessLocal,
            level_since: now,
            best_launch: None,
            has_waited: false,
            durations: Vec::new(),
        };
        (0..partitions.len()).rev().for_each(|index| manager.enqueue(index));
        manager
    }

    /// Puts a task at the front, so that a retry goes before the tasks that have not yet run.
    pub fn enqueue(&mut self, index: usize) {
        self.tasks[index].state = TaskState::Pending;
        for &queue in &self.tasks[index].queues {
            self.queues.entry(queue).or_default().push(index);
        }
    }

    /// The task that should run on one of the `free` executors now: the best match first.
    pub fn resource_offer(
        &mut self,
        cluster: &ClusterState,
        free: &[ExecutorId],
        now: Millis,
    ) -> Option<(usize, ExecutorId, Locality)> {
        let allowed = self.allowed_level(cluster, now);
        // A task without a preference has nothing to wait for.
        for level in LEVELS.into_iter().filter(|&it| it <= allowed || it == Locality::NoPref) {
            for &executor in free {
                if let Some(index) = self.first_pending(cluster, level, executor) {
                    self.best_launch = Some(self.best_launch.map_or(level, |it| it.min(level)));
                    return Some((index, executor, level));
                }
            }
        }
        None
    }

    /// Every free core has been offered. If this set turned some down, gives the end of its wait.
    pub fn end_round(
        &mut self,
        cluster: &ClusterState,
        any_free: bool,
        now: Millis,
    ) -> Option<Millis> {
        let launched = self.best_launch.take();
        if any_free && self.has_pending(cluster, Locality::Any) {
            return Some(self.level_since + cluster.config.locality_wait);
        }
        if let Some(level) = launched {
            (self.level, self.level_since) = (level, now);
        }
        None
    }

    fn allowed_level(&mut self, cluster: &ClusterState, now: Millis) -> Locality {
        while self.level != Locality::Any {
            let wait =
                if self.level == Locality::NoPref { 0 } else { cluster.config.locality_wait };
            if !self.has_pending(cluster, self.level) {
                self.level_since = now;
            } else if now >= self.level_since + wait {
                self.level_since += wait;
            } else {
                break;
            }
            self.level = LEVELS[self.level as usize + 1];
        }
        self.level
    }

    /// Nobody waits for a dead executor.
    fn has_pending(&mut self, cluster: &ClusterState, level: Locality) -> bool {
        cluster.executors.alive().any(|it| self.first_pending(cluster, level, it).is_some())
    }

    fn first_pending(
        &mut self,
        cluster: &ClusterState,
        level: Locality,
        executor: ExecutorId,
    ) -> Option<usize> {
        let queue = self.queues.get_mut(&match level {
            Locality::ProcessLocal => Queue::At(TaskLocation::Executor(executor)),
            Locality::NodeLocal => Queue::At(TaskLocation::Node(cluster.executors.node(executor))),
            Locality::NoPref => Queue::NoPreference,
            Locality::Any => Queue::All,
        })?;
        while queue.pop_if(|index| self.tasks[*index].state != TaskState::Pending).is_some() {}
        queue.last().copied()
    }
}

impl Queue {
    /// The queues of a task with these preferences. To prefer an executor is to like its node too.
    fn all_for(cluster: &ClusterState, preferred: &[TaskLocation]) -> Vec<Queue> {
        let mut queues = vec![Queue::All];
        for &location in preferred {
            queues.push(Queue::At(location));
            if let TaskLocation::Executor(executor) = location {
                queues.push(Queue::At(TaskLocation::Node(cluster.executors.node(executor))));
            }
        }
        if preferred.is_empty() {
            queues.push(Queue::NoPreference);
        }
        queues
    }
}

//! The schedulers: from an action to tasks on executors, and back to health after a failure.
//!
//! - The `DagScheduler` thinks in stages. It cuts a job at its shuffles, runs the stages whose
//!   output is missing, and runs them again when output is lost.
//! - The `TaskScheduler` thinks in tasks. It puts them on free cores near their data, and retries
//!   those that fail.
//! - The `MapOutputTracker` and the `BlockManagerMaster` know where the data is.
//!
//! Together they are one machine that does no I/O. Each `step` takes one decision and returns it
//! as an event, so a fault can strike between any two.

mod block_manager_master;
mod cluster_state;
mod dag_scheduler;
mod executors;
mod job;
mod locality;
mod map_output_tracker;
mod memory_store;
mod stage;
mod task_plan;
mod task_scheduler;
mod task_set_manager;

use std::collections::VecDeque;

pub use cluster_state::{ClusterState, DataOrder};
use dag_scheduler::DagScheduler;
pub use job::{JobFailure, JobOutcome, JobRequest};
pub use task_plan::TaskPlan;
use task_scheduler::TaskScheduler;

use crate::executor::{TaskFailure, TaskOutput};
use crate::rdd::Lineage;
use crate::trace::*;

pub struct Scheduler {
    pub cluster: ClusterState,
    dag: DagScheduler,
    tasks: TaskScheduler,
    /// Ends of tasks that the schedulers have not yet heard of.
    inbox: VecDeque<(TaskId, TaskEnd)>,
}

pub enum TaskEnd {
    Finished(Box<TaskOutput>),
    Failed(TaskFailure),
    FetchFailed { output: MapOutputId, reduce: PartitionIndex, executor: Option<ExecutorId> },
    ExecutorLost,
    Killed(KillReason),
}

impl Scheduler {
    pub fn new(config: ClusterConfig) -> Scheduler {
        Scheduler {
            cluster: ClusterState::new(config),
            dag: DagScheduler::default(),
            tasks: TaskScheduler::default(),
            inbox: VecDeque::new(),
        }
    }

    /// The lineage must have been resolved for the job's RDD.
    #[inline(never)]
    pub fn submit_job(&mut self, lineage: &Lineage, request: JobRequest) {
        self.dag.submit_job(lineage, &self.cluster, request);
    }

    /// Takes the next decision. None means that only time or an executor can bring news.
    pub fn step(&mut self, lineage: &Lineage, now: Millis) -> Option<Event> {
        while let Some((task, end)) = self.inbox.pop_front().or_else(|| self.tasks.next_kill()) {
            if let Some(outcome) = self.handle_task_end(lineage, task, end, now) {
                return Some(Event::TaskEnded { task, outcome });
            }
        }
        if let Some(task) = self.tasks.next_resubmission() {
            return Some(Event::TaskResubmitted { task });
        }
        self.dag
            .step(lineage, &self.cluster, &mut self.tasks, now)
            .or_else(|| self.tasks.step(lineage, &self.cluster, now))
    }

    /// When `step` will have something to do even if nothing else happens.
    pub fn next_wake(&self) -> Option<Millis> {
        self.dag.resubmit_at.into_iter().chain(self.tasks.wake_at).min()
    }

    pub fn task_ended(&mut self, task: TaskId, end: TaskEnd) {
        self.inbox.push_back((task, end));
    }

    /// The driver cannot go on with the job, say because a closure cannot be serialized.
    pub fn abort_job(&mut self, failure: JobFailure) {
        self.dag.end_job(Some(failure), &mut self.tasks);
    }

    /// The results, once `JobEnded` has been announced.
    pub fn take_outcome(&mut self) -> Option<JobOutcome> {
        self.dag.take_outcome()
    }

    pub fn stage(&self, stage: StageId) -> Option<&StageInfo> {
        self.dag.stage_info(stage)
    }

    /// The tasks that run on `executor` and are not about to end, oldest first.
    pub fn running_on(&self, executor: ExecutorId) -> Vec<TaskId> {
        let mut running = self.tasks.running_on(executor);
        running.retain(|task| self.inbox.iter().all(|(ending, _)| ending != task));
        running
    }

    /// Forgets all that the executor held. Nothing is recomputed here: a lost partition is
    /// computed again only when a task or a stage turns out to need it.
    ///
    /// `late` is a task there whose result is already on its way.
    pub fn executor_lost(
        &mut self,
        executor: ExecutorId,
        node_lost: bool,
        late: Option<TaskId>,
    ) -> ExecutorLoss {
        let mut running_tasks = self.running_on(executor);
        running_tasks.retain(|&task| Some(task) != late);
        self.inbox.extend(running_tasks.iter().map(|&task| (task, TaskEnd::ExecutorLost)));

        let cluster = &mut self.cluster;
        let gone = cluster.executors.remove(executor, node_lost);
        let lost_map_outputs = cluster.map_outputs.remove_outputs_on(&gone);
        self.dag.outputs_lost(&lost_map_outputs, &mut self.tasks);
        ExecutorLoss {
            executor,
            node_lost,
            running_tasks,
            blocks: cluster.blocks.remove_executor(executor),
            lost_map_outputs,
            kept_map_outputs: cluster.map_outputs.outputs_of(executor),
        }
    }

    fn handle_task_end(
        &mut self,
        lineage: &Lineage,
        id: TaskId,
        end: TaskEnd,
        now: Millis,
    ) -> Option<TaskOutcome> {
        let task = self.tasks.finish(id, &end, now)?;
        Some(match end {
            TaskEnd::Finished(output) => {
                TaskOutcome::Success(Box::new(self.handle_success(lineage, &task, *output)))
            }
            TaskEnd::Failed(failure) => {
                let failures = self.tasks.failures(&task);
                let max_failures = self.cluster.config.max_task_failures;
                let (class, message, line) = match &failure {
                    TaskFailure::Exception { thrown, .. } => {
                        (thrown.class.clone(), thrown.message.clone(), thrown.line)
                    }
                    TaskFailure::Fault(fault) => {
                        ("rddscope".into(), fault.message.clone(), fault.position.map(|at| at.line))
                    }
                };
                if let Some(failure) = JobFailure::of_task(&task, failure, failures, &self.cluster)
                {
                    self.abort_job(failure);
                }
                TaskOutcome::Exception { class, message, line, failures, max_failures }
            }
            TaskEnd::FetchFailed { output, reduce, executor } => {
                self.dag.fetch_failed(&task, output, executor, &mut self.tasks, now);
                TaskOutcome::FetchFailed { output, reduce, executor }
            }
            TaskEnd::ExecutorLost => TaskOutcome::ExecutorLost,
            TaskEnd::Killed(reason) => TaskOutcome::Killed(reason),
        })
    }

    fn handle_success(
        &mut self,
        lineage: &Lineage,
        task: &TaskInfo,
        output: TaskOutput,
    ) -> TaskResult {
        let shuffle = self.stage(task.stage).and_then(|stage| stage.shuffle);
        // An answer that has reached the driver is good. Data on a dead executor is not.
        let alive = self.cluster.executors.is_alive(task.executor);
        let mut block_updates = Vec::new();
        if alive {
            for &(block, bytes) in &output.stored {
                block_updates.extend(self.cluster.store_block(lineage, task, block, bytes));
            }
            if let Some(shuffle) = shuffle {
                self.cluster.register_map_output(shuffle, task, &output.buckets);
            }
        }
        self.dag.task_succeeded(task, output.result, output.accumulators, &mut self.tasks);
        TaskResult {
            partitions: output.partitions,
            buckets: output.buckets,
            block_updates,
            shuffle_records_read: output.shuffle_records_read,
            stdout: output.stdout,
            ignored: !alive && shuffle.is_some(),
            metrics: None,
        }
    }
}

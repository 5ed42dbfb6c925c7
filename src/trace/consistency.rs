//! What the page may take for granted about a trace: it names only what it has introduced.
//!
//! A run of the engine keeps to that by construction. A trace from a file is checked step by step.

use super::event_log::Limit;
use super::snapshot::{Snapshot, Timeline};
use super::*;

/// The graph keeps a table that is as long as this.
pub const HIGHEST_RDD_ID: RddId = 10_000_000;
/// About 35 years.
pub const LATEST: Millis = 1 << 40;

/// Whether `step` can come next, or else what is wrong with it.
pub fn check(timeline: &Timeline, step: &Step) -> Result<(), &'static str> {
    let now = timeline.latest();
    let is_start = match &step.event {
        Event::ApplicationStarted { cluster, .. } => {
            let (executors, cores) = (ClusterConfig::MAX_EXECUTORS, ClusterConfig::MAX_CORES);
            require(
                cluster.executors <= executors && cluster.cores <= cores,
                "too large a cluster",
            )?;
            true
        }
        Event::Logged(LogEvent::Opened(log)) => {
            let ClusterConfig { executors, cores, .. } = log.cluster;
            require(executors <= 1_000_000 && cores <= 1024, "too large a cluster")?;
            true
        }
        _ => false,
    };
    require(is_start == timeline.steps().is_empty(), "a trace starts once, at its first step")?;
    require((now.time..=LATEST).contains(&step.time), "its time is out of order")?;
    require(is_sound(now, &step.event), "it does not fit the steps before it")
}

fn require(holds: bool, flaw: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(flaw) }
}

fn is_sound(now: &Snapshot, event: &Event) -> bool {
    let has_rdd = |rdd: &RddId| now.rdds.contains_key(rdd);
    let has_block = |block: &BlockId| has_rdd(&block.rdd);
    let has_executor = |executor: &ExecutorId| now.executors.contains_key(executor);
    let has_task = |task: &TaskId| now.tasks.contains_key(task);
    match event {
        Event::RddCreated(rdd) => {
            !has_rdd(&rdd.id)
                && rdd.fused_into.map_or(rdd.id, |_| rdd.id.wrapping_sub(FIRST_FUSED_ID))
                    <= HIGHEST_RDD_ID
                && Limit::Partitions.check(rdd.partitions.into()).is_ok()
                && rdd.dependencies.iter().all(|to| has_rdd(&to.parent))
        }
        Event::FilesSaved { listed_again, .. } => listed_again.iter().all(|(rdd, partitions)| {
            has_rdd(rdd) && Limit::Partitions.check((*partitions).into()).is_ok()
        }),
        Event::LineageTruncated { rdd, checkpoint, .. } => {
            rdd != checkpoint && has_rdd(rdd) && has_rdd(checkpoint)
        }
        Event::Query(QueryEvent::ReadsChosen { rdd, reads }) => {
            let is_small = |count: u32| Limit::Partitions.check(count.into()).is_ok();
            has_rdd(rdd)
                && is_small(reads.len() as u32)
                && reads.iter().all(|read| is_small(read.maps.end) && is_small(read.buckets.end))
        }
        Event::JobStarted(job) => {
            let mut stages = job.stages.iter();
            !now.jobs.contains_key(&job.id) && stages.all(|stage| is_sound_stage(now, stage))
        }
        Event::StageSkipped { stage, .. }
        | Event::StageSubmitted { stage, .. }
        | Event::StagesRolledBack { stage, .. }
        | Event::StageCompleted { stage, .. } => now.stages.contains_key(stage),
        Event::TaskStarted(task) => {
            let mut attempts = now.stages.get(&task.stage).into_iter().flat_map(|it| &it.attempts);
            attempts.any(|attempt| attempt.number == task.stage_attempt)
                && !has_task(&task.id)
                && has_executor(&task.executor)
                && task.pipeline.iter().all(|used| has_block(&used.block))
        }
        Event::TaskFetched { task, .. }
        | Event::TaskEnded { task, .. }
        | Event::TaskResubmitted { task }
        | Event::TaskSpeculatable { task, .. }
        | Event::TaskSabotaged { task } => has_task(task),
        Event::ExecutorLost(loss) => {
            has_executor(&loss.executor) && loss.running_tasks.iter().all(has_task)
        }
        Event::ExecutorSilent { executor } | Event::DataForgotten { executor, .. } => {
            has_executor(executor)
        }
        Event::ExecutorAdded { executor, replaces, .. } => {
            !has_executor(executor) && has_executor(replaces)
        }
        _ => true,
    }
}

fn is_sound_stage(now: &Snapshot, stage: &StageInfo) -> bool {
    let is_read = |link: ShuffleLink| {
        let reader = now.rdds.get(&link.child);
        reader.is_some_and(|rdd| (link.dependency as usize) < rdd.info.dependencies.len())
    };
    !stage.rdds.is_empty()
        && stage.rdds.iter().all(|rdd| now.rdds.contains_key(rdd))
        && stage.shuffle.is_none_or(is_read)
}

//! When each job, stage attempt and task began and ended, and how much data each task moved.
//!
//! It is made once for a run. Every entry knows its steps, so a view can leave out the future.

use std::collections::BTreeMap;

use crate::trace::snapshot::{Snapshot, Timeline};
use crate::trace::*;

#[derive(Default, PartialEq)]
pub struct Summary {
    pub jobs: BTreeMap<JobId, Span>,
    /// By stage and attempt.
    pub attempts: BTreeMap<(StageId, u32), Span>,
    pub tasks: BTreeMap<TaskId, TaskSummary>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Instant {
    pub step: usize,
    pub time: Millis,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span {
    pub start: Instant,
    pub end: Option<Instant>,
}

#[derive(Default, PartialEq)]
pub struct TaskSummary {
    pub span: Span,
    pub fetched: Option<Instant>,
    pub traffic: Traffic,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Traffic {
    /// From files and cached blocks, as Spark counts it.
    pub input: Volume,
    pub output: Volume,
    pub shuffle_read: Volume,
    pub shuffle_write: Volume,
}

/// The buckets that each map task wrote last, by the RDD and the dependency that read them.
type Outputs<'a> = BTreeMap<(RddId, u32), BTreeMap<PartitionIndex, &'a [Bucket]>>;

impl Summary {
    pub fn of(timeline: &Timeline) -> Self {
        let mut summary = Self::default();
        let (mut outputs, mut sizes) = (Outputs::new(), BTreeMap::new());
        for (index, step) in timeline.steps().iter().enumerate() {
            let now = Instant { step: index, time: step.time };
            summary.time(&step.event, now);
            let Event::TaskEnded { task, outcome: TaskOutcome::Success(result) } = &step.event
            else {
                continue;
            };
            let run = timeline.latest();
            let Some((state, task)) = run.tasks.get(task).zip(summary.tasks.get_mut(task)) else {
                continue;
            };
            task.traffic = Traffic::of(run, &state.info, result, &outputs, &sizes);
            sizes.extend(result.block_updates.iter().map(|update| (update.block, update.bytes)));
            if let Some(link) = run.stages.get(&state.info.stage).and_then(|it| it.info.shuffle) {
                let maps = outputs.entry((link.child, link.dependency)).or_default();
                maps.insert(state.info.partition, &result.buckets);
            }
        }
        summary
    }

    /// Of the given tasks, those that have ended by `step`.
    pub fn traffic<'a>(&self, tasks: impl Iterator<Item = &'a TaskId>, step: usize) -> Traffic {
        let mut total = Traffic::default();
        let tasks = tasks.filter_map(|task| self.tasks.get(task));
        for TaskSummary { traffic, .. } in tasks.filter(|task| task.span.end_by(step).is_some()) {
            add(&mut total.input, traffic.input);
            add(&mut total.output, traffic.output);
            add(&mut total.shuffle_read, traffic.shuffle_read);
            add(&mut total.shuffle_write, traffic.shuffle_write);
        }
        total
    }

    fn time(&mut self, event: &Event, now: Instant) -> Option<()> {
        let span = Span { start: now, end: None };
        match *event {
            Event::JobStarted(ref job) => _ = self.jobs.insert(job.id, span),
            Event::JobEnded { job, .. } => self.jobs.get_mut(&job)?.end = Some(now),
            Event::StageSubmitted { stage, attempt, .. } => {
                self.attempts.insert((stage, attempt), span);
            }
            Event::StageCompleted { stage, attempt, .. } => {
                self.attempts.get_mut(&(stage, attempt))?.end = Some(now);
            }
            Event::TaskStarted(ref task) => {
                self.tasks.insert(task.id, TaskSummary { span, ..TaskSummary::default() });
            }
            Event::TaskFetched { task, .. } => self.tasks.get_mut(&task)?.fetched = Some(now),
            Event::TaskEnded { task, .. } => self.tasks.get_mut(&task)?.span.end = Some(now),
            _ => {}
        }
        Some(())
    }
}

impl Span {
    pub fn end_by(&self, step: usize) -> Option<Instant> {
        self.end.filter(|end| end.step <= step)
    }

    /// When it ended or, if it still goes on, the time now.
    pub fn until(&self, now: &Snapshot) -> Millis {
        self.end_by(now.step).map_or(now.time, |end| end.time).max(self.start.time)
    }
}

impl Traffic {
    fn of(
        run: &Snapshot,
        task: &TaskInfo,
        result: &TaskResult,
        outputs: &Outputs,
        cached_bytes: &BTreeMap<BlockId, u64>,
    ) -> Self {
        if let Some(TaskMetrics { input, output, shuffle_read, shuffle_write, .. }) = result.metrics
        {
            return Self { input, output, shuffle_read, shuffle_write };
        }
        let mut traffic = Self::default();
        result.buckets.iter().for_each(|bucket| add(&mut traffic.shuffle_write, volume(bucket)));
        for (block, Records { count: records, .. }) in &result.partitions {
            let used = task.pipeline.iter().find(|used| used.block == *block);
            if used.is_some_and(|used| used.cached_on.is_some()) {
                let bytes = cached_bytes.get(block).copied().unwrap_or(0);
                add(&mut traffic.input, Volume { records: *records, bytes });
                continue;
            }
            if run.rdds.get(&block.rdd).is_some_and(|rdd| rdd.info.compute == "read") {
                traffic.input.records += records;
            }
            let shuffles = outputs.range((block.rdd, 0)..=(block.rdd, u32::MAX));
            let maps = shuffles.flat_map(|(_, maps)| maps.values());
            let buckets = maps.filter_map(|buckets| buckets.get(block.partition as usize));
            buckets.for_each(|bucket| add(&mut traffic.shuffle_read, volume(bucket)));
        }
        traffic
    }
}

fn volume(bucket: &Bucket) -> Volume {
    Volume { records: bucket.records.count, bytes: bucket.bytes }
}

fn add(total: &mut Volume, more: Volume) {
    total.records = total.records.saturating_add(more.records);
    total.bytes = total.bytes.saturating_add(more.bytes);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::graph::tests::run_of;

    #[test]
    fn what_is_written_to_a_shuffle_is_read_and_a_cache_hit_is_input() {
        let run = run_of(
            "val sums = sc.parallelize(1 to 40, 4).map(n => (n % 2, n)).reduceByKey(_ + _).cache()
             sums.count(); sums.count()",
        );
        let summary = Summary::of(&run);
        let total = summary.traffic(summary.tasks.keys(), usize::MAX);
        assert_eq!((total.shuffle_write.records, total.input.records), (8, 2));
        assert_eq!(total.shuffle_read, total.shuffle_write);
        let first_job = summary.traffic(summary.tasks.keys(), summary.jobs[&1].start.step);
        assert_eq!(first_job.input, Volume::default());
    }
}

//! What a run's streams have done so far: their batches, their RDDs, and their connections.

use std::collections::{BTreeMap, BTreeSet};

use crate::trace::*;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Streams {
    pub streams: BTreeMap<DStreamId, Stream>,
    pub batches: Vec<Batch>,
    pub cells: BTreeMap<(DStreamId, BatchTime), Cell>,
    pub calls: Vec<Call>,
    pub uses: Vec<Use>,
    /// The connections that each process holds open. None is the driver.
    pub open: BTreeMap<Option<ExecutorId>, u32>,
    /// The connections that pools closed, or that died with their executor.
    pub endings: Vec<Ending>,
    /// A bare `awaitTermination()` has returned after so many batches.
    pub paused_after: Option<u32>,
    /// The latest start's zero time and interval.
    clock: (BatchTime, Millis),
    dead: BTreeSet<ExecutorId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stream {
    pub info: DStreamInfo,
    /// None if no output operation needs it.
    pub plan: Option<DStreamPlan>,
    pub executor_lines: BTreeSet<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    pub time: BatchTime,
    /// The first of each context is 1.
    pub number: u64,
    pub interval: Millis,
    pub submitted_at: usize,
    pub has_jobs: bool,
    pub completion: Option<Completion>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Completion {
    pub step: usize,
    pub scheduling_delay: Millis,
    pub processing_time: Millis,
}

/// One stream's RDD for one time.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub rdd: RddId,
    pub made_at: usize,
    pub forgotten: bool,
}

/// A streaming job: one call of an output operation's function.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub output: DStreamId,
    pub time: BatchTime,
    pub started_at: usize,
    start_time: Millis,
    pub jobs: Vec<JobId>,
    pub duration: Option<Millis>,
    pub failure: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Use {
    /// The index of the call during which it happened.
    pub call: Option<usize>,
    pub used: ConnectionUse,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    pub executor: Option<ExecutorId>,
    pub batch: Option<BatchTime>,
    pub count: u32,
    pub lost: bool,
}

/// Where a program opens its connections, as far as their numbers show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    OnDriver,
    PerRecord,
    PerPartition,
    Pooled,
}

impl Streams {
    /// Whether the event is one that `apply` takes notice of.
    pub(super) fn follow(&self, event: &Event) -> bool {
        match event {
            Event::JobStarted(_) => self.calls.last().is_some_and(|call| call.duration.is_none()),
            Event::Streaming(_) | Event::ExecutorLost(_) => true,
            _ => false,
        }
    }

    pub(super) fn apply(&mut self, index: usize, step: &Step) {
        match (&step.event, self.calls.last_mut()) {
            (Event::Streaming(event), _) => self.fold(event, index, step.time),
            (Event::JobStarted(job), Some(call)) => call.jobs.push(job.id),
            (Event::ExecutorLost(loss), _) => {
                self.dead.insert(loss.executor);
                self.end_connections(Some(loss.executor), u32::MAX, true);
            }
            _ => {}
        }
    }

    fn fold(&mut self, event: &StreamEvent, step: usize, now: Millis) {
        match event {
            StreamEvent::Declared(info) => {
                let (plan, executor_lines) = Default::default();
                self.streams.insert(info.id, Stream { info: info.clone(), plan, executor_lines });
            }
            StreamEvent::Started { zero, interval, plans, .. } => {
                self.clock = (*zero, *interval);
                for plan in plans {
                    self.streams.entry(plan.stream).and_modify(|it| it.plan = Some(*plan));
                }
            }
            StreamEvent::BatchSubmitted { time, rdds, jobs } => {
                let (time, (zero, interval)) = (*time, self.clock);
                self.batches.push(Batch {
                    time,
                    number: time.saturating_sub(zero) / interval.max(1),
                    interval,
                    submitted_at: step,
                    has_jobs: *jobs > 0,
                    completion: None,
                });
                let cell = |rdd| Cell { rdd, made_at: step, forgotten: false };
                self.cells.extend(rdds.iter().map(|it| ((it.stream, it.time), cell(it.rdd))));
            }
            StreamEvent::OutputStarted(job) => self.calls.push(Call {
                output: job.stream,
                time: job.time,
                started_at: step,
                start_time: now,
                jobs: Vec::new(),
                duration: None,
                failure: None,
            }),
            StreamEvent::OutputEnded { stream, failure, executor_lines } => {
                self.streams
                    .entry(*stream)
                    .and_modify(|it| it.executor_lines.extend(executor_lines));
                if let Some(call) = self.calls.last_mut() {
                    call.duration = Some(now.saturating_sub(call.start_time));
                    call.failure = failure.clone();
                }
            }
            &StreamEvent::BatchCompleted {
                time,
                scheduling_delay,
                processing_time,
                ref forgotten,
            } => {
                if let Some(batch) = self.batches.iter_mut().rfind(|batch| batch.time == time) {
                    batch.completion = Some(Completion { step, scheduling_delay, processing_time });
                }
                for old in forgotten {
                    self.cells.entry((old.stream, old.time)).and_modify(|it| it.forgotten = true);
                }
            }
            StreamEvent::Paused { batches, .. } => self.paused_after = Some(*batches),
            StreamEvent::Stopped { .. } => {}
            StreamEvent::ConnectionsUsed(used) => {
                let last = self.calls.len().checked_sub(1);
                let call = last.filter(|&call| self.calls[call].duration.is_none());
                self.uses.push(Use { call, used: used.clone() });
                let open = self.open.entry(used.executor()).or_default();
                *open = (*open + used.opened).saturating_sub(used.closed);
                // A task that died with its executor is heard of only afterwards.
                if used.executor().is_some_and(|executor| self.dead.contains(&executor)) {
                    self.end_connections(used.executor(), u32::MAX, true);
                }
            }
            StreamEvent::ConnectionsExpired { executor, count } => {
                self.end_connections(*executor, *count, false);
            }
        }
    }

    fn end_connections(&mut self, executor: Option<ExecutorId>, count: u32, lost: bool) {
        let Some(open) = self.open.get_mut(&executor).filter(|open| **open > 0) else { return };
        let count = count.min(*open);
        *open -= count;
        let batch = self.current_batch().map(|batch| batch.time);
        self.endings.push(Ending { executor, batch, count, lost });
    }

    /// The batch that is running, or else the latest.
    pub fn current_batch(&self) -> Option<&Batch> {
        let running = self.calls.last().filter(|call| call.duration.is_none());
        running.and_then(|call| self.batch(call.time)).or(self.batches.last())
    }

    pub fn batch(&self, time: BatchTime) -> Option<&Batch> {
        self.batches.iter().rfind(|batch| batch.time == time)
    }

    /// In the order of their declaration.
    pub fn outputs(&self) -> impl Iterator<Item = &Stream> {
        self.streams.values().filter(|stream| stream.info.role == DStreamRole::Output)
    }

    /// What an output operation did with connections, or with None, the rest of the program.
    pub fn uses_of(&self, output: Option<DStreamId>) -> Vec<&ConnectionUse> {
        let is_its = |it: &&Use| it.call.map(|call| self.calls[call].output) == output;
        self.uses.iter().filter(is_its).map(|it| &it.used).collect()
    }
}

impl StreamEvent {
    pub(super) fn line(&self) -> Option<u32> {
        match self {
            StreamEvent::Declared(info) => Some(info.call_site.line),
            StreamEvent::Started { line, .. }
            | StreamEvent::Paused { line, .. }
            | StreamEvent::Stopped { line, .. } => Some(*line),
            _ => None,
        }
    }
}

impl ConnectionUse {
    /// None on the driver.
    pub fn executor(&self) -> Option<ExecutorId> {
        self.task.map(|(_, executor)| executor)
    }
}

impl Pattern {
    /// None if the numbers cannot tell, as when every partition has a single record.
    pub fn of(uses: &[&ConnectionUse]) -> Option<Pattern> {
        let mut in_tasks = uses.iter().filter(|used| used.task.is_some());
        if in_tasks.clone().next().is_none() {
            (!uses.is_empty()).then_some(Pattern::OnDriver)
        } else if in_tasks.clone().any(|used| used.borrowed > 0 || used.opened == 0) {
            Some(Pattern::Pooled)
        } else if in_tasks.clone().any(|used| used.opened > 1) {
            Some(Pattern::PerRecord)
        } else {
            in_tasks.any(|used| used.writes != 1).then_some(Pattern::PerPartition)
        }
    }
}

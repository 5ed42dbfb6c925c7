//! What a run's streams have done so far: their batches, their RDDs, and their connections.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::{Fold, SharedList, SharedMap};
use crate::trace::*;

#[derive(Clone, Debug, Default)]
pub struct Streams {
    pub streams: BTreeMap<DStreamId, Rc<Stream>>,
    pub batches: SharedList<Batch>,
    pub calls: SharedList<Call>,
    pub uses: SharedList<Use>,
    /// The connections that each process holds open. None is the driver.
    pub open: BTreeMap<Option<ExecutorId>, u32>,
    /// The connections that pools closed, or that died with their executor.
    pub endings: SharedList<Ending>,
    /// A bare `awaitTermination()` has returned after so many batches.
    pub paused_after: Option<u32>,
    /// The latest start's zero time and interval.
    clock: (BatchTime, Millis),
    dead: BTreeSet<ExecutorId>,
}

#[derive(Clone, Debug)]
pub struct Stream {
    pub info: DStreamInfo,
    /// None if no output operation needs it.
    pub plan: Option<DStreamPlan>,
    pub executor_lines: BTreeSet<u32>,
    pub cells: SharedMap<BatchTime, Cell>,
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

impl Fold for Streams {
    fn apply(&mut self, index: usize, step: &Rc<Step>) {
        match &step.event {
            Event::Streaming(event) => _ = self.fold(event, index, step.time),
            Event::JobStarted(job) => {
                if let Some(call) = self.calls.last_mut().filter(|call| call.duration.is_none()) {
                    call.jobs.push(job.id);
                }
            }
            Event::ExecutorLost(loss) => {
                self.dead.insert(loss.executor);
                self.end_connections(Some(loss.executor), u32::MAX, true);
            }
            _ => {}
        }
    }
}

impl Streams {
    /// How many the program has added to the external store.
    pub fn rows(&self) -> u64 {
        self.uses.iter().map(|it| u64::from(it.used.writes - it.used.overwrites)).sum()
    }

    fn fold(&mut self, event: &StreamEvent, step: usize, now: Millis) -> Option<()> {
        match event {
            StreamEvent::Declared(info) => {
                let (plan, executor_lines, cells) = Default::default();
                let stream = Stream { info: info.clone(), plan, executor_lines, cells };
                self.streams.insert(info.id, Rc::new(stream));
            }
            StreamEvent::Started { zero, interval, plans, .. } => {
                self.clock = (*zero, *interval);
                for plan in plans {
                    self.stream_mut(plan.stream)?.plan = Some(*plan);
                }
            }
            StreamEvent::BatchSubmitted { time, rdds, jobs, .. } => {
                let (time, (zero, interval)) = (*time, self.clock);
                self.batches.push(Batch {
                    time,
                    number: time.saturating_sub(zero) / interval.max(1),
                    interval,
                    submitted_at: step,
                    has_jobs: *jobs > 0,
                    completion: None,
                });
                for made in rdds {
                    let cell = Cell { rdd: made.rdd, made_at: step, forgotten: false };
                    self.stream_mut(made.stream)?.cells.insert(made.time, cell);
                }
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
                self.stream_mut(*stream)?.executor_lines.extend(executor_lines);
                let call = self.calls.last_mut()?;
                call.duration = Some(now.saturating_sub(call.start_time));
                call.failure = failure.clone();
            }
            &StreamEvent::BatchCompleted {
                time,
                scheduling_delay,
                processing_time,
                ref forgotten,
            } => {
                let batch = self.batches.rfind_mut(|batch| batch.time == time)?;
                batch.completion = Some(Completion { step, scheduling_delay, processing_time });
                for old in forgotten {
                    if let Some(cell) = self.stream_mut(old.stream)?.cells.get_mut(&old.time) {
                        cell.forgotten = true;
                    }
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
        Some(())
    }

    fn stream_mut(&mut self, stream: DStreamId) -> Option<&mut Stream> {
        self.streams.get_mut(&stream).map(Rc::make_mut)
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

    pub fn cell(&self, stream: DStreamId, time: BatchTime) -> Option<&Cell> {
        self.streams.get(&stream)?.cells.get(&time)
    }

    /// In the order of their declaration.
    pub fn all(&self) -> impl Iterator<Item = &Stream> {
        self.streams.values().map(Rc::as_ref)
    }

    pub fn outputs(&self) -> impl Iterator<Item = &Stream> {
        self.all().filter(|stream| stream.info.role == DStreamRole::Output)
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

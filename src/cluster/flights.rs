//! Tasks in flight: their modelled times, and sending them to executors.
//!
//! A task first fetches, if it needs data from elsewhere, and then computes. It is really sent
//! only when its fetch is over, so a source that dies before then makes it fail, as in Spark.

use std::collections::{BTreeMap, BTreeSet};

use bytes::Bytes;

use super::post::Post;
use super::{Driver, Progress};
use crate::api::SparkContext;
use crate::executor::{
    Command, StageBinary, TaskDescription, TaskFailure, TaskIdentity, TaskReport, Work,
};
use crate::lang::bytecode::Program;
use crate::lang::value::Value;
use crate::lang::vm::{Interrupt, Native, Natives, Outcome};
use crate::rdd::{RddClass, RecordIterator};
use crate::scheduler::{JobFailure, TaskEnd, TaskPlan};
use crate::trace::*;

/// The model of time. `docs/model.md` explains it.
const FETCH_MILLIS: Millis = 20;
const NETWORK_BYTES_PER_MILLI: u64 = 100_000;
const TASK_MILLIS: Millis = 100;
const MILLIS_PER_RDD: Millis = 20;
const INPUT_BYTES_PER_MILLI: u64 = 10_000;

#[derive(Default)]
pub struct Flights {
    flights: BTreeMap<TaskId, Flight>,
    /// When each task's present phase ends.
    timetable: BTreeSet<(Millis, TaskId)>,
    pub binaries: BTreeMap<StageId, Bytes>,
    pub slowdowns: BTreeMap<ExecutorId, u32>,
    /// Hands a task's effects to the external store, if the program can write to that.
    store: Option<Native>,
}

struct Flight {
    task: TaskInfo,
    block: BlockId,
    phase: Phase,
    until: Millis,
    slowdown: u32,
}

enum Phase {
    Fetching(TaskPlan),
    Computing(Option<TaskReport>),
}

impl Flights {
    pub fn new(program: &Program, natives: &Natives) -> Flights {
        let writes = program.natives.iter().any(|key| key == "$Store.request/4");
        Flights { store: writes.then(|| natives.resolve("$Store.deliver/3")), ..Flights::default() }
    }

    pub fn next_time(&self) -> Option<Millis> {
        self.timetable.first().map(|(time, _)| *time)
    }

    /// The report of a task that has been given up is dropped.
    pub fn receive(&mut self, report: TaskReport) {
        if let Some(flight) = self.flights.get_mut(&report.task) {
            flight.phase = Phase::Computing(Some(report));
        }
    }

    /// Makes a computing task end `now`. False if it is still fetching.
    pub fn hurry(&mut self, task: TaskId, now: Millis, post: &mut Post) -> bool {
        let Some(Flight { phase: Phase::Computing(report), task: info, until, slowdown, .. }) =
            self.flights.get_mut(&task)
        else {
            return false;
        };
        if report.is_none() {
            post.await_report(info.executor, task);
        }
        self.timetable.remove(&(*until, task));
        self.timetable.insert((now, task));
        (*until, *slowdown) = (now, 0);
        true
    }

    fn add(&mut self, flight: Flight) {
        self.timetable.insert((flight.until, flight.task.id));
        self.flights.insert(flight.task.id, flight);
    }
}

impl Driver {
    /// Takes the copy of the stage's closures that all its tasks will get.
    #[inline(never)]
    pub(super) fn serialize_stage(&mut self, id: StageId) {
        let SparkContext { lineage, scheduler, action, next_broadcast, .. } = self.context();
        let Some((stage, action)) = scheduler.stage(id).zip(action.as_ref()) else { return };
        // Spark broadcasts a stage's code, which takes an id.
        *next_broadcast += 1;
        let shuffle = stage.shuffle.and_then(|link| {
            lineage[link.child].dependencies[link.dependency as usize].shuffle().cloned()
        });
        let binary = StageBinary {
            rdds: stage.rdds.iter().map(|&rdd| lineage[rdd].clone()).collect(),
            work: match shuffle {
                Some(shuffle) => Work::WriteShuffle(Box::new(shuffle)),
                None => Work::Result(action.function.clone()),
            },
            reset_accumulator: action.reset_accumulator.clone(),
        };
        match binary.serialize(&mut self.vm) {
            Ok(bytes) => drop(self.flights.binaries.insert(id, bytes)),
            Err(interrupt) => self.abort("Task not serializable", interrupt),
        }
    }

    pub(super) fn take_off(&mut self, task: &TaskInfo) {
        let Some(block) = task.pipeline.last().map(|used| used.block) else { return };
        let slowdown = self.flights.slowdowns.get(&task.executor).copied().unwrap_or(1);
        let SparkContext { lineage, scheduler, now, .. } = self.context();
        let plan = TaskPlan::new(lineage, &scheduler.cluster, block, task.executor);
        let phase = Phase::Computing(None);
        let flight = Flight { task: task.clone(), block, phase, until: *now, slowdown };
        if !plan.fetches(task.executor) {
            return self.dispatch(flight, plan);
        }
        let remote = plan.sources.values().filter(|source| source.executor != task.executor);
        let bytes: u64 = remote.map(|source| source.bytes).sum();
        let until = flight.until + FETCH_MILLIS + bytes / NETWORK_BYTES_PER_MILLI;
        self.flights.add(Flight { phase: Phase::Fetching(plan), until, ..flight });
    }

    /// Ends the flight of a task that the scheduler has given up. What it wrote stays written.
    pub(super) fn abandon(&mut self, task: TaskId) {
        let Some(flight) = self.flights.flights.remove(&task) else { return };
        self.flights.timetable.remove(&(flight.until, task));
        self.post.send(flight.task.executor, Command::RemoveOutputOf(task));
        if let Phase::Computing(Some(report)) = flight.phase {
            self.deliver_effects(&flight.task, report.effects);
        }
    }

    /// If tasks can write to the external store, the driver hears what each has written before
    /// it does anything that could end one. Else the speed of a worker would decide what stays.
    pub(super) fn must_hear_effects(&self) -> bool {
        let is_silent = |flight: &Flight| matches!(flight.phase, Phase::Computing(None));
        self.flights.store.is_some() && self.flights.flights.values().any(is_silent)
    }

    fn deliver_effects(&mut self, task: &TaskInfo, effects: Vec<u8>) {
        if let Some(store) = self.flights.store.filter(|_| !effects.is_empty()) {
            let delivered =
                RecordIterator::decode(effects.into()).collect(&mut self.vm).and_then(|effects| {
                    let [task, executor] = [task.id, task.executor].map(|id| Value::Int(id as i32));
                    store(&mut self.vm, &[task, executor, Value::array(effects)])
                });
            if let Err(interrupt) = delivered {
                self.abort("The external store refused a write", interrupt);
            }
        }
    }

    /// The database works on a task's request a part at a time, so the task can die half-way.
    /// Gives the time until the next part.
    fn serve_request(&mut self, task: &TaskInfo, report: &mut TaskReport) -> Option<Millis> {
        let request = std::mem::take(report.request.as_mut()?);
        let SparkContext { extensions, events, now, .. } = self.context();
        let service = extensions.iter_mut().find_map(|it| it.serve(task, &request, *now))?;
        events.extend(service.events);
        service.next.unwrap_or_else(|thrown| {
            report.outcome = Err(TaskFailure::Exception { thrown, serialized: None });
            None
        })
    }

    /// Moves the clock to the next end of a fetch or a task.
    pub(super) fn land_next(&mut self) -> Progress {
        let Some(&(time, id)) = self.flights.timetable.first() else { return Progress::Running };
        if self.must_hear_effects() {
            return Progress::NeedsReport;
        }
        let mut flight = self.flights.flights.remove(&id).expect("the timetable lists flights");
        if matches!(flight.phase, Phase::Computing(None)) {
            self.flights.flights.insert(id, flight);
            return Progress::NeedsReport;
        }
        self.flights.timetable.pop_first();
        // A driver that has stalled hears late.
        let time = time.max(self.context().now);
        // Only its report tells how long a task waited, so it may end later than planned.
        if let Phase::Computing(Some(report)) = &mut flight.phase {
            let overtime = std::mem::take(&mut report.waited) * u64::from(flight.slowdown);
            if overtime > 0 {
                self.flights.add(Flight { until: time + overtime, ..flight });
                return Progress::Running;
            }
            self.context().now = time;
            self.deliver_effects(&flight.task, std::mem::take(&mut report.effects));
            if let Some(wait) = self.serve_request(&flight.task, report) {
                self.flights.add(Flight { until: time + wait, ..flight });
                return Progress::Running;
            }
        }
        let SparkContext { lineage, scheduler, now, .. } = self.context();
        *now = time;
        match flight.phase {
            Phase::Computing(report) => match report.map(|report| report.outcome) {
                Some(Ok(output)) => scheduler.task_ended(id, TaskEnd::Finished(Box::new(output))),
                Some(Err(failure)) => scheduler.task_ended(id, TaskEnd::Failed(failure)),
                None => {}
            },
            Phase::Fetching(ref at_launch) => {
                // Plan again: a cached block that has been lost meanwhile is simply computed.
                let plan =
                    TaskPlan::new(lineage, &scheduler.cluster, flight.block, flight.task.executor);
                if let Some(failure) = plan.fetch_failure(at_launch) {
                    scheduler.task_ended(id, failure);
                } else {
                    let sources = plan.sources.values().copied().collect();
                    self.dispatch(flight, plan);
                    self.record(Event::TaskFetched { task: id, sources });
                }
            }
        }
        Progress::Running
    }

    fn dispatch(&mut self, flight: Flight, plan: TaskPlan) {
        let task = &flight.task;
        let inputs = match self.inputs(&plan) {
            Ok(inputs) => inputs,
            Err(interrupt) => {
                return self.abort(&format!("Failed to serialize task {}", task.id), interrupt);
            }
        };
        let context = SparkContext::of_driver(&mut self.vm);
        plan.touch_blocks(&mut context.scheduler.cluster);

        let fetched: u64 = plan.sources.values().map(|source| source.bytes).sum();
        let bytes = fetched + inputs.iter().map(|(_, bytes)| bytes.len() as u64).sum::<u64>();
        let work = MILLIS_PER_RDD * plan.pipeline.len() as u64 + bytes / INPUT_BYTES_PER_MILLI;
        let until = context.now + (TASK_MILLIS + work) * u64::from(flight.slowdown);

        let remote = plan.pieces.into_iter().filter(|(holder, _)| *holder != task.executor);
        let description = TaskDescription {
            identity: TaskIdentity {
                task: task.id,
                stage: task.stage,
                stage_attempt: task.stage_attempt,
                rdd: flight.block.rdd,
                partition: task.partition,
                attempt: task.attempt,
            },
            time: context.now,
            binary: self.flights.binaries.get(&task.stage).cloned().unwrap_or_default(),
            inputs,
            cached: plan.cached,
            shuffles: plan.shuffles,
            parcels: remote.map(|(from, it)| self.post.ship(from, task.executor, it)).collect(),
        };
        self.post.share_broadcasts(task.executor, &context.broadcasts);
        self.post.send(task.executor, Command::Run(Box::new(description)));
        self.flights.add(Flight { phase: Phase::Computing(None), until, ..flight });
    }

    /// The data of the source partitions that the task computes.
    fn inputs(&mut self, plan: &TaskPlan) -> Outcome<Vec<(BlockId, Bytes)>> {
        let mut inputs = Vec::new();
        for used in plan.pipeline.iter().filter(|used| used.cached_on.is_none()) {
            let rdd = &self.context().lineage[used.block.rdd];
            if rdd.dependencies.is_empty() {
                let input = rdd.class.clone().input(&mut self.vm, used.block.partition)?;
                inputs.extend(input.map(|bytes| (used.block, bytes)));
            }
        }
        Ok(inputs)
    }

    fn abort(&mut self, what: &str, interrupt: Interrupt) {
        let failure = match interrupt {
            Interrupt::Throw(exception) => {
                let reason = format!("{what}: {}", self.vm.describe_exception(&exception));
                JobFailure::Aborted { reason, cause: None }
            }
            other => JobFailure::Fault(self.vm.diagnose(other)),
        };
        self.context().scheduler.abort_job(failure);
    }
}

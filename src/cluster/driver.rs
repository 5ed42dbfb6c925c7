//! The driver's loop. It runs the program, steps the scheduler, keeps the clock and lets faults
//! strike, always in the same order, so that a run gives the same trace however quick its workers are.
//!
//! The program and the scheduler never meet. The program leaves requests in its `SparkContext`, the
//! scheduler returns decisions, and the driver goes between them.
//!
//! A task's modelled duration is fixed when it is launched. Executors really work side by side,
//! and the driver takes their reports in the order of those modelled ends.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use bytes::Bytes;

use super::backend::{Instruction, SchedulerBackend};
use super::chaos::Chaos;
use super::timetable::Timetable;
use crate::api::{self, Hint, JobCode, ListenerBus, Request, SparkContext};
use crate::executor::Report;
use crate::lang::bytecode::{FunctionId, Program};
use crate::lang::value::Value;
use crate::lang::vm::{Status, Vm};
use crate::libraries;
use crate::rdd::{FileSystem, Files};
use crate::scheduler::{Decision, JobRequest, Scheduler};
use crate::trace::Diagnostic;
use crate::trace::*;

const MAX_STEPS: u32 = 500_000;

pub struct Driver {
    pub(super) vm: Vm,
    pub(super) scheduler: Scheduler,
    pub(super) backend: SchedulerBackend,
    pub(super) timetable: Timetable,
    plan: VecDeque<PlannedFault>,
    pub(super) due_faults: VecDeque<Fault>,
    chaos: Option<Chaos>,
    pub(super) state: State,
    /// The application is dead, and its job is being wound up.
    pub(super) has_crashed: bool,
    /// The parts of the program that have not started, each with the event that opens it.
    entries: VecDeque<(FunctionId, Event)>,
    pub(super) job: Option<Job>,
    instructions: Vec<Instruction>,
    steps: Vec<Step>,
    step_count: u32,
    /// The task to record. The run is over once it has ended.
    pub(super) look_inside: Option<TaskId>,
    inside: Option<Box<Inside>>,
    has_looked: bool,
}

/// The driver's side of the job that the program waits for.
pub(super) struct Job {
    pub code: JobCode,
    /// The serialized code of each stage that has been submitted.
    pub binaries: BTreeMap<StageId, Bytes>,
    /// What the trace is to say of the one that has just been made.
    pub latest_binary: Option<Box<TaskBinary>>,
    /// That of its action.
    line: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    /// Before or after a part of the program.
    Idle,
    Running,
    AtAction,
    /// At an action, with no executor to run it.
    Starved,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    Running,
    /// Nothing more can happen until an executor reports.
    NeedsReport,
    Finished,
}

impl Driver {
    pub fn new(spec: RunSpec, files: Box<dyn FileSystem>) -> Driver {
        let program = Rc::new(libraries::compile_run(&spec, &*files));
        Driver::compiled(spec, program, files)
    }

    /// `program` is what `spec` compiles to.
    pub fn compiled(spec: RunSpec, program: Rc<Program>, files: Box<dyn FileSystem>) -> Driver {
        let mut context = SparkContext::new(spec.name, spec.cluster, files);
        context.listener_bus = ListenerBus::for_program(&program, &context.file);
        context.sources = program.sources.clone();
        context.stream_input = spec.stream;
        context.extensions = libraries::extensions();
        api::settings::submit(&mut context, spec.conf);
        // The shell's answers show what has been defined.
        if program.runs_nothing && !spec.echo {
            context.hint(crate::trace::Hint::NothingToRun, 1);
        }
        let (cluster, sources) = (context.config.clone(), context.sources.clone());
        let mut openings = vec![Event::ApplicationStarted { cluster, sources }];
        let mut line = spec.source.lines().count() as u32 + 1;
        for text in &spec.console {
            openings.push(Event::ConsoleInput { text: text.clone(), line });
            line += text.lines().count().max(1) as u32;
        }
        let mut plan = spec.faults;
        plan.sort_by_key(|planned| planned.step);
        let scheduler = Scheduler::new(context.config.clone());
        let mut backend = SchedulerBackend::new(&program);
        scheduler.cluster().executors.processes().for_each(|process| backend.start(process));
        Driver {
            entries: program.entries.iter().copied().zip(openings).collect(),
            vm: Vm::new(program, &libraries::natives(), Box::new(context)),
            scheduler,
            backend,
            timetable: Timetable::default(),
            plan: plan.into(),
            due_faults: VecDeque::new(),
            chaos: None,
            state: State::Idle,
            has_crashed: false,
            job: None,
            instructions: Vec::new(),
            steps: Vec::new(),
            step_count: 0,
            look_inside: spec.look_inside,
            inside: None,
            has_looked: false,
        }
    }

    /// Adds survivable faults, drawn from `seed` as the run goes.
    pub fn with_chaos(self, seed: Option<u64>) -> Driver {
        Driver { chaos: seed.map(Chaos::new), ..self }
    }

    /// `read` gives the lines of the program's first socket, if it has one.
    pub fn with_socket(mut self, read: fn() -> Vec<TypedLine>) -> Driver {
        self.context().read_socket = Some(read);
        self
    }

    /// `alarm` is called again and again while the program is in a long loop. It must only look.
    pub fn with_alarm(mut self, alarm: fn(&mut Vm)) -> Driver {
        self.vm.set_alarm(0, alarm);
        self
    }

    /// Works for a short while. Afterwards there may be steps and instructions to take.
    pub fn advance(&mut self) -> Progress {
        const TURNS: usize = 256;
        let mut progress = Progress::Running;
        for _ in 0..TURNS {
            let was_running = self.is_about_to_run();
            progress = self.turn();
            // The program may be in an endless loop, and what it did before must be seen.
            if progress != Progress::Running || was_running || self.is_about_to_run() {
                break;
            }
        }
        self.instructions.extend(
            self.backend.take_instructions(|process| self.timetable.expects_report(process)),
        );
        match progress {
            Progress::Finished if self.backend.has_dying() => Progress::NeedsReport,
            progress => progress,
        }
    }

    pub fn receive(&mut self, report: Report) {
        match report {
            Report::TaskEnded(report) => self.timetable.receive(report),
            Report::Heartbeat { task, side_effects } => {
                self.timetable.receive_heartbeat(task, side_effects);
            }
            Report::Looping { .. } => {}
            Report::Received(transfer) => self.backend.delivered(transfer),
            Report::Inside(inside) => self.inside = Some(inside),
        }
    }

    pub fn take_instructions(&mut self) -> Vec<Instruction> {
        std::mem::take(&mut self.instructions)
    }

    pub fn take_steps(&mut self) -> Vec<Step> {
        std::mem::take(&mut self.steps)
    }

    /// For `RunSpec::look_inside`. None if that task never began to compute.
    pub fn take_inside(&mut self) -> Option<Box<Inside>> {
        self.inside.take()
    }

    pub fn files(&mut self) -> &Files {
        &self.context().files
    }

    pub(super) fn context(&mut self) -> &mut SparkContext {
        SparkContext::of_driver(&mut self.vm)
    }

    pub(super) fn job(&mut self) -> &mut Job {
        self.job.as_mut().expect("the program waits at an action")
    }

    /// The program will not come back to the action that it has just reached.
    pub(super) fn drop_requested_job(&mut self) {
        self.context().requests.retain(|request| !matches!(request, Request::RunJob(..)));
    }

    /// Does one thing, which adds at most one step.
    fn turn(&mut self) -> Progress {
        if self.step_count >= MAX_STEPS {
            let error =
                Diagnostic::limit(format!("A run can take at most {MAX_STEPS} steps"), None);
            if self.step_count == MAX_STEPS {
                self.record(Event::ApplicationEnded { error: Some(error) });
            }
            return Progress::Finished;
        }
        if self.timetable.has_killed() {
            return self.hear_out_killed_task();
        }
        if self.has_looked {
            return Progress::Finished;
        }
        if let Some(decision) = self.next_fault().or_else(|| self.next_program_event()) {
            self.take_step(decision);
        } else if let Some(request) = self.context().requests.pop_front() {
            match request {
                Request::RunJob(request, code) => self.submit_job(request, code),
                Request::Fault(fault) => self.due_faults.push_back(fault),
            }
        } else {
            match self.state {
                State::Idle => return self.start_entry(),
                State::Running => self.run_program(),
                State::AtAction | State::Starved => return self.run_job(),
            }
        }
        Progress::Running
    }

    fn is_about_to_run(&mut self) -> bool {
        let SparkContext { events, requests, .. } = SparkContext::of_driver(&mut self.vm);
        self.state == State::Running && events.is_empty() && requests.is_empty()
    }

    fn next_fault(&mut self) -> Option<Decision> {
        while let Some(due) = self.plan.pop_front_if(|planned| planned.step < self.step_count) {
            self.due_faults.push_back(due.fault);
        }
        while let Some(fault) = self.due_faults.pop_front() {
            if let Some(decision) = self.inject(fault) {
                return Some(decision);
            }
        }
        let now = self.context().now;
        self.scheduler.expire_dead_hosts(now)
    }

    /// The program runs ahead of the trace, so its `unpersist` reaches the scheduler only here:
    /// a fault at an earlier step must still find the blocks.
    fn next_program_event(&mut self) -> Option<Decision> {
        Some(match self.context().events.pop_front()? {
            Event::RddUnpersisted { rdd, line } => self.scheduler.unpersist(rdd, line),
            Event::RddCreated(mut rdd) => {
                rdd.call = self.context().calls.take(rdd.id);
                Decision::new(Event::RddCreated(rdd))
            }
            event => Decision::new(event),
        })
    }

    fn start_entry(&mut self) -> Progress {
        let Some((function, opening)) = self.entries.pop_front() else { return Progress::Finished };
        self.vm.start(function);
        self.context().submissions.clear();
        self.state = State::Running;
        self.take_step(Decision::new(opening));
        Progress::Running
    }

    #[inline(never)]
    fn run_program(&mut self) {
        self.context().cluster = Some(Rc::clone(self.scheduler.cluster()));
        let status = match std::mem::take(&mut self.has_crashed) {
            true => self.bury_application(),
            false => self.vm.run(),
        };
        match status {
            Status::Paused => {}
            Status::Suspended => self.vm.resume(Value::Unit),
            Status::Finished => self.end_entry(None),
            Status::Failed(interrupt) => {
                let error = self.vm.diagnose(interrupt);
                let error = api::advise(error, &self.context().files);
                self.end_entry(Some(error));
            }
        }
        self.context().cluster = None;
    }

    fn end_entry(&mut self, error: Option<Diagnostic>) {
        self.drop_requested_job();
        let context = self.context();
        let error = error.filter(|_| context.exit_status.take() != Some(0));
        let hints: Vec<_> =
            context.extensions.iter_mut().flat_map(|it| it.program_ended()).collect();
        if error.is_none() {
            hints.into_iter().for_each(|(hint, line)| context.hint(hint, line));
        }
        for (note, line) in context.files.take_notes() {
            context.hint(note, line);
        }
        if let Some(note) = context.files.settle_removals(error.is_none()) {
            context.hint(note, error.as_ref().and_then(|it| it.position).map_or(1, |it| it.line));
        }
        context.events.push_back(Event::ApplicationEnded { error });
        self.state = State::Idle;
    }

    fn submit_job(&mut self, request: JobRequest, code: JobCode) {
        self.job = Some(Job {
            code,
            binaries: BTreeMap::new(),
            latest_binary: None,
            line: request.call_site.line,
        });
        self.state = State::AtAction;
        let config = self.context().config.clone();
        let memory = self.context().executor_settings.memory;
        for command in self.scheduler.configure(config, memory) {
            self.carry_out(command);
        }
        let context = SparkContext::of_driver(&mut self.vm);
        self.scheduler.submit_job(&context.lineage, request);
    }

    fn run_job(&mut self) -> Progress {
        let context = SparkContext::of_driver(&mut self.vm);
        if let Some(decision) = self.scheduler.step(&context.lineage, context.now) {
            self.state = State::AtAction;
            self.take_step(decision);
            return Progress::Running;
        }
        match (self.timetable.first().map(|task| task.until), self.scheduler.next_wake()) {
            (Some(time), wake) if wake.is_none_or(|wake| time <= wake) => {
                return self.end_next_phase();
            }
            (_, Some(wake)) => context.now = wake.max(context.now),
            _ if self.state == State::AtAction => {
                self.state = State::Starved;
                let job = self.scheduler.active_job().expect("the program waits for a job");
                self.take_step(Decision::new(Event::JobWaiting { job }));
            }
            // No step will ever come, so the next fault need not wait for its own.
            _ => match self.plan.pop_front() {
                Some(planned) => self.due_faults.push_back(planned.fault),
                None => return Progress::Finished,
            },
        }
        Progress::Running
    }

    pub(super) fn take_step(&mut self, Decision { mut event, commands }: Decision) {
        for command in commands {
            self.carry_out(command);
        }
        if let Event::StageSubmitted { binary, .. } = &mut event {
            *binary = self.job().latest_binary.take();
        }
        self.give_hint(&event);
        if let Some(chaos) = &mut self.chaos {
            self.due_faults.extend(chaos.react(&event, &self.scheduler));
        }
        self.record(event);
    }

    /// Points out what surprises learners about a job.
    fn give_hint(&mut self, event: &Event) {
        let Some(Job { line, .. }) = self.job else { return };
        let context = SparkContext::of_driver(&mut self.vm);
        match event {
            Event::StageSkipped { reason: SkipReason::OutputAvailable, stage, .. } => {
                // An empty batch has nothing to skip, and one call's own jobs surprise nobody.
                let rdd = &context.lineage[self.scheduler.rdd_of(*stage)];
                if rdd.partitions > 0 && rdd.call_site.line != line {
                    context.hint(Hint::SkippedWithoutCache, line);
                }
            }
            Event::TaskEnded { outcome: TaskOutcome::Success(result), .. }
                if !result.stdout.is_empty() =>
            {
                context.hint(Hint::TaskPrints, line);
            }
            _ => {}
        }
    }

    fn record(&mut self, event: Event) {
        let time = self.context().now;
        if let Event::TaskEnded { task, .. } = event {
            self.has_looked |= self.look_inside == Some(task);
        }
        let step = Step { time, event };
        self.context().post(&step);
        self.steps.push(step);
        self.step_count += 1;
    }
}

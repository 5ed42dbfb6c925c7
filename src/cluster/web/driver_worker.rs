//! The driver in its worker, with the workers of its executors.

use std::cell::RefCell;
use std::collections::BTreeMap;

use gloo::timers::callback::Timeout;
use js_sys::{Array, Date};
use wasm_bindgen::{JsValue, UnwrapThrowExt};
use web_sys::{MessageChannel, WorkerOptions};

use super::executor_worker::{Answer, Order};
use super::{files_with, loops};
use crate::browser::worker::{self, Buffer, Worker};
use crate::browser::{Ending, FilesOfRun, Loop, News, Update};
use crate::cluster::{Driver, Instruction, Progress};
use crate::executor::{ProcessId, Report};
use crate::libraries::Compilations;
use crate::trace::{ClusterConfig, RunSpec, Step};

/// Most runs end sooner, and reach the page in one piece.
const LEAST_UPDATE_MILLIS: f64 = 400.0;
const MOST_UPDATE_MILLIS: f64 = 2000.0;
/// A spare that takes longer to become idle is stuck in a task, and is replaced.
const RESET_MILLIS: u32 = 100;
const MOST_STEPS: usize = 100_000;
const MOST_TRACE_BYTES: u32 = 16_000_000;

#[derive(Default)]
struct Cluster {
    run: Option<Run>,
    compilations: Compilations,
    /// The processes of the run.
    active: BTreeMap<ProcessId, Worker>,
    /// Workers of the last run, kept because starting one is slow; true once it is idle.
    spare: BTreeMap<ProcessId, (Worker, bool)>,
}

struct Run {
    driver: Driver,
    unsent: Vec<Step>,
    steps_sent: usize,
    bytes_sent: u32,
    started: f64,
    next_update: f64,
    /// Keeps the run going, or the page informed, if executors keep the driver waiting.
    reminder: Option<Timeout>,
}

thread_local! {
    static CLUSTER: RefCell<Cluster> = RefCell::default();
}

pub fn serve() {
    // The usual executors get ready while the page does.
    for id in 0..ClusterConfig::default().executors {
        CLUSTER.with_borrow_mut(|cluster| cluster.spare.insert(id, (spawn(id), true)));
    }
    worker::serve(move |message| {
        let message = Array::from(&message);
        let (spec, own_files) = (Buffer::from(message.get(0)).read(), message.get(1));
        CLUSTER.with_borrow_mut(|cluster| cluster.start(spec, &own_files))
    });
}

impl Cluster {
    fn start(&mut self, spec: RunSpec, own_files: &JsValue) {
        let begin = || CLUSTER.with_borrow_mut(Cluster::advance);
        let files = files_with(own_files, &spec.project());
        let program = self.compilations.compile(&spec, &files);
        self.run = Some(Run {
            driver: Driver::compiled(spec, program, Box::new(files)).with_alarm(loops::on_alarm),
            unsent: Vec::new(),
            steps_sent: 0,
            bytes_sent: 0,
            started: Date::now(),
            next_update: Date::now() + LEAST_UPDATE_MILLIS,
            reminder: Some(Timeout::new(RESET_MILLIS, begin)),
        });
        self.begin_if_ready();
    }

    fn begin_if_ready(&mut self) {
        if self.active.is_empty() && self.spare.values().all(|(_, idle)| *idle) {
            self.advance();
        }
    }

    fn advance(&mut self) {
        while let Some(run) = &mut self.run {
            let progress = run.driver.advance();
            let steps = run.driver.take_steps();
            if !steps.is_empty() {
                loops::retract();
            }
            run.unsent.extend(steps);
            let update_due = Date::now() >= run.next_update;
            for instruction in run.driver.take_instructions() {
                self.obey(instruction);
            }
            match progress {
                Progress::Finished => self.finish(),
                _ if update_due => self.update(None),
                _ => {}
            }
            if let (Progress::NeedsReport, Some(run)) = (progress, &mut self.run) {
                let remind = || CLUSTER.with_borrow_mut(|cluster| cluster.update(None));
                let wait = (run.next_update - Date::now()).max(LEAST_UPDATE_MILLIS);
                run.reminder = Some(Timeout::new(wait as u32, remind));
                return;
            }
        }
    }

    fn obey(&mut self, instruction: Instruction) {
        match instruction {
            Instruction::Start(id) => self.activate(id),
            Instruction::Send(id, message) => {
                if let Some(worker) = self.active.get(&id) {
                    Order::Deliver(Buffer::of(&message)).send(worker);
                }
            }
            Instruction::Terminate(id) => drop(self.active.remove(&id)),
        }
    }

    #[inline(never)]
    fn activate(&mut self, id: ProcessId) {
        let spare = self.spare.remove(&id).filter(|(_, idle)| *idle);
        let worker = spare.map_or_else(|| spawn(id), |(worker, _)| worker);
        for (&peer, peer_worker) in &self.active {
            let channel = MessageChannel::new().unwrap_throw();
            Order::Connect(peer, channel.port1()).send(&worker);
            Order::Connect(id, channel.port2()).send(peer_worker);
        }
        self.active.insert(id, worker);
    }

    fn receive(&mut self, from: ProcessId, answer: Answer) {
        match (answer, self.spare.get_mut(&from), &mut self.run) {
            (Answer::Idle, Some((_, idle)), _) => {
                *idle = true;
                self.begin_if_ready();
            }
            (Answer::Report(Report::Looping { line }), None, Some(_)) => {
                loops::tell(Loop { line, in_task: true });
            }
            (Answer::Report(report), None, Some(run)) => {
                run.driver.receive(report);
                self.advance();
            }
            // It comes from a run that is over.
            _ => {}
        }
    }

    #[inline(never)]
    fn finish(&mut self) {
        // A run that never got to start its executors, for a syntax error say, keeps the spares.
        if !self.active.is_empty() {
            self.spare.clear();
        }
        for (id, worker) in std::mem::take(&mut self.active) {
            Order::Reset.send(&worker);
            self.spare.insert(id, (worker, false));
        }
        let Some(run) = &mut self.run else { return };
        if run.driver.look_inside.is_some() {
            let inside = run.driver.take_inside().map(Into::into);
            return self.update(Some(Ending::Looked(inside)));
        }
        let files = run.driver.files();
        let saved = files.saved().into_iter();
        let saved = saved.map(|(path, it)| (path.trim_start_matches('/').into(), it[..].into()));
        let read = files.accesses.get().read.iter().cloned().collect();
        self.update(Some(Ending::Finished(FilesOfRun { read, saved: saved.collect() }.into())));
    }

    /// Sends the page the steps that it does not have yet.
    #[inline(never)]
    fn update(&mut self, ending: Option<Ending>) {
        let Some(run) = &mut self.run else { return };
        let too_long = run.steps_sent > MOST_STEPS || run.bytes_sent > MOST_TRACE_BYTES;
        let ending = ending.or(too_long.then_some(Ending::TooLong));
        let (steps, is_last) = (std::mem::take(&mut run.unsent), ending.is_some());
        run.steps_sent += steps.len();
        let buffer = Buffer::of(&News::Update(Update { steps, ending }));
        run.bytes_sent += buffer.0.byte_length();
        // Drawing takes a core from the executors, so a run that goes on is drawn ever less often.
        let now = Date::now();
        run.next_update = now + (now - run.started).clamp(LEAST_UPDATE_MILLIS, MOST_UPDATE_MILLIS);
        buffer.post_to_parent();
        self.run.take_if(|_| is_last);
    }
}

fn spawn(id: ProcessId) -> Worker {
    let (name, options) = (format!("executor-{id}"), WorkerOptions::new());
    options.set_name(&name);
    let worker = web_sys::Worker::new_with_options("boot.js", &options).unwrap_throw();
    worker.post_message(&wasm_bindgen::module()).unwrap_throw();
    Worker::new(
        worker,
        &name,
        move |answer| {
            CLUSTER.with_borrow_mut(|cluster| cluster.receive(id, Buffer::from(answer).read()));
        },
        move |failure| {
            CLUSTER.with_borrow_mut(|cluster| {
                if cluster.spare.remove(&id).is_none() {
                    cluster.update(Some(Ending::Failed(failure)));
                }
            });
        },
    )
}

//! Runs that nobody vouches for: a student's program, or one under a fault that may make it loop.
//!
//! A thread cannot be stopped from outside, and its crash is the whole process's. So such runs are
//! made in a second `rddscope` process, which is ended when it takes too long. That process
//! takes one `RunSpec` after another on its standard input, and answers each with the trace.

pub mod inside;

use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::rc::Rc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};
use std::{env, thread};

use bytes::Bytes;
use serde::Serialize;

use crate::lesson::{Cutoff, Ran};
use crate::trace::{RunSpec, Step};

/// The exit statuses by which the process says why it has given up.
pub const OUT_OF_MEMORY: u8 = 3;
const TOO_LONG: u8 = 4;

/// The steps, and the saved files.
type Answer = (Vec<Step>, Vec<(String, Bytes)>);

#[derive(Clone, Copy)]
pub struct Terms {
    /// For one run.
    pub time: Duration,
    pub memory_mib: u32,
    /// Otherwise a program has only the samples and the files of its spec. It never writes to the disk.
    pub reads_disk: bool,
}

pub struct Sandbox {
    pub terms: Terms,
    process: Option<Process>,
    /// The run that is under way, and since when.
    current: Option<(RunSpec, Instant)>,
}

struct Process {
    child: Child,
    answers: Receiver<Vec<u8>>,
    has_answered: bool,
}

impl Sandbox {
    pub fn new(terms: Terms) -> Self {
        Self { terms, process: None, current: None }
    }

    pub fn run(&mut self, spec: &RunSpec) -> Result<Ran, String> {
        self.start(spec)?;
        loop {
            match self.poll()? {
                Some(ran) => return Ok(ran),
                None => wait_for_news(),
            }
        }
    }

    /// It fails only if no process can be started, which is not the program's fault.
    pub fn start(&mut self, spec: &RunSpec) -> Result<(), String> {
        let started = self.process.take().map_or_else(|| Process::start(self.terms), Ok);
        let process = started.map_err(|error| format!("cannot start a process: {error}"))?;
        if let Some(input) = &mut self.process.insert(process).child.stdin {
            // If it has died, `poll` finds that.
            _ = write_message(input, spec);
        }
        self.current = Some((spec.clone(), Instant::now()));
        Ok(())
    }

    /// The run that was started, once it is over.
    pub fn poll(&mut self) -> Result<Option<Ran>, String> {
        let (Some(process), Some((spec, since))) = (&mut self.process, &self.current) else {
            return Ok(None);
        };
        let cutoff = match process.answers.try_recv().map(|it| postcard::from_bytes::<Answer>(&it))
        {
            Ok(Ok((steps, saved))) => {
                process.has_answered = true;
                let timeline = Rc::new(steps.into_iter().collect());
                let saved = saved.into_iter().map(|(path, bytes)| (path, bytes[..].into()));
                self.current = None;
                return Ok(Some(Ran { timeline, saved: saved.collect(), cutoff: None }));
            }
            Ok(Err(_)) => Cutoff::Crash,
            Err(TryRecvError::Empty) if since.elapsed() < self.terms.time => return Ok(None),
            Err(TryRecvError::Empty) => Cutoff::Time,
            Err(TryRecvError::Disconnected) => process.cause_of_death(),
        };
        // What earlier runs have left behind must not count against this one.
        let second_try = (cutoff == Cutoff::Memory && process.has_answered).then(|| spec.clone());
        (self.process, self.current) = (None, None);
        match second_try {
            Some(spec) => self.start(&spec).map(|()| None),
            None => Ok(Some(Ran { cutoff: Some(cutoff), ..Ran::default() })),
        }
    }
}

/// Returns when a sandbox that this thread started has an answer, or might be out of time.
pub fn wait_for_news() {
    thread::park_timeout(Duration::from_millis(100));
}

impl Process {
    fn start(terms: Terms) -> io::Result<Self> {
        let mut command = Command::new(env::current_exe()?);
        command.args(["sandbox", "--memory", &terms.memory_mib.to_string()]);
        command.args(terms.reads_disk.then_some("--reads-disk"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let ((to_owner, answers), owner) = (channel(), thread::current());
        let mut process = Self { child: command.spawn()?, answers, has_answered: false };
        let mut output = BufReader::new(process.child.stdout.take().expect("it is piped"));
        thread::Builder::new().spawn(move || {
            while read_message(&mut output).is_ok_and(|answer| to_owner.send(answer).is_ok()) {
                owner.unpark();
            }
            drop(to_owner);
            owner.unpark();
        })?;
        Ok(process)
    }

    fn cause_of_death(&mut self) -> Cutoff {
        match self.child.wait().ok().and_then(|status| u8::try_from(status.code()?).ok()) {
            Some(OUT_OF_MEMORY) => Cutoff::Memory,
            Some(TOO_LONG) => Cutoff::TooLong,
            _ => Cutoff::Crash,
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// A message is its length, and then itself.
fn write_message(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let bytes = postcard::to_allocvec(message).expect("a message is plain data");
    output.write_all(&bytes.len().to_le_bytes())?;
    output.write_all(&bytes)?;
    output.flush()
}

fn read_message(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; size_of::<usize>()];
    input.read_exact(&mut length)?;
    let mut bytes = vec![0; usize::from_le_bytes(length)];
    input.read_exact(&mut bytes)?;
    Ok(bytes)
}

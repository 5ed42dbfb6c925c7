//! A run, as a lesson asks for it and as it comes back.

use super::spelling::shortened;
use super::*;
use crate::trace::snapshot::Timeline;
use crate::trace::{
    Diagnostic, ErrorKind, Event, RunSpec, Step, StreamInput, TypedLine, file_name,
};

/// How long a run may take before it is cut off, unless the user says otherwise.
pub const RUN_SECONDS: u32 = 10;

/// A run that is over, however it ended.
#[derive(Clone, Debug, Default)]
pub struct Ran {
    pub timeline: Rc<Timeline>,
    /// The files that the program saved, by their paths.
    pub saved: Rc<[(String, Rc<[u8]>)]>,
    pub cutoff: Option<Cutoff>,
}

/// Why a run was stopped from outside.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cutoff {
    Time,
    Memory,
    /// Its trace has grown too large to keep.
    TooLong,
    /// The engine itself has died.
    Crash,
}

/// A run to open, and the place in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub spec: RunSpec,
    /// Its trace, at least as far as its faults and `step`.
    pub steps: Rc<[Rc<Step>]>,
    /// None for the last.
    pub step: Option<usize>,
}

impl Replay {
    /// Keeps only the steps that a link needs.
    pub fn forget_later_steps(&mut self) {
        let strikes = self.spec.faults.iter().map(|planned| planned.step as usize + 1);
        let needed = strikes.chain(self.step).max().map_or(0, |last| last + 1);
        self.steps = self.steps.iter().take(needed).cloned().collect();
    }
}

impl Ran {
    /// What the driver printed.
    pub fn output(&self) -> String {
        self.prints().map(|(_, text)| text).collect()
    }

    /// `line` counts from 1 through the output.
    pub fn step_that_prints(&self, line: usize) -> Option<usize> {
        let mut begun = 0;
        self.prints().find_map(|(step, text)| {
            let has_it = begun + text.lines().count() >= line;
            begun += text.matches('\n').count();
            has_it.then_some(step)
        })
    }

    fn prints(&self) -> impl Iterator<Item = (usize, &str)> {
        self.timeline.steps().iter().enumerate().filter_map(|(index, step)| match &step.event {
            Event::Printed { text, .. } => Some((index, text.as_str())),
            _ => None,
        })
    }

    /// Why the program did not come to its end. An error whose message has `allowed` in it is an end.
    pub fn failure_other_than(&self, allowed: Option<&str>) -> Option<Shortfall> {
        let state = self.timeline.latest();
        match (self.cutoff, &state.error) {
            (Some(cutoff), _) => Some(Shortfall::CutOff(cutoff)),
            (_, Some(error)) if allowed.is_some_and(|part| error.message.contains(part)) => None,
            (_, Some(error)) => Some(Shortfall::Error {
                message: gist(error),
                line: error.position.map(|position| position.line),
            }),
            (_, None) => (!state.ended).then_some(Shortfall::Starved),
        }
    }
}

/// An error on one line. Frames are indented, and Python says what went wrong below the last.
fn gist(error: &Diagnostic) -> String {
    let lines: Vec<_> = error.message.lines().collect();
    let last_frame = lines.iter().rposition(|line| line.starts_with([' ', '\t']));
    let kept = match last_frame.filter(|_| error.kind != ErrorKind::Compile) {
        Some(last) if last + 1 < lines.len() => &lines[last + 1..],
        Some(_) => &lines[..1],
        None => &lines[..],
    };
    shortened(&kept.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" "))
}

impl Lesson {
    /// The program on the lesson's files and cluster, as the page would run it. It has no faults yet.
    pub fn spec(&self, program: &Submission) -> RunSpec {
        let path = match program.path.as_str() {
            "" => format!("main.{}", program.language.extension()),
            path => path.to_owned(),
        };
        let is_free = |own: &&ProjectFile| self.files.iter().all(|file| file.path != own.path);
        RunSpec {
            name: file_name(&path).to_owned(),
            path,
            language: program.language,
            source: program.code.clone(),
            files: program.files.iter().filter(is_free).chain(&self.files).cloned().collect(),
            echo: true,
            cluster: self.cluster.clone(),
            conf: self.conf.clone(),
            stream: StreamInput { lines: TypedLine::parse(&self.input), batches: None },
            ..RunSpec::default()
        }
    }

    /// Each fault is placed in the run that has the faults before it. If its moment never comes,
    /// neither it nor a later one is in the spec that is given back.
    pub(super) fn run_with_faults<NotYet>(
        &self,
        program: &Submission,
        mut run: impl FnMut(&RunSpec) -> Result<Ran, NotYet>,
    ) -> Result<(RunSpec, Ran), NotYet> {
        let mut spec = self.spec(program);
        let mut ran = run(&spec)?;
        for fault in &self.faults {
            let planned = fault.plan(ran.timeline.steps(), &spec.faults);
            let Some(planned) = planned.filter(|_| ran.cutoff.is_none()) else { break };
            spec.faults.push(planned);
            ran = run(&spec)?;
        }
        Ok((spec, ran))
    }
}

//! A run in the terminal. Standard output gets what the driver program prints, and nothing else.

use super::standard_output::StandardOutput;
use super::words::sentence;
use crate::notebook::{Notebook, jupyter};
use crate::trace::Diagnostic;
use crate::trace::{Event, ExecutorId, Hint, PlannedFault, SourceFiles, StreamEvent, TaskOutcome};

pub struct Reporter {
    path: String,
    source: String,
    others: SourceFiles,
    last_fault_step: Option<u32>,
    output: StandardOutput,
    steps: u32,
    /// Where each task ran.
    executors: Vec<ExecutorId>,
    /// None until the program has ended.
    succeeded: Option<bool>,
}

impl Reporter {
    pub fn new(path: String, source: String, faults: &[PlannedFault]) -> Reporter {
        let last_fault_step = faults.iter().map(|planned| planned.step).max();
        Reporter {
            path,
            source,
            others: SourceFiles::default(),
            last_fault_step,
            output: StandardOutput::default(),
            steps: 0,
            executors: Vec::new(),
            succeeded: None,
        }
    }

    pub fn report(&mut self, event: &Event) {
        match event {
            Event::ApplicationStarted { sources, .. } => self.others = sources.clone(),
            Event::SourceFileRead { path, .. } => self.others.note(path),
            Event::Printed { text, .. } => self.output.print(text),
            Event::Evaluated { text, .. } => eprintln!("{text}"),
            Event::Hint { hint, line } => {
                // These are about what rddscope did, and not about the program.
                let label = if matches!(
                    hint,
                    Hint::OverwriteFailed { .. }
                        | Hint::DeletedFilesKept { .. }
                        | Hint::GoneInSpark4 { .. }
                        | Hint::PipPassedOver
                ) {
                    "note"
                } else {
                    "hint"
                };
                eprintln!("{}: {label}: {}", self.place(*line), sentence(hint))
            }
            Event::Streaming(StreamEvent::Paused { batches, line }) => eprintln!(
                "{}: note: awaitTermination() returns after {batches} batches, \
                 where Spark would wait for ever. --batches sets the number.",
                self.place(*line)
            ),
            Event::TaskStarted(task) => self.executors.push(task.executor),
            Event::TaskEnded { task, outcome: TaskOutcome::Success(result) } => {
                let executor = self.executors[*task as usize];
                result.stdout.lines().for_each(|line| eprintln!("[executor {executor}] {line}"));
            }
            Event::ExecutorLost(loss) => eprintln!(
                "step {}: executor {} lost (running tasks: {}, cached blocks: {}, map outputs: {})",
                self.steps,
                loss.executor,
                loss.running_tasks.len(),
                loss.blocks.len(),
                loss.lost_map_outputs.len(),
            ),
            Event::ExecutorSilent { executor } => {
                eprintln!("step {}: executor {executor} goes silent", self.steps);
            }
            Event::ApplicationEnded { error } => {
                self.succeeded = Some(error.is_none());
                error.iter().for_each(|error| self.show(error));
            }
            _ => {}
        }
        self.steps += 1;
    }

    /// Whether the program succeeded.
    pub fn finish(self, ending: Result<(), String>) -> bool {
        let is_written = self.output.finish();
        match (ending, self.succeeded, self.last_fault_step) {
            (Err(crash), ..) => eprintln!("error: {crash}"),
            (_, None, _) => eprintln!(
                "error: the job is waiting for an executor, and all are dead. \
                 Add one with --fault replace=EXECUTOR@STEP"
            ),
            (_, _, Some(step)) if step >= self.steps => eprintln!(
                "warning: the run ended at step {}, before the fault planned for step {step}",
                self.steps - 1
            ),
            _ => {}
        }
        is_written && self.succeeded == Some(true)
    }

    fn place(&self, line: u32) -> String {
        let (path, source, line) = self.locate(line);
        // The lines of a Jupyter file are those of its JSON, which nobody reads.
        match Notebook::parse(&source).map(|notebook| notebook.locate(line)) {
            Some((cell, line)) if jupyter::is_named(path) => {
                format!("{path}: cell {cell}, line {line}")
            }
            Some((cell, _)) => format!("{path}:{line}: cell {cell}"),
            None => format!("{path}:{line}"),
        }
    }

    fn text_of(&self, line: u32) -> Option<String> {
        let (_, source, line) = self.locate(line);
        source.lines().nth(line.saturating_sub(1) as usize).map(str::to_owned)
    }

    /// The path and the text of the file that has a line, and its number there.
    fn locate(&self, line: u32) -> (&str, String, u32) {
        match self.others.locate(line) {
            (None, line) => (&self.path, self.source.clone(), line),
            (Some(path), line) => {
                let content = std::fs::read_to_string(path).unwrap_or_default();
                (path, Notebook::text_in(content.clone()).unwrap_or(content), line)
            }
        }
    }

    fn show(&self, error: &Diagnostic) {
        let place = error.position.map_or(self.path.clone(), |at| self.place(at.line));
        eprintln!("{place}: error: {}", error.message);
        if let Some(at) = error.position
            && let Some(text) = self.text_of(at.line)
        {
            eprintln!("  {text}");
            if at.column > 1 {
                eprintln!("  {}^", " ".repeat(at.column as usize - 1));
            }
        }
        error.hint.iter().for_each(|hint| eprintln!("hint: {}", sentence(hint)));
    }
}

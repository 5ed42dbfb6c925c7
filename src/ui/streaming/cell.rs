//! One cell of the batch timeline: a stream's RDD for one batch, or one call of an output.

use std::rc::Rc;

use yew::{Callback, Html, html};

use super::duration;
use crate::trace::snapshot::streams::{Batch, Call, Cell};
use crate::trace::snapshot::{Absence, Rdd, Snapshot, Task, Timeline};
use crate::trace::*;
use crate::ui::inspector::{Selection, Subject};
use crate::ui::session::Action;
use crate::ui::text::text;
use crate::ui::views::Shown;

const RECORDS_SHOWN: usize = 12;

pub fn rdd_cell(shown: &Shown, stream: &DStreamInfo, batch: &Batch, cell: &Cell) -> Option<Html> {
    let snapshot = &shown.run.snapshot;
    let rdd = snapshot.rdds.get(&cell.rdd)?;
    let states = states(snapshot, rdd, cell);
    let content = records(snapshot, rdd).unwrap_or_else(|| text!("batches-not-computed"));
    let words: Vec<_> = states.iter().map(|state| state.word.as_str()).collect();
    let label = text!(
        "batches-cell",
        operation = &stream.call_site.operation,
        batch = batch.number,
        rdd = rdd.info.label(),
        content = &content,
        states = words.join(", ")
    );
    let (id, made_at, timeline) = (cell.rdd, cell.made_at, shown.run.timeline.clone());
    let (act, on_select) = (shown.run.act.clone(), shown.on_select.clone());
    let onclick = Callback::from(move |_| {
        let (step, stage) = first_job_over(&timeline, id, made_at).unzip();
        act.emit(Action::GoTo(step.unwrap_or(made_at)));
        on_select.emit(Some(Selection { stage, subject: Subject::Rdd(id), partition: None }));
    });
    let names: Vec<_> = states.iter().map(|state| state.name).collect();
    let marks: String = states.iter().map(|state| state.mark).collect();
    Some(html! {
        <button class="batch-cell" data-cell-rdd={id.to_string()} data-cell-state={names.join(" ")}
            title={label.clone()} aria-label={label} {onclick}>
            <b>{ format!("RDD {id}") }<span>{ marks }</span></b>
            <code>{ content }</code>
        </button>
    })
}

pub fn call_cell(shown: &Shown, call: &Call) -> Html {
    let (state, detail) = match (&call.failure, call.duration) {
        (Some(_), _) => ("failed", text!("batches-failed")),
        (_, Some(millis)) => ("done", duration(millis)),
        _ => ("running", text!("batches-running")),
    };
    let (act, start, job) = (shown.run.act.clone(), call.started_at, call.jobs.last().copied());
    let timeline = shown.run.timeline.clone();
    let onclick = Callback::from(move |_| {
        let end = job.and_then(|job| end_of_job(&timeline, job, start));
        act.emit(Action::GoTo(end.unwrap_or(start)));
        end.inspect(|_| act.emit(Action::Show(crate::ui::graph::VIEW.id.into())));
    });
    html! {
        <button class="batch-cell output" data-cell-state={state} title={call.failure.clone()} {onclick}>
            <b>{ text!("batches-jobs", count = call.jobs.len()) }</b>
            <code>{ detail }</code>
        </button>
    }
}

pub struct State {
    pub name: &'static str,
    pub mark: &'static str,
    pub word: String,
}

/// Those that have a mark, for the legend.
pub fn marked_states() -> [State; 5] {
    let state = |name, mark, word| State { name, mark, word };
    [
        state("cached", "●", text!("batches-cached")),
        state("checkpointed", "⚑", text!("batches-checkpointed")),
        state("lost", "✕", text!("batches-lost")),
        state("recomputed", "↻", text!("batches-recomputed")),
        state("forgotten", "⌫", text!("batches-forgotten")),
    ]
}

fn states(snapshot: &Snapshot, rdd: &Rdd, cell: &Cell) -> Vec<State> {
    let tasks = snapshot.executors.values().flat_map(|executor| &executor.running);
    let mut pipelines =
        tasks.filter_map(|id| snapshot.tasks.get(id)).flat_map(|it| &it.info.pipeline);
    let progress = if pipelines.any(|used| used.block.rdd == cell.rdd && used.cached_on.is_none()) {
        State { name: "running", mark: "", word: text!("batches-running") }
    } else if rdd.partitions.iter().next().is_none() && rdd.info.partitions > 0 {
        State { name: "pending", mark: "", word: text!("batches-not-computed") }
    } else {
        State { name: "done", mark: "", word: text!("batches-computed") }
    };
    let partitions = || rdd.partitions.values();
    let redoes = |task: &Rc<Task>| task.recomputes.iter().any(|block| block.rdd == cell.rdd);
    let holds = [
        partitions().any(|partition| !partition.copies.is_empty()),
        rdd.checkpoint.is_some(),
        partitions().any(|partition| matches!(partition.absence, Some(Absence::Lost(_)))),
        snapshot.last_loss.is_some() && snapshot.tasks.values().any(redoes),
        cell.forgotten,
    ];
    let marked = marked_states().into_iter().zip(holds).filter(|(_, holds)| *holds);
    [progress].into_iter().chain(marked.map(|(state, _)| state)).collect()
}

/// Its first records. None until a task has seen any partition.
fn records(snapshot: &Snapshot, rdd: &Rdd) -> Option<String> {
    let block = |&partition| BlockId { rdd: rdd.info.id, partition };
    let seen: Vec<_> =
        rdd.partitions.iter().filter_map(|(it, _)| snapshot.records(block(it))).collect();
    let sample = seen.iter().flat_map(|records| &records.sample).take(RECORDS_SHOWN);
    match sample.map(String::as_str).collect::<Vec<_>>().join(" ") {
        _ if seen.is_empty() && rdd.info.partitions > 0 => None,
        nothing if nothing.is_empty() => Some(text!("batches-empty")),
        text => Some(text),
    }
}

/// The end of the first job from `start` on that has the RDD in a stage, and that stage.
fn first_job_over(timeline: &Timeline, rdd: RddId, start: usize) -> Option<(usize, StageId)> {
    timeline.steps().get(start..)?.iter().find_map(|step| {
        let Event::JobStarted(job) = &step.event else { return None };
        let stage = job.stages.iter().find(|stage| stage.rdds.contains(&rdd))?;
        Some((end_of_job(timeline, job.id, start)?, stage.id))
    })
}

fn end_of_job(timeline: &Timeline, id: JobId, start: usize) -> Option<usize> {
    let mut later = timeline.steps().get(start..)?.iter();
    let end = later.position(|step| matches!(step.event, Event::JobEnded { job, .. } if job == id));
    Some(start + end?)
}

//! One plain sentence for each step: what happens, and why.

mod faults;
mod logged;
mod program;
mod streaming;
mod tasks;
#[cfg(test)]
mod tests;
pub mod tikv;

use std::rc::Rc;

use yew::{Html, Properties, component, html};

use super::shell::block_name;
use super::text::{Span, spans, text};
use crate::trace::snapshot::{Snapshot, Timeline};
use crate::trace::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub timeline: Rc<Timeline>,
    pub step: usize,
    pub snapshot: Rc<Snapshot>,
}

#[component]
pub fn Narration(props: &Props) -> Html {
    let step = props.timeline.steps().get(props.step);
    let sentence = step
        .and_then(|step| narrate(&step.event, &props.snapshot, props.timeline.latest()))
        .unwrap_or_default();
    let span = |Span { text, bold }| {
        if bold {
            html! { <strong>{ text }</strong> }
        } else {
            text.into()
        }
    };
    html! { <p class="narration">{ for sentence.into_iter().map(span) }</p> }
}

/// `after` is the state that the event leaves, and `whole` that at the end of the run.
fn narrate(event: &Event, after: &Snapshot, whole: &Snapshot) -> Option<Vec<Span>> {
    if let Some(sentence) = after.log.as_ref().and_then(|log| logged::narrate(event, log, after)) {
        return Some(sentence);
    }
    Some(match event {
        Event::ApplicationStarted { cluster, .. } => {
            spans!("step-started", executors = cluster.executors, cores = cluster.cores)
        }
        Event::ApplicationEnded { error } => program::ended(error.is_some(), after),
        Event::RddCreated(rdd) => program::rdd_created(rdd, after),
        Event::RddNamed { rdd, name, line } => {
            spans!("step-rdd-named", rdd = *rdd, name = excerpt(name), line = *line)
        }
        Event::RddPersisted { rdd, level, line } => {
            spans!("step-persisted", rdd = *rdd, level = level.description(), line = *line)
        }
        Event::RddUnpersisted { rdd, line } => spans!("step-unpersisted", rdd = *rdd, line = *line),
        Event::CheckpointRequested { rdd, line, .. } => {
            spans!("step-checkpoint-requested", rdd = *rdd, line = *line)
        }
        Event::LineageTruncated { rdd, reliable: true, .. } => {
            spans!("step-checkpointed", rdd = *rdd)
        }
        Event::LineageTruncated { rdd, .. } => spans!("step-checkpointed-locally", rdd = *rdd),
        Event::BroadcastCreated { broadcast, bytes, line } => {
            spans!("step-broadcast", broadcast = *broadcast, bytes = *bytes, line = *line)
        }
        Event::ConsoleInput { text, .. } => spans!("step-console", text = excerpt(text)),
        Event::Printed { text, line } => spans!("step-printed", text = excerpt(text), line = *line),
        Event::Evaluated { text, line } => {
            spans!("step-evaluated", text = excerpt(text), line = *line)
        }
        Event::Hint { hint, line } => {
            spans!("step-hint", text = super::text::hint(hint), line = *line)
        }
        Event::PartitionerDropped { rdd, line } => {
            spans!("step-partitioner-dropped", rdd = *rdd, line = *line)
        }
        Event::SourceFileRead { path, line } => {
            spans!("step-imported", path = excerpt(path), line = *line)
        }
        Event::FilesSaved { directory, files, line, .. } => {
            spans!("step-saved", directory = excerpt(directory), count = files.len(), line = *line)
        }
        Event::JobStarted(job @ JobInfo { id, call_site, .. }) if job.writes().is_some() => {
            spans!("step-map-job", job = *id, action = &call_site.operation, line = call_site.line)
        }
        Event::JobStarted(JobInfo { id, call_site, stages, .. }) => {
            spans!(
                "step-job",
                job = *id,
                action = &call_site.operation,
                line = call_site.line,
                stages = stages.len()
            )
        }
        Event::StageSkipped { stage, .. } if has_no_partitions(*stage, after) == Some(true) => {
            spans!("step-skipped-empty", stage = *stage)
        }
        Event::StageSkipped { stage, reason: SkipReason::OutputAvailable, .. } => {
            spans!("step-skipped-reused", stage = *stage)
        }
        Event::StageSkipped { stage, .. } => spans!("step-skipped-unneeded", stage = *stage),
        Event::StageSubmitted { stage, partitions, .. } => {
            tasks::submitted(after.stages.get(stage)?, partitions, after)
        }
        Event::TaskStarted(task) => tasks::started(after.tasks.get(&task.id)?, after),
        Event::TaskFetched { task, sources } => {
            tasks::fetched(after.tasks.get(task)?, sources, after)
        }
        Event::TaskEnded { task, outcome } => tasks::ended(after.tasks.get(task)?, outcome, after),
        Event::TaskResubmitted { task } => {
            spans!("step-resubmitted", task = tasks::name(after.tasks.get(task)?))
        }
        Event::LocalityWait { stage, until } => {
            spans!("step-locality-wait", stage = *stage, millis = until.saturating_sub(after.time))
        }
        Event::TaskSpeculatable { task, running_for, median } => {
            spans!(
                "step-straggler",
                task = tasks::name(after.tasks.get(task)?),
                millis = *running_for,
                median = *median
            )
        }
        Event::StageCompleted { stage, failure: Some(why), .. } => {
            spans!("step-stage-failed", stage = *stage, why = excerpt(why))
        }
        Event::StageCompleted { stage, .. } => tasks::completed(after.stages.get(stage)?, after),
        Event::JobEnded { job, failure: Some(why) } => {
            spans!("step-job-failed", job = *job, why = excerpt(why))
        }
        Event::JobEnded { job, .. } => program::job_ended(*job, after),
        Event::JobWaiting { job } => spans!("step-job-waiting", job = *job),
        Event::ExecutorLost(loss) => faults::executor_lost(loss, after, whole),
        Event::ExecutorSilent { executor } => spans!("step-silent", executor = *executor),
        Event::DataForgotten { executor, blocks, map_outputs } => {
            let lost = faults::inventory(0, blocks.len(), map_outputs.len()).unwrap_or_default();
            spans!("step-forgotten", executor = *executor, lost = lost)
        }
        Event::StagesRolledBack { stage, stages, map_outputs } => {
            let later = stages.len().saturating_sub(1);
            spans!("step-rolled-back", stage = *stage, later = later, count = map_outputs.len())
        }
        Event::ExecutorAdded { executor, replaces, .. } => {
            spans!("step-replaced", executor = *executor, old = *replaces)
        }
        Event::ExecutorSlowed { executor, factor } => {
            spans!("step-slowed", executor = *executor, factor = *factor)
        }
        Event::BlockLost { block, .. } => {
            spans!("step-block-lost", block = block_name(after, *block))
        }
        Event::TaskSabotaged { task } => {
            spans!("step-sabotaged", task = tasks::name(after.tasks.get(task)?))
        }
        Event::Query(event) => super::views::plan::narrate(event),
        Event::Tikv(event) => tikv::narrate(event),
        Event::Streaming(event) => streaming::narrate(event, &after.streams)?,
        Event::Logged(_) => return None,
        Event::Cleaned { rdds, shuffles, broadcasts } => {
            spans!(
                "step-cleaned",
                rdds = rdds.len(),
                shuffles = shuffles.len(),
                broadcasts = broadcasts.len()
            )
        }
    })
}

fn has_no_partitions(stage: StageId, now: &Snapshot) -> Option<bool> {
    Some(now.shuffles.get(&now.stages.get(&stage)?.info.shuffle?.id)?.maps == 0)
}

/// The start of the first line.
fn excerpt(text: &str) -> String {
    let text = text.trim();
    let start: String = text.chars().take_while(|&character| character != '\n').take(80).collect();
    if start.len() < text.len() { start + "…" } else { start }
}

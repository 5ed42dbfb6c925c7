//! What stands in for the editor while a log or a trace file is open.

use std::rc::Rc;

use yew::prelude::*;

use super::words;
use crate::trace::snapshot::{JobStatus, Snapshot, Timeline};
use crate::trace::units::duration;
use crate::trace::{Event, JobId, LogInfo, LogNotice};
use crate::ui::session::Action;
use crate::ui::text::text;

/// Around the job on screen.
const MOST_JOBS: usize = 100;

/// A run that happened elsewhere, so that it can be stepped through but not changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    pub name: String,
    pub timeline: Rc<Timeline>,
    pub notices: Vec<LogNotice>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub recording: Rc<Recording>,
    pub snapshot: Rc<Snapshot>,
    pub act: Callback<Action>,
    /// None for a lesson's log, which has no program behind it.
    pub on_close: Option<Callback<MouseEvent>>,
}

#[component]
pub fn RecordingPanel(Props { recording, snapshot, act, on_close }: &Props) -> Html {
    let starts = use_memo(recording.timeline.clone(), |timeline| job_starts(timeline));
    let run = recording.timeline.latest();
    let current = starts.partition_point(|(step, _)| *step <= snapshot.step);
    let first = current.saturating_sub(1) / MOST_JOBS * MOST_JOBS;
    // One beyond each end, as a way to the jobs that are not listed.
    let listed =
        starts.iter().enumerate().take(first + MOST_JOBS + 1).skip(first.saturating_sub(1));
    let jobs = listed.map(|(index, &(step, id))| {
        let job = &run.jobs[&id];
        let status = match snapshot.jobs.get(&id).map(|job| &job.status) {
            None => String::new(),
            Some(JobStatus::Succeeded) => text!("log-job-done"),
            Some(JobStatus::Failed(_)) => text!("log-job-failed"),
            Some(_) => text!("log-job-running"),
        };
        html! {
            <li>
                <button class="item" aria-current={(index + 1 == current).then_some("step")}
                    onclick={act.reform(move |_| Action::GoTo(step))}>
                    { text!("log-job", job = id) }{ " " }
                    <code>{ &job.info.call_site.operation }</code>{ " " }<small>{ status }</small>
                </button>
            </li>
        }
    });
    html! {
        <section class="recording" aria-labelledby="recording-name" tabindex="0">
            <div class="recording-head">
                <h2 id="recording-name">{ &recording.name }</h2>
                if let Some(onclick) = on_close {
                    <button {onclick}>{ text!("log-close") }</button>
                }
            </div>
            for notice in &recording.notices {
                <p class="recording-notice" role="status">{ words::notice(notice) }</p>
            }
            if let Some(log) = &run.log {
                { facts(log, run) }
            } else {
                <p>{ text!("log-trace-file") }</p>
            }
            <ul class="recording-jobs">{ for jobs }</ul>
        </section>
    }
}

fn facts(log: &LogInfo, run: &Snapshot) -> Html {
    let version =
        Some(&log.spark_version).filter(|it| !it.is_empty()).map(|it| format!("Spark {it}"));
    let about = [
        log.application.clone(),
        version.unwrap_or_default(),
        log.master.clone(),
        duration(run.time),
    ];
    let about: Vec<_> = about.into_iter().filter(|it| !it.is_empty()).collect();
    let skipped: u32 = log.skipped.values().sum();
    html! {
        <>
            <p class="recording-counts">
                { text!("log-counts", jobs = log.jobs, stages = log.stage_attempts, tasks = log.task_ends) }
            </p>
            <p>{ about.join(" · ") }</p>
            <p>{ if log.has_blocks { text!("log-lacks-records") } else { text!("log-lacks-blocks") } }</p>
            if skipped > 0 {
                <details>
                    <summary>{ text!("log-skipped", count = skipped) }</summary>
                    <ul>
                        for (name, count) in &log.skipped {
                            <li>{ format!("{count} × {name}") }</li>
                        }
                    </ul>
                </details>
            }
        </>
    }
}

fn job_starts(timeline: &Timeline) -> Vec<(usize, JobId)> {
    let steps = timeline.steps().iter().enumerate();
    let starts = steps.filter_map(|(index, step)| match &step.event {
        Event::JobStarted(job) => Some((index, job.id)),
        _ => None,
    });
    starts.collect()
}

//! Sentences about streams, their batches and their connections.

use super::*;
use crate::trace::snapshot::streams::Streams;
use crate::ui::streaming::duration;

pub fn narrate(event: &StreamEvent, streams: &Streams) -> Option<Vec<Span>> {
    let number = |time| Some(streams.batch(time)?.number);
    let call_site = |stream| Some(&streams.streams.get(stream)?.info.call_site);
    Some(match event {
        StreamEvent::Declared(info) => declared(info),
        StreamEvent::Started { interval, line, .. } => {
            spans!("step-stream-started", line = *line, interval = duration(*interval))
        }
        StreamEvent::BatchSubmitted { time, jobs: 0, .. } => {
            spans!("step-batch-idle", batch = number(*time)?)
        }
        StreamEvent::BatchSubmitted { time, rdds, .. } => {
            let waiting =
                streams.batches.iter().filter(|it| it.has_jobs && it.completion.is_none());
            let ahead = waiting.count() - 1;
            spans!("step-batch-submitted", batch = number(*time)?, rdds = rdds.len(), ahead = ahead)
        }
        StreamEvent::OutputStarted(job) => {
            let CallSite { operation, line } = call_site(&job.stream)?;
            let batch = number(job.time)?;
            spans!(
                "step-output-started",
                operation = operation,
                line = *line,
                batch = batch,
                rdd = job.rdd
            )
        }
        StreamEvent::OutputEnded { stream, failure: Some(why), .. } => {
            spans!("step-output-failed", line = call_site(stream)?.line, why = excerpt(why))
        }
        StreamEvent::OutputEnded { stream, .. } => {
            let jobs = streams.calls.last()?.jobs.len();
            spans!("step-output-ended", line = call_site(stream)?.line, jobs = jobs)
        }
        StreamEvent::BatchCompleted { time, scheduling_delay, processing_time, forgotten } => {
            let (batch, took) = (streams.batch(*time)?, duration(*processing_time));
            if *processing_time > batch.interval {
                let (waited, interval) = (duration(*scheduling_delay), duration(batch.interval));
                spans!(
                    "step-batch-late",
                    batch = batch.number,
                    took = took,
                    waited = waited,
                    interval = interval
                )
            } else {
                spans!(
                    "step-batch-done",
                    batch = batch.number,
                    took = took,
                    forgotten = forgotten.len()
                )
            }
        }
        StreamEvent::Paused { batches, line } => {
            spans!("step-stream-paused", line = *line, count = *batches)
        }
        StreamEvent::Stopped { abandoned, line } => {
            spans!("step-stream-stopped", line = *line, count = *abandoned)
        }
        StreamEvent::ConnectionsUsed(used) => {
            let (place, line, writes) = (place(used.executor()), used.line, used.writes);
            if used.opened == 0 && used.borrowed > 0 {
                spans!("step-connection-reused", place = place, line = line, writes = writes)
            } else {
                let (opened, closed) = (used.opened, used.closed);
                spans!(
                    "step-connections",
                    place = place,
                    line = line,
                    opened = opened,
                    closed = closed,
                    writes = writes
                )
            }
        }
        StreamEvent::ConnectionsExpired { executor, count } => {
            spans!("step-connections-expired", place = place(*executor), count = *count)
        }
    })
}

fn declared(info: &DStreamInfo) -> Vec<Span> {
    let (operation, line) = (&info.call_site.operation, info.call_site.line);
    match info.role {
        DStreamRole::Queue | DStreamRole::Socket | DStreamRole::Files => {
            spans!("step-stream-source", operation = operation, line = line)
        }
        DStreamRole::Stateless => {
            spans!("step-stream-stateless", operation = operation, line = line, class = &info.class)
        }
        DStreamRole::Window { length, slide } | DStreamRole::InverseWindow { length, slide } => {
            let (length, slide) = (duration(length), duration(slide));
            spans!(
                "step-stream-window",
                operation = operation,
                line = line,
                length = length,
                slide = slide
            )
        }
        DStreamRole::UpdateState | DStreamRole::MapWithState => {
            spans!("step-stream-state", operation = operation, line = line)
        }
        DStreamRole::Output => spans!("step-stream-output", operation = operation, line = line),
    }
}

fn place(executor: Option<ExecutorId>) -> String {
    executor.map_or_else(|| text!("step-on-driver"), |id| text!("step-on-executor", id = id))
}

//! The run's findings, each with its line and its fix.

use yew::prelude::*;

use super::{Shown, View};
use crate::trace::findings::{Finding, Problem, SkewSource};
use crate::trace::units::{duration, size};
use crate::ui::inspector::{Selection, Subject};
use crate::ui::text::text;

pub const VIEW: View = View {
    id: "findings",
    title: |run| text!("view-findings", count = run.findings.len()),
    applies: |run| !run.latest().jobs.is_empty() || !run.latest().streams.calls.is_empty(),
    draw: |shown| html! { <Findings ..shown.clone() /> },
};

pub struct Wording {
    pub title: String,
    pub what: String,
    pub fix: String,
}

#[component]
fn Findings(Shown { run, on_select, .. }: &Shown) -> Html {
    let found = &run.findings;
    let item = |finding: &Finding| {
        let Wording { title, what, fix } = wording(finding);
        let (line, stage) = (finding.call_site.line, finding.stage);
        let logged = run.snapshot.log.as_ref().and_then(|log| log.call_sites.get(&finding.rdd?));
        let place = logged.cloned().unwrap_or_else(|| text!("finding-line", line = line));
        let subject = finding.rdd.map(Subject::Rdd).or(stage.map(Subject::Stage));
        let selection = subject.map(|subject| Selection { stage, subject, partition: None });
        let selection = selection.filter(|selection| selection.exists_in(&run.snapshot));
        html! {
            <li data-finding={finding.problem.topic()}
                onpointerenter={run.on_lines.reform(move |_| vec![line])}
                onpointerleave={run.on_lines.reform(|_| Vec::new())}>
                <h2>{ title }{ " " }<small>{ place }</small></h2>
                <p>{ what }</p>
                <p><strong>{ text!("finding-fix") }</strong>{ " " }{ fix }</p>
                if selection.is_some() {
                    <button class="link" onclick={on_select.reform(move |_| selection)}>{ text!("finding-show") }</button>
                }
            </li>
        }
    };
    html! {
        <div class="sheet findings" tabindex="0">
            if run.hides_findings {
                <p class="aside">{ text!("findings-hidden") }</p>
            } else if found.is_empty() {
                <p class="aside">{ text!("findings-none") }</p>
            }
            if !found.is_empty() {
                <ul>{ for found.iter().map(item) }</ul>
            }
        </div>
    }
}

pub fn wording(finding: &Finding) -> Wording {
    let operation = finding.call_site.operation.as_str();
    let [title, what, fix] = match finding.problem {
        Problem::Skew { partition, records, total, tasks, source } => [
            text!("finding-skew"),
            text!(
                "finding-skew-what",
                partition = partition,
                records = records,
                total = total,
                tasks = tasks
            ),
            skew_fix(source),
        ],
        Problem::SkewInBytes { partition, bytes, total, tasks, source } => [
            text!("finding-skew"),
            text!(
                "log-skew",
                partition = partition,
                size = size(bytes),
                total = size(total),
                tasks = tasks
            ),
            skew_fix(source),
        ],
        Problem::Straggler { partition, executor, took, median } => [
            text!("finding-straggler"),
            text!(
                "finding-straggler-what",
                partition = partition,
                executor = executor,
                took = duration(took),
                median = duration(median)
            ),
            text!("finding-straggler-fix"),
        ],
        Problem::Spill { tasks, bytes } => [
            text!("finding-spill"),
            text!("finding-spill-what", tasks = tasks, size = size(bytes)),
            text!("finding-spill-fix"),
        ],
        Problem::ComputedAgain { times } => [
            text!("finding-again"),
            text!("finding-again-what", operation = operation, times = times),
            text!("finding-again-fix"),
        ],
        Problem::LostPartitioner { ref shuffle } => [
            text!("finding-partitioner"),
            text!(
                "finding-partitioner-what",
                operation = operation,
                shuffle = &shuffle.operation,
                line = shuffle.line
            ),
            text!("finding-partitioner-fix"),
        ],
        Problem::NeedlessGroupByKey { records, groups } => [
            text!("finding-group"),
            text!("finding-group-what", operation = operation, records = records, groups = groups),
            text!("finding-group-fix"),
        ],
        Problem::OutputWithoutAction { batches } => [
            text!("finding-no-action"),
            text!("finding-no-action-what", operation = operation, batches = batches),
            text!("finding-no-action-fix"),
        ],
        Problem::ConnectionPerRecord { opened, tasks } => [
            text!("finding-per-record"),
            text!("finding-per-record-what", opened = opened, tasks = tasks),
            text!("finding-per-record-fix"),
        ],
        Problem::IdleCores { partitions, cores } => [
            text!("finding-idle"),
            text!(
                "finding-idle-what",
                operation = operation,
                partitions = partitions,
                cores = cores
            ),
            text!("finding-idle-fix"),
        ],
    };
    Wording { title, what, fix }
}

fn skew_fix(source: SkewSource) -> String {
    match source {
        SkewSource::Input => text!("finding-skew-source-fix"),
        SkewSource::Shuffle => text!("finding-skew-fix"),
        SkewSource::Join => text!("finding-skew-join-fix"),
        SkewSource::DataFrameShuffle => text!("finding-skew-frame-fix"),
        SkewSource::DataFrameJoin => text!("finding-skew-frame-join-fix"),
    }
}

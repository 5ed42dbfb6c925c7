//! What the external store holds, and the partitions that were written more than once.

use std::collections::BTreeMap;

use yew::prelude::*;

use crate::trace::snapshot::Task;
use crate::trace::snapshot::streams::Streams;
use crate::trace::*;
use crate::ui::text::text;
use crate::ui::views::Shown;

const PARTITIONS_LISTED: usize = 20;

pub fn writes(shown: &Shown, now: &Streams) -> Html {
    let sum =
        |read: fn(&ConnectionUse) -> u32| now.uses.iter().map(|it| read(&it.used)).sum::<u32>();
    let (writes, overwrites) = (sum(|used| used.writes), sum(|used| used.overwrites));

    let mut attempts: BTreeMap<_, Vec<(&Task, &ConnectionUse)>> = BTreeMap::new();
    for used in now.uses.iter().map(|it| &it.used).filter(|used| used.writes > 0) {
        if let Some(task) = used.task.and_then(|(id, _)| shown.run.snapshot.tasks.get(&id)) {
            attempts.entry((task.info.stage, task.info.partition)).or_default().push((task, used));
        }
    }
    attempts.retain(|_, attempts| attempts.len() > 1);
    let row = |&(task, used): &(&Task, &ConnectionUse)| {
        let info = &task.info;
        let outcome = match task.outcome() {
            Some(TaskOutcome::Success(_)) => text!("writes-succeeded"),
            Some(_) => text!("writes-failed"),
            None => text!("batches-running"),
        };
        let more = if used.writes as usize > used.sample.len() { " …" } else { "" };
        html! {
            <tr data-attempt={info.attempt.to_string()}>
                <th scope="row">{ text!("writes-attempt", partition = info.partition, stage = info.stage, attempt = info.attempt) }</th>
                <td>{ outcome }</td>
                <td><code>{ used.sample.join(" ") }{ more }</code></td>
                <td>{ text!("writes-rows", added = used.writes - used.overwrites, replaced = used.overwrites) }</td>
            </tr>
        }
    };
    html! {
        <>
            <p class="store" data-rows={(writes - overwrites).to_string()}>
                { text!("writes-store", rows = writes - overwrites, writes = writes) }
                if !attempts.is_empty() {
                    { " " }<strong>{ text!("writes-repeated", count = attempts.len()) }</strong>
                }
            </p>
            if !attempts.is_empty() {
                <table class="data-table">
                    <tbody>{ for attempts.values().take(PARTITIONS_LISTED).flatten().map(row) }</tbody>
                </table>
            }
        </>
    }
}

//! The operators that a program used. They are read from its trace, so a name in a comment, in a
//! string or in code that never runs is none of them.

use std::collections::BTreeSet;

use crate::trace::snapshot::Timeline;
use crate::trace::{CallSite, Event, QueryEvent, RddId, StreamEvent};

pub struct Use<'a> {
    pub operator: &'a str,
    pub line: u32,
    pub step: usize,
    /// False for an RDD that no job needed: calling an operator for show does not count as using it.
    pub has_effect: bool,
}

impl Use<'_> {
    /// The trace does not tell `cache` from `persist`, of which it is a short form.
    pub fn is_among(&self, names: &[String]) -> bool {
        let is_it = |name: &String| name.eq_ignore_ascii_case(self.operator);
        let is_cache = |name: &String| name.eq_ignore_ascii_case("cache");
        names.iter().any(|name| is_it(name) || (self.operator == "persist" && is_cache(name)))
    }
}

pub fn uses(timeline: &Timeline) -> Vec<Use<'_>> {
    let stages = timeline.latest().stages.values();
    let needed: BTreeSet<RddId> = stages.flat_map(|it| it.info.rdds.iter().copied()).collect();
    let mut uses = Vec::new();
    for (step, it) in timeline.steps().iter().enumerate() {
        let mut add = |operator, line, rdd: Option<RddId>| {
            let has_effect = rdd.is_none_or(|rdd| needed.contains(&rdd));
            uses.push(Use { operator, line, step, has_effect });
        };
        match &it.event {
            Event::RddCreated(rdd) => {
                let CallSite { operation, line } = rdd.own_site();
                add(operation.as_str(), *line, Some(rdd.spark_id()));
            }
            Event::JobStarted(job) => add(&job.call_site.operation, job.call_site.line, None),
            Event::RddPersisted { rdd, line, .. } => add("persist", *line, Some(*rdd)),
            Event::RddUnpersisted { line, .. } => add("unpersist", *line, None),
            Event::CheckpointRequested { rdd, reliable, line } => {
                add(if *reliable { "checkpoint" } else { "localCheckpoint" }, *line, Some(*rdd));
            }
            Event::BroadcastCreated { line, .. } => add("broadcast", *line, None),
            Event::Streaming(StreamEvent::Declared(stream)) => {
                add(&stream.call_site.operation, stream.call_site.line, None);
            }
            Event::Query(QueryEvent::Planned(query)) => {
                add(&query.call_site.operation, query.call_site.line, None);
                for (_, operator) in query.physical.lines() {
                    add(&operator.name, query.call_site.line, None);
                }
            }
            _ => {}
        }
    }
    uses
}

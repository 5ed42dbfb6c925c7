//! A stage has one task for each partition, so few partitions leave cores with nothing to do.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::trace::snapshot::queries::Query;

/// A real application has many small stages, and a short one wastes nothing.
const LEAST_LOGGED: Millis = 10_000;

/// A smaller input is in few partitions so that its picture is easy to read.
const LEAST_RECORDS: u64 = 20;

/// Spark itself gives a small scan, or a look at a file's schema, one task. More would only cost.
const LEAST_PLANNED_RECORDS: u64 = 10_000;

pub fn find(timeline: &Timeline) -> Vec<Finding> {
    let run = timeline.latest();
    let cores = run.cluster.executors * run.cluster.cores;
    let finding = |(stage, busiest): (StageId, usize)| {
        let source = pipeline(run, *run.stages.get(&stage)?.info.rdds.last()?).last()?;
        let mut tasks = finished_tasks(run, &run.stages[&stage]).into_iter();
        let lasts =
            run.log.is_none() || tasks.any(|(task, _)| task.duration() >= Some(LEAST_LOGGED));
        let is_planned = source.call_site == run.jobs[&run.stages[&stage].job].info.call_site;
        // The source of a planned scan has one record for each range or file, and the rows follow.
        let read = |(_, result): (_, &TaskResult)| {
            let read = result.partitions.iter().filter(|(it, _)| is_planned || it.rdd == source.id);
            read.map(|(_, records)| records.count).max().unwrap_or(0)
        };
        let records: u64 = finished_tasks(run, &run.stages[&stage]).into_iter().map(read).sum();
        let is_toy = match is_planned {
            true => records < LEAST_PLANNED_RECORDS,
            false => source.partitions > 1 && records < LEAST_RECORDS,
        };
        let is_worth_it = lasts && !(run.log.is_none() && is_toy && source.dependencies.is_empty());
        let is_few = |tasks: u32| tasks * 2 <= cores;
        let idle = is_worth_it
            && is_few(source.partitions.max(busiest as u32))
            && is_few(tasks_side_by_side(run, source));
        let mut parents = source.dependencies.iter().filter_map(|to| run.rdds.get(&to.parent));
        let inherited = parents.any(|parent| parent.info.partitions == source.partitions);
        let problem = Problem::IdleCores { partitions: source.partitions, cores };
        // The RDD that `queueStream` itself makes stands for an empty batch.
        let has_work = !source.is_checkpoint() && source.call_site.operation != "queueStream";
        // An adaptive query has merged those partitions because they were small.
        let is_chosen = |to: &DependencyInfo| matches!(&to.kind, DependencyKind::Shuffle(it) if !it.reads.is_empty());
        let has_work = has_work && !source.dependencies.iter().any(is_chosen);
        (idle && !inherited && has_work).then(|| Finding::at(source, Some(stage), problem))
    };
    busiest_moments(timeline).into_iter().filter_map(finding).collect()
}

/// Spark starts the stages that read a query's inputs together, where rddscope takes them in turn.
fn tasks_side_by_side(run: &Snapshot, source: &RddInfo) -> u32 {
    let inputs_of = |query: &Query| {
        let sources = query.rdds.iter().filter_map(|(_, rdd)| pipeline(run, *rdd).last());
        let inputs = sources.filter(|rdd| rdd.dependencies.is_empty());
        inputs.map(|rdd| (rdd.id, rdd.partitions)).collect::<BTreeMap<_, _>>()
    };
    let inputs = run.queries.iter().map(inputs_of).find(|it| it.contains_key(&source.id));
    inputs.map_or(0, |inputs| inputs.values().sum())
}

/// For each stage, the most tasks of any stage that ran at once while it did.
fn busiest_moments(run: &Timeline) -> BTreeMap<StageId, usize> {
    let (mut busiest, mut stages, mut running) = (BTreeMap::new(), BTreeSet::new(), 0_usize);
    for step in run.steps() {
        match step.event {
            Event::StageSubmitted { stage, .. } => _ = stages.insert(stage),
            Event::StageCompleted { stage, .. } => _ = stages.remove(&stage),
            Event::TaskEnded { .. } => running = running.saturating_sub(1),
            Event::TaskStarted(_) => {
                running += 1;
                for &stage in &stages {
                    let most = busiest.entry(stage).or_default();
                    *most = running.max(*most);
                }
            }
            _ => {}
        }
    }
    busiest
}

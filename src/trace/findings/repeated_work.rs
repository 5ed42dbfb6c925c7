//! An RDD is a recipe and not a result: unless it is cached, each use computes it again.

use std::collections::{BTreeMap, BTreeSet};

use super::*;

pub fn find(timeline: &Timeline) -> Vec<Finding> {
    let run = timeline.latest();
    let times = computations(run);
    let persisted = timeline.steps().iter().filter_map(|step| match step.event {
        Event::RddPersisted { rdd, .. } => Some(rdd),
        _ => None,
    });
    let persisted: BTreeSet<_> = persisted.collect();
    let finding = |(&rdd, &count): (&RddId, &u32)| {
        // Caching the last of a repeated pipeline saves all of it.
        if children(run, rdd).any(|child| times.get(&child.id) >= Some(&count)) {
            return None;
        }
        let is_inner =
            |rdd: &&RddInfo| children(run, rdd.id).any(|it| it.call_site == rdd.call_site);
        let named = pipeline(run, rdd).find(|rdd| !is_inner(rdd))?;
        let costs_nothing = named.class == "ParallelCollectionRDD" || named.is_checkpoint();
        let worth_it = !costs_nothing && !persisted.contains(&named.id);
        let problem = Problem::ComputedAgain { times: count };
        (worth_it && times.contains_key(&named.id)).then(|| Finding::at(named, None, problem))
    };
    times.iter().filter_map(finding).collect()
}

/// For each RDD with a partition that was computed whole more than once, the most times that one
/// was. What made up for a loss does not count.
fn computations(run: &Snapshot) -> BTreeMap<RddId, u32> {
    let mut of_block = BTreeMap::<BlockId, u32>::new();
    for (task, _) in run.stages.values().flat_map(|stage| finished_tasks(run, stage)) {
        let computed = task.info.pipeline.iter().filter(|used| used.cached_on.is_none());
        for block in computed.map(|used| used.block) {
            let whole = task.records(block).is_none_or(|records| !records.partial);
            *of_block.entry(block).or_default() +=
                u32::from(whole && !task.recomputes.contains(&block));
        }
    }
    let mut of_rdd = BTreeMap::new();
    for (block, count) in of_block.into_iter().filter(|(_, count)| *count > 1) {
        of_rdd.entry(block.rdd).and_modify(|most| *most = count.max(*most)).or_insert(count);
    }
    of_rdd
}

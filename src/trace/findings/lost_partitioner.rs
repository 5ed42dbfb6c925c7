//! Spark cannot see that a function leaves keys alone, so after `map` it shuffles again.

use super::*;

pub fn find(run: &Timeline) -> Vec<Finding> {
    let run = run.latest();
    run.stages.values().filter_map(|stage| in_stage(run, stage)).collect()
}

fn in_stage(run: &Snapshot, stage: &Stage) -> Option<Finding> {
    let link = stage.info.shuffle?;
    let reader = &run.rdds.get(&link.child)?.info;
    let dependency = reader.dependencies.get(link.dependency as usize)?;
    let DependencyKind::Shuffle(shuffle) = &dependency.kind else { return None };
    let chain: Vec<_> = pipeline(run, dependency.parent).collect();
    let partitioned =
        chain.iter().position(|rdd| rdd.partitioner.as_ref() == Some(&shuffle.partitioner))?;
    // PySpark's fused functions lose the partitioner together, so the harmless ones are passed over.
    let culprit = chain[..partitioned].iter().copied().rfind(|rdd| {
        let keeps_keys = matches!(&*rdd.compute, "filter" | "mapValues" | "flatMapValues");
        !keeps_keys && rdd.call_site != chain[partitioned].call_site
    })?;
    // The proof that the keys had not changed: every record went to the partition it came from.
    let (mut stayed, mut moved) = (0, 0);
    for (task, result) in finished_tasks(run, stage) {
        for (reducer, bucket) in (0..).zip(&result.buckets) {
            let count = if reducer == task.info.partition { &mut stayed } else { &mut moved };
            *count += bucket.records.count;
        }
    }
    let proven = stayed > 1 && moved == 0 && shuffle.partitioner.partitions > 1;
    let problem = Problem::LostPartitioner { shuffle: reader.call_site.clone() };
    (proven && culprit.call_site != reader.call_site)
        .then(|| Finding::at(culprit, Some(stage.info.id), problem))
}

//! Skew: a stage lasts as long as its largest task, however many cores wait for it.

use super::*;

/// A smaller partition is no trouble, whatever its share.
const LEAST_RECORDS: u64 = 20;
const LEAST_BYTES: u64 = 64 << 10;
/// How many times the mean of the others the largest must be.
const LEAST_RATIO: u64 = 3;

pub fn find(run: &Timeline) -> Vec<Finding> {
    let run = run.latest();
    run.stages
        .values()
        .filter_map(|stage| in_stage(run, stage).or_else(|| in_bytes(run, stage)))
        .collect()
}

fn in_stage(run: &Snapshot, stage: &Stage) -> Option<Finding> {
    let tasks = finished_tasks(run, stage);
    let shuffled = tasks.iter().any(|(_, result)| result.shuffle_records_read > 0);
    let source = pipeline(run, *stage.info.rdds.last()?).last()?;
    let input = |&(task, result): &(&Task, &TaskResult)| {
        let partition = task.info.partition;
        let read = task.records(BlockId { rdd: source.id, partition });
        // A task that read a cached block, or stopped early, says nothing about its input.
        let whole = match read {
            Some(read) => !read.partial,
            None => result.partitions.is_empty(),
        };
        let records = match result.metrics {
            _ if shuffled => result.shuffle_records_read,
            Some(logged) => logged.input.records,
            None => read?.count,
        };
        whole.then_some((records, partition))
    };
    let inputs = tasks.iter().map(input).collect::<Option<Vec<_>>>()?;
    let (records, partition) = inputs.iter().copied().max()?;
    let total: u64 = inputs.iter().map(|(records, _)| records).sum();
    let others = inputs.len() as u64 - 1;
    let skewed = records >= LEAST_RECORDS && records * others > LEAST_RATIO * (total - records);
    let problem = Problem::Skew { partition, records, total, tasks: inputs.len() as u32, shuffled };
    skewed.then(|| Finding::at(source, Some(stage.info.id), problem))
}

/// PySpark shuffles records in batches, so in its log only the sizes tell.
fn in_bytes(run: &Snapshot, stage: &Stage) -> Option<Finding> {
    let tasks = finished_tasks(run, stage);
    let sizes =
        tasks.iter().map(|(task, it)| Some((it.metrics?.shuffle_read.bytes, task.info.partition)));
    let sizes = sizes.collect::<Option<Vec<_>>>()?;
    let (bytes, partition) = sizes.iter().copied().max()?;
    let total: u64 = sizes.iter().map(|(bytes, _)| bytes).sum();
    let others = sizes.len() as u64 - 1;
    let skewed = bytes >= LEAST_BYTES && bytes * others > LEAST_RATIO * (total - bytes);
    let problem = Problem::SkewInBytes { partition, bytes, total, tasks: sizes.len() as u32 };
    let source = pipeline(run, *stage.info.rdds.last()?).last()?;
    skewed.then(|| Finding::at(source, Some(stage.info.id), problem))
}

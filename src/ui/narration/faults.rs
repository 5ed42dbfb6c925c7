//! What a dead executor took with it, what must run again and what is spared.

use super::*;

pub fn executor_lost(loss: &ExecutorLoss, after: &Snapshot) -> Vec<Span> {
    // A block with a replica elsewhere is not lost.
    let blocks = loss.blocks.iter().filter(|block| after.copies(**block).is_empty()).count();
    let lost = inventory(loss.running_tasks.len(), blocks, loss.lost_map_outputs.len());
    let partitions = after.rdds.values().flat_map(|rdd| rdd.partitions.values());
    let cached = partitions.filter(|partition| !partition.copies.is_empty()).count();
    let outputs = after.shuffles.values().map(|shuffle| shuffle.available().count()).sum();
    let mut sentence = match lost {
        Some(lost) => spans!("step-executor-lost", executor = loss.executor, lost = lost),
        None => spans!("step-executor-lost-nothing", executor = loss.executor),
    };
    sentence.extend(
        inventory(0, cached, outputs)
            .into_iter()
            .flat_map(|spared| spans!("step-spared", spared = spared)),
    );
    if !loss.kept_map_outputs.is_empty() {
        sentence.extend(spans!("step-shuffle-service"));
    }
    sentence
}

fn inventory(tasks: usize, blocks: usize, outputs: usize) -> Option<String> {
    let items = [
        (tasks > 0).then(|| text!("step-running-tasks", count = tasks)),
        (blocks > 0).then(|| text!("step-cached-blocks", count = blocks)),
        (outputs > 0).then(|| text!("step-map-outputs", count = outputs)),
    ];
    match &items.into_iter().flatten().collect::<Vec<_>>()[..] {
        [a, b, c] => Some(text!("step-three", a = a, b = b, c = c)),
        [a, b] => Some(text!("step-two", a = a, b = b)),
        one => one.first().cloned(),
    }
}

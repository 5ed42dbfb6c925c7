//! `groupByKey` sends every record across the network; `reduceByKey` combines them first.

use super::*;

pub fn find(run: &Timeline) -> Vec<Finding> {
    let run = run.latest();
    run.stages.values().filter_map(|stage| written_by(run, stage)).collect()
}

fn written_by(run: &Snapshot, stage: &Stage) -> Option<Finding> {
    let mut grouped = run.rdds.get(&stage.info.shuffle?.child)?.info.as_ref();
    if !matches!(grouped.call_site.operation.as_str(), "groupByKey" | "groupBy") {
        return None;
    }
    while let Some(next) = children(run, grouped.id).find(|it| it.call_site == grouped.call_site) {
        grouped = next;
    }
    let readers: Vec<_> = children(run, grouped.id).collect();
    let [reader] = readers[..] else { return None };
    let partitions = |rdd: &RddInfo| {
        let blocks = (0..rdd.partitions).map(|partition| BlockId { rdd: rdd.id, partition });
        blocks.filter_map(|block| run.records(block)).collect::<Vec<_>>()
    };
    let results = partitions(reader);
    let groups: u64 = results.iter().map(|records| records.count).sum();
    let reduces = matches!(reader.call_site.operation.as_str(), "map" | "mapValues")
        && results.iter().flat_map(|records| &records.sample).all(|it| ends_in_a_number(it));
    // PySpark's buckets hold a list for each key, so the records are counted before that.
    let input =
        pipeline(run, *stage.info.rdds.last()?).find(|it| it.call_site != grouped.call_site)?;
    let records = partitions(input).iter().map(|records| records.count).sum();
    let problem = Problem::NeedlessGroupByKey { records, groups };
    (reduces && (1..records).contains(&groups)).then(|| Finding::at(grouped, None, problem))
}

/// A number, or a pair whose value is one.
fn ends_in_a_number(record: &str) -> bool {
    let value = record.strip_suffix(')').and_then(|pair| pair.rsplit(',').next());
    value.unwrap_or(record).trim().parse::<f64>().is_ok()
}

//! Reduces a run to what Spark and rddscope must agree on.

use std::sync::LazyLock;

use fancy_regex::Regex;
use serde_json::Value;

/// Drops source positions, which depend on how the program was started.
pub fn console(text: &str) -> String {
    static CALL_SITE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r" at (?:<\w+>|[\w./-]+\.(?:scala|py|java)):\d+").unwrap());
    let text = CALL_SITE.replace_all(text, "");
    text.trim_matches('\n').split('\n').map(|line| line.trim_end().to_owned() + "\n").collect()
}

/// Each job of an event log: its stages, and which partitions each of them computed.
pub fn jobs(event_log: &str, with_graph: bool) -> String {
    let events: Vec<Value> =
        event_log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let starts_job = |event: &Value| event["Event"] == "SparkListenerJobStart";
    let mut text = String::new();
    for events in
        events.chunk_by(|_, next| !starts_job(next)).filter(|events| starts_job(&events[0]))
    {
        let describe = |info: &Value| {
            let succeeded = |event: &&Value| {
                event["Stage ID"] == info["Stage ID"]
                    && event["Task End Reason"]["Reason"] == "Success"
            };
            let tasks: Vec<&Value> = events.iter().filter(succeeded).collect();
            stage(&tasks) + &if with_graph { graph(info, &tasks) } else { String::new() }
        };
        // Spark numbers sibling stages in hash order, so stage ids are not compared.
        let mut stages: Vec<String> = items(&events[0]["Stage Infos"]).map(describe).collect();
        stages.sort();
        text += &format!("job {}\n{}", events[0]["Job ID"], stages.concat());
    }
    text
}

fn stage(tasks: &[&Value]) -> String {
    let Some(first) = tasks.first() else { return "  skipped\n".to_owned() };
    let mut partitions: Vec<u64> =
        tasks.iter().map(|task| number(&task["Task Info"]["Partition ID"])).collect();
    partitions.sort();
    format!("  {} on partitions {partitions:?}\n", first["Task Type"].as_str().unwrap())
}

fn graph(stage: &Value, tasks: &[&Value]) -> String {
    let mut text = String::new();
    if !tasks.is_empty() {
        let total = |group: &str, metric: &str| -> u64 {
            tasks.iter().map(|task| number(&task["Task Metrics"][group][metric])).sum()
        };
        let read = total("Shuffle Read Metrics", "Total Records Read");
        let wrote = total("Shuffle Write Metrics", "Shuffle Records Written");
        text += &format!("    shuffle records: read {read}, wrote {wrote}\n");
    }
    let mut rdds: Vec<&Value> = items(&stage["RDD Info"]).collect();
    rdds.sort_by_key(|rdd| number(&rdd["RDD ID"]));
    for rdd in rdds {
        let (name, id) = (rdd["Name"].as_str().unwrap(), &rdd["RDD ID"]);
        let parents: Vec<u64> = items(&rdd["Parent IDs"]).map(number).collect();
        text += &format!("    {name}[{id}] x{} <- {parents:?}\n", rdd["Number of Partitions"]);
    }
    text
}

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().unwrap().iter()
}

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

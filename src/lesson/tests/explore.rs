//! The search for a fault that changes the answer.

use super::*;
use crate::trace::{ClusterConfig, Fault};

fn explored(source: &str, executors: u32, budget: usize) -> Explorer {
    let cluster = ClusterConfig { executors, ..ClusterConfig::default() };
    let spec = RunSpec { source: source.into(), cluster, ..RunSpec::default() };
    let (mut explorer, mut runs) = (Explorer::new(spec, budget), Runs::default());
    while let Some(spec) = explorer.wanted() {
        let ran = runs.of(spec);
        explorer.take(ran);
    }
    explorer
}

fn first_change(source: &str) -> Option<Change> {
    explored(source, 2, USUAL_BUDGET).breaking().next()?.change.clone()
}

const SUM: &str = "
    val sums = sc.parallelize(1 to 8, 2).map(n => (n % 2, n)).reduceByKey(_ + _)
    println(sums.collect().toList)";

#[test]
fn a_pure_program_survives_every_fault_at_some_cost() {
    for executors in [1, 2] {
        let explorer = explored(SUM, executors, USUAL_BUDGET);
        assert_eq!(explorer.breaking().next(), None);
        assert_eq!(explorer.progress(), (explorer.possible(), explorer.possible()));
        assert!(explorer.worst().unwrap().recovery.tasks >= 2);
    }
}

#[test]
fn an_accumulator_in_a_map_breaks_and_the_replay_shows_it() {
    let source = "val seen = sc.longAccumulator
        sc.parallelize(1 to 8, 2).map { n => seen.add(1); (n % 2, n) }.reduceByKey(_ + _).count()
        println(seen.value)";
    let explorer = explored(source, 2, USUAL_BUDGET);
    let replay = explorer.replay(explorer.breaking().next().unwrap());
    let again = Runs::default().of(&replay.spec);
    assert_eq!(again.output(), "12\n");
    assert_eq!(again.timeline.steps()[..=replay.step.unwrap()], replay.steps[..]);
}

#[test]
fn a_random_key_changes_the_saved_files() {
    let source = "sc.parallelize(1 to 20, 2).keyBy(_ => scala.util.Random.nextInt(2))
        .groupByKey(2).flatMap(_._2).saveAsTextFile(\"out\")";
    assert!(
        matches!(first_change(source), Some(Change::File { path }) if path.starts_with("out/"))
    );
}

#[test]
fn a_local_checkpoint_does_not_survive() {
    let source = "val kept = sc.parallelize(1 to 4, 2).localCheckpoint()\nkept.count()\nkept.sum()";
    assert!(matches!(first_change(source), Some(Change::Fails(_))));
}

#[test]
fn a_small_budget_is_spread_over_the_stages() {
    let explorer = explored(SUM, 2, 7);
    let is_failure = |trial: &&Trial| matches!(trial.faults[0].fault, Fault::FailTask(_));
    assert_eq!(explorer.progress(), (7, 7));
    assert_eq!(explorer.trials().iter().filter(is_failure).count(), 2);
}

#[test]
fn a_program_that_fails_by_itself_is_not_explored() {
    let explorer = explored("sc.parallelize(1 to 2).count() / 0", 2, USUAL_BUDGET);
    assert!(matches!(explorer.obstacle(), Some(Shortfall::Error { .. })));
    assert_eq!(explorer.progress(), (0, 0));
}

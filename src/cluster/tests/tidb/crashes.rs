//! Every party of a three-table write dies at every step of it.

use super::*;

/// It replaces a row whose unique name changes, adds rows, and splits regions. Then come three
/// readers: one at once, one after the locks have expired, and one after a later writer.
const THREE_TABLES: &str = r#"
TiDB.execute("""create table points (id int primary key, points int, key (points));
  create table history (note varchar(9)); insert into points values (1, 5)""")
val tables = Map(
  DBTable("bank", "accounts") -> Seq((1, "eve", 1), (3, "cy", 3)).toDF("id", "name", "balance"),
  DBTable("bank", "points") -> Seq((1, 6)).toDF("id", "points"),
  DBTable("bank", "history") -> Seq("paid").toDF("note"))
val split = Map("regionSplitThreshold" -> "1", "minRegionSplitNum" -> "1", "replace" -> "true")
SparkSubmit.run(try TiBatchWrite.write(tables, spark, TiDB.options ++ split) catch { case _: Exception => })
def look() = println(Seq("history", "points", "accounts").map(rows).mkString(" "))
look(); TiDB.stallDriver(); look()
TiDB.execute("update accounts set name = name; update points set points = points"); look()"#;
const NONE: &str = " [1,5] [1,ana,10.50][2,ben,20.00]\n";
const ALL: &str = "[paid] [1,6] [1,eve,1.00][2,ben,20.00][3,cy,3.00]\n";

/// Runs it with `faults` after each step of the write, and gives whether each run committed.
fn at_every_step(faults: impl Fn(usize, &Run) -> Vec<Fault>) -> Vec<bool> {
    let scenario = scenario(THREE_TABLES).on(|cluster| cluster.executors = 1);
    let healthy = scenario.run();
    let find = |wanted: fn(&Happening) -> bool| {
        healthy.events().position(|it| it.in_database().is_some_and(wanted)).expect("a write")
    };
    let first = find(|it| matches!(it, Happening::WriteStarted { .. }));
    let steps = first..find(|it| matches!(it, Happening::WriteEnded { .. }));
    let outcome = |step: usize| {
        let plan = (step..).zip(faults(step, &healthy));
        let run = plan.fold(scenario.clone(), |it, (step, fault)| it.with(step, fault)).run();
        assert!(run.0[..=step] == healthy.0[..=step], "step {step}: the past has changed");
        let committed = run.events().any(Event::is_commit_point);
        assert_eq!(run.output(), if committed { ALL } else { NONE }.repeat(3), "step {step}");
        committed
    };
    steps.map(outcome).collect()
}

#[test]
fn a_crash_of_the_driver_leaves_nothing_before_the_commit_point_and_all_after_it() {
    let commits = at_every_step(|_, _| vec![Fault::Tikv(TikvFault::CrashDriver)]);
    assert!(commits.is_sorted() && !commits[0] && commits[commits.len() - 1], "{commits:?}");
}

#[test]
fn the_write_survives_its_executor() {
    let commits = at_every_step(|_, _| vec![Fault::KillExecutor(0), Fault::ReplaceExecutor(0)]);
    assert!(!commits.contains(&false));
}

#[test]
fn the_write_survives_a_store() {
    // The victim is the store that the write is about to use.
    let next_store = |step: usize, healthy: &Run| {
        let store =
            healthy.events().skip(step + 1).find_map(|event| match event.in_database()? {
                Happening::Prewritten(batch) | Happening::Committed { batch, .. } => {
                    Some(batch.store)
                }
                _ => None,
            });
        let store = store
            .filter(|_| healthy.0[..=step].iter().any(is_prewrite))
            .unwrap_or(step as u32 % STORES + 1);
        vec![Fault::Tikv(TikvFault::KillStore(store))]
    };
    assert!(!at_every_step(next_store).contains(&false));
}

fn is_prewrite(step: &Step) -> bool {
    step.event.in_database() == Some(&Happening::PhaseStarted(WritePhase::PrewritePrimary))
}

#[test]
fn a_reader_rolls_back_a_stalled_driver_which_then_cannot_commit() {
    let source = r#"
        TiDB.before("commit primary") { println(rows("accounts")); TiDB.stallDriver(); rows("accounts") }
        attempt(save(Seq((3, "cy", 1)).toDF("id", "name", "balance"), "accounts"))
        println(rows("accounts"))"#;
    let old = "[1,ana,10.50][2,ben,20.00]";
    let run = prints(source, &[old, "commit primary key error: TxnLockNotFound", old]);
    assert!(!run.output().contains("cy"));
}

#[test]
fn a_crash_runs_no_handler_and_drops_an_open_transaction() {
    let source = r#"
        println(SparkSubmit.run {
          TiDB.execute("begin; delete from accounts")
          try TiDB.crashDriver() catch { case _: Throwable => println("caught") } finally println("finally")
        })
        println(rows("accounts") + sc.parallelize(1 to 4).count())
        TiDB.crashDriver()
        println("unreachable")"#;
    prints(source, &["false", "[1,ana,10.50][2,ben,20.00]4", "line 21: The driver has crashed"]);
}

#[test]
fn under_chaos_a_valid_write_commits_whole() {
    let (scenario, mut stores_lost) = (scenario(THREE_TABLES), 0);
    for seed in 0..12 {
        let run = scenario.run_with_chaos(Some(seed));
        assert_eq!(run.output(), ALL.repeat(3), "seed {seed}");
        assert!(seed > 0 || run == scenario.run_with_chaos(Some(seed)), "a run is a pure function");
        stores_lost +=
            run.happenings().filter(|it| matches!(it, Happening::StoreLost { .. })).count();
    }
    assert!(stores_lost > 0);
}

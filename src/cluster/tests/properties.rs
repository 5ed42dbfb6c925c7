//! What must hold for every program and every plan of faults. All are seeded.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use fastrand::Rng;

use super::shuffle::{BYPASS, FORCE_SPILL};
use super::*;

#[test]
fn a_kill_at_any_step_of_the_core_programs_keeps_the_answer() {
    let mut random = Rng::with_seed(1);
    let directory = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/conformance/cases/core");
    let mut cases: Vec<_> = fs::read_dir(directory).unwrap().map(|it| it.unwrap().path()).collect();
    cases.retain(|path| path.extension().is_some_and(|it| it == "scala"));
    cases.sort();
    assert!(cases.len() >= 27);
    for path in cases {
        let scenario = Scenario::new(&fs::read_to_string(&path).unwrap());
        let calm = scenario.run();
        for step in 0..calm.0.len() {
            let victim = random.u32(..4);
            let run = scenario.clone().with(step, Fault::KillExecutor(victim)).run();
            let place = format!("{}, executor {victim} at step {step}", path.display());
            assert!(run.0[..=step] == calm.0[..=step], "the past changed: {place}");
            assert_eq!(run.output(), calm.output(), "{place}");
            assert_no_needless_work(&run, &place);
        }
    }
}

#[test]
fn random_lineages_survive_random_faults() {
    check_random_plans(25, 8);
}

#[test]
#[ignore = "takes minutes; `./dev bench` runs it"]
fn ten_thousand_fault_plans() {
    check_random_plans(500, 20);
}

#[test]
#[ignore = "takes an hour or more; `./dev bench faults` runs it"]
fn a_million_fault_plans() {
    check_random_plans(20_000, 50);
}

#[test]
fn chaos_hits_a_shuffle_job_and_gives_the_same_trace_every_time() {
    let scenario = Scenario::new(&random_program(&mut Rng::with_seed(7)));
    let answer = scenario.run().output();
    let is_hit =
        |event: &Event| matches!(event, Event::ExecutorLost(_) | Event::TaskSabotaged { .. });
    for seed in 0..20 {
        let run = scenario.run_with_chaos(Some(seed));
        assert!(run == scenario.run_with_chaos(Some(seed)), "seed {seed}");
        assert!(run.events().any(is_hit), "seed {seed}");
        assert_eq!(run.output(), answer, "seed {seed}");
    }
}

fn check_random_plans(programs: u64, plans_each: u32) {
    let mut spills = 0;
    for seed in 0..programs {
        let mut random = Rng::with_seed(seed);
        let source = random_program(&mut random);
        let mut scenario = Scenario::new(&source);
        // A spill changes the order of records, but not from one attempt to the next.
        if seed % 2 == 1 {
            scenario = scenario.set(FORCE_SPILL, random.u32(..4)).set(BYPASS, random.u32(..4));
        }
        let calm = scenario.run();
        spills += calm.spills();
        assert!(!calm.output().contains("line "), "{source}\n{}", calm.output());
        for _ in 0..plans_each {
            let mut faulty = scenario.clone().on(|cluster| randomize(cluster, &mut random));
            for _ in 0..random.u32(1..=3) {
                let (step, executor) = (random.usize(..calm.0.len()), random.u32(..4));
                faulty = faulty.with(step, random_fault(executor, &mut random));
            }
            // Whoever has died is replaced at last, so that the job can end. The silent die late.
            for step in [calm.0.len(), 1_000_000] {
                faulty =
                    (0..5).fold(faulty, |it, dead| it.with(step, Fault::ReplaceExecutor(dead)));
            }
            let (run, place) = (faulty.run(), format!("{:#?}", faulty.spec));
            assert_eq!(run.output(), calm.output(), "{place}");
            assert_no_needless_work(&run, &place);
        }
    }
    assert!(spills > 100);
}

/// Prints its records in order, so that a change of placement or of order shows.
fn random_program(random: &mut Rng) -> String {
    const OPERATIONS: [&str; 24] = [
        "A.map { case (k, v) => (v % 5, k + v) }",
        "A.filter(_._2 % 3 != 0)",
        "A.mapValues(_ + 1).cache()",
        "A.mapValues(_ * 2).persist(MEMORY_AND_DISK_2)",
        "A.flatMap(p => Seq(p, p.swap)).persist(MEMORY_ONLY_SER)",
        "A.reduceByKey(_ + _, N)",
        "A.reduceByKey(_ - _).cache()",
        "A.groupByKey(N).mapValues(_.head)",
        "A.sortByKey(numPartitions = N)",
        "A.repartition(N)",
        "A.coalesce(N)",
        "A.distinct(N)",
        "A.union(B)",
        "new Shifted(A.rdd)",
        "{ val own = new Shifted(A.rdd).cache(); own.checkpoint(); own }",
        "new Summed(A.rdd, N).persist(MEMORY_ONLY_SER)",
        "new ShuffledRDD[Int, Int, Int](A.rdd, new HashPartitioner(N)).setKeyOrdering(Ordering.Int)",
        "A.reduceByKey(_ + _).join(B).mapValues(p => p._1 - p._2)",
        "A.cogroup(B, N).mapValues(p => p._1.sum + p._2.size)",
        "A.subtractByKey(B.filter(_._1 > 2))",
        "A.coalesce(2).cartesian(B.reduceByKey(_ + _, 2).filter(_._1 < 2)).map(p => (p._1._1, p._2._2))",
        "A.sample(false, 0.7, 3)",
        "A.zipWithIndex().map(p => (p._1._1, p._2.toInt))",
        "{ val saved = A.mapValues(_ + 3); saved.checkpoint(); saved }",
    ];
    let mut source = "import org.apache.spark.storage.StorageLevel._\nsc.setCheckpointDir(\"c\")\n\
        val r0 = sc.parallelize(1 to 24, 4).map(n => (n % 7, n))\n"
        .to_owned()
        + custom_rdds::CLASSES;
    let length = random.u32(3..9);
    for n in 1..=length {
        // The leading letters are parents, and a lone N is a number of partitions.
        let operation = OPERATIONS[random.usize(..OPERATIONS.len())]
            .replace("A.rdd", &format!("r{}", n - 1))
            .replace("A.", &format!("r{}.", n - 1))
            .replace("(B", &format!("(r{}", random.u32(..n)))
            .replace("N)", &format!("{})", random.u32(1..6)));
        source += &format!("val r{n} = {operation}\n");
        if random.u32(..3) == 0 {
            source += &format!("println(r{}.collect().toList)\n", random.u32(..=n));
        }
    }
    source
        + &format!(
            "println(r{length}.take(3).toList)\nprintln(r{length}.groupByKey().collect().toList)\n"
        )
}

fn randomize(cluster: &mut ClusterConfig, random: &mut Rng) {
    cluster.executors = random.u32(1..=5);
    cluster.cores = random.u32(1..=2);
    cluster.executors_per_node = random.u32(1..=2);
    cluster.shuffle_service = random.u32(..4) == 0;
    cluster.speculation = random.bool();
    cluster.storage_memory = random.bool().then(|| random.u64(20..200));
}

fn random_fault(executor: ExecutorId, random: &mut Rng) -> Fault {
    match random.u32(..13) {
        0 => Fault::KillNode(executor / 2),
        1 => Fault::LoseBlock(BlockId { rdd: random.u32(2..8), partition: executor }),
        2 => Fault::FailTask(executor),
        3 => Fault::KillAfterResult(executor),
        4 => Fault::SlowExecutor { executor, factor: 20 },
        5 => Fault::CollectGarbage,
        6 => Fault::CrashExecutor(executor),
        7 | 8 => Fault::SilenceExecutor(executor),
        _ => Fault::KillExecutor(executor),
    }
}

/// Keeps its own books from the events, and checks that no task sets out to compute a map output,
/// a cached block or a result that is still there.
fn assert_no_needless_work(run: &Run, place: &str) {
    let mut shuffles: BTreeMap<StageId, Option<ShuffleId>> = BTreeMap::new();
    let mut outputs: BTreeSet<MapOutputId> = BTreeSet::new();
    let mut results: BTreeSet<(StageId, PartitionIndex)> = BTreeSet::new();
    let mut blocks: BTreeSet<(BlockId, ExecutorId)> = BTreeSet::new();
    let tasks: Vec<&TaskInfo> = run.tasks().collect();
    for event in run.events() {
        match event {
            Event::JobStarted(job) => {
                shuffles
                    .extend(job.stages.iter().map(|it| (it.id, it.shuffle.map(|link| link.id))));
            }
            Event::TaskStarted(task) => {
                let is_there = match shuffles[&task.stage] {
                    Some(shuffle) => {
                        outputs.contains(&MapOutputId { shuffle, map: task.partition })
                    }
                    None => results.contains(&(task.stage, task.partition)),
                };
                let mut computed = task.pipeline.iter().filter(|used| used.cached_on.is_none());
                let is_cached = computed.any(|used| blocks.iter().any(|(it, _)| *it == used.block));
                assert!(!is_there && !is_cached, "{task:?} is needless: {place}");
            }
            Event::TaskEnded { task, outcome } => {
                let task = tasks[*task as usize];
                if matches!(outcome, TaskOutcome::Success(result) if !result.ignored) {
                    match shuffles[&task.stage] {
                        Some(shuffle) => {
                            outputs.insert(MapOutputId { shuffle, map: task.partition })
                        }
                        None => results.insert((task.stage, task.partition)),
                    };
                }
                for update in outcome.block_updates() {
                    match update.change {
                        BlockChange::Evicted | BlockChange::DidNotFit => {
                            blocks.remove(&(update.block, update.executor))
                        }
                        _ => blocks.insert((update.block, update.executor)),
                    };
                }
            }
            Event::ExecutorLost(loss) => {
                outputs.retain(|output| !loss.lost_map_outputs.contains(output));
                blocks.retain(|(_, holder)| *holder != loss.executor);
            }
            Event::ExecutorSilent { executor } => blocks.retain(|(_, holder)| holder != executor),
            Event::DataForgotten { map_outputs, .. } => {
                outputs.retain(|it| !map_outputs.contains(it))
            }
            Event::BlockLost { block, .. } => blocks.retain(|(it, _)| it != block),
            Event::RddUnpersisted { rdd, .. } => blocks.retain(|(it, _)| it.rdd != *rdd),
            _ => {}
        }
    }
}

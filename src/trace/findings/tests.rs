use super::*;
use crate::cluster::run_for_tests;
use crate::trace::Language;
use crate::trace::RunSpec;

const PAIRS: &str = "val pairs = sc.parallelize(1 to 80, 4).map(n => (n % 8, n))\n";

/// The program is `PAIRS` on line 1, then `rest`.
#[track_caller]
fn check(rest: &str, expected: &[(&str, &str, u32)]) -> Vec<Finding> {
    check_run(RunSpec { source: format!("{PAIRS}{rest}"), ..RunSpec::default() }, expected)
}

#[track_caller]
fn check_run(spec: RunSpec, expected: &[(&str, &str, u32)]) -> Vec<Finding> {
    let run: Timeline = run_for_tests(spec).into_iter().collect();
    assert_eq!(run.latest().error, None);
    let found = findings(&run);
    let brief =
        found.iter().map(|it| (it.problem.topic(), &*it.call_site.operation, it.call_site.line));
    assert_eq!(brief.collect::<Vec<_>>(), expected);
    found
}

#[test]
fn a_sound_program_has_no_findings() {
    check("pairs.cache()\npairs.reduceByKey(_ + _).collect()\npairs.count()\npairs.take(1)", &[]);
}

#[test]
fn partitions_that_a_query_has_merged_leave_no_cores_idle() {
    check(r#"pairs.toDF("k", "v").groupBy("k").count().collect()"#, &[]);
}

#[test]
fn a_small_scan_and_one_side_of_a_join_leave_no_cores_idle() {
    check(r#"spark.range(0, 9, 1, 1).write.parquet("p"); spark.read.parquet("p").collect()"#, &[]);
    let side = r#"sc.parallelize(0 to 30, 2).toDF("k")"#;
    check(&format!(r#"pairs.toDF("k", "v").join({side}, "k").collect()"#), &[]);
    check("spark.range(0, 10000, 1, 1).collect()", &[("idle-cores", "collect", 2)]);
}

#[test]
fn a_hot_key_is_skew_unless_it_is_combined_first() {
    let hot = "val hot = pairs.map(p => (if (p._2 > 8) 0 else p._1, 1))\n";
    let found = check(&format!("{hot}hot.groupByKey().count()"), &[("skew", "groupByKey", 3)]);
    let skew = Problem::Skew {
        partition: 0,
        records: 74,
        total: 80,
        tasks: 4,
        source: SkewSource::Shuffle,
    };
    assert_eq!(found[0].problem, skew);
    assert!(found[0].in_words().0.contains("74 of the 80"));
    check(&format!("{hot}hot.reduceByKey(_ + _).count()"), &[]);
}

#[test]
fn a_hot_key_is_skew_though_pyspark_shuffles_one_list_for_it() {
    let grouped = |key: &str, expected| {
        let source =
            format!("sc.parallelize(range(80), 4).map(lambda n: ({key}, n)).groupByKey().count()");
        check_run(RunSpec { language: Language::Python, source, ..RunSpec::default() }, expected)
    };
    let found = grouped("1 if n > 8 else n", &[("skew", "groupByKey", 1)]);
    let is_hot = matches!(found[0].problem, Problem::SkewInBytes { partition: 1, tasks: 4, .. });
    assert!(is_hot && found[0].in_words().1.contains("reduceByKey"), "{found:?}");
    grouped("n % 8", &[]);
}

#[test]
fn the_fix_for_a_skewed_join_is_one_that_its_api_has() {
    let fix = |join: &str| {
        let source = format!(
            "{PAIRS}val hot = pairs.map(p => (if (p._2 > 8) 0 else p._1, 1))
             val names = sc.parallelize(0 to 7, 4).map(k => (k, k))
             {join}.collect()"
        );
        let conf = vec![("spark.sql.adaptive.enabled".into(), "false".into())];
        let spec = RunSpec { source, conf, ..RunSpec::default() };
        let run = Timeline::from_iter(run_for_tests(spec));
        findings(&run).iter().find(|it| it.problem.topic() == "skew").unwrap().in_words().1
    };
    assert_eq!(fix("hot.join(names)"), SkewSource::Join.fix());
    assert_eq!(
        fix(r#"hot.toDF("k", "v").join(names.toDF("k", "name").hint("merge"), "k")"#),
        "Wrap the small side in broadcast(), or salt the hot key."
    );
}

#[test]
fn repeated_work_is_found_at_the_rdd_to_cache() {
    let again = "val big = pairs.filter(_._2 > 3)\nfor (_ <- 1 to 3) big.map(_._1).count()";
    let found = check(again, &[("computed-again", "filter", 2)]);
    assert_eq!(found[0].problem, Problem::ComputedAgain { times: 3 });
    check("pairs.sortBy(_._2).count()", &[("computed-again", "map", 1)]);
}

#[test]
fn a_partitioner_is_lost_only_if_the_keys_stayed() {
    let again =
        |step: &str| format!("pairs.reduceByKey(_ + _)\n.{step}\n.reduceByKey(_ + _).count()");
    check(&again("map(p => (p._1, p._2 * 2))"), &[("lost-partitioner", "map", 3)]);
    check(&again("map(p => (p._1 + 1, p._2))"), &[]);
    check(&again("map(p => (p._1 % 4, p._2))"), &[]);
    check(&again("flatMap(p => Seq(p, (p._1 + 8, 1)))"), &[]);
    check(&again("flatMap(p => Seq(p, p))"), &[("lost-partitioner", "flatMap", 3)]);
    check(&again("mapValues(_ * 2)"), &[]);
}

#[test]
fn group_by_key_is_needless_only_if_its_groups_are_reduced() {
    let needless = [("needless-group-by-key", "groupByKey", 2)];
    let found = check("pairs.groupByKey().mapValues(_.sum).collect()", &needless);
    assert_eq!(found[0].problem, Problem::NeedlessGroupByKey { records: 80, groups: 8 });
    check("pairs.groupByKey().mapValues(_.toList.sorted).collect()", &[]);
}

#[test]
fn idle_cores_are_blamed_on_the_call_that_set_the_partitions() {
    check("pairs.coalesce(1)\n.map(_._2).count()", &[("idle-cores", "coalesce", 2)]);
    check(
        "pairs.reduceByKey(_ + _, 2)\n.map(_.swap).groupByKey().count()",
        &[("idle-cores", "reduceByKey", 2)],
    );
    check("sc.parallelize(1 to 20, 2).count()", &[("idle-cores", "parallelize", 2)]);
    check("sc.parallelize(1 to 6, 2).count()", &[]);
}

#[test]
fn python_has_the_same_findings_though_its_functions_are_fused() {
    let source = "pairs = sc.parallelize(range(80), 4).map(lambda n: (n % 8, n))
pairs.groupByKey().mapValues(sum).collect()
sums = pairs.reduceByKey(max)
doubled = sums.map(lambda p: (p[0], p[1] * 2))
doubled.reduceByKey(max).count()";
    let spec = RunSpec { language: Language::Python, source: source.into(), ..RunSpec::default() };
    let expected = [
        ("computed-again", "map", 1),
        ("needless-group-by-key", "groupByKey", 2),
        ("lost-partitioner", "map", 4),
    ];
    let found = check_run(spec, &expected);
    assert_eq!(found[1].problem, Problem::NeedlessGroupByKey { records: 80, groups: 8 });
}

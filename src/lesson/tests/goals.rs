//! Judging programs against goals.

use super::*;
use crate::trace::Event;

const WORD_COUNT: &str = r#"
// groupByKey would be slow here, and so would "cache".
val counts = sc.parallelize(Seq("b", "a", "b"), 2).map((_, 1)).reduceByKey(_ + _)
val unused = counts.mapValues(_ + 1)
val sorted = counts.sortByKey().collect()
sorted.foreach(println)
println("total = " + sorted.map(_._2).sum)
counts.saveAsTextFile("out")"#;

/// Judges a Scala program by one goal for each of `goals`.
fn verdicts(code: &str, goals: &[&str]) -> Vec<Verdict> {
    let goals = goals.iter().map(|goal| format!("=== goal\n{goal}\n")).collect::<String>();
    let lesson = parsed(&format!("rddscope lesson 3\nid: a\ntitle: b\n{goals}"), Language::Scala);
    let mut runs = Runs::default();
    let program = Submission { code: code.into(), ..Submission::default() };
    Judge::new(lesson, &program).finish(&mut |spec| runs.of(spec))
}

/// Each goal comes with what is to be said of it, which is nothing if it is met.
fn check(code: &str, cases: &[(&str, &str)]) {
    let (goals, expected): (Vec<_>, Vec<_>) = cases.iter().copied().unzip();
    let said = |verdict: Verdict| verdict.shortfall.map(|it| it.in_words(&say)).unwrap_or_default();
    assert_eq!(Vec::from_iter(verdicts(code, &goals).into_iter().map(said)), expected);
}

#[test]
fn a_measure_is_held_against_its_figure() {
    check(
        WORD_COUNT,
        &[
            ("check: shuffles <= 2", ""),
            ("Check: shuffles==2", ""),
            ("check: shuffles ≥ 2 / 9", ""),
            ("check: printed total = 3.0", ""),
            ("check: printed total < 4", ""),
            ("check: output contains (b,2)", ""),
            ("check: shuffles < 2", "goal-measure measure=shuffles wanted=< 2 found=2"),
            ("check: printed total != 3", "goal-measure measure=printed total wanted=!= 3 found=3"),
            ("check: printed mean != 3", "goal-measure-absent measure=printed mean wanted=!= 3"),
        ],
    );
}

#[test]
fn an_operator_counts_only_if_the_run_has_it() {
    check(
        WORD_COUNT,
        &[
            ("check: avoids groupByKey, cache", ""),
            ("require: foldByKey or .reduceByKey()", ""),
            ("check: uses mapValues", "goal-lacks operators=mapValues"),
            ("forbid: collect", "goal-uses operator=collect number=5"),
        ],
    );
}

#[test]
fn output_and_saved_files_are_compared_by_their_lines() {
    let differs = "goal-output difference=goal-line-differs number=2 found=(b,2) wanted=(b,3)";
    let missing = "goal-saved path=out difference=goal-line-missing wanted=(aa,1)";
    check(
        WORD_COUNT,
        &[
            ("check: output\n---\n(a, 1)\n(b, 2)\ntotal = 3", ""),
            ("check: output\n---\n(a,1)\n(b,3)", differs),
            ("check: saved out in any order\n---\n(a,1)\n(b,2)", ""),
            ("check: saved out in any order\n---\n(b,2)\n(aa,1)\n(a,1)", missing),
            ("check: saved elsewhere\n---\n1", "goal-not-saved path=elsewhere"),
        ],
    );
}

#[test]
fn a_failed_goal_goes_to_the_step_that_shows_why() {
    let goals = ["check: shuffles <= 1", "check: printed total = 4", "check: avoids sortByKey"];
    let verdicts = verdicts(WORD_COUNT, &goals);
    let event = |goal: usize| {
        let Replay { steps, step, .. } = &verdicts[goal].replay;
        &steps[step.unwrap()].event
    };
    assert!(matches!(event(0), Event::JobStarted(job) if job.call_site.operation == "collect"));
    assert!(matches!(event(1), Event::Printed { text, .. } if text.contains("total")));
    assert!(matches!(event(2), Event::RddCreated(rdd) if rdd.call_site.line == 5));
}

#[test]
fn a_program_must_end_and_meet_the_goals_fault() {
    let error = "goal-error-at number=2 message=java.lang.RuntimeException: no";
    check(
        "println(\"total 1\")\nsys.error(\"no\")",
        &[
            ("check: printed total = 1", error),
            ("check: printed total = 1\nerror: no", ""),
            (
                "check: jobs = 0\nerror: no\nfault: kill executor 0 after job 0",
                "goal-never-struck moment=after job 0",
            ),
        ],
    );
}

#[test]
fn a_goal_bounds_the_worst_recovery() {
    let code = "sc.parallelize(1 to 4, 2).map(n => (n % 2, n)).reduceByKey(_ + _).count()";
    let goals = ["check: worst recovery <= 9", "check: worst recovery in partitions < 1"];
    let [met, missed] = <[Verdict; 2]>::try_from(verdicts(code, &goals)).unwrap();
    assert_eq!(met.shortfall, None);
    assert!(matches!(missed.shortfall, Some(Shortfall::SlowRecovery { most: 0, .. })));
    assert_eq!(missed.replay.spec.faults.len(), 1);
}

#[test]
fn a_solution_that_fails_and_a_start_that_passes_are_mistakes() {
    let mistakes = |goal: &str| {
        let programs = "=== scala\nsc.range(0, 2).collect()\n=== solution\n1";
        let file = format!("rddscope lesson 3\nid: a\ntitle: b\n=== goal\n{goal}\n{programs}");
        let mistakes = mistakes_in(&parsed(&file, Language::Scala));
        Vec::from_iter(mistakes.iter().map(|it| it.in_words(&say)))
    };
    let solved = "lesson-bad-line line=6 problem=lesson-bad-solved";
    assert_eq!(mistakes("check: jobs = 0"), [""; 0]);
    assert_eq!(mistakes("check: jobs <= 1"), [solved]);
    assert!(mistakes("check: jobs = 2")[0].contains("line=4 problem=lesson-bad-solution"));
}

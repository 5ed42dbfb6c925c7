use super::fault::Anchor;
use super::markdown::Block;
use super::*;
use crate::trace::snapshot::Snapshot;
use crate::trace::{BlockChange, BlockId, Fault};
use crate::ui::session::tests::opened;

/// How many of `what` a finished run has.
fn figure(what: &str, run: &Snapshot) -> usize {
    let results = || run.tasks.values().filter_map(|task| task.result());
    let uses = run.tasks.values().flat_map(|task| &task.info.pipeline);
    let updates = results().flat_map(|result| &result.block_updates);
    match what.trim_end_matches('s') {
        "RDD" => run.rdds.len(),
        "job" => run.jobs.len(),
        "stage" => run.stages.len(),
        "task" => run.tasks.len(),
        "shuffle" => run.shuffles.len(),
        "record" => results().map(|result| result.shuffle_records_read as usize).sum(),
        "block" => updates.filter(|update| update.change == BlockChange::StoredInMemory).count(),
        "cache hit" => uses.filter(|partition| partition.cached_on.is_some()).count(),
        "map output" => run.shuffles.values().map(|shuffle| shuffle.outputs.len()).sum(),
        "recomputed task" => run.tasks.values().filter(|task| !task.recomputes.is_empty()).count(),
        _ => panic!("no way to count `{what}`"),
    }
}

#[test]
fn every_lesson_runs_and_its_figures_hold() {
    for lesson in course().iter() {
        let session = opened(lesson.clone().into());
        assert_eq!(session.error(), None, "{}", lesson.id);
        assert_eq!(session.spec.faults.len(), lesson.faults.len(), "{}", lesson.id);

        let inlines = markdown::parse(&lesson.text).into_iter().flat_map(|block| match block {
            Block::Paragraph(inlines) => inlines,
            Block::List(items) => items.into_iter().flatten().collect(),
        });
        let claims = inlines.filter(|inline| inline.bold).filter_map(|inline| {
            let (number, what) = inline.text.split_once(char::is_whitespace)?;
            Some((number.parse::<usize>().ok()?, what))
        });
        let claims: Vec<_> = claims.collect();
        assert!(!claims.is_empty(), "{}", lesson.id);
        for (claimed, what) in claims {
            assert_eq!(figure(what, &session.snapshot), claimed, "{what} in {}", lesson.id);
        }
    }
}

#[test]
fn a_lesson_of_version_1_opens() {
    let lesson = Lesson::parse(include_str!("../../../tests/fixtures/lesson-1.txt")).unwrap();
    let faults = [
        (Fault::FailTask(0), Anchor::DuringTask(0)),
        (Fault::SlowExecutor { executor: 2, factor: 10 }, Anchor::AfterTask(1)),
        (Fault::KillAfterResult(3), Anchor::DuringTask(5)),
        (Fault::KillExecutor(1), Anchor::AfterStage(0)),
        (Fault::ReplaceExecutor(1), Anchor::AfterJob(0)),
        (Fault::LoseBlock(BlockId { rdd: 1, partition: 2 }), Anchor::AfterJob(0)),
        (Fault::KillNode(2), Anchor::AfterJob(1)),
        (Fault::CollectGarbage, Anchor::AfterJob(2)),
    ];
    let expected = Lesson {
        id: "frozen".into(),
        title: "Version 1: every field".into(),
        text: "Some **text**.".into(),
        scala: "val one = 1\n\nprintln(one)".into(),
        cluster: ClusterConfig {
            executors: 6,
            cores: 2,
            executors_per_node: 2,
            storage_memory: Some(500),
            shuffle_service: true,
            speculation: true,
            max_task_failures: 2,
            locality_wait: 0,
        },
        faults: faults.map(|(fault, anchor)| LessonFault { fault, anchor }).into(),
    };
    assert_eq!(lesson, expected);
}

#[test]
fn a_malformed_lesson_is_refused_with_the_cause() {
    let check = |header: &str, cause: &str| {
        let file = format!("{FIRST_LINE}\nid: a\n{header}\n=== scala\n1");
        assert_eq!(Lesson::parse(&file), Err(cause.into()));
    };
    check("", "`title` is missing");
    check("title", "line 3: expected `name: value`");
    check("executor: 2", "line 3: unknown field `executor`");
    check("cores: -1", "line 3: `-1` is not a value for `cores`");
    check("fault: kill executor one after job 0", "line 3: `one` is not a number");
    check("fault: unplug it after job 0", "line 3: unknown fault `unplug it`");
    check("fault: kill executor 1", "line 3: a fault ends with its moment, such as `after job 0`");
    assert_eq!(
        Lesson::parse("rddscope lesson 2"),
        Err("line 1 must be `rddscope lesson 1`".into())
    );
}

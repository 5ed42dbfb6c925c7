//! Runs the operator reference's examples, all of a language as one program.

use super::operators::{self, Kind, Operator};
use super::*;
use crate::trace::{DependencyInfo, Event};
use crate::ui::session::tests::opened;
use crate::ui::session::{Program, Session};

/// What the events of the operator's own calls on these lines show it to be.
fn kind_in(run: &Session, name: &str, lines: &std::ops::Range<u32>) -> Kind {
    let events = || run.timeline.steps().iter().map(|step| &step.event);
    let made = events().filter_map(|event| match event {
        Event::RddCreated(rdd) if rdd.call_site.operation == name => Some(rdd),
        _ => None,
    });
    let made: Vec<_> = made.filter(|rdd| lines.contains(&rdd.call_site.line)).collect();
    let mut jobs = events().filter_map(|event| match event {
        Event::JobStarted(job) if lines.contains(&job.call_site.line) => Some(&job.call_site),
        _ => None,
    });
    if jobs.next_back().is_some_and(|last| last.operation == name) {
        Kind::Action
    } else if made.iter().any(|rdd| rdd.dependencies.iter().any(DependencyInfo::is_wide)) {
        Kind::Wide
    } else if made.iter().any(|rdd| rdd.dependencies.is_empty()) {
        Kind::Source
    } else if made.is_empty() {
        Kind::Other
    } else {
        Kind::Narrow
    }
}

fn check_examples(language: Language) {
    let all = operators::all(language);
    let examples: Vec<_> = all.iter().map(|operator| operator.example.as_str()).collect();
    let run = opened(Program { code: examples.join("\n"), language, ..Program::default() });
    assert_eq!(run.error(), None);
    let (mut first_line, mut wrong) = (1, Vec::new());
    for Operator { name, kind, example, .. } in &all {
        let lines = first_line..first_line + example.lines().count() as u32;
        let found = kind_in(&run, name, &lines);
        if !example.contains(&format!(".{name}"))
            || ![found, Kind::Stream, Kind::Other].contains(kind)
        {
            wrong.push((name, found));
        }
        first_line = lines.end;
    }
    assert!(all.len() > 70 && wrong.is_empty(), "{wrong:?}");
}

#[test]
fn every_scala_example_runs_and_is_of_its_kind() {
    check_examples(Language::Scala);
}

#[test]
fn every_python_example_runs_and_is_of_its_kind() {
    check_examples(Language::Python);
}

#[test]
fn a_search_finds_names_first_and_then_descriptions() {
    let all = operators::all(Language::Scala);
    let names = |query| operators::search(&all, query).iter().map(|o| &*o.name).collect::<Vec<_>>();
    assert_eq!(names(" JOIN ")[..2], ["join", "leftOuterJoin"]);
    assert_eq!(names("duplicates wide"), ["distinct", "intersection"]);
    assert_eq!(names("no such thing"), [""; 0]);
}

#[test]
fn a_search_finds_a_call_as_it_is_written_and_a_chinese_word() {
    let all = operators::all(Language::Python);
    for (query, name) in [
        ("reduceByKey()", "reduceByKey"),
        (".map(", "map"),
        ("．ｍａｐ（", "map"),
        ("rdd.flatMap(lambda s: s.split())", "flatMap"),
        ("`sort_by_key`", "sortByKey"),
        ("缓存", "cache"),
        ("连接", "join"),
        ("左外连接", "leftOuterJoin"),
        ("怎么去重？", "distinct"),
    ] {
        assert_eq!(operators::search(&all, query)[0].name, name, "{query}");
    }
    assert!(all.iter().all(|operator| !operator.words.is_empty()));
}

#[test]
fn every_operator_is_described_in_chinese() {
    locale::choose("zh-CN");
    let all = Language::ALL.map(operators::all).concat();
    let english = all.iter().filter(|operator| operator.text.is_ascii());
    assert_eq!(english.map(|operator| &operator.name).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn zip_with_index_is_said_to_count_records_which_one_partition_does_not_need() {
    let all = operators::all(Language::Scala);
    let text = &all.iter().find(|operator| operator.name == "zipWithIndex").unwrap().text;
    assert!(
        text.ends_with(
            "With several partitions, it first runs a job to count the records in them."
        )
    );
    let code = "for (n <- 1 to 2) sc.parallelize(1 to 4, n).zipWithIndex()".into();
    assert_eq!(opened(Program { code, ..Program::default() }).snapshot.jobs.len(), 1);
}

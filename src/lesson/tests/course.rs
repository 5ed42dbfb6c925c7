//! A test for each lesson of the course in each language, such as `lost_shuffle::python`.

use std::fs::read_to_string;

use super::*;
use crate::cluster::run_for_tests;

macro_rules! lessons {
    ($($name:ident)*) => {
        const TESTED: &[&str] = &[$(stringify!($name)),*];

        $(mod $name {
            #[test]
            fn scala() {
                super::check(stringify!($name), super::Language::Scala);
            }

            #[test]
            fn python() {
                super::check(stringify!($name), super::Language::Python);
            }
        })*
    };
}

lessons! {
    laziness partitions five_parts narrow_and_wide pipelining stages hidden_jobs rdd_classes
    two_languages
    shuffle reduce_or_group skew partitioner join skipped_stages coalesce repartition
    driver_and_executors not_serializable connections broadcast accumulators captured_variables fold
    caching eviction locality
    lost_partition lost_shuffle deep_recovery checkpoint stragglers retries
    through_the_driver epochs silent_executor context_cleaner sort_shuffle spill
    write_map write_dependency
    log_mining paper_stages pagerank logistic_regression mapreduce limits
    micro_batches connection_patterns backlog stream_windows stream_state output_retries
    dataframes loan_interest join_strategies adaptive skewed_join parquet
    pushdown atomic_write sub_batches hot_region
    real_failure
}

/// The lesson's figures, answers and moments hold, in its translations too.
fn check(name: &str, language: Language) {
    let path = format!("lessons/{}.txt", name.replace('_', "-"));
    let file = read_to_string(format!("static/{path}")).unwrap();
    let (lesson, mut runs) = (parsed(&file, language), Runs::default());
    assert_eq!(runs.mistakes_in(&lesson), []);
    assert!(lesson.cards.iter().any(|card| !card.claims.is_empty()), "it claims no figure");
    for folder in std::fs::read_dir("static/text").unwrap() {
        if let Ok(translation) = read_to_string(folder.unwrap().path().join(&path)) {
            assert_eq!(worded_sections(&translation), worded_sections(&file));
            let translated = Lesson::parse(&file, language, Some(&translation)).unwrap();
            assert_eq!(runs.mistakes_in(&translated.into()), []);
        }
    }
}

fn worded_sections(file: &str) -> Vec<&str> {
    let names = sections::split(file).into_iter().map(|section| section.name.text);
    names.filter(|name| ["text", "note", "question", "goal", "hint"].contains(name)).collect()
}

#[test]
fn every_lesson_of_the_course_is_named_above() {
    let contents = read_to_string("static/lessons/course.txt").unwrap();
    let entries = contents.lines().filter(|line| !line.starts_with('#'));
    let names = entries.filter_map(|line| Some(line.split_once(':')?.0.replace('-', "_")));
    let untested: Vec<_> = names.filter(|name| !TESTED.contains(&name.as_str())).collect();
    assert_eq!(untested, [""; 0]);
}

#[test]
fn a_mistyped_field_fails_where_loan_interest_says() {
    let file = read_to_string("static/lessons/loan-interest.txt").unwrap();
    let check = |language, claim: &str, source: &str, jobs: usize| {
        let last = Lesson::parse(&file, language, None).unwrap().cards.pop().unwrap();
        assert!(last.question.unwrap().explanation.ends_with(claim));
        let spec = RunSpec { language, source: source.into(), ..RunSpec::default() };
        let run = Timeline::from_iter(run_for_tests(spec));
        assert!(run.latest().error.as_ref().unwrap().message.contains("laon"));
        assert_eq!(run.latest().jobs.len(), jobs);
    };
    let scala = "case class A(loan: Int)\nsc.parallelize(Seq(A(1))).map(_.laon).count()";
    check(Language::Scala, "would not even compile.", scala, 0);
    let python = "sc.parallelize([{'loan': 1}], 1).map(lambda a: a['laon']).count()";
    check(Language::Python, "would fail only in a task.", python, 1);
}

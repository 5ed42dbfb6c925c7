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
    laziness partitions narrow_and_wide stages challenge_no_shuffle
    shuffle reduce_or_group partitioner join challenge_one_shuffle
    driver_and_executors not_serializable broadcast accumulators challenge_exact_count
    caching lost_partition lost_shuffle challenge_read_once
    five_parts pipelining hidden_jobs rdd_classes two_languages challenge_one_job
    skew skipped_stages coalesce repartition challenge_balance
    connections captured_variables fold challenge_any_cluster
    eviction locality sort_shuffle spill challenge_small_memory
    deep_recovery checkpoint stragglers retries real_failure challenge_short_recovery
    challenge_random_key
    through_the_driver epochs silent_executor context_cleaner challenge_reuse
    write_map write_dependency challenge_own_operator
    log_mining paper_stages pagerank logistic_regression mapreduce limits challenge_pagerank
    dataframes loan_interest join_strategies adaptive skewed_join parquet challenge_broadcast_join
    micro_batches connection_patterns backlog stream_windows stream_state output_retries
    challenge_exactly_once
    pushdown atomic_write sub_batches hot_region challenge_pushdown
}

/// The lesson's figures, answers and moments hold, in its translations too. No answer shows before
/// its question. The starting code of a challenge runs and misses a goal, and its solution meets all.
fn check(name: &str, language: Language) {
    let path = format!("lessons/{}.txt", name.replace('_', "-"));
    let file = read_to_string(format!("static/{path}")).unwrap();
    let (lesson, mut runs) = (parsed(&file, language), Runs::default());
    assert_eq!(runs.mistakes_in(&lesson), []);
    assert!(lesson.cards.iter().any(|card| !card.claims.is_empty()), "it claims no figure");
    let timeline = match &lesson.log {
        Some(address) => log_of_the_site(address).into(),
        None => lesson.run(&mut |spec| runs.of(spec)).timeline,
    };
    assert_eq!(lesson.spoilers(&timeline), []);
    assert_eq!(timeline.latest().error.is_some(), lesson.error.is_some());
    if name.starts_with("challenge") {
        assert_eq!(lesson.languages, Language::ALL);
        assert!(lesson.solution.is_some() && !lesson.goals.is_empty() && !lesson.hints.is_empty());
    }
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
fn every_chapter_ends_with_a_challenge_that_is_translated() {
    let contents = read_to_string("static/lessons/course.txt").unwrap();
    for chapter in contents.split("\n# ").skip(1) {
        let mut entries = chapter.lines().filter(|line| !line.starts_with('#'));
        let (id, _) = entries.rfind(|line| !line.is_empty()).unwrap().split_once(':').unwrap();
        assert!(id.starts_with("challenge-"), "{id}");
        assert!(read_to_string(format!("static/text/zh/lessons/{id}.txt")).is_ok(), "{id}");
    }
}

#[test]
fn a_question_whose_answer_is_printed_already_is_found() {
    let spoilers = |at: &str| {
        let file = format!(
            "rddscope lesson 3\nid: a\ntitle: b\n=== question\nat: {at}\nanswer: printed n\nWhat?
=== scala\nprintln(\"n 1\")\nsc.range(0, 2).count()"
        );
        let lesson = parsed(&file, Language::Scala);
        lesson.spoilers(&lesson.run(&mut |spec| Runs::default().of(spec)).timeline)
    };
    assert_eq!(spoilers("start"), []);
    assert_eq!(spoilers("before job 0"), [Flaw::AnswerShown.at(4)]);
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

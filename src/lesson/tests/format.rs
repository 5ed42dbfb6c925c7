//! The file format, in each of its versions.

use super::*;
use crate::damage::mutated_texts;
use crate::trace::{BlockId, Fault};

const VERSION_1: &str = include_str!("../../../tests/fixtures/lesson-1.txt");
const VERSION_2: &str = include_str!("../../../tests/fixtures/lesson-2.txt");
const VERSION_3: &str = include_str!("../../../tests/fixtures/lesson-3.txt");

fn settings(lesson: &Lesson) -> Vec<String> {
    lesson.conf.iter().map(|(key, value)| format!("{key}={value}")).collect()
}

fn frozen(language: Language) -> Rc<Lesson> {
    parsed(VERSION_2, language)
}

#[test]
fn a_lesson_of_version_1_opens() {
    let lesson = Lesson::parse(VERSION_1, Language::Python, None).unwrap();
    let faults = [
        (Fault::FailTask(0), Moment::During("task", 0)),
        (Fault::SlowExecutor { executor: 2, factor: 10 }, Moment::After("task", 1)),
        (Fault::KillAfterResult(3), Moment::During("task", 5)),
        (Fault::KillExecutor(1), Moment::After("stage", 0)),
        (Fault::ReplaceExecutor(1), Moment::After("job", 0)),
        (Fault::LoseBlock(BlockId { rdd: 1, partition: 2 }), Moment::After("job", 0)),
        (Fault::KillNode(2), Moment::After("job", 1)),
        (Fault::CollectGarbage, Moment::After("job", 2)),
    ];
    let expected = Lesson {
        id: "frozen".into(),
        title: "Version 1: every field".into(),
        address: "frozen".into(),
        languages: vec![Language::Scala],
        cards: vec![Card { text: "Some **text**.".into(), ..Card::default() }],
        code: "val one = 1\n\nprintln(one)".into(),
        cluster: ClusterConfig {
            executors: 6,
            cores: 2,
            executors_per_node: 2,
            storage_memory: Some(500),
            shuffle_service: true,
            speculation: true,
            max_task_failures: 2,
            locality_wait: 0,
            ..ClusterConfig::default()
        },
        conf: vec![
            ("spark.sql.adaptive.enabled".into(), "false".into()),
            ("spark.sql.shuffle.partitions".into(), "4".into()),
        ],
        faults: faults.map(|(fault, moment)| LessonFault { fault, moment }).into(),
        code_line: lesson.code_line,
        fault_lines: lesson.fault_lines.clone(),
        ..Lesson::default()
    };
    assert_eq!(lesson, expected);
}

#[test]
fn a_lesson_of_version_2_opens_in_each_language() {
    let (scala, python) = (frozen(Language::Scala), frozen(Language::Python));
    let texts = |lesson: &Lesson| lesson.cards.iter().map(|c| c.text.clone()).collect::<Vec<_>>();
    let opening = "There are **2 jobs** and `{ val n = 1 }`.\nOnly in";
    assert_eq!(texts(&scala), [&format!("{opening} Scala."), "3, or 0.", "Which?"]);
    assert_eq!(texts(&python)[1..], ["6, or 0.", "A card of one language.", "Which?"]);
    assert_eq!((scala.cluster.cores, python.cluster.cores), (1, 2));
    assert_eq!((python.code.as_str(), python.input.as_str()), ("print(1 / 0)", "typed"));

    let Compared { labels, lesson: second } = scala.compared.as_ref().unwrap();
    assert_eq!(labels, &["With a loss", "Without"]);
    assert_eq!((second.cluster.executors, second.faults.len()), (2, 0));
    assert_eq!((mistakes_in(&scala), &scala.passed_over), (vec![], &vec![]));
}

#[test]
fn a_lesson_of_version_3_has_sparks_defaults_and_its_own_settings() {
    let lesson = Rc::new(Lesson::parse(VERSION_3, Language::Scala, None).unwrap());
    assert_eq!(settings(&lesson), ["spark.sql.shuffle.partitions=6", "harbour.motto=a = b"]);
    assert_eq!(
        settings(&lesson.compared.as_ref().unwrap().lesson),
        [
            "harbour.motto=a = b",
            "spark.sql.adaptive.enabled=false",
            "spark.sql.shuffle.partitions=5"
        ]
    );
    assert_eq!(mistakes_in(&lesson), []);
}

#[test]
fn a_lesson_of_version_3_has_files_goals_hints_and_solutions() {
    for (language, hints) in [(Language::Scala, 1), (Language::Python, 2)] {
        let lesson = parsed(WITH_GOALS, language);
        let file = &lesson.files[0];
        assert_eq!((&*file.path, &*file.text), ("in/Words of today.txt", "a b a\n=== b\n"));
        let goals = lesson.goals.iter().map(|it| (it.points, it.has_own_setup, it.is_teachers));
        let (plain, own) = ((1, false, false), (1, true, false));
        assert_eq!(Vec::from_iter(goals), [(3, false, false), plain, own, plain, (1, true, true)]);
        assert_eq!(lesson.goals[0].text, "Use **one** shuffle.");
        assert!(lesson.goals[1].text.starts_with("`printed total = 5`, "));
        assert_eq!((lesson.hints.len(), lesson.hidden_findings.len()), (hints, 2));
        assert!(lesson.solution.is_some());
        assert_eq!(mistakes_in(&lesson), []);
    }
}

#[test]
fn an_older_lesson_opens_despite_a_misspelt_section_and_names_it() {
    let lesson = parsed(&VERSION_2.replace("=== question", "=== questoin"), Language::Scala);
    let flaw = Flaw::UnknownSection { name: "questoin".into(), meant: Some("question") };
    assert_eq!(lesson.passed_over, [flaw.at(26)]);
}

#[test]
fn a_query_in_an_older_lesson_has_the_job_and_the_tasks_that_it_had() {
    let file = "rddscope lesson 2\nid: a\ntitle: b\n=== text\n{1 = jobs} {6 = tasks}\n=== scala
        spark.range(0, 9, 1, 2).groupBy($\"id\" % 3).count().collect()";
    assert_eq!(mistakes_in(&parsed(file, Language::Scala)), []);
}

#[test]
fn a_wrong_figure_and_a_moment_that_never_comes_are_found() {
    let file = VERSION_2.replace("{2 = jobs}", "{3 = jobs}").replace("fault 1", "fault 7");
    let (measure, figure, found) = ("jobs".into(), "3".into(), "2".into());
    let never = Flaw::NeverComes { moment: Moment::After("fault", 7) };
    assert_eq!(
        mistakes_in(&parsed(&file, Language::Scala)),
        [Flaw::WrongFigure { measure, figure, found }.at(14), never.at(19)]
    );
}

#[test]
fn a_file_opens_however_an_editor_saved_it() {
    let sloppy = VERSION_2.replace("title:", "Title :").replace("=== note", "=== Note");
    let saved = format!("\u{feff}\r\n{}", sloppy.replace('\n', " \r\n"));
    assert_eq!(parsed(&saved, Language::Scala), parsed(&format!("\n{VERSION_2}"), Language::Scala));
}

#[test]
fn a_malformed_lesson_is_refused_with_the_cause() {
    use Flaw::*;
    let refusal = |file: &str| Lesson::parse(file, Language::Scala, None).unwrap_err();
    let check = |part: &str, line: Option<usize>, flaw: Flaw| {
        let file = format!("rddscope lesson 3\nid: a\ntitle: b\n{part}\n=== scala\n1");
        assert_eq!(refusal(&file), Mistake { line, flaw });
    };
    let wrong = |name: &str, value: &str| WrongValue { name: name.into(), value: value.into() };
    check("title:", None, Missing { name: "title" });
    check("title", Some(4), NotAField);
    check("executor: 2", Some(4), UnknownField { name: "executor".into() });
    check("cores: -1", Some(4), wrong("cores", "-1"));
    check("conf: spark.speculation", Some(4), wrong("conf", "spark.speculation"));
    check("executors: 0", Some(4), wrong("executors", "0"));
    check("fault: kill executor one after job 0", Some(4), NotANumber { word: "one".into() });
    check("fault: unplug it after job 0", Some(4), UnknownFault { fault: "unplug it".into() });
    check("fault: kill executor 1", Some(4), FaultWithoutMoment);
    check("compared cores: 2", None, Missing { name: "=== compared" });
    check("=== compared\none", Some(4), NotTwoLabels);
    check("=== note\nat: noon", Some(5), UnknownMoment { moment: "noon".into() });
    check("=== text\na\n{2 = stags}", Some(6), UnknownMeasure { measure: "stags".into() });
    check("=== question\nWhy?", Some(4), Missing { name: "answer" });
    check("findings: without luck", Some(4), wrong("findings", "without luck"));
    check("=== note\nveiw: task", Some(5), UnknownField { name: "veiw".into() });
    check("=== gaol", Some(4), UnknownSection { name: "gaol".into(), meant: Some("goal") });
    check("=== text\n===goal", Some(5), MiswrittenStart);
    check("=== file", Some(4), FileWithoutName);
    check("=== file a\n=== file a", Some(5), FileTwice { name: "a".into() });
    check("=== goal\nBe quick.", Some(4), Missing { name: "check" });
    check("=== goal\ncheck: quick", Some(5), UnknownCheck { check: "quick".into() });
    check("=== goal\ncheck: jobs = one", Some(5), NotANumber { word: "one".into() });
    check("=== goal\ncheck: output", Some(5), Missing { name: "---" });
    check("=== goal\ncheck: jobs = 1\n---\n2", Some(7), LinesWithoutCheck);
    check(
        "=== goal\ncheck: jobs = 1\nfaults: none",
        Some(6),
        UnknownField { name: "faults".into() },
    );
    check("=== teacher file b\n=== goal\ndata: a = b", Some(6), UnknownFile { name: "b".into() });
    assert_eq!(
        refusal("<html>").flaw,
        NotALesson { first_line_wanted: "rddscope lesson 3".into() }
    );
    assert_eq!(refusal("rddscope lesson 4").flaw, UnknownVersion { version: 4 });
}

#[test]
fn a_damaged_lesson_opens_or_has_a_mistake_within_its_lines() {
    for language in Language::ALL {
        let mut refused = 0;
        for file in [VERSION_2, WITH_GOALS].into_iter().flat_map(|it| mutated_texts(it, 1000)) {
            if let Err(mistake) = Lesson::parse(&file, language, None) {
                assert!(mistake.line <= Some(file.lines().count()), "{mistake:?}");
                refused += 1;
            }
        }
        assert!(refused > 100);
    }
}

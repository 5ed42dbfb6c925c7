//! Sessions on the real engine, with threads in place of workers.

use super::console::entries;
use super::*;
use crate::trace::{ClusterConfig, Language, ProjectFile, TypedLine};

const TWO_JOBS: &str = "val numbers = sc.parallelize(1 to 8, 4).map(_ * 2).cache()
numbers.count()
println(numbers.sum())";

pub fn opened(program: Program) -> Session {
    let mut session = Session::new(program);
    act(&mut session, Action::Run);
    session
}

pub fn running(code: &str) -> Session {
    opened(Program { code: code.into(), ..Program::default() })
}

/// What a draft or a link of version 1 opens with.
pub fn old_settings() -> Vec<(String, String)> {
    let settings = ["spark.sql.adaptive.enabled=false", "spark.sql.shuffle.partitions=4"];
    settings.into_iter().filter_map(crate::trace::parse_setting).collect()
}

/// What the frozen draft and link of version 2 hold.
pub fn frozen_project() -> Program {
    let helper = ProjectFile { path: "jobs/words.py".into(), text: "MARK = 'é'\n".into() };
    Program {
        language: Language::Python,
        path: "jobs/count.py".into(),
        code: "import sys, words\nprint(words.MARK, sys.argv[1:])\n".into(),
        files: vec![helper],
        arguments: "10 'a b'".into(),
        conf: vec![("spark.sql.shuffle.partitions".into(), "8".into())],
        cluster: ClusterConfig { executors: 3, ..ClusterConfig::default() },
        ..Program::default()
    }
}

fn steps_of(spec: &RunSpec) -> Vec<Step> {
    crate::cluster::run_for_tests(spec.clone())
}

/// Applies an action, and sees any run that it starts through.
pub fn act(session: &mut Session, action: Action) {
    if session.apply(action) == Some(Effect::Start) {
        finish(session);
    }
}

fn finish(session: &mut Session) {
    let ending = Some(Ending::Finished(Rc::default()));
    act(session, Action::Receive(Update { steps: steps_of(&session.spec), ending }));
}

/// Makes each run that the session wants to compare with.
pub fn make_rivals(session: &mut Session) {
    while let Some(rival) = session.wanted_rival() {
        let mut other = Session::running(&rival);
        finish(&mut other);
        act(session, Action::Compare(rival, ComparedRun::of(&other)));
    }
}

fn planned(session: &Session) -> Vec<(u32, Fault)> {
    session.spec.faults.iter().map(|planned| (planned.step, planned.fault)).collect()
}

fn console(session: &Session) -> Vec<String> {
    let entries = entries(
        &session.timeline.steps()[..=session.step],
        &session.spec.source,
        session.sources(),
    );
    entries.into_iter().map(|entry| entry.text.trim_end().to_owned()).collect()
}

#[test]
fn the_late_end_of_an_earlier_run_is_not_taken_for_the_new_one() {
    let mut session = running(TWO_JOBS);
    let (all, ending) = (steps_of(&session.spec), Some(Ending::Finished(Rc::default())));
    session.apply(Action::Run);
    session.apply(Action::Receive(Update { steps: all[9..].to_vec(), ending }));
    assert!(session.ending.is_none());
    finish(&mut session);
    assert_eq!(session.timeline.steps().len(), all.len());
}

#[test]
fn the_picture_stays_until_the_run_with_a_new_fault_has_caught_up() {
    let mut session = running(TWO_JOBS);
    act(&mut session, Action::GoTo(9));
    let before = session.snapshot.clone();
    session.apply(Action::Inject(Fault::KillExecutor(1)));

    let mut steps = steps_of(&session.spec);
    let rest = steps.split_off(10);
    session.apply(Action::Receive(Update { steps, ending: None }));
    assert!(Rc::ptr_eq(&session.snapshot, &before));
    session.apply(Action::Receive(Update { steps: rest, ending: None }));
    assert_eq!(session.step, 10);
    assert!(!session.snapshot.executors[&1].is_alive());
}

#[test]
fn a_fault_drops_the_later_ones_but_not_one_still_on_its_way() {
    let mut session = running(TWO_JOBS);
    act(&mut session, Action::Inject(Fault::KillExecutor(3)));
    act(&mut session, Action::GoTo(6));
    session.apply(Action::Inject(Fault::KillExecutor(0)));
    act(&mut session, Action::Inject(Fault::KillExecutor(1)));
    assert_eq!(planned(&session), [(6, Fault::KillExecutor(0)), (7, Fault::KillExecutor(1))]);
    // It has no task yet, so there is no recovery to watch.
    assert_eq!((session.step, session.advice()), (8, None));

    act(&mut session, Action::Undo(1));
    assert_eq!((session.step, planned(&session)), (7, vec![(6, Fault::KillExecutor(0))]));
    act(&mut session, Action::Run);
    assert_eq!((session.step, planned(&session)), (session.last_step(), vec![]));
}

#[test]
fn a_console_line_runs_after_a_kill_at_the_end() {
    let mut session = running(TWO_JOBS);
    act(&mut session, Action::Inject(Fault::KillExecutor(1)));
    assert_eq!(session.advice(), Some(Advice::NothingToRecover { can_strike_earlier: true }));
    act(&mut session, Action::Enter("println(numbers.max())".into()));
    act(&mut session, Action::GoTo(END));
    assert!(console(&session).ends_with(&["println(numbers.max())".into(), "16".into()]));
    let recomputing = session.snapshot.tasks.values().filter(|task| !task.recomputes.is_empty());
    assert_eq!(recomputing.count(), 1);
}

#[test]
fn a_line_sent_to_a_stream_shows_its_own_batch() {
    let mut session = running(
        r#"import org.apache.spark.streaming._
val ssc = new StreamingContext(sc, Seconds(1))
ssc.socketTextStream("localhost", 9999).print()
ssc.start()
ssc.awaitTermination()"#,
    );
    let lines = vec![TypedLine { source: 0, batch: 2, text: "hello".into() }];
    act(&mut session, Action::Feed(StreamInput { lines, batches: None }));
    assert!(console(&session).last().unwrap().ends_with("hello"), "{:?}", console(&session));
}

#[test]
fn an_error_in_a_console_line_is_not_the_editors() {
    let mut session = running("val n = 1");
    act(&mut session, Action::Enter("n / 0".into()));
    assert_eq!(session.error(), None);
    assert!(console(&session).iter().any(|line| line.starts_with("error: java.lang.Arithmetic")));
}

#[test]
fn play_starts_over_at_the_end_and_stops_there() {
    let mut session = running("val n = 1");
    act(&mut session, Action::TogglePlay);
    assert_eq!(session.step, 0);
    for step in 1..=session.last_step() {
        assert!(session.playing);
        act(&mut session, Action::Tick);
        assert_eq!(session.step, step);
    }
    assert!(!session.playing);
}

#[test]
fn a_run_that_has_reached_a_lessons_fault_is_given_one_more_update() {
    let mut session = Session::new(crate::ui::course::tests::lesson("lost-shuffle").into());
    session.apply(Action::Run);
    let steps = steps_of(&session.spec);
    assert_eq!(session.apply(Action::Receive(Update { steps, ending: None })), None);
    assert!(session.timeline.steps().is_empty());
    let effect = session.apply(Action::Receive(Update { steps: Vec::new(), ending: None }));
    assert_eq!((effect, planned(&session).len()), (Some(Effect::Start), 1));
}

#[test]
fn a_lessons_fault_keeps_its_place_when_the_program_is_edited() {
    let mut session = opened(crate::ui::course::tests::lesson("lost-shuffle").into());
    let [(before, _)] = planned(&session)[..] else { panic!("one fault") };
    let edited = format!("val extra = 1\n{}", session.program.code);
    act(&mut session, Action::Edit(edited));
    act(&mut session, Action::Run);
    assert_eq!(planned(&session), [(before + 1, Fault::KillExecutor(1))]);
}

#[test]
fn console_lines_and_faults_outlast_a_change_of_files() {
    let mut session = running(TWO_JOBS);
    act(&mut session, Action::Inject(Fault::KillExecutor(1)));
    act(&mut session, Action::Enter("println(numbers.max())".into()));
    act(&mut session, Action::Edit("val unfinished =".into()));
    let before = session.spec.clone();
    assert_eq!(session.apply(Action::Reread), Some(Effect::Start));
    assert_eq!(session.spec, before);
}

#[test]
fn a_line_typed_into_a_stream_starts_a_draft_and_a_longer_wait_does_not() {
    let session = Session::new(Program::default());
    let typed = Action::Feed(StreamInput { lines: TypedLine::parse("a b"), batches: None });
    let longer = Action::Feed(StreamInput { lines: Vec::new(), batches: Some(20) });
    assert!(session.is_for_draft(&typed, false));
    assert!(!session.is_for_draft(&longer, false) && session.is_for_draft(&longer, true));
}

#[test]
fn an_export_knows_which_console_lines_failed_and_whether_the_code_has_run() {
    let mut session = running("val n = 1");
    act(&mut session, Action::Enter("n / 0".into()));
    act(&mut session, Action::Enter("n".into()));
    let request = session.export_request();
    let lines: Vec<_> = request.console.iter().map(|it| (&*it.text, it.has_failed)).collect();
    assert_eq!((lines, request.reading.is_complete), (vec![("n / 0", true), ("n", false)], true));
    act(&mut session, Action::Edit("val n = 2".into()));
    assert!(!session.export_request().reading.is_complete);
}

#[test]
fn a_query_is_compared_with_itself_under_the_other_setting_until_it_runs_again() {
    let compared = |code: &str| {
        let mut session = running(code);
        act(&mut session, Action::CompareAdaptive);
        make_rivals(&mut session);
        assert_eq!((session.wanted_rival(), session.view.as_str()), (None, "compare"));
        let found = session.comparison().unwrap();
        act(&mut session, Action::Run);
        assert_eq!(session.comparison(), None);
        (
            found.labels.unwrap().join(", "),
            found.timeline.latest().jobs.len(),
            found.warning.is_some(),
        )
    };
    let query = "spark.range(9).count()";
    assert_eq!(compared(query), ("Adaptive on, Adaptive off".into(), 1, false));
    let set = format!("spark.conf.set(\"spark.sql.adaptive.enabled\", true); {query}");
    assert_eq!(compared(&set), ("Adaptive on, Adaptive on".into(), 2, true));
}

#[test]
fn arguments_and_settings_reach_the_run() {
    let mut session = running(
        r#"object Main extends App { println(args.toList, spark.conf.get("spark.sql.shuffle.partitions")) }"#,
    );
    act(&mut session, Action::SetArguments("1 'a b'".into()));
    assert!(session.is_stale());
    act(&mut session, Action::SetConf(vec![("spark.sql.shuffle.partitions".into(), "7".into())]));
    assert_eq!(console(&session), ["(List(1, a b),7)"]);
}

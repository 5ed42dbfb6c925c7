use super::*;
use crate::trace::snapshot::script::Script;
use crate::ui::text::plain;

#[track_caller]
fn check(script: &Script, expected: &str) {
    let event = &script.0.steps().last().unwrap().event;
    assert_eq!(plain(&narrate(event, script.0.latest()).unwrap()), expected);
}

#[test]
fn a_kill_is_told_with_what_is_lost_what_runs_again_and_what_is_spared() {
    let mut script = Script::word_count(3);
    script.cache(0);
    script.job(&[&[0, 1], &[2]]);
    script.run(0);
    script.submit(1);
    script.start(1, 0, 1);
    script.kill(1);
    check(
        &script,
        "Executor 1 dies with 1 running task, 1 cached block and 1 map output. Only that runs \
         again, and only if it is needed. Spared: 2 cached blocks and 2 map outputs.",
    );
    script.job(&[&[0, 1], &[2]]);
    script.submit(2);
    check(
        &script,
        "Stage 2 runs only 1 of its 3 tasks, for the map output that is missing. The other 2 \
         outputs are spared.",
    );
}

#[test]
fn an_idle_executor_takes_nothing_with_it() {
    let mut script = Script::word_count(3);
    script.kill(3);
    check(&script, "Executor 3 dies, but nothing is lost, so nothing runs again.");
}

#[test]
fn a_program_with_no_action_is_said_to_compute_nothing() {
    let mut script = Script::word_count(3);
    script.push(Event::ApplicationEnded { error: None });
    check(
        &script,
        "The program has finished with no job: it called no action, so Spark computed nothing.",
    );
}

#[test]
fn every_step_of_a_real_run_has_a_sentence_that_fits_two_lines() {
    for timeline in crate::ui::graph::tests::real_runs().chain(event_log::tests::real_logs()) {
        for (index, step) in timeline.steps().iter().enumerate() {
            let sentence = plain(&narrate(&step.event, &timeline.snapshot_at(index)).unwrap());
            let is_advice = matches!(step.event, Event::Hint { .. });
            assert!(is_advice || (20..190).contains(&sentence.chars().count()), "{sentence}");
        }
    }
}

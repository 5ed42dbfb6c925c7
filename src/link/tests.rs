use super::*;
use crate::cluster::run_for_tests;
use crate::damage::mutated_texts;
use crate::lesson::Moment;
use crate::trace::{Fault, PlannedFault};

const FROZEN: [&str; 3] = [
    include_str!("../../tests/fixtures/share-1.txt"),
    include_str!("../../tests/fixtures/share-2.txt"),
    include_str!("../../tests/fixtures/share-3.txt"),
];

fn steps_of(spec: &RunSpec) -> Vec<Rc<Step>> {
    run_for_tests(spec.clone()).into_iter().map(Rc::new).collect()
}

#[test]
fn a_link_of_version_3_opens_whole() {
    let link = Link::decode(FROZEN[2]).unwrap();
    let data: Vec<_> = link.program.data.iter().map(|it| (&*it.path, &*it.bytes)).collect();
    assert_eq!(data, [("words.txt", "to be é\n".as_bytes()), ("raw.bin", &[0xff, 0][..])]);
    assert!(link.lesson_file.as_ref().unwrap().contains("title: Week 3"));
    let Bookmark { faults, step, ran, job, card, pinned, .. } = &link.bookmark;
    let place = |later| Place::Moment { at: Moment::During("task", 1), later };
    assert_eq!(faults, &[PlacedFault { step: place(0), fault: Fault::KillExecutor(1) }]);
    assert_eq!((*step, *card), (Some(place(1)), Some(1)));
    assert_eq!(*job, Some(ChosenTab { tab: Tab::AllRdds, during: 0 }));
    assert!(link.program.code.starts_with(&ran.as_ref().unwrap().code));
    assert_eq!(pinned.as_ref().unwrap().program.cluster.executors, 2);
    assert_eq!(Link::decode(&link.encode()), Ok(link));
}

#[test]
fn every_step_is_found_again_by_its_moment_also_after_new_steps() {
    let source = "sc.parallelize(1 to 6, 3).map(n => (n % 2, n)).reduceByKey(_ + _).count()";
    let mut spec = RunSpec { source: source.into(), ..RunSpec::default() };
    spec.faults.push(PlannedFault { step: 12, fault: Fault::KillExecutor(0) });
    let steps = steps_of(&spec);
    let longer = [&steps[..1], &steps[..]].concat();
    for step in 1..steps.len() {
        let link = Link::decode(&Link::of_run(&spec, &steps, Some(step)).encode()).unwrap();
        let (place, fault) = (link.bookmark.step.unwrap(), link.bookmark.faults[0]);
        assert_eq!((place.step(&steps), place.step(&longer)), (Some(step), Some(step + 1)));
        assert_eq!(fault.plan(&longer, &[]).unwrap().step, 13);
    }
}

#[test]
fn every_cut_of_a_link_is_told_from_a_whole_one() {
    for link in FROZEN {
        for length in 0..link.trim().len() {
            assert_eq!(Link::decode(&link[..length]), Err(Refusal::CutOff));
        }
    }
    assert!(Link::decode(&format!("{}).", FROZEN[0].trim())).is_ok());
    assert_eq!(Link::decode("4.abc"), Err(Refusal::TooNew { version: 4 }));
}

#[test]
fn a_cluster_that_cannot_start_is_refused_also_in_a_pinned_run() {
    let mut huge = Link::decode(FROZEN[0]).unwrap();
    huge.program.cluster.executors = 1_000_000;
    let mut pinning = Link::default();
    pinning.bookmark.pinned = Some(Rc::new(huge.clone()));
    for link in [huge, pinning] {
        assert_eq!(Link::decode(&link.encode()), Err(Refusal::BadCluster));
    }
}

#[test]
fn a_damaged_link_opens_or_is_refused() {
    let counts = [2000, 500, 500];
    let links = FROZEN.into_iter().zip(counts).flat_map(|(link, count)| mutated_texts(link, count));
    assert!(links.filter(|link| Link::decode(link).is_err()).count() > 1000);
}

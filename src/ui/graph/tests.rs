use super::*;
use crate::trace::snapshot::script::Script;

const PROJECTOR: Rect = Rect { x: 0.0, y: 0.0, width: 890.0, height: 370.0 };

fn last_scene(script: &Script) -> Rc<Scene> {
    Rc::new(Scene::of_period(script.0.latest(), &scene::periods(&script.0)))
}

fn word_count(partitions: u32) -> Script {
    let mut script = Script::word_count(partitions);
    script.job(&[&[0, 1], &[2]]);
    script
}

/// At every level no boxes overlap and each lies in its stage. Left to itself, it chooses `level`.
#[track_caller]
fn check(script: &Script, level: Level) {
    let scene = last_scene(script);
    let lay_out = |level| Layout::fitting(&scene, script.0.latest(), PROJECTOR, level);
    assert_eq!(lay_out(None).detail.level, level);
    for layout in [Level::Records, Level::Partitions, Level::Rdds].map(Some).map(lay_out) {
        for boxes in [&layout.groups, &layout.nodes] {
            for (index, rect) in boxes.iter().enumerate() {
                assert!(!boxes[..index].iter().any(|other| other.overlaps(rect)), "{rect:?}");
            }
        }
        for (node, rect) in scene.nodes.iter().zip(&layout.nodes) {
            let group = layout.groups[node.group];
            assert_eq!(Rect::around([&group, rect]), group);
        }
    }
}

#[test]
fn detail_follows_the_room_that_there_is() {
    check(&word_count(3), Level::Records);
    check(&word_count(18), Level::Partitions);
    check(&word_count(2000), Level::Rdds);
    check(&word_count(0), Level::Records);
}

#[test]
fn diamonds_and_long_loops_are_laid_out_without_overlap() {
    let mut script = Script::word_count(2);
    let mut ranks = 2;
    for _ in 0..10 {
        let mapped = script.rdd(2, &[ranks], &[]);
        let joined = script.rdd(2, &[mapped, ranks], &[1]);
        ranks = script.rdd(2, &[], &[joined]);
    }
    check(&script, Level::Rdds);
    let layout = Layout::fitting(&last_scene(&script), script.0.latest(), PROJECTOR, None);
    assert!(layout.bounds.scale_to_fit(PROJECTOR) > 0.7);
}

#[test]
fn a_scene_has_its_job_and_the_rdds_that_no_job_has_used() {
    let groups = |script: &Script| {
        let scene = last_scene(script);
        let rdds = |group: &scene::Group| {
            let nodes =
                scene.nodes[group.nodes.clone()].iter().filter(|node| node.output.is_none());
            (group.stage, nodes.map(|node| node.rdd).collect::<Vec<_>>())
        };
        scene.groups.iter().map(rdds).collect::<Vec<_>>()
    };
    let mut script = Script::word_count(2);
    assert_eq!(groups(&script), [(None, vec![0, 1]), (None, vec![2])]);
    script.job(&[&[0, 1]]);
    assert_eq!(groups(&script), [(Some(0), vec![0, 1]), (None, vec![2])]);
    script.rdd(2, &[2], &[]);
    script.job(&[&[0, 1], &[2, 3]]);
    assert_eq!(groups(&script), [(Some(1), vec![0, 1]), (Some(2), vec![2, 3])]);
    let starts: Vec<_> = scene::periods(&script.0).iter().map(|period| period.start).collect();
    assert_eq!(starts, [0, 5]);
}

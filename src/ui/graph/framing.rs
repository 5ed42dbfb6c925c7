//! Which job, which calls and which round are on screen. The graph follows the step, unless the
//! learner has chosen otherwise or has selected something that is not shown.

use std::collections::BTreeSet;
use std::rc::Rc;

use yew::prelude::*;

use super::layout::{Grain, Layout, Rect};
use super::scene::{self, Loops, Period, Scene};
use crate::link::{ChosenTab, Tab};
use crate::trace::RddId;
use crate::trace::snapshot::Snapshot;
use crate::ui::inspector::{Selection, Subject};
use crate::ui::session::Action;
use crate::ui::views::Props;

/// Where a loop is only a guess, or the picture is of Spark's RDDs, a scene with fewer groups and
/// nodes starts out unfolded.
const LEAST_GROUPS_TO_FOLD: usize = 15;
const LEAST_NODES_TO_FOLD: usize = 40;

pub struct Framing {
    pub tab: Tab,
    /// The period that the step is in.
    pub current: usize,
    pub layout: Rc<Layout>,
    /// An earlier job is shown as it stood when the next began.
    pub past: Option<Rc<Snapshot>>,
    pub folded: Option<bool>,
    pub on_tab: Callback<Tab>,
    pub on_fold: Callback<bool>,
    pub on_round: Callback<(usize, u32)>,
    /// Opens or closes the calls from the place that made this RDD.
    pub on_open: Callback<RddId>,
    /// How many places are open.
    pub opened: usize,
    /// The last RDD that was opened or closed, and at which step.
    pub toggled: Option<(RddId, usize)>,
}

#[hook]
pub fn use_framing(
    run: &Props,
    selection: Option<Selection>,
    pane: Rect,
    grain: Option<Grain>,
) -> Framing {
    let chosen_fold = use_state_eq(|| None::<bool>);
    let chosen_round = use_state_eq(|| None::<((usize, u32), Vec<u32>)>);
    let opened = use_state_eq(BTreeSet::<u32>::new);
    let end = run.timeline.latest();

    let periods = use_memo(run.timeline.clone(), |timeline| scene::periods(timeline));
    let current = periods.partition_point(|period| period.start <= run.step) - 1;
    // A choice stays on screen until the learner steps into another job or round.
    let chosen = run.chosen_tab.filter(|&ChosenTab { tab, during }| match tab {
        Tab::AllRdds => true,
        Tab::Period(period) => during == current && period < periods.len(),
    });
    let tab = chosen.map_or(Tab::Period(current), |chosen| chosen.tab);
    let on_tab = use_callback((run.act.clone(), current), |tab, (act, current)| {
        act.emit(Action::ChooseTab(ChosenTab { tab, during: *current }));
    });
    let until = match tab {
        Tab::Period(period) if period < current => Some(periods[period + 1].start - 1),
        _ => None,
    };
    let past = use_memo((run.timeline.clone(), until), |(timeline, until)| {
        until.map(|step| timeline.snapshot_at(step))
    });

    let whole = use_memo((run.timeline.clone(), tab, run.level, (*opened).clone()), |_| {
        let scene = match tab {
            Tab::Period(period) => Scene::of_period(end, &periods[..=period]),
            Tab::AllRdds => Scene::of_all_rdds(end),
        };
        let scene = scene.at_level(run.level, &run.timeline, &opened);
        (Loops::find(&scene, end), Rc::new(scene))
    });
    let (loops, whole) = (&whole.0, &whole.1);
    let toggled = use_state_eq(|| None::<(RddId, usize)>);
    let step = use_mut_ref(|| 0);
    step.replace(run.step);
    let on_open = use_callback(
        (opened.clone(), toggled.setter(), run.timeline.clone()),
        move |rdd, (opened, toggled, timeline)| {
            opened.set(&**opened ^ &BTreeSet::from_iter(place_of(timeline.latest(), rdd)));
            toggled.set(Some((rdd, *step.borrow())));
        },
    );

    let selected = selection.and_then(|selection| node_holding(whole, selection));
    let elsewhere = selection.filter(|_| selected.is_none());
    let period = elsewhere.and_then(|it| period_holding(&run.snapshot, &periods[..=current], it));
    let closed = match elsewhere.map(|it| it.subject) {
        Some(Subject::Rdd(rdd)) if place_of(end, rdd).is_some_and(|it| !opened.contains(&it)) => {
            Some(rdd)
        }
        _ => None,
    };
    let (show, open) = (on_tab.clone(), on_open.clone());
    use_effect_with((selection, tab), move |_| match period.map(Tab::Period) {
        Some(other) if other != tab && tab != Tab::AllRdds => show.emit(other),
        _ => closed.into_iter().for_each(|rdd| open.emit(rdd)),
    });

    let is_folded =
        chosen_fold.filter(|_| loops.repeat_in_scene()).unwrap_or(starts_folded(whole, loops));
    let active = loops.active_rounds(whole, past.as_ref().as_ref().unwrap_or(&run.snapshot));
    let chosen = chosen_round.as_ref().filter(|(_, during)| *during == active).map(|(it, _)| *it);
    let mut rounds = active.clone();
    let asked = selected.and_then(|node| loops.rounds[node]).or(chosen);
    if let Some((index, round)) = asked.filter(|(index, _)| *index < rounds.len()) {
        rounds[index] = round;
    }
    let key = (run.timeline.clone(), tab, run.level, (*opened).clone());
    let layout = use_memo((key, is_folded.then_some(rounds), pane, grain), |(_, rounds, ..)| {
        let folded = rounds.as_ref().map(|rounds| Rc::new(whole.folded(end, loops, rounds)));
        Layout::fitting(folded.as_ref().unwrap_or(whole), end, pane, grain)
    });
    let on_fold = use_callback(chosen_fold.setter(), |fold, chosen| chosen.set(Some(fold)));
    let on_round = use_callback((chosen_round.setter(), active), |round, (chosen, active)| {
        chosen.set(Some((round, active.clone())));
    });
    let (past, folded) = (Option::clone(&past), loops.repeat_in_scene().then_some(is_folded));
    Framing {
        tab,
        current,
        layout,
        past,
        folded,
        on_tab,
        on_fold,
        on_round,
        on_open,
        opened: opened.len(),
        toggled: *toggled,
    }
}

pub fn starts_folded(scene: &Scene, loops: &Loops) -> bool {
    let is_long =
        scene.groups.len() >= LEAST_GROUPS_TO_FOLD || scene.nodes.len() >= LEAST_NODES_TO_FOLD;
    is_long && loops.repeat_in_scene() || scene.shows_calls && loops.are_certain
}

fn node_holding(scene: &Scene, selection: Selection) -> Option<usize> {
    let holding =
        (0..scene.nodes.len()).filter(|&index| match (selection.subject, scene.nodes[index]) {
            (Subject::Stage(stage), _) => scene.stage_of(index) == Some(stage),
            (subject, node) => {
                node.output.map_or(Subject::Rdd(node.rdd), Subject::Shuffle) == subject
            }
        });
    holding.max_by_key(|&node| scene.stage_of(node) == selection.stage)
}

fn place_of(run: &Snapshot, rdd: RddId) -> Option<u32> {
    Some(run.rdds.get(&rdd)?.info.call.as_ref()?.place)
}

fn period_holding(now: &Snapshot, periods: &[Period], selection: Selection) -> Option<usize> {
    let stage = match selection.subject {
        Subject::Stage(stage) => stage,
        Subject::Rdd(rdd) => selection.stage.or_else(|| now.latest_stages().get(&rdd).copied())?,
        Subject::Shuffle(_) => selection.stage?,
    };
    let job = now.stages.get(&stage)?.job;
    periods.iter().position(|period| period.job == Some(job))
}

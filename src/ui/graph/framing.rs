//! Which job and which iteration are on screen. The graph follows the step, unless the learner has
//! chosen otherwise or has selected something in another view.

use std::rc::Rc;

use yew::prelude::*;

use super::Tab;
use super::arrange::Rect;
use super::layout::{Layout, Level};
use super::loops::Loop;
use super::scene::{self, Period, Scene};
use crate::trace::snapshot::{Snapshot, StageStatus};
use crate::ui::inspector::{Selection, Subject};
use crate::ui::views::Props;

/// A scene with fewer groups fits the pane, so its loop starts out open.
const LEAST_GROUPS_TO_FOLD: usize = 15;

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
    pub on_iteration: Callback<usize>,
}

#[hook]
pub fn use_framing(
    run: &Props,
    selection: Option<Selection>,
    pane: Rect,
    level: Option<Level>,
) -> Framing {
    let chosen_tab = use_state_eq(|| None::<(Tab, usize)>);
    let chosen_fold = use_state_eq(|| None::<bool>);
    let chosen_iteration = use_state_eq(|| None::<(usize, usize)>);
    let end = run.timeline.latest();

    let periods = use_memo(run.timeline.clone(), |timeline| scene::periods(timeline));
    let current = periods.partition_point(|period| period.start <= run.step) - 1;
    // A choice stays on screen until the learner steps into another job or iteration.
    let chosen = chosen_tab.filter(|&(tab, during)| match tab {
        Tab::AllRdds => true,
        Tab::Period(period) => during == current && period < periods.len(),
    });
    let tab = chosen.map_or(Tab::Period(current), |(tab, _)| tab);
    let on_tab = use_callback((chosen_tab.setter(), current), |tab, (chosen, current)| {
        chosen.set(Some((tab, *current)));
    });
    let until = match tab {
        Tab::Period(period) if period < current => Some(periods[period + 1].start - 1),
        _ => None,
    };
    let past = use_memo((run.timeline.clone(), until), |(timeline, until)| {
        until.map(|step| timeline.snapshot_at(step))
    });

    let whole = use_memo((run.timeline.clone(), tab), |_| {
        let scene = match tab {
            Tab::Period(period) => Scene::of_period(end, &periods[..=period]),
            Tab::AllRdds => Scene::of_all_rdds(end),
        };
        (Loop::find(&scene, end), Rc::new(scene))
    });
    let (found, whole) = (whole.0, &whole.1);
    let selected = selection.and_then(|selection| group_holding(whole, selection));
    let elsewhere = selection.filter(|_| selected.is_none());
    let elsewhere =
        elsewhere.and_then(|it| period_holding(&run.snapshot, &periods[..=current], it));
    let show = on_tab.clone();
    use_effect_with(selection, move |_| {
        elsewhere.into_iter().for_each(|it| show.emit(Tab::Period(it)))
    });

    let folded =
        found.filter(|_| chosen_fold.unwrap_or(whole.groups.len() >= LEAST_GROUPS_TO_FOLD));
    let now = past.as_ref().as_ref().unwrap_or(&run.snapshot);
    let active = folded.map_or(0, |it| it.iteration_at(active_group(whole, now).unwrap_or(0)));
    let open = folded.map(|folded| {
        let selected = selected.filter(|group| folded.groups().contains(group));
        let chosen =
            chosen_iteration.filter(|&(it, during)| during == active && it < folded.iterations);
        let wanted = selected.map(|group| folded.iteration_at(group)).or(chosen.map(|(it, _)| it));
        (folded, wanted.unwrap_or(active))
    });
    let layout = use_memo((run.timeline.clone(), tab, open, pane, level), |_| {
        let scene = open.map(|(folded, open)| Rc::new(folded.fold(whole, open)));
        Layout::fitting(scene.as_ref().unwrap_or(whole), end, pane, level)
    });
    let on_fold = use_callback(chosen_fold.setter(), |fold, chosen| chosen.set(Some(fold)));
    let on_iteration = use_callback((chosen_iteration.setter(), active), |it, (chosen, active)| {
        chosen.set(Some((it, *active)));
    });
    let (past, folded) = (Option::clone(&past), found.map(|_| folded.is_some()));
    Framing { tab, current, layout, past, folded, on_tab, on_fold, on_iteration }
}

/// The stage that is running or ran last, or before that the group of the newest RDD.
pub fn active_group(scene: &Scene, now: &Snapshot) -> Option<usize> {
    let stages = scene.groups.iter().enumerate().filter_map(|(index, group)| {
        let stage = now.stages.get(&group.stage?)?;
        let latest_task = stage.attempts.last().and_then(|attempt| attempt.tasks.last());
        Some(((stage.status == StageStatus::Running, latest_task), index))
    });
    let born = scene
        .nodes
        .iter()
        .filter_map(|node| Some((now.rdds.get(&node.rdd)?.info.birth_order(), node.group)));
    stages.max().map(|(_, group)| group).or_else(|| born.max().map(|(_, group)| group))
}

fn group_holding(scene: &Scene, selection: Selection) -> Option<usize> {
    let holding = scene.nodes.iter().filter(|node| match selection.subject {
        Subject::Stage(stage) => scene.groups[node.group].stage == Some(stage),
        subject => node.output.map_or(Subject::Rdd(node.rdd), Subject::Shuffle) == subject,
    });
    holding.map(|node| node.group).min_by_key(|&group| scene.groups[group].stage != selection.stage)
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

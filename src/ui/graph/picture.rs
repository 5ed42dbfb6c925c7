//! A laid-out scene at one step, as SVG: stage boxes, then dependencies, then RDDs over them.

use std::collections::BTreeMap;
use std::rc::Rc;

use yew::prelude::*;

use super::arrange::Rect;
use super::column::{Column, Model, on_enter};
use super::edges::Edges;
use super::follow::RecordId;
use super::label::{capacity, columns, first_fitting};
use super::layout::{Layout, Level, STAGE_PADDING};
use super::loops::Stack;
use super::scene::{Node, Scene};
use super::spotlight::Spotlight;
use crate::trace::snapshot::{PartitionState, Snapshot, Stage, StageStates, StageStatus};
use crate::trace::*;
use crate::ui::inspector::{Selection, Subject, stage_status};
use crate::ui::text::text;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub layout: Rc<Layout>,
    pub snapshot: Rc<Snapshot>,
    #[prop_or_default]
    pub source_line: Option<u32>,
    #[prop_or_default]
    pub selection: Option<Selection>,
    #[prop_or_default]
    pub spotlight: Rc<Spotlight>,
    #[prop_or_default]
    pub on_select: Callback<Selection>,
    #[prop_or_default]
    pub on_follow: Callback<RecordId>,
    #[prop_or_default]
    pub on_hover: Callback<Option<RddId>>,
    #[prop_or_default]
    pub on_iteration: Callback<usize>,
}

#[component]
pub fn Picture(props: &Props) -> Html {
    let Props { layout, snapshot, spotlight, .. } = props;
    let states = partition_states(&layout.scene, snapshot);
    let edges = Edges { layout, snapshot, spotlight, states: &states };
    let column = |index: usize| {
        let model = Model::new(layout, index, snapshot, states[index].as_ref()?, spotlight);
        let node = layout.scene.nodes[index];
        let key = index - layout.scene.groups[node.group].nodes.start;
        let rdd = snapshot.rdds.get(&node.output.map_or(node.rdd, |shuffle| shuffle.child));
        let lit = rdd.is_some_and(|rdd| Some(rdd.info.call_site.line) == props.source_line);
        let selected = props.selection.filter(|selection| layout.node_of(selection) == Some(index));
        let (on_select, on_follow, on_hover) =
            (&props.on_select, &props.on_follow, &props.on_hover);
        Some(html! { <Column {key} {model} {lit} {selected} {on_select} {on_follow} {on_hover} /> })
    };
    let stage_of = |index: usize| {
        let group = &layout.scene.groups[index];
        snapshot.stages.get(&group.stage.filter(|_| group.stack.is_none())?)
    };
    let frames =
        layout.scene.groups.iter().enumerate().filter_map(|(index, group)| match group.stack {
            Some(stack) => {
                let rdd = layout.scene.nodes[group.nodes.start].rdd;
                snapshot.rdds.contains_key(&rdd).then(|| stack_of_iterations(stack, index, props))
            }
            None => Some(frame(stage_of(index)?, layout.groups[index])),
        });
    // As a loop's stacks come and go, the groups between them keep their elements.
    let mut open_groups = 0;
    let groups = layout.scene.groups.iter().enumerate().map(|(index, group)| {
        let stage = stage_of(index);
        open_groups += usize::from(group.stack.is_none());
        let key = group.stack.map_or(open_groups, |_| usize::MAX - index);
        html! {
            <g {key} class="group" data-stage={stage.map(|stage| stage.info.id.to_string())}
                data-status={stage.map(|stage| status_name(stage))}>
                <g>{ for group.nodes.clone().filter_map(column) }</g>
                { for stage.map(|stage| heading(stage, index, props)) }
            </g>
        }
    });
    html! {
        <>
            <g>{ for frames }</g>
            <g>{ for python_rdds(layout, snapshot) }</g>
            <g>{ for (0..layout.scene.links.len()).map(|link| edges.view(link).unwrap_or_default()) }</g>
            <g>{ for groups }</g>
        </>
    }
}

/// For each node, the states of its partitions; none for a node that has yet to appear.
pub fn partition_states(scene: &Scene, snapshot: &Snapshot) -> Vec<Option<Vec<PartitionState>>> {
    let of_node = |node: &Node, states: &StageStates| {
        Some(match node.output {
            Some(link) => states.map_outputs(snapshot.shuffles.get(&link.id)?),
            None => states.partitions(snapshot.rdds.get(&node.rdd)?),
        })
    };
    let latest = if scene.is_overview { snapshot.latest_stages() } else { BTreeMap::new() };
    let mut by_stage = BTreeMap::new();
    let nodes = scene.nodes.iter().map(|node| {
        let stage = scene.groups[node.group].stage.or(latest.get(&node.rdd).copied());
        of_node(node, by_stage.entry(stage).or_insert_with(|| snapshot.states(stage)))
    });
    nodes.collect()
}

fn frame(stage: &Stage, at: Rect) -> Html {
    html! {
        <rect class={classes!("stage", status_name(stage))} x={at.x.to_string()} y={at.y.to_string()}
            width={at.width.to_string()} height={at.height.to_string()} rx="10" />
    }
}

fn stack_of_iterations(stack: Stack, group: usize, props: &Props) -> Html {
    let (at, on_iteration) = (props.layout.groups[group], &props.on_iteration);
    let card = |offset: f64| {
        html! {
            <rect class="stage" x={offset.to_string()} y={offset.to_string()}
                width={at.width.to_string()} height={at.height.to_string()} rx="10" />
        }
    };
    let title = text!("graph-stack", count = stack.iterations);
    let about = text!("graph-stack-about", count = stack.iterations, stages = stack.groups);
    html! {
        <g class="heading stack" data-folded={stack.iterations.to_string()} role="button" tabindex="0"
            aria-label={about.clone()} transform={format!("translate({} {})", at.x, at.y)}
            onclick={on_iteration.reform(move |_| stack.nearest)} onkeydown={on_enter(on_iteration, stack.nearest)}>
            <title>{ about }</title>
            { for [8.0, 4.0, 0.0].map(card) }
            <text class="stage-title" x={STAGE_PADDING.to_string()} y="21">{ title }</text>
        </g>
    }
}

/// A box around each PythonRDD and the operators that are fused into it.
fn python_rdds(layout: &Layout, snapshot: &Snapshot) -> impl Iterator<Item = Html> {
    let mut members = BTreeMap::<_, Vec<_>>::new();
    for (node, at) in layout.scene.nodes.iter().zip(&layout.nodes) {
        if let Some(rdd) = snapshot.rdds.get(&node.rdd).filter(|_| node.output.is_none()) {
            members.entry((node.group, rdd.info.spark_id())).or_default().push(at);
        }
    }
    let margin = if layout.detail.level == Level::Rdds { (5.0, 2.5) } else { (6.0, 3.0) };
    members.into_iter().filter(|(_, members)| members.len() > 1).map(move |((_, rdd), members)| {
        let at = Rect::around(members).grown(margin.0, margin.1);
        html! {
            <rect class="fused" data-python-rdd={rdd.to_string()} x={at.x.to_string()} y={at.y.to_string()}
                width={at.width.to_string()} height={(at.height + margin.1).to_string()} rx="8">
                <title>{ text!("graph-fused-about", rdd = rdd) }</title>
            </rect>
        }
    })
}

fn heading(stage: &Stage, group: usize, props: &Props) -> Html {
    let (id, at) = (stage.info.id, props.layout.groups[group]);
    let title = text!("graph-stage", stage = id);
    let room = at.width - 2.0 * STAGE_PADDING - columns(&title) as f64 * 8.0;
    let wordings = stage_status(stage, &props.snapshot);
    let selection = Selection { stage: Some(id), subject: Subject::Stage(id), partition: None };
    let shuffle = stage.info.shuffle.filter(|_| props.layout.detail.level == Level::Records);
    html! {
        <g transform={format!("translate({} {})", at.x, at.y)}>
            <g class={classes!("heading", (props.selection == Some(selection)).then_some("selected"))}
                role="button" tabindex="0" onclick={props.on_select.reform(move |_| selection)}
                onkeydown={on_enter(&props.on_select, selection)}>
                <title>{ format!("{title}: {}", wordings[0]) }</title>
                <rect class="halo" x="4" y="4" width={(at.width - 8.0).to_string()} height="23" rx="6" />
                <text x={STAGE_PADDING.to_string()} y="21">
                    <tspan class="stage-title">{ &title }</tspan>
                    <tspan class="stage-status" dx="7">{ first_fitting(&wordings, capacity(room, 12.0)) }</tspan>
                </text>
            </g>
            if let Some(shuffle) = shuffle {
                <g class="shuffle-label" transform={format!("translate({} {})", at.width + 37.0, label_offset(&props.layout, group))}>
                    <text class="title" y="17">{ text!("legend-wide") }</text>
                    <text class="subtitle" y="31">{ text!("graph-shuffle", shuffle = shuffle.id) }</text>
                </g>
            }
        </g>
    }
}

/// A shuffle's label goes on the side of its lines that they bend away from.
fn label_offset(layout: &Layout, group: usize) -> f64 {
    let output = layout.scene.groups[group].nodes.end - 1;
    let mut readers = layout.scene.links.iter().filter(|link| link.from == output);
    let rises = readers.any(|link| {
        layout.nodes[link.to].bottom() < layout.nodes[output].bottom() - 40.0
            && layout.nodes[link.to].y < layout.nodes[output].y
    });
    if rises { layout.groups[group].height - 34.0 } else { 20.0 }
}

fn status_name(stage: &Stage) -> &'static str {
    match stage.status {
        StageStatus::Waiting => "waiting",
        StageStatus::Skipped(_) => "skipped",
        StageStatus::Running => "running",
        StageStatus::Succeeded => "succeeded",
        StageStatus::Failed => "failed",
    }
}

impl Layout {
    fn node_of(&self, selection: &Selection) -> Option<usize> {
        let group = self.scene.groups.iter().filter(|group| group.stage == selection.stage);
        group.flat_map(|group| group.nodes.clone()).find(|&index| {
            let node = self.scene.nodes[index];
            node.output.map_or(Subject::Rdd(node.rdd), Subject::Shuffle) == selection.subject
        })
    }

    /// Where the selected thing is, and the selection as this scene has it: an RDD that was
    /// selected in one job stays selected in the next, though its stage is then another.
    pub fn find(&self, selection: Selection) -> Option<(Selection, Rect)> {
        if let Subject::Stage(stage) = selection.subject {
            let group = self.scene.groups.iter().position(|group| group.stage == Some(stage))?;
            return Some((selection, self.groups[group]));
        }
        let stages = self.scene.groups.iter().map(|group| group.stage);
        let mut choices = [selection.stage]
            .into_iter()
            .chain(stages)
            .map(|stage| Selection { stage, ..selection });
        choices.find_map(|choice| Some((choice, self.nodes[self.node_of(&choice)?])))
    }
}

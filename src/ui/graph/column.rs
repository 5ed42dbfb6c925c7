//! One RDD, or a stage's map output: a heading over its partitions.
//!
//! Its properties are plain data, so Yew redraws only the columns that a step has changed.

use yew::prelude::*;

use super::arrange::Rect;
use super::cell::{Badge, Cell, colours};
use super::label::{capacity, first_fitting};
use super::layout::{Detail, Layout, Level, MOST_ROWS};
use super::scene::Node;
use crate::trace::snapshot::{PartitionState, Progress, Snapshot};
use crate::trace::*;
use crate::ui::inspector::{Selection, Subject};
use crate::ui::text::text;

/// A folded RDD with more partitions shows one mark for several.
const MARKS_PER_LINE: usize = 10;
/// Of a folded RDD whose marks share the line.
const NAME_WIDTH: f64 = 92.0;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub model: Model,
    pub lit: bool,
    pub selected: Option<Selection>,
    pub on_select: Callback<Selection>,
    pub on_hover: Callback<Option<RddId>>,
}

#[derive(Debug, PartialEq)]
pub struct Model {
    node: Node,
    stage: Option<StageId>,
    at: Rect,
    detail: Detail,
    title: String,
    subtitle: String,
    description: String,
    persisted: bool,
    cells: Vec<Cell>,
}

#[component]
pub fn Column(props: &Props) -> Html {
    let Model { node, at, detail, .. } = props.model;
    let selection = |partition| props.model.selection(partition);
    let is_selected = |partition| props.selected == Some(selection(partition));
    let select = |partition| {
        let selection = selection(partition);
        props.on_select.reform(move |_: MouseEvent| selection)
    };
    let cells = props.model.cells.iter().enumerate().map(|(index, cell)| {
        let partition = Some(cell.partition);
        match detail.level {
            Level::Rdds => props.model.mark(index, is_selected(partition), select(partition)),
            _ => cell.view(
                detail.row(at.width, cell.partition),
                is_selected(partition),
                select(partition),
            ),
        }
    });
    let rdd = node.output.map_or(node.rdd, |shuffle| shuffle.child);
    let class =
        classes!("column", props.lit.then_some("lit"), is_selected(None).then_some("selected"));
    html! {
        <g {class} transform={format!("translate({} {})", at.x, at.y)}
            data-rdd={node.output.is_none().then(|| node.rdd.to_string())}
            data-shuffle={node.output.map(|shuffle| shuffle.id.to_string())}
            onpointerenter={props.on_hover.reform(move |_| Some(rdd))}
            onpointerleave={props.on_hover.reform(|_| None)}>
            if props.lit && detail.level != Level::Rdds {
                <rect class="halo" x="-5" y="-1" width={(at.width + 10.0).to_string()} height={(at.height + 6.0).to_string()} rx="6" />
            }
            <g class="heading" role="button" tabindex="0" aria-label={props.model.description.clone()}
                onclick={select(None)} onkeydown={on_enter(&props.on_select, selection(None))}>
                <title>{ &props.model.description }</title>
                { props.model.heading() }
            </g>
            { for cells }
            if detail.level != Level::Rdds && !(1..=MOST_ROWS).contains(&node.partitions) {
                <text class="subtitle" y={(at.height - 5.0).to_string()}>
                    { text!("graph-more-partitions", count = node.partitions.saturating_sub(MOST_ROWS)) }
                </text>
            }
        </g>
    }
}

/// Lets the keyboard press a shape that acts as a button.
pub fn on_enter(on_select: &Callback<Selection>, selection: Selection) -> Callback<KeyboardEvent> {
    let on_select = on_select.clone();
    Callback::from(move |event: KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | " ") {
            event.prevent_default();
            event.stop_propagation();
            on_select.emit(selection);
        }
    })
}

impl Model {
    pub fn new(
        layout: &Layout,
        index: usize,
        snapshot: &Snapshot,
        states: &[PartitionState],
    ) -> Self {
        let (node, at, detail) = (layout.scene.nodes[index], layout.nodes[index], layout.detail);
        let rdd = &snapshot.rdds[&node.rdd];
        let info = &rdd.info;
        let persisted = rdd.level.is_some() && node.output.is_none();
        let operation = &info.call_site.operation;
        let (titles, subtitles, description) = match node.output {
            Some(shuffle) => (
                vec![text!("graph-map-output")],
                vec![text!("graph-buckets"), text!("graph-shuffle", shuffle = shuffle.id)],
                text!("graph-map-output-of", shuffle = shuffle.id),
            ),
            None => (
                match info.compute != *operation && info.class == "MapPartitionsRDD" {
                    _ if info.is_checkpoint() => vec![text!("graph-checkpoint")],
                    true => vec![format!("{operation} · {}", info.compute), operation.clone()],
                    false => vec![operation.clone()],
                },
                vec![info.label(), text!("graph-rdd", rdd = node.rdd)],
                text!(
                    "graph-rdd-at",
                    rdd = info.label(),
                    operation = operation,
                    line = info.call_site.line
                ),
            ),
        };
        let (title, subtitle) = match detail.level {
            Level::Rdds if detail.lines == 1 => {
                (first_fitting(&titles, capacity(NAME_WIDTH, 13.5)), String::new())
            }
            Level::Rdds => {
                let number = node.output.map_or(format!("[{}]", node.rdd), |_| String::new());
                let room =
                    at.width - 12.0 - number.len() as f64 * 6.0 - if persisted { 8.0 } else { 0.0 };
                (first_fitting(&titles, capacity(room, 13.5)), number)
            }
            _ => (
                first_fitting(
                    &titles,
                    capacity(at.width + if persisted { -10.0 } else { 10.0 }, 14.0),
                ),
                first_fitting(&subtitles, capacity(at.width + 8.0, 10.3)),
            ),
        };
        let cells = match detail.level {
            Level::Rdds => marks(states, MARKS_PER_LINE * detail.lines as usize),
            _ => rows(node, snapshot, states, detail, at.width),
        };
        let stage = layout.scene.stage_of(index);
        Self { node, stage, at, detail, title, subtitle, description, persisted, cells }
    }

    fn selection(&self, partition: Option<PartitionIndex>) -> Selection {
        let subject = self.node.output.map_or(Subject::Rdd(self.node.rdd), Subject::Shuffle);
        Selection { stage: self.stage, subject, partition }
    }

    fn heading(&self) -> Html {
        let Rect { width, height, .. } = self.at;
        let persisted = self.persisted.then_some(Badge::InMemory);
        match self.detail.level {
            Level::Rdds => html! {
                <>
                    <rect class="card" width={width.to_string()} height={height.to_string()} rx="6" />
                    <text class="title folded" x="6" y="15.5">{ &self.title }</text>
                    <text class="subtitle end" x={(width - if self.persisted { 11.0 } else { 5.0 }).to_string()} y="15">{ &self.subtitle }</text>
                    { for persisted.filter(|_| self.detail.lines > 1).map(|badge| badge.view(width - 1.0, 5.0)) }
                </>
            },
            _ => html! {
                <>
                    <rect class="halo" x="-5" y="-1" width={(width + 10.0).to_string()} height="34" rx="6" />
                    <text class="title" y="14">{ &self.title }</text>
                    <text class="subtitle" y="28">{ &self.subtitle }</text>
                    { for persisted.map(|badge| badge.view(width - 7.0, 9.0)) }
                </>
            },
        }
    }

    /// A partition of a folded RDD.
    fn mark(&self, index: usize, selected: bool, onclick: Callback<MouseEvent>) -> Html {
        let Cell { partition, state, badges, .. } = &self.cells[index];
        let (left, top) = if self.detail.lines > 1 { (6.0, 22) } else { (NAME_WIDTH + 3.0, 5) };
        let pitch = (self.at.width - left - 3.0) / self.cells.len() as f64;
        let width = pitch - if pitch > 10.0 { 3.0 } else { 1.5 };
        let badge = badges.first().filter(|_| pitch > 15.0);
        html! {
            <g class={classes!("partition", "mark", selected.then_some("selected"))}
                data-partition={partition.to_string()} data-state={state.words()}
                data-executor={state.executor.map(|executor| executor.to_string())} style={colours(state.executor)}
                transform={format!("translate({:.1} {top})", left + index as f64 * pitch)} {onclick}>
                <rect class="box" width={format!("{width:.1}")} height="11" rx="2" />
                <rect class="outline" width={format!("{width:.1}")} height="11" rx="2" />
                { for badge.map(|badge| badge.view(width / 2.0, 5.5)) }
            </g>
        }
    }
}

fn rows(
    node: Node,
    snapshot: &Snapshot,
    states: &[PartitionState],
    detail: Detail,
    width: f64,
) -> Vec<Cell> {
    let is_stored = |state: &PartitionState| match node.output {
        Some(_) => state.progress == Progress::Done,
        None => state.cached,
    };
    let struck = |state: &PartitionState| state.recomputed || state.progress == Progress::Lost;
    let keeps_data = node.output.is_some() || snapshot.rdds[&node.rdd].level.is_some();
    let loss = keeps_data && states.iter().any(struck);
    let row = |(partition, state): (PartitionIndex, &PartitionState)| {
        let mut cell = Cell::new(partition, *state);
        let written = state.task.and_then(|task| snapshot.tasks.get(&task)?.ended_at);
        if loss && is_stored(state) && !struck(state) && written < snapshot.last_loss {
            cell.badges.push(Badge::Spared);
        }
        match node.output {
            Some(shuffle) => {
                let reducers =
                    snapshot.rdds.get(&shuffle.child).map_or(1, |rdd| rdd.info.partitions);
                cell.fill_map_output(snapshot, reducers, detail, width);
            }
            None => cell.fill_partition(snapshot, node.rdd, detail, width),
        }
        cell
    };
    (0..MOST_ROWS).zip(states).map(row).collect()
}

/// Where one mark stands for several partitions, it is that of the most eventful.
fn marks(states: &[PartitionState], most: usize) -> Vec<Cell> {
    let interest = |state: &PartitionState| {
        let is = |progress| state.progress == progress;
        (
            is(Progress::Lost),
            state.recomputed,
            is(Progress::Running),
            is(Progress::Pending),
            state.cached,
        )
    };
    let numbered: Vec<_> = (0..).zip(states).collect();
    let runs = numbered.chunks(states.len().div_ceil(most).max(1));
    let chosen = runs.filter_map(|run| run.iter().rev().max_by_key(|(_, state)| interest(state)));
    let mark = |&(partition, state): &(PartitionIndex, &PartitionState)| {
        let mut cell = Cell::new(partition, *state);
        cell.badges.extend(state.cached.then_some(Badge::InMemory));
        cell
    };
    chosen.map(mark).collect()
}

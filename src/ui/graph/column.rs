//! One RDD, or a stage's map output: a heading over its partitions.
//!
//! Its properties are plain data, so Yew redraws only the columns that a step has changed.

use yew::prelude::*;

use super::arrange::Rect;
use super::badge::Badge;
use super::cell::{Cell, colours, glow};
use super::follow::{Place, RecordId};
use super::label::{capacity, first_fitting};
use super::layout::{Detail, Layout, Level, MOST_ROWS};
use super::loss::Spot;
use super::rows::{marks, rows};
use super::scene::Node;
use super::spotlight::{Light, Spotlight};
use crate::trace::snapshot::{PartitionState, Snapshot};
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
    pub on_follow: Callback<RecordId>,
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
    fused_into: Option<RddId>,
    cells: Vec<Cell>,
}

#[component]
pub fn Column(props: &Props) -> Html {
    let Model { node, at, detail, .. } = props.model;
    let selection = |partition| props.model.selection(partition);
    let is_selected = |partition| props.selected == Some(selection(partition));
    let select = |partition| {
        let selection = selection(partition);
        let (on_select, on_follow) = (props.on_select.clone(), props.on_follow.clone());
        Callback::from(move |event: MouseEvent| {
            on_select.emit(selection);
            if let Some(record) = clicked_record(&event, selection) {
                on_follow.emit(record);
            }
        })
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
            data-fused-into={props.model.fused_into.map(|rdd| rdd.to_string())}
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

fn clicked_record(event: &MouseEvent, selection: Selection) -> Option<RecordId> {
    let target: web_sys::Element = event.target_unchecked_into();
    let number = |name| target.get_attribute(name)?.parse::<u32>().ok();
    let place = match Spot::selected(selection)? {
        Spot::Partition(block) => Place::Partition(block),
        Spot::Output(output) => Place::Bucket(output, number("data-bucket")?),
    };
    Some(RecordId { place, index: number("data-record")? as usize })
}

/// Lets the keyboard press a shape that acts as a button.
pub fn on_enter<Choice: Copy + 'static>(
    on_select: &Callback<Choice>,
    selection: Choice,
) -> Callback<KeyboardEvent> {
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
        spotlight: &Spotlight,
    ) -> Self {
        let (node, at, detail) = (layout.scene.nodes[index], layout.nodes[index], layout.detail);
        let rdd = &snapshot.rdds[&node.rdd];
        let info = &rdd.info;
        let persisted = rdd.level.is_some() && node.output.is_none();
        let operation = &info.call_site.operation;
        // A file's RDD is born with its path for a name. Only `setName` earns a place in the title.
        let is_born_named = operation.contains("extFile") || snapshot.log.is_some();
        let given_name = rdd.name.as_ref().filter(|_| rdd.name != info.name || !is_born_named);
        let (titles, subtitles, description) = match node.output {
            Some(shuffle) => (
                vec![text!("graph-map-output")],
                vec![text!("graph-buckets"), text!("graph-shuffle", shuffle = shuffle.id)],
                text!("graph-map-output-of", shuffle = shuffle.id),
            ),
            None => (
                match info.compute != *operation && info.class == "MapPartitionsRDD" {
                    _ if info.is_checkpoint() => vec![text!("graph-checkpoint")],
                    _ if let Some(name) = given_name => {
                        vec![format!("{name} = {operation}"), name.clone()]
                    }
                    true => vec![format!("{operation} · {}", info.compute), operation.clone()],
                    // One call of PySpark's makes many steps, which only `compute` tells apart.
                    _ if info.compute != *operation
                        && matches!(&*info.class, "PythonRDD" | "PairwiseRDD") =>
                    {
                        vec![format!("{operation} · {}", info.compute), info.compute.clone()]
                    }
                    false => vec![operation.clone()],
                },
                match info.fused_into {
                    Some(rdd) => vec![
                        text!("graph-fused", rdd = info.label()),
                        text!("graph-fused", rdd = format!("[{rdd}]")),
                    ],
                    None => vec![info.label(), text!("graph-rdd", rdd = node.rdd)],
                },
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
                let number =
                    node.output.map_or(format!("[{}]", info.spark_id()), |_| String::new());
                let room =
                    at.width - 12.0 - number.len() as f64 * 6.0 - if persisted { 8.0 } else { 0.0 };
                (first_fitting(&titles, capacity(room, 13.5)), number)
            }
            _ if node.is_relay => ("JVM".into(), format!("[{}]", info.spark_id())),
            _ => (
                first_fitting(
                    &titles,
                    capacity(at.width + if persisted { -10.0 } else { 10.0 }, 14.0),
                ),
                first_fitting(&subtitles, capacity(at.width + 8.0, 10.3)),
            ),
        };
        let cells = match detail.level {
            Level::Rdds => marks(node, states, spotlight, MARKS_PER_LINE * detail.lines as usize),
            _ => rows(node, snapshot, states, spotlight, detail, at.width),
        };
        let stage = layout.scene.stage_of(index);
        let fused_into = info.fused_into.filter(|_| node.output.is_none());
        Self { node, stage, at, detail, title, subtitle, description, persisted, fused_into, cells }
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
        let Cell { partition, state, badges, light, .. } = &self.cells[index];
        let (left, top) = if self.detail.lines > 1 { (6.0, 22) } else { (NAME_WIDTH + 3.0, 5) };
        let pitch = (self.at.width - left - 3.0) / self.cells.len() as f64;
        let width = pitch - if pitch > 10.0 { 3.0 } else { 1.5 };
        let badge = badges.first().filter(|_| pitch > 15.0);
        html! {
            <g class={classes!("partition", "mark", selected.then_some("selected"))}
                data-partition={partition.to_string()} data-state={state.words()} data-light={light.map(Light::name)}
                data-executor={state.executor.map(|executor| executor.to_string())} style={colours(state.executor)}
                transform={format!("translate({:.1} {top})", left + index as f64 * pitch)} {onclick}>
                { for light.map(|_| glow(width, 11.0)) }
                <rect class="box" width={format!("{width:.1}")} height="11" rx="2" />
                <rect class="outline" width={format!("{width:.1}")} height="11" rx="2" />
                { for badge.map(|badge| badge.view(width / 2.0, 5.5)) }
            </g>
        }
    }
}

//! One partition or one map output: a box whose outline, fill and badges give its state.

use yew::prelude::*;

use super::arrange::Rect;
use super::badge::Badge;
use super::follow::Place;
use super::label::{CHARACTER_WIDTH, Line, Piece, columns, compact, fit_records};
use super::layout::{Detail, LINE_HEIGHT, Level, TAB_WIDTH};
use super::spotlight::{Light, Spotlight};
use crate::trace::snapshot::{Absence, PartitionState, Progress, Snapshot};
use crate::trace::*;
use crate::ui::inspector::state_in_words;
use crate::ui::text::text;

/// More buckets than this would be too thin to see.
const MOST_BUCKETS: u32 = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub partition: PartitionIndex,
    pub state: PartitionState,
    pub content: Content,
    pub badges: Vec<Badge>,
    pub light: Option<Light>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Nothing,
    Records(Vec<Line>),
    Note(String),
    /// What each reducer will fetch, one above the other.
    StackedBuckets(Vec<Vec<Line>>),
    /// How many records each reducer will fetch, side by side.
    BucketCounts(Vec<u64>),
}

impl Cell {
    pub fn new(partition: PartitionIndex, state: PartitionState, light: Option<Light>) -> Self {
        let progress = match state.progress {
            Progress::Lost => Some(Badge::Lost),
            _ if state.recomputed => Some(Badge::Recomputed),
            Progress::Running => Some(Badge::Running),
            _ => None,
        };
        Self {
            partition,
            state,
            content: Content::Nothing,
            badges: progress.into_iter().collect(),
            light,
        }
    }

    pub fn fill_partition(
        &mut self,
        snapshot: &Snapshot,
        spotlight: &Spotlight,
        rdd: RddId,
        detail: Detail,
        width: f64,
    ) {
        let block = BlockId { rdd, partition: self.partition };
        let stored = |on_disk| if on_disk { Badge::OnDisk } else { Badge::InMemory };
        self.badges.extend(snapshot.copies(block).iter().map(|copy| stored(copy.on_disk)));
        let absence = snapshot.partition(block).and_then(|partition| partition.absence);
        if let Some(Absence::Evicted | Absence::DidNotFit) = absence {
            self.badges.push(Badge::Evicted);
        }
        let task = self.state.task.and_then(|task| snapshot.tasks.get(&task));
        self.content = match task.and_then(|task| task.records(block)) {
            None => Content::Nothing,
            Some(records) if records.count == 0 => Content::Note(text!("graph-empty")),
            Some(records) if detail.level == Level::Records => {
                let lit = spotlight.records(Place::Partition(block));
                Content::Records(fit_records(
                    records,
                    &lit,
                    columns_in(width),
                    detail.lines as usize,
                ))
            }
            Some(records) => Content::Note(compact(records.count)),
        };
    }

    pub fn fill_map_output(
        &mut self,
        snapshot: &Snapshot,
        spotlight: &Spotlight,
        shuffle: ShuffleLink,
        detail: Detail,
        width: f64,
    ) {
        let reducers = snapshot.rdds.get(&shuffle.child).map_or(1, |rdd| rdd.info.partitions);
        let output = MapOutputId { shuffle: shuffle.id, map: self.partition };
        let task = self.state.task.and_then(|task| snapshot.tasks.get(&task));
        let buckets = task.and_then(|task| task.result()).map_or(&[][..], |result| &result.buckets);
        let each = (0..reducers as usize).map(|reducer| Some(&buckets.get(reducer)?.records));
        self.content = if detail.stacks_buckets(reducers) {
            let lines = |(reducer, records): (PartitionIndex, Option<&Records>)| {
                let lit = spotlight.records(Place::Bucket(output, reducer));
                Some(fit_records(
                    records?,
                    &lit,
                    columns_in(width),
                    (detail.lines / reducers) as usize,
                ))
            };
            Content::StackedBuckets(
                (0..).zip(each).map(lines).map(Option::unwrap_or_default).collect(),
            )
        } else if reducers <= MOST_BUCKETS {
            Content::BucketCounts(
                each.map(|records| records.map_or(0, |records| records.count)).collect(),
            )
        } else if buckets.is_empty() {
            Content::Nothing
        } else {
            Content::Note(compact(buckets.iter().map(|bucket| bucket.records.count).sum()))
        };
    }

    pub fn view(&self, at: Rect, selected: bool, onclick: Callback<MouseEvent>) -> Html {
        let (width, height) = (at.width.to_string(), at.height.to_string());
        let tall = at.height > 2.0 * LINE_HEIGHT;
        let number_at = if tall { 16.0 } else { at.height / 2.0 + 4.0 };
        let tab_text = |y: f64, text: String| {
            html! { <text class="number" x={(TAB_WIDTH / 2.0).to_string()} y={y.to_string()}>{ text }</text> }
        };
        let executor = self.state.executor.filter(|_| tall);
        let badges = self.badges.iter().enumerate().map(|(index, badge)| {
            badge.view(at.width - 4.0 - 15.0 * index as f64, if tall { 2.0 } else { 4.0 })
        });
        html! {
            <g class={classes!("partition", selected.then_some("selected"))}
                data-partition={self.partition.to_string()} data-state={self.state.words()}
                data-light={self.light.map(Light::name)}
                data-executor={self.state.executor.map(|executor| executor.to_string())}
                style={colours(self.state.executor)} transform={format!("translate(0 {})", at.y)} {onclick}>
                <title>{ text!("graph-partition", partition = self.partition, state = state_in_words(&self.state)) }</title>
                { for self.light.map(|_| glow(at.width, at.height)) }
                <rect class="box" width={width.clone()} height={height.clone()} rx="5" />
                <path class="tab" d={format!("M{TAB_WIDTH} 0H5q-5 0-5 5V{}q0 5 5 5H{TAB_WIDTH}z", at.height - 5.0)} />
                { self.content.view(at) }
                if self.state.cached {
                    <rect class="inner" x="3" y="3" width={(at.width - 6.0).to_string()} height={(at.height - 6.0).to_string()} rx="3" />
                }
                { tab_text(number_at, format!("{}{}", if self.partition < 10 { "p" } else { "" }, self.partition)) }
                { for executor.map(|executor| tab_text(at.height - 7.0, format!("e{executor}"))) }
                <rect class="outline" {width} {height} rx="5" />
                { for badges }
            </g>
        }
    }
}

impl Content {
    fn view(&self, at: Rect) -> Html {
        let line = |class: &'static str, x: f64, middle: f64, text: &str| {
            html! { <text {class} x={x.to_string()} y={format!("{:.1}", middle + 4.5)}>{ text }</text> }
        };
        let left = TAB_WIDTH + 5.0;
        let paragraph = |lines: &[Line], middle: f64, bucket: Option<usize>| -> Html {
            let first = middle - (lines.len() as f64 - 1.0) * LINE_HEIGHT / 2.0;
            let lines = lines.iter().enumerate();
            lines
                .map(|(row, line)| records(line, left, first + row as f64 * LINE_HEIGHT, bucket))
                .collect()
        };
        match self {
            Self::Nothing => Html::default(),
            Self::Note(note) => line("note", left, at.height / 2.0, note),
            Self::Records(lines) => paragraph(lines, at.height / 2.0, None),
            Self::StackedBuckets(buckets) => {
                let pitch = at.height / buckets.len() as f64;
                let rules = (1..buckets.len())
                    .map(|row| format!("M{TAB_WIDTH} {:.1}H{}", row as f64 * pitch, at.width));
                let texts = buckets
                    .iter()
                    .enumerate()
                    .map(|(row, lines)| paragraph(lines, (row as f64 + 0.5) * pitch, Some(row)));
                html! { <><path class="rule" d={rules.collect::<String>()} />{ for texts }</> }
            }
            Self::BucketCounts(counts) => {
                let pitch = (at.width - TAB_WIDTH) / counts.len() as f64;
                let x = |column: f64| TAB_WIDTH + column * pitch;
                let rules = (1..counts.len())
                    .map(|column| format!("M{:.1} 0V{}", x(column as f64), at.height));
                let texts = counts.iter().enumerate().filter(|(_, count)| **count > 0).map(
                    |(column, count)| {
                        let count =
                            Some(compact(*count)).filter(|count| count.len() as f64 * 7.0 < pitch);
                        line(
                            "count",
                            x(column as f64 + 0.5),
                            at.height / 2.0,
                            count.as_deref().unwrap_or("·"),
                        )
                    },
                );
                html! { <><path class="rule" d={rules.collect::<String>()} />{ for texts }</> }
            }
        }
    }
}

/// The column hears a click on a record, and tells which by its attributes.
fn records(line: &Line, left: f64, middle: f64, bucket: Option<usize>) -> Html {
    let mut x = left;
    let marks = line.iter().filter_map(|piece| {
        let (start, width) = (x, columns(&piece.text) as f64 * CHARACTER_WIDTH);
        x += width + CHARACTER_WIDTH;
        piece.lit.then(|| html! {
            <rect class="marker" x={format!("{:.1}", start - 2.0)} y={format!("{:.1}", middle - 8.0)}
                width={format!("{:.1}", width + 4.0)} height="16" rx="3" />
        })
    });
    let piece = |(place, Piece { record, text, lit }): (usize, &Piece)| {
        html! {
            <>
                { (place > 0).then_some(" ") }
                <tspan class={lit.then_some("followed")} data-record={record.map(|index| index.to_string())}
                    data-bucket={bucket.map(|bucket| bucket.to_string())}>{ text }</tspan>
            </>
        }
    };
    html! {
        <>
            { for marks }
            <text class="record" x={left.to_string()} y={format!("{:.1}", middle + 4.5)}>
                { for line.iter().enumerate().map(piece) }
            </text>
        </>
    }
}

/// The ring around a box that is in the spotlight.
pub fn glow(width: f64, height: f64) -> Html {
    html! { <rect class="glow" x="-3" y="-3" width={format!("{:.1}", width + 6.0)} height={(height + 6.0).to_string()} rx="7" /> }
}

/// The inline style that gives an element its executor's colours.
pub fn colours(executor: Option<ExecutorId>) -> Option<String> {
    let palette = executor? % 8;
    Some(format!("--hue:var(--executor-{palette});--tint:var(--executor-{palette}-tint)"))
}

fn columns_in(width: f64) -> usize {
    ((width - TAB_WIDTH - 7.0) / CHARACTER_WIDTH) as usize
}

//! One partition or one map output: a box whose outline, fill and badges give its state.

use yew::prelude::*;

use super::arrange::Rect;
use super::label::{CHARACTER_WIDTH, compact, fit_records};
use super::layout::{Detail, LINE_HEIGHT, Level, TAB_WIDTH};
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
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Nothing,
    Records(Vec<String>),
    Note(String),
    /// What each reducer will fetch, one above the other.
    StackedBuckets(Vec<Vec<String>>),
    /// How many records each reducer will fetch, side by side.
    BucketCounts(Vec<u64>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Badge {
    Running,
    Lost,
    Recomputed,
    /// It survived the loss that struck others of its RDD or shuffle.
    Spared,
    InMemory,
    OnDisk,
    Evicted,
}

impl Cell {
    pub fn new(partition: PartitionIndex, state: PartitionState) -> Self {
        let progress = match state.progress {
            Progress::Lost => Some(Badge::Lost),
            _ if state.recomputed => Some(Badge::Recomputed),
            Progress::Running => Some(Badge::Running),
            _ => None,
        };
        Self { partition, state, content: Content::Nothing, badges: progress.into_iter().collect() }
    }

    pub fn fill_partition(&mut self, snapshot: &Snapshot, rdd: RddId, detail: Detail, width: f64) {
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
                Content::Records(fit_records(records, columns_in(width), detail.lines as usize))
            }
            Some(records) => Content::Note(compact(records.count)),
        };
    }

    pub fn fill_map_output(
        &mut self,
        snapshot: &Snapshot,
        reducers: u32,
        detail: Detail,
        width: f64,
    ) {
        let task = self.state.task.and_then(|task| snapshot.tasks.get(&task));
        let buckets = task.and_then(|task| task.result()).map_or(&[][..], |result| &result.buckets);
        let each = (0..reducers as usize).map(|reducer| Some(&buckets.get(reducer)?.records));
        self.content = if detail.stacks_buckets(reducers) {
            let lines = |records| {
                fit_records(records, columns_in(width), (detail.lines / reducers) as usize)
            };
            Content::StackedBuckets(
                each.map(|records| records.map(lines).unwrap_or_default()).collect(),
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
                data-executor={self.state.executor.map(|executor| executor.to_string())}
                style={colours(self.state.executor)} transform={format!("translate(0 {})", at.y)} {onclick}>
                <title>{ text!("graph-partition", partition = self.partition, state = state_in_words(&self.state)) }</title>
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
        let paragraph = |lines: &[String], middle: f64| -> Html {
            let first = middle - (lines.len() as f64 - 1.0) * LINE_HEIGHT / 2.0;
            let lines = lines.iter().enumerate();
            lines
                .map(|(row, text)| line("record", left, first + row as f64 * LINE_HEIGHT, text))
                .collect()
        };
        match self {
            Self::Nothing => Html::default(),
            Self::Note(note) => line("note", left, at.height / 2.0, note),
            Self::Records(lines) => paragraph(lines, at.height / 2.0),
            Self::StackedBuckets(buckets) => {
                let pitch = at.height / buckets.len() as f64;
                let rules = (1..buckets.len())
                    .map(|row| format!("M{TAB_WIDTH} {:.1}H{}", row as f64 * pitch, at.width));
                let texts = buckets
                    .iter()
                    .enumerate()
                    .map(|(row, lines)| paragraph(lines, (row as f64 + 0.5) * pitch));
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

impl Badge {
    pub fn view(self, x: f64, y: f64) -> Html {
        const CYLINDER: &str =
            "M-3.6-2.4v4.8a3.6 1.6 0 0 0 7.2 0v-4.8a3.6 1.6 0 0 0-7.2 0a3.6 1.6 0 0 0 7.2 0";
        let (name, drawing) = match self {
            Self::Running => ("running", "M-2-3.2L3.2 0L-2 3.2z"),
            Self::Lost => ("lost", "M-3-3L3 3M3-3L-3 3"),
            Self::Recomputed => ("recomputed", "M3.7 1.2A3.9 3.9 0 1 1 3.2-2.2M3.9-4.6v2.9h-2.9"),
            Self::Spared => ("spared", "M-3.4 .2L-1 2.8L3.6-2.6"),
            Self::InMemory => ("in-memory", CYLINDER),
            Self::OnDisk => ("on-disk", "M0-4a4 4 0 1 0 .01 0M0-.6a.6 .6 0 1 0 .01 0"),
            Self::Evicted => ("evicted", "M0-4V3.6M-3 .8L0 3.8L3 .8"),
        };
        html! {
            <g class="badge" data-badge={name} transform={format!("translate({x} {y})")}>
                <circle r="8" />
                <path d={drawing} />
            </g>
        }
    }
}

/// The inline style that gives an element its executor's colours.
pub fn colours(executor: Option<ExecutorId>) -> Option<String> {
    let palette = executor? % 8;
    Some(format!("--hue:var(--executor-{palette});--tint:var(--executor-{palette}-tint)"))
}

fn columns_in(width: f64) -> usize {
    ((width - TAB_WIDTH - 7.0) / CHARACTER_WIDTH) as usize
}

//! Dependencies, drawn from partition to partition while there are few enough to tell apart.

use std::collections::BTreeMap;
use std::fmt::Write;

use yew::prelude::*;

use super::arrange::Rect;
use super::cell::colours;
use super::layout::{Layout, Level, MOST_ROWS, STAGE_PADDING};
use super::loss::Spot;
use super::scene::{Link, LinkKind};
use super::spotlight::Spotlight;
use crate::trace::snapshot::{PartitionState, Progress, Snapshot};
use crate::trace::*;
use crate::ui::text::text;

/// A dependency with more lines than this is drawn as one bundle.
const MOST_LINES: u32 = 150;

type Point = (f64, f64);

/// Lines that look alike are one SVG path: its class, and the executor whose colour it takes.
type Look = (&'static str, Option<ExecutorId>);

pub struct Edges<'a> {
    pub layout: &'a Layout,
    pub snapshot: &'a Snapshot,
    pub spotlight: &'a Spotlight,
    /// For each node, those of its partitions. Empty until the node appears.
    pub states: &'a [Option<Vec<PartitionState>>],
}

impl Edges<'_> {
    pub fn view(&self, index: usize) -> Option<Html> {
        let link = &self.layout.scene.links[index];
        let (parents, children) = (self.states[link.from].as_ref(), self.states[link.to].as_ref()?);
        let child = &self.snapshot.rdds[&self.layout.scene.nodes[link.to].rdd];
        let is_cut = child.checkpoint.is_some()
            && match link.kind {
                LinkKind::Narrow(_) | LinkKind::Wide => true,
                LinkKind::Write | LinkKind::Checkpoint => false,
            };
        if link.kind == LinkKind::Checkpoint && child.checkpoint.is_none() {
            return None;
        }
        if parents.is_none() && self.layout.scene.is_stacked(link.from) {
            return None;
        }
        // Until a job plans the map output, the shuffle starts at the RDD that will be written.
        let link = &Link {
            from: link.from - usize::from(parents.is_none() && link.kind == LinkKind::Wide),
            ..*link
        };
        let parents = self.states[link.from].as_ref()?;
        let mut paths = BTreeMap::<Look, String>::new();
        match self.lines(link, &child.info, parents, children) {
            Some(lines) => {
                for (from, to, look) in lines {
                    self.route(index, link, from, to, paths.entry(look).or_default());
                }
            }
            None => {
                let active = children.iter().any(|state| state.progress == Progress::Running);
                let path = self.bundle(link, self.layout.bands[index]);
                paths.insert((if active { "bundle active" } else { "bundle" }, None), path);
            }
        }
        let dependency = match link.kind {
            LinkKind::Wide => Some("wide"),
            LinkKind::Write => None,
            LinkKind::Narrow(_) | LinkKind::Checkpoint => Some("narrow"),
        };
        let path = |((class, executor), d): (Look, String)| html! { <path {class} {d} style={colours(executor)} /> };
        let end = self.layout.nodes[link.to];
        Some(html! {
            <g class={classes!("edge", is_cut.then_some("cut"))} data-dependency={dependency}>
                { for paths.into_iter().map(path) }
                if is_cut {
                    <path class="scissors" d={format!("M{} {}l-6 {}", end.x - 5.0, self.layout.row(link.to, 0).y, end.bottom() - self.layout.row(link.to, 0).y)}>
                        <title>{ text!("graph-lineage-cut") }</title>
                    </path>
                }
            </g>
        })
    }

    /// Each line's start, the partition that it ends at, and its look. None if they are bundled.
    fn lines(
        &self,
        link: &Link,
        child: &RddInfo,
        parents: &[PartitionState],
        children: &[PartitionState],
    ) -> Option<Vec<(Point, PartitionIndex, Look)>> {
        let (maps, reducers) = (parents.len() as u32, children.len() as u32);
        let too_many = link.kind == LinkKind::Wide && maps.saturating_mul(reducers) > MOST_LINES;
        let is_empty = maps == 0 || reducers == 0;
        if self.layout.detail.level == Level::Rdds
            || too_many
            || is_empty
            || self.layout.scene.is_stacked(link.to)
            || self.takes_detour(link)
        {
            return None;
        }
        let mut lines = Vec::new();
        for (to, state) in (0..MOST_ROWS).zip(children) {
            let sources = match link.kind {
                LinkKind::Narrow(dependency) => {
                    child.dependencies[dependency].kind.narrow_parents(to)
                }
                LinkKind::Wide => (0..maps).collect(),
                LinkKind::Write | LinkKind::Checkpoint => vec![to],
            };
            for from in sources.into_iter().filter(|&from| from < maps.min(MOST_ROWS)) {
                let row = self.layout.row(link.from, from);
                let from_buckets = self.layout.scene.nodes[link.from].output.is_some();
                let share = match from_buckets && self.layout.detail.stacks_buckets(reducers) {
                    true => (f64::from(to) + 0.5) / f64::from(reducers),
                    false => 0.5,
                };
                let parent = &parents[from as usize];
                let spot = |node: usize, at| Spot::of(&self.layout.scene.nodes[node], at);
                let is_lit = self.spotlight.joins(spot(link.from, from), spot(link.to, to));
                let look = match link.kind {
                    _ if is_lit => ("traced", None),
                    LinkKind::Wide => (self.fetch_look(parent, to, state, from_buckets), None),
                    _ => pipeline_look(parent, state),
                };
                lines.push(((row.right(), row.y + row.height * share), to, look));
            }
        }
        Some(lines)
    }

    fn fetch_look(
        &self,
        output: &PartitionState,
        reducer: u32,
        reader: &PartitionState,
        written: bool,
    ) -> &'static str {
        let task = output.task.filter(|_| written).and_then(|task| self.snapshot.tasks.get(&task));
        let bucket = task.and_then(|task| task.result()?.buckets.get(reducer as usize));
        match (bucket.map(|bucket| bucket.records.count), output.progress, reader.progress) {
            (Some(0), ..) => "empty",
            (Some(_), Progress::Done, Progress::Running) => "active",
            (Some(_), Progress::Done, Progress::Pending | Progress::Done | Progress::Lost) => {
                "full"
            }
            _ => "idle",
        }
    }

    fn route(
        &self,
        index: usize,
        link: &Link,
        from: Point,
        partition: PartitionIndex,
        path: &mut String,
    ) {
        let row = self.layout.row(link.to, partition);
        let share =
            (f64::from(partition) + 0.5) / f64::from(self.layout.scene.nodes[link.to].partitions);
        let mut points = vec![from];
        let [source, target] = [link.from, link.to].map(|node| self.group(node));
        let band = self.layout.bands[index].map(|band| (band.x, band.y + band.height * share));
        if source != target {
            points.push((source.right() - STAGE_PADDING, from.1));
            points.push((target.x + STAGE_PADDING, band.map_or(row.middle(), |band| band.1)));
        } else if let Some((x, y)) = band {
            points.push((x.min(from.0 + 30.0), y));
        }
        points.extend(band);
        points.push((row.x, row.middle()));
        // Drawn backwards, lines that merge have their dashes in step.
        points.reverse();
        curve(&points, path);
    }

    fn bundle(&self, link: &Link, band: Option<Rect>) -> String {
        let [from, to] = [link.from, link.to].map(|node| self.layout.nodes[node]);
        let [source, target] = [link.from, link.to].map(|node| self.group(node));
        let folded = self.layout.detail.level == Level::Rdds;
        let mut path = String::new();
        if folded && source == target {
            return match to.y - from.bottom() < from.height {
                true => format!("M{} {}V{}", from.center(), from.bottom(), to.y),
                false => format!(
                    "M{} {}q8 0 8 8V{}q0 8-8 8",
                    from.right(),
                    from.middle(),
                    to.middle() - 8.0
                ),
            };
        }
        let entry = band.unwrap_or(to).middle();
        if self.takes_detour(link) {
            let arrival = target.x - 14.0;
            let corners = if self.is_buried(link) {
                let lane = source.bottom() + 6.0;
                vec![(from.center(), from.bottom()), (from.center(), lane), (arrival, lane)]
            } else {
                let departure = source.right() + 14.0;
                let span = Rect {
                    x: departure.min(arrival),
                    width: (departure - arrival).abs(),
                    ..target
                };
                let passed = self.layout.groups.iter().filter(|group| group.overlaps(&span));
                let lane = passed.fold(target.y, |top, group| top.min(group.y)) - 12.0;
                vec![
                    (from.right(), from.middle()),
                    (departure, from.middle()),
                    (departure, lane),
                    (arrival, lane),
                ]
            };
            for (index, (x, y)) in corners.into_iter().chain([(arrival, entry)]).enumerate() {
                _ = write!(path, "{}{x:.1} {y:.1}", if index == 0 { 'M' } else { 'L' });
            }
            curve(
                &[
                    (arrival, entry),
                    (band.map_or(arrival, |band| band.x), entry),
                    (to.x, to.middle()),
                ],
                &mut path,
            );
        } else {
            let band = band.map(|band| [(target.x.max(from.right()), entry), (band.x, entry)]);
            let points = [
                &[(from.right(), from.middle())][..],
                band.as_slice().as_flattened(),
                &[(to.x, to.middle())],
            ];
            curve(&points.concat(), &mut path);
        }
        path
    }

    fn takes_detour(&self, link: &Link) -> bool {
        self.layout.is_far(link) || self.is_buried(link)
    }

    /// Whether the link leaves its group from behind other RDDs.
    fn is_buried(&self, link: &Link) -> bool {
        let scene = &self.layout.scene;
        let last = scene.groups[scene.nodes[link.from].group]
            .nodes
            .clone()
            .rfind(|&node| self.states[node].is_some());
        self.group(link.from) != self.group(link.to)
            && last.is_some_and(|last| {
                self.layout.nodes[link.from].right() < self.layout.nodes[last].x
            })
    }

    fn group(&self, node: usize) -> Rect {
        self.layout.groups[self.layout.scene.nodes[node].group]
    }
}

/// A line takes the executor's colour while records flow along it, and keeps it after a recovery.
fn pipeline_look(parent: &PartitionState, child: &PartitionState) -> Look {
    let flowed = !matches!(parent.progress, Progress::Pending | Progress::Skipped);
    match child.progress {
        Progress::Running if flowed => ("active", child.executor),
        Progress::Done if flowed && child.recomputed => ("active", child.executor),
        Progress::Done if flowed => ("full", child.executor),
        _ => ("idle", None),
    }
}

/// Joins points by curves that leave and arrive level.
fn curve(points: &[Point], path: &mut String) {
    _ = write!(path, "M{:.1} {:.1}", points[0].0, points[0].1);
    for pair in points.windows(2) {
        let ((x0, y0), (x1, y1)) = (pair[0], pair[1]);
        let middle = (x0 + x1) / 2.0;
        _ = write!(path, "C{middle:.1} {y0:.1} {middle:.1} {y1:.1} {x1:.1} {y1:.1}");
    }
}

//! Folds a loop. An iterative program makes the same stages again and again, so the graph shows
//! one iteration, with a stack for those before it and another for those after.

use std::ops::Range;

use super::scene::{Group, Link, LinkKind, Scene};
use crate::trace::snapshot::Snapshot;

/// Fewer repetitions are not worth folding.
const LEAST_ITERATIONS: usize = 4;
const MOST_GROUPS_IN_ONE: usize = 8;

/// A run of a scene's groups that repeats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loop {
    first: usize,
    period: usize,
    pub iterations: usize,
}

/// What a group of a folded scene stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stack {
    pub iterations: usize,
    pub groups: usize,
    /// The iteration that a click on it opens.
    pub nearest: usize,
}

impl Loop {
    /// The longest run of groups whose RDDs come from the same calls, in the same order.
    pub fn find(scene: &Scene, run: &Snapshot) -> Option<Self> {
        let calls = |group: &Group| {
            let rdds =
                scene.nodes[group.nodes.clone()].iter().map(|node| &run.rdds[&node.rdd].info);
            rdds.map(|rdd| (&rdd.call_site, &rdd.compute)).collect::<Vec<_>>()
        };
        let calls: Vec<_> = scene.groups.iter().map(calls).collect();
        let mut best: Option<Self> = None;
        for period in 1..=MOST_GROUPS_IN_ONE {
            let mut first = 0;
            for index in period..calls.len() {
                if calls[index] != calls[index - period] {
                    first = index + 1 - period;
                }
                let found = Self { first, period, iterations: (index + 1 - first) / period };
                let is_longer = best.is_none_or(|best| found.groups().len() > best.groups().len());
                if found.iterations >= LEAST_ITERATIONS && is_longer {
                    best = Some(found);
                }
            }
        }
        best
    }

    /// The iteration that holds a group of the whole scene, or else the nearest.
    pub fn iteration_at(&self, group: usize) -> usize {
        (group.saturating_sub(self.first) / self.period).min(self.iterations - 1)
    }

    /// The scene with only one iteration open. A stack keeps the last node of what it hides, which
    /// is the one that the next group reads.
    pub fn fold(&self, whole: &Scene, open: usize) -> Scene {
        let (all, shown) = (self.groups(), self.first + open * self.period);
        let stacks =
            [(all.start..shown, open.saturating_sub(1)), (shown + self.period..all.end, open + 1)];
        let mut scene = Scene { is_overview: whole.is_overview, ..Scene::default() };
        // For each node of the whole scene, the one that takes its place.
        let mut places = Vec::new();
        for (index, group) in whole.groups.iter().enumerate() {
            let (first, at) = (scene.nodes.len(), scene.groups.len());
            let (kept, stack) = match stacks.iter().find(|(hidden, _)| hidden.contains(&index)) {
                Some((hidden, nearest)) => {
                    places.extend(group.nodes.clone().map(|_| first));
                    if index + 1 < hidden.end {
                        continue;
                    }
                    let (groups, nearest) = (hidden.len(), *nearest);
                    let stack = Stack { iterations: groups / self.period, groups, nearest };
                    (group.nodes.end - 1..group.nodes.end, Some(stack))
                }
                None => {
                    places.extend(first..first + group.nodes.len());
                    (group.nodes.clone(), None)
                }
            };
            scene.nodes.extend(&whole.nodes[kept]);
            scene.nodes[first..].iter_mut().for_each(|node| node.group = at);
            scene.groups.push(Group { stage: group.stage, nodes: first..scene.nodes.len(), stack });
        }
        for link in &whole.links {
            let link = Link { from: places[link.from], to: places[link.to], ..*link };
            let can_be_drawn = link.kind == LinkKind::Wide
                || !(scene.is_stacked(link.from) || scene.is_stacked(link.to));
            if link.from != link.to && can_be_drawn && !scene.links.contains(&link) {
                scene.links.push(link);
            }
        }
        scene
    }

    pub fn groups(&self) -> Range<usize> {
        self.first..self.first + self.iterations * self.period
    }
}

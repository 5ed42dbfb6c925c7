//! How large a plan's result may be. The estimate is crude, as Spark's is without collected
//! statistics: a filter removes nothing, and a join multiplies. It serves to choose a join.

use super::{Node, Plan};
use crate::lang::vm::Vm;

const UNKNOWN: u64 = i64::MAX as u64;
const ROW_OVERHEAD: u64 = 8;

impl Plan {
    pub fn size_in_bytes(&self, vm: &mut Vm) -> u64 {
        let sizes = Vec::from_iter(self.children.iter().map(|child| child.size_in_bytes(vm)));
        let rows = |count: u64| count.saturating_mul(self.row_bytes());
        match &self.node {
            Node::Local(all) => rows(all.len() as u64),
            Node::Range { start, end, step, .. } => {
                (end.abs_diff(*start) / step.unsigned_abs()).saturating_mul(8)
            }
            Node::Rdd(relation) => {
                relation.checkpointed.as_ref().map_or(UNKNOWN, |it| it.size_in_bytes)
            }
            Node::Files(relation) => relation.index.size_in_bytes(),
            Node::Table(_, table) => table.size_in_bytes(vm).unwrap_or(UNKNOWN),
            Node::InMemory(cache) => match cache.rows(vm) {
                Some(count) => count.saturating_mul(self.row_bytes() - ROW_OVERHEAD),
                None => cache.plan.size_in_bytes(vm),
            },
            Node::Stage(stage) => match stage.statistics() {
                Some(statistics) => statistics.bytes,
                None => stage.logical.size_in_bytes(vm),
            },
            Node::OneRow | Node::Aggregate { keys: 0 } => rows(1),
            Node::Limit { limit: Some(limit), .. } => rows(*limit as u64),
            Node::Union => sizes.into_iter().fold(0, u64::saturating_add),
            Node::Join(kind, _) if !kind.is_filter() => sizes[0].saturating_mul(sizes[1]),
            _ if self.children.is_empty() => UNKNOWN,
            _ => {
                (sizes[0] as f64 * self.row_bytes() as f64 / self.child().row_bytes() as f64) as u64
            }
        }
    }

    /// The most rows that it can give, where that is certain.
    pub fn max_rows(&self) -> Option<u64> {
        let rows = |side: usize| self.children[side].max_rows();
        match &self.node {
            Node::Local(all) => Some(all.len() as u64),
            &Node::Range { start, end, step, .. } => Some(match (end > start) == (step > 0) {
                true => end.abs_diff(start).div_ceil(step.unsigned_abs()),
                false => 0,
            }),
            Node::Stage(stage) => stage.max_rows(),
            Node::OneRow | Node::Aggregate { keys: 0 } => Some(1),
            Node::Limit { limit: Some(limit), .. } => Some(*limit as u64),
            Node::Union => {
                self.children.iter().try_fold(0, |sum, it| it.max_rows()?.checked_add(sum))
            }
            Node::Join(kind, _) if kind.is_filter() => rows(0),
            Node::Join(kind, _) => {
                let (left, right) = (rows(0)?, rows(1)?);
                let [keeps_left, keeps_right] = kind.keeps_unmatched();
                let unmatched =
                    (left * u64::from(keeps_left)).checked_add(right * u64::from(keeps_right))?;
                Some(left.checked_mul(right)?.max(unmatched))
            }
            Node::Project(_)
            | Node::Filter
            | Node::Aggregate { .. }
            | Node::Sort { .. }
            | Node::Limit { .. }
            | Node::Repartition { .. }
            | Node::Sample { with_replacement: false, .. }
            | Node::Window => rows(0),
            _ => None,
        }
    }

    fn row_bytes(&self) -> u64 {
        ROW_OVERHEAD
            + self.output().iter().map(|column| column.data_type.default_size()).sum::<u64>()
    }
}

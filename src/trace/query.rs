//! Queries: the plan at each step of its way, and the RDDs that its operators became.

use serde::{Deserialize, Serialize};

use super::*;

pub type QueryId = u32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum QueryEvent {
    /// An action on a DataFrame has been planned.
    Planned(Box<QueryInfo>),
    /// More of the physical plan has become RDDs. An operator is named by its place in
    /// `PlanTree::lines`. A job follows, unless the action only asks for the RDD.
    Compiled { query: QueryId, rdds: Vec<(u32, RddId)> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueryInfo {
    pub id: QueryId,
    pub call_site: CallSite,
    pub analyzed: PlanTree,
    pub optimized: PlanTree,
    pub physical: PlanTree,
    /// The optimizer's rules that changed something.
    pub rules: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanTree {
    pub name: String,
    pub detail: String,
    pub children: Vec<PlanTree>,
}

impl PlanTree {
    /// Each operator, parents first, with the branches that `explain` draws before it.
    pub fn lines(&self) -> Vec<(String, &PlanTree)> {
        let mut lines = vec![(String::new(), self)];
        for (index, child) in self.children.iter().enumerate() {
            let is_last = index + 1 == self.children.len();
            for (line, (branches, operator)) in child.lines().into_iter().enumerate() {
                let start = [[":- ", ":  "], ["+- ", "   "]][usize::from(is_last)][line.min(1)];
                lines.push((format!("{start}{branches}"), operator));
            }
        }
        lines
    }
}

impl std::fmt::Display for PlanTree {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.lines().into_iter().try_for_each(|(branches, PlanTree { name, detail, .. })| {
            let space =
                if detail.is_empty() || name == "HashAggregate" || detail.starts_with("(limit") {
                    ""
                } else {
                    " "
                };
            writeln!(out, "{branches}{name}{space}{detail}")
        })
    }
}

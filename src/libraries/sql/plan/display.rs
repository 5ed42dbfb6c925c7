//! Logical plans as `explain` prints them.

use super::{JoinHint, Node, Plan};
use crate::libraries::sql::cache::Cache;
use crate::libraries::sql::expr::{Expr, Kind, list};
use crate::trace::PlanTree;

/// `[a#1, b#2]`
pub fn bracketed(exprs: &[Expr]) -> String {
    format!("[{}]", list(exprs))
}

/// `[a#1,b#2]`
pub fn tight(exprs: &[Expr]) -> String {
    format!("[{}]", Vec::from_iter(exprs.iter().map(Expr::to_string)).join(","))
}

impl Plan {
    pub fn tree(&self) -> PlanTree {
        let (name, detail) = self.describe();
        let mut children = Vec::new();
        for expr in &self.exprs {
            expr.visit(&mut |part| {
                if let Kind::Subquery(subquery) = &part.kind {
                    let (detail, inner) = (format!("#{}", subquery.id), subquery.plan.get().tree());
                    children.push(PlanTree {
                        name: "Subquery".to_owned(),
                        detail,
                        children: vec![inner],
                    });
                }
            });
        }
        children.extend(self.children.iter().map(|child| child.tree()));
        let tick = if self.is_resolved() { "" } else { "'" };
        if let Node::Limit { limit: Some(limit), offset } = self.node {
            children = vec![PlanTree {
                name: format!("{tick}LocalLimit"),
                detail: (limit + offset).to_string(),
                children,
            }];
        }
        PlanTree { name: format!("{tick}{name}"), detail, children }
    }

    pub(super) fn tree_detail(&self) -> String {
        self.describe().1
    }

    fn describe(&self) -> (&'static str, String) {
        let exprs = &self.exprs[..];
        let names = |names: &[String]| format!("[{}]", names.join(", "));
        let split = |at: usize| match at {
            0 => bracketed(exprs),
            _ => format!("{}, {}", bracketed(&exprs[..at]), bracketed(&exprs[at..])),
        };
        match &self.node {
            Node::UnresolvedRelation(parts, _) => {
                ("UnresolvedRelation", format!("{}, [], false", names(parts)))
            }
            Node::UnresolvedHint(name) if exprs.is_empty() => ("UnresolvedHint", name.clone()),
            Node::UnresolvedHint(name) => {
                ("UnresolvedHint", format!("{name}, {}", bracketed(exprs)))
            }
            Node::InlineTable(_) => ("UnresolvedInlineTable", bracketed(exprs)),
            Node::With(all) => ("CTE", names(all)),
            Node::UsingJoin(kind, None) => ("Join", format!("NaturalJoin({kind:?})")),
            Node::UsingJoin(kind, Some(keys)) => {
                ("Join", format!("UsingJoin({kind:?}, {})", names(keys)))
            }
            Node::Pivot(_) => ("Pivot", bracketed(exprs)),
            Node::Unpivot(_) => ("Unpivot", bracketed(exprs)),
            Node::Rename(all) => ("UnresolvedSubqueryColumnAliases", names(all)),
            Node::OneRow => ("OneRowRelation", String::new()),
            Node::Local(rows) if rows.is_empty() => {
                ("LocalRelation", format!("<empty>, {}", bracketed(exprs)))
            }
            Node::Local(_) => ("LocalRelation", bracketed(exprs)),
            Node::Range { .. } if !self.is_resolved() => {
                ("UnresolvedTableValuedFunction", bracketed(exprs))
            }
            Node::Range { start, end, step, slices } => {
                let splits = slices.map_or(String::new(), |it| format!(", splits=Some({it})"));
                ("Range", format!("({start}, {end}, step={step}{splits})"))
            }
            Node::Rdd(_) => ("LogicalRDD", format!("{}, false", bracketed(exprs))),
            Node::Files(relation) => {
                let table = relation.table.as_deref().unwrap_or_default();
                ("Relation", format!("{table}{} {}", tight(exprs), relation.format.name()))
            }
            Node::Table(name, _) => ("RelationV2", format!("{} {name}", bracketed(exprs))),
            Node::InMemory(cache) => {
                ("InMemoryRelation", format!("{}, {}", bracketed(exprs), cache.level_name()))
            }
            Node::Stage(_) => ("LogicalQueryStage", bracketed(exprs)),
            Node::Project(_) => ("Project", bracketed(exprs)),
            Node::Filter => ("Filter", list(exprs)),
            Node::Aggregate { keys } | Node::GroupBy { keys, .. } => ("Aggregate", split(*keys)),
            Node::Join(kind, hints) => {
                let hinted = ["left", "right"].into_iter().zip(hints);
                let hints = hinted.filter_map(|(side, hint)| {
                    Some(format!("{side}Hint={}", hint.as_ref()?.name()))
                });
                let parts = [format!("{kind:?}")]
                    .into_iter()
                    .chain(exprs.iter().map(Expr::to_string))
                    .chain(hints);
                ("Join", Vec::from_iter(parts).join(", "))
            }
            Node::Sort { global } => ("Sort", format!("{}, {global}", bracketed(exprs))),
            Node::Limit { limit: None, offset } => ("Offset", offset.to_string()),
            Node::Limit { limit: Some(limit), offset: 0 } => ("GlobalLimit", limit.to_string()),
            Node::Limit { limit: Some(limit), offset } => {
                ("GlobalLimit", format!("{limit}, offset {offset}"))
            }
            Node::Union => ("Union", "false, false".to_owned()),
            Node::Except { all } => ("Except", all.to_string()),
            Node::Intersect { all } => ("Intersect", all.to_string()),
            Node::Deduplicate => ("Deduplicate", bracketed(exprs)),
            Node::Alias(parts) => ("SubqueryAlias", parts.join(".")),
            Node::Hint(hint) => ("ResolvedHint", hint.name().to_owned()),
            Node::Repartition { rebalance: true, .. } => ("RebalancePartitions", bracketed(exprs)),
            Node::Repartition { partitions, shuffle, .. } if exprs.is_empty() => {
                ("Repartition", format!("{}, {shuffle}", partitions.unwrap_or_default()))
            }
            Node::Repartition { partitions, .. } => {
                let count = partitions.map_or(String::new(), |it| format!(", {it}"));
                ("RepartitionByExpression", bracketed(exprs) + &count)
            }
            Node::Sample { from, to, seed, with_replacement } => {
                ("Sample", format!("{from:?}, {to:?}, {with_replacement}, {seed}"))
            }
            Node::Generate => ("Generate", format!("{}, {}", exprs[0], bracketed(&exprs[1..]))),
            Node::Window => ("Window", bracketed(exprs)),
            Node::Expand(width) => {
                let rows = Vec::from_iter(exprs[*width..].chunks(*width).map(bracketed));
                ("Expand", format!("{}, {}", names(&rows), bracketed(&exprs[..*width])))
            }
            Node::MapPartitions(_) => ("MapPartitions", bracketed(exprs)),
        }
    }
}

impl JoinHint {
    fn name(self) -> &'static str {
        match self {
            JoinHint::Broadcast => "(strategy=broadcast)",
            JoinHint::Merge => "(strategy=merge)",
            JoinHint::ShuffleHash => "(strategy=shuffle_hash)",
            JoinHint::ShuffleReplicateNl => "(strategy=shuffle_replicate_nl)",
        }
    }
}

impl Cache {
    pub fn level_name(&self) -> String {
        let level = self.level;
        let flags =
            [(level.disk, "disk"), (level.memory, "memory"), (level.deserialized, "deserialized")];
        let flags = flags.into_iter().filter(|it| it.0).map(|it| format!("{}, ", it.1));
        format!("StorageLevel({}{} replicas)", String::from_iter(flags), level.replication)
    }
}

//! Operators with several inputs: joins, and `UNION` with its kin.

use std::rc::Rc;

use super::coercion::{ordinal, wider};
use super::self_joins::{all_columns, with_new_ids};
use super::{Analyzer, Scope, operators};
use crate::libraries::sql::error::{SqlError, SqlResult, quoted};
use crate::libraries::sql::expr::{
    Columns, Expr, Kind, Name, Operator, cast, columns_of, position_of,
};
use crate::libraries::sql::plan::{JoinType, Node, Plan, Projection};

impl Analyzer<'_> {
    pub(super) fn join(
        &mut self,
        kind: JoinType,
        condition: Option<&Expr>,
        mut sides: Vec<Rc<Plan>>,
    ) -> SqlResult<Rc<Plan>> {
        let (original, left) = (sides.remove(1), sides.remove(0));
        let right = self.apart_from(&all_columns(&left), Rc::clone(&original));
        let Some(condition) = condition else {
            return Ok(Plan::join(kind, Vec::new(), [left, right]));
        };
        let condition = with_new_ids(condition, &left, [&original, &right]);
        let sides = [left, right];
        self.check_self_join(std::slice::from_ref(&condition), &sides)?;
        let condition = self.resolve(&condition, &Scope::of(&sides))?;
        let condition = condition.into_condition("JOIN_CONDITION_IS_NOT_BOOLEAN_TYPE")?;

        // `df("id") === df("id")` in a self-join means one of each side.
        let condition = condition.replace(&mut |part| match &part.children[..] {
            [a, b]
                if (part.is(Operator::Equal) || part.is(Operator::NullSafeEqual))
                    && a == b
                    && a.is_column() =>
            {
                let partner = sides[1].output()[position_of(a.id(), original.output())?].clone();
                Some(part.with_children(vec![a.clone(), partner]))
            }
            _ => None,
        });
        Ok(Plan::join(kind, vec![condition], sides))
    }

    /// Each key comes once and first, then the other columns of both sides.
    pub(super) fn using_join(
        &mut self,
        kind: JoinType,
        names: Option<&[String]>,
        mut sides: Vec<Rc<Plan>>,
    ) -> SqlResult<Rc<Plan>> {
        let (right, left) = (sides.remove(1), sides.remove(0));
        let right = self.apart_from(&all_columns(&left), right);
        let shared = left
            .output()
            .iter()
            .filter(|it| right.output().iter().any(|other| other.is_called(it.text())));
        let names =
            names.map_or(shared.map(|it| it.text().to_owned()).collect(), <[String]>::to_vec);
        let key = |name: &String| {
            Ok([using_key(name, &left, "left")?, using_key(name, &right, "right")?])
        };
        let pairs = names.iter().map(key).collect::<SqlResult<Vec<_>>>()?;
        let equal = |pair: &[Expr; 2]| operators::typed(Operator::Equal, pair.to_vec());
        let join =
            Plan::join(kind, pairs.iter().map(equal).collect::<SqlResult<_>>()?, [left, right]);

        let joined =
            |key: &Expr| position_of(key.id(), join.output()).map(|at| join.output()[at].clone());
        let mut columns = Vec::new();
        for [left, right] in &pairs {
            columns.extend(match kind {
                JoinType::RightOuter => joined(right),
                JoinType::FullOuter => {
                    let either = operators::typed(
                        Operator::Coalesce,
                        [left, right].into_iter().filter_map(joined).collect(),
                    )?;
                    Some(either.named(self.session.new_name(left.text())))
                }
                _ => joined(left),
            });
        }
        let keys = columns_of(pairs.iter().flatten());
        columns.extend(join.output().iter().filter(|it| !keys.contains(&it.id())).cloned());
        Ok(Plan::new(Node::Project(Projection::AfterUsing), columns, vec![join]))
    }

    /// `plan`, with new ids for those of its columns whose ids are `taken`.
    pub(super) fn apart_from(&self, taken: &Columns, plan: Rc<Plan>) -> Rc<Plan> {
        if taken.is_disjoint(&columns_of(plan.output())) {
            return plan;
        }
        let renew =
            |it: &Expr| if taken.contains(&it.id()) { self.renewed(it) } else { it.clone() };
        Plan::new(
            Node::Project(Projection::Renewal),
            plan.output().iter().map(renew).collect(),
            vec![plan],
        )
    }

    fn renewed(&self, column: &Expr) -> Expr {
        let Kind::Column(name) = &column.kind else { return column.clone() };
        column.clone().named(Name { id: self.session.new_id(), ..name.clone() })
    }

    /// Columns are matched by position, not by name.
    pub(super) fn set_operation(
        &mut self,
        node: Node,
        mut sides: Vec<Rc<Plan>>,
    ) -> SqlResult<Rc<Plan>> {
        let name = match node {
            Node::Except { .. } => "EXCEPT",
            Node::Intersect { .. } => "INTERSECT",
            _ => "UNION",
        };
        let (left, right) = (sides[0].output(), sides[1].output());
        if left.len() != right.len() {
            let text = format!(
                "{name} can only be performed on inputs with the same number of columns, but the first \
                 input has {} columns and the second input has {} columns.",
                left.len(),
                right.len()
            );
            return Err(SqlError::analysis("NUM_COLUMNS_MISMATCH", "42826", text));
        }
        let common = |(at, (a, b)): (usize, (&Expr, &Expr))| {
            wider(&a.data_type, &b.data_type).ok_or_else(|| {
                let text = format!(
                    "{name} can only be performed on tables with compatible column types. The {} column of \
                     the second table is \"{}\" type which is not compatible with \"{}\" at the same column \
                     of the first table.",
                    ordinal(at),
                    b.data_type.sql(),
                    a.data_type.sql()
                );
                SqlError::analysis("INCOMPATIBLE_COLUMN_TYPE", "42825", text)
            })
        };
        let types =
            left.iter().zip(right).enumerate().map(common).collect::<SqlResult<Vec<_>>>()?;
        for side in &mut sides {
            let conform = |(at, column): (usize, &Expr)| match cast::same_but_for_nulls(
                &column.data_type,
                &types[at],
            ) {
                false => Expr { conf: self.conf, ..column.clone() }
                    .cast_to(&types[at])
                    .named(self.session.new_name(column.text())),
                true if position_of(column.id(), side.output()) != Some(at) => self.renewed(column),
                true => column.clone(),
            };
            let columns = Vec::from_iter(side.output().iter().enumerate().map(conform));
            if columns != side.output() {
                *side = Plan::project(columns, Rc::clone(side));
            }
        }
        if let Node::Union = node {
            // A loop of unions stays flat.
            let parts = |side: Rc<Plan>| {
                if let Node::Union = side.node { side.children.clone() } else { vec![side] }
            };
            let is_cached = |side: &Rc<Plan>| self.session.caches.lookup(side).is_some();
            sides = sides
                .into_iter()
                .flat_map(|it| if is_cached(&it) { vec![it] } else { parts(it) })
                .collect();
        } else {
            require_comparable(sides[0].output())?;
            sides[1] = self.apart_from(&columns_of(sides[0].output()), Rc::clone(&sides[1]));
        }
        Ok(Plan::new(node, Vec::new(), sides))
    }
}

/// For the columns by which rows are told apart.
pub(super) fn require_comparable(columns: &[Expr]) -> SqlResult<()> {
    let Some(column) = columns.iter().find(|it| it.data_type.has_map()) else { return Ok(()) };
    let text = format!(
        "The feature is not supported: a set operation or DISTINCT cannot compare maps, and the \
         type of column `{}` is \"{}\".",
        column.text(),
        column.data_type.sql()
    );
    Err(SqlError::analysis("UNSUPPORTED_FEATURE.SET_OPERATION_ON_MAP_TYPE", "0A000", text))
}

fn using_key(name: &String, side: &Rc<Plan>, which: &str) -> SqlResult<Expr> {
    let scope = Scope::of(&[Plan::project(side.output().to_vec(), Rc::clone(side))]);
    scope.find(std::slice::from_ref(name))?.map(|(column, _)| column).ok_or_else(|| {
        let mut names = Vec::from_iter(side.output().iter().map(|it| quoted(&[it.text()])));
        names.sort();
        let text = format!(
            "USING column {} cannot be resolved on the {which} side of the join. The {which}-side columns: [{}].",
            quoted(&[name]),
            names.join(", ")
        );
        SqlError::analysis("UNRESOLVED_USING_COLUMN_FOR_JOIN", "42703", text)
    })
}

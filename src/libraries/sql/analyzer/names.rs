//! Finding the column that a name stands for. Case does not matter.

use std::rc::Rc;

use super::{Analyzer, check_expression};
use crate::libraries::sql::data::DataType;
use crate::libraries::sql::error::{SqlError, SqlResult, quoted};
use crate::libraries::sql::expr::{ColumnId, Conf, Expr, Kind, Name, Subquery, position_of};
use crate::libraries::sql::functions::TUPLE;
use crate::libraries::sql::plan::{Node, Plan, PlanRef, Projection};

/// The columns that an expression can name.
#[derive(Clone, Default)]
pub struct Scope {
    /// The first level that has a name decides.
    pub(super) levels: Vec<Vec<Expr>>,
    /// What the arguments of an aggregate function see first: the rows before they were grouped.
    ungrouped: Option<Vec<Expr>>,
    /// Earlier items of the same `SELECT` list.
    pub(super) lateral: Vec<ColumnId>,
    /// The parameters of the lambdas around it, the innermost last.
    pub(super) variables: Vec<(String, Expr)>,
}

impl Scope {
    /// The columns of an operator's children, and then the keys that a `USING` has hidden.
    pub fn of(inputs: &[Rc<Plan>]) -> Scope {
        let mut levels = vec![inputs.iter().flat_map(|it| it.output()).cloned().collect()];
        if let [only] = inputs {
            let mut plan = only;
            while matches!(
                plan.node,
                Node::Filter | Node::Sort { .. } | Node::Project(Projection::AfterUsing)
            ) {
                plan = plan.child();
                levels.push(plan.output().to_vec());
            }
        }
        Scope { levels, ..Scope::default() }
    }

    /// Also the columns further down that could be passed up, as `ORDER BY` may name them.
    pub(super) fn reaching(child: &Rc<Plan>) -> Scope {
        let (mut scope, mut plan) = (Scope::of(std::slice::from_ref(child)), child);
        while plan.passes_columns_up() {
            plan = plan.child();
            scope.levels.push(plan.output().to_vec());
        }
        if let Node::Aggregate { .. } = plan.node {
            // An `Expand` has each key twice under one name.
            let input = if let Node::Expand(_) = plan.child().node { plan.child() } else { plan };
            let mut below = Scope::of(&input.children).levels;
            if child.hides_aggregate() {
                below.iter_mut().for_each(|level| level.retain(|it| plan.exprs.contains(it)));
            }
            scope.ungrouped = below.first().cloned();
            scope.levels.extend(below);
        }
        scope
    }

    /// The column, and the parts of the name that are left over for the fields inside it.
    pub fn find<'a>(&self, parts: &'a [String]) -> SqlResult<Option<(Expr, &'a [String])>> {
        for level in &self.levels {
            for at in (0..parts.len()).rev() {
                let is_meant =
                    |it: &&Expr| it.is_called(&parts[at]) && is_qualified(it, &parts[..at]);
                let found: Vec<&Expr> = level.iter().filter(is_meant).collect();
                let Some(first) = found.first() else { continue };
                if found.iter().any(|other| other.id() != first.id()) {
                    let mut names = Vec::from_iter(found.iter().map(|it| quoted(&full_name(it))));
                    names.sort();
                    let text = format!(
                        "Reference {} is ambiguous, could be: [{}].",
                        quoted(parts),
                        names.join(", ")
                    );
                    return Err(SqlError::analysis("AMBIGUOUS_REFERENCE", "42704", text));
                }
                // The heading is spelled as in the query.
                let mut column = first.to_column();
                if let Kind::Column(name) = &mut column.kind {
                    name.text = parts[at].as_str().into();
                }
                return Ok(Some((column, &parts[at + 1..])));
            }
        }
        Ok(None)
    }

    pub(super) fn visible(&self) -> &[Expr] {
        self.levels.first().map_or(&[], Vec::as_slice)
    }

    fn by_id(&self, id: ColumnId) -> Option<&Expr> {
        self.levels.iter().flatten().find(|column| column.id() == id)
    }
}

impl Plan {
    /// After a `HAVING` that needs more than the `SELECT` list has, Spark reaches only plain keys.
    pub(super) fn hides_aggregate(&self) -> bool {
        let chain = std::iter::successors(Some(self), |it| it.children.first().map(|it| &**it));
        match Vec::from_iter(chain.take(4).map(|it| &it.node))[..] {
            [_, _, _, Node::Expand(_)] => false,
            [Node::Project(_), Node::Filter, Node::Aggregate { .. }, _] => true,
            _ => false,
        }
    }

    pub(super) fn passes_columns_up(&self) -> bool {
        use Node::*;
        matches!(
            self.node,
            Project(_) | Filter | Sort { .. } | Limit { .. } | Window | Repartition { .. }
        )
    }
}

impl Analyzer<'_> {
    pub fn resolve(&mut self, expr: &Expr, scope: &Scope) -> SqlResult<Expr> {
        Ok(unspelled(&self.resolve_spelled(expr, scope)?, self.conf))
    }

    pub(super) fn resolve_all(&mut self, exprs: &[Expr], scope: &Scope) -> SqlResult<Vec<Expr>> {
        exprs.iter().map(|expr| self.resolve(expr, scope)).collect()
    }

    /// Resolves an expression that becomes a column, and gives it a name if it has none.
    pub(super) fn resolve_named(&mut self, expr: &Expr, scope: &Scope) -> SqlResult<Expr> {
        let resolved = self.resolve_spelled(expr, scope)?;
        let mut inner = &resolved;
        while let Kind::Cast(_) = inner.kind {
            inner = &inner.children[0];
        }
        let heading = match (&resolved.kind, inner.name()) {
            (Kind::Column(_) | Kind::Alias(_) | Kind::Aliases(_) | Kind::Generator { .. }, _) => {
                return Ok(unspelled(&resolved, self.conf));
            }
            (_, Some(name)) => name.text.to_string(),
            _ if resolved.function_name() == Some("from_json")
                && matches!(resolved.data_type, DataType::Map(_)) =>
            {
                "entries".to_owned()
            }
            _ => resolved.heading(),
        };
        Ok(unspelled(&resolved, self.conf).named(self.session.new_name(&heading)))
    }

    /// The columns that `*` or `table.*` stands for. `SELECT * EXCEPT` gives the star children.
    pub(super) fn expand(&mut self, expr: &Expr, scope: &Scope) -> SqlResult<Vec<Expr>> {
        if let (Kind::Of(frame), Some(_)) = (&expr.kind, expr.star()) {
            return self.resolve_all(frame.get().output(), scope);
        }
        let Kind::Star(parts) = &expr.kind else { return Ok(vec![expr.clone()]) };
        let left_out = self.resolve_all(&expr.children, scope)?;
        let level = if parts.is_empty() { scope.levels.first() } else { scope.levels.last() };
        let is_meant =
            |it: &&Expr| is_qualified(it, parts) && position_of(it.id(), &left_out).is_none();
        let columns: Vec<Expr> = level.into_iter().flatten().filter(is_meant).cloned().collect();
        if !columns.is_empty() || parts.is_empty() {
            return Ok(columns);
        }
        if let Ok(record) = self.column(parts, scope)
            && let DataType::Struct(fields) = &record.data_type
        {
            let field = |name: &str| {
                Expr::call("get_item", vec![record.clone(), Expr::string(name)]).alias(name)
            };
            return Ok(fields.iter().map(|it| field(&it.name)).collect());
        }
        let names = Vec::from_iter(scope.visible().iter().map(|it| quoted(&[it.text()])));
        let text = format!(
            "Cannot resolve {}.* given input columns {}. Please check that the specified table or \
             struct exists and is accessible in the input columns.",
            quoted(parts),
            names.join(", ")
        );
        Err(SqlError::analysis("CANNOT_RESOLVE_STAR_EXPAND", "42704", text).at(expr.origin))
    }

    fn resolve_spelled(&mut self, expr: &Expr, scope: &Scope) -> SqlResult<Expr> {
        check_expression(expr.depth(), expr.parts())?;
        let resolved = self.walk(expr, scope)?;
        resolved.check_placement()?;
        Ok(resolved)
    }

    pub(super) fn walk(&mut self, expr: &Expr, scope: &Scope) -> SqlResult<Expr> {
        let resolved = match &expr.kind {
            Kind::UnresolvedColumn(parts) => self.column(parts, scope),
            Kind::Column(_) => self.known_column(expr, scope),
            Kind::Of(_) => self.walk(&expr.children[0], scope),
            Kind::Star(_) => Err(SqlError::analysis(
                "INVALID_USAGE_OF_STAR_OR_REGEX",
                "42000",
                "Invalid usage of '*'.",
            )),
            _ => self.with_children(expr, scope).and_then(|expr| self.check(expr, scope)),
        };
        resolved
            .map(|it| Expr { origin: expr.origin, conf: self.conf, ..it })
            .map_err(|error| error.at(expr.origin))
    }

    fn with_children(&mut self, expr: &Expr, scope: &Scope) -> SqlResult<Expr> {
        let (mut scope, mut children) = (std::borrow::Cow::Borrowed(scope), Vec::new());
        if let Some(ungrouped) = scope.ungrouped.clone().filter(|_| self.calls_aggregate(expr)) {
            scope.to_mut().levels.insert(0, ungrouped);
        }
        let is_count = matches!(&expr.kind, Kind::UnresolvedFunction { name, distinct: false }
            if name.eq_ignore_ascii_case("count"));
        let is_struct =
            expr.function_name().is_some_and(|it| it.eq_ignore_ascii_case("struct") || it == TUPLE);
        for child in &expr.children {
            match child.star() {
                _ if let Kind::UnresolvedLambda(names) = &child.kind => children
                    .push(self.lambda(names, &child.children[0], expr, &children, &scope)?),
                Some([]) if is_count => children.push(Expr::int(1)),
                Some(_) if expr.function_name().is_some() => {
                    children.extend(self.expand(child, &scope)?)
                }
                // `address.city` has been given a name, which only a key of a map in a struct needs.
                _ if matches!(child.kind, Kind::UnresolvedColumn(_)) => {
                    let named = self.walk(child, &scope)?;
                    let is_needed = is_struct && named.unaliased().field_name().is_none();
                    children.push(if is_needed { named } else { named.unaliased().clone() })
                }
                _ => children.push(self.walk(child, &scope)?),
            }
        }
        Ok(expr.with_children(children))
    }

    fn column(&mut self, parts: &[String], scope: &Scope) -> SqlResult<Expr> {
        if let Some((_, variable)) =
            scope.variables.iter().rfind(|it| it.0.eq_ignore_ascii_case(&parts[0]))
        {
            let field = |whole, name: &String| {
                self.call("get_item", false, vec![whole, Expr::string(name)])
            };
            return parts[1..].iter().try_fold(variable.clone(), field);
        }
        let outer = || Scope { levels: vec![self.outer.clone()], ..Scope::default() }.find(parts);
        let Some((mut column, fields)) =
            scope.find(parts)?.map_or_else(outer, |it| Ok(Some(it)))?
        else {
            return match parts {
                [name] if name.to_lowercase().starts_with("current_") => {
                    self.call(name, false, Vec::new())
                }
                _ => Err(unresolved_column(parts, scope.visible())),
            };
        };
        if scope.lateral.contains(&column.id()) {
            let kind = Kind::Spelled(format!("lateralAliasReference({})", column.text()));
            column = Expr { kind, children: vec![column.clone()], ..column };
        }
        for field in fields {
            let inner = self.call(
                "get_item",
                false,
                vec![column.unaliased().clone(), Expr::string(field)],
            )?;
            column = inner.named(self.session.new_name(field));
        }
        Ok(column)
    }

    /// A join may have made the column nullable since it was taken from its DataFrame.
    fn known_column(&self, column: &Expr, scope: &Scope) -> SqlResult<Expr> {
        let id = column.id();
        let found = scope.by_id(id).ok_or_else(|| {
            let names =
                Vec::from_iter(scope.visible().iter().map(|it| format!("\"{}\"", it.text())));
            let text = format!(
                "Resolved attribute(s) \"{}\" missing from {}.",
                column.text(),
                names.join(", ")
            );
            let kind = match scope.visible().iter().any(|it| it.is_called(column.text())) {
                true => "APPEAR_IN_OPERATION",
                false => "MISSING_FROM_INPUT",
            };
            SqlError::analysis(
                &format!("MISSING_ATTRIBUTES.RESOLVED_ATTRIBUTE_{kind}"),
                "XX000",
                text,
            )
        })?;
        let qualifier = found.name().map(|name| name.qualifier.clone()).unwrap_or_default();
        let name = Name { id, text: column.text().into(), qualifier };
        Ok(Expr::column(name, found.data_type.clone(), found.nullable))
    }

    pub(super) fn subquery(&mut self, subquery: &Subquery, scope: &Scope) -> SqlResult<Subquery> {
        let outer = std::mem::replace(&mut self.outer, scope.visible().to_vec());
        let plan = self.analyze(subquery.plan.get());
        self.outer = outer;
        Ok(Subquery { id: self.session.new_id(), plan: PlanRef::new(plan?), ..*subquery })
    }
}

/// Takes out what served only for the heading, and gives each part the session's settings.
pub(super) fn unspelled(expr: &Expr, conf: Conf) -> Expr {
    let inner = |child: &Expr| unspelled(child, conf).unaliased().clone();
    match expr.kind {
        Kind::Spelled(_) => inner(&expr.children[0]),
        _ => Expr { conf, ..expr.with_children(expr.children.iter().map(inner).collect()) },
    }
}

fn full_name(column: &Expr) -> Vec<&str> {
    let qualifier = column.name().into_iter().flat_map(|name| name.qualifier.iter());
    qualifier.map(String::as_str).chain([column.text()]).collect()
}

fn is_qualified(column: &Expr, wanted: &[String]) -> bool {
    let qualifier = column.name().map_or(&[][..], |name| &name.qualifier);
    wanted.len() <= qualifier.len()
        && wanted.iter().rev().zip(qualifier.iter().rev()).all(|(a, b)| a.eq_ignore_ascii_case(b))
}

/// Suggests the five names that are the fewest edits away.
pub fn unresolved_column(parts: &[String], candidates: &[Expr]) -> SqlError {
    let start = format!(
        "A column, variable, or function parameter with name {} cannot be resolved.",
        quoted(parts)
    );
    let mut names: Vec<Vec<&str>> = candidates.iter().map(full_name).collect();
    let Some(first) = names.first().map(|name| name[..name.len() - 1].to_vec()) else {
        return SqlError::analysis("UNRESOLVED_COLUMN.WITHOUT_SUGGESTION", "42703", start + " ");
    };
    if parts.len() == 1 && names.iter().all(|name| name[..name.len() - 1] == first) {
        names.iter_mut().for_each(|name| drop(name.drain(..first.len())));
    }
    names.sort_by_key(|name| strsim::levenshtein(&name.join("."), &parts.join(".")));
    let nearest = Vec::from_iter(names.iter().take(5).map(|name| quoted(name)));
    let text = format!("{start} Did you mean one of the following? [{}].", nearest.join(", "));
    SqlError::analysis("UNRESOLVED_COLUMN.WITH_SUGGESTION", "42703", text)
}

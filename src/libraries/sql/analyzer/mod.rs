//! The analyzer: from a plan with names to a plan with columns and types.
//!
//! It runs as soon as a DataFrame is made. That is why a mistyped column fails at its own line,
//! before any job, whereas a mistake in an RDD's function waits for an action.

mod calls;
mod coercion;
mod fields;
mod grouping;
mod grouping_sets;
mod hints;
mod intervals;
mod joins;
mod lacked_forms;
mod lambdas;
mod names;
mod operators;
mod projections;
mod self_joins;
mod shorthands;
mod signatures;
mod time_windows;
mod views;
mod windows;

use std::rc::Rc;

use super::catalog::{Entry, full_name};
use super::data::{DataType, Field};
use super::error::{Origin, SqlError, SqlResult, quoted};
use super::expr::{Conf, Env, Expr, Kind, columns_of};
use super::plan::{Node, Plan};
use super::reshaping;
use super::session::{SESSION_CATALOG, Session, plugin};
use crate::lang::vm::Vm;
pub use coercion::wider;
pub use names::{Scope, unresolved_column};
pub use operators::equal;
pub use views::ViewQuery;

/// The passes over a plan recurse, and a loop in the program can make one as large as it likes.
const MAX_DEPTH: usize = 250;
const MAX_SIZE: usize = 5000;
pub const MAX_EXPRESSION_DEPTH: usize = 150;
const MAX_EXPRESSION_SIZE: usize = 100_000;

/// Refuses an expression with too many levels or parts.
pub fn check_expression(depth: usize, size: usize) -> SqlResult<()> {
    if depth > MAX_EXPRESSION_DEPTH {
        let construct = format!("An expression more than {MAX_EXPRESSION_DEPTH} levels deep");
        return Err(SqlError::unsupported(construct));
    }
    if size > MAX_EXPRESSION_SIZE {
        let construct = format!("An expression with more than {MAX_EXPRESSION_SIZE} parts");
        return Err(SqlError::unsupported(construct));
    }
    Ok(())
}

pub struct Analyzer<'a> {
    pub session: &'a Session,
    pub vm: &'a mut Vm,
    /// What the `WITH` clauses around the current place have named.
    named: Vec<(String, Rc<Plan>)>,
    /// Inside a subquery: the columns of the query around it.
    outer: Vec<Expr>,
    /// The views whose queries are being analysed, the innermost last.
    views: Vec<Rc<ViewQuery>>,
    conf: Conf,
}

impl<'a> Analyzer<'a> {
    pub fn new(session: &'a Session, vm: &'a mut Vm) -> Analyzer<'a> {
        Analyzer {
            session,
            vm,
            named: Vec::new(),
            outer: Vec::new(),
            views: Vec::new(),
            conf: Conf::of(&session.settings),
        }
    }

    pub fn analyze(&mut self, plan: &Rc<Plan>) -> SqlResult<Rc<Plan>> {
        if plan.depth > MAX_DEPTH || plan.size > MAX_SIZE {
            return Err(SqlError::unsupported(format!(
                "A plan more than {MAX_DEPTH} operators deep, or with more than {MAX_SIZE} in all,"
            )));
        }
        if plan.is_resolved() {
            return Ok(Rc::clone(plan));
        }
        let (known, mut children) = (self.named.len(), Vec::new());
        for (index, child) in plan.children.iter().enumerate() {
            children.push(self.analyze(child)?);
            if let Node::With(names) = &plan.node
                && let Some(name) = names.get(index)
            {
                self.named.push((name.clone(), Rc::clone(&children[index])));
            }
        }
        self.named.truncate(known);
        self.operator(plan, children)
    }

    fn operator(&mut self, plan: &Plan, mut children: Vec<Rc<Plan>>) -> SqlResult<Rc<Plan>> {
        let exprs = &plan.exprs[..];
        if children.len() == 1 {
            self.check_self_join(exprs, &children)?;
        }
        match &plan.node {
            Node::UnresolvedRelation(parts, origin) => self.relation(parts, *origin),
            Node::UnresolvedHint(name) => self.hint(name, exprs, children.remove(0)),
            Node::InlineTable(width) => self.inline_table(exprs, *width),
            Node::Range { .. } => self.range(exprs),
            Node::With(names) => Ok(children.swap_remove(names.len())),
            Node::Pivot(aggregates) => {
                let (aggregates, values) = exprs[1..].split_at(*aggregates);
                let grouped =
                    reshaping::pivot_table(self, &exprs[0], aggregates, values, &children[0])?;
                self.analyze(&grouped)
            }
            Node::Unpivot([name, value]) => {
                let rows = reshaping::unpivot_table(self, exprs, [name, value], &children[0])?;
                self.analyze(&rows)
            }
            Node::Rename(names) => self.rename(names, children.remove(0)),
            Node::Project(_) => {
                let (exprs, child) = self.with_time_window(exprs, 0, children.remove(0))?;
                self.project(&exprs, child)
            }
            Node::Generate => self.lateral_view(&exprs[0], &exprs[1], children.remove(0)),
            Node::Filter => self.filter(&exprs[0], children.remove(0), false),
            Node::GroupBy { keys, sets, having } => {
                let (exprs, child) = self.with_time_window(exprs, *keys, children.remove(0))?;
                let (rest, having) = exprs.split_at(exprs.len() - usize::from(*having));
                let (keys, results) = rest.split_at(*keys);
                self.group_by(keys, sets.as_deref(), results, having.first(), child)
            }
            Node::Join(kind, _) => self.join(*kind, exprs.first(), children),
            Node::UsingJoin(kind, names) => self.using_join(*kind, names.as_deref(), children),
            Node::Union | Node::Except { .. } | Node::Intersect { .. } => {
                self.set_operation(plan.node.clone(), children)
            }
            Node::Sort { .. } | Node::Repartition { .. } | Node::Deduplicate => {
                self.arrange(plan.node.clone(), exprs, children.remove(0))
            }
            _ => Ok(plan.with_children(children)),
        }
    }

    fn relation(&mut self, parts: &[String], origin: Option<Origin>) -> SqlResult<Rc<Plan>> {
        let whole = parts.join(".").to_lowercase();
        let named = self.named.iter().rev().find(|(name, _)| name.to_lowercase() == whole);
        let (mut view, within) = (named.map(|it| Rc::clone(&it.1)), self.views.last().cloned());
        let temporary = self.session.views.borrow().get(&whole).cloned();
        let is_known = within.as_ref().is_none_or(|it| it.temporary_views.contains(&whole));
        if let (None, Some(temporary), true) = (&view, temporary, is_known) {
            view = Some(self.view(std::slice::from_ref(&whole), &temporary)?);
        }
        if let Some(view) = view {
            let view = self.apart_from(&columns_of(&self.outer), view);
            return Ok(Plan::new(Node::Alias(vec![whole]), Vec::new(), vec![view]));
        }
        let files = match &within {
            Some(view) => view.paths.get(parts).cloned(),
            None => self.session.catalog.paths.borrow().get(parts).cloned(),
        };
        if let Some(files) = files {
            return Ok(self.session.files(files));
        }
        let (name, before) = parts.split_last().expect("a name has at least one part");
        let [catalog, database] = match within.filter(|_| before.is_empty()) {
            Some(view) => view.database.clone(),
            None => self.session.qualify(self.vm, before),
        };
        let key = [database.clone(), name.to_lowercase()];
        let own = match self.session.catalog.entry(&key) {
            _ if catalog != SESSION_CATALOG => None,
            Some(Entry::View(view)) => Some(self.view(&full_name(&key), &view)?),
            _ => self.session.relation(&key),
        };
        if let Some(own) = own {
            let own = self.apart_from(&columns_of(&self.outer), own);
            return Ok(Plan::new(
                Node::Alias(vec![catalog, database, name.clone()]),
                Vec::new(),
                vec![own],
            ));
        }
        let load = plugin(self.vm, &catalog).map(|plugin| plugin.load);
        let Some(table) = load.and_then(|load| load(self.vm, &database, &name.to_lowercase()))
        else {
            return Err(table_not_found(parts).at(origin));
        };
        let leaf = self
            .session
            .leaf(Node::Table(format!("{database}.{name}"), table.clone()), &table.schema());
        Ok(Plan::new(Node::Alias(vec![catalog, database, name.clone()]), Vec::new(), vec![leaf]))
    }

    fn inline_table(&mut self, exprs: &[Expr], width: usize) -> SqlResult<Rc<Plan>> {
        let mut cells = Expr::call("VALUES", self.resolve_all(exprs, &Scope::default())?);
        let mut schema = Vec::new();
        for column in 0..width {
            let data_type = cells.unify(|index| index % width == column, "DATA_DIFF_TYPES")?;
            let nullable = cells.children.iter().skip(column).step_by(width).any(|it| it.nullable);
            schema.push(Field::new(format!("col{}", column + 1), data_type, nullable));
        }
        let mut env = Env { vm: Some(self.vm), task: None };
        let rows = cells.children.chunks(width).map(|row| env.eval_all(row, &[]));
        Ok(self.session.leaf(Node::Local(rows.collect::<SqlResult<_>>()?), &schema))
    }

    /// `FROM range(…)`.
    fn range(&mut self, arguments: &[Expr]) -> SqlResult<Rc<Plan>> {
        let arguments = self.resolve_all(arguments, &Scope::default())?;
        let number =
            |it: &Expr| it.constant().filter(|_| it.data_type.is_integral()).map(|it| it.int());
        match arguments.iter().map(number).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[end]) => self.session.range([0, end, 1], None),
            Some(&[start, end]) => self.session.range([start, end, 1], None),
            Some(&[start, end, step]) => self.session.range([start, end, step], None),
            Some(&[start, end, step, slices]) if slices > 0 => {
                self.session.range([start, end, step], slices.try_into().ok())
            }
            _ => Err(SqlError::unsupported("`range` with other than one to four whole numbers")),
        }
    }

    fn rename(&mut self, names: &[String], child: Rc<Plan>) -> SqlResult<Rc<Plan>> {
        let old = child.output();
        if names.len() != old.len() {
            let text = format!(
                "The number of columns or variables assigned or aliased: {} does not match the \
                 number of source expressions: {}.",
                names.len(),
                old.len()
            );
            return Err(SqlError::analysis("ASSIGNMENT_ARITY_MISMATCH", "42802", text));
        }
        let renamed =
            old.iter().zip(names).map(|(it, name)| it.clone().named(self.session.new_name(name)));
        Ok(Plan::project(renamed.collect(), child))
    }

    /// The condition may read columns that a `Project` below has dropped.
    fn filter(
        &mut self,
        condition: &Expr,
        child: Rc<Plan>,
        is_having: bool,
    ) -> SqlResult<Rc<Plan>> {
        let condition = self.resolve(condition, &Scope::reaching(&child))?;
        let condition = condition.into_condition("DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN")?;
        if condition.any(&Expr::is_window) {
            let text = "It is not allowed to use window functions inside WHERE or HAVING clause.";
            return Err(SqlError::analysis("WINDOW_FUNCTION_NOT_ALLOWED_IN_CLAUSE", "42601", text));
        }
        let mut aggregates = Vec::new();
        condition.visit(&mut |it| aggregates.extend(it.is_aggregate().then(|| it.heading())));
        if !aggregates.is_empty() && !is_having && grouping::aggregate_under(&child).is_none() {
            let text = format!(
                "The WHERE condition \"{}\" contains invalid expressions: {}.\nRewrite the query to \
                 avoid window functions, aggregate functions, and generator functions in the WHERE clause.",
                condition.heading(),
                aggregates.join(", ")
            );
            return Err(SqlError::analysis("INVALID_WHERE_CONDITION", "42903", text));
        }
        self.over(Node::Filter, vec![condition], child)
    }

    /// An operator that orders or groups the rows by expressions, and leaves the columns alone.
    fn arrange(&mut self, node: Node, exprs: &[Expr], child: Rc<Plan>) -> SqlResult<Rc<Plan>> {
        let (scope, mut resolved) = (Scope::reaching(&child), Vec::new());
        for expr in exprs {
            let is_order = matches!(expr.kind, Kind::SortOrder { .. });
            let key = if is_order { &expr.children[0] } else { expr };
            let keys = match key.kind {
                Kind::Ordinal(at) => vec![grouping::nth(child.output(), at, "ORDER", key)?.clone()],
                // `randomSplit` sorts by all that can be sorted by.
                _ if key.star().is_some() && matches!(node, Node::Sort { global: false }) => {
                    child.output().iter().filter(|it| !it.data_type.has_map()).cloned().collect()
                }
                _ if key.star().is_some() => child.output().to_vec(),
                _ => vec![self.resolve(key, &scope)?.unaliased().clone()],
            };
            resolved.extend(keys.into_iter().map(|key| match (&expr.kind, &node) {
                (&Kind::SortOrder { ascending, nulls_first }, _) => {
                    key.sorted(ascending, nulls_first)
                }
                (_, Node::Sort { .. }) => key.sorted(true, true),
                _ => key,
            }));
        }
        match node {
            Node::Sort { .. }
                if child.hides_aggregate() && resolved.iter().any(Expr::has_aggregate) =>
            {
                let text = "After this HAVING, ORDER BY cannot have an aggregate function. Give it a \
                            name in the SELECT list, and order by that.";
                return Err(SqlError::analysis("UNSUPPORTED_EXPR_FOR_OPERATOR", "42K0E", text));
            }
            Node::Sort { .. } => resolved.iter().try_for_each(|it| it.require_order(it))?,
            Node::Deduplicate => joins::require_comparable(&resolved)?,
            _ => {}
        }
        self.over(node, resolved, child)
    }

    /// Puts an operator over `child`, with whatever it needs brought up to it and dropped after.
    fn over(&mut self, node: Node, mut exprs: Vec<Expr>, child: Rc<Plan>) -> SqlResult<Rc<Plan>> {
        let wider = self.supply(&mut exprs, &child)?;
        let wider = self.add_windows(&mut exprs, wider);
        let plan = Plan::new(node, exprs, vec![wider]);
        let is_same = plan.output().len() == child.output().len();
        Ok(if is_same { plan } else { Plan::project(child.output().to_vec(), plan) })
    }
}

impl Expr {
    fn into_condition(self, condition: &str) -> SqlResult<Expr> {
        if matches!(self.data_type, DataType::Boolean | DataType::Null) {
            return Ok(self.cast_to(&DataType::Boolean));
        }
        let (heading, data_type) = (self.heading(), self.data_type.sql());
        Err(match condition.strip_prefix("DATATYPE_MISMATCH.") {
            Some(kind) => self.mismatch(
                kind,
                format!(
                    "Filter expression \"{heading}\" of type \"{data_type}\" is not a boolean."
                ),
            ),
            None => {
                let text = format!(
                    "The join condition \"{heading}\" has the invalid type \"{data_type}\", expected \"BOOLEAN\"."
                );
                SqlError::analysis(condition, "42K0E", text)
            }
        })
    }
}

pub fn table_not_found(parts: &[String]) -> SqlError {
    let text = format!(
        "The table or view {} cannot be found. Verify the spelling and correctness of the schema and catalog.\n\
         If you did not qualify the name with a schema, verify the current_schema() output, or qualify the \
         name with the correct schema and catalog.\nTo tolerate the error on drop use DROP VIEW IF EXISTS or \
         DROP TABLE IF EXISTS.",
        quoted(parts)
    );
    SqlError::analysis("TABLE_OR_VIEW_NOT_FOUND", "42P01", text)
}

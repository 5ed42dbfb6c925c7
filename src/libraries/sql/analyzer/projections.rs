//! The `SELECT` list. Generators and window functions in it become operators of their own.

use std::rc::Rc;

use super::{Analyzer, Scope};
use crate::libraries::sql::error::{SqlError, SqlResult};
use crate::libraries::sql::expr::{Expr, Kind};
use crate::libraries::sql::optimizer;
use crate::libraries::sql::plan::{Node, Plan, Projection};

const FLATTENED_DEPTH: usize = 100;

impl Analyzer<'_> {
    pub(super) fn project(&mut self, exprs: &[Expr], child: Rc<Plan>) -> SqlResult<Rc<Plan>> {
        let mut columns = self.select_list(exprs, &Scope::of(std::slice::from_ref(&child)))?;
        if columns.iter().any(Expr::has_aggregate) {
            return self.group_by(&[], None, exprs, None, child);
        }
        let child = self.supply_columns(&mut columns, &child)?;
        let plan = self.finish_list(columns, child)?;
        Ok(self.flattened(&plan).unwrap_or(plan))
    }

    /// `withColumn` in a long loop would make a plan too deep, so there the optimizer's merging of
    /// projections comes early.
    fn flattened(&self, plan: &Plan) -> Option<Rc<Plan>> {
        let below = plan.child();
        let is_due = plan.depth > FLATTENED_DEPTH
            && matches!(below.node, Node::Project(Projection::Plain))
            && self.session.caches.lookup(below).is_none();
        is_due.then(|| optimizer::collapsed(plan)).flatten()
    }

    /// An item may use the alias of an earlier one.
    pub fn select_list(&mut self, exprs: &[Expr], scope: &Scope) -> SqlResult<Vec<Expr>> {
        let (mut columns, mut with_aliases) = (Vec::new(), scope.clone());
        let mut aliases: Vec<Expr> = Vec::new();
        with_aliases.levels.push(Vec::new());
        for expr in exprs {
            for item in self.expand(expr, scope)? {
                let column = self.resolve_named(&item, &with_aliases)?.inline(&aliases);
                if let (Kind::Alias(_), Some(level)) = (&item.kind, with_aliases.levels.last_mut())
                {
                    level.push(column.to_column());
                    with_aliases.lateral.push(column.id());
                    aliases.push(column.clone());
                }
                columns.push(column);
            }
        }
        Ok(columns)
    }

    pub(super) fn finish_list(
        &mut self,
        mut columns: Vec<Expr>,
        child: Rc<Plan>,
    ) -> SqlResult<Rc<Plan>> {
        // Spark fails on it too, with an internal error. Running it would sort nothing.
        if columns.iter().any(|it| matches!(it.unaliased().kind, Kind::SortOrder { .. })) {
            return Err(SqlError::unsupported("Selecting `asc` or `desc` (use orderBy)"));
        }
        let (mut child, mut finished) = (self.add_windows(&mut columns, child), Vec::new());
        for column in columns {
            if !column.any(&Expr::is_generator) {
                finished.push(column);
                continue;
            }
            let before = child.output().len();
            child = self.generate(&column, "", child)?;
            finished.extend_from_slice(&child.output()[before..]);
        }
        Ok(Plan::project(finished, child))
    }

    /// `LATERAL VIEW generator table AS names`. The table's name comes as a literal.
    pub(super) fn lateral_view(
        &mut self,
        generator: &Expr,
        table: &Expr,
        child: Rc<Plan>,
    ) -> SqlResult<Rc<Plan>> {
        let generator = self.resolve(generator, &Scope::of(std::slice::from_ref(&child)))?;
        self.generate(&generator, table.constant().unwrap_or_default().text(), child)
    }

    pub(super) fn generate(
        &mut self,
        named: &Expr,
        table: &str,
        child: Rc<Plan>,
    ) -> SqlResult<Rc<Plan>> {
        let (names, generator) = match &named.kind {
            Kind::Alias(name) => (vec![name.text.to_string()], &named.children[0]),
            Kind::Aliases(names) => (names.clone(), &named.children[0]),
            _ => (Vec::new(), named),
        };
        let Kind::Generator { is_outer, .. } = generator.kind else {
            return Err(SqlError::unsupported(format!("{} as a generator", generator.heading())));
        };
        let fields = generator.data_type.fields();
        if !names.is_empty() && names.len() != fields.len() {
            let text = format!(
                "The number of aliases supplied in the AS clause does not match the number of columns \
                 output by the UDTF. Expected {} aliases, but got {}.",
                fields.len(),
                names.join(",")
            );
            return Err(SqlError::analysis("UDTF_ALIAS_NUMBER_MISMATCH", "42802", text));
        }
        let mut exprs = vec![generator.clone()];
        for (at, field) in fields.iter().enumerate() {
            let mut name = self.session.new_name(names.get(at).unwrap_or(&field.name));
            name.qualifier = Vec::from_iter((!table.is_empty()).then(|| table.to_owned())).into();
            exprs.push(Expr::column(name, field.data_type.clone(), field.nullable || is_outer));
        }
        Ok(Plan::new(Node::Generate, exprs, vec![child]))
    }
}

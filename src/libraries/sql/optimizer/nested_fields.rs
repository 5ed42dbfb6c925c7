//! Column pruning inside structs. Parquet stores each field apart, so a query that only reads
//! `address.city` is given an `address` with that one field.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::libraries::sql::data::{DataType, Field};
use crate::libraries::sql::expr::{ColumnId, Expr, Kind, Operator};
use crate::libraries::sql::files::{FileRelation, Format};
use crate::libraries::sql::plan::{Node, Plan};

/// A column of a file, and then the places of the fields that lead into it. Arrays take no step.
type Path = Vec<usize>;

#[derive(Default)]
struct Uses {
    /// What each column stands for, if it is a part of a file's.
    columns: BTreeMap<ColumnId, Path>,
    /// The parts that are read whole.
    whole: BTreeSet<Path>,
    /// Those of which anything is asked.
    touched: BTreeSet<Path>,
}

pub fn prune_fields(plan: &Rc<Plan>) -> Rc<Plan> {
    let mut uses = Uses::default();
    uses.find_columns(plan);
    uses.note(plan);
    plan.output().iter().for_each(|column| uses.read(column));
    uses.rewritten(plan)
}

/// The sides of a union may be two scans with the same columns, so each is pruned by itself.
fn inputs(plan: &Plan) -> &[Rc<Plan>] {
    if let Node::Union = plan.node { &[] } else { &plan.children }
}

fn parquet(plan: &Plan) -> Option<&FileRelation> {
    let Node::Files(relation) = &plan.node else { return None };
    (relation.format == Format::Parquet).then_some(&**relation)
}

impl Uses {
    fn find_columns(&mut self, plan: &Plan) {
        inputs(plan).iter().for_each(|child| self.find_columns(child));
        let nested = plan.exprs.iter().filter(|it| it.data_type.is_nested());
        for column in nested.filter(|_| parquet(plan).is_some()) {
            self.columns.insert(column.id(), vec![column.id() as usize]);
        }
    }

    fn path(&self, expr: &Expr) -> Option<Path> {
        match (&expr.kind, expr.function_name()) {
            (Kind::Column(name), _) => self.columns.get(&name.id).cloned(),
            (Kind::Alias(_), _) => self.path(&expr.children[0]),
            (Kind::Function(_), Some("get_field")) => {
                let step = expr.children[1].as_literal()?.int() as usize;
                Some([self.path(&expr.children[0])?, vec![step]].concat())
            }
            _ => None,
        }
    }

    /// The array whose elements an `explode` gives.
    fn exploded(&self, generator: &Expr) -> Option<Path> {
        let is_explode = matches!(generator.function_name(), Some("explode" | "explode_outer"));
        let array =
            generator.children.first().filter(|_| is_explode && generator.is_generator())?;
        self.path(array).filter(|_| matches!(array.data_type, DataType::Array(_)))
    }

    fn note(&mut self, plan: &Plan) {
        inputs(plan).iter().for_each(|child| self.note(child));
        match plan.node {
            _ if parquet(plan).is_some() => {}
            Node::Project(_) => {
                for column in &plan.exprs {
                    match self.path(column) {
                        Some(path) => self.pass_on(column, path),
                        None => self.read(column),
                    }
                }
            }
            Node::Generate if let Some(path) = self.exploded(&plan.exprs[0]) => {
                self.pass_on(&plan.exprs[1], path)
            }
            // These read their input by position.
            Node::Union | Node::MapPartitions(_) => {
                plan.children.iter().flat_map(|it| it.output()).for_each(|it| self.read(it))
            }
            _ => plan.exprs.iter().for_each(|expr| self.read(expr)),
        }
    }

    fn pass_on(&mut self, column: &Expr, path: Path) {
        self.touch(&path);
        self.columns.insert(column.id(), path);
    }

    fn touch(&mut self, path: &[usize]) {
        self.touched.extend((1..=path.len()).map(|length| path[..length].to_vec()));
    }

    fn read(&mut self, expr: &Expr) {
        let is_test = expr.is(Operator::IsNull) || expr.is(Operator::IsNotNull);
        match self.path(if is_test { &expr.children[0] } else { expr }) {
            Some(path) => {
                self.touch(&path);
                self.whole.extend((!is_test).then_some(path));
            }
            None => expr.children.iter().for_each(|child| self.read(child)),
        }
    }

    /// The places of the fields that the struct at `path` keeps. `None` for all of them.
    fn kept(&self, path: &[usize]) -> Option<Vec<usize>> {
        let is_whole = (1..=path.len()).any(|length| self.whole.contains(&path[..length]));
        let inside = self.touched.iter().filter(|it| it[..it.len() - 1] == *path);
        let places = Vec::from_iter(inside.map(|it| it[path.len()]));
        (!is_whole && !places.is_empty()).then_some(places)
    }

    fn narrowed(&self, data_type: &DataType, path: &[usize]) -> DataType {
        let part = |field: &Field, path: &[usize]| Field {
            data_type: self.narrowed(&field.data_type, path),
            ..field.clone()
        };
        match (data_type, self.kept(path)) {
            (DataType::Array(element), _) => data_type.with_fields(vec![part(element, path)]),
            (DataType::Struct(fields), Some(places)) => {
                let field = |at: usize| part(&fields[at], &[path, &[at]].concat());
                DataType::Struct(places.into_iter().map(field).collect())
            }
            _ => data_type.clone(),
        }
    }

    fn retyped(&self, expr: &Expr) -> Expr {
        let mut new = expr.with_children(expr.children.iter().map(|it| self.retyped(it)).collect());
        if self.exploded(expr).is_some() {
            new.data_type = expr.data_type.with_fields(new.children[0].data_type.fields().to_vec());
        } else if let Some(path) = self.path(expr) {
            new.data_type = self.narrowed(&expr.data_type, &path);
            if let (Kind::Function(_), [outer @ .., step]) = (&expr.kind, &path[..])
                && let Some(places) = self.kept(outer)
            {
                new.children[1] = Expr::int(places.partition_point(|at| at < step) as i64);
            }
        }
        new
    }

    fn rewritten(&self, plan: &Rc<Plan>) -> Rc<Plan> {
        let is_union = matches!(plan.node, Node::Union);
        let child = |it: &Rc<Plan>| if is_union { prune_fields(it) } else { self.rewritten(it) };
        let children = Vec::from_iter(plan.children.iter().map(child));
        if self.columns.is_empty() {
            return super::with_children(plan, children);
        }
        let exprs = Vec::from_iter(plan.exprs.iter().map(|it| self.retyped(it)));
        match parquet(plan) {
            _ if exprs == plan.exprs => super::with_children(plan, children),
            Some(relation) => {
                let mut relation = relation.clone();
                for (field, column) in relation.schema.iter_mut().zip(&exprs) {
                    field.data_type = column.data_type.clone();
                }
                let scan = Plan::new(Node::Files(Rc::new(relation)), exprs, children);
                scan.call.set(plan.call.get());
                scan
            }
            None => plan.rebuilt(exprs, children),
        }
    }
}

//! What a SparkSession remembers between queries: views, functions, settings and cached plans.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use super::analyzer::ViewQuery;
use super::cache::CacheManager;
use super::catalog::{Catalog, schema_not_found};
use super::data::{DataType, Field};
use super::error::{SqlError, SqlResult, quoted};
use super::expr::{ColumnId, Expr, Name, UdfKind};
use super::plan::{Node, Plan};
use super::settings::Settings;
use super::source::CatalogPlugin;
use crate::lang::value::Value;
use crate::lang::vm::Vm;

pub const SESSION_CATALOG: &str = "spark_catalog";
pub const DEFAULT_DATABASE: &str = "default";

#[derive(Default)]
pub struct Session {
    /// By their names in lower case.
    pub views: RefCell<BTreeMap<String, View>>,
    pub functions: RefCell<Vec<Udf>>,
    pub caches: CacheManager,
    pub catalog: Catalog,
    /// The modelled clock, as a timestamp.
    pub now: Cell<i64>,
    pub default_parallelism: Cell<u32>,
    /// How many have been planned.
    pub queries: Cell<u32>,
    pub settings: Settings,
    /// What `USE` has chosen.
    pub namespace: RefCell<Option<[String; 2]>>,
    last_id: Cell<ColumnId>,
}

#[derive(Clone)]
pub struct View {
    /// As it was when the view was made.
    pub plan: Rc<Plan>,
    /// That of `CREATE VIEW … AS`. A DataFrame's view has only its plan.
    pub query: Option<Rc<ViewQuery>>,
    /// Whether a statement made it. If so, dropping it also ends the caches that were built on it.
    pub is_from_sql: bool,
}

/// A function of the script's that a plan calls.
#[derive(Clone)]
pub struct Udf {
    pub function: Value,
    /// What its arguments are cast to. `None` for any number of any type.
    pub inputs: Option<Vec<Field>>,
    /// Its name is what SQL calls the function, or empty.
    pub result: Field,
    pub kind: UdfKind,
}

impl Session {
    pub fn new_id(&self) -> ColumnId {
        self.last_id.update(|id| id + 1);
        self.last_id.get()
    }

    pub fn new_name(&self, text: &str) -> Name {
        Name { id: self.new_id(), text: text.into(), qualifier: Rc::default() }
    }

    pub fn new_column(&self, field: &Field) -> Expr {
        Expr::column(self.new_name(&field.name), field.data_type.clone(), field.nullable)
    }

    pub fn leaf(&self, node: Node, schema: &[Field]) -> Rc<Plan> {
        Plan::new(node, schema.iter().map(|field| self.new_column(field)).collect(), Vec::new())
    }

    pub fn range(&self, [start, end, step]: [i64; 3], slices: Option<u32>) -> SqlResult<Rc<Plan>> {
        if step == 0 {
            return Err(SqlError::requirement("step (0) cannot be 0"));
        }
        Ok(self.leaf(
            Node::Range { start, end, step, slices },
            &[Field::new("id", DataType::Long, false)],
        ))
    }

    pub fn add_function(&self, udf: Udf) -> u32 {
        self.functions.borrow_mut().push(udf);
        self.functions.borrow().len() as u32 - 1
    }

    pub fn create_view(&self, name: &str, view: View, replace: bool) -> SqlResult<()> {
        if !replace && self.views.borrow().contains_key(&name.to_lowercase()) {
            let text = format!(
                "Cannot create the temporary view {} because it already exists.\nChoose a different \
                 name, drop or replace the existing view.",
                quoted(&[name])
            );
            return Err(SqlError::analysis("TEMP_TABLE_OR_VIEW_ALREADY_EXISTS", "42P07", text));
        }
        if self.view(name).is_some_and(|old| !old.same_result(&view.plan)) {
            self.caches.uncache_view(name, true);
        }
        self.views.borrow_mut().insert(name.to_lowercase(), view);
        Ok(())
    }

    pub fn view(&self, name: &str) -> Option<Rc<Plan>> {
        self.views.borrow().get(&name.to_lowercase()).map(|view| Rc::clone(&view.plan))
    }

    pub fn drop_view(&self, name: &str) -> Option<View> {
        self.views.borrow_mut().remove(&name.to_lowercase())
    }

    /// `table` is what the name of a table or a view has been analysed to.
    pub fn uncache_table(&self, table: &Plan) {
        let views = self.views.borrow();
        let view =
            if let Node::Alias(name) = &table.node { views.get(&name.join(".")) } else { None };
        self.caches.uncache(table, view.is_none_or(|view| view.is_from_sql));
    }

    /// The current catalog and database.
    pub fn namespace(&self) -> [String; 2] {
        self.namespace
            .borrow()
            .clone()
            .unwrap_or([SESSION_CATALOG, DEFAULT_DATABASE].map(String::from))
    }

    /// The catalog and the database that the parts before a table's name stand for.
    pub fn qualify(&self, vm: &Vm, parts: &[String]) -> [String; 2] {
        let [catalog, database] = self.namespace();
        match &Vec::from_iter(parts.iter().map(|part| part.to_lowercase()))[..] {
            [] => [catalog, database],
            [name] if name == SESSION_CATALOG || plugin(vm, name).is_some() => {
                [name.clone(), DEFAULT_DATABASE.to_owned()]
            }
            [database] => [catalog, database.clone()],
            [catalog, rest @ ..] => [catalog.clone(), rest.join(".")],
        }
    }

    pub fn databases(&self, vm: &mut Vm, catalog: &str) -> Vec<String> {
        plugin(vm, catalog).map_or(self.catalog.database_names(), |it| (it.databases)(vm))
    }

    pub fn use_namespace(&self, vm: &mut Vm, parts: &[String]) -> SqlResult<()> {
        let [catalog, database] = self.qualify(vm, parts);
        let is_known = catalog == SESSION_CATALOG || plugin(vm, &catalog).is_some();
        if !is_known
            || database != DEFAULT_DATABASE && !self.databases(vm, &catalog).contains(&database)
        {
            return Err(schema_not_found(&catalog, &database));
        }
        self.namespace.replace(Some([catalog, database]));
        Ok(())
    }
}

impl Plan {
    /// The plan under any aliases.
    pub fn unnamed(self: &Rc<Plan>) -> &Rc<Plan> {
        if let Node::Alias(_) = self.node { self.child().unnamed() } else { self }
    }
}

pub fn plugin(vm: &Vm, catalog: &str) -> Option<CatalogPlugin> {
    vm.provided::<CatalogPlugin>().find(|plugin| plugin.name == catalog).copied()
}

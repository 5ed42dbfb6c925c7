//! Spark's own catalog, `spark_catalog`: databases, and the tables and views in them.
//!
//! A table is a name for a directory of files, with what is known about them: their format, schema,
//! partition columns and buckets. So reading one needs no job to find a schema. The catalog is in
//! the driver's memory and ends with the run, as Spark's does without Hive. The files stay.

mod commands;
mod creating;
mod inserting;
pub mod listing;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::analyzer::{Analyzer, table_not_found};
use super::error::{SqlError, SqlResult, quoted};
use super::files::{FileKind, FileRelation, Target, delete};
use super::natives::{refresh_by_path, session};
use super::plan::{Node, Plan};
use super::session::{DEFAULT_DATABASE, SESSION_CATALOG, Session, View};
use crate::api::SparkContext;
use crate::lang::vm::Vm;
use crate::rdd::without_scheme;
pub use commands::Command;
pub use creating::{ColumnNote, Definition};
pub use inserting::Insert;
pub use listing::Listing;

/// The database and the name in it, in lower case.
pub type TableName = [String; 2];

#[derive(Default)]
pub struct Catalog {
    /// All but `default`.
    databases: RefCell<BTreeMap<String, Database>>,
    entries: RefCell<BTreeMap<TableName, Entry>>,
    /// What the current statement calls ``csv.`path` `` and the like, with their schemas found.
    pub paths: RefCell<BTreeMap<Vec<String>, FileRelation>>,
    /// How many writes there have been.
    pub writes: Cell<u64>,
}

#[derive(Clone)]
pub struct Database {
    pub comment: String,
    pub location: String,
}

#[derive(Clone)]
pub enum Entry {
    Table(Rc<CatalogTable>),
    View(View),
}

pub struct CatalogTable {
    name: TableName,
    /// The catalog chose its directory, and deletes that with the table.
    is_managed: bool,
    comment: Option<String>,
    notes: Vec<ColumnNote>,
    target: Target,
    relation: FileRelation,
}

impl Session {
    /// Fails for a table of another catalog, which only queries can use.
    pub fn table_name(&self, vm: &Vm, parts: &[String]) -> SqlResult<TableName> {
        let (name, before) = parts.split_last().expect("a name has at least one part");
        Ok([self.database_name(vm, before)?, name.to_lowercase()])
    }

    pub fn database_name(&self, vm: &Vm, parts: &[String]) -> SqlResult<String> {
        match self.qualify(vm, parts) {
            [catalog, database] if catalog == SESSION_CATALOG => Ok(database),
            [catalog, _] => {
                Err(SqlError::unsupported(format!("This command in the catalog {catalog}")))
            }
        }
    }

    pub fn database(&self, name: &str) -> SqlResult<Database> {
        if name == DEFAULT_DATABASE {
            let given = self.settings.given("spark.sql.warehouse.dir");
            let location = given.unwrap_or("spark-warehouse".to_owned());
            return Ok(Database { comment: "default database".to_owned(), location });
        }
        let found = self.catalog.databases.borrow().get(name).cloned();
        found.ok_or_else(|| schema_not_found(SESSION_CATALOG, name))
    }

    /// What a name in a query stands for, if it is in this catalog.
    pub fn relation(&self, name: &TableName) -> Option<Rc<Plan>> {
        Some(match self.catalog.entry(name)? {
            Entry::Table(table) => self.files(table.relation.clone()),
            Entry::View(view) => view.plan,
        })
    }

    pub fn files(&self, relation: FileRelation) -> Rc<Plan> {
        let schema = relation.schema.clone();
        self.leaf(Node::Files(Rc::new(relation)), &schema)
    }

    /// A table or a view of any catalog, as a query sees it.
    pub fn resolve(&self, vm: &mut Vm, parts: &[String]) -> SqlResult<Rc<Plan>> {
        let name = Node::UnresolvedRelation(parts.to_vec(), None);
        Analyzer::new(self, vm).analyze(&Plan::unresolved(name, Vec::new(), Vec::new()))
    }

    /// Without a name, the default.
    pub fn format(&self, name: Option<&str>) -> SqlResult<FileKind> {
        let usual = self.settings.given("spark.sql.sources.default");
        FileKind::named(name.or(usual.as_deref()).unwrap_or("parquet"))
    }

    /// For a command that works only on a table.
    pub fn table(&self, vm: &Vm, parts: &[String]) -> SqlResult<Rc<CatalogTable>> {
        let is_temporary = self.view(&parts.join(".")).is_some();
        match self.catalog.entry(&self.table_name(vm, parts)?) {
            Some(Entry::Table(table)) if !is_temporary => Ok(table),
            None if !is_temporary => Err(table_not_found(parts)),
            _ => Err(SqlError::unsupported(format!("This command on the view {}", quoted(parts)))),
        }
    }

    pub fn create_database(
        &self,
        name: &str,
        [comment, location]: [Option<String>; 2],
        if_not_exists: bool,
    ) -> SqlResult<()> {
        check_name(name)?;
        if self.database(name).is_ok() {
            let text =
                format!("Cannot create schema {} because it already exists.", quoted(&[name]));
            let error = SqlError::analysis("SCHEMA_ALREADY_EXISTS", "42P06", text);
            return if if_not_exists { Ok(()) } else { Err(error) };
        }
        let usual = format!("{}/{name}.db", self.database(DEFAULT_DATABASE)?.location);
        let (comment, location) = (comment.unwrap_or_default(), location.unwrap_or(usual));
        self.catalog.databases.borrow_mut().insert(name.to_owned(), Database { comment, location });
        Ok(())
    }

    pub fn drop_database(&self, vm: &mut Vm, name: &str, cascades: bool) -> SqlResult<()> {
        if name == DEFAULT_DATABASE {
            let text = "The feature is not supported: Drop the default database `default`.";
            return Err(SqlError::analysis("UNSUPPORTED_FEATURE.DROP_DATABASE", "0A000", text));
        }
        let (location, entries) = (self.database(name)?.location, self.catalog.entries_in(name));
        if !cascades && !entries.is_empty() {
            let text = format!(
                "Cannot drop a schema {} because it contains objects. Use DROP SCHEMA ... CASCADE.",
                quoted(&[name])
            );
            return Err(SqlError::analysis("SCHEMA_NOT_EMPTY", "2BP01", text));
        }
        for (table, _) in entries {
            self.drop_table(vm, &[name.to_owned(), table])?;
        }
        self.catalog.databases.borrow_mut().remove(name);
        // Spark deletes the directory whatever is in it.
        let left = SparkContext::of(vm)?.files.list(without_scheme(&location));
        if left.is_some_and(|names| names.is_empty()) { delete(vm, &location) } else { Ok(()) }
    }

    /// A table or a view.
    pub fn drop_table(&self, vm: &mut Vm, name: &TableName) -> SqlResult<()> {
        if let Some(Entry::Table(table)) = self.catalog.entry(name)
            && table.is_managed
        {
            delete(vm, &table.target.path)?;
        }
        self.forget(name);
        Ok(())
    }

    /// Leaves the files alone.
    fn forget(&self, name: &TableName) {
        if let Some(plan) = self.relation(name) {
            self.caches.uncache(&plan, true);
        }
        self.catalog.entries.borrow_mut().remove(name);
    }

    /// A view in a database cannot be built on a temporary one. `plan` is not analysed yet.
    fn check_lasting(&self, name: &TableName, plan: &Rc<Plan>) -> SqlResult<()> {
        for leaf in leaves(plan) {
            if let Node::UnresolvedRelation(parts, _) = &leaf.node
                && self.view(&parts.join(".")).is_some()
            {
                let (name, other) = (full(name), quoted(parts));
                let text = format!(
                    "Cannot create the persistent object {name} of the type VIEW because it \
                     references to the temporary object {other} of the type VIEW."
                );
                return Err(SqlError::analysis("INVALID_TEMP_OBJ_REFERENCE", "42K0F", text));
            }
        }
        Ok(())
    }
}

impl Catalog {
    pub fn entry(&self, name: &TableName) -> Option<Entry> {
        self.entries.borrow().get(name).cloned()
    }

    pub fn database_names(&self) -> Vec<String> {
        let mut names = BTreeSet::from_iter(self.databases.borrow().keys().cloned());
        names.insert(DEFAULT_DATABASE.to_owned());
        Vec::from_iter(names)
    }

    fn entries_in(&self, database: &str) -> Vec<(String, Entry)> {
        let all = self.entries.borrow();
        let inside = all.iter().filter(|(name, _)| name[0] == database);
        inside.map(|(name, entry)| (name[1].clone(), entry.clone())).collect()
    }
}

impl CatalogTable {
    /// Lists its files again, also for the views and the caches that read it.
    fn refresh(&self, vm: &mut Vm) -> SqlResult<()> {
        let (session, index) = (session(vm)?, &self.relation.index);
        let views = Vec::from_iter(session.views.borrow().values().map(|it| Rc::clone(&it.plan)));
        index.refresh(vm)?;
        // A view may be older than the table, which has been replaced since.
        for relation in views.iter().flat_map(relations) {
            if relation.table == self.relation.table && !Rc::ptr_eq(&relation.index, index) {
                relation.index.known_folders.replace(index.known_folders.borrow().clone());
                relation.index.refresh(vm)?;
            }
        }
        refresh_by_path(vm, self.target.path.clone())
    }

    /// `MSCK REPAIR TABLE`: the catalog learns of the folders that others have written.
    pub fn repair(&self, vm: &mut Vm) -> SqlResult<()> {
        let index = &self.relation.index;
        self.folders()?;
        index.known_folders.replace(None);
        index.refresh(vm)?;
        let found = index.files().iter().map(|file| index.folder_of(&file.values)).collect();
        index.known_folders.replace(Some(found));
        self.refresh(vm)
    }

    pub fn folders(&self) -> SqlResult<BTreeSet<String>> {
        self.relation.index.known_folders.borrow().clone().ok_or_else(|| {
            let text = format!(
                "The partition command is invalid. Table {} is not partitioned.",
                full(&self.name)
            );
            SqlError::analysis(
                "INVALID_PARTITION_OPERATION.PARTITION_SCHEMA_IS_EMPTY",
                "42601",
                text,
            )
        })
    }
}

/// `REFRESH TABLE`: the files that a table or a view reads are listed again.
pub fn refresh(vm: &mut Vm, plan: &Rc<Plan>) -> SqlResult<()> {
    for relation in relations(plan) {
        relation.index.refresh(vm)?;
        relation.index.paths.iter().try_for_each(|path| refresh_by_path(vm, path.clone()))?;
    }
    Ok(())
}

/// The files that a plan reads.
pub fn relations(plan: &Rc<Plan>) -> Vec<Rc<FileRelation>> {
    let files =
        |leaf: Rc<Plan>| if let Node::Files(it) = &leaf.node { Some(Rc::clone(it)) } else { None };
    leaves(plan).into_iter().filter_map(files).collect()
}

/// Those of its subqueries too.
pub fn leaves(plan: &Rc<Plan>) -> Vec<Rc<Plan>> {
    let mut found = Vec::from_iter(plan.children.is_empty().then(|| Rc::clone(plan)));
    found.extend(plan.children.iter().flat_map(leaves));
    for expr in &plan.exprs {
        expr.visit(&mut |part| {
            if let super::expr::Kind::Subquery(subquery) = &part.kind {
                found.extend(leaves(subquery.plan.get()));
            }
        });
    }
    found
}

/// A name that a method is given, such as `shop.orders` or ``csv.`a.b` ``.
pub fn name_parts(name: &str) -> Vec<String> {
    let mut is_quoted = false;
    let is_separator = |next: char| {
        is_quoted ^= next == '`';
        next == '.' && !is_quoted
    };
    name.split(is_separator).map(|part| part.trim().replace('`', "")).collect()
}

/// It becomes the name of a directory.
fn check_name(name: &str) -> SqlResult<()> {
    if !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_') {
        return Ok(());
    }
    let text = format!(
        "{} is not a valid name for tables/schemas. Valid names only contain alphabet characters, \
         numbers and _.",
        quoted(&[name])
    );
    Err(SqlError::analysis("INVALID_SCHEMA_OR_RELATION_NAME", "42602", text))
}

pub fn full_name(name: &TableName) -> Vec<String> {
    [&[SESSION_CATALOG.to_owned()], &name[..]].concat()
}

/// As messages quote it.
fn full(name: &TableName) -> String {
    quoted(&full_name(name))
}

fn already_exists(name: &TableName) -> SqlError {
    let text = format!("Cannot create table or view {} because it already exists.", full(name));
    SqlError::analysis("TABLE_OR_VIEW_ALREADY_EXISTS", "42P07", text)
}

pub fn schema_not_found(catalog: &str, database: &str) -> SqlError {
    let text = format!(
        "The schema {} cannot be found. Verify the spelling and correctness of the schema and catalog.",
        quoted(&[catalog, database])
    );
    SqlError::analysis("SCHEMA_NOT_FOUND", "42704", text)
}

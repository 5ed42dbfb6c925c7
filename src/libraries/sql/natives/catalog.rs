//! What a session remembers: views, cached plans and settings. And `spark.sql`, which can change them.

use std::rc::Rc;

use super::actions::Host;
use super::frames::analyze;
use super::inputs::Reader;
use super::session;
use crate::api::SparkContext;
use crate::api::natives::{Named, typed};
use crate::lang::value::Value;
use crate::lang::vm::{Natives, Outcome, Vm};
use crate::libraries::sql::catalog::{Definition, Listing, name_parts};
use crate::libraries::sql::dataframe::Frame;
use crate::libraries::sql::error::{SqlError, SqlResult};
use crate::libraries::sql::execution::QueryDriver;
use crate::libraries::sql::files::FileKind;
use crate::libraries::sql::plan::{Node, Plan};
use crate::libraries::sql::session::View;
use crate::libraries::sql::work::Work;
use crate::libraries::sql::{commands, settings};
use crate::rdd::without_scheme;
use crate::trace::StorageLevel;

pub(super) fn register(natives: &mut Natives) {
    natives.add("sql.query", typed!(query));
    natives.add("sql.table", typed!(table));
    natives.add("sql.list", typed!(list));
    natives.add("sql.create_table", typed!(create_table));
    natives.add("sql.create_view", typed!(create_view));
    natives.add("sql.drop_view", typed!(drop_view));
    natives.add("sql.set_level", typed!(set_level));
    natives.add("sql.level", typed!(level));
    natives.add("sql.uncache_table", typed!(uncache_table));
    natives.add("sql.refresh_by_path", typed!(refresh_by_path));
    natives.add("sql.clear_cache", |vm, _| {
        session(vm)?.caches.clear();
        release(vm).map(|()| Value::Unit)
    });
    natives.add("sql.setting", typed!(setting));
    natives.add("sql.all_settings", all_settings);
    natives.add("sql.default_setting", typed!(default_setting));
    natives.add("sql.configure", typed!(configure));
    natives.add("sql.change_setting", typed!(change_setting));
    natives.add("sql.set_parallelism", typed!(set_parallelism));
}

fn query(vm: &mut Vm, text: String) -> SqlResult<Work<Frame>> {
    commands::run(vm, &text)?.then(vm, |vm, result| {
        release(vm)?;
        Ok(Work::Done(result))
    })
}

fn table(vm: &mut Vm, name: String) -> SqlResult<Frame> {
    let (session, parts) = (session(vm)?, name_parts(&name));
    if parts.len() == 2 && FileKind::is_format(&parts[0]) && session.database(&parts[0]).is_err() {
        return Err(SqlError::unsupported("A path as the name of a table (use spark.read)"));
    }
    analyze(vm, Plan::unresolved(Node::UnresolvedRelation(parts, None), Vec::new(), Vec::new()))
}

/// An empty name stands for the current database.
fn list(
    vm: &mut Vm,
    Named(what): Named<Listing>,
    name: String,
    pattern: Option<String>,
) -> SqlResult<Frame> {
    let of_one = matches!(what, Listing::CatalogTable | Listing::CatalogColumns);
    let parts = if name.is_empty() && !of_one { Vec::new() } else { name_parts(&name) };
    Ok(what.run(&*session(vm)?, vm, &parts, pattern.as_deref())?.into())
}

fn create_table(
    vm: &mut Vm,
    name: String,
    reader: Reader,
    comment: Option<String>,
) -> SqlResult<Work<()>> {
    let (name, Reader { format, options, schema: columns }) = (name_parts(&name), reader);
    Definition { name, format, options, columns, comment, ..Definition::default() }
        .create(vm, false)
}

fn create_view(vm: &mut Vm, name: String, plan: Rc<Plan>, replace: bool) -> SqlResult<()> {
    session(vm)?.create_view(&name, View { plan, query: None, is_from_sql: false }, replace)?;
    Ok(release(vm)?)
}

/// Unlike `DROP VIEW`, it also ends the cache of the DataFrame that the view was made from.
fn drop_view(vm: &mut Vm, name: String) -> Outcome<bool> {
    let session = session(vm)?;
    let Some(view) = session.drop_view(&name) else { return Ok(false) };
    session.caches.uncache(&view.plan, view.is_from_sql);
    release(vm).map(|()| true)
}

/// Without a level it uncaches.
fn set_level(vm: &mut Vm, plan: Rc<Plan>, level: Option<StorageLevel>) -> Outcome<()> {
    match level {
        Some(level) => session(vm)?.caches.cache(&plan, level),
        None => session(vm)?.caches.uncache(&plan, false),
    }
    release(vm)
}

fn level(vm: &mut Vm, plan: Rc<Plan>) -> Outcome<Option<StorageLevel>> {
    Ok(session(vm)?.caches.lookup(&plan).map(|cache| cache.level))
}

fn uncache_table(vm: &mut Vm, table: Rc<Plan>) -> Outcome<()> {
    session(vm)?.uncache_table(&table);
    release(vm)
}

/// The cached plans that read files at `path` list them again, and lose their rows.
pub fn refresh_by_path(vm: &mut Vm, path: String) -> SqlResult<()> {
    let directory = SparkContext::of(vm)?.files.canonical(without_scheme(&path));
    let stale = session(vm)?.caches.recache_by_path(&directory);
    release(vm)?;
    stale.iter().try_for_each(|index| index.refresh(vm))
}

/// Unpersists the RDDs of the caches that have ended.
fn release(vm: &mut Vm) -> Outcome<()> {
    for rdd in session(vm)?.caches.released.take() {
        Host(vm).persist(rdd, None);
    }
    Ok(())
}

fn setting(vm: &mut Vm, key: String) -> Outcome<Option<String>> {
    Ok(session(vm)?.settings.given(&key))
}

fn all_settings(vm: &mut Vm, _: &[Value]) -> Outcome<Value> {
    let all = session(vm)?.settings.all_given().into_iter();
    Ok(Value::array(all.map(|(key, value)| Value::pair(key.into(), value.into())).collect()))
}

fn default_setting(vm: &mut Vm, key: String) -> Outcome<Option<String>> {
    settings::default_of(vm, &key)
}

/// For what the SparkContext or a builder has been given, whose names have been checked.
fn configure(vm: &mut Vm, pairs: Vec<(String, String)>) -> SqlResult<()> {
    let session = session(vm)?;
    pairs.iter().try_for_each(|(key, value)| session.settings.set(key, value))
}

fn change_setting(vm: &mut Vm, key: String, value: Option<String>) -> SqlResult<()> {
    session(vm)?.settings.change(vm, &key, value.as_deref())
}

fn set_parallelism(vm: &mut Vm, partitions: u32) -> Outcome<()> {
    session(vm)?.default_parallelism.set(partitions.max(1));
    Ok(())
}

//! What each statement about databases, tables and views does.

use std::rc::Rc;

use super::{
    Definition, Entry, Insert, Listing, already_exists, full, full_name, listing, refresh,
};
use crate::lang::vm::Vm;
use crate::libraries::sql::analyzer::{Analyzer, table_not_found};
use crate::libraries::sql::error::{SqlError, SqlResult};
use crate::libraries::sql::files::{SaveMode, Source};
use crate::libraries::sql::natives::session;
use crate::libraries::sql::plan::Plan;
use crate::libraries::sql::session::View;
use crate::libraries::sql::work::Work;

/// Names are in their parts, as they were written.
pub enum Command {
    CreateDatabase {
        name: Vec<String>,
        comment: Option<String>,
        location: Option<String>,
        if_not_exists: bool,
    },
    DropDatabase {
        name: Vec<String>,
        if_exists: bool,
        cascades: bool,
    },
    CreateTable {
        table: Definition,
        query: Option<Rc<Plan>>,
        if_not_exists: bool,
    },
    CreateView {
        name: Vec<String>,
        plan: Rc<Plan>,
        is_temporary: bool,
        replaces: bool,
        if_not_exists: bool,
    },
    /// `CREATE TEMPORARY VIEW … USING`.
    CreateViewOfFiles {
        table: Definition,
        replaces: bool,
    },
    Drop {
        name: Vec<String>,
        is_view: bool,
        if_exists: bool,
    },
    Insert {
        name: Vec<String>,
        insert: Insert,
        query: Rc<Plan>,
    },
    Truncate(Vec<String>),
    Refresh(Vec<String>),
    Repair(Vec<String>),
    /// What it is about, and the pattern after `LIKE`.
    List(Listing, Vec<String>, Option<String>),
}

impl Command {
    pub fn query(&self) -> Option<&Rc<Plan>> {
        match self {
            Command::CreateTable { query, .. } => query.as_ref(),
            Command::CreateView { plan: query, .. } | Command::Insert { query, .. } => Some(query),
            _ => None,
        }
    }

    /// Gives its result, which for most has no column.
    pub fn run(self, vm: &mut Vm) -> SqlResult<Work<Rc<Plan>>> {
        let session = session(vm)?;
        let analyze = |vm: &mut Vm, plan: &Rc<Plan>| Analyzer::new(&session, vm).analyze(plan);
        let work = match self {
            Command::List(what, name, pattern) => {
                return what.run(&session, vm, &name, pattern.as_deref()).map(Work::Done);
            }
            Command::CreateDatabase { name, comment, location, if_not_exists } => {
                let name = session.database_name(vm, &name)?;
                Work::Done(session.create_database(&name, [comment, location], if_not_exists)?)
            }
            Command::DropDatabase { name, if_exists, cascades } => {
                match session.database_name(vm, &name)? {
                    name if if_exists && session.database(&name).is_err() => Work::Done(()),
                    name => Work::Done(session.drop_database(vm, &name, cascades)?),
                }
            }
            Command::CreateTable { table, query: None, if_not_exists } => {
                table.create(vm, if_not_exists)?
            }
            Command::CreateTable { table, query: Some(query), if_not_exists } => {
                let mode = if if_not_exists { SaveMode::Ignore } else { SaveMode::ErrorIfExists };
                let plan = analyze(vm, &query)?;
                table.create_as(vm, &plan, mode)?
            }
            Command::CreateView { name, plan, is_temporary: true, replaces, .. } => {
                let name = name.join(".");
                let view =
                    Analyzer::new(&session, vm).define_view(vec![name.to_lowercase()], &plan)?;
                Work::Done(session.create_view(&name, view, replaces)?)
            }
            Command::CreateView { name, plan, replaces, if_not_exists, .. } => {
                let name = session.table_name(vm, &name)?;
                session.database(&name[0])?;
                session.check_lasting(&name, &plan)?;
                let view =
                    Entry::View(Analyzer::new(&session, vm).define_view(full_name(&name), &plan)?);
                match session.catalog.entry(&name) {
                    Some(Entry::View(_)) if replaces => session.forget(&name),
                    Some(_) if !if_not_exists => return Err(already_exists(&name)),
                    _ => {}
                }
                session.catalog.entries.borrow_mut().entry(name).or_insert(view);
                Work::Done(())
            }
            Command::CreateViewOfFiles { table, replaces } => {
                let (kind, name) = (session.format(table.format.as_deref())?, table.name.join("."));
                table.options.check_reading(vm, kind)?;
                let source = Source { kind, options: table.options, schema: table.columns };
                let session = Rc::clone(&session);
                source.load(vm, Vec::new())?.then(vm, move |_, files| {
                    let view = View { plan: session.files(files), query: None, is_from_sql: true };
                    session.create_view(&name, view, replaces).map(Work::Done)
                })?
            }
            Command::Drop { name, is_view, if_exists } => {
                Work::Done(drop_named(vm, &name, is_view, if_exists)?)
            }
            Command::Insert { name, insert, query } => {
                let (table, plan) = (session.table(vm, &name)?, analyze(vm, &query)?);
                insert.run(vm, table, &plan)?
            }
            Command::Truncate(name) => Work::Done(session.table(vm, &name)?.truncate(vm)?),
            Command::Repair(name) => Work::Done(session.table(vm, &name)?.repair(vm)?),
            Command::Refresh(name) => {
                let plan = session.resolve(vm, &name)?;
                Work::Done(refresh(vm, &plan)?)
            }
        };
        work.then(vm, move |_, ()| Ok(Work::Done(listing::result(&session, "", Vec::new()))))
    }
}

/// A temporary view hides a table of the same name.
fn drop_named(vm: &mut Vm, parts: &[String], is_view: bool, if_exists: bool) -> SqlResult<()> {
    let (session, whole) = (session(vm)?, parts.join("."));
    if let Some(view) = session.drop_view(&whole) {
        session.caches.uncache_view(&whole, view.is_from_sql);
        return Ok(());
    }
    let name = session.table_name(vm, parts)?;
    match session.catalog.entry(&name) {
        Some(Entry::Table(_)) if is_view => {
            let text = format!(
                "The operation DROP VIEW requires a VIEW or METRIC_VIEW. But {} is a table. Use \
                 DROP TABLE instead.",
                full(&name)
            );
            Err(SqlError::analysis("WRONG_COMMAND_FOR_OBJECT_TYPE", "42809", text))
        }
        Some(_) => session.drop_table(vm, &name),
        None if if_exists => Ok(()),
        None => Err(table_not_found(&full_name(&name))),
    }
}

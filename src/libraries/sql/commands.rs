//! `spark.sql`. A query gives a lazy DataFrame, but a command takes effect at once.

use std::rc::Rc;

use super::Planned;
use super::analyzer::Analyzer;
use super::catalog::{leaves, listing};
use super::dataframe::{Frame, select};
use super::error::{SqlError, SqlResult};
use super::expr::Expr;
use super::files::{FileKind, Options, Source};
use super::natives::session;
use super::parser::{Statement, parse_statement};
use super::plan::{Node, Plan};
use super::settings::default_of;
use super::work::Work;
use crate::lang::vm::Vm;
use crate::trace::StorageLevel;

const DEFAULT_LEVEL: StorageLevel =
    StorageLevel { disk: true, memory: true, off_heap: false, deserialized: true, replication: 1 };

pub fn run(vm: &mut Vm, text: &str) -> SqlResult<Work<Frame>> {
    let statement = parse_statement(text)?;
    let names = statement.query().map(leaves).unwrap_or_default();
    load_paths(vm, &names)?.then(vm, |vm, ()| execute(vm, statement))
}

/// A name such as ``csv.`path` `` needs jobs to find its schema, and the analyzer cannot run any.
fn load_paths(vm: &mut Vm, leaves: &[Rc<Plan>]) -> SqlResult<Work<()>> {
    let (session, mut work) = (session(vm)?, Work::Done(()));
    session.catalog.paths.take();
    for leaf in leaves {
        let Node::UnresolvedRelation(parts, _) = &leaf.node else { continue };
        let (session, parts) = (Rc::clone(&session), parts.clone());
        if parts.len() != 2
            || !FileKind::is_format(&parts[0])
            || session.database(&parts[0]).is_ok()
        {
            continue;
        }
        work = work.then(vm, move |vm, ()| {
            let (kind, options) = (FileKind::named(&parts[0])?, Options::default());
            let source = Source { kind, options, schema: Vec::new() };
            source.load(vm, vec![parts[1].clone()])?.then(vm, move |_, files| {
                session.catalog.paths.borrow_mut().insert(parts, files);
                Ok(Work::Done(()))
            })
        })?;
    }
    Ok(work)
}

fn execute(vm: &mut Vm, statement: Statement) -> SqlResult<Work<Frame>> {
    let session = session(vm)?;
    let analyze = |vm: &mut Vm, plan: &Rc<Plan>| Analyzer::new(&session, vm).analyze(plan);
    let mut result = listing::result(&session, "", Vec::new());
    match statement {
        Statement::Query(parsed) => {
            return Ok(Work::Done(Frame { plan: analyze(vm, &parsed)?, parsed }));
        }
        Statement::Catalog(command) => {
            return command.run(vm)?.then(vm, |_, result| Ok(Work::Done(result.into())));
        }
        Statement::Explain { plan: parsed, extended } => {
            let frame = Frame { plan: analyze(vm, &parsed)?, parsed };
            let text = Planned::new(&session, vm, &frame.plan)?.explain(&frame, extended);
            result = listing::result(&session, "plan", vec![vec![text.into()]]);
        }
        Statement::Describe(plan) => {
            let columns = analyze(vm, &plan)?.schema();
            result = listing::description(&session, vm, &columns, None, false)?;
        }
        Statement::Cache { table, definition, is_lazy } => {
            if let Some((name, plan)) = definition {
                let view =
                    Analyzer::new(&session, vm).define_view(vec![name.to_lowercase()], &plan)?;
                session.create_view(&name, view, false)?;
            }
            let plan = analyze(vm, &table)?;
            session.caches.cache(&plan, DEFAULT_LEVEL);
            if !is_lazy {
                let count =
                    analyze(vm, &select(vec![Expr::call("count", vec![Expr::int(1)])], &plan))?;
                return Work::rows(vm, &count)?.then(vm, |_, _| Ok(Work::Done(result.into())));
            }
        }
        Statement::Uncache { table, if_exists } => match analyze(vm, &table) {
            Ok(plan) => session.uncache_table(&plan),
            Err(SqlError::Placed { .. } | SqlError::Thrown { .. }) if if_exists => {}
            Err(error) => return Err(error),
        },
        Statement::ClearCache => session.caches.clear(),
        Statement::Use(parts) => session.use_namespace(vm, &parts)?,
        Statement::Set(key, value) => {
            if value.is_some() {
                session.settings.change(vm, &key, value.as_deref())?;
            }
            let value = match session.settings.given(&key) {
                Some(given) => given,
                None => default_of(vm, &key)?.unwrap_or("<undefined>".to_owned()),
            };
            result = listing::result(&session, "key value", vec![vec![key.into(), value.into()]]);
        }
    }
    Ok(Work::Done(result.into()))
}

//! Actions: a query is planned, and its RDDs and jobs are made one after another.

use std::rc::Rc;

use super::{is_held, session, state};
use crate::api::SparkContext;
use crate::api::natives::{self, Next, Procedure, call_site, emit, typed};
use crate::lang::value::Value;
use crate::lang::vm::{Natives, Outcome, Vm};
use crate::libraries::sql::data::decode_row;
use crate::libraries::sql::dataframe::Frame;
use crate::libraries::sql::error::{ILLEGAL_ARGUMENT, SqlError, SqlResult};
use crate::libraries::sql::execution::{Progress, Query, QueryDriver};
use crate::libraries::sql::expr::Conf;
use crate::libraries::sql::plan::Plan;
use crate::libraries::sql::plan::physical::Exec;
use crate::libraries::sql::source::Driver;
use crate::libraries::sql::{Planned, show};
use crate::rdd::{Listing, Rdd, RddDefinition};
use crate::trace::{
    Adaptation, Event, PlanTree, QueryEvent, QueryInfo, RddId, Rewrite, ShuffleSlice, StorageLevel,
};

/// The trace shows only so many steps of the optimizer, and none for a plan of more expressions.
const MOST_REWRITES: usize = 40;
const MOST_EXPRESSIONS: usize = 1000;

pub(super) fn register(natives: &mut Natives) {
    natives.add("sql.start", typed!(start));
    natives.add("sql.start_tail", typed!(start_tail));
    natives.add("sql.show", typed!(show));
    natives.add("sql.explain", typed!(explain));
}

/// A query whose jobs are under way. Its result is an array of records, or an RDD of them.
pub struct Execution {
    planned: Rc<Planned>,
    collects: bool,
    /// What the trace has been told: the physical plan, and the RDDs of its operators.
    shown: PlanTree,
    rdds: Vec<(u32, RddId)>,
}

impl Execution {
    pub fn new(vm: &mut Vm, plan: &Rc<Plan>, collects: bool) -> SqlResult<Execution> {
        let planned = planned(vm, plan, None)?;
        Ok(Execution::of(vm, planned, collects)?)
    }

    fn of(vm: &mut Vm, planned: Rc<Planned>, collects: bool) -> Outcome<Execution> {
        let (shown, mut rules) = (planned.physical.tree(false), Vec::new());
        for (rule, _) in &planned.rewrites {
            if !rules.iter().any(|it| it == rule) {
                rules.push(rule.to_string());
            }
        }
        let expressions: usize = planned.analyzed.operators().iter().map(|it| it.exprs.len()).sum();
        let steps = if expressions <= MOST_EXPRESSIONS { MOST_REWRITES } else { 0 };
        let rewrite =
            |(rule, plan): &(&str, Rc<Plan>)| Rewrite { rule: rule.to_string(), plan: plan.tree() };
        let info = QueryInfo {
            id: planned.id,
            call_site: call_site(vm),
            analyzed: planned.analyzed.tree(),
            optimized: planned.optimized.tree(),
            physical: shown.clone(),
            rules,
            rewrites: planned.rewrites.iter().take(steps).map(rewrite).collect(),
        };
        emit(vm, |_| Event::Query(QueryEvent::Planned(Box::new(info))))?;
        Ok(Execution { planned, collects, shown, rdds: Vec::new() })
    }

    /// Each with its operator's place in the plan.
    fn all_rdds(&self, vm: &mut Vm) -> Outcome<Vec<(u32, RddId)>> {
        let (calls, mut rdds, mut index) = (&mut SparkContext::of(vm)?.calls, Vec::new(), 0);
        self.planned.physical.visit(&mut |operator| {
            for &rdd in operator.rdds.borrow().iter() {
                let is_new = self.rdds.iter().chain(&rdds).all(|&(_, known)| known != rdd);
                if let Some(call) = operator.call.get().filter(|_| is_new) {
                    calls.credit(rdd, call);
                }
                rdds.push((index, rdd));
            }
            index += 1;
        });
        Ok(rdds)
    }

    fn announce_new_rdds(&mut self, vm: &mut Vm) -> Outcome<()> {
        let mut rdds = self.all_rdds(vm)?;
        rdds.retain(|it| !self.rdds.contains(it));
        if !rdds.is_empty() {
            self.rdds.extend(&rdds);
            emit(vm, |_| Event::Query(QueryEvent::Compiled { query: self.planned.id, rdds }))?;
        }
        Ok(())
    }

    fn announce_plan(&mut self, vm: &mut Vm, reasons: Vec<Adaptation>) -> Outcome<()> {
        let plan = self.planned.physical.tree(false);
        if plan != self.shown {
            (self.rdds, self.shown) = (self.all_rdds(vm)?, plan.clone());
            let (query, plan, rdds) = (self.planned.id, Box::new(plan), self.rdds.clone());
            emit(vm, |_| Event::Query(QueryEvent::Replanned { query, plan, rdds, reasons }))?;
        }
        Ok(())
    }
}

impl Procedure for Execution {
    fn advance(&mut self, vm: &mut Vm, mut answer: Option<Value>) -> Outcome<Next> {
        let next = loop {
            let query = Query { plan: &self.planned.physical, collects: self.collects };
            let progress = query.advance(&*session(vm)?, &mut Host(vm), answer.take());
            match progress.map_err(|error| error.raise(vm))? {
                Progress::Replanned(reasons) => self.announce_plan(vm, reasons)?,
                Progress::Waiting(job) => break Next::Job(job),
                Progress::Rdd(rdd) => break Next::Done(SparkContext::of(vm)?.handle(rdd)),
                Progress::Rows(records) => break Next::Done(records),
            }
        };
        self.announce_new_rdds(vm)?;
        Ok(next)
    }

    fn rdds(&self) -> Vec<RddId> {
        self.planned.physical.needed_rdds()
    }
}

/// A DataFrame is planned once, and `owner` is the script's object for it. So collecting it again
/// runs the same RDDs and skips their shuffles, and a cache or a setting that came later is not seen.
/// An action such as `count` makes a new DataFrame, which has no owner.
pub(super) fn planned(
    vm: &mut Vm,
    plan: &Rc<Plan>,
    owner: Option<Value>,
) -> SqlResult<Rc<Planned>> {
    let is_owner =
        |object: &Value| owner.as_ref().is_some_and(|it| it.address() == object.address());
    let all = &mut state(vm)?.planned;
    all.retain(|(object, _)| is_held(object));
    let mut own = all.iter().filter(|it| is_owner(&it.0)).flat_map(|it| &it.1);
    if let Some(planned) = own.find(|it| Rc::ptr_eq(&it.analyzed, plan)) {
        return Ok(Rc::clone(planned));
    }
    let planned = Rc::new(Planned::new(&*session(vm)?, vm, plan)?);
    let all = &mut state(vm)?.planned;
    match all.iter_mut().find(|it| is_owner(&it.0)) {
        Some((_, plans)) => plans.push(Rc::clone(&planned)),
        None => all.extend(owner.map(|owner| (owner, vec![Rc::clone(&planned)]))),
    }
    Ok(planned)
}

fn start(
    vm: &mut Vm,
    plan: Rc<Plan>,
    collects: bool,
    owner: Option<Value>,
) -> SqlResult<Box<dyn Procedure>> {
    let planned = planned(vm, &plan, owner)?;
    Ok(Box::new(Execution::of(vm, planned, collects)?))
}

/// Gives the records if the driver has them, and otherwise their RDD.
fn start_tail(vm: &mut Vm, plan: Rc<Plan>) -> SqlResult<Box<dyn Procedure>> {
    let planned = planned(vm, &plan, None)?;
    let collects = matches!(planned.physical.exec, Exec::Local(_));
    Ok(Box::new(Execution::of(vm, planned, collects)?))
}

fn show(
    vm: &mut Vm,
    plan: Rc<Plan>,
    records: Vec<Value>,
    limit: i64,
    truncate: i64,
    vertical: bool,
) -> Outcome<String> {
    let schema = plan.schema();
    let zone = Conf::of(&session(vm)?.settings).zone;
    let local = |record| {
        decode_row(record, &schema)
            .iter()
            .zip(&schema)
            .map(|(it, field)| it.in_zone(&field.data_type, zone))
            .collect()
    };
    let rows: Vec<Vec<_>> = records.iter().map(local).collect();
    let [limit, truncate] = [limit, truncate].map(|it| it.clamp(0, i32::MAX.into()) as usize);
    Ok(show::table(&schema, &rows, limit, truncate, vertical))
}

fn explain(vm: &mut Vm, frame: Frame, mode: String, owner: Value) -> SqlResult<String> {
    let extended = match &*mode.to_lowercase() {
        "simple" => false,
        "extended" => true,
        "formatted" => return Ok(planned(vm, &frame.plan, Some(owner))?.physical.formatted()),
        "codegen" | "cost" => {
            let construct =
                format!("The explain mode `{mode}` (there are simple, extended and formatted)");
            return Err(SqlError::unsupported(construct));
        }
        _ => {
            let message = format!(
                "Unknown explain mode: {mode}. Accepted explain modes are 'simple', 'extended', \
                 'codegen', 'cost', 'formatted'."
            );
            return Err(SqlError::Thrown { class: ILLEGAL_ARGUMENT, message });
        }
    };
    Ok(planned(vm, &frame.plan, Some(owner))?.explain(&frame, extended))
}

pub struct Host<'a>(pub &'a mut Vm);

impl Driver for Host<'_> {
    fn vm(&mut self) -> &mut Vm {
        self.0
    }

    fn rdd(&mut self, id: RddId) -> &Rdd {
        &SparkContext::of_driver(self.0).lineage[id]
    }

    fn create(&mut self, definition: RddDefinition) -> Outcome<RddId> {
        let handle = natives::create(self.0, definition)?;
        natives::rdd_id(self.0, &handle)
    }
}

impl QueryDriver for Host<'_> {
    fn depend_on_files(&mut self, rdd: RddId, listing: Listing) {
        SparkContext::of_driver(self.0).files.listings.insert(rdd, listing);
    }

    fn choose_reads(&mut self, reader: RddId, reads: Vec<ShuffleSlice>) {
        let context = SparkContext::of_driver(self.0);
        let rdd = &mut context.lineage[reader];
        rdd.partitions = reads.len() as u32;
        rdd.dependencies[0].shuffle_mut().expect("it reads a shuffle").reads = reads.clone();
        context.events.push_back(Event::Query(QueryEvent::ReadsChosen { rdd: reader, reads }));
    }

    fn persist(&mut self, rdd: RddId, level: Option<StorageLevel>) {
        let (line, context) = (self.0.line().unwrap_or_default(), SparkContext::of_driver(self.0));
        context.lineage[rdd].storage_level = level;
        context.events.push_back(match level {
            Some(level) => Event::RddPersisted { rdd, level, line },
            None => Event::RddUnpersisted { rdd, line },
        });
    }
}

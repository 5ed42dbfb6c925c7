//! The natives under the Spark API, and what they share.

mod closures;
mod custom;
mod deferred;
mod dependencies;
mod inspection;
mod jobs;
mod kept_keys;
mod procedures;
mod pyspark;
mod python_partitions;
mod sampling;
mod script_files;
mod sources;
mod status;
mod storage;
mod system;
mod transformations;
mod typed;

pub use deferred::DeferredRdds;
pub use procedures::{Job, Next, Procedure};
pub use sources::{require_files, save_files};
pub use system::clock;
pub(crate) use typed::typed;
pub use typed::{FromScript, Handle, Named, Raise, ToScript, Typed, read};

use super::{Calls, Hint, SparkContext};
use crate::lang::value::Value;
use crate::lang::vm::{Interrupt, Natives, Outcome, Vm};
use crate::rdd::{Defect, Lineage, RddClass, RddDefinition};
use crate::trace::{CallSite, Event, RddId};

const MAX_PARTITIONS: u64 = 20_000;
const MAX_RDDS: usize = 100_000;
/// Every map task has a bucket for every reducer, and the trace lists them all.
const MAX_BUCKETS: u64 = 5_000_000;

pub fn register(natives: &mut Natives) {
    closures::register(natives);
    custom::register(natives);
    deferred::register(natives);
    dependencies::register(natives);
    inspection::register(natives);
    jobs::register(natives);
    procedures::register(natives);
    pyspark::register(natives);
    sampling::register(natives);
    script_files::register(natives);
    sources::register(natives);
    status::register(natives);
    storage::register(natives);
    system::register(natives);
    transformations::register(natives);
}

/// Adds an RDD to the lineage and to the trace, and gives the script's object for it.
pub fn create(vm: &mut Vm, definition: RddDefinition) -> Outcome<Value> {
    check_size(vm, &definition)?;
    let handle = new_handle(vm, &definition)?;
    let id = enter(vm, &handle, definition)?;
    announce(vm, id)?;
    Ok(handle)
}

fn new_handle(vm: &mut Vm, definition: &RddDefinition) -> Outcome<Value> {
    // To Python, all of the JVM's RDDs look alike.
    let simple_name = if vm.is_python() { "RDD".into() } else { definition.class.name() };
    let class_name = format!("org.apache.spark.rdd.{simple_name}");
    let class = vm.class_named(&class_name).ok_or_else(|| vm.unsupported(&class_name))?;
    Ok(vm.new_object(class, []))
}

/// Adds an RDD to the lineage, and gives its id to `handle`.
fn enter(vm: &mut Vm, handle: &Value, definition: RddDefinition) -> Outcome<RddId> {
    let (call_site, call) = (call_site(vm), Calls::current(vm)?);
    let context = SparkContext::of(vm)?;
    if context.handles.len() == MAX_RDDS {
        return Err(vm.limit(format!("A run can hold at most {MAX_RDDS} RDDs")));
    }
    let id = context.lineage.add(definition, call_site);
    context.calls.credit(id, call);
    context.handles.insert(id, handle.clone());
    vm.object(handle)?.set_field(0, Value::Int(id as i32));
    Ok(id)
}

fn announce(vm: &mut Vm, id: RddId) -> Outcome<()> {
    let info = lineage(vm)?[id].clone().describe(vm)?;
    emit(vm, |_| Event::RddCreated(info)).map(drop)
}

fn check_size(vm: &mut Vm, definition: &RddDefinition) -> Outcome<()> {
    check_partitions(vm, definition.partitions.clone().unwrap_or_default().into())?;
    for shuffle in definition.dependencies.iter().filter_map(|it| it.shuffle()) {
        let maps = lineage(vm)?[shuffle.parent].partitions;
        let buckets = u64::from(maps) * u64::from(shuffle.partitioner.partitions);
        if buckets > MAX_BUCKETS {
            let message =
                format!("A shuffle can have at most {MAX_BUCKETS} buckets, not {buckets}");
            return Err(vm.limit(message));
        }
    }
    Ok(())
}

fn check_partitions(vm: &Vm, partitions: u64) -> Outcome<u32> {
    if partitions > MAX_PARTITIONS {
        let message =
            format!("An RDD can have at most {MAX_PARTITIONS} partitions, not {partitions}");
        return Err(vm.limit(message));
    }
    Ok(partitions as u32)
}

/// A number of partitions from the script. A negative one counts as 0.
fn partition_count(vm: &mut Vm, count: &Value) -> Outcome<u32> {
    let count = vm.int(count)?.max(0);
    check_partitions(vm, count as u64)
}

pub fn call_site(vm: &Vm) -> CallSite {
    let (line, operation) = vm.call_site().unwrap_or_default();
    CallSite { operation: operation.unwrap_or_default().to_owned(), line }
}

/// For a library to keep until it makes the RDDs: the operation, the line and the call's note.
pub fn call_site_for_later(vm: &mut Vm, _: &[Value]) -> Outcome<Value> {
    let CallSite { operation, line } = call_site(vm);
    let numbers = [line.to_script(vm)?, Calls::current(vm)?.to_script(vm)?];
    Ok(Value::tuple([operation.into()].into_iter().chain(numbers)))
}

/// Records an event. It is given the learner's line.
pub fn emit(vm: &mut Vm, event: impl FnOnce(u32) -> Event) -> Outcome<Value> {
    let event = event(vm.line().unwrap_or_default());
    SparkContext::of(vm)?.events.push_back(event);
    Ok(Value::Unit)
}

pub fn hint(vm: &mut Vm, hint: Hint) {
    let line = vm.line().unwrap_or_default();
    if let Some(context) = vm.host::<SparkContext>() {
        context.hint(hint, line);
    }
}

fn lineage(vm: &mut Vm) -> Outcome<&mut Lineage> {
    Ok(&mut SparkContext::of(vm)?.lineage)
}

/// The id in a script's RDD object. Afterwards the lineage has all of that RDD's properties.
pub fn rdd_id(vm: &mut Vm, rdd: &Value) -> Outcome<RddId> {
    let id = deferred_rdd_id(vm, rdd)?;
    deferred::define_now(vm, id)?;
    Ok(id)
}

/// `rdd_id`, for an operation that can make do with a stand-in: see `deferred.rs`.
pub(super) fn deferred_rdd_id(vm: &mut Vm, rdd: &Value) -> Outcome<RddId> {
    let handles = &SparkContext::of(vm)?.handles;
    let id = if let Value::Object(object) = rdd { object.field(0).as_long() } else { None };
    match id.and_then(|id| RddId::try_from(id).ok()).filter(|id| handles.contains_key(id)) {
        Some(id) => Ok(id),
        None => Err(vm.cast_failure(rdd, "org.apache.spark.rdd.RDD")),
    }
}

/// `rdd_id`, for an operation that needs the RDD's partitions now.
pub fn listed_rdd_id(vm: &mut Vm, rdd: &Value) -> Outcome<RddId> {
    let id = rdd_id(vm, rdd)?;
    lineage(vm)?.list_partitions(id).map_err(|defect| raise(vm, defect))?;
    Ok(id)
}

fn raise(vm: &mut Vm, defect: Defect) -> Interrupt {
    defect.throw(vm)
}

/// Unpacks each element of a script's array.
pub fn each<T>(
    vm: &mut Vm,
    array: &Value,
    unpack: impl Fn(&mut Vm, &Value) -> Outcome<T>,
) -> Outcome<Vec<T>> {
    let items = vm.array(array)?.items.borrow().clone();
    items.iter().map(|item| unpack(vm, item)).collect()
}

pub fn string(vm: &mut Vm, text: &Value) -> Outcome<String> {
    Ok(vm.str(text)?.to_string())
}

fn ints(numbers: impl IntoIterator<Item = u32>) -> Value {
    Value::array(numbers.into_iter().map(|number| Value::Int(number as i32)).collect())
}

//! RDDs that have no parents, and writing files.

use bytes::Bytes;

use super::*;
use crate::lang::value::surrogates::encodable;
use crate::rdd::classes::*;
use crate::rdd::{AnyRdd, Files, Listing, Sought, require_local, without_scheme};
use crate::trace::SavedFile;

pub(super) fn register(natives: &mut Natives) {
    natives.add("$Rdds.parallelize/3", |vm, args| {
        let elements = vm.array(&args[0])?.items.borrow().as_slice().into();
        let slices = partition_count(vm, &args[1])?;
        let locations = each(vm, &args[2], |vm, hosts| each(vm, hosts, string))?;
        let collection = Collection::Elements(elements);
        create(vm, ParallelCollectionRdd { collection, slices, locations }.define())
    });
    natives.add("$Rdds.parallelizeRange/4", |vm, args| {
        let collection = Collection::Range {
            start: vm.long(&args[0])?,
            step: vm.long(&args[1])?,
            length: vm.long(&args[2])? as u64,
            of_longs: matches!(args[0], Value::Long(_)),
        };
        let slices = partition_count(vm, &args[3])?;
        create(vm, ParallelCollectionRdd { collection, slices, locations: Vec::new() }.define())
    });
    natives.add("$Rdds.empty/0", |vm, _| create(vm, EmptyRdd::define()));
    natives.add("$Rdds.hadoop/2", |vm, args| create_on_files(vm, args, false));
    natives.add("$Rdds.wholeTextFile/2", |vm, args| create_on_files(vm, args, true));
    natives.add("$Files.requireAbsent/1", |vm, args| {
        let path = without_scheme(vm.str(&args[0])?);
        require_local(path).map_err(|defect| defect.throw(vm))?;
        let files = &SparkContext::of(vm)?.files;
        if files.exists(path) {
            let message = format!("Output directory {} already exists", files.url(path));
            return Err(vm.throw("org.apache.hadoop.mapred.FileAlreadyExistsException", message));
        }
        Ok(Value::Unit)
    });
    natives.add("$Files.saveParts/2", save_parts);
    natives.add("$Files.checkpointDirectory/1", typed!(checkpoint_directory));
}

fn create_on_files(vm: &mut Vm, args: &[Value], is_whole: bool) -> Outcome<Value> {
    let (paths, min_partitions) = (string(vm, &args[0])?, partition_count(vm, &args[1])?);
    let context = SparkContext::of(vm)?;
    // Spark broadcasts the Hadoop configuration, which takes an id.
    context.next_broadcast += 1;
    let (definition, listing) =
        list_files(&context.files, Sought { paths, min_partitions, is_whole });
    let handle = create(vm, definition)?;
    let rdd = rdd_id(vm, &handle)?;
    SparkContext::of(vm)?.files.listings.insert(rdd, listing);
    Ok(handle)
}

fn list_files(files: &Files, sought: Sought) -> (RddDefinition, Listing) {
    let mut inputs = files.read_inputs(&sought);
    let mut listing = files.listing(inputs.as_deref().unwrap_or_default());
    for (path, _) in inputs.iter_mut().flatten() {
        *path = files.url(path);
    }
    let define = if sought.is_whole { WholeTextFileRdd::define } else { HadoopRdd::define };
    let definition = define(inputs, sought.min_partitions);
    listing.sought = Some(sought);
    (definition, listing)
}

/// Each RDD whose partitions nobody has asked for, and that would now find a further file.
fn late_inputs(context: &SparkContext) -> Vec<(RddId, String)> {
    let waiting = context.files.listings.keys().filter(|&&rdd| context.lineage.is_unlisted(rdd));
    waiting.filter_map(|&rdd| Some((rdd, context.files.late_input(rdd)?))).collect()
}

/// Spark lists an RDD's files when its partitions are first needed, so it finds what has been saved
/// meanwhile. We have listed them already, and do so again. Gives the new numbers of partitions.
fn list_again(vm: &mut Vm) -> Outcome<Vec<(RddId, u32)>> {
    let mut counts = Vec::new();
    for (rdd, path) in late_inputs(SparkContext::of(vm)?) {
        let files = &SparkContext::of(vm)?.files;
        let sought = files.listings[&rdd].sought.clone().expect("only such an RDD finds more");
        let (definition, listing) = list_files(files, sought);
        check_size(vm, &definition)?;
        let SparkContext { files, lineage, deferred, .. } = SparkContext::of(vm)?;
        files.listings.insert(rdd, listing);
        lineage.redefine(rdd, definition);
        let defect = Defect::unsupported(format!(
            "Saving {path} after a union, zip, sample or coalesce of the RDD that reads it"
        ));
        let changed = lineage.pass_on_partitions(rdd, &defect).into_iter();
        let in_trace = changed.filter(|it| !deferred.contains_key(it));
        counts.extend(in_trace.map(|it| (it, lineage[it].partitions)));
    }
    Ok(counts)
}

/// A file that a script makes is empty at first, so it cannot join an RDD as a job's output does.
pub(super) fn refuse_late_files(vm: &mut Vm) -> Outcome<()> {
    match late_inputs(SparkContext::of_driver(vm)).pop() {
        Some((_, path)) => {
            Err(vm.unsupported(&format!("Making {path} after the RDD that reads it")))
        }
        None => Ok(()),
    }
}

/// Throws what a task does when it computes `rdd`, and a file of that has been deleted since.
pub fn require_files(vm: &mut Vm, rdd: RddId) -> Outcome<()> {
    let SparkContext { files, lineage, .. } = SparkContext::of_driver(vm);
    let Some(path) = files.changed_input(rdd) else { return Ok(()) };
    if files.is_file(&path) {
        return Err(
            vm.unsupported(&format!("Changing {path} between opening it in Spark and a job"))
        );
    }
    let (class, message) = match lineage[rdd].class {
        AnyRdd::Operator(_) => (
            "org.apache.spark.SparkException",
            format!(
                "[FAILED_READ_FILE.FILE_NOT_EXIST] Encountered error while reading file \
                 file://{path}. File does not exist. SQLSTATE: KD001"
            ),
        ),
        _ if files.listings[&rdd].is_used => {
            ("java.io.FileNotFoundException", format!("File file:{path} does not exist"))
        }
        // Spark may not have listed the files yet, and would then find the new ones.
        _ => return Err(vm.unsupported("Overwriting the files of an RDD before its first action")),
    };
    Err(vm.throw_with(class, message, Hint::InputOverwritten))
}

/// Spark gives each application a folder of its own there, named by a random UUID.
fn checkpoint_directory(vm: &mut Vm, parent: String) -> Outcome<String> {
    let context = SparkContext::of(vm)?;
    let mut random = fastrand::Rng::with_seed(context.now);
    let groups =
        [8, 4, 4, 4, 12].map(|length| String::from_iter((0..length).map(|_| random.digit(16))));
    let parent = context.files.url(without_scheme(&parent));
    Ok(format!("{}/{}", parent.trim_end_matches('/'), groups.join("-")))
}

fn save_parts(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let parts = each(vm, &args[1], string)?.into_iter().enumerate();
    let content = |text: &str| Bytes::from(encodable(text).into_owned());
    let parts = parts.map(|(index, text)| (format!("part-{index:05}"), content(&text))).collect();
    let path = string(vm, &args[0])?;
    save_files(vm, &path, parts)
}

/// Saves a job's output, given as names and contents, and marks it as complete.
pub fn save_files(vm: &mut Vm, path: &str, mut parts: Vec<(String, Bytes)>) -> Outcome<Value> {
    let directory = without_scheme(path);
    parts.push(("_SUCCESS".to_owned(), Bytes::new()));
    if let Err(error) = SparkContext::of(vm)?.files.save(directory, &parts) {
        return Err(vm.throw("java.io.IOException", format!("{directory}: {error}")));
    }
    let listed_again = list_again(vm)?;
    if let Some(mapping) = SparkContext::of(vm)?.files.mapping(directory) {
        hint(vm, mapping);
    }
    let files =
        parts.into_iter().map(|(name, bytes)| SavedFile { name, bytes: bytes.len() as u64 });
    let (directory, files) = (directory.trim_end_matches('/').to_owned(), files.collect());
    emit(vm, |line| Event::FilesSaved { directory, files, line, listed_again })
}

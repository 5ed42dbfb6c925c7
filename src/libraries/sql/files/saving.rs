//! `df.write`: a directory with a file for each partition that has rows.
//!
//! With `partitionBy` or `bucketBy`, each task writes a file for each folder and bucket that it has
//! rows for. That is why a job with many partitions can leave very many small files.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use bytes::Bytes;
use serde::Deserialize;
use twox_hash::XxHash64;

use super::writing::RowWriter;
use super::{Buckets, FileKind, Options, folder_name};
use crate::api::SparkContext;
use crate::api::natives::save_files;
use crate::lang::vm::Vm;
use crate::libraries::sql::data::{DataType, Field, Row, Zone};
use crate::libraries::sql::error::{ANALYSIS, SqlError, SqlResult};
use crate::libraries::sql::expr::Conf;
use crate::libraries::sql::natives::{refresh_by_path, session};
use crate::libraries::sql::plan::{Node, Plan};
use crate::libraries::sql::work::Work;
use crate::rdd::{require_local, without_scheme};

const MAX_FILES: usize = 20_000;

/// What happens if the target exists.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum SaveMode {
    Append,
    Overwrite,
    ErrorIfExists,
    Ignore,
}

/// Where rows are written, and how.
#[derive(Clone)]
pub struct Target {
    pub path: String,
    pub kind: FileKind,
    pub options: Options,
    pub partition_by: Vec<String>,
    pub buckets: Option<Buckets>,
}

/// The old files that a write removes.
#[derive(Clone, PartialEq)]
pub enum Replaced {
    Nothing,
    /// Those in this folder of the target, or with an empty name all. They go before the job runs.
    Folder(String),
    /// Those in the folders that get new rows. They go afterwards, so the job can read them.
    WrittenFolders,
}

/// A target, checked against the columns of a query.
struct Layout {
    target: Target,
    plan: Rc<Plan>,
    writer: RowWriter,
    /// Places among the query's columns.
    folders: Vec<usize>,
    bucketed: Vec<usize>,
    sorted: Vec<usize>,
    most_rows: usize,
    zone: Zone,
}

impl Target {
    pub fn save(self, vm: &mut Vm, plan: &Rc<Plan>, mode: SaveMode) -> SqlResult<Work<()>> {
        if self.buckets.is_some() {
            let message = "'save' does not support bucketBy right now.".to_owned();
            return Err(SqlError::Thrown { class: ANALYSIS, message });
        }
        self.options.check_writing(vm, self.kind)?;
        self.check(vm, plan)?;
        let (files, path) = (&SparkContext::of(vm)?.files, without_scheme(&self.path));
        let replaced = match mode {
            SaveMode::Ignore if files.exists(path) => return Ok(Work::Done(())),
            SaveMode::ErrorIfExists if files.exists(path) => {
                let path = files.absolute(path);
                let text = format!(
                    "Path file:{path} already exists. Set mode as \"overwrite\" to overwrite the existing path."
                );
                return Err(SqlError::analysis("PATH_ALREADY_EXISTS", "42K04", text));
            }
            SaveMode::Overwrite if self.is_dynamic(vm)? => Replaced::WrittenFolders,
            SaveMode::Overwrite => Replaced::Folder(String::new()),
            _ => Replaced::Nothing,
        };
        self.write(vm, plan, replaced)?.then(vm, |_, _| Ok(Work::Done(())))
    }

    /// Fails if the query cannot be written so.
    pub fn check(&self, vm: &mut Vm, plan: &Rc<Plan>) -> SqlResult<()> {
        Layout::new(vm, self.clone(), plan).map(drop)
    }

    /// Whether an overwrite spares the folders for which it has no rows.
    pub fn is_dynamic(&self, vm: &mut Vm) -> SqlResult<bool> {
        let usual = session(vm)?.settings.given("spark.sql.sources.partitionOverwriteMode");
        let mode = self.options.get("partitionOverwriteMode").or(usual.as_deref());
        match &*mode.unwrap_or("static").to_lowercase() {
            "static" => Ok(false),
            "dynamic" => Ok(!self.partition_by.is_empty()),
            other => Err(SqlError::requirement(format!("`{other}` is neither static nor dynamic"))),
        }
    }

    /// Gives the folders that got rows.
    pub fn write(
        &self,
        vm: &mut Vm,
        plan: &Rc<Plan>,
        replaced: Replaced,
    ) -> SqlResult<Work<BTreeSet<String>>> {
        let layout = Layout::new(vm, self.clone(), plan)?;
        let path = without_scheme(&self.path).to_owned();
        require_local(&path).map_err(|defect| defect.throw(vm))?;
        if let Replaced::Folder(folder) = &replaced {
            clear(vm, &inside(&path, folder))?;
        }
        Work::partitions(vm, &layout.query())?.then(vm, move |vm, parts| {
            let job = job_id(vm, &path)?;
            let files = layout.files(parts, &job)?;
            let folders = files.iter().filter_map(|(name, _)| Some(name.rsplit_once('/')?.0));
            let folders = BTreeSet::from_iter(folders.map(String::from));
            if replaced == Replaced::WrittenFolders {
                let places = Vec::from_iter(folders.iter().map(|folder| inside(&path, folder)));
                places.iter().try_for_each(|place| check_replaceable(vm, place))?;
                places.iter().try_for_each(|place| clear(vm, place))?;
            }
            save_files(vm, &path, files)?;
            if let Replaced::Folder(folder) = &replaced
                && !folder.is_empty()
                && folders.is_empty()
            {
                delete(vm, &inside(&path, folder))?;
            }
            refresh_by_path(vm, path)?;
            Ok(Work::Done(folders))
        })
    }
}

impl Layout {
    fn new(vm: &mut Vm, target: Target, plan: &Rc<Plan>) -> SqlResult<Layout> {
        let schema = plan.schema();
        if target.kind != FileKind::Csv {
            check_distinct(&schema)?;
        }
        let places = |names: &[String], role: &str| {
            let place = |name: &String| {
                schema.iter().position(|it| it.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
                    let all = DataType::Struct(schema.as_slice().into());
                    let message = format!("{role} column `{name}` not found in schema {all}.");
                    SqlError::Thrown { class: ANALYSIS, message }
                })
            };
            let places = names.iter().map(place).collect::<SqlResult<Vec<_>>>()?;
            check_distinct(&pick(&schema, &places)).map(|()| places)
        };
        let folders = places(&target.partition_by, "Partition")?;
        let buckets = target.buckets.as_ref();
        let bucketed = places(buckets.map_or(&[], |it| &it.columns), "Bucket")?;
        let sorted = places(buckets.map_or(&[], |it| &it.sorted_by), "Sort")?;
        if let Some(nested) = pick(&schema, &folders).iter().find(|it| it.data_type.is_nested()) {
            let text = format!("Cannot use \"{}\" for partition column.", nested.data_type.sql());
            return Err(SqlError::analysis("INVALID_PARTITION_COLUMN_DATA_TYPE", "0A000", text));
        }
        if !folders.is_empty() && folders.len() == schema.len() {
            let text = "Cannot use all columns for partition columns.";
            return Err(SqlError::analysis("ALL_PARTITION_COLUMNS_NOT_ALLOWED", "KD005", text));
        }
        if let Some(&both) = bucketed.iter().chain(&sorted).find(|at| folders.contains(at)) {
            let name = &schema[both].name;
            let message =
                format!("Bucketing column '{name}' should not be part of partition columns.");
            return Err(SqlError::Thrown { class: ANALYSIS, message });
        }
        let stored = Vec::from_iter((0..schema.len()).filter(|at| !folders.contains(at)));
        let session = session(vm)?;
        let writer = RowWriter::new(&target, &session.settings, pick(&schema, &stored))?;
        let usual = session.settings.amount("spark.sql.files.maxRecordsPerFile");
        let most_rows = match target.options.number("maxRecordsPerFile")?.unwrap_or(usual) {
            ..=0 => usize::MAX,
            most => most.try_into().unwrap_or(usize::MAX),
        };
        let zone = target.options.under(Conf::of(&session.settings)).zone()?;
        Ok(Layout {
            zone,
            target,
            plan: Rc::clone(plan),
            writer,
            folders,
            bucketed,
            sorted,
            most_rows,
        })
    }

    /// Each task sorts its rows, so that it has only one file open at a time.
    fn query(&self) -> Rc<Plan> {
        let order = |at: &usize| self.plan.output()[*at].clone().sorted(true, true);
        let orders = Vec::from_iter(self.folders.iter().chain(&self.sorted).map(order));
        match orders.is_empty() {
            true => Rc::clone(&self.plan),
            false => Plan::new(Node::Sort { global: false }, orders, vec![Rc::clone(&self.plan)]),
        }
    }

    /// The name of each file within the target, and its content.
    fn files(&self, mut parts: Vec<Vec<Row>>, job: &str) -> SqlResult<Vec<(String, Bytes)>> {
        let (schema, keys) = (self.plan.schema(), pick(self.plan.output(), &self.bucketed));
        let (buckets, extension) = (self.target.buckets.as_ref(), self.writer.extension());
        let is_plain = self.folders.is_empty() && buckets.is_none();
        // A folder spells its column as the program did.
        let spelled = |(&at, name): (&usize, &String)| {
            (at, Field { name: name.clone(), ..schema[at].clone() })
        };
        let folders =
            Vec::from_iter(self.folders.iter().zip(&self.target.partition_by).map(spelled));
        let mut files = Vec::new();
        parts.resize(parts.len().max(1), Vec::new());
        for (task, rows) in parts.into_iter().enumerate() {
            // The first task leaves a file even without rows, for the sake of the schema.
            let mut groups = BTreeMap::<_, Vec<Row>>::new();
            groups.extend((task == 0 && is_plain).then_some(((String::new(), None), Vec::new())));
            for row in rows {
                let folder = folders
                    .iter()
                    .map(|(at, column)| folder_name(column, &row[*at], self.zone) + "/");
                let bucket = buckets.map(|it| it.of_values(&pick(&row, &self.bucketed), &keys));
                let group = groups.entry((String::from_iter(folder), bucket)).or_default();
                let stored =
                    row.into_iter().enumerate().filter(|(at, _)| !self.folders.contains(at));
                group.push(stored.map(|(_, value)| value).collect());
            }
            for ((folder, bucket), rows) in groups {
                let mark = match bucket {
                    Some(bucket) => format!("_{bucket:05}."),
                    None => String::from(if is_plain { "-" } else { "." }),
                };
                let empty = rows.is_empty().then_some(&rows[..]);
                for (number, rows) in rows.chunks(self.most_rows).chain(empty).enumerate() {
                    let name =
                        format!("{folder}part-{task:05}-{job}{mark}c{number:03}.{extension}");
                    files.push((name, self.writer.file(rows)?));
                    if files.len() > MAX_FILES {
                        let what = format!("Writing more than {MAX_FILES} files at once");
                        return Err(SqlError::unsupported(what));
                    }
                }
            }
        }
        Ok(files)
    }
}

fn pick<T: Clone>(all: &[T], places: &[usize]) -> Vec<T> {
    places.iter().map(|&at| all[at].clone()).collect()
}

pub fn check_distinct(schema: &[Field]) -> SqlResult<()> {
    schema.iter().try_for_each(|field| check_distinct(field.data_type.fields()))?;
    let mut seen = BTreeSet::new();
    let mut names = schema.iter().map(|field| field.name.to_lowercase());
    names.find(|name| !seen.insert(name.clone())).map_or(Ok(()), |name| {
        let text = format!(
            "The column `{name}` already exists. Choose another name or rename the existing column."
        );
        Err(SqlError::analysis("COLUMN_ALREADY_EXISTS", "42711", text))
    })
}

fn inside(path: &str, folder: &str) -> String {
    if folder.is_empty() { path.to_owned() } else { format!("{path}/{folder}") }
}

fn check_replaceable(vm: &mut Vm, path: &str) -> SqlResult<()> {
    match SparkContext::of(vm)?.files.holds_only_output(path) {
        true => Ok(()),
        false => Err(SqlError::unsupported(format!(
            "Overwriting or deleting {path}, a file or a directory that has other files than parts,"
        ))),
    }
}

fn clear(vm: &mut Vm, directory: &str) -> SqlResult<()> {
    check_replaceable(vm, directory)?;
    let line = vm.line().unwrap_or_default();
    SparkContext::of(vm)?.files.clear(directory, line);
    Ok(())
}

/// Removes a directory that holds only what jobs have written.
pub fn delete(vm: &mut Vm, directory: &str) -> SqlResult<()> {
    let directory = without_scheme(directory);
    if !SparkContext::of(vm)?.files.exists(directory) {
        return Ok(());
    }
    clear(vm, directory)?;
    let files = &mut SparkContext::of(vm)?.files;
    let removed = files.save(directory, &[]).and_then(|()| files.remove(directory));
    Ok(removed.map_err(|error| vm.throw("java.io.IOException", format!("{directory}: {error}")))?)
}

/// Spark puts a random UUID into the names of a write's files, so that an append replaces none.
/// Ours depends on the number of writes so far and on the names that are there, which does the same.
fn job_id(vm: &mut Vm, path: &str) -> SqlResult<String> {
    let session = session(vm)?;
    let writes = session.catalog.writes.replace(session.catalog.writes.get() + 1);
    let names = SparkContext::of(vm)?.files.outputs_below(path).join("/");
    let [a, b] = [0, 1].map(|half| XxHash64::oneshot(2 * writes + half, names.as_bytes()));
    let (middle, low) = (a as u32, b & 0xffff_ffff_ffff);
    Ok(format!(
        "{:08x}-{:04x}-4{:03x}-8{:03x}-{low:012x}",
        a >> 32,
        middle >> 16,
        middle & 0xfff,
        b >> 52
    ))
}

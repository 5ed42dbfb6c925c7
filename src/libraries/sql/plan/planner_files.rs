//! Planning a read of files. The less of them a query needs, the less is read.
//!
//! | The query | What is passed over | In the plan |
//! |---|---|---|
//! | Filters on a column that folders give | Whole folders | `PartitionFilters` |
//! | Filters on the column of `bucketBy` | The files of other buckets | `SelectedBucketsCount` |
//! | Compares another column with a constant | Row groups of Parquet | `PushedFilters` |
//! | Uses only some columns | The other columns of Parquet | `ReadSchema` |

use std::collections::BTreeSet;
use std::rc::Rc;

use super::display::{bracketed, tight};
use super::partitioning::Partitioning;
use super::physical::{Exec, Physical};
use crate::libraries::sql::data::{DataType, Datum};
use crate::libraries::sql::error::{SqlError, SqlResult};
use crate::libraries::sql::expr::{Env, Expr, Kind, Operator, all_of, columns_of};
use crate::libraries::sql::files::{Buckets, DataFile, FileRelation, Format, Selection};

/// `all` are the relation's columns, and `needed` the places of those that are used. It takes out
/// the conditions that it leaves no row to fail.
pub(super) fn file_scan(
    relation: &FileRelation,
    all: &[Expr],
    needed: Vec<usize>,
    conditions: &mut Vec<Expr>,
) -> SqlResult<Physical> {
    let corrupt = relation.format.corrupt_column(&relation.schema);
    if !relation.index.paths.is_empty() && corrupt.is_some_and(|at| needed == [at]) {
        let text = "The feature is not supported: a query of a file cannot ask for the corrupt \
                    record column alone. Cache the DataFrame first.";
        let condition = "UNSUPPORTED_FEATURE.QUERY_ONLY_CORRUPT_RECORD_COLUMN";
        return Err(SqlError::analysis(condition, "0A000", text));
    }
    let at = |places: &[usize]| Vec::from_iter(places.iter().map(|&at| all[at].clone()));
    let (columns, of_folders) = (at(&needed), at(&relation.partition_columns()));
    let stored = Vec::from_iter(columns.iter().filter(|it| !of_folders.contains(it)).cloned());
    let is_about = |columns: &[Expr], it: &Expr| {
        it.is_self_contained() && it.reads_only(columns) && !columns_of([it]).is_empty()
    };
    let on_folders = Vec::from_iter(conditions.extract_if(.., |it| is_about(&of_folders, it)));
    let on_data = Vec::from_iter(conditions.iter().filter(|it| is_about(&stored, it)).cloned());
    let pushed = Vec::from_iter(on_data.iter().filter_map(source_filter));

    let (mut files, mut keys) = (relation.files(), Vec::new());
    let listed = files.len();
    if let Some(condition) = all_of(on_folders.clone()) {
        files = matching(files, &condition.bind(&of_folders))?;
    }
    let mut counts = String::new();
    let is_bucketed = |_: &&Buckets| files.iter().all(|it| Buckets::of_file(it).is_some());
    if let Some(buckets) = relation.buckets.as_ref().filter(is_bucketed) {
        let find = |name: &String| columns.iter().find(|it| it.is_called(name)).cloned();
        keys = buckets.columns.iter().map(find).collect::<Option<_>>().unwrap_or_default();
        let chosen = pushed.iter().filter_map(|(filter, _)| buckets_of(filter, buckets, &keys));
        let chosen = chosen.reduce(|a, b| &a & &b).unwrap_or((0..buckets.count).collect());
        files.retain(|it| Buckets::of_file(it).is_some_and(|bucket| chosen.contains(&bucket)));
        counts = format!(", SelectedBucketsCount: {} out of {}", chosen.len(), buckets.count);
    }
    if !on_folders.is_empty() {
        counts += &format!(", SelectedFiles: {} out of {listed}", files.len());
    }
    let filters = pushed.iter().map(|(filter, _)| filter.bind(all)).collect();
    let selection = Selection { files: Some(files), filters, by_bucket: !keys.is_empty() };
    let mut relation = relation.clone();
    relation.selection = selection;
    if relation.format == Format::Parquet && !pushed.is_empty() {
        let [left, groups] = relation.row_groups();
        counts += &format!(", SelectedRowGroups: {left} out of {groups}");
    }

    let detail = format!(
        "{} {}{} {}DataFilters: {}, Location: InMemoryFileIndex({} paths)[{}], \
         PartitionFilters: {}, PushedFilters: [{}], ReadSchema: {}{counts}",
        relation.format.name(),
        relation.table.as_deref().unwrap_or_default(),
        tight(&columns),
        relation.buckets.as_ref().map_or(String::new(), |_| bucketed(!keys.is_empty())),
        bracketed(&on_data),
        relation.index.paths.len(),
        relation.index.paths.join(", "),
        bracketed(&on_folders),
        Vec::from_iter(pushed.into_iter().map(|(_, text)| text)).join(", "),
        DataType::Struct(stored.iter().map(Expr::to_field).collect())
    );
    let partitioning = match &relation.buckets {
        Some(buckets) if !keys.is_empty() => Partitioning::Hash(keys, buckets.count),
        _ => Partitioning::Unknown,
    };
    let scan =
        Physical::new("FileScan", detail, Exec::Files(Rc::new(relation), needed), Vec::new());
    Ok(scan.giving(&columns).placed(partitioning))
}

/// A scan with a task for each bucket saves a shuffle, but has too few tasks or too many. So it is
/// kept only where an operator relies on it. Says whether the rows are now placed differently.
pub(super) fn disable_unnecessary_buckets(plan: &mut Physical, is_relied_on: bool) -> bool {
    let is_by_hash = matches!(plan.partitioning, Partitioning::Hash(..));
    let keeps_place = !matches!(plan.exec, Exec::Exchange(..) | Exec::Broadcast(_));
    let is_needed = (is_relied_on || plan.is_relied_on) && is_by_hash && keeps_place;
    let mut has_changed = false;
    for input in plan.inputs_mut() {
        has_changed |= disable_unnecessary_buckets(input, is_needed) && keeps_place;
    }
    if let Exec::Files(relation, _) = &mut plan.exec
        && relation.selection.by_bucket
        && !is_needed
    {
        Rc::make_mut(relation).selection.by_bucket = false;
        plan.detail =
            plan.detail.replace(&bucketed(true), "Bucketed: false (disabled by query planner), ");
        has_changed = true;
    }
    if has_changed && is_by_hash {
        plan.partitioning = Partitioning::Unknown;
    }
    has_changed
}

fn bucketed(is_used: bool) -> String {
    format!("Bucketed: {is_used}, ")
}

/// The condition is over the values that a file's folders give.
fn matching(files: Vec<DataFile>, condition: &Expr) -> SqlResult<Vec<DataFile>> {
    let mut kept = Vec::new();
    for file in files {
        if condition.eval(&file.values, &mut Env::default())?.is_true() {
            kept.push(file);
        }
    }
    Ok(kept)
}

/// The only buckets in which a filter can hold. Spark works that out for one key, not for several.
fn buckets_of(filter: &Expr, buckets: &Buckets, keys: &[Expr]) -> Option<BTreeSet<u32>> {
    let (first, rest) = filter.children.split_first()?;
    let of = |value: &Datum| buckets.of_values(std::slice::from_ref(value), keys);
    match filter.kind {
        Kind::Operator(Operator::Or) => {
            Some(&buckets_of(first, buckets, keys)? | &buckets_of(&rest[0], buckets, keys)?)
        }
        _ if keys != std::slice::from_ref(first) => None,
        Kind::Operator(Operator::IsNull) => Some([of(&Datum::Null)].into()),
        Kind::Operator(Operator::Equal | Operator::In) => {
            rest.iter().map(|it| it.as_literal().map(of)).collect()
        }
        _ => None,
    }
}

/// A condition in the simple form that Spark offers to a file's reader, if it has one: with each
/// column before its constants, and as the plan spells it.
fn source_filter(condition: &Expr) -> Option<(Expr, String)> {
    use Operator::*;
    let (first, rest) = condition.children.split_first()?;
    let name = match (&condition.kind, condition.function_name()) {
        (Kind::Operator(operator @ (And | Or | Not)), _) => {
            let parts = condition.children.iter().map(source_filter);
            let (parts, texts): (Vec<_>, Vec<_>) = parts.collect::<Option<_>>()?;
            let text = format!("{operator:?}({})", texts.join(","));
            return Some((condition.with_children(parts), text));
        }
        (&Kind::Operator(operator), _) if first.as_literal().is_some() && rest.len() == 1 => {
            let mirrored = match operator {
                Less => Greater,
                LessOrEqual => GreaterOrEqual,
                Greater => Less,
                GreaterOrEqual => LessOrEqual,
                Equal | NullSafeEqual => operator,
                _ => return None,
            };
            let column = Some(rest[0].clone()).filter(Expr::is_column)?;
            return source_filter(&Expr::predicate(mirrored, vec![column, first.clone()]));
        }
        (Kind::Operator(IsNull), _) => "IsNull",
        (Kind::Operator(IsNotNull), _) => "IsNotNull",
        (Kind::Operator(Equal), _) => "EqualTo",
        (Kind::Operator(NullSafeEqual), _) => "EqualNullSafe",
        (Kind::Operator(Less), _) => "LessThan",
        (Kind::Operator(LessOrEqual), _) => "LessThanOrEqual",
        (Kind::Operator(Greater), _) => "GreaterThan",
        (Kind::Operator(GreaterOrEqual), _) => "GreaterThanOrEqual",
        (Kind::Operator(In), _) => "In",
        (_, Some("startswith")) => "StringStartsWith",
        (_, Some("endswith")) => "StringEndsWith",
        (_, Some("contains")) => "StringContains",
        _ => return None,
    };
    let column = first.is_column_or_field().then(|| first.heading())?;
    let values = rest.iter().map(|it| it.as_literal().map(|_| it.to_string()));
    let values = values.collect::<Option<Vec<_>>>()?.join(",");
    let text = match name {
        "In" => format!("In({column}, [{values}])"),
        _ if rest.is_empty() => format!("{name}({column})"),
        _ => format!("{name}({column},{values})"),
    };
    Some((condition.clone(), text))
}

//! `INSERT` and `insertInto`. The columns are matched by position, unless they are listed.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::{CatalogTable, full, relations};
use crate::lang::vm::Vm;
use crate::libraries::sql::analyzer::Analyzer;
use crate::libraries::sql::data::{DataType, Field, Zone};
use crate::libraries::sql::dataframe::select;
use crate::libraries::sql::error::{ANALYSIS, SqlError, SqlResult};
use crate::libraries::sql::expr::{CastMode, Env, Expr, Kind};
use crate::libraries::sql::files::{Options, Replaced, delete, folder_name};
use crate::libraries::sql::natives::session;
use crate::libraries::sql::plan::Plan;
use crate::libraries::sql::work::Work;

#[derive(Default)]
pub struct Insert {
    pub overwrites: bool,
    /// `PARTITION (year = 2024, month)`: a column with a constant is not in the query.
    pub partition: Vec<(String, Option<Expr>)>,
    /// Those that the query gives, if they are listed. The others are null.
    pub columns: Vec<String>,
    pub options: Options,
}

impl Insert {
    pub fn run(self, vm: &mut Vm, table: Rc<CatalogTable>, plan: &Rc<Plan>) -> SqlResult<Work<()>> {
        let mut target = table.target.clone();
        self.options.check_writing(vm, target.kind)?;
        target.options.0.extend(self.options.0.iter().cloned());
        let query = select(self.values(&table, plan)?, plan);
        let query = Analyzer::new(&*session(vm)?, vm).analyze(&query)?;

        // The constants name a folder. Only as far as there is one for every column from the first.
        let mut names = Vec::new();
        for column in &table.relation.index.partitioned_by {
            let Some(constant) = self.constant(column) else { break };
            names.push(folder_name(column, &constant.eval(&[], &mut Env::default())?, Zone::Utc));
        }
        let is_whole = names.len() == target.partition_by.len();
        let replaced = match self.overwrites {
            false => Replaced::Nothing,
            true if !is_whole && target.is_dynamic(vm)? => Replaced::WrittenFolders,
            true if names.len() < self.partition.iter().filter(|it| it.1.is_some()).count() => {
                return Err(SqlError::unsupported(
                    "A constant partition column after one without a value",
                ));
            }
            true => Replaced::Folder(names.join("/")),
        };
        if let Replaced::Folder(_) = replaced {
            table.check_not_read(plan)?;
        }
        target.write(vm, &query, replaced.clone())?.then(vm, move |vm, folders| {
            if let (Replaced::Folder(gone), Some(known)) =
                (replaced, &mut *table.relation.index.known_folders.borrow_mut())
            {
                known.retain(|folder| !std::path::Path::new(folder).starts_with(&gone));
            }
            table.add_folders(folders);
            table.refresh(vm).map(Work::Done)
        })
    }

    fn constant(&self, column: &Field) -> Option<Expr> {
        let (_, value) =
            self.partition.iter().find(|it| it.0.eq_ignore_ascii_case(&column.name))?;
        Some(value.clone()?.cast_to(&column.data_type))
    }

    /// An expression for each column of the table.
    fn values(&self, table: &CatalogTable, plan: &Plan) -> SqlResult<Vec<Expr>> {
        let (relation, name) = (&table.relation, full(&table.name));
        let is_folder = |column: &str| {
            table.target.partition_by.iter().any(|it| it.eq_ignore_ascii_case(column))
        };
        if let Some((column, _)) = self.partition.iter().find(|it| !is_folder(&it.0)) {
            let text = format!("The partition(s) `{column}` cannot be found in table {name}.");
            return Err(SqlError::analysis("PARTITIONS_NOT_FOUND", "428FT", text));
        }
        let place = |column: &String| {
            relation.place_of(column).ok_or_else(|| {
                let all = Vec::from_iter(relation.schema.iter().map(|it| format!("`{}`", it.name)));
                let text = format!(
                    "A column, variable, or function parameter with name `{column}` cannot be resolved. \
                     Did you mean one of the following? [{}].",
                    all.join(", ")
                );
                SqlError::analysis("UNRESOLVED_COLUMN.WITH_SUGGESTION", "42703", text)
            })
        };
        let mut places = self.columns.iter().map(place).collect::<SqlResult<Vec<_>>>()?;
        if places.is_empty() {
            places.extend(
                (0..relation.schema.len())
                    .filter(|&at| self.constant(&relation.schema[at]).is_none()),
            );
        }
        if BTreeSet::from_iter(&places).len() < places.len() {
            let message = format!("A column of {name} is listed twice.");
            return Err(SqlError::Thrown { class: ANALYSIS, message });
        }
        let given = plan.output();
        if given.len() != places.len() {
            let (condition, reason) = match given.len() < places.len() {
                true => ("NOT_ENOUGH", "not enough"),
                false => ("TOO_MANY", "too many"),
            };
            let (wanted, given) = (places.len(), given.len());
            let text = format!(
                "Cannot write to {name}, the reason is {reason} data columns: the table takes {wanted}, \
                 and the query gives {given}."
            );
            let condition = format!("INSERT_COLUMN_ARITY_MISMATCH.{condition}_DATA_COLUMNS");
            return Err(SqlError::analysis(&condition, "21S01", text));
        }
        let value = |(at, column): (usize, &Field)| {
            let value = match places.iter().position(|place| *place == at) {
                Some(source) => stored_as(given[source].clone(), column, &name)?,
                None => self.constant(column).unwrap_or(Expr::null(column.data_type.clone())),
            };
            let note = table.notes.iter().find(|note| note.column == column.name);
            let longest = note.and_then(|note| note.longest);
            Ok(longest.into_iter().fold(value, no_longer_than).alias(&column.name))
        };
        relation.schema.iter().enumerate().map(value).collect()
    }
}

impl CatalogTable {
    pub fn truncate(&self, vm: &mut Vm) -> SqlResult<()> {
        if !self.is_managed {
            let message = format!(
                "Operation not allowed: TRUNCATE TABLE on external tables: {}.",
                full(&self.name)
            );
            return Err(SqlError::Thrown { class: ANALYSIS, message });
        }
        delete(vm, &self.target.path)?;
        self.refresh(vm)
    }

    pub(super) fn add_folders(&self, folders: BTreeSet<String>) {
        if let Some(known) = &mut *self.relation.index.known_folders.borrow_mut() {
            known.extend(folders);
        }
    }

    pub(super) fn check_not_read(&self, plan: &Rc<Plan>) -> SqlResult<()> {
        if !relations(plan).iter().any(|it| it.index == self.relation.index) {
            return Ok(());
        }
        let text = format!(
            "Can't overwrite the target that is also being read from. The target table is {}.",
            full(&self.name)
        );
        Err(SqlError::analysis("UNSUPPORTED_OVERWRITE.TABLE", "42902", text))
    }
}

/// Storing is stricter than `CAST`: a number can become text, but text no number.
fn stored_as(value: Expr, column: &Field, table: &str) -> SqlResult<Expr> {
    fn is_safe(from: &DataType, to: &DataType) -> bool {
        let mut parts = from.fields().iter().zip(to.fields());
        match (from, to) {
            (DataType::Null, _) => true,
            (_, DataType::String) => !from.is_nested(),
            _ if from.is_nested() => {
                std::mem::discriminant(from) == std::mem::discriminant(to)
                    && from.fields().len() == to.fields().len()
                    && parts.all(|(from, to)| is_safe(&from.data_type, &to.data_type))
            }
            _ => {
                from == to
                    || from.is_numeric() && to.is_numeric()
                    || from.is_datetime() && to.is_datetime()
            }
        }
    }
    let Field { name, data_type, .. } = column;
    if value.data_type == *data_type {
        return Ok(value);
    }
    if value.data_type.is_numeric() && data_type.digits().is_some() {
        let arguments = vec![value, Expr::null(data_type.clone()), Expr::string(name)];
        return Ok(Expr::call("stored_number", arguments));
    }
    if is_safe(&value.data_type, data_type) {
        return Ok(
            Expr::new(Kind::Cast(CastMode::Explicit), vec![value]).typed(data_type.clone(), true)
        );
    }
    let text = format!(
        "Cannot write incompatible data for the table {table}: Cannot safely cast `{name}` \"{}\" to \"{}\".",
        value.data_type.sql(),
        data_type.sql()
    );
    Err(SqlError::analysis("INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_SAFELY_CAST", "KD000", text))
}

/// Only spaces may be cut off.
fn no_longer_than(text: Expr, longest: u32) -> Expr {
    let most = || Expr::int(longest.into());
    let length = Expr::call("length", vec![Expr::call("rtrim", vec![text.clone()])]);
    let parts = vec![
        Expr::call(">", vec![length, most()]),
        Expr::call("raise_too_long", vec![most()]),
        Expr::call("substring", vec![text, Expr::int(1), most()]),
    ];
    Expr::call("when", parts)
}

//! An aggregate: one set of buffers for each key.

use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Batches;
use super::batches::calls_learner;
use super::key_table::KeyTable;
use super::routes::Routes;
use super::sort::{SortKey, sort_rows};
use super::totals::Totals;
use crate::libraries::sql::data::{Batch, ColumnVector, Datum, Row};
use crate::libraries::sql::error::SqlResult;
use crate::libraries::sql::expr::{Env, Expr};
use crate::libraries::sql::functions::aggregates::Aggregator;
use crate::rdd::Demand;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Aggregation {
    pub keys: Vec<Expr>,
    /// Each with the columns of the buffers that it merges. Without those it reads plain rows.
    pub functions: Vec<(Aggregator, Option<Range<usize>>)>,
    /// Of a final step: expressions over the keys and the functions' values. Any other step gives
    /// the keys and the buffers.
    pub results: Option<Vec<Expr>>,
    pub order: GroupOrder,
}

/// The order in which a partition's groups come out. It follows from the table that Spark has.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum GroupOrder {
    /// That in which their keys first came.
    Arrival,
    /// The same, but a quicker table is tried first, and that takes no key with a null in it.
    NullKeysLast,
    /// A table of objects takes only so many groups. If a further row comes, all are sorted.
    SortedIfMany,
}

/// `spark.sql.objectHashAggregate.sortBased.fallbackThreshold`
const MOST_OBJECTS: usize = 128;

/// One function's buffers, by the numbers of their groups.
enum Buffers {
    Totals(Vec<Totals>),
    Objects(Vec<Row>),
}

impl Aggregation {
    pub fn run(&self, input: Batches, env: &mut Env) -> SqlResult<Batches> {
        let mut buffers = Vec::from_iter(self.functions.iter().map(|(function, merged)| {
            Totals::of(function, merged).map_or(Buffers::Objects(Vec::new()), Buffers::Totals)
        }));
        let mut is_unrouted =
            Vec::from_iter(buffers.iter().map(|it| matches!(it, Buffers::Objects(_))));
        let routes = Routes::of(self);
        for place in routes.all() {
            (buffers[place], is_unrouted[place]) = (Buffers::Objects(Vec::new()), false);
        }
        // The functions that are given every row, one at a time.
        let unrouted = Vec::from_iter((0..buffers.len()).filter(|place| is_unrouted[*place]));
        let inputs = Vec::from_iter(totals(&mut buffers).map(|it| it.input.clone()));
        let (count, mut input) =
            (inputs.len(), input.extended([self.keys.clone(), inputs].concat()));
        let mut table = KeyTable::new(self.keys.iter().map(|key| &key.data_type));
        if self.keys.is_empty() {
            // The count of no rows is 0, not nothing.
            table.insert_all(&Batch { columns: Vec::new(), len: 1 });
            buffers.iter_mut().for_each(|it| it.reserve(1));
        }
        let is_watched = calls_learner(self.functions.iter().flat_map(|it| it.0.exprs()));
        let demand = if is_watched { Demand::One } else { Demand::All };
        let mut has_overflowed = false;
        while let Some(mut batch) = input.next(env, demand)? {
            let (inputs, before) = (batch.split_off(count), table.keys.len);
            let groups = table.insert_all(&batch.split_off(self.keys.len()));
            let is_last_place = |group: &u32| *group as usize + 1 == MOST_OBJECTS;
            has_overflowed |=
                before >= MOST_OBJECTS || groups[..batch.len - 1].iter().any(is_last_place);
            buffers.iter_mut().for_each(|it| it.reserve(table.keys.len));
            for (totals, column) in totals(&mut buffers).zip(&inputs.columns) {
                totals.add(&groups, column)?;
            }
            self.add_to_objects(&mut buffers, (&unrouted, &routes), &batch, &groups, env)?;
        }
        let keys = table.keys;
        let mut groups = Vec::from_iter(0..keys.len as u32);
        match self.order {
            GroupOrder::NullKeysLast => groups.sort_by_key(|&group| keys.has_null(group as usize)),
            GroupOrder::SortedIfMany if has_overflowed => {
                sort_rows(&mut groups, &SortKey::all(&keys, &self.keys));
            }
            _ => {}
        }
        self.output(keys.take(&groups), buffers, &groups, env)
    }

    fn add_to_objects(
        &self,
        buffers: &mut [Buffers],
        (unrouted, routes): (&[usize], &Routes),
        batch: &Batch,
        groups: &[u32],
        env: &mut Env,
    ) -> SqlResult<()> {
        if !buffers.iter().any(|it| matches!(it, Buffers::Objects(_))) {
            return Ok(());
        }
        for (row, &group) in batch.rows().zip(groups) {
            for &place in unrouted.iter().chain(routes.taking(&row, env)?) {
                let (function, merged) = &self.functions[place];
                let Buffers::Objects(all) = &mut buffers[place] else { continue };
                let buffer = &mut all[group as usize];
                match merged {
                    Some(columns) => function.merge(buffer, &row[columns.clone()], env)?,
                    None => function.update(buffer, &row, env)?,
                }
            }
        }
        Ok(())
    }

    /// `output` has the keys of `groups`.
    fn output(
        &self,
        mut output: Batch,
        buffers: Vec<Buffers>,
        groups: &[u32],
        env: &mut Env,
    ) -> SqlResult<Batches> {
        for ((function, _), buffers) in self.functions.iter().zip(buffers) {
            output = output.beside(match self.results {
                Some(_) => buffers.finish(function, groups, env)?,
                None => buffers.export(function, groups),
            });
        }
        let rows = Vec::from_iter(0..output.len as u32);
        let all = Batches::picked(output, rows);
        let Some(results) = &self.results else { return Ok(all) };
        // Every group's result is worked out now, so that what reads them may run ahead.
        let (mut results, mut batches) = (all.project(results.clone()), Vec::new());
        while let Some(batch) = results.next(env, Demand::All)? {
            batches.push(batch);
        }
        Ok(Batches::of(batches))
    }
}

fn totals(buffers: &mut [Buffers]) -> impl Iterator<Item = &mut Totals> {
    buffers.iter_mut().flat_map(|buffers| match buffers {
        Buffers::Totals(all) => &mut all[..],
        Buffers::Objects(_) => &mut [],
    })
}

impl Buffers {
    fn reserve(&mut self, groups: usize) {
        match self {
            Buffers::Totals(all) => all.iter_mut().for_each(|totals| totals.reserve(groups)),
            Buffers::Objects(all) => all.resize(groups, Row::new()),
        }
    }

    /// The columns in which they cross a shuffle.
    fn export(self, function: &Aggregator, groups: &[u32]) -> Batch {
        match self {
            Buffers::Totals(all) => {
                let of_nothing = function.export(Row::new());
                let column = |(totals, empty): (Totals, Datum)| totals.finish(!empty.is_null());
                let columns =
                    all.into_iter().zip(of_nothing).map(column).map(|it| Rc::new(it.take(groups)));
                Batch { columns: columns.collect(), len: groups.len() }
            }
            Buffers::Objects(mut all) => {
                let export =
                    |&group: &u32| function.export(std::mem::take(&mut all[group as usize]));
                Batch::of_rows(&function.fields(), groups.iter().map(export))
            }
        }
    }

    fn finish(self, function: &Aggregator, groups: &[u32], env: &mut Env) -> SqlResult<Batch> {
        let mut values = ColumnVector::new(function.result_type());
        match self {
            Buffers::Totals(all) => {
                let columns = Vec::from_iter(all.into_iter().map(|totals| totals.finish(false)));
                let mut buffer = Row::new();
                for &group in groups {
                    buffer.clear();
                    buffer.extend(
                        columns.iter().map(|it| it.get(group as usize)).filter(|it| !it.is_null()),
                    );
                    values.push(function.finish(&buffer, env)?);
                }
            }
            Buffers::Objects(mut all) => {
                for &group in groups {
                    values.push(function.finish(&std::mem::take(&mut all[group as usize]), env)?);
                }
            }
        }
        Ok(Batch { columns: vec![Rc::new(values)], len: groups.len() })
    }
}

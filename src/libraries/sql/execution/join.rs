//! Joining within one task. One side is **built**: held in memory so that its rows can be found by
//! key. The other is **streamed** past it. The algorithms differ only in how they find.
//!
//! A match is noted as two row numbers. The output's columns are then picked by those, one at a time.

use std::cmp::Ordering;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Batches;
use super::batches::{Pulled, calls_learner, made};
use super::key_table::KeyTable;
use super::sort::{SortKey, sort_rows};
use crate::libraries::sql::data::{BATCH_ROWS, Batch, Datum, NO_ROW, Row, Schema};
use crate::libraries::sql::error::SqlResult;
use crate::libraries::sql::expr::{Env, Expr};
use crate::libraries::sql::plan::JoinType;
use crate::rdd::Demand;

/// The arrays have the left side first.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Join {
    pub kind: JoinType,
    /// Without any, every built row is a candidate: a nested loop.
    pub keys: [Vec<Expr>; 2],
    /// What else a pair must satisfy.
    pub condition: Option<Expr>,
    pub built: usize,
    /// Whether both sides arrive in the order of their keys.
    pub is_sorted: bool,
    /// For `NOT IN`: a null key on either side might equal anything, so it counts as a match.
    pub is_null_aware: bool,
}

struct Joining {
    join: Join,
    built: Side,
    /// The batch that is being streamed, and its rows that have not been looked at.
    streamed: Side,
    unread: Range<usize>,
    finder: Finder,
    matched: Vec<bool>,
    /// The built rows before this have been given out if they had no partner.
    settled: usize,
    /// What the condition reads of a pair, and the row in which it is shown that.
    positions: Vec<usize>,
    pair: Row,
    /// The output so far: a streamed and a built row for each of its rows.
    pairs: [Vec<u32>; 2],
}

struct Side {
    rows: Batch,
    keys: Batch,
}

/// Built rows with equal keys are next to each other, so a key has a range of them.
enum Finder {
    /// The rows of the last key. A merge join needs no table, as it only ever moves forwards.
    Merge(Range<usize>),
    Hash {
        table: KeyTable,
        /// By the numbers of the keys.
        ranges: Vec<Range<usize>>,
        /// The number of each streamed row's key.
        found: Vec<u32>,
    },
}

impl Join {
    pub fn run(self, [left, right]: [Batches; 2], schemas: [Schema; 2]) -> Batches {
        let (built, streamed) = if self.built == 0 { (left, right) } else { (right, left) };
        let mut streamed = Some(streamed.extended(self.keys[1 - self.built].clone()));
        let is_watched = calls_learner(&self.condition);
        Batches::deferred(move |env| {
            let mut joining = Joining::new(self, built, &schemas, env)?;
            Ok(Batches::new(move |env, demand| {
                if joining.unread.is_empty() {
                    let Some(input) = &mut streamed else { return Ok(None) };
                    let asked = if is_watched { Demand::One } else { demand };
                    let Some(batch) = input.next(env, asked)? else {
                        streamed = None;
                        joining.settle(joining.built.rows.len);
                        return Ok(Some(joining.output()));
                    };
                    joining.stream(batch);
                }
                joining.advance(is_watched && demand == Demand::One, env)
            }))
        })
    }
}

impl Joining {
    fn new(join: Join, input: Batches, schemas: &[Schema; 2], env: &mut Env) -> SqlResult<Joining> {
        let keys = &join.keys[join.built];
        let empty =
            |side: usize| Side { rows: Batch::of_rows(&schemas[side], []), keys: Batch::default() };
        let mut built = match input.concat_with_keys(keys, env)? {
            Some([rows, keys]) => Side { rows, keys },
            None => empty(join.built),
        };
        let mut finder = Finder::Merge(0..0);
        if !join.is_sorted {
            let mut rows = Vec::from_iter(0..built.rows.len as u32);
            // Spark's table gives the rows of a key from the last to the first.
            if !keys.is_empty() {
                rows.reverse();
            }
            sort_rows(&mut rows, &SortKey::all(&built.keys, keys));
            built = Side { rows: built.rows.take(&rows), keys: built.keys.take(&rows) };
            let ranges = Vec::from_iter(built.keys.runs(0..rows.len()));
            let mut table = KeyTable::new(keys.iter().map(|key| &key.data_type));
            table.insert_all(
                &built.keys.take(&Vec::from_iter(ranges.iter().map(|it| it.start as u32))),
            );
            finder = Finder::Hash { table, ranges, found: Vec::new() };
        }
        Ok(Joining {
            matched: vec![false; built.rows.len],
            built,
            streamed: empty(1 - join.built),
            unread: 0..0,
            finder,
            settled: 0,
            positions: join.condition.as_ref().map_or(Vec::new(), Expr::positions),
            pair: vec![Datum::Null; schemas[0].len() + schemas[1].len()],
            pairs: Default::default(),
            join,
        })
    }

    /// Its last columns are its keys.
    fn stream(&mut self, mut rows: Batch) {
        self.unread = 0..rows.len;
        self.streamed = Side { keys: rows.split_off(self.join.keys[0].len()), rows };
        if let Finder::Hash { table, found, .. } = &mut self.finder {
            *found = table.find_all(&self.streamed.keys);
        }
    }

    /// Joins streamed rows until their output fills a batch.
    #[inline(never)]
    fn advance(&mut self, only_one: bool, env: &mut Env) -> Pulled {
        while let Some(row) = self.unread.next() {
            let before = self.pairs[0].len();
            if let Err(error) = self.probe(row, env) {
                self.pairs.iter_mut().for_each(|rows| rows.truncate(before));
                return made(self.output(), Err(error));
            }
            if only_one || self.pairs[0].len() >= BATCH_ROWS {
                break;
            }
        }
        Ok(Some(self.output()))
    }

    /// Notes the output for one streamed row.
    #[inline]
    fn probe(&mut self, row: usize, env: &mut Env) -> SqlResult<()> {
        let (kind, candidates, mut has_partner) = (self.join.kind, self.candidates(row), false);
        if let Finder::Merge(last) = &self.finder {
            self.settle(last.start);
        }
        if self.join.is_null_aware && self.built.rows.len > 0 {
            // Sorting has put a built null first.
            has_partner = self.streamed.keys.has_null(row) || self.built.keys.has_null(0);
        }
        for partner in candidates {
            if self.satisfies(row, partner, env)? {
                (has_partner, self.matched[partner]) = (true, true);
                if kind.is_filter() {
                    break;
                }
                self.note(row as u32, partner as u32);
            }
        }
        let stands_alone = match kind {
            JoinType::LeftSemi => has_partner,
            JoinType::LeftAnti => !has_partner,
            _ => !has_partner && kind.keeps_unmatched()[1 - self.join.built],
        };
        if stands_alone {
            self.note(row as u32, NO_ROW);
        }
        Ok(())
    }

    /// The built rows with the key of a streamed one.
    #[inline]
    fn candidates(&mut self, row: usize) -> Range<usize> {
        let (built, keys) = (&self.built.keys, &self.streamed.keys);
        match &mut self.finder {
            _ if keys.has_null(row) => 0..0,
            Finder::Hash { ranges, found, .. } => {
                ranges.get(found[row] as usize).cloned().unwrap_or_default()
            }
            Finder::Merge(last) => {
                let order = |at: usize| (at < built.len).then(|| built.compare(at, keys, row));
                while order(last.start) == Some(Ordering::Less) {
                    last.start += 1;
                }
                last.end = last.end.max(last.start);
                while order(last.end) == Some(Ordering::Equal) {
                    last.end += 1;
                }
                last.clone()
            }
        }
    }

    #[inline]
    fn satisfies(&mut self, row: usize, partner: usize, env: &mut Env) -> SqlResult<bool> {
        let Some(condition) = &self.join.condition else { return Ok(true) };
        let mut sides = [(&self.built.rows, partner), (&self.streamed.rows, row)];
        sides.swap(0, self.join.built);
        for &position in &self.positions {
            self.pair[position] = match position.checked_sub(sides[0].0.columns.len()) {
                None => sides[0].0.columns[position].get(sides[0].1),
                Some(position) => sides[1].0.columns[position].get(sides[1].1),
            };
        }
        Ok(condition.eval(&self.pair, env)?.is_true())
    }

    /// The built rows before `end` can find no partner any more. An outer join gives those without one.
    #[inline]
    fn settle(&mut self, end: usize) {
        if self.join.kind.keeps_unmatched()[self.join.built] {
            for row in std::mem::replace(&mut self.settled, end)..end {
                if !self.matched[row] {
                    self.note(NO_ROW, row as u32);
                }
            }
        }
    }

    #[inline]
    fn note(&mut self, streamed: u32, built: u32) {
        self.pairs[0].push(streamed);
        self.pairs[1].push(built);
    }

    fn output(&mut self) -> Batch {
        let [streamed, built] = std::mem::take(&mut self.pairs);
        let streamed = self.streamed.rows.take(&streamed);
        match self.join.built {
            _ if self.join.kind.is_filter() => streamed,
            0 => self.built.rows.take(&built).beside(streamed),
            _ => streamed.beside(self.built.rows.take(&built)),
        }
    }
}

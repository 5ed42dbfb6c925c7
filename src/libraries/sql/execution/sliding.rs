//! The value of an aggregate function over a frame that moves down a window.
//!
//! Adding every frame up anew would be quadratic. A frame that only grows keeps its buffer. One
//! that also loses rows is kept in two parts: the older rows, with a buffer for each row that has
//! all from there on, and one buffer for the newer rows. When the older run out, the newer become
//! them. So each row is added twice, however long the frame is.
//!
//! ```text
//!   older: [c d e] [d e] [e]     newer: [f g]       the frame d to g is [d e] merged with [f g]
//! ```
//!
//! A sum of doubles rounds differently in another order, so it is added up anew, as in Spark.

use std::ops::Range;

use crate::libraries::sql::data::{Datum, Row};
use crate::libraries::sql::error::SqlResult;
use crate::libraries::sql::expr::Env;
use crate::libraries::sql::functions::aggregates::Aggregator;

pub struct Sliding<'a> {
    function: &'a Aggregator,
    rows: Vec<Row>,
    /// Chosen when a frame first loses a row.
    restart: Option<Restart>,
    frame: Range<usize>,
    /// Exported buffers. The last is that of the frame's first row.
    older: Vec<Row>,
    newer: Row,
    /// The frame's value, once it has been worked out.
    value: Option<Datum>,
}

/// How the buffers of a frame are made from nothing.
enum Restart {
    InParts,
    /// From what each row adds to a sum of doubles.
    FromAddends(Vec<Option<f64>>),
    RowByRow,
}

impl<'a> Sliding<'a> {
    pub fn new(function: &'a Aggregator, rows: Vec<Row>) -> Sliding<'a> {
        let (older, newer) = (Vec::new(), Row::new());
        Sliding { function, rows, restart: None, frame: 0..0, older, newer, value: None }
    }

    pub fn value(&mut self, frame: Range<usize>, env: &mut Env) -> SqlResult<Datum> {
        // The learner's `finish` is called for every row.
        if let Some(value) = &self.value
            && frame == self.frame
            && !self.function.calls_learner()
        {
            return Ok(value.clone());
        }
        let lost = frame.start.wrapping_sub(self.frame.start);
        if lost <= self.older.len() && frame.end >= self.frame.end {
            self.older.truncate(self.older.len() - lost);
        } else {
            self.begin(&frame, env)?;
        }
        for row in &self.rows[self.frame.end..frame.end] {
            self.function.update(&mut self.newer, row, env)?;
        }
        self.frame = frame;
        let value = match self.older.last() {
            Some(older) => {
                let whole = self.merged(older, &self.function.export(self.newer.clone()), env)?;
                self.function.finish(&whole, env)?
            }
            None => {
                self.function.compact(&mut self.newer);
                self.function.finish(&self.newer, env)?
            }
        };
        Ok(self.value.insert(value).clone())
    }

    /// Forgets all rows, and takes in those of `frame` if there is a quick way.
    fn begin(&mut self, frame: &Range<usize>, env: &mut Env) -> SqlResult<()> {
        let (function, rows) = (self.function, &self.rows);
        let restart = self.restart.get_or_insert_with(|| match function.may_regroup(rows, env) {
            true => Restart::InParts,
            false => function.addends(rows, env).map_or(Restart::RowByRow, Restart::FromAddends),
        });
        (self.older, self.newer, self.frame) = (Vec::new(), Row::new(), frame.clone());
        match restart {
            Restart::InParts => {
                for row in rows[frame.clone()].iter().rev() {
                    let mut own = Row::new();
                    function.update(&mut own, row, env)?;
                    if let Some(later) = self.older.last() {
                        function.merge(&mut own, later, env)?;
                    }
                    self.older.push(function.export(own));
                }
            }
            Restart::FromAddends(all) => self.newer = function.buffer_of(&all[frame.clone()]),
            Restart::RowByRow => self.frame.end = frame.start,
        }
        Ok(())
    }

    fn merged(&self, first: &[Datum], second: &[Datum], env: &mut Env) -> SqlResult<Row> {
        let mut both = Row::new();
        self.function.merge(&mut both, first, env)?;
        self.function.merge(&mut both, second, env)?;
        Ok(both)
    }
}

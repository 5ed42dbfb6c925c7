//! A lazy stream of rows, as the reader of a file gives them.

use crate::libraries::sql::data::Row;
use crate::libraries::sql::error::SqlResult;
use crate::libraries::sql::expr::Env;

type Pull = dyn FnMut(&mut Env) -> SqlResult<Option<Row>>;

pub struct Rows(Box<Pull>);

impl Rows {
    pub fn new(next: impl FnMut(&mut Env) -> SqlResult<Option<Row>> + 'static) -> Rows {
        Rows(Box::new(next))
    }

    pub fn of(rows: impl IntoIterator<Item = Row, IntoIter: 'static>) -> Rows {
        let mut rows = rows.into_iter();
        Rows::new(move |_| Ok(rows.next()))
    }

    /// `make` runs when a row is first wanted.
    pub fn deferred(make: impl FnOnce(&mut Env) -> SqlResult<Rows> + 'static) -> Rows {
        let (mut make, mut made) = (Some(make), Rows::of([]));
        Rows::new(move |env| {
            if let Some(make) = make.take() {
                made = make(env)?;
            }
            made.next(env)
        })
    }

    pub fn next(&mut self, env: &mut Env) -> SqlResult<Option<Row>> {
        (self.0)(env)
    }
}

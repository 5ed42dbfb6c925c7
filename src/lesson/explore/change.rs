//! What a fault has changed of a program's results: all that can be seen from outside it.

use std::collections::BTreeMap;

use super::*;
use crate::trace::snapshot::Snapshot;

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Fails(Box<Shortfall>),
    Output(Difference),
    File {
        path: String,
    },
    /// The rows in a stream's external store.
    Rows {
        calm: u64,
        found: u64,
    },
    /// One of TiDB's.
    Table {
        name: String,
    },
}

impl Change {
    pub(super) fn between(calm: &Ran, ran: &Ran) -> Option<Self> {
        let (before, after) = (calm.timeline.latest(), ran.timeline.latest());
        let rows = [before, after].map(|state| state.streams.rows());
        (ran.failure_other_than(None).map(|failure| Self::Fails(failure.into())))
            .or_else(|| Difference::of_texts(&ran.output(), &calm.output()).map(Self::Output))
            .or_else(|| first_change(files(calm), files(ran)).map(|path| Self::File { path }))
            .or_else(|| {
                (rows[0] != rows[1]).then_some(Self::Rows { calm: rows[0], found: rows[1] })
            })
            .or_else(|| {
                first_change(tables(before), tables(after)).map(|name| Self::Table { name })
            })
    }

    pub fn in_words(&self, say: Say) -> String {
        match self {
            Self::Fails(failure) => failure.in_words(say),
            Self::Output(it) => say("trial-output", &[("difference", it.in_words(say))]),
            Self::File { path } => say("trial-file", &[("path", path.clone())]),
            Self::Rows { calm, found } => {
                say("trial-rows", &[("calm", calm.to_string()), ("found", found.to_string())])
            }
            Self::Table { name } => say("trial-table", &[("name", name.clone())]),
        }
    }
}

/// The first name that has other contents in the two, or is in one alone.
fn first_change<T: PartialEq>(a: BTreeMap<String, T>, b: BTreeMap<String, T>) -> Option<String> {
    a.keys().chain(b.keys()).find(|name| a.get(*name) != b.get(*name)).cloned()
}

fn files(ran: &Ran) -> BTreeMap<String, Vec<&[u8]>> {
    let mut files = BTreeMap::<_, Vec<_>>::new();
    for (path, bytes) in ran.saved.iter() {
        files.entry(without_uuid(path)).or_default().push(&bytes[..]);
    }
    files.values_mut().for_each(|contents| contents.sort());
    files
}

/// A DataFrame's files have a random UUID in their names, which is no part of the result.
fn without_uuid(path: &str) -> String {
    const SHAPE: &[u8] = b"xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    let fits =
        |(byte, shape): (&u8, &u8)| byte == shape || (*shape == b'x' && byte.is_ascii_hexdigit());
    match path.as_bytes().windows(SHAPE.len()).position(|it| it.iter().zip(SHAPE).all(fits)) {
        Some(at) => format!("{}*{}", &path[..at], without_uuid(&path[at + SHAPE.len()..])),
        None => path.to_owned(),
    }
}

/// The rows of each table, without the ids that were handed out to them.
fn tables(state: &Snapshot) -> BTreeMap<String, Vec<&[String]>> {
    let database = &state.database;
    let rows = |table| {
        let keys = database.keys_of(table).filter(|key| key.index == 0);
        let mut rows: Vec<_> = keys.filter_map(|key| database.visible(key)).collect();
        rows.sort();
        rows
    };
    database.live_tables().map(|table| (table.name.clone(), rows(table.id))).collect()
}

//! The database at one step, folded from the trace.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::trace::*;

#[derive(Default)]
pub struct Database<'a> {
    pub now: Millis,
    pub tables: BTreeMap<TableId, &'a TableInfo>,
    /// By their first key.
    pub regions: BTreeMap<&'a [u8], &'a RegionInfo>,
    pub keys: BTreeMap<&'a [u8], &'a KeyInfo>,
    /// What the step itself has changed.
    pub changed: &'a [KeyInfo],
    pub dead_stores: BTreeSet<StoreId>,
    pub writes: Vec<Write<'a>>,
    pub scans: Vec<Scan<'a>>,
    /// The statements of ordinary sessions that have changed a key.
    pub commits: u64,
}

/// One of TiSpark's batch writes.
#[derive(Default)]
pub struct Write<'a> {
    pub tables: &'a [String],
    pub line: u32,
    pub phases: Vec<Phase>,
    pub start_ts: Option<Timestamp>,
    /// The step of the commit point, and the timestamp.
    pub commit: Option<(usize, Timestamp)>,
    pub is_rolled_back: bool,
    pub ending: Option<Ending<'a>>,
    pub keys_by_region: BTreeMap<RegionId, u64>,
    pub keys_by_store: BTreeMap<StoreId, u64>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending<'a> {
    Done,
    Failed(&'a str),
    Crashed,
}

pub struct Phase {
    pub kind: WritePhase,
    /// Its first step. None until it has started.
    pub step: Option<usize>,
    pub millis: Millis,
    pub jobs: u32,
    pub tasks: usize,
    pub tasks_done: usize,
    pub keys: u64,
}

pub struct Scan<'a> {
    pub info: &'a ScanInfo,
    pub step: usize,
    /// The rows that were scanned and sent for each partition. A retry replaces its first attempt.
    partitions: BTreeMap<PartitionIndex, (u64, u64)>,
}

impl<'a> Database<'a> {
    pub fn after(steps: &'a [Rc<Step>]) -> Database<'a> {
        let mut database = Database::default();
        for (index, step) in steps.iter().enumerate() {
            let elapsed = step.time.saturating_sub(database.now);
            (database.now, database.changed) = (step.time, &[]);
            if let Some(phase) = database.running_write().and_then(Write::current_phase) {
                phase.follow(&step.event, elapsed);
            }
            if let Event::Tikv(event) = &step.event {
                database.apply(index, event);
            }
        }
        database
    }

    pub fn live_tables(&self) -> impl Iterator<Item = &'a TableInfo> {
        self.tables.values().copied().filter(|table| !table.is_dropped)
    }

    pub fn keys_of(&self, table: TableId) -> impl Iterator<Item = &'a KeyInfo> {
        self.keys.values().copied().filter(move |key| key.table == table)
    }

    pub fn region_of(&self, key: &KeyInfo) -> Option<&'a RegionInfo> {
        self.regions.values().rev().copied().find(|region| region.start <= key.bytes)
    }

    pub fn locks(&self) -> u64 {
        self.regions.values().map(|region| region.locks).sum()
    }

    pub fn is_changed(&self, key: &KeyInfo) -> bool {
        self.changed.iter().any(|it| it.bytes == key.bytes)
    }

    /// Whether the lock's primary key is committed.
    pub fn is_committed(&self, lock: &LockInfo) -> bool {
        self.writes.iter().any(|it| it.start_ts == Some(lock.start_ts) && it.commit.is_some())
    }

    /// What a reader that began now would get: the lock's value if that is committed, and else the
    /// newest version.
    pub fn visible(&self, key: &'a KeyInfo) -> Option<&'a [String]> {
        let locked =
            key.lock.iter().filter(|lock| self.is_committed(lock)).map(|lock| &lock.content);
        let mut contents = locked.chain(key.versions.iter().map(|version| &version.content));
        match contents.find(|content| **content != Content::Rollback)? {
            Content::Put { cells, .. } => Some(cells),
            _ => None,
        }
    }

    fn running_write(&mut self) -> Option<&mut Write<'a>> {
        self.writes.iter_mut().rfind(|write| write.ending.is_none())
    }

    fn apply(&mut self, step: usize, event: &'a TikvEvent) {
        self.tables.extend(event.tables.iter().map(|table| (table.id, table)));
        self.regions.extend(event.regions.iter().map(|region| (&region.start[..], region)));
        self.keys.extend(event.keys.iter().map(|key| (&key.bytes[..], key)));
        self.changed = &event.keys;
        match &event.what {
            Happening::Statement { commit_ts, .. } => {
                self.commits += u64::from(commit_ts.is_some())
            }
            Happening::ScanPlanned(info) => {
                self.scans.push(Scan { info, step, partitions: BTreeMap::new() })
            }
            &Happening::Scanned { scan, scanned, sent, .. } => {
                let scan = self.scans.iter_mut().rfind(|it| it.info.id == scan);
                if let (Some(scan), Client::Task(partition)) = (scan, event.client) {
                    scan.partitions.insert(partition, (scanned, sent));
                }
            }
            Happening::WriteStarted { tables, phases, line } => {
                let phases = phases.iter().copied().map(Phase::new).collect();
                self.writes.push(Write { tables, line: *line, phases, ..Write::default() });
            }
            &Happening::LocksMet { start_ts, verdict: Verdict::RolledBack, .. } => {
                self.writes
                    .iter_mut()
                    .for_each(|it| it.is_rolled_back |= it.start_ts == Some(start_ts));
            }
            Happening::StoreLost { store, .. } => drop(self.dead_stores.insert(*store)),
            Happening::StoreRestarted { store } => drop(self.dead_stores.remove(store)),
            Happening::DriverCrashed => {
                self.writes
                    .iter_mut()
                    .for_each(|it| it.ending = it.ending.or(Some(Ending::Crashed)));
            }
            what => self.running_write().into_iter().for_each(|write| write.apply(step, what)),
        }
    }
}

impl<'a> Write<'a> {
    /// The position of the latest phase that has started.
    pub fn progress(&self) -> Option<usize> {
        self.phases.iter().rposition(|phase| phase.step.is_some())
    }

    fn current_phase(&mut self) -> Option<&mut Phase> {
        self.progress().map(|at| &mut self.phases[at])
    }

    fn apply(&mut self, step: usize, what: &'a Happening) {
        match what {
            Happening::PhaseStarted(kind) => {
                self.phases
                    .iter_mut()
                    .filter(|it| it.kind == *kind)
                    .for_each(|it| it.step = Some(step));
            }
            Happening::Began { start_ts } => self.start_ts = Some(*start_ts),
            Happening::Prewritten(batch) => {
                *self.keys_by_region.entry(batch.region).or_default() += batch.keys;
                *self.keys_by_store.entry(batch.store).or_default() += batch.keys;
            }
            Happening::Committed { batch, commit_ts } if batch.is_primary => {
                self.commit = Some((step, *commit_ts));
            }
            Happening::WriteEnded { error } => {
                self.ending = Some(error.as_deref().map_or(Ending::Done, Ending::Failed));
            }
            _ => {}
        }
    }
}

impl Phase {
    fn new(kind: WritePhase) -> Phase {
        Phase { kind, step: None, millis: 0, jobs: 0, tasks: 0, tasks_done: 0, keys: 0 }
    }

    fn follow(&mut self, event: &Event, elapsed: Millis) {
        self.millis += elapsed;
        match event {
            Event::JobStarted(_) => self.jobs += 1,
            Event::StageSubmitted { partitions, .. } => self.tasks += partitions.len(),
            Event::TaskEnded { outcome: TaskOutcome::Success(_), .. } => {
                self.tasks_done = self.tasks.min(self.tasks_done + 1);
            }
            Event::JobEnded { failure: None, .. } => self.tasks = self.tasks_done,
            Event::Tikv(event) => {
                if let Happening::Prewritten(batch) | Happening::Committed { batch, .. } =
                    event.what
                {
                    self.keys += batch.keys;
                }
            }
            _ => {}
        }
    }
}

impl Scan<'_> {
    pub fn scanned(&self) -> u64 {
        self.partitions.values().map(|(scanned, _)| scanned).sum()
    }

    pub fn sent(&self) -> u64 {
        self.partitions.values().map(|(_, sent)| sent).sum()
    }
}

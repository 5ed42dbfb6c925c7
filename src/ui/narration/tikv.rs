//! What the database and its clients do, and the words that its views share.

use super::*;

pub fn narrate(TikvEvent { client, what, .. }: &TikvEvent) -> Vec<Span> {
    let who = match *client {
        Client::Driver => text!("tidb-client-driver"),
        Client::Task(partition) => text!("tidb-client-task", partition = partition),
        Client::Session => text!("tidb-client-session"),
    };
    match *what {
        Happening::Statement { ref sql, error: Some(ref error), .. } => {
            spans!("step-tidb-refused", sql = excerpt(sql), error = excerpt(error))
        }
        Happening::Statement { ref sql, commit_ts: Some(ts), .. } => {
            spans!("step-tidb-committed", sql = excerpt(sql), ts = timestamp(ts))
        }
        Happening::Statement { ref sql, rows, .. } => {
            spans!("step-tidb-statement", sql = excerpt(sql), rows = rows)
        }
        Happening::ScanPlanned(ref scan) => {
            let path = scan.paths.first().map(|(path, _)| path_name(path)).unwrap_or_default();
            spans!("step-tidb-planned", table = &scan.table, path = path, ts = timestamp(scan.ts))
        }
        Happening::Scanned { regions, scanned, sent, .. } => {
            spans!(
                "step-tidb-scanned",
                who = who,
                regions = regions,
                scanned = scanned,
                sent = sent
            )
        }
        Happening::WriteStarted { ref tables, line, .. } => {
            spans!("step-tidb-write", tables = excerpt(&tables.join(", ")), line = line)
        }
        Happening::PhaseStarted(phase) => {
            spans!("step-tidb-phase", name = phase_name(phase), phase = format!("{phase:?}"))
        }
        Happening::Began { start_ts } => spans!("step-tidb-began", ts = timestamp(start_ts)),
        Happening::Split { regions } => spans!("step-tidb-split", regions = regions),
        Happening::Prewritten(Batch { is_primary: true, region, .. }) => {
            spans!("step-tidb-primary-locked", region = region)
        }
        Happening::Prewritten(Batch { keys, region, store, .. }) => {
            spans!("step-tidb-prewritten", who = who, keys = keys, region = region, store = store)
        }
        Happening::Heartbeat { .. } => spans!("step-tidb-heartbeat"),
        Happening::Committed { batch: Batch { is_primary: true, .. }, commit_ts } => {
            spans!("step-tidb-commit-point", ts = timestamp(commit_ts))
        }
        Happening::Committed { batch: Batch { keys, region, .. }, .. } => {
            spans!("step-tidb-secondaries", who = who, keys = keys, region = region)
        }
        Happening::WriteEnded { error: Some(ref error) } => {
            spans!("step-tidb-failed", error = excerpt(error))
        }
        Happening::WriteEnded { error: None } => spans!("step-tidb-ended"),
        Happening::LocksMet { region, locks, verdict, .. } => {
            let mut sentence = spans!("step-tidb-met", who = who, locks = locks, region = region);
            sentence.extend(match verdict {
                Verdict::RolledForward { .. } => spans!("step-tidb-forward"),
                Verdict::RolledBack => spans!("step-tidb-back"),
                Verdict::Bypassed => spans!("step-tidb-bypassed"),
                Verdict::Blocked => spans!("step-tidb-blocked"),
            });
            sentence
        }
        Happening::BackedOff { region, millis } => {
            spans!("step-tidb-backed-off", who = who, region = region, millis = millis)
        }
        Happening::StoreLost { store, has_quorum: false, .. } => {
            spans!("step-tidb-no-quorum", store = store)
        }
        Happening::StoreLost { store, leaders, .. } => {
            spans!("step-tidb-store-lost", store = store, leaders = leaders)
        }
        Happening::StoreRestarted { store } => spans!("step-tidb-store-back", store = store),
        Happening::DriverCrashed => spans!("step-tidb-crashed"),
        Happening::DriverStalled { millis } => spans!("step-tidb-stalled", seconds = millis / 1000),
    }
}

/// Its milliseconds, and its counter.
pub fn timestamp(ts: Timestamp) -> String {
    format!("{}:{}", ts >> LOGICAL_BITS, ts % (1 << LOGICAL_BITS))
}

pub fn fault_name(fault: TikvFault) -> String {
    match fault {
        TikvFault::CrashDriver => text!("tidb-crash-driver"),
        TikvFault::StallDriver => text!("tidb-stall-driver"),
        TikvFault::KillStore(store) => text!("tidb-kill-store", store = store),
        TikvFault::RestartStore(store) => text!("tidb-restart-store", store = store),
        TikvFault::Read => text!("tidb-other-reads"),
        TikvFault::Write => text!("tidb-other-writes"),
    }
}

pub fn phase_name(phase: WritePhase) -> String {
    text!("tidb-phase-name", phase = format!("{phase:?}"))
}

pub fn path_name(path: &AccessPath) -> String {
    match path {
        AccessPath::Table => text!("tidb-path-table"),
        AccessPath::CoveringIndex(index) => text!("tidb-path-covering", index = index),
        AccessPath::IndexThenRows(index) => text!("tidb-path-lookup", index = index),
        AccessPath::TiFlash => text!("tidb-path-tiflash"),
    }
}

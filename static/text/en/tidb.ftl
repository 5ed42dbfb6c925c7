## The views

tidb-tables = Tables
tidb-keys = Keys
tidb-regions = Regions
tidb-monitor = Job monitor
tidb-no-tables = The database has no tables yet.
tidb-faults = Faults after this step
tidb-crash-driver = Crash driver
tidb-stall-driver = Stall 30 s
tidb-other-reads = Add a reader
tidb-other-writes = Add a writer
tidb-kill-store = Kill store { $store }
tidb-restart-store = Restart store { $store }
tidb-commits = { $count ->
    [one] 1 ordinary commit
   *[other] { $count } ordinary commits
    }
tidb-committed = Committed at { $ts }
tidb-not-committed = Not yet committed
tidb-never-committed = Never committed
tidb-rolled-back = Rolled back
tidb-nothing-written = Nothing to write
tidb-locks = { $count ->
    [one] 1 lock
   *[other] { $count } locks
    }
tidb-commit-point = commit point
tidb-commit-point-go = Commit point:
tidb-just-before = before
tidb-just-after = after

## Tables and keys

tidb-tables-about = What a reader that began now would see.
tidb-table-lock = table lock
tidb-lock = Lock
tidb-lock-committed = committed
tidb-lock-hides = unseen: { $value }
tidb-lock-deletes = unseen: delete
tidb-no-row = no row
tidb-some-keys = Only the first { $count } rows that were written are shown.
tidb-key = Key
tidb-lock-cf = lock: start_ts and value
tidb-write-cf = write: commit_ts and value
tidb-reader-sees = A reader sees
tidb-keys-about = A timestamp is milliseconds and a counter. Open a key for its bytes. Shown are the first { $count } keys of each table and index, with their latest versions.
tidb-region-on = Region { $region } on store { $store }: { $table }
tidb-region-down = Region { $region }, without a leader: { $table }
tidb-of-index = An entry of the index { $index }
tidb-began = The transaction began at { $ts }
tidb-secondary = its primary is { $primary }
tidb-primary = the primary; lives { $seconds } s more
tidb-primary-expired = the primary; expired
tidb-put-long = Put, value in default: { $value }

## Regions

tidb-store = TiKV store { $store }
tidb-store-dead = Store { $store } is dead
tidb-store-load = { $keys } of { $total } keys written
tidb-region = Region { $region }
tidb-region-from = from
tidb-region-holds = { $table } · keys { $keys } · locks { $locks }
tidb-hot = hot
tidb-electing = electing
tidb-no-quorum = No region has a majority of its replicas, so none can be read or written.
tidb-tiflash-has = TiFlash has a column replica of { $tables }.
tidb-raft-is-modelled = Each region is shown at its leader, and has a replica on every store. Raft is modelled: an election takes 10 s, and a region needs two living stores.

## The job monitor

tidb-write = The write at line { $line }, to { $tables }
tidb-phase = Phase
tidb-phase-state = State
tidb-phase-progress = Spark's part
tidb-phase-keys = Keys
tidb-phase-millis = Modelled ms
tidb-phase-done = done
tidb-phase-running = running
tidb-phase-crashed = crashed
tidb-phase-failed = failed
tidb-phase-tasks = { $done }/{ $tasks } tasks in { $jobs ->
    [one] 1 job
   *[other] { $jobs } jobs
    }
tidb-phase-name = { $phase ->
    [Check] Check the data
    [LockTables] Lock the tables
    [Validate] Validate the rows
    [FindConflicts] Find conflicts
    [ChoosePrimary] Encode, choose the primary
    [PreSplit] Pre-split the regions
    [PrewritePrimary] Prewrite the primary
    [PrewriteSecondaries] Prewrite the secondaries
    [CommitPrimary] Commit the primary
   *[CommitSecondaries] Commit the secondaries
    }
tidb-reads = Reads
tidb-read = Table
tidb-read-at = { $table }, line { $line }
tidb-snapshot = snapshot { $ts }
tidb-path = Access path: cost
tidb-path-cost = { $path }: { $cost }
tidb-path-table = table scan
tidb-path-covering = index { $index } alone
tidb-path-lookup = index { $index }, then rows
tidb-path-tiflash = TiFlash scan
tidb-pushed = Done in the store
tidb-rows = Rows
tidb-scanned = { $count } scanned
tidb-sent = { $count } sent to Spark
tidb-totals = Ordinary transactions committed so far: { $commits }. Modelled time: { $millis } ms.

## The narration

tidb-client-driver = The driver
tidb-client-task = The task for partition { $partition }
tidb-client-session = A TiDB session
step-tidb-statement = TiDB runs **{ $sql }**{ $rows ->
    [0] { "." }
    [one] : 1 row.
   *[other] : { $rows } rows.
    }
step-tidb-committed = TiDB runs **{ $sql }**, and commits at { $ts }.
step-tidb-refused = **{ $sql }** fails and changes nothing: { $error }
step-tidb-planned = TiSpark will read **{ $table }** by the cheapest path, **{ $path }**. Every task sees the snapshot at { $ts }.
step-tidb-scanned = { $who } asks { $regions ->
    [one] 1 region
   *[other] { $regions } regions
    }. The store **scans { $scanned ->
    [one] 1 row
   *[other] { $scanned } rows
    } and sends { $sent }** to Spark.
step-tidb-write = Line { $line } starts **one transaction** that writes to { $tables }.
step-tidb-phase = **{ $name }.** { $phase ->
    [Check] The DataFrames are persisted, and tested for being empty.
    [LockTables] Old releases of TiSpark keep other writers out like this.
    [Validate] A job counts each table's rows, converts their types and checks NOT NULL.
    [FindConflicts] Shuffles keep one row of each key, and tasks look those keys up in TiKV.
    [ChoosePrimary] Rows and index entries become key-value pairs. The first pair is the primary.
    [PreSplit] A large write is sampled and spread over new regions. A small one goes to a single task.
    [PrewritePrimary] Two-phase commit begins, on the driver.
    [PrewriteSecondaries] The executors lock all the other keys, and each lock names the primary.
    [CommitPrimary] Every key is locked, and still nothing is visible. The next write decides.
   *[CommitSecondaries] The executors replace the remaining locks by versions.
    }
step-tidb-began = PD gives the transaction its **start_ts, { $ts }**. Its locks will carry that number.
step-tidb-split = The driver splits the key range at the sample's quantiles, and PD scatters **{ $regions ->
    [one] 1 new region
   *[other] { $regions } new regions
    }** over the stores.
step-tidb-primary-locked = The driver **locks the primary key**, in region { $region }. This one key will decide the fate of all the others.
step-tidb-prewritten = { $who } **prewrites { $keys ->
    [one] 1 key
   *[other] { $keys } keys
    }** in region { $region } on store { $store }. The new values wait inside locks, and no reader sees them.
step-tidb-heartbeat = The driver's **heartbeat** lets the primary's lock live another 20 s, so nobody takes the transaction for dead.
step-tidb-commit-point = **The commit point.** The driver commits the primary key at { $ts }. From now on readers see all the new rows, even those that are still locked.
step-tidb-secondaries = { $who } **commits { $keys ->
    [one] 1 key
   *[other] { $keys } keys
    }** in region { $region }. That only tidies up: the outcome is settled.
step-tidb-ended = **The write is over**, and the program goes on.
step-tidb-failed = **The write fails**: { $error }
step-tidb-met = { $who } meets { $locks ->
    [one] 1 lock
   *[other] { $locks } locks
    } in region { $region }, and asks the primary key.
step-tidb-forward = { " " }That is committed, so the locks are **rolled forward**.
step-tidb-back = { " " }That was not committed in time, so the locks are **rolled back**.
step-tidb-bypassed = { " " }Its lock has not expired, so the reader **takes the old values**.
step-tidb-blocked = { " " }Its lock has not expired, so the writer **must wait or give up**.
step-tidb-backed-off = { $who } finds region { $region } without a leader, and **retries for { $millis } ms**. Spark sees no failure.
step-tidb-store-lost = **Store { $store } dies.** No data is lost: the other two hold replicas, and elect new leaders for { $leaders ->
    [one] 1 region
   *[other] { $leaders } regions
    }.
step-tidb-no-quorum = **Store { $store } dies**, and no majority is left. Nothing can be read or written until a store comes back.
step-tidb-store-back = **Store { $store } is back**, and catches up as a follower.
step-tidb-crashed = **The driver crashes**, and its executors go with it. Nobody cleans up: what is committed stays, and so does every lock.
step-tidb-stalled = **{ $seconds } s pass** without a heartbeat. Whoever now meets an uncommitted lock may roll it back.

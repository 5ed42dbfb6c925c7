# Streams: their tabs, and a sentence for each of their steps.

view-batches = Batches
view-connections = Connections
view-places = Where it runs
operator-stream = streaming

## The batch timeline

batches-number = Batch { $number }
batches-processing = Processing time
batches-delay = Scheduling delay
batches-interval = batch interval
batches-queued = queued
batches-earlier = Earlier batches
batches-later = Later batches
batches-open-cell = Click an RDD for its graph.
batches-cell = { $operation }, batch { $batch }: { $rdd }, { $states }. { $content }
batches-not-computed = not computed
batches-computed = computed
batches-running = running
batches-cached = cached
batches-checkpointed = checkpointed
batches-lost = lost
batches-recomputed = recomputed
batches-forgotten = forgotten
batches-empty = empty
batches-failed = failed
batches-jobs = { $count ->
        [0] no job
        [one] { $count } job
       *[other] { $count } jobs
    }
batches-unused = no output needs it
batches-plan = { $class }. Remembers its RDDs for { $remember }.
batches-plan-checkpoints = { $class }. Remembers its RDDs for { $remember }, and checkpoints one every { $every }.

feed-source = Stream to send to
feed-line = Line to send
feed-socket = Type a line for the socket
feed-file = Type a line for a new file
feed-batch = in batch
feed-send = Send
feed-clear = Clear lines
feed-paused = Paused after { $count ->
        [one] { $count } batch
       *[other] { $count } batches
    }
feed-more = Run { $count } more

## Connections

pattern-driver = Made on the driver
pattern-record = One per record
pattern-partition = One per partition
pattern-pool = Pool on each executor
pattern-unclear = One per task, for one record
connections-pattern = Pattern
connections-opened = Connections opened
connections-time = Time per batch (modelled)
connections-writes = Writes
connections-line = line { $line }
connections-fails = Fails: { $why }
connections-by-process = In each process
connections-legend = + opened, − closed, ↻ reused, ✕ lost
connections-open-now = Open now
connections-driver = Driver
connections-executor = Executor { $id }
connections-dead-executor = Executor { $id } (dead)

writes-store = The store holds { $rows ->
        [one] { $rows } row
       *[other] { $rows } rows
    } after { $writes ->
        [one] { $writes } write
       *[other] { $writes } writes
    }.
writes-repeated = { $count ->
        [one] { $count } partition was
       *[other] { $count } partitions were
    } written more than once:
writes-attempt = Stage { $stage }, partition { $partition }, attempt { $attempt }
writes-succeeded = succeeded
writes-failed = did not finish
writes-rows = { $added } added, { $replaced } replaced

finding-no-action = An output with no action
finding-no-action-what = { $operation } calls no action in { $batches ->
        [one] its one batch
       *[other] any of its { $batches } batches
    }. Transformations are lazy, so nothing is computed and the input is thrown away.
finding-no-action-fix = Call foreach, foreachPartition, collect or another action on the RDD.
finding-per-record = A connection for each record
finding-per-record-what = This output opens { $opened } connections, where { $tasks } would do: one for each task.
finding-per-record-fix = Open one in foreachPartition, or borrow it from a pool there.

## Where it runs

places-about = Where the functions given to streams and RDDs ran. A function that they only call by name may have no label.
places-main = driver, once
places-batch = driver, each batch
places-executors = executors

## Steps

step-stream-source = Line { $line }: **{ $operation }** declares an input stream. It will give one RDD for each batch, but none exists yet.
step-stream-stateless = Line { $line }: **{ $operation }** declares a { $class }: a rule for making each batch's RDD from its parent's. Nothing runs yet.
step-stream-window = Line { $line }: **{ $operation }** declares a **window** over the last { $length }, with a new RDD every { $slide }.
step-stream-state = Line { $line }: **{ $operation }** declares **state**: each batch's RDD will also depend on the one before it.
step-stream-output = Line { $line }: **{ $operation }** is an **output operation**. Only streams that lead to one are ever computed.
step-stream-started = Line { $line } **starts the timer**, which fires every { $interval }. No more streams can be declared.
step-stream-paused = Line { $line } would wait for ever in Spark. Here it **returns after { $count ->
        [one] { $count } batch
       *[other] { $count } batches
    }**; the Batches tab offers more.
step-stream-stopped = Line { $line } **stops** the streams{ $count ->
        [0] , and no batch is left waiting.
        [one] , and { $count } queued batch is never processed.
       *[other] , and { $count } queued batches are never processed.
    }
step-batch-idle = The timer fires for **batch { $batch }**, but no output has an RDD at this time, so there is no job.
step-batch-submitted = **Batch { $batch }** is stamped out: { $rdds ->
        [one] { $rdds } stream has
       *[other] { $rdds } streams have
    } a new RDD. { $ahead ->
        [0] Its outputs run next.
        [one] It **queues** behind { $ahead } batch.
       *[other] It **queues** behind { $ahead } batches.
    }
step-batch-done = **Batch { $batch }** is done after { $took }.{ $forgotten ->
        [0] { "" }
        [one] { " " }The streams **forget { $forgotten } old RDD** that no later batch can need.
       *[other] { " " }The streams **forget { $forgotten } old RDDs** that no later batch can need.
    }
step-batch-late = **Batch { $batch }** waited { $waited } and took { $took }, longer than the interval of { $interval }. So **the backlog grows**.
step-output-started = Line { $line }: **the driver** runs **{ $operation }** for batch { $batch }, with RDD { $rdd }. Only an action in it reaches the executors.
step-output-ended = The output at line { $line } is through with this batch{ $jobs ->
        [0] . It ran **no job**, so it computed nothing.
        [one] , after { $jobs } job.
       *[other] , after { $jobs } jobs.
    }
step-output-failed = The output at line { $line } **fails**, and Spark does not try it again: { $why }
step-on-driver = the driver
step-on-executor = executor { $id }
step-connections = Line { $line }, on **{ $place }**: { $opened ->
        [one] **{ $opened } connection** opened
       *[other] **{ $opened } connections** opened
    }, { $closed } closed, and { $writes ->
        [one] { $writes } write
       *[other] { $writes } writes
    } to the store. Spark cannot undo a write.
step-connection-reused = Line { $line }, on **{ $place }**: the pool **lends an open connection**, so { $writes ->
        [one] { $writes } write costs
       *[other] { $writes } writes cost
    } no new one.
step-connections-expired = The pool on { $place } **closes { $count ->
        [one] { $count } connection
       *[other] { $count } connections
    }** that nobody has borrowed for a while.

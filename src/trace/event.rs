//! The events of a run. Each is one step of the page, and a fault can follow any of them.

use serde::{Deserialize, Serialize};

use super::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub time: Millis,
    pub event: Event,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// Step 0 of every run. Executors `0..cluster.executors` are alive.
    ApplicationStarted {
        cluster: ClusterConfig,
        #[serde(default)]
        sources: SourceFiles,
    },

    // What the driver program does.
    RddCreated(RddInfo),
    RddNamed {
        rdd: RddId,
        name: String,
        line: u32,
    },
    RddPersisted {
        rdd: RddId,
        level: StorageLevel,
        line: u32,
    },
    /// Every block of the RDD is dropped.
    RddUnpersisted {
        rdd: RddId,
        line: u32,
    },
    CheckpointRequested {
        rdd: RddId,
        reliable: bool,
        line: u32,
    },
    /// From now on the only dependency of `rdd` is one-to-one, on `checkpoint`.
    LineageTruncated {
        rdd: RddId,
        checkpoint: RddId,
        reliable: bool,
    },
    BroadcastCreated {
        broadcast: BroadcastId,
        bytes: u64,
        line: u32,
    },
    /// A line typed at the console. What it causes follows, up to another `ApplicationEnded`.
    ConsoleInput {
        text: String,
        line: u32,
    },
    /// Standard output of the driver. Prints with no other event between them may share a step.
    Printed {
        text: String,
        line: u32,
    },
    /// What spark-shell echoes after a statement, such as `val res0: Long = 3`.
    Evaluated {
        text: String,
        line: u32,
    },
    /// Advice about a line that ran as Spark runs it, but probably not as the learner meant.
    Hint {
        hint: Hint,
        line: u32,
    },
    /// A shuffle's parent has no partitioner only because it is a `map`, which may change keys.
    PartitionerDropped {
        rdd: RddId,
        line: u32,
    },
    /// A Python `import` has added a file to the program. It is the next of the `SourceFiles`.
    SourceFileRead {
        path: String,
        line: u32,
    },
    FilesSaved {
        directory: String,
        files: Vec<SavedFile>,
        line: u32,
        /// The RDDs that no job has used and that find these files too, with their new numbers of partitions.
        #[serde(default)]
        listed_again: Vec<(RddId, u32)>,
    },

    // What the schedulers do.
    JobStarted(JobInfo),
    /// The job does not need this stage now. A later loss can still make it run.
    StageSkipped {
        job: JobId,
        stage: StageId,
        reason: SkipReason,
    },
    /// `partitions` are the missing ones: the attempt has one task for each.
    StageSubmitted {
        stage: StageId,
        attempt: u32,
        partitions: Vec<PartitionIndex>,
        /// None in a real cluster's log, and if the stage's code could not be serialized.
        #[serde(default)]
        binary: Option<Box<TaskBinary>>,
    },
    TaskStarted(TaskInfo),
    /// A task that reads a shuffle or another executor's block has all its input.
    /// Until this step, losing a source fails its fetch.
    TaskFetched {
        task: TaskId,
        sources: Vec<FetchSource>,
    },
    TaskEnded {
        task: TaskId,
        outcome: TaskOutcome,
    },
    /// A finished task of a running map stage must run again: its output died with its executor.
    TaskResubmitted {
        task: TaskId,
    },
    /// A pending task stays queued, though cores are free, in the hope of a core near its data.
    LocalityWait {
        stage: StageId,
        until: Millis,
    },
    /// The task is so slow that a copy of it is queued.
    TaskSpeculatable {
        task: TaskId,
        running_for: Millis,
        median: Millis,
    },
    StageCompleted {
        stage: StageId,
        attempt: u32,
        failure: Option<String>,
    },
    /// `stage` is indeterminate and must run again, so all that was made from its output is void.
    StagesRolledBack {
        stage: StageId,
        /// The map stages that start afresh.
        stages: Vec<StageId>,
        map_outputs: Vec<MapOutputId>,
    },
    JobEnded {
        job: JobId,
        failure: Option<String>,
    },
    /// The job has tasks to run and no executor is alive.
    JobWaiting {
        job: JobId,
    },

    Streaming(StreamEvent),
    Tikv(Box<TikvEvent>),
    Query(QueryEvent),

    // What happens to the cluster.
    ExecutorLost(ExecutorLoss),
    /// It has stopped answering. The driver does not know, so its tables stay as they are.
    ExecutorSilent {
        executor: ExecutorId,
    },
    /// A fetch from a silent executor has failed, so the driver gives up all that it holds.
    /// The TaskScheduler is not told, and goes on giving it tasks.
    DataForgotten {
        executor: ExecutorId,
        blocks: Vec<BlockId>,
        map_outputs: Vec<MapOutputId>,
    },
    /// A replacement has a new id and starts empty, as in Spark.
    ExecutorAdded {
        executor: ExecutorId,
        node: NodeId,
        replaces: ExecutorId,
    },
    /// Tasks launched there from now on take `factor` times as long.
    ExecutorSlowed {
        executor: ExecutorId,
        factor: u32,
    },
    /// Every copy of one cached block is gone.
    BlockLost {
        block: BlockId,
        executors: Vec<ExecutorId>,
    },
    /// A running task is made to throw. Its `TaskEnded` follows.
    TaskSabotaged {
        task: TaskId,
    },
    /// The ContextCleaner removes what the program can no longer refer to.
    Cleaned {
        rdds: Vec<RddId>,
        shuffles: Vec<ShuffleId>,
        broadcasts: Vec<BroadcastId>,
    },

    /// The script, or a console line, is over. Faults and further console lines can follow.
    ApplicationEnded {
        error: Option<Diagnostic>,
    },

    /// What occurs only in a trace made from a real cluster's event log.
    Logged(LogEvent),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JobInfo {
    pub id: JobId,
    pub call_site: CallSite,
    pub rdd: RddId,
    /// The partitions of `rdd` that the action asks for.
    pub partitions: Vec<PartitionIndex>,
    /// Parents before children; the last is the result stage, unless the job only writes a shuffle
    /// for an adaptive query. Empty for a job over no partitions.
    pub stages: Vec<StageInfo>,
}

impl JobInfo {
    /// The shuffle that it is run for, if it is one of an adaptive query's stages.
    pub fn writes(&self) -> Option<ShuffleLink> {
        self.stages.last()?.shuffle
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StageInfo {
    pub id: StageId,
    /// The RDDs that its tasks pipeline, parents before children; the last is the stage's own.
    pub rdds: Vec<RddId>,
    pub parents: Vec<StageId>,
    /// What a ShuffleMapStage writes. A ResultStage has none.
    pub shuffle: Option<ShuffleLink>,
}

/// Says which dependency a shuffle id stands for. Spark assigns the id only when it is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ShuffleLink {
    pub id: ShuffleId,
    pub child: RddId,
    /// The index into the child's dependencies.
    pub dependency: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum SkipReason {
    /// An earlier job left all of its map output.
    OutputAvailable,
    /// What would read its output is cached, or is itself skipped.
    NotNeeded,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ExecutorLoss {
    pub executor: ExecutorId,
    /// Its machine went too, so no shuffle service is left to serve its files.
    /// A node that holds several executors gives one event for each. One that holds only a shuffle
    /// service gives one for its last executor, which is dead already.
    pub node_lost: bool,
    /// Each of these ends as `TaskOutcome::ExecutorLost` in a step of its own.
    pub running_tasks: Vec<TaskId>,
    /// The copies that it held. A replica may survive elsewhere.
    pub blocks: Vec<BlockId>,
    pub lost_map_outputs: Vec<MapOutputId>,
    /// Map output that the node's external shuffle service goes on serving.
    pub kept_map_outputs: Vec<MapOutputId>,
    #[serde(default)]
    pub cause: LossCause,
    /// Those of the running tasks for which the loss counts as a failure.
    #[serde(default)]
    pub blamed_tasks: Vec<TaskId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum LossCause {
    /// The cluster manager took it away, which is no task's fault.
    #[default]
    Removed,
    Crashed,
    /// It has sent no heartbeat for this long.
    TimedOut(Millis),
}

impl LossCause {
    /// As Spark's logs and errors word it.
    pub fn reason(self) -> String {
        match self {
            LossCause::Removed => "Executor killed by driver.".into(),
            LossCause::Crashed => "Command exited with code 1".into(),
            LossCause::TimedOut(millis) => {
                format!("Executor heartbeat timed out after {millis} ms")
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedFile {
    pub name: String,
    pub bytes: u64,
}

//! The command's flags, and with them its `--help`.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, value_parser};

use super::sandbox::Terms;
use crate::lesson::{RUN_SECONDS, USUAL_BUDGET};
use crate::trace::{
    BlockId, ClusterConfig, Fault, PY_FILES, PlannedFault, STORES, TikvFault, parse_setting,
};

/// Runs Spark programs on a small RDD engine that behaves as Spark does, failures included.
#[derive(Parser)]
#[command(version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a program and print what its driver prints
    Run(Run),
    /// Summarise a Spark event log, with what is worth a look in it
    Inspect(Inspect),
    /// Write a folder that runs a program on real Spark, with its data and an event log
    Export(Export),
    /// Run a lesson file, and name each mistake in it at its line
    Check(Check),
    /// Write a lesson without its solutions and without the teacher's goals and data
    StudentCopy(StudentCopy),
    /// Mark submissions against a lesson's goals
    Grade(Grade),
    /// The process in which the other commands make runs that they may have to end
    #[command(hide = true)]
    Sandbox {
        #[arg(long)]
        memory: u32,
        #[arg(long)]
        reads_disk: bool,
    },
}

#[derive(Args)]
#[command(after_help = "\
It checks sections and fields, figures and moments, that the solution meets every goal, and that the
starting code does not.
Exit status: 0 for a lesson without a mistake, 1 for one with, 2 for a wrong call.")]
pub struct Check {
    /// A lesson file
    pub lesson: PathBuf,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct StudentCopy {
    /// The teacher's copy
    pub lesson: PathBuf,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

#[derive(Args)]
#[command(after_help = "\
A submission runs on the lesson's files and cluster, and cannot read or write the disk.
Exit status: 0 if the marks were written, whatever they are, 1 for a lesson with a mistake or with no
goal, 2 for a wrong call.

Examples:
  rddscope grade week3.txt handed-in/ --csv marks.csv --site https://example.edu/rddscope/
  rddscope grade week3.txt /autograder/submission --gradescope /autograder/results/results.json")]
pub struct Grade {
    /// The teacher's copy of the lesson
    pub lesson: PathBuf,
    /// Downloaded submissions (.json), scripts (.scala, .py), notebooks (.ipynb), or folders of them
    #[arg(required = true, value_name = "FILE_OR_FOLDER")]
    pub submissions: Vec<PathBuf>,
    /// Write a row for each submission to this file [default: standard output]
    #[arg(long, value_name = "OUT")]
    pub csv: Option<PathBuf>,
    /// Write Gradescope's results.json, for one submission, to this file
    #[arg(long, value_name = "OUT")]
    pub gradescope: Option<PathBuf>,
    /// The address of the page, for the links that replay failures
    #[arg(long, value_name = "ADDRESS", default_value = "http://127.0.0.1:8080/")]
    pub site: String,
    /// How many submissions run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZero<usize>>,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Limits {
    /// How long one run of a program may take
    #[arg(long, value_name = "SECONDS", default_value_t = RUN_SECONDS)]
    #[arg(value_parser = value_parser!(u32).range(1..=86_400))]
    time_limit: u32,
    /// How much memory it may take, for its driver and its executors together
    #[arg(long, value_name = "MIB", default_value_t = 1024)]
    #[arg(value_parser = value_parser!(u32).range(64..))]
    memory_limit: u32,
}

impl Limits {
    pub fn terms(&self) -> Terms {
        let time = Duration::from_secs(self.time_limit.into());
        Terms { time, memory_mib: self.memory_limit, reads_disk: false }
    }
}

#[derive(Args)]
#[command(after_help = "\
The program is run once, without writing anything, and the files that it reads are copied too.

Example:
  rddscope export count.scala && sh count-spark/run.sh --master spark://host:7077")]
pub struct Export {
    /// A program, as for run (.scala, .py or .ipynb)
    pub file: PathBuf,
    /// The folder to write, which must be new or empty [default: NAME-spark]
    #[arg(long, short, value_name = "FOLDER")]
    pub out: Option<PathBuf>,
    /// Copy this file or folder too; may be repeated
    #[arg(long, value_name = "PATH")]
    pub data: Vec<String>,
    /// Do not run the program: copy the files whose paths its source spells out
    #[arg(long)]
    pub no_run: bool,
    #[command(flatten)]
    pub submission: Submission,
}

#[derive(Args)]
#[command(after_help = "\
The last line counts the jobs started, the stage attempts submitted and the task attempts ended.
Exit status: 0 for a log that opens, if only in part, 1 for one that does not, 2 for a wrong call.")]
pub struct Inspect {
    /// A log (plain, zstd, lz4, snappy, lzf or gzip), an eventlog_v2_* folder, the History Server's
    /// zip, or a file written by --trace
    pub log: PathBuf,
    /// Print the summary as one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
#[command(after_help = "\
A STEP counts from 0, as in the page and in --trace. A fault strikes right after its step.
Exit status: 0 for success, 1 for a failed program, 2 for a wrong call.

Examples:
  rddscope run count.scala
  rddscope run count.py --conf spark.default.parallelism=8 -- input.txt 10
  rddscope run count.scala --executors 3 --kill 1@12 --event-log events.json
  rddscope run count.scala --speculation --fault slow=2x10@0
  rddscope run count.scala --explore")]
pub struct Run {
    /// A spark-shell script, or an object with a main method (.scala); a PySpark script (.py); or a
    /// notebook, from Jupyter (.ipynb) or Databricks
    pub file: PathBuf,
    /// Echo each statement's value on standard error, as spark-shell would show it
    #[arg(long)]
    pub echo: bool,
    /// Write Spark's event log (uncompressed JSON lines) to this file
    #[arg(long, value_name = "OUT")]
    pub event_log: Option<PathBuf>,
    /// Write every step of the run to this file
    #[arg(long, value_name = "OUT")]
    pub trace: Option<PathBuf>,
    /// How many batches a stream's awaitTermination() waits for [default: 10]. A socket gets its
    /// lines from standard input, where an empty line ends a batch
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub batches: Option<u32>,
    #[command(flatten)]
    pub submission: Submission,

    /// How many executors
    #[arg(long, value_name = "N", default_value_t = 4, help_heading = "Cluster")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(ClusterConfig::MAX_EXECUTORS)))]
    executors: u32,
    /// Cores of each executor
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Cluster")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(ClusterConfig::MAX_CORES)))]
    cores: u32,
    /// Executors that share a machine
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Cluster")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    executors_per_node: u32,
    /// Each executor's memory for cached blocks [default: no limit]
    #[arg(long, value_name = "BYTES", help_heading = "Cluster")]
    storage_memory: Option<u64>,
    /// Keep map output in an external shuffle service, which outlives executors
    #[arg(long, help_heading = "Cluster")]
    shuffle_service: bool,
    /// Launch copies of slow tasks
    #[arg(long, help_heading = "Cluster")]
    speculation: bool,
    /// Failures of one task that abort its job [default: 1, as in Spark's local mode; 4, as on a
    /// cluster, with --chaos, --explore or a fail-task, crash or silence fault]
    #[arg(long, value_name = "N", help_heading = "Cluster")]
    #[arg(value_parser = value_parser!(u32).range(1..=100))]
    max_failures: Option<u32>,
    /// How long a task waits for a core near its data
    #[arg(long, value_name = "MS", default_value_t = 3000, help_heading = "Cluster")]
    locality_wait: u32,
    /// Let shuffle blocks arrive in an order drawn from this seed, as on a real network. A retry
    /// after repartition then rolls stages back, or aborts [default: the order of the map tasks]
    #[arg(long, value_name = "SEED", help_heading = "Cluster")]
    shuffle_order: Option<u32>,

    /// Kill an executor; may be repeated
    #[arg(long, value_name = "EXECUTOR@STEP", help_heading = "Faults", value_parser = kill)]
    kill: Vec<PlannedFault>,
    /// Inject a fault; may be repeated. FAULT is kill=EXECUTOR, crash=EXECUTOR, silence=EXECUTOR,
    /// replace=EXECUTOR, kill-node=NODE, lose-block=rdd_ID_PARTITION, fail-task=EXECUTOR,
    /// late-result=EXECUTOR, slow=EXECUTORxFACTOR or gc; with TiDB also crash-driver, stall-driver,
    /// kill-store=STORE, restart-store=STORE, other-reader or other-writer
    #[arg(long, value_name = "FAULT@STEP", help_heading = "Faults", value_parser = planned_fault)]
    fault: Vec<PlannedFault>,
    /// Inject faults that the job can survive, drawn from this seed
    #[arg(long, value_name = "SEED", help_heading = "Faults")]
    pub chaos: Option<u64>,
    /// Run it again under each single fault that matters, and report on standard error the worst
    /// recovery and the faults that change the answer. No run changes a file
    #[arg(long, conflicts_with = "chaos", help_heading = "Faults")]
    pub explore: bool,
    /// The most faults that --explore tries
    #[arg(long, value_name = "RUNS", requires = "explore", help_heading = "Faults")]
    #[arg(default_value_t = NonZero::new(USUAL_BUDGET).expect("it is not 0"))]
    pub budget: NonZero<usize>,
}

/// What `spark-submit` takes besides the program.
#[derive(Args)]
pub struct Submission {
    /// One of Spark's settings, as for spark-submit; may be repeated. It wins over a cluster flag,
    /// and the program's own wins over it
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting)]
    conf: Vec<(String, String)>,
    /// Python modules, folders or zips that the program imports, with commas between them
    #[arg(long, value_name = "PATHS")]
    py_files: Vec<String>,
    /// The program's own arguments, for sys.argv or main(args)
    #[arg(last = true, value_name = "ARGS")]
    pub arguments: Vec<String>,
}

impl Submission {
    pub fn conf(&self) -> Vec<(String, String)> {
        let py_files = (!self.py_files.is_empty()).then(|| self.py_files.join(","));
        self.conf.iter().cloned().chain(py_files.map(|it| (PY_FILES.to_owned(), it))).collect()
    }
}

impl Run {
    pub fn cluster(&self) -> ClusterConfig {
        let fails_tasks = self.fault.iter().any(|it| {
            matches!(
                it.fault,
                Fault::FailTask(_) | Fault::CrashExecutor(_) | Fault::SilenceExecutor(_)
            )
        });
        let on_a_cluster = ClusterConfig::default().max_task_failures;
        let is_on_a_cluster = fails_tasks || self.explore || self.chaos.is_some();
        let default_failures = if is_on_a_cluster { on_a_cluster } else { 1 };
        ClusterConfig {
            executors: self.executors,
            cores: self.cores,
            executors_per_node: self.executors_per_node,
            storage_memory: self.storage_memory,
            shuffle_service: self.shuffle_service,
            speculation: self.speculation,
            max_task_failures: self.max_failures.unwrap_or(default_failures),
            locality_wait: self.locality_wait.into(),
            shuffle_order: self.shuffle_order,
            ..ClusterConfig::default()
        }
    }

    pub fn faults(&self) -> Result<Vec<PlannedFault>, String> {
        let faults = [&self.kill[..], &self.fault].concat();
        let replacements = faults.iter().filter(|it| matches!(it.fault, Fault::ReplaceExecutor(_)));
        let executors = self.executors + replacements.count() as u32;
        for planned in &faults {
            if let Fault::KillExecutor(executor)
            | Fault::ReplaceExecutor(executor)
            | Fault::CrashExecutor(executor)
            | Fault::SilenceExecutor(executor)
            | Fault::FailTask(executor)
            | Fault::KillAfterResult(executor)
            | Fault::SlowExecutor { executor, .. } = planned.fault
                && executor >= executors
            {
                return Err(format!(
                    "there is no executor {executor}: ids go from 0 to {}",
                    executors - 1
                ));
            }
        }
        Ok(faults)
    }
}

fn setting(text: &str) -> Result<(String, String), String> {
    parse_setting(text).ok_or("expected a name and a value, such as spark.speculation=true".into())
}

fn kill(text: &str) -> Result<PlannedFault, String> {
    planned_fault(&format!("kill={text}")).map_err(|_| "expected two numbers, such as 1@12".into())
}

fn planned_fault(text: &str) -> Result<PlannedFault, String> {
    let parse = || {
        let (fault, step) = text.split_once('@')?;
        Some(PlannedFault { step: step.parse().ok()?, fault: self::fault(fault)? })
    };
    parse().ok_or("expected a fault and a step, such as kill-node=1@12; see --help".into())
}

fn fault(text: &str) -> Option<Fault> {
    let (kind, target) = text.split_once('=').unwrap_or((text, ""));
    let two_numbers = |text: &str, separator: char| {
        let (first, second) = text.split_once(separator)?;
        first.parse().ok().zip(second.parse().ok())
    };
    let store = || target.parse().ok().filter(|store| (1..=STORES).contains(store));
    match kind {
        "kill" => target.parse().ok().map(Fault::KillExecutor),
        "crash" => target.parse().ok().map(Fault::CrashExecutor),
        "silence" => target.parse().ok().map(Fault::SilenceExecutor),
        "replace" => target.parse().ok().map(Fault::ReplaceExecutor),
        "kill-node" => target.parse().ok().map(Fault::KillNode),
        "fail-task" => target.parse().ok().map(Fault::FailTask),
        "late-result" => target.parse().ok().map(Fault::KillAfterResult),
        "lose-block" => two_numbers(target.strip_prefix("rdd_")?, '_')
            .map(|(rdd, partition)| Fault::LoseBlock(BlockId { rdd, partition })),
        "slow" => two_numbers(target, 'x')
            .map(|(executor, factor)| Fault::SlowExecutor { executor, factor }),
        "crash-driver" => Some(Fault::Tikv(TikvFault::CrashDriver)),
        "stall-driver" => Some(Fault::Tikv(TikvFault::StallDriver)),
        "kill-store" => store().map(TikvFault::KillStore).map(Fault::Tikv),
        "restart-store" => store().map(TikvFault::RestartStore).map(Fault::Tikv),
        "other-reader" => Some(Fault::Tikv(TikvFault::Read)),
        "other-writer" => Some(Fault::Tikv(TikvFault::Write)),
        "gc" => Some(Fault::CollectGarbage),
        _ => None,
    }
}

/// The flag that plans it.
pub fn fault_flag(PlannedFault { step, fault }: &PlannedFault) -> String {
    let fault = match fault {
        Fault::KillExecutor(executor) => format!("kill={executor}"),
        Fault::CrashExecutor(executor) => format!("crash={executor}"),
        Fault::SilenceExecutor(executor) => format!("silence={executor}"),
        Fault::ReplaceExecutor(executor) => format!("replace={executor}"),
        Fault::KillNode(node) => format!("kill-node={node}"),
        Fault::FailTask(executor) => format!("fail-task={executor}"),
        Fault::KillAfterResult(executor) => format!("late-result={executor}"),
        Fault::LoseBlock(block) => format!("lose-block={block}"),
        Fault::SlowExecutor { executor, factor } => format!("slow={executor}x{factor}"),
        Fault::Tikv(TikvFault::CrashDriver) => "crash-driver".into(),
        Fault::Tikv(TikvFault::StallDriver) => "stall-driver".into(),
        Fault::Tikv(TikvFault::KillStore(store)) => format!("kill-store={store}"),
        Fault::Tikv(TikvFault::RestartStore(store)) => format!("restart-store={store}"),
        Fault::Tikv(TikvFault::Read) => "other-reader".into(),
        Fault::Tikv(TikvFault::Write) => "other-writer".into(),
        Fault::CollectGarbage => "gc".into(),
    };
    format!("--fault {fault}@{step}")
}

//! A trace as a Spark event log.

mod stage;
mod task;

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use crate::trace::*;

const SPARK_VERSION: &str = "4.3.0";
/// Modelled time 0, as milliseconds since 1970: the start of 2025.
pub const EPOCH: Millis = 1_735_689_600_000;

/// `name` is the program's file.
pub fn export(name: &str, steps: &[Step]) -> String {
    let (mut log, mut text) = (EventLog::new(name), String::new());
    let mut append = |events: Vec<(&str, Json)>| {
        // The event's name goes first, as in Spark's logs, so that tools can skim the lines.
        for (event, fields) in events {
            text += &format!("{{\"Event\":\"SparkListener{event}\",{}\n", &fields.to_string()[1..]);
        }
    };
    steps.iter().for_each(|step| append(log.follow(step)));
    append(vec![(
        "ApplicationEnd",
        json!({"Timestamp": log.now, "ExitCode": u8::from(log.failed)}),
    )]);
    text
}

/// Turns steps into listener events, each a name and its fields.
#[derive(Default)]
pub struct EventLog {
    name: String,
    sources: SourceFiles,
    written: Vec<(&'static str, Json)>,
    now: Millis,
    failed: bool,
    cores: u32,
    nodes: Vec<NodeId>,
    removed: BTreeMap<ExecutorId, ExecutorLoss>,
    rdds: BTreeMap<RddId, (RddInfo, Option<StorageLevel>)>,
    stages: BTreeMap<StageId, stage::LoggedStage>,
    tasks: BTreeMap<TaskId, task::LoggedTask>,
}

impl EventLog {
    pub fn new(name: &str) -> EventLog {
        EventLog { name: name.to_owned(), ..EventLog::default() }
    }

    /// The events of the next step. It must have been given every step before it.
    pub fn follow(&mut self, step: &Step) -> Vec<(&'static str, Json)> {
        self.now = EPOCH + step.time;
        self.add(&step.event);
        std::mem::take(&mut self.written)
    }

    fn add(&mut self, event: &Event) {
        match event {
            Event::ApplicationStarted { cluster, sources } => {
                self.sources = sources.clone();
                self.start_application(cluster);
            }
            Event::FilesSaved { listed_again, .. } => {
                for (rdd, partitions) in listed_again {
                    self.rdds.entry(*rdd).and_modify(|it| it.0.partitions = *partitions);
                }
            }
            Event::SourceFileRead { path, .. } => self.sources.note(path),
            Event::ApplicationEnded { error } => self.failed |= error.is_some(),
            Event::RddCreated(rdd) => _ = self.rdds.insert(rdd.id, (rdd.clone(), None)),
            Event::RddNamed { rdd, name, .. } => self.rdd(*rdd).0.name = Some(name.clone()),
            Event::RddPersisted { rdd, level, .. } => self.rdd(*rdd).1 = Some(*level),
            Event::RddUnpersisted { rdd, .. } => {
                self.rdd(*rdd).1 = None;
                self.write("UnpersistRDD", json!({"RDD ID": rdd}));
            }
            Event::LineageTruncated { rdd, checkpoint, .. } => {
                let (class, kind) = ("OneToOneDependency".into(), DependencyKind::OneToOne);
                self.rdd(*rdd).0.dependencies =
                    vec![DependencyInfo { parent: *checkpoint, class, kind }];
            }
            Event::JobStarted(job) => self.start_job(job),
            Event::JobEnded { job, failure } => {
                let result = match failure {
                    Some(message) => json!({
                        "Result": "JobFailed", "Exception": {"Message": message, "Stack Trace": []},
                    }),
                    None => json!({"Result": "JobSucceeded"}),
                };
                let fields =
                    json!({"Job ID": job, "Completion Time": self.now, "Job Result": result});
                self.write("JobEnd", fields);
            }
            Event::StageSubmitted { stage, attempt, partitions, .. } => {
                self.submit_stage(*stage, *attempt, partitions.len());
            }
            Event::StageCompleted { stage, failure, .. } => self.complete_stage(*stage, failure),
            Event::TaskStarted(task) => self.start_task(task),
            Event::TaskFetched { task, sources } => self.note_fetch(*task, sources),
            Event::TaskEnded { task, outcome } => self.end_task(*task, Some(outcome)),
            Event::TaskResubmitted { task } => self.end_task(*task, None),
            Event::ExecutorAdded { node, .. } => self.add_executor(*node),
            Event::ExecutorLost(loss) => self.remove_executor(loss),
            _ => {}
        }
    }

    fn start_application(&mut self, cluster: &ClusterConfig) {
        self.cores = cluster.cores;
        self.write("LogStart", json!({"Spark Version": SPARK_VERSION}));
        let properties = json!({"spark.app.name": self.name, "spark.scheduler.mode": "FIFO"});
        let environment = json!({
            "JVM Information": {}, "Spark Properties": properties, "Hadoop Properties": {},
            "System Properties": {}, "Metrics Properties": {}, "Classpath Entries": {},
        });
        self.write("EnvironmentUpdate", environment);
        let application = json!({
            "App Name": self.name, "App ID": "app-rddscope", "Timestamp": self.now, "User": "student",
        });
        self.write("ApplicationStart", application);
        (0..cluster.executors).for_each(|it| self.add_executor(it / cluster.executors_per_node));
    }

    fn add_executor(&mut self, node: NodeId) {
        let executor = self.nodes.len() as ExecutorId;
        self.nodes.push(node);
        let info = json!({
            "Host": node_name(node), "Total Cores": self.cores, "Log Urls": {}, "Attributes": {},
            "Resources": {}, "Resource Profile Id": 0,
        });
        let (now, id) = (self.now, executor.to_string());
        self.write(
            "ExecutorAdded",
            json!({"Timestamp": now, "Executor ID": id, "Executor Info": info}),
        );
        let manager = self.block_manager(executor);
        let fields = json!({"Block Manager ID": manager, "Maximum Memory": 0, "Timestamp": now});
        self.write("BlockManagerAdded", fields);
    }

    fn remove_executor(&mut self, loss: &ExecutorLoss) {
        // Spark logs nothing when only a shuffle service dies.
        if self.removed.contains_key(&loss.executor) {
            return;
        }
        self.removed.insert(loss.executor, loss.clone());
        let reason = if loss.node_lost { "worker lost".into() } else { loss.cause.reason() };
        let (now, id) = (self.now, loss.executor.to_string());
        self.write(
            "ExecutorRemoved",
            json!({"Timestamp": now, "Executor ID": id, "Removed Reason": reason}),
        );
        let manager = self.block_manager(loss.executor);
        self.write("BlockManagerRemoved", json!({"Block Manager ID": manager, "Timestamp": now}));
    }

    fn block_manager(&self, executor: ExecutorId) -> Json {
        json!({"Executor ID": executor.to_string(), "Host": self.host(executor), "Port": 7000 + executor})
    }

    fn host(&self, executor: ExecutorId) -> String {
        node_name(self.nodes[executor as usize])
    }

    fn rdd(&mut self, rdd: RddId) -> &mut (RddInfo, Option<StorageLevel>) {
        self.rdds.get_mut(&rdd).expect("a trace creates an RDD before it names it")
    }

    fn write(&mut self, event: &'static str, fields: Json) {
        self.written.push((event, fields));
    }
}

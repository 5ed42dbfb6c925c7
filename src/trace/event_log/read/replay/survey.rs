//! A first pass over a log, for what its early events need to know about later ones.

use std::collections::BTreeSet;

use super::*;

#[derive(Default)]
pub struct Survey<'a> {
    pub info: LogInfo,
    /// The timestamp that is time 0.
    pub start: i64,
    pub has_end: bool,
    pub executors: BTreeMap<&'a str, ExecutorId>,
    /// Each RDD as the log first describes it, with the stage that holds it there.
    pub rdds: BTreeMap<RddId, (&'a LoggedRdd, &'a LoggedStage)>,
    /// For each RDD that is shuffled, the first to read it.
    pub readers: BTreeMap<RddId, RddId>,
    /// For each stage attempt, the partition of each task index. Spark logs it from 3.3 on.
    pub partitions: BTreeMap<(StageId, u32), BTreeMap<u32, PartitionIndex>>,
    /// The stages whose tasks are known to be ShuffleMapTasks.
    pub map_stages: BTreeSet<StageId>,
    /// Those that read a file or a cached block.
    pub tasks_with_input: BTreeSet<TaskId>,
}

impl<'a> Survey<'a> {
    pub fn of(events: &'a [ListenerEvent]) -> Result<Self, Cause> {
        use ListenerEvent::*;
        let mut survey = Self { start: i64::MAX, ..Self::default() };
        (survey.info.cluster.executors, survey.info.cluster.cores) = (0, 1);
        let mut alive = BTreeSet::new();
        for event in events {
            let info = &mut survey.info;
            match event {
                LogStart(start) => info.spark_version = message(&start.version),
                EnvironmentUpdate(environment) => configure(info, &environment.properties),
                ApplicationStart(application) => {
                    info.application = message(&application.name);
                    survey.saw_time(application.time);
                }
                ApplicationEnd(_) => survey.has_end = true,
                ExecutorAdded(added) => {
                    alive.insert(&added.id);
                    info.cluster.executors = info.cluster.executors.max(alive.len() as u32);
                    info.cluster.cores = info.cluster.cores.max(added.info.cores.min(1024));
                    survey.executors.insert(&added.id, 0);
                    survey.saw_time(added.time);
                }
                ExecutorRemoved(removed) => _ = alive.remove(&removed.id),
                JobStart(job) => {
                    info.jobs += 1;
                    survey.saw_time(job.time);
                    job.stages.iter().try_for_each(|stage| survey.saw_stage(stage))?;
                }
                StageSubmitted(submitted) => {
                    info.stage_attempts += 1;
                    Limit::Partitions.check(submitted.stage.tasks.into())?;
                }
                TaskStart(task) => survey.saw_task(task),
                TaskEnd(task) => {
                    info.task_ends += 1;
                    survey.saw_task(task);
                }
                BlockUpdated(_) => info.has_blocks = true,
                JobEnd(_) | StageCompleted(_) | UnpersistRdd(_) | SqlExecutionStart(_) => {}
            }
        }
        survey.number_executors();
        Ok(survey)
    }

    fn saw_time(&mut self, timestamp: i64) {
        if timestamp > 0 {
            self.start = self.start.min(timestamp);
        }
    }

    fn saw_stage(&mut self, stage: &'a LoggedStage) -> Result<(), Cause> {
        Limit::Partitions.check(stage.tasks.into())?;
        for rdd in &stage.rdds {
            Limit::Partitions.check(rdd.partitions.into())?;
            if rdd.id > consistency::HIGHEST_RDD_ID {
                return Err(Cause::BadEvent(format!("there can be no RDD {}", rdd.id)));
            }
            if self.rdds.contains_key(&rdd.id) {
                continue;
            }
            self.rdds.insert(rdd.id, (rdd, stage));
            self.info.call_sites.insert(rdd.id, message(&rdd.call_site));
            for &parent in rdd.parents.iter().filter(|it| lineage::is_shuffled(**it, rdd, stage)) {
                self.readers.entry(parent).or_insert(rdd.id);
            }
        }
        Ok(())
    }

    fn saw_task(&mut self, task: &'a TaskEvent) {
        self.executors.insert(&task.info.executor, 0);
        self.saw_time(task.info.launched);
        if let Some(Ok(partition)) = task.info.partition.map(u32::try_from) {
            let attempt = (task.stage, task.stage_attempt.max(0) as u32);
            self.partitions.entry(attempt).or_default().insert(task.info.index, partition);
        }
        self.map_stages.extend((task.kind == "ShuffleMapTask").then_some(task.stage));
        if let Some(metrics) = &task.metrics {
            self.tasks_with_input.extend((metrics.input.bytes > 0).then_some(task.info.id));
            self.info.has_blocks |= metrics.blocks.iter().any(|it| it.id.starts_with("rdd_"));
        }
    }

    /// An executor keeps its number. One with a name, as `driver` in local mode, gets a free one.
    fn number_executors(&mut self) {
        let number = |name: &str| name.parse().ok().filter(|id: &u32| id.to_string() == name);
        let taken: BTreeSet<_> = self.executors.keys().filter_map(|name| number(name)).collect();
        let mut free = (0..).filter(|id| !taken.contains(id));
        for (name, id) in &mut self.executors {
            *id = number(name).or_else(|| free.next()).unwrap_or_default();
        }
    }
}

fn configure(info: &mut LogInfo, properties: &Properties) {
    let is_set = |value: &str| value.trim().eq_ignore_ascii_case("true");
    let (master, cluster) = (&properties.master, &mut info.cluster);
    cluster.shuffle_service = is_set(&properties.shuffle_service);
    cluster.speculation = is_set(&properties.speculation);
    // Local mode tries a task once, unless the master says otherwise, as `local[4,3]` does.
    let failures = match master.strip_prefix("local").filter(|rest| !rest.starts_with('-')) {
        Some(threads) => threads.trim_end_matches(']').split_once(',').map_or("1", |it| it.1),
        None => &properties.max_failures,
    };
    cluster.max_task_failures = failures.trim().parse().unwrap_or(cluster.max_task_failures);
    info.master = message(master);
}

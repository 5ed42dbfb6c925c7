//! The state of each partition, as one stage sees it.
//!
//! State belongs to a stage and not to an RDD: Spark keeps nothing that is not cached or map
//! output, so a partition that one job finished is pending again in the next.

use super::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PartitionState {
    pub progress: Progress,
    pub cached: bool,
    /// It runs, or ran, again because of a loss.
    pub recomputed: bool,
    /// Who holds it, or else who computes or computed it.
    pub executor: Option<ExecutorId>,
    /// The task whose records belong in it.
    pub task: Option<TaskId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    #[default]
    Pending,
    Running,
    Done,
    /// Cached before the stage needed it, so the stage has nothing to compute.
    Stored,
    /// Its cached block, its map output or its running task is gone.
    Lost,
    /// A cached block or reused map output further on makes it unnecessary.
    Skipped,
}

impl PartitionState {
    /// The value of the page's `data-state` attribute.
    pub fn words(&self) -> String {
        let progress = match self.progress {
            Progress::Pending => Some("pending"),
            Progress::Running => Some("running"),
            Progress::Done => Some("done"),
            Progress::Stored => None,
            Progress::Lost => Some("lost"),
            Progress::Skipped => Some("skipped"),
        };
        let marks = [self.cached.then_some("cached"), self.recomputed.then_some("recomputed")];
        progress.into_iter().chain(marks.into_iter().flatten()).collect::<Vec<_>>().join(" ")
    }
}

pub struct StageStates<'a> {
    snapshot: &'a Snapshot,
    stage: Option<&'a Stage>,
    skipped: BTreeSet<BlockId>,
}

impl Snapshot {
    /// Without a stage, or before its job starts, only what is stored or lost is not pending.
    pub fn states(&self, stage: Option<StageId>) -> StageStates<'_> {
        let stage = stage.and_then(|stage| self.stages.get(&stage)).map(Rc::as_ref);
        let skipped = stage.map(|stage| self.unnecessary(stage)).unwrap_or_default();
        StageStates { snapshot: self, stage, skipped }
    }

    /// For each RDD that a job has used, the last stage to hold it.
    pub fn latest_stages(&self) -> BTreeMap<RddId, StageId> {
        let stages = self.stages.iter();
        stages.flat_map(|(&id, stage)| stage.info.rdds.iter().map(move |&rdd| (rdd, id))).collect()
    }

    /// What the stage would compute if nothing were stored, less what it has yet to compute.
    fn unnecessary(&self, stage: &Stage) -> BTreeSet<BlockId> {
        let wanted = match stage.info.shuffle.and_then(|link| self.shuffles.get(&link.id)) {
            Some(shuffle) => (0..shuffle.maps).collect(),
            None => self.jobs[&stage.job].info.partitions.clone(),
        };
        let whole = self.ancestry(&stage.info, wanted, |_| true);
        if matches!(stage.status, StageStatus::Skipped(_)) {
            return whole;
        }
        let outstanding = stage.outstanding.iter().copied().collect();
        &whole - &self.ancestry(&stage.info, outstanding, |block| self.copies(block).is_empty())
    }

    fn ancestry(
        &self,
        stage: &StageInfo,
        partitions: Vec<PartitionIndex>,
        needs_parents: impl Fn(BlockId) -> bool,
    ) -> BTreeSet<BlockId> {
        let mut found = BTreeSet::new();
        let Some(&rdd) = stage.rdds.last() else { return found };
        let mut waiting: Vec<_> =
            partitions.into_iter().map(|partition| BlockId { rdd, partition }).collect();
        while let Some(block) = waiting.pop() {
            if found.insert(block) && needs_parents(block) {
                waiting.extend(self.narrow_parents(block, Some(stage)));
            }
        }
        found
    }
}

impl StageStates<'_> {
    pub fn partition(&self, block: BlockId) -> PartitionState {
        let known = self.snapshot.partition(block);
        let holder = self.snapshot.copies(block).first().map(|copy| copy.executor);
        let visit = self.stage.and_then(|stage| stage.visits.get(&block));
        let computed = visit.filter(|visit| !visit.cache_hit);
        let earlier = known.map(|known| known.task);
        let lost_on = match known.and_then(|known| known.absence) {
            Some(Absence::Lost(executor)) => Some(executor),
            _ => None,
        };
        let (progress, executor, task) = match (computed, visit) {
            (Some(visit), _) if visit.progress == Progress::Running => {
                (Progress::Running, Some(visit.executor), earlier.filter(|_| visit.recomputed))
            }
            _ if lost_on.is_some() => (Progress::Lost, lost_on, earlier),
            (Some(visit), _) if visit.progress == Progress::Done => {
                (Progress::Done, holder.or(Some(visit.executor)), Some(visit.task))
            }
            _ if holder.is_some() => (Progress::Stored, holder, earlier),
            (Some(visit), _) => (visit.progress, Some(visit.executor), None),
            (None, Some(read)) => (read.progress, Some(read.executor), earlier),
            _ if self.skipped.contains(&block) => (Progress::Skipped, None, earlier),
            _ => (Progress::Pending, None, None),
        };
        let recomputed = computed.is_some_and(|visit| visit.recomputed)
            && matches!(progress, Progress::Running | Progress::Done);
        PartitionState { progress, cached: holder.is_some(), recomputed, executor, task }
    }

    /// A map output that an earlier job wrote is `Done`: it is there to be fetched.
    pub fn map_output(&self, id: MapOutputId) -> PartitionState {
        let output = self.snapshot.map_output(id);
        let task = output.map(|output| output.task);
        let state = |progress, executor, recomputed| PartitionState {
            progress,
            cached: false,
            recomputed,
            executor,
            task,
        };
        match (output, self.running_task(id.map)) {
            (Some(output), _) if !output.lost => {
                let writer = self.snapshot.tasks[&output.task].info.stage;
                let here = self.stage.is_some_and(|stage| stage.info.id == writer);
                state(Progress::Done, Some(output.executor), output.recomputed && here)
            }
            (_, Some(task)) => state(Progress::Running, Some(task.info.executor), task.rerun),
            (Some(output), None) => state(Progress::Lost, Some(output.executor), false),
            (None, None) => match self.stage.map(|stage| stage.status) {
                Some(StageStatus::Skipped(_)) => state(Progress::Skipped, None, false),
                _ => PartitionState::default(),
            },
        }
    }

    fn running_task(&self, partition: PartitionIndex) -> Option<&Task> {
        let stage = self.stage.filter(|stage| stage.outstanding.contains(&partition))?.info.id;
        let running = self.snapshot.executors.values().flat_map(|executor| &executor.running);
        let mut tasks = running.map(|task| self.snapshot.tasks[task].as_ref());
        tasks.find(|task| task.info.stage == stage && task.info.partition == partition)
    }
}

//! What each event does to a snapshot.

use super::*;

const MOST_PRINTERS: usize = 50;

impl Fold for Snapshot {
    fn apply(&mut self, index: usize, step: &Rc<Step>) {
        self.step = index;
        self.time = step.time;
        self.line = step.event.line().or(self.line);
        self.epoch += self.epochs_added_by(&step.event);
        self.fold(step);
        self.queries.apply(index, step);
        self.streams.apply(index, step);
        self.database.apply(index, step);
    }
}

impl Snapshot {
    /// Gives `None` when the event names something unknown, which then changes nothing.
    fn fold(&mut self, step: &Rc<Step>) -> Option<()> {
        let now = self.now();
        match &step.event {
            Event::ApplicationStarted { cluster, sources } => {
                (self.cluster, self.sources) = (cluster.clone(), Rc::new(sources.clone()));
                for id in 0..cluster.executors {
                    self.add_executor(id, id / cluster.executors_per_node.max(1));
                }
            }
            Event::SourceFileRead { path, .. } => Rc::make_mut(&mut self.sources).note(path),
            Event::RddCreated(info) => self.add_rdd(info),
            Event::RddNamed { rdd, name, .. } => {
                edit(&mut self.rdds, *rdd)?.name = Some(name.clone());
            }
            Event::RddPersisted { rdd, level, .. } => {
                edit(&mut self.rdds, *rdd)?.level = Some(*level);
            }
            Event::FilesSaved { listed_again, .. } => {
                for &(rdd, partitions) in listed_again {
                    Rc::make_mut(&mut edit(&mut self.rdds, rdd)?.info).partitions = partitions;
                }
            }
            Event::RddUnpersisted { rdd, .. } => self.unpersist(*rdd)?,
            Event::CheckpointRequested { rdd, .. } => {
                edit(&mut self.rdds, *rdd)?.checkpoint_requested = true;
            }
            Event::LineageTruncated { rdd, checkpoint, .. } => {
                edit(&mut self.rdds, *rdd)?.checkpoint = Some(*checkpoint);
            }
            Event::JobStarted(info) => self.start_job(info)?,
            Event::StageSkipped { stage, reason, .. } => {
                edit(&mut self.stages, *stage)?.status = StageStatus::Skipped(*reason);
            }
            Event::StageSubmitted { stage, attempt, partitions, binary } => {
                let stage = edit(&mut self.stages, *stage)?;
                stage.status = StageStatus::Running;
                stage.outstanding = partitions.iter().copied().collect();
                stage.attempts.push(Attempt {
                    number: *attempt,
                    partitions: partitions.clone(),
                    tasks: Vec::new(),
                    failure: None,
                    span: Span::starting(now),
                    epoch: self.epoch,
                    binary: binary.as_deref().cloned().map(Rc::new),
                });
            }
            Event::TaskStarted(info) => {
                self.start_task(info)?;
                self.inform_executor(info)?;
            }
            Event::TaskFetched { task, .. } => {
                Rc::make_mut(self.tasks.get_mut(task)?).fetched = Some(now.time)
            }
            Event::TaskEnded { task, outcome } => {
                let ended = Rc::make_mut(self.tasks.get_mut(task)?);
                (ended.span.end, ended.end) = (Some(now), Some(step.clone()));
                self.end_task(&self.tasks.get(task)?.clone(), outcome)?;
            }
            Event::TaskResubmitted { task } => {
                let info = &self.tasks.get(task)?.info;
                edit(&mut self.stages, info.stage)?.outstanding.insert(info.partition);
            }
            Event::StageCompleted { stage, attempt, failure } => {
                let stage = edit(&mut self.stages, *stage)?;
                let failed = failure.is_some();
                stage.status = if failed { StageStatus::Failed } else { StageStatus::Succeeded };
                let attempt = stage.attempt_mut(*attempt)?;
                (attempt.failure, attempt.span.end) = (failure.clone(), Some(now));
            }
            Event::JobEnded { job, failure } => {
                let job = edit(&mut self.jobs, *job)?;
                job.status = failure.clone().map_or(JobStatus::Succeeded, JobStatus::Failed);
                job.span.end = Some(now);
            }
            Event::JobWaiting { job } => edit(&mut self.jobs, *job)?.status = JobStatus::Waiting,
            Event::ExecutorLost(loss) => self.lose_executor(loss)?,
            Event::ExecutorSilent { executor } => {
                self.executors.get_mut(executor)?.silent_since = Some(now);
            }
            Event::DataForgotten { executor, blocks, map_outputs } => {
                self.lose_data(*executor, blocks, map_outputs)?;
            }
            Event::StagesRolledBack { map_outputs, .. } => self.lose_outputs(map_outputs)?,
            Event::BroadcastCreated { broadcast, bytes, .. } => {
                self.broadcasts.insert(*broadcast, *bytes);
            }
            Event::ExecutorAdded { executor, node, replaces } => {
                self.add_executor(*executor, *node);
                self.executors.get_mut(replaces)?.replaced_by = Some(*executor);
                for job in self.jobs.values_mut().filter(|job| job.status == JobStatus::Waiting) {
                    Rc::make_mut(job).status = JobStatus::Running;
                }
            }
            Event::ExecutorSlowed { executor, factor } => {
                self.executors.get_mut(executor)?.slowdown = Some(*factor).filter(|&by| by > 1);
            }
            Event::BlockLost { block, executors } => {
                self.last_loss = Some(self.step);
                for &executor in executors {
                    self.partition_mut(*block)?.drop_copy(executor, Absence::Lost(executor));
                }
            }
            Event::Query(QueryEvent::ReadsChosen { rdd, reads }) => {
                let info = Rc::make_mut(&mut edit(&mut self.rdds, *rdd)?.info);
                if let DependencyKind::Shuffle(shuffle) = &mut info.dependencies.first_mut()?.kind {
                    (info.partitions, shuffle.reads) = (reads.len() as u32, reads.clone());
                }
            }
            Event::Streaming(StreamEvent::BatchSubmitted { queued, .. }) => {
                for (rdd, variable) in queued {
                    let info = Rc::make_mut(&mut edit(&mut self.rdds, *rdd)?.info);
                    info.call
                        .iter_mut()
                        .for_each(|it| _ = it.variable.get_or_insert(variable.clone()));
                }
            }
            Event::Query(_) | Event::Streaming(_) | Event::Tikv(_) => {}
            Event::Logged(event) => self.fold_logged(event)?,
            Event::Cleaned { rdds, shuffles, broadcasts } => {
                broadcasts.iter().for_each(|broadcast| self.broadcasts.remove(broadcast));
                for Executor { known, .. } in self.executors.values_mut() {
                    known.shuffles.retain(|shuffle| !shuffles.contains(shuffle));
                    known.broadcasts.retain(|broadcast| !broadcasts.contains(broadcast));
                }
                self.shuffles.retain(|shuffle, _| !shuffles.contains(shuffle));
                rdds.iter().try_for_each(|rdd| self.unpersist(*rdd))?;
            }
            Event::ApplicationEnded { error } => {
                self.ended = true;
                self.error = error.clone();
                self.line = error.as_ref().and_then(|error| error.position).map(|at| at.line);
            }
            Event::ConsoleInput { .. } => self.ended = false,
            Event::Printed { .. }
            | Event::Evaluated { .. }
            | Event::Hint { .. }
            | Event::PartitionerDropped { .. }
            | Event::LocalityWait { .. }
            | Event::TaskSpeculatable { .. }
            | Event::TaskSabotaged { .. } => {}
        }
        Some(())
    }

    fn fold_logged(&mut self, event: &LogEvent) -> Option<()> {
        match event {
            LogEvent::Opened(log) => {
                self.cluster = log.cluster.clone();
                self.log = Some(Rc::new(LogInfo::clone(log)));
            }
            LogEvent::ExecutorJoined { executor, node, .. } => self.add_executor(*executor, *node),
            LogEvent::BlockUpdated(update) => self.partition_mut(update.block)?.update(update),
            LogEvent::OutputsForgotten { outputs, .. } => self.lose_outputs(outputs)?,
        }
        Some(())
    }

    fn add_executor(&mut self, id: ExecutorId, node: NodeId) {
        self.executors.insert(id, Executor { id, node, ..Executor::default() });
    }

    fn add_rdd(&mut self, info: &RddInfo) {
        let rdd = Rdd {
            info: Rc::new(info.clone()),
            name: info.name.clone(),
            level: None,
            checkpoint_requested: false,
            checkpoint: None,
            partitions: SharedMap::default(),
        };
        self.rdds.insert(info.id, Rc::new(rdd));
    }

    fn unpersist(&mut self, rdd: RddId) -> Option<()> {
        let rdd = edit(&mut self.rdds, rdd)?;
        rdd.level = None;
        for partition in rdd.partitions.values_mut() {
            partition.copies.clear();
            partition.absence = None;
        }
        Some(())
    }

    fn start_job(&mut self, job: &JobInfo) -> Option<()> {
        let span = Span::starting(self.now());
        let state = Job { info: Rc::new(job.clone()), status: JobStatus::Running, span };
        self.jobs.insert(job.id, Rc::new(state));
        for info in &job.stages {
            // Jobs that run at the same time share the stages that they have in common.
            if self.stages.get(&info.id).is_some_and(|stage| !stage.attempts.is_empty()) {
                continue;
            }
            let outstanding = match info.shuffle {
                Some(link) => self.missing_maps(link, *info.rdds.last()?)?,
                None => job.partitions.iter().copied().collect(),
            };
            let stage = Stage {
                info: info.clone(),
                job: job.id,
                status: StageStatus::Waiting,
                attempts: Vec::new(),
                outstanding,
                interrupted: BTreeSet::new(),
                visits: SharedMap::default(),
            };
            self.stages.insert(info.id, Rc::new(stage));
        }
        Some(())
    }

    /// Registers the shuffle if it is new.
    fn missing_maps(&mut self, link: ShuffleLink, rdd: RddId) -> Option<BTreeSet<PartitionIndex>> {
        let maps = self.rdds.get(&rdd)?.info.partitions;
        let new = || Rc::new(Shuffle { link, maps, outputs: SharedMap::default() });
        let outputs = &self.shuffles.entry(link.id).or_insert_with(new).outputs;
        Some((0..maps).filter(|map| outputs.get(map).is_none_or(|output| output.lost)).collect())
    }

    fn start_task(&mut self, info: &TaskInfo) -> Option<()> {
        let stage = self.stages.get(&info.stage)?;
        let output = stage.output_id(info.partition).and_then(|id| self.map_output(id));
        let rerun =
            output.is_some_and(|output| output.lost) || stage.interrupted.contains(&info.partition);
        let recomputes = self.recomputed_by(info, &stage.info, rerun);
        let span = Span::starting(self.now());
        let stage = edit(&mut self.stages, info.stage)?;
        for used in &info.pipeline {
            let visit = Visit {
                task: info.id,
                executor: used.cached_on.unwrap_or(info.executor),
                progress: Progress::Running,
                cache_hit: used.cached_on.is_some(),
                recomputed: recomputes.contains(&used.block),
            };
            // Several tasks can read one block, and a later reader does not undo its computation.
            if !(visit.cache_hit && stage.visits.contains_key(&used.block)) {
                stage.visits.insert(used.block, visit);
            }
        }
        let task = Task { info: info.clone(), span, fetched: None, recomputes, rerun, end: None };
        self.tasks.insert(info.id, Rc::new(task));
        self.executors.get_mut(&info.executor)?.running.push(info.id);
        stage.attempt_mut(info.stage_attempt)?.tasks.push(info.id);
        Some(())
    }

    /// A rerun repeats its whole pipeline. Any other task repeats only the lost cached blocks in
    /// its pipeline and what they are made from: the rest it would have computed anyway.
    fn recomputed_by(&self, task: &TaskInfo, stage: &StageInfo, rerun: bool) -> Vec<BlockId> {
        let mut feeding = BTreeSet::new();
        let mut recomputed = Vec::new();
        for used in task.pipeline.iter().rev().filter(|used| used.cached_on.is_none()) {
            let absence = self.partition(used.block).and_then(|partition| partition.absence);
            let is_lost = matches!(absence, Some(Absence::Lost(_)))
                || self.silent_holder(used.block).is_some();
            if rerun || is_lost || feeding.contains(&used.block) {
                feeding.extend(self.narrow_parents(used.block, Some(stage)));
                recomputed.push(used.block);
            }
        }
        recomputed
    }

    fn end_task(&mut self, task: &Task, outcome: &TaskOutcome) -> Option<()> {
        let info = &task.info;
        let executor = self.executors.get_mut(&info.executor)?;
        executor.running.retain(|running| *running != info.id);
        if executor.is_silent() && matches!(outcome, TaskOutcome::Killed(_)) {
            executor.stuck.push(info.id);
        }
        if matches!(outcome, TaskOutcome::Success(result) if !result.stdout.is_empty()) {
            executor.printers.drain(..executor.printers.len().saturating_sub(MOST_PRINTERS - 1));
            executor.printers.push(info.id);
        }
        match outcome {
            TaskOutcome::Success(result) if !result.ignored => self.accept_result(task, result),
            TaskOutcome::Success(_) | TaskOutcome::ExecutorLost => self.interrupt(info),
            _ => {
                let stage = edit(&mut self.stages, info.stage)?;
                stage.leave_pipeline(info, Progress::Pending);
                self.keep_blocks_of_failed(info, outcome.block_updates())
            }
        }
    }

    fn interrupt(&mut self, task: &TaskInfo) -> Option<()> {
        let stage = edit(&mut self.stages, task.stage)?;
        if stage.outstanding.contains(&task.partition) {
            stage.interrupted.insert(task.partition);
            stage.leave_pipeline(task, Progress::Lost);
        }
        Some(())
    }

    fn accept_result(&mut self, task: &Task, result: &TaskResult) -> Option<()> {
        let TaskInfo { id, executor, partition, .. } = task.info;
        let stage = edit(&mut self.stages, task.info.stage)?;
        stage.outstanding.remove(&partition);
        stage.interrupted.remove(&partition);
        stage.finish_pipeline(task);
        if let Some(link) = stage.info.shuffle {
            let output = MapOutput { task: id, executor, lost: false, recomputed: task.rerun };
            edit(&mut self.shuffles, link.id)?.outputs.insert(partition, output);
        }
        // A log does not say which partitions of the pipeline were opened, so all count.
        let logged = task.info.pipeline.iter().filter(|_| result.metrics.is_some());
        let opened = result.partitions.iter().map(|(block, records)| (*block, records.partial));
        for (block, partial) in opened.chain(logged.map(|used| (used.block, false))) {
            let read = |used: &PartitionUse| used.block == block && used.cached_on.is_some();
            let partition = self.partition_mut(block)?;
            if partition.times_computed == 0 || !partial {
                partition.task = id;
            }
            if !task.info.pipeline.iter().any(read) {
                partition.computed_by = Some(id);
                partition.times_computed += 1;
            }
        }
        self.update_blocks(&result.block_updates)
    }

    fn keep_blocks_of_failed(&mut self, task: &TaskInfo, updates: &[BlockUpdate]) -> Option<()> {
        for used in task.pipeline.iter().filter(|used| used.cached_on.is_none()) {
            if updates.iter().any(|update| update.block == used.block) {
                let partition = self.partition_mut(used.block)?;
                (partition.task, partition.computed_by) = (task.id, Some(task.id));
                partition.times_computed += 1;
            }
        }
        self.update_blocks(updates)
    }

    fn update_blocks(&mut self, updates: &[BlockUpdate]) -> Option<()> {
        for update in updates {
            let alive = self.executors.get(&update.executor)?.is_alive();
            let partition = self.partition_mut(update.block)?;
            partition.update(update);
            // A result can outlive its executor; the blocks that the task stored cannot.
            if !alive {
                partition.drop_copy(update.executor, Absence::Lost(update.executor));
            }
        }
        Some(())
    }

    fn lose_executor(&mut self, loss: &ExecutorLoss) -> Option<()> {
        let executor = self.executors.get_mut(&loss.executor)?;
        executor.loss.get_or_insert_with(|| (self.step, Rc::new(loss.clone())));
        executor.running.clear();
        for task in &loss.running_tasks {
            self.interrupt(&self.tasks.get(task)?.clone().info);
        }
        self.lose_data(loss.executor, &loss.blocks, &loss.lost_map_outputs)
    }

    fn lose_data(
        &mut self,
        holder: ExecutorId,
        blocks: &[BlockId],
        outputs: &[MapOutputId],
    ) -> Option<()> {
        for block in blocks {
            self.partition_mut(*block)?.drop_copy(holder, Absence::Lost(holder));
        }
        self.lose_outputs(outputs)
    }

    fn lose_outputs(&mut self, outputs: &[MapOutputId]) -> Option<()> {
        self.last_loss = Some(self.step);
        for id in outputs {
            edit(&mut self.shuffles, id.shuffle)?.outputs.get_mut(&id.map)?.lost = true;
        }
        Some(())
    }

    fn partition_mut(&mut self, block: BlockId) -> Option<&mut Partition> {
        Some(edit(&mut self.rdds, block.rdd)?.partitions.get_or_default(block.partition))
    }
}

impl Stage {
    pub fn output_id(&self, map: PartitionIndex) -> Option<MapOutputId> {
        self.info.shuffle.map(|link| MapOutputId { shuffle: link.id, map })
    }

    fn attempt_mut(&mut self, number: u32) -> Option<&mut Attempt> {
        self.attempts.iter_mut().rfind(|attempt| attempt.number == number)
    }

    fn finish_pipeline(&mut self, task: &Task) {
        for used in &task.info.pipeline {
            let computed = used.cached_on.is_none();
            let visit = self.visits.get(&used.block);
            if computed || visit.is_none_or(|visit| visit.cache_hit) {
                let visit = Visit {
                    task: task.info.id,
                    executor: used.cached_on.unwrap_or(task.info.executor),
                    progress: Progress::Done,
                    cache_hit: !computed,
                    recomputed: task.recomputes.contains(&used.block)
                        || computed && visit.is_some_and(|visit| visit.recomputed),
                };
                self.visits.insert(used.block, visit);
            }
        }
    }

    /// The task ended without a result. What it only read is as it was.
    fn leave_pipeline(&mut self, task: &TaskInfo, progress: Progress) {
        for used in &task.pipeline {
            let visit = self.visits.get_mut(&used.block).filter(|visit| visit.task == task.id);
            match visit {
                Some(visit) if progress == Progress::Lost && !visit.cache_hit => {
                    visit.progress = progress;
                }
                Some(_) => self.visits.remove(&used.block),
                None => {}
            }
        }
    }
}

impl Partition {
    fn update(&mut self, update: &BlockUpdate) {
        let BlockUpdate { executor, bytes, change, .. } = *update;
        match change {
            BlockChange::Evicted => self.drop_copy(executor, Absence::Evicted),
            BlockChange::DidNotFit => self.drop_copy(executor, Absence::DidNotFit),
            _ => {
                self.copies.retain(|copy| copy.executor != executor);
                let on_disk = change != BlockChange::StoredInMemory;
                self.copies.push(BlockCopy { executor, bytes, on_disk });
                self.absence = None;
            }
        }
    }

    fn drop_copy(&mut self, executor: ExecutorId, reason: Absence) {
        self.copies.retain(|copy| copy.executor != executor);
        self.absence = self.copies.is_empty().then_some(reason);
    }
}

impl Event {
    /// The line of the program that caused it.
    fn line(&self) -> Option<u32> {
        match self {
            Event::RddCreated(RddInfo { call_site, .. })
            | Event::JobStarted(JobInfo { call_site, .. }) => Some(call_site.line),
            Event::RddNamed { line, .. }
            | Event::RddPersisted { line, .. }
            | Event::RddUnpersisted { line, .. }
            | Event::CheckpointRequested { line, .. }
            | Event::BroadcastCreated { line, .. }
            | Event::ConsoleInput { line, .. }
            | Event::Printed { line, .. }
            | Event::Evaluated { line, .. }
            | Event::Hint { line, .. }
            | Event::PartitionerDropped { line, .. }
            | Event::SourceFileRead { line, .. }
            | Event::FilesSaved { line, .. } => Some(*line),
            Event::Streaming(event) => event.line(),
            _ => None,
        }
    }
}

/// Unshares one entry, so that earlier snapshots keep their version of it.
fn edit<Value: Clone>(map: &mut BTreeMap<u32, Rc<Value>>, id: u32) -> Option<&mut Value> {
    map.get_mut(&id).map(Rc::make_mut)
}

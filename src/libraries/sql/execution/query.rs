//! From a physical plan to RDDs, on the driver.
//!
//! Some operators need a job before they can be built: a broadcast needs its rows, and a sort a
//! sample. `advance` then stops and names the job, and is called again with its result.

use std::rc::Rc;

use super::kernel::{Code, KERNEL};
use super::{Batches, Operator, Placement, exchange};
use crate::api::natives::Job;
use crate::lang::value::Value;
use crate::lang::vm::Interrupt;
use crate::libraries::sql::data::{Batch, DataType, Field, Row, Schema, decode_row, encode_row};
use crate::libraries::sql::error::{SPARK, SqlError, SqlResult};
use crate::libraries::sql::expr::{Env, Expr};
use crate::libraries::sql::plan::physical::{Built, Exec, Physical};
use crate::libraries::sql::session::Session;
use crate::libraries::sql::source::Driver;
use crate::rdd::classes::*;
use crate::rdd::{self, Dependency, Listing, Partitioner, Rdd, RddDefinition, ShuffleDependency};
use crate::trace::{Adaptation, RddId, ShuffleSlice, StorageLevel};

const SAMPLES_PER_RANGE: usize = 300;

pub struct Query<'a> {
    pub plan: &'a Physical,
    /// Whether the action wants the rows on the driver, or only the RDD.
    pub collects: bool,
}

pub trait QueryDriver: Driver {
    /// `None` unpersists.
    fn persist(&mut self, rdd: RddId, level: Option<StorageLevel>);
    /// The tasks of `rdd` fail once one of these files is deleted.
    fn depend_on_files(&mut self, rdd: RddId, listing: Listing);
    /// Gives the reader of a shuffle one partition for each slice. Nothing has been made from it yet.
    fn choose_reads(&mut self, reader: RddId, reads: Vec<ShuffleSlice>);
}

pub enum Progress {
    Waiting(Job),
    /// An adaptive plan has changed, for these reasons. It goes on when it is called again.
    Replanned(Vec<Adaptation>),
    Rdd(RddId),
    Rows(Value),
}

pub(super) enum Stop {
    Waiting(Job),
    Replanned(Vec<Adaptation>),
    Failed(SqlError),
}

impl<E: Into<SqlError>> From<E> for Stop {
    fn from(error: E) -> Stop {
        Stop::Failed(error.into())
    }
}

impl Query<'_> {
    /// Goes over the plan again. Operators that are built already remember their result.
    pub fn advance(
        &self,
        session: &Session,
        driver: &mut dyn QueryDriver,
        answer: Option<Value>,
    ) -> SqlResult<Progress> {
        let mut builder = Builder { session, driver, answer };
        let progress = match self.collects {
            true => builder.collect(self.plan).map(Progress::Rows),
            false => builder.rdd(self.plan).map(Progress::Rdd),
        };
        match progress {
            Ok(progress) => Ok(progress),
            Err(Stop::Waiting(job)) => Ok(Progress::Waiting(job)),
            Err(Stop::Replanned(reasons)) => Ok(Progress::Replanned(reasons)),
            Err(Stop::Failed(error)) => Err(error),
        }
    }
}

pub(super) struct Builder<'a> {
    pub session: &'a Session,
    pub driver: &'a mut dyn QueryDriver,
    /// The result of the job that was last asked for.
    pub answer: Option<Value>,
}

impl Builder<'_> {
    /// All rows, as an array of records on the driver.
    fn collect(&mut self, plan: &Physical) -> Result<Value, Stop> {
        let rows = match &plan.exec {
            Exec::Local(rows) => rows.to_vec(),
            Exec::Adaptive(adaptive) => {
                let result = self.final_plan(adaptive)?;
                return self.collect(&result.children[0]);
            }
            // Without columns it is `isEmpty`, for which Spark runs the plan's RDD.
            Exec::Gather { each, then } if !plan.output.is_empty() => {
                let (child, parent) = (&plan.children[0], self.rdd(&plan.children[0])?);
                let records = self.ask(|this| match each {
                    Some(Operator::Limit { limit: Some(limit), .. }) => {
                        Ok(Job::Take(parent, *limit))
                    }
                    Some(each) => {
                        Ok(Job::Collect(this.step(plan, each.clone(), parent, child.schema())?))
                    }
                    None => Ok(Job::Collect(parent)),
                })?;
                let rows = Batch::of_rows(&child.schema(), self.rows(&records, &child.schema())?);
                let rows = Operator::Chain(then.clone()).run(
                    vec![(Batches::of([rows]), child.schema())],
                    &plan.schema(),
                    0,
                );
                let mut env = Env { vm: Some(self.driver.vm()), task: None };
                rows.concat(&mut env)?.unwrap_or_default().rows().collect()
            }
            _ => {
                let rdd = self.rdd(plan)?;
                return self.ask(|_| Ok(Job::Collect(rdd)));
            }
        };
        let schema = plan.schema();
        Ok(Value::array(rows.iter().map(|row| encode_row(row, &schema)).collect()))
    }

    pub fn rdd(&mut self, plan: &Physical) -> Result<RddId, Stop> {
        match self.build(plan)? {
            Built::Rdd(rdd) => Ok(rdd),
            _ => unreachable!("only a join reads a broadcast, and only an expression a subquery"),
        }
    }

    pub fn build(&mut self, plan: &Physical) -> Result<Built, Stop> {
        if let Some(built) = plan.built.get() {
            return Ok(built.clone());
        }
        let built = match &plan.exec {
            Exec::Adaptive(adaptive) => {
                let result = self.final_plan(adaptive)?;
                self.build(&result.children[0])?
            }
            Exec::Stage(stage) => self.read_stage(plan, stage, &[])?,
            Exec::ShuffleRead(reads) => {
                let stage = plan.children[0].stage().expect("it is put above a stage");
                self.read_stage(plan, stage, reads)?
            }
            Exec::Broadcast(_) => {
                let rdd = self.rdd(&plan.children[0])?;
                Built::Broadcast(self.ask(|_| Ok(Job::Broadcast(rdd)))?)
            }
            Exec::Subquery(id) => {
                let records = self.collect(&plan.children[0])?;
                let mut rows = self.rows(&records, &plan.schema())?;
                if rows.len() > 1 {
                    let text = "More than one row returned by a subquery used as an expression.";
                    return Err(SqlError::new(
                        SPARK,
                        "SCALAR_SUBQUERY_TOO_MANY_ROWS",
                        "21000",
                        text,
                    )
                    .into());
                }
                Built::Scalar(*id, rows.pop().and_then(|mut row| row.pop()).unwrap_or_default())
            }
            Exec::InMemory { cache, .. } => {
                let cached = match cache.rdd.get() {
                    Some(cached) => *cached,
                    None => {
                        let rows = self.rdd(cache.planned_filling())?;
                        let cached = self.step(plan, Operator::Pass, rows, Schema::new())?;
                        self.driver.persist(cached, Some(cache.level));
                        *cache.rdd.get_or_init(|| cached)
                    }
                };
                Built::Rdd(self.step(plan, Operator::Pass, cached, Schema::new())?)
            }
            _ => {
                let inputs = plan.children.iter().map(|child| self.build(child)).collect::<Result<
                    Vec<_>,
                    _,
                >>(
                )?;
                let parents = inputs
                    .iter()
                    .filter_map(|it| if let Built::Rdd(rdd) = it { Some(*rdd) } else { None });
                Built::Rdd(self.operator(plan, &Vec::from_iter(parents))?)
            }
        };
        Ok(plan.built.get_or_init(|| built).clone())
    }

    fn operator(&mut self, plan: &Physical, parents: &[RddId]) -> Result<RddId, Stop> {
        let schema = plan.schema();
        let parallelize = |collection, slices| {
            ParallelCollectionRdd { collection, slices, locations: Vec::new() }.define()
        };
        Ok(match &plan.exec {
            Exec::Local(rows) if rows.is_empty() => self.create(plan, EmptyRdd::define())?,
            Exec::Local(rows) => {
                let slices = rows.len().min(self.session.default_parallelism.get() as usize) as u32;
                let records = rows.iter().map(|row| encode_row(row, &schema)).collect();
                self.create(plan, parallelize(Collection::Elements(records), slices))?
            }
            Exec::Range(slices, operator) => {
                let numbers = Collection::Range {
                    start: 0,
                    step: 1,
                    length: (*slices).into(),
                    of_longs: false,
                };
                let numbers = self.create(plan, parallelize(numbers, *slices))?;
                self.step(plan, operator.clone(), numbers, schema)?
            }
            Exec::Rdd(rdd) => self.step(plan, Operator::Conform, *rdd, schema)?,
            Exec::Files(relation, columns) => {
                let operator = Operator::ReadFiles(
                    relation.format.clone(),
                    relation.schema.clone(),
                    columns.clone(),
                );
                let inputs = relation.partitions(self.session);
                let (count, rdd) =
                    (inputs.len() as u32, self.class(plan, "FileScanRDD", operator, schema)?);
                let scan =
                    self.create(plan, OperatorRdd { inputs, ..rdd }.define(count, Vec::new()))?;
                self.driver.depend_on_files(scan, relation.listing());
                scan
            }
            Exec::Source(scan) => {
                let rdd = scan.0.execute(self.driver)?;
                plan.rdds.borrow_mut().push(rdd);
                rdd
            }
            Exec::Pipeline(operator) => {
                let name = match (operator, parents) {
                    (Operator::Append, _) => "SQLPartitioningAwareUnionRDD",
                    (_, [_, _]) => "ZippedPartitionsRDD2",
                    _ => "MapPartitionsRDD",
                };
                let rdd = self.class(plan, name, operator.clone(), schema)?;
                self.derive(plan, parents, |all| {
                    rdd.define(
                        all[0].partitions,
                        all.iter().copied().map(Dependency::one_to_one).collect(),
                    )
                })?
            }
            Exec::Exchange(Placement::Range { orders, .. }, partitions, _) => {
                let bounds = self.sample_bounds(plan, parents[0], orders, *partitions)?;
                let ranges = bounds.len() as u32 + 1;
                self.shuffle(
                    plan,
                    parents[0],
                    Placement::Range { orders: orders.clone(), bounds },
                    ranges,
                )?
            }
            Exec::Exchange(placement, partitions, _) => {
                self.shuffle(plan, parents[0], placement.clone(), *partitions)?
            }
            Exec::Gather { each, then } => {
                let mut rdd = parents[0];
                if let Some(each) = each {
                    rdd = self.step(plan, each.clone(), rdd, plan.children[0].schema())?;
                }
                if self.driver.rdd(rdd).partitions != 1 {
                    rdd = self.shuffle(plan, rdd, Placement::Hash(Vec::new()), 1)?;
                }
                self.step(plan, Operator::Chain(then.clone()), rdd, schema)?
            }
            Exec::Union => self.derive(plan, parents, UnionRdd::define)?,
            // An empty input has no partition, and the planner has promised exactly one.
            Exec::Coalesce(1) if self.driver.rdd(parents[0]).partitions == 0 => {
                self.create(plan, parallelize(Collection::Elements(Rc::default()), 1))?
            }
            Exec::Coalesce(count) => {
                let hosts = vec![Vec::new(); self.driver.rdd(parents[0]).partitions as usize];
                self.derive(plan, parents, |all| CoalescedRdd::define(all[0], *count, &hosts))?
            }
            _ => {
                let pairs = self.derive(plan, parents, |all| {
                    CartesianRdd { batches: None }.define(all[0], all[1])
                })?;
                self.step(plan, Operator::Concatenate, pairs, schema)?
            }
        })
    }

    fn sample_bounds(
        &mut self,
        plan: &Physical,
        parent: RddId,
        orders: &[Expr],
        partitions: u32,
    ) -> Result<Vec<Row>, Stop> {
        let weight = Field::new("weight", DataType::Double, false);
        let schema = Vec::from_iter(orders.iter().map(Expr::to_field).chain([weight]));
        let sources = self.driver.rdd(parent).partitions.max(1) as usize;
        let operator = Operator::SampleKeys(
            orders.to_vec(),
            (SAMPLES_PER_RANGE * partitions as usize).div_ceil(sources),
        );
        let samples = self
            .ask(|this| Ok(Job::Collect(this.step(plan, operator, parent, schema.clone())?)))?;
        Ok(exchange::bounds(self.rows(&samples, &schema)?, orders, partitions))
    }

    /// The map side labels each row with its partition, and the partitioner only reads the label.
    fn shuffle(
        &mut self,
        plan: &Physical,
        parent: RddId,
        placement: Placement,
        partitions: u32,
    ) -> SqlResult<RddId> {
        let placed = self.step(
            plan,
            Operator::Place { placement, partitions, measures: plan.is_measured },
            parent,
            plan.children[0].schema(),
        )?;
        let object = Value::str("PartitionIdPassthrough");
        let partitioner = Partitioner {
            partitions,
            placement: rdd::Placement::Hash,
            equivalence: u32::MAX,
            object,
        };
        let rdd =
            self.class(plan, "ShuffledRowRDD", Operator::Unplace, plan.children[0].schema())?;
        self.derive(plan, &[placed], |all| {
            let mut shuffle = ShuffleDependency::new(all[0], partitioner);
            shuffle.serializer = Some(crate::trace::Serializer::UnsafeRow);
            rdd.define(partitions, vec![Dependency::Shuffle(Box::new(shuffle))])
        })
    }

    fn step(
        &mut self,
        plan: &Physical,
        operator: Operator,
        parent: RddId,
        output: Schema,
    ) -> SqlResult<RddId> {
        let rdd = self.class(plan, "MapPartitionsRDD", operator, output)?;
        self.derive(plan, &[parent], |all| {
            rdd.define(all[0].partitions, vec![Dependency::one_to_one(all[0])])
        })
    }

    /// Packs an operator up with everything that its tasks need from the driver.
    fn class(
        &mut self,
        plan: &Physical,
        class: &str,
        operator: Operator,
        output: Schema,
    ) -> SqlResult<OperatorRdd> {
        let numbered = |number: u32| {
            Value::pair(
                Value::Int(number as i32),
                self.session.functions.borrow()[number as usize].function.clone(),
            )
        };
        let functions = Value::array(operator.functions().into_iter().map(numbered).collect());
        let is_quiet = self.has_quiet_inputs(plan);
        let (inputs, scalars) = (Vec::new(), Vec::new());
        let mut code = Code { operator, inputs, broadcast: None, is_quiet, output, scalars };
        let mut fetch = Value::Null;
        for (index, child) in plan.children.iter().enumerate() {
            match child.built.get() {
                Some(Built::Scalar(id, value)) => code.scalars.push((*id, value.clone())),
                Some(Built::Broadcast(function)) => {
                    (fetch, code.broadcast) = (function.clone(), Some(index));
                    code.inputs.push(child.schema());
                }
                _ => code.inputs.push(child.schema()),
            }
        }
        let code = postcard::to_allocvec(&code).map_err(SqlError::unsupported)?.into();
        let (kernel, class, label) = (KERNEL.name.to_owned(), class.to_owned(), plan.name.clone());
        Ok(OperatorRdd {
            kernel,
            code,
            functions: Value::pair(functions, fetch),
            class,
            label,
            inputs: Vec::new(),
            is_columnar: matches!(plan.exec, Exec::InMemory { .. }),
        })
    }

    /// Whether the task that pulls one more row into this operator runs none of the learner's code.
    fn has_quiet_inputs(&mut self, plan: &Physical) -> bool {
        if let Exec::Rdd(rdd) = plan.exec {
            return matches!(self.driver.rdd(rdd).class, rdd::AnyRdd::ParallelCollection(_));
        }
        plan.children.iter().all(|child| match &child.exec {
            Exec::Source(_) | Exec::Adaptive(_) | Exec::Gather { .. } => false,
            Exec::Exchange(..) | Exec::Stage(_) | Exec::InMemory { .. } => true,
            Exec::Broadcast(_) | Exec::Subquery(_) => true,
            Exec::Pipeline(Operator::Aggregate(_) | Operator::Sort(_) | Operator::Window(_)) => {
                true
            }
            Exec::Pipeline(operator) if !operator.functions().is_empty() => false,
            _ => self.has_quiet_inputs(child),
        })
    }

    fn derive(
        &mut self,
        plan: &Physical,
        parents: &[RddId],
        make: impl FnOnce(&[&Rdd]) -> RddDefinition,
    ) -> SqlResult<RddId> {
        let parents = Vec::from_iter(parents.iter().map(|&parent| self.driver.rdd(parent).clone()));
        self.create(plan, make(&Vec::from_iter(&parents)))
    }

    pub fn create(&mut self, plan: &Physical, definition: RddDefinition) -> SqlResult<RddId> {
        let rdd = self.driver.create(definition)?;
        plan.rdds.borrow_mut().push(rdd);
        Ok(rdd)
    }

    /// The answer, if this is the second visit. On the first it stops the building.
    pub fn ask(&mut self, job: impl FnOnce(&mut Self) -> SqlResult<Job>) -> Result<Value, Stop> {
        match self.answer.take() {
            Some(answer) => Ok(answer),
            None => Err(Stop::Waiting(job(self)?)),
        }
    }

    fn rows(&mut self, records: &Value, schema: &[Field]) -> Result<Vec<Row>, Interrupt> {
        Ok(self
            .driver
            .vm()
            .array(records)?
            .items
            .borrow()
            .iter()
            .map(|it| decode_row(it, schema))
            .collect())
    }
}

//! Executors: the processes that run tasks and hold the data.
//!
//! The RDD paper calls them workers, in sections 2.2 and 5: Zaharia and others, *Resilient
//! Distributed Datasets: A Fault-Tolerant Abstraction for In-Memory Cluster Computing*, NSDI 2012,
//! <https://www.usenix.org/system/files/conference/nsdi12/nsdi12-final138.pdf>.
//!
//! An executor decides nothing. It does not know the whole lineage, which other tasks there are,
//! or whether its task is a first try or a recovery. It lives from task to task, and that is what
//! lets it keep two kinds of data:
//!
//! - the **blocks** of persisted RDDs that it has computed, one for each partition;
//! - the **buckets** that its map tasks have written, one for each reducer.
//!
//! That data exists nowhere else. The driver knows where it is, and tells one executor to send it
//! straight to another. When an executor dies, what it held is really gone.
//!
//! # What a task is
//!
//! A `TaskDescription` is a message with three things in it.
//!
//! 1. **The code.** A `StageBinary` holds the stage's RDDs, with their functions and all that
//!    those have captured. The driver serializes it once, and each task deserializes its own copy.
//!    So a captured variable that a task changes is changed nowhere else.
//! 2. **Which partition** of the stage's last RDD to compute.
//! 3. **Where its input is:** the cached blocks and buckets to read, and the data of any source.
//!
//! The task asks for an iterator over its partition. `RunningTask::iterator` gives the cached block
//! if there is one, and else calls the RDD's `compute`, which asks in the same way for its parents.
//! The result is a chain of iterators, and nothing has run yet. Then the task pulls records from
//! the end of the chain, and each is made on demand. That is *pipelining*: no RDD in between is
//! ever held whole, unless it is persisted.
//!
//! What the task does with the records is its `Work`. A ShuffleMapTask deals them into buckets. A
//! ResultTask gives them to the action's function, and sends the answer to the driver.
//!
//! # An example
//!
//! ```text
//! sc.parallelize(Seq("a b a", "b c"), 2).flatMap(_.split(" ")).map((_, 1)).reduceByKey(_ + _, 2)
//! ```
//!
//! Task 0 is a ShuffleMapTask on executor 0. The line `"a b a"` comes in its description.
//!
//! ```text
//! ParallelCollectionRDD  "a b a"
//! flatMap                "a", "b", "a"
//! map                    (a,1), (b,1), (a,1)
//! SortShuffleWriter      combines them to (a,2), (b,1), and sorts those by their reducers
//! data file of task 0    bucket 0: (b,1) │ bucket 1: (a,2)
//! ```
//!
//! Its report has the size of each bucket. Task 1 does the same on executor 1, and leaves `(b,1)`
//! in its bucket 0 and `(c,1)` in its bucket 1.
//!
//! Task 2 is a ResultTask on executor 0, for partition 0 of the ShuffledRDD. It needs bucket 0 of
//! both map tasks. It has one, and the driver arranges for the other:
//!
//! ```text
//! driver     ─▶ executor 1   Send        to executor 0, as transfer 0: task 1's bucket 0
//! driver     ─▶ executor 0   LaunchTask  task 2, once transfer 0 is there
//! executor 1 ─▶ executor 0   Transfer 0  (b,1)
//! executor 0 ─▶ driver       Received    transfer 0
//! executor 0 ─▶ driver       TaskEnded   task 2: [(b,2)]
//! ```
//!
//! Had executor 1 died first, task 2 would never have been sent: the scheduler would have failed
//! its fetch, and had task 1's partition computed again.
//!
//! # Why a run always comes out the same
//!
//! Executors really run side by side, on threads or web workers, at whatever speed. Three rules
//! keep that speed out of the result.
//!
//! 1. An executor obeys the driver's messages in order. Only a `Send` may jump the queue, and that
//!    changes nothing.
//! 2. Stored data never changes. Its `DataId` names the task that made it, so a second attempt at
//!    a partition does not overwrite the first, and it cannot matter which of them is quicker.
//! 3. Time is not measured. The driver's clock says how long a task takes, and the driver reads the
//!    reports in that order. So an executor can run each task to its end, one after another, even
//!    when the model has it running several at once.
//!
//! # Side effects
//!
//! A task can act on a system outside the cluster, such as a database. Lineage cannot undo that, so
//! a task that is run twice acts twice. What a task sends to such a system travels with its report
//! as `SideEffects`, whether it succeeded or not, and the driver hands it on.
//!
//! The driver therefore hears a task out even as it kills it. A task may never end, so one that runs
//! for long sends a `Heartbeat` with its side effects so far, and a kill settles for those.
//!
//! # What is simpler than in Spark
//!
//! Spark's reducers ask for their buckets, and ours are sent them. Files are bytes in the executor's
//! process. Which blocks fit in memory is worked out on the driver. An executor has no I/O of its
//! own: a transport in `cluster` gives it messages and calls `work`.
//!
//! Read `task_runner.rs` first, then `running_task.rs` and `shuffle/mod.rs`.

mod block_store;
mod dependencies;
mod env;
mod natives;
mod protocol;
mod running_task;
mod script_reads;
mod settings;
mod shuffle;
mod stage_binary;
mod task_context;
mod task_runner;

use std::cell::{LazyCell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use bytes::Bytes;
use rustc_hash::FxHashMap;

use block_store::{BlockStore, Stored};
pub use dependencies::Dependencies;
pub use env::ExecutorEnv;
pub use natives::{expose, for_each_record, is_record_iterator, next_record, register_natives};
pub use protocol::*;
pub use settings::{ExecutorMemory, ExecutorSettings};
pub use stage_binary::{StageBinary, Work};
pub use task_runner::failure;

use crate::lang::vm::{Natives, Vm};

/// It is built when it is first used. A shuffle service runs no task, and so never builds its own.
type LazyVm = LazyCell<Vm, Box<dyn FnOnce() -> Vm>>;

pub struct Executor {
    natives: Rc<Natives>,
    to_driver: Rc<dyn Fn(Report)>,
    /// Made by `DriverMessage::Start`. Singleton objects live in it from task to task.
    vm: Option<LazyVm>,
    store: Rc<RefCell<BlockStore>>,
    inbox: VecDeque<DriverMessage>,
    /// Data from other executors that no message of the driver's has claimed yet.
    transfers: FxHashMap<TransferId, Transfer>,
}

impl Executor {
    pub fn new(natives: Natives, to_driver: impl Fn(Report) + 'static) -> Executor {
        Executor {
            natives: Rc::new(natives),
            to_driver: Rc::new(to_driver),
            vm: None,
            store: Rc::default(),
            inbox: VecDeque::new(),
            transfers: FxHashMap::default(),
        }
    }

    pub fn receive(&mut self, message: Message) {
        match message {
            Message::FromDriver(messages) => self.inbox.extend(messages),
            Message::FromPeer(transfer) => {
                (self.to_driver)(Report::Received(transfer.id));
                let earlier = self.transfers.insert(transfer.id, transfer);
                assert!(earlier.is_none(), "a transfer is sent once");
            }
        }
    }

    /// Does the next thing that it can. False if it must wait for a message.
    pub fn work(&mut self, to_peer: &mut dyn FnMut(ProcessId, Transfer)) -> bool {
        let Some(message) = self.next_ready().and_then(|index| self.inbox.remove(index)) else {
            return false;
        };
        let mut arrived: FxHashMap<DataId, Bytes> = FxHashMap::default();
        for id in message.awaited_transfers() {
            arrived.extend(self.transfers.remove(id).expect("the message is ready").data);
        }
        match message {
            DriverMessage::Start { id, program } => {
                assert!(self.vm.is_none(), "an executor is started once");
                let env = ExecutorEnv::new(id, Rc::clone(&self.to_driver));
                let natives = Rc::clone(&self.natives);
                self.vm = Some(LazyCell::new(Box::new(move || {
                    let program = postcard::from_bytes(&program).expect("the driver serialized it");
                    Vm::new(Rc::new(program), &natives, Box::new(env))
                })));
            }
            DriverMessage::UpdateDependencies { dependencies, program } => {
                dependencies.install(started(&mut self.vm), program);
            }
            DriverMessage::LaunchTask(task) => {
                let report = task_runner::run(started(&mut self.vm), *task, arrived, &self.store);
                (self.to_driver)(Report::TaskEnded(Box::new(report)));
            }
            DriverMessage::Send { to, transfer, data } => {
                let data = self.store.borrow().serialize(started(&mut self.vm), &data);
                to_peer(to, Transfer { id: transfer, data });
            }
            DriverMessage::Keep(_) => {
                for (id, bytes) in arrived {
                    self.store.borrow_mut().put(id, Stored::Serialized(bytes));
                }
            }
            DriverMessage::Remove(id) => self.store.borrow_mut().remove(id),
            DriverMessage::RemoveMapOutput(task) => self.store.borrow_mut().remove_map_output(task),
            DriverMessage::Broadcast(id, value) => {
                ExecutorEnv::of(started(&mut self.vm)).set_broadcast(id, value);
            }
        }
        true
    }

    /// Where in the inbox the message is that can be obeyed now.
    fn next_ready(&self) -> Option<usize> {
        // Other executors wait for what we send, so that goes before our own tasks.
        for (index, message) in self.inbox.iter().enumerate() {
            if let DriverMessage::Send { data, .. } = message
                && self.store.borrow().contains_all(data)
            {
                return Some(index);
            }
        }
        let awaited = self.inbox.front()?.awaited_transfers();
        if awaited.iter().all(|id| self.transfers.contains_key(id)) { Some(0) } else { None }
    }
}

fn started(vm: &mut Option<LazyVm>) -> &mut LazyVm {
    vm.as_mut().expect("the driver's first message is Start")
}

//! Executors: the processes that run tasks and hold the data.
//!
//! Cached blocks and map output exist only here. The driver knows where each piece is, and tells
//! one executor to send it straight to another. When an executor dies, what it held is really gone.
//!
//! An executor is a machine with no I/O of its own: messages go in, and `work` posts messages out.
//! It runs one task at a time, to the end; that a task takes time and shares its executor with
//! others is modelled by the driver's clock.

mod block_store;
mod natives;
mod protocol;
mod running_task;
mod shuffle_writer;
mod stage_binary;
mod task_runner;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use bytes::Bytes;
use rustc_hash::FxHashMap;

use block_store::{BlockStore, Stored};
pub use natives::{for_each_record, is_record_iterator, next_record, register_natives};
pub use protocol::*;
use running_task::RunningTask;
pub use stage_binary::{StageBinary, Work};

use crate::lang::value::Value;
use crate::lang::vm::{Natives, Vm};
use crate::trace::{BroadcastId, ExecutorId, Millis};

pub struct Executor {
    natives: Natives,
    /// Made by `Command::Start`. Singleton objects live in it from task to task.
    vm: Option<Vm>,
    store: Rc<RefCell<BlockStore>>,
    commands: VecDeque<Command>,
    parcels: FxHashMap<ParcelId, Parcel>,
    unacknowledged: Vec<ParcelId>,
}

/// What the natives of an executor's VM can reach.
pub struct ExecutorEnv {
    pub id: ExecutorId,
    /// The modelled time, as the running task sees it.
    pub now: Millis,
    /// See `TaskReport::effects`.
    pub effects: Vec<u8>,
    /// See `TaskReport::request`.
    pub request: Option<Vec<u8>>,
    broadcasts: FxHashMap<BroadcastId, Bytes>,
    task: Option<Rc<RunningTask>>,
    /// Broadcast values that have been deserialized, once for all tasks.
    broadcast_values: FxHashMap<BroadcastId, Value>,
}

impl Executor {
    pub fn new(natives: Natives) -> Executor {
        Executor {
            natives,
            vm: None,
            store: Rc::default(),
            commands: VecDeque::new(),
            parcels: FxHashMap::default(),
            unacknowledged: Vec::new(),
        }
    }

    pub fn receive(&mut self, message: Message) {
        match message {
            Message::Commands(commands) => self.commands.extend(commands),
            Message::Parcel(parcel) => {
                self.unacknowledged.push(parcel.id);
                self.parcels.insert(parcel.id, parcel);
            }
        }
    }

    /// Does the next thing that it can. False if it must wait for a message.
    pub fn work(&mut self, post: &mut dyn FnMut(Outgoing)) -> bool {
        for parcel in self.unacknowledged.drain(..) {
            post(Outgoing::ToDriver(Report::Received(parcel)));
        }
        // Other executors wait for what we send, so that goes before our own tasks.
        let sendable = |command: &Command| match command {
            Command::Send { pieces, .. } => self.store.borrow().contains_all(pieces),
            _ => false,
        };
        let next = self.commands.iter().position(sendable).or_else(|| {
            let awaited = self.commands.front()?.awaited_parcels();
            awaited.iter().all(|parcel| self.parcels.contains_key(parcel)).then_some(0)
        });
        let Some(command) = next.and_then(|index| self.commands.remove(index)) else {
            return false;
        };
        self.obey(command, post);
        true
    }

    fn obey(&mut self, command: Command, post: &mut dyn FnMut(Outgoing)) {
        let parcels = command.awaited_parcels().iter().filter_map(|id| self.parcels.remove(id));
        let arrived: FxHashMap<Piece, Bytes> = parcels.flat_map(|parcel| parcel.pieces).collect();
        let Some(vm) = &mut self.vm else {
            if let Command::Start { id, program } = command {
                let env = ExecutorEnv {
                    id,
                    now: 0,
                    effects: Vec::new(),
                    request: None,
                    broadcasts: FxHashMap::default(),
                    task: None,
                    broadcast_values: FxHashMap::default(),
                };
                let program = postcard::from_bytes(&program).expect("the driver serialized it");
                self.vm = Some(Vm::new(Rc::new(program), &self.natives, Box::new(env)));
            }
            return;
        };
        match command {
            Command::Start { .. } => {}
            Command::Run(task) => {
                let report = task_runner::run(vm, *task, arrived, &self.store);
                post(Outgoing::ToDriver(Report::TaskEnded(Box::new(report))));
            }
            Command::Send { to, parcel, pieces } => {
                let pieces = self.store.borrow().serialize(vm, &pieces);
                post(Outgoing::ToPeer(to, Parcel { id: parcel, pieces }));
            }
            Command::Keep(_) => {
                for (piece, bytes) in arrived {
                    self.store.borrow_mut().put(piece, Stored::Serialized(bytes));
                }
            }
            Command::Remove(piece) => self.store.borrow_mut().remove(piece),
            Command::RemoveOutputOf(task) => self.store.borrow_mut().remove_output_of(task),
            Command::Broadcast(id, value) => {
                if let Some(env) = vm.host::<ExecutorEnv>() {
                    env.broadcast_values.remove(&id);
                    match value {
                        Some(bytes) => env.broadcasts.insert(id, bytes),
                        None => env.broadcasts.remove(&id),
                    };
                }
            }
        }
    }
}

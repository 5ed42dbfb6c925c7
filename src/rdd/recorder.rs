//! Writing down the moves of a task that somebody looks inside. For any other task it does nothing.

use std::cell::{Cell, RefCell};

use super::Outgoing;
use crate::lang::value::Value;
use crate::lang::vm::Vm;
use crate::trace::{Inside, Move};

const RECORD_CHARACTERS: usize = 80;

#[derive(Default)]
pub struct Recorder {
    inside: Option<RefCell<Inside>>,
    follows_records: Cell<bool>,
}

impl Recorder {
    pub fn new(inside: Option<Inside>) -> Recorder {
        Recorder { follows_records: Cell::new(inside.is_some()), inside: inside.map(RefCell::new) }
    }

    #[inline(always)]
    pub fn follows_records(&self) -> bool {
        self.follows_records.get()
    }

    /// Whether there is still room for moves of whole files and partitions.
    pub fn is_on(&self) -> bool {
        self.inside.as_ref().is_some_and(|inside| inside.borrow().moves.len() < Inside::MOST_MOVES)
    }

    /// A move of one record. `describe` is given the record as text.
    #[inline(always)]
    pub fn follow<'a>(
        &self,
        vm: &mut Vm,
        record: impl Into<Outgoing<'a>>,
        describe: impl FnOnce(String) -> Move,
    ) {
        if self.follows_records() {
            self.record(describe(Recorder::text(vm, &record.into().to_value())));
        }
    }

    #[cold]
    pub fn record(&self, next: Move) {
        let Some(inside) = &self.inside else { return };
        let moves = &mut inside.borrow_mut().moves;
        if moves.len() < Inside::MOST_MOVES {
            moves.push(next);
            if [Inside::MOST_RECORD_MOVES, Inside::MOST_MOVES].contains(&moves.len()) {
                self.follows_records.set(false);
                moves.push(Move::Skipped);
            }
        }
    }

    /// There is always room for the task's last move.
    pub fn finish(&self, describe: impl FnOnce() -> Move) {
        if let Some(inside) = &self.inside {
            inside.borrow_mut().moves.push(describe());
        }
    }

    /// Spark would not have called the learner's `toString`, so its failure must not show.
    #[cold]
    pub fn text(vm: &mut Vm, record: &Value) -> String {
        vm.preview(record, RECORD_CHARACTERS).unwrap_or_else(|_| vm.java_class_name(record))
    }

    pub fn so_far(&self) -> Option<Inside> {
        Some(self.inside.as_ref()?.borrow().clone())
    }
}

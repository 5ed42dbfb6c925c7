//! Faults. Each is an ordinary operation on the driver's books; the schedulers do the rest.

use super::Driver;
use super::driver::Strike;
use crate::api::{self, SparkContext};
use crate::executor::TaskFailure;
use crate::lang::jvm::Thrown;
use crate::scheduler::TaskEnd;
use crate::trace::{Event, Fault};

const MAX_SLOWDOWN: u32 = 1000;

impl Driver {
    /// None if the fault has no event of its own, or nothing to strike at.
    #[inline(never)]
    pub(super) fn strike(&mut self, strike: Strike) -> Option<Event> {
        let SparkContext { scheduler, now, .. } = SparkContext::of_driver(&mut self.vm);
        let executors = &mut scheduler.cluster.executors;
        let fault = match strike {
            Strike::Fault(fault) => fault,
            Strike::ExecutorWithNode(executor) => {
                return Some(Event::ExecutorLost(scheduler.executor_lost(executor, true, None)));
            }
        };
        match fault {
            Fault::KillExecutor(executor) => executors
                .is_alive(executor)
                .then(|| Event::ExecutorLost(scheduler.executor_lost(executor, false, None))),
            Fault::KillAfterResult(executor) => executors.is_alive(executor).then(|| {
                let mut running = scheduler.running_on(executor).into_iter();
                let late = running.find(|&task| self.flights.hurry(task, *now, &mut self.post));
                Event::ExecutorLost(scheduler.executor_lost(executor, false, late))
            }),
            Fault::KillNode(node) => {
                let victims: Vec<_> = executors.on_node(node).collect();
                for &victim in victims.iter().rev() {
                    self.striking.push_front(Strike::ExecutorWithNode(victim));
                }
                None
            }
            Fault::ReplaceExecutor(replaces) => {
                let executor = executors.replace(replaces)?;
                Some(Event::ExecutorAdded { executor, node: executors.node(executor), replaces })
            }
            Fault::SlowExecutor { executor, factor } => executors.is_alive(executor).then(|| {
                let factor = factor.clamp(1, MAX_SLOWDOWN);
                self.flights.slowdowns.insert(executor, factor);
                Event::ExecutorSlowed { executor, factor }
            }),
            Fault::LoseBlock(block) => {
                let executors = scheduler.cluster.remove_block(block);
                (!executors.is_empty()).then_some(Event::BlockLost { block, executors })
            }
            Fault::FailTask(executor) => {
                let task = *scheduler.running_on(executor).first()?;
                let (class, message) = ("java.io.IOException".into(), "injected fault".into());
                let thrown = Thrown { class, message, line: None };
                let failure = TaskFailure::Exception { thrown, serialized: None };
                scheduler.task_ended(task, TaskEnd::Failed(failure));
                Some(Event::TaskSabotaged { task })
            }
            Fault::CollectGarbage => Some(api::collect_garbage(&mut self.vm)),
            Fault::Tikv(fault) => {
                self.strike_database(fault);
                None
            }
        }
    }
}

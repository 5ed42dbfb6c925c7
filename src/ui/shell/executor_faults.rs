//! An executor's menu: the other ways in which it can fail, what it holds, and what its tasks printed.

use yew::prelude::*;

use super::executor_card::Props;
use super::popover::Popover;
use super::{executor_store, sends};
use crate::trace::Fault;
use crate::ui::session::Action;
use crate::ui::text::text;

const SLOWDOWN: u32 = 10;
const MOST_BLOCKS: usize = 24;

#[component]
pub fn ExecutorFaults(props: &Props) -> Html {
    // Every executor has one, and what it says changes at every step.
    let is_open = use_state(|| false);
    let (open, close) = (is_open.setter(), is_open.setter());
    html! {
        <Popover
            id={format!("executor-{}", props.executor.id)}
            label="⋯"
            title={text!("executor-menu", executor = props.executor.id)}
            on_click={move |_| open.set(true)}
            on_close={move |()| close.set(false)}
        >
            { is_open.then(|| props.menu()) }
        </Popover>
    }
}

impl Props {
    fn menu(&self) -> Html {
        let Props { snapshot, executor, act, .. } = self;
        let items = self.faults().into_iter().map(|(fault, name, about)| {
            let needs_task = matches!(fault, Fault::FailTask(_) | Fault::KillAfterResult(_));
            let disabled = needs_task && executor.running.is_empty();
            html! {
                <button class="item closes" {disabled} onclick={sends(act, Action::Inject(fault))}>
                    { name }
                    <small>{ if disabled { text!("inject-needs-task") } else { about } }</small>
                </button>
            }
        });
        let results =
            executor.printers.iter().filter_map(|task| snapshot.tasks.get(task)?.result());
        let printed: String = results.map(|result| result.stdout.as_str()).collect();
        html! {
            <>
                <div class="executor-faults">
                    <h2>{ text!("inject-title", executor = executor.id, step = snapshot.step) }</h2>
                    { for items }
                </div>
                { executor_store::view(snapshot, executor) }
                if !printed.is_empty() {
                    <h2>{ text!("executor-stdout") }</h2>
                    <pre>{ printed }</pre>
                }
            </>
        }
    }

    /// Each with its name and what comes of it. A dead or silent executor's node can still fail.
    fn faults(&self) -> Vec<(Fault, String, String)> {
        let (executor, node) = (self.executor.id, self.executor.node);
        let kill_node =
            (Fault::KillNode(node), text!("inject-node", node = node), text!("inject-node-about"));
        if !self.executor.is_alive() || self.executor.is_silent() {
            return vec![kill_node];
        }
        let slow = Fault::SlowExecutor { executor, factor: SLOWDOWN };
        let mut faults = vec![
            (Fault::CrashExecutor(executor), text!("inject-crash"), text!("inject-crash-about")),
            (
                Fault::SilenceExecutor(executor),
                text!("inject-silence"),
                text!("inject-silence-about"),
            ),
            (Fault::FailTask(executor), text!("inject-fail"), text!("inject-fail-about")),
            (Fault::KillAfterResult(executor), text!("inject-late"), text!("inject-late-about")),
            (slow, text!("inject-slow", factor = SLOWDOWN), text!("inject-slow-about")),
            kill_node,
        ];
        faults.extend(self.snapshot.blocks_on(executor).take(MOST_BLOCKS).map(|(block, _)| {
            let name = text!("inject-block", block = block.to_string());
            (Fault::LoseBlock(block), name, text!("inject-block-about"))
        }));
        faults
    }
}

//! The views of a run, as tabs over the graph pane. Each is a function of the trace and the step.

mod compare;
pub mod findings;
pub mod plan;
mod tables;
mod tabs;
mod task_timeline;
mod tidb;
mod traffic;

use std::rc::Rc;

use yew::prelude::*;

use super::graph;
use super::inspector::Selection;
use super::session::{Action, ComparedRun};
use super::streaming;
use super::task::{self, OpenTask};
use crate::lesson::Level;
use crate::link::ChosenTab;
use crate::trace::findings::Finding;
use crate::trace::snapshot::{Snapshot, Timeline};
use crate::trace::{ExecutorId, RunSpec, StreamInput};
use tabs::Tabs;

/// In the order of their tabs. The first is shown when the chosen one has nothing to show.
pub const VIEWS: &[View] = &[
    graph::VIEW, //
    super::cluster::VIEW,
    streaming::BATCHES,
    streaming::CONNECTIONS,
    streaming::PLACES,
    plan::VIEW,
    tidb::TABLES,
    tidb::KEYS,
    tidb::REGIONS,
    tidb::MONITOR,
    task_timeline::VIEW,
    task::VIEW,
    tables::VIEW,
    compare::VIEW,
    findings::VIEW,
];

pub struct View {
    /// Its name in lessons and links, which therefore never changes.
    pub id: &'static str,
    pub title: fn(&Props) -> String,
    /// Whether the run has anything for it. Asked when the run grows, not at every step.
    pub applies: fn(&Timeline) -> bool,
    pub draw: fn(&Shown) -> Html,
}

/// What a view is given. It serves as the properties of a view that needs to be a component.
#[derive(Clone, PartialEq, Properties)]
pub struct Shown {
    pub run: Props,
    pub selection: Option<Selection>,
    /// Selecting something shows it in the graph, with the inspector open.
    pub on_select: Callback<Option<Selection>>,
}

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    /// The id of the chosen view.
    pub view: String,
    pub level: Level,
    pub chosen_tab: Option<ChosenTab>,
    /// A handout is being made, which has nothing selected.
    pub is_printing: bool,
    /// While the player plays, how many milliseconds it stays on a step.
    pub beat: Option<u32>,
    /// The executor whose Kill button is pointed at.
    pub doomed: Option<ExecutorId>,
    pub timeline: Rc<Timeline>,
    pub step: usize,
    pub snapshot: Rc<Snapshot>,
    /// The program that ran, and what was typed into its streams.
    pub source: AttrValue,
    pub stream_input: StreamInput,
    /// All that it takes to run it again. A trace from a file has none.
    pub spec: Option<Rc<RunSpec>>,
    pub compared: Option<ComparedRun>,
    /// Empty until the run has ended.
    pub findings: Rc<[Finding]>,
    /// The lesson keeps some or all of them back.
    pub hides_findings: bool,
    /// The source line under the pointer.
    pub source_line: Option<u32>,
    /// Highlights these lines in the editor.
    pub on_lines: Callback<Vec<u32>>,
    pub act: Callback<Action>,
}

#[component]
pub fn Views(props: &Props) -> Html {
    let selection = use_state_eq(|| None::<Selection>);
    let on_select = use_callback((selection.setter(), props.act.clone()), |new, (set, act)| {
        if let Some(Selection { .. }) = new {
            act.emit(Action::Show(graph::VIEW.id.into()));
        }
        set.set(new);
    });
    let open_task = use_callback((props.timeline.clone(), props.act.clone()), |id, (run, act)| {
        task::actions_to_open(run.latest(), id).into_iter().flatten().for_each(|it| act.emit(it));
    });
    let tabs = use_memo((props.timeline.clone(), props.findings.len()), |(timeline, _)| {
        let offered = VIEWS.iter().filter(|view| (view.applies)(timeline));
        offered.map(|view| (view.id, (view.title)(props))).collect::<Vec<_>>()
    });
    let is_offered = tabs.iter().any(|(id, _)| *id == props.view);
    let view = VIEWS.iter().find(|view| is_offered && view.id == props.view).unwrap_or(&VIEWS[0]);
    let (tabs, more): (Vec<_>, Vec<_>) =
        tabs.iter().cloned().partition(|(id, _)| *id == view.id || !is_under_more(id, props));
    let selection = selection.filter(|_| !props.is_printing);
    let shown = Shown { run: props.clone(), selection, on_select };
    html! {
        <div class="views">
            <Tabs {tabs} {more} chosen={view.id} act={&props.act} />
            <div id="view" class="view" role="tabpanel" data-view={view.id}
                aria-labelledby={format!("tab-{}", view.id)}>
                <ContextProvider<OpenTask> context={OpenTask(open_task)}>
                    { (view.draw)(&shown) }
                </ContextProvider<OpenTask>>
            </div>
        </div>
    }
}

/// These wait in a menu until they are chosen. A real cluster's log is opened for them.
fn is_under_more(id: &str, run: &Props) -> bool {
    let is_rare = [task::VIEW.id, tables::VIEW.id, compare::VIEW.id].contains(&id)
        || id == findings::VIEW.id && run.findings.is_empty();
    is_rare && run.timeline.latest().log.is_none()
}

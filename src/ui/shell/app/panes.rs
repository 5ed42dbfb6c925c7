//! What goes where on the page: the header, the source pane and the cluster pane.

use yew::prelude::*;

use super::App;
use crate::browser::Ending;
use crate::ui::course::own;
use crate::ui::engine::EngineProgress;
use crate::ui::exchange::{Exchange, RecordingPanel, own_files};
use crate::ui::session::Tour;
use crate::ui::session::preferences::Preferences;
use crate::ui::shell::advice::AdviceBar;
use crate::ui::shell::assignment::{self, Breaking};
use crate::ui::shell::cluster_controls::ClusterControls;
use crate::ui::shell::course::{Cards, LessonMenu, LocaleSwitch, Reference};
use crate::ui::shell::display_menu::DisplayMenu;
use crate::ui::shell::downloads::Downloads;
use crate::ui::shell::executor_strip::ExecutorStrip;
use crate::ui::shell::fault_plan::FaultPlan;
use crate::ui::shell::holdings::kill_preview;
use crate::ui::shell::popover::Popover;
use crate::ui::shell::prepared_lines;
use crate::ui::shell::second_run::SecondRun;
use crate::ui::shell::share_menu::{self, Handout, ShareMenu};
use crate::ui::shell::source_pane::SourcePane;
use crate::ui::shell::splitter::{Extent, Side, Splitter};
use crate::ui::text::text;
use crate::ui::views::Views;
use crate::ui::{cluster, graph};

/// In percent, until the learner moves a splitter. The style sheets bound them on large screens.
const USUAL_SOURCE_WIDTH: f64 = 29.5;
const USUAL_CONSOLE_HEIGHT: f64 = 26.0;

impl App {
    pub(super) fn way_out(&self) -> Html {
        // A frame on another site has a storage of its own, so the lesson's file must come along.
        let mut link = self.session.link();
        let lesson = link.program.lesson.as_deref().and_then(own::for_link);
        link.lesson_file = lesson.and_then(Result::ok).map(|(file, _)| file);
        let href = link.address(&share_menu::page_address());
        html! {
            <a class="open-whole" {href} target="_blank" rel="noopener">{ text!("embed-open") }</a>
        }
    }

    pub(super) fn header(&self) -> Html {
        let (session, act) = (&self.session, &self.callbacks.act);
        let lesson = session.program.lesson.as_ref().map(|lesson| lesson.address.clone());
        let wanted_log = session.program.lesson.as_ref().and_then(|lesson| lesson.log.clone());
        let wanted_log = wanted_log.filter(|_| self.recording.is_none());
        let export = session.export_request();
        let dropped_log = self.recording.as_ref().filter(|(_, displaced)| displaced.is_some());
        let pinned_run = session.pin_cannot_travel().then(|| text!("compare-pinned"));
        let mut left_behind =
            Vec::from_iter(dropped_log.map(|it| it.0.name.clone()).or(pinned_run));
        let (_, hidden) = session.public_and_hidden_data();
        left_behind.extend(hidden.iter().map(|it| text!("share-teachers-data", path = &it.path)));
        let link = session.link();
        let sources = [&link.program.code, &link.program.arguments, &session.spec.source];
        let pinned = link.bookmark.pinned.iter().map(|pinned| &pinned.program.code);
        let texts = sources.into_iter().chain(pinned).chain(&export.reading.paths);
        let data = own_files::named_in(&texts.collect::<Vec<_>>());
        let saved = match &session.ending {
            Some(Ending::Finished(files)) => files.saved.clone(),
            _ => Default::default(),
        };
        let has_goals = session.program.lesson.as_ref().is_some_and(|it| !it.goals.is_empty());
        let has_faults = !session.spec.faults.is_empty();
        let faults =
            html! { <FaultPlan faults={session.spec.faults.clone()} step={session.step} {act} /> };
        html! {
            <header>
                <h1>{ "rddscope" }</h1>
                <LessonMenu {lesson} draft={self.draft.as_ref().map(|it| it.id.clone())} on_open={&self.callbacks.open} />
                <Reference language={session.program.language} on_open={&self.callbacks.open} />
                <div class="header-end">
                    { has_faults.then(|| faults.clone()) }
                    if !session.is_recorded {
                        <Breaking key={format!("{} {}", self.document, self.data_changes)} spec={session.calm_spec()} {act} />
                    }
                    <ClusterControls cluster={session.program.cluster.clone()} conf={session.program.conf.clone()}
                        arguments={(!session.shows_arguments()).then(|| session.program.arguments.clone())} {act} />
                    <Exchange document={self.document} {export} {saved} sources={session.program.all_files()}
                        {wanted_log} {has_goals} shows_recording={session.is_recorded}
                        buttons={self.editor_buttons.clone()} on_news={&self.callbacks.hear} />
                    <ShareMenu {link} timeline={&session.timeline} {data} {left_behind}
                        handout={Handout::of(session)} {act} />
                    <Popover id="menu" label="⋯" title={text!("page-menu")}>
                        <Downloads timeline={&session.timeline} />
                        { (!has_faults).then_some(faults) }
                        { prepared_lines::view(&session.program.prepared, act) }
                        <DisplayMenu preferences={self.preferences} on_change={&self.callbacks.prefer}>
                            <LocaleSwitch on_choose={&self.callbacks.translate} />
                        </DisplayMenu>
                    </Popover>
                </div>
            </header>
        }
    }

    /// A hidden pane stays in the page, so that the editor keeps its history and a lesson its place.
    pub(super) fn panes(&self) -> Html {
        let chosen = self.preferences;
        let has_lesson = self.session.program.lesson.is_some() || self.recording.is_some();
        let hidden = [
            ("without-source", chosen.hides_source(has_lesson)),
            ("without-lesson", chosen.hide_lesson),
            ("without-editor", chosen.hide_editor),
            ("without-console", chosen.hide_console),
            ("without-executors", chosen.hide_executors),
        ];
        let class: Classes = hidden.into_iter().filter(|it| it.1).map(|it| it.0).collect();
        let mut style = String::new();
        if let Some(percent) = chosen.source_width {
            style += &format!("--source-width: {percent}%;");
        }
        if let Some(percent) = chosen.console_height {
            style += &format!("--console-height: {percent}%;");
        }
        html! {
            <main {class} {style}>
                { self.source_pane() }
                { self.source_splitter(has_lesson) }
                { self.cluster_pane() }
            </main>
        }
    }

    fn source_splitter(&self, has_lesson: bool) -> Html {
        let chosen = self.preferences;
        let percent = chosen.source_width.unwrap_or(USUAL_SOURCE_WIDTH);
        let extent = Extent { percent, collapsed: chosen.hides_source(has_lesson) };
        let on_change = self.callbacks.prefer.reform(move |Extent { percent, collapsed }| {
            let mut changed =
                Preferences { source_width: Some(percent), hide_code: collapsed, ..chosen };
            // A pane that is pulled open must have something in it.
            changed.hide_editor &= collapsed || !changed.hides_source(has_lesson);
            changed
        });
        html! { <Splitter label={text!("split-source")} side={Side::Left} {extent} {on_change} /> }
    }

    fn console_splitter(&self) -> Html {
        let chosen = self.preferences;
        let percent = chosen.console_height.unwrap_or(USUAL_CONSOLE_HEIGHT);
        let extent = Extent { percent, collapsed: chosen.hide_console };
        let on_change = self.callbacks.prefer.reform(move |Extent { percent, collapsed }| {
            Preferences { console_height: Some(percent), hide_console: collapsed, ..chosen }
        });
        html! { <Splitter label={text!("split-console")} side={Side::Below} {extent} {on_change} /> }
    }

    fn source_pane(&self) -> Html {
        let (session, act) = (&self.session, &self.callbacks.act);
        let pane = SourcePane {
            session,
            document: self.document,
            related_lines: &self.related_lines,
            act,
            on_line: &self.callbacks.point_at,
            on_language: &self.callbacks.speak,
            splitter: self.console_splitter(),
            buttons: if self.embedded { Html::default() } else { self.editor_buttons.view() },
        };
        let lesson = session.program.lesson.as_ref().filter(|_| !self.embedded);
        let on_open = &self.callbacks.open;
        let cards = lesson.map(|lesson| Cards { session, lesson, act, on_open }.view());
        html! {
            <div class="source-pane">
                <>{ for cards }</>
                if let Some((recording, displaced)) = &self.recording {
                    <RecordingPanel {recording} snapshot={&session.snapshot} {act}
                        on_close={displaced.as_ref().map(|_| self.callbacks.close_recording.clone())} />
                }
                { pane.view() }
            </div>
        }
    }

    pub(super) fn second_run(&self) -> Option<Html> {
        let rival = self.session.wanted_rival()?;
        let key = format!("{} {:?}", self.document, std::mem::discriminant(&rival));
        Some(html! { <SecondRun {key} {rival} act={&self.callbacks.act} /> })
    }

    fn cluster_pane(&self) -> Html {
        let (session, act) = (&self.session, &self.callbacks.act);
        let doomed = self.doomed.and_then(|id| session.snapshot.executors.get(&id));
        let doomed = doomed.filter(|executor| executor.is_alive());
        let invited = match session.tour {
            Some(Tour::Inviting { victim, .. }) => Some(victim),
            _ => None,
        };
        let marked = doomed.map(|executor| executor.id).or(invited);
        let has_own_cards =
            session.view == cluster::VIEW.id && cluster::has_lane_for_all(&session.snapshot);
        html! {
            <div class="cluster-pane" aria-busy={self.is_busy().to_string()}>
                if !self.embedded {
                    { assignment::view(session, act, &self.callbacks.open) }
                }
                <div class="graph-slot">
                    if !session.timeline.steps().is_empty() {
                        <Views
                            view={if session.is_printing { graph::VIEW.id } else { &session.view }.to_owned()}
                            chosen_tab={session.chosen_tab.filter(|_| !session.is_printing)}
                            is_printing={session.is_printing}
                            level={session.level}
                            beat={session.playing.then_some(session.beat)}
                            doomed={marked}
                            timeline={&session.timeline}
                            step={session.step}
                            snapshot={&session.snapshot}
                            source={session.spec.source.clone()}
                            stream_input={session.spec.stream.clone()}
                            spec={(!session.is_recorded).then(|| std::rc::Rc::new(session.spec.clone()))}
                            compared={session.comparison()}
                            findings={session.findings.clone()}
                            hides_findings={session.program.lesson.as_ref().is_some_and(|it| !it.hidden_findings.is_empty())}
                            source_line={self.pointed_line.filter(|_| !session.is_stale()).and_then(|line| session.line_in_trace(line))}
                            on_lines={&self.callbacks.relate}
                            {act}
                        />
                    }
                    // Yew fails to insert a component while the next one's neighbour is removed.
                    <div>
                        if session.ending.is_none() || self.reading {
                            <EngineProgress />
                        }
                    </div>
                    <AdviceBar advice={session.advice()} {act} />
                    if let Some(executor) = doomed {
                        <p id="kill-preview" role="tooltip">{ kill_preview(&session.snapshot, executor) }</p>
                    }
                </div>
                if !has_own_cards {
                    <ExecutorStrip snapshot={&session.snapshot} doomed={marked}
                        on_doom={&self.callbacks.doom} {act} />
                }
            </div>
        }
    }
}

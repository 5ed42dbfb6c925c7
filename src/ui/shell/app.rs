//! The whole page. It owns the session, and does for it what needs a browser: workers, storage
//! and the address bar.

use std::rc::Rc;

use gloo::events::EventListener;
use yew::html::Scope;
use yew::prelude::*;

use super::advice::AdviceBar;
use super::cluster_controls::ClusterControls;
use super::course::{self, Cards, LessonMenu, LocaleSwitch, Reference, preferred_locale};
use super::display_menu::{self, DisplayMenu};
use super::downloads::Downloads;
use super::executor_strip::ExecutorStrip;
use super::fault_plan::FaultPlan;
use super::player::Player;
use super::second_run::SecondRun;
use super::share_menu::{self, Handout, ShareMenu};
use super::source_pane::SourcePane;
use super::{Act, browser, shortcuts};
use crate::cluster::web::{DriverWorker, Ending};
use crate::lang::script::Language;
use crate::ui::exchange::{Exchange, News, Recording, RecordingPanel, own_files};
use crate::ui::narration::Narration;
use crate::ui::session::preferences::Preferences;
use crate::ui::session::share::Share;
use crate::ui::session::{Action, Advice, Effect, Program, Session, link};
use crate::ui::text::text;
use crate::ui::views::Views;
use crate::ui::{files, lesson, locale};

pub struct App {
    session: Session,
    driver: DriverWorker,
    /// The draft that edits go to.
    draft: Option<String>,
    /// Counts the programs opened, so that the editor can tell a new one from an edit.
    document: u32,
    notice: Option<String>,
    /// The editor holds work that the browser would not store.
    unsaved: bool,
    preferences: Preferences,
    /// The page is inside another, and shows little but the run.
    embedded: bool,
    /// What the address asks for is waiting for files.
    opening: bool,
    /// The log or trace file that is open, and the session that it has displaced.
    recording: Option<(Rc<Recording>, Option<Session>)>,
    reading: bool,
    /// The human language that was asked for.
    locale: String,
    /// The source line under the pointer, and the lines behind what is selected in the graph.
    pointed_line: Option<u32>,
    related_lines: Vec<u32>,
    callbacks: Callbacks,
    _listeners: [EventListener; 2],
}

pub enum Message {
    Act(Action),
    /// The address has changed.
    Open,
    Fetched,
    Hear(News),
    CloseRecording,
    Translate(String),
    Speak(Language),
    Prefer(Preferences),
    /// A later deployment is on the host.
    Outdated,
    DismissNotice,
    PointAt(Option<u32>),
    Relate(Vec<u32>),
}

/// Made once: a new callback would make Yew draw its receiver again.
struct Callbacks {
    act: Act,
    open: Callback<()>,
    hear: Callback<News>,
    close_recording: Callback<MouseEvent>,
    translate: Callback<String>,
    speak: Callback<Language>,
    prefer: Callback<Preferences>,
    point_at: Callback<Option<u32>>,
    relate: Callback<Vec<u32>>,
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let callbacks = Callbacks::new(context.link());
        let (act, open) = (callbacks.act.clone(), callbacks.open.clone());
        let mut app = Self {
            session: Session::new(Program::default()),
            driver: DriverWorker::new(move |update| act.emit(Action::Receive(update))),
            draft: None,
            document: 0,
            notice: None,
            unsaved: false,
            preferences: display_menu::load(),
            embedded: browser::parameter("embed").is_some(),
            opening: false,
            recording: None,
            reading: false,
            locale: preferred_locale(),
            pointed_line: None,
            related_lines: Vec::new(),
            _listeners: [
                shortcuts::listen(callbacks.act.clone()),
                EventListener::new(&gloo::utils::window(), "popstate", move |_| open.emit(())),
            ],
            callbacks,
        };
        app.open(context);
        display_menu::keep_offline(context.link().callback(|()| Message::Outdated));
        app
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Act(action) => self.act(action),
            Message::Open => {
                files::forget_failures();
                self.open(context);
            }
            Message::Fetched if self.opening => self.open(context),
            Message::Fetched => return false,
            Message::Hear(news) => self.hear(news),
            Message::CloseRecording => self.close_recording(context),
            Message::Translate(locale) => return self.translate(locale, context),
            Message::Speak(language) => self.speak(language, context),
            Message::Prefer(preferences) => {
                self.preferences = preferences;
                display_menu::save(preferences);
            }
            Message::Outdated => self.notice = Some(text!("site-outdated")),
            Message::DismissNotice => self.notice = None,
            Message::PointAt(line) => self.pointed_line = line,
            Message::Relate(lines) if lines == self.related_lines => return false,
            Message::Relate(lines) => self.related_lines = lines,
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (session, act) = (&self.session, &self.callbacks.act);
        if self.document == 0 {
            return Html::default();
        }
        let dismiss = context.link().callback(|_| Message::DismissNotice);
        html! {
            // Components draw again only when their properties change, so a new language replaces them.
            <div key={self.locale.clone()}
                class={classes!("page", session.is_recorded.then_some("recorded"), self.embedded.then_some("embedded"))}>
                { self.header() }
                { self.embedded.then(|| self.way_out()) }
                if let Some(notice) = &self.notice {
                    <div class="notice" role="alert">
                        <p>{ notice }</p>
                        <button onclick={dismiss}>{ text!("notice-dismiss") }</button>
                    </div>
                }
                <main>
                    { self.source_pane() }
                    { self.cluster_pane() }
                </main>
                <Player
                    step={session.step}
                    last_step={session.last_step()}
                    playing={session.playing}
                    recovery_ahead={session.advice() == Some(Advice::WatchRecovery)}
                    faults={session.spec.faults.clone()}
                    {act}
                >
                    if !session.timeline.steps().is_empty() {
                        <Narration
                            timeline={&session.timeline}
                            step={session.step}
                            snapshot={&session.snapshot}
                        />
                    }
                </Player>
                <>{ for self.second_run() }</>
            </div>
        }
    }
}

impl App {
    fn open(&mut self, context: &Context<Self>) {
        locale::choose(&self.locale);
        let opened = link::open(browser::parameter, &browser::drafts());
        let fetching = files::fetch_wanted();
        self.opening = fetching.is_some();
        if let Some(fetching) = fetching {
            return context.link().send_future(async {
                fetching.await;
                Message::Fetched
            });
        }
        let discards = || gloo::utils::window().confirm_with_message(&text!("draft-discard"));
        if self.unsaved && (opened.notice.is_some() || discards() != Ok(true)) {
            self.notice = opened.notice.or(self.notice.take());
            return;
        }
        self.unsaved = false;
        self.driver.stop();
        self.recording = None;
        self.session = match opened.program.lesson.as_ref().and_then(|it| it.log.as_ref()) {
            Some(_) => Session::recorded(opened.program, Rc::default()),
            None => Session::new(opened.program),
        };
        self.reading = self.session.is_recorded;
        self.draft = opened.draft;
        self.notice = opened.notice;
        self.document += 1;
        self.related_lines.clear();
        if let Some(start) = opened.start {
            self.act(start);
        }
    }

    /// A lesson's own program gives way to its other version. Any other is taken as it stands.
    fn speak(&mut self, language: Language, context: &Context<Self>) {
        let Program { lesson, code, .. } = &self.session.program;
        let lesson =
            lesson.as_ref().filter(|it| it.code == *code && it.languages.contains(&language));
        match lesson.map(|lesson| course::link_to_lesson(&lesson.address, language)) {
            Some(address) if browser::go_to(&address) => self.open(context),
            _ => self.act(Action::Speak(language)),
        }
    }

    /// Changes every word on the page and nothing else. False while that waits for files.
    fn translate(&mut self, wanted: String, context: &Context<Self>) -> bool {
        locale::choose(&wanted);
        let open = self.session.program.lesson.as_ref();
        let lesson = open.and_then(|open| lesson::find(&open.address, open.language).ok());
        if let Some(fetching) = files::fetch_wanted() {
            context.link().send_future(async {
                fetching.await;
                Message::Translate(wanted)
            });
            return false;
        }
        self.session.program.lesson = lesson.or(open.cloned());
        self.locale = wanted;
        true
    }

    fn act(&mut self, action: Action) {
        let changes_draft = match action {
            Action::Edit(_) => true,
            Action::Configure(_) | Action::Speak(_) => self.draft.is_some(),
            _ => false,
        };
        let ends_run = matches!(&action, Action::Receive(update) if update.ending.is_some());
        match self.session.apply(action) {
            Some(Effect::Start) => self.driver.start(&self.session.spec),
            Some(Effect::Stop) => self.driver.stop(),
            None => {}
        }
        if ends_run && let Some(wanted) = self.session.error().and_then(own_files::wanted_by) {
            self.notice = Some(wanted);
        }
        if changes_draft {
            self.unsaved = !browser::save_draft(&mut self.draft, &self.session.program);
            self.notice = self.unsaved.then(|| text!("draft-not-saved")).or(self.notice.take());
        }
    }

    fn way_out(&self) -> Html {
        let href =
            format!("{}#share={}", share_menu::page_address(), Share::of(&self.session).encode());
        html! {
            <a class="open-whole" {href} target="_blank" rel="noopener">{ text!("embed-open") }</a>
        }
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Notice(notice) => self.notice = Some(notice),
            News::Reading(reading) => self.reading = reading,
            News::Opened(recording, is_the_lessons) => {
                self.act(Action::Stop);
                let program = is_the_lessons.then(|| self.session.program.clone());
                let shown =
                    Session::recorded(program.unwrap_or_default(), recording.timeline.clone());
                let current = std::mem::replace(&mut self.session, shown);
                let displaced = self.recording.take().and_then(|(_, earlier)| earlier);
                let displaced = displaced.or(Some(current)).filter(|_| !is_the_lessons);
                (self.recording, self.notice) = (Some((recording, displaced)), None);
            }
            News::DataChanged(how) => {
                self.notice = how;
                // Any later run, as for a fault, must start as the one on screen did.
                self.act(Action::Run);
            }
        }
    }

    fn close_recording(&mut self, context: &Context<Self>) {
        match self.recording.take().and_then(|(_, displaced)| displaced) {
            Some(session) if !session.is_recorded => self.session = session,
            _ => self.open(context),
        }
    }

    fn header(&self) -> Html {
        let (session, act) = (&self.session, &self.callbacks.act);
        let lesson = session.program.lesson.as_ref().map(|lesson| lesson.address.clone());
        let wanted_log = session.program.lesson.as_ref().and_then(|lesson| lesson.log.clone());
        let wanted_log = wanted_log.filter(|_| self.recording.is_none());
        let left_behind = match &self.recording {
            Some((recording, Some(_))) => vec![recording.name.clone()],
            _ => own_files::named_in(&session.spec.source),
        };
        let saved = match &session.ending {
            Some(Ending::Finished(files)) => files.clone(),
            _ => Default::default(),
        };
        html! {
            <header>
                <h1>{ "rddscope" }</h1>
                <LessonMenu {lesson} draft={self.draft.clone()} on_open={&self.callbacks.open} />
                <Reference language={session.program.language} on_open={&self.callbacks.open} />
                <ClusterControls cluster={session.program.cluster.clone()} {act} />
                <div class="header-end">
                    <FaultPlan faults={session.spec.faults.clone()} step={session.step} {act} />
                    <Exchange document={self.document} program={session.program.clone()} {saved}
                        {wanted_log} shows_recording={session.is_recorded} on_news={&self.callbacks.hear} />
                    <Downloads timeline={&session.timeline} />
                    <ShareMenu share={Share::of(session).encode()} {left_behind}
                        handout={Handout::of(session)} {act} />
                    <DisplayMenu preferences={self.preferences} on_change={&self.callbacks.prefer} />
                    <LocaleSwitch on_choose={&self.callbacks.translate} />
                </div>
            </header>
        }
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
        };
        let running = session.ending.is_none();
        let lesson = session.program.lesson.as_ref().filter(|_| !self.embedded);
        let cards = lesson.map(|lesson| {
            html! {
                <Cards key={lesson.address.clone()} {lesson} timeline={&session.timeline}
                    compared={session.second_run.as_ref().map(|run| run.timeline.clone())}
                    step={session.step} {running} {act} on_open={&self.callbacks.open} />
            }
        });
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

    /// It starts once the lesson's own run has something to show.
    fn second_run(&self) -> Option<Html> {
        let session = &self.session;
        let compared = session.program.lesson.as_ref()?.compared.clone()?;
        let is_due = session.second_run.is_none() && !session.timeline.steps().is_empty();
        is_due.then(
            || html! { <SecondRun key={self.document} {compared} act={&self.callbacks.act} /> },
        )
    }

    fn cluster_pane(&self) -> Html {
        let (session, act) = (&self.session, &self.callbacks.act);
        html! {
            <div class="cluster-pane" aria-busy={(self.opening || self.reading || session.ending.is_none() || self.second_run().is_some()).to_string()}>
                <div class="graph-slot">
                    if !session.timeline.steps().is_empty() {
                        <Views
                            view={session.view.clone()}
                            timeline={&session.timeline}
                            step={session.step}
                            snapshot={&session.snapshot}
                            source={session.spec.source.clone()}
                            stream_input={session.spec.stream.clone()}
                            compared={session.comparison()}
                            source_line={self.pointed_line.filter(|_| !session.is_stale())}
                            on_lines={&self.callbacks.relate}
                            {act}
                        />
                    }
                    <AdviceBar advice={session.advice()} {act} />
                </div>
                <ExecutorStrip snapshot={&session.snapshot} {act} />
            </div>
        }
    }
}

impl Callbacks {
    fn new(link: &Scope<App>) -> Self {
        let act = link.callback(Message::Act);
        Self {
            open: link.callback(|()| Message::Open),
            hear: link.callback(Message::Hear),
            close_recording: link.callback(|_| Message::CloseRecording),
            translate: link.callback(Message::Translate),
            speak: link.callback(Message::Speak),
            prefer: link.callback(Message::Prefer),
            point_at: link.callback(Message::PointAt),
            relate: link.callback(Message::Relate),
            act,
        }
    }
}

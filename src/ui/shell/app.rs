//! The whole page. It owns the session, and does for it what needs a browser: workers, storage
//! and the address bar.

mod documents;
mod panes;
mod progress;

use std::rc::Rc;

use gloo::events::EventListener;
use yew::html::Scope;
use yew::prelude::*;

use super::assignment::Marking;
use super::course::{link_to_lesson, preferred_locale};
use super::display_menu;
use super::player::Player;
use super::{Act, browser, shortcuts};
use crate::lesson::Lesson;
use crate::trace::{ErrorKind, ExecutorId, Language};
use crate::ui::engine::DriverWorker;
use crate::ui::exchange::{EditorButtons, MissingFile, News, Pile, Recording, own_files};
use crate::ui::narration::Narration;
use crate::ui::session::draft::OpenDraft;
use crate::ui::session::preferences::Preferences;
use crate::ui::session::{Action, Advice, Effect, Program, Session};
use crate::ui::text::{name_lines_by, text};
use crate::ui::{course, files, locale};

pub struct App {
    session: Session,
    driver: DriverWorker,
    /// The draft that edits go to.
    draft: Option<OpenDraft>,
    /// Counts the programs opened, so that the editor can tell a new one from an edit.
    document: u32,
    /// Counts the changes to the data files, after which a search for a fault is out of date.
    data_changes: u32,
    notice: Option<Notice>,
    /// The editor holds work that the browser would not store.
    unsaved: bool,
    preferences: Preferences,
    /// The page is inside another, and shows little but the run.
    embedded: bool,
    /// The program is a lesson that the learner has opened as one, not a link or a draft.
    follows_course: bool,
    /// What the address asks for is waiting for files.
    opening: bool,
    /// The log or trace file that is open, and the session that it has displaced.
    recording: Option<(Rc<Recording>, Option<Session>)>,
    reading: bool,
    /// The submissions that are being marked.
    pile: Option<Pile>,
    keeps_offline: bool,
    /// The human language that was asked for.
    locale: String,
    /// The source line under the pointer, and the lines behind what is selected in the graph.
    pointed_line: Option<u32>,
    related_lines: Vec<u32>,
    /// The executor whose Kill is under the pointer or has the focus.
    doomed: Option<ExecutorId>,
    editor_buttons: EditorButtons,
    callbacks: Callbacks,
    _listeners: [EventListener; 2],
    /// Kept while the tour lasts.
    tour_listeners: Option<[EventListener; 2]>,
}

struct Notice {
    text: String,
    /// The path of a file that it asks for.
    missing: Option<String>,
}

impl From<String> for Notice {
    fn from(text: String) -> Self {
        Self { text, missing: None }
    }
}

pub enum Message {
    Act(Action),
    /// The address has changed.
    Open,
    Fetched,
    Hear(News),
    CloseRecording,
    CloseMarks,
    Translate(String),
    Speak(Language),
    Prefer(Preferences),
    /// A later deployment is on the host.
    Outdated,
    DismissNotice,
    PointAt(Option<u32>),
    Relate(Vec<u32>),
    Doom(Option<ExecutorId>),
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
    doom: Callback<Option<ExecutorId>>,
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let callbacks = Callbacks::new(context.link());
        let (act, open) = (callbacks.act.clone(), callbacks.open.clone());
        let mut app = Self {
            session: Session::new(Program::default()),
            driver: DriverWorker::new(move |update| act.emit(Action::Receive(update)))
                .watching_loops(callbacks.act.reform(Action::FindLoop)),
            draft: None,
            document: 0,
            data_changes: 0,
            notice: None,
            unsaved: false,
            preferences: display_menu::load(),
            embedded: browser::parameter("embed").is_some(),
            follows_course: false,
            opening: false,
            recording: None,
            reading: false,
            pile: None,
            keeps_offline: false,
            locale: preferred_locale(),
            pointed_line: None,
            related_lines: Vec::new(),
            doomed: None,
            editor_buttons: EditorButtons::default(),
            _listeners: [
                shortcuts::listen(callbacks.act.clone()),
                EventListener::new(&gloo::utils::window(), "popstate", move |_| open.emit(())),
            ],
            tour_listeners: None,
            callbacks,
        };
        app.open(context);
        app
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            // A loop is told of several times a second, and drawing would take a core from it.
            Message::Act(Action::FindLoop(found)) if self.session.long_loop == found => {
                return false;
            }
            Message::Act(action) => self.act(action),
            Message::Open => {
                files::forget_failures();
                self.open(context);
            }
            Message::Fetched if self.opening => self.open(context),
            Message::Fetched => return false,
            Message::Hear(news) => self.hear(news),
            Message::CloseRecording => self.close_recording(context),
            Message::CloseMarks => self.pile = None,
            Message::Translate(locale) => return self.translate(locale, context),
            Message::Speak(language) => self.speak(language, context),
            Message::Prefer(preferences) => self.prefer(preferences),
            Message::Outdated => self.notice = Some(text!("site-outdated").into()),
            Message::DismissNotice => self.notice = None,
            Message::PointAt(line) => self.pointed_line = line,
            Message::Relate(lines) if lines == self.related_lines => return false,
            Message::Relate(lines) => self.related_lines = lines,
            Message::Doom(executor) => self.doomed = executor,
        }
        true
    }

    /// Yew draws in slices, and calls this after the last. `static/export.ts` waits for it.
    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        // Storing the site would take a core from the first run.
        if !self.is_busy() && !std::mem::replace(&mut self.keeps_offline, true) {
            display_menu::keep_offline(context.link().callback(|()| Message::Outdated));
        }
        _ = Event::new("redrawn").and_then(|event| gloo::utils::window().dispatch_event(&event));
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (session, act) = (&self.session, &self.callbacks.act);
        if self.document == 0 {
            return Html::default();
        }
        name_lines_by(&session.timeline.latest().sources);
        let dismiss = context.link().callback(|_| Message::DismissNotice);
        html! {
            // Components draw again only when their properties change, so a new language replaces them.
            <div key={self.locale.clone()}
                class={classes!("page", session.is_recorded.then_some("recorded"), self.embedded.then_some("embedded"))}>
                { self.header() }
                { self.embedded.then(|| self.way_out()) }
                if let Some(notice) = &self.notice {
                    <div class="notice" role="alert">
                        <p>{ &notice.text }</p>
                        if let Some(path) = notice.missing.clone() {
                            <MissingFile {path} on_news={&self.callbacks.hear} />
                        }
                        <button onclick={dismiss}>{ text!("notice-dismiss") }</button>
                    </div>
                }
                { self.panes() }
                <Player
                    step={session.step}
                    last_step={session.last_step()}
                    playing={session.playing}
                    beat={session.beat}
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
                if let Some((pile, lesson)) = self.pile.clone().zip(session.program.lesson.clone()) {
                    <Marking key={format!("{:p}", Rc::as_ptr(&pile))} {lesson} pile={pile.clone()}
                        on_close={context.link().callback(|()| Message::CloseMarks)} />
                }
            </div>
        }
    }
}

impl App {
    /// What is on screen is not yet all that was asked for.
    fn is_busy(&self) -> bool {
        self.opening || self.reading || self.session.ending.is_none() || self.second_run().is_some()
    }

    fn prefer(&mut self, chosen: Preferences) {
        let before = std::mem::replace(&mut self.preferences, chosen);
        display_menu::save(chosen, before);
        // A reload would otherwise undo the choice.
        if chosen.theme != before.theme {
            browser::forget_parameter("theme");
        }
        if chosen.projector != before.projector {
            browser::forget_parameter("projector");
        }
    }

    /// A lesson's own program gives way to its other version. Any other is taken as it stands.
    fn speak(&mut self, language: Language, context: &Context<Self>) {
        let address = |(lesson, card): (Rc<Lesson>, usize)| {
            let card = if card > 0 { format!("&card={}", card + 1) } else { String::new() };
            format!("{}&lang={}{card}", link_to_lesson(&lesson.address), language.name())
        };
        let Program { lesson, code, .. } = &self.session.program;
        let is_unedited = lesson.as_ref().is_some_and(|lesson| lesson.code == *code);
        match self.session.other_version(language).filter(|_| is_unedited).map(address) {
            Some(address) if browser::go_to(&address) => self.open(context),
            _ => self.act(Action::Speak(language)),
        }
    }

    /// Changes every word on the page and nothing else. False while that waits for files.
    fn translate(&mut self, wanted: String, context: &Context<Self>) -> bool {
        locale::choose(&wanted);
        _ = course::tracks();
        let open = self.session.program.lesson.as_ref();
        let lesson = open.and_then(|open| course::find(&open.address, open.language).ok());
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
        let changes_draft = self.session.is_for_draft(&action, self.draft.is_some());
        self.doomed.take_if(|_| matches!(action, Action::Inject(_)));
        let ends_run = matches!(&action, Action::Receive(update) if update.ending.is_some());
        let turns = matches!(
            action,
            Action::Begin(_) | Action::Turn(_) | Action::Answer(_) | Action::MeetGoals
        );
        let card = self.session.deck.card;
        match self.session.apply(action) {
            Some(Effect::Start) => self.driver.start(&self.session.spec),
            Some(Effect::Stop) => self.driver.stop(),
            None => {}
        }
        if ends_run {
            self.ask_for_missing_file();
        }
        if let count @ 1.. = std::mem::take(&mut self.session.missed_faults) {
            self.notice = Some(text!("link-missed-faults", count = count).into());
        }
        if turns || card != self.session.deck.card {
            self.save_progress();
        }
        self.tour_listeners.take_if(|_| self.session.tour.is_none());
        if changes_draft {
            self.save_draft();
        }
    }

    fn ask_for_missing_file(&mut self) {
        self.notice.take_if(|notice| notice.missing.is_some());
        if let Some(ErrorKind::MissingFile { path }) = self.session.error().map(|it| &it.kind) {
            let path = path.trim_matches('/');
            let text = text!("own-wanted", path = path);
            self.notice = Some(Notice { text, missing: Some(path.to_owned()) });
        }
    }

    fn save_draft(&mut self) {
        let saved = browser::save_draft(self.draft.as_ref(), &self.session.program);
        self.unsaved = saved.is_none();
        let Some(saved) = saved else {
            self.notice = Some(text!("draft-not-saved").into());
            return;
        };
        if self.draft.as_ref().is_some_and(|open| open.id != saved.id) {
            self.notice = Some(text!("draft-forked").into());
        }
        self.draft = Some(saved);
        self.leave_course();
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Notice(notice) => self.notice = Some(notice.into()),
            News::Program(program, notice) => self.open_from_files(*program, notice),
            News::Sources(files, notice) => {
                self.notice = notice.map(Notice::from);
                self.add_to_project(files);
            }
            News::Submissions(pile) => self.pile = Some(pile),
            News::Reading(reading) => self.reading = reading,
            News::Opened(recording, true) => {
                self.session.show_recording(recording.timeline.clone());
                self.recording = Some((recording, None));
            }
            News::Opened(recording, false) => {
                self.act(Action::Stop);
                let shown = Session::recorded(Program::default(), recording.timeline.clone());
                let current = std::mem::replace(&mut self.session, shown);
                let displaced = self.recording.take().and_then(|(_, earlier)| earlier);
                (self.recording, self.notice) =
                    (Some((recording, displaced.or(Some(current)))), None);
            }
            News::DataChanged(how) => {
                self.notice = how.map(Notice::from);
                self.data_changes += 1;
                // The learner may have removed or replaced one that came with the link.
                let data = &mut self.session.program.data;
                let gone = data.extract_if(.., |file| !own_files::is_lent(&file.path)).count();
                if gone > 0 && self.draft.is_some() {
                    self.save_draft();
                }
                // Any later run, as for a fault, must start as the one on screen did.
                self.act(Action::Reread);
            }
        }
    }

    fn close_recording(&mut self, context: &Context<Self>) {
        match self.recording.take().and_then(|(_, displaced)| displaced) {
            Some(session) if !session.is_recorded => self.session = session,
            _ => self.open(context),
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
            doom: link.callback(Message::Doom),
            act,
        }
    }
}

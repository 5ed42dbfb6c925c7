//! Opening a program: the one that the address asks for, or one from the learner's files.

use yew::prelude::*;

use super::{App, Message, Notice};
use crate::trace::ProjectFile;
use crate::ui::course::progress::Progress;
use crate::ui::exchange::own_files;
use crate::ui::session::draft::{Drafts, OpenDraft};
use crate::ui::session::link::{self, Opened};
use crate::ui::session::{Action, Program, ProjectAction, Session, Tour};
use crate::ui::shell::course::link_to_lesson;
use crate::ui::shell::{browser, shortcuts};
use crate::ui::text::text;
use crate::ui::{course, files, graph, locale};

impl App {
    pub(super) fn open(&mut self, context: &Context<Self>) {
        locale::choose(&self.locale);
        // The list of lessons needs the contents, also when no lesson is open.
        _ = course::tracks();
        let drafts = browser::drafts();
        // What a slide shows must not depend on its viewer.
        let progress = if self.embedded { Progress::default() } else { Progress::load() };
        let opened = link::open(browser::parameter, &drafts, &progress);
        let fetching = files::fetch_wanted();
        self.opening = fetching.is_some();
        if let Some(fetching) = fetching {
            return context.link().send_future(async {
                fetching.await;
                Message::Fetched
            });
        }
        if self.unsaved && (opened.notice.is_some() || !browser::confirm(&text!("draft-discard"))) {
            self.notice = opened.notice.map(Notice::from).or(self.notice.take());
            return;
        }
        self.show(opened, drafts);
    }

    /// It gets a draft of its own at once, so that a reload keeps it and Back leaves it.
    pub(super) fn open_from_files(&mut self, program: Program, notice: Option<String>) {
        if self.unsaved && !browser::confirm(&text!("draft-discard")) {
            return;
        }
        browser::go_to("?");
        self.show(Opened { notice, ..program.into() }, Drafts::new());
        self.save_draft();
    }

    pub(super) fn add_to_project(&mut self, files: Vec<ProjectFile>) {
        let present = self.session.program.all_files();
        let differs = |new: &&ProjectFile| {
            present.iter().any(|old| old.path == new.path && old.text != new.text)
        };
        let replaced: Vec<_> = files.iter().filter(differs).map(|it| it.path.as_str()).collect();
        let question = || text!("project-confirm-replace", paths = replaced.join(", "));
        if replaced.is_empty() || browser::confirm(&question()) {
            self.act(Action::Project(ProjectAction::Add(files)));
        }
    }

    fn show(&mut self, opened: Opened, drafts: Drafts) {
        self.unsaved = false;
        self.driver.stop();
        (self.recording, self.pile) = (None, None);
        own_files::lend(&opened.program);
        self.session = match opened.program.lesson.as_ref().and_then(|it| it.log.as_ref()) {
            Some(_) => Session::recorded(opened.program, Default::default()),
            None => Session::new(opened.program),
        };
        self.reading = self.session.is_recorded;
        self.draft = opened.draft.and_then(|id| OpenDraft::among(drafts, &id));
        self.notice = opened.notice.map(Notice::from);
        self.document += 1;
        self.related_lines.clear();
        let is_first_visit = opened.is_bare && Progress::begin();
        self.follows_course = matches!(opened.start, Some(Action::Begin(_))) && !self.embedded;
        // The bare address follows the learner, so Back would never return to this lesson.
        if self.follows_course
            && self.notice.is_none()
            && browser::parameter("lesson").is_none()
            && let Some(lesson) = &self.session.program.lesson
        {
            browser::rename_page(&link_to_lesson(&lesson.address));
        }
        if self.draft.is_some() {
            self.leave_course();
        }
        if let Some(start) = opened.start {
            self.act(start);
        }
        if is_first_visit && !self.embedded && !graph::wants_no_motion() {
            self.session.tour = Some(Tour::Waiting);
            self.tour_listeners = Some(shortcuts::listen_for_anything(&self.callbacks.act));
        }
    }
}

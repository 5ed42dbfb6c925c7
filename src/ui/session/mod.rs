//! The page's state and every way that it changes, with no browser in sight.
//!
//! A run is a pure function of its spec. So a fault or a console line is not sent into a running
//! program: it is added to the spec and the program runs again, with the same first steps.

mod action;
pub mod arguments;
mod assignment;
mod comparison;
pub mod console;
mod deck;
pub mod draft;
pub mod echo;
mod export;
mod landing;
pub mod link;
pub mod opening;
mod other_language;
pub mod preferences;
mod program;
mod project;
mod share;
#[cfg(test)]
pub mod tests;
mod tour;
mod typed_lines;

use std::rc::Rc;

pub use action::{Action, Effect};
pub use comparison::{ComparedRun, Rival};
use comparison::{Pinned, Variant};
use deck::Deck;
use landing::Landing;
pub use program::Program;
pub use project::ProjectAction;
pub use tour::Tour;

use crate::browser::{Ending, Loop, Update};
use crate::lesson::{Level, Mistake, Submission};
use crate::link::{ChosenTab, Link, PlacedFault};
use crate::notebook::is_source;
use crate::trace::findings::{Finding, findings};
use crate::trace::snapshot::{Snapshot, Timeline};
use crate::trace::{Diagnostic, Event, Fault, PlannedFault, RunSpec, Step, StreamInput};

pub struct Session {
    pub program: Program,
    /// The input of the latest run. Its source lags behind the editor until Run.
    pub spec: RunSpec,
    /// None while the run goes on.
    pub ending: Option<Ending>,
    /// The loop that the run is in, or was in when it was stopped.
    pub long_loop: Option<Loop>,
    /// What is on screen. A new run replaces it only once it has caught up, so nothing flashes.
    pub timeline: Rc<Timeline>,
    pub step: usize,
    pub snapshot: Rc<Snapshot>,
    pub playing: bool,
    /// The id of the chosen tab over the graph pane.
    pub view: String,
    pub level: Level,
    /// The picture that the learner has picked in the graph, in place of the step's own.
    pub chosen_tab: Option<ChosenTab>,
    pub deck: Deck,
    /// A handout is being made. Its steps are not the learner's, and show only their own pictures.
    pub is_printing: bool,
    /// How many milliseconds the player stays on a step.
    pub beat: u32,
    pub tour: Option<Tour>,
    /// The trace came from a file, so there is nothing to run again.
    pub is_recorded: bool,
    /// Empty until the run has come to an end.
    pub findings: Rc<[Finding]>,
    /// The program that the lesson's goals judge: the last whose run has ended.
    pub submission: Option<Rc<Submission>>,
    /// That of the run that goes on.
    started: Option<Rc<Submission>>,
    /// Those of the lesson's file that have not kept it from opening.
    pub mistakes: Vec<Mistake>,
    /// The run is the lesson's first, in which to look for them.
    awaits_review: bool,
    pub second_run: Option<ComparedRun>,
    /// How often files were added to the project, which may have changed the editor's text.
    pub additions: u32,
    /// How many of a link's faults had a moment that never came.
    pub missed_faults: usize,
    /// That of the project's file in the editor. None for the main one.
    open_path: Option<String>,
    pinned: Option<Pinned>,
    /// A link's pinned run, until it has been made.
    wanted_pin: Option<Rc<Link>>,
    variant: Option<Variant>,
    incoming: Incoming,
    /// A lesson's or a link's faults whose moments the run has yet to reach.
    unplanned: Vec<PlacedFault>,
}

#[derive(Default)]
struct Incoming {
    timeline: Timeline,
    /// How many of its first steps are the same as those on screen.
    shared_steps: usize,
    /// The step to show when it has caught up.
    destination: Option<usize>,
    /// Where to go instead, once the run has got there.
    landing: Option<Landing>,
    /// It has reached the moment of a fault, and may go on until its next update.
    is_reprieved: bool,
}

/// A destination that keeps up with a run as it grows.
pub const END: usize = usize::MAX;
pub const USUAL_BEAT: u32 = 1200;

/// What the learner may want to do about the step on screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Advice {
    WatchRecovery,
    OnTour(Tour),
    NothingToRecover {
        can_strike_earlier: bool,
    },
    ReplaceAnExecutor,
    /// The run has the setup of a goal.
    OfAGoal,
}

impl Session {
    /// Shows a program that has not run.
    pub fn new(program: Program) -> Self {
        Self {
            spec: program.spec(),
            view: program
                .lesson
                .as_ref()
                .and_then(|lesson| lesson.view.clone())
                .unwrap_or_default(),
            level: program.lesson.as_ref().map(|lesson| lesson.level).unwrap_or_default(),
            chosen_tab: None,
            deck: Deck::default(),
            is_printing: false,
            beat: USUAL_BEAT,
            tour: None,
            program,
            ending: Some(Ending::Finished(Rc::default())),
            long_loop: None,
            timeline: Rc::default(),
            step: 0,
            snapshot: Rc::default(),
            playing: false,
            is_recorded: false,
            findings: Rc::default(),
            submission: None,
            started: None,
            mistakes: Vec::new(),
            awaits_review: false,
            second_run: None,
            additions: 0,
            missed_faults: 0,
            open_path: None,
            pinned: None,
            wanted_pin: None,
            variant: None,
            incoming: Incoming::default(),
            unplanned: Vec::new(),
        }
    }

    /// Shows the end of a trace that was made elsewhere.
    pub fn recorded(program: Program, timeline: Rc<Timeline>) -> Self {
        let mut session = Self { is_recorded: true, ..Self::new(program) };
        session.show_recording(timeline);
        session
    }

    /// A lesson's log arrives after its card or its link has said where to go.
    pub fn show_recording(&mut self, timeline: Rc<Timeline>) {
        self.timeline = timeline;
        self.go_to(END);
        self.land();
        self.take_stock();
    }

    pub fn apply(&mut self, action: Action) -> Option<Effect> {
        if let Some(tour) = self.tour {
            return self.apply_on_tour(tour, action);
        }
        let moves = matches!(
            action,
            Action::GoTo(_) | Action::StepBy(_) | Action::TogglePlay | Action::Tick
        );
        let from = self.step;
        let effect = self.perform(action);
        if moves && self.step != from && !self.is_printing {
            self.follow_step(from);
        }
        effect
    }

    fn perform(&mut self, action: Action) -> Option<Effect> {
        match action {
            Action::Run
            | Action::Reread
            | Action::Configure(_)
            | Action::SetConf(_)
            | Action::Project(_)
            | Action::Enter(_)
            | Action::Inject(_)
                if self.is_recorded => {}
            Action::Edit(text) => self.edit(text),
            Action::Project(action) => return self.change_project(action),
            Action::SetArguments(typed) => self.program.arguments = typed,
            Action::SetConf(conf) => {
                self.program.conf = conf;
                return self.run();
            }
            Action::Configure(cluster) => {
                self.program.cluster = cluster;
                return self.run();
            }
            Action::Speak(language) => {
                self.speak(language);
                return self.run();
            }
            Action::Run => return self.run(),
            Action::Reread => return self.reread(),
            Action::Resume(bookmark) => return self.resume(*bookmark),
            Action::Begin(card) => return self.begin(card),
            Action::Turn(card) => self.turn(card),
            Action::Answer(prediction) => self.answer(prediction),
            Action::TakeHint => self.deck.hints += 1,
            Action::MeetGoals => self.deck.meets_goals = true,
            Action::Replay(replay) => return self.replay(&replay),
            Action::Stop if self.ending.is_some() => {}
            Action::Stop => return self.receive(Ending::Stopped.into()),
            Action::Enter(line) => return self.enter(line),
            Action::Prepare(lines) => self.program.prepared = lines,
            Action::Feed(input) => return self.feed(input),
            Action::Inject(fault) => return self.inject(self.position(), fault),
            Action::StrikeEarlier => {
                let PlannedFault { step, fault } = self.earlier_strike()?;
                return self.inject(step as usize, fault);
            }
            Action::Undo(index) => {
                let step = self.spec.faults.get(index)?.step as usize;
                self.spec.faults.truncate(index);
                let stay = if self.step == self.last_step() { END } else { self.step.min(step) };
                return self.run_again(step, stay);
            }
            Action::Show(view) => self.view = view,
            Action::DrawAt(level) => self.level = level,
            Action::ChooseTab(tab) => self.chosen_tab = Some(tab),
            Action::Print(is_printing) => self.is_printing = is_printing,
            Action::Pace(beat) => self.beat = beat,
            Action::Pin => self.pin(),
            Action::CompareAdaptive => self.compare_adaptive(),
            Action::Compare(rival, run) => {
                self.take_rival(&rival, run);
                self.review();
            }
            Action::GoTo(step) => self.pause_at(step),
            Action::StepBy(1)
                if self.is_at_end()
                    && let Some(line) = self.next_prepared() =>
            {
                return self.enter(line);
            }
            Action::StepBy(steps) => self.pause_at(self.position().saturating_add_signed(steps)),
            Action::TogglePlay => self.toggle_play(),
            Action::Tick if self.playing => {
                self.go_to(self.position() + 1);
                self.playing = self.step < self.last_step() || self.ending.is_none();
            }
            Action::Tick | Action::TakeOver => {}
            Action::Receive(update) => return self.receive(update),
            Action::FindLoop(found) => self.long_loop = found,
        }
        None
    }

    /// Whether the action is the learner's own work, which a draft must keep. The cluster's size
    /// alone is too little to start one.
    pub fn is_for_draft(&self, action: &Action, has_draft: bool) -> bool {
        match action {
            Action::Edit(_) | Action::Prepare(_) | Action::SetArguments(_) => true,
            Action::SetConf(_) => true,
            Action::Project(action) => {
                !matches!(action, ProjectAction::Open(_)) && !self.is_recorded
            }
            Action::Feed(input) => has_draft || input.lines != self.program.stream.lines,
            Action::Configure(_) | Action::Speak(_) => has_draft,
            _ => false,
        }
    }

    pub fn last_step(&self) -> usize {
        self.timeline.steps().len().saturating_sub(1)
    }

    /// The editor no longer holds the program that ran, so the trace's line numbers may be off.
    pub fn is_stale(&self) -> bool {
        self.program.code != self.spec.source
            || !self.program.files.iter().eq(self
                .spec
                .files
                .iter()
                .filter(|it| is_source(&it.path)))
            || arguments::split(&self.program.arguments).words != self.spec.arguments
    }

    /// The run on screen is of the lesson's own program, on its cluster.
    pub fn runs_the_lesson(&self) -> bool {
        let RunSpec { source, cluster, conf, .. } = &self.spec;
        let lesson = self.program.lesson.as_ref();
        lesson.is_some_and(|it| (&it.code, &it.cluster, &it.conf) == (source, cluster, conf))
    }

    /// The error that ended the program in the editor. Those of console lines stay in the console.
    pub fn error(&self) -> Option<&Diagnostic> {
        self.timeline.steps().iter().take_while(|_| !self.is_recorded).find_map(
            |step| match &step.event {
                Event::ApplicationEnded { error } => Some(error.as_ref()),
                _ => None,
            },
        )?
    }

    pub fn advice(&self) -> Option<Advice> {
        let executors = &self.snapshot.executors;
        if self.is_recorded || self.tour.is_some() {
            return self.tour.map(Advice::OnTour);
        }
        if !executors.is_empty() && executors.values().all(|executor| !executor.is_alive()) {
            return Some(Advice::ReplaceAnExecutor);
        }
        let (shown, later) = self.timeline.steps().split_at_checked(self.step + 1)?;
        let loss = matches!(
            shown[self.step].event,
            Event::ExecutorLost(_)
                | Event::ExecutorSilent { .. }
                | Event::BlockLost { .. }
                | Event::TaskSabotaged { .. }
        );
        if !loss || self.playing || self.ending.is_none() {
            self.shows_goals_setup().then_some(Advice::OfAGoal)
        } else if later.iter().any(|step| matches!(step.event, Event::JobEnded { .. })) {
            let took_nothing = matches!(&shown[self.step].event, Event::ExecutorLost(loss)
                if loss.running_tasks.len() + loss.blocks.len() + loss.lost_map_outputs.len() == 0);
            (!took_nothing).then_some(Advice::WatchRecovery)
        } else {
            Some(Advice::NothingToRecover { can_strike_earlier: self.earlier_strike().is_some() })
        }
    }

    /// Starts afresh, with no console lines and no faults but the lesson's.
    fn run(&mut self) -> Option<Effect> {
        self.spec = self.program.spec();
        self.started = Some(self.program.submission().into());
        let lesson_faults = self.program.lesson.iter().flat_map(|lesson| &lesson.faults);
        self.unplanned = lesson_faults.map(PlacedFault::from).collect();
        self.run_again(0, END)
    }

    /// Console lines and faults belong to the source that ran, so with any of those it runs again.
    fn reread(&mut self) -> Option<Effect> {
        if self.spec.console.is_empty() && self.spec.faults.is_empty() {
            return self.run();
        }
        self.run_again(0, END)
    }

    fn feed(&mut self, input: StreamInput) -> Option<Effect> {
        let sent = input.lines.get(self.spec.stream.lines.len()).map(|line| line.batch);
        (self.program.stream, self.spec.stream) = (input.clone(), input);
        let effect = self.run_again(self.last_step(), END);
        self.incoming.landing = sent.map(Landing::Batch);
        effect
    }

    fn run_again(&mut self, shared_steps: usize, destination: usize) -> Option<Effect> {
        let destination = Some(destination);
        self.incoming = Incoming { shared_steps, destination, ..Incoming::default() };
        (self.ending, self.long_loop, self.variant) = (None, None, None);
        self.playing = false;
        self.awaits_review = false;
        self.deck.answers.clear();
        Some(Effect::Start)
    }

    fn inject(&mut self, step: usize, fault: Fault) -> Option<Effect> {
        self.spec.faults.retain(|planned| (planned.step as usize) < step);
        self.spec.faults.push(PlannedFault { step: step as u32, fault });
        self.run_again(step + 1, step + 1)
    }

    /// The last fault, if it ends an executor, moved to when its victim last had a task.
    fn earlier_strike(&self) -> Option<PlannedFault> {
        let fault = self.spec.faults.last()?.fault;
        let (Fault::KillExecutor(victim)
        | Fault::CrashExecutor(victim)
        | Fault::SilenceExecutor(victim)) = fault
        else {
            return None;
        };
        let step = self.timeline.steps().iter().rposition(
            |step| matches!(&step.event, Event::TaskStarted(task) if task.executor == victim),
        )?;
        Some(PlannedFault { step: step as u32, fault })
    }

    fn receive(&mut self, Update { steps, ending }: Update) -> Option<Effect> {
        let interrupted = !matches!(ending, None | Some(Ending::Finished(_)));
        // The end of the run before may have been on its way when this one started.
        let opens =
            matches!(steps.first(), Some(Step { event: Event::ApplicationStarted { .. }, .. }));
        if self.incoming.timeline.steps().is_empty() && !opens && !interrupted {
            return None;
        }
        self.incoming.timeline.extend(steps);
        if interrupted {
            self.keep_shared_steps();
            self.drop_unfinished_line();
        } else if let Some(planned) = self.next_fault() {
            // A run that comes to its end leaves its workers to the next, and it is nearly there.
            if ending.is_none() && !std::mem::replace(&mut self.incoming.is_reprieved, true) {
                return None;
            }
            self.spec.faults.push(planned);
            self.unplanned.remove(0);
            (self.incoming.timeline, self.incoming.is_reprieved) = Default::default();
            return Some(Effect::Start);
        }
        self.ending = ending;
        if !self.is_catching_up() {
            self.timeline = Rc::new(self.incoming.timeline.clone());
            self.go_to(self.incoming.destination.unwrap_or(self.step));
            self.land();
        }
        self.findings = Rc::default();
        if self.ending.is_some() {
            self.take_stock();
        }
        interrupted.then_some(Effect::Stop)
    }

    /// What can be said of a run once it is over.
    fn take_stock(&mut self) {
        let lesson = self.program.lesson.as_ref();
        let is_shown = |finding: &Finding| lesson.is_none_or(|lesson| lesson.shows(finding));
        self.findings = findings(&self.timeline).into_iter().filter(is_shown).collect();
        self.submission = self.started.take().or(self.submission.take());
        self.review();
    }

    /// A run that is cut short before it has told of any step would have repeated these.
    fn keep_shared_steps(&mut self) {
        if self.incoming.timeline.steps().is_empty() {
            let shared = self.timeline.steps().iter().take(self.incoming.shared_steps);
            self.incoming.timeline.extend(shared.map(|step| Step::clone(step)));
        }
    }

    fn next_fault(&self) -> Option<PlannedFault> {
        self.unplanned.first()?.plan(self.incoming.timeline.steps(), &self.spec.faults)
    }

    fn is_catching_up(&self) -> bool {
        self.ending.is_none() && self.incoming.timeline.steps().len() <= self.incoming.shared_steps
    }

    /// The step that the learner is at, or is on the way to: a click may come before the last
    /// one's run has caught up.
    fn position(&self) -> usize {
        self.incoming.destination.filter(|step| *step != END).unwrap_or(self.step)
    }

    fn go_to(&mut self, step: usize) {
        let catching_up = self.is_catching_up();
        let following = step == END && self.ending.is_none();
        self.incoming.destination = (catching_up || following).then_some(step);
        if !catching_up {
            self.step = step.min(self.last_step());
            self.snapshot = self.timeline.snapshot_at(self.step);
            // The tab must not change under a learner who is typing, or while a run grows.
            if !self.is_stale() && !following {
                self.follow_line();
            }
        }
    }

    fn pause_at(&mut self, step: usize) {
        (self.playing, self.incoming.landing) = (false, None);
        self.go_to(step);
    }

    fn toggle_play(&mut self) {
        (self.playing, self.incoming.landing) = (!self.playing, None);
        if self.playing {
            let finished = self.position() == self.last_step() && self.ending.is_some();
            self.go_to(if finished { 0 } else { self.position() + 1 });
        }
    }
}

//! All that can happen to a session, and what the page must then do.

use std::rc::Rc;

use super::{ComparedRun, ProjectAction, Rival};
use crate::browser::{Loop, Update};
use crate::lesson::{Level, Replay};
use crate::link::{Bookmark, ChosenTab};
use crate::trace::{ClusterConfig, Fault, Language, StreamInput};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Gives the new text of the file in the editor.
    Edit(String),
    Project(ProjectAction),
    SetArguments(String),
    Configure(ClusterConfig),
    /// Replaces Spark's settings.
    SetConf(Vec<(String, String)>),
    /// Says which language the code in the editor is in.
    Speak(Language),
    Run,
    /// The files that a program can read have changed.
    Reread,
    /// Runs, and goes on as the sender of a link had.
    Resume(Box<Bookmark>),
    /// Runs a lesson, and opens it on this card.
    Begin(usize),
    /// Turns to a card.
    Turn(usize),
    /// Gives a prediction for the question on screen.
    Answer(String),
    TakeHint,
    /// The program that was judged last meets all the lesson's goals.
    MeetGoals,
    /// Opens the run that a goal was judged by, or one that a fault has broken.
    Replay(Rc<Replay>),
    Stop,
    Enter(String),
    /// Replaces the prepared lines.
    Prepare(String),
    /// Replaces what is typed into the program's streams, and how long it waits for them.
    Feed(StreamInput),
    Inject(Fault),
    /// Moves the last fault from after the program's end into its last job.
    StrikeEarlier,
    /// Takes this fault out of the plan, and the later ones, whose steps would no longer fit.
    Undo(usize),
    /// Chooses a view by its id.
    Show(String),
    DrawAt(Level),
    ChooseTab(ChosenTab),
    /// Starts or ends the making of a handout.
    Print(bool),
    /// Sets the beat.
    Pace(u32),
    /// Keeps the run on screen to compare later ones with.
    Pin,
    /// Runs the program once more, with adaptive execution switched the other way.
    CompareAdaptive,
    /// A run to compare with is over.
    Compare(Rival, ComparedRun),
    GoTo(usize),
    StepBy(isize),
    TogglePlay,
    /// Any key or click, which ends the tour.
    TakeOver,
    Tick,
    Receive(Update),
    FindLoop(Option<Loop>),
}

/// What the driver's worker must do after an action.
#[derive(Debug, PartialEq)]
pub enum Effect {
    Start,
    Stop,
}

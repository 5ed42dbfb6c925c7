//! A lesson: cards to read and answer, a program, a cluster and a plan of faults, in one text file.
//!
//! With goals it is an assignment too: `goal` judges a program, `explore` tries to break it, and
//! `marking` is what is handed in and what comes back.
//!
//! `docs/lessons.md` describes the format. Its vocabulary is in three tables: `moment::SUBJECTS`,
//! `measure::READERS` and the `match` in `fault.rs`. Nothing here fetches, stores or runs
//! anything: that is for the page or the command line.

mod card;
mod explore;
mod fault;
mod fields;
mod goal;
mod marking;
pub mod measure;
mod mistake;
mod moment;
mod parse;
mod part;
mod ran;
mod review;
pub mod sections;
mod spelling;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use serde::{Deserialize, Serialize};

pub use card::{Card, Question};
pub use explore::{Change, Explorer, Recovery, Trial, USUAL_BUDGET};
pub use fault::LessonFault;
pub use goal::{Difference, Goal, Judge, Shortfall, Verdict};
pub use marking::{Mark, RUNS_OF_PATIENCE, Submission, Unreadable, marks};
pub use mistake::{Flaw, Mistake};
pub use moment::Moment;
pub use part::students_copy;
pub use ran::{Cutoff, RUN_SECONDS, Ran, Replay};
pub use review::Run;
pub use spelling::narrow;

use crate::trace::findings::Finding;
use crate::trace::{ClusterConfig, Language, ProjectFile, Step};

/// Gives the sentence that has this key in `goals.ftl` or `mistakes.ftl`, with these values in it.
pub type Say<'a> = &'a dyn Fn(&str, &[(&str, String)]) -> String;

/// A lesson as it reads in one programming language.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lesson {
    /// What `?lesson=` must say to open it: for a lesson of the course, its id.
    pub address: String,
    pub id: String,
    pub title: String,
    pub language: Language,
    /// Those that the file has a program in.
    pub languages: Vec<Language>,
    pub code: String,
    pub cluster: ClusterConfig,
    /// Spark's settings, as `spark-submit --conf` takes them.
    pub conf: Vec<(String, String)>,
    pub faults: Vec<LessonFault>,
    /// The id of the tab over the graph pane to open on.
    pub view: Option<String>,
    pub level: Level,
    /// The address of a Spark event log that stands in for the program.
    pub log: Option<String>,
    /// A part of the message with which the program is meant to fail.
    pub error: Option<String>,
    /// What is typed into a streaming program's socket.
    pub input: String,
    pub cards: Vec<Card>,
    pub compared: Option<Compared>,
    /// The data that its programs can read.
    pub files: Vec<ProjectFile>,
    pub goals: Vec<Goal>,
    /// In Markdown, in the order in which they are offered.
    pub hints: Vec<String>,
    pub solution: Option<String>,
    /// The topics of the findings that would give the solution away.
    pub hidden_findings: Vec<&'static str>,
    /// The sections that a file of an older version opens without, though they look meant for it.
    pub passed_over: Vec<Mistake>,
    /// Where the program's section and each of the faults stand in the file.
    pub code_line: Option<usize>,
    pub fault_lines: Vec<usize>,
}

impl Lesson {
    pub fn shows(&self, finding: &Finding) -> bool {
        !self.hidden_findings.contains(&finding.problem.topic())
    }

    /// The step to rest on at first, so that the run gives no answer away. None for the last.
    pub fn opening(&self, steps: &[Rc<Step>]) -> Option<usize> {
        let questions = self.cards.iter().filter(|card| card.question.is_some());
        questions.filter_map(|card| card.at?.step(steps)).min()
    }
}

/// What the graph's boxes are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// The calls that the learner wrote.
    #[default]
    Program,
    /// The RDDs that Spark made for them.
    Rdds,
}

/// A second run to show beside the lesson's own.
#[derive(Clone, Debug, PartialEq)]
pub struct Compared {
    /// For the lesson's own run, then for the second.
    pub labels: [String; 2],
    /// The second run's program, cluster and faults. It has no cards.
    pub lesson: Rc<Lesson>,
}

fn number(word: &str) -> Result<u32, Flaw> {
    word.parse().map_err(|_| Flaw::NotANumber { word: word.into() })
}

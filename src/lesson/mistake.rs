//! What can be wrong with a lesson's file.

use super::{Moment, Say, Shortfall};

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// None if it is about the file as a whole.
    pub line: Option<usize>,
    pub flaw: Flaw,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Flaw {
    NotALesson {
        first_line_wanted: String,
    },
    UnknownVersion {
        version: u32,
    },
    /// A field, or a section with its `===`.
    Missing {
        name: &'static str,
    },
    /// A line of the header is not `name: value`.
    NotAField,
    UnknownField {
        name: String,
    },
    WrongValue {
        name: String,
        value: String,
    },
    NotANumber {
        word: String,
    },
    UnknownFault {
        fault: String,
    },
    FaultWithoutMoment,
    UnknownMoment {
        moment: String,
    },
    UnknownMeasure {
        measure: String,
    },
    /// The section `compared` has more or fewer than two lines.
    NotTwoLabels,
    UnknownSection {
        name: String,
        meant: Option<&'static str>,
    },
    SectionNeedsVersion {
        name: String,
        version: u32,
    },
    /// A line is nearly the start of a section.
    MiswrittenStart,
    FileWithoutName,
    FileTwice {
        name: String,
    },
    UnknownFile {
        name: String,
    },
    UnknownCheck {
        check: String,
    },
    UnknownOperator {
        name: String,
        meant: Option<&'static str>,
    },
    /// A goal has lines below `---`, and no check that compares them.
    LinesWithoutCheck,

    // These show only in a run.
    NeverComes {
        moment: Moment,
    },
    NothingToMeasure {
        measure: String,
    },
    WrongFigure {
        measure: String,
        figure: String,
        found: String,
    },
    ProgramFails(Box<Shortfall>),
    /// The header says that it fails with this.
    ProgramSucceeds {
        error: String,
    },
    SolutionFails(Box<Shortfall>),
    StartMeetsGoals,
    AnswerShown,
}

impl Mistake {
    pub fn in_words(&self, say: Say) -> String {
        let problem = self.flaw.in_words(say);
        match self.line {
            Some(line) => {
                say("lesson-bad-line", &[("line", line.to_string()), ("problem", problem)])
            }
            None => problem,
        }
    }
}

impl Flaw {
    pub(super) fn at(self, line: usize) -> Mistake {
        Mistake { line: Some(line), flaw: self }
    }

    pub fn in_words(&self, say: Say) -> String {
        use Flaw::*;
        match self.clone() {
            NotALesson { first_line_wanted } => {
                say("lesson-bad-start", &[("start", first_line_wanted)])
            }
            UnknownVersion { version } => {
                say("lesson-bad-version", &[("version", version.to_string())])
            }
            Missing { name } => say("lesson-bad-missing", &[("name", name.into())]),
            NotAField => say("lesson-bad-field", &[]),
            UnknownField { name } => say("lesson-bad-name", &[("name", name)]),
            WrongValue { name, value } => {
                say("lesson-bad-value", &[("name", name), ("value", value)])
            }
            NotANumber { word } => say("lesson-bad-number", &[("word", word)]),
            UnknownFault { fault } => say("lesson-bad-fault", &[("fault", fault)]),
            FaultWithoutMoment => say("lesson-bad-no-moment", &[]),
            UnknownMoment { moment } => say("lesson-bad-moment", &[("moment", moment)]),
            UnknownMeasure { measure } => say("lesson-bad-measure", &[("measure", measure)]),
            NotTwoLabels => say("lesson-bad-labels", &[]),
            UnknownSection { name, meant: None } => say("lesson-bad-section", &[("name", name)]),
            UnknownSection { name, meant: Some(meant) } => {
                say("lesson-bad-section-meant", &[("name", name), ("meant", meant.into())])
            }
            SectionNeedsVersion { name, version } => say(
                "lesson-bad-section-version",
                &[("name", name), ("version", version.to_string())],
            ),
            MiswrittenStart => say("lesson-bad-section-start", &[]),
            FileWithoutName => say("lesson-bad-file-name", &[]),
            FileTwice { name } => say("lesson-bad-file-twice", &[("name", name)]),
            UnknownFile { name } => say("lesson-bad-file", &[("name", name)]),
            UnknownCheck { check } => say("lesson-bad-check", &[("check", check)]),
            LinesWithoutCheck => say("lesson-bad-lines", &[]),
            NeverComes { moment } => say("lesson-bad-never", &[("moment", moment.to_string())]),
            NothingToMeasure { measure } => say("lesson-bad-absent", &[("measure", measure)]),
            WrongFigure { measure, figure, found } => say(
                "lesson-bad-figure",
                &[("measure", measure), ("figure", figure), ("found", found)],
            ),
            ProgramFails(how) => say("lesson-bad-program", &[("how", how.in_words(say))]),
            ProgramSucceeds { error } => say("lesson-bad-no-error", &[("error", error)]),
            SolutionFails(how) => say("lesson-bad-solution", &[("how", how.in_words(say))]),
            UnknownOperator { name, meant: None } => say("lesson-bad-operator", &[("name", name)]),
            UnknownOperator { name, meant: Some(meant) } => {
                say("lesson-bad-operator-meant", &[("name", name), ("meant", meant.into())])
            }
            AnswerShown => say("lesson-bad-spoiler", &[]),
            StartMeetsGoals => say("lesson-bad-solved", &[]),
        }
    }
}

impl From<Flaw> for Mistake {
    fn from(flaw: Flaw) -> Self {
        Self { line: None, flaw }
    }
}

//! A goal is something that the learner's own program must achieve, such as one shuffle at most.
//!
//! It is a few checks, and the data, cluster and faults under which they must hold. The [`Judge`]
//! has the program run in that way, and reads each check from the trace.

mod check;
mod comparison;
mod judge;
mod lines;
mod operators;
mod shortfall;

pub use judge::{Judge, Verdict};
pub use lines::Difference;
pub use shortfall::Shortfall;

use super::sections::{self, Line, Section};
use super::*;
use check::Check;

const OWN_FIELDS: [&str; 6] = ["check", "require", "forbid", "points", "data", "input"];

#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    /// In Markdown.
    pub text: String,
    /// That of its section.
    pub line: usize,
    pub points: u32,
    /// The students' copy does not have it.
    pub is_teachers: bool,
    /// It is not judged by the run that the learner sees.
    pub has_own_setup: bool,
    /// The operators that it forbids, each with its line.
    pub forbidden: Vec<(usize, String)>,
    has_own_faults: bool,
    checks: Vec<Check>,
    /// The files, cluster and faults of its run.
    setup: Rc<Lesson>,
}

impl Goal {
    /// None if it says nothing in the lesson's language. Only a teacher's goal has `teachers_files`.
    pub(super) fn parse(
        section: &Section,
        translation: Option<&Section>,
        lesson: &Lesson,
        teachers_files: Option<&[ProjectFile]>,
    ) -> Result<Option<Self>, Mistake> {
        let lines = section.lines_in(lesson.language);
        let (lines, expected) = sections::at_rule(&lines);
        let (fields, text) = fields_and_text(lines)?;
        let text = translation.map_or(text, |it| it.lines_in(lesson.language));
        if fields.is_empty() && text.iter().all(Line::is_blank) && !section.is_blank() {
            return Ok(None);
        }

        // The lesson's `error` is about its own program, which is what the learner has to mend.
        let mut setup = Lesson { error: None, ..lesson.clone() };
        teachers_files.into_iter().flatten().for_each(|file| setup.put(file.clone()));
        let (sources, mut checks, mut written) = (setup.files.clone(), Vec::new(), Vec::new());
        let has_own_faults = fields.iter().any(|(name, ..)| name == "fault");
        if has_own_faults {
            setup.clear_faults();
        }
        let (mut points, mut forbidden) = (1, Vec::new());
        for (name, value, line) in fields {
            let wrong = || line.blame(Flaw::WrongValue { name: name.clone(), value: value.into() });
            let text_of = |path: &str| {
                let file = sources.iter().find(|file| file.path == path.trim());
                let unknown = || line.blame(Flaw::UnknownFile { name: path.trim().into() });
                file.map(|file| file.text.clone()).ok_or_else(unknown)
            };
            match name.as_str() {
                "check" | "require" | "forbid" => {
                    let sentence = if name == "check" { value } else { &format!("{name} {value}") };
                    let check = Check::parse(sentence, expected, lesson.language);
                    let check = check.map_err(|flaw| line.blame(flaw))?;
                    if let Check::Avoids(names) = &check {
                        forbidden.extend(names.iter().map(|name| (line.number, name.clone())));
                    }
                    checks.push(check);
                    written.push(format!("`{sentence}`"));
                }
                "points" => points = value.parse().map_err(|_| wrong())?,
                "input" => setup.input = text_of(value)?.to_string(),
                "data" => {
                    let (path, stand_in) = value.split_once('=').ok_or_else(wrong)?;
                    setup.put(ProjectFile { path: path.trim().into(), text: text_of(stand_in)? });
                }
                _ => setup.read_field(line)?,
            }
        }
        if checks.is_empty() {
            return Err(section.name.blame(Flaw::Missing { name: "check" }));
        }
        if let Some(line) = expected.iter().find(|line| !line.is_blank())
            && !checks.iter().any(Check::takes_lines)
        {
            return Err(line.blame(Flaw::LinesWithoutCheck));
        }
        let text = sections::join(&text);
        let program = Submission::default();
        Ok(Some(Self {
            text: if text.is_empty() { written.join(", ") } else { text },
            line: section.name.number,
            points,
            is_teachers: teachers_files.is_some(),
            has_own_setup: setup.spec(&program) != lesson.spec(&program)
                || setup.faults != lesson.faults,
            forbidden,
            has_own_faults,
            checks,
            setup: Rc::new(setup),
        }))
    }
}

impl Lesson {
    /// Whether only the teacher's goals have this file.
    pub fn keeps_back(&self, file: &ProjectFile) -> bool {
        let mut goals = self.goals.iter().filter(|goal| goal.setup.files.contains(file)).peekable();
        !self.files.contains(file) && goals.peek().is_some() && goals.all(|goal| goal.is_teachers)
    }

    fn put(&mut self, file: ProjectFile) {
        self.files.retain(|known| known.path != file.path);
        self.files.push(file);
    }
}

type Field<'a> = (String, &'a str, Line<'a>);

/// A field that slipped into the text would leave the goal too easy, and nobody would notice. So
/// one in lower case counts wherever it stands, and one that is nearly a field is a mistake.
fn fields_and_text<'a>(lines: &[Line<'a>]) -> Result<(Vec<Field<'a>>, Vec<Line<'a>>), Mistake> {
    let of_a_run = fields::of_a_run();
    let names = || of_a_run.iter().map(String::as_str).chain(OWN_FIELDS);
    let (mut fields, mut text) = (Vec::new(), Vec::<Line>::new());
    for &line in lines {
        let (name, value) = line.field().unwrap_or_default();
        let is_lower_case = line.text.trim_start().starts_with(&name);
        let is_at_start = text.iter().all(Line::is_blank);
        if names().any(|known| known == name) && (is_lower_case || is_at_start) {
            fields.push((name, value, line));
        } else if is_at_start && line.is_nearly_one_of(names()) {
            return Err(line.blame(Flaw::UnknownField { name }));
        } else {
            text.push(line);
        }
    }
    Ok((fields, text))
}

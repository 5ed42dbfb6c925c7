//! The marks of a class as CSV, and those of one student as Gradescope's `results.json`.

use serde_json::json;

use crate::lesson::spelling::shortened;
use crate::lesson::*;

/// Excel breaks the row at a longer cell.
const LONGEST_CELL: usize = 32_767;

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    /// The file's path.
    pub submission: String,
    pub student: String,
    /// In the submission's language.
    pub lesson: Rc<Lesson>,
    /// The id of the lesson that the file names, if it names one.
    pub handed_in_for: String,
    pub verdicts: Result<Vec<Verdict>, Unreadable>,
}

impl Mark {
    pub fn passed(&self) -> usize {
        self.goals_met().count()
    }

    pub fn total(&self) -> usize {
        self.lesson.goals.len()
    }

    pub fn points(&self) -> u64 {
        self.goals_met().map(|goal| u64::from(goal.points)).sum()
    }

    /// What the teacher should know about the file itself.
    pub fn remark(&self, say: Say) -> Option<String> {
        match &self.verdicts {
            Err(unreadable) => Some(unreadable.in_words(say)),
            Ok(_) if ["", &self.lesson.id].contains(&self.handed_in_for.as_str()) => None,
            Ok(_) => Some(say("mark-other-lesson", &[("id", shortened(&self.handed_in_for))])),
        }
    }

    fn verdict(&self, goal: usize) -> Option<&Verdict> {
        self.verdicts.as_ref().ok()?.get(goal)
    }

    fn is_met(&self, goal: usize) -> bool {
        self.verdict(goal).is_some_and(|verdict| verdict.shortfall.is_none())
    }

    fn goals_met(&self) -> impl Iterator<Item = &Goal> {
        let goals = self.lesson.goals.iter().enumerate();
        goals.filter(|(index, _)| self.is_met(*index)).map(|(_, goal)| goal)
    }

    /// For the link to a failed goal's run, which is opened with no table beside it.
    pub fn caption(&self, goal: usize, found: &str, say: Say) -> String {
        let (file, title) =
            (("file", self.submission.clone()), ("title", self.lesson.title.clone()));
        say(
            "mark-caption",
            &[file, title, ("number", (goal + 1).to_string()), ("found", found.into())],
        )
    }

    /// What was found, and the run that shows it.
    pub fn failure(&self, goal: usize, say: Say) -> Option<(String, &Replay)> {
        let verdict = self.verdict(goal)?;
        Some((verdict.shortfall.as_ref()?.in_words(say), &verdict.replay))
    }
}

/// A row for each mark. `link` gives the address that replays a run, with a caption.
pub fn csv(marks: &[Mark], say: Say, link: &dyn Fn(&Replay, String) -> String) -> String {
    let goals = marks.iter().map(Mark::total).max().unwrap_or(0);
    let own = ["submission", "passed", "total", "points", "student", "remark"].map(String::from);
    let of_goal = |number| ["", " found", " link"].map(|part| format!("goal {number}{part}"));
    let mut rows = vec![Vec::from_iter(own.into_iter().chain((1..=goals).flat_map(of_goal)))];
    for mark in marks {
        let mut row = vec![
            mark.submission.clone(),
            mark.passed().to_string(),
            mark.total().to_string(),
            mark.points().to_string(),
            shortened(&mark.student),
            mark.remark(say).unwrap_or_default(),
        ];
        for goal in 0..goals {
            let result = if mark.is_met(goal) { "passed" } else { "failed" };
            let failure = mark.failure(goal, say).map(|(found, replay)| {
                let link = link(replay, mark.caption(goal, &found, say));
                (found, link)
            });
            let (found, mut link) = failure.unwrap_or_default();
            if link.len() > LONGEST_CELL {
                link = say("mark-link-too-long", &[]);
            }
            row.extend([if goal < mark.total() { result } else { "" }.to_owned(), found, link]);
        }
        rows.push(row);
    }
    rows.into_iter().map(line).collect()
}

fn line(cells: Vec<String>) -> String {
    let cells: Vec<_> = cells.into_iter().map(as_text).collect();
    // There is room for every byte to be a quote, which is doubled.
    let mut bytes = vec![0; cells.iter().map(|cell| 2 * cell.len() + 4).sum()];
    let (mut writer, mut end) = (csv_core::Writer::new(), 0);
    for (index, cell) in cells.iter().enumerate() {
        if index > 0 {
            end += writer.delimiter(&mut bytes[end..]).1;
        }
        end += writer.field(cell.as_bytes(), &mut bytes[end..]).2;
    }
    end += writer.terminator(&mut bytes[end..]).1;
    String::from_utf8_lossy(&bytes[..end]).into_owned()
}

/// A spreadsheet takes a cell that starts with one of these for a formula, unless `'` comes first.
fn as_text(cell: String) -> String {
    let signs = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let is_risky = cell.trim_start().starts_with(signs) || cell.starts_with(['\t', '\r', '\n']);
    if is_risky { format!("'{cell}") } else { cell }
}

/// The teacher's goals show only once the marks are published, so a resubmission learns nothing.
pub fn gradescope(mark: &Mark, say: Say) -> String {
    let test = |(index, goal): (usize, &Goal)| {
        let is_met = mark.is_met(index);
        json!({
            "number": (index + 1).to_string(),
            "name": goal.text.split_whitespace().collect::<Vec<_>>().join(" "),
            "name_format": "text",
            "score": if is_met { goal.points } else { 0 },
            "max_score": goal.points,
            "status": if is_met { "passed" } else { "failed" },
            "output": mark.failure(index, say).map(|(found, _)| found).unwrap_or_default(),
            "output_format": "text",
            "visibility": if goal.is_teachers { "after_published" } else { "visible" },
        })
    };
    let results = json!({
        "score": mark.points(),
        "output": mark.remark(say).unwrap_or_default(),
        "output_format": "text",
        "tests": mark.lesson.goals.iter().enumerate().map(test).collect::<Vec<_>>(),
    });
    format!("{results:#}\n")
}

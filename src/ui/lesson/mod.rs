//! A lesson: a short text, a program, a cluster and a plan of faults, in one plain text file.
//!
//! `docs/lessons.md` describes the format.

mod fault;
pub mod markdown;
#[cfg(test)]
mod tests;

use std::rc::Rc;

pub use fault::LessonFault;
use serde_json::Value;

use crate::trace::ClusterConfig;

const FIRST_LINE: &str = "rddscope lesson 1";

/// The course, in order.
const FILES: [&str; 6] = [
    include_str!("../../../static/lessons/laziness.txt"),
    include_str!("../../../static/lessons/narrow-and-wide.txt"),
    include_str!("../../../static/lessons/stages.txt"),
    include_str!("../../../static/lessons/caching.txt"),
    include_str!("../../../static/lessons/lost-partition.txt"),
    include_str!("../../../static/lessons/lost-shuffle.txt"),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lesson {
    pub id: String,
    pub title: String,
    /// In the Markdown subset of [`markdown`].
    pub text: String,
    pub scala: String,
    pub cluster: ClusterConfig,
    pub faults: Vec<LessonFault>,
}

pub fn course() -> Rc<[Rc<Lesson>]> {
    thread_local! {
        static COURSE: Rc<[Rc<Lesson>]> =
            FILES.map(|file| Rc::new(Lesson::parse(file).expect("a valid lesson"))).into();
    }
    COURSE.with(Rc::clone)
}

pub fn find(id: &str) -> Option<Rc<Lesson>> {
    course().iter().find(|lesson| lesson.id == id).cloned()
}

impl Lesson {
    pub fn parse(file: &str) -> Result<Self, String> {
        let file = file.replace("\r\n", "\n");
        let mut parts = file.split("\n=== ");
        let mut header = parts.next().unwrap_or_default().lines().zip(1..);
        if header.next() != Some((FIRST_LINE, 1)) {
            return Err(format!("line 1 must be `{FIRST_LINE}`"));
        }
        let mut lesson = Self::default();
        for (line, number) in header.filter(|(line, _)| !line.trim().is_empty()) {
            lesson.read_field(line).map_err(|problem| format!("line {number}: {problem}"))?;
        }
        for part in parts {
            let (name, body) = part.split_once('\n').unwrap_or((part, ""));
            let body = body.trim_matches('\n').to_owned();
            match name.trim() {
                "text" => lesson.text = body,
                "scala" => lesson.scala = body,
                // Such as another language's program, which a later release may know.
                _ => {}
            }
        }
        let required = [("id", &lesson.id), ("title", &lesson.title), ("scala", &lesson.scala)];
        match required.iter().find(|(_, value)| value.is_empty()) {
            Some((name, _)) => Err(format!("`{name}` is missing")),
            None => Ok(lesson),
        }
    }

    fn read_field(&mut self, line: &str) -> Result<(), String> {
        let (name, value) = line.split_once(':').ok_or("expected `name: value`")?;
        let value = value.trim();
        match name {
            "id" => self.id = value.to_owned(),
            "title" => self.title = value.to_owned(),
            "fault" => self.faults.push(value.parse()?),
            _ => self.cluster = with_setting(&self.cluster, name, value)?,
        }
        Ok(())
    }
}

/// Goes by the names of `ClusterConfig`'s fields, so that a new setting needs no code here.
fn with_setting(cluster: &ClusterConfig, name: &str, value: &str) -> Result<ClusterConfig, String> {
    let wrong_value = |_| format!("`{value}` is not a value for `{name}`");
    let mut settings = serde_json::to_value(cluster).map_err(wrong_value)?;
    let setting = settings.get_mut(name).ok_or(format!("unknown field `{name}`"))?;
    *setting = value.parse::<Value>().map_err(wrong_value)?;
    serde_json::from_value(settings).map_err(wrong_value)
}

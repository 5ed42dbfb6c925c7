//! What the learner has open, and the run that it stands for.

use std::rc::Rc;

use super::arguments;
use crate::lesson::Lesson;
use crate::link::DataFile;
use crate::notebook::is_source;
use crate::trace::{
    ClusterConfig, Language, ProjectFile, RunSpec, StreamInput, TypedLine, file_name,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Program {
    pub lesson: Option<Rc<Lesson>>,
    pub language: Language,
    pub code: String,
    pub cluster: ClusterConfig,
    pub stream: StreamInput,
    /// Lines for the console, which a step past the end enters one by one.
    pub prepared: String,
    /// That of the main file, whose text is `code`. Empty if it came from no file.
    pub path: String,
    /// The project's other source files.
    pub files: Vec<ProjectFile>,
    /// As they were typed.
    pub arguments: String,
    pub conf: Vec<(String, String)>,
    /// The data files that came with its link.
    pub data: Vec<DataFile>,
}

impl Program {
    pub(super) fn spec(&self) -> RunSpec {
        let path = self.main_path();
        RunSpec {
            name: file_name(&path).to_owned(),
            path,
            files: self.files.clone(),
            arguments: arguments::split(&self.arguments).words,
            conf: self.conf.clone(),
            language: self.language,
            source: self.code.clone(),
            echo: true,
            cluster: self.cluster.clone(),
            stream: self.stream.clone(),
            ..RunSpec::default()
        }
    }
}

impl From<Rc<Lesson>> for Program {
    fn from(lesson: Rc<Lesson>) -> Self {
        Self {
            language: lesson.language,
            code: lesson.code.clone(),
            cluster: lesson.cluster.clone(),
            stream: StreamInput { lines: TypedLine::parse(&lesson.input), batches: None },
            conf: lesson.conf.clone(),
            files: lesson.files.iter().filter(|file| is_source(&file.path)).cloned().collect(),
            lesson: Some(lesson),
            ..Self::default()
        }
    }
}

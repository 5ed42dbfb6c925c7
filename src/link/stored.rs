//! A program as drafts and links hold it. The two formats have the same versions.

use std::rc::Rc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use crate::notebook::is_source;
use crate::trace::{ClusterConfig, Language, ProjectFile, StreamInput};
use crate::trace::{RunSpec, SETTINGS_BEFORE_ADAPTIVE};

pub const VERSION: u32 = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoredProgram {
    /// The address of the lesson whose cards go with it.
    pub lesson: Option<String>,
    #[serde(default)]
    pub language: Language,
    pub code: String,
    pub cluster: ClusterConfig,
    #[serde(default)]
    pub stream: StreamInput,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub prepared: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub path: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<ProjectFile>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub arguments: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conf: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub data: Vec<DataFile>,
}

/// A file that the program reads.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Written", try_from = "Written")]
pub struct DataFile {
    pub path: String,
    pub bytes: Rc<[u8]>,
}

/// Text stays text, since Base64 would hide its repetitions from the compression.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Written {
    Text { path: String, text: String },
    Binary { path: String, base64: String },
}

impl StoredProgram {
    /// A lesson lays its data among a run's source files, and here they part again.
    pub fn of_spec(spec: &RunSpec) -> Self {
        let (files, data): (Vec<_>, Vec<_>) =
            spec.files.iter().cloned().partition(|file| is_source(&file.path));
        let quoted = |word: &String| format!("'{}'", word.replace('\'', r#"'"'"'"#));
        let usual_path = format!("main.{}", spec.language.extension());
        Self {
            language: spec.language,
            code: spec.source.clone(),
            cluster: spec.cluster.clone(),
            stream: spec.stream.clone(),
            path: if spec.path() == usual_path { String::new() } else { spec.path().to_owned() },
            files,
            data: data.iter().map(DataFile::from).collect(),
            arguments: spec.arguments.iter().map(quoted).collect::<Vec<_>>().join(" "),
            conf: spec.conf.clone(),
            ..Self::default()
        }
    }

    /// Makes one that was read in an earlier version show what it showed then.
    pub fn upgrade_from(&mut self, version: u32) {
        if version == 1 {
            self.conf =
                SETTINGS_BEFORE_ADAPTIVE.map(|(name, value)| (name.into(), value.into())).into();
        }
    }
}

impl From<&ProjectFile> for DataFile {
    fn from(file: &ProjectFile) -> Self {
        Self { path: file.path.clone(), bytes: file.text.as_bytes().into() }
    }
}

impl From<DataFile> for Written {
    fn from(DataFile { path, bytes }: DataFile) -> Self {
        match str::from_utf8(&bytes) {
            Ok(text) => Self::Text { path, text: text.to_owned() },
            Err(_) => Self::Binary { path, base64: STANDARD.encode(&bytes) },
        }
    }
}

impl TryFrom<Written> for DataFile {
    type Error = base64::DecodeError;

    fn try_from(written: Written) -> Result<Self, Self::Error> {
        Ok(match written {
            Written::Text { path, text } => Self { path, bytes: text.into_bytes().into() },
            Written::Binary { path, base64 } => {
                Self { path, bytes: STANDARD.decode(base64)?.into() }
            }
        })
    }
}

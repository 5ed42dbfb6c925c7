//! What a student hands in: the file that the page downloads, a script or a notebook.

use serde::{Deserialize, Serialize};

use crate::lesson::Say;
use crate::lesson::spelling::shortened;
use crate::notebook::is_source;
use crate::notebook::jupyter::{self, Refusal};
use crate::trace::{Language, ProjectFile, file_name};

const FORMAT: &str = "rddscope submission";
const VERSION: u32 = 1;
/// The engine would refuse more, and each failed goal keeps a copy for its link.
const MOST_SOURCE_MIB: usize = 4;

/// A program and nothing about how to run it, since the data and the cluster are the lesson's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Submission {
    /// The id of the lesson. A script does not say.
    #[serde(default)]
    pub lesson: String,
    #[serde(default)]
    pub student: String,
    pub language: Language,
    pub code: String,
    /// That of the main file. Empty if it came from no file.
    #[serde(default)]
    pub path: String,
    /// The program's other source files.
    #[serde(default)]
    pub files: Vec<ProjectFile>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Unreadable {
    /// With what the system says.
    CannotOpen(String),
    UnknownKind,
    TooLarge,
    ProgramTooLarge,
    NotUtf8,
    /// With what the JSON parser says.
    Broken(String),
    UnknownVersion(u32),
    /// A path in it is not that of a source file.
    NotSource(String),
    NoCells,
    /// That of a notebook's kernel.
    Language(String),
    /// This many files were handed in where one is wanted.
    NotOne(usize),
}

impl Submission {
    /// A notebook is mostly its stored outputs, so this is far more than a program can have.
    pub const MOST_BYTES: u64 = 64 << 20;

    /// Whether a file of that name is one to mark.
    pub fn is_named(path: &str) -> bool {
        is_source(path) || path.to_ascii_lowercase().ends_with(".json")
    }

    /// Whether a file that starts so is one that the page has downloaded.
    pub fn starts(text: &str) -> bool {
        text.split_once("\"format\"")
            .is_some_and(|(_, rest)| rest.split('"').nth(1) == Some(FORMAT))
    }

    pub fn file_name(&self) -> String {
        let names = [&self.lesson, &self.student].map(|name| {
            let words = name.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
            words.collect::<Vec<_>>().join("-").chars().take(60).collect::<String>()
        });
        format!("{}.submission.json", names.join("-").trim_matches('-'))
    }

    pub fn to_file(&self) -> String {
        #[derive(Serialize)]
        struct File<'a> {
            #[serde(flatten)]
            header: Header,
            #[serde(flatten)]
            submission: &'a Submission,
        }
        let header = Header { format: FORMAT.into(), version: VERSION };
        serde_json::to_string_pretty(&File { header, submission: self }).expect("it is plain data")
            + "\n"
    }

    pub fn read(path: &str, bytes: &[u8]) -> Result<Self, Unreadable> {
        if !Self::is_named(path) {
            return Err(Unreadable::UnknownKind);
        }
        if bytes.len() as u64 > Self::MOST_BYTES {
            return Err(Unreadable::TooLarge);
        }
        let text = str::from_utf8(bytes).map_err(|_| Unreadable::NotUtf8)?;
        let text = text.trim_start_matches('\u{feff}');
        let path = file_name(path);
        let alone =
            |(language, code)| Self { language, code, path: path.into(), ..Self::default() };
        let submission = match Language::of_file(path) {
            Some(language) => alone((language, text.replace("\r\n", "\n"))),
            None if jupyter::is_named(path) => alone(jupyter::read(text)?),
            None => Self::from_json(text)?,
        };
        let others: usize = submission.files.iter().map(|file| file.text.len()).sum();
        let fits = submission.code.len() + others <= MOST_SOURCE_MIB << 20;
        fits.then_some(submission).ok_or(Unreadable::ProgramTooLarge)
    }

    fn from_json(text: &str) -> Result<Self, Unreadable> {
        let broken = |error: serde_json::Error| Unreadable::Broken(error.to_string());
        let header: Header = serde_json::from_str(text).map_err(broken)?;
        if header.format != FORMAT {
            return Err(Unreadable::UnknownKind);
        } else if header.version != VERSION {
            return Err(Unreadable::UnknownVersion(header.version));
        }
        let submission: Self = serde_json::from_str(text).map_err(broken)?;
        // Any other file could stand in for the lesson's data.
        let main = Some(&submission.path).filter(|path| !path.is_empty());
        match submission.files.iter().map(|file| &file.path).chain(main).find(|it| !is_source(it)) {
            Some(path) => Err(Unreadable::NotSource(path.clone())),
            None => Ok(submission),
        }
    }
}

impl From<Refusal> for Unreadable {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Broken(why) => Self::Broken(why),
            Refusal::NoCells => Self::NoCells,
            Refusal::Language(name) => Self::Language(name),
        }
    }
}

impl Unreadable {
    pub fn in_words(&self, say: Say) -> String {
        match self {
            Self::CannotOpen(why) => say("mark-cannot-open", &[("why", shortened(why))]),
            Self::UnknownKind => say("mark-unknown-kind", &[]),
            Self::TooLarge => {
                say("mark-too-large", &[("most", (Submission::MOST_BYTES >> 20).to_string())])
            }
            Self::ProgramTooLarge => {
                say("mark-program-too-large", &[("most", MOST_SOURCE_MIB.to_string())])
            }
            Self::NotUtf8 => say("mark-not-utf8", &[]),
            Self::Broken(why) => say("mark-broken", &[("why", shortened(why))]),
            Self::UnknownVersion(it) => say("mark-unknown-version", &[("version", it.to_string())]),
            Self::NotSource(path) => say("mark-not-source", &[("path", shortened(path))]),
            Self::NotOne(count) => say("mark-not-one", &[("count", count.to_string())]),
            Self::NoCells => say("mark-no-cells", &[]),
            Self::Language(name) => say("mark-language", &[("language", shortened(name))]),
        }
    }
}

//! A link that holds a whole moment of a run, so that sharing needs no server.
//!
//! It is `#share=VERSION.DATA`, where the data is JSON, compressed with zlib since version 2, in
//! URL-safe Base64. A browser never sends what follows `#`, so no host limits its length or sees
//! the code. The page writes and reads links, and the command line writes them for its marks.

mod place;
mod stored;
#[cfg(test)]
mod tests;

use std::io::Read;
use std::rc::Rc;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use serde::{Deserialize, Serialize};

pub use place::{Place, PlacedFault};
pub use stored::{DataFile, StoredProgram, VERSION};

use crate::lesson::{Level, Replay};
use crate::trace::{ClusterConfig, ProjectFile, RunSpec, Step};

/// Far more than the largest project takes.
const MOST_JSON_BYTES: u64 = 32 << 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Link {
    #[serde(flatten)]
    pub program: StoredProgram,
    #[serde(default)]
    pub bookmark: Bookmark,
    /// The text of a lesson that no site has, since it was opened from a file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lesson_file: Option<String>,
    /// A sentence to show with the run, such as which goal it has failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub caption: Option<String>,
}

/// What the learner did to a run after starting it, and where they were in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bookmark {
    pub console: Vec<String>,
    pub faults: Vec<PlacedFault>,
    /// None for the last.
    pub step: Option<Place>,
    pub view: String,
    /// None leaves it to the lesson.
    pub level: Option<Level>,
    /// What ran, if the editor has been changed since.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ran: Option<Sources>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub job: Option<ChosenTab>,
    /// The lesson's card, from 0. None leaves it to the step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<usize>,
    /// The run that was kept to compare with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pinned: Option<Rc<Link>>,
    /// The run is shown beside itself with adaptive execution switched the other way.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub compares_adaptive: bool,
}

/// The parts of a program that can be edited without running it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sources {
    pub code: String,
    pub files: Vec<ProjectFile>,
    pub arguments: Vec<String>,
}

/// One of the pictures that the graph has of a run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tab {
    /// An index into the trace's periods, which is also the number of jobs before it.
    Period(usize),
    AllRdds,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChosenTab {
    pub tab: Tab,
    /// The period that the step was in. The choice of a job lasts until the step leaves that.
    pub during: usize,
}

/// Why a link does not open.
#[derive(Debug, PartialEq)]
pub enum Refusal {
    CutOff,
    TooNew { version: u32 },
    BadCluster,
}

impl Link {
    /// Opens the run of `spec`, whose trace is `steps`, at `step` or else at its end.
    pub fn of_run(spec: &RunSpec, steps: &[Rc<Step>], step: Option<usize>) -> Self {
        let program = StoredProgram::of_spec(spec);
        Self { program, bookmark: Bookmark::of_run(spec, step), ..Self::default() }.anchored(steps)
    }

    pub fn of_failure(Replay { spec, steps, step }: &Replay, caption: String) -> Self {
        Self { caption: Some(caption), ..Self::of_run(spec, steps, *step) }
    }

    /// Names each step by its moment in the trace, which a change to the engine leaves as it is.
    pub fn anchored(mut self, steps: &[Rc<Step>]) -> Self {
        let Bookmark { faults, step, .. } = &mut self.bookmark;
        for place in faults.iter_mut().map(|fault| &mut fault.step).chain(step) {
            *place = place.anchored(steps);
        }
        self
    }

    pub fn address(&self, site: &str) -> String {
        format!("{site}#share={}", self.encode())
    }

    pub fn encode(&self) -> String {
        let json = serde_json::to_vec(self).expect("a link is plain data");
        let mut packed = Vec::new();
        let mut encoder = ZlibEncoder::new(&json[..], Compression::default());
        encoder.read_to_end(&mut packed).expect("it reads from memory");
        format!("{VERSION}.{}", URL_SAFE_NO_PAD.encode(packed))
    }

    /// A link that is cut off lacks its checksum or its last brace, so no part passes for the whole.
    pub fn decode(text: &str) -> Result<Self, Refusal> {
        // A link that was pasted into a sentence can come with that sentence's punctuation.
        let text = text.trim().trim_end_matches(['.', ',', ';', ')', '>', '"', '。', '，']);
        let (version, data) = text.split_once('.').ok_or(Refusal::CutOff)?;
        let version = match version.parse::<u32>() {
            Ok(known @ 1..=VERSION) => known,
            Ok(version) if version > VERSION => return Err(Refusal::TooNew { version }),
            _ => return Err(Refusal::CutOff),
        };
        let mut json = URL_SAFE_NO_PAD.decode(data).map_err(|_| Refusal::CutOff)?;
        if version >= 2 {
            let packed = std::mem::take(&mut json);
            let mut decoder = ZlibDecoder::new(&packed[..]).take(MOST_JSON_BYTES);
            decoder.read_to_end(&mut json).map_err(|_| Refusal::CutOff)?;
        }
        let mut link: Self = serde_json::from_slice(&json).map_err(|_| Refusal::CutOff)?;
        link.program.upgrade_from(version);
        if link.can_start() { Ok(link) } else { Err(Refusal::BadCluster) }
    }

    fn can_start(&self) -> bool {
        let ClusterConfig { executors, cores, executors_per_node, max_task_failures, .. } =
            self.program.cluster;
        (1..=ClusterConfig::MAX_EXECUTORS).contains(&executors)
            && (1..=ClusterConfig::MAX_CORES).contains(&cores)
            && executors_per_node.min(max_task_failures) > 0
            && self.bookmark.pinned.as_ref().is_none_or(|pinned| pinned.can_start())
    }
}

impl Bookmark {
    pub fn of_run(spec: &RunSpec, step: Option<usize>) -> Self {
        Self {
            console: spec.console.clone(),
            faults: spec.faults.iter().copied().map(PlacedFault::from).collect(),
            step: step.map(|step| Place::Step(step as u32)),
            ..Self::default()
        }
    }
}

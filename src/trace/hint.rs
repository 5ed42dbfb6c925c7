//! Advice for the learner, as a code with fields.
//!
//! The sentences are in `static/text/*/hints.ftl`. Each stands under `hint-` and the name of its
//! variant, and has the variant's fields as its variables.

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Hint {
    // About a line that ran as Spark runs it, but probably not as the learner meant.
    SkippedWithoutCache,
    CartesianIsNarrow,
    TaskChangesCopy,
    TaskPrints,
    AccumulatorInTransformation,
    TransformationRunsJob,
    MapDropsPartitioner,
    CoalesceShrinksStage,
    CheckpointWithoutCache,
    CheckpointTooLate,
    ZeroIsNotNeutral,
    VariableChanged,
    RepartitionAfterShuffle,
    MasterIgnored,
    CsvHasOneColumn,
    CsvHasTitle,
    CsvNamesItsSeparator,
    CsvHasSpaces,
    CsvHasDecimalCommas,
    NoMetastore,
    OutputWithoutAction,
    StreamNeverStarted,
    NothingWaitsForStream,
    FileStreamSkipsOldFiles,
    ReceiverTakesTheOnlyCore,
    /// Only in traces from before there was adaptive execution.
    PlansAreNotAdaptive,
    ThreadsRunInTurn,
    SqlContextIsOld,
    NothingToRun,
    SettingTooLate {
        name: String,
    },
    /// An option, a setting or a hint of a query.
    Ignored {
        name: String,
    },
    IgnoredNearMiss {
        name: String,
        near: String,
    },
    PathStandsFor {
        path: String,
        own: String,
    },
    NoEventLog,
    /// Code for an older Spark, which ran as it did there.
    GoneInSpark4 {
        old: String,
        new: String,
    },
    PipPassedOver,
    DeletedFilesKept {
        directory: String,
    },
    OverwriteFailed {
        directory: String,
    },

    // Under an error of a running program.
    ConnectionShipped,
    ArrayKeys,
    FunctionNotSerializable,
    ResultNotSerializable,
    RddInsideTask,
    ContextInsideTask,
    OnlyLocalFiles,
    LocalCheckpointLost,
    LineageTooLong,
    TooLargeToSpill,
    KeepParentPartition,
    TextIsNoNumber,
    CollectionTooLarge,
    DatabaseOutlivesDriver,
    InputOverwritten,
    NoFilesHere,
    FileOfThatName {
        path: String,
    },
    FilesHere {
        paths: Vec<String>,
        more: bool,
    },

    // Under a refusal.
    MachineLearningLeftOut,
    GraphsLeftOut,
    StructuredStreamingLeftOut,
    JavaLeftOut,
    HadoopLeftOut,
    DeclareParents,
    NumpyLeftOut,
    PandasLeftOut,
    ChartsLeftOut,
    UnknownModule,
    ModuleNotShipped,
    RunHasNoArguments,
    AddTheFile,
    FileIsSpared,
    UseInstead {
        name: String,
    },

    // Under a mistake in the source.
    DidYouMean {
        name: String,
    },
    AddImport {
        path: String,
    },
    GiveArguments {
        method: String,
    },
    DefineWithVar {
        name: String,
    },
    TakeTupleApart,
    NotebookCommand,
    CurlyQuotes,
    Python2Lambda {
        code: String,
    },
    Python2Print {
        code: String,
    },
    Python2Raise {
        code: String,
    },
    Python2Parameter,
    Python2Reduce,
    Python2Spelling {
        old: String,
        new: String,
    },

    /// From a trace file of version 1, which holds the English in place of a code.
    Verbatim {
        text: String,
    },
}

impl Hint {
    /// The key of its sentence, and each variable with its text.
    pub fn message(&self) -> (String, Vec<(String, String)>) {
        let (code, fields) = match serde_json::to_value(self).expect("a hint is plain data") {
            Value::Object(variant) => variant.into_iter().next().expect("a variant has a name"),
            code => (text_of(&code), Value::Null),
        };
        let fields = fields.as_object().into_iter().flatten();
        let variables = fields.map(|(name, value)| (name.clone(), text_of(value)));
        (format!("hint-{code}"), variables.collect())
    }
}

fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(text_of).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

/// "Did you mean …?" for the candidate that `name` most likely misspells.
pub fn suggest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<Hint> {
    nearest(name, candidates).map(|name| Hint::DidYouMean { name: name.to_owned() })
}

pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wanted = name.to_lowercase();
    let tolerance = (name.chars().count() / 3).clamp(1, 3);
    candidates
        .into_iter()
        .filter(|candidate| ![name, ""].contains(candidate) && !candidate.contains('$'))
        .map(|candidate| (strsim::osa_distance(&wanted, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= tolerance)
        .min()
        .map(|(_, candidate)| candidate)
}

//! `rddscope inspect LOG`: a log's summary, for people or as JSON.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;

use rawzip::FileReader;

use super::arguments::Inspect;
use super::standard_output::StandardOutput;
use super::summary::{JobSummary, StageSummary, Summary, TaskFailures};
use crate::trace::event_log::{self, Limit, LogFile};
use crate::trace::units::{duration, size};

/// Whether the log opened, or else what is wrong with the call.
pub fn inspect(arguments: &Inspect) -> Result<bool, String> {
    let path = &arguments.log;
    let files =
        files_at(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    if files.is_empty() {
        return Err(format!("{} holds no files: name one application's log", path.display()));
    }
    let summary = match event_log::open(&files, &|_| {}) {
        Ok(opened) => Summary::of(&opened),
        Err(refusal) => {
            eprintln!("error: {}", printable(&refusal.to_string()));
            return Ok(false);
        }
    };
    let text = match arguments.json {
        true => serde_json::to_string_pretty(&summary).expect("a summary is plain data"),
        false => lines(&summary).iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n"),
    };
    let mut output = StandardOutput::default();
    output.print(&(text + "\n"));
    Ok(output.finish())
}

/// The file, or those of the folder and of the rolling logs in it.
pub fn files_at(path: &Path) -> io::Result<Vec<LogFile>> {
    if !path.is_dir() {
        return Ok(vec![file_at(path)?]);
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        if entry.path().is_file() || entry.file_name().to_string_lossy().starts_with("eventlog_v2_")
        {
            files.extend(files_at(&entry.path())?);
        }
    }
    Ok(files)
}

fn file_at(path: &Path) -> io::Result<LogFile> {
    let file = File::open(path)?;
    let (metadata, path) = (file.metadata()?, path.to_string_lossy().replace('\\', "/"));
    if metadata.is_file() {
        return Ok(LogFile { path, size: metadata.len(), bytes: Rc::new(FileReader::from(file)) });
    }
    // A pipe cannot be read at an offset.
    let mut bytes = Vec::new();
    file.take(Limit::UnpackedBytes.most() + 1).read_to_end(&mut bytes)?;
    Ok(LogFile { path, size: bytes.len() as u64, bytes: Rc::new(bytes) })
}

fn lines(summary: &Summary) -> Vec<String> {
    let Summary { application, spark_version, master, executors, lost_executors, .. } = summary;
    let mut lines = Vec::new();
    let mut fact = |name: &str, value: &str| {
        lines.extend((!value.is_empty()).then(|| format!("{name:<12} {value}")));
    };
    fact("Application", application);
    fact("Spark", spark_version);
    fact("Master", master);
    fact("Duration", &duration(summary.duration_ms));
    fact("Executors", &executors.to_string());
    let released = summary.released_executors.iter().map(|it| ("Released", it));
    for (fate, lost) in lost_executors.iter().map(|it| ("Lost", it)).chain(released) {
        let (id, time, outputs) = (lost.executor, duration(lost.at_ms), lost.map_outputs);
        let blocks = lost.cached_blocks.map(|count| format!(", cached blocks: {count}"));
        let blocks = blocks.unwrap_or_default();
        let why =
            lost.reason.as_ref().map(|it| format!(": {}", first_line(it))).unwrap_or_default();
        fact(fate, &format!("executor {id} at {time} (map outputs: {outputs}{blocks}){why}"));
    }
    lines.extend(summary.job_list.iter().flat_map(job_lines));
    lines.push(String::new());
    lines.push(if summary.findings.is_empty() { "No findings." } else { "Findings" }.into());
    for finding in &summary.findings {
        let stage = finding.stage.map(|stage| format!(", stage {stage}")).unwrap_or_default();
        lines.push(format!("  {}{stage}: {}", finding.call_site, finding.text));
        lines.push(format!("    {}", finding.fix));
    }
    lines.push(String::new());
    if !summary.skipped_events.is_empty() {
        let kinds = summary.skipped_events.iter().map(|(name, count)| format!("{count} {name}"));
        let total: u32 = summary.skipped_events.values().sum();
        lines.push(format!("Skipped {total} events: {}", kinds.collect::<Vec<_>>().join(", ")));
    }
    lines.extend(summary.notices.iter().map(|notice| format!("Note: {notice}")));
    lines
        .push(format!("{} jobs, {} stages, {} tasks", summary.jobs, summary.stages, summary.tasks));
    lines
}

fn job_lines(job: &JobSummary) -> Vec<String> {
    let took = job.duration_ms.map(|it| format!(" in {}", duration(it))).unwrap_or_default();
    let mut lines = vec![String::new()];
    lines.push(format!("Job {}, {}: {}{took}", job.id, job.call_site, job.status));
    lines.extend(job.failure.iter().map(|why| format!("  {}", first_line(why))));
    for stage in &job.stages {
        lines.push(stage_line(stage));
        for TaskFailures { kind, tasks, reason } in &stage.task_failures {
            lines.extend((!reason.is_empty()).then(|| format!("      {tasks} × {kind}: {reason}")));
        }
        lines.extend(stage.failure.iter().map(|why| format!("      {}", first_line(why))));
    }
    lines
}

fn stage_line(stage: &StageSummary) -> String {
    let attempt = stage.attempt.filter(|it| *it > 0).map(|it| format!(", attempt {it}"));
    let mut facts = Vec::new();
    facts.extend(stage.attempt.map(|_| format!("tasks: {}", stage.tasks)));
    facts.extend(stage.failed_tasks.iter().map(|(reason, count)| format!("{reason}: {count}")));
    let recomputed = stage.recomputed_tasks;
    facts.extend((recomputed > 0).then(|| format!("recomputed after a loss: {recomputed}")));
    let volumes = [
        ("input", stage.input_bytes),
        ("shuffle read", stage.shuffle_read_bytes),
        ("shuffle write", stage.shuffle_write_bytes),
        ("spill", stage.spilled_bytes),
    ];
    let volumes = volumes.into_iter().filter(|(_, bytes)| *bytes > 0);
    facts.extend(volumes.map(|(name, bytes)| format!("{name}: {}", size(bytes))));
    format!(
        "  Stage {}{}, {}: {}{}{}",
        stage.id,
        attempt.unwrap_or_default(),
        stage.operation,
        stage.status,
        stage.duration_ms.map(|it| format!(" in {}", duration(it))).unwrap_or_default(),
        if facts.is_empty() { String::new() } else { format!(" ({})", facts.join(", ")) },
    )
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

/// A log's text must not reach the terminal as its commands.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

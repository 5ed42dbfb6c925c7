//! `rddscope export FILE`: a folder that runs the program on real Spark.

use std::fs;
use std::io;
use std::path::Path;

use super::arguments::Export;
use super::disk::{Disk, canonical};
use super::rehearsal::rehearse;
use super::standard_output::StandardOutput;
use crate::export::{self, COMMAND};
use crate::rdd::Files;
use crate::trace::{ClusterConfig, ExportRequest, ProjectFile, RunSpec};

/// Whether the list of files could be printed, or else what is wrong with the call.
pub fn export(arguments: &Export) -> Result<bool, String> {
    let Some((language, source)) = super::read_program(&arguments.file)? else { return Ok(false) };
    let mut request = ExportRequest {
        name: arguments.file.file_stem().unwrap_or_default().to_string_lossy().into(),
        language,
        source,
        path: arguments.file.display().to_string(),
        arguments: arguments.submission.arguments.clone(),
        conf: arguments.submission.conf(),
        // As `rddscope run` has it.
        cluster: ClusterConfig { max_task_failures: 1, ..ClusterConfig::default() },
        data: arguments.data.clone(),
        ..ExportRequest::default()
    };
    let folder = arguments.out.clone().unwrap_or_else(|| request.folder_name().into());
    if fs::read_dir(&folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(format!(
            "{} is not empty: remove it, or choose another with --out",
            folder.display()
        ));
    }
    if !arguments.no_run {
        let ExportRequest { language, source, cluster, path, arguments, conf, .. } =
            request.clone();
        let spec =
            RunSpec { language, source, cluster, path, arguments, conf, ..RunSpec::default() };
        let (reading, sources) =
            rehearse(spec).map_err(|error| format!("cannot run it: {error}"))?;
        request.reading = reading;
        request.files = sources.iter().filter_map(|path| source_file(path)).collect();
    }
    request.path = from_here(&request.path);
    let export = export::export(&request, &Files::new(Box::new(Disk)))?;
    let mut output = StandardOutput::default();
    for (path, contents) in &export.files {
        let path = folder.join(path);
        write(&path, contents)
            .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        output.print(&format!("{}\n", path.display()));
    }
    export.needs.iter().for_each(|need| eprintln!("It also needs: {need}"));
    eprintln!("Run it with: sh {} [--master URL]", folder.join(COMMAND).display());
    Ok(output.finish())
}

/// None for a module in a zip, which comes along as data.
fn source_file(path: &str) -> Option<ProjectFile> {
    Some(ProjectFile { path: from_here(path), text: fs::read_to_string(path).ok()?.into() })
}

/// Relative to the working directory if it is below that, and otherwise absolute.
fn from_here(path: &str) -> String {
    let path = canonical(Path::new(path));
    let path = path.strip_prefix(canonical(Path::new("."))).unwrap_or(&path);
    path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/")
}

fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, contents)?;
    #[cfg(unix)]
    if path.ends_with(COMMAND) {
        use std::os::unix::fs::PermissionsExt;
        fs::set_permissions(path, fs::Permissions::from_mode(0o755))?;
    }
    Ok(())
}

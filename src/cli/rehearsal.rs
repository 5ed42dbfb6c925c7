//! A run that only finds out which files a program reads. It prints nothing and changes no file.
//!
//! A program is often exported because it is too much for rddscope, so the run is cut short.

use std::sync::mpsc::channel;
use std::time::Duration;
use std::{io, thread};

use super::spared_disk::SparedDisk;
use crate::cluster::{Driver, threads};
use crate::trace::{Event, Reading, RunSpec};

const PATIENCE: Duration = Duration::from_secs(20);

/// Gives the data that the program reads, and the source files that it imports.
pub fn rehearse(spec: RunSpec) -> io::Result<(Reading, Vec<String>)> {
    let ((to_log, log), (to_ending, ending)) = (channel(), channel());
    let (to_sources, sources) = channel::<Vec<String>>();
    // A run that outlasts our patience ends with the process.
    thread::Builder::new().stack_size(threads::STACK_BYTES).spawn(move || {
        let mut driver = Driver::new(spec, Box::new(SparedDisk::default()));
        _ = to_log.send(driver.files().accesses.clone());
        _ = threads::run(&mut driver, |step| match step.event {
            Event::ApplicationStarted { sources, .. } => {
                _ = to_sources.send(sources.paths().to_vec())
            }
            Event::SourceFileRead { path, .. } => _ = to_sources.send(vec![path]),
            Event::ApplicationEnded { error } => _ = to_ending.send(error.is_none()),
            _ => {}
        });
    })?;
    let is_complete = ending.recv_timeout(PATIENCE) == Ok(true);
    let paths = log.try_recv().map(|log| log.get().read.iter().cloned().collect());
    let sources = sources.try_iter().flatten().collect();
    Ok((Reading { paths: paths.unwrap_or_default(), is_complete }, sources))
}

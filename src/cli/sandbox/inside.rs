//! The process that makes a sandbox's runs.

use std::io;
use std::process::exit;
use std::sync::mpsc::channel;
use std::thread;

use postcard::ser_flavors::Size;

use super::{Answer, TOO_LONG, read_message, write_message};
use crate::cli::spared_disk::SparedDisk;
use crate::cluster::{Rerun, virtual_files};
use crate::trace::RunSpec;

/// The owner keeps traces in its own memory. These are the page's limits too.
const MOST_STEPS: usize = 100_000;
const MOST_TRACE_BYTES: usize = 16_000_000;
const MOST_SAVED_BYTES: usize = 64 << 20;

pub fn serve(reads_disk: bool) -> Result<bool, String> {
    let (to_driver, messages) = channel();
    // When the owner has gone, even a program in an endless loop must end.
    thread::spawn(move || {
        while read_message(&mut io::stdin()).is_ok_and(|it| to_driver.send(it).is_ok()) {}
        exit(0);
    });
    let mut rerun = Rerun::default();
    for message in messages {
        let spec: RunSpec = postcard::from_bytes(&message).map_err(|error| error.to_string())?;
        let files = if reads_disk { Box::new(SparedDisk::default()) } else { virtual_files(&spec) };
        let (mut steps, mut bytes) = (Vec::new(), 0);
        let saved = rerun.run(spec, files, |step| {
            bytes += postcard::serialize_with_flavor(&step, Size::default()).unwrap_or(0);
            steps.push(step);
            if steps.len() > MOST_STEPS || bytes > MOST_TRACE_BYTES {
                exit(TOO_LONG.into());
            }
        })?;
        if saved.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() > MOST_SAVED_BYTES {
            exit(TOO_LONG.into());
        }
        let answer: Answer = (steps, saved);
        write_message(&mut io::stdout(), &answer).map_err(|error| error.to_string())?;
    }
    Ok(true)
}

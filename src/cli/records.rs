//! The files that `--trace` and `--event-log` write, which must not take the place of any other.

use std::fs;
use std::path::Path;

use same_file::Handle;

use super::arguments::Run;
use super::disk::{Disk, canonical};
use crate::export;
use crate::rdd::{AccessLog, Files};
use crate::trace::{self, Step, event_log};

pub struct Records<'a> {
    /// Each flag that was given, with its path.
    targets: Vec<(&'static str, &'a Path)>,
}

const TRACE: &str = "--trace";
const INPUT: &str = "the program's input";

impl<'a> Records<'a> {
    /// Refuses what can be seen before the run. That includes the files which the source names,
    /// since a program may fail before it reads them.
    pub fn new(arguments: &'a Run, source: &str) -> Result<Records<'a>, String> {
        let flags = [(TRACE, &arguments.trace), ("--event-log", &arguments.event_log)];
        let given = flags.into_iter().filter_map(|(flag, path)| Some((flag, path.as_deref()?)));
        let records = Records { targets: given.collect() };
        if records.are_wanted() {
            records.must_spare("the program", [&arguments.file])?;
            records.refuse("a source file", |path| path.is_file() && is_source(path))?;
            records
                .must_spare(INPUT, export::files_named_in(source, &Files::new(Box::new(Disk))))?;
            records.must_spare(INPUT, &arguments.submission.arguments)?;
            records.refuse(INPUT, |path| {
                path.is_file()
                    && Handle::stdin()
                        .is_ok_and(|it| Handle::from_path(path).is_ok_and(|file| it == file))
            })?;
            records.must_differ()?;
        }
        Ok(records)
    }

    pub fn are_wanted(&self) -> bool {
        !self.targets.is_empty()
    }

    pub fn write(&self, name: &str, steps: &[Step], accesses: &AccessLog) -> Result<(), String> {
        self.must_spare(INPUT, &accesses.get().read)?;
        self.must_spare("the program's output", &accesses.get().saved)?;
        for &(flag, path) in &self.targets {
            // A dangling link, or a disk that ignores case, shows only once the first file is there.
            self.must_differ()?;
            let content = match flag {
                TRACE => trace::to_bytes(steps),
                _ => event_log::export(name, steps).into_bytes(),
            };
            fs::write(path, content)
                .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        }
        Ok(())
    }

    fn must_differ(&self) -> Result<(), String> {
        match self.targets[..] {
            [(_, trace), (flag, log)] if is_same_file(trace, log) => {
                Err(refusal(flag, log, "the file of --trace"))
            }
            _ => Ok(()),
        }
    }

    fn must_spare(
        &self,
        what: &str,
        files: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Result<(), String> {
        files
            .into_iter()
            .try_for_each(|file| self.refuse(what, |path| is_same_file(path, file.as_ref())))
    }

    fn refuse(&self, what: &str, is_it: impl Fn(&Path) -> bool) -> Result<(), String> {
        let found = self.targets.iter().find(|(_, path)| is_it(path));
        found.map_or(Ok(()), |(flag, path)| Err(refusal(flag, path, what)))
    }
}

/// A program may fail before it imports one.
fn is_source(path: &Path) -> bool {
    path.extension().is_some_and(|it| ["py", "scala", "sc", "ipynb"].iter().any(|end| it == *end))
}

fn refusal(flag: &str, path: &Path, what: &str) -> String {
    format!("{flag} {} would overwrite {what}: choose another file", path.display())
}

/// A device or a pipe, such as `/dev/null`, has nothing to lose.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    if a.exists() || b.exists() {
        return a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false);
    }
    canonical(a) == canonical(b)
}

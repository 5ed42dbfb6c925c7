//! The files as a program sees them.
//!
//! To overwrite a directory, Spark first deletes it and then runs the job. So a job that fails, or
//! that reads this very directory, destroys the data. The program sees just that. But the files are
//! only hidden from it, and really go when a write has succeeded.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bytes::Bytes;

use super::file_system::join;
use super::own_files::Removals;
use super::paths::Mapped;
use super::scratch_files::{WithScratch, is_scratch};
use super::{FileSystem, OldFiles};
use crate::trace::{Hint, RddId};

pub struct Files {
    pub(super) storage: Mapped,
    /// The directories that look empty, by their canonical paths.
    hidden: BTreeSet<String>,
    /// For each of those that really has files: what to tell the learner, and at which line.
    notes: BTreeMap<String, (Hint, u32)>,
    /// Every file and directory that has been changed or deleted so far, in order.
    pub(super) changes: Vec<String>,
    pub(super) removals: Removals,
    /// Of each RDD that reads files.
    pub listings: BTreeMap<RddId, Listing>,
    pub accesses: AccessLog,
}

/// The files that an RDD or a DataFrame found when it was made. It goes on looking for just those.
#[derive(Clone, Default)]
pub struct Listing {
    paths: Rc<[String]>,
    /// How many of the changes are known to have passed them by.
    changes: usize,
    /// A task has read from them.
    pub is_used: bool,
    pub sought: Option<Sought>,
}

/// What `textFile` or `wholeTextFiles` was given.
#[derive(Clone)]
pub struct Sought {
    /// A comma-separated list of files, directories and wildcard patterns.
    pub paths: String,
    pub min_partitions: u32,
    /// Each file is one record.
    pub is_whole: bool,
}

/// What a run has done to files. Its clones share it, so it can be read while the run goes on.
#[derive(Clone, Default)]
pub struct AccessLog(Arc<Mutex<Accesses>>);

#[derive(Default)]
pub struct Accesses {
    /// As the program spelled them. What it has saved itself is not among them.
    pub read: BTreeSet<String>,
    /// By their canonical paths.
    pub saved: BTreeSet<String>,
}

impl AccessLog {
    pub fn get(&self) -> MutexGuard<'_, Accesses> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files {
    pub fn new(storage: Box<dyn FileSystem>) -> Files {
        Files {
            storage: Mapped(WithScratch::around(storage)),
            hidden: BTreeSet::new(),
            notes: BTreeMap::new(),
            changes: Vec::new(),
            removals: Removals::default(),
            listings: BTreeMap::new(),
            accesses: AccessLog::default(),
        }
    }

    pub fn list(&self, path: &str) -> Option<Vec<String>> {
        match self.hidden_above(path) {
            Some(hidden) => (*hidden == self.storage.canonical(path)).then(Vec::new),
            None if self.is_removed(path) => None,
            None => {
                let mut names = self.storage.list(path)?;
                names.retain(|name| !self.is_removed(&join(path, name)));
                Some(names)
            }
        }
    }

    pub fn is_file(&self, path: &str) -> bool {
        !self.looks_gone(path) && self.storage.is_file(path)
    }

    pub fn read(&self, path: &str) -> io::Result<Bytes> {
        if self.looks_gone(path) {
            return Err(io::ErrorKind::NotFound.into());
        }
        let is_own = self.accesses.get().saved.contains(&self.storage.canonical(path));
        if !is_own && self.storage.is_file(path) {
            self.accesses.get().read.insert(path.to_owned());
        }
        self.storage.read(path)
    }

    pub fn absolute(&self, path: &str) -> String {
        self.storage.absolute(path)
    }

    pub fn url(&self, path: &str) -> String {
        self.storage.url(path)
    }

    /// Says which of the run's files a path such as `hdfs://host/a` stands for.
    pub fn mapping(&self, path: &str) -> Option<Hint> {
        let own = self.storage.own(path);
        (own != path).then(|| Hint::PathStandsFor { path: path.to_owned(), own: own.into_owned() })
    }

    pub fn canonical(&self, path: &str) -> String {
        self.storage.canonical(path)
    }

    /// Whether there is nothing at `path`, or a directory with only what a job writes: parts, and
    /// folders such as `year=2024` with parts in them.
    pub fn holds_only_output(&self, path: &str) -> bool {
        let is_output = |name: &String| match join(path, name) {
            inner if self.is_file(&inner) => is_output_name(name),
            inner => {
                name.contains('=') && self.list(&inner).is_some() && self.holds_only_output(&inner)
            }
        };
        !self.is_file(path) && self.list(path).unwrap_or_default().iter().all(is_output)
    }

    /// The names in a directory and in its folders such as `year=2024`.
    pub fn outputs_below(&self, path: &str) -> Vec<String> {
        let mut names = self.list(path).unwrap_or_default();
        names.sort();
        let folders = names.iter().filter(|name| name.contains('='));
        let deeper = Vec::from_iter(folders.flat_map(|name| self.outputs_below(&join(path, name))));
        [names, deeper].concat()
    }

    /// What Spark does before the job of an overwrite. The directory must hold only output.
    pub fn clear(&mut self, directory: &str, line: u32) {
        assert!(self.holds_only_output(directory), "{directory} has files of the learner's");
        let place = self.storage.canonical(directory);
        if self.list(directory).is_some_and(|names| !names.is_empty()) {
            let note = Hint::OverwriteFailed { directory: directory.to_owned() };
            self.notes.insert(place.clone(), (note, line));
        }
        self.changes.push(place.clone());
        self.hidden.insert(place);
    }

    /// Saves all of the files, by their names in `directory`, or none. If only some of its folders
    /// have been cleared, those are replaced one after another.
    pub fn save(&mut self, directory: &str, files: &[(String, Bytes)]) -> io::Result<()> {
        let place = self.storage.canonical(directory);
        let mut rest =
            Vec::from_iter(files.iter().map(|(name, it)| (join(&place, name), it.clone())));
        let is_touched = |it: &&String| {
            is_inside(&place, it) || rest.iter().any(|(path, _)| is_inside(path, it))
        };
        let cleared = Vec::from_iter(self.hidden.iter().filter(is_touched).cloned());
        for folder in &cleared {
            if !cleared.iter().any(|outer| outer != folder && is_inside(folder, outer)) {
                self.save_some(folder, &mut rest, OldFiles::Go)?;
            }
            self.hidden.remove(folder);
            self.notes.remove(folder);
        }
        if cleared.is_empty() || !rest.is_empty() {
            self.save_some(&place, &mut rest, OldFiles::Stay)?;
        }
        Ok(())
    }

    /// Takes out the files that lie in `folder`. All paths are canonical.
    fn save_some(
        &mut self,
        folder: &str,
        all: &mut Vec<(String, Bytes)>,
        old: OldFiles,
    ) -> io::Result<()> {
        let files = Vec::from_iter(all.extract_if(.., |(path, _)| is_inside(path, folder)));
        let name = |path: &str| path[folder.len()..].trim_start_matches(['/', '\\']).to_owned();
        let named = Vec::from_iter(files.iter().map(|(path, it)| (name(path), it.clone())));
        self.storage.save(folder, &named, old)?;
        self.replace_removed(folder, &named)?;
        self.accesses.get().saved.extend(files.into_iter().map(|(path, _)| path));
        Ok(())
    }

    /// What the program has saved and can still see, but for temporary files: paths and contents.
    pub fn saved(&self) -> Vec<(String, Bytes)> {
        let mut paths = self.accesses.get().saved.clone();
        paths.retain(|path| !is_scratch(path));
        paths.into_iter().filter_map(|path| self.read(&path).ok().map(|it| (path, it))).collect()
    }

    /// A note for each directory that Spark would have destroyed since the last call.
    pub fn take_notes(&mut self) -> Vec<(Hint, u32)> {
        std::mem::take(&mut self.notes).into_values().collect()
    }

    pub fn listing(&self, files: &[(String, Bytes)]) -> Listing {
        let paths = files.iter().map(|(path, _)| path.clone()).collect();
        Listing { paths, changes: self.changes.len(), is_used: false, sought: None }
    }

    /// A file that `rdd` would find now, and did not when it was made. None once a task has read any.
    pub fn late_input(&self, rdd: RddId) -> Option<String> {
        let Listing { sought, paths, is_used, .. } = &self.listings[&rdd];
        let found = self.read_inputs(sought.as_ref().filter(|_| !*is_used)?).ok()?;
        found.into_iter().map(|(path, _)| path).find(|path| !paths.contains(path))
    }

    /// A task is about to read the files of `rdd`. Gives the path of one that has been changed or deleted.
    pub fn changed_input(&mut self, rdd: RddId) -> Option<String> {
        let listing = self.listings.get_mut(&rdd)?;
        for place in &self.changes[listing.changes..] {
            let is_gone = |path: &&String| is_inside(&self.storage.canonical(path), place);
            if let Some(path) = listing.paths.iter().find(is_gone) {
                return Some(self.storage.absolute(path));
            }
        }
        (listing.changes, listing.is_used) = (self.changes.len(), true);
        None
    }

    fn looks_gone(&self, file: &str) -> bool {
        self.hidden_above(parent(&self.storage.own(file))).is_some() || self.is_removed(file)
    }

    /// The outermost cleared directory that `path` is, or is in.
    fn hidden_above(&self, path: &str) -> Option<&String> {
        let place = self.hidden.first().map(|_| self.storage.canonical(path))?;
        self.hidden.iter().find(|hidden| is_inside(&place, hidden))
    }
}

impl Listing {
    /// For a scan that reads only some of the files.
    pub fn of_only(self, paths: impl Iterator<Item = String>) -> Listing {
        Listing { paths: paths.collect(), ..self }
    }
}

pub(super) fn is_inside(path: &str, directory: &str) -> bool {
    Path::new(path).starts_with(directory)
}

pub(super) fn parent(path: &str) -> &str {
    Path::new(path).parent().and_then(Path::to_str).unwrap_or(path)
}

/// `part-00000`, `_SUCCESS`, Hadoop's checksums of those, and what macOS leaves in any folder.
pub(super) fn is_output_name(name: &str) -> bool {
    let name = name.strip_prefix('.').and_then(|it| it.strip_suffix(".crc")).unwrap_or(name);
    let number = ["part-r-", "part-m-", "part-"].iter().find_map(|start| name.strip_prefix(start));
    let digits = number.unwrap_or_default().bytes().take_while(u8::is_ascii_digit).count();
    digits >= 5 || name == "_SUCCESS" || name == ".DS_Store"
}

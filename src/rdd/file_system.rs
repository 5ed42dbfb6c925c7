//! The storage outside the cluster, where input comes from and output goes: Spark's HDFS.

use std::collections::VecDeque;
use std::io;

use bytes::Bytes;
use glob::Pattern;

use super::compressed::unpacked;
use super::paths::{is_drive, split_root};
use super::{Defect, Files, Sought, require_local, without_scheme};
use crate::lang::vm::Remark;
use crate::trace::{ErrorKind, Hint, file_name};

pub trait FileSystem {
    /// The names in a directory; none if `path` is no directory. "" is the working directory.
    fn list(&self, path: &str) -> Option<Vec<String>>;
    fn is_file(&self, path: &str) -> bool;
    fn read(&self, path: &str) -> io::Result<Bytes>;
    /// Puts all these files into a directory, which it makes if need be, or else changes nothing.
    /// A name may begin with folders.
    fn save(&mut self, directory: &str, files: &[(String, Bytes)], old: OldFiles)
    -> io::Result<()>;
    /// Adds to the end of a file that exists.
    fn append(&mut self, path: &str, more: &[u8]) -> io::Result<()>;
    /// Removes a file, or a directory that is empty.
    fn remove(&mut self, path: &str) -> io::Result<()>;
    fn absolute(&self, path: &str) -> String;
    /// The one spelling that all the paths to a place have in common. The place need not exist.
    fn canonical(&self, path: &str) -> String;
}

/// What becomes of the files that a directory had, unless a new one takes their name.
#[derive(Clone, Copy, PartialEq)]
pub enum OldFiles {
    Stay,
    Go,
}

impl Files {
    /// The files that Hadoop reads, with their contents.
    pub fn read_inputs(&self, sought: &Sought) -> Result<Vec<(String, Bytes)>, Defect> {
        let mut inputs = Vec::new();
        for path in split_outside_braces(&sought.paths).into_iter().map(without_scheme) {
            for file in self.input_files(path)? {
                if !self.is_file(&file) && self.list(&file).is_some() {
                    if sought.is_whole {
                        continue;
                    }
                    let message = format!(
                        "Path: {} is a directory, which is not supported by the record reader when \
                         `mapreduce.input.fileinputformat.input.dir.recursive` is false.",
                        self.absolute(&file)
                    );
                    return Err(Defect::new("java.io.IOException", message));
                }
                let content = self.read(&file).and_then(|stored| unpacked(&file, stored));
                let content = content.map_err(|error| {
                    Defect::new("java.io.IOException", format!("{}: {error}", self.url(&file)))
                })?;
                inputs.push((file, content));
            }
        }
        Ok(inputs)
    }

    pub fn exists(&self, path: &str) -> bool {
        self.is_file(path) || self.list(path).is_some()
    }

    /// The nearest file or folder below the working directory that has a missing path's last name.
    pub fn namesake(&self, missing: &str) -> Option<String> {
        const MOST_SEARCHED: usize = 5_000;
        let wanted = missing.rsplit(['/', '\\']).find(|name| !name.is_empty());
        let wanted = wanted.filter(|_| !self.exists(missing))?;
        let mut paths = VecDeque::from([String::new()]);
        for _ in 0..MOST_SEARCHED {
            let path = paths.pop_front()?;
            if file_name(&path).eq_ignore_ascii_case(wanted) {
                return Some(path);
            }
            paths.extend(self.visible_children(&path, |_| true));
        }
        None
    }

    /// Says what there is in place of a missing path: the files of the nearest directory that exists.
    pub fn instead_of(&self, missing: &str) -> Hint {
        const MOST_LISTED: usize = 20;
        let here = self.absolute(".");
        let here = here.trim_end_matches(['.', '/']);
        let relative = missing.strip_prefix(here).and_then(|it| it.strip_prefix('/'));
        let path = relative.unwrap_or(missing);
        let mut parents = path.rmatch_indices('/').map(|(at, _)| &path[..at]);
        let directory = parents.find(|parent| self.list(parent).is_some()).unwrap_or_default();
        let marked = |path: String| if self.is_file(&path) { path } else { path + "/" };
        let paths = self.visible_children(directory, |_| true);
        let more = paths.len() > MOST_LISTED;
        let paths: Vec<_> = paths.into_iter().take(MOST_LISTED).map(marked).collect();
        if paths.is_empty() { Hint::NoFilesHere } else { Hint::FilesHere { paths, more } }
    }

    pub fn input_files(&self, path: &str) -> Result<Vec<String>, Defect> {
        let files = |path: String| match self.list(&path) {
            Some(_) => self.visible_children(&path, |_| true),
            None => vec![path],
        };
        Ok(self.matching(path)?.into_iter().flat_map(files).collect())
    }

    /// The files and directories that a path with wildcards stands for: at least one.
    pub fn matching(&self, path: &str) -> Result<Vec<String>, Defect> {
        require_local(path)?;
        let mut matches = Vec::from_iter(alternatives(path)?.iter().flat_map(|it| self.expand(it)));
        if path.contains('{') {
            matches.sort();
            matches.dedup();
        }
        if matches.is_empty() {
            let url = self.url(path);
            let message = if has_wildcard(path) {
                format!("Input Pattern {url} matches 0 files")
            } else {
                format!("Input path does not exist: {url}")
            };
            let kind = Some(ErrorKind::MissingFile { path: self.absolute(path) });
            let exception = "org.apache.hadoop.mapred.InvalidInputException";
            return Err(
                Defect::new(exception, message).with(Remark { kind, hint: self.mapping(path) })
            );
        }
        Ok(matches)
    }

    fn expand(&self, path: &str) -> Vec<String> {
        let (root, rest) = split_root(path);
        let is_separator = |next: char| next == '/' || next == '\\' && is_drive(root);
        let mut paths = vec![root.replace('\\', "/")];
        for segment in rest.split(is_separator).filter(|segment| !segment.is_empty()) {
            let children = |parent: &String| match Pattern::new(segment) {
                Ok(pattern) if has_wildcard(segment) => {
                    self.visible_children(parent, |name| pattern.matches(name))
                }
                _ => vec![join(parent, segment)],
            };
            paths = paths.iter().flat_map(children).collect();
        }
        paths.retain(|path| !path.is_empty() && self.exists(path));
        paths
    }

    /// Hadoop passes over names such as `_SUCCESS` and `.part-00000.crc`.
    fn visible_children(&self, directory: &str, wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let mut names = self.list(directory).unwrap_or_default();
        names.retain(|name| !name.starts_with(['_', '.']) && wanted(name));
        names.sort();
        names.iter().map(|name| join(directory, name)).collect()
    }
}

fn has_wildcard(path: &str) -> bool {
    path.contains(['*', '?', '[', '{'])
}

fn split_outside_braces(paths: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_separator = |next: char| {
        depth += i32::from(next == '{') - i32::from(next == '}');
        next == ',' && depth <= 0
    };
    paths.split(is_separator).collect()
}

/// `d/{a,b}.txt` stands for `d/a.txt` and `d/b.txt`. Innermost braces go first.
fn alternatives(path: &str) -> Result<Vec<String>, Defect> {
    const MOST: usize = 10_000;
    let (mut waiting, mut found) = (vec![path.to_owned()], Vec::new());
    while let Some(path) = waiting.pop() {
        let braces =
            path.split_once('}').and_then(|(left, after)| Some((left.rsplit_once('{')?, after)));
        match braces {
            _ if found.len() > MOST => {
                let message = format!("A path with braces can stand for at most {MOST} paths");
                return Err(Defect::new("java.io.IOException", message));
            }
            Some(((before, choices), after)) => {
                waiting.extend(choices.split(',').map(|it| format!("{before}{it}{after}")));
            }
            None => found.push(path),
        }
    }
    Ok(found)
}

pub(super) fn join(directory: &str, name: &str) -> String {
    let separator = if directory.is_empty() || directory.ends_with('/') { "" } else { "/" };
    format!("{directory}{separator}{name}")
}

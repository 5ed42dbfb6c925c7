//! The virtual file system of the page.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use bytes::Bytes;

use super::FileSystem;
use super::file_system::join;

/// Files in memory, by their paths from the root, which is also the working directory.
#[derive(Clone, Default)]
pub struct MemoryFiles(BTreeMap<String, Bytes>);

impl MemoryFiles {
    pub fn new<P: AsRef<str>>(files: impl IntoIterator<Item = (P, Bytes)>) -> MemoryFiles {
        MemoryFiles(files.into_iter().map(|(path, bytes)| (normal(path.as_ref()), bytes)).collect())
    }
}

impl FileSystem for MemoryFiles {
    fn list(&self, path: &str) -> Option<Vec<String>> {
        let prefix = join(&normal(path), "");
        let below = self.0.keys().filter_map(|file| file.strip_prefix(&prefix)?.split('/').next());
        let names: BTreeSet<&str> = below.collect();
        (!names.is_empty()).then(|| names.into_iter().map(str::to_owned).collect())
    }

    fn is_file(&self, path: &str) -> bool {
        self.0.contains_key(&normal(path))
    }

    fn read(&self, path: &str) -> io::Result<Bytes> {
        self.0.get(&normal(path)).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&mut self, path: &str, content: Bytes) -> io::Result<()> {
        self.0.insert(normal(path), content);
        Ok(())
    }

    fn absolute(&self, path: &str) -> String {
        format!("/{}", normal(path))
    }
}

fn normal(path: &str) -> String {
    path.split('/').filter(|segment| !matches!(*segment, "" | ".")).collect::<Vec<_>>().join("/")
}

//! The real file system, for programs run from the command line.

use std::path::{self, Path};
use std::{fs, io};

use bytes::Bytes;

use crate::rdd::FileSystem;

pub struct Disk;

impl FileSystem for Disk {
    fn list(&self, path: &str) -> Option<Vec<String>> {
        let entries = fs::read_dir(Path::new(".").join(path)).ok()?;
        Some(entries.flatten().map(|entry| entry.file_name().to_string_lossy().into()).collect())
    }

    fn is_file(&self, path: &str) -> bool {
        Path::new(path).is_file()
    }

    fn read(&self, path: &str) -> io::Result<Bytes> {
        fs::read(path).map(Bytes::from)
    }

    fn write(&mut self, path: &str, content: Bytes) -> io::Result<()> {
        Path::new(path).parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, content)
    }

    fn absolute(&self, path: &str) -> String {
        path::absolute(path).map_or(path.to_owned(), |path| path.display().to_string())
    }
}

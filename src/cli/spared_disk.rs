//! The disk, with what the program saves kept in memory on top of it.

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;
use std::{fs, io};

use bytes::Bytes;

use super::disk::Disk;
use crate::rdd::{FileSystem, MemoryFiles, OldFiles};

const MOST_BYTES: u64 = 256 << 20;

#[derive(Default)]
pub struct SparedDisk {
    /// By their canonical paths.
    saved: MemoryFiles,
    /// The files and directories that the program has replaced or removed.
    gone: Vec<String>,
    bytes_read: Cell<u64>,
}

impl SparedDisk {
    fn shows_disk_at(&self, path: &str) -> bool {
        let place = Disk.canonical(path);
        !self.gone.iter().any(|gone| Path::new(&place).starts_with(gone))
    }
}

impl FileSystem for SparedDisk {
    fn list(&self, path: &str) -> Option<Vec<String>> {
        let mut on_disk = Disk.list(path).filter(|_| self.shows_disk_at(path));
        let is_shown =
            |name: &String| self.shows_disk_at(&Path::new(path).join(name).to_string_lossy());
        on_disk.iter_mut().for_each(|names| names.retain(is_shown));
        let both = on_disk.into_iter().chain(self.saved.list(&Disk.canonical(path)));
        let mut names = both.reduce(|some, others| [some, others].concat())?;
        names.sort();
        names.dedup();
        Some(names)
    }

    fn is_file(&self, path: &str) -> bool {
        self.saved.is_file(&Disk.canonical(path)) || self.shows_disk_at(path) && Disk.is_file(path)
    }

    fn read(&self, path: &str) -> io::Result<Bytes> {
        let place = Disk.canonical(path);
        if self.saved.is_file(&place) || !self.shows_disk_at(path) {
            return self.saved.read(&place);
        }
        self.bytes_read.set(self.bytes_read.get() + fs::metadata(path)?.len());
        if self.bytes_read.get() > MOST_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        Disk.read(path)
    }

    fn save(
        &mut self,
        directory: &str,
        files: &[(String, Bytes)],
        old: OldFiles,
    ) -> io::Result<()> {
        let place = Disk.canonical(directory);
        self.saved.save(&place, files, old)?;
        self.gone.extend((old == OldFiles::Go).then_some(place));
        Ok(())
    }

    fn append(&mut self, path: &str, more: &[u8]) -> io::Result<()> {
        let place = Disk.canonical(path);
        if !self.saved.is_file(&place) {
            let start = self.read(path)?;
            self.saved.offer(&place, Rc::new(move || Ok(start.clone())));
        }
        self.saved.append(&place, more)
    }

    fn remove(&mut self, path: &str) -> io::Result<()> {
        let place = Disk.canonical(path);
        if self.saved.is_file(&place) || self.saved.list(&place).is_some() {
            self.saved.remove(&place)?;
        }
        self.gone.push(place);
        Ok(())
    }

    fn absolute(&self, path: &str) -> String {
        Disk.absolute(path)
    }

    fn canonical(&self, path: &str) -> String {
        Disk.canonical(path)
    }
}

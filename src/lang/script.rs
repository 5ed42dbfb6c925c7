//! What a compiler is given: the learner's script, and the library that it is compiled with.

use std::borrow::Cow;

use crate::trace::SourceFiles;

pub const MAX_SOURCE_BYTES: usize = 4 << 20;

pub struct Script<'a> {
    /// The name that tracebacks show.
    pub file: &'a str,
    pub source: &'a str,
    /// If the source is a notebook, these are compiled in its place.
    pub cells: &'a [CellCode],
    /// Further input after the source. It is always echoed.
    pub console: &'a [String],
    /// Whether to answer each statement of the source, as Spark's shells do.
    pub echo: bool,
    pub project: Project<'a>,
}

impl Script<'_> {
    /// The other notebooks that its cells come from.
    pub fn sources(&self) -> SourceFiles {
        let mut sources = SourceFiles::default();
        for path in self.cells.iter().filter_map(|cell| cell.file.as_ref()) {
            if !sources.paths().contains(path) {
                sources.note(path);
            }
        }
        sources
    }
}

/// A piece of a notebook. It is compiled alone, so a mistake in it does not stop the earlier ones.
#[derive(Clone, Debug)]
pub struct CellCode {
    pub text: String,
    /// The notebook that it is from, if `%run` has brought it in.
    pub file: Option<String>,
    /// In the whole text, as `SourceFiles` numbers it.
    pub first_line: u32,
    /// The number of its cell, and that of the same line there.
    pub place: (usize, u32),
    /// Whether values are shown: in Scala that of each statement, and in Python the last.
    pub echo: bool,
}

/// The files of the run, among which a compiler may find the rest of the program.
#[derive(Clone, Copy)]
pub struct Project<'a> {
    /// That of the main file.
    pub path: &'a str,
    pub files: Option<&'a dyn ProjectFiles>,
}

pub trait ProjectFiles {
    fn list(&self, folder: &str) -> Option<Vec<String>>;
    fn read(&self, path: &str) -> Option<String>;
    fn absolute(&self, path: &str) -> String;
}

impl Project<'_> {
    #[cfg(test)]
    pub const NONE: Project<'static> = Project { path: "", files: None };

    /// The names in a folder, sorted; none if there is no such folder. "" is the working directory.
    pub fn list(&self, folder: &str) -> Option<Vec<String>> {
        let mut names = self.files?.list(folder)?;
        names.sort();
        Some(names)
    }

    pub fn read(&self, path: &str) -> Option<String> {
        self.files?.read(path)
    }

    /// The one spelling that all the paths to a place have in common.
    pub fn absolute(&self, path: &str) -> String {
        self.files.map_or_else(|| path.to_owned(), |files| files.absolute(path))
    }
}

/// A folder of library code that is built into the binary. Make one with `sources!`.
#[derive(Clone, Copy, Debug)]
pub struct Sources(pub fn() -> &'static [SourceFile]);

/// A path inside the folder, and the file's bytes.
pub type SourceFile = (Cow<'static, str>, Cow<'static, [u8]>);

impl Sources {
    /// Each file's path and text, in the order of the paths.
    pub fn files(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.0().iter().filter_map(|(path, bytes)| Some((&**path, str::from_utf8(bytes).ok()?)))
    }
}

/// The files under a folder of the repository. Cargo sees a change to one of them, but not a new one.
macro_rules! sources {
    ($folder:literal) => {
        $crate::lang::script::Sources(|| {
            #[derive(rust_embed::Embed)]
            #[folder = $folder]
            struct Folder;
            static FILES: std::sync::LazyLock<Vec<$crate::lang::script::SourceFile>> =
                std::sync::LazyLock::new(|| {
                    let read = |path: std::borrow::Cow<'static, str>| {
                        Folder::get(&path).map(|file| (path, file.data))
                    };
                    let mut files: Vec<_> = Folder::iter().filter_map(read).collect();
                    files.sort();
                    files
                });
            &FILES
        })
    };
}
pub(crate) use sources;

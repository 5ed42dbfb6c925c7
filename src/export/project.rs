//! Where a program's other source files go, and how Spark gets them.

use std::collections::BTreeSet;

use super::*;
use crate::trace::{PY_FILES, ProjectFile, file_name};

pub struct Layout {
    /// The folder of the main file, with its `/`.
    pub folder: String,
    /// The other source files, by their paths in the export.
    pub modules: BTreeMap<String, Bytes>,
    pub needs: Vec<String>,
}

/// A project keeps its layout, so that its imports work. If it lies outside the working directory,
/// the folder of its main file becomes that of the export.
pub fn layout(request: &ExportRequest, source: &str, disk: &Files) -> Layout {
    let home = request.path.strip_suffix(file_name(&request.path)).unwrap_or_default();
    let mut files = request.files.clone();
    // What `%run` names has become a part of the script.
    let inlined = |path: &str| text_at(path, request, disk);
    let cells = notebook::parts(&request.source, request.language, &request.path, &inlined);
    files.retain(|it| {
        !cells.iter().any(|cell| cell.file.as_deref().map(tidy) == Some(tidy(&it.path)))
    });
    if !request.reading.is_complete && request.language == Language::Python {
        add_spelled_modules(&mut files, source, home, request, disk);
    }
    let stays = inputs::is_inside(home) && !files.is_empty();
    let folder = if stays && !tidy(home).is_empty() { tidy(home) + "/" } else { String::new() };
    let mut layout = Layout { folder, modules: BTreeMap::new(), needs: Vec::new() };
    for file in &files {
        let moved = file.path.strip_prefix(home).filter(|_| !stays).unwrap_or(&file.path);
        let path = match request.language {
            _ if inputs::is_inside(moved) => tidy(moved),
            // Scala goes by a file's package, wherever it lies.
            Language::Scala => {
                format!("imported/{}", tidy(&moved.replace(':', "").replace("..", ".")))
            }
            Language::Python => {
                layout
                    .needs
                    .push(format!("The module {:?}, which is not in this folder.", file.path));
                continue;
            }
        };
        layout.modules.insert(path, Bytes::copy_from_slice(file.text.as_bytes()));
    }
    layout
}

/// Adds the modules and whole packages beside the main file that an `import` names, and so on.
fn add_spelled_modules(
    files: &mut Vec<ProjectFile>,
    source: &str,
    home: &str,
    request: &ExportRequest,
    disk: &Files,
) {
    let imported = |text: &str| {
        let is_import = |line: &&str| matches!(words(line).next(), Some("import" | "from"));
        let names = text.lines().filter(is_import).flat_map(words);
        Vec::from_iter(names.flat_map(|it| [format!("{home}{it}.py"), format!("{home}{it}")]))
    };
    let mut wanted = imported(source);
    wanted.extend(files.iter().flat_map(|file| imported(&file.text)));
    let mut seen = BTreeSet::from([request.path.clone()]);
    seen.extend(files.iter().map(|file| file.path.clone()));
    while let Some(path) = wanted.pop() {
        if !seen.insert(path.clone()) {
            continue;
        }
        if let Some(names) = disk.list(&path) {
            let is_importable = |name: &&String| !name.trim_end_matches(".py").contains(['.', '-']);
            wanted.extend(names.iter().filter(is_importable).map(|name| format!("{path}/{name}")));
        } else if let Some(text) =
            path.ends_with(".py").then(|| text_at(&path, request, disk)).flatten()
        {
            wanted.extend(imported(&text));
            files.push(ProjectFile { path, text: text.into() });
        }
    }
}

/// The text of a source file, be it in the request or only on the disk.
pub fn text_at(path: &str, request: &ExportRequest, disk: &Files) -> Option<String> {
    match request.files.iter().find(|file| tidy(&file.path) == tidy(path)) {
        Some(file) => Some(file.text.to_string()),
        None => String::from_utf8(disk.read(path).ok()?.into()).ok(),
    }
}

impl Layout {
    /// The Python modules and packages beside the main file. Executors must import them too.
    pub fn importable(&self) -> Vec<String> {
        let names =
            self.modules.keys().filter_map(|it| it.strip_prefix(&self.folder)?.split('/').next());
        let mut paths: Vec<_> = names.map(|name| format!("./{}{name}", self.folder)).collect();
        paths.dedup();
        paths
    }
}

/// What the run was given as `--py-files`.
pub fn py_files(request: &ExportRequest) -> impl Iterator<Item = &str> {
    let setting = request.conf.iter().rfind(|(name, _)| name == PY_FILES);
    setting.into_iter().flat_map(|(_, paths)| paths.split(',')).filter(|path| !path.is_empty())
}

pub fn tidy(path: &str) -> String {
    path.split('/').filter(|it| !matches!(*it, "" | ".")).collect::<Vec<_>>().join("/")
}

//! Compiling a program once. Every fault is a new run of the same program, and for a small one
//! compiling takes longer than running.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::compile_among;
use crate::lang::bytecode::Program;
use crate::lang::script::ProjectFiles;
use crate::rdd::FileSystem;
use crate::trace::RunSpec;

/// A lesson that compares two programs goes back and forth between them.
const KEPT: usize = 4;

/// The latest programs, newest first.
#[derive(Default)]
pub struct Compilations(VecDeque<Compilation>);

struct Compilation {
    text: RunSpec,
    /// What the compiler asked about the files. With the same answers it would do the same again.
    answers: Vec<Answer>,
    program: Rc<Program>,
}

enum Answer {
    Listed(String, Option<Vec<String>>),
    Read(String, Option<String>),
}

impl Compilations {
    /// What `compile_run` gives.
    pub fn compile(&mut self, spec: &RunSpec, files: &dyn FileSystem) -> Rc<Program> {
        let text = RunSpec {
            cluster: Default::default(),
            faults: Vec::new(),
            stream: Default::default(),
            conf: Vec::new(),
            look_inside: None,
            ..spec.clone()
        };
        let is_same = |it: &Compilation| {
            it.text == text && it.answers.iter().all(|answer| answer.holds(&files))
        };
        let known = self.0.iter().position(is_same).and_then(|at| self.0.remove(at));
        let compilation = known.unwrap_or_else(|| {
            let watched = Watched { files: &files, answers: RefCell::default() };
            let program = Rc::new(compile_among(&text, &watched));
            Compilation { text, answers: watched.answers.take(), program }
        });
        self.0.push_front(compilation);
        self.0.truncate(KEPT);
        Rc::clone(&self.0[0].program)
    }
}

impl Answer {
    fn holds(&self, files: &dyn ProjectFiles) -> bool {
        match self {
            Answer::Listed(folder, names) => files.list(folder) == *names,
            Answer::Read(path, text) => files.read(path) == *text,
        }
    }
}

struct Watched<'a> {
    files: &'a dyn ProjectFiles,
    answers: RefCell<Vec<Answer>>,
}

impl ProjectFiles for Watched<'_> {
    fn list(&self, folder: &str) -> Option<Vec<String>> {
        let names = self.files.list(folder);
        self.answers.borrow_mut().push(Answer::Listed(folder.into(), names.clone()));
        names
    }

    fn read(&self, path: &str) -> Option<String> {
        let text = self.files.read(path);
        self.answers.borrow_mut().push(Answer::Read(path.into(), text.clone()));
        text
    }

    fn absolute(&self, path: &str) -> String {
        self.files.absolute(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rdd::MemoryFiles;

    #[test]
    fn a_program_is_compiled_again_only_if_its_text_or_a_file_that_it_uses_has_changed() {
        let with_helper = |text: &'static str| {
            let mut files = MemoryFiles::default();
            files.offer("Helper.scala", Rc::new(move || Ok(text.into())));
            files
        };
        let (one, two) = (
            with_helper("object Helper { val n = 1 }"),
            with_helper("object Helper { val n = 2 }"),
        );
        let source = "println(Helper.n)".into();
        let spec = RunSpec { name: "main.scala".into(), source, ..RunSpec::default() };
        let mut compilations = Compilations::default();
        let first = compilations.compile(&spec, &one);
        assert!(first.failures.is_empty());

        let mut is_kept = |spec, files| Rc::ptr_eq(&first, &compilations.compile(&spec, files));
        assert!(!is_kept(spec.clone(), &two));
        assert!(!is_kept(RunSpec { console: vec!["1".into()], ..spec.clone() }, &one));
        assert!(is_kept(RunSpec { look_inside: Some(0), ..spec }, &one));
    }
}

//! Which top-level variables a closure's code can reach. Those travel with it.

use rustc_hash::FxHashSet;

use crate::lang::bytecode::{ClassId, FunctionId, Global, GlobalId, Method, Op, Program};
use crate::lang::python::bytecode::PythonOp;

/// Library code cannot name the learner's variables, so the search never enters it.
#[derive(Default)]
pub(super) struct Reach {
    functions: FxHashSet<FunctionId>,
    classes: FxHashSet<ClassId>,
    globals: FxHashSet<GlobalId>,
    unshipped: Vec<GlobalId>,
    /// Slots of a Python script's namespace.
    pub(super) names: Vec<u32>,
}

impl Reach {
    pub(super) fn next_global(&mut self) -> Option<GlobalId> {
        self.unshipped.pop()
    }

    pub(super) fn add_function(&mut self, program: &Program, function: FunctionId) {
        self.search(program, vec![function]);
    }

    pub(super) fn add_class(&mut self, program: &Program, class: ClassId) {
        let methods = self.unseen_methods(program, class);
        self.search(program, methods);
    }

    fn search(&mut self, program: &Program, mut pending: Vec<FunctionId>) {
        while let Some(id) = pending.pop() {
            let function = &program.functions[id as usize];
            if function.is_library() || !self.functions.insert(id) {
                continue;
            }
            for op in &function.code {
                match *op {
                    Op::Call { function, .. } | Op::MakeClosure { function, .. } => {
                        pending.push(function);
                    }
                    Op::New { class, .. } => pending.extend(self.unseen_methods(program, class)),
                    Op::GetGlobal { global, .. }
                    | Op::SetGlobal { global, .. }
                    | Op::GetModule { global, .. }
                        if program.python.is_none() && self.globals.insert(global) =>
                    {
                        self.unshipped.push(global);
                        if let Global::Module { initializer } = program.globals[global as usize] {
                            pending.push(initializer);
                        }
                    }
                    Op::Python(PythonOp::GetName { slot, .. }) if !self.names.contains(&slot) => {
                        self.names.push(slot);
                    }
                    _ => {}
                }
            }
        }
    }

    fn unseen_methods(&mut self, program: &Program, class: ClassId) -> Vec<FunctionId> {
        if program.classes[class as usize].is_library || !self.classes.insert(class) {
            return Vec::new();
        }
        let ancestors = &program.classes[class as usize].linearization;
        let methods = ancestors.iter().flat_map(|&id| &program.classes[id as usize].methods);
        let function = |&(_, method): &(_, Method)| match method {
            Method::Function(function) => Some(function),
            _ => None,
        };
        methods.filter_map(function).collect()
    }
}

//! Reading and binding a name, wherever it lives.

use ruff_text_size::{Ranged, TextRange};

use super::Compiler;
use super::body::{Home, Variable};
use crate::lang::bytecode::{GlobalId, Op, Register};
use crate::lang::python::bytecode::{PythonOp, ScriptName};

impl<'a> Compiler<'a> {
    pub(super) fn push_name(&mut self, name: &'a str, node: impl Ranged) -> Register {
        let Some((dict, _)) = self.body.class.as_ref().filter(|(_, names)| names.contains(name))
        else {
            return self.push_outer_name(name, node.range());
        };
        // Until the class's body has bound it, the name means what it does outside.
        let first = self.push_copy(*dict);
        self.spell(name);
        self.push_string(&self.mangled(name));
        let to = self.intrinsic("classMember", first);
        if self.body.is_script() || self.library_name(name).is_some() {
            let missing = self.python(PythonOp::Take { to, from: to, otherwise: 0 });
            let found = self.jump();
            self.land(missing);
            self.body.top = to;
            self.push_outer_name(name, node.range());
            self.land(found);
        }
        to
    }

    fn push_outer_name(&mut self, name: &'a str, range: TextRange) -> Register {
        match (self.body.variables.get(name).copied(), self.body.home) {
            (Some(Variable::Local(register)), _) => {
                self.require_bound(register, name);
                self.push_copy(register)
            }
            (Some(captured), _) => {
                let cell = self.cell(captured);
                self.body.top -= Register::from(matches!(captured, Variable::Free(_)));
                let value = self.push_with(|to| Op::GetCell { to, cell });
                self.require_bound(value, name);
                value
            }
            (None, Home::Script(source)) if name == "__name__" => {
                self.push_string(&self.linkage.modules[source.module].name.clone())
            }
            (None, Home::Script(_)) => {
                let slot = self.slot(name);
                self.push_with(|to| Op::Python(PythonOp::GetName { to, slot }))
            }
            (None, Home::Library(_)) => {
                let class = self.body.library_class.filter(|_| name == "__class__");
                let global = class.or_else(|| self.library_name(name));
                self.push_global(global, name, range)
            }
        }
    }

    /// The register that has the name's value already, if there is one.
    pub(super) fn local(&mut self, name: &str) -> Option<Register> {
        let Variable::Local(register) = *self.body.variables.get(name)? else { return None };
        self.require_bound(register, name);
        Some(register)
    }

    fn require_bound(&mut self, value: Register, name: &str) {
        if self.body.is_script() && !self.body.assigned.contains(&value) {
            let name = self.string(name);
            self.python(PythonOp::RequireBound { value, name });
        }
    }

    pub(super) fn bind(&mut self, name: &'a str, value: Register) {
        let top = self.body.top;
        let class = self.body.class.as_ref().filter(|(_, names)| names.contains(name));
        match (class.map(|(dict, _)| *dict), self.body.variables.get(name).copied()) {
            (Some(container), _) => {
                let key = self.push_string(&self.mangled(name));
                self.python(PythonOp::SetItem { container, key, value });
            }
            (_, Some(Variable::Local(to))) => {
                self.emit(Op::Move { to, from: value });
                self.body.assigned.push(to);
            }
            (_, Some(captured)) => {
                let cell = self.cell(captured);
                self.emit(Op::SetCell { cell, value });
            }
            _ if self.body.is_script() => {
                let slot = self.slot(name);
                self.python(PythonOp::SetName { slot, value });
            }
            _ => match self.library_name(name) {
                Some(global) => _ = self.emit(Op::SetGlobal { global, value }),
                None => self.reject(TextRange::default(), &format!("{name} is not defined")),
            },
        }
        self.body.top = top;
    }

    /// The register that holds a captured variable's cell.
    pub(super) fn cell(&mut self, variable: Variable) -> Register {
        match variable {
            Variable::Local(register) | Variable::Cell(register) => register,
            Variable::Free(index) => self.push_with(|to| Op::GetCapture { to, index }),
        }
    }

    pub(super) fn push_builtin(&mut self, name: &str) -> Register {
        let global = self.resolve("builtins", name);
        self.push_global(global, name, TextRange::default())
    }

    pub(super) fn push_global(
        &mut self,
        global: Option<GlobalId>,
        name: &str,
        range: TextRange,
    ) -> Register {
        let Some(global) = global else {
            self.reject(range, &format!("{name} is not defined"));
            return self.push();
        };
        self.push_with(|to| Op::GetModule { to, global })
    }

    fn library_name(&mut self, name: &str) -> Option<GlobalId> {
        let Home::Library(file) = self.body.home else { return None };
        self.resolve_in_file(file, name).or_else(|| self.resolve("builtins", name))
    }

    fn slot(&mut self, name: &'a str) -> u32 {
        let module = self.module().unwrap_or_default();
        if let Some(slot) = self.linkage.modules[module].slots.get(name) {
            return *slot;
        }
        // Only the script has the shell's `sc` and `spark`.
        let outer = &["_shell", "builtins"][usize::from(module > 0)..];
        let is_private = name.starts_with('_') && !name.ends_with("__");
        let fallback = match name {
            "_" if module == 0 && !self.recipe.cells.is_empty() => {
                self.resolve("builtins", "_last_echoed")
            }
            _ => outer.iter().filter(|_| !is_private).find_map(|it| self.resolve(it, name)),
        };
        let slot = self.linkage.names.len() as u32;
        self.linkage.names.push(ScriptName { name: name.to_owned(), fallback });
        self.linkage.modules[module].slots.insert(name.to_owned(), slot);
        slot
    }
}

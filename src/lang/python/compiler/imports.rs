//! `import`. Modules are found while compiling; one that is missing raises when its line runs.

use ruff_python_ast::{StmtImport, StmtImportFrom};

use super::Compiler;
use super::body::Home;
use super::modules::Binding;
use crate::lang::bytecode::{GlobalId, Op};

impl<'a> Compiler<'a> {
    pub(super) fn import(&mut self, import: &'a StmtImport) {
        for alias in &import.names {
            if self.require_module(&alias.name) {
                alias.name.split('.').for_each(|part| self.spell(part));
                let root = alias.name.split('.').next().unwrap_or_default();
                let (name, module) =
                    alias.asname.as_ref().map_or((root, root), |it| (it, &alias.name));
                let global = self.module_object(module);
                self.bind_global(name, global);
            }
        }
    }

    pub(super) fn import_from(&mut self, import: &'a StmtImportFrom) {
        let module = match self.body.home {
            Home::Library(file) => self.modules.files[file].imported_module(import),
            Home::Script(_) => {
                ".".repeat(import.level as usize) + import.module.as_deref().unwrap_or("")
            }
        };
        if module == "__future__" || !self.require_module(&module) {
            return;
        }
        for alias in &import.names {
            if &alias.name == "*" {
                return self.import_all(&module);
            }
            let global = self.resolve(&module, &alias.name);
            self.bind_global(alias.asname.as_ref().unwrap_or(&alias.name), global);
            if global.is_none() {
                let message = format!("cannot import name '{}' from '{module}'", alias.name);
                self.raise_new("ImportError", &format!("{message}: rddscope does not have it"));
            }
        }
    }

    /// Binds only the names that the script mentions.
    fn import_all(&mut self, module: &str) {
        for name in self.words.clone() {
            if !name.starts_with('_') && self.offers(module, name) {
                let global = self.resolve(module, name);
                self.bind_global(name, global);
            }
        }
    }

    /// What a module only imports for its own use is not part of `import *`, except in a package.
    fn offers(&mut self, module: &str, name: &str) -> bool {
        self.modules.files_of(module).into_iter().any(|file| {
            let top = self.top_level(file);
            match top.bindings.get(name) {
                Some(Binding::Module(_)) => false,
                Some(Binding::Imported(from, _)) => from.starts_with(module),
                Some(_) => true,
                None => top.starred.iter().any(|module| self.offers(module, name)),
            }
        })
    }

    fn require_module(&mut self, module: &str) -> bool {
        let exists = self.modules.exists(module);
        if !exists {
            let root = module
                .split('.')
                .next()
                .filter(|root| !root.is_empty() && !self.modules.exists(root));
            let name = root.unwrap_or(module);
            let message = format!("No module named '{name}': {name} is not supported by rddscope");
            self.raise_new("ModuleNotFoundError", &message);
        }
        exists
    }

    fn bind_global(&mut self, name: &'a str, global: Option<GlobalId>) {
        if let Some(global) = global {
            let value = self.push_with(|to| Op::GetModule { to, global });
            self.bind(name, value);
            self.body.top = value;
        }
    }

    fn raise_new(&mut self, class: &str, message: &str) {
        let first = self.push_builtin(class);
        self.push_string(message);
        self.call_from(first);
        self.body.top = self.intrinsic("raise", first);
    }
}

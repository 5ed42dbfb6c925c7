//! The top level, which runs as in spark-shell: statement by statement, each with an answer.

use super::model::*;
use super::typer::{Argument, Home};
use super::{Compiler, START};
use crate::lang::scala::syntax::Parsed;
use crate::lang::scala::syntax::ast::*;
use crate::trace::Diagnostic;

/// What the inputs so far have defined and imported.
pub struct Session<'a> {
    home: Home<'a>,
    imports: Scope<'a>,
    /// The N of the next `resN`.
    results: u32,
    is_first_input: bool,
    pub has_main: bool,
    pub runs_nothing: bool,
}

impl<'a> Session<'a> {
    pub fn new(compiler: &mut Compiler<'a>, imports: &[&str]) -> Self {
        let home = Home {
            table: compiler.tables.add(Table::default()),
            owner: Owner::Script,
            prefix: "",
            is_static: true,
        };
        let imports = compiler.with_imports(compiler.library_site.scope, imports).in_file(
            compiler.arena,
            Entry::TypeParams(&[]),
            None,
        );
        compiler.project.outermost = imports;
        let imports = imports.with(compiler.arena, Entry::Package(compiler.root));
        Self {
            home,
            imports,
            results: 0,
            is_first_input: true,
            has_main: false,
            runs_nothing: false,
        }
    }

    /// The code of the statements up to the first error, and that error.
    pub fn input(
        &mut self,
        compiler: &mut Compiler<'a>,
        parsed: Parsed<'a>,
        echo: bool,
    ) -> (Vec<Tree<'a>>, Option<Diagnostic>) {
        if self.is_first_input {
            compiler.open_project(compiler.slice(&package_of(parsed.statements)));
        }
        let statements = without_packages_of_scripts(parsed.statements);
        let mut entered = Vec::new();
        for statement in &statements {
            let (symbol, class, imports) =
                (compiler.symbols.next_id(), compiler.classes.next_id(), self.imports);
            let scope = imports
                .with(compiler.arena, Entry::Script { table: self.home.table, symbol, class });
            let mut own = Vec::new();
            if let Statement::Package(..)
            | Statement::Class(ClassDef { kind: ClassKind::PackageObject, .. }) = statement
            {
                // What follows, at the console too, sees what the package's last line saw.
                let alone = compiler.slice(&[*statement]);
                self.imports = compiler.enter_own_package(compiler.root, alone, scope, &mut own);
            } else {
                own.extend(compiler.enter(
                    statement,
                    &statements,
                    self.home,
                    scope,
                    &mut self.imports,
                ));
            }
            entered.extend(own.into_iter().map(|entered| (entered, (symbol, class, imports))));
        }
        let is_program = std::mem::take(&mut self.is_first_input)
            && parsed.error.is_none()
            && !statements.iter().any(|statement| matches!(statement, Statement::Expr(_)));
        let objects = entered.iter().filter(|_| is_program);
        let mains = Vec::from_iter(objects.filter_map(|(it, _)| main_object(compiler, it.meaning)));
        let is_the_files =
            |it: &&ClassId| compiler.project.is_named(compiler.classes[**it].syntax.name);
        let main = mains.iter().find(is_the_files).or(mains.first()).copied();
        let has_class = entered.iter().any(|(it, _)| matches!(it.meaning, Meaning::Class(_)));
        self.runs_nothing = is_program && main.is_none() && has_class && !is_script(&statements);
        if main.is_some() {
            self.has_main = true;
            compiler.publish(self.home.table, compiler.root);
        }
        let mut trees = Vec::new();
        let line_of_expression = |index: usize| match entered.get(index)?.0.meaning {
            Meaning::Expr(expr) => Some(expr.position.line),
            _ => None,
        };
        for (index, &(statement, (symbol, class, imports))) in entered.iter().enumerate() {
            // Of `a; b`, the shell keeps only the value of `b`.
            let line = line_of_expression(index);
            let is_kept = line.is_none() || line != line_of_expression(index + 1);
            let echo = echo && is_kept && main.is_none();
            if let Err(error) = self.statement(compiler, statement, echo, &mut trees) {
                self.forget_from(compiler, symbol, class);
                self.imports = imports;
                return (trees, Some((*error).clone()));
            }
        }
        let call = main.map(|object| run_main(compiler, object));
        // As on the JVM, a program is not over while a thread of its own runs.
        let wait = parsed.error.is_none().then(|| library_call(compiler, "$Threads", "finish"));
        let hooks = main.map(|_| library_call(compiler, "Predef", "$shutDown"));
        match [call, wait, hooks].into_iter().flatten().collect::<Checked<Vec<_>>>() {
            Ok(calls) => ([trees, calls].concat(), parsed.error),
            Err(error) => (trees, Some((*error).clone())),
        }
    }

    fn forget_from(&self, compiler: &mut Compiler<'a>, symbol: SymbolId, class: ClassId) {
        let is_kept = |other: &SymbolId| *other < symbol;
        let table = &mut compiler.tables[self.home.table];
        table.terms.values_mut().for_each(|symbols| symbols.retain(|other| is_kept(other)));
        table.types.values_mut().for_each(|types| {
            types.retain(|other| !matches!(other, TypeName::Class(other) if *other >= class))
        });
        table.implicits.retain(is_kept);
    }

    fn statement(
        &mut self,
        compiler: &mut Compiler<'a>,
        entered: Entered<'a>,
        echo: bool,
        trees: &mut Vec<Tree<'a>>,
    ) -> Checked<()> {
        let tree = compiler.statement(entered)?;
        let site = entered.scope.at(if let Meaning::Expr(expr) = entered.meaning {
            expr.position
        } else {
            START
        });
        let mut meaning = entered.meaning;
        match tree {
            Some(tree)
                if echo
                    && matches!(meaning, Meaning::Expr(_))
                    && !tree.ty.is(compiler.known.unit) =>
            {
                let result = self.next_result(compiler, tree.ty, site);
                trees.push(compiler.on_line(compiler.effect(Kind::Set(result), &[tree]), site));
                meaning = Meaning::Symbol(result);
            }
            _ => trees.extend(tree),
        }
        let Some(text) = echo.then(|| answer(compiler, meaning)).flatten() else { return Ok(()) };
        let (method, value) = match meaning {
            Meaning::Symbol(symbol) if compiler.symbols[symbol].is_stored() => {
                ("$echo", Some(compiler.get(symbol)))
            }
            _ => ("$echoText", None),
        };
        let site = compiler.library_site;
        let arguments = [compiler.string(&text)]
            .into_iter()
            .chain(value)
            .map(|tree| Argument::Typed(tree, site))
            .collect();
        let predef =
            compiler.typed(compiler.builder(site).name("Predef"), Type::Unknown, site.scope)?;
        let call = compiler.call_method(predef, method, &[arguments], site)?;
        trees.push(if let Meaning::Symbol(symbol) = meaning {
            compiler.on_line(call, compiler.symbols[symbol].site)
        } else {
            call
        });
        Ok(())
    }

    fn next_result(
        &mut self,
        compiler: &mut Compiler<'a>,
        ty: Type<'a>,
        site: Site<'a>,
    ) -> SymbolId {
        let name = compiler.arena.alloc_str(&format!("res{}", self.results));
        self.results += 1;
        let result = compiler.variable(name, ty, site);
        compiler.symbols[result].owner = Owner::Script;
        compiler.tables[self.home.table].terms.entry(name).or_default().push(result);
        result
    }
}

/// A script has no package, so a clause that was pasted in above one changes nothing.
fn without_packages_of_scripts<'a>(statements: &[Statement<'a>]) -> Vec<Statement<'a>> {
    let flatten = |statement: &Statement<'a>| match statement {
        Statement::Package(_, body) if is_script(body) => without_packages_of_scripts(body),
        _ => vec![*statement],
    };
    statements.iter().flat_map(flatten).collect()
}

fn is_script(statements: &[Statement]) -> bool {
    statements.iter().any(|statement| match statement {
        Statement::Package(_, body) => is_script(body),
        Statement::Class(_) | Statement::Import(_) => false,
        _ => true,
    })
}

/// The package that the file's first clauses put it in.
fn package_of<'a>(statements: &[Statement<'a>]) -> Vec<&'a str> {
    match statements {
        [Statement::Package(path, body)] => [path, &package_of(body)[..]].concat(),
        _ => Vec::new(),
    }
}

/// An object with a `main`, which may be inherited, or the body of an `App`.
fn main_object(compiler: &mut Compiler, meaning: Meaning) -> Option<ClassId> {
    let Meaning::Class(class) = meaning else { return None };
    (compiler.classes[class].is_object() && !compiler.members(class, "main").is_empty())
        .then_some(class)
}

fn run_main<'a>(compiler: &mut Compiler<'a>, object: ClassId) -> Checked<Tree<'a>> {
    let site = compiler.classes[object].site;
    let library = compiler.library_site;
    let app =
        compiler.typed(compiler.builder(library).name("App"), Type::Unknown, library.scope)?;
    let arguments = compiler.call_method(app, "$arguments", &[vec![]], library)?;
    compiler.call_method(
        compiler.this(object),
        "main",
        &[vec![Argument::Typed(arguments, site)]],
        site,
    )
}

fn library_call<'a>(
    compiler: &mut Compiler<'a>,
    object: &'a str,
    method: &'a str,
) -> Checked<Tree<'a>> {
    let site = compiler.library_site;
    let object = compiler.typed(compiler.builder(site).name(object), Type::Unknown, site.scope)?;
    compiler.call_method(object, method, &[Vec::new()], site)
}

/// What spark-shell says to a statement. After a `val`, the value follows.
fn answer<'a>(compiler: &mut Compiler<'a>, meaning: Meaning<'a>) -> Option<String> {
    Some(match meaning {
        Meaning::Expr(_) => return None,
        Meaning::Alias(alias) => format!("type {}", alias.name),
        Meaning::Import(import) => {
            let Import { path, selectors, wildcard, .. } = *compiler.imports[import].syntax;
            let show = |&(name, renamed): &(&str, &str)| {
                if name == renamed { name.into() } else { format!("{name}=>{renamed}") }
            };
            let names = selectors
                .iter()
                .map(show)
                .chain(wildcard.then(|| "_".into()))
                .collect::<Vec<String>>()
                .join(", ");
            let names = if names.contains([',', '=']) { format!("{{{names}}}") } else { names };
            format!("import {}", [path, &[&names]].concat().join("."))
        }
        Meaning::Class(class) => {
            let class = &compiler.classes[class];
            let keyword = if class.is_object() {
                "object"
            } else if class.is_trait() {
                "trait"
            } else {
                "class"
            };
            format!("{keyword} {}", class.syntax.name)
        }
        Meaning::Symbol(id) => {
            let (header, result) = (compiler.header(id).ok()?, compiler.result_type(id).ok()?);
            let (symbol, result) = (&compiler.symbols[id], compiler.show(result));
            match symbol.name {
                name if name.starts_with('$') => return None,
                name if symbol.method().is_some() => {
                    format!("def {name}{}: {result}", signature(compiler, header))
                }
                name if symbol.modifiers.is_lazy => {
                    format!("lazy val {name}: {result} // unevaluated")
                }
                name => format!(
                    "{} {name}: {result} = ",
                    if symbol.is_mutable() { "var" } else { "val" }
                ),
            }
        }
    })
}

fn signature<'a>(compiler: &Compiler<'a>, header: Header<'a>) -> String {
    let param = |param: &Parameter<'a>| {
        let (arrow, star) = (
            if param.is_by_name() { "=> " } else { "" },
            if param.is_repeated() { "*" } else { "" },
        );
        format!("{}: {arrow}{}{star}", param.syntax.name, compiler.show(param.ty))
    };
    let list = |params: &&[Parameter<'a>]| {
        let keyword = if params.first().is_some_and(|first| first.syntax.modifiers.is_implicit) {
            "implicit "
        } else {
            ""
        };
        format!("({keyword}{})", params.iter().map(param).collect::<Vec<_>>().join(", "))
    };
    let names: Vec<_> =
        header.type_params.iter().map(|&param| compiler.type_params[param].syntax.name).collect();
    let type_params =
        if names.is_empty() { String::new() } else { format!("[{}]", names.join(", ")) };
    type_params + &header.lists.iter().map(list).collect::<String>()
}

//! DataFrames and SQL: a query says *what* it wants, and this module works out the RDDs.
//!
//! ```text
//! SQL ─ parser ─┐
//!               ├─ plan ─ analyzer ─ optimizer ─ planner ─ execution ─ RDDs
//! dataframe ────┘
//! ```
//!
//! The analyzer runs when a DataFrame is made. The rest waits for an action. After each shuffle,
//! `adaptive` sends what is left of the query through the planner again.
//!
//! `scala/` and `python/` only build trees, and hand them to `natives`. There an action becomes a
//! `Procedure`, which makes `OperatorRdd`s and asks for the jobs that it needs.

mod adaptive;
pub mod analyzer;
mod cache;
pub mod catalog;
pub mod commands;
pub mod data;
pub mod dataframe;
pub mod error;
pub mod execution;
pub mod expr;
pub mod files;
pub mod functions;
pub mod natives;
mod optimizer;
pub mod parser;
pub mod plan;
mod reshaping;
pub mod session;
pub mod settings;
pub mod show;
pub mod source;
mod union_by_name;
mod work;

use std::rc::Rc;

use crate::api::Library;
use crate::lang::vm::Vm;
use dataframe::Frame;
use error::SqlResult;
use optimizer::Optimizer;
use plan::Plan;
use plan::physical::Physical;
use plan::planner::{Planner, Purpose};
use session::Session;

pub const LIBRARY: Library = Library {
    scala: functions::wrappers::SCALA,
    python: functions::wrappers::PYTHON,
    register: natives::register,
    extensions: Vec::new,
};

/// An analysed plan on its further way. Spark calls it a `QueryExecution`.
pub struct Planned {
    pub id: u32,
    pub analyzed: Rc<Plan>,
    pub optimized: Rc<Plan>,
    /// Each time that a rule of the optimizer changed something: its name, and the plan after it.
    pub rewrites: Vec<(&'static str, Rc<Plan>)>,
    pub physical: Physical,
}

impl Planned {
    pub fn new(session: &Session, vm: &mut Vm, analyzed: &Rc<Plan>) -> SqlResult<Planned> {
        let mut optimizer = Optimizer::new(session, vm, session.caches.all());
        let (optimized, rewrites) = (optimizer.optimize(analyzed)?, optimizer.rewrites);
        let id = session.queries.replace(session.queries.get() + 1);
        let physical = Planner::new(session, vm, id).plan_query(&optimized, Purpose::Action)?;
        Ok(Planned { id, analyzed: Rc::clone(analyzed), optimized, rewrites, physical })
    }

    pub fn explain(&self, frame: &Frame, extended: bool) -> String {
        let physical = format!("== Physical Plan ==\n{}", self.physical.tree(true));
        if !extended {
            return physical + "\n";
        }
        let columns =
            frame.plan.output().iter().map(|it| format!("{}: {}", it.text(), it.data_type));
        format!(
            "== Parsed Logical Plan ==\n{}\n== Analyzed Logical Plan ==\n{}\n{}\n== Optimized Logical Plan ==\n{}\n{physical}",
            frame.parsed.tree(),
            Vec::from_iter(columns).join(", "),
            frame.plan.tree(),
            self.optimized.tree()
        )
    }
}

//! Running a physical plan.
//!
//! On the driver, `query` makes RDDs of its operators. On an executor, `kernel` is their `compute`.
//! Nothing else is new: the schedulers see ordinary lineage, so stages and recovery work as ever.
//!
//! Rows pass from one operator to the next in `batches` of typed columns. They become records only
//! for a reader that is no operator, such as the script or the cache (`output`).

mod aggregate;
mod batches;
mod exchange;
mod input;
mod join;
mod kernel;
mod key_table;
mod measure;
mod operator;
mod output;
mod query;
mod query_stages;
mod routes;
mod rows;
mod sliding;
mod sort;
#[cfg(test)]
mod tests;
mod totals;
mod window;

pub use aggregate::{Aggregation, GroupOrder};
use batches::Batches;
pub use exchange::Placement;
pub use input::conform;
pub use join::Join;
pub use kernel::KERNEL;
pub use operator::Operator;
pub use query::{Progress, Query, QueryDriver};
pub use rows::Rows;

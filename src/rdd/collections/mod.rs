//! Collections that can outgrow memory.
//!
//! A pipeline holds one record at a time, but to aggregate or sort, a task must see all its records
//! before it can give the first. It gathers them in a **buffer**. When that may grow no further,
//! the task **spills**: it sorts the buffer, writes it to a file and starts an empty one. At the
//! end it **merges** these sorted **runs**, which takes only the foremost record of each.
//!
//! ```text
//! input     (to,1) (be,1) (or,1) │ (not,1) (to,1) (be,1) │ (to,1)
//! runs      spill 0              │ spill 1               │ still in memory
//!           (be,1) (or,1) (to,1) │ (be,1) (to,1) (not,1) │ (to,1)
//! merged    (be,2) (or,1) (to,3) (not,1)
//! ```
//!
//! These runs are sorted by the hash codes of their keys. That brings equal keys together, and asks
//! for no ordering, which many keys lack.
//!
//! | Collection                | Used by                                                    |
//! |---------------------------|------------------------------------------------------------|
//! | [`ExternalAppendOnlyMap`] | a reducer that aggregates, and `cogroup`                   |
//! | [`ExternalSorter`]        | the `SortShuffleWriter`, and a reducer that sorts by key   |
//!
//! Spilling divides the records, but never the combiner of one key. A sum stays small. The group
//! that `groupByKey` makes does not, and if one is too large for the executor, the task fails.
//!
//! Sizes are serialized sizes, and a file is bytes that count against no memory.
//!
//! Read `spillable.rs` for when to spill, `task_memory.rs` for where the memory comes from, and
//! then the two collections.

mod external_append_only_map;
mod external_sorter;
mod lookahead;
mod priority_queue;
mod runs;
mod spillable;
mod task_memory;

pub use external_append_only_map::{Combiner, ExternalAppendOnlyMap};
pub use external_sorter::ExternalSorter;
pub use lookahead::{BATCH, Combining, Lookahead};
pub use runs::SpillFile;
pub use task_memory::{MemoryConsumer, SpillThresholds, TaskMemoryManager};

use crate::lang::value::Value;

/// A key, and its value or its combiner.
type Pair = (Value, Value);

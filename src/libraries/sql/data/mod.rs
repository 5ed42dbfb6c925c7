//! What a table is made of: types, schemas and the values in its cells.

mod batch;
mod column_vector;
mod datum;
mod decimal;
pub mod interval;
pub mod time;
pub mod type_json;
mod types;
pub mod unsafe_row;
mod zone;

pub use batch::{BATCH_ROWS, Batch, BatchBuilder};
pub use column_vector::{ColumnVector, NO_ROW, Values, compare_doubles};
pub use datum::{Datum, Row, decode_row, encode_row};
pub use decimal::{Decimal, Rounding};
pub use interval::Unit;
pub use types::{DataType, Field, Schema};
pub use zone::Zone;

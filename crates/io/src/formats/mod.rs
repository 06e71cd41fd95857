//! A reader for each format. It surveys the table, and then fills batches by a plan of the columns.

mod array;
mod cells;
mod distribute;
#[cfg(feature = "parquet")]
mod parquet;
pub(crate) mod reader;
mod scout;
pub(crate) mod sparse;
mod transposed;

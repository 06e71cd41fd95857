//! Parquet files, streamed by row group and within a group by page.

mod decode;
mod field;
mod group;
mod leaf;
mod pages;
pub(super) mod rows;

//! Outputs: files that appear whole or not at all, and tables written into them.

mod draft;
pub(crate) mod file;
pub(crate) mod output;
mod sink;
pub(crate) mod table;

//! Outputs, and tables written into them.

pub(crate) mod file;
pub(crate) mod table;

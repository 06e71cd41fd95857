//! Tables whose rows are cells under a layout: delimited text, and the sheets of workbooks.

pub(super) mod body;
mod faults;
mod parser;
pub(super) mod sheet;
pub(super) mod text;

//! The second stage: the bytes of a text or a workbook become rows of cells.

pub(crate) mod chunks;
pub(crate) mod cursor;
pub(crate) mod delimiter;
pub(crate) mod dress;
pub(crate) mod hidden;
pub(crate) mod number;
pub(crate) mod row;
mod skipping;
pub(crate) mod unwrapping;
pub(crate) mod workbook;

//! What exists only for speed. The sizes and the costs that steer it are in `crossovers.rs`.

pub(crate) mod em;
pub(crate) mod known_rows;
pub(crate) mod momentum;
pub(crate) mod one_pass;
pub(crate) mod outlook;
pub(crate) mod plan;
pub(crate) mod runs;
pub(crate) mod straighten;

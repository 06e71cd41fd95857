//! The fourth stage: each column gets its job, as a feature, a label, the weights or none.

mod categories;
pub(crate) mod model;
pub(crate) mod plan;
pub(crate) mod roles;
pub(crate) mod schema;

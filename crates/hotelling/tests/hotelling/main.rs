//! Tests of what the `hotelling` crate adds to its parts.

mod hostile;
mod patches;
mod threads;

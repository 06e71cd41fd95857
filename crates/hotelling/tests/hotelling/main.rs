//! Tests of what the `hotelling` crate adds to its parts.

mod patches;

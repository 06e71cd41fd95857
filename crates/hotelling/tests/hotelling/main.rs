//! Tests of what the `hotelling` crate adds to its parts.

mod accessors;
mod false_alarms;
mod hostile;
#[cfg(feature = "serde")]
mod monitor;
#[cfg(feature = "serde")]
mod released;
#[cfg(feature = "serde")]
mod round_trips;
#[cfg(feature = "serde")]
mod saved;
mod threads;

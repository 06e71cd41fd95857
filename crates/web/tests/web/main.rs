//! The book's computations, run natively. `browser/` uses the same ones in Chromium.

mod figures;
#[cfg(feature = "table")]
mod solver;
mod table;

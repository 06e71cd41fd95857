//! Promises about the workspace as a whole.

mod circles;
mod no_c;

//! Promises about the workspace as a whole.

mod no_c;

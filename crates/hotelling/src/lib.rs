//! Principal component analysis in pure Rust, from the matrix up.

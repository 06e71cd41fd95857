//! The hotelling program: principal component analysis of any table.

fn main() {}

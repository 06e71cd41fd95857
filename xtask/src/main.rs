//! Figures, benchmarks and checks of the Hotelling workspace.

fn main() {}

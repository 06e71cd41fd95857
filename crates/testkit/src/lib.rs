//! Data, measures and independent answers for the tests of Hotelling.
//!
//! Nothing here calls the eigensolver or the tuned product, so a fault in those cannot hide.

mod data;
mod gaussian;
mod jacobi;
mod measures;
#[cfg(doctest)]
mod pages;

pub use data::{
    bundled, case, case_path, correlated_blocks, expected_matrix, expected_vector,
    orthonormal_rows, table_with_spectrum, weather,
};
pub use gaussian::condition;
pub use jacobi::{exact_pca, jacobi};
pub use measures::{
    assert_close, assert_near, distance, naive_product, orthogonality_loss, sine_of_largest_angle,
};

/// Settings for a property that tries the same `cases` inputs on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1933);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

//! The choice between u and −u, which are equally good eigenvectors.

use hotelling_matrix::vector::{largest_magnitude, scale};
use hotelling_matrix::{Matrix, Real};

/// Whether the largest entry of `vector` in magnitude is negative. Among ties, the first decides.
///
/// Entries that share two thirds of their digits are tied, or rounding would choose the sign of
/// a vector such as (1, −1)/√2.
pub fn needs_flip<T: Real>(vector: &[T]) -> bool {
    let tie = if size_of::<T>() == 4 { 2e-5 } else { 4e-11 };
    let largest = largest_magnitude(vector) * T::from_f64(1.0 - tie);
    vector.iter().find(|entry| entry.abs() >= largest).is_some_and(|&entry| entry < T::ZERO)
}

/// Makes the largest entry of each row positive.
pub fn orient<T: Real>(vectors: &mut Matrix<T>) {
    for vector in vectors.iter_rows_mut().filter(|vector| needs_flip(vector)) {
        scale(vector, -T::ONE);
        // A zero keeps no sign: −0 + 0 = +0.
        vector.iter_mut().for_each(|entry| *entry += T::ZERO);
    }
}

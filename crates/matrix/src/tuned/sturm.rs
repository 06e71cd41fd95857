//! Sturm's count of the eigenvalues below a point, for a batch of points.

use crate::Real;
use crate::kernels::Isa;
pub use crate::kernels::POINTS;

/// For each point, how many eigenvalues of a tridiagonal matrix lie below it.
///
/// `squares` has a zero, and then the squares of the entries beside the diagonal.
pub fn count_below<T: Real>(
    diagonal: &[T],
    squares: &[T],
    mut points: [T; POINTS],
) -> [usize; POINTS] {
    T::count_negative_pivots(Isa::best(), diagonal, squares, &mut points);
    points.map(|count| count.to_f64() as usize)
}

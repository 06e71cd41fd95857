//! The reduction in two stages, for matrices that fit no cache (Bischof, Lang and Sun 2000).
//!
//! Each step of `fused.rs` reads the whole matrix for one product with a vector, and waits for
//! memory. That is the price of clearing a row right up to the diagonal: the next reflector
//! depends on the update. If a band of b entries is left standing, b reflectors are known at
//! once, and all the work is in matrix products. The band fits the cache, and is reduced there:
//!
//! ```text
//! × × × × ×                  × × ×                    × ×
//! × × × × ×    to_band.rs    × × × ×      chase.rs    × × ×
//! × × × × ×   ───────────→   × × × × ×   ─────────→     × × ×
//! × × × × ×     4n³/3          × × × ×      6bn²          × × ×
//! × × × × ×                      × × ×                      × ×
//! ```
//!
//! The eigenvectors have to go back through both stages, which doubles that cost.

mod chase;
mod to_band;

use hotelling_matrix::{Interrupt, MatrixView, Real, Stopped};

use super::reflectors::Reflectors;
use crate::Tridiagonal;
use crate::back_transform::Reflections;

/// Reduces `factor` times the symmetric `a`.
pub(super) fn reduce<T: Real>(
    a: MatrixView<'_, T>,
    factor: T,
    interrupt: Interrupt<'_>,
) -> Result<(Tridiagonal<T>, Reflectors<T>), Stopped> {
    let mut first_stage = Reflections::none(a.rows());
    let band = to_band::reduce(a, factor, &mut first_stage, interrupt)?;
    let (tridiagonal, second_stage) = chase::reduce(band, interrupt)?;
    Ok((tridiagonal, Reflectors { first_stage, second_stage: Some(second_stage) }))
}

#[cfg(test)]
mod tests {
    use hotelling_matrix::tuned::band::BANDWIDTH;
    use hotelling_matrix::{Interrupt, Matrix, Random, Real, vector};
    use hotelling_testkit::distance;

    fn check<T: Real>(a: &Matrix<T>) {
        let (t, reflectors) = super::reduce(a.view(), T::ONE, Interrupt::NEVER).unwrap();
        let (basis, n) = (reflectors.to_matrix(), a.rows());
        let tolerance = 2.0 * n as f64 * T::EPSILON.to_f64();
        assert!(
            distance(&(&basis * basis.transposed()), &Matrix::<T>::identity(n)) <= tolerance,
            "{n}"
        );
        let error = distance(&(basis.transposed() * t.to_matrix() * &basis), a);
        assert!(error <= tolerance * vector::norm(a.as_slice()).to_f64(), "{n}");
    }

    #[test]
    fn two_stages_give_a_similar_tridiagonal_matrix_at_ragged_orders() {
        let b = BANDWIDTH;
        for n in [1, 2, 3, b, b + 1, b + 2, 2 * b + 1, 3 * b - 1, 15 * b + 5] {
            let half = Random::new(n as u64).normal_matrix::<f64>(n, n);
            check(&(&half + half.transposed()));
        }
        check(&Matrix::from_fn(99, 99, |i, j| (1 + i.min(j)) as f32));
        check(&Matrix::from_fn(99, 99, |i, j| f64::from(i % 7 == j % 7)));
    }
}

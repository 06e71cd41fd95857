//! A few eigenvalues by bisection, where the other solvers would find them all.
//!
//! Elimination turns T − xI into L·D·Lᵀ, and by Sylvester's law of inertia D has a negative pivot
//! for each eigenvalue below x. So O(n) operations tell on which side of x the k-th one lies.

use alloc::vec::Vec;
use core::array::from_fn;

use hotelling_matrix::Real;
use hotelling_matrix::block::pieces;
use hotelling_matrix::parallel::{self, Work};
use hotelling_matrix::tuned::sturm::{POINTS, count_below};
use hotelling_matrix::vector::largest_magnitude;

use crate::Tridiagonal;

/// An eigenvalue takes about as long as this many multiply-adds a row: fifty divisions.
const COST_OF_A_ROW: usize = 1600;

/// The `count` largest eigenvalues of `t` in falling order. Its norm must be about 1.
pub(super) fn largest<T: Real>(t: &Tridiagonal<T>, count: usize) -> Vec<T> {
    let (n, half) = (t.order(), T::from_f64(0.5));
    let squares = Vec::from_iter([T::ZERO].iter().chain(&t.off_diagonal).map(|&e| e * e));
    let bound = T::from_f64(4.0) * largest_entry(t);
    let finest = T::EPSILON * T::EPSILON * bound;
    let batches =
        parallel::map(pieces(0..count, POINTS), Work::of([count, n, COST_OF_A_ROW]), |ranks| {
            let (mut low, mut high) = ([-bound; POINTS], [bound; POINTS]);
            loop {
                let middle: [T; POINTS] = from_fn(|j| half * (low[j] + high[j]));
                // It ends between neighbouring numbers, so a small eigenvalue keeps what digits it has.
                let is_open = |j: usize| {
                    low[j] < middle[j] && middle[j] < high[j] && high[j] - low[j] > finest
                };
                let open = Vec::from_iter((0..ranks.len()).filter(|&j| is_open(j)));
                if open.is_empty() {
                    return low[..ranks.len()].to_vec();
                }
                let below = count_below(&t.diagonal, &squares, middle);
                for j in open {
                    *(if below[j] + ranks.start + j < n { &mut low[j] } else { &mut high[j] }) =
                        middle[j];
                }
            }
        });
    batches.concat()
}

/// ‖T‖ is at least this, and at most three times as much.
pub(super) fn largest_entry<T: Real>(t: &Tridiagonal<T>) -> T {
    largest_magnitude(&t.diagonal).max(largest_magnitude(&t.off_diagonal))
}

#[cfg(test)]
mod tests {
    use alloc::vec;
    use core::f64::consts::PI;

    use hotelling_matrix::Matrix;

    use super::*;
    use crate::{Reduced, SymmetricEigen};

    fn check_second_difference<T: Real>() {
        let t =
            Tridiagonal { diagonal: vec![-T::ONE; 90], off_diagonal: vec![T::from_f64(0.5); 89] };
        let found = largest(&t, 90);
        assert_eq!(found.len(), 90);
        for (k, value) in (1..).zip(found) {
            let exact = f64::cos(f64::from(k) * PI / 91.0) - 1.0;
            assert!((value.to_f64() - exact).abs() <= 3.0 * T::EPSILON.to_f64(), "{k}");
        }
    }

    #[test]
    fn bisection_finds_the_eigenvalues_of_a_second_difference() {
        check_second_difference::<f32>();
        check_second_difference::<f64>();
    }

    #[test]
    fn a_few_eigenvalues_of_a_diagonal_matrix_are_exact_even_if_repeated_small_or_zero() {
        let leading = [3.0, 3.0, 0.1, 1e-12, 0.0, 0.0, -0.7];
        let a = Matrix::from_diagonal(&[&[-1.0; 60][..], &leading].concat());
        assert!(Reduced::new(a.view()).unwrap().is_few(7));
        let options = SymmetricEigen::options().largest(7);
        assert_eq!(options.eigenvalues(&a).unwrap(), leading);
        assert_eq!(options.decompose(&a).unwrap().values(), leading);
        assert_eq!(options.decompose(&Matrix::<f64>::zeros(67, 67)).unwrap().values(), [0.0; 7]);
    }
}

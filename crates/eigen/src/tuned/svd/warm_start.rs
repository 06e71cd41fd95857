//! A start for Jacobi's method that leaves it little to do.
//!
//! If the rows of S are the eigenvectors of B·Bᵀ, the rows of S·B are orthogonal. The eigensolver
//! finds S in the time of one sweep, but with errors of ε times the largest eigenvalue, and those
//! would spill long rows into short ones. So it is given only a *window* of rows whose lengths
//! differ by at most ε^(−1/3). A row then takes in under ε^(1/3) of its own length by mistake, which
//! costs it no digit. The windows overlap by half, and go down from the longest rows.
//!
//! To give B back as Sᵀ·(S·B), the entry of SᵀS that links a short row to a long one must vanish
//! beside their ratio, and not only beside 1. One step of Newton and Schulz sees to that.

use alloc::vec::Vec;

use hotelling_matrix::product::{try_product, try_symmetric_product};
use hotelling_matrix::vector::norm;
use hotelling_matrix::{Interrupt, Matrix, Real, Stopped};

use crate::symmetric::sort_falling;
use crate::{EigenError, Reduced};

/// Where lengths differ by less than this, the eigenvectors are orthogonal enough as they come.
const SAME_SCALE: f64 = 16.0;

/// Makes rows of B of about the same scale orthogonal, and turns the rows of V in the same way.
pub(super) fn nearly_orthogonalize<T: Real>(
    b: &mut Matrix<T>,
    v: &mut Matrix<T>,
    interrupt: Interrupt<'_>,
) -> Result<(), EigenError> {
    let half_span = T::EPSILON.powf(T::from_f64(1.0 / 6.0));
    let (lengths, order) = sort_falling(&Vec::from_iter(b.iter_rows().map(norm)));
    let reach = |first: usize, ratio: T| {
        first + lengths[first..].partition_point(|&length| length > ratio * lengths[first])
    };
    let mut first = 0;
    while lengths.get(first).is_some_and(|&length| length > T::ZERO) {
        let (middle, end) = (reach(first, half_span), reach(first, half_span * half_span));
        // Across a wide gap, the second QR factorisation has made the rows nearly orthogonal already.
        let is_gap = reach(middle - 1, half_span) == middle;
        let end = if is_gap { middle } else { end };
        let window = &order[first..end];
        if window.len() > 1 {
            let gram = try_symmetric_product(b.select_rows(window).transposed(), interrupt)?;
            let (_, mut eigenvectors) =
                Reduced::interruptible(gram.view(), interrupt)?.eigenpairs(window.len())?;
            if lengths[first] > T::from_f64(SAME_SCALE) * lengths[end - 1] {
                eigenvectors = more_orthogonal(&eigenvectors, interrupt)?;
            }
            turn(b, window, &eigenvectors, interrupt)?;
            turn(v, window, &eigenvectors, interrupt)?;
        }
        first = middle;
    }
    Ok(())
}

/// S − ½ S·(SᵀS − I), which squares the loss of orthogonality.
fn more_orthogonal<T: Real>(s: &Matrix<T>, interrupt: Interrupt<'_>) -> Result<Matrix<T>, Stopped> {
    let mut loss = try_symmetric_product(s, interrupt)?;
    (0..s.rows()).for_each(|i| loss[(i, i)] -= T::ONE);
    Ok(try_product(s, &loss, interrupt)? * T::from_f64(-0.5) + s)
}

/// Multiplies the rows in the window by an orthogonal matrix.
fn turn<T: Real>(
    matrix: &mut Matrix<T>,
    window: &[usize],
    by: &Matrix<T>,
    interrupt: Interrupt<'_>,
) -> Result<(), Stopped> {
    let turned = try_product(by, &matrix.select_rows(window), interrupt)?;
    for (&i, row) in window.iter().zip(turned.iter_rows()) {
        matrix.row_mut(i).copy_from_slice(row);
    }
    Ok(())
}

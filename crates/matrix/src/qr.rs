//! The QR factorisation, by Householder reflectors.
//!
//! Reflector j clears column j below the diagonal. What remains is R, and the reflectors multiply
//! out to Q. The work is done on the transpose, where each column lies unbroken in memory. For
//! an m × n matrix with m ≥ n it takes 2mn² − 2n³/3 operations.

use alloc::vec::Vec;
use core::ops::Range;

use crate::block::{BlockMut, pieces};
use crate::reflector::{reflect_rows, reflector_in_place};
use crate::scan::first_not_finite;
use crate::tuned::reflectors::{Sequence, block_size, reflect_rows_by_block};
use crate::vector::{self, largest_magnitude, scale};
use crate::{
    AsMatrix, Interrupt, Matrix, MatrixError, MatrixView, Real, Stopped, power_of_two_below,
};

/// The columns that are cleared one by one, before their reflectors meet the rest in one product.
const PANEL: usize = 48;

/// A = Q·R, where Q has orthonormal columns and R is upper triangular.
///
/// For an m × n matrix and r = min(m, n), Q is m × r and R is r × n.
///
/// ```
/// use hotelling_matrix::{Matrix, Qr};
///
/// let a = Matrix::from_rows(&[[3.0, 1.0], [4.0, 2.0], [0.0, 2.0]]);
/// let qr = Qr::new(&a)?;
/// let error: Matrix<f64> = qr.q() * qr.r() - &a;
/// assert!(error.as_slice().iter().all(|e| e.abs() < 1e-14));
/// # Ok::<(), hotelling_matrix::MatrixError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Qr<T> {
    /// Row j is the vector of reflector j, which starts with j zeros.
    pub(crate) vectors: Matrix<T>,
    pub(crate) taus: Vec<T>,
    r: Matrix<T>,
}

/// Factors a matrix that is known to be finite and far from overflow.
pub fn factor<T: Real>(a: MatrixView<'_, T>) -> Qr<T> {
    Interrupt::never(|never| try_factor(a, never))
}

/// [`factor`], which an observer can cut short.
///
/// # Errors
/// If it does.
#[inline(never)]
pub fn try_factor<T: Real>(
    a: MatrixView<'_, T>,
    interrupt: Interrupt<'_>,
) -> Result<Qr<T>, Stopped> {
    let (m, n) = a.shape();
    let mut vectors = a.transposed().to_matrix();
    // Scaling a column by a power of two changes nothing in Q, and keeps every sum in range.
    let units = Vec::from_iter(vectors.iter_rows_mut().map(|column| {
        let unit = power_of_two_below(largest_magnitude(column));
        scale(column, T::ONE / unit);
        unit
    }));
    let mut qr = Qr::unfinished(vectors);
    for panel in pieces(0..m.min(n), block_size(n / 2, m).min(PANEL)) {
        for j in panel.clone() {
            interrupt.check()?;
            qr.clear_column(j, panel.end);
        }
        qr.reflect_later_columns(panel.clone(), panel.end);
    }
    for j in m..n {
        (0..m).for_each(|i| qr.r[(i, j)] = qr.vectors[(j, i)]);
    }
    for row in qr.r.iter_rows_mut() {
        row.iter_mut().zip(&units).for_each(|(entry, &unit)| *entry *= unit);
    }
    Ok(qr)
}

/// Orthonormal rows, of which the first j span the first j of the given finite ones.
pub fn orthonormalize<T: Real>(rows: &impl AsMatrix<T>) -> Matrix<T> {
    factor(rows.as_matrix().transposed()).q_transposed()
}

impl<T: Real> Qr<T> {
    /// Factors A, in O(mn·min(m, n)) operations.
    ///
    /// # Errors
    /// If an entry is not finite, or a column is so long that R overflows.
    pub fn new(a: &impl AsMatrix<T>) -> Result<Self, MatrixError> {
        if let Some((row, column)) = first_not_finite(a.as_matrix()) {
            return Err(MatrixError::NotFinite { row, column });
        }
        let qr = factor(a.as_matrix());
        match first_not_finite(qr.r.view()) {
            Some((_, column)) => Err(MatrixError::Overflow { column }),
            None => Ok(qr),
        }
    }

    /// The start of the work on a matrix, whose columns are the rows of `columns`.
    pub(crate) fn unfinished(columns: Matrix<T>) -> Self {
        let (n, m) = columns.shape();
        Self { vectors: columns, taus: Vec::new(), r: Matrix::zeros(m.min(n), n) }
    }

    /// Finishes column j of R, and reflects the columns up to `panel_end`.
    pub(crate) fn clear_column(&mut self, j: usize, panel_end: usize) {
        let m = self.vectors.columns();
        let (above, below) = self.vectors.row_mut(j).split_at_mut(j);
        for (i, entry) in above.iter_mut().enumerate() {
            self.r[(i, j)] = core::mem::take(entry);
        }
        let (tau, image) = reflector_in_place(below, 0);
        self.r[(j, j)] = image;
        self.taus.push(tau);
        let vector = below.to_vec();
        reflect_rows(BlockMut::of(&mut self.vectors, j + 1..panel_end, j..m), &vector, tau);
    }

    /// Applies the reflectors of a panel to the columns from `first` on.
    pub(crate) fn reflect_later_columns(&mut self, panel: Range<usize>, first: usize) {
        let (n, m) = self.vectors.shape();
        let v = self.vectors.view().block(panel.clone(), panel.start..m).to_matrix();
        let later = BlockMut::of(&mut self.vectors, first..n, panel.start..m);
        reflect_rows_by_block(later, v.view(), &self.taus[panel], Sequence::FirstToLast);
    }

    /// m, the number of rows of A.
    pub(crate) fn rows(&self) -> usize {
        self.vectors.columns()
    }

    /// Applies every reflector to b, which leaves Qᵀb in its first r entries.
    pub(crate) fn reflect(&self, b: &mut [T]) {
        for (vector, &tau) in self.vectors.iter_rows().zip(&self.taus) {
            vector::add_multiple(b, -tau * vector::dot(vector, b), vector);
        }
    }

    /// The triangular factor.
    pub fn r(&self) -> &Matrix<T> {
        &self.r
    }

    /// The orthonormal factor, multiplied out at about the cost of the factorisation.
    pub fn q(&self) -> Matrix<T> {
        self.q_transposed().transposed().to_matrix()
    }

    /// Qᵀ: an orthonormal basis for the columns of A, one vector to a row.
    pub fn q_transposed(&self) -> Matrix<T> {
        Interrupt::never(|never| try_q_transposed(self, never))
    }
}

/// [`Qr::q_transposed`], which an observer can cut short.
///
/// # Errors
/// If it does.
#[inline(never)]
pub fn try_q_transposed<T: Real>(
    qr: &Qr<T>,
    interrupt: Interrupt<'_>,
) -> Result<Matrix<T>, Stopped> {
    let (r, m) = (qr.taus.len(), qr.vectors.columns());
    let mut basis = Matrix::zeros(r, m);
    (0..r).for_each(|i| basis[(i, i)] = T::ONE);
    // Going backwards, a reflector meets only the rows and columns from its own on.
    for panel in pieces(0..r, block_size(r / 2, m)).rev() {
        interrupt.check()?;
        let v = qr.vectors.view().block(panel.clone(), panel.start..m);
        let touched = BlockMut::of(&mut basis, panel.start..r, panel.start..m);
        reflect_rows_by_block(touched, v, &qr.taus[panel], Sequence::LastToFirst);
    }
    Ok(basis)
}

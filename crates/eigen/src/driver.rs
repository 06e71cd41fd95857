//! A whole eigensolver, in the five steps of the course.
//!
//! No finite formula gives eigenvalues, so there is a finite stage and an iterative one:
//!
//! ```text
//!    A                       T = QᵀAQ                   Λ
//! × × × ×                   × ×                       λ
//! × × × ×   Householder     × × ×      implicit QL      λ
//! × × × ×   ───────────→      × × ×    ───────────→       λ
//! × × × ×                       × ×                         λ
//! ```
//!
//! Both only change the basis. We keep its vectors in rows, so it starts as Qᵀ, and each rotation
//! of QL turns two of the rows. Once the matrix is diagonal, they are the eigenvectors.
//!
//! This solves the small matrices for which QL is chosen, and an observer is shown the same steps.

use hotelling_matrix::{MatrixView, Real};

use crate::householder::tridiagonalize;
use crate::input::scale_to_unit;
use crate::ql::implicit_ql;
use crate::symmetric::sorted_pairs;
use crate::{EigenError, SymmetricEigen};

/// Decomposes a symmetric A as Uᵀ·Λ·U, in about 10n³ operations.
pub(crate) fn decompose<T: Real>(a: MatrixView<'_, T>) -> Result<SymmetricEigen<T>, EigenError> {
    let (scaled, unit) = scale_to_unit(a)?;
    let (t, reflections) = tridiagonalize(scaled);
    let mut basis = reflections.basis();
    let values = implicit_ql(t, &mut basis)?;
    SymmetricEigen::finish(sorted_pairs(&values, basis, a.rows()), unit)
}

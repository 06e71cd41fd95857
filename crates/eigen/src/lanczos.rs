//! Lanczos's method: the largest eigenvalue of a symmetric A, from its products alone.
//!
//! Power iteration computes x, Ax, A²x, … and keeps only the last. Lanczos keeps an orthonormal
//! basis q₁, q₂, … of them all. Since A is symmetric, each image has only three terms,
//!
//! > A qⱼ = βⱼ₋₁ qⱼ₋₁ + αⱼ qⱼ + βⱼ qⱼ₊₁,
//!
//! so T = Qᵀ·A·Q is tridiagonal. Its largest eigenpair (θ, s) gives the *Ritz pair* (θ, Qs), which
//! is the best guess in the span of the basis. After p steps its residual is βₚ·|sₚ|.
//!
//! A step takes one product and O(np) other operations. The basis only grows, so this form serves
//! those who observe a small operator, and `tuned/lanczos/` the rest.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::vector::{add_multiple, dot, is_finite, largest_magnitude, normalize};
use hotelling_matrix::{Matrix, Real};

use crate::input::rescale;
use crate::ql::implicit_ql;
use crate::symmetric::{Pairs, sorted_pairs};
use crate::{EigenError, Tridiagonal};

/// How good the Ritz pair is.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Ritz<T> {
    pub(crate) theta: T,
    /// ‖Au − θu‖.
    pub(crate) residual: T,
    /// ‖T‖, which tends to ‖A‖.
    pub(crate) norm: T,
}

/// The Ritz pair, once it `is_enough` or the basis spans the whole space.
pub(crate) fn largest_pair<T: Real>(
    multiply: impl Fn(&[T]) -> Vec<T>,
    mut start: Vec<T>,
    mut is_enough: impl FnMut(Ritz<T>) -> bool,
) -> Result<Pairs<T>, EigenError> {
    normalize(&mut start);
    let (n, mut q) = (start.len(), vec![start]);
    let (mut alphas, mut betas) = (Vec::new(), Vec::<T>::new());
    loop {
        let j = q.len() - 1;
        let mut r = multiply(&q[j]);
        alphas.push(dot(&q[j], &r));
        add_multiple(&mut r, -alphas[j], &q[j]);
        if j > 0 {
            add_multiple(&mut r, -betas[j - 1], &q[j - 1]);
        }
        // On paper r is now at right angles to the whole basis. Rounding would soon undo that.
        for earlier in &q {
            let part = dot(earlier, &r);
            add_multiple(&mut r, -part, earlier);
        }
        let beta = normalize(&mut r);
        if !is_finite(&[alphas[j], beta]) {
            return Err(EigenError::Overflow);
        }

        // To learn sₚ, it is enough to rotate the last column of the identity.
        let t = Tridiagonal { diagonal: alphas.clone(), off_diagonal: betas.clone() };
        let last_axis = Matrix::from_fn(j + 1, 1, |i, _| if i == j { T::ONE } else { T::ZERO });
        let (thetas, last_entry) = ritz(&t, last_axis)?;
        let residual = beta * last_entry[(0, 0)].abs();
        if is_enough(Ritz { theta: thetas[0], residual, norm: largest_magnitude(&thetas) })
            || j + 1 == n
        {
            return ritz(&t, Matrix::try_from_rows(&q)?);
        }
        betas.push(beta);
        q.push(r);
    }
}

/// All eigenvalues of T, and the combination of the `rows` that its first eigenvector s gives.
fn ritz<T: Real>(t: &Tridiagonal<T>, mut rows: Matrix<T>) -> Result<Pairs<T>, EigenError> {
    let unit = t.unit();
    let mut thetas = implicit_ql(t.times(T::ONE / unit), &mut rows)?;
    rescale(&mut thetas, unit)?;
    Ok(sorted_pairs(&thetas, rows, 1))
}

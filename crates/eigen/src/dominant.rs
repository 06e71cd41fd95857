//! The eigenvalues of largest magnitude, which may lie at either end of the spectrum.
//!
//! They are the largest of A². Squaring loses their signs and half their digits, so it is used only
//! to count how many each end has. If v is an eigenvector of A², then vᵀAv/‖Av‖ is the sign of its
//! eigenvalue. Where λ and −λ both occur, v is a mixture, but the signs still add up rightly.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use hotelling_matrix::vector::{dot, norm};
use hotelling_matrix::{Matrix, Operator, Random, Real};

use crate::input::check_operator;
use crate::{EigenError, LanczosOptions, LanczosStep, SymmetricEigen};

/// (A/unit)².
struct Squared<'a, T> {
    a: &'a dyn Operator<T>,
    unit: T,
}

impl<T: Real> Operator<T> for Squared<'_, T> {
    fn shape(&self) -> (usize, usize) {
        self.a.shape()
    }

    fn apply(&self, vectors: &Matrix<T>) -> Matrix<T> {
        self.a.apply(&(self.a.apply(vectors) / self.unit)) / self.unit
    }
}

impl LanczosOptions {
    /// As many eigenpairs as were asked for, but those of largest magnitude, in falling order of
    /// their values. It takes about three times as long as one end of the spectrum does.
    ///
    /// # Errors
    /// Those of [`decompose_observed`](Self::decompose_observed).
    pub fn decompose_by_magnitude<T: Real>(
        &self,
        a: &dyn Operator<T>,
        mut observer: impl FnMut(&LanczosStep<'_, T>) -> ControlFlow<()>,
    ) -> Result<SymmetricEigen<T>, EigenError> {
        let random = &mut Random::new(0);
        let order = check_operator(a, random)?;
        let unit = a.apply(&random.normal_matrix(1, order)).norm().max(T::MIN_POSITIVE);
        let squared =
            self.at_end(1.0, self.count).decompose_observed(&Squared { a, unit }, &mut observer)?;
        let (v, images) = (squared.vectors(), a.apply(squared.vectors()));
        let least = T::EPSILON.sqrt() * norm(images.row(0));
        let sign = |(v, image): (&[T], &[T])| match norm(image) {
            size if size > least => (dot(v, image) / size).to_f64(),
            _ => 1.0,
        };
        let signs: f64 = v.iter_rows().zip(images.iter_rows()).map(sign).sum();
        let positive = ((self.count as f64 + signs + 1.0) / 2.0) as usize;

        let mut pairs = Vec::new();
        for (sign, count) in [(1.0, positive), (-1.0, self.count - positive)] {
            if count > 0 {
                let end = self.at_end(sign, count).decompose_observed(a, &mut observer)?;
                let vectors = end.vectors().iter_rows().map(Vec::from);
                pairs.extend(end.values().iter().copied().zip(vectors));
            }
        }
        pairs[positive..].reverse();
        let vectors = Matrix::from_fn(pairs.len(), order, |i, j| pairs[i].1[j]);
        SymmetricEigen::finish((pairs.iter().map(|pair| pair.0).collect(), vectors), T::ONE)
    }
}

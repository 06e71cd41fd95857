//! The result of PCA.

use alloc::vec::Vec;

use hotelling_matrix::{Matrix, Real};

use crate::columns::{Columns, scaled_loadings};
use crate::solvers::Level;
use crate::tally::Tally;
use crate::{Convergence, Error, LinearMap, Solver, column_accessors, linear_model};

/// The directions of largest variance in a table, and the map to and from them.
///
/// ```
/// use hotelling_matrix::Matrix;
/// use hotelling_pca::{Keep, Model, Pca};
///
/// let x = Matrix::from_rows(&[[1.0, 2.1], [2.0, 3.9], [3.0, 6.1], [4.0, 7.9]]);
/// let pca = Pca::options().keep(Keep::Variance(0.95)).fit(&x)?;
/// assert_eq!(format!("{:.2}", pca.components()), "0.45  0.89");
/// assert_eq!(pca.transform(&x)?.shape(), (4, 1));
/// assert!(pca.reconstruction_error(&x)? < 0.002);
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Pca<T> {
    pub(crate) columns: Columns<T>,
    /// The fitted rows, unless a covariance matrix was given.
    pub(crate) sample: Option<Tally>,
    pub(crate) components: Matrix<T>,
    /// The encoder and the decoder, if whitening makes them differ from the components.
    pub(crate) whitened: Option<[Matrix<T>; 2]>,
    pub(crate) spectrum: Vec<T>,
    /// A sketch of the eigenvalues that an iterative solver did not find.
    pub(crate) unresolved: Vec<Level>,
    pub(crate) total_variance: T,
    pub(crate) rank: usize,
    /// The ε of the data or of the model, whichever is coarser.
    pub(crate) epsilon: f64,
    pub(crate) needs_second_pass: bool,
    pub(crate) solver: Solver,
    pub(crate) convergence: Convergence,
}

linear_model!(Pca);

impl<T: Real> Pca<T> {
    /// The k principal directions, as orthonormal rows. The largest entry of each is positive.
    ///
    /// A constant column has zero loadings, unless so many components are kept that only the
    /// constant columns' own axes are left.
    #[doc(alias = "principal_directions", alias = "eigenvectors", alias = "rotation")]
    pub fn components(&self) -> &Matrix<T> {
        &self.components
    }

    /// The variance along each component, in falling order.
    #[doc(alias = "eigenvalues")]
    pub fn explained_variance(&self) -> &[T] {
        &self.spectrum[..self.components.rows()]
    }

    /// Each component's share of the whole variance, that of the dropped ones included.
    pub fn explained_variance_ratio(&self) -> Vec<T> {
        self.explained_variance().iter().map(|&variance| variance / self.total_variance).collect()
    }

    /// The sum of the features' variances.
    pub fn total_variance(&self) -> T {
        self.total_variance
    }

    /// The variances of the kept components, and then of the dropped ones.
    ///
    /// The iterative solvers know only the kept ones. A dropped one is accurate to about ε·λ₁.
    pub fn spectrum(&self) -> &[T] {
        &self.spectrum
    }

    /// The reconstruction error that each code length leaves on the fitted rows, from length 0 on.
    ///
    /// It is the sum of the dropped eigenvalues with divisor m, for as far as the spectrum is known.
    pub fn error_by_code_length(&self) -> Vec<T> {
        let per_row = self.sample.map_or(1.0, |Tally { weight, .. }| {
            1.0 - self.columns.preprocessing.ddof as f64 / weight
        });
        let known: f64 = self.spectrum.iter().map(|variance| variance.to_f64()).sum();
        // Adding from the smallest up keeps the digits that subtracting from the total would lose.
        let mut dropped = if self.solver.is_partial() {
            (self.total_variance.to_f64() - known).max(0.0)
        } else {
            0.0
        };
        let mut errors = Vec::from([T::from_f64(dropped * per_row)]);
        for variance in self.spectrum.iter().rev() {
            dropped += variance.to_f64();
            errors.push(T::from_f64(dropped * per_row));
        }
        errors.reverse();
        errors
    }

    /// Each component times its standard deviation, k × d: what R's psych and SPSS call loadings.
    ///
    /// For standardised features they are the [`correlations`](Self::correlations).
    pub fn loadings(&self) -> Matrix<T> {
        scaled_loadings(&self.components, &self.spectrum)
    }

    /// The correlation of each component's scores (a row) with each feature (a column).
    pub fn correlations(&self) -> Matrix<T> {
        let deviations: Vec<T> =
            self.explained_variance().iter().map(|variance| variance.sqrt()).collect();
        Matrix::from_fn(self.components.rows(), self.components.columns(), |i, j| {
            if self.columns.deviations[j] == T::ZERO {
                return T::ZERO;
            }
            (self.components[(i, j)] * deviations[i] / self.columns.deviations[j])
                .max(-T::ONE)
                .min(T::ONE)
        })
    }

    column_accessors!(columns);

    /// The number of rows fitted, unless the fit was to a covariance matrix.
    pub fn rows(&self) -> Option<u64> {
        self.sample.map(|tally| tally.rows)
    }

    /// How many of the kept components have more variance than rounding explains.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// Whether the scores are divided by their standard deviations.
    pub fn is_whitened(&self) -> bool {
        self.whitened.is_some()
    }

    /// Whether the smallest kept variances are too near ε·λ₁ for the solver to have all their digits.
    ///
    /// It is never so after an automatic fit to rows. After a fit to moments, see
    /// [`SecondPass`](crate::SecondPass).
    pub fn needs_second_pass(&self) -> bool {
        self.needs_second_pass
    }

    /// The solver that gave the answer. A second pass counts as [`Solver::Svd`].
    pub fn solver(&self) -> Solver {
        self.solver
    }

    /// How the solver ended. Only [`Solver::Randomized`] or an observer leaves it unconverged.
    pub fn convergence(&self) -> Convergence {
        self.convergence
    }

    /// The model of the first `count` components alone, without fitting again.
    ///
    /// # Errors
    /// Unless `count` is between 1 and the number that this model has.
    pub fn truncated(&self, count: usize) -> Result<Self, Error> {
        let limit = self.components.rows();
        if !(1..=limit).contains(&count) {
            return Err(Error::ComponentCount { requested: count, limit });
        }
        let first = |rows: &Matrix<T>| rows.select_rows(&Vec::from_iter(0..count));
        Ok(Self {
            components: first(&self.components),
            whitened: self.whitened.as_ref().map(|maps| maps.each_ref().map(first)),
            rank: self.rank.min(count),
            ..self.clone()
        })
    }

    /// The encoder and decoder as plain slices.
    pub fn linear_map(&self) -> LinearMap<'_, T> {
        let [encoder, decoder] =
            self.whitened.as_ref().map_or([&self.components; 2], <[_; 2]>::each_ref);
        self.columns.linear_map(encoder, decoder)
    }
}

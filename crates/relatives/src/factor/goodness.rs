//! Whether k factors are enough, and how many to try.
//!
//! A model with the correlations Σ misses the table's C by
//!
//! > F = ln det Σ + tr(Σ⁻¹C) − ln det C − d.
//!
//! If it is true and the m rows are normal, n·F is nearly χ² with f = ((d − k)² − d − k)/2 degrees
//! of freedom, where n = m − 1 − (2d + 5)/6 − 2k/3 (Bartlett 1950). A large sample rejects any model,
//! so papers also print measures of how far off it is. They have the forms of R's package psych.

use hotelling_interpret::chi_squared_above;
use hotelling_matrix::vector::dot;
use hotelling_matrix::{Cholesky, Matrix, Real};
use hotelling_pca::support::{MomentsParts, Preprocessing, check_width};
use hotelling_pca::{Error, Keep, Model, Moments, Pca};

use super::fit::most_factors;
use super::{FactorAnalysis, FactorOptions};

/// How well a factor model fits, from [`FactorAnalysis::goodness`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Goodness {
    /// n·F.
    pub chi_squared: f64,
    /// f, which is at least 1.
    pub degrees_of_freedom: u64,
    /// The chance of a larger χ², if the model is true.
    pub p_value: f64,
    /// The root mean square error of approximation, √(χ²/fm − 1/(m − 1)). Under 0.06 counts as good.
    pub rmsea: f64,
    /// Tucker and Lewis's index: how far F/f has come from that of no factors to that of a true
    /// model. Above 0.95 counts as good.
    pub tli: f64,
    /// χ² − f·ln m. Of several models of one table, the least is the best.
    pub bic: f64,
}

impl<T: Real> FactorAnalysis<T> {
    /// How well the model fits the `moments` of its table, in O(d³) operations.
    ///
    /// There is no answer if the model has no degree of freedom to be wrong by, or if some columns
    /// determine another, as in any table with no more rows than columns.
    ///
    /// # Errors
    /// If the moments are of other columns, or of too few rows.
    pub fn goodness(&self, moments: &Moments) -> Result<Option<Goodness>, Error> {
        let (d, k) = (self.columns.count(), self.code_length());
        check_width(moments.columns(), d)?;
        let frame = moments
            .frame::<f64>(Preprocessing { standardize: true, ..self.columns.preprocessing })?;
        let (c, m) = (moments.in_frame(&frame, &frame.varying)?, frame.tally.counted_rows());
        let freedom = ((d - k) * (d - k)).saturating_sub(d + k) as u64 / 2;
        let n = m - 1.0 - (2 * d + 5) as f64 / 6.0 - 2.0 * k as f64 / 3.0;
        let is_testable = freedom > 0 && m > d as f64 && n > 0.0 && c.rows() == d;
        let Some(own) = Cholesky::new(&c).ok().filter(|_| is_testable) else { return Ok(None) };

        let common = self.loadings().cast::<f64>().transposed() * self.correlations().cast::<f64>();
        let sigma = common + Matrix::from_diagonal(self.uniquenesses()).cast::<f64>();
        let sigma = Cholesky::new(&sigma.symmetric_part())?;
        let trace = dot(sigma.inverse().as_slice(), c.as_slice());
        let misfit = (sigma.log_determinant() + trace - own.log_determinant() - d as f64).max(0.0);
        let (f, chi_squared) = (freedom as f64, n * misfit);
        let of_none = -own.log_determinant() / (d * (d - 1) / 2) as f64;
        Ok(Some(Goodness {
            chi_squared,
            degrees_of_freedom: freedom,
            p_value: chi_squared_above(chi_squared, f),
            rmsea: Real::sqrt((chi_squared / (f * m) - 1.0 / (m - 1.0)).max(0.0)),
            tli: (of_none - misfit / f) / (of_none - 1.0 / n),
            bic: chi_squared - f * Real::ln(m),
        }))
    }
}

impl FactorOptions {
    /// The number of factors by Horn's parallel analysis, which may be none: the eigenvalues of the
    /// correlations that beat those of unrelated columns, as far as the columns identify so many.
    ///
    /// # Errors
    /// Those of a PCA of these `moments`.
    pub fn parallel_analysis(&self, moments: &Moments, seed: u64) -> Result<usize, Error> {
        let options = Pca::options().standardize(true).center(self.shared.preprocessing.center);
        let pca = options.components(1).fit_moments::<f64>(moments)?;
        Ok(pca.choose(Keep::Parallel, seed)?.components.min(most_factors(moments.columns()).max(1)))
    }
}

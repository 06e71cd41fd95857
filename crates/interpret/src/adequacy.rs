//! Whether the columns have enough in common to look for factors behind them.
//!
//! If a few factors drive many columns, two columns correlate, but hardly at all once the others
//! are held fixed. The measure of Kaiser, Meyer and Olkin compares the correlations c with those
//! *partial* correlations p, which the inverse of the correlation matrix C holds:
//!
//! > KMO = Σ c²/(Σ c² + Σ p²),   pᵢⱼ = −C⁻¹ᵢⱼ/√(C⁻¹ᵢᵢ·C⁻¹ⱼⱼ).
//!
//! Bartlett's test asks less: whether the columns correlate at all. If they do not, and are normal,
//! −(m − 1 − (2d + 5)/6)·ln det C is nearly χ² with d(d − 1)/2 degrees of freedom.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::{AsMatrix, Cholesky, Real};
use hotelling_pca::support::{MomentsParts, Preprocessing, ROUNDING};
use hotelling_pca::{Error, Moments};

use crate::distributions::chi_squared_above;

/// The Kaiser–Meyer–Olkin measure and Bartlett's test of a table. Constant columns take no part.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Adequacy {
    /// From 0 to 1. Unrelated columns give about 0.5, and Kaiser asked for 0.6 or more.
    pub kmo: f64,
    /// The same over the pairs that each feature is in, unless it correlates with none.
    #[doc(alias = "msa")]
    pub feature_kmo: Vec<Option<f64>>,
    /// Bartlett's test, if the number of rows is known.
    pub bartlett: Option<Bartlett>,
}

/// Bartlett's test of sphericity: that no two columns correlate.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Bartlett {
    /// The statistic.
    pub chi_squared: f64,
    /// Its degrees of freedom, which is the number of pairs of columns.
    pub degrees_of_freedom: u64,
    /// The chance that unrelated columns would give a larger one.
    pub p_value: f64,
}

impl Adequacy {
    /// The adequacy of the rows that `moments` has seen, in O(d³) operations.
    ///
    /// There is none if no two columns correlate, or if some determine another, as they do in any
    /// table with no more rows than columns.
    ///
    /// ```
    /// use hotelling_matrix::Matrix;
    /// use hotelling_interpret::Adequacy;
    /// use hotelling_pca::Moments;
    ///
    /// let mut moments = Moments::new(2);
    /// moments.push(&Matrix::from_rows(&[[1.0, 2.0], [2.0, 1.0], [3.0, 4.0], [4.0, 3.0]]))?;
    /// // With no third column to hold fixed, the partial correlation is the plain one.
    /// assert_eq!(format!("{:.3}", Adequacy::of(&moments)?.unwrap().kmo), "0.500");
    /// # Ok::<(), hotelling_pca::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there are fewer than two rows, no column varies, or a number is out of range.
    pub fn of(moments: &Moments) -> Result<Option<Self>, Error> {
        let frame =
            moments.frame::<f64>(Preprocessing { center: true, standardize: true, ddof: 0 })?;
        let (c, d) = (moments.in_frame(&frame, &frame.varying)?, frame.varying.len());
        let Ok(cholesky) = Cholesky::new(&c) else { return Ok(None) };
        let inverse = cholesky.inverse();
        // One over a diagonal entry is the share of a column that the others leave unexplained.
        let is_rounding = |j: usize| inverse[(j, j)] * ROUNDING * frame.epsilon * d as f64 >= 1.0;
        if frame.tally.rows <= d as u64 || (0..d).any(is_rounding) {
            return Ok(None);
        }

        let (mut feature_kmo, mut sums) = (vec![None; moments.columns()], (0.0, 0.0));
        for (i, &feature) in frame.varying.iter().enumerate() {
            let others = || (0..d).filter(|&j| j != i);
            let partial =
                |j: usize| inverse[(i, j)] / Real::sqrt(inverse[(i, i)] * inverse[(j, j)]);
            let plain: f64 = others().map(|j| c[(i, j)] * c[(i, j)]).sum();
            let both = plain + others().map(|j| partial(j) * partial(j)).sum::<f64>();
            feature_kmo[feature] = (both > 0.0).then(|| plain / both);
            sums = (sums.0 + plain, sums.1 + both);
        }
        let rows = frame.tally.if_known().map(|tally| tally.counted_rows());
        let bartlett = rows.map(|rows| Bartlett::new(cholesky.log_determinant(), rows, d as u64));
        Ok((sums.1 > 0.0).then(|| Self { kmo: sums.0 / sums.1, feature_kmo, bartlett }))
    }

    /// The same for a covariance or correlation matrix, which gives no test.
    ///
    /// # Errors
    /// If the matrix is not symmetric, not finite, or has a correlation above 1.
    pub fn of_covariance<T: Real>(covariance: &impl AsMatrix<T>) -> Result<Option<Self>, Error> {
        Self::of(&Moments::of_covariance(covariance.as_matrix())?)
    }
}

impl Bartlett {
    fn new(log_determinant: f64, rows: f64, d: u64) -> Self {
        let factor = (rows - 1.0 - (2 * d + 5) as f64 / 6.0).max(0.0);
        let chi_squared = (factor * -log_determinant).clamp(0.0, f64::MAX);
        let degrees_of_freedom = d * (d - 1) / 2;
        let p_value = chi_squared_above(chi_squared, degrees_of_freedom as f64);
        Self { chi_squared, degrees_of_freedom, p_value }
    }
}

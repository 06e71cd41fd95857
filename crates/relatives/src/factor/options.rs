//! The options of factor analysis.

use alloc::vec::Vec;

use hotelling_pca::shared_setters;
use hotelling_pca::support::{Preprocessing, SharedOptions};

/// The settings of a fit, from [`FactorAnalysis::options`](super::FactorAnalysis::options).
///
/// The fit maximises the likelihood, so every variance has the divisor m.
#[derive(Debug, Clone)]
#[must_use]
pub struct FactorOptions {
    pub(super) shared: SharedOptions,
    pub(super) allows_unidentified: bool,
    /// The logarithms of the uniquenesses, if the search is to start from nowhere else.
    pub(super) start: Option<Vec<f64>>,
}

impl Default for FactorOptions {
    fn default() -> Self {
        let preprocessing = Preprocessing { ddof: 0, ..Preprocessing::default() };
        let shared = SharedOptions { preprocessing, ..SharedOptions::default() };
        Self { shared, allows_unidentified: false, start: None }
    }
}

impl FactorOptions {
    shared_setters! {
        /// They are the factors. The default is 2, or 1 if the table identifies no more.
        components,
        center,
        /// The loadings, uniquenesses and scores are the same either way. It sets the units of the
        /// likelihood and of the residuals.
        standardize,
        /// The default is 1000 for each start.
        max_iterations,
        /// It is the largest share by which a step changes a uniqueness. The default is 10⁻⁷.
        tolerance,
    }

    /// Whether to take up to d − 1 factors, though the features identify fewer. The likelihood and
    /// the covariances are then still the best, but other loadings would give them too.
    pub fn allow_unidentified(self, allows_unidentified: bool) -> Self {
        Self { allows_unidentified, ..self }
    }
}

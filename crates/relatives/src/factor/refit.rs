//! Factor analysis of a resample, for the bootstrap.

use hotelling_interpret::{Axes, Estimates, Refit, Resample, RotationMethod};
use hotelling_matrix::Real;
use hotelling_pca::{Error, Model, Moments};

use super::{FactorAnalysis, FactorOptions};

impl<T: Real> Refit<T> for FactorAnalysis<T> {
    /// It starts from this model's uniquenesses, and so follows the same peak of the likelihood.
    fn refit(&self, resample: Resample<'_, T>) -> Result<Self, Error> {
        let start = self.uniquenesses().iter().map(|psi| Real::ln(psi.to_f64())).collect();
        let options = FactorOptions { start: Some(start), ..FactorOptions::default() };
        let options = options
            .components(self.code_length())
            .allow_unidentified(true)
            .center(self.is_centered());
        match resample {
            Resample::Moments(moments) => options.fit_moments(moments),
            Resample::Rows(x, weights) => {
                let mut moments = Moments::new(x.columns());
                moments.push_weighted(&x, weights)?;
                options.fit_moments(&moments)
            }
        }
    }

    fn estimates(&self, rotation: Option<RotationMethod>) -> Result<Estimates, Error> {
        let rotated = rotation.map(|method| self.rotated(method)).transpose()?;
        let (rotated, total) = (rotated.as_ref().unwrap_or(self), self.total_variance());
        Ok(Estimates {
            components: Axes::new(self.components(), self.explained_variance(), total),
            loadings: Axes::new(&rotated.loadings(), rotated.explained_variance(), total),
            are_ranked: [false; 2],
            gaps: alloc::vec::Vec::new(),
        })
    }
}

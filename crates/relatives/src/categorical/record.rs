//! The record of a PCA of categories or counts.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;

use hotelling_matrix::Real;
use hotelling_pca::saved::{
    Invalid, TOLERANCE, orthonormal, positive, require, rows_of, variances, vector, widened,
};
use serde::{Deserialize, Serialize};

use super::{CategoricalPca, Layout, Recoding, Scaling, Variable};

/// A [`CategoricalPca`].
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CategoricalRecord {
    method: Method,
    /// For each feature, unless it holds numbers.
    categories: Vec<Option<Vec<String>>>,
    mean: Vec<f64>,
    factor: Vec<f64>,
    variance: Vec<f64>,
    components: Vec<Vec<f64>>,
    spectrum: Vec<f64>,
    rows: u64,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Method {
    Famd,
    Mca,
    Ca,
}

impl CategoricalRecord {
    /// The record of a model.
    pub fn of<T: Real>(model: &CategoricalPca<T>) -> Self {
        let Scaling { mean, factors: factor, variances: variance } = model.scaling.clone();
        Self {
            method: match model.recoding() {
                Recoding::Famd => Method::Famd,
                Recoding::Mca => Method::Mca,
                Recoding::Ca => Method::Ca,
            },
            categories: model.variables().iter().map(|it| it.categories().map(Vec::from)).collect(),
            mean,
            factor,
            variance,
            components: rows_of(&model.components),
            spectrum: widened(&model.spectrum),
            rows: model.rows,
        }
    }

    /// The model again.
    ///
    /// # Errors
    /// If no fit could have written the record.
    pub fn restore<T: Real>(&self) -> Result<CategoricalPca<T>, Invalid> {
        let layout = self.layout()?;
        let (width, total) = (layout.width(), self.variance.iter().sum());
        positive::<T>("variance", total)?;
        let scaling = Scaling {
            mean: vector("mean", &self.mean, width)?,
            factors: vector("factor", &self.factor, width)?,
            variances: variances("variance", &self.variance, width, total)?,
        };
        let is_scaled = layout.numbers.iter().all(|&j| self.factor[j] > 0.0);
        require(is_scaled && self.factor.iter().all(|&it| it >= 0.0), "factor", "positive")?;
        let are_shares = |shares: &[f64]| {
            shares.iter().all(|&p| p >= 0.0) && (shares.iter().sum::<f64>() - 1.0).abs() < TOLERANCE
        };
        let sum_to_one = layout.indicators().all(|(_, span)| are_shares(&self.mean[span]));
        require(sum_to_one, "mean", "shares that sum to 1 for each column of categories")?;

        let components: hotelling_matrix::Matrix<T> = orthonormal(&self.components, width)?;
        let (k, length) = (components.rows(), self.spectrum.len().max(components.rows()));
        let spectrum: Vec<T> = variances("spectrum", &self.spectrum, length, total)?;
        let is_falling = spectrum[k - 1] > T::ZERO && spectrum.is_sorted_by(|a, b| a >= b);
        require(is_falling, "spectrum", "falling, and above 0 for each component")?;
        require(self.rows > k as u64, "rows", "more than the components")?;
        CategoricalPca::new(layout, scaling, components, spectrum, self.rows).map_err(|_| Invalid {
            field: "mean",
            requirement: "within the range of the number type",
        })
    }

    fn layout(&self) -> Result<Layout, Invalid> {
        let recoding = match self.method {
            Method::Famd => Recoding::Famd,
            Method::Mca => Recoding::Mca,
            Method::Ca => Recoding::Ca,
        };
        let differ = |names: &Vec<String>| BTreeSet::from_iter(names).len() == names.len();
        require(self.categories.iter().flatten().all(differ), "categories", "all different")?;
        let variable =
            |names: &Option<_>| names.clone().map_or(Variable::Number, Variable::Categories);
        let layout = Layout::new(recoding, self.categories.iter().map(variable).collect());
        require(layout.is_sound(), "categories", "all lists for MCA, and all null for CA")?;
        Ok(layout)
    }
}

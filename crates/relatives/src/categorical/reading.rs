//! Where each category lies on the map, and what it has to do with each component.
//!
//! Everything follows from a component u and its variance λ, since the covariance of the scores
//! with the scaled column j is λ·uⱼ. Each result has a row for each component and a column for each
//! recoded column.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use hotelling_matrix::{Matrix, Real};

use super::{CategoricalPca, Recoding};

impl<T: Real> CategoricalPca<T> {
    /// The name of each recoded column, given those of the table's `columns`: `mass` for a number,
    /// and `sex=female` for a category.
    pub fn recoded_names(&self, columns: &[impl AsRef<str>]) -> Vec<String> {
        let mut names = Vec::new();
        for (column, variable) in columns.iter().map(AsRef::as_ref).zip(self.variables()) {
            match variable.categories() {
                Some(all) => names.extend(all.iter().map(|name| format!("{column}={name}"))),
                None => names.push(column.into()),
            }
        }
        names
    }

    /// The mean of each recoded column: a category's share of the rows, or a column's share of the
    /// counts, or the mean of a number.
    #[doc(alias = "masses")]
    pub fn recoded_means(&self) -> &[f64] {
        &self.scaling.mean
    }

    /// The place of each category, as FactoMineR has it.
    ///
    /// In FAMD, a category lies at the mean score of its rows, and a number has its correlation with
    /// the scores. In MCA and CA, that mean is divided by √λ, which gives the categories the same
    /// variance as the rows.
    pub fn coordinates(&self) -> Matrix<T> {
        let q = self.layout.variables.len() as f64;
        self.of_entries(|j, u, lambda| {
            let (root, factor) = (Real::sqrt(lambda), self.scaling.factors[j]);
            match self.layout.recoding {
                Recoding::Famd if self.layout.numbers.binary_search(&j).is_ok() => root * u,
                Recoding::Famd => lambda * u * factor,
                Recoding::Mca => root * u * factor * q,
                Recoding::Ca => root * u * factor,
            }
        })
    }

    /// Each category's share of each component's variance, u². A component's shares sum to 1.
    pub fn contributions(&self) -> Matrix<T> {
        self.of_entries(|_, u, _| u * u)
    }

    /// The share of each recoded column's variance that each component shows.
    pub fn squared_cosines(&self) -> Matrix<T> {
        self.of_entries(|j, u, lambda| match self.scaling.variances[j] {
            0.0 => 0.0,
            variance => (lambda * u * u / variance).min(1.0),
        })
    }

    /// The variance of each component that each of the *table's* columns accounts for, λ·Σu².
    ///
    /// In FAMD, that is a number's squared correlation, and the correlation ratio η² of a column of
    /// categories. In MCA it is multiplied by the number of columns, which makes it η² too.
    pub fn associations(&self) -> Matrix<T> {
        let spans = &self.layout.spans;
        let q = if self.layout.recoding == Recoding::Mca { spans.len() as f64 } else { 1.0 };
        let parts = self.of_entries(|_, u, lambda| q * lambda * u * u);
        let sum = |parts: &[T]| T::from_f64(parts.iter().map(|part| part.to_f64()).sum());
        Matrix::from_fn(parts.rows(), spans.len(), |i, j| sum(&parts.row(i)[spans[j].clone()]))
    }

    /// The place of a category that took no part in the fit, given the mean scores of its rows.
    ///
    /// For a further column of counts in CA, weigh each row's scores by its count in that column.
    pub fn supplementary_coordinates(&self, mean_scores: &[f64]) -> Vec<f64> {
        let place = |(mean, lambda): (&f64, &T)| match self.layout.recoding {
            Recoding::Famd => *mean,
            Recoding::Mca | Recoding::Ca => mean / Real::sqrt(lambda.to_f64()),
        };
        mean_scores.iter().zip(self.explained_variance()).map(place).collect()
    }

    /// What `entry` makes of each recoded column j, its weight u in a component, and that one's λ.
    fn of_entries(&self, entry: impl Fn(usize, f64, f64) -> f64) -> Matrix<T> {
        let (u, lambda) = (&self.components, &self.spectrum);
        let entry = |i, j| T::from_f64(entry(j, u[(i, j)].to_f64(), lambda[i].to_f64()));
        Matrix::from_fn(u.rows(), u.columns(), entry)
    }
}

//! The record of plain PCA.

use alloc::vec::Vec;

use hotelling_matrix::{Matrix, Real};
use serde::{Deserialize, Serialize};

use super::check::{
    Invalid, TOLERANCE, agreeing, orthonormal, positive, require, rows_of, variances, widened,
};
use super::moments::{tally, unequal_rows};
use super::shared::{ColumnsRecord, ConvergenceRecord, Precision};
use crate::fit::whitening;
use crate::frame::Preprocessing;
use crate::solvers::Level;
use crate::tally::Tally;
use crate::{Pca, Solver};

/// A [`Pca`]. A key that may be null must still be there, which `Option::deserialize` sees to.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "docs/model-files.md describes each key")]
pub struct PcaRecord {
    pub columns: ColumnsRecord,
    pub components: Vec<Vec<f64>>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub encoder: Option<Vec<Vec<f64>>>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub decoder: Option<Vec<Vec<f64>>>,
    pub spectrum: Vec<f64>,
    pub total_variance: f64,
    pub rank: usize,
    #[serde(deserialize_with = "Option::deserialize")]
    pub rows: Option<u64>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub weight: Option<f64>,
    pub data_precision: Precision,
    pub solver: SolverRecord,
    pub needs_second_pass: bool,
    pub convergence: ConvergenceRecord,
    #[serde(deserialize_with = "Option::deserialize")]
    pub effective_rows: Option<f64>,
    /// Pairs of a variance and a count.
    pub unresolved_spectrum: Vec<[f64; 2]>,
}

/// The [`Solver`] that ran.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the variants are those of `Solver`")]
pub enum SolverRecord {
    Covariance,
    Gram,
    Svd,
    Krylov,
    Randomized,
}

impl PcaRecord {
    /// The record of a model.
    pub fn of<T: Real>(pca: &Pca<T>) -> Self {
        let whitened = |side: usize| pca.whitened.as_ref().map(|maps| rows_of(&maps[side]));
        let (rows, weight) = pca.sample.map(|tally| (tally.rows, tally.weight)).unzip();
        Self {
            columns: ColumnsRecord::of(&pca.columns),
            components: rows_of(&pca.components),
            encoder: whitened(0),
            decoder: whitened(1),
            spectrum: widened(&pca.spectrum),
            total_variance: pca.total_variance.to_f64(),
            rank: pca.rank,
            rows,
            weight,
            data_precision: Precision::of(pca.epsilon),
            solver: match pca.solver {
                Solver::Auto | Solver::Covariance => SolverRecord::Covariance,
                Solver::Gram => SolverRecord::Gram,
                Solver::Svd => SolverRecord::Svd,
                Solver::Krylov => SolverRecord::Krylov,
                Solver::Randomized => SolverRecord::Randomized,
            },
            needs_second_pass: pca.needs_second_pass,
            convergence: ConvergenceRecord::of(pca.convergence),
            effective_rows: pca.sample.and_then(unequal_rows),
            unresolved_spectrum: pca.unresolved.iter().map(|l| [l.variance, l.count]).collect(),
        }
    }

    /// The model again.
    ///
    /// # Errors
    /// If no fit could have written the record.
    pub fn restore<T: Real>(&self) -> Result<Pca<T>, Invalid> {
        let columns = self.columns.restore()?;
        let components = orthonormal(&self.components, columns.count())?;
        let (sample, limit) = self.sample(columns.preprocessing, columns.count())?;
        let solver = match self.solver {
            SolverRecord::Covariance => Solver::Covariance,
            SolverRecord::Gram => Solver::Gram,
            SolverRecord::Svd => Solver::Svd,
            SolverRecord::Krylov => Solver::Krylov,
            SolverRecord::Randomized => Solver::Randomized,
        };
        let count = components.rows();
        // Centring takes one component, which `Pca::completed` may have put back.
        let rows = sample.map_or(u64::MAX, |tally| tally.rows.max(tally.weight as u64));
        require(count as u64 <= rows, "components", "no more than the rows allow")?;
        let limit = limit.max(self.spectrum.len().min(rows.min(columns.count() as u64) as usize));
        // A model that was truncated still has every variance that its solver found.
        let least = if solver.is_partial() { count } else { limit.max(count) };
        let length = self.spectrum.len().clamp(least, limit.max(count));
        let spectrum: Vec<T> = variances("spectrum", &self.spectrum, length, self.total_variance)?;
        let is_falling = spectrum[0] > T::ZERO && spectrum.is_sorted_by(|a, b| a >= b);
        require(is_falling, "spectrum", "falling, from above 0")?;
        let most = spectrum[..count].partition_point(|&value| value > T::ZERO);
        require(self.rank <= most, "rank", "at most the number of components with a variance")?;
        Ok(Pca {
            unresolved: self.unresolved(solver)?,
            whitened: self.whitened(&components, &spectrum[..self.rank])?,
            total_variance: positive("total_variance", self.total_variance)?,
            rank: self.rank,
            epsilon: self.data_precision.epsilon().max(T::EPSILON.to_f64()),
            needs_second_pass: self.needs_second_pass,
            convergence: self.convergence.restore(),
            columns,
            sample,
            components,
            spectrum,
            solver,
        })
    }

    fn unresolved(&self, solver: Solver) -> Result<Vec<Level>, Invalid> {
        let level = |&[variance, count]: &[f64; 2]| Level { variance, count };
        let levels = Vec::from_iter(self.unresolved_spectrum.iter().map(level));
        let sum: f64 = levels.iter().map(|level| level.variance * level.count).sum();
        let most = self.total_variance * (1.0 + TOLERANCE);
        let is_part = |level: &Level| {
            level.variance > 0.0 && level.variance <= most && level.count >= f64::EPSILON
        };
        let is_sound = solver.is_partial() && levels.iter().all(is_part) && sum <= most;
        let requirement = "a part of the variance that an iterative solver left";
        require(levels.is_empty() || is_sound, "unresolved_spectrum", requirement)?;
        Ok(levels)
    }

    /// The rows with their weight, and the most components that they and `d` features allow.
    fn sample(
        &self,
        preprocessing: Preprocessing,
        d: usize,
    ) -> Result<(Option<Tally>, usize), Invalid> {
        let agree = self.rows.is_some() == self.weight.is_some();
        require(agree, "weight", "null exactly if rows is")?;
        let Some((rows, weight)) = self.rows.zip(self.weight) else {
            require(self.effective_rows.is_none(), "effective_rows", "null if rows is")?;
            return Ok((None, d));
        };
        require(weight > preprocessing.ddof as f64 && weight.is_finite(), "weight", "above ddof")?;
        let limit = preprocessing.component_limit(usize::try_from(rows).unwrap_or(usize::MAX), d);
        let limit =
            limit.map_err(|_| Invalid { field: "rows", requirement: "enough for a fit" })?;
        Ok((Some(tally(rows, weight, self.effective_rows)?), limit))
    }

    fn whitened<T: Real>(
        &self,
        components: &Matrix<T>,
        spectrum: &[T],
    ) -> Result<Option<[Matrix<T>; 2]>, Invalid> {
        let agree = self.encoder.is_some() == self.decoder.is_some();
        require(agree, "decoder", "null exactly if encoder is")?;
        let (Some(encoder), Some(decoder)) = (&self.encoder, &self.decoder) else {
            return Ok(None);
        };
        let [w, r] = whitening(components, spectrum);
        Ok(Some([agreeing("encoder", encoder, &w)?, agreeing("decoder", decoder, &r)?]))
    }
}

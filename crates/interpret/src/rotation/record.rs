//! The record of a rotated PCA.

use alloc::vec::Vec;

use hotelling_matrix::vector::dot;
use hotelling_matrix::{Matrix, Real};
use hotelling_pca::saved::{
    ConvergenceRecord, Invalid, PcaRecord, TOLERANCE, agreeing, matrix, require, rows_of,
};
use serde::{Deserialize, Serialize};

use crate::{RotatedPca, RotationMethod};

/// A [`RotatedPca`]. The encoder and the decoder are repeated for other programs' sake.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "docs/model-files.md describes each key")]
pub struct RotatedRecord {
    pub pca: PcaRecord,
    pub method: MethodRecord,
    pub score_map: Vec<Vec<f64>>,
    pub encoder: Vec<Vec<f64>>,
    pub decoder: Vec<Vec<f64>>,
    pub convergence: ConvergenceRecord,
}

/// A [`RotationMethod`].
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the variants are those of `RotationMethod`")]
pub enum MethodRecord {
    Varimax,
    Promax,
    Oblimin,
    Quartimax,
}

impl MethodRecord {
    pub(super) fn of(method: RotationMethod) -> Self {
        match method {
            RotationMethod::Varimax => Self::Varimax,
            RotationMethod::Promax => Self::Promax,
            RotationMethod::Oblimin => Self::Oblimin,
            RotationMethod::Quartimax => Self::Quartimax,
        }
    }

    pub(super) fn restore(self) -> RotationMethod {
        match self {
            Self::Varimax => RotationMethod::Varimax,
            Self::Promax => RotationMethod::Promax,
            Self::Oblimin => RotationMethod::Oblimin,
            Self::Quartimax => RotationMethod::Quartimax,
        }
    }
}

impl RotatedRecord {
    /// The record of a model.
    pub fn of<T: Real>(model: &RotatedPca<T>) -> Self {
        Self {
            pca: PcaRecord::of(&model.pca),
            method: MethodRecord::of(model.method),
            score_map: rows_of(&model.score_map),
            encoder: rows_of(&model.encoder),
            decoder: rows_of(&model.loadings),
            convergence: ConvergenceRecord::of(model.convergence),
        }
    }

    /// The model again.
    ///
    /// # Errors
    /// If no fit could have written the record.
    pub fn restore<T: Real>(&self) -> Result<RotatedPca<T>, Invalid> {
        let (pca, method) = (self.pca.restore::<T>()?, self.method.restore());
        let k = pca.components().rows();
        require(pca.rank() == k, "rank", "the number of components")?;
        let map: Matrix<f64> = matrix("score_map", &self.score_map, k)?;
        let fits = |i: usize, j: usize| {
            let is_free = i != j && !method.is_orthogonal();
            is_free || (dot(map.row(i), map.row(j)) - f64::from(i == j)).abs() <= TOLERANCE
        };
        let invalid = Invalid { field: "score_map", requirement: "a rotation of its kind" };
        if map.rows() != k || !(0..k).all(|i| (0..=i).all(|j| fits(i, j))) {
            return Err(invalid);
        }
        let mut model =
            RotatedPca::new(pca, method, map, self.convergence.restore()).or(Err(invalid))?;
        model.encoder = agreeing("encoder", &self.encoder, &model.encoder)?;
        model.loadings = agreeing("decoder", &self.decoder, &model.loadings)?;
        Ok(model)
    }
}

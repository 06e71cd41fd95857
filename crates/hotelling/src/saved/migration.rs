//! The versions of both files, and how each earlier one becomes the current one.
//!
//! The types here are what was released, key for key and in order, so they never change. Where a
//! record is the same today, they use the current one. Before such a record changes, copy it here.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use hotelling_autoencoder::saved::AutoencoderRecord;
use hotelling_interpret::CalibrationRecord;
use hotelling_interpret::rotation::{MethodRecord, RotatedRecord};
use hotelling_pca::saved::{
    ColumnsRecord, ConvergenceRecord, MomentsRecord, PcaRecord, Precision, ProbabilisticRecord,
    RobustRecord, SolverRecord, SparseRecord,
};
use hotelling_relatives::{FactorRecord, KernelRecord};
use serde::{Deserialize, Deserializer};

use super::model;
use super::moments;
use super::preparation::PreparationRecord;
use super::record::Record;
use super::versioned::Versioned;
use crate::Ranking;

impl Versioned for model::File {
    const FORMAT: &str = "hotelling-model";
    const VERSION: u64 = 4;
    const KEYS: &[&str] = model::KEYS;

    fn read_body<'de, D: Deserializer<'de>>(version: u64, body: D) -> Result<Self, D::Error> {
        if version == Self::VERSION { Self::deserialize(body) } else { model(version, body) }
    }
}

impl Versioned for moments::File {
    const FORMAT: &str = "hotelling-moments";
    const VERSION: u64 = 3;
    const KEYS: &[&str] = moments::KEYS;

    fn read_body<'de, D: Deserializer<'de>>(version: u64, body: D) -> Result<Self, D::Error> {
        if version == Self::VERSION { Self::deserialize(body) } else { moments(version, body) }
    }
}

/// Reads the body of a model file of version 1, 2 or 3.
fn model<'de, D: Deserializer<'de>>(version: u64, body: D) -> Result<model::File, D::Error> {
    let ModelV3 { precision, features, model, details, preparation } = match version {
        1 => ModelV2::from(ModelV1::deserialize(body)?).into(),
        2 => ModelV2::deserialize(body)?.into(),
        _ => ModelV3::deserialize(body)?,
    };
    let ModelDetails { table_columns, table_means, limits } = details.unwrap_or_default();
    let details = model::Details { table_columns, table_means, ..Default::default() };
    let model = model.with(limits.unwrap_or_default());
    let has_limits = matches!(model, Record::Pca(_) | Record::Rotated(_));
    let preparation = preparation.flatten().map(PreparationRecord::from);
    let mut file = model::File::new(precision, features, model, details, preparation);
    file.calibration = has_limits.then(CalibrationRecord::formulas);
    Ok(file)
}

/// Reads the body of a moments file of version 1 or 2.
fn moments<'de, D: Deserializer<'de>>(version: u64, body: D) -> Result<moments::File, D::Error> {
    let MomentsV2 { features, moments, details } = match version {
        1 => MomentsV1::deserialize(body)?.into(),
        _ => MomentsV2::deserialize(body)?,
    };
    let MomentsDetails { table_columns, weights } = details.unwrap_or_default();
    let details = moments::Details { table_columns, ..Default::default() };
    Ok(moments::File::new(features, moments.with(weights), details))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ModelV1 {
    precision: Precision,
    features: Vec<String>,
    model: Kind,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ModelV2 {
    precision: Precision,
    features: Vec<String>,
    model: Kind,
    details: Option<ModelDetails>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ModelV3 {
    precision: Precision,
    features: Vec<String>,
    model: Kind,
    details: Option<ModelDetails>,
    /// A format without keys has a byte for each of the two.
    preparation: Option<Option<PreparationV3>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PreparationV3 {
    steps: Vec<String>,
    columns: Vec<String>,
}

impl From<PreparationV3> for PreparationRecord {
    fn from(PreparationV3 { steps, columns }: PreparationV3) -> Self {
        Self { steps, columns, ranking: Ranking::Variance.to_string(), mean_spectra: Vec::new() }
    }
}

impl From<ModelV1> for ModelV2 {
    fn from(ModelV1 { precision, features, model }: ModelV1) -> Self {
        Self { precision, features, model, details: None }
    }
}

impl From<ModelV2> for ModelV3 {
    fn from(ModelV2 { precision, features, model, details }: ModelV2) -> Self {
        Self { precision, features, model, details, preparation: None }
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct ModelDetails {
    table_columns: Option<Vec<String>>,
    table_means: Option<Vec<f64>>,
    limits: Option<Limits>,
}

/// Two keys that are now in the record of the PCA.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Limits {
    #[serde(deserialize_with = "Option::deserialize")]
    effective_rows: Option<f64>,
    unresolved_spectrum: Vec<[f64; 2]>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Pca(Pca),
    Ppca(ProbabilisticRecord),
    Sparse(SparseRecord),
    Robust(Robust),
    Autoencoder(AutoencoderRecord),
    Rotated(Rotated),
    Factor(FactorRecord),
    Kernel(KernelRecord),
}

impl Kind {
    fn with(self, limits: Limits) -> Record {
        match self {
            Self::Pca(pca) => Record::Pca(pca.with(limits)),
            Self::Ppca(record) => Record::Probabilistic(record),
            Self::Sparse(record) => Record::Sparse(record),
            Self::Robust(Robust { pca, rank, lambda, objective, convergence }) => {
                let pca = pca.with(limits);
                Record::Robust(RobustRecord { pca, rank, lambda, objective, convergence })
            }
            Self::Autoencoder(record) => Record::Autoencoder(record),
            Self::Rotated(Rotated { pca, method, score_map, encoder, decoder, convergence }) => {
                let pca = pca.with(limits);
                Record::Rotated(RotatedRecord {
                    pca,
                    method,
                    score_map,
                    encoder,
                    decoder,
                    convergence,
                })
            }
            Self::Factor(record) => Record::Factor(record),
            Self::Kernel(record) => Record::Kernel(record),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Robust {
    pca: Pca,
    rank: usize,
    lambda: f64,
    objective: f64,
    convergence: ConvergenceRecord,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rotated {
    pca: Pca,
    method: MethodRecord,
    score_map: Vec<Vec<f64>>,
    encoder: Vec<Vec<f64>>,
    decoder: Vec<Vec<f64>>,
    convergence: ConvergenceRecord,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Pca {
    columns: ColumnsRecord,
    components: Vec<Vec<f64>>,
    #[serde(deserialize_with = "Option::deserialize")]
    encoder: Option<Vec<Vec<f64>>>,
    #[serde(deserialize_with = "Option::deserialize")]
    decoder: Option<Vec<Vec<f64>>>,
    spectrum: Vec<f64>,
    total_variance: f64,
    rank: usize,
    #[serde(deserialize_with = "Option::deserialize")]
    rows: Option<u64>,
    #[serde(deserialize_with = "Option::deserialize")]
    weight: Option<f64>,
    data_precision: Precision,
    solver: SolverRecord,
    needs_second_pass: bool,
    convergence: ConvergenceRecord,
}

impl Pca {
    fn with(self, Limits { effective_rows, unresolved_spectrum }: Limits) -> PcaRecord {
        PcaRecord {
            columns: self.columns,
            components: self.components,
            encoder: self.encoder,
            decoder: self.decoder,
            spectrum: self.spectrum,
            total_variance: self.total_variance,
            rank: self.rank,
            rows: self.rows,
            weight: self.weight,
            data_precision: self.data_precision,
            solver: self.solver,
            needs_second_pass: self.needs_second_pass,
            convergence: self.convergence,
            effective_rows,
            unresolved_spectrum,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MomentsV1 {
    features: Vec<String>,
    moments: Moments,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MomentsV2 {
    features: Vec<String>,
    moments: Moments,
    details: Option<MomentsDetails>,
}

impl From<MomentsV1> for MomentsV2 {
    fn from(MomentsV1 { features, moments }: MomentsV1) -> Self {
        Self { features, moments, details: None }
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct MomentsDetails {
    table_columns: Option<Vec<String>>,
    weights: Option<Weights>,
}

/// Two keys that are now in the record of the moments.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct Weights {
    effective_rows: f64,
    has_forgotten: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Moments {
    data_precision: Precision,
    rows: u64,
    weight: f64,
    mean: Vec<f64>,
    mean_remainder: Vec<f64>,
    unit: Vec<f64>,
    covariance: Vec<Vec<f64>>,
}

impl Moments {
    fn with(self, weights: Option<Weights>) -> MomentsRecord {
        MomentsRecord {
            data_precision: self.data_precision,
            rows: self.rows,
            weight: self.weight,
            mean: self.mean,
            mean_remainder: self.mean_remainder,
            unit: self.unit,
            covariance: self.covariance,
            effective_rows: weights.map(|weights| weights.effective_rows),
            has_forgotten: weights.is_some_and(|weights| weights.has_forgotten),
        }
    }
}

//! The record of a calibration.

use alloc::vec::Vec;

use hotelling_pca::saved::{Invalid, matrix, require, rows_of, vector};
use serde::{Deserialize, Serialize};

use crate::{Baseline, Basis, Calibration};

/// A [`Calibration`].
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CalibrationRecord {
    basis: BasisRecord,
    rows: u64,
    chances: Vec<f64>,
    t2: Vec<f64>,
    q: Vec<f64>,
    persistence: f64,
    surprises: f64,
    #[serde(deserialize_with = "Option::deserialize")]
    scores: Option<ScoresRecord>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum BasisRecord {
    HeldOut,
    Fitted,
    Normal,
    Drifting,
    Dependent,
    TooFewRows,
    Formulas,
}

/// T² is |whitener·(scores − mean)|².
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ScoresRecord {
    mean: Vec<f64>,
    whitener: Vec<Vec<f64>>,
}

impl CalibrationRecord {
    /// The record of a calibration.
    pub fn of(calibration: &Calibration) -> Self {
        let Calibration { basis, rows, persistence, surprises, .. } = *calibration;
        let basis = match basis {
            Basis::HeldOut => BasisRecord::HeldOut,
            Basis::Fitted => BasisRecord::Fitted,
            Basis::Normal => BasisRecord::Normal,
            Basis::Drifting => BasisRecord::Drifting,
            Basis::Dependent => BasisRecord::Dependent,
            Basis::TooFewRows => BasisRecord::TooFewRows,
            Basis::Formulas => BasisRecord::Formulas,
        };
        let scores = calibration.baseline.as_ref().map(Baseline::whitening);
        let scores = scores.map(|(mean, map)| ScoresRecord { mean, whitener: rows_of(&map) });
        let (chances, [t2, q]) = (calibration.chances.clone(), calibration.limits.clone());
        Self { basis, rows, chances, t2, q, persistence, surprises, scores }
    }

    /// The record of a model whose limits are the formulas for Gaussian rows.
    pub fn formulas() -> Self {
        Self::of(&Calibration::without_limits(Basis::Formulas))
    }

    /// The calibration again, for a model with so many scores.
    ///
    /// # Errors
    /// If no rows could have given the record.
    pub fn restore(self, code_length: usize) -> Result<Calibration, Invalid> {
        let Self { basis, rows, chances, t2, q, persistence, surprises, scores } = self;
        let basis = match basis {
            BasisRecord::HeldOut => Basis::HeldOut,
            BasisRecord::Fitted => Basis::Fitted,
            BasisRecord::Normal => Basis::Normal,
            BasisRecord::Drifting => Basis::Drifting,
            BasisRecord::Dependent => Basis::Dependent,
            BasisRecord::TooFewRows => Basis::TooFewRows,
            BasisRecord::Formulas => Basis::Formulas,
        };
        let are_chances = chances.iter().all(|chance| (f64::EPSILON..1.0).contains(chance));
        require(
            are_chances && chances.is_sorted_by(|a, b| a > b),
            "chances",
            "falling, between 1 and 0",
        )?;
        let fits = |limits: &[f64]| {
            let are_sizes = limits.iter().all(|limit| (0.0..=f64::MAX).contains(limit));
            are_sizes && limits.len() == chances.len() && limits.is_sorted()
        };
        require(fits(&t2), "t2", "rising, with a limit for each chance")?;
        require(q.is_empty() || fits(&q), "q", "empty, or rising with a limit for each chance")?;
        require((0.0..1.0).contains(&persistence), "persistence", "at least 0 and below 1")?;
        require((0.0..=1.0).contains(&surprises), "surprises", "between 0 and 1")?;
        let baseline = scores.map(|ScoresRecord { mean, whitener }| {
            let mean = vector("mean", &mean, code_length)?;
            Ok(Baseline::of_whitening(mean, matrix("whitener", &whitener, code_length)?))
        });
        let (baseline, limits) = (baseline.transpose()?, [t2, q]);
        Ok(Calibration { basis, rows, chances, limits, persistence, surprises, baseline })
    }
}

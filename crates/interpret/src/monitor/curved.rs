//! The blame under a model that is not linear, where no formula tells a feature's best correction.
//!
//! A feature's part of SPE is its squared residual. Its part of T² is what T² loses when the feature
//! is put at its mean. The blame goes by SPE, unless T² alone alarms or the model rebuilds no rows.

use alloc::vec::Vec;

use hotelling_matrix::{Matrix, MatrixView, Real};
use hotelling_pca::Error;

use super::verdict::{Explainer, largest};
use super::{Monitor, Verdict};

pub(super) fn judge<T: Real>(
    monitor: &Monitor<'_, T>,
    x: MatrixView<'_, T>,
    explainer: Explainer<'_>,
) -> Result<Vec<Verdict>, Error> {
    let (model, scores) = (monitor.model, monitor.model.scores(x)?);
    let statistics = monitor.baseline.t2(&scores)?.into_iter().zip(model.spe(x)?);
    let mut verdicts =
        Vec::from_iter(statistics.map(|(t2, spe)| monitor.verdict([t2.to_f64(), spe.to_f64()], 0)));

    let residuals = match model.rebuilt(&scores) {
        Err(Error::NoInverse) => None,
        rebuilt => Some(rebuilt? - x).filter(|_| monitor.limits[1].is_some()),
    };
    for (verdict, row) in verdicts.iter_mut().zip(residuals.iter().flat_map(Matrix::iter_rows)) {
        let standardized =
            row.iter().zip(&model.features().scale).map(|(&r, &scale)| (r / scale).to_f64());
        let parts = Vec::from_iter(standardized.map(|residual| residual * residual));
        verdict.blame = largest(parts.iter().copied());
        if verdict.is_beyond[1] {
            explainer(1, &parts);
        }
    }
    // The parts of T² cost a transform for each feature, which most rows can do without.
    let needy =
        Vec::from_iter((0..x.rows()).filter(|&i| verdicts[i].is_beyond[0] || residuals.is_none()));
    let parts =
        t2_parts(monitor, &Matrix::from_fn(needy.len(), x.columns(), |i, j| x[(needy[i], j)]))?;
    for (&i, parts) in needy.iter().zip(parts.iter_rows()) {
        if !verdicts[i].is_beyond[1] || residuals.is_none() {
            verdicts[i].blame = largest(parts.iter().copied());
        }
        if verdicts[i].is_beyond[0] {
            explainer(0, parts);
        }
    }
    Ok(verdicts)
}

fn t2_parts<T: Real>(monitor: &Monitor<'_, T>, x: &Matrix<T>) -> Result<Matrix<f64>, Error> {
    let t2 = |rows: &Matrix<T>| monitor.baseline.t2(&monitor.model.scores(rows.view())?);
    let (whole, mut parts) = (t2(x)?, Matrix::zeros(x.rows(), x.columns()));
    for (j, &mean) in monitor.model.features().mean.iter().enumerate().filter(|_| x.rows() > 0) {
        let mut without = x.clone();
        without.iter_rows_mut().for_each(|row| row[j] = mean);
        for (i, rest) in t2(&without)?.into_iter().enumerate() {
            parts[(i, j)] = (whole[i] - rest).to_f64();
        }
    }
    Ok(parts)
}

//! Control limits that are measured on rows, and verdicts on new ones.

use hotelling::monitor::{Calibration, Calibrator, Monitor};
use hotelling::saved::SavedModel;
use hotelling::{Pca, Real};
use hotelling_analysis::{Message, trusted_monitor};
use hotelling_matrix::sparse::{dense_rows, with_sorted_rows};
use hotelling_pca::support::{Fitted, Preprocessing};
use pyo3::prelude::*;

use super::rows::with_prepared;
use super::{Model, Number};
use crate::call::Call;
use crate::failure::{Outcome, keyword, refusal};
use crate::options::last;
use crate::table::{Object, Rows, weights};

/// A sparse table is made dense so many cells at a time.
const CELLS: usize = 1 << 20;

/// T² and Q, the alarm and the feature to blame of each row that can be judged; and any warnings.
pub type Verdicts = (Vec<Option<([f64; 2], bool, usize)>>, Vec<String>);

pub fn calibrated<T: Number>(
    owner: &Model,
    x: &Object<'_>,
    row_weights: Option<&Object<'_>>,
    call: &Call,
) -> PyResult<Model> {
    let weights = weights::<T>(row_weights)?;
    with_prepared::<T, _>(owner, x, call, |model, rows| {
        let weights = weights.as_deref().map(|weights| last(weights, rows.shape().0));
        let calibration = match (model.pca(), rows) {
            (Some(pca), _) if was_fitted_to(pca, rows, weights) => match rows {
                Rows::Dense(x) => Calibration::of_fit(pca, &x, weights)?,
                Rows::Sparse(x) => Calibration::of_sparse_fit(pca, &x)?,
            },
            _ if weights.is_some() => {
                return Err(refusal("only the fitted rows take sample_weight"));
            }
            _ => {
                let mut calibrator = Calibrator::new(model);
                in_batches(rows, |batch| Ok(calibrator.push(&batch)?))?;
                calibrator.finish()?
            }
        };
        Ok(Model::new(owner.saved::<T>()?.clone().with_calibration(&calibration)?))
    })
}

/// A model leans towards the rows of its fit, so their limits must allow for that. No other rows
/// would have the same number and every deviation the same.
fn was_fitted_to<T: Real>(pca: &Pca<T>, rows: Rows<'_, T>, weights: Option<&[T]>) -> bool {
    let Preprocessing { center, ddof, .. } = pca.columns().preprocessing;
    let Ok(found) = rows.deviations(&Pca::options().center(center).ddof(ddof), weights) else {
        return false;
    };
    let own = pca.feature_deviations().iter().zip(pca.scale()).map(|(&it, &scale)| it * scale);
    let agrees =
        |(own, found): (T, f64)| (own.to_f64() - found).abs() <= T::EPSILON.sqrt().to_f64() * found;
    let count =
        weights.map_or(rows.shape().0, |all| all.iter().filter(|&&it| it > T::ZERO).count());
    pca.rows() == Some(count as u64) && own.zip(found).all(agrees)
}

fn in_batches<T: Real>(
    rows: Rows<'_, T>,
    mut visit: impl FnMut(hotelling::MatrixView<'_, T>) -> Outcome<()>,
) -> Outcome<()> {
    match rows {
        Rows::Dense(x) => visit(x),
        Rows::Sparse(x) => with_sorted_rows(x, |x| {
            let all = Vec::from_iter(0..x.rows());
            all.chunks(CELLS.div_ceil(x.columns()))
                .try_for_each(|some| visit(dense_rows(x, some).view()))
        })?,
    }
}

pub fn of(
    saved: &SavedModel<f64>,
    confidence: f64,
    as_is: bool,
) -> Outcome<(Monitor<'_, f64>, Vec<Message>)> {
    if saved.calibration().is_none() {
        let fault = "the limits are measured on rows, so call calibrate(X) first, with the fitted \
            rows or others that are known to be normal";
        return Err(refusal(fault));
    }
    Ok(trusted_monitor(saved, confidence, as_is, ["cannot monitor"; 2])?)
}

pub fn judge(
    owner: &Model,
    x: &Object<'_>,
    confidence: f64,
    as_is: bool,
    call: &Call,
) -> PyResult<Verdicts> {
    with_prepared::<f64, _>(owner, x, call, |_, rows| {
        let ((monitor, warnings), mut verdicts) =
            (of(owner.saved()?, confidence, as_is)?, Vec::new());
        in_batches(rows, |batch| {
            let judged = monitor.judge(&batch)?.into_iter();
            verdicts.extend(judged.map(|it| it.map(|it| (it.statistics, it.is_alarm(), it.blame))));
            Ok(())
        })?;
        Ok((verdicts, warnings.iter().map(|warning| warning.worded(keyword)).collect()))
    })
}

//! The table as the pursuit sees it, measured by medians, which outliers cannot move.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::{Matrix, MatrixView, Real};

use crate::Error;
use crate::frame::Preprocessing;

/// 1/Φ⁻¹(3/4), which turns the median distance of normal data into their standard deviation.
const NORMAL_CONSISTENCY: f64 = 1.482_602_218_505_602;

/// Z = (X − origin) / scale / unit, without the rows that have no value.
pub(super) struct Cells {
    /// Z, with NaN where a cell is missing.
    pub(super) z: Matrix<f64>,
    /// The row of X that each row of Z comes from.
    pub(super) rows: Vec<usize>,
    /// The most components that the shape allows.
    pub(super) limit: usize,
    pub(super) origin: Vec<f64>,
    pub(super) scale: Vec<f64>,
    /// The size of a typical standardised cell.
    pub(super) unit: f64,
    /// How far a typical cell of Z lies from its column's median, and at most 1.
    pub(super) spread: f64,
    /// How many times smaller than that each column's own spread is. It is 0 for a constant one.
    pub(super) smallness: Vec<f64>,
    /// The one value of each column of X that has only one.
    pub(super) constants: Vec<Option<f64>>,
}

/// What is known of one column.
struct Column {
    median: f64,
    is_constant: bool,
    /// The robust standard deviation about the median, and about zero.
    spread: f64,
    size: f64,
}

impl Column {
    fn new<T: Real>(x: MatrixView<'_, T>, column: usize) -> Result<Self, Error> {
        let cells = (0..x.rows()).map(|i| x[(i, column)].to_f64());
        let mut values: Vec<f64> = cells.filter(|value| !value.is_nan()).collect();
        let median = median(&mut values).ok_or(Error::EmptyColumn { column })?;
        let distance_from = |origin: f64| {
            let distances = values.iter().map(|value| (value - origin).abs());
            NORMAL_CONSISTENCY * typical(distances.collect())
        };
        let spread = distance_from(median);
        Ok(Self { median, is_constant: spread == 0.0, spread, size: distance_from(0.0) })
    }

    /// What is subtracted from the column, and what it is then divided by.
    fn origin_and_scale(&self, preprocessing: Preprocessing) -> (f64, f64) {
        let (origin, scale) = match (preprocessing.standardize, preprocessing.center) {
            (true, true) => (self.median, self.spread),
            (true, false) => (0.0, self.size),
            (false, _) => (0.0, 1.0),
        };
        (origin, if scale > 0.0 { scale } else { 1.0 })
    }
}

impl Cells {
    pub(super) fn new<T: Real>(
        x: MatrixView<'_, T>,
        preprocessing: Preprocessing,
    ) -> Result<Self, Error> {
        let d = x.columns();
        preprocessing.component_limit(x.rows(), d)?;
        let rows = rows_with_values(x)?;
        let limit = preprocessing.component_limit(rows.len(), d)?;
        let columns: Vec<Column> = (0..d).map(|j| Column::new(x, j)).collect::<Result<_, _>>()?;
        let (origin, scale): (Vec<f64>, Vec<f64>) =
            columns.iter().map(|column| column.origin_and_scale(preprocessing)).unzip();
        check_scales::<T>(&scale)?;

        let (mut sizes, mut spreads) = (vec![0.0; d], vec![0.0; d]);
        for (j, column) in columns.iter().enumerate() {
            spreads[j] = column.spread / scale[j];
            sizes[j] = if origin[j] == 0.0 { column.size / scale[j] } else { spreads[j] };
        }
        let unit = typical(sizes).clamp(f64::MIN_POSITIVE, f64::MAX);
        let spread = (typical(spreads.clone()) / unit).min(1.0);
        let z = Matrix::from_fn(rows.len(), d, |i, j| {
            (x[(rows[i], j)].to_f64() - origin[j]) / scale[j] / unit
        });
        let constants = columns.iter().map(|c| c.is_constant.then_some(c.median)).collect();
        let spread = if spread > 0.0 { spread } else { 1.0 };
        let smallness = |&own: &f64| if own > 0.0 { spread * unit / own } else { 0.0 };
        let smallness = spreads.iter().map(smallness).collect();
        Ok(Self { z, rows, limit, origin, scale, unit, spread, smallness, constants })
    }

    /// 1/√(p·max(m, d)). Gaps take their share 1 − p out of ‖S‖₁ but nothing out of ‖L‖⁎.
    pub(super) fn default_lambda(&self) -> f64 {
        let (cells, (m, d)) = (self.z.as_slice(), self.z.shape());
        let observed = cells.iter().filter(|cell| !cell.is_nan()).count();
        1.0 / Real::sqrt(observed as f64 / cells.len() as f64 * m.max(d) as f64)
    }
}

/// The rows in which some cell is not missing. An infinite cell is an error.
fn rows_with_values<T: Real>(x: MatrixView<'_, T>) -> Result<Vec<usize>, Error> {
    let mut rows = Vec::new();
    for row in 0..x.rows() {
        let mut cells = (0..x.columns()).map(|j| x[(row, j)]);
        if let Some(column) = cells.clone().position(|cell| cell.abs() > T::MAX) {
            return Err(Error::NotFinite { row, column });
        }
        rows.extend(cells.any(T::is_finite).then_some(row));
    }
    Ok(rows)
}

/// Makes sure that a `T` holds each scale, and its reciprocal, with all their digits.
fn check_scales<T: Real>(scales: &[f64]) -> Result<(), Error> {
    let least = T::MIN_POSITIVE.to_f64();
    scales.iter().enumerate().try_for_each(|(column, &scale)| match scale {
        _ if scale < least => Err(Error::Underflow { column }),
        _ if scale > 1.0 / least => Err(Error::Overflow { column }),
        _ => Ok(()),
    })
}

/// The median of some magnitudes or, if that is zero, the median of those that are not.
fn typical(mut magnitudes: Vec<f64>) -> f64 {
    median(&mut magnitudes).filter(|&median| median > 0.0).unwrap_or_else(|| {
        magnitudes.retain(|&magnitude| magnitude > 0.0);
        median(&mut magnitudes).unwrap_or(0.0)
    })
}

/// The median, in O(n) operations. The values are left in another order.
fn median(values: &mut [f64]) -> Option<f64> {
    let (last, is_odd) = (values.len().checked_sub(1)?, values.len() % 2 == 1);
    let (_, &mut middle, above) = values.select_nth_unstable_by(last / 2, f64::total_cmp);
    let next = if is_odd { middle } else { above.iter().copied().fold(f64::INFINITY, f64::min) };
    Some(middle.midpoint(next))
}

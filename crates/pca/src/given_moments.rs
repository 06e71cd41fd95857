//! Moments that are not summed from whole rows: those of a published matrix, and those of a table
//! with gaps, where each correlation comes from the rows that have both cells.

use alloc::vec::Vec;

use hotelling_eigen::SymmetricEigen;
use hotelling_matrix::{AsMatrix, Matrix, MatrixView, Real, memory};

use crate::choose::ROUNDING;
use crate::error::check_order;
use crate::table::Table;
use crate::tally::Tally;
use crate::{Error, Moments, Pca};

/// Two rows always correlate by ±1.
const FEWEST_SHARED: f64 = 3.0;

/// Refuses a matrix that no rows could have as their covariance.
///
/// # Errors
/// If it is not symmetric, or has a negative eigenvalue.
pub fn check_covariance<T: Real>(c: MatrixView<'_, T>) -> Result<(), Error> {
    // PCA looks at every eigenvalue.
    Pca::options().components(1).standardize(true).fit_covariance(&c).map(drop)
}

impl Moments {
    /// Those of so many `rows` with the mean zero and this covariance matrix, whose divisor was
    /// one less than their number.
    ///
    /// # Errors
    /// If the matrix is no covariance matrix, or there are fewer than two rows.
    pub fn from_covariance<T: Real>(c: &impl AsMatrix<T>, rows: u64) -> Result<Self, Error> {
        check_covariance(c.as_matrix())?;
        if rows < 2 {
            return Err(Error::TooFewRows { rows: rows as usize, needed: 2 });
        }
        let shrunk = c.as_matrix() * T::from_f64(1.0 - 1.0 / rows as f64);
        let zeros = alloc::vec![0.0; shrunk.rows()];
        Ok(Self::of_covariance(shrunk.view())?.about(zeros, Tally::equal(rows, rows as f64)))
    }

    /// Those of a table in which NaN is a gap, in O(md²) operations. Each mean and variance comes
    /// from the cells that its column has, and each correlation from the rows that have both cells.
    ///
    /// ```
    /// use hotelling_pca::Moments;
    ///
    /// let x = [[1.0, 2.0], [2.0, 4.0], [3.0, 6.0], [6.0, f64::NAN]];
    /// let moments = Moments::pairwise(&x, None)?;
    /// assert_eq!((moments.rows(), moments.mean()), (4, Some(&[3.0, 4.0][..])));
    /// # Ok::<(), hotelling_pca::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a cell is infinite or a weight unfit, two columns share too few rows to correlate, or the
    /// correlations contradict each other, so that some direction would have a negative variance.
    pub fn pairwise<T: Real>(x: &impl AsMatrix<T>, weights: Option<&[T]>) -> Result<Self, Error> {
        let (x, (m, d)) = (x.as_matrix(), x.as_matrix().shape());
        check_order(d)?;
        memory::check::<f64>([m + 2 * d, d, 4])?;
        let has = |i: usize, j: usize| !x[(i, j)].is_nan();
        let weights = weights.map_or_else(|| alloc::vec![T::ONE; m], Vec::from);
        // With its gaps as zeros, the table is checked like any other.
        let whole = Matrix::from_fn(m, d, |i, j| if has(i, j) { x[(i, j)] } else { T::ZERO });
        Table::with_weights(whole.view(), &weights, |table| table.check_finite())?;
        let weight = |i: usize, j: usize| if has(i, j) { weights[i].to_f64() } else { 0.0 };
        let present = Matrix::from_fn(m, d, weight);

        let (means, deviations) = own_moments(&whole, &present)?;
        let standard = |i: usize, j: usize| match deviations[j] > 0.0 && has(i, j) {
            true => (x[(i, j)].to_f64() - means[j]) / deviations[j],
            false => 0.0,
        };
        let r = correlations(&Matrix::from_fn(m, d, standard), &present, &deviations)?;
        let least = SymmetricEigen::options().smallest(1).eigenvalues(&r)?[0];
        if least < -ROUNDING * T::EPSILON.to_f64() * d as f64 {
            return Err(Error::Indefinite { least });
        }
        let c = Matrix::from_fn(d, d, |i, j| r[(i, j)] * (deviations[i] * deviations[j]));
        let counts = |&i: &usize| present.row(i).iter().any(|&weight| weight > 0.0);
        let counted = Vec::from_iter((0..m).filter(counts).map(|i| weights[i]));
        let moments =
            Self::of_covariance(c.view())?.about(means, Tally::of(counted.len(), Some(&counted)));
        Ok(Self { epsilon: T::EPSILON.to_f64(), ..moments })
    }

    fn about(mut self, mean: Vec<f64>, tally: Tally) -> Self {
        if let Some(summary) = &mut self.summary {
            (summary.location.mean, summary.location.tally) = (mean, tally);
        }
        self
    }
}

/// The mean and the standard deviation of each column, over its cells of these `weights`.
fn own_moments<T: Real>(
    x: &Matrix<T>,
    weights: &Matrix<f64>,
) -> Result<(Vec<f64>, Vec<f64>), Error> {
    let of_column = |column: usize| {
        let (mut total, mut mean, mut squares) = (0.0, 0.0, 0.0);
        for i in (0..x.rows()).filter(|&i| weights[(i, column)] > 0.0) {
            let (weight, step) = (weights[(i, column)], x[(i, column)].to_f64() - mean);
            total += weight;
            mean += step * (weight / total);
            squares += weight * step * step * (1.0 - weight / total);
        }
        match Real::sqrt(squares / total) {
            _ if total == 0.0 => Err(Error::EmptyColumn { column }),
            deviation if deviation.is_finite() => Ok((mean, deviation)),
            _ => Err(Error::Overflow { column }),
        }
    };
    (0..x.columns()).map(of_column).collect()
}

/// Of standardised cells `z` with zeros in the gaps, whose `weights` are zero there too. Each sum
/// over the rows that two columns share is then one entry of a product.
fn correlations(
    z: &Matrix<f64>,
    weights: &Matrix<f64>,
    deviations: &[f64],
) -> Result<Matrix<f64>, Error> {
    let (m, d) = z.shape();
    let present = weights.map(|weight| f64::from(u8::from(weight > 0.0)));
    let (rows, totals) = (present.transposed() * &present, present.transposed() * weights);
    let (sums, squares) = (z.transposed() * weights, z.map(|z| z * z).transposed() * weights);
    let products = z.transposed() * Matrix::from_fn(m, d, |i, j| z[(i, j)] * weights[(i, j)]);
    let mean = |i: usize, j: usize| sums[(i, j)] / totals[(i, j)];
    let variance = |i: usize, j: usize| squares[(i, j)] / totals[(i, j)] - mean(i, j) * mean(i, j);

    let mut r = Matrix::identity(d);
    let pairs = (0..d).flat_map(|i| (0..i).map(move |j| (i, j)));
    for (i, j) in pairs.filter(|&(i, j)| deviations[i] > 0.0 && deviations[j] > 0.0) {
        let varies = |i, j| variance(i, j) > Real::sqrt(f64::EPSILON) * mean(i, j) * mean(i, j);
        if !(rows[(i, j)] >= FEWEST_SHARED && varies(i, j) && varies(j, i)) {
            return Err(Error::NoPairs { columns: [j, i] });
        }
        let covariance = products[(i, j)] / totals[(i, j)] - mean(i, j) * mean(j, i);
        r[(i, j)] = (covariance / Real::sqrt(variance(i, j) * variance(j, i))).clamp(-1.0, 1.0);
        r[(j, i)] = r[(i, j)];
    }
    Ok(r)
}

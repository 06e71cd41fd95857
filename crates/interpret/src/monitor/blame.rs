//! Which sensor explains an alarm, and what a sensor that is missing would have read.
//!
//! For a linear model, T² and SPE are quadratic in the standardised row z. Suppose that feature j
//! alone is wrong, and move it to where a statistic is least. The statistic then falls by
//!
//! > gⱼ²/Hⱼⱼ,   with g half its gradient and H half its Hessian.
//!
//! That is the feature's *reconstruction-based contribution* (Alcala and Qin 2009). If one sensor
//! has a large fault, no other has a larger contribution, which is not so for the plain terms of
//! the sum of squares. A row's gaps are filled in the same way, all at once: H·Δz = −g among them.
//!
//! With the encoder W, the decoder R and the whitened scores s = A·z, T² has g = Aᵀs and H = AᵀA.
//! The residual is r = z − RᵀW·z. With G = RRᵀW − R, which is zero if the model projects at right
//! angles, SPE has g = r + WᵀG·z and H = I − WᵀR + GᵀW.

use alloc::vec::Vec;

use hotelling_matrix::vector::dot;
use hotelling_matrix::{Cholesky, Matrix, MatrixView, Real};
use hotelling_pca::support::{check_output, check_width};
use hotelling_pca::{Error, LinearMap, Model};
use libm::sqrt;

use crate::Baseline;
use crate::rowwise::{add_times, times};

/// Gaps that the other cells do not pin down stay at their means, by this share of H's diagonal.
const RIDGE: f64 = 1e-12;

/// T² and SPE of a linear model, as functions of the features.
#[derive(Debug, Clone)]
pub(super) struct Quadratics {
    mean: Vec<f64>,
    scale: Vec<f64>,
    baseline: Baseline,
    /// Wᵀ, Rᵀ, Aᵀ and Gᵀ, each with a row for each feature.
    encoder: Matrix<f64>,
    decoder: Matrix<f64>,
    whitener: Matrix<f64>,
    skew: Option<Matrix<f64>>,
    /// Those of T² and SPE in the sum that blames and fills. Without one, SPE has no gradient.
    weights: [f64; 2],
    /// 1/Hⱼⱼ for T², for SPE and for that sum, or zero for a feature that it does not see.
    reciprocals: [Vec<f64>; 3],
}

/// The statistics of some rows, and half their gradients.
#[derive(Debug)]
pub(super) struct Slopes {
    /// T² and SPE of each row.
    pub(super) statistics: [Vec<f64>; 2],
    gradients: [Matrix<f64>; 2],
}

impl Quadratics {
    /// In the sum, each statistic counts by its degrees of freedom over its limit. The sum is then
    /// near the row's squared Mahalanobis distance. It takes O(dk²) operations.
    pub(super) fn new<T: Real>(
        map: LinearMap<'_, T>,
        baseline: &Baseline,
        limits: [Option<f64>; 2],
    ) -> Result<Self, Error> {
        let columns = |rows| {
            MatrixView::from_column_major(rows, map.mean().len(), map.code_length())
                .map(|view| view.to_matrix().cast::<f64>())
        };
        let (encoder, decoder) = (columns(map.encoder())?, columns(map.decoder())?);
        let ((d, k), rounding) = (encoder.shape(), sqrt(T::EPSILON.to_f64()));
        let whitener = baseline.whitened_steps(&encoder)?;
        let weight = |freedom: usize, limit: Option<f64>| {
            limit.map_or(0.0, |limit| freedom.max(1) as f64 / limit.max(sqrt(f64::MIN_POSITIVE)))
        };
        let weights = [weight(k, limits[0]), weight(d.saturating_sub(k), limits[1])];
        let skew = limits[1].map(|_| &encoder * (decoder.transposed() * &decoder) - &decoder);
        let skew = skew.filter(|skew| skew.norm() > rounding * decoder.norm());
        let [mean, scale] =
            [map.mean(), map.scale()].map(|list| list.iter().map(|x| x.to_f64()).collect());
        let (baseline, reciprocals) = (baseline.clone(), Default::default());
        let all =
            Self { mean, scale, baseline, encoder, decoder, whitener, skew, weights, reciprocals };

        // SPE does not see a feature that lies within the model, but for rounding.
        let curvatures = Vec::from_iter((0..d).map(|j| all.hessians(j, j)).map(|[t2, spe]| {
            let spe = if spe > rounding && limits[1].is_some() { spe } else { 0.0 };
            [t2, spe, weights[0] * t2 + weights[1] * spe]
        }));
        let reciprocal = |h: f64| if h >= f64::MIN_POSITIVE { 1.0 / h } else { 0.0 };
        let reciprocals = [0, 1, 2].map(|i| curvatures.iter().map(|h| reciprocal(h[i])).collect());
        Ok(Self { reciprocals, ..all })
    }

    /// Hᵢⱼ of T² and of SPE.
    fn hessians(&self, i: usize, j: usize) -> [f64; 2] {
        let skew = self.skew.as_ref().map_or(0.0, |skew| dot(skew.row(i), self.encoder.row(j)));
        let spe = f64::from(i == j) - dot(self.encoder.row(i), self.decoder.row(j)) + skew;
        [dot(self.whitener.row(i), self.whitener.row(j)), spe]
    }

    fn hessian_of_sum(&self, i: usize, j: usize) -> f64 {
        let [t2, spe] = self.hessians(i, j);
        self.weights[0] * t2 + self.weights[1] * spe
    }

    /// How much the sum grows when a row at the mean moves by one standardised unit of a feature.
    pub(super) fn sensitivity(&self, feature: usize) -> f64 {
        self.hessian_of_sum(feature, feature)
    }

    /// The statistics and gradients of complete rows, in O(mdk) operations.
    pub(super) fn slopes<T: Real>(&self, x: MatrixView<'_, T>) -> Result<Slopes, Error> {
        check_width(x.columns(), self.mean.len())?;
        let mut z = x.to_matrix().cast::<f64>();
        let factors = Vec::from_iter(self.scale.iter().map(|scale| 1.0 / scale));
        for row in z.iter_rows_mut() {
            let cells = row.iter_mut().zip(self.mean.iter().zip(&factors));
            cells.for_each(|(cell, (mean, factor))| *cell = (*cell - mean) * factor);
        }
        let (scores, skewed) =
            (times(&z, self.encoder.view()), self.skew.as_ref().map(|skew| times(&z, skew.view())));
        let (whitened, mut residuals) = (self.baseline.whitened(scores.view())?, z);
        add_times(&mut residuals, -1.0, &scores, self.decoder.transposed());
        let squares =
            |rows: &Matrix<f64>| Vec::from_iter(rows.iter_rows().map(|row| dot(row, row)));
        let statistics = [squares(&whitened), squares(&residuals)];
        let sums =
            Matrix::from_fn(x.rows(), 1, |i, _| T::from_f64(statistics[0][i] + statistics[1][i]));
        check_output(x, sums.view())?;
        if let Some(skewed) = skewed {
            add_times(&mut residuals, 1.0, &skewed, self.encoder.transposed());
        }
        Ok(Slopes {
            statistics,
            gradients: [times(&whitened, self.whitener.transposed()), residuals],
        })
    }

    /// Each feature's contribution to T² (0) or to SPE (1) of one row.
    pub(super) fn contributions(&self, slopes: &Slopes, statistic: usize, row: usize) -> Vec<f64> {
        let gradient = slopes.gradients[statistic].row(row);
        gradient.iter().zip(&self.reciprocals[statistic]).map(|(g, r)| g * r * g).collect()
    }

    /// Each feature's contribution to the sum of both statistics.
    pub(super) fn joint_contributions(
        &self,
        slopes: &Slopes,
        row: usize,
    ) -> impl Iterator<Item = f64> {
        self.gradient_of_sum(slopes, row).zip(&self.reciprocals[2]).map(|(g, r)| g * r * g)
    }

    fn gradient_of_sum(&self, slopes: &Slopes, row: usize) -> impl Iterator<Item = f64> {
        let ([t2, spe], [of_t2, of_spe]) =
            (slopes.gradients.each_ref().map(|g| g.row(row)), self.weights);
        t2.iter().zip(spe).map(move |(t2, spe)| of_t2 * t2 + of_spe * spe)
    }

    /// Puts into the gaps, which are NaN, what makes each row least unusual. For n gaps that takes
    /// O(n²k + n³) operations, unless the row before had the same ones.
    pub(super) fn fill<T: Real>(&self, x: &Matrix<T>) -> Result<Matrix<T>, Error> {
        check_width(x.columns(), self.mean.len())?;
        let or_mean =
            |i, j: usize| if x[(i, j)].is_nan() { T::from_f64(self.mean[j]) } else { x[(i, j)] };
        let mut filled = Matrix::from_fn(x.rows(), x.columns(), or_mean);
        let slopes = self.slopes(filled.view())?;
        let mut last: Option<(Vec<usize>, Cholesky<f64>)> = None;
        for (i, row) in x.iter_rows().enumerate() {
            let is_open = |&j: &usize| row[j].is_nan() && self.reciprocals[2][j] > 0.0;
            let gaps = Vec::from_iter((0..row.len()).filter(is_open));
            if gaps.is_empty() {
                continue;
            }
            let (gaps, hessian) = match last.take().filter(|(before, _)| *before == gaps) {
                Some(same) => same,
                None => self.factor(&gaps).map(|hessian| (gaps, hessian))?,
            };
            let gradient = Vec::from_iter(self.gradient_of_sum(&slopes, i));
            let mut steps = Vec::from_iter(gaps.iter().map(|&j| -gradient[j]));
            hessian.solve_in_place(&mut steps);
            for (&j, step) in gaps.iter().zip(steps) {
                filled[(i, j)] = T::from_f64(self.mean[j] + self.scale[j] * step);
            }
            last = Some((gaps, hessian));
        }
        Ok(filled)
    }

    fn factor(&self, gaps: &[usize]) -> Result<Cholesky<f64>, Error> {
        hotelling_matrix::memory::check::<f64>([gaps.len(), gaps.len(), 2])?;
        let entry = |a: usize, b: usize| self.hessian_of_sum(gaps[a.max(b)], gaps[a.min(b)]);
        let mut hessian = Matrix::from_fn(gaps.len(), gaps.len(), entry);
        // Components in `f32` leave SPE's Hessian indefinite by their rounding, which takes more.
        let mut ridge = RIDGE;
        loop {
            (0..gaps.len()).for_each(|a| hessian[(a, a)] += ridge / self.reciprocals[2][gaps[a]]);
            match Cholesky::new(&hessian) {
                Err(_) if ridge < 1.0 => ridge *= 1e3,
                factors => return Ok(factors?),
            }
        }
    }
}

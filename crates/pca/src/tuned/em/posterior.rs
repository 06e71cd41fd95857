//! The E step for a block of rows, which a fitted model uses on new rows too.
//!
//! The formulas are those of `em.rs`: M = WₒWₒᵀ + σ²I, ȳ = M⁻¹Wₒz and P = σ²M⁻¹. Here all rows
//! without gaps share one M, and their Wz come from one matrix product.
//!
//! A row takes O(dk) operations. One with g gaps has an M of its own, for O(gk² + k³) more.

use alloc::vec;
use alloc::vec::Vec;
use core::f64::consts::TAU;

use hotelling_matrix::product::add_product;
use hotelling_matrix::qr;
use hotelling_matrix::triangular::{back_substitute, forward_substitute};
use hotelling_matrix::vector::dot;
use hotelling_matrix::{Matrix, Real};

use crate::em::Gaussian;

/// A pivot under this share of its gapless value has lost four digits to cancellation.
const SOUND_PIVOT: f64 = 1e-4;

/// What the model makes of a block of rows.
pub(crate) struct Posteriors {
    pub(crate) codes: Matrix<f64>,
    /// Zero in the gaps.
    pub(crate) residuals: Matrix<f64>,
    pub(crate) log_likelihoods: Vec<f64>,
}

/// A model, with what all rows share.
pub(crate) struct Inference<'a> {
    model: &'a Gaussian,
    /// Wᵀ, with a row for each feature.
    columns: Matrix<f64>,
    /// M for a row without gaps, and its factor.
    m: Matrix<f64>,
    pub(super) gapless: Factor,
}

impl<'a> Inference<'a> {
    pub(crate) fn new(model: &'a Gaussian) -> Self {
        let (k, d) = model.w.shape();
        let m = &model.w * model.w.transposed() + Matrix::identity(k) * (model.sigma * model.sigma);
        let gapless = Factor::by_reflections(model, &vec![0.0; d], &[]).0;
        Self { model, columns: model.w.transposed().to_matrix(), m, gapless }
    }

    /// Shows `visit` the gaps, code and factor of each row that has some cells but not all.
    pub(crate) fn infer(
        &self,
        mut z: Matrix<f64>,
        mut visit: impl FnMut(&[usize], &[f64], &Factor),
    ) -> Posteriors {
        let Gaussian { mean, w, sigma } = self.model;
        let gaps = Vec::from_iter(z.iter_rows_mut().map(|row| center_and_find_gaps(row, mean)));
        let mut codes = &z * &self.columns;
        let mut log_determinants = vec![0.0; z.rows()];
        for (i, code) in codes.iter_rows_mut().enumerate() {
            if gaps[i].is_empty() {
                forward_substitute(self.gapless.l.iter_rows(), code);
                back_substitute(self.gapless.l.iter_rows(), code);
                log_determinants[i] = self.gapless.log_determinant;
            } else if gaps[i].len() < mean.len() {
                let factor = self.solve_with_gaps(z.row(i), &gaps[i], code);
                visit(&gaps[i], code, &factor);
                log_determinants[i] = factor.log_determinant;
            }
        }

        add_product(&mut z, -1.0, &codes, w);
        let per_cell = Real::ln(TAU * sigma * sigma);
        let rows = z.iter_rows_mut().zip(codes.iter_rows()).zip(gaps).zip(log_determinants);
        let log_likelihoods = Vec::from_iter(rows.map(|(((r, y), gaps), log_determinant)| {
            gaps.iter().for_each(|&j| r[j] = 0.0);
            let n = (r.len() - gaps.len()) as f64;
            -0.5 * (n * per_cell + log_determinant + dot(r, r) / (sigma * sigma) + dot(y, y))
        }));
        Posteriors { codes, residuals: z, log_likelihoods }
    }

    /// Turns `code` from Wₒz into ȳ.
    fn solve_with_gaps(&self, z: &[f64], gaps: &[usize], code: &mut [f64]) -> Factor {
        let factor = match self.factor_without(gaps) {
            Some(factor) => {
                forward_substitute(factor.l.iter_rows(), code);
                factor
            }
            None => {
                let (factor, halfway) = Factor::by_reflections(self.model, z, gaps);
                code.copy_from_slice(&halfway);
                factor
            }
        };
        back_substitute(factor.l.iter_rows(), code);
        factor
    }

    /// Takes the gaps' columns out of the gapless M, and factors it as Cholesky does.
    ///
    /// It gives up if they held nearly all of some direction, as happens when the noise is small.
    fn factor_without(&self, gaps: &[usize]) -> Option<Factor> {
        let (k, w) = (self.m.rows(), &self.model.w);
        let absent = Matrix::from_fn(k, gaps.len(), |i, gap| w[(i, gaps[gap])]);
        let mut l = Matrix::zeros(k, k);
        for i in 0..k {
            for j in 0..=i {
                let entry = self.m[(i, j)] - dot(absent.row(i), absent.row(j));
                let rest = entry - dot(&l.row(i)[..j], &l.row(j)[..j]);
                l[(i, j)] = match j < i {
                    true => rest / l[(j, j)],
                    false if rest > SOUND_PIVOT * self.m[(i, i)] => Real::sqrt(rest),
                    false => return None,
                };
            }
        }
        Some(Factor::new(l, self.model.sigma))
    }
}

/// Subtracts the mean, and leaves zeros in the gaps so that products pass over them.
fn center_and_find_gaps(row: &mut [f64], mean: &[f64]) -> Vec<usize> {
    let gaps = Vec::from_iter((0..row.len()).filter(|&j| row[j].is_nan()));
    row.iter_mut().zip(mean).for_each(|(cell, mean)| *cell -= mean);
    gaps.iter().for_each(|&j| row[j] = 0.0);
    gaps
}

/// M = L·Lᵀ, where L is lower triangular.
pub(crate) struct Factor {
    l: Matrix<f64>,
    sigma: f64,
    /// ln det(M/σ²).
    log_determinant: f64,
}

impl Factor {
    fn new(l: Matrix<f64>, sigma: f64) -> Self {
        let logarithms = (0..l.rows()).map(|i| 2.0 * Real::ln(l[(i, i)].abs() / sigma));
        Self { log_determinant: logarithms.sum(), l, sigma }
    }

    /// L and L⁻¹Wₒz, in O(dk²) operations. M is never formed, so σ² cannot drown in its rounding.
    ///
    /// The code minimises ‖z − Wₒᵀy‖² + σ²‖y‖². That is least squares, which QR solves:
    ///
    /// ```text
    /// Wₒᵀ  z   =  Q · Lᵀ  L⁻¹Wₒz
    /// σI   0          0   ×
    /// ```
    fn by_reflections(model: &Gaussian, z: &[f64], gaps: &[usize]) -> (Self, Vec<f64>) {
        let (k, d) = model.w.shape();
        let mut stacked = Matrix::zeros(k + 1, d + k);
        for (row, values) in stacked.iter_rows_mut().zip(model.w.iter_rows().chain([z])) {
            row[..d].copy_from_slice(values);
            gaps.iter().for_each(|&j| row[j] = 0.0);
        }
        (0..k).for_each(|i| stacked[(i, d + i)] = model.sigma);
        let qr = qr::factor(stacked.transposed());
        let l = Matrix::from_fn(k, k, |i, j| qr.r()[(j, i)]);
        (Self::new(l, model.sigma), (0..k).map(|i| qr.r()[(i, k)]).collect())
    }

    /// P = σ²M⁻¹ = (σL⁻¹)ᵀ(σL⁻¹): its lower triangle, row after row.
    pub(super) fn covariance(&self) -> Vec<f64> {
        let k = self.l.rows();
        let mut columns = Matrix::identity(k) * self.sigma;
        columns.iter_rows_mut().for_each(|column| forward_substitute(self.l.iter_rows(), column));
        let mut p = Vec::with_capacity(k * (k + 1) / 2);
        for i in 0..k {
            p.extend((0..=i).map(|j| dot(columns.row(i), columns.row(j))));
        }
        p
    }
}

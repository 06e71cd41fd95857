//! The M step from sums over the rows, so that no row's posterior is kept.
//!
//! Features that have no gap share one regression, and each of the others takes its own gaps out of
//! those sums. The regressions are solved for the *change* of W, from the residuals r, which keeps
//! the digits of a small noise.
//!
//! Symmetric matrices are kept as their lower triangles, row after row. A code has a 1 appended,
//! which makes μ one more coefficient of the regression.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::vector::{add_multiple, dot};
use hotelling_matrix::{Cholesky, Matrix, Real};

use super::posterior::{Inference, Posteriors};
use crate::Error;
use crate::em::Gaussian;
use crate::table::Standardized;
use crate::tuned::runs::fold_blocks;

/// A feature with few cells leaves its regression undecided. This penalty on the *change*, for
/// each row, decides it without moving the optimum.
const DAMPING: f64 = 1e-10;

/// The entries in a triangle of this order.
fn triangle(order: usize) -> usize {
    order * (order + 1) / 2
}

fn entry(lower: &[f64], i: usize, j: usize) -> f64 {
    lower[triangle(i.max(j)) + i.min(j)]
}

/// The sums over rows that the M step needs.
pub(super) struct Expectations {
    pub(super) log_likelihood: f64,
    /// The number of cells present.
    pub(super) cells: f64,
    /// Σ ‖r‖².
    squares: f64,
    /// Σ r·ȳᵀ, with a row for each feature.
    correlations: Matrix<f64>,
    /// Σ ȳȳᵀ and then Σ P.
    moments: Vec<f64>,
    /// For each feature, the same over the rows that lack it. It is empty if there is no gap.
    absent: Vec<f64>,
}

/// The E step.
pub(super) fn expect<T: Real>(model: &Gaussian, z: &Standardized<'_, T>) -> Expectations {
    let ((k, d), inference) = (model.w.shape(), Inference::new(model));
    let (mut sums, gapless) = (Expectations::empty(k, d), inference.gapless.covariance());
    let part_bytes = d.saturating_mul(size_of_val(sums.moments.as_slice()));
    let of_block = |block| Expectations::of_block(&inference, &gapless, (k, d), block);
    fold_blocks(z, (k, part_bytes), of_block, |part| sums.absorb(&part));
    sums
}

impl Expectations {
    fn empty(k: usize, d: usize) -> Self {
        Self {
            log_likelihood: 0.0,
            cells: 0.0,
            squares: 0.0,
            correlations: Matrix::zeros(d, k + 1),
            moments: vec![0.0; triangle(k + 1) + triangle(k)],
            absent: Vec::new(),
        }
    }

    /// `gapless` is the P of a row without gaps.
    fn of_block(
        inference: &Inference<'_>,
        gapless: &[f64],
        (k, d): (usize, usize),
        block: Matrix<f64>,
    ) -> Self {
        let mut sums = Self::empty(k, d);
        let rows = block.iter_rows().filter(|row| row.iter().any(|cell| !cell.is_nan())).count();
        let (mut gapless_rows, mut own) = (rows, Vec::new());
        sums.cells = (rows * d) as f64;
        let Posteriors { codes, residuals, log_likelihoods } =
            inference.infer(block, |gaps, code, factor| {
                own.clear();
                (0..k).for_each(|i| own.extend(code[..=i].iter().map(|y| y * code[i])));
                own.extend(code.iter().chain(&[1.0]));
                own.extend(factor.covariance());
                sums.add_row_with_gaps(&own, gaps, d);
                gapless_rows -= 1;
            });
        add_multiple(&mut sums.moments[triangle(k + 1)..], gapless_rows as f64, gapless);

        let codes =
            Matrix::from_fn(codes.rows(), k + 1, |i, j| if j < k { codes[(i, j)] } else { 1.0 });
        let mut products = codes.transposed() * &codes;
        // A row without any cell has the code zero, and its 1 must not count either.
        products[(k, k)] = rows as f64;
        for (i, row) in products.iter_rows().enumerate() {
            sums.moments[triangle(i)..][..=i].copy_from_slice(&row[..=i]);
        }
        Self {
            log_likelihood: log_likelihoods.iter().sum(),
            squares: dot(residuals.as_slice(), residuals.as_slice()),
            correlations: residuals.transposed() * &codes,
            ..sums
        }
    }

    /// `own` holds the row's ȳȳᵀ and P.
    fn add_row_with_gaps(&mut self, own: &[f64], gaps: &[usize], d: usize) {
        self.cells -= gaps.len() as f64;
        add_multiple(&mut self.moments, 1.0, own);
        self.absent.resize(d * own.len(), 0.0);
        for j in gaps {
            add_multiple(&mut self.absent[j * own.len()..][..own.len()], 1.0, own);
        }
    }

    fn absorb(&mut self, other: &Self) {
        self.log_likelihood += other.log_likelihood;
        self.cells += other.cells;
        self.squares += other.squares;
        add_multiple(self.correlations.as_mut_slice(), 1.0, other.correlations.as_slice());
        add_multiple(&mut self.moments, 1.0, &other.moments);
        self.absent.resize(self.absent.len().max(other.absent.len()), 0.0);
        add_multiple(&mut self.absent[..other.absent.len()], 1.0, &other.absent);
    }

    /// The M step. Without centring, μ stays zero.
    pub(super) fn maximize(&self, model: &Gaussian, center: bool) -> Result<Gaussian, Error> {
        let ((k, d), width) = (model.w.shape(), self.moments.len());
        let all = Regression::new(&self.moments, k, center, self.rows())?;
        let mut next = model.clone();
        // E‖z − Wₒᵀy‖² = ‖r‖² + tr(P·WₒWₒᵀ), and that trace is σ²(k − tr P).
        let trace: f64 = (0..k).map(|i| all.uncertainty[(i, i)]).sum();
        let mut squares =
            self.squares + model.sigma * model.sigma * (self.rows() * k as f64 - trace);
        for j in 0..d {
            let absent = self.absent.get(j * width..(j + 1) * width);
            let own = absent.filter(|absent| entry(absent, k, k) > 0.0).map(|absent| {
                let present = Vec::from_iter(self.moments.iter().zip(absent).map(|(a, b)| a - b));
                Regression::new(&present, k, center, self.rows())
            });
            let w = Vec::from_iter((0..k).map(|i| model.w[(i, j)]));
            let (change, saving) =
                own.transpose()?.as_ref().unwrap_or(&all).improve(&w, self.correlations.row(j));
            (0..k).for_each(|i| next.w[(i, j)] += change[i]);
            next.mean[j] += change.get(k).unwrap_or(&0.0);
            squares -= saving;
        }
        next.sigma = Real::sqrt(squares.max(0.0) / self.cells);
        Ok(next)
    }

    fn rows(&self) -> f64 {
        let k = self.correlations.columns() - 1;
        entry(&self.moments, k, k)
    }

    /// The mean and the covariance of all the codes. Without centring, the mean is taken as zero.
    pub(super) fn of_codes(&self, center: bool) -> (Vec<f64>, Matrix<f64>) {
        let (k, rows) = (self.correlations.columns() - 1, self.rows());
        let (products, p) = self.moments.split_at(triangle(k + 1));
        let a = |i| if center { entry(products, k, i) / rows } else { 0.0 };
        let covariance = Matrix::from_fn(k, k, |i, j| {
            (entry(products, i, j) + entry(p, i, j)) / rows - a(i) * a(j)
        });
        ((0..k).map(a).collect(), covariance)
    }
}

/// The regression of a feature on the codes of the rows that have it.
struct Regression {
    /// Σ P.
    uncertainty: Matrix<f64>,
    /// Σ (ȳȳᵀ + P), damped.
    normal: Cholesky<f64>,
    damping: f64,
}

impl Regression {
    fn new(moments: &[f64], k: usize, center: bool, rows: f64) -> Result<Self, Error> {
        let (products, p) = moments.split_at(triangle(k + 1));
        let largest = (0..k).map(|i| entry(products, i, i)).fold(rows, f64::max);
        let (order, damping) = (k + usize::from(center), DAMPING * largest);
        let normal = Matrix::from_fn(order, order, |i, j| {
            let uncertain = if i.max(j) < k { entry(p, i, j) } else { 0.0 };
            entry(products, i, j) + uncertain + if i == j { damping } else { 0.0 }
        });
        let uncertainty = Matrix::from_fn(k, k, |i, j| entry(p, i, j));
        Ok(Self { uncertainty, normal: Cholesky::new(&normal)?, damping })
    }

    /// The best change to the coefficients `w` and μ, and the expected squares that it saves.
    fn improve(&self, w: &[f64], correlations: &[f64]) -> (Vec<f64>, f64) {
        let mut slope = correlations[..self.normal.l().rows()].to_vec();
        slope.iter_mut().zip(self.uncertainty.iter_rows()).for_each(|(g, p)| *g -= dot(p, w));
        let mut change = slope.clone();
        self.normal.solve_in_place(&mut change);
        let saving = dot(&change, &slope) + self.damping * dot(&change, &change);
        (change, saving)
    }
}

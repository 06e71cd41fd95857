//! One step of expectation–maximisation, for probabilistic PCA of a table with gaps.
//!
//! The model makes a row from a hidden code y, as x = μ + Wᵀy + η, with y ~ N(0, I) and the noise
//! η ~ N(0, σ²I). If the model were known, Bayes' rule would give the codes. If the codes were
//! known, each feature would be a regression on them. EM takes turns, and no step can lower the
//! likelihood. NaN marks a gap, which is left out of every sum: nothing is filled in.
//!
//! A step takes O(mdk²) operations. It serves small tables, and `tuned/em/` the others.

use alloc::vec;
use alloc::vec::Vec;
use core::f64::consts::TAU;

use hotelling_matrix::vector::{add_multiple, dot};
use hotelling_matrix::{Cholesky, Matrix, Real};

use crate::Error;

/// μ, the k × d matrix W, and σ.
#[derive(Debug, Clone)]
pub(crate) struct Gaussian {
    pub(crate) mean: Vec<f64>,
    pub(crate) w: Matrix<f64>,
    pub(crate) sigma: f64,
}

/// What a row says about its code, which has the mean ȳ and the covariance P.
pub(crate) struct Posterior {
    pub(crate) y: Vec<f64>,
    pub(crate) p: Matrix<f64>,
    pub(crate) log_likelihood: f64,
}

/// The E step for one row. z holds its n cells less their means, and Wₒ their columns of W.
pub(crate) fn posterior(model: &Gaussian, x: &[f64]) -> Result<Posterior, Error> {
    let (k, noise) = (model.w.rows(), model.sigma * model.sigma);
    let present = Vec::from_iter((0..x.len()).filter(|&j| !x[j].is_nan()));
    let z = Vec::from_iter(present.iter().map(|&j| x[j] - model.mean[j]));
    let w = Matrix::from_fn(k, z.len(), |i, j| model.w[(i, present[j])]);

    // M = WₒWₒᵀ + σ²I,   ȳ = M⁻¹Wₒz,   P = σ²M⁻¹.
    let m = Cholesky::new(&(&w * w.transposed() + Matrix::identity(k) * noise))?;
    let mut y = Vec::from_iter(w.iter_rows().map(|w| dot(w, &z)));
    m.solve_in_place(&mut y);
    let p = m.inverse() * noise;

    // With r = z − Wₒᵀȳ,   −2 ln p(z) = n ln 2πσ² + ln det(M/σ²) + ‖r‖²/σ² + ‖ȳ‖².
    let (n, mut r) = (z.len() as f64, z);
    w.iter_rows().zip(&y).for_each(|(w, y)| add_multiple(&mut r, -y, w));
    let volume = n * Real::ln(TAU * noise) + m.log_determinant() - k as f64 * Real::ln(noise);
    Ok(Posterior { log_likelihood: -0.5 * (volume + dot(&r, &r) / noise + dot(&y, &y)), y, p })
}

/// The M step: the model with the least squared error that the rows' `posteriors` let us expect.
pub(crate) fn maximize(x: &Matrix<f64>, posteriors: &[Posterior]) -> Result<Gaussian, Error> {
    let (k, d) = (posteriors[0].y.len(), x.columns());
    let (mut mean, mut w) = (vec![0.0; d], Matrix::zeros(k, d));
    let (mut squares, mut cells) = (0.0, 0.0);
    for j in 0..d {
        let present = || x.column(j).into_iter().zip(posteriors).filter(|(x, _)| !x.is_nan());

        // Σ(ȳȳᵀ + P)·b = Σ x·ȳ. A 1 after each code makes the feature's mean one more coefficient.
        let (mut normal, mut b) = (Matrix::zeros(k + 1, k + 1), vec![0.0; k + 1]);
        for (x, Posterior { y, p, .. }) in present() {
            let y = [y.as_slice(), &[1.0]].concat();
            (0..=k).for_each(|i| add_multiple(normal.row_mut(i), y[i], &y));
            (0..k).for_each(|i| add_multiple(&mut normal.row_mut(i)[..k], 1.0, p.row(i)));
            add_multiple(&mut b, x, &y);
        }
        Cholesky::new(&normal)?.solve_in_place(&mut b);
        (0..k).for_each(|i| w[(i, j)] = b[i]);
        mean[j] = b[k];

        // A cell's expected squared error is (x − μ − bᵀȳ)² + bᵀPb, and σ² is their mean.
        for (x, Posterior { y, p, .. }) in present() {
            let (b, r) = (&b[..k], x - mean[j] - dot(&b[..k], y));
            squares += r * r + (0..k).map(|i| b[i] * dot(p.row(i), b)).sum::<f64>();
            cells += 1.0;
        }
    }
    Ok(Gaussian { mean, w, sigma: Real::sqrt(squares / cells) })
}

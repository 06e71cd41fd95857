//! The randomized solver of Halko, Martinsson and Tropp (2011), for comparison.
//!
//! It multiplies a random block V by C a fixed number of times. After each, an eigenpair (θ, s) of
//! V·C·Vᵀ gives the approximate pair (θ, s·V). That is enough where the eigenvalues fall quickly,
//! and can be several percent off where they do not, so it reports its residual and is never chosen
//! automatically.

use hotelling_eigen::{Reduced, Settings};
use hotelling_matrix::product::mirror_lower_triangle;
use hotelling_matrix::qr::orthonormalize;
use hotelling_matrix::vector::{add_multiple, norm};
use hotelling_matrix::{Matrix, Random, memory};

use super::{Goal, Implicit, Spectrum};
use crate::options::Stopping;
use crate::progress::Observer;
use crate::{Error, Solver};

/// The spare rows in the block and the number of sweeps, about as in scikit-learn.
const OVERSAMPLING: usize = 10;
const SWEEPS: usize = 8;
/// The block, its images, and the copies that orthonormalising makes.
const BLOCKS_HELD: usize = 5;

/// `None` if a rule is to choose the number, which takes every eigenvalue.
pub(crate) fn solve(
    c: &Implicit<'_>,
    goal: &Goal<'_>,
    observer: Observer<'_, f64>,
) -> Result<Option<Spectrum>, Error> {
    let Some(count) = goal.known() else { return Ok(None) };
    // It is judged as Lanczos is.
    let (order, standard) = (c.order(), Settings::new(count, count, c.epsilon));
    // To name this solver is to choose its number of sweeps.
    let stopping =
        Stopping { max_iterations: SWEEPS, tolerance: standard.tolerance, is_cap_chosen: true };
    let mut monitor = stopping.monitor(observer);
    let rows = (count + OVERSAMPLING).min(order);
    memory::check::<f64>([rows, order, BLOCKS_HELD])?;
    let mut images = Random::new(goal.seed).normal_matrix(rows, order);
    loop {
        let block = orthonormalize(&images);
        images = (c.times)(&block);
        let mut projected = &images * block.transposed();
        mirror_lower_triangle(&mut projected);
        let (mut values, s) = Reduced::new(projected.view())?.eigenpairs(count)?;
        values.truncate(count);
        let vectors = &s * &block;
        let residual = largest_residual(&values, &vectors, &s * &images, standard);
        let variance = goal.frame.model_variance(values.iter().sum());
        if monitor.step(variance, residual, Some(vectors.view())).is_break() {
            let spectrum = Spectrum::squared((values, vectors), Solver::Randomized, c.epsilon);
            return Ok(Some(Spectrum { convergence: monitor.finish()?, ..spectrum }));
        }
    }
}

/// The largest ‖Cu − θu‖ relative to θ, given the `images` Cu.
fn largest_residual(
    values: &[f64],
    vectors: &Matrix<f64>,
    mut images: Matrix<f64>,
    standard: Settings,
) -> f64 {
    let pairs = images.iter_rows_mut().zip(vectors.iter_rows()).zip(values);
    let residuals = pairs.map(|((image, u), &value)| {
        add_multiple(image, -value, u);
        norm(image) / standard.size_of(value, values[0])
    });
    residuals.fold(0.0, f64::max)
}

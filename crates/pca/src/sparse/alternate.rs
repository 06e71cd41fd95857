//! The criterion of sparse PCA, and the alternation that lowers it.
//!
//! Let the rows β of B encode, and the orthonormal rows α of A decode. Up to a constant, the
//! reconstruction error with two penalties on B is the sum over the components of
//!
//! > βᵀCβ − 2αᵀCβ + r‖β‖² + ℓ‖β‖₁.
//!
//! Given A, each β is an elastic net. Given B, the best A is the matrix of orthonormal rows nearest
//! to BC, which its SVD gives. The fit starts with PCA's directions as A, and takes turns.
//!
//! As r grows, βᵀCβ ceases to matter and the features part company: rβ becomes Cα with every entry
//! moved towards zero by ℓ/2. This *soft thresholding* needs only products with C.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use hotelling_eigen::Svd;
use hotelling_matrix::qr::orthonormalize;
use hotelling_matrix::vector::{add_multiple, dot, largest_magnitude, norm};
use hotelling_matrix::{Matrix, Random, Real};

use super::covariance::Covariance;
use super::elastic_net::ElasticNet;
use super::search::largest_entries;
use super::turn::Turns;
use crate::Error;
use crate::fit::with_constant_columns;
use crate::frame::Frame;
use crate::progress::Monitor;
use crate::tuned::momentum::Momentum;

/// A penalty under this share of Cα is as good as none.
const NEGLIGIBLE: f64 = 1e-12;

/// A criterion that rises by a smaller share has only been rounded differently.
const ROUNDING: f64 = 64.0 * f64::EPSILON;

/// Criteria that differ by less than this share of the penalty belong to the same minimum.
const TIE: f64 = 1e-6;

/// The further starts of a small problem. A large one gets as many as this work allows in d²k, and
/// at least one.
const MOST_STARTS: usize = 8;
const WORK: usize = 1 << 20;

/// The angle by which a start is moved off a possible saddle.
const DISTURBANCE: f64 = 0.01;

/// The parts of the criterion that all components share.
pub(super) struct Problem<'a> {
    pub(super) covariance: &'a Covariance,
    pub(super) frame: &'a Frame,
    /// r, or `None` for soft thresholding.
    pub(super) ridge: Option<f64>,
    /// C's largest eigenvalue. It stands in for an infinite r, which only scales β.
    pub(super) largest: f64,
}

/// The best B for some A.
struct Loadings {
    b: Matrix<f64>,
    /// Those of `elastic_net.rs`, which are the penalty's slopes over two.
    correlations: Matrix<f64>,
    criterion: f64,
    /// Whether every elastic net was solved to the end.
    is_exact: bool,
}

impl Problem<'_> {
    /// B, for the given ℓ of each component, from PCA's directions `a` and from other starts.
    ///
    /// Unequal penalties are each meant for one of PCA's directions. Their only other start is
    /// close by, since symmetry can make those directions a saddle.
    pub(super) fn with_penalties<T: Real>(
        &self,
        a: Matrix<f64>,
        penalties: &[f64],
        monitor: &mut Monitor<'_, T>,
    ) -> Result<Matrix<f64>, Error> {
        let are_equal = penalties.iter().all(|&l1| l1 == penalties[0]);
        let nearby = (!are_equal).then(|| disturbed(&a));
        let starts = self.starts(a.shape()).filter(|_| are_equal).chain(nearby);
        let (a, Loadings { b, criterion, .. }) = self.descend(a, penalties, monitor)?;
        let penalty = penalties[0] * b.as_slice().iter().map(|beta| beta.abs()).sum::<f64>();
        let tie = TIE * penalty - ROUNDING * criterion;
        let (a, b) = monitor.best_of((criterion, (a, b)), tie, starts, |start, monitor| {
            let (a, Loadings { b, criterion, .. }) = self.descend(start, penalties, monitor)?;
            let cost = first_empty(&b).map_or(criterion, |_| f64::MAX);
            let order = if are_equal { self.by_variance(&b) } else { (0..b.rows()).collect() };
            Ok((cost, (a.select_rows(&order), b.select_rows(&order))))
        })?;
        self.refuse_empty(&a, &b).map(|()| b)
    }

    /// Decoders that are made of the covariances of k random features. They are the same in every run.
    fn starts(&self, (k, d): (usize, usize)) -> impl Iterator<Item = Matrix<f64>> {
        let mut features = Vec::from_iter(0..d);
        let mut random = Random::new(0);
        (0..(WORK / d / d / k).clamp(1, MOST_STARTS)).map(move |_| {
            random.shuffle(&mut features);
            let axes = Matrix::from_fn(k, d, |i, j| f64::from(j == features[i]));
            orthonormalize(&self.covariance.times(&axes))
        })
    }

    /// The rows of `b`, from the one whose direction has the most variance.
    fn by_variance(&self, b: &Matrix<f64>) -> Vec<usize> {
        let (images, mut order) = (self.covariance.times(b), Vec::from_iter(0..b.rows()));
        let variance = |i: usize| dot(images.row(i), b.row(i)) / dot(b.row(i), b.row(i));
        order.sort_by(|&i, &j| variance(j).total_cmp(&variance(i)));
        order
    }

    /// The minimum that the alternation reaches from `a`.
    ///
    /// A step first tries to [turn](Turns) A, and to go further the way that the last one went. It falls
    /// back on the plain step if the criterion would rise.
    fn descend<T: Real>(
        &self,
        mut a: Matrix<f64>,
        penalties: &[f64],
        monitor: &mut Monitor<'_, T>,
    ) -> Result<(Matrix<f64>, Loadings), Error> {
        let mut nets = Vec::from_iter(penalties.iter().map(|&l1| self.net(l1)));
        let mut shrink = |a: &Matrix<f64>| self.shrink(a, penalties, &mut nets);
        let stiffness = |variance| self.ridge.map_or(self.largest, |ridge| variance + ridge);
        let mut turns =
            Turns::new(penalties, self.covariance.diagonal().into_iter().map(stiffness).collect());
        let mut loadings = shrink(&a);
        let (mut previous, mut momentum) = (a.clone(), Momentum::default());
        loop {
            let plain = self.best_decoder(&loadings.b, &a)?;
            let omega = turns.next(&loadings.b, &loadings.correlations);
            let turned = nearest_orthonormal(&(omega * &plain + &plain))?;
            let (step, last_move) = (&turned - &a, &turned - &previous);
            if dot(step.as_slice(), last_move.as_slice()) <= 0.0 {
                momentum.restart();
            }
            let extrapolated = nearest_orthonormal(&(last_move * momentum.share() + &turned))?;
            let tried = shrink(&extrapolated);
            if tried.criterion <= loadings.criterion * (1.0 - ROUNDING) {
                (a, loadings, previous) = (extrapolated, tried, turned);
                momentum.advance();
            } else {
                (a, loadings, previous) = (plain.clone(), shrink(&plain), plain);
                momentum.restart();
            }
            let moved = step.iter_rows().map(norm).fold(turns.remaining(), f64::max);
            let residual = if loadings.is_exact { moved } else { 1.0 };
            if self.report(monitor, &loadings, residual).is_break() {
                return Ok((a, loadings));
            }
        }
    }

    /// The features of each component, at most as many as its count.
    ///
    /// Each ℓ is lowered until one more feature would join. It changes from step to step, so the
    /// alternation could go in circles, and it ends when the features cease to change for the better.
    pub(super) fn with_counts<T: Real>(
        &self,
        mut a: Matrix<f64>,
        counts: &[usize],
        monitor: &mut Monitor<'_, T>,
    ) -> Result<Vec<Vec<usize>>, Error> {
        let (mut loadings, mut supports) = self.select(&a, counts);
        loop {
            a = self.best_decoder(&loadings.b, &a)?;
            let (next, next_supports) = self.select(&a, counts);
            let mut gain = 0.0;
            if next.criterion < loadings.criterion && next_supports != supports {
                gain = 1.0 - loadings.criterion / next.criterion;
                (loadings, supports) = (next, next_supports);
            }
            if self.report(monitor, &loadings, gain).is_break() {
                return Ok(supports);
            }
        }
    }

    fn net(&self, l1: f64) -> Option<ElasticNet<'_>> {
        let Covariance::Matrix(covariance) = self.covariance else { return None };
        self.ridge.map(|ridge| ElasticNet::new(covariance, ridge, l1))
    }

    /// The step for B with penalties. Each net goes on from its last answer.
    fn shrink(
        &self,
        a: &Matrix<f64>,
        penalties: &[f64],
        nets: &mut [Option<ElasticNet<'_>>],
    ) -> Loadings {
        let targets = self.covariance.times(a);
        let (mut b, mut criterion, mut is_exact) = (targets.clone(), 0.0, true);
        let mut correlations = targets.clone();
        for (i, (beta, net)) in b.iter_rows_mut().zip(nets).enumerate() {
            let (c, bound) = (targets.row(i), penalties[i] / 2.0);
            if let Some(net) = net {
                is_exact &= net.follow(c, usize::MAX);
                beta.copy_from_slice(&net.beta);
                correlations.row_mut(i).copy_from_slice(&net.correlations);
            } else {
                beta.iter_mut().for_each(|c| *c = (*c - c.clamp(-bound, bound)) / self.largest);
            }
            // Those of the active features are known exactly.
            for (g, &beta) in correlations.row_mut(i).iter_mut().zip(&*beta) {
                *g = if beta == 0.0 { g.clamp(-bound, bound) } else { bound.copysign(beta) };
            }
            // At its minimum, the quadratic part of the criterion is minus half the rest.
            criterion += bound * beta.iter().map(|entry| entry.abs()).sum::<f64>() - dot(c, beta);
        }
        Loadings { b, correlations, criterion, is_exact }
    }

    /// The step for B with counts. The penalty chooses the features, but does not shrink them.
    fn select(&self, a: &Matrix<f64>, counts: &[usize]) -> (Loadings, Vec<Vec<usize>>) {
        let targets = self.covariance.times(a);
        let (mut b, mut supports) = (Matrix::zeros(a.rows(), a.columns()), Vec::new());
        for ((beta, c), &count) in b.iter_rows_mut().zip(targets.iter_rows()).zip(counts) {
            // Raising c from zero under a fixed penalty is the same as lowering the penalty.
            let mut support = if let Some(mut net) = self.net(NEGLIGIBLE * largest_magnitude(c)) {
                net.follow(c, count);
                net.active.iter().zip(net.on_active(c)).for_each(|(&j, entry)| beta[j] = entry);
                net.active
            } else {
                let support = largest_entries(c, count);
                support.iter().for_each(|&j| beta[j] = c[j] / self.largest);
                support
            };
            support.sort_unstable();
            supports.push(support);
        }
        let criterion = -dot(targets.as_slice(), b.as_slice());
        (Loadings { b, correlations: Matrix::zeros(0, 0), criterion, is_exact: true }, supports)
    }

    /// The step for A. Where β is zero any α would do, so it stays as near to `a` as it can.
    fn best_decoder(&self, b: &Matrix<f64>, a: &Matrix<f64>) -> Result<Matrix<f64>, Error> {
        let mut images = self.covariance.times(b);
        let lengths = Vec::from_iter(images.iter_rows().map(norm));
        let shortest = lengths.iter().copied().filter(|&length| length > 0.0).fold(1.0, f64::min);
        for i in (0..a.rows()).filter(|&i| lengths[i] == 0.0) {
            add_multiple(images.row_mut(i), NEGLIGIBLE * shortest, a.row(i));
        }
        nearest_orthonormal(&images)
    }

    fn report<T: Real>(
        &self,
        monitor: &mut Monitor<'_, T>,
        loadings: &Loadings,
        residual: f64,
    ) -> ControlFlow<()> {
        let b = with_constant_columns(loadings.b.clone(), self.frame, loadings.b.rows()).cast();
        monitor.step(self.frame.model_variance(loadings.criterion), residual, Some(b.view()))
    }

    /// A component is empty if no entry of its Cα exceeds ℓ/2.
    fn refuse_empty(&self, a: &Matrix<f64>, b: &Matrix<f64>) -> Result<(), Error> {
        let Some(component) = first_empty(b) else { return Ok(()) };
        let largest = largest_magnitude(&self.covariance.times_sparse(a.row(component)));
        Err(Error::Penalty { component, limit: self.frame.model_variance(2.0 * largest) })
    }
}

/// Orthonormal rows near those of `a`. They are the same in every run.
fn disturbed(a: &Matrix<f64>) -> Matrix<f64> {
    let noise = Random::new(0).normal_matrix::<f64>(a.rows(), a.columns());
    orthonormalize(&(noise * (DISTURBANCE / Real::sqrt(a.columns() as f64)) + a))
}

fn first_empty(b: &Matrix<f64>) -> Option<usize> {
    b.iter_rows().position(|beta| norm(beta) == 0.0)
}

/// Uᵀ·V, where the rows are Uᵀ·S·V: the solution of the orthogonal Procrustes problem.
fn nearest_orthonormal(rows: &Matrix<f64>) -> Result<Matrix<f64>, Error> {
    let svd = Svd::new(rows)?;
    Ok(svd.left_vectors().transposed() * svd.right_vectors())
}

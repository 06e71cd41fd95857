//! The search for the uniquenesses, by Fisher's scoring and then Newton's method.
//!
//! Scoring is Newton's method with the information in place of the second derivatives. It is cheap,
//! always points downhill, and ends within a few steps if the model fits well. Otherwise it creeps,
//! and the true second derivatives take over. Either step is damped as Levenberg and Marquardt do.
//! Tens of steps are usual, where expectation–maximisation takes thousands if a uniqueness heads for
//! zero.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use hotelling_matrix::vector::largest_magnitude;
use hotelling_matrix::{Cholesky, Matrix, Real};
use hotelling_pca::Error;

use super::LEAST_UNIQUENESS;
use super::likelihood::Profile;

/// A step changes no ln ψ by more than this, since the quadratic model holds only nearby.
pub(super) const LONGEST_STEP: f64 = 2.0;

/// The steps of scoring. A model that fits needs five to eight.
const SCORING_STEPS: usize = 8;

/// The powers of ten that are added to the curvature's diagonal, one after another until a short
/// step lowers the misfit. The first is the information on a uniqueness at its floor.
const DAMPINGS: core::ops::RangeInclusive<i32> = -12..=6;

/// Solves (curvature + damping·I)·moves = downhill for a damping, if that matrix is positive.
pub(super) type Solver = Box<dyn FnMut(f64, &[f64]) -> Option<Vec<f64>>>;

/// What the search needs to know of F.
pub(super) trait Misfit {
    /// The steps before the true second derivatives take over.
    fn scoring_steps(&self) -> usize;

    fn profile(&mut self, logarithms: Vec<f64>) -> Result<Profile, Error>;

    /// For the `free` uniquenesses of the last profile, with the second derivatives or the information.
    fn solver(&self, at: &Profile, free: &[usize], is_exact: bool) -> Result<Solver, Error>;
}

/// The misfit of `k` factors to a correlation matrix.
pub(super) struct OfMatrix {
    pub(super) c: Matrix<f64>,
    pub(super) k: usize,
}

impl Misfit for OfMatrix {
    fn scoring_steps(&self) -> usize {
        SCORING_STEPS
    }

    fn profile(&mut self, logarithms: Vec<f64>) -> Result<Profile, Error> {
        Profile::at(logarithms, &self.c, self.k)
    }

    fn solver(&self, at: &Profile, free: &[usize], is_exact: bool) -> Result<Solver, Error> {
        let whole = if is_exact { at.hessian(&self.c)? } else { at.information() };
        let curvature = Matrix::from_fn(free.len(), free.len(), |i, j| whole[(free[i], free[j])]);
        Ok(Box::new(move |damping, downhill| {
            let damped = Matrix::identity(downhill.len()) * damping + &curvature;
            let mut moves = downhill.to_vec();
            Cholesky::new(&damped).ok()?.solve_in_place(&mut moves);
            Some(moves)
        }))
    }
}

/// Takes one more step than are `done`, and returns the most that the least damped step would change
/// the logarithm of a uniqueness. It breaks if no step lowers the misfit.
pub(super) fn step(
    now: &mut Profile,
    misfit: &mut dyn Misfit,
    done: usize,
) -> Result<ControlFlow<f64, f64>, Error> {
    let (theta, gradient, floor) = (&now.logarithms, now.gradient(), Real::ln(LEAST_UNIQUENESS));
    // A uniqueness that presses on its floor stays there.
    let free = Vec::from_iter((0..theta.len()).filter(|&j| theta[j] > floor || gradient[j] < 0.0));
    let downhill = Vec::from_iter(free.iter().map(|&j| -gradient[j]));
    // Where the data leave a uniqueness open, rounding alone would go on moving it.
    if largest_magnitude(&downhill) <= now.rounding() {
        return Ok(ControlFlow::Continue(0.0));
    }
    let is_exact = done >= misfit.scoring_steps();
    let mut solve = misfit.solver(now, &free, is_exact)?;

    let mut residual = None;
    for exponent in DAMPINGS {
        let Some(moves) = solve(Real::powf(10.0, f64::from(exponent)), &downhill) else { continue };
        let longest = largest_magnitude(&moves);
        let residual = *residual.get_or_insert(longest);
        if longest > LONGEST_STEP {
            continue;
        }
        let mut next = theta.clone();
        free.iter().zip(moves).for_each(|(&j, length)| next[j] = (theta[j] + length).max(floor));
        let next = misfit.profile(next)?;
        if next.misfit <= now.misfit + now.rounding() {
            *now = next;
            return Ok(ControlFlow::Continue(residual));
        }
    }
    if !is_exact {
        return step(now, misfit, usize::MAX);
    }
    Ok(ControlFlow::Break(residual.unwrap_or(LONGEST_STEP)))
}

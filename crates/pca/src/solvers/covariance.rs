//! PCA through the covariance matrix, computing no more eigenvectors than are wanted.

use alloc::boxed::Box;

use hotelling_eigen::Reduced;
use hotelling_matrix::Matrix;
use hotelling_matrix::product::mirror_lower_triangle;

use super::deflation::{self, Source};
use super::spectrum::{Pairs, resolvable_share};
use super::{Goal, Implicit, Spectrum, Window};
use crate::{Error, Moments, Solver};

pub(crate) fn solve(moments: &Moments, goal: &Goal<'_>) -> Result<Spectrum, Error> {
    let c = moments.in_frame(goal.frame, &goal.frame.varying)?;
    Ok(Spectrum::squared(eigenpairs(c, goal)?, Solver::Covariance, moments.epsilon))
}

/// The same, and the window through which the rows could refine it.
pub(crate) fn solve_with_window(
    moments: &Moments,
    goal: &Goal<'_>,
) -> Result<(Spectrum, Option<Window>), Error> {
    let c = moments.in_frame(goal.frame, &goal.frame.varying)?;
    let (pairs, window) = eigenpairs_with_window(c, goal, moments.epsilon)?;
    Ok((Spectrum::squared(pairs, Solver::Covariance, moments.epsilon), window))
}

/// Whether [`refine`] may reach the last wanted value.
///
/// Without i components, the rounding of all but the i largest columns is left, at the least.
pub(crate) fn may_refine(first: &Spectrum, moments: &Moments, goal: &Goal<'_>) -> bool {
    let mut sizes = goal.frame.varying_spreads();
    sizes.sort_by(f64::total_cmp);
    let mut left = 0.0;
    (0..sizes.len()).rev().zip(sizes).all(|(i, size)| {
        left += size * size;
        i >= first.vectors.rows()
            || first.values[i] + first.floor >= resolvable_share(moments.epsilon) * left
    })
}

/// Recovers the eigenvalues that are small because their columns are, without the rows.
///
/// Those that are small because large columns nearly cancel are not in the matrix any more.
pub(crate) fn refine(
    first: Spectrum,
    moments: &Moments,
    goal: &Goal<'_>,
) -> Result<Spectrum, Error> {
    let (sizes, epsilon) = (goal.frame.varying_spreads(), moments.epsilon);
    let at_most = first.values[first.vectors.rows() - 1] + first.floor;
    let is_lost = sizes.iter().all(|size| at_most < resolvable_share(epsilon) * size * size);
    if first.is_resolved || is_lost {
        return Ok(first);
    }
    let c = moments.in_frame(goal.frame, &goal.frame.varying)?;
    let implicit = Implicit { times: Box::new(|rows| rows * &c), sizes, epsilon };
    deflation::refine(first, (&implicit, Source::Covariance), goal.interrupt, |deflated, count| {
        let rest =
            deflated.project_many(deflated.project_many(c.clone())?.transposed().to_matrix())?;
        Ok(Spectrum::squared(eigenpairs(rest, &goal.exactly(count))?, Solver::Covariance, epsilon))
    })
}

/// All eigenvalues and the wanted eigenvectors of a symmetric matrix, given its lower triangle.
pub(super) fn eigenpairs(a: Matrix<f64>, goal: &Goal<'_>) -> Result<Pairs, Error> {
    Ok(decompose(a, goal)?.0)
}

/// The same, and their window if they need one. A rule for k needs the digits of all eigenvalues.
pub(super) fn eigenpairs_with_window(
    a: Matrix<f64>,
    goal: &Goal<'_>,
    epsilon: f64,
) -> Result<(Pairs, Option<Window>), Error> {
    let (pairs, reduced) = decompose(a, goal)?;
    let window = if goal.fixed.is_some() { Window::of(&pairs, &reduced, epsilon)? } else { None };
    Ok((pairs, window))
}

fn decompose<'a>(mut a: Matrix<f64>, goal: &Goal<'a>) -> Result<(Pairs, Reduced<'a, f64>), Error> {
    mirror_lower_triangle(&mut a);
    let (reduced, order) = (Reduced::interruptible(a.view(), goal.interrupt)?, a.rows());
    drop(a);
    let count = match goal.known() {
        Some(count) => count,
        None => goal.count(&reduced.eigenvalues()?)?,
    };
    Ok((reduced.eigenpairs(count.min(order))?, reduced))
}

//! PCA through the covariance matrix, computing no more eigenvectors than are wanted.

use alloc::boxed::Box;
use alloc::vec::Vec;

use hotelling_eigen::Reduced;
use hotelling_matrix::Matrix;
use hotelling_matrix::product::mirror_lower_triangle;

use super::deflation::{self, Source};
use super::spectrum::resolvable_share;
use super::{Goal, Implicit, Spectrum};
use crate::{Error, Moments, Solver};

pub(crate) fn solve(moments: &Moments, goal: &Goal<'_>) -> Result<Spectrum, Error> {
    let c = moments.in_frame(goal.frame, &goal.frame.varying)?;
    Ok(Spectrum::squared(eigenpairs(c, goal)?, Solver::Covariance, moments.epsilon))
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
pub(super) fn eigenpairs(
    mut a: Matrix<f64>,
    goal: &Goal<'_>,
) -> Result<(Vec<f64>, Matrix<f64>), Error> {
    mirror_lower_triangle(&mut a);
    let (reduced, order) = (Reduced::interruptible(a.view(), goal.interrupt)?, a.rows());
    drop(a);
    let count = match goal.known() {
        Some(count) => count,
        None => goal.count(&reduced.eigenvalues()?)?,
    };
    Ok(reduced.eigenpairs(count.min(order))?)
}

//! PCA without squaring: the singular value decomposition of the table itself.
//!
//! If Z = Uᵀ·Σ·V then ZᵀZ = Vᵀ·Σ²·V, so the rows of V are the principal directions. A tall Z is
//! first shrunk to the triangle R of its QR factorisation, which has the same Σ and V. Two
//! triangles stacked shrink to one again, so that takes O(d²) memory.

use alloc::vec::Vec;

use hotelling_eigen::right_singular_pairs;
use hotelling_matrix::block::{pieces, stack};
use hotelling_matrix::parallel::Work;
use hotelling_matrix::qr;
use hotelling_matrix::{Interrupt, Matrix, Operand, Real, memory};

use super::{Goal, Spectrum};
use crate::Error;
use crate::crossovers::{SHORTEST_SVD_RUN, SVD_RUN_PER_COLUMN};
use crate::error::check_order;
use crate::tuned::runs::fold_runs;

/// A run is held as rows and as reflectors, on each of two threads.
const RUN_COPIES: usize = 4;

/// The wanted eigenpairs of ZᵀZ / `count`.
pub(crate) fn solve<T: Real>(
    z: Operand<'_, T>,
    count: f64,
    goal: &Goal<'_>,
) -> Result<Spectrum, Error> {
    let (m, d) = z.shape();
    check_order(m.min(d))?;
    let run = (SVD_RUN_PER_COLUMN * d).max(SHORTEST_SVD_RUN);
    memory::check::<f64>([m.min(run), d, RUN_COPIES])?;
    let copy = |rows| z.block(rows, 0..d).to_matrix().cast::<f64>();
    if m <= d {
        return of_factor(&copy(0..m), count, goal);
    }
    let triangle = |rows: Matrix<f64>, interrupt: Interrupt<'_>| {
        Ok(qr::try_factor(rows.view(), interrupt)?.r().clone())
    };
    let (mut r, work) = (Matrix::zeros(0, d), Work::of([m, d, d]));
    fold_runs(
        &Vec::from_iter(pieces(0..m, run)),
        (work, work, (2 * size_of::<f64>() * run).saturating_mul(d)),
        goal.interrupt,
        |rows, _, interrupt| triangle(copy(rows), interrupt),
        |next, interrupt| triangle(stack(next, &r), interrupt).map(|merged| r = merged),
    )?;
    of_factor(&r, count, goal)
}

/// The wanted eigenpairs of FᵀF / count, without forming it.
pub(crate) fn of_factor(
    factor: &Matrix<f64>,
    count: f64,
    goal: &Goal<'_>,
) -> Result<Spectrum, Error> {
    let (singular_values, vectors) = right_singular_pairs(factor.view(), goal.interrupt)?;
    let values: Vec<f64> = singular_values.iter().map(|value| value * value / count).collect();
    let kept = Vec::from_iter(0..goal.count(&values)?.min(vectors.rows()));
    Ok(Spectrum::unsquared(values, vectors.select_rows(&kept)))
}

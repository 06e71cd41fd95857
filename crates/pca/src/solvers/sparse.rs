//! The covariance and Gram solvers for a sparse table with one short side.
//!
//! A matrix is its product with the identity. So the small square matrix comes from the same
//! centred products that Lanczos uses, and nothing of the table's size is formed on the way.

use alloc::boxed::Box;

use hotelling_matrix::block::pieces;
use hotelling_matrix::sparse::CenteredSparse;
use hotelling_matrix::{Interrupt, Matrix, Real, memory};

use super::deflation::{self, Deflated, Source};
use super::{Goal, Implicit, Spectrum, covariance, gram};
use crate::crossovers::SPARSE_BLOCK;
use crate::error::check_order;
use crate::frame::Frame;
use crate::tuned::plan::{Direct, Plan};
use crate::{Error, Solver};

/// ZᵀZ / m.
pub(crate) fn implicit<'a, T: Real>(z: &'a CenteredSparse<'a, T>, frame: &Frame) -> Implicit<'a> {
    let rows = z.shape().0 as f64;
    // A mean that is subtracted after the product adds to the rounding. It is under √m spreads.
    let size = |&j: &usize| {
        let (spread, mean) = (frame.spreads[j], frame.mean[j].abs() * frame.factors[j]);
        spread + mean.min(Real::sqrt(rows) * spread)
    };
    let times = Box::new(move |v: &Matrix<f64>| z.squared_times(v) * (1.0 / rows));
    Implicit { times, sizes: frame.varying.iter().map(size).collect(), epsilon: f64::EPSILON }
}

pub(crate) fn solve<T: Real>(
    z: &CenteredSparse<'_, T>,
    goal: &Goal<'_>,
    plan: Plan,
) -> Result<Spectrum, Error> {
    let (c, (m, d)) = (implicit(z, goal.frame), z.shape());
    let solve_rest = |deflated: &Deflated<'_>, goal: &Goal<'_>| {
        if plan.direct == Direct::Gram {
            let times_z = |v: &Matrix<f64>| deflated.project(z.transposed_times(v));
            let gram =
                matrix_of(m, goal.interrupt, &|rows| z.times(&times_z(rows)) * (1.0 / m as f64))?;
            let times_z = |v: &Matrix<f64>| gram::check_room(v, goal).map(|()| times_z(v));
            return gram::of_matrix(gram, &times_z, goal, c.epsilon);
        }
        let pairs = covariance::eigenpairs(
            matrix_of(d, goal.interrupt, &|rows| deflated.times(rows))?,
            goal,
        )?;
        Ok(Spectrum::squared(pairs, Solver::Covariance, c.epsilon))
    };
    let first = solve_rest(&Deflated::nothing(&c, goal.interrupt), goal)?;
    if !plan.refines {
        return Ok(first);
    }
    deflation::refine(first, (&c, Source::Table), goal.interrupt, |deflated, count| {
        solve_rest(deflated, &goal.exactly(count))
    })
}

/// The square matrix that multiplies rows as `times` does.
fn matrix_of(
    order: usize,
    interrupt: Interrupt<'_>,
    times: &dyn Fn(&Matrix<f64>) -> Matrix<f64>,
) -> Result<Matrix<f64>, Error> {
    check_order(order)?;
    memory::check::<f64>([order, order])?;
    let mut matrix = Matrix::zeros(order, order);
    for (rows, images) in
        pieces(0..order, SPARSE_BLOCK).zip(matrix.as_mut_slice().chunks_mut(SPARSE_BLOCK * order))
    {
        interrupt.check()?;
        let identity = Matrix::from_fn(rows.len(), order, |i, j| f64::from(rows.start + i == j));
        images.copy_from_slice(times(&identity).as_slice());
    }
    Ok(matrix)
}

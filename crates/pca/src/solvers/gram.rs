//! PCA of a wide table, through the inner products of its rows.
//!
//! If Z·Zᵀ v = λv, multiplying by Zᵀ shows that Zᵀv is an eigenvector of ZᵀZ with the same
//! eigenvalue. So 234 patches of 12,288 pixels need a 234 × 234 matrix, and never a d × d one.

use hotelling_matrix::product::{try_lower_product, try_product};
use hotelling_matrix::vector::normalize;
use hotelling_matrix::{Interrupt, Matrix, Operand, Real, Stopped, memory};

use super::deflation::{self, Source, orthonormalize};
use super::{Goal, Implicit, Spectrum, covariance};
use crate::error::check_order;
use crate::tuned::runs::{fold_runs, runs, work_of_square, work_within_run};
use crate::{Error, Solver};

/// The vectors Zᵀv are orthogonal only to ε·λ₁/λ. Below this ratio they are straightened.
const STRAIGHTEN_BELOW: f64 = 1e-2;
/// Straightening holds the vectors this many times.
const VECTOR_COPIES: usize = 4;

/// Rows times Z.
type TimesZ<'a> = &'a dyn Fn(&Matrix<f64>) -> Result<Matrix<f64>, Stopped>;

/// The wanted eigenpairs of ZᵀZ / `rows`.
pub(crate) fn solve<T: Real>(
    z: Operand<'_, T>,
    rows: f64,
    goal: &Goal<'_>,
) -> Result<Spectrum, Error> {
    let times_z = |v: &Matrix<f64>| Ok(try_product(&v.cast::<T>(), z, goal.interrupt)?.cast());
    of_matrix(gram_matrix(z, rows, goal.interrupt)?, &times_z, goal, T::EPSILON.to_f64())
}

/// Recovers the small eigenvalues, from a copy of Z with the large ones taken out.
pub(crate) fn refine<T: Real>(
    first: Spectrum,
    z: Operand<'_, T>,
    rows: f64,
    goal: &Goal<'_>,
) -> Result<Spectrum, Error> {
    if first.is_resolved {
        return Ok(first);
    }
    // Z, and a copy that is deflated.
    memory::check::<f64>([z.shape().0, z.shape().1, 2])?;
    let z = z.to_matrix().cast::<f64>();
    let c = Implicit::of_table((&z).into(), rows, goal.frame);
    // The first answer is only as good as a `T`, and the later ones are in `f64`.
    let first =
        if size_of::<T>() < size_of::<f64>() { solve((&z).into(), rows, goal)? } else { first };
    deflation::refine(first, (&c, Source::Table), goal.interrupt, |deflated, count| {
        solve((&deflated.project_many(z.clone())?).into(), rows, &goal.exactly(count))
    })
}

/// The eigenpairs, given the lower triangle of the Gram matrix and a way to multiply rows by Z.
pub(super) fn of_matrix(
    gram: Matrix<f64>,
    times_z: TimesZ<'_>,
    goal: &Goal<'_>,
    epsilon: f64,
) -> Result<Spectrum, Error> {
    let (values, v) = covariance::eigenpairs(gram, goal)?;
    memory::check::<f64>([v.rows(), goal.frame.varying.len(), VECTOR_COPIES])?;
    let mut vectors = times_z(&v)?;
    if values[v.rows() - 1] < STRAIGHTEN_BELOW * values[0] {
        vectors = orthonormalize(&vectors, goal.interrupt)?;
    } else {
        vectors.iter_rows_mut().for_each(|vector| _ = normalize(vector));
    }
    Ok(Spectrum::squared((values, vectors), Solver::Gram, epsilon))
}

/// The lower triangle of Z·Zᵀ / `rows`, summed over runs of columns in `f64`.
fn gram_matrix<T: Real>(
    z: Operand<'_, T>,
    rows: f64,
    interrupt: Interrupt<'_>,
) -> Result<Matrix<f64>, Error> {
    let (m, d) = z.shape();
    check_order(m)?;
    // The sum, and the product of one run.
    memory::check::<f64>([m, m, 2])?;
    let (runs, work) = (runs(d), work_of_square(d, m));
    let cost = (work, work_within_run(work, runs.len(), m), m * m * size_of::<T>());
    let multiply = |columns, work, interrupt: Interrupt<'_>| {
        Ok(try_lower_product(z.block(0..m, columns).transposed(), work, interrupt)?.0)
    };
    let mut gram = Matrix::zeros(m, m);
    fold_runs(&runs, cost, interrupt, multiply, |run, _| {
        let entries = gram.as_mut_slice().iter_mut().zip(run.as_slice());
        entries.for_each(|(sum, term)| *sum += term.to_f64() / rows);
        Ok(())
    })?;
    Ok(gram)
}

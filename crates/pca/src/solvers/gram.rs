//! PCA of a wide table, through the inner products of its rows.
//!
//! If Z·Zᵀ u = λu, multiplying by Zᵀ shows that Zᵀu is an eigenvector of ZᵀZ with the same
//! eigenvalue. So 234 patches of 12,288 pixels need a 234 × 234 matrix, and never a d × d one.

use hotelling_matrix::product::{try_lower_product, try_product, try_symmetric_product};
use hotelling_matrix::vector::normalize;
use hotelling_matrix::{Interrupt, Matrix, Operand, Real, memory};

use super::deflation::{self, Source, orthonormalize};
use super::spectrum::{Pairs, resolvable_share};
use super::{Goal, Implicit, Spectrum, covariance};
use crate::error::check_order;
use crate::tuned::runs::{fold_runs, runs_of_square, work_of_square, work_within_run};
use crate::tuned::straighten::straighten;
use crate::{Error, Solver};

/// The vectors Zᵀu are orthogonal only to ε·λ₁/λ. Below this ratio they are straightened.
const STRAIGHTEN_BELOW: f64 = 1e-2;
/// Straightening holds the vectors this many times.
const VECTOR_COPIES: usize = 4;

/// Rows times Z.
type TimesZ<'a> = &'a dyn Fn(&Matrix<f64>) -> Result<Matrix<f64>, Error>;

/// The wanted eigenpairs of ZᵀZ / `rows`.
pub(crate) fn solve<T: Real>(
    z: Operand<'_, T>,
    rows: f64,
    goal: &Goal<'_>,
) -> Result<Spectrum, Error> {
    let gram = gram_matrix(z, rows, goal.interrupt)?;
    of_matrix(gram, &|u| times(u, z, goal), goal, T::EPSILON.to_f64())
}

/// The same with the digits of the small eigenvalues, by the cheapest way that reaches them.
pub(crate) fn solve_and_refine<T: Real>(
    z: Operand<'_, T>,
    rows: f64,
    goal: &Goal<'_>,
) -> Result<Spectrum, Error> {
    let (gram, epsilon) = (gram_matrix(z, rows, goal.interrupt)?, T::EPSILON.to_f64());
    let ((values, u), window) = covariance::eigenpairs_with_window(gram, goal, epsilon)?;
    if let Some(window) = window {
        // The rows u·Z are the scores of Zᵀ.
        let window = window.map(|u| times(u, z, goal))?;
        let c = try_symmetric_product(window.basis.transposed(), goal.interrupt)? * (1.0 / rows);
        let spectrum = normalized(window.solve(&c, goal.interrupt)?, goal, epsilon)?;
        return Ok(Spectrum { is_resolved: true, ..spectrum });
    }
    let is_single = size_of::<T>() < size_of::<f64>();
    if is_single && values[u.rows() - 1] < resolvable_share(epsilon) * values[0] {
        let z = in_double(z)?;
        let first = solve((&z).into(), rows, goal)?;
        let is_resolved = first.suffices_for(epsilon, &goal.frame.varying_spreads());
        return if is_resolved {
            Ok(Spectrum { is_resolved, ..first })
        } else {
            deflate(first, &z, rows, goal)
        };
    }
    let first = normalized((values, times(&u, z, goal)?), goal, epsilon)?;
    if first.is_resolved { Ok(first) } else { deflate(first, &in_double(z)?, rows, goal) }
}

fn in_double<T: Real>(z: Operand<'_, T>) -> Result<Matrix<f64>, Error> {
    // Z, and a copy that is deflated.
    memory::check::<f64>([z.shape().0, z.shape().1, 2])?;
    Ok(z.to_matrix().cast())
}

/// Recovers the small eigenvalues, from copies of Z with the large ones taken out.
fn deflate(
    first: Spectrum,
    z: &Matrix<f64>,
    rows: f64,
    goal: &Goal<'_>,
) -> Result<Spectrum, Error> {
    let c = Implicit::of_table(z.into(), rows, goal.frame);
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
    let (values, u) = covariance::eigenpairs(gram, goal)?;
    normalized((values, times_z(&u)?), goal, epsilon)
}

/// The rows `u` times Z.
fn times<T: Real>(
    u: &Matrix<f64>,
    z: Operand<'_, T>,
    goal: &Goal<'_>,
) -> Result<Matrix<f64>, Error> {
    check_room(u, goal)?;
    Ok(try_product(&u.cast::<T>(), z, goal.interrupt)?.cast())
}

/// Makes sure that there is memory for the rows `u` times Z, and for straightening them.
pub(super) fn check_room(u: &Matrix<f64>, goal: &Goal<'_>) -> Result<(), Error> {
    Ok(memory::check::<f64>([u.rows(), goal.frame.varying.len(), VECTOR_COPIES])?)
}

/// The answer, given the eigenvalues and the rows u·Z.
fn normalized(
    (values, mut vectors): Pairs,
    goal: &Goal<'_>,
    epsilon: f64,
) -> Result<Spectrum, Error> {
    if values[vectors.rows() - 1] >= STRAIGHTEN_BELOW * values[0] {
        vectors.iter_rows_mut().for_each(|vector| _ = normalize(vector));
    } else if !straighten(&mut vectors, epsilon, goal.interrupt)? {
        vectors = orthonormalize(&vectors, goal.interrupt)?;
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
    let (runs, work) = (runs_of_square(d, m), work_of_square(d, m));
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

//! PCA of a wide table, through the inner products of its rows.
//!
//! If Z·Zᵀ v = λv, multiplying by Zᵀ shows that Zᵀv is an eigenvector of ZᵀZ with the same
//! eigenvalue. So 234 patches of 12,288 pixels need a 234 × 234 matrix, and never a d × d one.

use hotelling_matrix::parallel::{self, Work};
use hotelling_matrix::product::{lower_product, mirror_lower_triangle, product};
use hotelling_matrix::qr::orthonormalize;
use hotelling_matrix::vector::normalize;
use hotelling_matrix::{Matrix, Real};

use super::{Solver, Spectrum, covariance};
use crate::Error;
use crate::error::check_order;
use crate::plain::Wanted;
use crate::table::{Standardized, runs, work_within_run};

/// The vectors Zᵀv are orthogonal only to ε·λ₁/λ. Below this ratio they are straightened.
const STRAIGHTEN_BELOW: f64 = 1e-2;

pub(crate) fn solve<T: Real>(
    z: &Standardized<'_, T>,
    wanted: &Wanted<'_>,
) -> Result<Spectrum, Error> {
    let (values, v) = covariance::eigenpairs(gram_matrix(z)?, wanted)?;
    let mut vectors = product(&v.cast::<T>(), z.operand()).cast::<f64>();
    if values[v.rows() - 1] < STRAIGHTEN_BELOW * values[0] {
        vectors = orthonormalize(&vectors);
    } else {
        vectors.iter_rows_mut().for_each(|vector| _ = normalize(vector));
    }
    Ok(Spectrum::direct((values, vectors), Solver::Gram))
}

/// Z·Zᵀ / count, summed over runs of columns in `f64`.
fn gram_matrix<T: Real>(z: &Standardized<'_, T>) -> Result<Matrix<f64>, Error> {
    let (m, d) = z.shape();
    check_order(m)?;
    let (runs, work) = (runs(d), Work::of([d, m, m / 2 + 16]));
    let within = work_within_run(work, runs.len(), m);
    let multiply = |columns| lower_product(z.operand().block(0..m, columns).transposed(), within).0;
    let mut gram = Matrix::zeros(m, m);
    parallel::fold_in_order(runs, (work, m * m * size_of::<T>()), multiply, |run| {
        let entries = gram.as_mut_slice().iter_mut().zip(run.as_slice());
        entries.for_each(|(sum, term)| *sum += term.to_f64() / z.count);
        Ok::<(), Error>(())
    })?;
    mirror_lower_triangle(&mut gram);
    Ok(gram)
}

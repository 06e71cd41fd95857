//! A few eigenpairs of a sparse matrix, by Lanczos's iteration.

use std::ops::ControlFlow;

use hotelling::eigen::{EigenError, LanczosOptions, SymmetricEigen};
use hotelling::{MatrixError, Real, SparseMatrix, SparseView};

use crate::Setting;
use crate::error::Result;
use crate::input::{Input, SparseTable};
use crate::observer::{Progress, Stage};

pub fn decompose<T: Real>(
    input: &mut Input<'_>,
    table: &SparseTable<T>,
    options: &LanczosOptions,
    symmetrize: bool,
) -> Result<SymmetricEigen<T>> {
    let a = table.view();
    input.check_square(a.shape())?;
    let symmetric = symmetrize.then(|| half_sum(a, T::ONE)).transpose();
    let symmetric = symmetric.map_err(|error| input.naming.explain(error))?;
    let stage = Stage(input.observer);
    let found =
        options.decompose_observed(&symmetric.as_ref().map_or(a, SparseMatrix::view), |step| {
            let (count, residual, tolerance) = (step.iteration, step.residual, step.tolerance);
            stage.show(Progress::Iteration { count, residual, tolerance });
            ControlFlow::Continue(())
        });
    drop(stage);
    if symmetrize || matches!(found, Err(EigenError::NotSymmetric { .. })) {
        let skew = half_sum(a, -T::ONE).map_err(|error| input.naming.explain(error))?;
        input.set_asymmetry(2.0 * (largest(skew.view()) / largest(a)), symmetrize);
    }
    found.map_err(|error| match error {
        EigenError::NotConverged { iterations } => input.naming.error(message![
            format!("the eigenvalues have not converged after {iterations} steps. "),
            "They lie too close together, and the matrix is too large for the dense solver to take ",
            "over. A larger ",
            Setting::Components,
            " may reach a wider gap",
        ]),
        error => input.naming.explain_in(table.labels(), error),
    })
}

/// (A + sign·Aᵀ)/2.
fn half_sum<T: Real>(
    a: SparseView<'_, T>,
    sign: T,
) -> std::result::Result<SparseMatrix<T>, MatrixError> {
    let half = T::from_f64(0.5);
    let both = move |(i, j, value)| [(i, j, half * value), (j, i, sign * half * value)];
    SparseMatrix::from_entries(a.entries().flat_map(both), a.rows(), a.columns())
}

fn largest<T: Real>(a: SparseView<'_, T>) -> f64 {
    a.entries().fold(f64::MIN_POSITIVE, |largest, (_, _, value)| largest.max(value.to_f64().abs()))
}

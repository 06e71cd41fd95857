//! The driver of kernel PCA: form the centred kernel matrix, and find its leading eigenpairs.

use alloc::vec::Vec;

use hotelling_eigen::{EigenError, LanczosOptions, SymmetricEigen};
use hotelling_matrix::vector::scale;
use hotelling_matrix::{MatrixView, Real, memory};
use hotelling_pca::support::{
    Columns, DIRECT, Observer, SharedOptions, Table, not_converged, step_of_lanczos,
};
use hotelling_pca::{Convergence, Error};

use super::KernelPca;
use super::function::Function;
use super::matrix::CenteredKernel;

/// Each entry of K̃ is rounded at about this share of K's largest, and m of them add up.
const ROUNDING: f64 = 8.0 * f64::EPSILON;

/// What the caller has asked for, besides the kernel.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub shared: SharedOptions,
    pub chose_gamma: bool,
    pub allows_fewer: bool,
}

pub(super) fn fit<T: Real>(
    Request { shared, chose_gamma, allows_fewer }: Request,
    function: Function,
    x: MatrixView<'_, T>,
    observer: Observer<'_, T>,
) -> Result<KernelPca<T>, Error> {
    let (m, limit) = (x.rows(), KernelPca::MAX_ROWS);
    if m > limit {
        return Err(Error::TooManyRows { rows: m, limit });
    }
    let columns = columns_of(x, shared)?;
    let count = match shared.components {
        Some(count) if allows_fewer && count >= m => m - 1,
        _ => shared.count(m - 1)?,
    };
    // The rows are kept, and prepared for the kernel in `f64`.
    memory::check::<f64>([m, x.columns(), 4])?;
    let rows = columns.standardized(x.to_matrix());
    let kernel = CenteredKernel::new(&function, &function.fitted_points(rows.cast()))?;
    if !chose_gamma && function.is_too_narrow(&kernel.means) {
        return Err(Error::NarrowKernel);
    }
    let divisor = (m - shared.preprocessing.ddof) as f64;
    let (pairs, convergence) = leading(&kernel, count, shared.seed, divisor, observer)?;
    let (values, mut coefficients) = pairs.into_parts();

    let least = (ROUNDING * m as f64 * kernel.largest).max(T::MIN_POSITIVE.to_f64() * divisor);
    let k = match (values.partition_point(|&value| value > least), shared.components) {
        (0, _) => return Err(Error::FlatKernel),
        (rank, Some(requested)) if rank < requested && !allows_fewer => {
            return Err(Error::Rank { rank, requested });
        }
        (rank, _) => rank,
    };
    // A direction Σ uᵢ·φ(xᵢ) has the squared length uᵀK̃u = λ.
    for (u, &value) in coefficients.iter_rows_mut().zip(&values[..k]) {
        scale(u, 1.0 / Real::sqrt(value));
    }
    // Negative eigenvalues, of a kernel that is no inner product, would lower the trace.
    let total_variance = T::from_f64(kernel.matrix.trace().max(values[..k].iter().sum()) / divisor);
    if !total_variance.is_finite() {
        return Err(Error::KernelOverflow);
    }
    let coefficients = coefficients.select_rows(&Vec::from_iter(0..k));
    Ok(KernelPca {
        columns,
        function,
        rows,
        components: coefficients.cast(),
        coefficients,
        kernel_means: kernel.means,
        variances: values[..k].iter().map(|value| T::from_f64(value / divisor)).collect(),
        total_variance,
        convergence,
    })
}

/// The kernel centres the images. The columns themselves are centred only to be standardised.
fn columns_of<T: Real>(x: MatrixView<'_, T>, shared: SharedOptions) -> Result<Columns<T>, Error> {
    let mut columns = Columns::of(&Table::new(x).frame(shared.preprocessing)?);
    if !shared.preprocessing.standardize {
        columns.preprocessing.center = false;
        columns.mean.fill(T::ZERO);
    }
    Ok(columns)
}

fn leading<T: Real>(
    kernel: &CenteredKernel,
    count: usize,
    seed: u64,
    divisor: f64,
    observer: Observer<'_, T>,
) -> Result<(SymmetricEigen<f64>, Convergence), Error> {
    let mut convergence = DIRECT;
    let options = LanczosOptions::largest(count).seed(seed);
    let found = options.decompose_until_stopped(&kernel.matrix, |step| {
        (convergence.iterations, convergence.residual) = (step.iteration, step.residual);
        convergence.converged = step.residual <= step.tolerance;
        observer(&step_of_lanczos(step, step.values.iter().sum::<f64>() / divisor))
    });
    let (pairs, is_stopped) = found.map_err(|error| match error {
        EigenError::NotConverged { .. } => not_converged(convergence),
        error => error.into(),
    })?;
    // Short of its tolerance, only the observer or the dense solver ends the iteration.
    Ok((pairs, if convergence.converged || is_stopped { convergence } else { DIRECT }))
}

//! The record of kernel PCA.

use alloc::vec::Vec;

use hotelling_matrix::Real;
use hotelling_pca::saved::{
    ColumnsRecord, ConvergenceRecord, Invalid, matrix, positive, require, rows_of, variances,
    vector, widened,
};
use serde::{Deserialize, Serialize};

use crate::kernel::Function;
use crate::{Kernel, KernelPca};

/// A [`KernelPca`].
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KernelRecord {
    columns: ColumnsRecord,
    kernel: Name,
    gamma: f64,
    degree: u32,
    fitted_rows: Vec<Vec<f64>>,
    coefficients: Vec<Vec<f64>>,
    kernel_means: Vec<f64>,
    explained_variance: Vec<f64>,
    total_variance: f64,
    convergence: ConvergenceRecord,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Name {
    Rbf,
    Polynomial,
    Linear,
    Cosine,
    /// A polynomial whose constant is not 1.
    Shifted {
        constant: f64,
    },
    Sigmoid {
        constant: f64,
    },
    Precomputed,
}

impl KernelRecord {
    /// The record of a model.
    pub fn of<T: Real>(model: &KernelPca<T>) -> Self {
        let constant = model.constant();
        Self {
            columns: ColumnsRecord::of(&model.columns),
            kernel: match model.kernel() {
                Kernel::Rbf => Name::Rbf,
                Kernel::Polynomial if constant == 1.0 => Name::Polynomial,
                Kernel::Polynomial => Name::Shifted { constant },
                Kernel::Sigmoid => Name::Sigmoid { constant },
                Kernel::Precomputed => Name::Precomputed,
                Kernel::Linear => Name::Linear,
                Kernel::Cosine => Name::Cosine,
            },
            gamma: model.gamma(),
            degree: model.degree(),
            fitted_rows: rows_of(&model.rows),
            coefficients: rows_of(&model.coefficients),
            kernel_means: model.kernel_means.clone(),
            explained_variance: widened(&model.variances),
            total_variance: model.total_variance.to_f64(),
            convergence: ConvergenceRecord::of(model.convergence),
        }
    }

    /// The model again.
    ///
    /// # Errors
    /// If no fit could have written the record.
    pub fn restore<T: Real>(&self) -> Result<KernelPca<T>, Invalid> {
        let columns = self.columns.restore()?;
        let (k, m, total) = (self.coefficients.len(), self.fitted_rows.len(), self.total_variance);
        require(k < m, "coefficients", "fewer than the fitted rows")?;
        require(self.degree > 0, "degree", "at least 1")?;
        let (kernel, constant) = match self.kernel {
            Name::Rbf => (Kernel::Rbf, 1.0),
            Name::Polynomial => (Kernel::Polynomial, 1.0),
            Name::Linear => (Kernel::Linear, 1.0),
            Name::Cosine => (Kernel::Cosine, 1.0),
            Name::Shifted { constant } => (Kernel::Polynomial, constant),
            Name::Sigmoid { constant } => (Kernel::Sigmoid, constant),
            Name::Precomputed => (Kernel::Precomputed, 1.0),
        };
        require(constant.is_finite(), "constant", "finite")?;
        let is_square = kernel != Kernel::Precomputed || columns.count() == m;
        require(is_square, "fitted_rows", "square for a precomputed kernel")?;
        Ok(KernelPca {
            function: Function {
                kernel,
                gamma: positive("gamma", self.gamma)?,
                degree: self.degree,
                constant,
            },
            rows: matrix("fitted_rows", &self.fitted_rows, columns.count())?,
            coefficients: matrix("coefficients", &self.coefficients, m)?,
            components: matrix("coefficients", &self.coefficients, m)?,
            kernel_means: vector("kernel_means", &self.kernel_means, m)?,
            variances: variances("explained_variance", &self.explained_variance, k, total)?,
            total_variance: positive("total_variance", total)?,
            convergence: self.convergence.restore(),
            columns,
        })
    }
}

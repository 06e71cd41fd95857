//! The options of kernel PCA, and its entry points.

use core::ops::ControlFlow;

use hotelling_matrix::{AsMatrix, Real};
use hotelling_pca::support::{SharedOptions, ignore, require};
use hotelling_pca::{Error, Step, shared_setters};

use super::fit::{Request, fit};
use super::function::Function;
use super::{Kernel, KernelPca};

/// As in scikit-learn.
const DEFAULT_DEGREE: u32 = 3;

/// The settings of a fit, from [`KernelPca::options`].
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct KernelOptions {
    shared: SharedOptions,
    kernel: Kernel,
    gamma: Option<f64>,
    degree: Option<u32>,
    constant: Option<f64>,
    allows_fewer: bool,
}

impl KernelOptions {
    shared_setters! {
        /// The default is 2, or 1 if the kernel matrix has no more.
        components,
        /// The columns are then centred too. Otherwise the kernel sees the rows as they are.
        standardize,
        ddof,
        /// It gives the start of Lanczos's iteration, and changes only the last digits.
        seed,
    }

    /// The kernel. The default is [`Kernel::Rbf`].
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Keeps `count` components, or all that have variance if those are fewer.
    pub fn at_most(self, count: usize) -> Self {
        Self { allows_fewer: true, ..self.components(count) }
    }

    /// The constant c of the polynomial and the sigmoid kernel. The default is 1.
    #[doc(alias = "coef0")]
    pub fn constant(self, constant: f64) -> Self {
        Self { constant: Some(constant), ..self }
    }

    /// γ of the radial, the polynomial and the sigmoid kernel. The default is 1/d, which suits
    /// standardised columns.
    pub fn gamma(self, gamma: f64) -> Self {
        Self { gamma: Some(gamma), ..self }
    }

    /// The degree of the polynomial kernel. The default is 3.
    pub fn degree(self, degree: u32) -> Self {
        Self { degree: Some(degree), ..self }
    }

    /// Fits m rows of d features, of which there may be [`KernelPca::MAX_ROWS`].
    ///
    /// The kernel matrix takes m²d operations and 4m² bytes, in `f64` whatever the table's type. A
    /// step of Lanczos's iteration then takes O(m²) operations. A k near m takes O(m³) in all.
    ///
    /// # Errors
    /// If the table has too few rows or too many, no column that varies or a cell that is not
    /// finite; if the kernel overflows, or its matrix has a rank under k; if γ is not positive and
    /// finite or the degree is zero; if the default γ is [too narrow](KernelPca::is_too_narrow); or
    /// if the iteration reaches its cap and there is no memory for the dense solver.
    pub fn fit<T: Real>(&self, x: &impl AsMatrix<T>) -> Result<KernelPca<T>, Error> {
        self.fit_observed(x, ignore)
    }

    /// The same as `observe(observer).fit(x)`, which shows each step of Lanczos's iteration.
    ///
    /// The objective is the variance explained. If the observer breaks, the model is unconverged.
    ///
    /// # Errors
    /// Those of `fit`.
    pub fn fit_observed<T: Real>(
        &self,
        x: &impl AsMatrix<T>,
        mut observer: impl FnMut(&Step<'_, T>) -> ControlFlow<()>,
    ) -> Result<KernelPca<T>, Error> {
        let x = x.as_matrix();
        let gamma = self.gamma.unwrap_or(1.0 / x.columns().max(1) as f64);
        let degree = self.degree.unwrap_or(DEFAULT_DEGREE);
        require(gamma > 0.0 && gamma.is_finite(), "gamma", "positive and finite")?;
        require(degree > 0, "the degree", "at least 1")?;
        let constant = self.constant.unwrap_or(1.0);
        require(constant.is_finite(), "the constant", "finite")?;
        if self.kernel == Kernel::Precomputed {
            require(!self.shared.preprocessing.standardize, "a precomputed kernel", "unscaled")?;
            hotelling_eigen::check_symmetric(x)?;
        }
        let Self { shared, allows_fewer, .. } = *self;
        let request = Request { shared, chose_gamma: self.gamma.is_some(), allows_fewer };
        fit(request, Function { kernel: self.kernel, gamma, degree, constant }, x, &mut observer)
    }
}

hotelling_pca::observable!(KernelOptions, KernelPca);

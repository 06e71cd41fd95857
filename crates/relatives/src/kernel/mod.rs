//! Kernel PCA (Schölkopf, Smola and Müller 1998): the fitted model.
//!
//! It is PCA of the rows' images φ(x) in a larger space, where a curved pattern may be straight.
//! As with a wide table, every principal direction is a mixture Σ αᵢ·φ(xᵢ) of the centred images,
//! and α is an eigenvector of their m × m inner products. A *kernel* gives those inner products
//! without the images. Read `function.rs`, `matrix.rs`, `fit.rs` and `rows.rs` in that order.

mod fit;
mod function;
mod matrix;
mod options;
mod preimage;
#[cfg(feature = "serde")]
mod record;
mod rows;

use alloc::vec::Vec;

use hotelling_matrix::{Matrix, Real};
use hotelling_pca::support::{Columns, Fitted};
use hotelling_pca::{Convergence, LinearMap, column_accessors};

pub(crate) use function::Function;
pub use function::Kernel;
pub use options::KernelOptions;
#[cfg(feature = "serde")]
pub use record::KernelRecord;

/// The directions of largest variance among the rows' images under a [`Kernel`].
///
/// As a [`Model`](hotelling_pca::Model), it encodes a row by its image's coordinates along them, in
/// O(md) operations for m fitted rows, all of which it keeps. A residual is the squared distance
/// from that image to their span. A point of the span is in general the image of no row, so there
/// is no inverse: `inverse_transform` gives [`Error::NoInverse`](hotelling_pca::Error::NoInverse).
///
/// ```
/// use hotelling_matrix::Matrix;
/// use hotelling_pca::Model;
/// use hotelling_relatives::KernelPca;
///
/// // Two rings, which no straight line separates.
/// let x = Matrix::from_fn(40, 2, |i, j| {
///     let (radius, angle) = (if i < 20 { 0.3 } else { 1.0 }, 0.314 * i as f64);
///     radius * if j == 0 { angle.cos() } else { angle.sin() }
/// });
/// let scores = KernelPca::options().gamma(4.0).components(1).fit(&x)?.transform(&x)?;
/// assert!((0..20).all(|i| scores[(i, 0)] * scores[(i + 20, 0)] < 0.0));
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct KernelPca<T> {
    pub(crate) columns: Columns<T>,
    pub(crate) function: Function,
    /// The fitted rows, in the model's units. Those of a precomputed kernel are the kernel matrix.
    pub(crate) rows: Matrix<T>,
    /// α, k × m. Like the means, it stays in `f64`, since scores are small differences of kernels.
    pub(crate) coefficients: Matrix<f64>,
    /// α again, in the model's own number type.
    pub(crate) components: Matrix<T>,
    /// The mean kernel of each fitted row with all of them.
    pub(crate) kernel_means: Vec<f64>,
    pub(crate) variances: Vec<T>,
    pub(crate) total_variance: T,
    pub(crate) convergence: Convergence,
}

impl KernelPca<f64> {
    /// The most rows that a fit takes. Their kernel matrix needs 3.6 GB, or 1 GB on 32 bits.
    pub const MAX_ROWS: usize = if usize::BITS > 32 { 30_000 } else { 16_000 };

    /// The default options: two components of the radial kernel. They serve `f32` and `f64` alike.
    pub fn options() -> KernelOptions {
        KernelOptions::default()
    }
}

impl<T: Real> KernelPca<T> {
    /// The k components, as rows of m coefficients α: each is that mixture of the fitted rows'
    /// centred images, and has length one among those.
    #[doc(alias = "eigenvectors", alias = "alphas")]
    pub fn components(&self) -> &Matrix<T> {
        &self.components
    }

    /// No rows, since a component is no direction among the features.
    pub fn loadings(&self) -> Matrix<T> {
        Matrix::zeros(0, self.columns.count())
    }

    /// The variance of each score, in falling order: the centred kernel matrix's eigenvalues over
    /// m − ddof.
    pub fn explained_variance(&self) -> &[T] {
        &self.variances
    }

    /// Each component's share of the whole variance.
    pub fn explained_variance_ratio(&self) -> Vec<T> {
        self.variances.iter().map(|&variance| variance / self.total_variance).collect()
    }

    /// The whole variance of the images.
    pub fn total_variance(&self) -> T {
        self.total_variance
    }

    /// The kernel.
    pub fn kernel(&self) -> Kernel {
        self.function.kernel
    }

    /// The constant c of the polynomial and the sigmoid kernel.
    pub fn constant(&self) -> f64 {
        self.function.constant
    }

    /// γ of the radial, the polynomial and the sigmoid kernel.
    pub fn gamma(&self) -> f64 {
        self.function.gamma
    }

    /// The degree, which only the polynomial kernel uses.
    pub fn degree(&self) -> u32 {
        self.function.degree
    }

    /// Whether a radial kernel is so narrow that most rows have no neighbour: their kernels with all
    /// others sum to under 1, and average under 0.01. The components then describe a few close
    /// pairs, and not the table. With the default γ that is an error of the fit.
    pub fn is_too_narrow(&self) -> bool {
        self.function.is_too_narrow(&self.kernel_means)
    }

    column_accessors!(columns);

    /// The number of rows fitted. It is always known.
    pub fn rows(&self) -> Option<u64> {
        Some(self.rows.rows() as u64)
    }

    /// How Lanczos's iteration ended. A small kernel matrix is solved directly, and takes no steps.
    pub fn convergence(&self) -> Convergence {
        self.convergence
    }
}

impl<T: Real> Fitted<T> for KernelPca<T> {
    fn columns(&self) -> &Columns<T> {
        &self.columns
    }

    fn as_linear(&self) -> Option<LinearMap<'_, T>> {
        None
    }
}

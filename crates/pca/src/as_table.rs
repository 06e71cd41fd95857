//! The kinds of table that one `fit` takes: dense, strided, weighted or sparse.

use hotelling_matrix::{AsMatrix, MatrixView, Real, SparseMatrix, SparseView};

/// A table that [`PcaOptions::fit`](crate::PcaOptions::fit) takes: anything that is [`AsMatrix`],
/// [`Weighted`] rows, a [`SparseView`] or a [`SparseMatrix`].
///
/// `Kind` only keeps those apart for the compiler, which infers it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a table",
    note = "pass a `Matrix`, a `MatrixView`, an array of rows, `Weighted` rows or a sparse matrix"
)]
pub trait AsTable<T, Kind> {
    #[doc(hidden)]
    fn stored(&self) -> Stored<'_, T>;
}

/// How a table is held.
#[derive(Debug)]
pub enum Stored<'a, T> {
    Dense(MatrixView<'a, T>),
    Weighted(MatrixView<'a, T>, &'a [T]),
    Sparse(SparseView<'a, T>),
}

/// The kind of every [`AsMatrix`].
#[derive(Debug)]
pub enum Dense {}

/// Rows of which each counts as often as its weight says.
///
/// ```
/// use hotelling_matrix::Matrix;
/// use hotelling_pca::{Pca, Weighted};
///
/// let x = Matrix::from_rows(&[[0.0], [4.0]]);
/// let pca = Pca::options().fit(&Weighted::new(&x, &[3.0, 1.0]))?;
/// assert_eq!(pca.mean(), [1.0]);
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Weighted<'a, T> {
    x: MatrixView<'a, T>,
    weights: &'a [T],
}

impl<'a, T: Real> Weighted<'a, T> {
    /// Borrows the rows and one weight of at least 0 for each. The fit checks them.
    pub fn new(x: &'a impl AsMatrix<T>, weights: &'a [T]) -> Self {
        Self { x: x.as_matrix(), weights }
    }
}

impl<T: Real, M: AsMatrix<T>> AsTable<T, Dense> for M {
    fn stored(&self) -> Stored<'_, T> {
        Stored::Dense(self.as_matrix())
    }
}

impl<T: Real> AsTable<T, ()> for Weighted<'_, T> {
    fn stored(&self) -> Stored<'_, T> {
        Stored::Weighted(self.x, self.weights)
    }
}

impl<T: Real> AsTable<T, ()> for SparseView<'_, T> {
    fn stored(&self) -> Stored<'_, T> {
        Stored::Sparse(*self)
    }
}

impl<T: Real> AsTable<T, ()> for SparseMatrix<T> {
    fn stored(&self) -> Stored<'_, T> {
        Stored::Sparse(self.view())
    }
}

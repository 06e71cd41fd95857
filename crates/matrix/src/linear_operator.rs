//! A matrix that is known only by what it does to vectors.

use crate::vector::add_multiple;
use crate::{Matrix, Real};

/// Chebyshev's polynomial of the given degree, at B = factor·A + offset·I.
#[derive(Debug, Clone, Copy)]
pub struct Chebyshev {
    /// Its degree.
    pub degree: usize,
    /// What A is multiplied by.
    pub factor: f64,
    /// What is then added to its diagonal.
    pub offset: f64,
}

impl Chebyshev {
    /// For each step of y₁ = B·y₀ and yⱼ₊₁ = 2B·yⱼ − yⱼ₋₁, the multiples of A·yⱼ and of yⱼ.
    pub(crate) fn steps(self) -> impl Iterator<Item = [f64; 2]> {
        (1..=self.degree).map(move |j| [self.factor, self.offset].map(|b| b * j.min(2) as f64))
    }
}

/// Anything that can multiply a block of vectors: a dense or sparse matrix, or a type of your own.
///
/// ```
/// use hotelling_matrix::{Matrix, Operator};
///
/// /// The second difference along a line of points, which is never stored.
/// struct Laplacian(usize);
///
/// impl Operator<f64> for Laplacian {
///     fn shape(&self) -> (usize, usize) {
///         (self.0, self.0)
///     }
///
///     fn apply(&self, vectors: &Matrix<f64>) -> Matrix<f64> {
///         let at = |i, j| vectors.row(i).get(j).copied().unwrap_or(0.0);
///         Matrix::from_fn(vectors.rows(), self.0, |i, j| 2.0 * at(i, j) - at(i, j + 1) - at(i, j.wrapping_sub(1)))
///     }
/// }
///
/// assert_eq!(Laplacian(3).apply(&Matrix::from_rows(&[[1.0, 2.0, 4.0]])).row(0), [0.0, -1.0, 6.0]);
/// ```
#[doc(alias = "LinearOperator", alias = "matrix-free")]
pub trait Operator<T: Real> {
    /// The numbers of rows and of columns of the matrix A.
    fn shape(&self) -> (usize, usize);

    /// A·v for each row v of `vectors`, as the rows of the result.
    fn apply(&self, vectors: &Matrix<T>) -> Matrix<T>;

    /// Roughly how many multiply-adds one vector takes, if that is known.
    ///
    /// Where products are very cheap, a solver takes more of them to save other work.
    fn cost(&self) -> Option<f64> {
        None
    }

    /// The row and column of an entry of a square A that differs from its mirror image by more
    /// than `relative` times the largest entry, if the entries are at hand and one does.
    fn asymmetric_entry(&self, relative: T) -> Option<(usize, usize)> {
        let _ = relative;
        None
    }

    /// A polynomial of a symmetric A times each row. Only our own sparse matrices have a quicker way.
    #[doc(hidden)]
    fn apply_chebyshev(&self, vectors: &Matrix<T>, polynomial: Chebyshev) -> Matrix<T> {
        let (mut previous, mut current) =
            (Matrix::zeros(vectors.rows(), vectors.columns()), vectors.clone());
        for [factor, offset] in polynomial.steps() {
            let mut next = self.apply(&current) * T::from_f64(factor) - previous;
            add_multiple(next.as_mut_slice(), T::from_f64(offset), current.as_slice());
            (previous, current) = (current, next);
        }
        current
    }
}

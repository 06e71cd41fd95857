//! `+`, `-`, `*` and `/` for owned matrices, references and views, in any combination, and a
//! dense matrix as an [`Operator`].

use alloc::vec;
use alloc::vec::Vec;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use crate::product::product;
use crate::vector::{add_multiple, dot};
use crate::view::Order;
use crate::{AsMatrix, Matrix, MatrixView, Operator, Real, scan};

fn combine<T: Real>(left: &mut Matrix<T>, right: MatrixView<'_, T>, change: impl Fn(&mut T, T)) {
    assert_eq!(left.shape(), right.shape(), "the matrices differ in shape");
    for (i, row) in left.iter_rows_mut().enumerate() {
        row.iter_mut().enumerate().for_each(|(j, entry)| change(entry, right[(i, j)]));
    }
}

impl<T: Real, M: AsMatrix<T>> AddAssign<M> for Matrix<T> {
    fn add_assign(&mut self, right: M) {
        combine(self, right.as_matrix(), |entry, other| *entry += other);
    }
}

impl<T: Real, M: AsMatrix<T>> SubAssign<M> for Matrix<T> {
    fn sub_assign(&mut self, right: M) {
        combine(self, right.as_matrix(), |entry, other| *entry -= other);
    }
}

impl<T: Real> MulAssign<T> for Matrix<T> {
    fn mul_assign(&mut self, factor: T) {
        self.as_mut_slice().iter_mut().for_each(|entry| *entry *= factor);
    }
}

impl<T: Real> DivAssign<T> for Matrix<T> {
    fn div_assign(&mut self, divisor: T) {
        self.as_mut_slice().iter_mut().for_each(|entry| *entry /= divisor);
    }
}

/// A·x: an inner product with each row, or a sum of multiples of the columns.
fn times_vector<T: Real>(a: MatrixView<'_, T>, x: &[T]) -> Vec<T> {
    let (m, n) = a.shape();
    assert!(n == x.len(), "cannot multiply {m} x {n} by {} x 1", x.len());
    if a.order == Order::RowMajor {
        return (0..m).map(|i| dot(a.line(i), x)).collect();
    }
    let mut y = vec![T::ZERO; m];
    x.iter().enumerate().for_each(|(j, &x)| add_multiple(&mut y, x, a.line(j)));
    y
}

macro_rules! operators {
    ($($left:ty: $single:ty, $double:ty => $owned:expr),*) => {$(
        impl<T: Real, M: AsMatrix<T>> Add<M> for $left {
            type Output = Matrix<T>;

            fn add(self, right: M) -> Matrix<T> {
                let mut sum = $owned(self);
                sum += right;
                sum
            }
        }

        impl<T: Real, M: AsMatrix<T>> Sub<M> for $left {
            type Output = Matrix<T>;

            fn sub(self, right: M) -> Matrix<T> {
                let mut difference = $owned(self);
                difference -= right;
                difference
            }
        }

        impl<T: Real> Mul<T> for $left {
            type Output = Matrix<T>;

            fn mul(self, factor: T) -> Matrix<T> {
                let mut multiple = $owned(self);
                multiple *= factor;
                multiple
            }
        }

        impl<T: Real> Div<T> for $left {
            type Output = Matrix<T>;

            fn div(self, divisor: T) -> Matrix<T> {
                let mut quotient = $owned(self);
                quotient /= divisor;
                quotient
            }
        }

        impl<T: Real> Neg for $left {
            type Output = Matrix<T>;

            fn neg(self) -> Matrix<T> {
                self * -T::ONE
            }
        }

        operators!(@product $left, Matrix<T>, &Matrix<T>, MatrixView<'_, T>, &MatrixView<'_, T>);
        operators!(@vector $left, &[T], &Vec<T>, &[T; N] where N);
        operators!(@number f32, $single);
        operators!(@number f64, $double);
    )*};
    (@number $real:ty, $right:ty) => {
        impl Mul<$right> for $real {
            type Output = Matrix<$real>;

            #[inline]
            fn mul(self, right: $right) -> Matrix<$real> {
                right * self
            }
        }
    };
    (@vector $left:ty, $($right:ty $(where $length:ident)?),*) => {$(
        impl<T: Real $(, const $length: usize)?> Mul<$right> for $left {
            type Output = Vec<T>;

            fn mul(self, right: $right) -> Vec<T> {
                times_vector(self.as_matrix(), right)
            }
        }
    )*};
    (@product $left:ty, $($right:ty),*) => {$(
        impl<T: Real> Mul<$right> for $left {
            type Output = Matrix<T>;

            fn mul(self, right: $right) -> Matrix<T> {
                product(self.as_matrix(), right.as_matrix())
            }
        }
    )*};
}

operators!(
    Matrix<T>: Matrix<f32>, Matrix<f64> => core::convert::identity,
    &Matrix<T>: &Matrix<f32>, &Matrix<f64> => Matrix::clone,
    MatrixView<'_, T>: MatrixView<'_, f32>, MatrixView<'_, f64> => MatrixView::to_matrix,
    &MatrixView<'_, T>: &MatrixView<'_, f32>, &MatrixView<'_, f64> => |view: Self| view.to_matrix()
);

impl<T: Real> Operator<T> for MatrixView<'_, T> {
    fn shape(&self) -> (usize, usize) {
        MatrixView::shape(self)
    }

    fn apply(&self, vectors: &Matrix<T>) -> Matrix<T> {
        // This way round, it is the few vectors that are packed, and not A.
        product(*self, vectors.transposed()).transposed().to_matrix()
    }

    fn asymmetric_entry(&self, relative: T) -> Option<(usize, usize)> {
        scan::asymmetry(*self, relative * scan::largest_magnitude(*self))
    }
}

impl<T: Real> Operator<T> for Matrix<T> {
    fn shape(&self) -> (usize, usize) {
        Matrix::shape(self)
    }

    fn apply(&self, vectors: &Matrix<T>) -> Matrix<T> {
        self.view().apply(vectors)
    }

    fn asymmetric_entry(&self, relative: T) -> Option<(usize, usize)> {
        self.view().asymmetric_entry(relative)
    }
}

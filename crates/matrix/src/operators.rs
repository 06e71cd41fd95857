//! `+`, `-` and `*` for owned matrices, references and views, in any combination.

use core::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use crate::product::product;
use crate::{AsMatrix, Matrix, MatrixView, Real};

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

macro_rules! operators {
    ($($left:ty => $owned:expr),*) => {$(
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

        impl<T: Real> Neg for $left {
            type Output = Matrix<T>;

            fn neg(self) -> Matrix<T> {
                self * -T::ONE
            }
        }

        operators!(@product $left, Matrix<T>, &Matrix<T>, MatrixView<'_, T>);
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
    Matrix<T> => core::convert::identity,
    &Matrix<T> => Matrix::clone,
    MatrixView<'_, T> => MatrixView::to_matrix
);

//! The monitored model, whatever its type.

use alloc::vec::Vec;
use core::fmt::Debug;

use hotelling_matrix::{Matrix, MatrixView, Real};
use hotelling_pca::Error;
use hotelling_pca::support::{Columns, Fitted};

/// The part of a model that a monitor calls, in a form that can stand behind a reference.
pub(super) trait Subject<T>: Debug + Sync {
    fn features(&self) -> &Columns<T>;
    fn allows_gaps(&self) -> bool;
    fn scores(&self, x: MatrixView<'_, T>) -> Result<Matrix<T>, Error>;
    fn spe(&self, x: MatrixView<'_, T>) -> Result<Vec<T>, Error>;
    fn rebuilt(&self, scores: &Matrix<T>) -> Result<Matrix<T>, Error>;
}

impl<T: Real, M: Fitted<T>> Subject<T> for M {
    fn features(&self) -> &Columns<T> {
        self.columns()
    }

    fn allows_gaps(&self) -> bool {
        self.takes_gaps()
    }

    fn scores(&self, x: MatrixView<'_, T>) -> Result<Matrix<T>, Error> {
        self.transform(&x)
    }

    fn spe(&self, x: MatrixView<'_, T>) -> Result<Vec<T>, Error> {
        self.squared_residuals(&x)
    }

    fn rebuilt(&self, scores: &Matrix<T>) -> Result<Matrix<T>, Error> {
        self.inverse_transform(scores)
    }
}

//! One problem as the iterations see it, whatever the types of its operator and its observer.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use hotelling_matrix::{Chebyshev, Matrix, Random, Real};

use super::iteration::{Lanczos, Multiply};
use super::settings::Settings;
use crate::EigenError;

pub(crate) struct Task<'a, T> {
    pub(crate) order: usize,
    pub(crate) settings: Settings,
    pub(crate) random: Random,
    pub(crate) multiply: Multiply<'a, T>,
    /// Multiplies rows by a polynomial of the operator.
    pub(crate) chebyshev: &'a dyn Fn(&Matrix<T>, Chebyshev) -> Matrix<T>,
    /// Takes each step's values and residual. It breaks at the cap, or if the observer does.
    pub(crate) report: &'a mut dyn FnMut(Vec<T>, f64) -> ControlFlow<()>,
}

/// Where an iteration ended: eigenvalues, their vectors as rows, and whether they have converged.
pub(crate) type Estimate<T> = ((Vec<T>, Matrix<T>), bool);

impl<T: Real> Task<'_, T> {
    pub(crate) fn begin(&self) -> Result<Lanczos<T>, EigenError> {
        Lanczos::new(self.order, self.settings, self.random.clone())
    }
}

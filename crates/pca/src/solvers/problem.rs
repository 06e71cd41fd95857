//! What a solver is given: the pairs that are wanted, and C where it is never formed.

use alloc::boxed::Box;
use alloc::vec::Vec;

use hotelling_matrix::product::product;
use hotelling_matrix::{Interrupt, Matrix, Operand, Real};

use crate::Error;
use crate::frame::Frame;

/// Chooses the number of components, given all eigenvalues in falling order.
type Rule<'a> = Box<dyn Fn(&[f64]) -> Result<usize, Error> + 'a>;

/// The eigenpairs that are wanted of a table.
pub(crate) struct Goal<'a> {
    pub(crate) frame: &'a Frame,
    /// Their number, if it does not depend on the eigenvalues. Otherwise the rule decides.
    pub(crate) fixed: Option<usize>,
    pub(crate) rule: Rule<'a>,
    pub(crate) seed: u64,
    /// What can stop a direct solver.
    pub(crate) interrupt: Interrupt<'a>,
}

impl Goal<'_> {
    /// The number of pairs, if it is known in advance. Constant columns have none to find.
    pub(crate) fn known(&self) -> Option<usize> {
        self.fixed.map(|count| count.min(self.frame.varying.len()))
    }

    /// The number of pairs, given all eigenvalues.
    pub(crate) fn count(&self, values: &[f64]) -> Result<usize, Error> {
        Ok((self.rule)(values)?.min(self.frame.varying.len()))
    }

    /// The same table, of which exactly `count` pairs are wanted.
    pub(super) fn exactly(&self, count: usize) -> Self {
        Self { fixed: Some(count), rule: Box::new(move |_| Ok(count)), ..*self }
    }
}

/// Rows times C.
type Times<'a> = Box<dyn Fn(&Matrix<f64>) -> Matrix<f64> + 'a>;

/// C, known by its products.
pub(crate) struct Implicit<'a> {
    pub(crate) times: Times<'a>,
    /// A product rounds the cells of each column by about ε times that column's size.
    pub(crate) sizes: Vec<f64>,
    pub(crate) epsilon: f64,
}

impl<'a> Implicit<'a> {
    /// ZᵀZ / `rows`, which multiplies in two passes over a dense Z.
    pub(crate) fn of_table<T: Real>(z: Operand<'a, T>, rows: f64, frame: &Frame) -> Self {
        let times = move |v: &Matrix<f64>| {
            let scores = product(z, v.cast::<T>().transposed());
            product(scores.transposed(), z).map(|sum| sum.to_f64() / rows)
        };
        Self {
            times: Box::new(times),
            sizes: frame.varying_spreads(),
            epsilon: T::EPSILON.to_f64(),
        }
    }

    pub(crate) fn order(&self) -> usize {
        self.sizes.len()
    }
}

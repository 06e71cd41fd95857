//! What an observer is shown.

use alloc::vec::Vec;
use core::ops::Range;

use hotelling_matrix::Matrix;

use crate::{Rotation, Tridiagonal};

/// One step of the solver, in the units of the input. Indices count from 0.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Event<T> {
    /// A Householder reflector H = I − τ v vᵀ has cleared one row and column.
    #[non_exhaustive]
    Reflection {
        /// The row that is now tridiagonal. The solver works from the last row up.
        row: usize,
        /// v, which covers the rows above that one.
        vector: Vec<T>,
        /// τ, which is zero if there was nothing to clear.
        tau: T,
        /// The whole matrix after the step.
        matrix: Matrix<T>,
    },
    /// A QL sweep has chased its bulge through a block.
    #[non_exhaustive]
    Sweep {
        /// The block's rows. The off-diagonal entry at its start is the one that shrinks.
        rows: Range<usize>,
        /// The guess at an eigenvalue that the sweep used.
        shift: T,
        /// The whole matrix after the sweep.
        tridiagonal: Tridiagonal<T>,
    },
    /// A diagonal entry has come loose from the rest, and is an eigenvalue.
    #[non_exhaustive]
    Deflation {
        /// Its row.
        row: usize,
        /// Its value.
        eigenvalue: T,
    },
    /// One rotation of a QL sweep has moved the bulge up a row.
    ///
    /// It is shown only after [`observe_bulges`](crate::EigenOptions::observe_bulges).
    #[non_exhaustive]
    Bulge {
        /// The upper of the two rows that were rotated.
        row: usize,
        /// Their rotation.
        rotation: Rotation<T>,
        /// The entry at (`row` − 1, `row` + 1). It is zero once it has left the block.
        bulge: T,
        /// The sweep's guess at an eigenvalue.
        shift: T,
        /// The whole matrix after the rotation, but for the bulge.
        tridiagonal: Tridiagonal<T>,
    },
    /// Divide and conquer has joined two solved halves, by solving D + ρ z zᵀ.
    #[non_exhaustive]
    Merge {
        /// The rows of both halves.
        rows: Range<usize>,
        /// The first row of the lower half.
        cut: usize,
        /// D: the eigenvalues of the upper half, and then those of the lower.
        diagonal: Vec<T>,
        /// ρ, the weight of the term that couples the halves.
        rho: T,
        /// z: the entries of their eigenvectors at the cut.
        z: Vec<T>,
        /// How many eigenvalues needed no secular equation.
        deflated: usize,
        /// The eigenvalues of D + ρ z zᵀ, in falling order.
        eigenvalues: Vec<T>,
    },
}

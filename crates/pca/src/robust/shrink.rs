//! Singular value thresholding: Σ σ·uvᵀ becomes Σ max(σ − τ, 0)·uvᵀ.
//!
//! Only the r triplets above τ matter, and they barely move from one iteration to the next. So
//! most iterations take the previous vectors, with a few to spare, and improve them by one step of
//! the power method, in O(mdr) operations. If even the spare ones come out above τ, or r is not
//! small, the whole space is searched, in O(md·min(m, d)).

use alloc::vec::Vec;

use hotelling_eigen::{Reduced, right_singular_pairs};
use hotelling_matrix::product::{add_product, symmetric_product};
use hotelling_matrix::qr;
use hotelling_matrix::vector::{normalize, scale};
use hotelling_matrix::{Interrupt, Matrix, MatrixView, Random, Real};

use crate::Error;
use crate::error::check_order;

/// A warm start is the cheaper one while it follows at most one in this many directions.
const FEW_DIRECTIONS: usize = 4;

/// Spare directions hasten the power method. Five to ten are usual (Halko, Martinsson and Tropp 2011).
const OVERSAMPLING: usize = 8;

/// AᵀA is rounded at about this share of σ₁².
const GRAM_ROUNDING: f64 = 16.0 * f64::EPSILON;

/// Where to look for the singular vectors.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Search {
    /// Near the previous ones, if that is cheaper and seems to be enough.
    WarmStart,
    /// Everywhere.
    Full,
}

/// Leading triplets. Row i of `left` times row i of `right` is σᵢ·uᵢvᵢᵀ, whichever holds the σᵢ.
struct Triplets {
    values: Vec<f64>,
    left: Matrix<f64>,
    right: Matrix<f64>,
}

/// Thresholds a sequence of matrices, each close to the one before.
pub(super) struct Shrinker {
    /// The last result's singular values, which are all positive.
    values: Vec<f64>,
    /// Multiples of its right singular vectors, and then the spare ones.
    right: Matrix<f64>,
    last_search: Search,
    tolerance: f64,
    random: Random,
}

/// How many directions to follow for a given rank, which may grow by a tenth in a step.
fn oversampled(rank: usize) -> usize {
    rank + rank / 10 + OVERSAMPLING
}

/// Whether the rounding of an AᵀA of this `size` leaves the singular values near the threshold clear.
pub(super) fn is_gram_enough(size: f64, threshold: f64, tolerance: f64) -> bool {
    GRAM_ROUNDING * size < tolerance * threshold * threshold
}

impl Shrinker {
    pub(super) fn new((m, d): (usize, usize), tolerance: f64, seed: u64) -> Result<Self, Error> {
        check_order(m.min(d))?;
        let (right, random) = (Matrix::zeros(0, d), Random::new(seed));
        Ok(Self { values: Vec::new(), right, last_search: Search::Full, tolerance, random })
    }

    /// Overwrites `result` with A, less `threshold` of each singular value.
    pub(super) fn shrink(
        &mut self,
        a: &Matrix<f64>,
        threshold: f64,
        search: Search,
        result: &mut Matrix<f64>,
    ) -> Result<(), Error> {
        let Triplets { mut values, mut left, right } = self.find(a.view(), threshold, search)?;
        let rank = values.partition_point(|&value| value > threshold);
        values.truncate(rank);
        for (value, u) in values.iter_mut().zip(left.iter_rows_mut()) {
            scale(u, 1.0 - threshold / *value);
            *value -= threshold;
        }
        result.as_mut_slice().fill(0.0);
        add_product(result, 1.0, first(&left, rank).transposed(), first(&right, rank));
        (self.values, self.right) = (values, right);
        Ok(())
    }

    /// The last result's singular values, in falling order.
    pub(super) fn values(&self) -> &[f64] {
        &self.values
    }

    /// Orthonormal rows that span the last result's rows.
    pub(super) fn row_space(&self) -> Matrix<f64> {
        let mut rows = first(&self.right, self.values.len()).to_matrix();
        rows.iter_rows_mut().for_each(|row| _ = normalize(row));
        rows
    }

    /// Whether the last result is exact, rather than from a warm start.
    pub(super) fn was_full(&self) -> bool {
        self.last_search == Search::Full
    }

    fn find(
        &mut self,
        a: MatrixView<'_, f64>,
        threshold: f64,
        search: Search,
    ) -> Result<Triplets, Error> {
        let count = oversampled(self.values.len());
        if search == Search::WarmStart && count * FEW_DIRECTIONS <= a.rows().min(a.columns()) {
            let triplets = self.warm_started(a, threshold, count)?;
            if triplets.values.last().is_some_and(|&least| least <= threshold) {
                self.last_search = Search::WarmStart;
                return Ok(triplets);
            }
        }
        self.last_search = Search::Full;
        self.full(a, threshold)
    }

    /// With Q an orthonormal basis of the images A·v, the triplets of the small Q·A are nearly A's.
    fn warm_started(
        &mut self,
        a: MatrixView<'_, f64>,
        threshold: f64,
        count: usize,
    ) -> Result<Triplets, Error> {
        let trials = Matrix::from_fn(count, a.columns(), |i, j| {
            if i < self.right.rows() { self.right[(i, j)] } else { self.random.normal() }
        });
        let q = qr::factor((a * trials.transposed()).view()).q_transposed();
        let small = self.full((&q * a).view(), threshold)?;
        Ok(Triplets { left: small.left * q, ..small })
    }

    /// The triplets above the threshold and some spare ones, from the vectors of the shorter side.
    fn full(&self, a: MatrixView<'_, f64>, threshold: f64) -> Result<Triplets, Error> {
        if a.rows() < a.columns() {
            let Triplets { values, left, right } = self.full(a.transposed(), threshold)?;
            return Ok(Triplets { values, left: right, right: left });
        }
        let wanted = |values: &[f64]| {
            oversampled(values.partition_point(|&value| value > threshold)).min(values.len())
        };
        let gram = Reduced::new(symmetric_product(a).view())?;
        let mut values = gram.eigenvalues()?;
        let right = if is_gram_enough(values[0], threshold, self.tolerance) {
            values.iter_mut().for_each(|value| *value = Real::sqrt(value.max(0.0)));
            gram.eigenpairs(wanted(&values))?.1
        } else {
            let (accurate, vectors) =
                right_singular_pairs(qr::factor(a).r().view(), Interrupt::NEVER)?;
            values = accurate;
            first(&vectors, wanted(&values)).to_matrix()
        };
        values.truncate(right.rows());
        Ok(Triplets { values, left: &right * a.transposed(), right })
    }
}

fn first(rows: &Matrix<f64>, count: usize) -> MatrixView<'_, f64> {
    rows.view().block(0..count, 0..rows.columns())
}

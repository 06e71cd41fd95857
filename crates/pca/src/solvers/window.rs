//! Giving small variances their digits back, where a squared matrix has nearly found them.
//!
//! Rounding changes C by some E of the size ε·λ₁, which moves each eigenvalue as far. But it turns
//! an eigenvector towards another only by ‖E‖ over the gap between their values. So take a *window*
//! of the eigenvectors, from far above the last kept value λ down to λ/2, as the rows of U. Their
//! span is nearly right, and the scores Y = Z·Uᵀ are hardly correlated, so each entry of YᵀY is
//! rounded on its own scale. An eigenpair (θ, s) of that small matrix gives the pair (θ, s·U) of C
//! (Rayleigh and Ritz), and θ is off by only ‖E‖² over the gap λ/2.
//!
//! For p vectors that takes mdp operations, where all of C takes md²/2.

use alloc::vec::Vec;

use hotelling_eigen::Reduced;
use hotelling_matrix::block::{pieces, stack};
use hotelling_matrix::product::{product, try_product};
use hotelling_matrix::{Interrupt, Matrix, Operand, Real, columns};

use super::spectrum::{Pairs, Spectrum, keep_falling, resolvable_share};
use crate::Error;
use crate::crossovers::SECOND_PASS_ROWS;

/// From this share of λ₁ on, 2·(ε·λ₁/λ)² leaves three digits in `f32` and nine in `f64`. That is for
/// errors that all add up along one direction. Those of many columns leave two or three more.
fn reach(epsilon: f64) -> f64 {
    if epsilon > f64::EPSILON { 5e-6 } else { 1e-11 }
}

/// The first answer to a problem, on its way to a better one.
#[derive(Debug, Clone)]
pub(crate) struct Window {
    values: Vec<f64>,
    /// The vectors above the window. They have their digits, and would cost the others theirs.
    above: Matrix<f64>,
    /// U.
    pub(crate) basis: Matrix<f64>,
    count: usize,
}

impl Window {
    /// The window for `pairs` of a `reduced` matrix, if they lack digits that it can bring back.
    pub(super) fn of(
        (values, vectors): &Pairs,
        reduced: &Reduced<'_, f64>,
        epsilon: f64,
    ) -> Result<Option<Self>, Error> {
        let (count, last) = (vectors.rows(), values[vectors.rows() - 1]);
        if !(reach(epsilon)..resolvable_share(epsilon)).contains(&(last / values[0])) {
            return Ok(None);
        }
        // The small matrix is solved in `f64` too, so in that type the two share the range evenly.
        let top = if epsilon > f64::EPSILON { f64::MAX } else { Real::sqrt(values[0] * last) };
        let [start, end] =
            [top, last / 2.0].map(|edge| values.partition_point(|&value| value > edge));
        let vectors = if end > count { &reduced.eigenpairs(end)?.1 } else { vectors };
        let [above, basis] =
            [0..start, start..end].map(|rows| vectors.select_rows(&Vec::from_iter(rows)));
        Ok(Some(Self { values: values.clone(), above, basis, count }))
    }

    /// The same window, with `map` of its vectors in their place.
    pub(super) fn map<E>(
        self,
        map: impl Fn(&Matrix<f64>) -> Result<Matrix<f64>, E>,
    ) -> Result<Self, E> {
        Ok(Self { above: map(&self.above)?, basis: map(&self.basis)?, ..self })
    }

    /// All the eigenvalues and the wanted vectors, given the covariance of the scores.
    pub(crate) fn solve(self, c: &Matrix<f64>, interrupt: Interrupt<'_>) -> Result<Pairs, Error> {
        let Self { mut values, above, basis, count } = self;
        let (better, s) =
            Reduced::interruptible(c.view(), interrupt)?.eigenpairs(count - above.rows())?;
        values[above.rows()..][..better.len()].copy_from_slice(&better);
        keep_falling(&mut values);
        Ok((values, stack(above, &try_product(&s, &basis, interrupt)?)))
    }
}

/// Gives the small values of an iteration in `f32` their last digits, as the variances of their scores.
///
/// Its vectors are so nearly right that each is a window by itself.
pub(crate) fn remeasure<T: Real>(found: &mut Spectrum, z: Operand<'_, T>, rows: f64) {
    let ((m, d), epsilon, values) = (z.shape(), T::EPSILON.to_f64(), &mut found.values);
    // Lower down, what rounding a vector to `f32` adds of the first component would show.
    let [start, end] = [resolvable_share(epsilon), epsilon]
        .map(|share| values.partition_point(|&value| value >= share * values[0]));
    if epsilon == f64::EPSILON || start == end {
        return;
    }
    let u = found.vectors.view().block(0..end, 0..d).to_matrix().cast::<T>();
    values[..end].fill(0.0);
    for block in pieces(0..m, SECOND_PASS_ROWS) {
        let squares = columns::squares((&product(z.block(block, 0..d), u.transposed())).into());
        values.iter_mut().zip(squares).for_each(|(value, sum)| *value += sum / rows);
    }
    keep_falling(values);
}

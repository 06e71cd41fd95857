//! The sizes of an iteration, and when a pair has converged.

/// A product rounds at a few ε·‖A‖, so no residual is asked to fall under this many.
const ROUNDING: f64 = 32.0;
/// The blocks that the basis holds beyond 2k rows. Fewer need more steps, and more make each dearer.
const SPARE_BLOCKS: usize = 12;
/// The blocks that a step holds beside the basis, with those inside a product.
const WORKING_BLOCKS: usize = 6;

/// The sizes and the tolerance of an iteration.
#[derive(Debug, Clone, Copy)]
pub struct Settings {
    /// k, the number of pairs wanted.
    pub count: usize,
    /// b, the rows in a block.
    pub block: usize,
    /// The most rows of the basis: at least 2k + 2b, and at most half the operator's order.
    pub capacity: usize,
    /// The residual, relative to its eigenvalue, at which a pair has converged.
    pub tolerance: f64,
    /// The ε in which the products are rounded.
    pub epsilon: f64,
    /// The error of a product beyond that, if the operator is what is left of a larger one.
    pub noise: f64,
}

impl Settings {
    /// The usual settings for `count` pairs, in blocks of `block`, from products of this `epsilon`.
    pub fn new(count: usize, block: usize, epsilon: f64) -> Self {
        let capacity = count.saturating_mul(2).saturating_add(block.saturating_mul(SPARE_BLOCKS));
        // An eigenvalue's error is about the square of its residual, so these leave it every digit.
        let tolerance = if epsilon > f64::EPSILON { 1e-5 } else { 1e-9 };
        Self { count, block, capacity, tolerance, epsilon, noise: 0.0 }
    }

    /// What the residual of `value` is measured against: itself, unless that asks for less than
    /// the rounding of an operator of this `norm`.
    pub fn size_of(self, value: f64, norm: f64) -> f64 {
        let rounding = ROUNDING * self.epsilon * norm + self.noise;
        value.abs().max(rounding / self.tolerance).clamp(f64::MIN_POSITIVE, f64::MAX)
    }

    pub(super) fn vectors_held(self) -> usize {
        self.capacity + self.count + WORKING_BLOCKS * self.block
    }
}

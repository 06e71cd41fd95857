//! The eigenvalues of D + ρ z zᵀ, for ρ > 0 and ‖z‖ ≤ 1.
//!
//! They are the roots of the *secular equation*
//!
//! > f(λ) = 1/ρ + Σⱼ zⱼ² / (dⱼ − λ) = 0.
//!
//! Between two neighbouring poles f rises from −∞ to ∞, so one root lies in each gap, and the
//! last one beyond the last pole. A tangent is a poor model of such a curve. Instead each step
//! stands in for all poles on the left by the nearest one, likewise on the right, matches value
//! and slope, and solves that model exactly (Li 1993). Bisection catches a step that strays.

use alloc::vec::Vec;

use hotelling_matrix::vector::{largest_magnitude, pole_sums};
use hotelling_matrix::{Real, power_of_two_below};

use crate::EigenError;

/// The model needs three to five steps. After this many, every other step is a bisection,
const MODEL_STEPS: usize = 24;
/// so that even a root at ε³ of its gap is pinned down within this many.
const MAX_STEPS: usize = 500;

/// A root, as an offset from the nearer pole. The sum would round away the digits that matter.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Root<T> {
    pub(crate) origin: T,
    pub(crate) offset: T,
}

impl<T: Real> Root<T> {
    /// pole − λ, to full relative accuracy however close they are.
    #[inline]
    pub(crate) fn distance_to(self, pole: T) -> T {
        (pole - self.origin) - self.offset
    }
}

/// The secular function, with rising poles dⱼ and positive weights zⱼ².
pub(crate) struct Secular<T> {
    pub(crate) poles: Vec<T>,
    weights: Vec<T>,
    rho: T,
    /// A block may be tiny beside the whole matrix, so it gets its own unit.
    unit: T,
}

/// f at one point.
struct Sample<T> {
    value: T,
    /// The slopes that are due to the poles on the left and on the right.
    slopes: [T; 2],
    /// Below this, the value is rounding.
    noise: T,
}

impl<T: Real> Secular<T> {
    /// The function of the given places of D and z, which must be in rising order of dⱼ.
    pub(crate) fn new(d: &[T], rho: T, z: &[T], places: impl Iterator<Item = usize>) -> Self {
        let unit = power_of_two_below(largest_magnitude(d).max(rho));
        let (poles, weights) = places.map(|j| (d[j] / unit, z[j] * z[j])).unzip();
        Self { poles, weights, rho: rho / unit, unit }
    }

    /// λ, in the unit of D.
    pub(crate) fn eigenvalue(&self, root: Root<T>) -> T {
        (root.origin + root.offset) * self.unit
    }

    /// The root that follows pole `i`, in O(n) operations a step.
    pub(crate) fn root(&self, i: usize) -> Result<Root<T>, EigenError> {
        let half = T::from_f64(0.5);
        let next_pole = self.poles.get(i + 1).copied();
        // The last root is at most ρ‖z‖² past its pole.
        let gap = next_pole.map_or(self.rho / half, |pole| pole - self.poles[i]);
        let mut root = Root { origin: self.poles[i], offset: half * gap };
        let mut sample = self.sample(i, root);
        let (mut low, mut high) = (T::ZERO, gap);
        if let Some(pole) = next_pole.filter(|_| sample.value < T::ZERO) {
            (root, low, high) = (Root { origin: pole, offset: -half * gap }, -gap, T::ZERO);
        }
        for step in 0..MAX_STEPS {
            *(if sample.value < T::ZERO { &mut low } else { &mut high }) = root.offset;
            if sample.value.abs() <= sample.noise || high - low <= T::EPSILON * root.offset.abs() {
                return Ok(root);
            }
            let guess = self.root_of_model(i, root, &sample);
            let is_sound = low < guess && guess < high && (step < MODEL_STEPS || step % 2 == 0);
            root.offset = if is_sound { guess } else { half * (low + high) };
            sample = self.sample(i, root);
        }
        Err(EigenError::NotConverged { iterations: MAX_STEPS })
    }

    fn sample(&self, i: usize, Root { origin, offset }: Root<T>) -> Sample<T> {
        let (left, left_slope) = pole_sums(&self.poles[..=i], &self.weights[..=i], origin, offset);
        let (right, right_slope) =
            pole_sums(&self.poles[i + 1..], &self.weights[i + 1..], origin, offset);
        let constant = T::ONE / self.rho;
        let noise = T::from_f64(2.0) * T::EPSILON * (constant + right - left);
        Sample { value: constant + left + right, slopes: [left_slope, right_slope], noise }
    }

    /// The offset μ where c + s/(0 − μ) + t/(g − μ) is zero, with the origin's pole at 0 and the other at g.
    fn root_of_model(&self, i: usize, root: Root<T>, sample: &Sample<T>) -> T {
        let (two, mu) = (T::from_f64(2.0), root.offset);
        let (near, far) = if mu > T::ZERO { (0, 1) } else { (1, 0) };
        let (s, c) = (mu * sample.slopes[near] * mu, sample.value + mu * sample.slopes[near]);
        let Some(&other_pole) = self.poles.get(i + far) else { return s / c };
        let (g, distance) = (other_pole - root.origin, root.distance_to(other_pole));
        let (t, c) = (distance * sample.slopes[far] * distance, c - distance * sample.slopes[far]);
        // Clearing denominators gives cμ² − bμ + sg = 0. Both forms of its root avoid cancellation.
        // The discriminant b² − 4csg is written as a sum, so that rounding cannot make it negative.
        let (b, difference) = (c * g + s + t, c * g - s + t);
        let radical = (difference * difference + two * s * two * t).sqrt();
        if b > T::ZERO { two * s * g / (b + radical) } else { (b - radical) / (two * c) }
    }
}

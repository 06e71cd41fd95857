//! Lab 3: a Householder reflector.
//!
//! H = I − τ v vᵀ, with τ = 2/(vᵀv), is the mirror at right angles to v. One such mirror can send
//! any vector onto an axis, and so turn all its other entries into zeros.

use crate::matrix::{add_multiple, dot, norm};

/// H = I − τ v vᵀ. With τ = 0 it is the identity.
#[derive(Debug, Clone)]
pub struct Reflector {
    /// The normal of the mirror, of any length.
    pub v: Vec<f64>,
    /// τ.
    pub tau: f64,
}

impl Reflector {
    /// H·y, without forming H.
    pub fn apply(&self, y: &[f64]) -> Vec<f64> {
        // Solution: subtract from y the right multiple of v (qr.md)
        let mut image = y.to_vec();
        add_multiple(&mut image, -self.tau * dot(&self.v, y), &self.v);
        image
        // End of solution
    }

    /// The reflector that sends x to (0, …, 0, β), and that β. If x is zero, it is the identity.
    pub fn onto_last_axis(x: &[f64]) -> (Self, f64) {
        // Solution: choose β, then put the mirror halfway between x and its image (qr.md)
        let last = x.len() - 1;
        let beta = -norm(x).copysign(x[last]);
        let mut v = x.to_vec();
        v[last] -= beta;
        let tau = if beta == 0.0 { 0.0 } else { 2.0 / dot(&v, &v) };
        (Self { v, tau }, beta)
        // End of solution
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::at_most;
    use crate::check::{close, over, within};

    #[test]
    fn the_diagonal_mirror_swaps_two_entries() {
        let mirror = Reflector { v: vec![1.0, -1.0], tau: 1.0 };
        close(&mirror.apply(&[3.0, 7.0]), &[7.0, 3.0], "H·y = y − τ(vᵀy)·v.");
    }

    #[test]
    fn a_vector_lands_on_the_last_axis() {
        for (x, expected) in [([2.0, 3.0, 6.0], -7.0), ([2.0, 3.0, -6.0], 7.0)] {
            let (mirror, beta) = Reflector::onto_last_axis(&x);
            close(&[beta], &[expected], "β is ±‖x‖, with the sign opposite to the last entry.");
            close(&mirror.apply(&x), &[0.0, 0.0, beta], "v = x − β·e, and τ = 2/(vᵀv).");
        }
    }

    #[test]
    fn a_vector_near_the_axis_is_cleared_too() {
        let x = [1e-9, 1.0];
        let image = Reflector::onto_last_axis(&x).0.apply(&x);
        within(
            1e-20,
            &image[..1],
            &[0.0],
            "Even a small entry must be cleared. With the other sign of β, x − β·e cancels.",
        );
    }

    #[test]
    fn the_zero_vector_gives_the_identity() {
        let (mirror, _) = Reflector::onto_last_axis(&[0.0, 0.0]);
        close(&mirror.apply(&[1.0, 2.0]), &[1.0, 2.0], "There is nothing to clear: set τ = 0.");
    }

    #[test]
    fn a_last_entry_of_zero_gets_one_sign_or_the_other() {
        let (mirror, beta) = Reflector::onto_last_axis(&[3.0, 4.0, 0.0]);
        let advice = "If the last entry is zero, either sign will do, but β is still ±‖x‖.";
        close(&mirror.apply(&[3.0, 4.0, 0.0]), &[0.0, 0.0, 5_f64.copysign(beta)], advice);
    }

    #[test]
    fn a_tiny_vector_is_not_taken_for_zero() {
        let x = [3e-30, 4e-30];
        let image = Reflector::onto_last_axis(&x).0.apply(&x);
        close(&over(1e-30, &image), &[0.0, -5.0], "Compare with zero, not with a small number.");
    }

    #[test]
    fn a_reflection_takes_work_in_proportion_to_the_length() {
        let mirror = Reflector { v: vec![1.0; 200], tau: 0.01 };
        let advice = "Do not form H, and compute vᵀy only once.";
        at_most(20 * 200, advice, || mirror.apply(&[1.0; 200]));
    }
}

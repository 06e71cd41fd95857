//! Savitzky and Golay's (1964) filter: smoothing and derivatives by local polynomials.
//!
//! Let q₀, …, qₚ be the polynomials that are orthonormal over the w places of a window. The best
//! polynomial of degree p through the cells x is then Σ (qₖ·x) qₖ, and its derivative at the place
//! t is Σ (qₖ·x) qₖ′(t). That is a fixed combination of the cells, so a row takes O(dw) operations.
//! A cell near an end of the row has no window around it, and uses the polynomial of the first or
//! the last window, as scipy's `savgol_filter` does.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::Matrix;
use hotelling_matrix::vector::{add_multiple, dot};
use libm::sqrt;

/// Beyond this, the recurrence loses digits in a window that is hardly longer.
pub(super) const MOST_DEGREE: usize = 12;

#[derive(Debug, Clone)]
pub(super) struct Filter {
    /// A row for each qₖ, and for its derivative, with a column for each place.
    values: Matrix<f64>,
    derivatives: Matrix<f64>,
    /// The combination for the middle of a window.
    middle: Vec<f64>,
    only_smooths: bool,
}

impl Filter {
    pub fn new(window: usize, degree: usize, derivative: usize) -> Self {
        let values = polynomials(window, degree, None);
        let differentiate = |lower, order| polynomials(window, degree, Some((order, &lower)));
        let derivatives = (1..=derivative).fold(values.clone(), differentiate);
        let mut middle = vec![0.0; window];
        for k in 0..=degree {
            add_multiple(&mut middle, derivatives[(k, window / 2)], values.row(k));
        }
        Self { values, derivatives, middle, only_smooths: derivative == 0 }
    }

    /// Filters a row that is at least as long as the window.
    ///
    /// Each window is measured from its middle cell, so that a baseline costs no digits and the
    /// derivative of a flat stretch is exactly zero.
    pub fn apply(&self, cells: &mut [f64]) {
        let (x, window) = (cells.to_vec(), self.middle.len());
        let (half, last) = (window / 2, x.len() - window);
        let level = |origin: f64| if self.only_smooths { origin } else { 0.0 };
        for (cell, x) in cells[half..].iter_mut().zip(x.windows(window)) {
            let terms = x.iter().zip(&self.middle).map(|(cell, weight)| weight * (cell - x[half]));
            *cell = level(x[half]) + terms.sum::<f64>();
        }
        for (start, places) in [(0, 0..half), (last, half + 1..window)] {
            let origin = x[start + half];
            let offsets = Vec::from_iter(x[start..][..window].iter().map(|cell| cell - origin));
            let edge = &mut cells[start..][places.clone()];
            edge.fill(level(origin));
            for (q, derivative) in self.values.iter_rows().zip(self.derivatives.iter_rows()) {
                add_multiple(edge, dot(q, &offsets), &derivative[places.clone()]);
            }
        }
    }
}

/// Gram's polynomials at the places t of a window, counted from its middle, or their derivatives
/// of an order s, given those of the order below. They follow the recurrence
///
/// ```text
/// bₖ₊₁ qₖ₊₁⁽ˢ⁾ = t qₖ⁽ˢ⁾ + s qₖ⁽ˢ⁻¹⁾ − bₖ qₖ₋₁⁽ˢ⁾,    bₖ² = k² (w² − k²) / (16k² − 4).
/// ```
fn polynomials(window: usize, degree: usize, lower: Option<(usize, &Matrix<f64>)>) -> Matrix<f64> {
    let w = window as f64;
    let b = |k: f64| k * sqrt((w * w - k * k) / (16.0 * k * k - 4.0));
    let mut q = Matrix::zeros(degree + 1, window);
    q.row_mut(0).fill(if lower.is_none() { 1.0 / sqrt(w) } else { 0.0 });
    for k in 0..degree {
        for place in 0..window {
            let t = place as f64 - (window / 2) as f64;
            let below = lower.map_or(0.0, |(s, lower)| s as f64 * lower[(k, place)]);
            let before = if k == 0 { 0.0 } else { b(k as f64) * q[(k - 1, place)] };
            q[(k + 1, place)] = (t * q[(k, place)] + below - before) / b(k as f64 + 1.0);
        }
    }
    q
}

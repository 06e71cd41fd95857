//! Lab 10: a step of expectation–maximisation, for probabilistic PCA with one component.
//!
//! A centred row is z = y·w + noise, where the code y is a standard Gaussian number and each cell's
//! noise has the variance σ². A cell that is NaN is a gap.

use crate::matrix::Matrix;

/// The parameters.
#[derive(Debug, Clone)]
pub struct Model {
    /// w: one loading for each feature.
    pub w: Vec<f64>,
    /// σ².
    pub noise: f64,
}

impl Model {
    /// The E step for one row: the mean ȳ and the variance P of its code, given its cells.
    pub fn posterior(&self, row: &[f64]) -> (f64, f64) {
        // Solution: M, ȳ and P from the cells that are present (probabilistic.md)
        let present = || row.iter().zip(&self.w).filter(|(z, _)| !z.is_nan());
        let m = self.noise + present().map(|(_, w)| w * w).sum::<f64>();
        (present().map(|(z, w)| z * w).sum::<f64>() / m, self.noise / m)
        // End of solution
    }

    /// The E step for all rows, and then the M step: first the new w, and with it the new σ².
    pub fn em_step(&self, z: &Matrix) -> Self {
        // Solution: regress each feature on the codes, without forgetting P (probabilistic.md)
        let codes: Vec<(f64, f64)> = (0..z.rows()).map(|i| self.posterior(z.row(i))).collect();
        let (mut w, mut squares, mut cells) = (Vec::new(), 0.0, 0.0);
        for j in 0..z.columns() {
            let present = || z.column(j).into_iter().zip(&codes).filter(|(z, _)| !z.is_nan());
            let loading = present().map(|(z, (y, _))| z * y).sum::<f64>()
                / present().map(|(_, (y, p))| y * y + p).sum::<f64>();
            for (z, (y, p)) in present() {
                squares += (z - loading * y).powi(2) + loading * loading * p;
                cells += 1.0;
            }
            w.push(loading);
        }
        Self { w, noise: squares / cells }
        // End of solution
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::{close, within};

    #[test]
    fn a_row_with_a_gap_has_the_chapters_posterior() {
        let root = 3_f64.sqrt();
        let (mean, variance) = Model { w: vec![root; 2], noise: 2.0 }.posterior(&[5.0, f64::NAN]);
        close(
            &[mean, variance],
            &[root, 0.4],
            "Leave the gap out of both sums: M is 3 + 2, and P is σ²/M.",
        );
    }

    #[test]
    fn a_gap_may_be_anywhere_and_a_zero_is_no_gap() {
        let model = Model { w: vec![5.0, -2.0, 1.0], noise: 3.0 };
        let (mean, variance) = model.posterior(&[f64::NAN, 4.0, 0.0]);
        let advice =
            "Pair each cell with its own loading before you skip the gaps, which are NaN only.";
        close(&[mean, variance], &[-1.0, 0.375], advice);
        let (mean, variance) = model.posterior(&[f64::NAN; 3]);
        close(
            &[mean, variance],
            &[0.0, 1.0],
            "Without any cell, the code keeps its prior, N(0, 1).",
        );
    }

    #[test]
    fn the_order_of_the_rows_does_not_matter() {
        let (rows, start) =
            ([[4.0, 2.0], [-2.0, f64::NAN]], Model { w: vec![1.0, 2.0], noise: 3.0 });
        let [a, b] =
            [rows, [rows[1], rows[0]]].map(|rows| start.em_step(&Matrix::from_rows(&rows)));
        close(&a.w, &b.w, "Pair each cell with its own row's code before you skip the gaps.");
    }

    #[test]
    fn one_step_skips_the_gaps() {
        // The codes have (ȳ, P) = (2, ⅓) and (−1, ½).
        let z = Matrix::from_rows(&[[4.0, 2.0], [-2.0, f64::NAN]]);
        let next = Model { w: vec![1.0, 1.0], noise: 1.0 }.em_step(&z);
        close(
            &next.w,
            &[12.0 / 7.0, 12.0 / 13.0],
            "Sum ȳ² + P over the rows that have the feature.",
        );
        close(
            &[next.noise],
            &[96.0 / 91.0],
            "Use the new w with the old ȳ and P, add w²·P, and divide by the 3 cells.",
        );
    }

    #[test]
    fn many_steps_reach_the_closed_form() {
        let z = Matrix::from_rows(&[[3.0, 1.0], [1.0, 3.0], [-3.0, -1.0], [-1.0, -3.0]]);
        let start = Model { w: vec![1.0, 0.0], noise: 1.0 };
        let model = (0..200).fold(start, |model, _| model.em_step(&z));
        let (found, root) = ([model.w[0], model.w[1], model.noise], 3_f64.sqrt());
        within(1e-9, &found, &[root, root, 2.0], "Without P, the noise comes out too small.");
    }
}

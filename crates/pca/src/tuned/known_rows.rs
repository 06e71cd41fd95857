//! The rows of a wide table's C = F·Fᵀ that sparse PCA has needed so far.
//!
//! Each takes a pass over the whole of F, and a search asks for the same few again and again. So
//! they are made many at a time, and kept.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::cell::RefCell;

use hotelling_matrix::Matrix;
use hotelling_matrix::vector::{add_multiple, dot};

/// The most entries that are kept, in 64 MiB. Beyond, the collection starts afresh.
const MOST_ENTRIES: usize = 1 << 23;

/// The entries that are made at once.
const ENTRIES_AT_ONCE: usize = 1 << 19;

#[derive(Clone, Default)]
pub(crate) struct KnownRows(RefCell<BTreeMap<usize, Vec<f64>>>);

impl KnownRows {
    /// Shows `see` each of the `features` with its row, in order.
    pub(crate) fn each(
        &self,
        f: &Matrix<f64>,
        features: &[usize],
        mut see: impl FnMut(usize, &[f64]),
    ) {
        let (mut known, d) = (self.0.borrow_mut(), f.rows());
        for features in features.chunks(ENTRIES_AT_ONCE.div_ceil(d)) {
            if known.len() * d > MOST_ENTRIES {
                known.clear();
            }
            let new = Vec::from_iter(features.iter().copied().filter(|j| !known.contains_key(j)));
            match new[..] {
                // A product would copy F first.
                [j] => {
                    known.extend([(j, f.iter_rows().map(|other| dot(other, f.row(j))).collect())]);
                }
                _ => {
                    let rows = f.select_rows(&new) * f.transposed();
                    known.extend(new.into_iter().zip(rows.iter_rows().map(Vec::from)));
                }
            }
            features.iter().for_each(|&j| see(j, &known[&j]));
        }
    }

    /// Takes from each feature j its regression `slopes[j]` on scores of this `variance`.
    pub(crate) fn deflate(&mut self, slopes: &[f64], variance: f64) {
        for (&j, row) in self.0.get_mut() {
            add_multiple(row, -slopes[j] * variance, slopes);
        }
    }
}

#[cfg(test)]
mod tests {
    use hotelling_matrix::Random;
    use hotelling_testkit::{assert_near, naive_product};

    use super::*;

    #[test]
    fn known_rows_follow_a_deflation_and_new_ones_join_them() {
        let (f, mut known) = (Random::new(1).normal_matrix::<f64>(9, 4), KnownRows::default());
        known.each(&f, &[2, 7], |_, _| ());
        // The scores are the first column of F, of which every feature then loses its share.
        known.deflate(&f.column(0), 1.0);
        let left = Matrix::from_fn(9, 4, |j, i| if i == 0 { 0.0 } else { f[(j, i)] });
        let (c, mut seen) = (naive_product::<f64>(&left, &left.transposed()), Vec::new());
        known.each(&left, &[7, 4, 2], |j, row| {
            assert_near(row, c.row(j), 1e-13);
            seen.push(j);
        });
        assert_eq!((seen, known.0.borrow().len()), (Vec::from([7, 4, 2]), 3));
    }
}

//! The means of a file's columns, with which its gaps and those of later files can be filled.

use hotelling::Real;
use hotelling_io::{Batch, SparseRows};

/// Each column's running mean and the weight so far, without its gaps. A running mean leaves a
/// constant column exactly constant, which a sum would not.
#[derive(Clone)]
pub struct Means(Vec<(f64, f64)>);

impl Means {
    pub fn new(columns: usize) -> Self {
        Self(vec![(0.0, 0.0); columns])
    }

    pub fn push<T: Real>(&mut self, rows: &Batch<T>) {
        for (index, row) in rows.values().chunks(self.0.len()).enumerate() {
            let weight = rows.weights().map_or(1.0, |weights| weights[index].to_f64());
            for ((mean, total), value) in self.0.iter_mut().zip(row) {
                if weight > 0.0 && !value.is_nan() {
                    *total += weight;
                    *mean += (value.to_f64() - *mean) * (weight / *total);
                }
            }
        }
    }

    /// The first column that has had no value.
    pub fn empty(&self) -> Option<usize> {
        self.0.iter().position(|&(_, total)| total == 0.0)
    }

    pub fn finish(self) -> Vec<f64> {
        self.0.into_iter().map(|(mean, _)| mean).collect()
    }
}

/// A sparse table has no gaps.
pub fn of_sparse<T: Real>(table: &SparseRows<T>) -> Vec<f64> {
    let (x, weights) = (table.view(), table.labels().weights());
    let weight = |row: usize| weights.map_or(1.0, |weights| weights[row].to_f64());
    let (total, mut means) = ((0..x.rows()).map(weight).sum::<f64>(), vec![0.0; x.columns()]);
    x.entries().for_each(|(i, j, value)| means[j] += weight(i) / total * value.to_f64());
    means
}

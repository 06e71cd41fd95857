//! The record of a bootstrap's intervals.

use alloc::vec::Vec;

use hotelling_pca::saved::{Invalid, matrix, require, rows_of, vector};
use serde::{Deserialize, Serialize};

use super::{Axes, Intervals};

/// [`Intervals`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IntervalsRecord {
    components: [AxesRecord; 2],
    loadings: [AxesRecord; 2],
    ties: Vec<usize>,
    resamples: usize,
    failures: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct AxesRecord {
    vectors: Vec<Vec<f64>>,
    variances: Vec<f64>,
    shares: Vec<f64>,
}

impl IntervalsRecord {
    /// The record of some intervals.
    pub fn of(intervals: &Intervals) -> Self {
        let record = |Axes { vectors, variances, shares }| AxesRecord {
            vectors: rows_of(&vectors),
            variances,
            shares,
        };
        let Intervals { components, loadings, ties, resamples, failures } = intervals.clone();
        Self {
            components: components.map(record),
            loadings: loadings.map(record),
            ties,
            resamples,
            failures,
        }
    }

    /// The intervals again, for k components of d features.
    ///
    /// # Errors
    /// If they are of another shape, or not finite.
    pub fn restore(&self, (k, d): (usize, usize)) -> Result<Intervals, Invalid> {
        let field = "intervals";
        let axes = |record: &AxesRecord| {
            require(record.vectors.len() == k, field, "one for each component")?;
            Ok::<_, Invalid>(Axes {
                vectors: matrix(field, &record.vectors, d)?,
                variances: vector(field, &record.variances, k)?,
                shares: vector(field, &record.shares, k)?,
            })
        };
        let ends = |[low, high]: &[AxesRecord; 2]| Ok::<_, Invalid>([axes(low)?, axes(high)?]);
        require(self.ties.iter().all(|&i| i < k), "ties", "among the components")?;
        let Self { resamples, failures, .. } = *self;
        let (components, loadings) = (ends(&self.components)?, ends(&self.loadings)?);
        Ok(Intervals { components, loadings, ties: self.ties.clone(), resamples, failures })
    }
}

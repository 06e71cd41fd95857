//! The names of the steps of a preparation. `prepare/step.rs` has what they do.

use core::fmt;

/// One thing that is done to every row. It is written and parsed as in `"total=10000"`.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum RowStep {
    /// `log`: the natural logarithm of each cell, which must be above 0.
    Log,
    /// `log1p`: log(1 + x), which suits counts, since it leaves 0 as it is.
    Log1p,
    /// `total=N`: scale the row so that it sums to N, as for counts of unequal depth.
    Total(f64),
    /// `unit`: scale the row to length one, as for embeddings.
    Unit,
    /// `snv`, the standard normal variate of spectroscopy: subtract the row's mean, and divide by
    /// its standard deviation with the divisor d − 1.
    Snv,
    /// `difference`: subtract the row before, as for prices or rates. The first row goes.
    Difference,
}

impl fmt::Display for RowStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Log => f.write_str("log"),
            Self::Log1p => f.write_str("log1p"),
            Self::Total(total) => write!(f, "total={total}"),
            Self::Unit => f.write_str("unit"),
            Self::Snv => f.write_str("snv"),
            Self::Difference => f.write_str("difference"),
        }
    }
}

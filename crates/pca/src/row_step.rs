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
    /// `sqrt`: the square root of each cell, which must not be negative. After `total=1`, this is
    /// Hellinger's transform of species counts.
    Sqrt,
    /// `clr`, the centred log-ratios of a composition: the logarithms, less their mean in the row.
    Clr,
    /// `msc`, multiplicative scatter correction: fit the row as offset + gain × the table's mean
    /// spectrum, subtract the offset and divide by the gain. The mean comes from
    /// [`Preparation::fit`](crate::Preparation::fit).
    Msc,
    /// `savgol=WINDOW:DEGREE:DERIVATIVE`, Savitzky and Golay's filter along the row: fit a
    /// polynomial to the cells around each cell, and take its value or a derivative there.
    Savgol {
        /// The number of cells, which is odd.
        window: usize,
        /// The polynomial's, which is under the window and at most 12.
        degree: usize,
        /// From 0, which only smooths, up to the degree. Neighbouring columns are one unit apart.
        derivative: usize,
    },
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
            Self::Sqrt => f.write_str("sqrt"),
            Self::Clr => f.write_str("clr"),
            Self::Msc => f.write_str("msc"),
            Self::Savgol { window, degree, derivative } => {
                write!(f, "savgol={window}:{degree}:{derivative}")
            }
        }
    }
}

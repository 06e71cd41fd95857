//! The library's errors, which count from 0 and name options, told in a user's terms.

use anyhow::anyhow;
use hotelling::eigen::EigenError;
use hotelling::{Error, Real};
use hotelling_io::{Batch, printable};

use crate::words::counted;

/// An error for which the command line is at fault, and not a file.
pub fn usage(message: impl Into<String>) -> anyhow::Error {
    hotelling_io::Error::usage(message).into()
}

/// What an input and its parts are called.
#[derive(Debug, Clone)]
pub struct Naming {
    pub file: String,
    pub features: Vec<String>,
    /// "line" or "row".
    pub place: &'static str,
}

impl Naming {
    /// For an error about a fit as a whole.
    pub fn explain(&self, error: impl Into<Error>) -> anyhow::Error {
        self.explain_at(error.into(), &|row| format!("row {}", row + 1))
    }

    /// For an error from a call that was given these rows.
    pub fn explain_in<T: Real>(&self, rows: &Batch<T>, error: impl Into<Error>) -> anyhow::Error {
        self.explain_at(error.into(), &|row| format!("{} {}", self.place, rows.place(row)))
    }

    /// Explains the error in `result` if it is the library's, and lets any other pass.
    pub fn locate<T: Real>(
        &self,
        rows: &Batch<T>,
        result: anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        result.map_err(|error| {
            error
                .downcast::<Error>()
                .map_or_else(|other| other, |error| self.explain_in(rows, error))
        })
    }

    fn column(&self, column: usize) -> String {
        let name = self.features.get(column).map(|name| format!("\"{}\"", printable(name)));
        format!("column {}", name.unwrap_or_else(|| (column + 1).to_string()))
    }

    fn explain_at(&self, error: Error, place: &dyn Fn(usize) -> String) -> anyhow::Error {
        let message = match error {
            Error::TooFewRows { rows, needed, .. } => {
                format!(
                    "there is only {} to use, and a fit needs at least {needed}",
                    counted(rows, "row")
                )
            }
            Error::NotFinite { row, column, .. }
            | Error::Eigen(EigenError::NotFinite { row, column, .. }) => {
                format!("{}, {}: the value is not a finite number", place(row), self.column(column))
            }
            Error::ComponentCount { requested, limit, .. }
            | Error::Eigen(EigenError::Count { requested, limit, .. }) => {
                format!(
                    "{requested} components are too many for its size; -k can be at most {limit}"
                )
            }
            Error::Rank { rank, requested, .. } => format!(
                "the data have rank {rank}, so some of {requested} components have no variance; use -k {rank} or fewer"
            ),
            Error::Overflow { column, .. } => {
                format!(
                    "the variance of {} overflows; use --scale, or a larger unit",
                    self.column(column)
                )
            }
            Error::Underflow { column, .. } => {
                format!(
                    "the variance of {} underflows; use --scale, or a smaller unit",
                    self.column(column)
                )
            }
            Error::OutputOverflow { row, .. } => format!("{}: the result overflows", place(row)),
            Error::Weight { row, .. } => {
                format!("{}: the weight is negative or too large", place(row))
            }
            Error::TooLittleWeight { total, .. } => format!(
                "weights count as repeated rows, and these sum to only {total}; scale them up, or use --ddof 0"
            ),
            Error::TooLarge { order, limit, .. } => format!(
                "this needs a {order} x {order} matrix, and the limit is {limit} x {limit}; \
                 `hotelling pca` with a small -k and no --solver needs none"
            ),
            Error::Eigen(EigenError::NotSymmetric { row, column, .. }) => format!(
                "the matrix is not symmetric: {}, {} differs from {}, {}",
                place(row),
                self.column(column),
                place(column),
                self.column(row)
            ),
            Error::EmptyColumn { column, .. } => {
                format!("{} has no values; leave it out with --ignore", self.column(column))
            }
            Error::Penalty { component, limit, .. } => format!(
                "--l1 leaves PC{} no loading at all; try a penalty under {limit:.2e}, or use --nonzeros",
                component + 1
            ),
            Error::FlatLowRank => {
                "all of the variation was taken for outliers; use --scale, or raise --lambda"
                    .to_owned()
            }
            Error::UnknownRows => {
                return usage(
                    "this rule needs the number of rows, which a covariance matrix does not tell; use --choose kaiser or --variance",
                );
            }
            Error::InvalidOption { .. } => return usage(error.to_string()),
            other => other.to_string(),
        };
        anyhow!("{}: {message}", self.file)
    }
}

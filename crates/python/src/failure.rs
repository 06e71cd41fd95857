//! The program's messages as Python's exceptions, with keywords in place of flags.

use hotelling::eigen::EigenError;
use hotelling::saved::SavedError;
use hotelling::{Error, MatrixError};
use hotelling_analysis::{Message, Naming, Remedy, Setting};
use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyValueError};

pub type Outcome<T> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// It is worded once the columns' names are at hand.
    Library(Error),
    Worded(Message),
}

macro_rules! from_library {
    ($($error:ty),*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::Library(error.into())
            }
        }
    )*};
}
from_library!(Error, MatrixError, EigenError, SavedError);

impl From<hotelling_analysis::Error> for Failure {
    fn from(error: hotelling_analysis::Error) -> Self {
        Self::Worded(error.message())
    }
}

impl From<hotelling_io::Error> for Failure {
    fn from(error: hotelling_io::Error) -> Self {
        hotelling_analysis::Error::from(error).into()
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.into_exception(None, 0)
    }
}

pub fn refusal(text: impl Into<Message>) -> Failure {
    Failure::Worded(text.into())
}

impl Failure {
    /// Rows count from 0, as in Python, and so do columns that have no `names`.
    pub fn into_exception(self, names: Option<Vec<String>>, first_row: usize) -> PyErr {
        let error = match self {
            Self::Worded(message) => return PyValueError::new_err(message.worded(keyword)),
            Self::Library(error) => error,
        };
        let names = names.unwrap_or_default();
        let row = |row| format!("row {}", first_row + row);
        let column = |j: usize| match names.get(j) {
            Some(name) => format!("column {name:?}"),
            None => format!("column {j}"),
        };
        PyValueError::new_err(match error {
            Error::Matrix(error @ MatrixError::Memory { .. })
            | Error::Eigen(EigenError::Matrix(error @ MatrixError::Memory { .. })) => {
                return PyMemoryError::new_err(error.to_string());
            }
            Error::NotFinite { row: i, column: j }
            | Error::Matrix(MatrixError::NotFinite { row: i, column: j, .. })
            | Error::Eigen(EigenError::NotFinite { row: i, column: j }) => format!(
                "{}, {}: the value is NaN or infinite. Only ProbabilisticPCA and RobustPCA take \
                NaN, as a gap; otherwise correct it, fill it or drop its row",
                row(i),
                column(j),
            ),
            Error::NotConverged { iterations, residual, .. } => format!(
                "the fit has not converged after {iterations} iterations (residual \
                {residual:.1e}); use scale=True, a smaller n_components or a larger max_iter"
            ),
            Error::Eigen(EigenError::NotSymmetric { row, column }) => format!(
                "the matrix is not symmetric: its entries ({row}, {column}) and ({column}, {row}) \
                differ; if that is only rounding, pass (a + a.T) / 2"
            ),
            Error::Eigen(error) => error.to_string(),
            Error::TooLarge { order, limit } => format!(
                "this needs a {order} x {order} matrix, and the limit is {limit} x {limit}; PCA of \
                a table in memory, with a small n_components, needs none"
            ),
            _ => Naming::default().fault(&error, &row, &column).worded(keyword),
        })
    }
}

/// A setting as a user of the package would write it.
pub fn keyword(Remedy { setting, value }: &Remedy) -> String {
    let name = match (setting, value.as_deref()) {
        (Setting::Scale, _) => return "scale=True".into(),
        (Setting::AsIs, _) => return "as_is=True".into(),
        (Setting::LinearDecoder, _) => return "decoder=\"linear\"".into(),
        (Setting::Calibrate, _) => return "calibrate(X)".into(),
        (Setting::Ignore | Setting::SkipLines, _) => return "X.drop".into(),
        (Setting::Missing, Some("drop") | None) => return "X.dropna()".into(),
        (Setting::Variance, _) => return "a share as n_components".into(),
        (Setting::Command, Some("ppca")) => return "ProbabilisticPCA".into(),
        (Setting::Command, Some(name @ ("pca" | "famd" | "mca"))) => return name.to_uppercase(),
        (Setting::Components | Setting::Choose, _) => "n_components".into(),
        (Setting::MaxIterations | Setting::Epochs, _) => "max_iter".into(),
        (Setting::TopBy, _) => "top_by".into(),
        (Setting::Rotate, _) => "rotation".into(),
        (Setting::Lambda, _) => "outlier_penalty".into(),
        _ => format!("{setting:?}").to_lowercase(),
    };
    match value {
        Some(number) if number.parse::<f64>().is_ok() => format!("{name}={number}"),
        Some(text) => format!("{name}={text:?}"),
        None => name,
    }
}

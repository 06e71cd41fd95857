//! NumPy's and SciPy's arrays, borrowed on the way in and handed over on the way out.

use hotelling::{Error, Matrix, MatrixView, PcaOptions, Preparation, Real, SparseView, Weighted};
use numpy::prelude::*;
use numpy::{Element, PyReadonlyArray1, PyReadonlyArray2, PyReadwriteArray2, PyUntypedArray};
use pyo3::intern;
use pyo3::prelude::*;

use crate::call::Call;
use crate::failure::{Failure, Outcome, refusal};

pub type Object<'py> = Bound<'py, PyAny>;

/// The rows of a table, however it is stored.
#[derive(Debug, Clone, Copy)]
pub enum Rows<'a, T> {
    Dense(MatrixView<'a, T>),
    Sparse(SparseView<'a, T>),
}

pub fn is_single(x: &Object<'_>) -> PyResult<bool> {
    x.getattr(intern!(x.py(), "dtype"))?.eq(numpy::dtype::<f32>(x.py()))
}

/// Runs `job` on the rows of `x`, which are not copied.
pub fn with_rows<T: Real + Element, R: Send>(
    x: &Object<'_>,
    call: &Call,
    job: impl FnOnce(Rows<'_, T>) -> Outcome<R> + Send,
) -> PyResult<R> {
    let py = x.py();
    if x.is_instance_of::<PyUntypedArray>() {
        let array: PyReadonlyArray2<'_, T> = x.extract()?;
        let view = dense(&array)?;
        return call.run(py, || job(Rows::Dense(view)));
    }
    let values: PyReadonlyArray1<'_, T> = x.getattr("data")?.extract()?;
    let (values, (m, d)) = (values.as_slice()?, x.getattr("shape")?.extract()?);
    let is_by_rows = x.getattr("format")?.eq("csr")?;
    let (starts, indices) = (x.getattr("indptr")?, x.getattr("indices")?);
    macro_rules! with_indices {
        ($index:ty) => {{
            let starts: PyReadonlyArray1<'_, $index> = starts.extract()?;
            let indices: PyReadonlyArray1<'_, $index> = indices.extract()?;
            let (starts, indices) = (starts.as_slice()?, indices.as_slice()?);
            call.run(py, || {
                job(Rows::Sparse(match is_by_rows {
                    true => SparseView::from_compressed_rows(starts, indices, values, m, d)?,
                    false => SparseView::from_compressed_columns(starts, indices, values, m, d)?,
                }))
            })
        }};
    }
    if indices.getattr("itemsize")?.eq(4)? { with_indices!(i32) } else { with_indices!(i64) }
}

pub fn dense<'a, T: Real + Element>(
    array: &'a PyReadonlyArray2<'_, T>,
) -> PyResult<MatrixView<'a, T>> {
    let (values, m, d) = (array.as_slice()?, array.shape()[0], array.shape()[1]);
    let view = match array.is_c_contiguous() {
        true => MatrixView::from_row_major(values, m, d),
        false => MatrixView::from_column_major(values, m, d),
    };
    Ok(view.map_err(Failure::from)?)
}

/// One number for each row, if there are any.
pub fn weights<T: Element + Copy>(weights: Option<&Object<'_>>) -> PyResult<Option<Vec<T>>> {
    weights.map(|weights| Ok(weights.extract::<PyReadonlyArray1<'_, T>>()?.to_vec()?)).transpose()
}

pub fn array<T: Real + Element>(py: Python<'_>, matrix: Matrix<T>) -> PyResult<Object<'_>> {
    let (m, d) = matrix.shape();
    Ok(matrix.into_vec().into_pyarray(py).reshape([m, d])?.into_any())
}

/// A new array, which `fill` must write in full. NumPy asks the system for huge pages, as safe Rust
/// cannot, and those can take a third of the time to write for the first time.
pub fn filled_array<'py, T: Element>(
    py: Python<'py>,
    shape: (usize, usize),
    fill: impl FnOnce(&mut [T]) -> PyResult<()>,
) -> PyResult<Object<'py>> {
    let numpy = py.import(intern!(py, "numpy"))?;
    let array = numpy.call_method1(intern!(py, "empty"), (shape, numpy::dtype::<T>(py)))?;
    fill(array.extract::<PyReadwriteArray2<'_, T>>()?.as_slice_mut()?)?;
    Ok(array)
}

pub fn vector<T: Element>(py: Python<'_>, values: Vec<T>) -> Object<'_> {
    values.into_pyarray(py).into_any()
}

impl<'a, T: Real> Rows<'a, T> {
    pub fn shape(self) -> (usize, usize) {
        match self {
            Self::Dense(x) => x.shape(),
            Self::Sparse(x) => x.shape(),
        }
    }

    pub fn dense(self) -> Outcome<MatrixView<'a, T>> {
        match self {
            Self::Dense(x) => Ok(x),
            Self::Sparse(_) => Err(refusal("this needs a dense table; use X.toarray()")),
        }
    }

    /// The same, if every cell is finite.
    pub fn complete(self) -> Outcome<MatrixView<'a, T>> {
        match hotelling_matrix::scan::first_not_finite(self.dense()?) {
            Some((row, column)) => Err(Error::NotFinite { row, column }.into()),
            None => self.dense(),
        }
    }

    /// Runs `job` on the rows after their `preparation`, if there is one.
    pub fn prepared<R>(
        self,
        preparation: Option<&Preparation>,
        job: impl FnOnce(Rows<'_, T>) -> Outcome<R>,
    ) -> Outcome<R> {
        let Some(preparation) = preparation else { return job(self) };
        let outcome = match self {
            Self::Dense(x) => job(Rows::Dense(preparation.apply(&x)?.view())),
            Self::Sparse(x) => job(Rows::Sparse(preparation.apply_sparse(&x)?.view())),
        };
        outcome.map_err(|failure| match failure {
            Failure::Library(error) => before(preparation, error).into(),
            other => other,
        })
    }

    /// Each column's deviation, as a fit with these `options` would find it.
    pub fn deviations(self, options: &PcaOptions, weights: Option<&[T]>) -> Outcome<Vec<f64>> {
        Ok(match (self, weights) {
            (Self::Sparse(x), None) => options.deviations(&x)?,
            (_, None) => options.deviations(&self.dense()?)?,
            (_, Some(weights)) => options.deviations(&Weighted::new(&self.dense()?, weights))?,
        })
    }

    pub fn scores(self, model: &impl hotelling::Model<T>) -> Outcome<Matrix<T>> {
        Ok(match self {
            Self::Dense(x) => model.transform(&x)?,
            Self::Sparse(x) => model.transform_sparse(&x)?,
        })
    }

    pub fn squared_residuals(self, model: &impl hotelling::Model<T>) -> Outcome<Vec<T>> {
        Ok(match self {
            Self::Dense(x) => model.squared_residuals(&x)?,
            Self::Sparse(x) => model.squared_residuals_sparse(&x)?,
        })
    }
}

/// An error about prepared rows, with the place that its cell had before.
fn before(preparation: &Preparation, mut error: Error) -> Error {
    if let Error::NotFinite { row, .. } | Error::OutputOverflow { row } = &mut error {
        let steps = preparation.steps().iter();
        *row += steps.filter(|&&step| step == hotelling::RowStep::Difference).count();
    }
    if let Error::NotFinite { column, .. }
    | Error::EmptyColumn { column }
    | Error::ConstantColumn { column }
    | Error::Overflow { column }
    | Error::Underflow { column } = &mut error
    {
        *column = preparation.kept()[*column];
    }
    error
}

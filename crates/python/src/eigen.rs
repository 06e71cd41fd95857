//! The symmetric eigensolvers, with rising eigenvalues as in NumPy and SciPy.

use std::sync::OnceLock;

use hotelling::eigen::{LanczosOptions, SymmetricEigen};
use hotelling::{Matrix, Operator};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::call::Call;
use crate::failure::{Outcome, refusal};
use crate::model::Number;
use crate::options::{Options, given};
use crate::table::{Object, Rows, array, dense, is_single, vector, with_rows};

/// The eigenvalues, and the eigenvectors as rows.
type Pairs<'py> = (Object<'py>, Object<'py>);

#[pyfunction]
pub fn eigh<'py>(a: &Object<'py>, call: &Call) -> PyResult<Pairs<'py>> {
    fn of<'py, T: Number>(a: &Object<'py>, call: &Call) -> PyResult<Pairs<'py>> {
        let options = SymmetricEigen::options();
        let solve =
            |a: Rows<'_, T>| Ok(options.decompose_interruptible(&a.dense()?, || call.goes_on())?);
        rising(a.py(), with_rows(a, call, solve)?)
    }
    in_precision!(is_single(a)?, of(a, call))
}

/// `a` is a matrix, or has a method `matmat`. The `kind` of the options is SciPy's `which`.
#[pyfunction]
pub fn eigsh<'py>(a: &Object<'py>, options: Options, call: &Call) -> PyResult<Pairs<'py>> {
    fn of<'py, T: Number>(a: &Object<'py>, options: &Options, call: &Call) -> PyResult<Pairs<'py>> {
        let pairs = with_rows::<T, _>(a, call, |a| match a {
            Rows::Dense(a) => lanczos(&a, options, call),
            Rows::Sparse(a) => lanczos(&a, options, call),
        });
        rising(a.py(), pairs?)
    }
    if !a.hasattr("matmat")? {
        return in_precision!(is_single(a)?, of(a, &options, call));
    }
    let (shape, error) = (a.getattr("shape")?.extract()?, OnceLock::new());
    let products = Products { operator: a.clone().unbind(), shape, error };
    let pairs = call.run(a.py(), || lanczos(&products, &options, call));
    rising(a.py(), products.error.into_inner().map_or(pairs, Err)?)
}

fn lanczos<T: Number>(
    a: &dyn Operator<T>,
    it: &Options,
    call: &Call,
) -> Outcome<SymmetricEigen<T>> {
    let count = it.components.unwrap_or(1);
    let end = if it.kind == "SA" {
        LanczosOptions::smallest(count)
    } else {
        LanczosOptions::largest(count)
    };
    let options = given!(end, it, tolerance, max_iterations);
    Ok(match &it.kind[..] {
        "LM" => options.decompose_by_magnitude(a, |_| call.goes_on())?,
        "LA" | "SA" => options.decompose_observed(a, |_| call.goes_on())?,
        other => {
            let fault = format!("which must be \"LM\", \"LA\" or \"SA\", not {other:?}");
            return Err(refusal(fault + "; without negative eigenvalues, \"SA\" is \"SM\""));
        }
    })
}

fn rising<T: Number>(py: Python<'_>, pairs: SymmetricEigen<T>) -> PyResult<Pairs<'_>> {
    let (mut values, mut vectors) = pairs.into_parts();
    if values.first() > values.last() {
        values.reverse();
        let mut rows = vectors.iter_rows_mut();
        while let (Some(first), Some(last)) = (rows.next(), rows.next_back()) {
            first.swap_with_slice(last);
        }
    }
    Ok((vector(py, values), array(py, vectors)?))
}

/// An operator that Python multiplies by. If that raises, the products are NaN, which ends the
/// iteration, and the exception is kept.
struct Products {
    operator: Py<PyAny>,
    shape: (usize, usize),
    error: OnceLock<PyErr>,
}

impl Operator<f64> for Products {
    fn shape(&self) -> (usize, usize) {
        self.shape
    }

    fn apply(&self, vectors: &Matrix<f64>) -> Matrix<f64> {
        let images = Python::attach(|py| {
            let columns = array(py, vectors.clone())?.getattr("T")?;
            let images = self.operator.bind(py).call_method1("matmat", (columns,))?;
            let images = py.import("numpy")?.call_method1("require", (images, "f8", "CAE"))?;
            let images = images.call_method1("reshape", (self.shape.0, vectors.rows()))?;
            Ok(dense(&images.extract::<PyReadonlyArray2<'_, f64>>()?)?.transposed().to_matrix())
        });
        images.unwrap_or_else(|error| {
            self.error.get_or_init(|| error);
            Matrix::from_fn(vectors.rows(), self.shape.0, |_, _| f64::NAN)
        })
    }
}

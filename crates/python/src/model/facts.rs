//! What a model knows of its fit, by name and in scikit-learn's conventions.

use hotelling::{AnyModel, Matrix, Model as _, Real};
use hotelling_interpret::Intervals;
use hotelling_pca::support::{Fitted, PcaParts};
use hotelling_relatives::Goodness;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;

use super::{Model, Number, categories};
use crate::table::{Object, array, vector};

pub fn fact<'py, T: Number>(py: Python<'py>, owner: &Model, name: &str) -> PyResult<Object<'py>> {
    let saved = owner.saved::<T>()?;
    let (model, list) = (saved.model(), |values: Vec<T>| Ok(vector(py, values)));
    let (columns, convergence) = (model.columns(), model.convergence());
    // The rows, each as often as its weight says, and what the variances were divided by.
    let weight = model.pca().and_then(PcaParts::sample).map(|tally| tally.weight);
    let weight = weight.or(model.rows().map(|rows| rows as f64)).unwrap_or(f64::NAN);
    let divisor = weight - columns.preprocessing.ddof as f64;
    let squares = |variances: &[T]| times(variances, divisor);
    let deviations = columns.deviations.iter();

    match (name, model) {
        ("kind", _) => kind(model).into_bound_py_any(py),
        ("names", _) => saved.input_features().into_bound_py_any(py),
        ("features", _) => saved.features().into_bound_py_any(py),
        ("kept", _) => saved.preparation().map(|it| it.kept().to_vec()).into_bound_py_any(py),
        ("ranking", _) => {
            saved.preparation().map(|it| it.ranking().to_string()).into_bound_py_any(py)
        }
        ("steps", _) => {
            let steps = saved.preparation().into_iter().flat_map(|it| it.steps());
            Vec::from_iter(steps.map(ToString::to_string)).into_bound_py_any(py)
        }
        ("preprocessing", _) => {
            let it = columns.preprocessing;
            (it.center, it.standardize, it.ddof).into_bound_py_any(py)
        }
        ("count", _) => model.code_length().into_bound_py_any(py),
        ("rows", _) => model.rows().into_bound_py_any(py),
        ("convergence", _) => (convergence.converged, convergence.iterations, convergence.residual)
            .into_bound_py_any(py),
        ("intervals", _) => {
            saved.intervals().map(|it| ends(py, it)).transpose()?.into_bound_py_any(py)
        }
        ("resampling", _) => {
            saved.intervals().map(|it| (it.ties, it.failures)).into_bound_py_any(py)
        }
        ("goodness", _) => {
            let numbers = |it: Goodness| {
                (it.chi_squared, it.degrees_of_freedom, it.p_value, it.rmsea, it.tli, it.bic)
            };
            saved.goodness().map(numbers).into_bound_py_any(py)
        }
        ("is_calibrated", _) => saved.calibration().is_some().into_bound_py_any(py),
        ("holds_rows", _) => model.holds_rows().into_bound_py_any(py),
        ("has_loadings", _) => model.has_loadings().into_bound_py_any(py),
        ("lacks_digits", _) => {
            model.pca().is_some_and(|pca| pca.needs_second_pass()).into_bound_py_any(py)
        }
        ("is_whitened", _) => {
            model.pca().is_some_and(|pca| pca.is_whitened()).into_bound_py_any(py)
        }
        ("mean", _) => list(model.mean().into()),
        ("scale", _) => list(model.scale().into()),
        ("column_variances", _) => {
            let own = deviations.zip(model.scale()).map(|(&deviation, &scale)| deviation * scale);
            list(times(&Vec::from_iter(own.map(|it| it * it)), divisor / weight))
        }
        ("variances", _) => list(model.explained_variance().into()),
        ("shares", _) => list(model.explained_variance_ratio()),
        ("squares", _) => list(squares(model.explained_variance())),
        ("singular_values", _) => {
            list(squares(model.explained_variance()).into_iter().map(Real::sqrt).collect())
        }
        ("loadings", _) => array(py, model.loadings()),

        ("rotation", AnyModel::Rotated(it)) => {
            format!("{:?}", it.method()).to_lowercase().into_bound_py_any(py)
        }
        ("rotation", _) => Ok(py.None().into_bound(py)),
        ("noise", AnyModel::Probabilistic(it)) => {
            it.noise_variance().to_f64().into_bound_py_any(py)
        }
        ("rank", AnyModel::Robust(it)) => it.rank().into_bound_py_any(py),
        ("hidden", AnyModel::Autoencoder(it)) => it.hidden().into_bound_py_any(py),
        ("error", AnyModel::Autoencoder(it)) => it.training_error().to_f64().into_bound_py_any(py),

        ("components", AnyModel::Factor(it)) => {
            let (w, units) = (it.loadings(), &columns.deviations);
            array(py, Matrix::from_fn(w.rows(), w.columns(), |i, j| w[(i, j)] * units[j]))
        }
        ("noise", AnyModel::Factor(it)) => {
            list(deviations.zip(it.uniquenesses()).map(|(&unit, &psi)| psi * unit * unit).collect())
        }
        ("uniquenesses", AnyModel::Factor(it)) => list(it.uniquenesses().into()),
        ("correlations", AnyModel::Factor(it)) => array(py, it.component_correlations()),
        ("log_likelihood", AnyModel::Factor(it)) => it.log_likelihood().into_bound_py_any(py),

        ("components", AnyModel::Kernel(it)) => {
            let (alpha, lambda) = (it.components(), squares(it.explained_variance()));
            let unit = |i: usize, j| alpha[(i, j)] * lambda[i].sqrt();
            array(py, Matrix::from_fn(alpha.rows(), alpha.columns(), unit))
        }
        ("kernel", AnyModel::Kernel(it)) => {
            let name = format!("{:?}", it.kernel()).to_lowercase().replace("polynomial", "poly");
            (name, it.gamma(), it.degree(), it.constant()).into_bound_py_any(py)
        }
        ("fitted_rows", AnyModel::Kernel(it)) => array(py, it.fitted_rows()),
        ("fitted_scores", AnyModel::Kernel(it)) => array(py, it.fitted_scores().cast::<T>()),

        ("components", _) => {
            model.components().map(|u| array(py, u.clone())).transpose()?.into_bound_py_any(py)
        }
        (_, AnyModel::Categorical(it)) => categories::fact(py, it, name),
        _ => Err(PyKeyError::new_err(name.to_owned())),
    }
}

/// Both ends of the components, and of the loadings with their variances and their shares.
fn ends(py: Python<'_>, intervals: Intervals) -> PyResult<[[Object<'_>; 2]; 4]> {
    let Intervals { components: [least, most], loadings: [low, high], .. } = intervals;
    Ok([
        [array(py, least.vectors)?, array(py, most.vectors)?],
        [array(py, low.vectors)?, array(py, high.vectors)?],
        [low.variances, high.variances].map(|end| vector(py, end)),
        [low.shares, high.shares].map(|end| vector(py, end)),
    ])
}

fn times<T: Real>(values: &[T], factor: f64) -> Vec<T> {
    values.iter().map(|value| T::from_f64(value.to_f64() * factor)).collect()
}

fn kind<T: Real>(model: &AnyModel<T>) -> &'static str {
    match model {
        AnyModel::Probabilistic(_) => "ppca",
        AnyModel::Sparse(_) => "sparse",
        AnyModel::Robust(_) => "robust",
        AnyModel::Autoencoder(_) => "autoencoder",
        AnyModel::Factor(_) => "factor",
        AnyModel::Kernel(_) => "kernel",
        AnyModel::Categorical(it) => categories::kind(it),
        _ => "pca",
    }
}

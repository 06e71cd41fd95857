//! The way of every fit: borrow the table, prepare its rows, fit, and name the features.

use std::ops::ControlFlow;

use hotelling::prelude::*;
use hotelling::saved::SavedModel;
use hotelling::{AnyModel, Decoder, Kernel, Optimizer, Real, Step};
use pyo3::prelude::*;

use crate::call::Call;
use crate::failure::{Outcome, refusal};
use crate::found::Found;
use crate::model::{Model as Fitted, Number, named};
use crate::options::{Options, chosen, given, last};
use crate::table::{Object, array, is_single, weights, with_rows};
use crate::{factor, pca};

#[pyfunction]
pub fn fit<'py>(
    x: &Object<'py>,
    weights: Option<&Object<'py>>,
    options: Options,
    call: &Call,
) -> PyResult<(Fitted, Vec<Object<'py>>)> {
    in_precision!(is_single(x)?, fit_as(x, weights, &options, call))
}

fn fit_as<'py, T: Number>(
    x: &Object<'py>,
    row_weights: Option<&Object<'py>>,
    options: &Options,
    call: &Call,
) -> PyResult<(Fitted, Vec<Object<'py>>)> {
    let weights = weights::<T>(row_weights)?;
    let (model, tables) = with_rows(x, call, |rows| {
        let preparation = options.preparation(rows, weights.as_deref())?;
        let found = rows.prepared(preparation.as_ref(), |rows| match &options.kind[..] {
            "pca" => {
                let weights = weights.as_deref().map(|weights| last(weights, rows.shape().0));
                pca::of_rows(rows, weights, options, call)
            }
            "factor" => factor::fit(rows.dense()?, options, call),
            "robust" => robust(rows.dense()?, options, call),
            _ => Ok(other(rows.dense()?, options, call)?.into()),
        })?;
        let saved = named(found.model, preparation, options.names.clone())?;
        let saved = found.intervals.iter().try_fold(saved, SavedModel::with_intervals)?;
        let saved = found.goodness.into_iter().fold(saved, SavedModel::with_goodness);
        Ok((Fitted::new(saved), found.tables))
    })?;
    Ok((model, tables.into_iter().map(|table| array(x.py(), table)).collect::<PyResult<_>>()?))
}

fn other<T: Real>(x: MatrixView<'_, T>, it: &Options, call: &Call) -> Outcome<AnyModel<T>> {
    macro_rules! iterative {
        ($builder:expr $(, $name:ident $(= $value:expr)?)*) => {
            given!($builder, it, components, center, standardize, max_iterations, tolerance $(, $name $(= $value)?)*)
                .observe(call.observer())
                .fit(&x)?
        };
    }
    Ok(match &it.kind[..] {
        "ppca" => iterative!(ProbabilisticPca::options(), seed).into(),
        "sparse" => {
            let (counts, penalties) = (it.nonzeros.as_deref(), it.l1.as_deref());
            iterative!(SparsePca::options(), ridge, nonzeros = counts, l1 = penalties).into()
        }
        "autoencoder" => {
            let decoders = [("mirrored", Decoder::Mirrored), ("linear", Decoder::Linear)];
            let optimizers = [
                ("descent", Optimizer::GradientDescent),
                ("momentum", Optimizer::Momentum),
                ("adam", Optimizer::Adam),
            ];
            let shape = chosen("decoder", &it.decoder, &decoders)?;
            let moves = chosen("optimizer", &it.optimizer, &optimizers)?;
            let layers = Autoencoder::options().hidden(&it.hidden);
            iterative!(layers, seed, step_size, batch_size, decoder = shape, optimizer = moves)
                .into()
        }
        "kernel" => kernel(x, it, call)?.into(),
        kind => return Err(refusal(format!("there is no model {kind:?}"))),
    })
}

fn robust<T: Real>(x: MatrixView<'_, T>, it: &Options, call: &Call) -> Outcome<Found<T>> {
    let options = given!(RobustPca::options(), it, components, standardize, seed, lambda);
    let options = given!(options, it, max_iterations, tolerance);
    let split = options.observe(call.observer()).fit(&x)?;
    let tables = vec![split.low_rank().clone(), split.outliers().clone()];
    Ok(Found { tables, ..AnyModel::from(split.into_model()?).into() })
}

fn kernel<T: Real>(x: MatrixView<'_, T>, it: &Options, call: &Call) -> Outcome<KernelPca<T>> {
    let kernels = [
        ("linear", Kernel::Linear),
        ("poly", Kernel::Polynomial),
        ("rbf", Kernel::Rbf),
        ("sigmoid", Kernel::Sigmoid),
        ("cosine", Kernel::Cosine),
        ("precomputed", Kernel::Precomputed),
    ];
    let name = chosen("kernel", &it.kernel, &kernels)?;
    let options = KernelPca::options().at_most(it.components.unwrap_or(usize::MAX));
    let options = given!(options, it, standardize, seed, gamma, degree, constant, kernel = name);
    let mut observer = call.observer();
    let capped = |step: &Step<'_, T>| match it.max_iterations {
        Some(cap) if step.iteration >= cap => ControlFlow::Break(()),
        _ => observer(step),
    };
    Ok(options.observe(capped).fit(&x)?)
}

/// Refuses rows that a later fit with these options would.
#[pyfunction]
pub fn check_rows(x: &Object<'_>, options: Options, call: &Call) -> PyResult<()> {
    with_rows::<f64, _>(x, call, |rows| {
        rows.prepared(options.steps(rows.shape().1)?.as_ref(), |rows| rows.complete().map(drop))
    })
}

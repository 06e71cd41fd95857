//! Plain PCA of rows or of moments, with as many components as scikit-learn would give.

use hotelling::prelude::*;
use hotelling::{AnyModel, Error, PcaOptions, Real};

use crate::call::Call;
use crate::failure::{Outcome, refusal};
use crate::found::{Found, intervals};
use crate::options::{Options, chosen, given};
use crate::table::Rows;

/// scikit-learn keeps components until they exceed the share, and the library until they reach it.
const BEYOND_ROUNDING: f64 = 1e-12;

#[derive(Debug, Clone, Copy)]
enum Rule {
    Library(Keep),
    Mle,
    CrossValidation,
}

const RULES: [(&str, Rule); 7] = [
    ("mle", Rule::Mle),
    ("minka", Rule::Library(Keep::Minka)),
    ("parallel", Rule::Library(Keep::Parallel)),
    ("gavish-donoho", Rule::Library(Keep::GavishDonoho)),
    ("screenot", Rule::Library(Keep::ScreeNot)),
    ("kaiser", Rule::Library(Keep::Kaiser)),
    ("cv", Rule::CrossValidation),
];

#[derive(Debug, Clone, Copy)]
pub enum Input<'a, T> {
    Rows(Rows<'a, T>, Option<&'a [T]>),
    Moments(&'a Moments),
}

pub fn of_rows<T: Real>(
    rows: Rows<'_, T>,
    weights: Option<&[T]>,
    options: &Options,
    call: &Call,
) -> Outcome<Found<T>> {
    let gives_correlations = options.standardize == Some(true) && options.center != Some(false);
    let model = match options.pairwise {
        false => fit(Input::Rows(rows, weights), options, call)?,
        true if gives_correlations => {
            fit(Input::Moments(&Moments::pairwise(&rows.dense()?, weights)?), options, call)?
        }
        true => return Err(refusal("pairwise correlations need scale=True and center=True")),
    };
    let intervals = match model.pca().filter(|_| options.bootstrap.is_some()) {
        Some(pca) => intervals(pca, rows.dense()?, weights, options, call)?,
        None => None,
    };
    Ok(Found { intervals, ..model.into() })
}

pub fn fit<T: Real>(input: Input<'_, T>, options: &Options, call: &Call) -> Outcome<AnyModel<T>> {
    let shared = given!(Pca::options(), options, center, standardize, ddof, seed, direct);
    let fit = |keep| input.fit(&shared.clone().keep(keep), call);
    let pca =
        match (options.components, options.share, chosen("n_components", &options.rule, &RULES)?) {
            (Some(count), ..) => match fit(Keep::Components(count)) {
                // Centring leaves a wide table one component short.
                Err(Error::ComponentCount { limit, .. }) if count <= input.columns() => {
                    fit(Keep::Components(limit))?.completed(count)?
                }
                Err(Error::ComponentCount { requested, .. }) => {
                    let limit = input.columns();
                    return Err(refusal(format!(
                        "n_components={requested} is more than the {limit} columns"
                    )));
                }
                pca => pca?.completed(count)?,
            },
            (_, Some(share), _) => fit(Keep::Variance((share + BEYOND_ROUNDING).min(1.0)))?,
            (.., Some(Rule::Mle)) => by_mle(fit(Keep::All)?)?,
            (.., Some(Rule::CrossValidation)) => {
                fit(Keep::Components(some(input.cross_validate(&shared)?, options)?))?
            }
            (.., Some(Rule::Library(rule))) => {
                let pca = fit(rule)?;
                // Only a model of one component can have kept more than passed.
                if pca.code_length() == 1 {
                    some(pca.choose(rule, options.seed.unwrap_or(0))?.components, options)?;
                }
                pca
            }
            (None, None, None) => {
                let all = fit(Keep::All)?;
                let count = all.most_components();
                all.completed(count)?
            }
        };
    Ok(match (options.rotation()?, options.whiten) {
        (Some(method), _) => pca.rotated(method)?.into(),
        (None, true) => pca.whitened().into(),
        (None, false) => pca.into(),
    })
}

/// Minka's rule as scikit-learn has it. Variances of zero count as a noise of zero, where the
/// library leaves them out, and at least one component is kept.
fn by_mle<T: Real>(all: Pca<T>) -> Outcome<Pca<T>> {
    let columns = all.mean().len();
    if all.most_components() < columns {
        let fault = "n_components='mle' is only supported if n_samples >= n_features; 'minka' is \
            the same rule for any table";
        return Err(refusal(fault));
    }
    let count =
        if all.rank() < columns { all.rank() } else { all.choose(Keep::Minka, 0)?.components };
    Ok(all.truncated(count.max(1))?)
}

/// The `count` that a rule has found, unless that is none.
fn some(count: usize, options: &Options) -> Outcome<usize> {
    let rule = options.rule.as_deref().unwrap_or_default();
    let fault = format!(
        "no component passes the rule {rule:?}, which finds only noise; use scale=True if the \
        columns have different units, or n_components=1 to keep one all the same"
    );
    (count > 0).then_some(count).ok_or_else(|| refusal(fault))
}

impl<T: Real> Input<'_, T> {
    fn columns(self) -> usize {
        match self {
            Self::Rows(rows, _) => rows.shape().1,
            Self::Moments(moments) => moments.columns(),
        }
    }

    fn fit(self, options: &PcaOptions, call: &Call) -> Result<Pca<T>, Error> {
        let mut options = options.observe(call.observer());
        match self {
            Self::Rows(Rows::Dense(x), None) => options.fit(&x),
            Self::Rows(Rows::Dense(x), Some(weights)) => options.fit(&Weighted::new(&x, weights)),
            Self::Rows(Rows::Sparse(x), None) => options.fit(&x),
            Self::Rows(Rows::Sparse(_), Some(_)) => {
                Err(Error::InvalidOption { name: "a table with weights", requirement: "dense" })
            }
            Self::Moments(moments) => options.fit_moments(moments),
        }
    }

    fn cross_validate(self, options: &PcaOptions) -> Outcome<usize> {
        let validation = match self {
            Self::Rows(Rows::Dense(x), None) => options.cross_validate(&x),
            Self::Rows(Rows::Dense(x), Some(weights)) => {
                options.cross_validate_weighted(&x, weights)
            }
            _ => {
                let fault = "\"cv\" holds out cells of a dense table in memory; use \"parallel\"";
                return Err(refusal(fault));
            }
        };
        Ok(validation?.components)
    }
}
